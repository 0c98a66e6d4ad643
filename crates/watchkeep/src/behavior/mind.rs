//! The interpreter. A mind is handed only what its agent perceived, so it cannot cheat.

use std::cmp::Ordering;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Behavior;
use super::errands::{Errands, Moment};
use super::firing::Firing;
use super::program::{Condition, Fact, Program, Quantity, State};
use super::skills::Skills;
use super::timer::Timer;
use crate::checksum::{Checksum, Digest};
use crate::math::{Cell, Point};
use crate::motion::StuckCause;
use crate::random::Random;
use crate::reuse::clone_into_buffers;
use crate::sense::{Closeness, Percepts};
use crate::squad::Word;
use crate::wrap::Torus;

/// What a mind knows of the moment when it thinks.
pub(crate) struct View<'a> {
    pub percepts: &'a Percepts,
    pub position: Point,
    pub facing: Point,
    pub torus: Torus,
    pub tick_micros: u32,
}

/// Something that a mind did and that the host may want to know.
pub(crate) enum Outcome<'a> {
    StateChanged {
        from: &'a Arc<str>,
        to: &'a Arc<str>,
    },
    Emitted(&'a Arc<str>),
    SuspicionChanged(Option<&'a Arc<str>>),
    /// For its squad.
    Said(Word),
}

#[derive(Debug)]
pub(crate) struct Mind {
    pub(super) behavior: Behavior,
    pub(super) beliefs: Beliefs,
}

clone_into_buffers!(Mind { behavior, beliefs });

#[derive(Debug)]
pub(super) struct Beliefs {
    pub(super) state: u16,
    /// The actions of birth wait for the first tick, when their events have a reader.
    pub(super) has_started: bool,
    /// Since it last thought.
    pub(super) has_heard: bool,
    pub(super) think_micros: u32,
    /// How long it has been in its state, as far as any rule cares.
    pub(super) state_micros: u32,
    pub(super) random: Random,
    pub(super) timers: SmallVec<[Timer; 2]>,
    pub(super) wanted_y: Option<i32>,
    /// The velocity that it keeps when it is on no errand.
    pub(super) heading: Point,
    pub(super) errands: Option<Box<Errands>>,
    pub(super) skills: Option<Box<Skills>>,
}

clone_into_buffers!(Beliefs {
    state,
    has_started,
    has_heard,
    think_micros,
    state_micros,
    random,
    timers,
    wanted_y,
    heading,
    errands,
    skills
});

impl Mind {
    pub fn new(
        behavior: Behavior,
        random: Random,
        facing: Point,
        errands: Option<Errands>,
    ) -> Self {
        let skills = behavior.program().skills.as_ref().map(|def| Skills::new(def, facing));
        let beliefs = Beliefs {
            state: behavior.program().start,
            has_started: false,
            has_heard: false,
            think_micros: 0,
            state_micros: 0,
            random,
            timers: SmallVec::from_elem(Timer::UNSET, behavior.program().timers.len()),
            wanted_y: None,
            heading: Point::ZERO,
            errands: errands.map(Box::new),
            skills: skills.map(Box::new),
        };
        Self { behavior, beliefs }
    }

    pub fn behavior(&self) -> &Behavior {
        &self.behavior
    }

    /// Whether it has to listen, remember or steer between thinks.
    pub fn is_attentive(&self) -> bool {
        self.beliefs.errands.is_some()
            || self.program().senses.hearing.is_some()
            || self.behavior.turns()
    }

    pub fn program(&self) -> &Program {
        self.behavior.program()
    }

    pub fn state(&self) -> &State {
        &self.program().states[usize::from(self.beliefs.state)]
    }

    pub fn errands(&self) -> Option<&Errands> {
        self.beliefs.errands.as_deref()
    }

    pub fn errands_mut(&mut self) -> Option<&mut Errands> {
        self.beliefs.errands.as_deref_mut()
    }

    #[inline]
    pub fn skills(&self) -> Option<&Skills> {
        self.beliefs.skills.as_deref()
    }

    pub fn skills_mut(&mut self) -> Option<&mut Skills> {
        self.beliefs.skills.as_deref_mut()
    }

    pub fn destination(&self) -> Option<Cell> {
        self.beliefs.errands.as_ref()?.destination()
    }

    pub fn heading(&self) -> Point {
        self.beliefs.heading
    }

    pub fn wanted_y(&self) -> Option<i32> {
        self.beliefs.wanted_y
    }

    /// From one think to the next.
    pub fn ticks_per_think(&self, tick_micros: u32) -> u32 {
        self.beliefs.think_micros.div_ceil(tick_micros).max(1)
    }

    #[inline]
    pub fn take_in(
        &mut self,
        moment: Moment<'_>,
        is_unreachable: impl FnMut(Cell) -> bool,
        tell: &mut impl FnMut(Outcome<'_>),
    ) {
        self.beliefs.has_heard |= !moment.percepts.noises.is_empty();
        let (program, Some(errands)) = (self.behavior.program(), &mut self.beliefs.errands) else {
            return;
        };
        let level = errands.suspicion.level;
        errands.update(
            program,
            program.states[usize::from(self.beliefs.state)].remembers,
            moment,
            is_unreachable,
        );
        if let Some(def) = program.suspicion.as_ref().filter(|_| errands.suspicion.level != level) {
            tell(Outcome::SuspicionChanged(errands.suspicion.level_name(def)));
        }
    }

    /// Runs the state's rules in order, up to the first that enters a state, and then its pattern.
    pub fn think(
        &mut self,
        view: &View<'_>,
        mut firings: Option<&mut Vec<Firing>>,
        tell: &mut impl FnMut(Outcome<'_>),
    ) {
        // Only a think looks at the timers, so they are brought up to date only now.
        let waited = self.ticks_per_think(view.tick_micros).saturating_mul(view.tick_micros);
        let (program, beliefs) = (self.behavior.program(), &mut self.beliefs);
        beliefs.timers.iter_mut().for_each(|timer| timer.pass(waited));

        let state = &program.states[usize::from(beliefs.state)];
        if std::mem::replace(&mut beliefs.has_started, true) {
            beliefs.state_micros =
                beliefs.state_micros.saturating_add(waited).min(state.longest_wait);
        } else {
            beliefs.perform(&state.on_entry, program, view, tell);
            beliefs.perform(&program.on_birth, program, view, tell);
        }
        for (number, rule) in program.rules_of(state).enumerate() {
            if !rule.conditions.iter().all(|&condition| beliefs.holds(condition, view)) {
                continue;
            }
            if let Some(firings) = &mut firings {
                firings.push(beliefs.firing(number, rule, program, view));
            }
            if let (Some(_), Some(skills)) = (rule.enter, &mut beliefs.skills) {
                skills.cursor = None;
            }
            beliefs.perform(&rule.actions, program, view, tell);
            if let Some(next) = rule.enter {
                (beliefs.state, beliefs.state_micros) = (next, 0);
                let next = &program.states[usize::from(next)];
                tell(Outcome::StateChanged { from: &state.name, to: &next.name });
                beliefs.perform(&next.on_entry, program, view, tell);
                break;
            }
        }
        if beliefs.skills.is_some() {
            beliefs.play_on(waited, program, view, tell);
        }
        beliefs.has_heard = false;
    }
}

impl Beliefs {
    fn holds(&mut self, condition: Condition, view: &View<'_>) -> bool {
        match condition {
            Condition::Is(fact, expected) => self.is_true(fact, view) == expected,
            Condition::Compares(quantity, order, bound) => {
                self.compare(quantity, bound, view) == Some(order)
            }
            Condition::HasLevel(level, expected) => {
                self.errands.as_ref().is_some_and(|errands| errands.suspicion.level > level)
                    == expected
            }
            Condition::HasRole(role) => {
                self.errands.as_ref().and_then(|errands| errands.briefing.role) == role
            }
            Condition::Plays(pattern) => self.playing() == Some(pattern),
            Condition::After(micros) => self.state_micros >= micros,
            Condition::Fires(timer) => self.timers[usize::from(timer)].fires(),
        }
    }

    pub(super) fn playing(&self) -> Option<u16> {
        Some(self.skills.as_ref()?.cursor.as_ref()?.pattern)
    }

    pub(super) fn is_true(&self, fact: Fact, view: &View<'_>) -> bool {
        let (errands, percepts, here) =
            (self.errands.as_deref(), view.percepts, view.position.cell());
        match fact {
            Fact::SeesAnyone => percepts.nearest().is_some(),
            Fact::SeesNear => {
                percepts.nearest().is_some_and(|seen| seen.closeness == Closeness::Near)
            }
            Fact::Hears => self.has_heard,
            Fact::HasLead => errands.is_some_and(|errands| errands.memory.top().is_some()),
            Fact::Arrived => errands.is_some_and(|errands| errands.has_arrived(here)),
            Fact::Stuck => errands.and_then(Errands::stuck).is_some(),
            Fact::NoWay => errands.and_then(Errands::stuck) == Some(StuckCause::Unreachable),
            Fact::InSquad => errands.is_some_and(|errands| errands.briefing.is_in_squad),
            Fact::Hunting => errands.is_some_and(|errands| errands.briefing.clue.is_some()),
            Fact::HasNews => errands.is_some_and(|errands| errands.news.is_some()),
            Fact::Playing => self.playing().is_some(),
        }
    }

    fn compare(&self, quantity: Quantity, bound: i32, view: &View<'_>) -> Option<Ordering> {
        if let Quantity::Distance = quantity {
            // Squared, so that no rounding decides.
            let squared = view.percepts.nearest()?.from_target.length_squared();
            return Some(squared.cmp(&u64::from(bound.unsigned_abs()).pow(2)));
        }
        Some(self.measure(quantity, view)?.cmp(&bound.into()))
    }

    /// `None` if the quantity is about a target and none is in sight.
    #[inline]
    pub(super) fn measure(&self, quantity: Quantity, view: &View<'_>) -> Option<i64> {
        let from_target = view.percepts.nearest().map(|seen| seen.from_target);
        Some(match quantity {
            Quantity::Distance => from_target?.length().into(),
            Quantity::Dx => from_target?.x.into(),
            Quantity::Dy => from_target?.y.into(),
            Quantity::XGap => from_target?.x.saturating_abs().into(),
            Quantity::YGap => from_target?.y.saturating_abs().into(),
            Quantity::Vx => self.heading.x.into(),
            Quantity::Vy => self.heading.y.into(),
            Quantity::X => view.position.x.into(),
            Quantity::Y => view.position.y.into(),
            Quantity::Signal(signal) => self.skills.as_ref()?.signals[usize::from(signal)].into(),
        })
    }
}

impl Digest for Mind {
    fn digest(&self, sum: &mut Checksum) {
        let Self { behavior, beliefs } = self;
        let Beliefs {
            state,
            has_started,
            has_heard,
            think_micros,
            state_micros,
            random,
            timers,
            wanted_y,
            heading,
            errands,
            skills,
        } = beliefs;
        sum.add(&behavior.checksum()).add(state).add(has_started).add(has_heard).add(think_micros);
        sum.add(state_micros)
            .add(random)
            .add(timers.as_slice())
            .add(wanted_y)
            .add(heading)
            .add(errands);
        skills.iter().for_each(|skills| _ = sum.add(skills));
    }
}
