//! Starts the game in a window, or in the terminal where there can be none.

use std::path::Path;
use std::process::ExitCode;

use watchkeep_games::builtin;

use crate::cli::SentryArgs;
use crate::failure::Failure;
use crate::load::{DEFAULT_FILE, Need, Opened, Origin, Source};
use crate::output::note;
use crate::terminal;
use crate::window::{self, Go, NoWindow};

pub fn menu() -> Result<ExitCode, Failure> {
    if let Err(no_window) = window::run(Go::Menu, false) {
        fall_back(&no_window, default_level()?, false)?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn sentry(args: &SentryArgs) -> Result<ExitCode, Failure> {
    let source = || args.level.as_deref().map_or_else(Source::default_level, Source::level);
    if args.editor {
        let opened = match args.level.as_deref().filter(|path| is_new_file(path)) {
            Some(path) => Opened { level: window::new_level(), origin: Origin::File(path.into()) },
            None => source()?.open_aloud(Need::Terrain)?,
        };
        window::run(Go::Edit(opened), args.turn).map_err(|no_window| {
            let advice = "a level is plain text, so any text editor will do";
            Failure::Message(format!("the editor needs a window, but {no_window}; {advice}"))
        })?;
    } else {
        let opened = match &args.level {
            Some(path) => Source::level(path)?.open_aloud(Need::Playable)?,
            None => default_level()?,
        };
        if args.terminal {
            terminal::play(opened, args.turn)?;
        } else if let Err(no_window) = window::run(Go::Play(opened.clone()), args.turn) {
            fall_back(&no_window, opened, args.turn)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn default_level() -> Result<Opened, Failure> {
    Source::default_level()?.open_aloud(Need::Playable).map_err(|failure| {
        failure.report();
        let advice = "finish it, or name another level: watchkeep sentry lure";
        Failure::Message(format!("{DEFAULT_FILE} in this folder cannot be played; {advice}"))
    })
}

fn is_new_file(path: &Path) -> bool {
    matches!(path.try_exists(), Ok(false)) && path.to_str().and_then(builtin::level_named).is_none()
}

fn fall_back(no_window: &NoWindow, opened: Opened, turn_based: bool) -> Result<(), Failure> {
    note(format_args!("Playing in the terminal, because {no_window}."));
    terminal::play(opened, turn_based)
}
