//! Sight and hearing: the only code that reads where targets and noises really are.

use std::cmp::Reverse;

use crate::checksum::{Checksum, Digest};
use crate::math::{Cell, Point};
use crate::space::Space;

/// How well an agent sees something that is in its sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Closeness {
    /// In sight, but too far off to make out.
    Distant,
    /// Within the behaviour's `sight.near`.
    Near,
}

/// Lengths are in fixed point. A range of `None` has no limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub range: Option<u32>,
    pub near: u32,
}

impl Sight {
    /// How well something at this offset is seen if no wall is in the way.
    pub fn closeness(self, offset: Point) -> Option<Closeness> {
        let closeness =
            if offset.is_within(self.near) { Closeness::Near } else { Closeness::Distant };
        in_range(offset, self.range).then_some(closeness)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hearing {
    pub range: Option<u32>,
}

fn in_range(offset: Point, range: Option<u32>) -> bool {
    range.is_none_or(|range| offset.is_within(range))
}

/// An agent without one of these is blind, or deaf.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Senses {
    pub sight: Option<Sight>,
    pub hearing: Option<Hearing>,
}

/// What one agent perceives in one tick.
#[derive(Debug, Default)]
pub(crate) struct Percepts {
    /// In the order in which they were made.
    pub noises: Vec<Cell>,
    /// The nearest comes last.
    pub sightings: Vec<Sighting>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sighting {
    pub cell: Cell,
    /// The agent's position less the target's, the short way round.
    pub from_target: Point,
    pub closeness: Closeness,
}

impl Percepts {
    pub fn nearest(&self) -> Option<&Sighting> {
        self.sightings.last()
    }
}

impl Senses {
    pub fn perceive(
        &self,
        space: &Space,
        from: Point,
        noises: &[Point],
        targets: impl Iterator<Item = Point>,
        percepts: &mut Percepts,
    ) {
        percepts.noises.clear();
        if let Some(Hearing { range }) = self.hearing {
            let heard =
                noises.iter().filter(|&&noise| in_range(space.torus.offset(noise, from), range));
            percepts.noises.extend(heard.map(|noise| noise.cell()));
        }
        percepts.sightings.clear();
        if let Some(sight) = self.sight {
            percepts.sightings.extend(targets.filter_map(|target| {
                let from_target = space.torus.offset(target, from);
                let closeness = sight.closeness(from_target)?;
                let sighting = Sighting { cell: target.cell(), from_target, closeness };
                space.is_clear(from, target).then_some(sighting)
            }));
            percepts.sightings.sort_unstable_by_key(|&Sighting { from_target, .. }| {
                (Reverse(from_target.length_squared()), from_target.y, from_target.x)
            });
        }
    }
}

impl Digest for Senses {
    fn digest(&self, sum: &mut Checksum) {
        let Self { sight, hearing } = self;
        sum.add(&sight.map(|Sight { range, near: _ }| range));
        sum.add(&sight.map(|Sight { range: _, near }| near));
        sum.add(&hearing.map(|Hearing { range }| range));
    }
}
