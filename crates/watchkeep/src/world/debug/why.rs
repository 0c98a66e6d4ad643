//! Follows what an agent does back to what somebody noticed.

use std::cmp::Reverse;

use super::glance::Glance;
use super::journal::{Deed, Journal, Life, Note};
use super::words::{self, Nouns, sentence};
use crate::behavior::{Firing, Goal, seconds};
use crate::id::AgentId;
use crate::math::Cell;
use crate::squad::{Report, Topic};
use crate::stimulus::{Stimulus, StimulusKind};
use crate::world::{Agent, Event, State, World};

/// A chain goes back over no more changes of state than this.
const MOST_CHANGES: usize = 8;

/// What sort of thing a [`Cause`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CauseKind {
    /// An agent entered a state.
    State,
    /// It heard something.
    Noise,
    /// It saw a target.
    Sighting,
    /// It saw a door that was left open.
    OpenDoor,
    /// A squad mate told it something.
    Report,
    /// The host gave its squad a tip.
    Tip,
    /// The host removed it after that tick. This ends a timeline.
    Removal,
    /// Any other [`Event`]. These are only in timelines.
    Event,
}

impl CauseKind {
    /// Its name in snake case.
    pub fn name(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Noise => "noise",
            Self::Sighting => "sighting",
            Self::OpenDoor => "open_door",
            Self::Report => "report",
            Self::Tip => "tip",
            Self::Removal => "removal",
            Self::Event => "event",
        }
    }
}

/// Something that happened to an agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cause {
    /// When.
    pub tick: u64,
    /// What sort of thing.
    pub kind: CauseKind,
    /// To whom: the agent that was asked about, or a squad mate.
    pub agent: AgentId,
    /// Where what was noticed or reported was, or else where the agent was.
    pub at: Cell,
    /// The state that it entered, if it did.
    pub state: Option<String>,
    /// As a sentence.
    pub text: String,
}

/// Why an agent does what it does in one tick.
///
/// The texts are in English, for people, and their wording may change. They may quote a file, so
/// escape them before they reach a terminal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// One sentence, with what it does and the thing noticed that led to it.
    pub summary: String,
    /// The chain of causes, the newest first.
    pub causes: Vec<Cause>,
    /// The rules that applied in this tick, with the values that they saw.
    pub rules: Vec<String>,
    /// For each of the nearest targets, whether it saw it and why not.
    pub glances: Vec<Glance>,
    /// What it remembers.
    pub memories: Vec<String>,
    /// How its timers stand.
    pub timers: Vec<String>,
}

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

        let mut causes: Vec<_> =
            changes.iter().filter_map(|(note, _)| self.cause(id, note)).collect();
        for cause in evidence().flat_map(|clue| self.trace_back(id, clue).1) {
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
            (None, None) => "; nothing has changed its state".into(),
        };
        let (name, state, activity) = (self.nouns.agent(id), agent.state(), words::activity(agent));
        let fired = self.world.scratch.trace.iter().flat_map(|trace| &trace.firings);
        let rule = |(_, firing): &(AgentId, Firing)| {
            sentence(&format!("{}: {}", firing.reason(behavior), firing.deeds(behavior).join(", ")))
        };
        Explanation {
            summary: sentence(&format!("{name} is in state \"{state}\", {activity}{because}")),
            causes,
            rules: fired.filter(|(who, _)| *who == id && self.before.is_some()).map(rule).collect(),
            glances: self.before.map(|before| before.glances(id, self.nouns)).unwrap_or_default(),
            memories: self.memories(agent),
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

    /// How an agent came to know of a clue: as a clause, and step by step.
    fn trace_back(&self, id: AgentId, clue: Stimulus) -> (String, Vec<Cause>) {
        let since = |agent| {
            self.journal
                .back_from(agent, self.world.tick())
                .take_while(move |note| note.tick >= clue.tick)
        };
        let has_reported = |agent| {
            since(agent).any(|note| matches!(note.deed, Deed::Reported(told) if told == clue))
        };
        let is_own = has_reported(id)
            || self.world.agent(id).is_ok_and(|agent| {
                agent.squad().is_none() || agent.leads().any(|lead| lead == clue)
            });
        let witness = if is_own {
            None
        } else {
            self.journal.lives.keys().copied().find(|&other| has_reported(other))
        };
        let told = since(id).filter(|note| matches!(note.deed, Deed::Published(Event::Told { report, .. }) if report.about == clue)).last();

        let is_tip = clue.kind == StimulusKind::Sighting && clue.target.is_none();
        let noticer = witness.unwrap_or(id);
        let (verb, thing, way) = self.noticing(noticer, &clue);
        let tick = clue.tick;
        if is_tip {
            let clause = format!("the host reported {thing} in tick {tick}");
            let cause = Cause {
                tick,
                kind: CauseKind::Tip,
                agent: id,
                at: clue.cell,
                state: None,
                text: sentence(&clause),
            };
            return (clause, vec![cause]);
        }
        let clause = match (witness.map(|witness| self.nouns.agent(witness)), way) {
            (Some(name), Some(way)) => {
                format!("{name} reported {thing} in tick {tick}, heard {way}")
            }
            (Some(name), None) => format!("{name} reported {thing} in tick {tick}"),
            (None, Some(way)) => format!("it {verb} {thing} in tick {tick}, {way}"),
            (None, None) => format!("it {verb} {thing} in tick {tick}"),
        };
        let told = told.filter(|_| !is_own).and_then(|note| self.cause(id, note));
        (clause, told.into_iter().chain([self.noticed(noticer, &clue)]).collect())
    }

    /// The verb, the thing with its place, and the door that a noise came through.
    fn noticing(&self, id: AgentId, what: &Stimulus) -> (&'static str, String, Option<String>) {
        let mut notes =
            self.journal.back_from(id, what.tick).take_while(|note| note.tick == what.tick);
        let heard = notes.find_map(|note| match &note.deed {
            Deed::Noticed(noted, hearing) if (noted.kind, noted.cell) == (what.kind, what.cell) => {
                Some((hearing, note.here))
            }
            _ => None,
        });
        let is_only = self.world.state.targets.iter().nth(1).is_none();
        let (verb, thing) = words::noticing(what, heard.map(|heard| heard.0), |target| {
            self.nouns.target(target, is_only)
        });
        (verb, thing, heard.and_then(|(hearing, here)| Some(words::through(hearing.door?, here))))
    }

    fn noticed(&self, agent: AgentId, what: &Stimulus) -> Cause {
        let (verb, thing, way) = self.noticing(agent, what);
        let way = way.map(|way| format!(", {way}")).unwrap_or_default();
        let kind = match what.kind {
            StimulusKind::Noise => CauseKind::Noise,
            StimulusKind::Sighting => CauseKind::Sighting,
            StimulusKind::OpenDoor => CauseKind::OpenDoor,
        };
        let text = sentence(&format!("{} {verb} {thing}{way}", self.nouns.agent(agent)));
        Cause { tick: what.tick, kind, agent, at: what.cell, state: None, text }
    }

    fn cause(&self, agent: AgentId, &Note { tick, here, ref deed }: &Note) -> Option<Cause> {
        let (name, behavior) = (self.nouns.agent(agent), &self.journal.lives.get(&agent)?.behavior);
        let (kind, at, state, text) = match deed {
            Deed::Noticed(what, _) => return Some(self.noticed(agent, what)),
            Deed::Reported(_) => return None,
            Deed::Removed => (CauseKind::Removal, here, None, format!("{name} was removed")),
            Deed::Fired(firing) => {
                let (left, entered) = firing.states(behavior);
                let text = format!(
                    "{name} went from \"{left}\" to \"{}\": {}",
                    entered?,
                    firing.reason(behavior)
                );
                (CauseKind::State, here, entered.map(String::from), text)
            }
            &Deed::Published(Event::Told {
                report: Report { from, topic, about, by_radio, .. },
                ..
            }) => {
                let (sender, thing) = (self.nouns.agent(from), self.noticing(from, &about).1);
                let means = if by_radio { "by radio" } else { "in a shout" };
                let news = if topic == Topic::Check { "offered to check" } else { "reported" };
                (
                    CauseKind::Report,
                    about.cell,
                    None,
                    format!("{name} heard {means} that {sender} {news} {thing}"),
                )
            }
            Deed::Published(event) => {
                (CauseKind::Event, here, None, format!("{name} {}", words::happening(event)?))
            }
        };
        Some(Cause { tick, kind, agent, at, state, text: sentence(&text) })
    }

    fn memories(&self, agent: Agent<'_>) -> Vec<String> {
        let Some(errands) = agent.actor.mind.errands() else { return Vec::new() };
        let line = |role: &str, what: &Stimulus| {
            format!("{role}: {}, from tick {}", self.noticing(agent.id(), what).1, what.tick)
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
        in_state.into_iter().chain([think]).chain(own).collect()
    }
}
