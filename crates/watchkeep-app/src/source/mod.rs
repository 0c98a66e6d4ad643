//! Turns the names that users give into levels, behaviours, saves and recordings.

pub mod behavior;
pub mod import;
mod saved;
pub mod watch;

use std::io;
use std::path::{Path, PathBuf};

use watchkeep::Behavior;
use watchkeep_games::builtin::{self, LEVELS};
use watchkeep_games::sentry::{Game, behavior_of};
use watchkeep_levels::{Diagnostic, Importer, Level, LevelFile, Severity};

use crate::failure::{Failure, Findings};
use crate::files;
use crate::output::printable;
use crate::source::import::{ImportOptions, whole_file};

/// The level that is opened and saved when none is named.
pub const DEFAULT_FILE: &str = "map.txt";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A place in [`LEVELS`].
    Builtin(usize),
    File(PathBuf),
    /// A file in another program's format, which is never saved over.
    Imported(PathBuf),
    Unsaved,
}

impl Origin {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Imported(path) => Some(path),
            Self::Builtin(_) | Self::Unsaved => None,
        }
    }
}

/// A level, and where it came from.
#[derive(Clone, Debug)]
pub struct Opened {
    pub level: Level,
    pub origin: Origin,
    /// What the file's reader left out or had to guess, a line each.
    pub warnings: Vec<String>,
    /// How its file was read, and is read again when it changes.
    pub options: ImportOptions,
}

impl Opened {
    pub fn new(level: Level, origin: Origin) -> Self {
        Self { level, origin, warnings: Vec::new(), options: ImportOptions::default() }
    }

    pub fn builtin(index: usize) -> Self {
        Self::new(LEVELS[index].level(), Origin::Builtin(index))
    }

    /// For a level that came in a save.
    pub fn of(level: &Level) -> Self {
        let builtin = LEVELS.iter().position(|builtin| builtin.level() == *level);
        Self::new(level.clone(), builtin.map_or(Origin::Unsaved, Origin::Builtin))
    }

    /// The place in [`LEVELS`] of the built-in level after this one.
    pub fn next(&self) -> Option<usize> {
        match self.origin {
            Origin::Builtin(index) if index + 1 < LEVELS.len() => Some(index + 1),
            _ => None,
        }
    }

    pub fn name(&self) -> String {
        match (self.level.title(), &self.origin) {
            ("", Origin::File(path) | Origin::Imported(path)) => files::short_name(path),
            ("", _) => "Untitled".into(),
            (title, _) => printable(title),
        }
    }

    pub fn game(&self, behavior: &Behavior) -> Result<Game, Failure> {
        Game::new(self.level.clone(), behavior).map_err(Failure::message)
    }

    /// With the level's own behaviour, unless another is named.
    pub fn game_with_named(&self, behavior_name: Option<&Path>) -> Result<Game, Failure> {
        let Some(name) = behavior_name else { return self.game(&behavior_of(&self.level)) };
        self.game(&behavior(name)?)
            .map_err(|cause| Failure::Message(format!("{}: {cause}", name.display())))
    }
}

/// How finished a level has to be.
#[derive(Clone, Copy)]
pub enum Need {
    Terrain,
    /// It may be unfinished, but its objects matter, so those that were left out are reported.
    Editable,
    Playable,
    /// Playable, unless its format can hold nothing but terrain.
    Finished,
}

/// The bytes of a level or a behaviour, with the name to report them under.
#[derive(Clone)]
pub struct Source {
    pub name: String,
    pub bytes: Vec<u8>,
    pub options: ImportOptions,
    origin: Origin,
}

impl Source {
    fn new(name: String, bytes: Vec<u8>, origin: Origin) -> Self {
        Self { name, bytes, options: ImportOptions::default(), origin }
    }

    pub fn with_options(self, options: ImportOptions) -> Self {
        Self { options, ..self }
    }

    pub fn file(path: &Path, advice_if_missing: &str) -> Result<Self, Failure> {
        let name = path.display().to_string();
        match files::read(path) {
            Ok(bytes) => Ok(Self::new(name, bytes, Origin::File(path.to_owned()))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Failure::Message(format!("{name}: there is no such file{advice_if_missing}")))
            }
            Err(error) => Err(Failure::Message(format!("{name}: cannot read it: {error}"))),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.origin.path()
    }

    /// A level's title may begin with the same mark, but a level has lines and no zero bytes.
    pub fn is_save_or_recording(&self) -> bool {
        let is_text = || {
            !self.bytes.contains(&0) && self.bytes.iter().any(|byte| matches!(byte, b'\n' | b'\r'))
        };
        self.bytes.starts_with(files::BINARY_MARK) && !is_text()
    }

    /// A file, or failing that a built-in level.
    pub fn level(path: &Path) -> Result<Self, Failure> {
        let Some(index) = builtin_name(path).and_then(builtin::level_named) else {
            let names = LEVELS.map(|level| level.name).join(", ");
            return Self::file(path, &format!("; the built-in levels are {names}"));
        };
        let (name, bytes) = (LEVELS[index].name.into(), LEVELS[index].text.into());
        Ok(Self::new(name, bytes, Origin::Builtin(index)))
    }

    /// `map.txt` in the current folder if there is one, or else the first built-in level.
    pub fn default_level() -> Result<Self, Failure> {
        let file = Path::new(DEFAULT_FILE);
        Self::level(if file.exists() { file } else { Path::new(LEVELS[0].name) })
    }

    /// The level with its warnings, or the errors that stand in its way.
    pub fn open(&self, need: Need) -> Result<(Opened, Findings), Failure> {
        if self.is_save_or_recording() {
            let advice = if files::IN_BROWSER {
                "the menu opens saves and recordings"
            } else {
                "`watchkeep resume` opens a save, and `watchkeep replay` a recording"
            };
            return Err(Failure::Message(format!("{}: this is no level; {advice}", self.name)));
        }
        if Importer::is_for(&self.bytes) {
            return self.open_imported(need);
        }
        let file = LevelFile::parse(&self.bytes)
            .map_err(|error| Failure::File(self.findings(error.diagnostics)))?;
        let findings = self.findings(match need {
            Need::Terrain | Need::Editable => file.warnings().to_vec(),
            Need::Finished if file.is_imported() => file.warnings().to_vec(),
            Need::Playable | Need::Finished => file.check(),
        });
        if findings.has_errors() {
            return Err(Failure::File(findings));
        }
        let warnings = self.findings(file.warnings().to_vec()).lines();
        let origin = match self.origin.clone() {
            Origin::File(path) if file.is_imported() => Origin::Imported(path),
            other => other,
        };
        Ok((Opened { warnings, ..Opened::new(file.into_level(), origin) }, findings))
    }

    fn open_imported(&self, need: Need) -> Result<(Opened, Findings), Failure> {
        let (imported, notes) = self.import_as_a_level(!matches!(need, Need::Terrain))?;
        let warnings = Findings::about_the_whole(&self.name, notes.clone()).lines();
        let is_to_be_played = match need {
            Need::Terrain | Need::Editable => false,
            Need::Playable => true,
            Need::Finished => {
                imported.level.floors().iter().any(|it| it.markers().next().is_some())
            }
        };
        let problems = if is_to_be_played { imported.problems() } else { Vec::new() };
        let cells = imported.placement.subdivision();
        let scale = (is_to_be_played && cells > 1).then(|| {
            let cause = "the stealth game takes each cell for a tile";
            whole_file(
                Severity::Warning,
                format!("{cause}, so everyone sees and walks 1/{cells} as far"),
            )
        });
        let problems =
            problems.into_iter().map(|problem| whole_file(problem.severity, problem.message));
        let findings =
            Findings::about_the_whole(&self.name, problems.chain(scale).chain(notes).collect());
        if findings.has_errors() {
            return Err(Failure::File(findings));
        }
        let origin = self.path().map_or(Origin::Unsaved, |path| Origin::Imported(path.into()));
        Ok((
            Opened { level: imported.level, origin, warnings, options: self.options.clone() },
            findings,
        ))
    }

    /// As [`Source::open`], with the warnings sent to standard error.
    pub fn open_aloud(&self, need: Need) -> Result<Opened, Failure> {
        let (opened, warnings) = self.open(need)?;
        warnings.print();
        Ok(opened)
    }

    pub fn failure(&self, error: Diagnostic) -> Failure {
        Failure::File(self.findings(vec![error]))
    }

    pub fn findings(&self, diagnostics: Vec<Diagnostic>) -> Findings {
        Findings::new(&self.name, &self.bytes, diagnostics)
    }
}

/// Opens the level aloud, and begins its game as [`Opened::game_with_named`] does.
pub fn game(level: &Source, behavior_name: Option<&Path>) -> Result<Game, Failure> {
    level.open_aloud(Need::Playable)?.game_with_named(behavior_name)
}

/// A file, or failing that a built-in behaviour.
pub fn behavior(path: &Path) -> Result<Behavior, Failure> {
    behavior_noting_bases(path, |_| {})
}

/// The same, and `note` is given the path of each file that it extends.
pub fn behavior_noting_bases(path: &Path, note: impl FnMut(&Path)) -> Result<Behavior, Failure> {
    if let Some(stock) = builtin_name(path).and_then(builtin::behavior_named) {
        return Ok(stock);
    }
    let names = builtin::behavior_names().join(", ");
    Source::file(path, &format!("; the built-in behaviours are: {names}"))?
        .behavior_noting_bases(note)
}

/// A user's own file comes before a built-in of the same name.
fn builtin_name(path: &Path) -> Option<&str> {
    path.to_str().filter(|_| !path.is_file())
}
