//! What to search for.

use crate::math::Cell;

/// A request to a [`Pathfinder`](super::Pathfinder), for when more than two cells need saying.
///
/// ```
/// use watchkeep::{Cell, Grid, Mover, PathQuery, Pathfinder};
///
/// let mut finder = Pathfinder::new(Grid::new(20, 1)?, Mover::FOUR_WAY);
/// let in_range = PathQuery::new(Cell::new(0, 0), Cell::new(19, 0)).within(5.0).with_budget(100);
/// assert_eq!(finder.search(in_range)?.path().map(|path| path.cost), Some(14.0));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct PathQuery {
    pub(super) start: Cell,
    pub(super) goal: Cell,
    pub(super) radius: f32,
    pub(super) allows_partial: bool,
    pub(super) budget: Option<u32>,
}

impl PathQuery {
    /// Asks for the cheapest path from one cell to another.
    pub const fn new(start: Cell, goal: Cell) -> Self {
        Self { start, goal, radius: 0.0, allows_partial: false, budget: None }
    }

    /// Any cell with dx² + dy² ≤ `radius`² from the goal will do, even with a wall between them.
    pub const fn within(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// If the goal cannot be reached, asks for a path that gets as near to it as any can.
    pub const fn or_partial(self) -> Self {
        Self { allows_partial: true, ..self }
    }

    /// Gives up rather than expand more than so many nodes. The start, the goal and each corner
    /// that is tried count as one each; so does each cell, where costs force a search cell by cell.
    ///
    /// The count depends on the grid and the query alone. For that the search goes without
    /// landmarks, and so is slower than one with no budget.
    pub const fn with_budget(self, nodes: u32) -> Self {
        Self { budget: Some(nodes), ..self }
    }
}
