//! The movement rules that every path search follows.

use std::cmp::Reverse;

use super::heading::{DIAGONAL, Heading, Headings, STRAIGHT};
use crate::error::{Error, within};
use crate::grid::{Grid, LinkEdges};
use crate::math::Cell;

/// An agent's movement rules: four-way or eight-way steps, and the size of its body (clearance).
///
/// A step costs what the entered cell does, times √2 on a diagonal. A body of size N covers N × N
/// cells. Its position is the top left cell, and only that cell's cost counts.
#[doc(alias("connectivity", "clearance", "agent size"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mover {
    diagonal: bool,
    size: u8,
}

impl Mover {
    /// Up, right, down and left.
    pub const FOUR_WAY: Self = Self { diagonal: false, size: 1 };
    /// Also diagonally, where the body fits on both sides of the step. So no corner is cut.
    pub const EIGHT_WAY: Self = Self { diagonal: true, size: 1 };

    /// The largest size of a body, in cells.
    pub const MAX_SIZE: u32 = 255;

    /// The same steps, for a body that is `size` cells wide and high.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for 0 or more than [`Mover::MAX_SIZE`].
    pub fn with_size(self, size: u32) -> Result<Self, Error> {
        within("the body's size", size.into(), 1.0, Self::MAX_SIZE.into())?;
        Ok(Self { size: size as u8, ..self })
    }

    /// Whether the body, with its top left on that cell, covers nothing but floor.
    #[inline]
    pub fn fits(self, grid: &Grid, cell: Cell) -> bool {
        let (floor, more) = (grid.walkable(), self.size() - 1);
        floor.get(cell) && (more == 0 || floor.all_between(cell, cell.offset(more, more)))
    }

    /// Where the body stands to use a link on that cell: the place that covers the cell and is most
    /// nearly centred on it.
    pub(crate) fn place_covering(self, grid: &Grid, cell: Cell) -> Option<Cell> {
        let more = self.size() - 1;
        let off_center = |place: &Cell| {
            (2 * (cell.x - place.x) - more).pow(2) + (2 * (cell.y - place.y) - more).pow(2)
        };
        let places = grid.cells_between(cell.offset(-more, -more), cell);
        places
            .filter(|&place| self.fits(grid, place))
            .min_by_key(|place| (off_center(place), Reverse(*place)))
    }

    /// The grid's links, each between the places at which the body uses it.
    pub(super) fn place_links(self, grid: &Grid) -> LinkEdges {
        let place = |cell| self.place_covering(grid, cell);
        let edges = grid.link_edges().into_iter().flat_map(|edges| edges.forward.iter());
        let placed =
            edges.filter_map(|edge| Some(edge.between(place(edge.from)?, place(edge.to)?)));
        placed.filter(|edge| edge.from != edge.to).collect()
    }

    pub(super) fn require_fit(self, grid: &Grid, cell: Cell) -> Result<(), Error> {
        grid.require_walkable(cell)?;
        if self.fits(grid, cell) {
            Ok(())
        } else {
            Err(Error::NoRoom { cell, size: self.size.into() })
        }
    }

    pub(super) fn size(self) -> i32 {
        self.size.into()
    }

    pub(super) fn headings(self) -> Headings {
        if self.diagonal { Headings::ALL } else { Headings::STRAIGHT }
    }

    pub(super) fn is_diagonal(self) -> bool {
        self.diagonal
    }

    /// The cost of a step on floor of cost 1. For a four-way mover, a diagonal is two steps.
    #[inline]
    pub(crate) fn step_cost(self, heading: Heading) -> u32 {
        if heading.is_diagonal() { self.diagonal_cost() } else { STRAIGHT }
    }

    #[inline]
    pub(super) fn cost_of_entering(self, grid: &Grid, cell: Cell, heading: Heading) -> u32 {
        u32::from(grid.cost(cell).unwrap_or(0)) * self.step_cost(heading)
    }

    /// The octile distance, or for a four-way mover the Manhattan distance, as a path cost.
    #[inline]
    pub(super) fn ideal_cost(self, across: u32, down: u32) -> u32 {
        across.min(down) * self.diagonal_cost() + across.abs_diff(down) * STRAIGHT
    }

    #[inline]
    fn diagonal_cost(self) -> u32 {
        if self.diagonal { DIAGONAL } else { 2 * STRAIGHT }
    }
}
