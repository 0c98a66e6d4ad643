//! Path requests.

use crate::math::Cell;

/// A path request for a [`Pathfinder`](super::Pathfinder), with options such as a goal radius.
///
/// ```
/// use watchkeep::{Cell, Grid, Mover, PathQuery, Pathfinder};
///
/// let mut finder = Pathfinder::new(Grid::new(20, 1)?, Mover::FOUR_WAY);
/// let in_range = PathQuery::new(Cell::new(0, 0), Cell::new(19, 0)).within(5.0).with_budget(100);
/// assert_eq!(finder.search(in_range)?.path().map(|path| path.cost), Some(14.0));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias = "path request")]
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

    /// Accepts any cell with dx² + dy² ≤ `radius`² from the goal, even with a wall between them.
    pub const fn within(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// If the goal cannot be reached, asks for a path that gets as near to it as any can.
    pub const fn or_partial(self) -> Self {
        Self { allows_partial: true, ..self }
    }

    /// Limits the search to expanding `nodes` nodes. The start, the goal and each expanded corner
    /// count as one node. So does each cell, if terrain costs force a search cell by cell.
    ///
    /// The count depends only on the grid and the query. To ensure that, the search does not use
    /// landmarks, so it is slower than one with no budget.
    pub const fn with_budget(self, nodes: u32) -> Self {
        Self { budget: Some(nodes), ..self }
    }
}
