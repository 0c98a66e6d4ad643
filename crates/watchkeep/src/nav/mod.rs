//! Pathfinding on a grid.

mod area;
mod budget;
mod heading;
mod mover;
mod path;
mod query;

mod astar;
mod cell_search;
mod index;
mod open_list;
mod walkability;

mod cache;
mod distance_field;
mod pathfinder;
mod reach;
mod smooth;

pub use astar::{AStar, SearchNode, SearchStatus};
pub(crate) use cache::PathfinderCache;
pub(crate) use cell_search::CellSearch;
pub use distance_field::DistanceField;
pub(crate) use heading::{Headings, STRAIGHT};
pub use mover::Mover;
pub use path::{Path, PathResult};
pub use pathfinder::Pathfinder;
pub use query::PathQuery;
pub(crate) use reach::Reach;
