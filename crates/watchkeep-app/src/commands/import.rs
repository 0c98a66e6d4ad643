//! `watchkeep import`.

use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::json;
use watchkeep::Cell;
use watchkeep_levels::{
    ImportError, Imported, Importer, LeftOut, Level, Marker, Rule, RuleCount, Tile,
};

use crate::cli::ImportArgs;
use crate::failure::Failure;
use crate::import::{describe, flag};
use crate::load::Source;
use crate::output::{self, counted, note, pair, printable};
use crate::saves;
use crate::terminal::{Frame, print_picture, tile_style};

/// People get so many lines of a list; JSON has them all.
const MOST_LISTED: usize = 30;

pub fn run(args: &ImportArgs) -> Result<ExitCode, Failure> {
    let source = Source::file(&args.file, "")?;
    args.output
        .iter()
        .try_for_each(|path| saves::require_a_place_for_a_level(path, &[&args.file]))?;
    let (result, _) = match &args.project {
        Some(path) => {
            let path = std::path::absolute(path).unwrap_or(path.clone());
            source.import_exactly(&importer(args).with_project(path.to_string_lossy()))
        }
        None => source.import(&importer(args)),
    };
    let mut imported = match result {
        Ok(imported) => imported,
        Err(error) => return Ok(refuse(&source, &error)),
    };
    for (flag, marker, cell) in
        [("--start", Marker::Start, args.start), ("--gem", Marker::Gem, args.gem)]
    {
        cell.map_or(Ok(()), |cell| place(&mut imported.level, marker, cell))
            .map_err(|cause| Failure::Message(format!("{flag}: {cause}")))?;
    }
    if let Some(path) = &args.output {
        saves::write(path, Ok::<_, io::Error>(imported.level.to_text().into_bytes()))?;
    }
    imported.notes.iter().for_each(|line| note(format_args!("{}", printable(line))));
    if args.common.json {
        print_json(&imported)?;
    } else {
        print_for_people(&imported, args)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn importer(args: &ImportArgs) -> Importer {
    let importer = args.walls.iter().cloned().fold(Importer::new(), Importer::with_walls);
    let importer = args.floor.iter().cloned().fold(importer, Importer::with_floor);
    let importer = args.creaky.iter().cloned().fold(importer, Importer::with_creaky);
    let importer = args.level.iter().fold(importer, Importer::with_level);
    let importer = args.subdivide.into_iter().fold(importer, Importer::with_subdivision);
    args.map
        .iter()
        .fold(importer, |importer, (name, purpose)| importer.with_purpose(name, *purpose))
}

fn refuse(source: &Source, error: &ImportError) -> ExitCode {
    let exit_code = source.import_failure(error).report();
    if !error.candidates.is_empty() {
        note(format_args!("Give one or more of these, or --floor in place of --walls:"));
    }
    for RuleCount { rule, cells, .. } in &error.candidates {
        note(format_args!(
            "  {:<44} # {}",
            printable(&flag("--walls", rule)),
            counted(cells, "cell")
        ));
    }
    exit_code
}

fn place(level: &mut Level, marker: Marker, cell: Cell) -> Result<(), String> {
    if level.grid().contains(cell) && level.grid().is_wall(cell) {
        return Err(format!("{cell} is a wall"));
    }
    level.place(marker, cell).map_err(|error| error.to_string())
}

fn rules(imported: &Imported) -> impl Iterator<Item = (&'static str, &Rule, usize)> {
    let lists =
        [("walls", &imported.walls), ("floor", &imported.floor), ("creaky", &imported.creaky)];
    lists
        .into_iter()
        .flat_map(|(what, rules)| rules.iter().map(move |count| (what, &count.rule, count.cells)))
}

fn print_json(imported: &Imported) -> io::Result<()> {
    let (grid, cell_size) = (imported.level.grid(), imported.placement.cell_size());
    let row = |y| {
        (0..grid.width() as i32)
            .map(|x| if grid.is_wall(Cell::new(x, y)) { '#' } else { '.' })
            .collect::<String>()
    };
    let left_out = |LeftOut { name, reason, count, first, is_terrain, .. }: &LeftOut| json!({ "name": name, "reason": reason, "count": count, "first": pair(*first), "terrain": is_terrain });
    output::print_json(&json!({
        "width": grid.width(),
        "height": grid.height(),
        "origin": pair(imported.placement.origin()),
        "cell_size": [cell_size.x, cell_size.y],
        "rows": (0..grid.height() as i32).map(row).collect::<Vec<_>>(),
        "rules": rules(imported).map(|(what, rule, cells)| json!({ "for": what, "rule": rule.to_string(), "cells": cells })).collect::<Vec<_>>(),
        "placed": serde_json::Map::from_iter(imported.placed.iter().map(|(purpose, count)| (purpose.to_string(), json!(count)))),
        "left_out": imported.left_out.iter().map(left_out).collect::<Vec<_>>(),
        "notes": imported.notes,
        "problems": imported.problems().into_iter().map(|problem| problem.message).collect::<Vec<_>>(),
        "levels": imported.level_names,
    }))
}

fn print_for_people(imported: &Imported, args: &ImportArgs) -> io::Result<()> {
    let (mut out, level, size) =
        (output::stdout(), &imported.level, imported.placement.cell_size());
    let frame = Frame::for_printing(level, level.start().unwrap_or_default());
    let style = |cell| {
        tile_style(if level.marker_at(cell).is_some() { Tile::Floor } else { level.tile(cell) })
    };
    print_picture(&mut out, level, frame, |cell| (level.symbol_at(cell), style(cell)))?;
    let (width, height, origin) =
        (level.grid().width(), level.grid().height(), imported.placement.origin());
    write!(out, "\n{width} × {height} cells of {} × {} pixels.", size.x, size.y)?;
    writeln!(
        out,
        "{}",
        if origin == Cell::default() {
            String::new()
        } else {
            format!(" The top left is {origin} in the editor.")
        }
    )?;

    let rules = rules(imported)
        .map(|(what, rule, cells)| format!("--{what} {rule} marks {}", counted(cells, "cell")));
    let placed = imported.placed.iter().map(|(purpose, count)| format!("{count} × {purpose}"));
    let others = imported.level_names.iter().filter(|_| imported.level_names.len() > 1).cloned();
    let left_out = |is_terrain| {
        imported.left_out.iter().filter(|it| it.is_terrain == is_terrain).map(describe).collect()
    };
    for (title, lines) in [
        ("Rules", rules.collect::<Vec<_>>()),
        ("Placed", placed.collect()),
        (
            "Terrain left out; --subdivide N keeps walls that are thinner than a tile",
            left_out(true),
        ),
        ("Left out; --map NAME=PURPOSE gives one a purpose", left_out(false)),
        ("Levels, for --level", others.collect()),
        (
            "Before it can be played",
            imported.problems().into_iter().map(|problem| problem.message).collect(),
        ),
    ] {
        if !lines.is_empty() {
            writeln!(out, "\n{title}:")?;
        }
        lines
            .iter()
            .take(MOST_LISTED)
            .try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        if lines.len() > MOST_LISTED {
            writeln!(out, "  and {} more, which --json lists", lines.len() - MOST_LISTED)?;
        }
    }
    match &args.output {
        Some(path) => writeln!(out, "\nWritten to {}.", printable(&path.to_string_lossy()))?,
        None => writeln!(out, "\nNothing was written; -o FILE saves the level.")?,
    }
    out.flush()
}
