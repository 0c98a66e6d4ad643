//! A behaviour's state chart, for the behaviour editor and the debugger.

mod geometry;
mod layers;
mod layout;
mod paint;

pub use geometry::StateChart;
pub use paint::{Look, Mark, arrowhead};
