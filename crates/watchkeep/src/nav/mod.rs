//! Finding paths and following them.

mod astar;
mod open_list;
mod route;

pub use astar::{AStar, SearchNode, SearchStatus};
pub(crate) use route::Route;

use crate::math::Cell;

/// A way between two cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Path {
    /// Every cell from the start to the end, both included.
    pub cells: Vec<Cell>,
    /// The sum of the costs of the cells entered.
    pub cost: u32,
}
