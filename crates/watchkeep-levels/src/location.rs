//! A cell on one of a level's floors.

use std::fmt;

use watchkeep::{Cell, Direction, FloorId};

/// A cell on one of a level's floors. Locations sort by floor, and then in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// Index into [`Level::floors`](crate::Level::floors). The ground floor is 0.
    pub floor: usize,
    /// In that floor's own coordinates.
    pub cell: Cell,
}

impl Location {
    /// That cell of that floor.
    pub const fn new(floor: usize, cell: Cell) -> Self {
        Self { floor, cell }
    }

    /// The next cell that way, on the same floor.
    #[must_use]
    pub fn step(self, way: Direction) -> Self {
        Self { cell: self.cell.step(way), ..self }
    }

    /// Its floor in a world that the level has [furnished](crate::Level::furnish).
    pub const fn floor_id(self) -> FloorId {
        FloorId::new(self.floor as u32)
    }
}

/// The cell on the ground floor.
impl From<Cell> for Location {
    fn from(cell: Cell) -> Self {
        Self::new(0, cell)
    }
}

/// The ground floor is not named.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.floor {
            0 => self.cell.fmt(f),
            floor => write!(f, "{} on floor {floor}", self.cell),
        }
    }
}
