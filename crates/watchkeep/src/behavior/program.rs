//! A behaviour with its names resolved and its numbers in fixed point.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::checksum::{Checksum, Detail, Digest};
use crate::memory::MemoryDef;
use crate::motion::BodyDef;
use crate::random::Random;
use crate::sense::Senses;
use crate::squad::{Role, SquadDef};
use crate::suspicion::SuspicionDef;

#[derive(Debug)]
pub(crate) struct Program {
    pub senses: Senses,
    pub memory: Option<MemoryDef>,
    pub suspicion: Option<SuspicionDef>,
    pub body: Option<BodyDef>,
    pub squad: Option<SquadDef>,
    /// The places that the host gives, which [`Goal::Place`] counts. It must give the first few.
    pub places: Vec<Arc<str>>,
    pub required_places: u16,
    pub states: Vec<State>,
    /// Lists of rules that several states try.
    pub shared: Vec<Vec<Rule>>,
    pub start: u16,
    pub on_birth: Vec<Action>,
    pub timers: Vec<Arc<str>>,
}

impl Program {
    /// Whether an open door would make any difference to it.
    pub fn minds_doors(&self) -> bool {
        self.suspicion.as_ref().is_some_and(|suspicion| suspicion.door > 0)
    }

    /// How much of its memories bears on what it does.
    pub fn detail(&self) -> Detail {
        let ages = self
            .memory
            .is_some_and(|memory| memory.lifetime_micros.is_some() || memory.importance.is_some());
        let tracks = self
            .senses
            .sight
            .is_some_and(|sight| sight.keep_range > sight.range || sight.cone.is_some());
        match self.squad {
            Some(_) => Detail::All,
            None if ages || tracks || self.body.is_some() => Detail::Ages,
            None => Detail::Places,
        }
    }

    /// In the order in which they are tried.
    #[inline]
    pub fn rules_of<'p>(&'p self, state: &'p State) -> impl Iterator<Item = &'p Rule> {
        let shared = state.first.map_or(&[][..], |first| &self.shared[usize::from(first)]);
        shared.iter().chain(&state.rules)
    }

    /// Whether it needs more of a mind than keeping a heading does.
    pub fn runs_errands(&self) -> bool {
        let lists = self.states.iter().map(|state| &state.rules).chain(&self.shared);
        let in_rules = lists.flatten().flat_map(|rule| &rule.actions);
        let on_entry = self.states.iter().flat_map(|state| &state.on_entry);
        let goes = |action: &Action| matches!(action, Action::GoTo(goal) if *goal != Goal::Nowhere);
        self.memory.is_some()
            || self.suspicion.is_some()
            || self.body.is_some()
            || self.squad.is_some()
            || self.on_birth.iter().chain(on_entry).chain(in_rules).any(goes)
    }
}

#[derive(Debug)]
pub(crate) struct State {
    pub name: Arc<str>,
    pub remembers: bool,
    /// Fixed-point cells a second.
    pub speed: u32,
    /// The longest time in the state that any rule asks about, in microseconds.
    pub longest_wait: u32,
    pub on_entry: Vec<Action>,
    /// The shared rules that are tried before its own.
    pub first: Option<u16>,
    pub rules: Vec<Rule>,
}

#[derive(Debug)]
pub(crate) struct Rule {
    /// All must hold.
    pub conditions: Vec<Condition>,
    pub actions: Vec<Action>,
    pub enter: Option<u16>,
    /// Where it begins in its file, in bytes.
    pub offset: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Condition {
    Is(Fact, bool),
    Compares(Quantity, Ordering, i32),
    /// Whether suspicion has reached the level at that index.
    HasLevel(u16, bool),
    HasRole(Option<Role>),
    /// It has been in its state for so many microseconds.
    After(u32),
    /// Restarts the timer when it holds.
    Fires(u16),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Quantity {
    Distance,
    Dx,
    Dy,
    XGap,
    YGap,
    Vx,
    Vy,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Fact {
    SeesAnyone,
    SeesNear,
    Hears,
    HasLead,
    Arrived,
    Stuck,
    NoWay,
    InSquad,
    Hunting,
    HasNews,
}

#[derive(Debug)]
pub(crate) enum Action {
    GoTo(Goal),
    Look(Look),
    ForgetLead,
    ForgetAll,
    ReportCheck,
    ReportTarget,
    ReportDone,
    Emit(Arc<str>),
    ThinkEvery(Draw),
    SetTimer(u16, Draw),
    SetVx(Draw),
    SetVy(Draw),
    WantY(Draw),
    SeekY { speed: i32, slack: i32 },
}

/// `step` times a whole number from `low` to `high`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Draw {
    pub low: i32,
    pub high: i32,
    pub step: i32,
}

impl Draw {
    pub fn draw(self, random: &mut Random) -> i32 {
        self.step
            * if self.low == self.high { self.low } else { random.range(self.low..=self.high) }
    }

    /// For a draw of milliseconds.
    pub fn draw_micros(self, random: &mut Random) -> u32 {
        self.draw(random).unsigned_abs() * 1000
    }
}

/// A standing order, which outlasts the rule and the state that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    Nowhere,
    Post,
    Route,
    /// Whichever lead is on top at the moment.
    Lead,
    /// Its share of its squad's search.
    Hunt,
    Place(u16),
}

/// Where a body looks while it stands. It is a standing order too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Ahead,
    Lead,
    Around,
}

impl Digest for Program {
    fn digest(&self, sum: &mut Checksum) {
        let Self {
            senses,
            memory,
            suspicion,
            body,
            squad,
            places,
            required_places,
            states,
            shared,
            start,
            on_birth,
            timers,
        } = self;
        sum.add(senses).add(memory).add(suspicion).add(body).add(places).add(required_places);
        sum.add(squad).add(states).add(shared).add(start).add(on_birth).add(&(timers.len() as u16));
    }
}

impl Digest for State {
    fn digest(&self, sum: &mut Checksum) {
        let Self { name, remembers, speed, longest_wait, on_entry, first, rules } = self;
        sum.add(name)
            .add(remembers)
            .add(speed)
            .add(longest_wait)
            .add(on_entry)
            .add(first)
            .add(rules);
    }
}

impl Digest for Rule {
    fn digest(&self, sum: &mut Checksum) {
        let Self { conditions, actions, enter, offset: _ } = self;
        sum.add(conditions).add(actions).add(enter);
    }
}

impl Digest for Condition {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Is(fact, expected) => sum.add(&0_u8).add(&(*fact as u8)).add(expected),
            Self::Compares(quantity, order, bound) => {
                sum.add(&1_u8).add(&(*quantity as u8)).add(&(*order as i32)).add(bound)
            }
            Self::Fires(timer) => sum.add(&2_u8).add(timer),
            Self::HasLevel(level, expected) => sum.add(&3_u8).add(level).add(expected),
            Self::After(micros) => sum.add(&4_u8).add(micros),
            Self::HasRole(role) => sum.add(&5_u8).add(&role.map(|role| role as u8)),
        };
    }
}

impl Digest for Draw {
    fn digest(&self, sum: &mut Checksum) {
        let Self { low, high, step } = self;
        sum.add(low).add(high).add(step);
    }
}

impl Digest for Action {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::GoTo(goal) => sum.add(&0_u8).add(goal),
            Self::ForgetLead => sum.add(&1_u8),
            Self::ForgetAll => sum.add(&2_u8),
            Self::Emit(name) => sum.add(&3_u8).add(name),
            Self::ThinkEvery(time) => sum.add(&4_u8).add(time),
            Self::SetTimer(timer, time) => sum.add(&5_u8).add(timer).add(time),
            Self::SetVx(speed) => sum.add(&6_u8).add(speed),
            Self::SetVy(speed) => sum.add(&7_u8).add(speed),
            Self::WantY(y) => sum.add(&8_u8).add(y),
            Self::SeekY { speed, slack } => sum.add(&9_u8).add(speed).add(slack),
            Self::Look(look) => sum.add(&10_u8).add(&(*look as u8)),
            Self::ReportCheck => sum.add(&11_u8),
            Self::ReportTarget => sum.add(&12_u8),
            Self::ReportDone => sum.add(&13_u8),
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
            Self::Route => sum.add(&4_u8),
            Self::Hunt => sum.add(&5_u8),
        };
    }
}
