//! The Moving AI benchmark formats: maps, and scenarios that list path queries for them.

pub(crate) mod map;
mod scenario;

pub use scenario::{Scenario, ScenarioRow};

/// The lines that are not blank, each with its number.
fn filled_lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty())
}

/// The column, from 1, at which a slice of the line begins.
fn column_of(line: &str, part: &str) -> usize {
    line[..part.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1
}
