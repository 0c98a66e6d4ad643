//! A rectangle of cells.

use crate::math::Cell;

/// Both corners are included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub min: Cell,
    pub max: Cell,
}

impl Area {
    pub const fn of(cell: Cell) -> Self {
        Self { min: cell, max: cell }
    }

    /// The smallest that holds every cell.
    pub fn around(cells: &[Cell]) -> Self {
        let first = Self::of(cells.first().copied().unwrap_or_default());
        cells.iter().fold(first, |Self { min, max }, cell| Self {
            min: Cell::new(min.x.min(cell.x), min.y.min(cell.y)),
            max: Cell::new(max.x.max(cell.x), max.y.max(cell.y)),
        })
    }

    /// Larger by `before` at the top and left and by `after` at the other sides, within `bounds`.
    pub fn grown(self, before: i32, after: i32, bounds: Self) -> Self {
        let (min, max) = (self.min.offset(-before, -before), self.max.offset(after, after));
        Self {
            min: Cell::new(min.x.max(bounds.min.x), min.y.max(bounds.min.y)),
            max: Cell::new(max.x.min(bounds.max.x), max.y.min(bounds.max.y)),
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.gap(cell) == (0, 0)
    }

    /// How far outside the cell lies, across and down.
    #[inline]
    pub fn gap(self, cell: Cell) -> (u32, u32) {
        let gap = |at: i32, min: i32, max: i32| (min - at).max(at - max).max(0) as u32;
        (gap(cell.x, self.min.x, self.max.x), gap(cell.y, self.min.y, self.max.y))
    }

    /// Squares that cover it, cut short at its right and bottom.
    pub fn tiles(self, side: usize) -> impl Iterator<Item = Self> {
        let tile = move |x, y| Self::of(Cell::new(x, y)).grown(0, side as i32 - 1, self);
        let row = move |y| (self.min.x..=self.max.x).step_by(side).map(move |x| tile(x, y));
        (self.min.y..=self.max.y).step_by(side).flat_map(row)
    }

    /// In reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        (min.y..max.y + 1).flat_map(move |y| (min.x..max.x + 1).map(move |x| Cell::new(x, y)))
    }
}
