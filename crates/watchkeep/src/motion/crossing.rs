//! The link that an agent is heading for, or is on.

use super::StuckCause;
use crate::format::{record, require};
use crate::id::LinkId;
use crate::math::{Cell, Point};

record! {
    #[derive(Clone, Debug)]
    pub(crate) struct Crossing {
        pub link: LinkId = 1,
        /// Where the body stands at each end. For a wide one, these are its top left cells.
        pub entrance: Cell = 2,
        pub exit: Cell = 3,
        /// The destination and a hash of the map for which it chose this link. `None` once either has
        /// changed: the agent then searches again, and keeps its turn if it chooses the same link.
        pub chosen_for: Option<(Cell, u64)> = 4,
        /// How long it has waited at the entrance or, while it is carried, stood still.
        pub waited_micros: u32 = 5,
        /// While the host carries it: the point that it was asked for, and where the body last was.
        pub carried: Option<(Point, Point)> = 6,
        pub stuck: Option<StuckCause> = 7,
    }
    on_load = |it, _| {
        let is_near = |cell: Cell| cell.manhattan(Cell::default()) <= 1 << 14;
        require(is_near(it.entrance) && is_near(it.exit) && it.carried.is_none_or(|it| is_near(it.0.cell())), "a link")
    };
}

impl Crossing {
    pub fn is_carried(&self) -> bool {
        self.carried.is_some()
    }

    /// Whether it is on its way to the entrance, or waits there.
    pub fn is_approaching(&self) -> bool {
        self.chosen_for.is_some() && !self.is_carried()
    }
}
