//! The world behind the entities.

use std::collections::BTreeMap;

use bevy_ecs::prelude::{Entity, Resource};
use bevy_math::Vec2;
use watchkeep::{AgentId, Cell, Error, Event, FloorId, Subject, TargetId, World, WorldDef, Wrap};
use watchkeep_levels::{Imported, Level};

use crate::members::{AgentMember, TargetMember};
use crate::threads::BevyThreads;
use crate::{AgentMessage, LevelAsset, Relations};

/// The [`World`] that the plugin runs, for all that components and messages leave out: an agent's
/// state and suspicion, doors, lamps, and recordings.
///
/// That world has y down, and its origin at the map's top left. [`to_simulation`](Self::to_simulation) and
/// [`to_bevy`](Self::to_bevy) convert. Until the map is built it is empty.
#[derive(Resource, Debug)]
pub struct Simulation {
    pub(crate) world: World,
    pub(crate) top_left: Vec2,
    level: Option<LevelAsset>,
    pub(crate) is_built: bool,
    pub(crate) agents: BTreeMap<Entity, AgentMember>,
    pub(crate) targets: BTreeMap<Entity, TargetMember>,
    /// The entity of each agent and target.
    pub(crate) entities: BTreeMap<Subject, Entity>,
    /// Removed since the last step. They stay in `entities` for that step's events.
    pub(crate) removed: Vec<Subject>,
    /// The relations that the world has been given.
    pub(crate) relations: Relations,
    /// Messages that wait to be published.
    pub(crate) outbox: Vec<AgentMessage>,
    /// Whether the world has intents that have not been published.
    pub(crate) has_new_intents: bool,
}

impl Default for Simulation {
    fn default() -> Self {
        Self {
            world: World::new(WorldDef::without_grid(Wrap::NONE)).expect("the defaults are valid"),
            top_left: Vec2::ZERO,
            level: None,
            is_built: false,
            agents: BTreeMap::new(),
            targets: BTreeMap::new(),
            entities: BTreeMap::new(),
            removed: Vec::new(),
            relations: Relations::default(),
            outbox: Vec::new(),
            has_new_intents: false,
        }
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
        self.level.as_ref().map(LevelAsset::level)
    }

    /// The importer's [account](LevelAsset::imported) of that level, if it is from Tiled or LDtk.
    pub fn imported(&self) -> Option<&Imported> {
        self.level.as_ref()?.imported()
    }

    /// That entity's mind, once it has joined.
    pub fn agent(&self, entity: Entity) -> Option<watchkeep::Agent<'_>> {
        self.world.agent(self.agents.get(&entity)?.id?).ok()
    }

    /// That entity's id as a target, once it has joined.
    pub fn target(&self, entity: Entity) -> Option<TargetId> {
        Some(self.targets.get(&entity)?.id)
    }

    /// The entity that an agent belongs to.
    pub fn entity_of(&self, agent: AgentId) -> Option<Entity> {
        self.world.agent(agent).ok().and(self.entity_of_subject(Subject::Agent(agent)))
    }

    /// The entity that an agent or a target belongs to.
    pub fn entity_of_subject(&self, subject: Subject) -> Option<Entity> {
        self.entities.get(&subject).copied()
    }

    /// Tells an agent a [number](World::set_agent_signal) that only your game knows.
    ///
    /// # Errors
    /// [`Error::StaleId`] if it has not joined, and those of [`World::set_agent_signal`].
    pub fn set_signal(&mut self, entity: Entity, name: &str, value: f32) -> Result<(), Error> {
        self.world.set_agent_signal(self.id_of(entity)?, name, value)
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

    pub(crate) fn id_of(&self, entity: Entity) -> Result<AgentId, Error> {
        Ok(self.agent(entity).ok_or(Error::StaleId)?.id())
    }

    /// Makes calls about that floor of its world.
    pub(crate) fn on_floor<T>(
        world: &mut World,
        floor: u32,
        calls: impl FnOnce(&mut World) -> Result<T, Error>,
    ) -> Result<T, Error> {
        calls(&mut *world.on_floor(FloorId::new(floor))?)
    }

    pub(crate) fn remove(&mut self, subject: Subject) {
        // The game may have removed it through `world_mut`.
        _ = match subject {
            Subject::Agent(id) => self.world.remove_agent(id),
            Subject::Target(id) => self.world.remove_target(id),
        };
        self.removed.push(subject);
    }

    pub(crate) fn step(&mut self) {
        /// With fewer, waking the threads takes longer than it saves.
        const AGENTS_FOR_THREADS: usize = 2000;
        match self.agents.len() {
            ..AGENTS_FOR_THREADS => self.world.step(),
            _ => self.world.step_on(&BevyThreads),
        }
        for event in self.world.events() {
            let Some(entity) = self.entity_of_subject(Subject::Agent(event.agent())) else {
                continue;
            };
            let (target, position) = match *event {
                Event::TaskStarted { target, position, .. } => (target, position),
                Event::Arrived { position, .. } | Event::LinkEntered { exit: position, .. } => {
                    (None, Some(position))
                }
                _ => (None, None),
            };
            self.outbox.push(AgentMessage {
                entity,
                event: event.clone(),
                target: target.and_then(|target| self.entity_of_subject(target)),
                position: position.map(|position| self.to_bevy(position)),
            });
        }
        self.removed.drain(..).for_each(|subject| _ = self.entities.remove(&subject));
        self.has_new_intents = true;
    }

    /// Replaces the world with a newly built one. Agents keep only their posts.
    pub(crate) fn start_over(&mut self, world: World, level: Option<LevelAsset>, top_left: Vec2) {
        // A last step without the agents tells the game that their tasks are cancelled.
        let mut agents = std::mem::take(&mut self.agents);
        for id in agents.values_mut().filter_map(|member| member.id.take()) {
            self.remove(Subject::Agent(id));
        }
        self.step();
        let outbox = std::mem::take(&mut self.outbox);
        *self = Self { world, level, top_left, is_built: true, agents, outbox, ..Self::default() };
    }
}

/// A vector from y up to y down, or back.
pub(crate) fn flipped<V: From<[f32; 2]>>(vector: impl Into<[f32; 2]>) -> V {
    let [x, y] = vector.into();
    [x, 0.0 - y].into()
}
