//! The conditions, actions and settings that a behaviour file may use.
//!
//! A condition or an action has one entry in [`CONDITIONS`] or [`ACTIONS`], with its key, wording,
//! help and code. The compiler, the interpreter, the checker, the diagram, the explanations, the
//! solver's hash and the schema all read that entry. No field has a default, so an entry that leaves
//! one out does not compile. Every other key is a [`Setting`], which the compiler and the schema read.
//! `manual` writes all of them into `docs/reference/vocabulary.md`.

mod actions;
pub(super) mod arguments;
mod conditions;
#[cfg(test)]
mod manual;
pub(super) mod settings;
pub(crate) mod shape;

pub(crate) use actions::{ACTIONS, WANTED_Y};
pub(crate) use conditions::{CONDITIONS, FIRST_RELEASE_CONDITIONS, OTHER_FLOOR};
pub(super) use shape::{Derived, Fallback, Setting, Shape};

use std::sync::Arc;

use super::mind::{Context, Mind};
use super::program::Origin;
use super::units::Unit;
use crate::checksum::Detail;
use crate::names::Namespace;
use crate::stimulus::Stimulus;

/// A condition measures one number, and holds if that is in the range which the file asks for.
#[derive(Debug)]
pub(crate) struct ConditionEntry {
    /// A key may have a second entry whose syntax is `Kinds`.
    pub key: &'static str,
    pub syntax: Syntax,
    pub reads: &'static [Aspect],
    /// What the file must have for the number to be anything but 0.
    pub needs: Option<Source>,
    /// The third argument is the condition's `id`. `None` never holds.
    pub measure: fn(&Mind, &Context<'_>, u16) -> Option<i64>,
    /// What the agent noticed that makes it hold. Explanations trace this back.
    pub evidence: fn(&Mind, &Context<'_>, u16) -> Option<Stimulus>,
    /// For the designer: when it holds, or what it compares.
    pub help: &'static str,
}

/// How a condition's value is written, and how explanations say that it held.
#[derive(Debug)]
pub(crate) enum Syntax {
    /// `true` for a number above 0, or `false`.
    Flag { yes: &'static str, no: &'static str },
    /// One of these words, each with the least and greatest number for it, and its wording.
    Choice(&'static [(&'static str, i64, i64, &'static str)]),
    /// `{ below = 5 }`, `equals` or `above`.
    Comparison { unit: Unit, noun: &'static str },
    /// The same for a length. The number is its square, so that no rounding decides.
    Distance { noun: &'static str },
    /// A comparison for each of some signals.
    Signals,
    /// `{ at_least = "LEVEL" }` or `below`. The number is how many levels have been reached.
    Levels,
    /// The least time, in milliseconds. The number is in microseconds.
    Duration { before: &'static str },
    /// A kind, a list of kinds, or a table with `kind`, `team` and `not`. `{}` in the wording stands
    /// for what was asked for. Only an entry that `has_teams` takes a `team`.
    Kinds { yes: &'static str, no: &'static str, has_teams: bool },
    /// A comparison for the distance to each of some places. The number is its square.
    PlaceDistances,
    /// A flag for each of some names. `{}` in the wording stands for the name.
    NameFlags { of: Namespace, yes: &'static str, no: &'static str },
    /// It cannot be written. The compiler adds it to each option of a choice.
    BestScore,
    /// A flag, or the name of a pattern. The number is 1 more than the index of the one that plays.
    Pattern,
    /// The name of a timer. It restarts when the rule applies.
    Timer,
}

/// What a condition needs in order to hold. The checker warns if the file lacks it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Sight,
    Hearing,
    Memory,
    Squad,
    Patterns,
    /// An action that sets the condition's timer.
    TimerLength,
    /// An action that asks for the condition's token.
    TokenRequest,
    /// An action that starts a task.
    Tasks,
}

#[derive(Debug)]
pub(crate) struct ActionEntry {
    /// Entries may share a key if their values differ.
    pub key: &'static str,
    pub takes: Takes,
    /// `{}` stands for the name in its value.
    pub wording: &'static str,
    pub reads: &'static [Aspect],
    pub changes: &'static [Aspect],
    pub needs: &'static [Need],
    pub run: fn(&mut Mind, &mut Context<'_>, Argument<'_>),
    /// For the designer: what it does.
    pub help: &'static str,
}

/// The value that follows an action's key.
#[derive(Debug)]
pub(crate) enum Takes {
    /// None: the action is written as a string.
    Nothing,
    /// Exactly this word.
    Word(&'static str),
    /// Exactly this boolean.
    Flag(bool),
    /// A number, or a range to draw one from.
    Number(Unit),
    /// A declared name.
    Name(Namespace),
    /// A table from declared names to numbers. The action runs once for each.
    NumberByName(Namespace, Unit),
    /// Any name.
    Text,
    /// A table with a `speed`, which is the number, and an optional `slack`.
    SpeedAndSlack,
    /// The least and the greatest distance, which are the number and the slack.
    Band,
    /// The name of a task, or a table with its `name`, `args` and `timeout`.
    Task,
    /// A table from places to where they are taken from. The action runs once for each.
    OriginByPlace,
    /// The kind of a spot, or a table with its `kind`, what it must be `near`, and `within` what distance.
    Spot,
    /// A table as for the condition `sees`, which becomes the origin.
    Filter,
    /// A table from `sight`, `hearing` and `speed` to factors. The action runs once for each.
    FactorByStat,
}

/// An action's value when it runs. Fields that its [`Takes`] does not give are 0 or empty.
#[derive(Clone, Copy)]
pub(crate) struct Argument<'a> {
    pub name: &'a Arc<str>,
    /// The index of that name, or of the action's variable or task.
    pub id: u16,
    /// In fixed point.
    pub number: i32,
    pub slack: i32,
    pub origin: Origin,
}

/// What an agent must have for an action to work.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Need {
    /// A destination to go to.
    Navigation,
    /// Steering, which on a grid also needs navigation.
    Steering,
    /// On a grid, a chosen target.
    Chasing,
    /// Turning on the spot between thinks.
    Turning,
    /// Tasks, even if the file names none.
    Tasks,
    /// A `[flock]` table. Without one the file is refused.
    FlockTable,
    /// A number on the blackboard with this name.
    Variable(&'static str),
}

/// A part of an agent's situation. An action may affect a condition if it changes an aspect that
/// the condition reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aspect {
    /// The targets that it sees in this tick.
    Sight,
    Hearing,
    Position,
    /// The facing and velocity of its intent.
    Facing,
    /// Its goal, or the velocity that it keeps.
    Course,
    /// The cells of its leads.
    Leads,
    /// The kinds and ages of its leads, and where it last saw each target.
    MemoryDetails,
    Suspicion,
    /// Whether it is in a squad.
    Membership,
    /// Its role, its hunt and its news.
    SquadWork,
    TimeInState,
    /// The timer that the condition or action names.
    Timer,
    /// The signal that the condition or action names.
    Signal,
    Pattern,
    /// The kinds of what it has noticed since its last think.
    Kinds,
    /// Its chosen target.
    Target,
    /// The task of the state whose rule it is.
    Task,
    /// The cells of its named places.
    Places,
    /// Where the host has sent it, and the leader that the host has given it.
    Order,
    /// Which option of a choice scores best.
    Scores,
    /// The tokens that it has asked for.
    Tokens,
}

impl Aspect {
    /// How much of an agent the solver must hash to tell all values of this aspect apart.
    pub fn detail(self) -> Detail {
        match self {
            Self::SquadWork => Detail::Distances,
            Self::Facing | Self::MemoryDetails | Self::Kinds | Self::Target => Detail::Ages,
            Self::Sight
            | Self::Hearing
            | Self::Position
            | Self::Course
            | Self::Leads
            | Self::Suspicion
            | Self::Membership
            | Self::TimeInState
            | Self::Timer
            | Self::Signal
            | Self::Task
            | Self::Places
            | Self::Order
            | Self::Scores
            | Self::Tokens
            | Self::Pattern => Detail::Places,
        }
    }
}

/// The index of the first entry of [`CONDITIONS`] with that key. In a constant, an unknown key stops the build.
pub(crate) const fn condition(key: &str) -> usize {
    let mut index = 0;
    while !CONDITIONS[index].key.eq_ignore_ascii_case(key) {
        index += 1;
    }
    index
}

/// The first entry of [`ACTIONS`] with that key. In a constant, an unknown key stops the build.
pub(crate) const fn action(key: &str) -> &'static ActionEntry {
    let mut index = 0;
    while !ACTIONS[index].key.eq_ignore_ascii_case(key) {
        index += 1;
    }
    &ACTIONS[index]
}
