//! A door, and the static bodies that it switches off while it is open.

use std::cell::Cell as Mutable;

use godot::classes::{CollisionPolygon2D, CollisionShape2D, StaticBody2D};
use godot::init::is_editor_hint;
use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::{Cell, Door, DoorState, FloorId, World};

use crate::convert::{byte, optional_key, to_godot};
use crate::draw::{Painter, palette};
use crate::map::{Location, Outline, bounding_box};
use crate::problem::{Outcome, Problem, refuse};
use crate::scene::children;
use crate::simulation::{Member, Membership, Record, Simulation};

/// A door that agents open, walk through and shut again. While it is shut, it blocks sight and muffles sound.
///
/// Put it on free floor in a doorway. A `StaticBody2D` that is its parent or child is not read as a wall,
/// and the shapes of that body are disabled while the door is open.
///
/// It stays where it was when it joined, so an animation may swing or slide the node.
///
/// The state that it has when it joins is its usual one. Guards notice a usually shut door that was left open.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepDoor {
    /// `OPEN`, `SHUT` or `LOCKED`. Agents change it too. Setting it needs no key, and takes effect even with
    /// an agent in the doorway.
    #[export(enum = (Open, Shut, Locked))]
    #[var(get, set)]
    state: PhantomVar<i32>,
    /// The key with which an agent opens it when it is locked, or -1 for none.
    #[export(range = (-1.0, 63.0))]
    #[var(set)]
    #[init(val = -1)]
    key: i32,
    /// Its width and height round the node, or zero for one tile. It fills each free cell that this touches.
    #[export]
    #[var(set)]
    size: Vector2,
    /// So many cells are added to a sound for each shut cell of the door that it passes.
    #[export(range = (0.0, 255.0))]
    #[var(set)]
    #[init(val = 3)]
    muffling: i32,
    /// Its floor, or -1 to find that as `WatchkeepFloor` describes.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    floor_index: i32,

    #[init(val = Mutable::new(Self::SHUT))]
    current_state: Mutable<i32>,
    /// The state that it has when no agent holds it open.
    #[init(val = Mutable::new(Self::SHUT))]
    resting_state: Mutable<i32>,
    /// Whether a script has set `state` since the world last heard of it.
    has_new_state: Mutable<bool>,
    membership: Membership,
    base: Base<Node2D>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct DoorRecord {
    floor: u32,
    cells: Vec<(i32, i32)>,
    usual_state: i32,
    resting_state: i32,
    size: [f32; 2],
    key: i32,
    muffling: i32,
    floor_index: i32,
}

impl DoorRecord {
    pub fn floor(&self) -> FloorId {
        FloorId::new(self.floor)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(|&(x, y)| Cell::new(x, y))
    }

    /// It is open if any of its cells is.
    fn state_in(&self, world: &World) -> Option<i32> {
        let floor = world.floor(self.floor()).ok()?;
        self.cells().filter_map(|cell| Some(door_state_number(floor.door(cell)?.state()))).min()
    }
}

const STATES: [DoorState; 3] = [DoorState::Open, DoorState::Shut, DoorState::Locked];

pub fn door_state_number(state: DoorState) -> i32 {
    STATES.iter().position(|&it| it == state).map_or(WatchkeepDoor::SHUT, |it| it as i32)
}

#[godot_api]
impl WatchkeepDoor {
    /// Anyone can walk and see through it.
    #[constant]
    const OPEN: i32 = 0;
    /// Any agent can open it.
    #[constant]
    const SHUT: i32 = 1;
    /// Only an agent with its key can open it.
    #[constant]
    const LOCKED: i32 = 2;

    /// `state` has changed. If a script has set it, this comes at the end of that frame.
    #[signal]
    fn state_changed(state: i32);

    #[func]
    fn get_state(&self) -> i32 {
        self.current_state.get()
    }

    #[func]
    fn set_state(&mut self, state: i32) {
        if !(Self::OPEN..=Self::LOCKED).contains(&state) {
            let cause = format!("the state is {state}, but must be OPEN, SHUT or LOCKED");
            return Problem(cause).log(&self.base());
        }
        self.resting_state.set(state);
        self.show_state(state);
        self.has_new_state.set(true);
        self.changed();
    }

    #[func(gd_self)]
    fn _announce_state(mut this: Gd<Self>) {
        this.bind().switch_shapes();
        let state = this.bind().get_state();
        this.emit_signal("state_changed", vslice![state]);
    }

    #[func(rename = _switch_shapes)]
    pub fn switch_shapes(&self) {
        let parent = self.base().get_parent().and_then(|it| it.try_cast().ok());
        let is_open = self.get_state() == Self::OPEN;
        for body in children::<StaticBody2D>(&self.base()).into_iter().chain(parent) {
            for shape in children::<Node2D>(&body) {
                match_class! { shape,
                    mut it @ CollisionShape2D => if it.is_disabled() != is_open { it.set_disabled(is_open) },
                    mut it @ CollisionPolygon2D => if it.is_disabled() != is_open { it.set_disabled(is_open) },
                    _ => {},
                }
            }
        }
    }

    #[func]
    fn set_key(&mut self, key: i32) {
        self.key = key;
        self.changed();
    }

    #[func]
    fn set_size(&mut self, size: Vector2) {
        self.size = size;
        self.changed();
    }

    #[func]
    fn set_muffling(&mut self, muffling: i32) {
        self.muffling = muffling;
        self.changed();
    }

    #[func]
    fn set_floor_index(&mut self, floor_index: i32) {
        self.floor_index = floor_index;
        self.changed();
    }
}

impl WatchkeepDoor {
    /// Takes its state from the world, and gives that if it has changed.
    pub fn follow(&self, world: &World, record: &mut DoorRecord) -> Option<i32> {
        let state = record.state_in(world)?;
        // Agents only ever hold a door open, so any other state is one that it rests in.
        if state != Self::OPEN {
            self.resting_state.set(state);
            record.resting_state = state;
        }
        (self.current_state.replace(state) != state).then_some(state)
    }

    /// A setter may be called from a collision's signal, where Godot forbids changes to shapes.
    fn show_state(&self, state: i32) {
        let has_changed = self.current_state.replace(state) != state;
        if has_changed && self.base().is_inside_tree() && !is_editor_hint() {
            self.node().call_deferred("_announce_state", &[]);
        }
    }

    /// It keeps its usual state, and unless it is resized its cells, so that its node can swing or slide.
    fn record(&self, simulation: &Simulation, old: Option<&DoorRecord>) -> Outcome<DoorRecord> {
        let Self { key, muffling, floor_index, .. } = *self;
        let (size, resting_state) = (self.size.to_array(), self.resting_state.get());
        let usual_state = old.map_or(resting_state, |old| old.usual_state);
        let (floor, cells) =
            match old.filter(|old| (old.size, old.floor_index) == (size, floor_index)) {
                Some(old) => (old.floor, old.cells.clone()),
                None => {
                    let location = simulation.locate(&self.node(), floor_index);
                    let cells = self.cells(simulation, location)?;
                    (location.floor().number(), cells.into_iter().map(|it| (it.x, it.y)).collect())
                }
            };
        Ok(DoorRecord {
            floor,
            cells,
            usual_state,
            resting_state,
            size,
            key,
            muffling,
            floor_index,
        })
    }

    /// The cells that it covers, with any walls among them.
    fn cells(&self, simulation: &Simulation, location: Location) -> Outcome<Vec<Cell>> {
        let (layout, floor) = (&simulation.map.layout, location.floor());
        let Some(grid) = simulation.world.floor(floor)?.grid() else {
            return refuse("a door needs a map. Add a TileMapLayer, or give the world `bounds`");
        };
        let (outline, transform) = if self.size == Vector2::ZERO {
            let tile = layout.tile_size();
            let center = ((to_godot(location.at()) / tile).floor() + Vector2::splat(0.5)) * tile;
            (Outline::rect(Vector2::splat(tile)), Transform2D::IDENTITY.translated(center))
        } else {
            (
                Outline::rect(self.size),
                self.base().get_global_transform().translated(-layout.origin(floor)),
            )
        };
        outline.cells(transform, layout.cell_size, (grid.width(), grid.height()))
    }
}

#[godot_api]
impl INode2D for WatchkeepDoor {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_dyn]
impl Member for WatchkeepDoor {
    fn membership(&self) -> &Membership {
        &self.membership
    }

    fn node(&self) -> Gd<Node2D> {
        self.to_gd().upcast()
    }

    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        let old = match record {
            // A new state alone does not make it another door.
            Some(Record::Door(old)) => {
                Some(DoorRecord { resting_state: self.resting_state.get(), ..old.clone() })
            }
            _ => None,
        };
        let new = self.record(simulation, old.as_ref())?;
        let state = STATES[new.resting_state as usize];
        let usual = STATES.get(new.usual_state as usize).copied().unwrap_or(state);
        let door = Door::new(usual).with_muffling(byte("the muffling", self.muffling)?);
        let door = optional_key(self.key)?.into_iter().fold(door, Door::with_key);
        let grid = simulation.world.floor(new.floor())?.grid();
        let free =
            Vec::from_iter(new.cells().filter(|&cell| grid.is_some_and(|it| !it.is_wall(cell))));

        if old.is_none() {
            if free.is_empty() {
                simulation.require_walkable(
                    "its position",
                    simulation.locate(&self.node(), self.floor_index),
                )?;
            }
            if !is_editor_hint() {
                simulation.switch_door_soon(self.node());
            }
        }
        let (is_replaced, has_new_state) = (old.as_ref() != Some(&new), self.has_new_state.take());
        if is_replaced {
            record.take().inspect(|old| old.remove_from(&mut simulation.world));
        }
        let mut world = simulation.world.on_floor(new.floor())?;
        for cell in free {
            // A wall that has since gone may have taken the place of a cell of the door.
            let is_added = is_replaced || world.door(cell).is_none();
            if is_added {
                world.add_door(cell, door)?;
            }
            let needs_state = if is_added { state != usual } else { has_new_state };
            if needs_state {
                world.set_door_state(cell, state)?;
            }
        }
        drop(world);
        // A door that is added anew has slipped from the hand of whoever held it open.
        new.state_in(&simulation.world).into_iter().for_each(|state| self.show_state(state));
        *record = Some(Record::Door(new));
        Ok(())
    }

    fn restore(&mut self, _: &Simulation, record: &mut Record) {
        if let Record::Door(record) = record {
            (self.key, self.muffling, self.floor_index) =
                (record.key, record.muffling, record.floor_index);
            self.size = Vector2::from_array(record.size);
            self.resting_state.set(record.resting_state.clamp(Self::OPEN, Self::LOCKED));
            self.has_new_state.set(false);
        }
    }

    fn draw(&self, simulation: &Simulation, record: &Record, painter: &mut Painter) {
        let Record::Door(record) = record else { return };
        let layout = &simulation.map.layout;
        let Ok(floor) = simulation.world.floor(record.floor()) else { return };
        let centers = record
            .cells()
            .filter(|&cell| floor.door(cell).is_some())
            .map(|cell| layout.center_of(record.floor(), cell));
        let Some(rect) = bounding_box(centers).filter(|_| painter.shows(record.floor())) else {
            return;
        };
        let rect = rect.grow(layout.cell_size / 2.0 - 0.06 * painter.tile);
        painter.framed_rect(
            rect,
            palette::WOOD,
            if self.get_state() == Self::OPEN { 0.1 } else { 0.6 },
        );
        if self.get_state() == Self::LOCKED {
            let text = if self.key < 0 { "locked".into() } else { format!("key {}", self.key) };
            painter.label(rect.center(), &text, palette::LIGHT);
        }
    }
}
