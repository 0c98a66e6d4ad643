//! Saves and recordings on the disk.

use std::fmt::Display;
use std::io;
use std::path::Path;

use watchkeep_games::history::{Match, Recorded};

use crate::failure::Failure;
use crate::inspection::Inspection;
use crate::load::Source;
use crate::{files, import};

/// The quick-saves, which live beside `map.txt`.
pub const QUICK_SENTRY: &str = "quick-sentry.wksave";
pub const QUICK_CROWS: &str = "quick-crows.wksave";
pub const RECORDING_EXTENSION: &str = "wkrec";

impl Source {
    pub fn saved_game(&self) -> Result<Match, Failure> {
        Match::load(&self.bytes).map_err(|cause| self.refusal(cause))
    }

    pub fn recording(&self) -> Result<Inspection, Failure> {
        self.recording_up_to(u64::MAX)
    }

    /// Only the ticks up to that one can be explained.
    pub fn recording_up_to(&self, tick: u64) -> Result<Inspection, Failure> {
        let recorded = Recorded::load(&self.bytes).map_err(|cause| self.refusal(cause))?;
        let mut inspection = Inspection::lazy(recorded).map_err(|cause| self.refusal(cause))?;
        inspection.analyze_to(tick).map_err(|cause| self.refusal(cause))?;
        Ok(inspection)
    }

    /// For the debugger, which plays the rest while it is open.
    pub fn recording_to_browse(&self) -> Result<Inspection, Failure> {
        self.recording_up_to(0)
    }

    pub fn is_recording(&self) -> bool {
        [b"WKEEPREC", b"WKEEPSTR"].iter().any(|magic| self.bytes.starts_with(*magic))
    }

    pub fn refusal(&self, cause: impl Display) -> Failure {
        Failure::Message(format!("{}: {cause}", self.name))
    }
}

/// Catches the usual slips before any time is spent on what is to go there.
pub fn require_a_place_for(path: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    let cause = match path.parent() {
        _ if path.is_dir() => "it is a folder",
        _ if inputs.iter().any(|input| input.exists() && files::is_same(input, path)) => {
            "it is the file that is being read"
        }
        Some(folder) if folder != Path::new("") && !folder.is_dir() => "there is no such folder",
        _ => return Ok(()),
    };
    Err(Failure::Message(format!("{}: cannot write it: {cause}", path.display())))
}

pub fn require_a_place_for_a_level(path: &Path, inputs: &[&Path]) -> Result<(), Failure> {
    require_a_place_for(path, inputs)?;
    if import::is_anothers(path) {
        return Err(Failure::Message(format!(
            "{}: cannot write it: it belongs to another program",
            path.display()
        )));
    }
    Ok(())
}

pub fn write(path: &Path, bytes: Result<Vec<u8>, impl Display>) -> Result<(), Failure> {
    put(path, bytes, files::write)
}

/// In a browser it is downloaded.
pub fn hand_over(path: &Path, bytes: Result<Vec<u8>, impl Display>) -> Result<(), Failure> {
    put(path, bytes, files::hand_over)
}

fn put(
    path: &Path,
    bytes: Result<Vec<u8>, impl Display>,
    write: fn(&Path, &[u8]) -> io::Result<()>,
) -> Result<(), Failure> {
    let failure = |cause: &dyn Display| {
        Failure::Message(format!("{}: cannot write it: {cause}", path.display()))
    };
    write(path, &bytes.map_err(|cause| failure(&cause))?).map_err(|cause| failure(&cause))
}

/// Gives what to tell the player.
pub fn quick_save(folder: &Path, game: &Match) -> String {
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
pub fn quick_load(folder: &Path, name: &str) -> Result<Match, String> {
    let source =
        Source::file(&folder.join(name), "; F5 saves").map_err(|failure| failure.to_string());
    let game = source.and_then(|source| source.saved_game().map_err(|failure| failure.to_string()));
    game.map_err(|cause| cause.replacen(&folder.join(name).display().to_string(), name, 1))
}
