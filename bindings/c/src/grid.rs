//! Terrain, shapes, links, and the grid with its sight.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr;

use watchkeep::{Collider, FieldOfView, FloorId, Grid, Link, LinkId, Terrain, Vec2};

use crate::basics::{WK_NONE, WkCell, WkVec2};
use crate::boundary::{
    Failure, Handle, List, Outcome, Settings, Texts, WkResult, create, destroy, give, init,
    optional, optional_text, reference, run, same_variants, slice, small,
};
use crate::ids::{WkGridId, WkLinkId};

/// What a cell is made of: one of the `WK_TERRAIN_` constants. Floor and curtains may add a cost for
/// paths, as in `WK_TERRAIN_FLOOR | WK_TERRAIN_COST(3)`. It is from 1 to 99, and 1 if left out.
pub type WkTerrain = u16;

/// Blocks nothing.
pub const WK_TERRAIN_FLOOR: WkTerrain = 0;
/// Blocks movement and sight.
pub const WK_TERRAIN_WALL: WkTerrain = 1;
/// Blocks movement but not sight, like a window or a pit.
pub const WK_TERRAIN_GLASS: WkTerrain = 2;
/// Blocks sight but not movement, like smoke.
pub const WK_TERRAIN_CURTAIN: WkTerrain = 3;
/// Blocks movement, and hides whoever crouches behind it.
pub const WK_TERRAIN_LOW_WALL: WkTerrain = 4;

const TERRAINS: [(WkTerrain, Terrain); 5] = [
    (WK_TERRAIN_FLOOR, Terrain::FLOOR),
    (WK_TERRAIN_WALL, Terrain::WALL),
    (WK_TERRAIN_GLASS, Terrain::GLASS),
    (WK_TERRAIN_CURTAIN, Terrain::CURTAIN),
    (WK_TERRAIN_LOW_WALL, Terrain::LOW_WALL),
];

pub fn to_terrain(code: WkTerrain) -> Outcome<Terrain> {
    let [kind, cost] = code.to_le_bytes();
    match (TERRAINS.iter().find(|it| it.0 == WkTerrain::from(kind)), cost) {
        (Some(&(_, plain)), 0) => Ok(plain),
        (Some((_, plain)), _) if plain.cost().is_some() => {
            Ok(Terrain::costing(cost)?.with_sight_blocked(plain.blocks_sight()))
        }
        _ => Err(Failure::invalid(format!("{code} is no WkTerrain"))),
    }
}

fn from_terrain(terrain: Terrain) -> WkTerrain {
    let costly = || {
        let kind = if terrain.blocks_sight() { WK_TERRAIN_CURTAIN } else { WK_TERRAIN_FLOOR };
        terrain.cost().map_or(WK_TERRAIN_WALL, |cost| kind | WkTerrain::from(cost) << 8)
    };
    TERRAINS.iter().find(|it| it.1 == terrain).map_or_else(costly, |it| it.0)
}

/// What the points of a `WkCollider` mean.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum WkColliderKind {
    /// Two opposite corners of an upright rectangle.
    Rect,
    /// One centre.
    Circle,
    /// The corners of a filled polygon, which need not be convex.
    Polygon,
    /// A line with no thickness, such as a fence.
    Line,
}
same_variants!(WkColliderKind to WkColliderKind { Rect, Circle, Polygon, Line });

/// A solid shape, in your units. It takes every cell that it passes through, so nothing leaks through it.
#[repr(C)]
pub struct WkCollider {
    pub kind: MaybeUninit<WkColliderKind>,
    pub points: *const WkVec2,
    pub point_count: usize,
    /// Of a circle.
    pub radius: f32,
}

impl WkCollider {
    pub unsafe fn read(shape: *const Self) -> Outcome<Collider> {
        let shape = reference(shape, "collider")?;
        let points = slice(shape.points, shape.point_count, "points")?;
        let all = points.iter().copied().map(Vec2::from);
        match (WkColliderKind::check(shape.kind)?, points) {
            (WkColliderKind::Rect, &[one, other]) => Ok(Collider::rect(one.into(), other.into())),
            (WkColliderKind::Circle, &[center]) => {
                Ok(Collider::circle(center.into(), shape.radius))
            }
            (WkColliderKind::Polygon, _) => Ok(Collider::polygon(all)),
            (WkColliderKind::Line, _) => Ok(Collider::line(all)),
            _ => Err(Failure::invalid("a rectangle needs two points, and a circle one")),
        }
    }
}

/// The settings of a link: stairs, a ladder, a vent, a lift or a teleporter.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkLinkDef {
    /// Set by `wk_default_link_def`.
    pub size: usize,
    /// Such as "ladder", or null. A behaviour with a list of `links` takes only those kinds.
    pub kind: *const c_char,
    pub from: WkCell,
    pub to: WkCell,
    /// `WK_NONE`, the default, is the floor that the call is about.
    pub from_floor: u32,
    /// Likewise. Give both floors or neither.
    pub to_floor: u32,
    /// What it costs a path, from 1 to 255.
    pub cost: u32,
    /// Only an agent with this key takes it. The default is `WK_NONE`.
    pub key: u32,
    /// Sound passes it as one step plus this many cells, or with `WK_NONE` not at all. The default is 0.
    pub muffling: u32,
    /// Whether it leads only from `from` to `to`.
    pub is_one_way: bool,
    /// Whether any number of agents may be on it at once.
    pub is_wide: bool,
}

impl Settings for WkLinkDef {
    const NAME: &str = "WkLinkDef";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, is_wide) + size_of::<bool>();
    const DEFAULT: Self = Self {
        size: 0,
        kind: ptr::null(),
        from: WkCell { x: 0, y: 0 },
        to: WkCell { x: 0, y: 0 },
        from_floor: WK_NONE,
        to_floor: WK_NONE,
        cost: 1,
        key: WK_NONE,
        muffling: 0,
        is_one_way: false,
        is_wide: false,
    };
}

pub unsafe fn to_link(def: *const WkLinkDef) -> Outcome<Link> {
    let def = WkLinkDef::read(def)?;
    let mut link = Link::new(def.from.into(), def.to.into())
        .with_cost(small(def.cost, "cost")?)
        .with_kind(optional_text(def.kind, "kind")?.unwrap_or(""));
    link = match (optional(def.from_floor), optional(def.to_floor)) {
        (Some(from), Some(to)) => link.between_floors(FloorId::new(from), FloorId::new(to)),
        (None, None) => link,
        _ => return Err(Failure::invalid("give both floors of a link, or neither")),
    };
    if let Some(key) = optional(def.key) {
        link = link.with_key(small(key, "key")?);
    }
    link = match optional(def.muffling) {
        Some(cells) => link.with_muffling(small(cells, "muffling")?),
        None => link.soundproof(),
    };
    link = if def.is_one_way { link.one_way() } else { link };
    Ok(if def.is_wide { link.wide() } else { link })
}

/// A link of a world.
#[repr(C)]
pub struct WkLink {
    pub id: WkLinkId,
    /// "" if it was given none.
    pub kind: *const c_char,
    pub from: WkCell,
    pub to: WkCell,
    pub from_floor: u32,
    pub to_floor: u32,
    /// The key that it needs, or `WK_NONE`.
    pub key: u32,
    pub is_one_way: bool,
    /// A link that has been shut passes neither agents nor sound.
    pub is_open: bool,
}

impl WkLink {
    pub fn new(id: LinkId, link: &Link, names: &mut Texts) -> Self {
        let [(from_floor, from), (to_floor, to)] = link.ends();
        Self {
            id: id.into(),
            kind: names.lend(link.kind()),
            from: from.into(),
            to: to.into(),
            from_floor: from_floor.number(),
            to_floor: to_floor.number(),
            key: link.key().map_or(WK_NONE, u32::from),
            is_one_way: link.is_one_way(),
            is_open: link.is_open(),
        }
    }
}

/// What `wk_default_link_def` calls. Use it where a header's inline functions are out of reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_init_link_def(def: *mut WkLinkDef, size: usize) -> WkResult {
    init(def, size)
}

pub struct GridObject {
    pub grid: Grid,
    /// Kept so that a look allocates nothing.
    view: FieldOfView,
}

impl WkGridId {
    pub fn new(grid: Grid) -> Self {
        create(GridObject { grid, view: FieldOfView::new() })
    }

    pub fn copy(self) -> Outcome<Grid> {
        self.with(|it| Ok(it.grid.clone()))
    }
}

/// Creates a grid, up to 4096 cells each way. Give `width * height` cells in reading order, or none
/// for open floor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_grid_create(
    width: u32,
    height: u32,
    cells: *const WkTerrain,
    count: usize,
    grid: *mut WkGridId,
) -> WkResult {
    give(grid, || {
        let mut grid = Grid::new(width, height)?;
        if count != 0 && count != width as usize * height as usize {
            let message = format!("{count} cells were given for a grid of {width} × {height}");
            return Err(Failure::invalid(message));
        }
        for (cell, &code) in grid.cells().zip(slice(cells, count, "cells")?) {
            grid.set(cell, to_terrain(code)?)?;
        }
        Ok(WkGridId::new(grid))
    })
}

/// Frees a grid. Worlds and pathfinders have copies of their own.
#[unsafe(no_mangle)]
pub extern "C" fn wk_grid_destroy(grid: WkGridId) -> WkResult {
    destroy(grid)
}

/// Its width as `x`, and its height as `y`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_grid_size(grid: WkGridId, size: *mut WkCell) -> WkResult {
    give(size, || {
        grid.with(|it| Ok(WkCell { x: it.grid.width() as i32, y: it.grid.height() as i32 }))
    })
}

/// What a cell is made of. Outside the grid is wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_grid_terrain(
    grid: WkGridId,
    cell: WkCell,
    terrain: *mut WkTerrain,
) -> WkResult {
    give(terrain, || grid.with(|it| Ok(from_terrain(it.grid.terrain(cell.into())))))
}

/// Changes a cell.
#[unsafe(no_mangle)]
pub extern "C" fn wk_grid_set(grid: WkGridId, cell: WkCell, terrain: WkTerrain) -> WkResult {
    run(|| grid.with(|it| Ok(it.grid.set(cell.into(), to_terrain(terrain)?)?)))
}

/// Changes every cell that a shape passes through. `cell_size` is a cell's width in the shape's units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_grid_fill(
    grid: WkGridId,
    shape: *const WkCollider,
    cell_size: f32,
    terrain: WkTerrain,
) -> WkResult {
    run(|| {
        grid.with(|it| {
            Ok(it.grid.fill(&WkCollider::read(shape)?, cell_size, to_terrain(terrain)?)?)
        })
    })
}

/// Whether a path leads from one cell to the other. It takes no search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_grid_can_reach(
    grid: WkGridId,
    from: WkCell,
    to: WkCell,
    can_reach: *mut bool,
) -> WkResult {
    give(can_reach, || grid.with(|it| Ok(it.grid.can_reach(from.into(), to.into()))))
}

/// Whether two cells see each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_grid_line_of_sight(
    grid: WkGridId,
    from: WkCell,
    to: WkCell,
    is_clear: *mut bool,
) -> WkResult {
    give(is_clear, || grid.with(|it| Ok(it.grid.line_of_sight(from.into(), to.into()))))
}

/// Lists the cells in sight of a viewer, within `radius` cells, in reading order. `degrees` is the full
/// angle of a cone round `facing`. At 360 the facing does not matter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_grid_field_of_view(
    grid: WkGridId,
    viewer: WkCell,
    radius: f32,
    facing: WkVec2,
    degrees: f32,
    cells: *mut WkCell,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        grid.with(|GridObject { grid, view }| {
            if degrees == 360.0 {
                view.look(grid, viewer.into(), radius)?;
            } else {
                view.look_in_cone(grid, viewer.into(), radius, facing.into(), degrees)?;
            }
            List(cells, capacity, count).fill(view.cells())
        })
    })
}
