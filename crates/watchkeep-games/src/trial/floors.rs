//! The referee sees all the floors as one grid, from left to right with a column of wall between.

use watchkeep::{Cell, Error, FloorId, Grid, Link, Terrain};

/// The ends of a two-way link.
pub type Stairs = [(FloorId, Cell); 2];

#[derive(Clone)]
pub(super) struct SideBySide {
    /// The first column of each floor.
    lefts: Vec<i32>,
}

impl SideBySide {
    pub fn new(floors: &[Grid], stairs: &[Stairs]) -> Result<(Self, Grid), Error> {
        let (mut lefts, mut width) = (Vec::new(), 0);
        for floor in floors {
            lefts.push(width as i32);
            width += floor.width() + 1;
        }
        let (layout, height) = (Self { lefts }, floors.iter().map(Grid::height).max().unwrap_or(0));
        let mut grid = Grid::new(width.saturating_sub(1), height)?;
        for cell in grid.cells() {
            let (floor, own) = layout.split(cell);
            grid.set(cell, at_one_cost(floors[floor.number() as usize].terrain(own)))?;
        }
        for ends in stairs {
            let [from, to] = ends.map(|(floor, cell)| layout.join(floor, cell));
            grid.add_link(Link::new(from, to))?;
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

/// In the trial, every step costs the same.
pub(super) fn at_one_cost(terrain: Terrain) -> Terrain {
    terrain.cost().map_or(terrain, |_| Terrain::FLOOR.with_sight_blocked(terrain.blocks_sight()))
}
