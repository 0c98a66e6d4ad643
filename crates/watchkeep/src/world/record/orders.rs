//! Words for the host's calls that direct an agent, for a replay's journal.

use std::sync::Arc;

use super::calls::Call;
use crate::id::AgentId;
use crate::names::{Id, Namespace};
use crate::world::debug::{DISABLED, SENT};
use crate::world::{Agent, World};

impl Call {
    /// Call this before the call is replayed. It gives the agent, what happens to it, and the state
    /// that it is put in.
    pub(super) fn describe(&self, world: &World) -> Option<(AgentId, String, Option<Arc<str>>)> {
        let (id, text) = match *self {
            Self::set_agent_state { id, ref state } => {
                let program = world.agent(id).ok()?.behavior().program();
                let index = program.names.find(Namespace::State, state)?;
                let state = program.names[program.innermost(Id(index))].clone();
                return Some((
                    id,
                    format!("was put in state \"{state}\" by the host"),
                    Some(state),
                ));
            }
            Self::set_agent_behavior { id, ref behavior } => {
                let state = world.agent(id).ok()?.state();
                let start = (!behavior.states().any(|it| it == state))
                    .then(|| behavior.start_state().into());
                return Some((id, "was given another behaviour".into(), start));
            }
            Self::finish_task { task, succeeded } => {
                let key = world.state.agents.headers.key_at(task.slot())?;
                let name = &world.agent(AgentId(key)).ok().and_then(Agent::task)?.name;
                let outcome = if succeeded { "was done" } else { "had failed" };
                (AgentId(key), format!("was told that the task \"{name}\" {outcome}"))
            }
            Self::send_agent { id, position } => {
                let point = world.coordinates().point(position).ok()?;
                (id, format!("{SENT} {}", world.state.space.floors().describe(point.cell())))
            }
            Self::release_agent { id } => (id, "was released".into()),
            Self::set_agent_enabled { id, is_enabled: false } => (id, DISABLED.into()),
            Self::set_agent_enabled { id, is_enabled: true } => (id, "was enabled".into()),
            Self::set_agent_route { id, .. } => (id, "was given another route".into()),
            Self::clear_agent_memory { id } => (id, "was made to forget everything".into()),
            Self::set_agent_team { id, team } => (id, format!("was moved to team {team}")),
            _ => return None,
        };
        Some((id, text, None))
    }
}
