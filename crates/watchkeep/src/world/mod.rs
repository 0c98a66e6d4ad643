//! The simulation that a host game talks to.

mod actor;
mod agent;
mod cast;
mod def;
mod event;
mod stage;
mod tick;

use std::sync::Arc;

pub use agent::Agent;
pub use def::{AgentDef, WorldDef};
pub use event::{Event, Intent};

use crate::checksum::{Checksum, Digest};
use crate::error::Error;
use crate::grid::Grid;
use crate::id::{AgentId, Key, Slots, TargetId};
use crate::math::{Cell, Point, Vec2};
use crate::nav::AStar;
use crate::random::Random;
use crate::sense::Percepts;
use actor::Actor;
use cast::Cast;
use stage::Stage;

/// A map with the agents on it and the targets that they look for.
///
/// The world never moves anybody. The host reports positions and noises, calls
/// [`step`](World::step), and moves the bodies as the agents intend.
///
/// A clone shares the map and goes on exactly as the original would, which is all that rewinding
/// needs. It starts with no [`events`](World::events), so restoring one repeats no sound.
///
/// Positions must be finite and within 1,000,000 cells of the origin.
#[derive(Debug)]
pub struct World {
    stage: Arc<Stage>,
    state: State,
    scratch: Scratch,
}

#[derive(Clone, Debug, Default)]
struct State {
    tick: u64,
    agents: Cast,
    targets: Slots<Point>,
    /// Made since the last tick.
    noises: Vec<Point>,
}

/// Buffers whose contents never affect a later tick.
#[derive(Debug, Default)]
struct Scratch {
    search: AStar,
    percepts: Percepts,
    events: Vec<Event>,
    awake: Vec<Key>,
}

impl World {
    /// A world with nobody in it.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a setting outside its limits.
    pub fn new(def: WorldDef) -> Result<Self, Error> {
        let stage = Arc::new(Stage::new(def)?);
        Ok(Self { stage, state: State::default(), scratch: Scratch::default() })
    }

    /// The map, if there is one.
    pub fn grid(&self) -> Option<&Grid> {
        self.stage.space.grid.as_ref()
    }

    /// The centre of a cell, in the host's units.
    pub fn cell_center(&self, cell: Cell) -> Vec2 {
        Vec2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5) * self.stage.cell_size()
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// What happened in the last tick, in the order of [`World::agents`].
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    /// A hash of everything that can affect the future, the same on every platform.
    pub fn checksum(&self) -> u64 {
        Checksum::of(self)
    }

    /// Adds an agent, which first senses and thinks in the next tick.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::OutsideGrid`] or [`Error::InWall`] for its position or a
    /// place, [`Error::MissingPlace`], and [`Error::Full`].
    pub fn add_agent(&mut self, def: AgentDef) -> Result<AgentId, Error> {
        let stage = &self.stage;
        let make = |key: Key| Actor::new(def, stage, Random::new(stage.seed, key.bits()));
        self.state.agents.add(make).map(AgentId)
    }

    /// Makes room for so many more agents at once, which spares memory in a large crowd.
    ///
    /// # Errors
    /// [`Error::Full`] for more than a world can hold.
    pub fn reserve_agents(&mut self, more: usize) -> Result<(), Error> {
        self.state.agents.reserve(more)?;
        self.scratch.awake.reserve_exact(more);
        Ok(())
    }

    /// Removes an agent, whose id goes stale.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_agent(&mut self, id: AgentId) -> Result<(), Error> {
        self.state.agents.remove(id.0)
    }

    /// Reports where an agent's body is. If that is off its path, it plans again in the next
    /// tick; while it is in a wall it has no path.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    #[inline]
    pub fn set_agent_position(&mut self, id: AgentId, position: Vec2) -> Result<(), Error> {
        self.state.agents.place(id.0, self.stage.to_point(position)?)
    }

    /// Looks at an agent.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    #[inline]
    pub fn agent(&self, id: AgentId) -> Result<Agent<'_>, Error> {
        let (body, actor) = self.state.agents.get(id.0)?;
        Ok(Agent { id, body, actor, stage: &self.stage })
    }

    /// All agents in the order in which they were added, except that a new one fills the earliest
    /// gap that a removal left.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_>> {
        self.state.agents.keys().filter_map(|key| self.agent(AgentId(key)).ok())
    }

    /// The agents whose intent the last tick may have changed. One that only keeps a heading
    /// sleeps between its thinks, so a host with a large flock need read only these.
    pub fn awake_agents(&self) -> impl Iterator<Item = Agent<'_>> {
        self.scratch.awake.iter().filter_map(|&key| self.agent(AgentId(key)).ok())
    }

    /// Adds a body for agents to see, such as the player.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] and [`Error::Full`].
    pub fn add_target(&mut self, position: Vec2) -> Result<TargetId, Error> {
        self.state.targets.insert(self.stage.to_point(position)?).map(TargetId)
    }

    /// Removes a target. Agents still remember where they saw it.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_target(&mut self, id: TargetId) -> Result<(), Error> {
        self.state.targets.remove(id.0)
    }

    /// Reports where a target is.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_target_position(&mut self, id: TargetId, position: Vec2) -> Result<(), Error> {
        *self.state.targets.get_mut(id.0)? = self.stage.to_point(position)?;
        Ok(())
    }

    /// Makes a noise, which agents hear in the next tick.
    ///
    /// # Errors
    /// [`Error::OutOfRange`].
    pub fn make_noise(&mut self, position: Vec2) -> Result<(), Error> {
        self.state.noises.push(self.stage.to_point(position)?);
        Ok(())
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self { stage: self.stage.clone(), state: self.state.clone(), scratch: Scratch::default() }
    }

    /// Restores a saved moment and keeps this world's large buffers.
    fn clone_from(&mut self, source: &Self) {
        self.stage.clone_from(&source.stage);
        let State { tick, agents, targets, noises } = &source.state;
        self.state.tick = *tick;
        self.state.agents.copy_from(agents);
        self.state.targets.copy_from(targets);
        self.state.noises.clone_from(noises);
        self.scratch.events.clear();
        self.scratch.awake.clear();
    }
}

impl Digest for World {
    fn digest(&self, sum: &mut Checksum) {
        let Self { stage, state: State { tick, agents, targets, noises }, scratch: _ } = self;
        sum.add(stage).add(tick).add(agents).add(targets).add(noises);
    }
}
