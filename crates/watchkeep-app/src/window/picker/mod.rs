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

use super::dialog::{Choice, open_in_this_frame};
use super::navigation::Go;
use super::walls_dialog::WallsDialog;
use crate::authoring::{OpenFile, is_a_behavior};
use crate::failure::Failure;
use crate::source::{Need, Opened, Source};

enum Picked<T> {
    Ready(T),
    NeedsRules(Box<WallsDialog>),
}

impl Picker {
    /// Stays open, with the cause, until a level loads.
    pub fn open_level(&mut self, ctx: &Context) -> Choice<Opened> {
        self.open_source(ctx, "Open a level", level_in, |opened| opened)
    }

    /// Likewise, but the file may be a behaviour, a save or a recording too.
    pub fn open_any(&mut self, ctx: &Context) -> Choice<Go> {
        let open = |source: &Source| match source.is_save_or_recording() {
            true if source.is_recording() => {
                Ok(Go::Debug(Box::new(source.recording_to_browse()?), None))
            }
            true => source
                .saved_game()
                .map(|game| Go::Resume(Box::new((game.clone(), History::new(game))))),
            false if source.path().is_some_and(is_a_behavior) => {
                Ok(Go::EditBehavior(Box::new(OpenFile::of(source)?)))
            }
            false => level_in(source).map(Go::Play),
        };
        self.open_source(ctx, "Open a level, a save or a recording", open, Go::Play)
    }

    pub fn open_behavior(&mut self, ctx: &Context) -> Choice<OpenFile> {
        self.open(ctx, "Open a behaviour", |path| {
            if !is_a_behavior(path) {
                return Err("The name of a behaviour file ends in .toml.".into());
            }
            Source::file(path, "")
                .and_then(|source| OpenFile::of(&source))
                .map_err(|failure| failure.in_full())
        })
    }

    /// For a map whose walls cannot be guessed it goes on to ask, and gives the level to `of_level`.
    fn open_source<T>(
        &mut self,
        ctx: &Context,
        title: &str,
        open: impl Fn(&Source) -> Result<T, Failure>,
        of_level: fn(Opened) -> T,
    ) -> Choice<T> {
        if let Some(walls) = &mut self.walls {
            let choice = walls.show(ctx);
            if !matches!(choice, Choice::Cancelled) {
                return choice.map(of_level);
            }
            self.walls = None;
            open_in_this_frame(ctx);
            return Choice::Pending;
        }
        let choice = self.open(ctx, title, |path| {
            let source = Source::file(path, "").map_err(|failure| failure.in_full())?;
            open(&source).map(Picked::Ready).or_else(|failure| {
                let dialog =
                    WallsDialog::after(&source, &failure).ok_or_else(|| failure.in_full())?;
                Ok(Picked::NeedsRules(Box::new(dialog)))
            })
        });
        match choice {
            Choice::Made(Picked::Ready(value)) => Choice::Made(value),
            Choice::Made(Picked::NeedsRules(dialog)) => {
                self.walls = Some(dialog);
                open_in_this_frame(ctx);
                Choice::Pending
            }
            Choice::Cancelled => Choice::Cancelled,
            Choice::Pending => Choice::Pending,
        }
    }
}

fn level_in(source: &Source) -> Result<Opened, Failure> {
    source.open(Need::Editable).map(|(opened, _)| opened)
}
