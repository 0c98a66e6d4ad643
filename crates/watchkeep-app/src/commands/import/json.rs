//! What `import --json` prints.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use watchkeep::{Cell, Grid, Vec2};
use watchkeep_levels::{
    Imported, LeftOut, LevelFloor, LevelLink, Location, MapObject, ObjectShape, Placement,
    PropertyValue,
};

use super::rules;
use crate::failure::Failure;
use crate::output::{self, numbers, pair};

/// Each object repeats the properties that it inherits, so a small file can make a huge list.
const MAX_BYTES_OF_OBJECTS: usize = 256 << 20;

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Value,
    objects: Vec<Box<RawValue>>,
}

pub fn print(imported: &Imported) -> Result<(), Failure> {
    let (grid, placement) = (imported.level.grid(), imported.placement);
    let rule =
        |(what, rule, cells)| json!({ "for": what, "rule": format!("{rule}"), "cells": cells });
    let left_out = |LeftOut { name, reason, count, first, floor, is_terrain, .. }: &LeftOut| {
        json!({
            "name": name, "reason": reason, "count": count,
            "first": numbers(Location::new(*floor, *first)), "terrain": is_terrain,
        })
    };
    let placed = imported.placed.iter().map(|(purpose, count)| (purpose.to_string(), count));
    let summary = json!({
        "width": grid.width(),
        "height": grid.height(),
        "origin": pair(placement.origin()),
        "cell_size": [placement.cell_size().x, placement.cell_size().y],
        "subdivision": placement.subdivision(),
        "isometric": placement.is_isometric(),
        "rows": rows(grid),
        "floors": Vec::from_iter(imported.level.floors().iter().zip(&imported.placements).map(floor)),
        "links": Vec::from_iter(imported.level.links().iter().map(link)),
        "rules": Vec::from_iter(rules(imported).map(rule)),
        "placed": BTreeMap::from_iter(placed),
        "left_out": Vec::from_iter(imported.left_out.iter().map(left_out)),
        "notes": imported.notes,
        "problems": Vec::from_iter(imported.problems().into_iter().map(|problem| problem.message)),
        "levels": imported.level_names,
    });
    Ok(output::print_json(&Report { summary, objects: objects(imported)? })?)
}

fn floor((floor, placement): (&LevelFloor, &Placement)) -> Value {
    let grid = floor.grid();
    json!({
        "name": floor.name(),
        "width": grid.width(),
        "height": grid.height(),
        "origin": pair(placement.origin()),
        "rows": rows(grid),
    })
}

fn link(LevelLink { from, to, is_one_way, cost, kind, key, .. }: &LevelLink) -> Value {
    json!({
        "from": numbers(*from), "to": numbers(*to),
        "one_way": is_one_way, "cost": cost, "kind": kind, "key": key,
    })
}

fn rows(grid: &Grid) -> Vec<String> {
    let symbol = |x, y| if grid.is_wall(Cell::new(x, y)) { '#' } else { '.' };
    let row = |y| (0..grid.width() as i32).map(|x| symbol(x, y)).collect();
    (0..grid.height() as i32).map(row).collect()
}

fn objects(imported: &Imported) -> Result<Vec<Box<RawValue>>, Failure> {
    let mut bytes = 0;
    let written = |it: &MapObject| {
        let json =
            to_raw_value(&object(it, imported.placements[it.floor])).map_err(Failure::message)?;
        bytes += json.get().len();
        if bytes > MAX_BYTES_OF_OBJECTS {
            return Err(Failure::message("--json: the list of objects would exceed 256 MiB"));
        }
        Ok(json)
    };
    imported.objects.iter().map(written).collect()
}

fn object(object: &MapObject, placement: Placement) -> Value {
    let shape = match object.shape {
        ObjectShape::Point => "point",
        ObjectShape::Rectangle => "rectangle",
        ObjectShape::Ellipse => "ellipse",
        ObjectShape::Capsule => "capsule",
        ObjectShape::Polyline => "polyline",
        _ => "polygon",
    };
    let properties = object.properties().map(|(name, it)| (name, property(it)));
    json!({
        "id": object.id,
        "class": object.class,
        "name": object.name,
        "layer": *object.layer,
        "level": *object.level,
        "purpose": object.purpose.map(|purpose| purpose.to_string()),
        "at": numbers(Location::new(object.floor, object.cell)),
        "position": point(object.position),
        "pixels": point(placement.to_pixels(object.position)),
        "shape": shape,
        "points": Vec::from_iter(object.points.iter().copied().map(point)),
        "properties": BTreeMap::from_iter(properties),
    })
}

fn property(value: &PropertyValue) -> Value {
    match value {
        PropertyValue::Bool(is_set) => json!(is_set),
        PropertyValue::Number(value) => number(*value),
        PropertyValue::Text(text) | PropertyValue::Reference(text) => json!(text),
        PropertyValue::Point(at) => json!([at.x, at.y].map(|at| at.floor() as i64)),
        PropertyValue::List(items) => items.iter().map(property).collect(),
        PropertyValue::Members(all) => all.iter().map(|(name, it)| (name, property(it))).collect(),
        _ => Value::Null,
    }
}

/// To three decimals, which hides the rounding of `f32`.
fn point(Vec2 { x, y }: Vec2) -> [Value; 2] {
    [x, y].map(|at| number((f64::from(at) * 1000.0).round() / 1000.0))
}

/// A whole number has no decimal point, so that it reads as an integer in any language.
fn number(value: f64) -> Value {
    if value as i64 as f64 == value { json!(value as i64) } else { json!(value) }
}
