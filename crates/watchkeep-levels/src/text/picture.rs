//! Reads the rows of a picture into a level.

use watchkeep::{Cell, Grid};

use super::outline::{Line, Outline, is_foreign};
use crate::diagnostic::{Diagnostic, Severity};
use crate::level::Level;
use crate::tile::{Marker, Tile};

const MAX_WIDTH: usize = Grid::MAX_SIDE as usize;

/// Past this many errors the file is probably not a level at all.
const MAX_ERRORS: usize = 10;

/// Gives the level and its warnings.
pub(super) fn read(outline: &Outline<'_>) -> Result<(Level, Vec<Diagnostic>), Vec<Diagnostic>> {
    let error_at = |row: &Line<'_>, x: usize, message: String| {
        Diagnostic::error(row.number, outline.indent + x + 1, message)
    };
    let mut width = 0;
    for row in &outline.rows {
        width = width.max(row.text.chars().count());
        if width > MAX_WIDTH {
            let limit = format!("a row has at most {MAX_WIDTH} cells; make the level smaller");
            return Err(vec![error_at(row, MAX_WIDTH, limit)]);
        }
    }
    let mut level = Level::new(width as u32, outline.rows.len() as u32)
        .map_err(|error| vec![Diagnostic::error(1, 1, error.to_string())])?;

    let (mut errors, mut warnings) = (Vec::new(), Vec::from_iter(doubtful_title(outline, width)));
    for (row, y) in outline.rows.iter().zip(0..) {
        let symbols = row.text.chars().chain(std::iter::repeat(Tile::Wall.symbol()));
        for (x, symbol) in symbols.take(width).enumerate() {
            if let Err(message) = put(&mut level, Cell::new(x as i32, y), symbol, outline) {
                errors.push(error_at(row, x, message));
                if errors.len() == MAX_ERRORS {
                    return Err(errors);
                }
            }
        }
        let length = row.text.chars().count();
        if length < width {
            let cause = format!("this row is short, with {length} of {width} cells");
            let message = format!("{cause}; the rest is filled with wall");
            warnings
                .push(Diagnostic { severity: Severity::Warning, ..error_at(row, length, message) });
        }
    }
    if errors.is_empty() { Ok((level, warnings)) } else { Err(errors) }
}

/// A first row with few walls and one typo passes for a title.
fn doubtful_title(outline: &Outline<'_>, width: usize) -> Option<Diagnostic> {
    let Line { number, text } = outline.title?;
    let typos = text.chars().filter(|&symbol| is_foreign(symbol)).count();
    let message = "this line is taken as the title; if it is the first row, it has a typo";
    let warning = Diagnostic::warning(number, 1, message);
    (typos == 1 && width > 3 && text.chars().count() == width).then_some(warning)
}

fn put(level: &mut Level, cell: Cell, symbol: char, outline: &Outline<'_>) -> Result<(), String> {
    let edit = match Tile::from_symbol(symbol) {
        Some(Tile::Floor) => Ok(()),
        Some(tile) => level.set_tile(cell, tile),
        None => {
            let marker = Marker::from_symbol(symbol).ok_or_else(|| explain_unknown(symbol))?;
            if marker != Marker::Sentry
                && let Some(first) = level.cells_of(marker).next()
            {
                let line = outline.rows[first.y as usize].number;
                let column = outline.indent + first.x as usize + 1;
                let earlier = format!("{marker} is already at line {line}, column {column}");
                return Err(format!("a second {}: {earlier}; remove one", marker.symbol()));
            }
            level.place(marker, cell)
        }
    };
    edit.map_err(|error| error.to_string())
}

fn explain_unknown(symbol: char) -> String {
    let name = match symbol {
        '\t' => return "a tab has no fixed width in a picture; use spaces or . for floor".into(),
        '0' | '1' => return format!("'{symbol}' is no cost; use 2 to 9, or . for plain floor"),
        ';' => return "a comment needs a line of its own, beginning with ;".into(),
        _ if symbol.is_ascii_graphic() => format!("'{symbol}'"),
        _ => format!("{symbol:?} (U+{:04X})", u32::from(symbol)),
    };
    let legend = "# wall, . floor, ~ creaky floor, P start, G gem, S sentry, A alarm, or 2 to 9";
    format!("unknown character {name}; use {legend}")
}
