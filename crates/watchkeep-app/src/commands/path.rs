//! `watchkeep path`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use serde::Serialize;
use watchkeep::{
    AStar, Cell, Error, Grid, Link, Mover, PathQuery, PathResult, Pathfinder, Terrain, Vec2,
};
use watchkeep_games::sentry::location;
use watchkeep_games::side_by_side::SideBySide;
use watchkeep_levels::{Level, Location};

use super::locations::floor_for;
use crate::cli::PathArgs;
use crate::failure::{Failure, NO};
use crate::output::{self, Cost, numbers, pair};
use crate::source::Need;
use crate::terminal::{Frame, link_symbols, print_picture, tile_style};
use crate::words::{counted, floor_label};

/// People get this many items of a list; JSON has them all.
const MAX_LISTED: usize = 200;

struct Answer {
    /// The cells below are in this grid.
    layout: SideBySide,
    /// All the floors.
    grid: Grid,
    mover: Mover,
    result: PathResult,
    closed: Option<Vec<Cell>>,
    waypoints: Option<Vec<Vec2>>,
}

#[derive(Serialize)]
struct Report {
    status: &'static str,
    cost: Option<Cost>,
    path: Vec<Vec<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closed: Option<Vec<[i32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Vec<[f32; 2]>>,
}

pub fn find(args: &PathArgs) -> Result<ExitCode, Failure> {
    let level = args.import.source(&args.level)?.open_aloud(Need::Terrain)?.level;
    let answer = answer(args, &level)?;
    if args.common.json {
        output::print_json(&report(&answer))?;
    } else {
        print_for_people(args, &level, &answer)?;
    }
    let is_found = matches!(answer.result, PathResult::Found(_));
    Ok(if is_found { ExitCode::SUCCESS } else { ExitCode::from(NO) })
}

/// Refuses the flags that would give a wrong answer on this level.
fn require_suitable_flags(args: &PathArgs, level: &Level) -> Result<(), Failure> {
    let (has_floors, has_links) = (level.floors().len() > 1, !level.links().is_empty());
    let unsuitable = [
        ("--partial", args.partial && has_floors),
        ("--within", args.within.is_some() && has_floors),
        ("--astar", args.astar && (has_floors || has_links)),
        ("--smooth", args.smooth.is_some() && (has_floors || has_links)),
    ];
    let feature = if has_floors { "several floors" } else { "links" };
    match unsuitable.into_iter().find(|&(_, is_unsuitable)| is_unsuitable) {
        Some((flag, _)) => {
            Err(Failure::Message(format!("{flag} does not work on a level with {feature}")))
        }
        None => Ok(()),
    }
}

fn as_one_grid(level: &Level) -> Result<(SideBySide, Grid), watchkeep::Error> {
    let floors = Vec::from_iter(level.floors().iter().map(|floor| floor.grid().clone()));
    let (layout, mut grid) = SideBySide::new(&floors)?;
    for link in level.links() {
        let both_ways = Link::new(packed(&layout, link.from), packed(&layout, link.to));
        let directed = if link.is_one_way { both_ways.one_way() } else { both_ways };
        grid.add_link(directed.with_cost(link.cost))?;
    }
    Ok((layout, grid))
}

fn packed(layout: &SideBySide, at: Location) -> Cell {
    layout.join(at.floor_id(), at.cell)
}

fn answer(args: &PathArgs, level: &Level) -> Result<Answer, Failure> {
    require_suitable_flags(args, level)?;
    let blame = Failure::in_flag("--from");
    if floor_for("--from", args.from, level)?.grid().is_wall(args.from.cell) {
        return Err(Failure::Message(format!("--from: {} is a wall", args.from)));
    }
    floor_for("--to", args.to, level)?;
    let (layout, grid) = as_one_grid(level).map_err(|cause| {
        Failure::Message(format!("`path` searches the floors as one grid, and {cause}"))
    })?;
    let mover = if args.diagonal { Mover::EIGHT_WAY } else { Mover::FOUR_WAY };
    let mover = mover.with_size(args.size).map_err(Failure::in_flag("--size"))?;
    let mut query = PathQuery::new(packed(&layout, args.from), packed(&layout, args.to))
        .within(args.within.unwrap_or(0.0));
    if args.partial {
        query = query.or_partial();
    }
    if let Some(nodes) = args.budget {
        query = query.with_budget(nodes);
    }
    let mut result =
        Pathfinder::without_landmarks(grid.clone(), mover).search(query).map_err(blame)?;

    let closed = args.astar.then(|| search_classically(args, &grid, mover, &mut result));
    let closed = closed.transpose().map_err(Failure::message)?;
    let smooth = |radius| {
        result.path().map_or(Ok(Vec::new()), |path| path.smooth_in_cells(&grid, mover, radius))
    };
    let waypoints = args.smooth.map(smooth).transpose().map_err(Failure::in_flag("--smooth"))?;
    Ok(Answer { layout, grid, mover, result, closed, waypoints })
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
    let end = result.path().and_then(|path| path.cells.last().copied()).unwrap_or(args.to.cell);
    let mut search = AStar::new();
    if let (Some(classic), PathResult::Found(path) | PathResult::Partial(path)) =
        (search.find(&room, args.from.cell, end)?, result)
    {
        *path = classic;
    }
    Ok(search.closed().to_vec())
}

fn report(Answer { layout, result, closed, waypoints, .. }: &Answer) -> Report {
    let pairs = |cells: &[Cell]| cells.iter().copied().map(pair).collect();
    Report {
        status: match result {
            PathResult::Found(_) => "found",
            PathResult::Partial(_) => "partial",
            PathResult::OutOfBudget => "out_of_budget",
            _ => "unreachable",
        },
        cost: result.path().map(|path| Cost(path.cost)),
        path: locations(layout, result).into_iter().map(numbers).collect(),
        closed: closed.as_deref().map(pairs),
        waypoints: waypoints
            .as_ref()
            .map(|points| points.iter().map(|&point| point.into()).collect()),
    }
}

fn locations(layout: &SideBySide, result: &PathResult) -> Vec<Location> {
    let cells = result.path().into_iter().flat_map(|path| &path.cells);
    cells.map(|&cell| layout.split(cell)).map(|(floor, cell)| location(floor, cell)).collect()
}

fn print_for_people(args: &PathArgs, level: &Level, answer: &Answer) -> io::Result<()> {
    let (mut out, path) = (output::stdout(), locations(&answer.layout, &answer.result));
    let bright = Style::new().bold().fg_color(Some(AnsiColor::Yellow.into()));
    for (number, floor) in level.floors().iter().enumerate() {
        let here = |at: &&Location| at.floor == number;
        let mut visited = [&args.from].into_iter().chain(&path).chain([&args.to]);
        let Some(first) = visited.find(here) else { continue };
        let frame = Frame::for_printing(floor.grid(), first.cell);
        let is_shown = |cell: &Cell| frame.contains(*cell);
        let on_path =
            BTreeSet::from_iter(path.iter().filter(here).map(|at| at.cell).filter(is_shown));
        let closed = BTreeSet::from_iter(answer.closed.iter().flatten().copied().filter(is_shown));
        let links = link_symbols(level, number);
        floor_label(level, number).iter().try_for_each(|label| writeln!(out, "{label}"))?;
        print_picture(&mut out, floor.grid(), frame, |cell| match Location::new(number, cell) {
            at if at == args.from => ('a', bright),
            at if at == args.to => ('b', bright),
            _ if let Some(&link) = links.get(&cell) => (link, Style::new().bold()),
            _ if on_path.contains(&cell) => ('*', bright),
            _ if closed.contains(&cell) => ('x', AnsiColor::Magenta.on_default()),
            _ => (floor.tile(cell).symbol(), tile_style(floor.tile(cell))),
        })?;
    }

    writeln!(out, "\n{}", verdict(args, answer))?;
    if !path.is_empty() {
        writeln!(out, "Path (*): {}", list(&path, Location::to_string))?;
        if let Some(waypoints) = &answer.waypoints {
            writeln!(out, "Waypoints: {}", list(waypoints, |Vec2 { x, y }| format!("({x}, {y})")))?;
        }
    }
    if let Some(closed) = &answer.closed {
        writeln!(out, "Closed (x), in order: {}", list(closed, Cell::to_string))?;
    }
    out.flush()
}

fn verdict(args: &PathArgs, Answer { layout, grid, mover, result, .. }: &Answer) -> String {
    let PathArgs { from, to, size, .. } = *args;
    let end = packed(layout, to);
    let goal = args
        .within
        .map_or_else(|| format!("b {to}"), |radius| format!("within {radius} of b {to}"));
    let obstacle = match args.within {
        None if grid.is_wall(end) => format!("b {to} is a wall"),
        None if !mover.fits(grid, end) => {
            format!("a body {size} cells wide does not fit at b {to}")
        }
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
            let end = path.cells.last().unwrap_or(&from.cell);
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
