//! What the agents walk on, and where that lies in Bevy's world.

use bevy_asset::Handle;
use bevy_ecs::resource::Resource;
use bevy_math::Vec2;
use watchkeep::{Grid, Wrap};

use crate::LevelAsset;

/// The ground that the agents are on. Without one they are in the open.
///
/// Inserting another, reloading its level or changing the fixed timestep builds the world anew.
/// Agents then begin afresh where they stand, and a [`MapBuilt`](crate::MapBuilt) is written.
#[derive(Resource, Clone, Debug)]
pub struct Map {
    pub(crate) ground: Ground,
    pub(crate) top_left: Vec2,
    pub(crate) cell_size: f32,
    pub(crate) seed: u64,
    pub(crate) moves_by_cells: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Ground {
    Level(Handle<LevelAsset>),
    Grid(Grid),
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
        Self { ground: Ground::Grid(grid), ..Self::default() }
    }

    /// No walls, and edges that may join.
    pub fn open(wrap: Wrap) -> Self {
        let (ground, top_left) = (Ground::Open(wrap), Vec2::ZERO);
        Self { ground, top_left, cell_size: 1.0, seed: 0, moves_by_cells: false }
    }

    /// How wide a cell is, which is 1 otherwise. Behaviours measure in cells.
    #[must_use]
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        Self { cell_size, ..self }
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
}
