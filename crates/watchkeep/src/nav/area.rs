//! A rectangle of cells.

use crate::grid::Grid;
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

    pub fn of_grid(grid: &Grid) -> Self {
        Self {
            min: Cell::new(0, 0),
            max: Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1),
        }
    }

    /// The bounding box of the cells.
    pub fn around(cells: &[Cell]) -> Self {
        let first = Self::of(cells.first().copied().unwrap_or_default());
        cells.iter().fold(first, |Self { min, max }, cell| Self {
            min: Cell::new(min.x.min(cell.x), min.y.min(cell.y)),
            max: Cell::new(max.x.max(cell.x), max.y.max(cell.y)),
        })
    }

    /// Adds `before` cells at the top and left, and `after` on the other sides, within `bounds`.
    pub fn grown(self, before: i32, after: i32, bounds: Self) -> Self {
        let (min, max) = (self.min.offset(-before, -before), self.max.offset(after, after));
        Self {
            min: Cell::new(min.x.max(bounds.min.x), min.y.max(bounds.min.y)),
            max: Cell::new(max.x.min(bounds.max.x), max.y.min(bounds.max.y)),
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.distance_to(cell) == (0, 0)
    }

    /// The cell's distance from the area along x and along y. Both are 0 inside.
    #[inline]
    pub fn distance_to(self, cell: Cell) -> (u32, u32) {
        let outside = |at: i32, min: i32, max: i32| (min - at).max(at - max).max(0) as u32;
        (outside(cell.x, self.min.x, self.max.x), outside(cell.y, self.min.y, self.max.y))
    }

    /// Splits the area into squares. Those at the right and bottom edges may be smaller.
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
