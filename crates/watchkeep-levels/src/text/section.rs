//! The TOML section, which holds what the picture cannot.

use serde::Deserialize;
use toml::Spanned;
use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;
use watchkeep::Cell;

use super::outline::Line;
use crate::diagnostic::Diagnostic;
use crate::level::Level;
use crate::tile::Tile;

/// Room for every sentry that a level may have to stand on special floor.
const MAX_BYTES: usize = 8 << 20;

/// Read first, so that a newer file is refused for its version and not for a key we do not know.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<i64>>,
}

/// Version 1 as it is written. Its keys and defaults are a public promise.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct V1 {
    version: Option<i64>,
    title: Option<Spanned<String>>,
    hint: String,
    creaky: Vec<Spanned<V1Cell>>,
    costs: Vec<Spanned<V1Cost>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Vec<i32>")]
struct V1Cell(Cell);

impl TryFrom<Vec<i32>> for V1Cell {
    type Error = &'static str;

    fn try_from(numbers: Vec<i32>) -> Result<Self, Self::Error> {
        match numbers[..] {
            [x, y] => Ok(Self(Cell::new(x, y))),
            _ => Err("a cell is two numbers, [x, y]"),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { at = [2, 1], cost = 3 }")]
struct V1Cost {
    at: V1Cell,
    cost: u8,
}

impl V1 {
    /// Each tile that the section lays, with the offset at which it says so.
    fn tiles(&self) -> impl Iterator<Item = (usize, Cell, Tile)> {
        let creaky = self.creaky.iter().map(|at| (at.span().start, at.get_ref().0, Tile::Creaky));
        creaky.chain(self.costs.iter().map(|entry| {
            let V1Cost { at, cost } = entry.get_ref();
            (entry.span().start, at.0, Tile::Costly(*cost))
        }))
    }
}

pub(super) fn read(section: Line<'_>, level: &mut Level) -> Result<(), Diagnostic> {
    if section.text.len() > MAX_BYTES {
        return Err(Diagnostic::error(
            section.number,
            1,
            "the section after --- may be at most 8 MiB",
        ));
    }
    let text = with_toml_comments(section.text);
    let error_at = |offset: usize, message: &str| {
        let error = Diagnostic::at_offset(&text, offset, message);
        Diagnostic { line: section.number + error.line - 1, ..error }
    };
    let from_toml = |error: toml::de::Error| {
        let plainly = |cause: String, name| cause.replace(name, "expected a whole number");
        let cause = ["expected u8", "expected i32", "expected i64"]
            .into_iter()
            .fold(error.message().into(), plainly);
        let message = format!("{cause} (what follows --- is TOML)");
        error_at(error.span().map_or(0, |span| span.start), &message)
    };

    let Header { version } = toml::from_str(&text).map_err(from_toml)?;
    if let Some(version) = version.filter(|version| *version.get_ref() != 1) {
        let cause =
            format!("this level is version {version}, and this Watchkeep reads only version 1");
        return Err(error_at(version.span().start, &cause));
    }
    let file: V1 = toml::from_str(&text).map_err(from_toml)?;
    for (offset, cell, tile) in file.tiles() {
        lay(level, cell, tile).map_err(|cause| error_at(offset, &cause))?;
    }
    let V1 { version: _, title, hint, creaky: _, costs: _ } = file;
    if let Some(title) = title {
        if !level.title().is_empty() {
            let cause = "the level already has a title above its picture; remove one";
            return Err(error_at(title.span().start, cause));
        }
        level.set_title(title.into_inner());
    }
    level.set_hint(hint);
    level.notes.section = Some(text);
    Ok(())
}

fn lay(level: &mut Level, cell: Cell, tile: Tile) -> Result<(), String> {
    let present = level.tile(cell);
    if level.grid().contains(cell) && present != Tile::Floor && present != tile {
        let symbol = present.symbol();
        return Err(format!(
            "{cell} is already '{symbol}'; name a cell of plain floor or a marker"
        ));
    }
    level.set_tile(cell, tile).map_err(|error| error.to_string())
}

/// People go on writing `;` comments below the separator, where TOML wants `#`.
fn with_toml_comments(text: &str) -> String {
    let next_comment = |from: usize| {
        let mut at_line_start = true;
        Source::new(&text[from..]).lex().find_map(|token| {
            let start = from + token.span().start();
            let is_comment = at_line_start && text[start..].starts_with(';');
            at_line_start = token.kind() == TokenKind::Newline
                || (at_line_start && token.kind() == TokenKind::Whitespace);
            is_comment.then_some(start)
        })
    };
    let (mut converted, mut from) = (text.to_owned(), 0);
    while let Some(start) = next_comment(from) {
        converted.replace_range(start..=start, "#");
        // Lexing starts afresh after the comment, whose quotes open no string.
        from = text[start..].find('\n').map_or(text.len(), |end| start + end);
    }
    converted
}

/// The section for this level, if it needs or had one. Keys whose values still hold stay as they
/// were typed.
pub(super) fn write(level: &Level, title: Option<&str>) -> Option<String> {
    let old_text = level.notes.section.as_deref().unwrap_or("");
    // Both succeed, since `read` keeps only a section that it could parse.
    let old: V1 = toml::from_str(old_text).unwrap_or_default();
    let mut document: DocumentMut = old_text.parse().unwrap_or_default();

    let old_tiles = old.tiles().map(|(_, cell, tile)| (cell, tile));
    let hidden_tiles = level.markers().map(|(cell, _)| (cell, level.tile(cell)));
    let was = values(old.title.as_ref().map(|title| &**title.get_ref()), &old.hint, old_tiles);
    let is = values(title, level.hint(), hidden_tiles);

    for ((key, was), (_, is)) in was.into_iter().zip(is) {
        if was.as_ref().map(Value::to_string) == is.as_ref().map(Value::to_string) {
            continue;
        }
        document.entry("version").or_insert(toml_edit::value(1));
        match (is, document.get_mut(key)) {
            (Some(mut value), Some(Item::Value(slot))) => {
                *value.decor_mut() = slot.decor().clone();
                *slot = value;
            }
            (Some(value), _) => _ = document.insert(key, Item::Value(value)),
            (None, _) => _ = document.remove(key),
        }
    }
    let text = keep_comments(old_text, document.to_string());
    (level.notes.section.is_some() || !text.is_empty()).then_some(text)
}

/// Each key with its value in our own spelling, or `None` where the key is left out.
fn values(
    title: Option<&str>,
    hint: &str,
    tiles: impl Iterator<Item = (Cell, Tile)>,
) -> [(&'static str, Option<Value>); 4] {
    let mut tiles: Vec<_> = tiles.collect();
    tiles.sort_by_key(|&(cell, _)| cell);
    let (mut creaky, mut costs) = (Array::new(), Array::new());
    for (cell, tile) in tiles {
        let at = Value::from_iter([cell.x, cell.y].map(i64::from));
        match tile {
            Tile::Creaky => creaky.push(at),
            Tile::Costly(cost) => {
                costs.push(InlineTable::from_iter([("at", at), ("cost", i64::from(cost).into())]));
            }
            Tile::Wall | Tile::Floor => {}
        }
    }
    let unless_empty = |list: Array| (!list.is_empty()).then(|| list.into());
    [
        ("title", title.map(Value::from)),
        ("hint", (!hint.is_empty()).then(|| hint.into())),
        ("creaky", unless_empty(creaky)),
        ("costs", unless_empty(costs)),
    ]
}

/// Comments that went with a replaced or removed value move to the end.
fn keep_comments(old: &str, mut new: String) -> String {
    fn comments(text: &str) -> impl Iterator<Item = &str> {
        let tokens = Source::new(text).lex().filter(|token| token.kind() == TokenKind::Comment);
        tokens.map(|token| &text[token.span().start()..token.span().end()])
    }
    let lost: String = {
        let mut kept = comments(&new).peekable();
        let lost = comments(old).filter(|comment| kept.next_if_eq(comment).is_none());
        lost.flat_map(|comment| [comment, "\n"]).collect()
    };
    if !new.is_empty() && !new.ends_with('\n') {
        new.push('\n');
    }
    new + &lost
}
