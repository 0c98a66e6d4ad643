//! Pathfinding on a grid.

mod area;
mod budget;
mod heading;
mod mover;
mod path;
mod query;

mod astar;
mod buckets;
mod cell_search;
mod cost_map;
mod index;
mod open_list;
mod tie_breaking;
mod walkability;
mod wavefront;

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
