//! How new keys and values are written, in the style of the stock behaviours.

use super::child;
use crate::authoring::{Step, Table, Value};

/// A list that would make its line longer than this gets a line for each item.
pub const WIDTH: usize = 100;
pub const INDENT: &str = "    ";

pub fn key(key: &str) -> String {
    toml_edit::Key::new(key).to_string()
}

/// The keys of a path, joined by dots.
pub fn dotted(path: &[Step]) -> String {
    let keys =
        path.iter().filter_map(|step| if let Step::Key(it) = step { Some(key(it)) } else { None });
    Vec::from_iter(keys).join(".")
}

pub fn inline(value: &Value) -> String {
    match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Number(number) if number.abs() < 1e18 => number.to_string(),
        Value::Number(number) => format!("{number:e}"),
        Value::Text(text) => toml_edit::Value::from(text).to_string(),
        Value::Other(text) => text.clone(),
        Value::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(inline)).join(", ")),
        Value::Table(table) if table.is_empty() => "{}".into(),
        Value::Table(table) => {
            let pairs =
                table.iter().map(|(name, value)| format!("{} = {}", key(name), inline(value)));
            format!("{{ {} }}", Vec::from_iter(pairs).join(", "))
        }
    }
}

/// The items of a list, each on a line of its own.
pub fn stacked(items: impl Iterator<Item = String>, indent: &str) -> String {
    let lines = String::from_iter(items.map(|item| format!("{indent}{INDENT}{item},\n")));
    format!("[\n{lines}{indent}]")
}

/// `keys = value`, for a line of its own.
pub fn line(keys: &str, value: &Value) -> String {
    match format!("{keys} = {}", inline(value)) {
        long if long.len() > WIDTH && value.items().len() > 1 => {
            format!("{keys} = {}", stacked(value.items().iter().map(inline), ""))
        }
        short => short,
    }
}

/// A header and its lines, with a line end after each. At the top level, a table that holds only
/// tables gives each of them a header instead.
pub fn section(path: &[Step], table: &Table) -> String {
    let inner = |(name, value): (&String, &Value)| {
        Some(section(&child(path, name.as_str().into()), value.table()?))
    };
    if path.len() == 1
        && !table.is_empty()
        && let Some(sections) = table.iter().map(inner).collect::<Option<Vec<_>>>()
    {
        return sections.join("\n");
    }
    let lines = String::from_iter(table.iter().map(|(name, value)| line(&key(name), value) + "\n"));
    match path.last() {
        Some(Step::Index(_)) => format!("[[{}]]\n{lines}", dotted(path)),
        _ => format!("[{}]\n{lines}", dotted(path)),
    }
}
