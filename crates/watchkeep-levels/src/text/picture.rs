//! Reads the pictures of the floors into a level.

use watchkeep::{Cell, Grid};

use super::outline::{Line, Outline, Picture, is_foreign};
use crate::diagnostic::{Diagnostic, Severity};
use crate::level::{EditError, Level};
use crate::location::Location;
use crate::tile::{Marker, Tile};

const MAX_WIDTH: usize = Grid::MAX_SIDE as usize;

/// Past this many errors the file is probably not a level at all.
const MAX_ERRORS: usize = 10;

/// Gives the level and its warnings.
pub(super) fn read(outline: &Outline<'_>) -> Result<(Level, Vec<Diagnostic>), Vec<Diagnostic>> {
    let mut level = blank_level(outline).map_err(|error| vec![error])?;
    let mut errors = Vec::new();
    let mut warnings = Vec::from_iter(doubtful_title(outline, level.grid().width() as usize));
    for (floor, picture) in outline.pictures.iter().enumerate() {
        level.floors[floor].comments.clone_from(&picture.comments);
        let width = level.floors[floor].grid().width() as usize;
        for (row, y) in picture.rows.iter().zip(0..) {
            let symbols = row.text.chars().chain(std::iter::repeat(Tile::Wall.symbol()));
            for (x, symbol) in symbols.take(width).enumerate() {
                let location = Location::new(floor, Cell::new(x as i32, y));
                if let Err(message) = put(&mut level, location, symbol, outline) {
                    errors.push(error_at(picture, row, x, message));
                    if errors.len() == MAX_ERRORS {
                        return Err(errors);
                    }
                }
            }
            let length = row.text.chars().count();
            if length < width {
                let cause = format!("this row is short, with {length} of {width} cells");
                let error = error_at(
                    picture,
                    row,
                    length,
                    format!("{cause}; the rest is filled with wall"),
                );
                warnings.push(Diagnostic { severity: Severity::Warning, ..error });
            }
        }
    }
    if errors.is_empty() { Ok((level, warnings)) } else { Err(errors) }
}

/// A level whose floors have their sizes and names.
fn blank_level(outline: &Outline<'_>) -> Result<Level, Diagnostic> {
    let refusal = |picture: &Picture<'_>, error: EditError| {
        Diagnostic::error(picture.heading.map_or(1, |line| line.number), 1, error.to_string())
    };
    let blank = |picture: &Picture<'_>| {
        let mut width = 0;
        for row in &picture.rows {
            width = width.max(row.text.chars().count());
            if width > MAX_WIDTH {
                let limit = format!("a row has at most {MAX_WIDTH} cells; make the level smaller");
                return Err(error_at(picture, row, MAX_WIDTH, limit));
            }
        }
        Level::new(width as u32, picture.rows.len() as u32).map_err(|it| refusal(picture, it))
    };
    let mut level = blank(&outline.pictures[0])?;
    for picture in &outline.pictures[1..] {
        level.add_floor(blank(picture)?).map_err(|error| refusal(picture, error))?;
    }
    for (number, picture) in outline.pictures.iter().enumerate() {
        if let Some(heading) = picture.heading {
            let named = level.on_floor(number).and_then(|mut floor| floor.set_name(heading.text));
            named.map_err(|error| refusal(picture, error))?;
        }
    }
    Ok(level)
}

fn error_at(picture: &Picture<'_>, row: &Line<'_>, x: usize, message: String) -> Diagnostic {
    Diagnostic::error(row.number, picture.indent + x + 1, message)
}

/// A first row with few walls and one typo passes for a title.
fn doubtful_title(outline: &Outline<'_>, width: usize) -> Option<Diagnostic> {
    let Line { number, text } = outline.title?;
    let typos = text.chars().filter(|&symbol| is_foreign(symbol)).count();
    let message = "this line is taken as the title; if it is the first row, it has a typo";
    let warning = Diagnostic::warning(number, 1, message);
    (typos == 1 && width > 3 && text.chars().count() == width).then_some(warning)
}

fn put(
    level: &mut Level,
    location: Location,
    symbol: char,
    outline: &Outline<'_>,
) -> Result<(), String> {
    let edit = match Tile::from_symbol(symbol) {
        Some(Tile::Floor) => Ok(()),
        Some(tile) => level.floors[location.floor].set_tile(location.cell, tile),
        None => {
            let marker = Marker::from_symbol(symbol).ok_or_else(|| explain_unknown(symbol))?;
            let is_a_rival =
                |it: &Location| marker.is_one_to_a_level() || it.floor == location.floor;
            if marker != Marker::Sentry
                && let Some(first) = level.locations_of(marker).find(is_a_rival)
            {
                let origin = outline.pictures[first.floor].origin();
                let (line, column) = origin.line_and_column(first.cell);
                let earlier = format!("{marker} is already at line {line}, column {column}");
                return Err(format!("a second {}: {earlier}; remove one", marker.symbol()));
            }
            level.on_floor(location.floor).and_then(|mut floor| floor.place(marker, location.cell))
        }
    };
    edit.map_err(|error| error.to_string())
}

fn explain_unknown(symbol: char) -> String {
    let name = match symbol {
        '\t' => return "a tab has no fixed width in a picture; use spaces or . for floor".into(),
        '0' | '1' => return format!("'{symbol}' is no cost; use 2 to 9, or . for plain floor"),
        '=' => return "unknown character '='; a floor begins with a line of its own, ===".into(),
        ';' => return "a comment needs a line of its own, beginning with ;".into(),
        _ if symbol.is_ascii_graphic() => format!("'{symbol}'"),
        _ => format!("{symbol:?} (U+{:04X})", u32::from(symbol)),
    };
    let legend = "# wall, . floor, ~ creaky floor, P start, G gem, S sentry, A alarm, or 2 to 9";
    format!("unknown character {name}; use {legend}")
}
