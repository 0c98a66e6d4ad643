//! The level file: a picture in plain text for each floor, then an optional TOML section after a
//! line `---`.

mod outline;
mod picture;
mod range;
mod section;
mod spelling;
mod v1;
mod write;

use watchkeep::Cell;

use crate::decode::decode_text;
use crate::diagnostic::{Diagnostic, ParseError};
use crate::level::Level;
use crate::moving_ai;
use crate::playable::Problem;
use outline::{Outline, Picture};

const SEPARATOR: &str = "---";
/// Begins the line above a floor's picture. The floor's name may follow.
const HEADING: &str = "===";

/// A floor's comment lines in the file's order, each with its `;`, kept so that saving loses none.
pub(crate) type Comments = Vec<(Anchor, String)>;

/// Where a comment line stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Anchor {
    /// Above the title.
    Top,
    AboveHeading,
    AboveRow(usize),
    Bottom,
}

/// Where a floor's picture stands in its file.
#[derive(Clone, Debug)]
struct Origin {
    /// The line of each row. There is at least one.
    row_lines: Vec<usize>,
    indent: usize,
}

impl Origin {
    fn line_and_column(&self, cell: Cell) -> (usize, usize) {
        (self.row_lines[cell.y as usize], self.indent + cell.x as usize + 1)
    }
}

/// Whether a text whose first line could begin XML or JSON is a level with that line as its title.
pub(crate) fn is_a_picture(text: &str) -> bool {
    let lines = text.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with(';'));
    let second = lines.skip(1).find(|line| !line.starts_with(HEADING));
    let has_a_row = second.is_some_and(|line| !outline::reads_as_title(line));
    // An XML comment may begin with a row of `#`, but then the file ends as XML does.
    has_a_row
        && (!text.trim_end().ends_with(['>', '}']) || LevelFile::parse(text.as_bytes()).is_ok())
}

/// A level as it was read, with the means to point at its place in the file.
#[derive(Clone, Debug)]
pub struct LevelFile {
    level: Level,
    warnings: Vec<Diagnostic>,
    /// One for each floor.
    origins: Vec<Origin>,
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
            let origins = vec![Origin { row_lines, indent: 0 }];
            return Ok(Self { level, warnings: Vec::new(), origins, is_imported: true });
        }
        let outline = Outline::of(&text)?;
        let (mut level, warnings) =
            picture::read(&outline).map_err(|diagnostics| ParseError { diagnostics })?;
        level.set_title(outline.title.map_or("", |title| title.text));
        if let Some(section) = outline.section {
            section::read(section, &mut level)?;
        }
        let origins = outline.pictures.iter().map(Picture::origin).collect();
        Ok(Self { level, warnings, origins, is_imported: false })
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
        let locate = |Problem { severity, cell, floor, message }| {
            let (line, column) = self.origins[floor].line_and_column(cell.unwrap_or_default());
            Diagnostic { line, column, severity, message }
        };
        let mut all: Vec<_> = self.level.problems().into_iter().map(locate).collect();
        all.extend_from_slice(&self.warnings);
        all.sort_by_key(|diagnostic| (diagnostic.severity, diagnostic.line, diagnostic.column));
        all
    }
}
