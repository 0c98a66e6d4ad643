//! Tiled and LDtk files on the disk.

use std::io;
use std::path::{Path, PathBuf};

use watchkeep_levels::{
    Diagnostic, ImportError, Imported, Importer, LeftOut, Rule, Severity, decode_text,
};

use crate::failure::{Failure, Findings};
use crate::files;
use crate::load::Source;

/// A one-line message offers so many rules.
const MOST_OFFERED: usize = 3;
const THEIR_ENDINGS: [&str; 8] = ["tmx", "tmj", "tsx", "tsj", "ldtk", "ldtkl", "json", "xml"];

impl Source {
    /// With the Tiled project that lies beside the map or above it. Also gives the files that it
    /// refers to, found or not.
    pub fn import(&self, importer: &Importer) -> (Result<Imported, ImportError>, Vec<PathBuf>) {
        let projects = files::nearest(&self.beside("."), is_a_project);
        let importer = projects.iter().take(1).fold(importer.clone(), Importer::with_project);
        let (mut result, references) = self.import_exactly(&importer);
        if let (Ok(imported), [first, _, ..]) = (&mut result, &projects[..])
            && references.contains(&self.beside(first))
        {
            let all = projects.join(", ");
            imported.notes.push(format!("Of the Tiled projects {all}, only the first was read."));
        }
        (result, references)
    }

    /// Likewise, with no project but the importer's own.
    pub fn import_exactly(
        &self,
        importer: &Importer,
    ) -> (Result<Imported, ImportError>, Vec<PathBuf>) {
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
        Failure::File(match (error.position, path) {
            (None, _) => Findings::about_the_whole(&name, diagnostics),
            (_, Some(path)) => {
                Findings::new(&name, &files::read(&path).unwrap_or_default(), diagnostics)
            }
            (_, None) => self.findings(diagnostics),
        })
    }

    /// For where a level is wanted, and no rules can be given. With its objects' fate, if asked.
    pub fn import_as_it_is(
        &self,
        tells_of_objects: bool,
    ) -> Result<(Imported, Vec<Diagnostic>), Failure> {
        let imported = self.import(&Importer::new()).0.map_err(|mut error| {
            let flags: Vec<_> = error
                .candidates
                .iter()
                .take(MOST_OFFERED)
                .map(|candidate| flag("--walls", &candidate.rule))
                .collect();
            if !flags.is_empty() && files::IN_BROWSER {
                error.message += "; in the map's editor, name the layer of walls \"Walls\"";
            } else if !flags.is_empty() {
                error.message += &format!(
                    "; make a level of it with `watchkeep import` and a rule such as {}",
                    flags.join(" or ")
                );
            }
            self.import_failure(&error)
        })?;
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

pub fn describe(LeftOut { name, reason, count, first, .. }: &LeftOut) -> String {
    let which = if *count == 1 {
        format!("\"{name}\" at")
    } else {
        format!("{count} × \"{name}\", the first at")
    };
    format!("{which} {first}: {reason}")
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
