//! The map: walls, floor, what each step costs, and what can be seen.

mod bits;
mod collider;
mod cone;
mod field_of_view;
mod floors;
mod line;
mod link;
mod links;
mod packing;
mod regions;
mod saved;
mod shadowcast;
mod sight;
mod terrain;

use std::fmt;
use std::sync::{Arc, OnceLock};

use crate::error::{Error, within};
pub use crate::floor_id::FloorId;
use crate::math::Cell;
pub(crate) use bits::{BitGrid, set_bits};
pub use collider::Collider;
pub(crate) use cone::ConeAngle;
pub use field_of_view::FieldOfView;
pub(crate) use floors::{FloorArea, Floors};
pub(crate) use line::Line;
pub use link::Link;
use links::Links;
pub(crate) use links::{Edges, LinkEdge, LinkEdges, Permits, linked_regions};
pub(crate) use regions::{Regions, UnionFind};
pub use terrain::Terrain;

/// A tile map: a rectangle of cells, each with a [`Terrain`]. Everything outside it is wall.
///
/// ```
/// use watchkeep::{Cell, Grid, Terrain};
///
/// let mut grid = Grid::new(5, 3)?;
/// grid.set(Cell::new(2, 1), Terrain::WALL)?;
///
/// let (left, right) = (Cell::new(0, 1), Cell::new(4, 1));
/// assert!(!grid.line_of_sight(left, right));
/// assert!(grid.can_reach(left, right));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias("tile map", "tilemap"))]
#[derive(Clone)]
pub struct Grid {
    width: u32,
    height: u32,
    /// Each cell's [`Terrain`], in reading order. The next four fields are derived from it.
    cells: Vec<u8>,
    /// The cells that let movement through.
    floor: BitGrid,
    /// The cells that let sight through.
    transparent: BitGrid,
    /// The cells that let sound through.
    audible: BitGrid,
    /// The floor's connected components. Built on first use, and then updated by each edit.
    regions: OnceLock<Regions>,
    /// `None` until the first is added.
    links: Option<Arc<Links>>,
    /// Only the grid inside a world has more than one floor.
    floors: Floors,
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
        let cells = vec![Terrain::FLOOR.0; (width * height) as usize];
        let floor = BitGrid::filled(width, height);
        Ok(Self {
            width,
            height,
            cells,
            transparent: floor.clone(),
            audible: floor.clone(),
            links: None,
            floors: Floors::default(),
            floor,
            regions: OnceLock::new(),
        })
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
        for cell in grid.cells().filter(|&cell| is_wall(cell)) {
            grid.set(cell, Terrain::WALL)?;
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

    /// What the cell is made of.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.index(cell).map_or(Terrain::WALL, |index| Terrain(self.cells[index]))
    }

    /// Whether the cell blocks movement, as everything outside the grid does.
    #[inline]
    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.floor.get(cell)
    }

    /// What entering the cell costs a path, or `None` for a wall.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u8> {
        self.terrain(cell).cost()
    }

    /// Changes what the cell is made of.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`].
    #[inline]
    pub fn set(&mut self, cell: Cell, terrain: Terrain) -> Result<(), Error> {
        let index = self.require_inside(cell)?;
        let was = Terrain(std::mem::replace(&mut self.cells[index], terrain.0));
        self.transparent.set(cell, !terrain.blocks_sight());
        self.audible.set(cell, terrain.cost().is_some() || terrain.is_low_wall());
        if was.cost().is_some() != terrain.cost().is_some() {
            self.floor.set(cell, terrain.cost().is_some());
            if let Some(regions) = self.regions.get_mut() {
                regions.update(&self.floor, cell, cell);
            }
        }
        Ok(())
    }

    /// Whether floor and [links](Grid::add_link) lead from one cell to the other. It needs no search:
    /// the first call scans the grid once.
    #[doc(alias = "connected")]
    pub fn can_reach(&self, from: Cell, to: Cell) -> bool {
        let Some((from, to)) = self.region(from).zip(self.region(to)) else { return false };
        let is_linked = |edges: &Edges| {
            linked_regions(from, &*edges.forward, |cell| self.region(cell)).contains(&to)
        };
        from == to || self.link_edges().is_some_and(is_linked)
    }

    /// The connected component of a cell of floor.
    #[inline]
    pub(crate) fn region(&self, cell: Cell) -> Option<u32> {
        let regions = || self.regions.get_or_init(|| Regions::new(&self.floor));
        self.floor.get(cell).then(|| regions().of(&self.floor, cell))
    }

    /// The cost of the cell with that index in reading order, or 0 for a wall.
    #[inline]
    pub(crate) fn cost_at(&self, index: usize) -> u8 {
        Terrain(self.cells[index]).cost().unwrap_or(0)
    }

    /// Whether all floor beside a cell of floor has the same cost. At the edge it says no.
    #[inline]
    pub(crate) fn is_uniform_around(&self, cell: Cell) -> bool {
        const EACH: u64 = 0x0101_0101_0101_0101;
        let Some(corner) =
            self.index(cell.offset(-1, -1)).filter(|_| self.contains(cell.offset(1, 1)))
        else {
            return false;
        };
        let row = |y| &self.cells[corner + y * self.width as usize..][..3];
        let (above, beside, below) = (row(0), row(1), row(2));
        let around =
            [above[0], above[1], above[2], beside[0], beside[2], below[0], below[1], below[2]];
        // A byte of `floor` is 255 if that neighbour has a cost, and 0 otherwise.
        let costs = u64::from_ne_bytes(around) & (0x7f * EACH);
        let floor = ((costs + 0x7f * EACH) >> 7 & EACH) * 255;
        costs == floor & (u64::from(beside[1] & 0x7f) * EACH)
    }

    pub(crate) fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    pub(crate) fn area(&self) -> usize {
        self.cells.len()
    }

    /// All its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        self.cells_between(Cell::new(0, 0), Cell::new(i32::MAX, i32::MAX))
    }

    /// The grid's cells from `min` to `max`, both included, in reading order.
    pub(crate) fn cells_between(&self, min: Cell, max: Cell) -> impl Iterator<Item = Cell> + use<> {
        let columns = min.x.max(0)..max.x.min(self.width as i32 - 1) + 1;
        (min.y.max(0)..max.y.min(self.height as i32 - 1) + 1)
            .flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)))
    }

    /// The cells that differ, or `None` if there are more than `most` or the sizes differ.
    pub(crate) fn differences(&self, other: &Self, most: usize) -> Option<Vec<Cell>> {
        let width = self.width as usize;
        let rows = self.cells.chunks(width).zip(other.cells.chunks(width)).zip(0..);
        let cells =
            rows.filter(|((ours, theirs), _)| ours != theirs).flat_map(|((ours, theirs), y)| {
                (0..ours.len())
                    .filter(move |&x| ours.get(x) != theirs.get(x))
                    .map(move |x| Cell::new(x as i32, y))
            });
        let cells: Vec<_> = cells.take(most + 1).collect();
        ((self.width, self.height) == (other.width, other.height) && cells.len() <= most)
            .then_some(cells)
    }

    pub(crate) fn walkable(&self) -> &BitGrid {
        &self.floor
    }

    pub(crate) fn audible(&self) -> &BitGrid {
        &self.audible
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        row_major_index(cell, self.width, self.height)
    }

    #[inline]
    pub(crate) fn require_inside(&self, cell: Cell) -> Result<usize, Error> {
        self.index(cell).ok_or(Error::OutsideGrid { cell, width: self.width, height: self.height })
    }

    pub(crate) fn require_walkable(&self, cell: Cell) -> Result<(), Error> {
        self.require_inside(cell)?;
        if self.is_wall(cell) { Err(Error::InWall { cell }) } else { Ok(()) }
    }
}

/// The cell's row-major index, if it lies in a grid of that size.
#[inline]
pub(crate) fn row_major_index(cell: Cell, width: u32, height: u32) -> Option<usize> {
    // A negative coordinate becomes a huge one, so one comparison covers both ends.
    let (x, y) = (cell.x.cast_unsigned(), cell.y.cast_unsigned());
    (x < width && y < height).then(|| (y * width + x) as usize)
}

impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.cells == other.cells && self.links().eq(other.links())
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({} × {})", self.width, self.height)
    }
}
