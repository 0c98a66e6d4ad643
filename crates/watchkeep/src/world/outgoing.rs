//! Events that the host's calls cause between ticks. The next tick publishes them.

use std::sync::Arc;

use super::World;
use crate::event::Event;
use crate::format::variants;
use crate::id::AgentId;
use crate::task::Task;

#[derive(Clone, Debug)]
pub(super) enum Outgoing {
    TaskCancelled(AgentId, Task),
    /// From one state to another.
    StateChanged(AgentId, Arc<str>, Arc<str>),
}

variants!(Outgoing { TaskCancelled(agent, task) = 0, StateChanged(agent, from, to) = 1 });

impl Outgoing {
    pub fn into_event(self) -> Event {
        match self {
            Self::TaskCancelled(agent, task) => task.cancelled(agent),
            Self::StateChanged(agent, from, to) => Event::StateChanged { agent, from, to },
        }
    }
}

impl World {
    pub(super) fn publish_cancelled(&mut self, agent: AgentId, task: Option<Task>) {
        self.state.outgoing.extend(task.map(|task| Outgoing::TaskCancelled(agent, task)));
    }
}
