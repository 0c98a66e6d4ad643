//! Patterns: scripted sequences, compiled to flat lists of steps.

use super::program::{Action, RandomRange};
use crate::checksum::Checksum;
use crate::error::Error;
use crate::format::{Field, Reader, Writer, damaged, record};
use crate::names::PatternId;
use crate::random::Random;

/// How deeply repeats, choices and patterns may be nested.
pub(super) const MAX_DEPTH: usize = 8;

#[derive(Debug)]
pub(crate) struct Pattern {
    pub steps: Vec<Step>,
    /// Where each step, and then the end, comes from in the file: its index in each of the nested
    /// lists round it. The paths are in ascending order.
    pub paths: Vec<Vec<u32>>,
    /// The byte offset of its name in the file.
    pub offset: usize,
    /// Whether another pattern plays it.
    pub is_part: bool,
}

/// Each `u32` is the index of a step.
#[derive(Debug)]
pub(crate) enum Step {
    Do(Action),
    /// The milliseconds, and their byte offset in the file.
    Wait(RandomRange, usize),
    /// Waits until no task is running. It holds its byte offset in the file.
    WaitForTask(usize),
    /// Sets the loop counter of that depth. If it is 0, jumps to `end`.
    BeginRepeat {
        depth: u8,
        times: RandomRange,
        end: u32,
    },
    /// Counts the loop down, and jumps to `first` unless that was the last time.
    EndRepeat {
        depth: u8,
        first: u32,
    },
    Jump(u32),
    /// Each option's weight, which is above 0, and its first step.
    Choose(Vec<(i32, u32)>),
}

/// The next step of a pattern. A file holds its path, so that the compiled steps may change.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepId {
    pub pattern: PatternId,
    pub step: u32,
}

impl Field for StepId {
    fn digest(&self, sum: &mut Checksum) {
        (self.pattern, self.step).digest(sum);
    }

    fn save(&self, writer: &mut Writer) {
        let paths = &writer.behavior().program().patterns[self.pattern.index()].paths;
        (self.pattern, paths[self.step as usize].clone()).save(writer);
    }

    fn load(reader: &mut Reader<'_>) -> Result<Self, Error> {
        let (pattern, path): (PatternId, _) = Field::load(reader)?;
        let step =
            reader.behavior()?.program().patterns[pattern.index()].paths.binary_search(&path);
        step.map(|step| Self { pattern, step: step as u32 })
            .map_err(|_| damaged("a pattern's step"))
    }
}

record! {
    /// How far an agent has got in a pattern.
    #[derive(Clone, Debug)]
    pub(crate) struct Playback {
        pub at: StepId = 1,
        /// The rest of the current wait, as of the last think.
        pub wait_micros: u32 = 2,
        /// The loop counter of each depth of nesting.
        repeats_left: [u32; MAX_DEPTH] = 3,
        /// The depth of the state that started it. It ends when that state is left.
        pub owner: u8 = 4,
    }
}

/// The result of one step.
pub(super) enum Outcome<'p> {
    Do(&'p Action),
    Moved,
    Waiting,
    Finished,
}

impl Playback {
    pub fn new(pattern: PatternId, owner: u8) -> Self {
        Self { at: StepId { pattern, step: 0 }, wait_micros: 0, repeats_left: [0; _], owner }
    }

    /// Waits use up `spare_micros`, so short waits add up exactly however seldom the agent thinks.
    pub(super) fn advance<'p>(
        &mut self,
        patterns: &'p [Pattern],
        spare_micros: &mut u32,
        random: &mut Random,
        has_task: bool,
    ) -> Outcome<'p> {
        let passed = self.wait_micros.min(*spare_micros);
        (self.wait_micros, *spare_micros) = (self.wait_micros - passed, *spare_micros - passed);
        if self.wait_micros > 0 {
            return Outcome::Waiting;
        }
        let StepId { pattern, step: next } = &mut self.at;
        let Some(step) = patterns[pattern.index()].steps.get(*next as usize) else {
            return Outcome::Finished;
        };
        *next += 1;
        match *step {
            Step::Do(ref action) => return Outcome::Do(action),
            Step::Wait(millis, _) => self.wait_micros = millis.draw(random).unsigned_abs() * 1000,
            Step::WaitForTask(_) if has_task => {
                *next -= 1;
                return Outcome::Waiting;
            }
            Step::WaitForTask(_) => {}
            Step::BeginRepeat { depth, times, end } => match times.draw(random) {
                0 => *next = end,
                times => self.repeats_left[usize::from(depth)] = times.unsigned_abs(),
            },
            Step::EndRepeat { depth, first } => {
                let left = &mut self.repeats_left[usize::from(depth)];
                *left = left.saturating_sub(1);
                if *left > 0 {
                    *next = first;
                }
            }
            Step::Jump(to) => *next = to,
            Step::Choose(ref options) => {
                let mut roll = random.range(1..=options.iter().map(|option| option.0).sum());
                let is_chosen = |&&(weight, _): &&(i32, u32)| {
                    roll -= weight;
                    roll <= 0
                };
                *next = options.iter().find(is_chosen).map_or(*next, |option| option.1);
            }
        }
        Outcome::Moved
    }
}
