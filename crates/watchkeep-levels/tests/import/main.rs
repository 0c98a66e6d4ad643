//! Tiled and LDtk, on files that are made here.

mod cases;
mod classes;
mod furnishing;
mod isometric;
mod ldtk;
mod links;
mod objects;
mod outside;
mod refusals;
mod shapes;
mod stairs;
mod tiled;
mod worlds;

use watchkeep::Cell;
use watchkeep_levels::{ImportError, Imported, Importer, LevelFloor, LevelLink};

/// The rules are for walls, unless they begin with `!`. The first file is the main one.
fn import(rules: &[&str], files: &[(&str, &str)]) -> Result<Imported, ImportError> {
    let with_rule = |importer: Importer, rule: &&str| match rule.strip_prefix('!') {
        Some(rule) => importer.with_floor(rule.parse().unwrap()),
        None => importer.with_walls(rule.parse().unwrap()),
    };
    read(&rules.iter().fold(Importer::new(), with_rule), files)
}

fn read(importer: &Importer, files: &[(&str, &str)]) -> Result<Imported, ImportError> {
    let resolve = |path: &str| {
        files.iter().find(|file| file.0 == path).map(|file| file.1.into()).ok_or("not there".into())
    };
    importer.read(files[0].1.as_bytes(), resolve)
}

/// With `/` between the rows, and a space between the floors.
fn picture(imported: &Imported) -> String {
    let of_floor = |floor: &LevelFloor| {
        let [width, height] = [floor.grid().width(), floor.grid().height()].map(|it| it as i32);
        let row = |y| String::from_iter((0..width).map(|x| floor.symbol_at(Cell::new(x, y))));
        Vec::from_iter((0..height).map(row)).join("/")
    };
    Vec::from_iter(imported.level.floors().iter().map(of_floor)).join(" ")
}

/// Such as `0:1,0 > 1:2,2 ladder`, with `-` for a link that leads both ways.
fn links(imported: &Imported) -> Vec<String> {
    let spelt = |link: &LevelLink| {
        let [from, to] = link.ends().map(|at| format!("{}:{},{}", at.floor, at.cell.x, at.cell.y));
        let way = if link.is_one_way { '>' } else { '-' };
        format!("{from} {way} {to} {}", link.kind.as_deref().unwrap_or(""))
    };
    imported.level.links().iter().map(spelt).collect()
}

#[track_caller]
fn walls(rules: &[&str], map: &str) -> String {
    picture(&import(rules, &[("", map)]).unwrap())
}

/// With tiles of 10 × 10 pixels.
fn tmx(width: u32, height: u32, inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}" tilewidth="10" tileheight="10">{inside}</map>"#
    )
}

fn layer(name: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}"><data encoding="csv">{csv}</data></layer>"#)
}

fn property(name: &str, kind: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" type="{kind}" value="{value}"/></properties>"#)
}

fn left_out(imported: &Imported) -> Vec<String> {
    imported.left_out.iter().map(|it| format!("{} {}: {}", it.count, it.name, it.reason)).collect()
}

fn route_of(imported: &Imported, (x, y): (i32, i32)) -> Vec<(i32, i32)> {
    let stops = &imported.level.orders(Cell::new(x, y)).unwrap().route;
    stops.iter().map(|stop| (stop.cell.x, stop.cell.y)).collect()
}
