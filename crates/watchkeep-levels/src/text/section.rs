//! The TOML section, which holds what the picture cannot.

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, Item, Value};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;
use watchkeep::Cell;

use super::outline::Line;
use super::spelling::Contents;
use super::v1::{Header, V1};
use crate::diagnostic::Diagnostic;
use crate::floor::LevelFloor;
use crate::level::{EditError, Level};
use crate::location::Location;
use crate::tile::Tile;

/// Room for every sentry that a level may have to stand on special floor.
const MAX_BYTES: usize = 8 << 20;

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
        let cause = error.message().replace("expected i64", "expected a whole number");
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
    let refused = |offset: usize| move |cause: EditError| error_at(offset, &cause.to_string());
    for (offset, location, tile) in file.tiles() {
        lay(level, location, tile).map_err(|cause| error_at(offset, &cause))?;
    }
    for (offset, location, prop) in file.props() {
        if let Some(other) =
            level.floor(location.floor).map_err(refused(offset))?.prop_at(location.cell)
        {
            return Err(error_at(offset, &format!("{location} already holds {other}; remove one")));
        }
        level.floors[location.floor]
            .set_prop(location.cell, Some(prop))
            .map_err(refused(offset))?;
    }
    for (offset, post, orders) in file.orders() {
        if level.floor(post.floor).map_err(refused(offset))?.orders(post.cell).is_some() {
            let cause = format!("the sentry at {post} is listed twice; remove one");
            return Err(error_at(offset, &cause));
        }
        let given = level.on_floor(post.floor).and_then(|mut it| it.set_orders(post.cell, orders));
        given.map_err(refused(offset))?;
    }
    for (offset, offsets_of_ends, link) in file.links() {
        for (end, offset) in link.ends().into_iter().zip(offsets_of_ends) {
            level.require_link_end(end).map_err(refused(offset))?;
        }
        level.add_link(link).map_err(refused(offset))?;
    }
    for (offset, [number, other], zone) in file.zones() {
        if number != other {
            return Err(error_at(offset, "a zone's two corners must be on one floor"));
        }
        let zones = [level.floor(number).map_err(refused(offset))?.zones(), &[zone]].concat();
        level.on_floor(number).and_then(|mut it| it.set_zones(zones)).map_err(refused(offset))?;
    }
    level.set_settings(file.settings()).map_err(refused(0))?;
    let V1 { title, hint, .. } = file;
    if let Some(title) = title {
        if !level.title().is_empty() {
            let cause = "the level already has a title above its picture; remove one";
            return Err(error_at(title.span().start, cause));
        }
        level.set_title(title.into_inner());
    }
    level.set_hint(hint);
    level.section = Some(text);
    Ok(())
}

fn lay(level: &mut Level, location: Location, tile: Tile) -> Result<(), String> {
    let floor = level.floor(location.floor).map_err(|error| error.to_string())?;
    let present = floor.tile(location.cell);
    if floor.grid().contains(location.cell) && present != Tile::Floor && present != tile {
        let symbol = present.symbol();
        return Err(format!(
            "{location} is already '{symbol}'; name a cell of plain floor or a marker"
        ));
    }
    level.floors[location.floor].set_tile(location.cell, tile).map_err(|error| error.to_string())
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
    let old_text = level.section.as_deref().unwrap_or("");
    // Both succeed, since `read` keeps only a section that it could parse.
    let old: V1 = toml::from_str(old_text).unwrap_or_default();
    let mut document: DocumentMut = old_text.parse().unwrap_or_default();

    let mut old_zones = Vec::from_iter(old.zones().map(|(_, [floor, _], zone)| (floor, zone)));
    old_zones.sort_by_key(|&(floor, _)| floor);
    let was = Contents {
        title: old.title.as_ref().map(|title| &**title.get_ref()),
        hint: &old.hint,
        settings: old.settings(),
        tiles: old.tiles().map(|(_, cell, tile)| (cell, tile)).collect(),
        props: old.props().map(|(_, cell, prop)| (cell, prop)).collect(),
        orders: old.orders().map(|(_, cell, orders)| (cell, orders)).collect(),
        links: old.links().map(|(_, _, link)| link).collect(),
        zones: old_zones,
    };
    let is = Contents {
        title,
        hint: level.hint(),
        settings: level.settings(),
        tiles: by_location(level, |floor| {
            floor.markers().map(|(cell, _)| (cell, floor.tile(cell)))
        }),
        props: by_location(level, LevelFloor::props),
        orders: by_location(level, |floor| floor.orders.clone()),
        links: level.links.clone(),
        zones: (level.floors.iter().enumerate())
            .flat_map(|(number, floor)| {
                floor.zones().iter().map(move |zone| (number, zone.clone()))
            })
            .collect(),
    };

    for ((key, was), (_, is)) in was.values().into_iter().zip(is.values()) {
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
    (level.section.is_some() || !text.is_empty()).then_some(text)
}

fn by_location<'a, T, I: IntoIterator<Item = (Cell, T)>>(
    level: &'a Level,
    things_on: impl Fn(&'a LevelFloor) -> I,
) -> BTreeMap<Location, T> {
    let floors = level.floors.iter().enumerate().flat_map(|(number, floor)| {
        things_on(floor).into_iter().map(move |(cell, thing)| (Location::new(number, cell), thing))
    });
    floors.collect()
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
