//! Says why an agent did not enter a state. It plays the tick again, with a probe on that agent.

use super::explanation::FailedRule;
use super::glance::Verdict;
use super::why::Explainer;
use super::words::{Nouns, sentence};
use crate::behavior::{Candidate, Probe};
use crate::error::Error;
use crate::id::AgentId;
use crate::names::{Id, Namespace};
use crate::world::{Agent, State, World};

impl Explainer<'_> {
    pub fn why_not(&self, agent: Agent<'_>, state: &str) -> Result<Vec<FailedRule>, Error> {
        self.world.why_not((agent.id(), state), self.before, self.nouns)
    }
}

impl World {
    /// `before` is the state just before its last step, if that is known.
    pub(in crate::world) fn why_not(
        &self,
        (id, state): (AgentId, &str),
        before: Option<&State>,
        nouns: &Nouns,
    ) -> Result<Vec<FailedRule>, Error> {
        let agent = self.agent(id)?;
        let wanted = agent.data.program().names.find(Namespace::State, state).map(Id);
        let wanted =
            wanted.ok_or_else(|| Error::UnknownName { kind: "state", name: state.into() })?;
        if agent.is_in_state(state) {
            return Ok(Vec::new());
        }
        let mind = &before.unwrap_or(&self.state).agents.get(id.0)?.1.mind;
        let was = &agent.data.program().names[mind.state];
        let probe = Probe::new(id, agent.behavior(), mind, wanted);
        let probe = match before {
            Some(before) => self.step_again_with(probe, before),
            None => probe,
        };

        let not_tried = match before {
            None => "the recording begins after this tick".into(),
            _ if !agent.is_enabled() => "the agent is disabled".into(),
            _ if agent.ticks_since_think() == 0 => "the host chose its state in this tick".into(),
            _ => {
                let last = self.tick().saturating_sub(agent.ticks_since_think().into());
                format!("it did not think in this tick, but last in tick {last}")
            }
        };
        let glances = before.map(|it| it.glances(id, nouns).0).unwrap_or_default();
        let threat =
            glances.iter().find(|it| !matches!(it.verdict, Verdict::OwnTeam | Verdict::Ignored));
        let unseen = threat.or(glances.first()).filter(|glance| glance.verdict != Verdict::Seen);
        let describe = |it: Candidate| {
            let (line, failures) = (&it.line.1, it.failures.as_ref().map(|all| all.join(", and ")));
            let owners = it.owners.join("\", \"");
            let text = match (it.depth, failures.as_deref()) {
                (Some(_), None) => format!("the rule on {line} was not tried: {not_tried}"),
                (Some(_), Some("")) => format!(
                    "the rule on {line} held, but an earlier rule of its state keeps it in \"{was}\""
                ),
                (Some(_), Some(failures)) => {
                    format!("the rule on {line} did not apply: {failures}")
                }
                (None, None | Some("")) => {
                    format!(
                        "the rule on {line} is tried only in \"{owners}\", and it was in \"{was}\""
                    )
                }
                (None, Some(failures)) => format!(
                    "the rule on {line} is tried only in \"{owners}\", and it was in \"{was}\". Also, {failures}"
                ),
            };
            let sight = unseen.filter(|_| it.needs_sight && it.depth.is_some());
            let text =
                sentence(&text) + &sight.map(|it| format!(" {}", it.text)).unwrap_or_default();
            FailedRule { line: it.line.0, text, is_active: it.depth.is_some() }
        };
        Ok(probe.candidates.into_iter().map(describe).collect())
    }

    fn step_again_with(&self, probe: Probe, before: &State) -> Probe {
        let mut world = self.clone();
        world.restore(before);
        world.is_first_release = self.is_first_release;
        let outbox = &mut world.scratch.workers.first_mut().outbox;
        (outbox.fired_rules, outbox.probe) = (Some(Vec::new()), Some(Box::new(probe)));
        world.step();
        *world.scratch.workers.first_mut().outbox.probe.take().expect("a think puts it back")
    }
}
