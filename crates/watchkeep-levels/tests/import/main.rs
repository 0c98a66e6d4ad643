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
mod tiled;

use watchkeep::Cell;
use watchkeep_levels::{ImportError, Imported, Importer};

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

/// With `/` between the rows.
fn picture(imported: &Imported) -> String {
    let (level, grid) = (&imported.level, imported.level.grid());
    let row =
        |y| (0..grid.width() as i32).map(|x| level.symbol_at(Cell::new(x, y))).collect::<String>();
    (0..grid.height() as i32).map(row).collect::<Vec<_>>().join("/")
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
