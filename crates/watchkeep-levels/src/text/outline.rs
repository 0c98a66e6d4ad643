//! Sorts a file's lines into title, pictures and section.

use watchkeep::Grid;

use super::{Anchor, Comments, HEADING, Origin, SEPARATOR};
use crate::diagnostic::Diagnostic;
use crate::level::{EditError, Level};
use crate::tile::{Marker, Tile};

const MAX_COMMENTS: usize = 100_000;
const MAX_ROWS: usize = Grid::MAX_SIDE as usize;

/// Some text, and the number of the line on which it begins.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

pub(super) struct Outline<'a> {
    pub title: Option<Line<'a>>,
    /// One for each floor. There is at least one.
    pub pictures: Vec<Picture<'a>>,
    pub section: Option<Line<'a>>,
}

#[derive(Default)]
pub(super) struct Picture<'a> {
    pub heading: Option<Line<'a>>,
    /// At least one, without their indent and trailing white space.
    pub rows: Vec<Line<'a>>,
    /// In characters.
    pub indent: usize,
    pub comments: Comments,
}

impl<'a> Outline<'a> {
    pub fn of(file: &'a str) -> Result<Self, Diagnostic> {
        let mut outline = Self { title: None, pictures: Vec::new(), section: None };
        let mut picture = Picture::default();
        // Blank lines are rows only if another row follows.
        let mut blank_lines = Vec::new();
        let (mut rest, mut comments) = (file, 0);
        for (whole, number) in file.split_inclusive('\n').zip(1..) {
            rest = &rest[whole.len()..];
            let (text, trimmed) = (whole.trim_end(), whole.trim());
            let is_begun = picture.heading.is_some() || !picture.rows.is_empty();
            let is_first = outline.title.is_none() && !is_begun;
            if trimmed == SEPARATOR {
                outline.section = Some(Line { number: number + 1, text: rest });
                break;
            } else if trimmed.is_empty() {
                if !picture.rows.is_empty() && blank_lines.len() < MAX_ROWS {
                    blank_lines.push(Line { number, text });
                }
            } else if trimmed.starts_with(';') {
                comments += 1;
                if comments > MAX_COMMENTS {
                    let limit = format!("a level has at most {MAX_COMMENTS} comment lines");
                    return Err(Diagnostic::error(number, 1, limit));
                }
                let above = Anchor::AboveRow(picture.rows.len() + blank_lines.len());
                picture.comments.push((if is_first { Anchor::Top } else { above }, trimmed.into()));
            } else if is_first && reads_as_title(trimmed) {
                outline.title = Some(Line { number, text: trimmed });
            } else if trimmed.starts_with(HEADING) {
                if is_begun {
                    outline.add(std::mem::take(&mut picture))?;
                    blank_lines.clear();
                }
                picture.set_heading(Line { number, text: trimmed });
            } else {
                picture.rows.append(&mut blank_lines);
                picture.rows.push(Line { number, text });
                if let Some(row) = picture.rows.get(MAX_ROWS) {
                    let limit = format!("a level has at most {MAX_ROWS} rows; make it smaller");
                    return Err(Diagnostic::error(row.number, 1, limit));
                }
            }
        }
        outline.add(picture)?;
        outline.settle_first_heading()?;
        Ok(outline)
    }

    fn add(&mut self, mut picture: Picture<'a>) -> Result<(), Diagnostic> {
        match picture.heading {
            Some(Line { number, .. }) if self.pictures.len() == Level::MAX_FLOORS => {
                return Err(Diagnostic::error(number, 1, EditError::TooManyFloors.to_string()));
            }
            Some(Line { number, .. }) if picture.rows.is_empty() => {
                let cause = "this line begins a floor, and no picture follows it";
                return Err(Diagnostic::error(
                    number,
                    1,
                    format!("{cause}; draw one or remove it"),
                ));
            }
            None if picture.rows.is_empty() => return Err(self.no_picture()),
            _ => picture.trim(),
        }
        self.pictures.push(picture);
        Ok(())
    }

    /// A first line such as `=== Keep ===` is the title of a level with one floor, and the ground
    /// floor's heading in a level with several.
    fn settle_first_heading(&mut self) -> Result<(), Diagnostic> {
        match &mut self.pictures[..] {
            [Picture { heading: Some(Line { number, .. }), .. }] => {
                let cause = "a line that begins with === names one of several floors";
                Err(Diagnostic::error(*number, 1, format!("{cause}; add another or remove it")))
            }
            [Picture { heading: heading @ None, .. }, _, ..] => {
                *heading = self.title.take_if(|title| title.text.starts_with(HEADING));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn no_picture(&self) -> Diagnostic {
        let advice = match self.section {
            Some(_) => "the picture goes above the line ---, which begins the settings",
            None => "draw one with # for wall and . for floor",
        };
        match self.title {
            Some(Line { number, .. }) => {
                let cause = "this line reads as a title, and no picture follows it";
                Diagnostic::error(number, 1, format!("{cause}; {advice}"))
            }
            None => Diagnostic::error(1, 1, format!("the file holds no picture; {advice}")),
        }
    }
}

impl<'a> Picture<'a> {
    pub fn origin(&self) -> Origin {
        Origin { row_lines: self.rows.iter().map(|row| row.number).collect(), indent: self.indent }
    }

    fn set_heading(&mut self, heading: Line<'a>) {
        self.heading = Some(heading);
        for (anchor, _) in &mut self.comments {
            *anchor = Anchor::AboveHeading.min(*anchor);
        }
    }

    /// Takes off the indent that the rows share, and finds the comments below the last row.
    fn trim(&mut self) {
        let first = self.rows[0].text;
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
