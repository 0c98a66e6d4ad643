//! Position scoring: which reachable point nearby suits an agent best. Other engines call this
//! tactical point selection, or an environment query.
//!
//! It is given only what the agent believes, so it cannot cheat.

mod candidates;
mod measures;

use std::ops::RangeInclusive;

use candidates::Candidates;
pub(crate) use measures::Measure;
use measures::Survey;

use crate::door::Keys;
use crate::math::{Curve, Point};
use crate::space::Space;

/// One `[positions.NAME]` table of a behaviour.
#[derive(Debug)]
pub(crate) struct PositionDef {
    /// The byte offset of its name in the file.
    pub offset: usize,
    /// How far the agent would walk, in tiles.
    pub range: u32,
    pub requirements: Vec<(Measure, RangeInclusive<i32>)>,
    pub parts: Vec<(Measure, Curve)>,
    /// How often it chooses again.
    pub review_micros: Option<u32>,
    /// Added to the score of the position that it already has.
    pub bonus: i32,
}

/// What an agent knows when it chooses. Lengths are in cells.
pub(crate) struct PositionQuery<'a> {
    pub def: &'a PositionDef,
    pub space: &'a Space,
    pub from: Point,
    pub keys: Keys,
    /// The width of its body in whole cells, and its radius.
    pub size: i32,
    pub radius: u32,
    pub threat: Option<Point>,
    /// Where it has lately seen any others.
    pub other_threats: Vec<Point>,
    pub post: Point,
    pub leader: Option<Point>,
    pub held: Option<Point>,
    /// Where its squad mates are, or have a claim.
    pub mates: Vec<Point>,
    /// The points that others have, each with the radius of that body.
    pub taken: Vec<(Point, u32)>,
}

impl PositionQuery<'_> {
    /// Visits each candidate, the nearest first, with its score. One that is taken or fails a
    /// requirement has none. Returns the work done.
    pub fn for_each(&self, mut visit: impl FnMut(Point, Option<i64>)) -> u64 {
        let Some(candidates) = Candidates::around(self) else { return 1 };
        let mut survey = Survey::new(self, &candidates);
        for (index, candidate) in candidates.all.iter().enumerate() {
            let point = candidate.point;
            let is_taken =
                |&(other, radius): &(Point, u32)| (other - point).is_within(radius + self.radius);
            let is_met = |(measure, allowed): &(Measure, RangeInclusive<i32>)| {
                survey.measure(*measure, index).is_some_and(|value| allowed.contains(&value))
            };
            let is_fit = !candidate.is_doorway
                && !self.taken.iter().any(is_taken)
                && self.def.requirements.iter().all(is_met);
            let score = is_fit.then(|| {
                let parts = self.def.parts.iter();
                let parts = parts.filter_map(|&(measure, curve)| {
                    Some(curve.at(survey.measure(measure, index)?))
                });
                parts.sum::<i64>() + i64::from(self.def.bonus) * i64::from(self.held == Some(point))
            });
            visit(point, score);
        }
        let tests = (self.taken.len() / 8 + self.def.parts.len() / 2) * candidates.all.len();
        candidates.work + survey.work + tests as u64
    }

    /// The point with the highest score, and of equal ones the nearest. Also returns the work done.
    pub fn best(&self) -> (Option<Point>, u64) {
        let mut best = (None, None);
        let work = self.for_each(|point, score| {
            if score > best.0 {
                best = (score, Some(point));
            }
        });
        (best.1, work)
    }
}
