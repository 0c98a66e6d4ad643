//! Writes a level as text.

use watchkeep::Cell;

use super::outline::reads_as_title;
use super::{Anchor, SEPARATOR, section};
use crate::level::Level;
use crate::tile::Marker;

impl Level {
    /// The level file, which [`LevelFile::parse`](crate::LevelFile::parse) reads back as this
    /// very level, comments included.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        let mut comments = self.notes.comments.iter().peekable();
        let mut write_comments = |text: &mut String, up_to: Anchor| {
            while let Some((_, comment)) = comments.next_if(|(anchor, _)| *anchor <= up_to) {
                text.extend([comment, "\n"]);
            }
        };

        write_comments(&mut text, Anchor::Top);
        let mut title = Some(self.title()).filter(|title| !title.is_empty());
        if let Some(line) = title.take_if(|title| survives_as_a_line(title)) {
            text.extend([line, "\n"]);
        }
        for y in 0..self.grid().height() as i32 {
            write_comments(&mut text, Anchor::AboveRow(y as usize));
            text.extend((0..self.grid().width() as i32).map(|x| self.symbol_at(Cell::new(x, y))));
            text.push('\n');
        }
        write_comments(&mut text, Anchor::Bottom);
        if let Some(section) = section::write(self, title) {
            text.extend([SEPARATOR, "\n", &section]);
        }
        text
    }

    /// The cell's character in the picture: its marker's, or else its tile's.
    pub fn symbol_at(&self, cell: Cell) -> char {
        self.marker_at(cell).map_or_else(|| self.tile(cell).symbol(), Marker::symbol)
    }
}

fn survives_as_a_line(title: &str) -> bool {
    reads_as_title(title)
        && title == title.trim()
        && title != SEPARATOR
        && !title.starts_with([';', '\u{feff}'])
        && !title.contains(char::is_control)
}
