//! The agent node: its properties, signals and orders.

mod motion;
mod places;
mod queries;
mod sync;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use godot::classes::CharacterBody2D;
use godot::classes::character_body_2d::MotionMode;
use godot::init::is_editor_hint;
use godot::prelude::*;
use watchkeep::{AgentId, World};

use motion::{Controls, Steering};
pub use motion::{Crossing, Driver, Motion};
pub use sync::AgentRecord;

use super::{WatchkeepDoor, WatchkeepHidingPlace, WatchkeepLink, WatchkeepTarget};
use crate::behavior::WatchkeepBehavior;
use crate::convert::{optional, to_library};
use crate::problem::{Outcome, Problem, refuse};
use crate::scene::{NodeRef, body_of, world_of};
use crate::simulation::{Member, Membership, NO_WORLD, Simulation};
use crate::task::WatchkeepTask;

/// A character that sees, hears, remembers and decides: a guard, a dog, a civilian or a companion.
///
/// Put it under a `CharacterBody2D`, which it then moves. Under anything but a physics body or an area, it
/// moves itself and its children. At first it faces along its own x axis, so turn it to aim it.
///
/// It joins the nearest `WatchkeepWorld` in the next tick, or at the first call of one of its methods. Where
/// it stands then is its post. It keeps its memory when it is moved to another parent within a frame.
///
/// Positions are global, in pixels. Where a method takes a `floor_index`, -1 finds the floor by the position,
/// or with overlaid floors means the agent's own.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepAgent {
    /// What it senses and does. Without one it is the stock guard. It keeps its memory when this changes,
    /// unless the new one requires a place that it got after joining and that the old one does not list.
    /// Then it restarts, and keeps only its properties and its post.
    #[export]
    #[var(set)]
    pub behavior: Option<Gd<WatchkeepBehavior>>,
    /// A disabled agent perceives, thinks and moves no more, and its task is cancelled. With a `kind` such
    /// as `body`, others can find it.
    #[export]
    #[var(set)]
    #[init(val = true)]
    enabled: bool,
    /// A word by which other agents' behaviours tell what it is, such as `guard`. It may be empty.
    #[export]
    #[var(set)]
    kind: GString,

    /// Its patrol route: a `Path2D`, or a node with `Marker2D` or `WatchkeepWaypoint` children. After the last
    /// point comes the first. With none it keeps to its post. Set it again after you have moved the points.
    #[export_group(name = "Orders")]
    #[export]
    #[var(get, set)]
    route: PhantomVar<Option<Gd<Node2D>>>,
    /// How long it waits at each point of a `Path2D`, at each `Marker2D`, and at a waypoint whose `pause` is -1.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 1.0)]
    route_pause: f32,
    /// The places that its behaviour names, such as `alarm`. Each value is a position, a `Node2D`, a node
    /// path or an array of those. A node gives points as for `route`. In play, call `set_place()`, or
    /// assign a whole dictionary.
    #[export]
    #[var(set)]
    places: VarDictionary,
    /// The agent or target that it follows, or the body of one.
    #[export]
    #[var(get, set)]
    leader: PhantomVar<Option<Gd<Node2D>>>,
    /// The numbers of its keys, from 0 to 63. Assign a whole array to change them.
    #[export]
    #[var(set)]
    keys: PackedInt32Array,

    /// Its team, from 0. `WatchkeepWorld.set_relation()` says how teams treat each other.
    #[export_group(name = "Team")]
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    team: i32,
    /// Agents with the same number tell each other what they notice, and hunt together. -1 is no squad.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    squad: i32,
    /// Its reports reach every squad mate that has one too. Otherwise it shouts.
    #[export]
    #[var(set)]
    has_radio: bool,

    /// Whether it moves its body. Turn this off to move it yourself, by `velocity_computed`.
    #[export_group(name = "Movement")]
    #[export]
    #[init(val = true)]
    #[var(set)]
    moves_body: bool,
    /// How fast it changes its body's velocity, or 0 for at once.
    #[export(range = (0.0, 4000.0, 1.0, or_greater, suffix = "px/s²"))]
    #[var(set)]
    acceleration: f32,
    /// What it turns to the way that it faces: `TURN_NOTHING`, `TURN_SELF` or `TURN_BODY`.
    #[export(enum = (Nothing, Itself, Body))]
    #[init(val = Self::TURN_SELF)]
    #[var(set)]
    turns: i32,
    /// Whether it puts its body at the other end of a link at once. Otherwise answer `link_entered`.
    #[export]
    #[init(val = true)]
    #[var(set)]
    crosses_links: bool,
    /// Its floor, or -1 to find that as `WatchkeepFloor` describes. With overlaid floors, a link sets it.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    floor_index: i32,
    /// Multiplies its speed.
    #[export(range = (0.0, 10.0, 0.01))]
    #[var(set)]
    #[init(val = 1.0)]
    speed_scale: f32,

    /// Multiplies its ranges of sight.
    #[export_group(name = "Senses")]
    #[export(range = (0.0, 10.0, 0.01))]
    #[var(set)]
    #[init(val = 1.0)]
    sight_scale: f32,
    /// Multiplies its range of hearing.
    #[export(range = (0.0, 10.0, 0.01))]
    #[var(set)]
    #[init(val = 1.0)]
    hearing_scale: f32,
    /// Whether it sees only what you pass to `report_sighting()`. Changing this in play restarts the agent.
    #[export]
    #[var(set)]
    sighted_by_script: bool,

    /// The `floor_index` that `set_place()` was given for a place.
    place_floors: BTreeMap<String, u32>,
    route_node: NodeRef,
    leader_node: NodeRef,
    assigned: Assigned,
    pub steering: Rc<Steering>,
    membership: Membership,
    base: Base<Node2D>,
}

/// Which of the properties that refer to other things have been set since the world last heard of them.
#[derive(Default)]
struct Assigned {
    behavior: Cell<bool>,
    route: Cell<bool>,
    /// The whole dictionary.
    places: Cell<bool>,
    /// Single entries of it.
    place_names: RefCell<BTreeSet<String>>,
    leader: Cell<bool>,
}

#[godot_api]
impl WatchkeepAgent {
    /// It turns nothing. Read `get_facing()` to pick a sprite.
    #[constant]
    const TURN_NOTHING: i32 = 0;
    /// It turns itself, and so its children, such as a light.
    #[constant]
    const TURN_SELF: i32 = 1;
    /// It turns its body.
    #[constant]
    const TURN_BODY: i32 = 2;

    /// Its behaviour has entered another state.
    #[signal]
    fn state_changed(from: GString, to: GString);
    /// Its suspicion has reached or left a level. `level` is the one that it is at now, or empty.
    #[signal]
    fn suspicion_changed(level: GString);
    /// Its behaviour has run `emit`. The stock guard emits `huh`, `shout`, `ring` and `give_up`.
    #[signal]
    fn emitted(event: GString);
    /// It asks your game to do something, and waits for `task.finish()`.
    #[signal]
    fn task_started(task: Gd<WatchkeepTask>);
    /// It no longer waits for that task.
    #[signal]
    fn task_cancelled(task: Gd<WatchkeepTask>);
    /// The velocity that it wants, in each physics frame and each `step()`, while `moves_body` is off.
    #[signal]
    fn velocity_computed(velocity: Vector2);
    /// It has reached the point that `send_to()` gave it.
    #[signal]
    fn arrived(at: Vector2, floor_index: i32);
    /// It is getting nowhere, and keeps trying. The cause is `unreachable`, `blocked`, `oscillating` or `held`.
    #[signal]
    fn stuck(cause: GString);
    /// Another agent has told it of something at that position.
    #[signal]
    fn told(by: Option<Gd<WatchkeepAgent>>, about: Vector2, floor_index: i32);
    /// It has opened a door, or put one back as it was.
    #[signal]
    fn door_used(door: Option<Gd<WatchkeepDoor>>, state: i32);
    /// It has reached one end of a link. If `crosses_links` is off, it stands still until you call `finish_link()`.
    #[signal]
    fn link_entered(link: Option<Gd<WatchkeepLink>>, exit: Vector2, exit_floor_index: i32);
    /// It has opened a hiding place. `found` is the target that was inside, or `null`.
    #[signal]
    fn hiding_place_opened(
        place: Option<Gd<WatchkeepHidingPlace>>,
        found: Option<Gd<WatchkeepTarget>>,
    );

    /// Sends it to a point, where it stays until `release()`. Its rules go on, but do not move it.
    #[func]
    fn send_to(&self, point: Vector2, #[opt(default = -1)] floor_index: i32) {
        self.order("send_to", |simulation, id| {
            let location = self.locate_point(simulation, point, optional(floor_index));
            simulation.at("the point", location, |world, at| world.send_agent(id, at))
        });
    }

    /// Lets it go where its behaviour wants again, after `send_to()`.
    #[func]
    fn release(&self) {
        self.order_world("release", World::release_agent);
    }

    /// Makes it enter that state of its behaviour in the next tick.
    #[func]
    fn enter_state(&self, state: GString) {
        self.order_world("enter_state", |world, id| world.set_agent_state(id, &state.to_string()));
    }

    /// Tells it of something at a point, as if it had heard that. `kind` may be empty.
    #[func]
    fn add_lead(
        &self,
        point: Vector2,
        #[opt(default = "")] kind: GString,
        #[opt(default = -1)] floor_index: i32,
    ) {
        self.order("add_lead", |simulation, id| {
            let location = self.locate_point(simulation, point, optional(floor_index));
            simulation
                .at("the point", location, |world, at| world.add_lead(id, &kind.to_string(), at))
        });
    }

    /// Makes it forget its leads, sightings, target and suspicion.
    #[func]
    fn clear_memory(&self) {
        self.order_world("clear_memory", World::clear_agent_memory);
    }

    /// Turns it at once, as a blow would.
    #[func]
    fn face(&self, direction: Vector2) {
        self.order_world("face", |world, id| world.set_agent_facing(id, to_library(direction)));
    }

    /// Sets one of the numbers that its behaviour lists as `signals`, such as its health.
    #[func]
    fn set_signal_value(&self, name: GString, value: f32) {
        self.order_world("set_signal_value", |world, id| {
            world.set_agent_signal(id, &name.to_string(), value)
        });
    }

    /// Replaces one entry of `places`, and leaves the others as they are. `null` or an empty array leaves it
    /// without points.
    #[func]
    fn set_place(&mut self, name: GString, points: Variant, #[opt(default = -1)] floor_index: i32) {
        // Copies of one scene may share their dictionary.
        self.places = self.places.duplicate_shallow();
        self.places.set(&name.to_variant(), &points);
        let name = name.to_string();
        match optional(floor_index) {
            Some(floor) => self.place_floors.insert(name.clone(), floor),
            None => self.place_floors.remove(&name),
        };
        // A behaviour that has the place may be set next.
        if self.unknown_place(&name).is_some() {
            self.base_mut().call_deferred("_warn_of_unknown_place", vslice![name.as_str()]);
        }
        self.assigned.place_names.get_mut().insert(name);
        self.changed();
    }

    /// Makes it see that target in the next tick, whatever lies between them. `clarity`, from 0 to 1, scales
    /// how fast its suspicion rises.
    #[func]
    fn report_sighting(
        &self,
        target: Option<Gd<WatchkeepTarget>>,
        #[opt(default = 1.0)] clarity: f32,
    ) {
        self.order("report_sighting", |simulation, id| {
            match target.and_then(|target| simulation.record(target.instance_id())?.target()) {
                Some(target) => Ok(simulation.world.report_sighting(id, target, clarity)?),
                None => refuse("that is no target of this world"),
            }
        });
    }

    /// Puts its body at the exit of the link that it has entered, and on that floor. Otherwise it does nothing.
    #[func(gd_self)]
    fn finish_link(this: Gd<Self>) {
        motion::cross_link(this);
    }

    #[func]
    fn _warn_without_world(&self) {
        if self.base().is_inside_tree() && world_of(&self.base()).is_none() {
            Problem(NO_WORLD.into()).warn(&self.base());
        }
    }

    #[func]
    fn _warn_of_unknown_place(&self, name: GString) {
        if let Some(problem) = self.unknown_place(&name.to_string()) {
            problem.warn(&self.base());
        }
    }

    #[func]
    fn set_behavior(&mut self, behavior: Option<Gd<WatchkeepBehavior>>) {
        self.behavior = behavior;
        self.assigned.behavior.set(true);
        // A place that it requires may be set next.
        self.changed_for_later();
    }

    #[func]
    fn set_moves_body(&mut self, moves_body: bool) {
        self.moves_body = moves_body;
        self.share_controls();
    }

    #[func]
    fn set_acceleration(&mut self, acceleration: f32) {
        self.acceleration = acceleration;
        self.share_controls();
    }

    #[func]
    fn set_turns(&mut self, turns: i32) {
        self.turns = turns;
        self.share_controls();
    }

    #[func]
    fn set_crosses_links(&mut self, crosses_links: bool) {
        self.crosses_links = crosses_links;
        self.share_controls();
    }

    #[func]
    fn set_route_pause(&mut self, route_pause: f32) {
        self.route_pause = route_pause;
        self.assigned.route.set(true);
        self.changed();
    }

    #[func]
    fn set_places(&mut self, places: VarDictionary) {
        self.places = places;
        self.place_floors.clear();
        self.assigned.places.set(true);
        self.changed();
    }

    #[func]
    fn get_route(&self) -> Option<Gd<Node2D>> {
        self.route_node.get()
    }

    #[func]
    fn set_route(&mut self, route: Option<Gd<Node2D>>) {
        self.route_node = NodeRef::to(route.as_ref());
        self.assigned.route.set(true);
        self.changed();
    }

    #[func]
    fn get_leader(&self) -> Option<Gd<Node2D>> {
        self.leader_node.get()
    }

    #[func]
    fn set_leader(&mut self, leader: Option<Gd<Node2D>>) {
        self.leader_node = NodeRef::to(leader.as_ref());
        self.assigned.leader.set(true);
        self.changed();
    }

    #[func]
    fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        self.changed();
    }

    #[func]
    fn set_kind(&mut self, kind: GString) {
        self.kind = kind;
        self.changed();
    }

    #[func]
    fn set_keys(&mut self, keys: PackedInt32Array) {
        self.keys = keys;
        self.changed();
    }

    #[func]
    fn set_team(&mut self, team: i32) {
        self.team = team;
        self.changed();
    }

    #[func]
    fn set_squad(&mut self, squad: i32) {
        self.squad = squad;
        self.changed();
    }

    #[func]
    fn set_has_radio(&mut self, has_radio: bool) {
        self.has_radio = has_radio;
        self.changed();
    }

    #[func]
    fn set_floor_index(&mut self, floor_index: i32) {
        self.floor_index = floor_index;
        self.changed();
    }

    #[func]
    fn set_speed_scale(&mut self, speed_scale: f32) {
        self.speed_scale = speed_scale;
        self.changed();
    }

    #[func]
    fn set_sight_scale(&mut self, sight_scale: f32) {
        self.sight_scale = sight_scale;
        self.changed();
    }

    #[func]
    fn set_hearing_scale(&mut self, hearing_scale: f32) {
        self.hearing_scale = hearing_scale;
        self.changed();
    }

    #[func]
    fn set_sighted_by_script(&mut self, sighted_by_script: bool) {
        self.sighted_by_script = sighted_by_script;
        self.changed();
    }
}

impl WatchkeepAgent {
    fn share_controls(&self) {
        let Self { moves_body, acceleration, turns, crosses_links, .. } = *self;
        self.steering.controls.set(Controls { moves_body, acceleration, turns, crosses_links });
    }

    fn order(&self, method: &str, call: impl FnOnce(&mut Simulation, AgentId) -> Outcome) {
        self.command(method, |simulation, record| {
            record.agent().map_or(Ok(()), |id| call(simulation, id))
        });
    }

    fn order_world(
        &self,
        method: &str,
        call: impl FnOnce(&mut World, AgentId) -> Result<(), watchkeep::Error>,
    ) {
        self.order(method, |simulation, id| Ok(call(&mut simulation.world, id)?));
    }

    fn body_warning(&self) -> Option<&'static str> {
        let body = body_of(&self.node()).try_cast::<CharacterBody2D>().ok()?;
        (self.moves_body && body.get_motion_mode() == MotionMode::GROUNDED).then_some(
            "Its body's motion mode is Grounded, which treats walls above and below as ceilings and floors. \
             Set it to Floating.",
        )
    }
}

#[godot_api]
impl INode2D for WatchkeepAgent {
    fn ready(&mut self) {
        if !is_editor_hint() {
            self.base_mut().call_deferred("_warn_without_world", &[]);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}
