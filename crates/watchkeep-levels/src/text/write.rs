//! Writes a level as text.

use watchkeep::Cell;

use super::outline::reads_as_title;
use super::{Anchor, HEADING, SEPARATOR, section};
use crate::level::Level;

impl Level {
    /// The level file, which [`LevelFile::parse`](crate::LevelFile::parse) reads back as this
    /// very level, comments included.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        let has_floors = self.floors.len() > 1;
        let mut title = Some(self.title()).filter(|title| !title.is_empty());
        let mut title_line =
            title.take_if(|it| survives_as_a_line(it) && !(has_floors && it.starts_with(HEADING)));
        for (number, floor) in self.floors.iter().enumerate() {
            let mut comments = floor.comments.iter().peekable();
            let mut write_comments = |text: &mut String, up_to: Anchor| {
                while let Some((_, comment)) = comments.next_if(|(anchor, _)| *anchor <= up_to) {
                    text.extend([comment, "\n"]);
                }
            };

            write_comments(&mut text, Anchor::Top);
            if let Some(line) = title_line.take() {
                text.extend([line, "\n"]);
            }
            write_comments(&mut text, Anchor::AboveHeading);
            if number > 0 || !floor.name().is_empty() {
                text.extend([format!("{HEADING} {}", floor.name()).trim_end(), "\n"]);
            }
            let grid = floor.grid();
            for y in 0..grid.height() as i32 {
                write_comments(&mut text, Anchor::AboveRow(y as usize));
                text.extend((0..grid.width() as i32).map(|x| floor.symbol_at(Cell::new(x, y))));
                text.push('\n');
            }
            write_comments(&mut text, Anchor::Bottom);
        }
        if let Some(section) = section::write(self, title) {
            text.extend([SEPARATOR, "\n", &section]);
        }
        text
    }

    /// The cell's character in the picture: its marker's, or else its tile's.
    pub fn symbol_at(&self, cell: Cell) -> char {
        self.ground().symbol_at(cell)
    }
}

fn survives_as_a_line(title: &str) -> bool {
    reads_as_title(title)
        && title == title.trim()
        && title != SEPARATOR
        && !title.starts_with([';', '\u{feff}'])
        && !title.contains(char::is_control)
}
