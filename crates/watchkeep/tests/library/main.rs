//! The library, tested through its public interface.

mod astar;
mod behavior_files;
mod bodies;
mod grid;
mod interpreter;
mod spatial;
mod support;
mod time_and_chance;
mod world;
