//! The world behind the entities.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy_ecs::prelude::{Entity, Resource};
use bevy_math::Vec2;
use watchkeep::{AgentId, Cell, Error, TargetId, World, WorldDef, Wrap};
use watchkeep_levels::Level;

/// The [`World`] that the plugin runs, for all that components and messages leave out: an agent's
/// state and suspicion, doors, lamps, and recordings.
///
/// That world has y down, and its origin at the map's top left. [`to_simulation`](Self::to_simulation) and
/// [`to_bevy`](Self::to_bevy) convert. Until the map is built it is empty.
#[derive(Resource, Debug)]
pub struct Simulation {
    pub(crate) world: World,
    pub(crate) top_left: Vec2,
    pub(crate) level: Option<Arc<Level>>,
    pub(crate) is_built: bool,
    pub(crate) agents: BTreeMap<Entity, Member>,
    pub(crate) targets: BTreeMap<Entity, TargetId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    /// It has none after the world has been built anew.
    pub id: Option<AgentId>,
    pub post: Vec2,
}

impl Default for Simulation {
    fn default() -> Self {
        let world = World::new(WorldDef::without_grid(Wrap::NONE)).expect("the defaults are valid");
        let (agents, targets) = Default::default();
        Self { world, top_left: Vec2::ZERO, level: None, is_built: false, agents, targets }
    }
}

impl Simulation {
    /// To ask it anything.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// To change its terrain, doors and lamps, or to record it. Leave stepping, and adding and
    /// moving bodies, to the plugin.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// The level that it was built from, if any.
    pub fn level(&self) -> Option<&Level> {
        self.level.as_deref()
    }

    /// That entity's mind, once it has joined.
    pub fn agent(&self, entity: Entity) -> Option<watchkeep::Agent<'_>> {
        self.world.agent(self.agents.get(&entity)?.id?).ok()
    }

    /// That entity's id as a target, once it has joined.
    pub fn target(&self, entity: Entity) -> Option<TargetId> {
        self.targets.get(&entity).copied()
    }

    /// The entity that an agent belongs to.
    pub fn entity_of(&self, agent: AgentId) -> Option<Entity> {
        Entity::try_from_bits(self.world.agent(agent).ok()?.tag())
    }

    /// Tells an agent a [number](World::set_agent_signal) that only your game knows.
    ///
    /// # Errors
    /// [`Error::StaleId`] if it has not joined, and those of [`World::set_agent_signal`].
    pub fn set_signal(&mut self, entity: Entity, name: &str, value: f32) -> Result<(), Error> {
        let id = self.agent(entity).ok_or(Error::StaleId)?.id();
        self.world.set_agent_signal(id, name, value)
    }

    /// The cell that holds a position of Bevy's. It may lie outside the map.
    pub fn cell_at(&self, position: Vec2) -> Cell {
        self.world.cell_at(self.to_simulation(position))
    }

    /// A cell's centre, as a position of Bevy's.
    pub fn cell_center(&self, cell: Cell) -> Vec2 {
        self.to_bevy(self.world.cell_center(cell))
    }

    /// A position of Bevy's, as the world has it.
    pub fn to_simulation(&self, position: Vec2) -> watchkeep::Vec2 {
        flipped(position - self.top_left)
    }

    /// A position of the world's, as Bevy has it.
    pub fn to_bevy(&self, position: watchkeep::Vec2) -> Vec2 {
        self.top_left + flipped::<Vec2>(position)
    }
}

/// A vector from y up to y down, or back.
pub(crate) fn flipped<V: From<[f32; 2]>>(vector: impl Into<[f32; 2]>) -> V {
    let [x, y] = vector.into();
    [x, 0.0 - y].into()
}
