//! Paths and distance fields that need no world.

use watchkeep::{Cell, DistanceField, Mover, PathQuery, PathResult, Pathfinder};

use crate::basics::{WK_NONE, WkCell, WkVec2};
use crate::boundary::{
    Handle, List, Outcome, Settings, WkResult, create, destroy, give, init, optional, run, slice,
};
use crate::grid::{WkLinkDef, WkTerrain, to_link, to_terrain};
use crate::ids::{WkDistanceFieldId, WkGridId, WkLinkId, WkPathfinderId};

pub struct PathfinderObject {
    finder: Pathfinder,
    last: PathResult,
}

/// The rules of movement for paths. A step costs what the entered cell does, times √2 on a diagonal.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkMoverDef {
    /// Set by `wk_default_mover_def`.
    pub size: usize,
    /// The body covers this many cells each way, from its top left. The default is 1.
    pub body_size: u32,
    /// Whether it takes no diagonal steps. Those never cut a corner.
    pub is_four_way: bool,
    /// The default, true, makes a pathfinder quicker to search, but larger and slower to prepare.
    pub uses_landmarks: bool,
}

impl Settings for WkMoverDef {
    const NAME: &str = "WkMoverDef";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, uses_landmarks) + size_of::<bool>();
    const DEFAULT: Self = Self { size: 0, body_size: 1, is_four_way: false, uses_landmarks: true };
}

/// What `wk_default_mover_def` calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_init_mover_def(def: *mut WkMoverDef, size: usize) -> WkResult {
    init(def, size)
}

impl WkMoverDef {
    fn mover(self) -> Outcome<Mover> {
        let steps = if self.is_four_way { Mover::FOUR_WAY } else { Mover::EIGHT_WAY };
        Ok(steps.with_size(self.body_size)?)
    }
}

/// Creates a pathfinder on a copy of a grid. `def` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_pathfinder_create(
    grid: WkGridId,
    def: *const WkMoverDef,
    finder: *mut WkPathfinderId,
) -> WkResult {
    give(finder, || {
        let def = WkMoverDef::read_or_default(def)?;
        let new = if def.uses_landmarks { Pathfinder::new } else { Pathfinder::without_landmarks };
        let finder = new(grid.copy()?, def.mover()?);
        Ok(create::<WkPathfinderId>(PathfinderObject { finder, last: PathResult::Unreachable }))
    })
}

/// Frees a pathfinder.
#[unsafe(no_mangle)]
pub extern "C" fn wk_pathfinder_destroy(finder: WkPathfinderId) -> WkResult {
    destroy(finder)
}

/// Changes a cell, and repairs the index round it.
#[unsafe(no_mangle)]
pub extern "C" fn wk_pathfinder_set(
    finder: WkPathfinderId,
    cell: WkCell,
    terrain: WkTerrain,
) -> WkResult {
    run(|| finder.with(|it| Ok(it.finder.set(cell.into(), to_terrain(terrain)?)?)))
}

/// Adds a link. Paths follow it whatever its key and kind are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_pathfinder_add_link(
    finder: WkPathfinderId,
    def: *const WkLinkDef,
    link: *mut WkLinkId,
) -> WkResult {
    give(link, || finder.with(|it| Ok(it.finder.add_link(to_link(def)?)?)))
}

/// Opens or shuts a link.
#[unsafe(no_mangle)]
pub extern "C" fn wk_pathfinder_set_link_open(
    finder: WkPathfinderId,
    link: WkLinkId,
    is_open: bool,
) -> WkResult {
    run(|| finder.with(|it| Ok(it.finder.set_link_open(link.into(), is_open)?)))
}

/// Removes a link.
#[unsafe(no_mangle)]
pub extern "C" fn wk_pathfinder_remove_link(finder: WkPathfinderId, link: WkLinkId) -> WkResult {
    run(|| finder.with(|it| Ok(it.finder.remove_link(link.into())?)))
}

/// Finishes the work that edits have deferred, so that searches run at full speed.
#[unsafe(no_mangle)]
pub extern "C" fn wk_pathfinder_catch_up(finder: WkPathfinderId) -> WkResult {
    run(|| {
        finder.with(|it| {
            it.finder.catch_up();
            Ok(())
        })
    })
}

/// Whether a path leads from one cell to the other. It takes no search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_pathfinder_can_reach(
    finder: WkPathfinderId,
    from: WkCell,
    to: WkCell,
    can_reach: *mut bool,
) -> WkResult {
    give(can_reach, || finder.with(|it| Ok(it.finder.can_reach(from.into(), to.into()))))
}

/// The options of one search.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkPathDef {
    /// Set by `wk_default_path_def`.
    pub size: usize,
    /// Any cell within this distance of the goal will do, even behind a wall. The default is 0.
    pub within: f32,
    /// The most nodes to expand. The default is `WK_NONE`.
    pub budget: u32,
    /// If the goal cannot be reached, whether to get as near as any path can.
    pub or_partial: bool,
}

impl Settings for WkPathDef {
    const NAME: &str = "WkPathDef";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, or_partial) + size_of::<bool>();
    const DEFAULT: Self = Self { size: 0, within: 0.0, budget: WK_NONE, or_partial: false };
}

/// What `wk_default_path_def` calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_init_path_def(def: *mut WkPathDef, size: usize) -> WkResult {
    init(def, size)
}

/// What a search found.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkPathStatus {
    /// The cheapest path to the goal.
    #[default]
    Found,
    /// The cheapest path to a cell nearest to a goal that cannot be reached.
    Partial,
    /// No path exists.
    Unreachable,
    /// A path exists, but the budget ran out.
    OutOfBudget,
}

/// The result of a search.
#[repr(C)]
pub struct WkPath {
    pub status: WkPathStatus,
    pub cost: f64,
    /// Including the start and the end.
    pub cell_count: usize,
}

/// Searches for the cheapest path. `def` may be null. The pathfinder keeps the path for the next
/// three calls, until the next search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_pathfinder_find(
    finder: WkPathfinderId,
    from: WkCell,
    to: WkCell,
    def: *const WkPathDef,
    path: *mut WkPath,
) -> WkResult {
    give(path, || {
        let def = WkPathDef::read_or_default(def)?;
        let query = PathQuery::new(from.into(), to.into()).within(def.within);
        let query = optional(def.budget).into_iter().fold(query, PathQuery::with_budget);
        finder.with(|PathfinderObject { finder, last }| {
            *last = finder.search(if def.or_partial { query.or_partial() } else { query })?;
            let status = match last {
                PathResult::Found(_) => WkPathStatus::Found,
                PathResult::Partial(_) => WkPathStatus::Partial,
                PathResult::OutOfBudget => WkPathStatus::OutOfBudget,
                _ => WkPathStatus::Unreachable,
            };
            let (cost, cell_count) = last.path().map_or((0.0, 0), |it| (it.cost, it.cells.len()));
            Ok(WkPath { status, cost, cell_count })
        })
    })
}

/// Lists the cells of the last path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_pathfinder_cells(
    finder: WkPathfinderId,
    cells: *mut WkCell,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        finder.with(|it| {
            List(cells, capacity, count)
                .fill(it.last.path().into_iter().flat_map(|path| path.cells.iter().copied()))
        })
    })
}

/// A link that a path takes.
#[repr(C)]
pub struct WkPathLink {
    pub link: WkLinkId,
    /// Of the cell at which the path enters it. The next cell is its other end.
    pub index: usize,
}

/// Lists the links of the last path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_pathfinder_links(
    finder: WkPathfinderId,
    links: *mut WkPathLink,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        finder.with(|it| {
            let taken = it.last.path().into_iter().flat_map(|path| &path.links);
            List(links, capacity, count)
                .fill(taken.map(|&(index, link)| WkPathLink { link: link.into(), index }))
        })
    })
}

/// Lists the corners of the last path when it is pulled tight, for a round body of that radius. All
/// are in cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_pathfinder_smooth(
    finder: WkPathfinderId,
    radius: f32,
    points: *mut WkVec2,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        finder.with(|PathfinderObject { finder, last }| {
            let smooth =
                last.path().map(|path| path.smooth_in_cells(finder.grid(), finder.mover(), radius));
            List(points, capacity, count).fill(smooth.transpose()?.unwrap_or_default())
        })
    })
}

/// Creates an empty distance field, or flow field, by which a crowd walks to or from the same cells.
/// `def` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_distance_field_create(
    def: *const WkMoverDef,
    field: *mut WkDistanceFieldId,
) -> WkResult {
    give(field, || {
        let mover = WkMoverDef::read_or_default(def)?.mover()?;
        Ok(create::<WkDistanceFieldId>(DistanceField::new(mover)))
    })
}

/// Frees a distance field.
#[unsafe(no_mangle)]
pub extern "C" fn wk_distance_field_destroy(field: WkDistanceFieldId) -> WkResult {
    destroy(field)
}

unsafe fn to_cells(cells: *const WkCell, count: usize) -> Outcome<Vec<Cell>> {
    Ok(slice(cells, count, "cells")?.iter().map(|&cell| cell.into()).collect())
}

/// Fills the field with the cheapest paths to the nearest goal, up to a cost of `range`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_distance_field_toward(
    field: WkDistanceFieldId,
    grid: WkGridId,
    goals: *const WkCell,
    count: usize,
    range: f32,
) -> WkResult {
    run(|| {
        field.with(|field| {
            grid.with(|it| Ok(field.toward(&it.grid, &to_cells(goals, count)?, range)?))
        })
    })
}

/// Fills the field with ways to flee, for the cells that a threat can reach at a cost of `range`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_distance_field_away_from(
    field: WkDistanceFieldId,
    grid: WkGridId,
    threats: *const WkCell,
    count: usize,
    range: f32,
) -> WkResult {
    run(|| {
        field.with(|field| {
            grid.with(|it| Ok(field.away_from(&it.grid, &to_cells(threats, count)?, range)?))
        })
    })
}

/// One cell of a distance field.
#[repr(C)]
pub struct WkFlow {
    /// The cost of the cheapest path to a goal or from a threat, or NaN out of range.
    pub distance: f64,
    /// With `has_next`, the cell to step to.
    pub next: WkCell,
    /// False on a goal, where a fleeing agent should stay, and out of range.
    pub has_next: bool,
}

/// Reads one cell of the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_distance_field_at(
    field: WkDistanceFieldId,
    cell: WkCell,
    flow: *mut WkFlow,
) -> WkResult {
    give(flow, || {
        field.with(|field| {
            let (distance, next) = (field.distance(cell.into()), field.next(cell.into()));
            Ok(WkFlow {
                distance: distance.unwrap_or(f64::NAN),
                next: next.unwrap_or_default().into(),
                has_next: next.is_some(),
            })
        })
    })
}
