//! Patterns: flat lists of steps, and how far an agent has got in one.

use std::sync::Arc;

use super::program::{Action, Draw};
use crate::checksum::{Checksum, Digest};
use crate::random::Random;

/// How deep repeats, choices and patterns may lie inside each other.
pub(super) const MAX_DEPTH: usize = 8;
/// What is left over waits for the next think, so that no pattern can hold up a tick.
pub(super) const STEPS_A_THINK: u32 = 1000;

#[derive(Debug)]
pub(crate) struct Pattern {
    pub name: Arc<str>,
    pub steps: Vec<Step>,
    /// Where its name is in the file, in bytes.
    pub offset: usize,
    /// Whether another pattern plays it.
    pub is_part: bool,
}

/// Each `u32` is the number of a step.
#[derive(Debug)]
pub(crate) enum Step {
    Do(Action),
    /// With where it is in the file.
    Wait(Draw, usize),
    /// Counts the laps at that depth anew, and with none to do skips to `end`.
    Begin {
        depth: u8,
        laps: Draw,
        end: u32,
    },
    /// Goes back while there are laps left.
    Again {
        depth: u8,
        first: u32,
    },
    Jump(u32),
    /// The weights, none of them 0, with where each leads.
    Choose(Vec<(i32, u32)>),
}

#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    pub pattern: u16,
    /// The next to take.
    pub step: u32,
    /// From its last think.
    pub wait_micros: u32,
    pub laps: [u32; MAX_DEPTH],
}

/// What came of one step.
pub(super) enum Progress<'p> {
    Do(&'p Action),
    Moved,
    Waiting,
    Finished,
}

impl Cursor {
    pub fn at_start_of(pattern: u16) -> Self {
        Self { pattern, step: 0, wait_micros: 0, laps: [0; _] }
    }

    /// Waits use up `spare_micros`, so that many short ones add up whatever the pace of thinking.
    pub(super) fn advance<'p>(
        &mut self,
        patterns: &'p [Pattern],
        spare_micros: &mut u32,
        random: &mut Random,
    ) -> Progress<'p> {
        let passed = self.wait_micros.min(*spare_micros);
        (self.wait_micros, *spare_micros) = (self.wait_micros - passed, *spare_micros - passed);
        if self.wait_micros > 0 {
            return Progress::Waiting;
        }
        let Some(step) = patterns[usize::from(self.pattern)].steps.get(self.step as usize) else {
            return Progress::Finished;
        };
        self.step += 1;
        match *step {
            Step::Do(ref action) => return Progress::Do(action),
            Step::Wait(millis, _) => self.wait_micros = millis.draw_micros(random),
            Step::Begin { depth, laps, end } => match laps.draw(random) {
                0 => self.step = end,
                laps => self.laps[usize::from(depth)] = laps.unsigned_abs(),
            },
            Step::Again { depth, first } => {
                let laps = &mut self.laps[usize::from(depth)];
                *laps = laps.saturating_sub(1);
                if *laps > 0 {
                    self.step = first;
                }
            }
            Step::Jump(to) => self.step = to,
            Step::Choose(ref options) => {
                let mut lot = random.range(1..=options.iter().map(|option| option.0).sum());
                let is_drawn = |&&(weight, _): &&(i32, u32)| {
                    lot -= weight;
                    lot <= 0
                };
                self.step = options.iter().find(is_drawn).map_or(self.step, |option| option.1);
            }
        }
        Progress::Moved
    }
}

impl Digest for Pattern {
    fn digest(&self, sum: &mut Checksum) {
        let Self { name, steps, offset: _, is_part: _ } = self;
        sum.add(name).add(steps);
    }
}

impl Digest for Step {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Do(action) => sum.add(&0_u8).add(action),
            Self::Wait(millis, _) => sum.add(&1_u8).add(millis),
            Self::Begin { depth, laps, end } => sum.add(&2_u8).add(depth).add(laps).add(end),
            Self::Again { depth, first } => sum.add(&3_u8).add(depth).add(first),
            Self::Jump(to) => sum.add(&4_u8).add(to),
            Self::Choose(options) => sum.add(&5_u8).add(options),
        };
    }
}

impl Digest for Cursor {
    fn digest(&self, sum: &mut Checksum) {
        let Self { pattern, step, wait_micros, laps } = self;
        sum.add(pattern).add(step).add(wait_micros).add(laps.as_slice());
    }
}
