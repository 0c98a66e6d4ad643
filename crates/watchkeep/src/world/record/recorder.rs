//! Writes down the host's calls as they come.

use std::ops::Range;
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Keyframe;
use super::stream::Stream;
use crate::checksum::Checksum;
use crate::format::{self, Field, Writer};
use crate::id::AgentId;
use crate::math::Point;
use crate::world::World;

const TICKS_PER_CHECKSUM: u64 = 64;
/// While it streams, a log keeps at least this much for rollbacks, and at most about twice that.
const BYTES_KEPT: usize = 16 << 20;

pub(in crate::world) enum Recorder {
    Off,
    /// In a clone of a world that records, until the clone is changed.
    Marked(Mark),
    On(Box<Log>),
}

/// A position in a log. Its hash tells it from the same position after a rollback.
#[derive(Clone)]
pub(in crate::world) struct Mark {
    log: Arc<()>,
    steps: usize,
    /// The length of the calls since the last step.
    length: usize,
    hash: u64,
    last_moved: i32,
}

pub(in crate::world) struct Log {
    /// Tells its marks from those of another log.
    identity: Arc<()>,
    /// The saved world from which its calls begin.
    pub(super) start: Arc<[u8]>,
    pub(super) calls: Writer,
    /// For the start and then each step, the length of the calls up to there, and their hash.
    steps: Vec<(usize, u64)>,
    /// How many steps it has forgotten.
    first_step: usize,
    /// What becomes the start when it next forgets.
    next_start: Option<Keyframe>,
    /// The slot of the agent that was moved last since the step.
    last_moved: i32,
    pub(super) stream: Option<Stream>,
}

impl Log {
    /// `start` has written a world.
    pub(super) fn new(mut start: Writer) -> Self {
        Self {
            identity: Arc::default(),
            start: std::mem::take(&mut start.bytes).into(),
            calls: start,
            steps: vec![(0, 0)],
            first_step: 0,
            next_start: None,
            last_moved: 0,
            stream: None,
        }
    }

    /// Counting those that it has forgotten.
    pub(super) fn step_count(&self) -> usize {
        self.first_step + self.steps.len() - 1
    }

    pub(super) fn step_ends(&self) -> impl Iterator<Item = usize> {
        self.steps[1..].iter().map(|step| step.0)
    }

    fn length_after(&self, steps: usize) -> usize {
        self.steps[steps - self.first_step].0
    }

    pub(super) fn calls_of(&self, steps: Range<usize>) -> &[u8] {
        &self.calls.bytes[self.length_after(steps.start)..self.length_after(steps.end)]
    }

    /// The hash of the calls up to `length` bytes after that number of steps.
    fn hash(&self, steps: usize, length: usize) -> Option<u64> {
        let &(from, seed) = self.steps.get(steps.checked_sub(self.first_step)?)?;
        Some(xxh3_64_with_seed(self.calls.bytes.get(from..from + length)?, seed))
    }

    fn mark(&self) -> Mark {
        let steps = self.step_count();
        let length = self.calls.bytes.len() - self.length_after(steps);
        let (log, hash) = (self.identity.clone(), self.hash(steps, length).unwrap_or(0));
        Mark { log, steps, length, hash, last_moved: self.last_moved }
    }

    fn end_step(&mut self) {
        let (from, seed) = self.steps[self.steps.len() - 1];
        self.steps
            .push((self.calls.bytes.len(), xxh3_64_with_seed(&self.calls.bytes[from..], seed)));
        self.last_moved = 0;
    }

    /// Returns false if the mark is not in this log, as it is now.
    fn rewind_to(&mut self, mark: &Mark) -> bool {
        if !Arc::ptr_eq(&self.identity, &mark.log)
            || self.hash(mark.steps, mark.length) != Some(mark.hash)
        {
            return false;
        }
        let from = self.step_count();
        self.stream.iter_mut().for_each(|stream| stream.rewind(from, mark.steps));
        self.next_start.take_if(|keyframe| keyframe.steps > mark.steps);
        self.calls.bytes.truncate(self.length_after(mark.steps) + mark.length);
        self.steps.truncate(mark.steps - self.first_step + 1);
        self.last_moved = mark.last_moved;
        true
    }

    /// The length of the calls that it would forget next.
    fn oldest_length(&self) -> usize {
        self.next_start.as_ref().map_or(0, |it| self.length_after(it.steps))
    }

    /// Whether [`Log::forget_old_steps`] has a use for a keyframe.
    pub(super) fn is_full(&self) -> bool {
        self.calls.bytes.len() - self.oldest_length() >= BYTES_KEPT
    }

    /// Bounds the memory of a log that is streamed. `newest` is a keyframe for its last step.
    pub(super) fn forget_old_steps(&mut self, newest: Keyframe) {
        if !self.is_full() {
            return;
        }
        let dropped = self.oldest_length();
        if let Some(Keyframe { steps, world }) = self.next_start.replace(newest) {
            self.calls.bytes.drain(..dropped);
            self.steps.drain(..steps - self.first_step);
            self.steps.iter_mut().for_each(|step| step.0 -= dropped);
            (self.start, self.first_step) = (world, steps);
        }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        if let Some(mut stream) = self.stream.take() {
            stream.finish(self);
        }
    }
}

impl Recorder {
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

    #[inline(never)]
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
    #[inline(never)]
    pub(in crate::world) fn record_step(&mut self) {
        let is_on = matches!(self.recorder, Recorder::On(_));
        let outputs = if is_on { self.hash_outputs() } else { 0 };
        let is_due = is_on && self.tick().is_multiple_of(TICKS_PER_CHECKSUM);
        self.recorder.recorded_step(&outputs, &is_due.then(|| self.checksum()));
        if let Recorder::On(log) = &mut self.recorder {
            log.end_step();
            if log.calls.bytes.len() > format::MAX_BYTES / 2 {
                self.restart_recording();
            } else if log.stream.is_some() {
                self.feed_stream();
            }
        }
    }

    /// Begins a new log, which is streamed to the same file.
    fn restart_recording(&mut self) {
        let mut log = Log::new(self.write());
        if let Recorder::On(old) = &mut self.recorder
            && let Some(mut stream) = old.stream.take()
        {
            stream.begin(&log);
            log.stream = Some(stream);
        }
        self.recorder = Recorder::On(Box::new(log));
        self.record_floor_again();
    }

    /// Call this after the world has been made a copy of one with that recorder.
    pub(in crate::world) fn rewind_recorder(&mut self, source: &Recorder) {
        match (&mut self.recorder, source.mark()) {
            (Recorder::On(log), mark) => {
                if !matches!(mark, Recorder::Marked(mark) if log.rewind_to(&mark)) {
                    self.restart_recording();
                }
            }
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
