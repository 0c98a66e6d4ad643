//! A fault at a place in a file.

use std::fmt;

/// Whether a fault stops a level from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// It does.
    Error,
    /// It does not, but it is probably a mistake.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// A fault at a place in a file, as the file was typed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {severity}: {message}")]
#[non_exhaustive]
pub struct Diagnostic {
    /// The line, from 1.
    pub line: usize,
    /// The column, in characters from 1.
    pub column: usize,
    /// How bad it is.
    pub severity: Severity,
    /// The cause, and what to do. It may quote the file, so escape it for a terminal.
    pub message: String,
}

impl Diagnostic {
    /// An error at that line and column.
    pub fn error(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self { line, column, severity: Severity::Error, message: message.into() }
    }

    /// A warning at that line and column.
    pub fn warning(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(line, column, message) }
    }

    /// An error at a byte offset of a text whose lines end in `\n`.
    pub(crate) fn at_offset(text: &str, offset: usize, message: impl Into<String>) -> Self {
        let lines = text[..text.floor_char_boundary(offset)].split('\n').zip(1..);
        let (last, line) = lines.last().unwrap_or(("", 1));
        Self::error(line, last.chars().count() + 1, message)
    }
}

/// Why a level file could not be read. It shows as its first error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// One or more errors in the order of the file, up to a screenful.
    pub diagnostics: Vec<Diagnostic>,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.first().map_or(Ok(()), |first| first.fmt(f))
    }
}

impl std::error::Error for ParseError {}

impl From<Diagnostic> for ParseError {
    fn from(error: Diagnostic) -> Self {
        Self { diagnostics: vec![error] }
    }
}
