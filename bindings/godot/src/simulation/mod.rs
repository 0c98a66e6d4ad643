//! The library's world, and the node that each thing in it stands for.

mod body_state;
mod events;
mod member;
mod record;
mod recording;
mod roster;
mod save_file;
mod snapshot;

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Weak;

use godot::init::is_editor_hint;
use godot::prelude::*;
use indexmap::IndexMap;
use watchkeep::{Agent, Error, SpotId, TaskId, World, WorldDef, Wrap};

pub use events::{Emission, stuck_word};
pub use member::{Member, Membership, NO_WORLD, update};
pub use record::{Handle, Record};
pub use recording::RecordingFile;
use roster::Entry;
pub use snapshot::Snapshot;

use crate::convert::optional;
use crate::map::{Location, Map, MapSettings};
use crate::nodes::WatchkeepWorld;
use crate::problem::{Outcome, Problem, refuse};
use crate::runtime::Runtime;
use crate::scene::floor_of;
use crate::task::WatchkeepTask;

/// The properties that a world is built from.
pub struct Settings {
    pub map: MapSettings,
    pub wrap_size: Vector2,
    pub seed: u64,
    pub tick_seconds: f64,
    pub moves_by_cells: bool,
    pub work_budget: u32,
    pub ambient_light: f32,
    pub recording: Option<RecordingFile>,
}

/// Which sources of terrain are read again.
pub enum Poll {
    Nothing,
    InTurn,
    Everything,
}

pub struct Simulation {
    pub world: World,
    pub map: Map,
    pub runtime: Weak<Runtime>,
    node: InstanceId,
    entries: IndexMap<InstanceId, Entry>,
    /// The node of each handle. It is dropped whenever a record may have changed.
    index: OnceCell<HashMap<Handle, InstanceId>>,
    has_changed_members: bool,
    /// The revision of a restored world's terrain, until that has been compared with the scene's.
    restored_map: Option<u64>,
    behavior_revision: u64,
    tasks: IndexMap<TaskId, Gd<WatchkeepTask>>,
    /// The names of the tasks that have been warned about.
    unanswered_tasks: HashSet<String>,
    /// The doors whose shapes may not match their state yet.
    unswitched_doors: Vec<InstanceId>,
    /// Signals that wait until the simulation is no longer borrowed.
    pub outbox: VecDeque<Emission>,
    pub tick_seconds: f64,
    pub seconds_to_tick: f64,
    has_logged_stream_error: bool,
}

impl Simulation {
    pub fn build(
        node: &Gd<WatchkeepWorld>,
        runtime: Weak<Runtime>,
        nodes: &[Gd<Node>],
        earlier: Option<Self>,
    ) -> Outcome<Self> {
        let (earlier_map, outbox) = earlier.map(Self::retire).unzip();
        let settings = node.bind().settings(nodes)?;
        let map = Map::new(settings.map.clone(), nodes, earlier_map)?;
        let mut simulation = Self {
            world: new_world(&settings, &map)?,
            map,
            runtime,
            node: node.instance_id(),
            entries: IndexMap::new(),
            index: OnceCell::new(),
            has_changed_members: false,
            restored_map: None,
            behavior_revision: crate::behavior::revision(),
            tasks: IndexMap::new(),
            unanswered_tasks: HashSet::new(),
            unswitched_doors: Vec::new(),
            outbox: outbox.filter(|_| !is_editor_hint()).unwrap_or_default(),
            tick_seconds: settings.tick_seconds,
            seconds_to_tick: 0.0,
            has_logged_stream_error: false,
        };
        nodes.iter().for_each(|member| simulation.enlist(member, node));
        simulation.sync_changed();
        if !is_editor_hint() {
            simulation.world.prepare();
            simulation.set_recording(settings.recording.as_ref());
        }
        Ok(simulation)
    }

    fn retire(mut self) -> (Map, VecDeque<Emission>) {
        self.drop_undelivered();
        self.cancel_tasks(|_| true);
        self.outbox.push_back(Emission::new(self.node, "rebuilt"));
        (self.map, self.outbox)
    }

    /// Passes on changed terrain and members. It gives `true` instead if the map has outgrown its grids.
    pub fn apply_map_changes(&mut self) -> Outcome<bool> {
        if self.map.is_stale() && self.restored_map.is_none() {
            if self.map.outgrows(&self.map.layout) {
                return Ok(true);
            }
            let revision = self.map.revision;
            self.map.apply(&mut self.world)?;
            if self.map.revision != revision {
                // A wall that has gone may have kept a member out, or have replaced a door.
                self.mark_changed_if(|entry| matches!(entry.record, None | Some(Record::Door(_))));
            }
        }
        self.sync_changed();
        Ok(false)
    }

    /// Looks for changes to tiles and bodies. After a restore to other terrain, it always looks everywhere.
    pub fn poll_map(&mut self, poll: Poll) -> Outcome {
        if self.restored_map.take().is_some_and(|revision| revision != self.map.revision) {
            self.map.poll(None);
            return self.map.compare(&self.world);
        }
        match poll {
            Poll::Nothing => {}
            Poll::InTurn => self.map.poll(Some(self.world.tick())),
            Poll::Everything => self.map.poll(None),
        }
        Ok(())
    }

    /// One tick, whose events become signals in the outbox.
    pub fn tick(&mut self) {
        let revision = crate::behavior::revision();
        if std::mem::replace(&mut self.behavior_revision, revision) != revision {
            self.mark_changed_if(|entry| matches!(entry.record, None | Some(Record::Agent(_))));
            self.sync_changed();
        }
        self.report_positions();
        for entry in self.entries.values() {
            if let Some(Record::Target(target)) = &entry.record {
                target.before_tick(&mut self.world);
            }
        }
        self.world.step();
        self.log_stream_error();
        self.seconds_to_tick = self.tick_seconds;
        self.publish_events();
    }

    /// For something that the library cannot change: the new one has been added, and the old one goes.
    pub fn replace(&mut self, record: &mut Option<Record>, new: Record) {
        record.replace(new).inspect(|old| old.remove_from(&mut self.world));
    }

    pub fn agent(&self, record: &Record) -> Option<Agent<'_>> {
        self.world.agent(record.agent()?).ok()
    }

    /// Whether any target hides in that spot.
    pub fn is_occupied(&self, spot: SpotId) -> bool {
        let mut targets = self.entries.values().filter_map(|it| it.record.as_ref()?.target());
        targets.any(|target| self.world.target_hiding_place(target) == Some(spot))
    }

    /// Where a member is, given its `floor_index`.
    pub fn locate(&self, node: &Gd<Node2D>, floor_index: i32) -> Location {
        self.map.layout.locate(node.get_global_position(), optional(floor_index), || floor_of(node))
    }

    /// Makes calls about a location. `what` names it if it is in a wall or off the map.
    pub fn at<R>(
        &mut self,
        what: &str,
        location: Location,
        call: impl FnOnce(&mut World, watchkeep::Vec2) -> Result<R, Error>,
    ) -> Outcome<R> {
        let outcome = self
            .world
            .on_floor(location.floor())
            .and_then(|mut world| call(&mut world, location.at()));
        outcome.map_err(|error| match error {
            Error::InWall { .. } | Error::OutsideGrid { .. } => {
                self.require_walkable(what, location).err().unwrap_or(error.into())
            }
            _ => error.into(),
        })
    }

    /// The library's errors speak of cells. This one gives pixels, and says what to do.
    pub fn require_walkable(&self, what: &str, location: Location) -> Outcome {
        let (floor, cell) = (location.floor(), self.world.cell_at(location.at()));
        let Some(grid) = self.world.floor(floor)?.grid().filter(|grid| grid.is_wall(cell)) else {
            return Ok(());
        };
        let Vector2 { x, y } = self.map.layout.position_of(location).round();
        let floor =
            (self.map.layout.floors.len() > 1).then(|| format!(" on floor {}", floor.number()));
        let fault = match grid.contains(cell) {
            true => "in a wall. Move it onto free floor",
            false => "outside the map. Move it onto the map, or widen the world's `bounds`",
        };
        Err(Problem(format!("{what}, ({x}, {y}){}, is {fault}", floor.unwrap_or_default())))
    }
}

fn new_world(settings: &Settings, map: &Map) -> Outcome<World> {
    let mut grids = map.grids()?.into_iter();
    let Vector2 { x, y } = settings.wrap_size;
    let wrap = match (x != 0.0, y != 0.0) {
        (false, false) => Wrap::NONE,
        (true, false) => Wrap::x(x),
        (false, true) => Wrap::y(y),
        (true, true) => Wrap::xy(x, y),
    };
    let def = match grids.next() {
        Some(_) if settings.wrap_size != Vector2::ZERO => {
            return refuse(
                "only a world without tiles, static bodies or bounds can have a wrap_size",
            );
        }
        Some(ground) => WorldDef::new(ground)
            .with_cell_size(map.layout.cell_size)
            .with_subdivision(map.layout.subdivision),
        None => WorldDef::without_grid(wrap).with_cell_size(map.layout.tile_size()),
    };
    let def = def
        .with_seed(settings.seed)
        .with_tick_seconds(settings.tick_seconds as f32)
        .with_work_budget(settings.work_budget);
    let mut world = World::new(if settings.moves_by_cells { def.moving_by_cells() } else { def })?;
    grids.try_for_each(|grid| world.add_floor(grid).map(drop))?;
    world.set_ambient_light(settings.ambient_light)?;
    Ok(world)
}
