//! What a user did wrong, and how it reaches Godot's log.

use std::fmt;

use godot::global::{Error, PrintLevel, PrintRecord, PrintSource, print_custom};
use godot::prelude::*;

/// A cause, as a sentence without its capital and full stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem(pub String);

pub type Outcome<T = ()> = Result<T, Problem>;

pub fn refuse<T>(cause: impl Into<String>) -> Outcome<T> {
    Err(Problem(cause.into()))
}

impl From<watchkeep::Error> for Problem {
    fn from(error: watchkeep::Error) -> Self {
        Self(error.to_string())
    }
}

/// A problem, with the code that a method returns for it.
pub struct Failure {
    pub problem: Problem,
    pub code: Error,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        problem.with_code(Error::FAILED)
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Problem {
    pub fn with_code(self, code: Error) -> Failure {
        Failure { problem: self, code }
    }

    /// The whole sentence, for a configuration warning.
    pub fn sentence(&self) -> GString {
        let mut letters = self.0.chars();
        let capital = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase));
        GString::from(&format!("{capital}{}.", letters.as_str()))
    }

    /// Logs it as an error of that node.
    pub fn log(&self, node: &Node) {
        log_error(&path_of(node), self);
    }

    /// Logs it as a warning about that node.
    pub fn warn(&self, node: &Node) {
        log_at(PrintLevel::Warn, &format!("{}: {self}", path_of(node)), "Watchkeep", 0);
    }
}

pub fn log_error(subject: &str, problem: &Problem) {
    log_at(PrintLevel::Error, &format!("{subject}: {problem}"), "Watchkeep", 0);
}

/// Godot shows the file and line as the message's origin, in place of this crate's source.
pub fn log_at(level: PrintLevel, message: &str, file: &str, line: u32) {
    let source = Some(PrintSource { function: "Watchkeep", file, line });
    print_custom(PrintRecord { level, message, rationale: None, source, editor_notify: false });
}

fn path_of(node: &Node) -> String {
    match node.is_inside_tree() {
        true => node.get_path().to_string(),
        false => format!("{} \"{}\"", node.get_class(), node.get_name()),
    }
}
