//! What the agents walk on, and where that lies in Bevy's world.

use bevy_asset::{Assets, Handle};
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_time::{Fixed, Time};
use watchkeep::{Error, Grid, WorldDef, Wrap};

use crate::{LevelAsset, MapBuilt, Simulation};

/// The ground that the agents are on. Without one they are in the open.
///
/// Inserting another, removing it, editing its level or changing the fixed timestep builds the world anew.
/// Agents then begin afresh where they stand, and a [`MapBuilt`](crate::MapBuilt) is written.
#[derive(Resource, Reflect, Clone, Debug)]
#[reflect(opaque, Resource, Clone, Debug)]
pub struct Map {
    ground: Ground,
    top_left: Vec2,
    cell_size: f32,
    seed: u64,
    moves_by_cells: bool,
    work_budget: u32,
    subdivision: Option<u32>,
}

#[derive(Clone, Debug)]
enum Ground {
    Level(Handle<LevelAsset>),
    Grid(Box<Grid>),
    Open(Wrap),
}

impl Default for Map {
    fn default() -> Self {
        Self::open(Wrap::NONE)
    }
}

impl Map {
    /// A level, with its doors and lamps. Nothing runs until it has loaded.
    pub fn level(level: Handle<LevelAsset>) -> Self {
        Self { ground: Ground::Level(level), ..Self::default() }
    }

    /// A grid of your own, whose row 0 is at the top.
    pub fn grid(grid: Grid) -> Self {
        Self { ground: Ground::Grid(Box::new(grid)), ..Self::default() }
    }

    /// No walls, and edges that may join.
    pub fn open(wrap: Wrap) -> Self {
        let (ground, top_left) = (Ground::Open(wrap), Vec2::ZERO);
        Self {
            ground,
            top_left,
            cell_size: 1.0,
            seed: 0,
            moves_by_cells: false,
            work_budget: WorldDef::DEFAULT_WORK_BUDGET,
            subdivision: None,
        }
    }

    /// How wide a cell is, which is 1 otherwise. Behaviours measure in tiles, and a tile is one cell
    /// unless the map has a [subdivision](Self::with_subdivision).
    #[must_use]
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        Self { cell_size, ..self }
    }

    /// How many cells wide a tile is: see [`WorldDef::with_subdivision`]. Otherwise it is 1, or that of
    /// an imported level.
    #[must_use]
    pub fn with_subdivision(self, cells: u32) -> Self {
        Self { subdivision: Some(cells), ..self }
    }

    /// Where its top left corner lies. Otherwise that is the origin, and the map lies below it.
    #[must_use]
    pub fn with_top_left(self, top_left: Vec2) -> Self {
        Self { top_left, ..self }
    }

    /// The seed of the agents' chance, which is 0 otherwise.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Says that you move bodies a whole cell at a time, to each intent's `next_cell`.
    #[must_use]
    pub fn moving_by_cells(self) -> Self {
        Self { moves_by_cells: true, ..self }
    }

    /// How much work a tick may spend on paths, sound and hunts: see [`WorldDef::with_work_budget`].
    #[must_use]
    pub fn with_work_budget(self, work_budget: u32) -> Self {
        Self { work_budget, ..self }
    }

    fn build(
        &self,
        level: Option<&LevelAsset>,
        tick_seconds: f32,
    ) -> Result<watchkeep::World, Error> {
        let imported = level.and_then(LevelAsset::imported).map(|it| it.placement.subdivision());
        let (level, subdivision) =
            (level.map(LevelAsset::level), self.subdivision.or(imported).unwrap_or(1));
        let def = match &self.ground {
            Ground::Level(_) => WorldDef::new(level.ok_or(Error::NoGrid)?.grid().clone()),
            Ground::Grid(grid) => WorldDef::new(Grid::clone(grid)),
            Ground::Open(wrap) => WorldDef::without_grid(*wrap),
        };
        let def = def
            .with_cell_size(self.cell_size)
            .with_seed(self.seed)
            .with_subdivision(subdivision)
            .with_tick_seconds(tick_seconds)
            .with_work_budget(self.work_budget);
        let mut world =
            watchkeep::World::new(if self.moves_by_cells { def.moving_by_cells() } else { def })?;
        level.iter().try_for_each(|level| level.furnish(&mut world))?;
        Ok(world)
    }
}

/// What the world was last built from.
#[derive(Default)]
pub(crate) struct Source {
    is_current: bool,
    has_map: bool,
    level: Option<LevelAsset>,
    tick_seconds: f32,
}

/// Builds the world if what it is made from has changed.
pub(crate) fn build_map(
    map: Option<Res<Map>>,
    (levels, time): (Res<Assets<LevelAsset>>, Res<Time<Fixed>>),
    mut source: Local<Source>,
    mut simulation: ResMut<Simulation>,
    mut built: MessageWriter<MapBuilt>,
) {
    let (has_map, open) = (map.is_some(), Map::default());
    source.is_current &= source.has_map == has_map && !map.as_ref().is_some_and(Res::is_changed);
    let map = map.as_deref().unwrap_or(&open);
    let level = match &map.ground {
        Ground::Level(handle) if !levels.contains(handle) => {
            (source.is_current, simulation.is_built) = (false, false);
            return;
        }
        Ground::Level(handle) => levels.get(handle),
        Ground::Grid(_) | Ground::Open(_) => None,
    };
    let tick_seconds = time.timestep().as_secs_f32();
    let is_current = source.is_current
        && source.tick_seconds == tick_seconds
        && level.zip(source.level.as_ref()).is_none_or(|(new, old)| new.is_same_as(old));
    *source = Source { is_current: true, has_map, level: level.cloned(), tick_seconds };
    if is_current {
        return;
    }
    match map.build(level, tick_seconds) {
        Ok(world) => {
            simulation.start_over(world, level.cloned(), map.top_left);
            built.write(MapBuilt);
        }
        Err(error) => {
            simulation.is_built = false;
            tracing::error!("the map cannot be built: {error}");
        }
    }
}
