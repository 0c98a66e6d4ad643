//! The interpreter, and the state that it works on. A mind is given only what its agent perceived,
//! so it cannot cheat.

mod awareness;
mod blackboard;
mod claims;
mod controllers;
mod following;
mod gaze;
mod navigation;
mod opening;
mod patrol;
mod places;
mod states;
mod steering;
mod swap;
mod tasks;

use awareness::Awareness;
use blackboard::Blackboard;
pub(crate) use blackboard::SignalChange;
pub(crate) use claims::{Answer, Claim, Wanted};
use controllers::Controllers;
pub(crate) use following::{Formation, Leader};
pub(crate) use gaze::Look;
pub(crate) use navigation::{Goal, Navigation, Order};
pub(crate) use opening::Opening;
pub(crate) use patrol::{Patrol, Stop};
use states::Pending;
pub(crate) use steering::SteeringMode;

use super::explain::FiredRule;
use super::probe::Probe;
use super::program::{Action, Condition, Parts, Program, State};
use super::vocabulary::Argument;
use crate::event::Event;
use crate::format::state;
use crate::grid::Floors;
use crate::id::AgentId;
use crate::kinds::Filter;
use crate::math::Point;
use crate::memory::Now;
use crate::names::StateId;
use crate::random::Random;
use crate::sense::Percepts;
use crate::squad::Message;
use crate::stimulus::Stimulus;
use crate::wrap::Torus;

/// Everything outside itself that a mind can use while it thinks.
pub(crate) struct Context<'a> {
    pub agent: AgentId,
    pub program: &'a Program,
    pub percepts: Percepts<'a>,
    pub position: Point,
    pub facing: Point,
    pub torus: Torus,
    pub floors: &'a Floors,
    /// How many cells wide a tile is. Positions are in cells, and a behaviour's numbers in tiles.
    pub subdivision: i32,
    /// The host has told it who that is, so it knows where.
    pub leader: Option<&'a Leader>,
    pub now: Now,
    /// One unit of fixed point, in the host's units.
    pub unit: f64,
    /// What turns the speeds in its behaviour into its real ones, in fixed point.
    pub speed_scale: u32,
    /// The depth of the state whose rules or actions are running.
    pub depth: u8,
    pub outbox: &'a mut Outbox,
}

impl Context<'_> {
    /// The agent's position minus that of the nearest target in sight, in tiles.
    #[inline]
    pub fn target_offset(&self) -> Option<Point> {
        self.percepts.nearest().map(|seen| self.in_tiles(seen.from_target))
    }

    /// The offset to a point, unless that is on another floor.
    pub fn offset_to(&self, point: Point) -> Option<Point> {
        self.floors.are_same(self.position, point).then(|| self.torus.offset(self.position, point))
    }

    /// Its position on its own floor, in tiles.
    pub fn position_in_tiles(&self) -> Point {
        self.in_tiles(self.floors.unpack_point(self.position))
    }

    #[inline]
    pub fn in_tiles(&self, length: Point) -> Point {
        if self.subdivision == 1 { length } else { length.ratio(1, self.subdivision.into()) }
    }

    pub fn filter(&self, index: u16) -> &Filter {
        &self.program.kinds.filters[usize::from(index)]
    }
}

/// What minds did in this tick that concerns others. The world commits it after all have thought.
#[derive(Default)]
pub(crate) struct Outbox {
    pub events: Vec<Event>,
    /// Messages to squads, with their senders.
    pub messages: Vec<(AgentId, Message)>,
    /// Changes to shared signals, each with its agent and the signal's index.
    pub signals: Vec<(AgentId, u16, SignalChange)>,
    /// Changes to an agent's own factors, each with the index of its `Stat`.
    pub scales: Vec<(AgentId, u16, u32)>,
    /// What agents tell others face to face: the speaker, the listener and the clue.
    pub tellings: Vec<(AgentId, AgentId, Stimulus)>,
    /// Only a replay records these.
    pub fired_rules: Option<Vec<(AgentId, FiredRule)>>,
    /// Only a question about why an agent did not enter a state sets this.
    pub probe: Option<Box<Probe>>,
}

state! {
    #[derive(Debug)]
    pub(crate) struct Mind {
        /// Of nested states, the innermost.
        pub state: StateId = 4,
        pending: Pending = flatten,
        /// The first actions wait for the first tick, so that their events are published.
        has_started: bool = 5,
        /// Whether it has heard a noise since its last think.
        pub has_heard: bool = 6,
        pub think_micros: u32 = 7,
        /// The time in its outermost state. It stops growing at the longest time that a rule tests.
        state_micros: u32 = 8,
        random: Random = 9,
        /// The velocity that it keeps while it has no destination.
        pub velocity: Point = 12,
        pub blackboard: Blackboard = flatten,
        pub navigation: Option<Box<Navigation>> = flatten,
        pub awareness: Option<Box<Awareness>> = flatten,
        pub controllers: Option<Box<Controllers>> = flatten,
    }
}

impl Mind {
    pub fn new(
        (program, parts): (&Program, Parts),
        random: Random,
        facing: Point,
        navigation: Option<Navigation>,
    ) -> Self {
        let controllers = parts.controllers.then(|| Controllers::new((program, parts), facing));
        Self {
            state: program.start,
            pending: Pending::default(),
            has_started: false,
            has_heard: false,
            think_micros: 0,
            state_micros: 0,
            random,
            velocity: Point::ZERO,
            blackboard: Blackboard::new(program),
            navigation: navigation.map(Box::new),
            awareness: parts.awareness.then(Box::default),
            controllers: controllers.map(Box::new),
        }
    }

    #[inline]
    pub fn state<'p>(&self, program: &'p Program) -> &'p State {
        &program[self.state]
    }

    #[inline]
    pub fn ticks_per_think(&self, tick_micros: u32) -> u32 {
        self.think_micros.div_ceil(tick_micros).max(1)
    }

    fn micros_per_think(&self, now: Now) -> u32 {
        self.ticks_per_think(now.tick_micros).saturating_mul(now.tick_micros)
    }

    /// Updates what changes in every tick, whether or not the agent thinks in it.
    #[inline]
    pub fn update(&mut self, context: &mut Context<'_>) {
        self.has_heard |= context.percepts.noises.iter().any(|it| it.mark().is_none());
        self.awareness.iter_mut().for_each(|awareness| awareness.update(context));
        self.update_navigation(context);
        self.update_task(context);
    }

    /// Runs the rules of its states, up to the first that changes the state, and then its pattern.
    pub fn think(&mut self, context: &mut Context<'_>) {
        let (program, waited) = (context.program, self.micros_per_think(context.now));
        // Only rules read the timers, so they advance only here.
        self.blackboard.advance_timers(&program.names, waited);
        if std::mem::replace(&mut self.has_started, true) {
            self.advance_state_times(program, waited);
        } else {
            self.run_entries(0, context);
            context.depth = 0;
            self.run_all(&program.on_birth, context);
        }
        if self.pending.is_empty() || !self.run_pending(context) {
            self.try_rules(context);
            if context.outbox.probe.is_some() {
                Probe::measure(None, self, context);
            }
        }
        self.advance_pattern(waited, context);
        self.has_heard = false;
        self.awareness.iter_mut().for_each(|awareness| awareness.end_think());
    }

    #[inline]
    pub fn holds(&self, condition: &Condition, context: &Context<'_>) -> bool {
        let value = (condition.entry().measure)(self, context, condition.id);
        value.is_some_and(|value| condition.min <= value && value <= condition.max)
    }

    #[inline]
    fn run_all(&mut self, actions: &[Action], context: &mut Context<'_>) {
        for action in actions {
            let number = action.number.draw(&mut self.random);
            self.run(action, number, context);
        }
    }

    #[inline]
    fn run(&mut self, action: &Action, number: i32, context: &mut Context<'_>) {
        let &Action { entry, ref name, id, number: _, slack, origin } = action;
        (entry.run)(self, context, Argument { name, id, number, slack, origin });
    }
}
