//! Writes down the host's calls as they come.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::behavior::Shelf;
use crate::checksum::Checksum;
use crate::format::{self, v1};
use crate::id::AgentId;
use crate::math::Point;
use crate::world::World;

const TICKS_A_CHECKSUM: u64 = 64;

pub(in crate::world) enum Tape {
    Off,
    /// In a clone of a world that records, for as long as the clone stays as it is.
    Marked(Mark),
    On(Box<Recorder>),
}

/// A place in a recording, which tells it from the same place in one that went otherwise.
#[derive(Clone)]
pub(in crate::world) struct Mark {
    start: Arc<v1::World>,
    steps: usize,
    length: usize,
    hash: u64,
    last_placed: i32,
}

pub(in crate::world) struct Recorder {
    pub(super) start: Arc<v1::World>,
    pub(super) shelf: Shelf,
    pub(super) inputs: Vec<u8>,
    /// For each step, the inputs' length after it, and their hash.
    steps: Vec<(usize, u64)>,
    /// The slot of the agent that was placed last since the step.
    last_placed: i32,
}

impl Recorder {
    /// Of the inputs up to `length`, which is after so many steps.
    fn hash(&self, steps: usize, length: usize) -> Option<u64> {
        let (from, seed) = self.steps.get(..steps)?.last().copied().unwrap_or_default();
        Some(xxh3_64_with_seed(self.inputs.get(from..length)?, seed))
    }
}

impl Tape {
    pub(super) fn begin(start: v1::World) -> Self {
        let (shelf, inputs, steps, last_placed) = Default::default();
        Self::On(Box::new(Recorder { start: Arc::new(start), shelf, inputs, steps, last_placed }))
    }

    /// For a clone.
    pub fn mark(&self) -> Self {
        match self {
            Self::Off => Self::Off,
            Self::Marked(mark) => Self::Marked(mark.clone()),
            Self::On(recorder) => {
                let (steps, length) = (recorder.steps.len(), recorder.inputs.len());
                let (start, hash) =
                    (recorder.start.clone(), recorder.hash(steps, length).unwrap_or(0));
                Self::Marked(Mark { start, steps, length, hash, last_placed: recorder.last_placed })
            }
        }
    }

    #[inline]
    pub fn is_off(&self) -> bool {
        matches!(self, Self::Off)
    }

    /// For a call that has changed the world.
    #[inline]
    pub fn note(&mut self, input: impl FnOnce(&mut Shelf) -> v1::Input) {
        match self {
            Self::Off => {}
            Self::Marked(_) => *self = Self::Off,
            Self::On(recorder) => format::append(&input(&mut recorder.shelf), &mut recorder.inputs),
        }
    }

    /// Small differences from the last call pack far better than whole numbers.
    #[cold]
    pub fn note_placing(&mut self, id: AgentId, by: Point) {
        if by != Point::ZERO {
            let slot = id.0.index() as i32;
            let last = if let Self::On(recorder) = self {
                std::mem::replace(&mut recorder.last_placed, slot)
            } else {
                0
            };
            self.note(|_| v1::Input::PlaceAgent { slots_on: slot - last, by: [by.x, by.y] });
        }
    }
}

impl World {
    #[cold]
    pub(in crate::world) fn note_step(&mut self) {
        let is_on = matches!(self.tape, Tape::On(_));
        let outputs = if is_on { self.hash_outputs() } else { 0 };
        let checksum =
            (is_on && self.tick().is_multiple_of(TICKS_A_CHECKSUM)).then(|| self.checksum());
        self.tape.note(|_| v1::Input::Step { outputs, checksum });
        if let Tape::On(recorder) = &mut self.tape {
            let length = recorder.inputs.len();
            recorder.steps.push((length, recorder.hash(recorder.steps.len(), length).unwrap_or(0)));
            recorder.last_placed = 0;
            if length > format::MAX_BYTES / 2 {
                self.start_recording();
            }
        }
    }

    /// After this world has been made a copy of one with that tape.
    pub(in crate::world) fn wind_tape_to(&mut self, source: &Tape) {
        match (&mut self.tape, source.mark()) {
            (
                Tape::On(recorder),
                Tape::Marked(Mark { start, steps, length, hash, last_placed }),
            ) if Arc::ptr_eq(&recorder.start, &start)
                && recorder.hash(steps, length) == Some(hash) =>
            {
                recorder.steps.truncate(steps);
                recorder.inputs.truncate(length);
                recorder.last_placed = last_placed;
            }
            (Tape::On(_), _) => self.start_recording(),
            (tape, mark) => *tape = mark,
        }
    }

    /// Of what a host can see of the last tick. It is far cheaper than a checksum.
    pub(super) fn hash_outputs(&self) -> u16 {
        let mut sum = Checksum::default();
        for (_, actor) in
            self.scratch.awake.iter().filter_map(|&key| self.state.agents.get(key).ok())
        {
            sum.add(&actor.mind.state().name)
                .add(&actor.next_cell())
                .add(&actor.velocity)
                .add(&actor.facing);
        }
        sum.add(&(self.events().len() as u64)).finish() as u16
    }
}
