//! The parts of a floor in which a disguise passes.

use watchkeep::Cell;

/// A rectangle of cells in which a [disguise](crate::Prop::Disguise) fools the guards.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Zone {
    /// Its top left cell.
    pub min: Cell,
    /// Its bottom right cell.
    pub max: Cell,
}

impl Zone {
    /// The rectangle with these two cells in opposite corners.
    pub fn new(corner: Cell, opposite: Cell) -> Self {
        Self {
            min: Cell::new(corner.x.min(opposite.x), corner.y.min(opposite.y)),
            max: Cell::new(corner.x.max(opposite.x), corner.y.max(opposite.y)),
        }
    }

    /// Whether the cell is in it.
    pub fn contains(&self, cell: Cell) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.y..=self.max.y).contains(&cell.y)
    }

    /// What is left of it on a floor of that size.
    pub(crate) fn cropped(&self, width: u32, height: u32) -> Option<Self> {
        let min = Cell::new(self.min.x.max(0), self.min.y.max(0));
        let max = Cell::new(self.max.x.min(width as i32 - 1), self.max.y.min(height as i32 - 1));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }
}
