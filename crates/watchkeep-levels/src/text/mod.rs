//! The level file: a picture in plain text, then an optional TOML section after a line `---`.

mod outline;
mod picture;
mod range;
mod section;
mod spelling;
mod v1;
mod write;

use crate::decode::decode_text;
use crate::diagnostic::{Diagnostic, ParseError};
use crate::level::Level;
use crate::moving_ai;
use crate::playable::Problem;
use outline::Outline;

const SEPARATOR: &str = "---";

/// What a file said that is no part of the level, kept so that saving loses none of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes {
    /// In the file's order, each with its `;`.
    comments: Vec<(Anchor, String)>,
    /// The text after the separator, as it was typed.
    section: Option<String>,
}

/// Where a comment line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Anchor {
    Top,
    AboveRow(usize),
    Bottom,
}

/// Whether a text whose first line could begin XML or JSON is a level with that line as its title.
pub(crate) fn is_a_picture(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with(';'));
    let has_a_row = lines.nth(1).is_some_and(|line| !outline::reads_as_title(line));
    // An XML comment may begin with a row of `#`, but then the file ends as XML does.
    has_a_row
        && (!text.trim_end().ends_with(['>', '}']) || LevelFile::parse(text.as_bytes()).is_ok())
}

/// A level as it was read, with the means to point at its place in the file.
#[derive(Clone, Debug)]
pub struct LevelFile {
    level: Level,
    warnings: Vec<Diagnostic>,
    /// The line of each row. There is at least one.
    row_lines: Vec<usize>,
    indent: usize,
    is_imported: bool,
}

impl LevelFile {
    /// Reads a level file or a Moving AI map. The level need not be finished;
    /// [`LevelFile::check`] says if it is.
    ///
    /// # Errors
    /// The file is broken, or past a limit.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        let text = decode_text(bytes)?;
        if moving_ai::map::is_map(&text) {
            let (level, row_lines) = moving_ai::map::read(&text)?;
            return Ok(Self {
                level,
                warnings: Vec::new(),
                row_lines,
                indent: 0,
                is_imported: true,
            });
        }
        let outline = Outline::of(&text)?;
        let (mut level, warnings) =
            picture::read(&outline).map_err(|diagnostics| ParseError { diagnostics })?;
        level.set_title(outline.title.map_or("", |title| title.text));
        level.notes.comments = outline.comments;
        if let Some(section) = outline.section {
            section::read(section, &mut level)?;
        }
        let row_lines = outline.rows.iter().map(|row| row.number).collect();
        Ok(Self { level, warnings, row_lines, indent: outline.indent, is_imported: false })
    }

    /// The level.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The level, without the rest.
    pub fn into_level(self) -> Level {
        self.level
    }

    /// Whether the file was in another program's format, which [`Level::to_text`] does not write.
    pub fn is_imported(&self) -> bool {
        self.is_imported
    }

    /// What was odd about the text, such as a short row.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Those warnings and the level's [`problems`](Level::problems), errors first.
    pub fn check(&self) -> Vec<Diagnostic> {
        let locate = |Problem { severity, cell, message }| {
            let cell = cell.unwrap_or_default();
            let (line, column) =
                (self.row_lines[cell.y as usize], self.indent + cell.x as usize + 1);
            Diagnostic { line, column, severity, message }
        };
        let mut all: Vec<_> = self.level.problems().into_iter().map(locate).collect();
        all.extend_from_slice(&self.warnings);
        all.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.line, diagnostic.column));
        all
    }
}
