//! The library, tested through its public interface.

mod astar;
mod behavior_files;
mod bodies;
mod budget;
mod creatures;
mod dijkstra;
mod distance_field;
mod field_of_view;
mod file_format;
mod forged;
mod grid;
mod guards;
mod interpreter;
mod maps;
mod path_cases;
mod pathfinder;
mod search_map;
mod smoothing;
mod spatial;
mod steering;
mod support;
mod time_and_chance;
mod world;
