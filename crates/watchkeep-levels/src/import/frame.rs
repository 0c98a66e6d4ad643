//! One floor's grid, laid over the editor's pixels.

use std::ops::Range;

use watchkeep::{Cell, Grid, Vec2};

use super::drawing::{Drawing, Lattice, Layer, whole_cells};
use super::error::{Outcome, refuse};
use super::outline::Pixel;
use super::projection::Projection;
use crate::location::Location;

/// No cell is counted farther from the level than this, so sums of them cannot overflow.
const FARTHEST: f64 = 1e15;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub lattice: Lattice,
    /// How many cells each of the editor's tiles has each way, if they are subdivided.
    pub subdivision: Option<u32>,
    pub projection: Projection,
    pub floor: usize,
    /// How many cells the floors before it have.
    pub first_index: usize,
}

impl Frame {
    pub fn width(self) -> usize {
        self.lattice.size[0] as usize
    }

    pub fn area(self) -> usize {
        self.width() * self.lattice.size[1] as usize
    }

    pub fn cells_a_tile(self) -> f64 {
        self.subdivision.unwrap_or(1).into()
    }

    /// The size of a cell before any subdivision.
    pub fn tile_size(self) -> Pixel {
        self.lattice.step.map(|side| side * self.cells_a_tile())
    }

    /// A pixel's distance from the level's left or top edge, in cells.
    pub fn to_cells(self, axis: usize, pixel: f64) -> f64 {
        ((pixel - self.lattice.corner[axis]) / self.lattice.step[axis]).clamp(-FARTHEST, FARTHEST)
    }

    pub fn cell_at(self, pixel: Pixel) -> Cell {
        let [x, y] = [0, 1].map(|axis| self.to_cells(axis, pixel[axis]).floor() as i32);
        Cell::new(x, y)
    }

    pub fn locate(self, pixel: Pixel) -> Location {
        self.location(self.cell_at(pixel))
    }

    pub fn location(self, cell: Cell) -> Location {
        Location::new(self.floor, cell)
    }

    /// The place of one of its cells in a list of all floors' cells.
    pub fn index(self, column: i64, row: i64) -> usize {
        self.first_index + row as usize * self.width() + column as usize
    }

    /// In cells, with their fractions.
    pub fn position_of(self, pixel: Pixel) -> Vec2 {
        Vec2::new(self.to_cells(0, pixel[0]) as f32, self.to_cells(1, pixel[1]) as f32)
    }

    /// The cell that would hold the pixel with no subdivision.
    pub fn tile_at(self, pixel: Pixel) -> Cell {
        let (Cell { x, y }, parts) = (self.cell_at(pixel), self.cells_a_tile() as i32);
        Cell::new(x.div_euclid(parts), y.div_euclid(parts))
    }

    pub fn center(self, axis: usize, cell: i64) -> f64 {
        self.lattice.corner[axis] + (cell as f64 + 0.5) * self.lattice.step[axis]
    }

    /// The columns or rows whose centres lie in the range. They may be outside the level.
    pub fn centers_in(self, axis: usize, pixels: Range<f64>) -> Range<i64> {
        let first_from = |pixel| whole_cells(self.to_cells(axis, pixel), 1.0) as i64;
        first_from(pixels.start)..first_from(pixels.end)
    }

    /// Likewise, but a range that holds no centre gets the column or row that its middle is in.
    pub fn nearest_to(self, axis: usize, pixels: Range<f64>) -> Range<i64> {
        let middle = self.to_cells(axis, pixels.start.midpoint(pixels.end)).floor() as i64;
        let cells = self.centers_in(axis, pixels);
        if cells.is_empty() { middle..middle + 1 } else { cells }
    }

    /// The part of some columns or rows that is in the level.
    pub fn clip(self, axis: usize, cells: Range<i64>) -> Range<i64> {
        let size = self.lattice.size[axis];
        cells.start.clamp(0, size)..cells.end.clamp(0, size)
    }

    /// The columns and the rows that one cell of a layer lies on.
    pub fn under(self, drawing: &Drawing, layer: &Layer, cell: [i64; 2]) -> [Range<i64>; 2] {
        let step = drawing.step_of(layer);
        [0, 1].map(|axis| {
            let edge = |cell: i64| layer.offset[axis] + cell as f64 * step[axis];
            self.nearest_to(axis, edge(cell[axis])..edge(cell[axis] + 1))
        })
    }

    /// What is left of an offset after the nearest whole number of cells.
    pub fn remainder(self, offset: Pixel) -> Pixel {
        let step = self.lattice.step;
        [0, 1].map(|axis| offset[axis] - whole_cells(offset[axis], step[axis]) * step[axis])
    }
}

pub(super) fn require_size([width, height]: [i64; 2]) -> Outcome<()> {
    let most = i64::from(Grid::MAX_SIDE);
    if (1..=most).contains(&width) && (1..=most).contains(&height) {
        return Ok(());
    }
    refuse(format!("it is {width} × {height} cells, and a level has from 1 to {most} each way"))
}
