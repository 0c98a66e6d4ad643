//! The WebAssembly half of the npm package. The classes in `lib/` are its only callers.
//!
//! Arguments arrive as plain JavaScript values. `input` checks their types, and the library checks
//! everything else. Results go back as plain values through `output`.

mod agent;
mod behavior;
mod bridge;
mod bulk;
mod debug;
mod definitions;
mod events;
mod export;
mod failure;
mod grid;
mod input;
#[cfg(feature = "levels")]
mod levels;
mod output;
mod paths;
mod random;
mod replay;
mod values;
mod world;
