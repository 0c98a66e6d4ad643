//! Following paths on a grid.
//!
//! An agent with no body has a `PathFollower`, and ignores other agents. One with a body has a
//! `Walker` if the host moves by cells: the `Crowd` then decides which may enter which cell. With
//! free movement it has a `Steerer` instead, which `free` describes.

mod crossing;
mod crowd;
mod detour;
mod facing;
mod first_release;
mod follower;
mod free;
mod making_way;
mod occupancy;
mod oscillation;
mod request;
mod walker;

pub(crate) use crossing::Crossing;
pub(crate) use crowd::{Crowd, CrowdAgent};
pub(crate) use facing::turn_toward;
pub(crate) use first_release::steer;
pub(crate) use follower::PathFollower;
pub(crate) use free::{BodyMap, Destination, FreeCrowd, Member, Obstacle, Solid, Steerer};
pub(crate) use occupancy::Occupancy;
pub(crate) use request::{FoundPath, PathRequest};
pub use walker::StuckCause;
pub(crate) use walker::{BodyDef, Progress, Walker};

/// An agent this near a point has reached it. This keeps rounding from causing jitter.
pub(crate) const ARRIVAL_TOLERANCE: u32 = 4;
