//! Why a file could not be imported.

use std::fmt;

use super::{LeftOut, RuleCount};
use crate::diagnostic::Diagnostic;
use crate::level::EditError;
use crate::location::Location;

/// A message lists so many names, and counts the rest.
const MOST_LISTED: usize = 20;

pub(super) type Outcome<T> = Result<T, ImportError>;

/// Why a file could not be imported. It may quote the file, so escape it for a terminal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportError {
    /// The file at fault, as it was resolved, unless that is the main one.
    pub file: Option<String>,
    /// The line and column, from 1, if the fault is in how the file is spelt.
    pub position: Option<(usize, usize)>,
    /// The cause.
    pub message: String,
    /// The path that could not be resolved, if that is the cause. A loader that has to wait for
    /// its files can fetch this one, and try again.
    pub unresolved: Option<String>,
    /// If it is not clear which cells are walls: rules to choose from, with how many each marks.
    pub candidates: Vec<RuleCount>,
}

impl ImportError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self {
            file: None,
            position: None,
            message: message.into(),
            unresolved: None,
            candidates: Vec::new(),
        }
    }

    /// Says in which part of its file the fault is, such as `layer "Ground"`.
    pub(super) fn within(self, part: impl fmt::Display) -> Self {
        if self.file.is_some() {
            self
        } else {
            Self { message: format!("{part}: {}", self.message), ..self }
        }
    }

    pub(super) fn in_file(self, path: &str) -> Self {
        Self { file: self.file.or_else(|| Some(path.into())), ..self }
    }

    /// Adds what each rule marked, and the first thing that a rule picked in vain.
    pub(super) fn after(self, rules: &[RuleCount], left_out: &[LeftOut]) -> Self {
        let counts: Vec<_> =
            rules.iter().map(|RuleCount { rule, cells }| format!("{rule} marks {cells}")).collect();
        let loss = left_out.first().map_or(
            String::new(),
            |LeftOut { name, first, floor, reason, .. }| {
                let first = Location::new(*floor, *first);
                format!(". \"{name}\" at {first} was left out: {reason}")
            },
        );
        let message = format!("{}: of its cells, {}{loss}", self.message, counts.join(", and "));
        Self { message, ..self }
    }
}

pub(super) fn refuse<T>(message: impl Into<String>) -> Outcome<T> {
    Err(ImportError::new(message))
}

/// Such as `"a", "b"`, or `none`.
pub(super) fn listed<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let mut seen = std::collections::BTreeSet::new();
    let mut names = names.filter(|name| seen.insert(*name));
    let first: Vec<_> =
        names.by_ref().take(MOST_LISTED).map(|name| format!("\"{name}\"")).collect();
    match names.count() {
        _ if first.is_empty() => "none".into(),
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

impl fmt::Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some((line, column))) => write!(f, "{file}:{line}:{column}: "),
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: "),
            (Some(file), None) => write!(f, "{file}: "),
            (None, None) => Ok(()),
        }?;
        f.write_str(&self.message)
    }
}

impl std::error::Error for ImportError {}

impl From<Diagnostic> for ImportError {
    fn from(Diagnostic { line, column, message, .. }: Diagnostic) -> Self {
        Self { position: Some((line, column)), ..Self::new(message) }
    }
}

impl From<EditError> for ImportError {
    fn from(error: EditError) -> Self {
        Self::new(error.to_string())
    }
}
