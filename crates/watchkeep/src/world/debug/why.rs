//! Follows what an agent does back to what somebody noticed.

use std::cmp::Reverse;

use super::explanation::{AppliedRule, Cause, CauseKind, Explanation, NetReading, NetValue};
use super::journal::{Deed, Journal, Life, Note};
use super::words::{self, Nouns, sentence};
use crate::behavior::{Firing, Goal, Port, cells, seconds};
use crate::id::AgentId;
use crate::math::ONE;
use crate::squad::Topic;
use crate::stimulus::{Stimulus, StimulusKind};
use crate::suspicion;
use crate::world::{Agent, Event, State, World};

/// A chain goes back over no more changes of state than this.
const MOST_CHANGES: usize = 8;
/// And lists so many of the things that built up a suspicion.
const MOST_HINTS: usize = 6;

pub(in crate::world) struct Inquiry<'a> {
    pub world: &'a World,
    /// Just before the current tick's step, if that was recorded.
    pub before: Option<&'a State>,
    pub journal: &'a Journal,
    pub nouns: &'a Nouns,
}

impl Inquiry<'_> {
    pub fn explain(&self, agent: Agent<'_>) -> Explanation {
        let (id, now, behavior) = (agent.id(), self.world.tick(), agent.behavior());
        let changes = self.changes_of_state(agent);
        let current = match agent.actor.mind.errands().map(|errands| errands.goal()) {
            Some(Goal::Lead) => agent.leads().next(),
            Some(Goal::Hunt) => agent.clue(),
            _ => None,
        };
        let evidence =
            || current.into_iter().chain(changes.iter().filter_map(|(_, firing)| firing.evidence));
        let offer = changes
            .first()
            .filter(|(_, firing)| firing.needed_a_mate_to_check(behavior))
            .and_then(|(note, _)| self.offer_heard(id, note.tick));
        let roused = changes.iter().filter(|(_, firing)| firing.needed_suspicion(behavior));
        let hints = roused.flat_map(|(note, _)| self.hints(agent, note.tick));

        let mut causes = Vec::new();
        let own = changes
            .iter()
            .map(|&(note, _)| note)
            .chain(offer.map(|(note, _)| note))
            .filter_map(|note| self.cause(id, note));
        let traced = evidence().flat_map(|clue| self.trace_back(id, clue).1);
        for cause in own.chain(traced).chain(hints.filter_map(|note| self.cause(id, note))) {
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        causes.sort_by_key(|cause| Reverse(cause.tick));

        let because = match (evidence().next(), changes.first()) {
            (Some(clue), _) => format!(", because {}", self.trace_back(id, clue).0),
            (None, Some((note, firing))) => {
                format!(", because in tick {} {}", note.tick, firing.reason(behavior))
            }
            (None, None) if self.journal.first_tick == 0 => {
                "; nothing has changed its state".into()
            }
            (None, None) => "; its state has not changed since the recording began".into(),
        };
        let left_to = offer
            .map(|(_, mate)| format!(", and {} offered to check it", self.nouns.agent(mate)))
            .unwrap_or_default();
        let (name, state, activity) = (self.nouns.agent(id), agent.state(), words::activity(agent));
        let fired = self.world.scratch.trace.iter().flat_map(|trace| &trace.firings);
        let rule = |(_, firing): &(AgentId, Firing)| AppliedRule {
            line: firing.line(behavior),
            text: sentence(&format!(
                "{}: {}",
                firing.reason(behavior),
                firing.deeds(behavior).join(", ")
            )),
        };
        Explanation {
            summary: sentence(&format!(
                "{name} is in state \"{state}\", {activity}{because}{left_to}"
            )),
            causes,
            rules: fired.filter(|(who, _)| *who == id && self.before.is_some()).map(rule).collect(),
            glances: self.before.map(|before| before.glances(id, self.nouns)).unwrap_or_default(),
            nets: nets(agent),
            memories: self.memories(agent).into_iter().chain(signals(agent)).collect(),
            timers: self.timers(agent, changes.first().map(|(note, _)| now - note.tick)),
        }
    }

    pub fn timeline(&self, id: AgentId) -> Vec<Cause> {
        let Some(Life { first: (tick, at, state), notes, .. }) = self.journal.lives.get(&id) else {
            return Vec::new();
        };
        let text = sentence(&format!("{} was in state \"{state}\"", self.nouns.agent(id)));
        let first = Cause {
            tick: *tick,
            kind: CauseKind::State,
            agent: id,
            at: *at,
            state: Some(state.to_string()),
            text,
        };
        [first].into_iter().chain(notes.iter().filter_map(|note| self.cause(id, note))).collect()
    }

    /// Back to when it last left the state that it starts in, the newest first.
    fn changes_of_state(&self, agent: Agent<'_>) -> Vec<(&Note, &Firing)> {
        let (behavior, mut changes) = (agent.behavior(), Vec::new());
        for note in self.journal.back_from(agent.id(), self.world.tick()) {
            let Deed::Fired(firing) = &note.deed else { continue };
            changes.push((note, firing));
            let ((left, entered), start) = (firing.states(behavior), behavior.start_state());
            if left == start || entered == Some(start) || changes.len() == MOST_CHANGES {
                break;
            }
        }
        changes
    }

    /// What it noticed up to that tick, so lately that its suspicion may still hold some of it.
    fn hints(&self, agent: Agent<'_>, tick: u64) -> Vec<&Note> {
        let Some(def) = &agent.behavior().program().suspicion else { return Vec::new() };
        let micros = u64::from(def.grace_micros)
            + 1_000_000 * u64::from(suspicion::MOST) / u64::from(def.drain.max(1));
        let is_lately = |note: &&Note| {
            tick - note.tick <= micros / u64::from(self.world.stage.tick_micros())
                && !matches!(
                    note.deed,
                    Deed::Published(Event::SuspicionChanged { level: None, .. })
                )
        };
        let gain = |note: &&Note| match note.deed {
            Deed::Noticed(Stimulus { kind: StimulusKind::Noise, .. }, _) => def.noise,
            Deed::Noticed(Stimulus { kind: StimulusKind::Sighting, .. }, _) => def.sight,
            Deed::Noticed(Stimulus { kind: StimulusKind::OpenDoor, .. }, _) => def.door,
            _ => 0,
        };
        self.journal
            .back_from(agent.id(), tick)
            .take_while(is_lately)
            .filter(|note| gain(note) > 0)
            .take(MOST_HINTS)
            .collect()
    }

    /// The last offer to check that it had heard by that tick, and from whom.
    fn offer_heard(&self, id: AgentId, tick: u64) -> Option<(&Note, AgentId)> {
        self.journal.back_from(id, tick).find_map(|note| match note.deed {
            Deed::Published(Event::Told { report, .. }) if report.topic == Topic::Check => {
                Some((note, report.from))
            }
            _ => None,
        })
    }

    fn memories(&self, agent: Agent<'_>) -> Vec<String> {
        let Some(errands) = agent.actor.mind.errands() else { return Vec::new() };
        let line = |role: &str, what: &Stimulus| {
            let noticer = self.witness(agent.id(), *what).unwrap_or(agent.id());
            format!(
                "{role}: {}, from tick {}",
                self.noticing(noticer, what).as_believed(),
                what.tick
            )
        };
        let leads =
            agent.leads().zip(1..).map(|(lead, place)| line(&format!("Lead {place}"), &lead));
        let clue = agent.clue().map(|clue| line("Hunts from", &clue));
        leads
            .chain(clue)
            .chain(errands.memory.latest_sighting().map(|seen| line("Last saw", seen)))
            .collect()
    }

    fn timers(&self, agent: Agent<'_>, ticks_in_state: Option<u64>) -> Vec<String> {
        let time =
            |ticks: u64| seconds(ticks.saturating_mul(self.world.stage.tick_micros().into()));
        let in_state = ticks_in_state.map(|ticks| format!("In this state for {}", time(ticks)));
        let think = format!("Thinks again in {}", time(agent.ticks_until_think().into()));
        let own = agent
            .actor
            .mind
            .timers()
            .into_iter()
            .map(|(name, standing)| format!("Timer \"{name}\": {standing}"));
        in_state
            .into_iter()
            .chain([think])
            .chain(own)
            .chain(agent.actor.mind.pattern_standing())
            .collect()
    }
}

fn signals(agent: Agent<'_>) -> impl Iterator<Item = String> {
    let values = agent.actor.mind.skills().into_iter().flat_map(|skills| &skills.signals);
    let line = |(name, &value): (&str, &i32)| format!("Signal \"{name}\": {}", cells(value.into()));
    agent.behavior().signals().zip(values).map(line)
}

fn nets(agent: Agent<'_>) -> Vec<NetReading> {
    fn value<T>((port, value): (&Port<T>, Option<i32>)) -> NetValue {
        let plain = |fixed: i32| fixed as f32 / ONE as f32;
        let range = plain(port.low)..=plain(port.high);
        NetValue { name: port.name.to_string(), value: value.map(plain), range }
    }
    let readings = agent.actor.mind.skills().into_iter().flat_map(|skills| &skills.readings);
    let nets = agent.behavior().program().nets().iter().zip(readings);
    nets.filter(|(_, reading)| !reading.outputs.is_empty())
        .map(|(net, reading)| NetReading {
            name: net.name.to_string(),
            inputs: net.inputs.iter().zip(reading.inputs.iter().copied()).map(value).collect(),
            outputs: net
                .outputs
                .iter()
                .zip(reading.outputs.iter().copied().map(Some))
                .map(value)
                .collect(),
        })
        .collect()
}
