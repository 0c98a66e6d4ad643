//! The settings from which worlds and agents are made.

use crate::behavior::Behavior;
use crate::grid::Grid;
use crate::math::Vec2;
use crate::wrap::Wrap;

/// The settings of a [`World`](crate::World).
#[derive(Clone, Debug)]
pub struct WorldDef {
    pub(super) grid: Option<Grid>,
    pub(super) wrap: Wrap,
    pub(super) seed: u64,
    pub(super) cell_size: f32,
    pub(super) tick_seconds: f32,
}

impl WorldDef {
    /// A world on this grid, with cells 1 unit wide and 60 ticks a second.
    pub fn new(grid: Grid) -> Self {
        Self { grid: Some(grid), ..Self::without_grid(Wrap::NONE) }
    }

    /// A world with no walls, whose edges may join. Nothing blocks sight there, and agents head
    /// straight for their destinations.
    pub fn without_grid(wrap: Wrap) -> Self {
        Self { grid: None, wrap, seed: 0, cell_size: 1.0, tick_seconds: 1.0 / 60.0 }
    }

    /// The seed of the agents' chance, which is 0 otherwise. Each agent draws from a stream of
    /// its own, so adding one changes nothing for the others.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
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
    pub(super) tag: u64,
}

impl AgentDef {
    /// An agent at this position, whose cell becomes its `post`.
    pub fn new(behavior: &Behavior, position: Vec2) -> Self {
        Self { behavior: behavior.clone(), position, places: Vec::new(), tag: 0 }
    }

    /// A number of your own that [`Agent::tag`](crate::Agent::tag) gives back, to find the body
    /// that an agent belongs to.
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Says where one of the behaviour's `places` is. A name that it does not list is ignored,
    /// and of two with one name the later counts.
    #[must_use]
    pub fn with_place(mut self, name: impl Into<String>, position: Vec2) -> Self {
        self.places.push((name.into(), position));
        self
    }
}
