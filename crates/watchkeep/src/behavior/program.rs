//! A behaviour with its names resolved and its numbers in fixed point.

use std::sync::Arc;

use crate::checksum::{Checksum, Digest};
use crate::memory::MemoryDef;
use crate::sense::Senses;

#[derive(Debug)]
pub(crate) struct Program {
    pub senses: Senses,
    pub memory: MemoryDef,
    /// Fixed-point cells a second.
    pub speed: u32,
    /// The places that the host must give, which [`Goal::Place`] counts.
    pub places: Vec<Arc<str>>,
    pub states: Vec<State>,
    pub start: u16,
}

#[derive(Debug)]
pub(crate) struct State {
    pub name: Arc<str>,
    pub remembers: bool,
    pub on_entry: Vec<Action>,
    pub rules: Vec<Rule>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    /// All must hold.
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
    pub enter: Option<u16>,
}

/// Holds when the fact is as `expected`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Condition {
    pub fact: Fact,
    pub expected: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Fact {
    SeesAnyone,
    SeesNear,
    Hears,
    HasLead,
    Arrived,
}

#[derive(Debug)]
pub(crate) enum Action {
    GoTo(Goal),
    ForgetLead,
    ForgetAll,
    Emit(Arc<str>),
}

/// A standing order, which outlasts the rule and the state that gave it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Goal {
    Nowhere,
    Post,
    /// Whichever lead is on top at the moment.
    Lead,
    Place(u16),
}

impl Digest for Program {
    fn digest(&self, sum: &mut Checksum) {
        let Self { senses, memory, speed, places, states, start } = self;
        sum.add(senses).add(memory).add(speed).add(places).add(states).add(start);
    }
}

impl Digest for State {
    fn digest(&self, sum: &mut Checksum) {
        let Self { name, remembers, on_entry, rules } = self;
        sum.add(name).add(remembers).add(on_entry).add(rules);
    }
}

impl Digest for Rule {
    fn digest(&self, sum: &mut Checksum) {
        let Self { conditions, actions, enter } = self;
        sum.add(conditions).add(actions).add(enter);
    }
}

impl Digest for Condition {
    fn digest(&self, sum: &mut Checksum) {
        let Self { fact, expected } = self;
        sum.add(&(*fact as u8)).add(expected);
    }
}

impl Digest for Action {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::GoTo(goal) => sum.add(&0_u8).add(goal),
            Self::ForgetLead => sum.add(&1_u8),
            Self::ForgetAll => sum.add(&2_u8),
            Self::Emit(name) => sum.add(&3_u8).add(name),
        };
    }
}

impl Digest for Goal {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Nowhere => sum.add(&0_u8),
            Self::Post => sum.add(&1_u8),
            Self::Lead => sum.add(&2_u8),
            Self::Place(place) => sum.add(&3_u8).add(place),
        };
    }
}
