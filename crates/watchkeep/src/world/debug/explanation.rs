//! What a replay says of an agent.

use std::ops::RangeInclusive;

use super::glance::Glance;
use super::words::sentence;
use crate::grid::{FloorId, Floors};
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
    /// The host told it of something.
    Lead,
    /// The host directed it, just before that tick.
    Order,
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
            Self::Lead => "lead",
            Self::Order => "order",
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
    /// The floor of that cell.
    pub floor: FloorId,
    /// The state that it entered, if it did.
    pub state: Option<String>,
    /// As a sentence.
    pub text: String,
}

impl Cause {
    pub(super) fn new(
        tick: u64,
        kind: CauseKind,
        agent: AgentId,
        (at, floors): (Cell, &Floors),
        clause: &str,
    ) -> Self {
        Self {
            tick,
            kind,
            agent,
            at: floors.unpack(at),
            floor: floors.of(at),
            state: None,
            text: sentence(clause),
        }
    }
}

/// A rule of a behaviour whose conditions held.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AppliedRule {
    /// Where it begins in the behaviour's text, from 1. An inherited rule has the line of `extends`.
    pub line: usize,
    /// As a sentence, with the values that it saw and what it had the agent do.
    pub text: String,
}

/// A rule that could have entered some state, and did not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FailedRule {
    /// Where it begins in the behaviour's text, from 1. An inherited rule has the line of `extends`.
    pub line: usize,
    /// As a sentence, with each condition that failed and by how much.
    pub text: String,
    /// Whether it is a rule of a state that the agent was in.
    pub is_active: bool,
}

/// An input or an output of a net.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NetValue {
    /// As in the behaviour's text.
    pub name: String,
    /// In the units of that text. An input about a target has none when none was in sight.
    pub value: Option<f32>,
    /// The range that is scaled to −1 to 1 inside the net.
    pub range: RangeInclusive<f32>,
}

/// What went into a net when it last ran, and what came out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NetReading {
    /// The net's name.
    pub name: String,
    /// In the order of the behaviour's text.
    pub inputs: Vec<NetValue>,
    /// Also in the order of that text.
    pub outputs: Vec<NetValue>,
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
    /// The same, as sentences, for the nearest agents that it has reason to look at.
    pub glances_at_agents: Vec<String>,
    /// Those of its nets that have run.
    pub nets: Vec<NetReading>,
    /// What it remembers, and its signals.
    pub memories: Vec<String>,
    /// The state of its timers, its pattern and its task.
    pub timers: Vec<String>,
}
