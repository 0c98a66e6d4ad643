//! Reads a behaviour, and the files that it extends.

use std::path::Path;

use watchkeep::{Behavior, Error};
use watchkeep_games::builtin;
use watchkeep_levels::{Diagnostic, decode_text};

use crate::failure::Failure;
use crate::files;
use crate::source::Source;

impl Source {
    pub fn behavior(&self) -> Result<Behavior, Failure> {
        self.behavior_noting_bases(|_| {})
    }

    /// `note` is given the path of each base file just before it is read, even if it is missing.
    pub fn behavior_noting_bases(&self, mut note: impl FnMut(&Path)) -> Result<Behavior, Failure> {
        let text = decode_text(&self.bytes).map_err(|error| self.failure(error))?;
        let folder = self.path().and_then(Path::parent).unwrap_or(Path::new(""));
        let read = |name: &str| {
            let path = folder.join(name);
            note(&path);
            base_text(name, &path)
        };
        Behavior::from_toml_with(&text, read).map_err(|error| match error {
            Error::Behavior { line, column, message, others, .. } => {
                let others = others.into_iter().map(|it| (it.line, it.column, it.message));
                let errors = [(line, column, message)].into_iter().chain(others);
                let errors =
                    errors.map(|(line, column, text)| Diagnostic::error(line, column, text));
                Failure::File(self.findings(errors.collect()))
            }
            other => Failure::message(other),
        })
    }
}

/// The file at `path`, or failing that the built-in behaviour called `name`.
pub fn base_text(name: &str, path: &Path) -> Result<String, String> {
    if !files::is_file(path) {
        let text = builtin::behavior_named(name).map(|behavior| behavior.source().to_owned());
        return text.ok_or_else(|| format!("there is no file {}", path.display()));
    }
    let bytes = files::read(path).map_err(|error| error.to_string())?;
    decode_text(&bytes).map_err(|error| error.message)
}
