//! The part of a mind that deals in places. A behaviour that has no use for it goes without.

use std::sync::Arc;

use super::program::Goal;
use crate::checksum::{Checksum, Digest};
use crate::math::Cell;
use crate::memory::Memory;

#[derive(Clone, Debug)]
pub(crate) struct Errands {
    pub(super) goal: Goal,
    pub memory: Memory,
    post: Cell,
    /// One for each of the program's places.
    places: Arc<[Cell]>,
}

impl Errands {
    pub fn new(post: Cell, places: Arc<[Cell]>) -> Self {
        Self { goal: Goal::Nowhere, memory: Memory::default(), post, places }
    }

    pub fn destination(&self) -> Option<Cell> {
        match self.goal {
            Goal::Nowhere => None,
            Goal::Post => Some(self.post),
            Goal::Lead => self.memory.top().map(|lead| lead.cell),
            Goal::Place(place) => Some(self.places[usize::from(place)]),
        }
    }
}

impl Digest for Errands {
    fn digest(&self, sum: &mut Checksum) {
        let Self { goal, memory, post, places } = self;
        sum.add(goal).add(memory).add(post).add(places);
    }
}
