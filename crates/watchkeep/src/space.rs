//! Where agents live: on a grid, or in the open.

use crate::grid::Grid;
use crate::math::{Cell, Point};
use crate::wrap::Torus;

#[derive(Debug)]
pub(crate) struct Space {
    /// Without one there are no walls.
    pub grid: Option<Grid>,
    pub torus: Torus,
}

impl Space {
    pub fn is_clear(&self, from: Point, to: Point) -> bool {
        self.grid.as_ref().is_none_or(|grid| grid.line_of_sight(from.cell(), to.cell()))
    }

    pub fn can_reach(&self, from: Cell, to: Cell) -> bool {
        self.grid.as_ref().is_none_or(|grid| grid.can_reach(from, to))
    }
}
