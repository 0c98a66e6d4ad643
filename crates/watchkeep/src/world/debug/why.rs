//! Follows what an agent does back to what somebody noticed.

use std::cmp::Reverse;
use std::iter::zip;

use super::explanation::{AppliedRule, Cause, CauseKind, Explanation, NetReading, NetValue};
use super::journal::{AgentLog, Happening, Journal, Note};
use super::words::{self, DISABLED, Nouns, SENT, sentence};
use crate::behavior::{Aspect, Behavior, FiredRule, Goal, Port, decimal, seconds};
use crate::event::Event;
use crate::grid::Floors;
use crate::id::AgentId;
use crate::math::ONE;
use crate::names::Namespace;
use crate::squad::Topic;
use crate::stimulus::{Stimulus, StimulusKind};
use crate::suspicion;
use crate::world::{Agent, State, World};

/// The most changes of state that an explanation goes back over.
const MAX_CHANGES: usize = 8;
/// The most stimuli that it lists as causes of a suspicion.
const MAX_HINTS: usize = 6;

impl World {
    /// The rules that applied to an agent in the last tick, if this world notes them.
    pub(in crate::world) fn fired_rules(&self, id: AgentId) -> impl Iterator<Item = &FiredRule> {
        let all = self.scratch.workers.first().outbox.fired_rules.iter().flatten();
        all.filter(move |it| it.0 == id).map(|it| &it.1)
    }
}

pub(in crate::world) struct Explainer<'a> {
    pub world: &'a World,
    /// The state just before the current tick's step, if that step was recorded.
    pub before: Option<&'a State>,
    pub journal: &'a Journal,
    pub nouns: &'a Nouns,
    /// The slots of the agents that the host moved just before the current tick.
    pub moved: &'a [i32],
}

/// A change of state by a rule, with the behaviour that has the rule.
type Change<'a> = (&'a Note, &'a FiredRule, &'a Behavior);

impl Explainer<'_> {
    pub fn explain(&self, agent: Agent<'_>) -> Explanation {
        let (id, now, behavior) = (agent.id(), self.world.tick(), agent.behavior());
        let (changes, forced) = self.changes_of_state(agent);
        let current = match agent.data.mind.goal() {
            _ if agent.sent_to().is_some() || !agent.is_enabled() => None,
            Goal::Target => agent.data.mind.chosen().map(|it| it.stimulus(self.world.now())),
            Goal::Lead => agent.packed_leads().next(),
            Goal::Hunt => agent.packed_clue(),
            _ => None,
        };
        let evidence =
            || current.into_iter().chain(changes.iter().filter_map(|(_, fired, _)| fired.evidence));
        let offer = changes
            .first()
            .filter(|(_, fired, behavior)| fired.deferred_to_a_mate(behavior))
            .and_then(|(note, ..)| self.offer_heard(id, note.tick));
        let suspicious = changes
            .iter()
            .filter(|(_, fired, behavior)| fired.required(Aspect::Suspicion, behavior));
        let hints = suspicious.flat_map(|(note, ..)| self.hints(agent, note.tick));

        let mut causes = Vec::new();
        let notes = changes
            .iter()
            .map(|it| it.0)
            .chain(offer.map(|it| it.0))
            .chain(forced)
            .chain(self.standing_order(agent));
        let own = notes.filter_map(|note| self.cause(id, note));
        let traced = evidence().flat_map(|clue| self.trace_back(id, clue).1);
        for cause in own.chain(traced).chain(hints.filter_map(|note| self.cause(id, note))) {
            if !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        causes.sort_by_key(|cause| Reverse(cause.tick));

        let because = match (evidence().next(), changes.first()) {
            (Some(clue), _) => format!(", because {}", self.trace_back(id, clue).0),
            (None, Some((note, fired, behavior))) => {
                format!(", because in tick {} {}", note.tick, fired.reason(behavior))
            }
            (None, None) if let Some(note) = forced => {
                format!(", because the host put it in that state in tick {}", note.tick)
            }
            (None, None) if self.journal.first_tick == 0 => {
                "; nothing has changed its state".into()
            }
            (None, None) => "; its state has not changed since the recording began".into(),
        };
        let left_to = offer
            .map(|(_, mate)| format!(", and {} offered to check it", self.nouns.agent(mate)))
            .unwrap_or_default();
        let activity = words::activity(agent, self.moved.contains(&(id.number() as i32)));
        let (name, state) = (self.nouns.agent_in_full(agent), agent.state());
        let (glances, glances_at_agents) =
            self.before.map(|it| it.glances(id, self.nouns)).unwrap_or_default();
        let rule = |fired: &FiredRule| AppliedRule {
            line: fired.line(behavior),
            text: sentence(&format!(
                "{}: {}",
                fired.reason(behavior),
                fired.effects(behavior).join(", ")
            )),
        };
        Explanation {
            summary: sentence(&format!(
                "{name} is in state \"{state}\", {activity}{because}{left_to}"
            )),
            causes,
            rules: self.world.fired_rules(id).filter(|_| self.before.is_some()).map(rule).collect(),
            glances,
            glances_at_agents,
            nets: nets(agent),
            memories: self.memories(agent).into_iter().chain(signals(agent)).collect(),
            timers: self.timers(
                agent,
                changes.first().map(|it| it.0).or(forced).map(|note| now - note.tick),
            ),
        }
    }

    pub fn timeline(&self, id: AgentId) -> Vec<Cause> {
        let Some(log) = self.journal.logs.get(&id) else { return Vec::new() };
        let AgentLog { first: (tick, at, state), notes, .. } = log;
        let text = format!("{} was in state \"{state}\"", self.nouns.agent(id));
        let first = Cause::new(*tick, CauseKind::State, id, (*at, self.floors()), &text);
        let first = Cause { state: Some(state.to_string()), ..first };
        [first].into_iter().chain(notes.iter().filter_map(|note| self.cause(id, note))).collect()
    }

    pub(super) fn floors(&self) -> &Floors {
        self.world.state.space.floors()
    }

    /// The agent's changes of state since it last left its start state, the newest first. If they
    /// go back to a state that the host put it in, that note comes too.
    fn changes_of_state(&self, agent: Agent<'_>) -> (Vec<Change<'_>>, Option<&Note>) {
        let mut changes = Vec::new();
        for note in self.journal.back_from(agent.id(), self.world.tick()) {
            let (fired, behavior) = match &note.happening {
                Happening::Fired(fired, behavior) => (fired, behavior),
                Happening::Ordered(_, Some(_)) => return (changes, Some(note)),
                _ => continue,
            };
            changes.push((note, fired, behavior));
            let ((left, entered), start) = (fired.states(behavior), behavior.start_state());
            if left == start || entered == Some(start) || changes.len() == MAX_CHANGES {
                break;
            }
        }
        (changes, None)
    }

    /// The call that disabled the agent or sent it somewhere, while that is in force.
    fn standing_order(&self, agent: Agent<'_>) -> Option<&Note> {
        let wanted = if agent.is_enabled() { agent.sent_to().map(|_| SENT)? } else { DISABLED };
        let mut notes = self.journal.back_from(agent.id(), self.world.tick());
        notes.find(|note| matches!(&note.happening, Happening::Ordered(text, _) if text.starts_with(wanted)))
    }

    /// What the agent noticed up to that tick, recently enough to still add to its suspicion.
    fn hints(&self, agent: Agent<'_>, tick: u64) -> Vec<&Note> {
        let Some(def) = &agent.behavior().program().suspicion else { return Vec::new() };
        let micros = u64::from(def.grace_micros)
            + 1_000_000 * u64::from(suspicion::MAX) / u64::from(def.drain.max(1));
        let is_recent = |note: &&Note| {
            tick - note.tick <= micros / u64::from(self.world.config.tick_micros)
                && !matches!(
                    note.happening,
                    Happening::Published(Event::SuspicionChanged { level: None, .. })
                )
        };
        let gain = |note: &&Note| match note.happening {
            Happening::Noticed(Stimulus { kind, named_kind, .. }, _) => {
                let own =
                    agent.behavior().program().kinds.def(named_kind).and_then(|it| it.suspicion);
                own.unwrap_or(match kind {
                    StimulusKind::Noise
                    | StimulusKind::Evidence
                    | StimulusKind::Lead
                    | StimulusKind::Trail
                    | StimulusKind::Told => def.noise,
                    StimulusKind::Sighting => def.sight,
                    StimulusKind::OpenDoor => def.door,
                })
            }
            _ => 0,
        };
        let recent = self.journal.back_from(agent.id(), tick).take_while(is_recent);
        recent.filter(|note| gain(note) > 0).take(MAX_HINTS).collect()
    }

    /// The last offer to check that it had heard by that tick, and from whom.
    fn offer_heard(&self, id: AgentId, tick: u64) -> Option<(&Note, AgentId)> {
        let mut reports =
            self.journal.back_from(id, tick).filter_map(|it| Some((it, it.report()?)));
        reports.find(|(_, report)| report.topic == Topic::Check).map(|(note, it)| (note, it.from))
    }

    fn memories(&self, agent: Agent<'_>) -> Vec<String> {
        let Some(memory) = agent.data.mind.memory() else { return Vec::new() };
        let line = |role: &str, what: &Stimulus| {
            let noticer = self.witness(agent.id(), *what).unwrap_or(agent.id());
            let thing = self.observation(noticer, what).as_believed();
            format!("{role}: {thing}, from tick {}", what.tick)
        };
        let leads = agent
            .packed_leads()
            .zip(1..)
            .map(|(lead, place)| line(&format!("Lead {place}"), &lead));
        let clue = agent.packed_clue().map(|clue| line("Hunts from", &clue));
        let seen = memory.latest_sighting().map(|seen| line("Last saw", seen));
        let target =
            agent.data.mind.chosen().map(|it| line("Its target", &it.stimulus(self.world.now())));
        leads.chain(clue).chain(seen).chain(target).collect()
    }

    fn timers(&self, agent: Agent<'_>, ticks_in_state: Option<u64>) -> Vec<String> {
        let time = |ticks: u64| seconds(ticks.saturating_mul(self.world.config.tick_micros.into()));
        let in_state = ticks_in_state.map(|ticks| format!("In this state for {}", time(ticks)));
        let think = format!("Thinks again in {}", time(agent.ticks_until_think().into()));
        let own = agent.data.mind.describe_timers(agent.behavior());
        in_state.into_iter().chain([think]).chain(own).collect()
    }
}

fn signals(agent: Agent<'_>) -> impl Iterator<Item = String> {
    let value = move |signal| decimal(agent.data.mind.blackboard.signal(signal).into());
    let signals = agent.behavior().signals().zip(0..);
    signals.map(move |(name, id)| format!("Signal \"{name}\": {}", value(id)))
}

fn nets(agent: Agent<'_>) -> Vec<NetReading> {
    fn value<T>((port, value): (&Port<T>, Option<i32>)) -> NetValue {
        let plain = |fixed: i32| fixed as f32 / ONE as f32;
        let range = plain(port.low)..=plain(port.high);
        NetValue { name: port.name.to_string(), value: value.map(plain), range }
    }
    let runs = agent.data.mind.controllers.iter().flat_map(|it| &it.net_runs.0);
    let program = agent.data.program();
    let nets = program.names.of(Namespace::Net).iter().zip(&program.nets).zip(runs);
    nets.filter(|(_, run)| !run.outputs.is_empty())
        .map(|((name, net), run)| NetReading {
            name: name.to_string(),
            inputs: zip(&net.inputs, run.inputs.iter().copied()).map(value).collect(),
            outputs: zip(&net.outputs, run.outputs.iter().copied().map(Some)).map(value).collect(),
        })
        .collect()
}
