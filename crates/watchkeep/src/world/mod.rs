//! The simulation that a host game talks to.

mod actor;
mod agent;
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
use crate::id::{AgentId, Slots, TargetId};
use crate::math::{Cell, Point, Vec2};
use crate::nav::AStar;
use crate::sense::Percepts;
use actor::Actor;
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
    agents: Slots<Actor>,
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

    /// The map.
    pub fn grid(&self) -> &Grid {
        &self.stage.grid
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
    /// [`Error::OutOfRange`], [`Error::OutsideGrid`] or [`Error::InWall`] for its position,
    /// [`Error::MissingPlace`], and [`Error::Full`].
    pub fn add_agent(&mut self, def: AgentDef) -> Result<AgentId, Error> {
        self.state.agents.insert(Actor::new(def, &self.stage)?).map(AgentId)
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
    pub fn set_agent_position(&mut self, id: AgentId, position: Vec2) -> Result<(), Error> {
        let actor = self.state.agents.get_mut(id.0)?;
        actor.position = self.stage.to_point(position)?;
        actor.route.report(actor.position.cell());
        Ok(())
    }

    /// Looks at an agent.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn agent(&self, id: AgentId) -> Result<Agent<'_>, Error> {
        Ok(Agent { id, actor: self.state.agents.get(id.0)?, stage: &self.stage })
    }

    /// All agents in the order in which they were added, except that a new one takes the place
    /// of the first that was removed.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_>> {
        let stage = &*self.stage;
        self.state.agents.iter().map(move |(key, actor)| Agent { id: AgentId(key), actor, stage })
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

    /// Restores a saved moment and keeps this world's search buffers.
    fn clone_from(&mut self, source: &Self) {
        self.stage.clone_from(&source.stage);
        self.state.clone_from(&source.state);
        self.scratch.events.clear();
    }
}

impl Digest for World {
    fn digest(&self, sum: &mut Checksum) {
        let Self { stage, state: State { tick, agents, targets, noises }, scratch: _ } = self;
        sum.add(stage).add(tick).add(agents).add(targets).add(noises);
    }
}
