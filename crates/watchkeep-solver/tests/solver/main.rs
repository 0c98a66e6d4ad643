//! The solver on toy games, and the playtester on small worlds.

mod host_model;
mod maps;
mod playtest;
mod toy;
