//! The world: how calls reach it, and its life from creation to the tick.

// The header lists the calls in this order.
mod tick;

mod agents;
mod orders;
mod targets;

mod map;
mod places;

mod saves;
mod shapes;
mod teams;

pub use map::WkDoorState;
use watchkeep::{Agent, Floor, FloorId, World, WorldDef, Wrap};

use crate::basics::{WkCell, WkVec2};
use crate::boundary::{
    Failure, Handle, Outcome, Settings, Texts, WkResult, create, destroy, give, init, run,
};
use crate::event::Lent;
use crate::ids::{KEY_BITS, WkAgentId, WkGridId, WkWorldId};

pub struct WorldObject {
    world: World,
    lent: Lent,
    /// The labels of the last debug shapes.
    labels: Texts,
}

/// What a call that only reads is given.
pub struct View<'w> {
    pub world: &'w World,
    /// The floor that the call is about.
    pub floor: Floor<'w>,
    pub lent: &'w mut Lent,
    labels: &'w mut Texts,
}

impl<'w> View<'w> {
    pub fn agent(&self, id: WkAgentId) -> Outcome<Agent<'w>> {
        Ok(self.world.agent(id.into())?)
    }
}

impl WkWorldId {
    pub fn new(world: World) -> Self {
        create(WorldObject { world, lent: Lent::default(), labels: Texts::default() })
    }

    fn floor(self) -> Option<FloorId> {
        ((self.value >> KEY_BITS) as u32).checked_sub(1).map(FloorId::new)
    }

    pub fn edit<T>(self, body: impl FnOnce(&mut World) -> Outcome<T>) -> Outcome<T> {
        self.with(|WorldObject { world, .. }| match self.floor() {
            Some(floor) => body(&mut *world.on_floor(floor)?),
            None => body(world),
        })
    }

    fn view<T>(self, body: impl FnOnce(View<'_>) -> Outcome<T>) -> Outcome<T> {
        self.with(|WorldObject { world, lent, labels }| {
            let floor = world.floor(self.floor().unwrap_or(FloorId::GROUND))?;
            body(View { world, floor, lent, labels })
        })
    }

    /// A call that changes the world, and has no result.
    fn change(self, body: impl FnOnce(&mut World) -> Outcome) -> WkResult {
        run(|| self.edit(body))
    }

    /// A call that changes the world, and gives the id of what it added.
    unsafe fn add<T, R: Into<T>>(
        self,
        id: *mut T,
        body: impl FnOnce(&mut World) -> Outcome<R>,
    ) -> WkResult {
        give(id, || self.edit(body))
    }

    /// A call that reads one value.
    pub unsafe fn get<T, R: Into<T>>(
        self,
        result: *mut T,
        body: impl FnOnce(View<'_>) -> Outcome<R>,
    ) -> WkResult {
        give(result, || self.view(body))
    }

    /// A call that reads, and writes its results itself.
    pub fn read(self, body: impl FnOnce(View<'_>) -> Outcome) -> WkResult {
        run(|| self.view(body))
    }
}

/// The settings of a world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WkWorldDef {
    /// Set by `wk_default_world_def`.
    pub size: usize,
    /// The ground floor, which is copied. With none, the world is open and nothing blocks sight.
    pub grid: WkGridId,
    /// The seed of the agents' random numbers.
    pub seed: u64,
    /// Without a grid, x and y repeat after these distances. At 0, the default, they do not.
    pub wrap: WkVec2,
    /// How wide a cell is in your units, from 0.001 to 10,000. The default is 1.
    pub cell_size: f32,
    /// How long a tick lasts. The default is 1/60.
    pub tick_seconds: f32,
    /// How many cells wide a tile of your map is, from 1 to 8. Behaviours measure in tiles.
    pub subdivision: u32,
    /// The work that a tick may spend on paths, sound and hunts, or `WK_NONE` for no limit. The default
    /// takes about 1.5 ms.
    pub work_budget: u32,
    /// Whether you move bodies a whole cell at a time, to each intent's `next_cell`.
    pub moves_by_cells: bool,
}

impl Settings for WkWorldDef {
    const NAME: &str = "WkWorldDef";
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, moves_by_cells) + size_of::<bool>();
    const DEFAULT: Self = Self {
        size: 0,
        grid: WkGridId { value: 0 },
        seed: 0,
        wrap: WkVec2::ZERO,
        cell_size: 1.0,
        tick_seconds: 1.0 / 60.0,
        subdivision: 1,
        work_budget: WorldDef::DEFAULT_WORK_BUDGET,
        moves_by_cells: false,
    };
}

/// What `wk_default_world_def` calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_init_world_def(def: *mut WkWorldDef, size: usize) -> WkResult {
    init(def, size)
}

/// Creates a world with nobody in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_create(
    def: *const WkWorldDef,
    world: *mut WkWorldId,
) -> WkResult {
    give(world, || {
        let def = WkWorldDef::read(def)?;
        let wrap = match (def.wrap.x, def.wrap.y) {
            (0.0, 0.0) => Wrap::NONE,
            (width, 0.0) => Wrap::x(width),
            (0.0, height) => Wrap::y(height),
            (width, height) => Wrap::xy(width, height),
        };
        let base = match def.grid.value {
            0 => WorldDef::without_grid(wrap),
            _ if wrap == Wrap::NONE => WorldDef::new(def.grid.copy()?),
            _ => return Err(Failure::invalid("a world with a grid cannot wrap")),
        };
        let base = if def.moves_by_cells { base.moving_by_cells() } else { base };
        Ok(WkWorldId::new(World::new(
            base.with_seed(def.seed)
                .with_cell_size(def.cell_size)
                .with_tick_seconds(def.tick_seconds)
                .with_subdivision(def.subdivision)
                .with_work_budget(def.work_budget),
        )?))
    })
}

/// Frees a world, and the names that it has lent.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_destroy(world: WkWorldId) -> WkResult {
    destroy(world)
}

/// An id of the same world, with which every position and cell in your calls is on that floor. What you
/// move through it changes to that floor. With the plain id it stays on its own, and what you add is on
/// floor 0. This creates nothing, and the floor is checked when the id is used.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_on_floor(world: WkWorldId, floor: u32) -> WkWorldId {
    let tag = (u64::from(floor) + 1).min(u64::MAX >> KEY_BITS);
    WkWorldId { value: world.key() | tag << KEY_BITS }
}

/// Adds a floor of any size, up to 64, and gives its number. Only links lead to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_add_floor(
    world: WkWorldId,
    grid: WkGridId,
    floor: *mut u32,
) -> WkResult {
    world.add(floor, |world| Ok(world.add_floor(grid.copy()?)?.number()))
}

/// What is true of a whole world.
#[repr(C)]
pub struct WkWorld {
    /// How many ticks have run.
    pub tick: u64,
    pub tick_seconds: f32,
    pub cell_size: f32,
    pub subdivision: u32,
    /// How many floors it has.
    pub floor_count: u32,
    pub moves_by_cells: bool,
}

/// Reads a world's tick and settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_get(world: WkWorldId, result: *mut WkWorld) -> WkResult {
    world.get(result, |View { world, .. }| {
        Ok(WkWorld {
            tick: world.tick(),
            tick_seconds: world.tick_seconds(),
            cell_size: world.cell_size(),
            subdivision: world.subdivision(),
            floor_count: world.floors().len() as u32,
            moves_by_cells: world.moves_by_cells(),
        })
    })
}

/// The cell that holds a position. It may lie outside the grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_cell_at(
    world: WkWorldId,
    position: WkVec2,
    cell: *mut WkCell,
) -> WkResult {
    world.get(cell, |view| Ok(view.world.cell_at(position.into())))
}

/// The centre of a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_cell_center(
    world: WkWorldId,
    cell: WkCell,
    position: *mut WkVec2,
) -> WkResult {
    world.get(position, |view| Ok(view.world.cell_center(cell.into())))
}
