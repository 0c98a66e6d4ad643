//! `watchkeep import`.

mod json;

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::Style;
use watchkeep::{Cell, Vec2};
use watchkeep_levels::{ImportError, Imported, LevelLink, Marker, Rule, RuleCount, Tile};

use crate::cli::ImportArgs;
use crate::destination;
use crate::failure::Failure;
use crate::output::{self, note, printable};
use crate::source::Source;
use crate::source::import::{describe, flag};
use crate::terminal::{Frame, link_symbols, print_picture, tile_style};
use crate::words::{counted, floor_label};

/// People get so many lines of a list; JSON has them all.
const MOST_LISTED: usize = 30;

pub fn run(args: &ImportArgs) -> Result<ExitCode, Failure> {
    let source = Source::file(&args.file, "")?.with_options(args.import.options());
    args.output
        .iter()
        .try_for_each(|path| destination::require_a_place_for_a_level(path, &[&args.file]))?;
    let mut imported = match source.import().0 {
        Ok(imported) => imported,
        Err(error) => return Ok(refuse(&source, &error)),
    };
    source.place_markers(&mut imported.level)?;
    if let Some(path) = &args.output {
        destination::write(path, Ok::<_, io::Error>(imported.level.to_text().into_bytes()))?;
    }
    imported.notes.iter().for_each(|line| note(format_args!("{}", printable(line))));
    if args.common.json {
        json::print(&imported)?;
    } else {
        print_for_people(&imported, args)?;
    }
    Ok(ExitCode::SUCCESS)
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

fn rules(imported: &Imported) -> impl Iterator<Item = (&'static str, &Rule, usize)> {
    let lists =
        [("walls", &imported.walls), ("floor", &imported.floor), ("creaky", &imported.creaky)];
    lists
        .into_iter()
        .flat_map(|(what, rules)| rules.iter().map(move |count| (what, &count.rule, count.cells)))
}

fn print_floor(out: &mut impl Write, imported: &Imported, number: usize) -> io::Result<()> {
    let (level, placement) = (&imported.level, imported.placements[number]);
    let (floor, links) = (&level.floors()[number], link_symbols(level, number));
    let grid = floor.grid();
    if let Some(label) = floor_label(level, number) {
        writeln!(out, "{}{label}", if number == 0 { "" } else { "\n" })?;
    }
    let frame = Frame::for_printing(grid, floor.cells_of(Marker::Start).next().unwrap_or_default());
    print_picture(out, grid, frame, |cell| match (floor.marker_at(cell), links.get(&cell)) {
        (None, Some(&link)) => (link, Style::new().bold()),
        (None, None) => (floor.symbol_at(cell), tile_style(floor.tile(cell))),
        (Some(_), _) => (floor.symbol_at(cell), tile_style(Tile::Floor)),
    })?;
    let (width, height, Vec2 { x, y }) = (grid.width(), grid.height(), placement.cell_size());
    let kind = if placement.is_isometric() { "isometric " } else { "" };
    write!(out, "\n{width} × {height} {kind}cells of {x} × {y} pixels.")?;
    if placement.origin() != Cell::default() {
        write!(out, " The top left is {} in the editor.", placement.origin())?;
    }
    writeln!(out)
}

fn describe_link(LevelLink { from, to, is_one_way, kind, .. }: &LevelLink) -> String {
    let way = if *is_one_way { ", one way" } else { "" };
    format!("{} from {from} to {to}{way}", kind.as_deref().unwrap_or("link"))
}

fn print_for_people(imported: &Imported, args: &ImportArgs) -> io::Result<()> {
    let mut out = output::stdout();
    (0..imported.placements.len()).try_for_each(|floor| print_floor(&mut out, imported, floor))?;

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
        ("Links", imported.level.links().iter().map(describe_link).collect()),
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
