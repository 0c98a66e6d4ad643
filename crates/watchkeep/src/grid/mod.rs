//! The map: walls, floor and what each step costs.

mod regions;
mod sight;
mod view;

use std::fmt;
use std::sync::OnceLock;

use crate::checksum::{Checksum, Digest};
use crate::error::{Error, within};
use crate::math::Cell;
use regions::Regions;

const WALL: u8 = 0;

/// A rectangle of cells, each a wall or floor with a cost. Everything outside it is wall.
///
/// ```
/// use watchkeep::{Cell, Grid};
///
/// let mut grid = Grid::new(5, 3)?;
/// grid.set_wall(Cell::new(2, 1), true)?;
///
/// let (left, right) = (Cell::new(0, 1), Cell::new(4, 1));
/// assert!(!grid.line_of_sight(left, right));
/// assert!(grid.can_reach(left, right));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    /// The cost of entering each cell in reading order, or `WALL`.
    cells: Vec<u8>,
    /// Follows from `cells`; built when first asked for.
    regions: OnceLock<Regions>,
}

impl Grid {
    /// The most cells that a grid may have along either side.
    pub const MAX_SIDE: u32 = 4096;

    /// The most that entering one cell may cost.
    pub const MAX_COST: u8 = 99;

    /// A grid that is all floor, at cost 1.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] if a side is 0 or above [`Grid::MAX_SIDE`].
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        within("the width", width.into(), 1.0, Self::MAX_SIDE.into())?;
        within("the height", height.into(), 1.0, Self::MAX_SIDE.into())?;
        let cells = vec![1; (width * height) as usize];
        Ok(Self { width, height, cells, regions: OnceLock::new() })
    }

    /// A grid with a wall wherever `is_wall` says so.
    ///
    /// # Errors
    /// As for [`Grid::new`].
    pub fn from_walls(
        width: u32,
        height: u32,
        mut is_wall: impl FnMut(Cell) -> bool,
    ) -> Result<Self, Error> {
        let mut grid = Self::new(width, height)?;
        for (row, y) in grid.cells.chunks_mut(width as usize).zip(0..) {
            for (cost, x) in row.iter_mut().zip(0..) {
                if is_wall(Cell::new(x, y)) {
                    *cost = WALL;
                }
            }
        }
        Ok(grid)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// Whether the cell lies inside the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// Whether the cell is a wall or outside the grid.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.cost(cell).is_none()
    }

    /// What entering the cell costs a path, or `None` for a wall.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u8> {
        self.index(cell).map(|index| self.cells[index]).filter(|&cost| cost != WALL)
    }

    /// Makes the cell a wall, or floor at cost 1.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`].
    #[inline]
    pub fn set_wall(&mut self, cell: Cell, wall: bool) -> Result<(), Error> {
        self.set(cell, if wall { WALL } else { 1 })
    }

    /// Makes the cell floor that costs so much to enter. Costs steer paths and slow nobody.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`], or [`Error::OutOfRange`] for 0 or more than [`Grid::MAX_COST`].
    #[inline]
    pub fn set_cost(&mut self, cell: Cell, cost: u8) -> Result<(), Error> {
        within("the cost", cost.into(), 1.0, Self::MAX_COST.into())?;
        self.set(cell, cost)
    }

    /// Whether floor joins the two cells in four-way steps.
    ///
    /// It needs no search: the first call after a wall has changed scans the grid once.
    pub fn can_reach(&self, from: Cell, to: Cell) -> bool {
        if self.is_wall(from) || self.is_wall(to) {
            return false;
        }
        let regions = self.regions.get_or_init(|| Regions::new(&self.cells, self.width));
        regions.of(from) == regions.of(to)
    }

    #[inline]
    fn set(&mut self, cell: Cell, value: u8) -> Result<(), Error> {
        let index = self.require_inside(cell)?;
        if (self.cells[index] == WALL) != (value == WALL) {
            self.regions.take();
        }
        self.cells[index] = value;
        Ok(())
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        reading_index(cell, self.width, self.height)
    }

    #[inline]
    pub(crate) fn require_inside(&self, cell: Cell) -> Result<usize, Error> {
        self.index(cell).ok_or(Error::OutsideGrid { cell, width: self.width, height: self.height })
    }

    pub(crate) fn require_floor(&self, cell: Cell) -> Result<(), Error> {
        self.require_inside(cell)?;
        if self.is_wall(cell) { Err(Error::InWall { cell }) } else { Ok(()) }
    }
}

/// The cell's place in reading order, if it lies in a grid of that size.
#[inline]
pub(crate) fn reading_index(cell: Cell, width: u32, height: u32) -> Option<usize> {
    // A negative coordinate becomes a huge one, so one comparison covers both ends.
    let (x, y) = (cell.x.cast_unsigned(), cell.y.cast_unsigned());
    (x < width && y < height).then(|| (y * width + x) as usize)
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.cells == other.cells
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} × {})", self.width, self.height)
    }
}

impl Digest for Grid {
    fn digest(&self, sum: &mut Checksum) {
        let Self { width, height, cells, regions: _ } = self;
        sum.add(width).add(height).add_bytes(cells);
    }
}
