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

mod access;
mod cache;
#[cfg(test)]
mod cache_tests;
mod distance_field;
mod keyed;
mod pathfinder;
mod reach;
mod resumable;
mod shared_index;
mod smooth;

pub use astar::{AStar, SearchNode, SearchStatus};
pub(crate) use cache::{PathfinderCache, Query, Traveler};
pub(crate) use cell_search::CellSearch;
pub use distance_field::DistanceField;
use heading::is_step_allowed;
pub(crate) use heading::{DIAGONAL, Headings, STRAIGHT};
pub use mover::Mover;
pub use path::{Path, PathResult};
pub use pathfinder::Pathfinder;
pub use query::PathQuery;
pub(crate) use reach::{Measure, Reach};
pub(crate) use resumable::ResumableWavefront;
pub(crate) use wavefront::{Ring, Wavefront};
