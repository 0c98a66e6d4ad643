//! A small stealth and action game, and scenes that show what a game can ask of its AI.

mod game;
mod physics;
mod playtest;
mod scenes;

pub use game::{Game, Mode};
pub use playtest::playtest;
pub use scenes::{SCENES, Scene};

/// Whatever went wrong in a scene.
pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;
