//! Sorts a file's lines into title, comments, rows and section.

use watchkeep::Grid;

use super::{Anchor, SEPARATOR};
use crate::diagnostic::Diagnostic;
use crate::tile::{Marker, Tile};

const MAX_COMMENTS: usize = 100_000;
const MAX_ROWS: usize = Grid::MAX_SIDE as usize;

/// Some text, and the number of the line on which it begins.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub title: Option<Line<'a>>,
    /// At least one, without their indent and trailing white space.
    pub rows: Vec<Line<'a>>,
    /// In characters.
    pub indent: usize,
    pub comments: Vec<(Anchor, String)>,
    pub section: Option<Line<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(file: &'a str) -> Result<Self, Diagnostic> {
        let mut outline = Self::default();
        // Blank lines are rows only if another row follows.
        let mut blank_lines = Vec::new();
        let mut rest = file;
        for (whole, number) in file.split_inclusive('\n').zip(1..) {
            rest = &rest[whole.len()..];
            let (text, trimmed) = (whole.trim_end(), whole.trim());
            let is_first = outline.title.is_none() && outline.rows.is_empty();
            if trimmed == SEPARATOR {
                outline.section = Some(Line { number: number + 1, text: rest });
                break;
            } else if trimmed.is_empty() {
                if !outline.rows.is_empty() && blank_lines.len() < MAX_ROWS {
                    blank_lines.push(Line { number, text });
                }
            } else if trimmed.starts_with(';') {
                let above = Anchor::AboveRow(outline.rows.len() + blank_lines.len());
                outline.add_comment(if is_first { Anchor::Top } else { above }, number, trimmed)?;
            } else if is_first && reads_as_title(trimmed) {
                outline.title = Some(Line { number, text: trimmed });
            } else {
                outline.rows.append(&mut blank_lines);
                outline.rows.push(Line { number, text });
                if let Some(row) = outline.rows.get(MAX_ROWS) {
                    let limit = format!("a level has at most {MAX_ROWS} rows; make it smaller");
                    return Err(Diagnostic::error(row.number, 1, limit));
                }
            }
        }
        outline.finish()
    }

    fn add_comment(&mut self, anchor: Anchor, line: usize, text: &str) -> Result<(), Diagnostic> {
        if self.comments.len() == MAX_COMMENTS {
            let limit = format!("a level has at most {MAX_COMMENTS} comment lines");
            return Err(Diagnostic::error(line, 1, limit));
        }
        self.comments.push((anchor, text.into()));
        Ok(())
    }

    fn finish(mut self) -> Result<Self, Diagnostic> {
        let Some(first) = self.rows.first().map(|row| row.text) else {
            let advice = match self.section {
                Some(_) => "the picture goes above the line ---, which begins the settings",
                None => "draw one with # for wall and . for floor",
            };
            return Err(match self.title {
                Some(Line { number, .. }) => {
                    let cause = "this line reads as a title, and no picture follows it";
                    Diagnostic::error(number, 1, format!("{cause}; {advice}"))
                }
                None => Diagnostic::error(1, 1, format!("the file holds no picture; {advice}")),
            });
        };
        let shared_with_first = |row: &Line<'_>| {
            let pairs = row.text.chars().zip(first.chars());
            let same_width = |a, b| (a == '\t') == (b == '\t');
            pairs
                .take_while(|&(a, b)| a.is_whitespace() && b.is_whitespace() && same_width(a, b))
                .count()
        };
        let drawn_rows = self.rows.iter().filter(|row| !row.text.is_empty());
        self.indent = drawn_rows.map(shared_with_first).min().unwrap_or(0);
        for row in &mut self.rows {
            let start = row.text.char_indices().nth(self.indent).map_or(0, |(offset, _)| offset);
            row.text = &row.text[start..];
        }
        let below_the_picture = Anchor::AboveRow(self.rows.len());
        for (anchor, _) in self.comments.iter_mut().filter(|(at, _)| *at >= below_the_picture) {
            *anchor = Anchor::Bottom;
        }
        Ok(self)
    }
}

pub(super) fn is_foreign(symbol: char) -> bool {
    Tile::from_symbol(symbol).is_none() && Marker::from_symbol(symbol).is_none()
}

/// A first line is a title if it holds a character that no picture has, and fewer than half of
/// its other non-blank characters are terrain. So a first row with a typo stays a row.
pub(super) fn reads_as_title(line: &str) -> bool {
    let marks = || line.chars().filter(|c| !c.is_whitespace());
    let terrain = marks().filter(|c| matches!(c, '#' | '.' | '~')).count();
    marks().any(is_foreign) && (terrain == 0 || 2 * terrain < marks().count() - 1)
}
