//! The games' quick-saves.

use std::path::Path;

use watchkeep_games::history::Match;

use crate::destination::{hand_over, write};
use crate::files;
use crate::source::Source;

/// The quick-saves, which live beside `map.txt`.
pub const QUICK_SENTRY: &str = "quick-sentry.wksave";
pub const QUICK_CROWS: &str = "quick-crows.wksave";

/// Gives what to tell the player.
pub fn save(folder: &Path, game: &Match) -> String {
    let name = if matches!(game, Match::Sentry(_)) { QUICK_SENTRY } else { QUICK_CROWS };
    let path = folder.join(name);
    match write(&path, game.save()) {
        Ok(()) => format!("Saved to {name}. F9 loads it."),
        Err(failure) if files::IN_BROWSER && hand_over(&path, game.save()).is_ok() => {
            format!(
                "{failure}. It was downloaded instead, and \"Open a file\" in the menu loads it."
            )
        }
        Err(failure) => failure.to_string(),
    }
}

/// Or what to tell the player.
pub fn load(folder: &Path, name: &str) -> Result<Match, String> {
    let source =
        Source::file(&folder.join(name), "; F5 saves").map_err(|failure| failure.to_string());
    let game = source.and_then(|source| source.saved_game().map_err(|failure| failure.to_string()));
    game.map_err(|cause| cause.replacen(&folder.join(name).display().to_string(), name, 1))
}
