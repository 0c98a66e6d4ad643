//! Bodies that take up room.
//!
//! Every walker follows a chain of cells in four-way steps. `traffic` decides each tick which of
//! them may enter which cell, and `steering` turns that into a velocity for a host with physics.

mod crowd;
mod detour;
mod making_way;
mod saved;
mod steering;
mod traffic;
mod walker;

pub(crate) use crowd::Crowd;
pub(crate) use steering::{ON_THE_SPOT, steer, turn_toward};
pub(crate) use traffic::{Party, Traffic};
pub use walker::StuckCause;
pub(crate) use walker::{BodyDef, Trip, Walker};
