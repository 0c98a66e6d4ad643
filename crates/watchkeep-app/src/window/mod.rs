//! The window: a menu, both games, the editor, the debugger and "A* explained".

mod app;
mod art;
mod camera;
mod canvas;
mod card;
mod chart;
mod clock;
mod crows;
mod debugger;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod editor;
mod explain;
mod figures;
mod film;
mod menu;
mod notice;
mod offscreen;
mod picker;
mod plan;
mod play;
mod props;
mod sight;
mod terrain;
#[cfg(test)]
mod tests;
mod theme;
mod warnings;
mod widgets;

pub use app::{App, Go};
pub use chart::chart;
pub use crows::Outset;
#[cfg(not(target_family = "wasm"))]
pub use desktop::{NoWindow, run};
pub use editor::new_level;
pub use film::Film;

const TITLE: &str = "Watchkeep";

#[cfg(not(target_family = "wasm"))]
pub fn fresh_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(())
}

#[cfg(target_family = "wasm")]
pub fn fresh_seed() -> u64 {
    web_sys::js_sys::Math::random().to_bits()
}
