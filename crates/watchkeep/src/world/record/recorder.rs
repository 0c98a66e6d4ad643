//! Writes down the host's calls as they come.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::checksum::Checksum;
use crate::format::{self, Field, Writer};
use crate::id::AgentId;
use crate::math::Point;
use crate::world::World;

const TICKS_PER_CHECKSUM: u64 = 64;

pub(in crate::world) enum Recorder {
    Off,
    /// In a clone of a world that records, until the clone is changed.
    Marked(Mark),
    On(Box<Log>),
}

/// A position in a log. Its hash tells it from the same position after a rollback.
#[derive(Clone)]
pub(in crate::world) struct Mark {
    start: Arc<[u8]>,
    steps: usize,
    length: usize,
    hash: u64,
    last_moved: i32,
}

pub(in crate::world) struct Log {
    /// The saved world from which it began.
    pub(super) start: Arc<[u8]>,
    pub(super) calls: Writer,
    /// For each step, the length of the calls up to its end, and their hash.
    steps: Vec<(usize, u64)>,
    /// The slot of the agent that was moved last since the step.
    last_moved: i32,
}

impl Log {
    /// The hash of the calls up to `length`, which is after that number of steps.
    fn hash(&self, steps: usize, length: usize) -> Option<u64> {
        let (from, seed) = self.steps.get(..steps)?.last().copied().unwrap_or_default();
        Some(xxh3_64_with_seed(self.calls.bytes.get(from..length)?, seed))
    }

    fn mark(&self) -> Mark {
        let (steps, length) = (self.steps.len(), self.calls.bytes.len());
        let (start, hash) = (self.start.clone(), self.hash(steps, length).unwrap_or(0));
        Mark { start, steps, length, hash, last_moved: self.last_moved }
    }
}

impl Recorder {
    /// `start` has written a world.
    pub(super) fn begin(mut start: Writer) -> Self {
        let bytes = std::mem::take(&mut start.bytes).into();
        Self::On(Box::new(Log { start: bytes, calls: start, steps: Vec::new(), last_moved: 0 }))
    }

    /// The recorder for a clone of the world.
    pub fn mark(&self) -> Self {
        match self {
            Self::Off => Self::Off,
            Self::Marked(mark) => Self::Marked(mark.clone()),
            Self::On(log) => Self::Marked(log.mark()),
        }
    }

    #[inline]
    pub fn is_off(&self) -> bool {
        matches!(self, Self::Off)
    }

    #[inline]
    pub(super) fn write(&mut self, call: impl FnOnce(&mut Writer)) {
        match self {
            Self::Off => {}
            Self::Marked(_) => *self = Self::Off,
            Self::On(log) => call(&mut log.calls),
        }
    }

    #[cold]
    pub fn agent_moved(&mut self, id: AgentId, by: Point) {
        if by != Point::ZERO {
            let slot = id.0.index() as i32;
            let last = if let Self::On(log) = self {
                std::mem::replace(&mut log.last_moved, slot)
            } else {
                0
            };
            self.move_agent(&(slot - last), &by.x, &by.y);
        }
    }
}

impl World {
    #[cold]
    pub(in crate::world) fn record_step(&mut self) {
        let is_on = matches!(self.recorder, Recorder::On(_));
        let outputs = if is_on { self.hash_outputs() } else { 0 };
        let is_due = is_on && self.tick().is_multiple_of(TICKS_PER_CHECKSUM);
        self.recorder.recorded_step(&outputs, &is_due.then(|| self.checksum()));
        if let Recorder::On(log) = &mut self.recorder {
            let Mark { length, hash, .. } = log.mark();
            log.steps.push((length, hash));
            log.last_moved = 0;
            if length > format::MAX_BYTES / 2 {
                self.start_recording();
            }
        }
    }

    /// Call this after the world has been made a copy of one with that recorder.
    pub(in crate::world) fn rewind_recorder(&mut self, source: &Recorder) {
        match (&mut self.recorder, source.mark()) {
            (Recorder::On(log), Recorder::Marked(mark))
                if Arc::ptr_eq(&log.start, &mark.start)
                    && log.hash(mark.steps, mark.length) == Some(mark.hash) =>
            {
                log.steps.truncate(mark.steps);
                log.calls.bytes.truncate(mark.length);
                log.last_moved = mark.last_moved;
            }
            (Recorder::On(_), _) => self.start_recording(),
            (recorder, mark) => *recorder = mark,
        }
    }

    /// A hash of what the host can see of the last tick. It is the same in every revision, so that
    /// old recordings can be checked with it.
    pub(super) fn hash_outputs(&self) -> u16 {
        let mut sum = Checksum::default();
        for (_, _, agent) in self.state.agents.select(&self.scratch.awake) {
            agent.program().names[agent.mind.state].digest(&mut sum);
            (agent.next_cell(), (agent.velocity, agent.facing)).digest(&mut sum);
        }
        (self.events().len() as u64).digest(&mut sum);
        sum.finish() as u16
    }
}
