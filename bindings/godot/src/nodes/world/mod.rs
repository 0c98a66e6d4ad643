//! The world node: its properties and signals, and its part in each frame.

mod frames;
mod queries;
mod saves;

use std::rc::Rc;

use godot::classes::notify::CanvasItemNotification;
use godot::classes::{TileMap, TileMapLayer};
use godot::init::is_editor_hint;
use godot::prelude::*;

use super::WatchkeepFloor;
use crate::convert::{optional, unsigned};
use crate::map::MapSettings;
use crate::problem::{Outcome, Problem, refuse};
use crate::runtime::Runtime;
use crate::scene::{NodeRef, WORLDS, subtree};
use crate::simulation::{Poll, Settings, Simulation};
use crate::stepping;
use crate::task::WatchkeepTask;

/// Runs the agents of a level, on a map that it reads from tile layers and static bodies.
///
/// Put it in the level, beside the tile layers or above them. It takes in everything below its parent,
/// except what is nearer to another world or in another viewport. It is built in its first tick, or at the
/// first call that needs it, so a script may paint the map in `_ready`.
///
/// A tile or a `StaticBody2D` that collides is a wall. A custom data layer or a node's metadata called
/// `watchkeep_terrain` may say otherwise: `wall`, `low_wall`, `glass`, `curtain`, `floor` or `ignore`.
/// One called `watchkeep_cost`, from 1 to 99, makes floor costly to walk on.
///
/// Positions are global, in pixels. Where a method takes a `floor_index`, -1 finds the floor by the position,
/// or with overlaid floors means floor 0.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepWorld {
    /// The light that falls everywhere, from 0 to 1. Below 1, agents see less far where no lamp shines.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = 1.0)]
    pub ambient_light: f32,

    /// Tiles and static bodies on these physics layers are walls. This is read when the world is built.
    #[export_group(name = "Map")]
    #[export(flags_2d_physics)]
    #[init(val = u32::MAX)]
    collision_mask: u32,
    /// The length that behaviours measure in. At 0 it is the size of the map's tiles on screen, or else 32.
    /// This is read when the world is built.
    #[export(range = (0.0, 256.0, 1.0, or_greater, suffix = "px"))]
    tile_size: f32,
    /// Cuts each tile into so many cells each way, for walls that are thinner than a tile. A wall fills every
    /// cell that it touches. This is read when the world is built.
    #[export(range = (1.0, 8.0))]
    #[init(val = 1)]
    subdivision: i32,
    /// An area in global pixels that floor 0 covers besides its tiles. Everything outside the map is wall.
    /// This is read when the world is built.
    #[export]
    bounds: Rect2,
    /// Whether it looks for changed tiles and shapes, which takes 6 ticks, or more on a large map. Otherwise call `refresh()`.
    #[export]
    #[init(val = true)]
    pub follows_map: bool,
    /// In a world without a map: the width and height at which its edges join, or 0 for edges that do not.
    /// This is read when the world is built.
    #[export]
    wrap_size: Vector2,

    /// Whether it runs by itself, before the nodes' `_physics_process`. Otherwise call `step()`.
    #[export_group(name = "Simulation")]
    #[export]
    #[init(val = true)]
    auto_step: bool,
    /// Ticks in a second of game time, whatever the physics rate. This is read when the world is built.
    #[export(range = (1.0, 240.0, 1.0, or_greater))]
    #[init(val = 60)]
    ticks_per_second: i32,
    /// The seed of the agents' random numbers. This is read when the world is built.
    #[export]
    random_seed: i64,
    /// Whether bodies jump from cell to cell, as in a game on a grid. This is read when the world is built.
    #[export]
    moves_by_cells: bool,
    /// How much a tick may spend on paths and sound, in cells searched. What does not fit waits for the next.
    /// This is read when the world is built.
    #[export(range = (1.0, 1000000.0, 1.0, or_greater))]
    #[init(val = watchkeep::WorldDef::DEFAULT_WORK_BUDGET)]
    work_budget: u32,

    /// Draws the map and what the agents know over the running game.
    #[export_group(name = "Debug")]
    #[export]
    debug_draw: bool,
    /// The layers that `debug_draw` draws.
    #[export(flags = (Map = 1, Squads = 2, Sight = 4, Tactics = 8, Paths = 16, Memory = 32, Bodies = 64))]
    #[init(val = 127)]
    debug_layers: u32,
    /// The one floor that is drawn, in the game and in the editor, or -1 for all.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[init(val = -1)]
    debug_floor: i32,
    /// Records the world for `watchkeep replay` and `watchkeep why`. The file is written as the game runs, so
    /// `watchkeep replay --follow` shows it live, and it opens after a crash.
    #[export]
    #[var(set)]
    recording: bool,
    /// That file, which is read when recording starts. If this is empty, only `save_recording()` writes one.
    #[export]
    #[init(val = "user://watchkeep.wkrec".into())]
    recording_path: GString,
    /// The file keeps within this size by dropping its oldest part.
    #[export(range = (1.0, 512.0, 1.0, suffix = "MiB"))]
    #[init(val = 64)]
    recording_limit: u32,

    runtime: Rc<Runtime>,
    /// Set while it is in the tree.
    frames: Option<frames::Connections>,
    base: Base<Node2D>,
}

#[godot_api]
impl WatchkeepWorld {
    /// Their noises are heard, and they are threats.
    #[constant]
    const HOSTILE: i32 = 0;
    /// Their noises are heard, but they are no threats.
    #[constant]
    const NEUTRAL: i32 = 1;
    /// Their noises are ignored, and they are no threats.
    #[constant]
    const FRIENDLY: i32 = 2;

    /// A tick has run and its signals have been emitted. The bodies move next.
    #[signal]
    fn stepped();
    /// Any of its agents has started a task. This comes just after that agent's own signal.
    #[signal]
    fn task_started(task: Gd<WatchkeepTask>);
    /// A snapshot or a save has been restored. Running tasks and link crossings are announced next.
    #[signal]
    fn restored();
    /// It has been built anew. Agents have started over, and relations and shared signals are gone.
    #[signal]
    fn rebuilt();

    /// Runs one tick and moves the bodies for its length. It cannot be called from a signal of that tick.
    #[func(gd_self)]
    fn step(this: Gd<Self>) {
        Self::run(&this, "step", stepping::step);
    }

    /// Takes in every change to tiles, bodies and positions now, and not in the coming ticks.
    #[func(gd_self)]
    fn refresh(this: Gd<Self>) {
        Self::run(&this, "refresh", |runtime| {
            runtime.needs_rescan.set(true);
            runtime.with(|simulation| simulation.poll_map(Poll::Everything))?;
            runtime.with(|simulation| {
                simulation.report_positions();
                Ok(())
            })
        });
    }

    /// Builds the world anew, for a new map or for changed settings. Agents start over where they stand.
    #[func(gd_self)]
    fn rebuild(this: Gd<Self>) {
        Self::run(&this, "rebuild", |runtime| {
            runtime.rebuild().map(|()| stepping::deliver(runtime))
        });
    }

    #[func]
    fn set_ambient_light(&mut self, ambient_light: f32) {
        match self.runtime.if_built(|it| it.world.set_ambient_light(ambient_light)) {
            Some(Err(error)) => Problem::from(error).log(&self.base()),
            _ => self.ambient_light = ambient_light,
        }
    }

    #[func]
    fn set_recording(&mut self, recording: bool) {
        if std::mem::replace(&mut self.recording, recording) != recording && !is_editor_hint() {
            let file = self.recording_file();
            self.runtime.if_built(|simulation| simulation.set_recording(file.as_ref()));
        }
    }
}

impl WatchkeepWorld {
    pub fn runtime(&self) -> Rc<Runtime> {
        self.runtime.clone()
    }

    /// `nodes` are those that belong to it.
    pub fn settings(&self, nodes: &[Gd<Node>]) -> Outcome<Settings> {
        if !(1..=8).contains(&self.subdivision) {
            return refuse(format!("subdivision is {}, but must be from 1 to 8", self.subdivision));
        }
        let floors = nodes.iter().filter_map(|node| node.clone().try_cast::<WatchkeepFloor>().ok());
        let floors = floors.filter_map(|it| Some((optional(it.bind().index)?, it.bind().bounds)));
        let bounds = floors.chain([(0, self.bounds)]).filter(|it| it.1.has_area()).collect();
        Ok(Settings {
            map: MapSettings {
                collision_mask: self.collision_mask,
                tile_size: self.tile_size,
                subdivision: self.subdivision as u32,
                bounds,
            },
            wrap_size: self.wrap_size,
            seed: self.random_seed.cast_unsigned(),
            tick_seconds: 1.0 / f64::from(unsigned("ticks_per_second", self.ticks_per_second)?),
            moves_by_cells: self.moves_by_cells,
            work_budget: self.work_budget,
            ambient_light: self.ambient_light,
            recording: self.recording_file(),
        })
    }

    /// For a call that may run scripts, and so must not hold the node bound.
    fn run<R>(
        this: &Gd<Self>,
        method: &str,
        call: impl FnOnce(&Rc<Runtime>) -> Outcome<R>,
    ) -> Option<R> {
        let runtime = this.bind().runtime();
        let outcome = call(&runtime);
        if let Err(cause) = &outcome
            && this.is_instance_valid()
        {
            Problem(format!("{method}() failed: {cause}")).log(this);
        }
        outcome.ok()
    }

    /// For a call that runs none.
    fn with<R>(&self, method: &str, call: impl FnOnce(&mut Simulation) -> Outcome<R>) -> Option<R> {
        Self::run(&self.to_gd(), method, |runtime| runtime.with(call))
    }

    fn map_warning(&self) -> Option<&'static str> {
        let nodes = self.base().get_parent().map(subtree).unwrap_or_default();
        let layers = nodes.iter().filter_map(|it| it.clone().try_cast::<TileMapLayer>().ok());
        let has_layers = layers.count() > 0;
        if nodes.iter().any(|it| it.clone().try_cast::<TileMap>().is_ok()) {
            Some(
                "A TileMap is not read. Convert it to TileMapLayer nodes, with the toolbox in its panel.",
            )
        } else if has_layers && self.runtime.if_built(|it| it.map.has_terrain()) == Some(false) {
            Some(
                "The map has no walls. Give the tile set a physics layer, and the wall tiles a collision polygon. \
                 Check that `collision_mask` includes that layer.",
            )
        } else {
            None
        }
    }
}

#[godot_api]
impl INode2D for WatchkeepWorld {
    // Unlike `_enter_tree` and `_process`, notifications are not replaced by a script that extends the class.
    fn on_notification(&mut self, notification: CanvasItemNotification) {
        match notification {
            CanvasItemNotification::ENTER_TREE => {
                let mut this = self.to_gd();
                this.add_to_group(WORLDS);
                self.runtime.world.set(NodeRef::to(Some(&this)));
                self.runtime.needs_rescan.set(true);
                self.frames = Some(frames::Connections::new(&this, &self.runtime));
            }
            CanvasItemNotification::EXIT_TREE => {
                self.runtime.world.take();
                self.frames = None;
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let of_map = self.runtime.if_built(|it| Vec::from_iter(it.map.problems()));
        let problems = self.runtime.failure().into_iter().chain(of_map.unwrap_or_default());
        problems.map(|it| it.sentence()).chain(self.map_warning().map(GString::from)).collect()
    }
}
