//! Tiled and LDtk files on the disk.

use std::io;
use std::path::{Path, PathBuf};

use watchkeep_levels::{
    Diagnostic, ImportError, Imported, Importer, LeftOut, Level, Location, Marker, Rule, Severity,
    decode_text,
};

use crate::failure::{Failure, Findings};
use crate::files;
use crate::source::Source;

/// A one-line message offers so many rules.
const MOST_OFFERED: usize = 3;
const THEIR_ENDINGS: [&str; 9] =
    ["tmx", "tmj", "tsx", "tsj", "world", "ldtk", "ldtkl", "json", "xml"];

/// What the user has said about how to read a Tiled or LDtk file.
#[derive(Clone, Debug, Default)]
pub struct ImportOptions {
    pub importer: Importer,
    /// Otherwise it is the Tiled project that lies beside the map or above it.
    pub project: Option<PathBuf>,
    pub start: Option<Location>,
    pub gem: Option<Location>,
}

impl Source {
    /// Also gives the files that it refers to, found or not.
    pub fn import(&self) -> (Result<Imported, ImportError>, Vec<PathBuf>) {
        let projects = match &self.options.project {
            Some(path) => {
                vec![std::path::absolute(path).unwrap_or(path.clone()).to_string_lossy().into()]
            }
            None => files::nearest(&self.beside("."), is_a_project),
        };
        let mut importer = self.options.importer.clone();
        if self.path().and_then(Path::extension).is_some_and(|it| it.eq_ignore_ascii_case("world"))
        {
            importer = importer.with_file_names(files::nearest(&self.beside("."), |_| true));
        }
        let importer = projects.iter().take(1).fold(importer, Importer::with_project);
        let (mut result, references) = self.import_with(&importer);
        if let (Ok(imported), [first, _, ..]) = (&mut result, &projects[..])
            && references.contains(&self.beside(first))
        {
            let all = projects.join(", ");
            imported.notes.push(format!("Of the Tiled projects {all}, only the first was read."));
        }
        (result, references)
    }

    /// Puts the start and the gem where the options say.
    pub fn place_markers(&self, level: &mut Level) -> Result<(), Failure> {
        let ImportOptions { start, gem, .. } = self.options;
        for (flag, marker, at) in [("--start", Marker::Start, start), ("--gem", Marker::Gem, gem)] {
            let Some(at @ Location { floor, cell }) = at else { continue };
            let grid = level.floors().get(floor).map(|floor| floor.grid());
            if grid.is_some_and(|grid| grid.contains(cell) && grid.is_wall(cell)) {
                return Err(Failure::Message(format!("{flag}: {at} is a wall")));
            }
            let placed = level.on_floor(floor).and_then(|mut floor| floor.place(marker, cell));
            placed.map_err(|cause| Failure::Message(format!("{flag}: {cause}")))?;
        }
        Ok(())
    }

    fn import_with(&self, importer: &Importer) -> (Result<Imported, ImportError>, Vec<PathBuf>) {
        let mut references = Vec::new();
        let resolve = |reference: &str| {
            let path = self.beside(reference);
            references.push(path.clone());
            // A map from a stranger may name a device or a pipe, which would never end.
            if path.exists() && !files::is_file(&path) {
                return Err("it is not a file".into());
            }
            match files::read(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    Err(format!("there is no file {}", path.display()))
                }
                result => result.map_err(|error| error.to_string()),
            }
        };
        (importer.read(&self.bytes, resolve), references)
    }

    /// Names the file at fault, and quotes its line if the fault has one.
    pub fn import_failure(&self, error: &ImportError) -> Failure {
        let (line, column) = error.position.unwrap_or((1, 1));
        let diagnostics = vec![Diagnostic::error(line, column, &error.message)];
        let path = error.file.as_deref().map(|file| self.beside(file));
        let name = path.as_ref().map_or(self.name.clone(), |path| path.display().to_string());
        let mut findings = match (error.position, path) {
            (None, _) => Findings::about_the_whole(&name, diagnostics),
            (_, Some(path)) => {
                Findings::new(&name, &files::read(&path).unwrap_or_default(), diagnostics)
            }
            (_, None) => self.findings(diagnostics),
        };
        findings.candidates = error.candidates.clone();
        Failure::File(findings)
    }

    /// For where a level is wanted, with its warnings. They tell of its objects' fate, if asked.
    pub fn import_as_a_level(
        &self,
        tells_of_objects: bool,
    ) -> Result<(Imported, Vec<Diagnostic>), Failure> {
        let mut imported = self.import().0.map_err(|mut error| {
            let flags: Vec<_> = error
                .candidates
                .iter()
                .take(MOST_OFFERED)
                .map(|candidate| flag("--walls", &candidate.rule))
                .collect();
            if !flags.is_empty() && !files::IN_BROWSER {
                error.message += &format!(
                    "; give a rule such as {}, or see them all with `watchkeep import`",
                    flags.join(" or ")
                );
            }
            self.import_failure(&error)
        })?;
        self.place_markers(&mut imported.level)?;
        let left_out = imported
            .left_out
            .iter()
            .filter(|left_out| tells_of_objects || left_out.is_terrain)
            .map(|left_out| format!("Left out: {}.", describe(left_out)));
        let notes = imported
            .notes
            .iter()
            .cloned()
            .chain(left_out)
            .map(|note| whole_file(Severity::Warning, note))
            .collect();
        Ok((imported, notes))
    }

    fn beside(&self, reference: &str) -> PathBuf {
        self.path().and_then(Path::parent).unwrap_or(Path::new("")).join(reference)
    }
}

/// macOS leaves a `._NAME` beside each file that it copies to another kind of disk.
fn is_a_project(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".tiled-project") && !name.starts_with("._")
}

pub fn whole_file(severity: Severity, message: String) -> Diagnostic {
    let mut diagnostic = Diagnostic::error(1, 1, message);
    diagnostic.severity = severity;
    diagnostic
}

/// Ready to paste into a shell.
pub fn flag(name: &str, rule: &Rule) -> String {
    let rule = rule.to_string();
    if rule.chars().all(|letter| letter.is_alphanumeric() || ":=,._-/".contains(letter)) {
        format!("{name} {rule}")
    } else {
        format!("{name} '{}'", rule.replace('\'', r"'\''"))
    }
}

pub fn describe(LeftOut { name, reason, count, first, floor, .. }: &LeftOut) -> String {
    let which = if *count == 1 {
        format!("\"{name}\" at")
    } else {
        format!("{count} × \"{name}\", the first at")
    };
    format!("{which} {}: {reason}", Location::new(*floor, *first))
}

/// Whether another program made the file, so that no level of ours may take its place.
pub fn is_anothers(path: &Path) -> bool {
    let ends_as_theirs =
        |ending: &&str| path.extension().is_some_and(|its| its.eq_ignore_ascii_case(ending));
    files::is_file(path)
        && files::read(path).is_ok_and(|bytes| {
            // One that is too large or too damaged to read still holds their work.
            Importer::is_for(&bytes)
                || (THEIR_ENDINGS.iter().any(ends_as_theirs) && decode_text(&bytes).is_err())
                || watchkeep_levels::LevelFile::parse(&bytes).is_ok_and(|file| file.is_imported())
        })
}
