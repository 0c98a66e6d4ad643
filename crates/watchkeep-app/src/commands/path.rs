//! `watchkeep path`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use watchkeep::{
    AStar, Cell, Error, Grid, Mover, PathQuery, PathResult, Pathfinder, Terrain, Vec2,
};
use watchkeep_levels::Level;

use crate::cli::PathArgs;
use crate::failure::{Failure, NO};
use crate::load::Need;
use crate::output::{self, Cost, counted, pair};
use crate::terminal::{Frame, print_picture, tile_style};

/// People get this many items of a list; JSON has them all.
const MAX_LISTED: usize = 200;

struct Answer {
    mover: Mover,
    result: PathResult,
    closed: Option<Vec<Cell>>,
    waypoints: Option<Vec<Vec2>>,
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    cost: Option<Cost>,
    path: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<Vec<[i32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<[f32; 2]>>,
}

pub fn find(args: &PathArgs) -> Result<ExitCode, Failure> {
    let level = args.import.source(&args.level)?.open_aloud(Need::Terrain)?.level;
    let answer = answer(args, level.grid())?;
    if args.common.json {
        output::print_json(&report(&answer))?;
    } else {
        print_for_people(args, &level, &answer)?;
    }
    let is_found = matches!(answer.result, PathResult::Found(_));
    Ok(if is_found { ExitCode::SUCCESS } else { ExitCode::from(NO) })
}

fn answer(args: &PathArgs, grid: &Grid) -> Result<Answer, Failure> {
    let mover = if args.diagonal { Mover::EIGHT_WAY } else { Mover::FOUR_WAY };
    let mover = mover.with_size(args.size).map_err(Failure::in_flag("--size"))?;
    let mut query = PathQuery::new(args.from, args.to).within(args.within.unwrap_or(0.0));
    if args.partial {
        query = query.or_partial();
    }
    if let Some(nodes) = args.budget {
        query = query.with_budget(nodes);
    }
    let is_goal_outside = grid.contains(args.from) && !grid.contains(args.to);
    let blame = Failure::in_flag(if is_goal_outside { "--to" } else { "--from" });
    let mut result =
        Pathfinder::without_landmarks(grid.clone(), mover).search(query).map_err(blame)?;

    let closed = args.astar.then(|| search_classically(args, grid, mover, &mut result));
    let closed = closed.transpose().map_err(Failure::message)?;
    let smooth = |radius| {
        result.path().map_or(Ok(Vec::new()), |path| path.smooth_in_cells(grid, mover, radius))
    };
    let waypoints = args.smooth.map(smooth).transpose().map_err(Failure::in_flag("--smooth"))?;
    Ok(Answer { mover, result, closed, waypoints })
}

/// Puts the classic A*'s path to the same end in the result, and gives the cells that it closed.
fn search_classically(
    args: &PathArgs,
    grid: &Grid,
    mover: Mover,
    result: &mut PathResult,
) -> Result<Vec<Cell>, Error> {
    let mut room = grid.clone();
    for y in 0..grid.height() as i32 {
        for cell in (0..grid.width() as i32)
            .map(|x| Cell::new(x, y))
            .filter(|&cell| !mover.fits(grid, cell))
        {
            room.set(cell, Terrain::WALL)?;
        }
    }
    let end = result.path().and_then(|path| path.cells.last().copied()).unwrap_or(args.to);
    let mut search = AStar::new();
    if let (Some(classic), PathResult::Found(path) | PathResult::Partial(path)) =
        (search.find(&room, args.from, end)?, result)
    {
        *path = classic;
    }
    Ok(search.closed().to_vec())
}

fn report(Answer { result, closed, waypoints, .. }: &Answer) -> Report {
    let pairs = |cells: &[Cell]| cells.iter().copied().map(pair).collect();
    Report {
        status: match result {
            PathResult::Found(_) => "found",
            PathResult::Partial(_) => "partial",
            PathResult::OutOfBudget => "out_of_budget",
            _ => "unreachable",
        },
        cost: result.path().map(|path| Cost(path.cost)),
        path: result.path().map_or_else(Vec::new, |path| pairs(&path.cells)),
        closed: closed.as_deref().map(pairs),
        waypoints: waypoints
            .as_ref()
            .map(|points| points.iter().map(|&point| point.into()).collect()),
    }
}

fn print_for_people(args: &PathArgs, level: &Level, answer: &Answer) -> io::Result<()> {
    let mut out = output::stdout();
    let cells = answer.result.path().map_or(&[][..], |path| &path.cells);
    let frame = Frame::for_printing(level, args.from);
    let shown =
        |cells: &[Cell]| cells.iter().copied().filter(|&cell| frame.contains(cell)).collect();
    let [on_path, closed]: [BTreeSet<_>; 2] =
        [cells, answer.closed.as_deref().unwrap_or_default()].map(shown);
    let bright = Style::new().bold().fg_color(Some(AnsiColor::Yellow.into()));
    print_picture(&mut out, level, frame, |cell| match cell {
        _ if cell == args.from => ('a', bright),
        _ if cell == args.to => ('b', bright),
        _ if on_path.contains(&cell) => ('*', bright),
        _ if closed.contains(&cell) => ('x', AnsiColor::Magenta.on_default()),
        _ => (level.tile(cell).symbol(), tile_style(level.tile(cell))),
    })?;

    writeln!(out, "\n{}", verdict(args, level.grid(), answer))?;
    if !cells.is_empty() {
        writeln!(out, "Path (*): {}", list(cells, Cell::to_string))?;
        if let Some(waypoints) = &answer.waypoints {
            writeln!(out, "Waypoints: {}", list(waypoints, |Vec2 { x, y }| format!("({x}, {y})")))?;
        }
    }
    if let Some(closed) = &answer.closed {
        writeln!(out, "Closed (x), in order: {}", list(closed, Cell::to_string))?;
    }
    out.flush()
}

fn verdict(args: &PathArgs, grid: &Grid, Answer { mover, result, .. }: &Answer) -> String {
    let PathArgs { from, to, size, .. } = *args;
    let goal = args
        .within
        .map_or_else(|| format!("b {to}"), |radius| format!("within {radius} of b {to}"));
    let obstacle = match args.within {
        None if grid.is_wall(to) => format!("b {to} is a wall"),
        None if !mover.fits(grid, to) => format!("a body {size} cells wide does not fit at b {to}"),
        _ if size > 1 => format!("no way {size} cells wide leads from a {from} to {goal}"),
        _ => format!("no floor leads from a {from} to {goal}"),
    };
    let measure = |path: &watchkeep::Path| {
        format!("{}, cost {}", counted(path.cells.len() - 1, "step"), Cost(path.cost))
    };
    match result {
        PathResult::Found(path) => {
            format!("Found a path from a {from} to {goal}: {}.", measure(path))
        }
        PathResult::Partial(path) => {
            let end = path.cells.last().unwrap_or(&from);
            format!("Partial: {obstacle}. The nearest cell is {end}: {}.", measure(path))
        }
        PathResult::OutOfBudget => "Out of budget: the search needs more nodes.".into(),
        _ => format!("Unreachable: {obstacle}."),
    }
}

fn list<T>(items: &[T], word: impl Fn(&T) -> String) -> String {
    let mut words: Vec<_> = items.iter().take(MAX_LISTED).map(word).collect();
    if items.len() > MAX_LISTED {
        words.push(format!("and {} more, which --json lists", items.len() - MAX_LISTED));
    }
    words.join(" ")
}
