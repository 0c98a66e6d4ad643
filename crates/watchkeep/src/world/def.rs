//! The settings from which worlds and agents are made.

use crate::behavior::Behavior;
use crate::grid::Grid;
use crate::math::Vec2;

/// The settings of a [`World`](crate::World).
#[derive(Clone, Debug)]
pub struct WorldDef {
    pub(super) grid: Grid,
    pub(super) cell_size: f32,
    pub(super) tick_seconds: f32,
}

impl WorldDef {
    /// A world on this grid, with cells 1 unit wide and 60 ticks a second.
    pub fn new(grid: Grid) -> Self {
        Self { grid, cell_size: 1.0, tick_seconds: 1.0 / 60.0 }
    }

    /// How wide a cell is in the units of your positions, from 0.001 to 10,000. Behaviours
    /// measure in cells, so one file serves every scale.
    #[must_use]
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        Self { cell_size, ..self }
    }

    /// How long a tick lasts, from 0.0001 to 60 seconds. Velocities are eased so that a body
    /// which keeps one for this long does not overshoot.
    #[must_use]
    pub fn with_tick_seconds(self, tick_seconds: f32) -> Self {
        Self { tick_seconds, ..self }
    }
}

/// The settings of a new agent.
#[derive(Clone, Debug)]
pub struct AgentDef {
    pub(super) behavior: Behavior,
    pub(super) position: Vec2,
    pub(super) places: Vec<(String, Vec2)>,
}

impl AgentDef {
    /// An agent at this position, whose cell becomes its `post`.
    pub fn new(behavior: &Behavior, position: Vec2) -> Self {
        Self { behavior: behavior.clone(), position, places: Vec::new() }
    }

    /// Says where one of the behaviour's `places` is. A name that it does not list is ignored,
    /// and of two with one name the later counts.
    #[must_use]
    pub fn with_place(mut self, name: impl Into<String>, position: Vec2) -> Self {
        self.places.push((name.into(), position));
        self
    }
}
