//! Asks which file to open, or where to save.

#[cfg(not(target_family = "wasm"))]
mod folders;
#[cfg(any(test, target_family = "wasm"))]
mod main_file;
#[cfg(target_family = "wasm")]
mod page;
#[cfg(target_family = "wasm")]
mod uploads;

use eframe::egui::Context;
use watchkeep_games::history::History;

#[cfg(not(target_family = "wasm"))]
pub use folders::Picker;
#[cfg(target_family = "wasm")]
pub use page::Picker;

use super::dialog::Choice;
use super::navigation::Go;
use crate::load::{Need, Opened, Source};

impl Picker {
    /// Stays open, with the cause, until a level loads.
    pub fn open_level(&mut self, ctx: &Context) -> Choice<Opened> {
        self.open(ctx, "Open a level", |path| {
            let opened = Source::file(path, "").and_then(|source| source.open(Need::Editable));
            opened.map(|(opened, _)| opened).map_err(|failure| failure.in_full())
        })
    }

    /// Likewise, but the file may be a save or a recording too.
    pub fn open_any(&mut self, ctx: &Context) -> Choice<Go> {
        let open = |source: Source| match source.is_save_or_recording() {
            true if source.is_recording() => Ok(Go::Debug(Box::new(source.recording()?), None)),
            true => source
                .saved_game()
                .map(|game| Go::Resume(Box::new((game.clone(), History::new(game))))),
            false => source.open(Need::Editable).map(|(opened, _)| Go::Play(opened)),
        };
        self.open(ctx, "Open a level, a save or a recording", |path| {
            Source::file(path, "").and_then(open).map_err(|failure| failure.in_full())
        })
    }
}
