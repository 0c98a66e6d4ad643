//! The tiles of a space whose cells are smaller than a tile.

use smallvec::SmallVec;

use super::Space;
use crate::grid::{Grid, Line};
use crate::math::{Cell, ONE, Point};

impl Space {
    /// The top left cell of the cell's tile.
    pub fn tile_corner(&self, cell: Cell) -> Cell {
        let side = self.subdivision() as i32;
        cell.offset(-cell.x.rem_euclid(side), -cell.y.rem_euclid(side))
    }

    /// The cells of that cell's tile that have doors. Agents use them as one door.
    pub fn doorway(&self, cell: Cell) -> SmallVec<[Cell; 8]> {
        let (first, last) = (self.tile_corner(cell), self.subdivision() as i32 - 1);
        let tile = self
            .terrain()
            .into_iter()
            .flat_map(|grid| grid.cells_between(first, first.offset(last, last)));
        tile.filter(|&cell| self.door_cells.get(cell)).collect()
    }

    /// The centre of the cell's tile if it is on floor and in sight of the cell, or else that of the cell.
    pub fn center_of_tile(&self, cell: Cell) -> Point {
        let (side, own) = (self.subdivision() as i32, Point::center_of(cell));
        let middle = |part: i32| part.div_euclid(side) * side * ONE + side * ONE / 2;
        let center = Point { x: middle(cell.x), y: middle(cell.y) };
        let is_open = |grid: &Grid| {
            !grid.is_wall(center.cell())
                && Line(own, center).first_obstacle_within(1, |it| grid.is_wall(it)).is_none()
        };
        if side > 1 && self.terrain().is_some_and(is_open) { center } else { own }
    }
}
