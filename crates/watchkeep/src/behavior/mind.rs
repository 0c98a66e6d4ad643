//! The interpreter. A mind is handed only what its agent perceived, so it cannot cheat.

use std::sync::Arc;

use super::Behavior;
use super::program::{Action, Condition, Fact, Goal, Program, State};
use crate::checksum::{Checksum, Digest};
use crate::grid::Grid;
use crate::math::Cell;
use crate::memory::Memory;
use crate::sense::{Closeness, Percepts};
use crate::stimulus::{Stimulus, StimulusKind};

/// Something that a mind did and that the host may want to know.
pub(crate) enum Outcome<'a> {
    StateChanged { from: &'a Arc<str>, to: &'a Arc<str> },
    Emitted(&'a Arc<str>),
}

#[derive(Clone, Debug)]
pub(crate) struct Mind {
    behavior: Behavior,
    beliefs: Beliefs,
}

#[derive(Clone, Debug)]
struct Beliefs {
    state: u16,
    /// The first state's `on_entry` waits for the first tick, when its events have a reader.
    has_started: bool,
    goal: Goal,
    memory: Memory,
    post: Cell,
    /// One for each of the program's places.
    places: Arc<[Cell]>,
}

impl Mind {
    pub fn new(behavior: Behavior, post: Cell, places: Arc<[Cell]>) -> Self {
        let (state, memory) = (behavior.program().start, Memory::default());
        let goal = Goal::Nowhere;
        Self {
            behavior,
            beliefs: Beliefs { state, has_started: false, goal, memory, post, places },
        }
    }

    pub fn program(&self) -> &Program {
        self.behavior.program()
    }

    pub fn state(&self) -> &State {
        &self.program().states[usize::from(self.beliefs.state)]
    }

    pub fn memory(&self) -> &Memory {
        &self.beliefs.memory
    }

    pub fn destination(&self) -> Option<Cell> {
        self.beliefs.destination()
    }

    /// Noises go on the stack first, so what is seen is checked before what is heard.
    pub fn remember(&mut self, percepts: &Percepts, grid: &Grid, here: Cell, tick: u64) {
        if self.state().remembers {
            let noises = percepts.noises.iter().map(|&cell| (StimulusKind::Noise, cell));
            let seen = percepts.sightings.iter().map(|(at, _)| (StimulusKind::Sighting, at.cell()));
            for (kind, cell) in noises.chain(seen) {
                self.beliefs.memory.remember(Stimulus { kind, cell, tick });
            }
        }
        self.beliefs.memory.tidy(&self.behavior.program().memory, grid, here);
    }

    /// Runs the state's rules in order, up to the first that enters a state.
    pub fn think(&mut self, percepts: &Percepts, here: Cell, tell: &mut impl FnMut(Outcome<'_>)) {
        let (states, beliefs) = (&self.behavior.program().states, &mut self.beliefs);
        let state = &states[usize::from(beliefs.state)];
        if !std::mem::replace(&mut beliefs.has_started, true) {
            beliefs.perform(&state.on_entry, tell);
        }
        for rule in &state.rules {
            let holds = |c: &Condition| beliefs.is_true(c.fact, percepts, here) == c.expected;
            if !rule.conditions.iter().all(holds) {
                continue;
            }
            beliefs.perform(&rule.actions, tell);
            if let Some(next) = rule.enter {
                beliefs.state = next;
                let next = &states[usize::from(next)];
                tell(Outcome::StateChanged { from: &state.name, to: &next.name });
                beliefs.perform(&next.on_entry, tell);
                return;
            }
        }
    }
}

impl Beliefs {
    fn destination(&self) -> Option<Cell> {
        match self.goal {
            Goal::Nowhere => None,
            Goal::Post => Some(self.post),
            Goal::Lead => self.memory.top().map(|lead| lead.cell),
            Goal::Place(place) => Some(self.places[usize::from(place)]),
        }
    }

    fn is_true(&self, fact: Fact, percepts: &Percepts, here: Cell) -> bool {
        match fact {
            Fact::SeesAnyone => !percepts.sightings.is_empty(),
            Fact::SeesNear => matches!(percepts.sightings.last(), Some((_, Closeness::Near))),
            Fact::Hears => !percepts.noises.is_empty(),
            Fact::HasLead => self.memory.top().is_some(),
            Fact::Arrived => self.destination() == Some(here),
        }
    }

    fn perform(&mut self, actions: &[Action], tell: &mut impl FnMut(Outcome<'_>)) {
        for action in actions {
            match action {
                Action::GoTo(goal) => self.goal = *goal,
                Action::ForgetLead => self.memory.forget_top(),
                Action::ForgetAll => self.memory.forget_all(),
                Action::Emit(name) => tell(Outcome::Emitted(name)),
            }
        }
    }
}

impl Digest for Mind {
    fn digest(&self, sum: &mut Checksum) {
        let Self { behavior, beliefs } = self;
        let Beliefs { state, has_started, goal, memory, post, places } = beliefs;
        sum.add(&behavior.checksum()).add(state).add(has_started).add(goal);
        sum.add(memory).add(post).add(places);
    }
}
