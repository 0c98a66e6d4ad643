//! Spots: places that one agent or a pair claim and use, and in which a target may hide.

use std::sync::Arc;

use crate::format::{record, require};
use crate::math::{Point, UNIT};
use crate::names::NameId;

pub(crate) const MAX_SPOTS: usize = 10_000;

record! {
    /// Where one user of a spot stands.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub(crate) struct Seat {
        pub point: Point = 1,
        pub facing: Option<Point> = 2,
    }
    on_load = |it, _| {
        let is_a_direction = it.facing.is_none_or(|it| it.is_within(2 * UNIT as u32));
        require(it.point.is_in_range() && is_a_direction, "a spot")
    };
}

record! {
    #[derive(Clone, Debug)]
    pub(crate) struct Spot {
        pub kind: Option<NameId> = 1,
        pub seat: Seat = 2,
        /// The second seat of a spot for a pair.
        pub partner: Option<Seat> = 3,
        pub task: Option<Arc<str>> = 4,
        /// If it is a hiding place, the time that it takes to open.
        pub open_micros: Option<u32> = 5,
    }
}

impl Spot {
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        [self.seat].into_iter().chain(self.partner)
    }
}
