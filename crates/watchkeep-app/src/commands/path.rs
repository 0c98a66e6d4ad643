//! `watchkeep path`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use watchkeep::{AStar, Cell, Path, SearchStatus};
use watchkeep_levels::Level;

use crate::cli::PathArgs;
use crate::failure::{Failure, NO};
use crate::load::{Need, Source};
use crate::output::{self, counted, pair};
use crate::terminal::{Frame, print_picture, tile_style};

/// People get this many cells of a list; JSON has them all.
const MAX_LISTED: usize = 200;

#[derive(Serialize)]
struct Report {
    status: &'static str,
    cost: Option<u32>,
    path: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<Vec<[i32; 2]>>,
}

pub fn find(args: &PathArgs) -> Result<ExitCode, Failure> {
    let level = Source::level(&args.level)?.open_aloud(Need::Terrain)?.level;
    let (grid, mut search) = (level.grid(), AStar::new());
    search.begin(grid, args.from, args.to).map_err(|error| {
        let is_the_goal = grid.contains(args.from) && !grid.contains(args.to);
        Failure::Message(format!("{}: {error}", if is_the_goal { "--to" } else { "--from" }))
    })?;
    // A hopeless search is run only for those who asked to see it.
    if args.astar || grid.can_reach(args.from, args.to) {
        while search.step(grid) == SearchStatus::Searching {}
    }
    let path = search.path();
    let closed = args.astar.then(|| search.closed());

    if args.common.json {
        let pairs = |cells: &[Cell]| cells.iter().copied().map(pair).collect();
        output::print_json(&Report {
            status: if path.is_some() { "found" } else { "unreachable" },
            cost: path.as_ref().map(|path| path.cost),
            path: path.as_ref().map_or_else(Vec::new, |path| pairs(&path.cells)),
            closed: closed.map(pairs),
        })?;
    } else {
        print_for_people(args, &level, path.as_ref(), closed)?;
    }
    Ok(if path.is_some() { ExitCode::SUCCESS } else { ExitCode::from(NO) })
}

fn print_for_people(
    args: &PathArgs,
    level: &Level,
    path: Option<&Path>,
    closed: Option<&[Cell]>,
) -> io::Result<()> {
    let mut out = output::stdout();
    let on_path: BTreeSet<_> = path.iter().flat_map(|path| &path.cells).collect();
    let frame = Frame::for_printing(level, args.from);
    let is_closed: BTreeSet<_> =
        closed.into_iter().flatten().filter(|&&c| frame.contains(c)).collect();
    let bright = Style::new().bold().fg_color(Some(AnsiColor::Yellow.into()));
    print_picture(&mut out, level, frame, |cell| match cell {
        _ if cell == args.from => ('a', bright),
        _ if cell == args.to => ('b', bright),
        _ if on_path.contains(&cell) => ('*', bright),
        _ if is_closed.contains(&cell) => ('x', AnsiColor::Magenta.on_default()),
        _ => (level.tile(cell).symbol(), tile_style(level.tile(cell))),
    })?;

    let (from, to) = (args.from, args.to);
    match path {
        Some(Path { cells, cost, .. }) => {
            let steps = counted(cells.len() - 1, "step");
            writeln!(out, "\nFound a path from a {from} to b {to}: {steps}, cost {cost}.")?;
            writeln!(out, "Path (*): {}", list(cells))?;
        }
        None if level.grid().is_wall(to) => writeln!(out, "\nUnreachable: b {to} is a wall.")?,
        None => writeln!(out, "\nUnreachable: no floor joins a {from} to b {to}.")?,
    }
    if let Some(closed) = closed {
        writeln!(out, "Closed (x), in order: {}", list(closed))?;
    }
    out.flush()
}

fn list(cells: &[Cell]) -> String {
    let mut words: Vec<_> = cells.iter().take(MAX_LISTED).map(Cell::to_string).collect();
    if cells.len() > MAX_LISTED {
        words.push(format!("and {} more, which --json lists", cells.len() - MAX_LISTED));
    }
    words.join(" ")
}
