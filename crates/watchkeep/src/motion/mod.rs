//! Following paths on a grid.
//!
//! An agent with no body has a `PathFollower`, and ignores other agents. An agent with a body has a
//! `Walker`, which follows its path in four-way steps. In each tick the `Crowd` decides which walker
//! may enter which cell, and `steering` turns that into a velocity.

mod crowd;
mod detour;
mod follower;
mod making_way;
mod occupancy;
mod oscillation;
mod steering;
mod walker;

pub(crate) use crowd::{Crowd, CrowdAgent};
pub(crate) use follower::PathFollower;
pub(crate) use occupancy::Occupancy;
pub(crate) use steering::{ARRIVAL_TOLERANCE, fit_between_walls, steer, turn_toward};
pub use walker::StuckCause;
pub(crate) use walker::{BodyDef, Progress, Walker};
