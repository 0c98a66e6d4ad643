//! The simulation that a host game talks to.

mod agent;
mod agent_state;
mod agents;
mod budget;
mod colliders;
mod config;
mod coordinates;
mod crossing;
mod debug;
mod def;
mod floors;
mod kinds;
mod leaders;
mod links;
mod locomotion;
mod map;
mod obstacles;
mod orders;
mod outgoing;
mod places;
mod pool;
mod record;
mod saved;
mod settings;
mod signals;
mod spots;
mod squads;
mod targets;
mod tasks;
mod tick;
mod trails;
mod zones;

use std::fmt;
use std::sync::Arc;

pub use agent::{Agent, ChosenTarget};
pub use budget::Counters;
pub use debug::{
    AppliedRule, Cause, CauseKind, Explanation, FailedRule, Glance, NetReading, NetValue, Overlay,
    Shape, Verdict,
};
pub use def::{AgentDef, Noise, Waypoint, WorldDef};
pub use floors::{Floor, OnFloor};
pub use record::{Change, Comparison, Recording, Replay};
pub use settings::Stat;
pub use spots::SpotDef;

use crate::checksum::{Checksum, Detail};
use crate::error::Error;
use crate::event::Event;
use crate::format::{Record, state};
use crate::grid::{FloorId, Grid};
use crate::id::{AgentId, Slots, Subject};
use crate::kinds::{KindNames, Relations};
use crate::math::{Cell, Vec2};
use crate::motion::Obstacle;
use crate::nav::PathfinderCache;
use crate::sense::{HostLead, HostSighting, Sound, Target};
use crate::space::Space;
use crate::squad::Squad;
use colliders::PlacedCollider;
use config::Config;
use outgoing::Outgoing;
use pool::AgentPool;
use record::Recorder;
use signals::SharedSignals;
use tick::{PathQueue, Scratch, SoundQueue};

/// A map with the agents on it and the targets that they look for.
///
/// The world never moves anybody. The host reports positions and noises, calls
/// [`step`](World::step), and moves the bodies as the agents intend.
///
/// A clone is a snapshot: it goes on exactly as the original would, and shares the map until one of
/// them edits it. It has no [`events`](World::events), so restoring it repeats no sound effect. Roll
/// back with `world.clone_from(&snapshot)`. That keeps the world's buffers and its
/// [recording](World::start_recording), which an assignment would drop.
///
/// Positions must be finite and within 1,000,000 cells of the origin.
pub struct World {
    config: Arc<Config>,
    state: State,
    /// This and the scratch buffers never change a result.
    pathfinders: PathfinderCache,
    scratch: Scratch,
    recorder: Recorder,
    /// Set while a recording of the first release is replayed. Its agents then keep that release's
    /// wrong results, so that the replay shows what really happened.
    is_first_release: bool,
    /// In a replay, the slot of the agent that was moved last since the step.
    last_moved: i32,
    /// The floor that the host's calls are about, while it holds an [`OnFloor`].
    selected_floor: Option<FloorId>,
}

state! {
    /// Everything that changes in a world. It shares one record with the `Config`.
    #[derive(Debug, Default)]
    struct State {
        tick: u64 = 6 as relative_tick,
        space: Space = flatten,
        agents: AgentPool = 11,
        /// Sorted by number. Each has at least one member.
        squads: Vec<Squad> = 12,
        targets: Slots<Target> = 13,
        /// The noises that were made since the last tick.
        sounds: Vec<Sound> = 14,
        /// The sightings that the host reported since the last tick.
        sightings: Vec<HostSighting> = 15,
        /// The leads that it gave since then.
        leads: Vec<HostLead> = 16,
        /// The events that its calls caused since then.
        outgoing: Vec<Outgoing> = 17,
        kinds: KindNames = 18 if Displayed,
        relations: Relations = 19,
        signals: SharedSignals = 20,
        obstacles: Slots<Obstacle> = 21,
        /// Each leader with one of its followers, sorted.
        followers: Vec<(Subject, AgentId)> = 22,
        colliders: Slots<PlacedCollider> = 31,
        path_queue: PathQueue = flatten,
        sound_queue: SoundQueue = flatten,
    }
}

impl World {
    /// A world with nobody in it.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a setting outside its limits.
    pub fn new(def: WorldDef) -> Result<Self, Error> {
        let config = Config::new(&def)?;
        let state = State {
            space: Space::new(def.grid, config.torus, def.subdivision as u8),
            ..State::default()
        };
        Ok(Self::from_parts(Arc::new(config), state))
    }

    fn from_parts(config: Arc<Config>, state: State) -> Self {
        let (pathfinders, scratch) = (PathfinderCache::default(), Scratch::default());
        Self {
            config,
            state,
            pathfinders,
            scratch,
            recorder: Recorder::Off,
            is_first_release: false,
            last_moved: 0,
            selected_floor: None,
        }
    }

    fn restore(&mut self, state: &State) {
        self.state.clone_from(state);
        self.scratch.events.clear();
        self.scratch.awake.clear();
        (self.scratch.work, self.scratch.waiting_paths) = Default::default();
        self.last_moved = 0;
    }

    /// The map, if there is one. It does not show doors, so a path or a view that you work out on it
    /// goes through them. [`World::line_of_sight`] takes them into account.
    pub fn grid(&self) -> Option<&Grid> {
        self.this_floor().grid()
    }

    /// How many cells wide a [tile](WorldDef::with_subdivision) is.
    pub fn subdivision(&self) -> u32 {
        self.state.space.subdivision()
    }

    fn has_grid(&self) -> bool {
        self.state.space.terrain().is_some()
    }

    /// How wide a cell is, in the host's units.
    pub fn cell_size(&self) -> f32 {
        self.config.cell_size
    }

    /// The cell that holds a position. It may lie outside the grid.
    pub fn cell_at(&self, position: Vec2) -> Cell {
        let [x, y] = [position.x, position.y]
            .map(|part| (f64::from(part) / f64::from(self.cell_size())).floor() as i32);
        Cell::new(x, y)
    }

    /// The centre of a cell, in the host's units.
    pub fn cell_center(&self, cell: Cell) -> Vec2 {
        Vec2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5) * self.config.cell_size
    }

    /// How many ticks have run.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    /// How long a tick lasts.
    pub fn tick_seconds(&self) -> f32 {
        self.config.tick_micros as f32 / 1e6
    }

    /// Whether its host [moves bodies by cells](WorldDef::moving_by_cells).
    pub fn moves_by_cells(&self) -> bool {
        self.config.moves_by_cells
    }

    /// The events of the last tick: first those that your calls caused, then the reports that arrived,
    /// the events of minds, and those of bodies and doors. The last two groups are in the order of [`World::agents`].
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    /// A hash of everything that can affect the future, the same on every platform.
    pub fn checksum(&self) -> u64 {
        self.digest(&mut Checksum::default()).finish()
    }

    /// A state hash for searches that merge equal situations. Unlike the checksum it leaves out the
    /// tick's number, and what agents remember but never act on. Two worlds that agree in it go on
    /// alike, except in the facing of agents that have neither a cone nor a body.
    #[doc(alias = "transposition key")]
    pub fn situation(&self) -> u128 {
        let sum = &mut Checksum::new(Detail::Distances, self.state.tick);
        self.digest(sum).finish_wide()
    }

    fn digest<'s>(&self, sum: &'s mut Checksum) -> &'s mut Checksum {
        self.config.digest_fields(sum);
        self.state.digest_fields(sum);
        sum
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World").field("config", &self.config).field("state", &self.state).finish()
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let mut clone = Self::from_parts(self.config.clone(), self.state.clone());
        (clone.pathfinders, clone.recorder) = (self.pathfinders.clone(), self.recorder.mark());
        clone
    }

    /// Restores a snapshot into the buffers that this world already has.
    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.config, &source.config) {
            (self.config, self.pathfinders) = (source.config.clone(), source.pathfinders.clone());
        }
        self.restore(&source.state);
        self.rewind_recorder(&source.recorder);
        // The snapshot may have been taken while another floor was selected.
        self.selected_floor = self.selected_floor.filter(|&floor| self.floor(floor).is_ok());
        if matches!(self.recorder, Recorder::On(_)) {
            self.record_selected_floor();
        }
    }
}
