//! Starts a game in a window, or in the terminal where there can be none.

use std::path::Path;
use std::process::ExitCode;

use watchkeep_games::builtin;
use watchkeep_games::crows::{MAX_WIDTH, Settings, Sky};
use watchkeep_games::history::{History, Match};
use watchkeep_levels::Severity;

use crate::cli::{CrowsArgs, SentryArgs};
use crate::failure::Failure;
use crate::output::note;
use crate::session::Session;
use crate::source::watch::ChosenBehavior;
use crate::source::{DEFAULT_FILE, Need, Opened, Origin, Source};
use crate::terminal;
use crate::window::{self, Go, NoWindow, Outset, WallsDialog};

/// A large flock gets a wider world, in which about 200 crows are in view.
const PIXELS_PER_CROW: u32 = 3;

pub fn menu() -> Result<ExitCode, Failure> {
    if let Err(no_window) = window::run(Go::Menu, false) {
        fall_back(&no_window, Session::new(default_level()?, false)?)?;
    }
    Ok(ExitCode::SUCCESS)
}

pub fn sentry(args: &SentryArgs) -> Result<ExitCode, Failure> {
    let chosen = args.behavior.as_deref().map(ChosenBehavior::open).transpose()?;
    let need = if args.editor { Need::Editable } else { Need::Playable };
    let opened = match args.level.as_deref() {
        Some(path) if args.editor && is_new_file(path) => {
            args.import.require_none(&path.to_string_lossy())?;
            Opened::new(window::new_level(), Origin::File(path.into()))
        }
        Some(path) => {
            let source = args.import.source(path)?;
            match source.open_aloud(need) {
                Ok(opened) => opened,
                Err(failure) => return ask_for_walls(args, &source, failure, chosen),
            }
        }
        None => {
            args.import.require_none("the default level")?;
            if args.editor { Source::default_level()?.open_aloud(need)? } else { default_level()? }
        }
    };
    if args.editor {
        window::run(Go::Edit(opened), args.turn).map_err(|no_window| {
            let advice = "a level is plain text, so any text editor will do";
            Failure::Message(format!("the editor needs a window, but {no_window}; {advice}"))
        })?;
    } else {
        let session = || Session::with_behavior(opened.clone(), chosen.clone(), args.turn);
        if args.terminal {
            terminal::play(session()?)?;
        } else if let Err(no_window) = window::run(Go::Begin(Box::new(session()?)), args.turn) {
            fall_back(&no_window, session()?)?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The failure stands unless it has rules to choose from, and a window to offer them in.
fn ask_for_walls(
    args: &SentryArgs,
    source: &Source,
    failure: Failure,
    chosen: Option<ChosenBehavior>,
) -> Result<ExitCode, Failure> {
    let Some(dialog) = WallsDialog::after(source, &failure).filter(|_| !args.terminal) else {
        return Err(failure);
    };
    let (is_for_editing, turn_based) = (args.editor, args.turn);
    let next = move |opened: Opened| {
        // The editor lists what keeps a level from being played.
        if is_for_editing || opened.level.problems().iter().any(|it| it.severity == Severity::Error)
        {
            return Ok(Go::Edit(opened));
        }
        Ok(Go::Begin(Box::new(Session::with_behavior(opened, chosen.clone(), turn_based)?)))
    };
    let go = Go::ChooseWalls(Box::new(dialog), Box::new(next));
    window::run(go, turn_based).map(|()| ExitCode::SUCCESS).map_err(|_| failure)
}

pub fn crows(args: &CrowsArgs) -> Result<ExitCode, Failure> {
    let usual = Settings::default();
    let width = args.width.unwrap_or((PIXELS_PER_CROW * args.crows).clamp(usual.width, MAX_WIDTH));
    let seed = args.seed.unwrap_or_else(window::fresh_seed);
    let chosen = args.behavior.as_deref().map(ChosenBehavior::open).transpose()?;
    if let Some(chosen) = &chosen {
        Sky::admits(chosen.behavior()).map_err(Failure::in_flag("--behavior"))?;
    }
    let first = Settings { crows: args.crows, width, seed, ..usual };
    let outset = Outset { first, wave: args.wave, chosen, keeps_seed: args.seed.is_some() };
    window::run(Go::Crows(outset), false).map_err(|no_window| {
        let advice = "`watchkeep run crows --ticks 600` runs it without one";
        Failure::Message(format!("the crows game needs a window, but {no_window}; {advice}"))
    })?;
    Ok(ExitCode::SUCCESS)
}

pub fn resume(saved: Match, turn_based: bool) -> Result<ExitCode, Failure> {
    let history = History::new(saved.clone());
    match (window::run(Go::Resume(Box::new((saved.clone(), history.clone()))), turn_based), saved) {
        (Ok(()), _) => {}
        (Err(no_window), Match::Sentry(game)) => {
            fall_back(&no_window, Session::resumed(game, history, turn_based))?
        }
        (Err(no_window), Match::Crows(_)) => {
            let advice = "--ticks 600 runs it without one";
            return Err(Failure::Message(format!(
                "the crows game needs a window, but {no_window}; {advice}"
            )));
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

fn fall_back(no_window: &NoWindow, session: Session) -> Result<(), Failure> {
    note(format_args!("Playing in the terminal, because {no_window}."));
    terminal::play(session)
}
