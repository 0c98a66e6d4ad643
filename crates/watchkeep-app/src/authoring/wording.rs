//! Conditions and actions in a few words, for arrows and for rules that are folded up.

use super::Value;
use crate::output::printable;

/// Any value, without quotes or braces.
pub fn plain(value: &Value) -> String {
    match value {
        Value::Flag(flag) => flag.to_string(),
        Value::Number(number) => number.to_string(),
        Value::Text(text) | Value::Other(text) => printable(text),
        Value::List(items) => Vec::from_iter(items.iter().map(plain)).join(", "),
        Value::Table(_) => terms(value).join(" "),
    }
}

/// A term for each key of a table, such as `distance < 2` or `not hunting`.
pub fn terms(table: &Value) -> Vec<String> {
    let term = |(key, value): (&str, &Value)| {
        let key = match key {
            "below" => "<".into(),
            "above" => ">".into(),
            "equals" => "=".into(),
            "at_least" => "≥".into(),
            "at_most" => "≤".into(),
            _ => printable(key).replace('_', " "),
        };
        match value {
            Value::Flag(true) => key,
            Value::Flag(false) => {
                key.strip_prefix("has ").map_or(format!("not {key}"), |it| format!("no {it}"))
            }
            _ => format!("{key} {}", plain(value)),
        }
    };
    table.entries().map(term).collect()
}

/// The conditions of a rule or an option.
pub fn conditions(rule: &Value) -> Vec<String> {
    rule.get("if").map(terms).unwrap_or_default()
}
