//! Reads the fields of Tiled's tree, in which XML has left every number as text.

use serde_json::Value as Tree;

use super::xml;
use crate::import::error::{Outcome, refuse};
use crate::import::files::{Document, from_json};
use crate::import::outline::Form;

/// Far past any map, and far short of what would overflow or lose whole pixels.
const LARGEST_NUMBER: f64 = 1e12;

/// Each takes some hundreds of bytes in the tree.
pub(super) const MAX_PARTS: usize = 1_500_000;

pub(super) fn parse(document: &Document) -> Outcome<Tree> {
    if count_parts(document) > MAX_PARTS {
        return refuse("it has more than 1,500,000 objects, points, properties and other parts");
    }
    match document {
        Document::Xml(text) => xml::to_tree(text),
        Document::Json(text) => from_json(text, text),
    }
}

/// Roughly, and before any is built. A tile of a layer is no part.
fn count_parts(document: &Document) -> usize {
    match document {
        Document::Json(text) => text.matches(['{', '[']).count(),
        Document::Xml(text) => {
            let is_a_cell = |tag: &&str| {
                tag.starts_with("tile/") || tag.starts_with("tile /") || tag.starts_with("tile gid")
            };
            let parts =
                |tag: &str| 1 + if tag.starts_with("poly") { tag.matches(',').count() } else { 0 };
            text.split('<').filter(|tag| !tag.starts_with('/') && !is_a_cell(tag)).map(parts).sum()
        }
    }
}

pub(super) fn text<'t>(node: &'t Tree, key: &str) -> &'t str {
    node[key].as_str().unwrap_or("")
}

/// Tiled 1.9 alone calls it `class`.
pub(super) fn class(node: &Tree) -> &str {
    [text(node, "type"), text(node, "class")]
        .into_iter()
        .find(|class| !class.is_empty())
        .unwrap_or("")
}

pub(super) fn flag(node: &Tree, key: &str) -> bool {
    is_set(&node[key])
}

pub(super) fn is_set(value: &Tree) -> bool {
    *value == true || *value == 1 || *value == "1" || *value == "true"
}

pub(super) fn number(node: &Tree, key: &str) -> Outcome<Option<f64>> {
    let number = match &node[key] {
        Tree::Null => return Ok(None),
        Tree::String(text) => text.trim().parse().ok(),
        other => other.as_f64(),
    };
    match number.filter(|number| number.abs() <= LARGEST_NUMBER) {
        None => refuse(format!(
            "its {key} is {:.40}, and must be a number of a sensible size",
            node[key].to_string()
        )),
        number => Ok(number),
    }
}

pub(super) fn whole(node: &Tree, key: &str) -> Outcome<Option<i64>> {
    match number(node, key)? {
        Some(number) if number.fract() != 0.0 => {
            refuse(format!("its {key} is {number}, and must be whole"))
        }
        number => Ok(number.map(|number| number as i64)),
    }
}

pub(super) fn required(node: &Tree, key: &str) -> Outcome<i64> {
    whole(node, key)?.map_or_else(|| refuse(format!("it has no {key}")), Ok)
}

/// Each is 0 if it is missing.
pub(super) fn pair(node: &Tree, [x, y]: [&str; 2]) -> Outcome<[f64; 2]> {
    Ok([number(node, x)?.unwrap_or(0.0), number(node, y)?.unwrap_or(0.0)])
}

pub(super) fn list<'t>(node: &'t Tree, key: &str) -> &'t [Tree] {
    node[key].as_array().map_or(&[], Vec::as_slice)
}

/// An object's form, if it says that it is no rectangle.
pub(super) fn form(node: &Tree) -> Outcome<Option<Form>> {
    let points =
        |key| list(node, key).iter().map(|point| pair(point, ["x", "y"])).collect::<Outcome<_>>();
    Ok(match () {
        _ if node["polygon"].is_array() => Some(Form::Polygon(points("polygon")?)),
        _ if node["polyline"].is_array() => Some(Form::Polyline(points("polyline")?)),
        _ if flag(node, "ellipse") => Some(Form::Ellipse),
        _ if flag(node, "capsule") => Some(Form::Capsule),
        _ => flag(node, "point").then_some(Form::Point),
    })
}

/// Some exporters write the id 7 as `7.0`.
pub(super) fn id(value: &Tree) -> String {
    match value {
        Tree::String(text) => text.clone(),
        _ => value.as_f64().map_or_else(|| value.to_string(), |number| number.to_string()),
    }
}
