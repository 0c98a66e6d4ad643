//! Several floors as one grid, for a search that has no `World`.

use watchkeep::{Cell, Error, FloorId, Grid};

/// The floors lie from left to right, with a column of wall between them.
#[derive(Clone)]
pub struct SideBySide {
    /// The first column of each floor.
    lefts: Vec<i32>,
}

impl SideBySide {
    /// The grid has no links yet.
    pub fn new(floors: &[Grid]) -> Result<(Self, Grid), Error> {
        let (mut lefts, mut width) = (Vec::new(), 0);
        for floor in floors {
            lefts.push(width as i32);
            width += floor.width() + 1;
        }
        let (layout, height) = (Self { lefts }, floors.iter().map(Grid::height).max().unwrap_or(0));
        if let [only] = floors {
            return Ok((layout, only.clone()));
        }
        let mut grid = Grid::new(width.saturating_sub(1), height)?;
        for cell in grid.cells() {
            let (floor, own) = layout.split(cell);
            grid.set(cell, floors[floor.number() as usize].terrain(own))?;
        }
        Ok((layout, grid))
    }

    pub fn join(&self, floor: FloorId, cell: Cell) -> Cell {
        Cell::new(cell.x + self.lefts[floor.number() as usize], cell.y)
    }

    pub fn split(&self, cell: Cell) -> (FloorId, Cell) {
        let floor = self.lefts.partition_point(|&left| left <= cell.x) - 1;
        (FloorId::new(floor as u32), Cell::new(cell.x - self.lefts[floor], cell.y))
    }
}
