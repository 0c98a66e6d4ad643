//! A `.map` file: the lines `type octile`, `height H`, `width W` and `map`, and then the rows.

use watchkeep::{Cell, Grid};

use super::{column_of, filled_lines};
use crate::diagnostic::Diagnostic;
use crate::level::Level;
use crate::tile::Tile;

/// Two lines of the header are enough. In a level file, only the title could begin with such a word.
pub(crate) fn is_map(text: &str) -> bool {
    let keys =
        filled_lines(text).take(5).map(|(line, _)| key_of(line)).take_while(|key| key != "---");
    keys.filter(|key| matches!(&**key, "type" | "height" | "width" | "map")).count() >= 2
}

/// Gives the level and each row's line.
pub(crate) fn read(text: &str) -> Result<(Level, Vec<usize>), Diagnostic> {
    let mut lines = filled_lines(text);
    let (width, height, mut last_line) = read_header(&mut lines)?;
    let mut level =
        Level::new(width, height).map_err(|error| Diagnostic::error(1, 1, error.to_string()))?;
    let mut row_lines = Vec::new();
    for y in 0..height as i32 {
        let Some((line, number)) = lines.next() else {
            let cause =
                format!("the map ends after {y} of its {height} rows; the file may be cut short");
            return Err(Diagnostic::error(last_line, 1, cause));
        };
        let row = line.trim();
        let error_at =
            |x: usize, cause: String| Diagnostic::error(number, column_of(line, row) + x, cause);
        let length = row.chars().count();
        if length != width as usize {
            let cause = format!("this row has {length} cells, but the header says width {width}");
            return Err(error_at(length.min(width as usize), cause));
        }
        for (x, symbol) in row.chars().enumerate() {
            match symbol.to_ascii_uppercase() {
                '.' | 'G' | 'S' | 'B' => {}
                '@' | 'O' | 'T' | 'W' => level
                    .set_tile(Cell::new(x as i32, y), Tile::Wall)
                    .map_err(|error| error_at(x, error.to_string()))?,
                _ => {
                    let legend = "a Moving AI map has . G S B for floor and @ O T W for wall";
                    return Err(error_at(x, format!("unknown character {symbol:?}; {legend}")));
                }
            }
        }
        row_lines.push(number);
        last_line = number;
    }
    match lines.next() {
        Some((_, number)) => Err(Diagnostic::error(
            number,
            1,
            format!("one row too many: the header says height {height}"),
        )),
        None => Ok((level, row_lines)),
    }
}

/// Gives the width, the height, and the line of the word `map`.
fn read_header<'a>(
    lines: &mut impl Iterator<Item = (&'a str, usize)>,
) -> Result<(u32, u32, usize), Diagnostic> {
    let (mut width, mut height, mut last_line) = (None, None, 1);
    for (line, number) in lines {
        let (key, value) = (key_of(line), line.trim().split_once(char::is_whitespace));
        let value = value.map_or(line.trim(), |(_, value)| value.trim_start());
        let side = || {
            let limit = format!("the {key} must be a whole number from 1 to {}", Grid::MAX_SIDE);
            let side = value.parse().ok().filter(|side| (1..=Grid::MAX_SIDE).contains(side));
            side.ok_or_else(|| Diagnostic::error(number, column_of(line, value), limit))
        };
        last_line = number;
        match (key.as_str(), width.zip(height)) {
            ("type", _) => {}
            ("width", _) => width = Some(side()?),
            ("height", _) => height = Some(side()?),
            ("map", Some((width, height))) => return Ok((width, height, number)),
            _ if value != line.trim() => {
                let cause = "a header has the lines \"type\", \"height\", \"width\" and \"map\", and no other";
                return Err(Diagnostic::error(number, 1, cause));
            }
            _ => break,
        }
    }
    let missing = match (height, width) {
        (None, _) => "\"height\" and a number",
        (_, None) => "\"width\" and a number",
        _ => "\"map\"",
    };
    Err(Diagnostic::error(last_line, 1, format!("the header lacks a line with {missing}")))
}

fn key_of(line: &str) -> String {
    line.trim_start()
        .chars()
        .take(8)
        .take_while(|c| !c.is_whitespace())
        .collect::<String>()
        .to_ascii_lowercase()
}
