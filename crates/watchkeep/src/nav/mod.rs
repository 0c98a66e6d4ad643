//! Finding paths and following them.

mod area;
mod budget;
mod heading;
mod mover;
mod path;
mod query;

mod astar;
mod index;
mod open_list;
mod walkability;
mod wave;

mod distance_field;
mod pathfinder;
mod route;
mod smooth;
mod ways;

pub use astar::{AStar, SearchNode, SearchStatus};
pub use distance_field::DistanceField;
pub(crate) use heading::{Headings, STRAIGHT};
pub use mover::Mover;
pub use path::{Path, PathResult};
pub use pathfinder::Pathfinder;
pub use query::PathQuery;
pub(crate) use route::Route;
pub(crate) use wave::Wave;
pub(crate) use ways::Ways;
