//! Every round thing as the bodies find it in one tick, and an index of where they are.

use smallvec::SmallVec;

use super::CELL;
use crate::format::{record, require};
use crate::grid::Grid;
use crate::id::TargetId;
use crate::math::{Cell, ONE, Point};
use crate::motion::Occupancy;

/// The width of a bucket of the index, in tiles.
const BUCKET: i32 = 2;
/// A body avoids at most this many others, the nearest first.
const MAX_NEIGHBORS: usize = 10;
/// The largest gap at which a neighbour counts, in the open and in a crowd.
const RANGE: u32 = 3 * CELL;
const CROWDED_RANGE: u32 = CELL;
/// A bucket with this many bodies is crowded.
const CROWDED: usize = 3;

record! {
    /// Something round that the host moves, and that every body knows of.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Obstacle {
        pub position: Point = 1,
        pub solid: Solid = flatten,
    }
}

record! {
    /// The round shape of an obstacle or a target.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Solid {
        /// At 0 it is not solid.
        pub radius: u32 = 10,
        /// Where it was in the last tick, if it is solid.
        pub last_position: Option<Point> = 11,
    }
    on_load = |solid, _| require(solid.radius <= Solid::MAX_RADIUS, "a radius");
}

impl Solid {
    pub const MAX_RADIUS: u32 = 16 * CELL;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Activity {
    /// It does not give way: an obstacle, a target, or a body that cannot move.
    #[default]
    Fixed,
    /// It has nowhere to go, or is there.
    Idle,
    /// It waits for its turn.
    Waiting,
    Moving,
}

/// What the others can tell of one body or obstacle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Disc {
    pub position: Point,
    pub radius: u32,
    pub velocity: Point,
    pub preferred: Point,
    /// How far it can walk straight on.
    pub free_way: u32,
    /// About how far it has still to go.
    pub remaining: u32,
    pub pushing_velocity: Point,
    /// Lower goes first.
    pub priority: u64,
    pub activity: Activity,
    pub frustration_micros: u32,
    /// Its goal, and whether it has arrived.
    pub goal: Option<Point>,
    pub has_arrived: bool,
    /// Whether it pushes even those who are on their way to its own goal.
    pub breaks_jam: bool,
    pub speed: u32,
    pub subdivision: u32,
    /// A body avoids a target only while it sees or touches that.
    pub target: Option<TargetId>,
}

impl Disc {
    /// The width of a tile, in fixed point.
    pub fn tile(&self) -> u32 {
        CELL * self.subdivision
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbor {
    /// Index into the discs.
    pub index: usize,
    /// From the body to the neighbour. It is never zero.
    pub offset: Point,
    /// The same, of length `UNIT`.
    pub direction: Point,
    pub distance: u32,
    /// Negative if they overlap.
    pub gap: i32,
}

pub(super) type Neighbors = SmallVec<[Neighbor; MAX_NEIGHBORS]>;

#[derive(Default)]
pub(super) struct DiscIndex {
    buckets: Occupancy,
    /// The disc of each member of `buckets`. A wide disc is in every bucket that it reaches into.
    members: Vec<u32>,
    /// The width of a tile, in fixed point.
    tile: u32,
}

impl DiscIndex {
    #[inline]
    fn bucket_of(&self, point: Point) -> Cell {
        // Dividing by a constant is much quicker.
        let in_tiles =
            if self.tile == CELL { point } else { point.ratio(CELL.into(), self.tile.into()) };
        Cell::new(in_tiles.x.div_euclid(BUCKET * ONE), in_tiles.y.div_euclid(BUCKET * ONE))
    }

    pub fn rebuild(&mut self, discs: &[Disc], grid: &Grid, subdivision: u32) {
        let side = BUCKET as u32 * subdivision;
        self.buckets.reset_to((grid.width().div_ceil(side), grid.height().div_ceil(side)));
        self.tile = CELL * subdivision;
        self.members.clear();
        for (disc, index) in discs.iter().zip(0..) {
            // The range of a query allows for half a tile.
            let excess = disc.radius.saturating_sub(self.tile / 2) as i32;
            let reach = Point { x: excess, y: excess };
            let (min, max) =
                (self.bucket_of(disc.position - reach), self.bucket_of(disc.position + reach));
            for bucket in
                (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Cell::new(x, y)))
            {
                self.buckets.add(bucket);
                self.members.push(index);
            }
        }
    }

    /// Calls `each` for at least every disc within a tile of that circle, and for a wide one
    /// perhaps more than once.
    #[inline]
    pub fn for_each_near(&self, point: Point, radius: u32, mut each: impl FnMut(usize)) {
        let reach = (radius + self.tile / 2 + self.tile) as i32;
        let span = Point { x: reach, y: reach };
        self.buckets.for_each_in(
            self.bucket_of(point - span),
            self.bucket_of(point + span),
            |member| each(self.members[member] as usize),
        );
    }

    /// The nearest discs that pass the test, the nearest first, and a gap that all others exceed.
    #[inline]
    pub fn find(
        &self,
        discs: &[Disc],
        who: usize,
        is_known: impl Fn(&Disc, i32) -> bool,
        neighbors: &mut Neighbors,
    ) -> u32 {
        let (own, mut found) = (&discs[who], SmallVec::<[(i32, u32); 32]>::new());
        // A target does not count, since the body may not know of it.
        let is_public = |&member: &usize| discs[self.members[member] as usize].target.is_none();
        let is_crowded = || {
            self.buckets
                .at(self.bucket_of(own.position))
                .filter(is_public)
                .nth(CROWDED - 1)
                .is_some()
        };
        // A body that stands only needs to know who may touch it.
        let range =
            if own.activity == Activity::Moving && !is_crowded() { RANGE } else { CROWDED_RANGE }
                * own.subdivision;
        self.for_each_near(own.position, own.radius + range - self.tile, |index| {
            let (other, contact) = (&discs[index], own.radius + discs[index].radius);
            let offset = other.position - own.position;
            if index != who && offset.is_within(contact + range) {
                let gap = offset.length() as i32 - contact as i32;
                if is_known(other, gap) {
                    found.push((gap, index as u32));
                }
            }
        });
        found.sort_unstable();
        found.dedup();
        neighbors.clear();
        for &(gap, index) in found.iter().take(MAX_NEIGHBORS) {
            let (index, other) = (index as usize, &discs[index as usize]);
            let distance = (gap + (own.radius + other.radius) as i32) as u32;
            let (mut offset, mut direction) =
                (other.position - own.position, (other.position - own.position).unit());
            if distance == 0 {
                direction = (spread(index) - spread(who)).unit();
                offset = direction.with_length(2);
            }
            neighbors.push(Neighbor { index, offset, direction, distance, gap });
        }
        range
    }
}

/// Bodies that are on exactly one spot part as if they stood on a circle, at golden angles.
pub(super) fn spread(index: usize) -> Point {
    const GOLDEN_ANGLE: usize = 140_808;
    Point { x: ONE, y: 0 }.turned((index % 4096 * GOLDEN_ANGLE % (360 * ONE as usize)) as i32)
        + Point { x: (index / 4096) as i32, y: 0 }
}
