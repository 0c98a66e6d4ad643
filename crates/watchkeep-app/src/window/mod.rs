//! The window: a menu, both games, the editor, the debugger and "A* explained".

mod app;
mod art;
mod behavior_editor;
mod camera;
mod canvas;
mod caption;
mod card;
mod chart;
mod clock;
mod crows;
mod debugger;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod dialog;
mod double_click;
mod editor;
mod explain;
mod figures;
mod film;
mod links;
mod menu;
mod navigation;
mod notice;
mod offscreen;
mod overlay;
mod picker;
mod plan;
mod play;
mod props;
mod routes;
mod seed;
mod shared;
mod sight;
mod state_chart;
mod terrain;
#[cfg(test)]
mod tests;
mod theme;
mod walls_dialog;
mod warnings;
mod widgets;

#[cfg(target_family = "wasm")]
pub use app::App;
pub use chart::chart;
#[cfg(not(target_family = "wasm"))]
pub use desktop::{NoWindow, run};
pub use editor::new_level;
pub use film::Film;
pub use navigation::{Go, Outset};
pub use routes::routes_chart;
pub use seed::fresh_seed;
#[cfg(target_family = "wasm")]
pub use theme::MIN_SIZE;
pub use walls_dialog::WallsDialog;
