//! Version 1 of saves and recordings, as `postcard` writes them. The order and type of every field
//! and variant is a public promise: a change needs a `v2`, and a way there from here.
//!
//! Lengths and positions are in 1/1024 cells, and the fields mean what their namesakes do.

mod agent;
mod recording;
mod squad;
mod world;

pub use agent::*;
pub use recording::*;
pub use squad::*;
pub use world::*;
