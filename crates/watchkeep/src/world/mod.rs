//! The simulation that a host game talks to.

mod actor;
mod agent;
mod cast;
mod debug;
mod def;
mod event;
mod feet;
mod flocks;
mod hearsay;
mod minds;
mod record;
mod rewind;
mod saved;
mod scenery;
mod signals;
mod squads;
mod stage;
mod targets;
mod tick;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use agent::Agent;
pub use debug::{
    AppliedRule, Cause, CauseKind, Explanation, Glance, NetReading, NetValue, Overlay, Shape,
    Verdict,
};
pub use def::{AgentDef, Noise, Waypoint, WorldDef};
pub use event::{Event, Intent};
pub use record::{Recording, Replay};

use crate::checksum::{Checksum, Detail, Digest};
use crate::door::Keys;
use crate::error::Error;
use crate::format::v1::Input;
use crate::grid::Grid;
use crate::id::{AgentId, Key, Slots, TargetId};
use crate::math::{Cell, Point, Vec2};
use crate::motion::Traffic;
use crate::nav::{AStar, Mover, Ways};
use crate::random::Random;
use crate::sense::{Percepts, Sound, Target};
use crate::space::Space;
use crate::squad::Squad;
use actor::Actor;
use cast::Cast;
use debug::Trace;
use flocks::Flocks;
use hearsay::{Hearsay, Reported};
use record::Tape;
use stage::Stage;

/// A map with the agents on it and the targets that they look for.
///
/// The world never moves anybody. The host reports positions and noises, calls
/// [`step`](World::step), and moves the bodies as the agents intend.
///
/// A clone shares the map until one of them edits it, and goes on exactly as the original would,
/// which is all that rewinding needs. It starts with no [`events`](World::events), so restoring one
/// repeats no sound. Go back with `world.clone_from(&moment)`, on the world itself: that keeps its
/// buffers and its [recording](World::start_recording), which assigning a clone drops.
///
/// Positions must be finite and within 1,000,000 cells of the origin.
pub struct World {
    stage: Arc<Stage>,
    state: State,
    scratch: Scratch,
    tape: Tape,
}

#[derive(Debug)]
struct State {
    tick: u64,
    space: Space,
    agents: Cast,
    /// By their numbers. None is empty.
    squads: BTreeMap<u32, Squad>,
    targets: Slots<Target>,
    /// Made since the last tick.
    sounds: Vec<Sound>,
    /// Reported since the last tick.
    sightings: Vec<Reported>,
}

/// Buffers whose contents never affect a later tick.
struct Scratch {
    ways: Ways,
    search: AStar,
    hearsay: Hearsay,
    flocks: Flocks,
    percepts: Percepts,
    targets: Vec<(TargetId, Target)>,
    open_doors: Vec<Cell>,
    traffic: Traffic,
    /// The agent of each of the traffic's parties.
    walking: Vec<Key>,
    events: Vec<Event>,
    awake: Vec<Key>,
    /// Only a replay has one.
    trace: Option<Box<Trace>>,
}

impl Scratch {
    fn new(ways: Ways) -> Self {
        let (search, hearsay, percepts, targets, open_doors, traffic, walking, events, awake) =
            Default::default();
        Self {
            ways,
            search,
            hearsay,
            flocks: Flocks::default(),
            percepts,
            targets,
            open_doors,
            traffic,
            walking,
            events,
            awake,
            trace: None,
        }
    }
}

impl World {
    /// A world with nobody in it.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a setting outside its limits.
    pub fn new(def: WorldDef) -> Result<Self, Error> {
        let stage = Arc::new(Stage::new(&def)?);
        let (space, (agents, squads, targets, sounds, sightings)) =
            (Space::new(def.grid, stage.torus), Default::default());
        Ok(Self::from_parts(
            stage,
            State { tick: 0, space, agents, squads, targets, sounds, sightings },
        ))
    }

    fn from_parts(stage: Arc<Stage>, state: State) -> Self {
        let ways = Ways::new(if stage.moves_by_cells { Mover::FOUR_WAY } else { Mover::EIGHT_WAY });
        Self { stage, state, scratch: Scratch::new(ways), tape: Tape::Off }
    }

    /// The map, if there is one. It does not show doors, so a path or a view that you work out on it
    /// goes through them. [`World::line_of_sight`] heeds them.
    pub fn grid(&self) -> Option<&Grid> {
        self.state.space.terrain()
    }

    /// How wide a cell is, in the host's units.
    pub fn cell_size(&self) -> f32 {
        self.stage.cell_size()
    }

    /// The cell that holds a position. It may lie outside the grid.
    pub fn cell_at(&self, position: Vec2) -> Cell {
        let [x, y] = [position.x, position.y]
            .map(|part| (f64::from(part) / f64::from(self.cell_size())).floor() as i32);
        Cell::new(x, y)
    }

    /// The centre of a cell, in the host's units.
    pub fn cell_center(&self, cell: Cell) -> Vec2 {
        Vec2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5) * self.stage.cell_size()
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// How long a tick lasts.
    pub fn tick_seconds(&self) -> f32 {
        self.stage.tick_micros() as f32 / 1e6
    }

    /// Whether its host [moves bodies by cells](WorldDef::moving_by_cells).
    pub fn moves_by_cells(&self) -> bool {
        self.stage.moves_by_cells
    }

    /// What happened in the last tick: first reports that arrived, then in minds, then with bodies
    /// and doors. The last two are in the order of [`World::agents`].
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    /// A hash of everything that can affect the future, the same on every platform.
    pub fn checksum(&self) -> u64 {
        Checksum::of(self)
    }

    /// A hash for searches that merge equal situations. Unlike the checksum it leaves out the
    /// tick's number, and what agents remember but never act on. Two worlds that agree in it go on
    /// alike, except in the facing of agents that have neither a cone nor a body.
    pub fn situation(&self) -> u128 {
        let mut sum = Checksum::default();
        sum.situation = Some((self.state.tick, Detail::All));
        sum.add(self).finish_wide()
    }

    /// Adds an agent, which first senses and thinks in the next tick.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::OutsideGrid`] or [`Error::InWall`] for its position, a
    /// place, a waypoint or a key, [`Error::MissingPlace`] and [`Error::Full`]; and for its squad,
    /// [`Error::NoGrid`] and [`Error::SquadFull`].
    pub fn add_agent(&mut self, def: AgentDef) -> Result<AgentId, Error> {
        let squad = def.squad.filter(|_| def.behavior.program().squad.is_some());
        self.require_room_in(squad)?;
        let noted = (!self.tape.is_off()).then(|| def.clone());
        let (stage, grid) = (&self.stage, self.state.space.terrain());
        let make = |key: Key| Actor::new(def, stage, grid, Random::new(stage.seed, key.bits()));
        let id = AgentId(self.state.agents.add(make)?);
        if let Some(def) = noted {
            self.tape.note(|shelf| Input::AddAgent(Box::new(def.save(shelf))));
        }
        self.join_squad(id, squad).map(|()| id)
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

    /// Removes an agent, whose id goes stale. Its squad shares out its work.
    ///
    /// To wake one that was knocked out, or to change its behaviour, keep its [`AgentDef`]. Add that
    /// again, and report where its body is.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_agent(&mut self, id: AgentId) -> Result<(), Error> {
        self.leave_squad(id)?;
        self.state.agents.remove(id.0)?;
        self.tape.note(|_| Input::RemoveAgent(id.to_bits()));
        Ok(())
    }

    /// Reports where an agent's body is. If that is off its path, it plans again in the next
    /// tick; one with a body steps out of a wall.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    #[inline]
    pub fn set_agent_position(&mut self, id: AgentId, position: Vec2) -> Result<(), Error> {
        let to = self.stage.to_point(position)?;
        let was = self.state.agents.place(id.0, to)?;
        if !self.tape.is_off() {
            self.tape.note_placing(id, to - was);
        }
        Ok(())
    }

    /// Looks at an agent.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    #[inline]
    pub fn agent(&self, id: AgentId) -> Result<Agent<'_>, Error> {
        let (body, actor) = self.state.agents.get(id.0)?;
        Ok(Agent { id, body, actor, stage: &self.stage, state: &self.state })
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

    /// Turns an agent, as when a blow spins it round.
    ///
    /// # Errors
    /// [`Error::StaleId`], and [`Error::OutOfRange`] for a facing with no length.
    pub fn set_agent_facing(&mut self, id: AgentId, facing: Vec2) -> Result<(), Error> {
        self.state.agents.get_mut(id.0)?.1.facing = Point::direction_of(facing)?;
        self.tape.note(|_| Input::FaceAgent(id.to_bits(), facing.into()));
        Ok(())
    }

    /// Gives an agent a [key](crate::Door::with_key), or takes it away.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_agent_key(&mut self, id: AgentId, key: u8, has_it: bool) -> Result<(), Error> {
        let Keys(bit) = Keys::only(key)?;
        if let Some(duty) = &mut self.state.agents.get_mut(id.0)?.1.duty {
            duty.keys = Keys(if has_it { duty.keys.0 | bit } else { duty.keys.0 & !bit });
        }
        self.tape.note(|_| Input::SetKey(id.to_bits(), key, has_it));
        Ok(())
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("stage", &self.stage).field("state", &self.state).finish()
    }
}

impl Digest for World {
    fn digest(&self, sum: &mut Checksum) {
        let Self {
            stage,
            state: State { tick, space, agents, squads, targets, sounds, sightings },
            scratch: _,
            tape: _,
        } = self;
        sum.add(stage)
            .add_tick(*tick)
            .add(space)
            .add(agents)
            .add(squads)
            .add(targets)
            .add(sounds)
            .add(sightings);
    }
}
