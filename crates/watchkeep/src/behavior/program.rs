//! A compiled behaviour: its names are resolved, and its numbers are in fixed point.

use std::sync::Arc;

use super::explain::Wording;
use super::flock::FlockDef;
use super::net::Net;
use super::pattern::{Pattern, Step};
use super::vocabulary::{ActionEntry, Aspect, CONDITIONS, ConditionEntry, Need, Takes};
use crate::checksum::Detail;
use crate::memory::MemoryDef;
use crate::motion::BodyDef;
use crate::names::{Kind, Names, StateId};
use crate::random::Random;
use crate::sense::Senses;
use crate::squad::SquadDef;
use crate::suspicion::SuspicionDef;

/// The lists of states, shared rules, patterns and nets are in the order of their `names`.
#[derive(Debug)]
pub(crate) struct Program {
    pub name: Option<Arc<str>>,
    pub names: Names,
    pub senses: Senses,
    pub memory: Option<MemoryDef>,
    pub suspicion: Option<SuspicionDef>,
    pub body: Option<BodyDef>,
    pub squad: Option<SquadDef>,
    pub flock: Option<FlockDef>,
    /// In degrees a second.
    pub turn_speed: u32,
    /// The host must give this many of the places, counted from the first.
    pub required_places: usize,
    pub states: Vec<State>,
    /// Lists of rules that several states try.
    pub shared: Vec<Vec<Rule>>,
    pub patterns: Vec<Pattern>,
    pub nets: Vec<Net>,
    pub start: StateId,
    pub on_birth: Vec<Action>,
    /// The result of [`Program::find_parts`].
    pub parts: Parts,
}

/// Which optional parts an agent with some behaviour has. A simple agent has none, and stays small.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Parts {
    /// Without a grid, and on one.
    navigation: [bool; 2],
    pub awareness: bool,
    pub controllers: bool,
    /// Whether it may be turning on the spot between thinks.
    pub turns: bool,
    /// How much of the agent's state can affect what it does.
    pub detail: Detail,
}

impl Parts {
    pub fn navigation(&self, has_grid: bool) -> bool {
        self.navigation[usize::from(has_grid)]
    }
}

impl Program {
    pub fn find_parts(&self) -> Parts {
        let needs = |need| self.actions().flat_map(|it| self.effects(it)).any(|it| it.needs(need));
        let awareness = self.memory.is_some() || self.suspicion.is_some() || self.squad.is_some();
        let navigates = awareness || self.body.is_some() || needs(Need::Navigation);
        let mut outputs = self.nets.iter().flat_map(|net| &net.outputs);
        let turns = needs(Need::Turning) || outputs.any(|port| port.role.needs(Need::Turning));
        let has_tables = self.flock.is_some() || !self.patterns.is_empty() || !self.nets.is_empty();
        Parts {
            navigation: [navigates, navigates || needs(Need::Steering)],
            awareness,
            controllers: has_tables || turns || needs(Need::Steering),
            turns,
            detail: self.reads().map(Aspect::detail).max().unwrap_or_default(),
        }
    }

    /// Everything that the behaviour reads. An omission here would make the solver's proofs wrong.
    fn reads(&self) -> impl Iterator<Item = Aspect> {
        // There is no `..`, so a new field does not compile until it is considered here.
        #[rustfmt::skip]
        let Self {
            senses, memory, body, squad, flock, nets, name: _, names: _, suspicion: _, turn_speed: _,
            required_places: _, states: _, shared: _, patterns: _, start: _, on_birth: _, parts: _,
        } = self;
        let ranks_leads =
            memory.is_some_and(|it| it.lifetime_micros.is_some() || it.importance.is_some());
        let by_tables = [
            (Aspect::MemoryDetails, ranks_leads),
            (Aspect::MemoryDetails, senses.sight.is_some_and(|it| it.keep_range > it.range)),
            (Aspect::Facing, senses.sight.is_some_and(|sight| sight.cone.is_some())),
            (Aspect::Facing, body.is_some() || flock.is_some()),
            (Aspect::SquadWork, squad.is_some()),
        ];
        let conditions = self.rules().flat_map(|rule| &rule.conditions).map(Condition::entry);
        let inputs =
            nets.iter().flat_map(|net| &net.inputs).filter_map(|port| port.role.condition());
        let actions = self.actions().flat_map(|action| self.effects(action));
        (conditions.chain(inputs).flat_map(|entry| entry.reads))
            .chain(actions.flat_map(|action| action.entry.reads))
            .copied()
            .chain(by_tables.into_iter().filter_map(|(aspect, is_read)| is_read.then_some(aspect)))
    }

    pub fn notices_doors(&self) -> bool {
        self.suspicion.as_ref().is_some_and(|suspicion| suspicion.door > 0)
    }

    /// The largest turn in that time, in millionths of a degree.
    pub fn turn_in(&self, micros: u32) -> u64 {
        u64::from(self.turn_speed) * u64::from(micros)
    }

    /// The rules that a state tries, in order.
    #[inline]
    pub fn rules_of<'p>(&'p self, state: &'p State) -> impl Iterator<Item = &'p Rule> {
        let shared = state.first.map_or(&[][..], |first| &self.shared[usize::from(first)]);
        shared.iter().chain(&state.rules)
    }

    /// Every rule in the file, once.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.shared.iter().chain(self.states.iter().map(|state| &state.rules)).flatten()
    }

    /// Every action in the file.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let on_entry = self.states.iter().flat_map(|state| &state.on_entry);
        let steps = self.patterns.iter().flat_map(|pattern| &pattern.steps);
        let in_patterns = steps.filter_map(|step| match step {
            Step::Do(action) => Some(action),
            _ => None,
        });
        let in_rules = self.rules().flat_map(|rule| &rule.actions);
        self.on_birth.iter().chain(on_entry).chain(in_rules).chain(in_patterns)
    }

    /// The action and, if it runs a net, the actions of that net's outputs.
    pub fn effects<'p>(&'p self, action: &'p Action) -> impl Iterator<Item = &'p Action> {
        let net = action.name_of(Kind::Net).map(|net| &self.nets[usize::from(net)]);
        [action].into_iter().chain(net.into_iter().flat_map(|net| &net.outputs).map(|it| &it.role))
    }
}

#[derive(Debug)]
pub(crate) struct State {
    /// The byte offset of its name in the file.
    pub offset: usize,
    pub remembers: bool,
    /// In fixed-point cells a second.
    pub speed: u32,
    /// The longest time in this state that any rule tests, in microseconds.
    pub longest_wait: u32,
    pub on_entry: Vec<Action>,
    /// The list of shared rules that is tried before its own.
    pub first: Option<u16>,
    pub rules: Vec<Rule>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    /// All must hold.
    pub conditions: Vec<Condition>,
    /// The timer that restarts when the rule applies.
    pub timer: Option<u16>,
    pub actions: Vec<Action>,
    pub enter: Option<StateId>,
    /// Its byte offset in the file.
    pub offset: usize,
}

/// It holds when its entry measures a number from `min` to `max`.
#[derive(Debug)]
pub(crate) struct Condition {
    /// Index into [`CONDITIONS`].
    pub index: usize,
    /// The index of the signal or timer, or 0.
    pub id: u16,
    pub min: i64,
    pub max: i64,
    /// False if it holds when there is nothing to notice, as `hears = false` does.
    pub is_positive: bool,
    pub wording: Box<Wording>,
}

impl Condition {
    #[inline]
    pub fn entry(&self) -> &'static ConditionEntry {
        &CONDITIONS[self.index]
    }

    /// Whether it holds only if there is something of that aspect.
    pub fn requires(&self, aspect: Aspect) -> bool {
        self.is_positive && self.entry().reads.contains(&aspect)
    }
}

/// An entry of the vocabulary, with the values for its `Argument`.
#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub entry: &'static ActionEntry,
    pub name: Arc<str>,
    pub id: u16,
    pub number: RandomRange,
    pub slack: i32,
}

impl Action {
    pub fn new(entry: &'static ActionEntry) -> Self {
        Self { entry, name: Arc::default(), id: 0, number: RandomRange::default(), slack: 0 }
    }

    pub fn needs(&self, need: Need) -> bool {
        self.entry.needs.contains(&need)
    }

    /// The index of the name in its value, if that is of this kind.
    pub fn name_of(&self, kind: Kind) -> Option<u16> {
        matches!(self.entry.takes, Takes::Name(it) | Takes::NumberByName(it, _) if it == kind)
            .then_some(self.id)
    }
}

/// `step` times a random whole number from `low` to `high`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RandomRange {
    pub low: i32,
    pub high: i32,
    pub step: i32,
}

impl RandomRange {
    /// A range of one value leaves the random stream as it is.
    #[inline]
    pub fn draw(self, random: &mut Random) -> i32 {
        self.step
            * if self.low == self.high { self.low } else { random.range(self.low..=self.high) }
    }
}
