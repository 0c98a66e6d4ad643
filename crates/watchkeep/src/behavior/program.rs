//! A behaviour with its names resolved and its numbers in fixed point.

use std::cmp::Ordering;
use std::sync::Arc;

use super::net::{Muscle, Net};
use super::pattern::{Pattern, Step};
use super::skills::SkillsDef;
use crate::checksum::Detail;
use crate::math::Cell;
use crate::memory::MemoryDef;
use crate::motion::BodyDef;
use crate::random::Random;
use crate::sense::Senses;
use crate::squad::{Role, SquadDef};
use crate::suspicion::SuspicionDef;

#[derive(Debug)]
pub(crate) struct Program {
    pub name: Option<Arc<str>>,
    pub senses: Senses,
    pub memory: Option<MemoryDef>,
    pub suspicion: Option<SuspicionDef>,
    pub body: Option<BodyDef>,
    pub squad: Option<SquadDef>,
    pub skills: Option<SkillsDef>,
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
            None if ages || tracks || self.body.is_some() || self.skills.is_some() => Detail::Ages,
            None => Detail::Places,
        }
    }

    /// In the order in which they are tried.
    #[inline]
    pub fn rules_of<'p>(&'p self, state: &'p State) -> impl Iterator<Item = &'p Rule> {
        let shared = state.first.map_or(&[][..], |first| &self.shared[usize::from(first)]);
        shared.iter().chain(&state.rules)
    }

    pub fn level_name(&self, level: u16) -> &str {
        self.suspicion.as_ref().map_or("", |suspicion| &suspicion.levels[usize::from(level)].name)
    }

    pub fn signals(&self) -> &[Arc<str>] {
        self.skills.as_ref().map_or(&[], |skills| &skills.signals)
    }

    pub fn patterns(&self) -> &[Pattern] {
        self.skills.as_ref().map_or(&[], |skills| &skills.patterns)
    }

    pub fn nets(&self) -> &[Net] {
        self.skills.as_ref().map_or(&[], |skills| &skills.nets)
    }

    /// Each once, whichever states try it.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.shared.iter().chain(self.states.iter().map(|state| &state.rules)).flatten()
    }

    /// All that are in the file.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let on_entry = self.states.iter().flat_map(|state| &state.on_entry);
        let steps = self.patterns().iter().flat_map(|pattern| &pattern.steps);
        let in_patterns = steps.filter_map(|step| match step {
            Step::Do(action) => Some(action),
            _ => None,
        });
        let in_rules = self.rules().flat_map(|rule| &rule.actions);
        self.on_birth.iter().chain(on_entry).chain(in_rules).chain(in_patterns)
    }

    /// Whether it needs more of a mind than keeping a heading does.
    pub fn runs_errands(&self, is_on_grid: bool) -> bool {
        let goes = |action: &Action| match action {
            Action::GoTo(goal) => *goal != Goal::Nowhere,
            &Action::RunNet(net) => {
                is_on_grid
                    && self.nets()[usize::from(net)]
                        .outputs
                        .iter()
                        .any(|it| it.role == Muscle::Heading)
            }
            _ => is_on_grid && action.drives(),
        };
        self.memory.is_some()
            || self.suspicion.is_some()
            || self.body.is_some()
            || self.squad.is_some()
            || self.actions().any(goes)
    }

    /// Whether it may be turning on the spot between thinks.
    pub fn turns(&self) -> bool {
        let mut outputs = self.nets().iter().flat_map(|net| &net.outputs);
        self.actions().any(Action::turns) || outputs.any(|port| port.role == Muscle::Turn)
    }
}

#[derive(Debug)]
pub(crate) struct State {
    pub name: Arc<str>,
    /// Where its name is in the file, in bytes.
    pub offset: usize,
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
    Plays(u16),
    /// It has been in its state for so many microseconds.
    After(u32),
    /// Restarts the timer when it holds.
    Fires(u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Quantity {
    Distance,
    Dx,
    Dy,
    XGap,
    YGap,
    Vx,
    Vy,
    X,
    Y,
    Signal(u16),
}

impl Quantity {
    /// Whether it has a value only while a target is in sight.
    pub fn needs_a_target(self) -> bool {
        matches!(self, Self::Distance | Self::Dx | Self::Dy | Self::XGap | Self::YGap)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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
    Playing,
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
    SeekY {
        speed: i32,
        slack: i32,
    },
    Chase,
    Flee,
    Wander,
    /// This and the next two draw fixed-point degrees.
    Heading(Draw),
    Turn(Draw),
    Face(Draw),
    Flock(bool),
    SetSignal(u16, Draw),
    RunNet(u16),
    Play(u16),
    StopPattern,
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
    /// Where a fixed algorithm sends it for now.
    Spot(Cell),
}

/// Where a body looks while it stands. It is a standing order too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    Ahead,
    Lead,
    Around,
}
