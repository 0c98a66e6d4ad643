//! What a replay says of an agent.

use super::glance::Glance;
use crate::id::AgentId;
use crate::math::Cell;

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
    /// Any other [`Event`](crate::Event). These are only in timelines.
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
    /// Where the noise was really made, where the rest was seen or said to be, or else where the
    /// agent was.
    pub at: Cell,
    /// The state that it entered, if it did.
    pub state: Option<String>,
    /// As a sentence.
    pub text: String,
}

/// A rule of a behaviour whose conditions held.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AppliedRule {
    /// Where it begins in the behaviour's text, from 1.
    pub line: usize,
    /// As a sentence, with the values that it saw and what it had the agent do.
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
    pub rules: Vec<AppliedRule>,
    /// For each of the nearest targets, whether it saw it and why not.
    pub glances: Vec<Glance>,
    /// What it remembers.
    pub memories: Vec<String>,
    /// How its timers stand.
    pub timers: Vec<String>,
}
