//! Paths, distance fields and fields of view, which need no world.

use wasm_bindgen::JsValue;
use watchkeep::{
    Cell, DistanceField, FieldOfView, Link, LinkId, Mover, PathQuery, PathResult, Pathfinder,
    Terrain, Vec2,
};

use crate::export::{forward, functions, handle, methods};
use crate::failure::Result;
use crate::grid::GridHandle;
use crate::input::{Fields, Input, from_js};
use crate::output::{list, object};

handle!(PathfinderHandle(Pathfinder));
handle!(DistanceFieldHandle(DistanceField));
handle!(FieldOfViewHandle(FieldOfView));

functions! {
    new_pathfinder[grid: GridHandle](options: PathfinderOptions) => match options.uses_landmarks {
        true => Pathfinder::new(grid.clone(), options.mover),
        false => Pathfinder::without_landmarks(grid.clone(), options.mover),
    };
    new_distance_field(mover: Mover) => DistanceField::new(mover);
    new_field_of_view() => FieldOfView::new();
}

forward! { PathfinderHandle;
    can_reach(from: Cell, to: Cell);
    set(cell: Cell, terrain: Terrain);
    add_link(link: Link);
    set_link_open(id: LinkId, is_open: bool);
    remove_link(id: LinkId);
    catch_up();
}

methods! { PathfinderHandle as pathfinder;
    grid() => pathfinder.grid().clone();
    find(start: Cell, goal: Cell, options: JsValue) => find(pathfinder, PathQuery::new(start, goal), &options);
}

methods! { DistanceFieldHandle as field;
    toward[grid: GridHandle](goals: Vec<Cell>, range: f32) => field.toward(grid, &goals, range);
    away_from[grid: GridHandle](threats: Vec<Cell>, range: f32) => field.away_from(grid, &threats, range);
    distance(cell: Cell) => field.distance(cell);
    next_cell(cell: Cell) => field.next(cell);
}

methods! { FieldOfViewHandle as view;
    look[grid: GridHandle](from: Cell, radius: f32) => view.look(grid, from, radius);
    look_in_cone[grid: GridHandle](from: Cell, radius: f32, facing: Vec2, degrees: f32) =>
        view.look_in_cone(grid, from, radius, facing, degrees);
    contains(cell: Cell) => view.contains(cell);
    cells() => list(view.cells());
}

fn find(pathfinder: &mut Pathfinder, query: PathQuery, options: &JsValue) -> Result<JsValue> {
    let (query, radius) = Input::argument(options, "options").record(|fields| {
        let query = fields.apply(query, "within", PathQuery::within)?;
        let query = fields.apply(query, "budget", PathQuery::with_budget)?;
        let query = fields.apply_if(query, "orPartial", PathQuery::or_partial)?;
        Ok((query, fields.get::<Option<f32>>("smoothingRadius")?))
    })?;
    let (kind, path) = match pathfinder.search(query)? {
        PathResult::Found(path) => ("found", path),
        PathResult::Partial(path) => ("partial", path),
        PathResult::OutOfBudget => return Ok(object! { type: "outOfBudget" }),
        _ => return Ok(object! { type: "unreachable" }),
    };
    let smooth = |radius| path.smooth_in_cells(pathfinder.grid(), pathfinder.mover(), radius);
    let waypoints = radius.map(smooth).transpose()?;
    let links = list(path.links.iter().map(|&(index, id)| object! { index: index, id: id }));
    let path = object! { cells: path.cells, cost: path.cost, links: links, waypoints: waypoints };
    Ok(object! { type: kind, path: path })
}

struct PathfinderOptions {
    mover: Mover,
    uses_landmarks: bool,
}

struct Directions(Mover);

fn mover(fields: &mut Fields<'_>) -> Result<Mover> {
    let mover = fields.apply(Mover::EIGHT_WAY, "directions", |_, Directions(mover)| mover)?;
    Ok(fields.get::<Option<u32>>("size")?.map_or(Ok(mover), |size| mover.with_size(size))?)
}

from_js! {
    Directions as input => match input.value.as_f64() {
        Some(4.0) => Ok(Self(Mover::FOUR_WAY)),
        Some(8.0) => Ok(Self(Mover::EIGHT_WAY)),
        _ => Err(input.expected("4 or 8")),
    };
    Mover as input => input.record(mover);
    PathfinderOptions as input => input.record(|fields| {
        let uses_landmarks = fields.get::<Option<bool>>("usesLandmarks")?.unwrap_or(true);
        Ok(Self { mover: mover(fields)?, uses_landmarks })
    });
}
