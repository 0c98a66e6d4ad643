//! What is wrong with a behaviour file, and where.

use std::ops::Range;

use crate::error::Error;

pub(super) struct Fault {
    offset: usize,
    message: String,
}

pub(super) fn fault<T>(span: Range<usize>, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { offset: span.start, message: message.into() })
}

impl Fault {
    pub fn locate(self, text: &str) -> Error {
        let (line, column) = Lines::of(text).place(self.offset);
        Error::Behavior { line, column, message: self.message }
    }
}

/// Turns offsets in a text into places that a person can find.
pub(super) struct Lines<'t> {
    text: &'t str,
    starts: Vec<usize>,
}

impl<'t> Lines<'t> {
    pub fn of(text: &'t str) -> Self {
        let breaks = text.match_indices('\n').map(|(offset, _)| offset + 1);
        Self { text, starts: [0].into_iter().chain(breaks).collect() }
    }

    /// From 1.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|&start| start <= offset)
    }

    /// The line, and the column in characters from 1.
    pub fn place(&self, offset: usize) -> (usize, usize) {
        let line = self.line(offset);
        let before = &self.text[self.starts[line - 1]..self.text.floor_char_boundary(offset)];
        (line, 1 + before.chars().count())
    }
}

/// The known name that was most likely meant, if any is like it.
pub(super) fn nearest<'k>(name: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let name: String = name.chars().take(128).flat_map(char::to_lowercase).collect();
    let likeness = |known: &'k str| {
        let edits = strsim::normalized_damerau_levenshtein(&name, known);
        (f64::midpoint(edits, strsim::jaro_winkler(&name, known)), known)
    };
    let best = known.into_iter().map(likeness).min_by(|a, b| b.0.total_cmp(&a.0));
    best.filter(|&(likeness, _)| likeness >= 0.6).map(|(_, known)| known)
}

/// The TOML reader's words, and ours.
const PLAINER: [(&str, &str); 9] = [
    ("expected i64", "expected a whole number"),
    ("expected f64", "expected a number"),
    ("expected a sequence", "expected a list in [ ]"),
    (
        "invalid type: unit variant, expected newtype variant",
        "this action needs a value, as in { flock = true }",
    ),
    (
        "wanted exactly 1 element, more than 1 element",
        "each action has braces of its own, as in [{ vx = 1 }, { vy = 2 }]",
    ),
    ("wanted exactly 1 element, found 0 elements", "these braces hold no action"),
    (
        "wanted string or table",
        "expected a word in quotes, as in sees = \"anyone\" or do = [\"stop\"]",
    ),
    (
        "expected table, found",
        "this action is just a word in quotes, as in [\"chase\"], and takes no",
    ),
    (
        "invalid unquoted key",
        "a name with other letters goes in quotes, as in [states.\"é\"]; this is an invalid unquoted key",
    ),
];

/// A message may quote a key, which may be as long as the file.
const LONGEST_MESSAGE: usize = 800;

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        let cut = error.message().chars().take(LONGEST_MESSAGE).collect();
        let message = PLAINER.iter().fold(cut, |text: String, (old, new)| text.replace(old, new));
        let message = with_nearest_key(&message).unwrap_or(message);
        Self { offset: error.span().map_or(0, |span| span.start), message }
    }
}

/// For a message such as "unknown field `a`, expected one of `b`, `c`".
fn with_nearest_key(message: &str) -> Option<String> {
    let (unknown, expected) = message.strip_prefix("unknown ")?.rsplit_once("`, expected ")?;
    let meant = nearest(unknown.split_once('`')?.1, expected.split('`').skip(1).step_by(2))?;
    Some(format!("unknown {unknown}`; did you mean `{meant}`? It takes {expected}"))
}
