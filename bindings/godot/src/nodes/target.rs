//! Something for agents to see, such as the player.

use godot::prelude::*;
use serde::{Deserialize, Serialize};
use watchkeep::{Grid, Noise, TargetId, Vec2, World, WorldDef};

use super::{WatchkeepAgent, WatchkeepHidingPlace};
use crate::convert::optional;
use crate::draw::{Painter, palette};
use crate::map::Location;
use crate::problem::{Outcome, Problem, refuse};
use crate::scene::{body_of, name_of};
use crate::simulation::{Handle, Member, Membership, Record, Simulation, update};

/// Something for agents to see: the player, a decoy, or evidence such as missing loot.
///
/// Put it under the player's body. Its position is reported in every tick.
#[derive(GodotClass)]
#[class(init, tool, base = Node2D)]
pub struct WatchkeepTarget {
    /// A word by which behaviours tell what it is, such as a disguise. It may be empty.
    #[export]
    #[var(set)]
    kind: GString,
    /// Its team, or -1 for none. Agents take a target of their own team for no threat.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    team: i32,
    /// How much of it shows. At 0.5 it is seen half as far, and at 0 not at all.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    #[init(val = 1.0)]
    exposure: f32,
    /// While it crouches, a low wall within two tiles hides it.
    #[export]
    #[var(set)]
    crouching: bool,
    /// Above 0 it is solid: agents that see it steer round it, and doors do not shut on it.
    #[export(range = (0.0, 64.0, 1.0, or_greater, suffix = "px"))]
    #[var(set)]
    radius: f32,
    /// Its floor, or -1 to find that as `WatchkeepFloor` describes.
    #[export(range = (-1.0, 16.0, 1.0, or_greater))]
    #[var(set)]
    #[init(val = -1)]
    floor_index: i32,
    /// The kind of trail that it leaves while it is not hiding. The stock dog follows `scent`. Empty leaves none.
    #[export_group(name = "Trail", prefix = "trail_")]
    #[export]
    #[var(set)]
    trail_kind: GString,
    /// How long a mark of that trail lasts.
    #[export(range = (0.1, 120.0, 0.1, or_greater, suffix = "s"))]
    #[var(set)]
    #[init(val = 30.0)]
    trail_duration: f32,

    membership: Membership,
    base: Base<Node2D>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct TargetRecord {
    pub id: u64,
    /// What was last reported. The library moves a target that hides, and then this is out of date.
    location: Location,
    floor_index: i32,
    name: String,
    kind: String,
    team: i32,
    exposure: f32,
    is_crouching: bool,
    radius: f32,
    trail: (String, f32),
}

impl TargetRecord {
    fn id(&self) -> TargetId {
        TargetId::from_bits(self.id)
    }

    /// Brings a target that has come out of hiding back to its node, and leaves a mark of its trail.
    pub fn before_tick(&self, world: &mut World) {
        let (id, at) = (self.id(), self.location.at());
        if world.target_hiding_place(id).is_none() {
            // Both calls were accepted when the position and the trail were set.
            _ = world.on_floor(self.location.floor()).and_then(|mut world| {
                world.set_target_position(id, at)?;
                match &self.trail {
                    (kind, _) if kind.is_empty() => Ok(()),
                    (kind, seconds) => world.leave_trail(kind, at, *seconds),
                }
            });
        }
    }

    pub fn report_position(&mut self, simulation: &mut Simulation, node: &Gd<Node2D>) -> Outcome {
        let location = simulation.locate(node, self.floor_index);
        let (id, location) = (self.id(), simulation.map.layout.near_the_map(location));
        update(&mut self.location, &location, || {
            simulation.at("its position", location, |world, at| world.set_target_position(id, at))
        })
    }
}

#[godot_api]
impl WatchkeepTarget {
    /// An agent has opened the place that it was hiding in, and it is out.
    #[signal]
    fn found(agent: Option<Gd<WatchkeepAgent>>);

    /// Makes a noise where it stands. `loudness` multiplies the range of hearing. Its own team ignores it.
    #[func]
    fn make_noise(&self, #[opt(default = "")] kind: GString, #[opt(default = 1.0)] loudness: f32) {
        self.command("make_noise", |simulation, _| {
            simulation.at(
                "its position",
                simulation.locate(&self.node(), self.floor_index),
                |world, at| {
                    let noise = Noise::new(at).with_kind(kind.to_string()).with_loudness(loudness);
                    world.make_noise(optional(self.team).into_iter().fold(noise, Noise::with_team))
                },
            )
        });
    }

    /// Hides it until it leaves or is found. An agent that sees that place in the next tick sees it go in.
    /// The body is not moved, and you may move it into the wall meanwhile.
    #[func]
    fn hide_in(&self, place: Option<Gd<WatchkeepHidingPlace>>) {
        self.command("hide_in", |simulation, record| {
            let spot = place.and_then(|place| simulation.record(place.instance_id())?.spot());
            let Some((id, spot)) = record.target().zip(spot) else {
                return refuse("that is no hiding place of this world");
            };
            Ok(simulation.world.set_target_hiding(id, Some(spot))?)
        });
    }

    /// Brings it out of hiding, if it is hiding.
    #[func]
    fn leave_hiding_place(&self) {
        self.command("leave_hiding_place", |simulation, record| {
            Ok(record.target().map_or(Ok(()), |id| simulation.world.set_target_hiding(id, None))?)
        });
    }

    /// The place that it is hiding in, or `null`.
    #[func]
    fn get_hiding_place(&self) -> Option<Gd<WatchkeepHidingPlace>> {
        self.query(|it, record| {
            it.node_of(Handle::Spot(it.world.target_hiding_place(record.target()?)?))
        })
    }

    /// Its parent if that is a physics body or an area, and otherwise itself.
    #[func]
    fn get_body(&self) -> Gd<Node2D> {
        body_of(&self.node())
    }

    /// The floor that it is on.
    #[func]
    fn get_floor(&self) -> u32 {
        self.query(|it, _| Some(it.locate(&self.node(), self.floor_index).floor().number()))
            .unwrap_or(0)
    }

    #[func]
    fn set_kind(&mut self, kind: GString) {
        self.kind = kind;
        self.changed();
    }

    #[func]
    fn set_team(&mut self, team: i32) {
        self.team = team;
        self.changed();
    }

    #[func]
    fn set_exposure(&mut self, exposure: f32) {
        self.exposure = exposure;
        self.changed();
    }

    #[func]
    fn set_crouching(&mut self, crouching: bool) {
        self.crouching = crouching;
        self.changed();
    }

    #[func]
    fn set_radius(&mut self, radius: f32) {
        self.radius = radius;
        self.changed();
    }

    #[func]
    fn set_floor_index(&mut self, floor_index: i32) {
        self.floor_index = floor_index;
        self.changed();
    }

    #[func]
    fn set_trail_kind(&mut self, trail_kind: GString) {
        self.trail_kind = trail_kind;
        self.changed();
    }

    #[func]
    fn set_trail_duration(&mut self, trail_duration: f32) {
        self.trail_duration = trail_duration;
        self.changed();
    }
}

/// The library has no call that only checks a trail, so this leaves a mark in a world of its own.
fn check_trail(kind: &str, seconds: f32) -> Outcome {
    let mut world = World::new(WorldDef::new(Grid::new(1, 1)?))?;
    let outcome =
        if kind.is_empty() { Ok(()) } else { world.leave_trail(kind, Vec2::ZERO, seconds) };
    outcome.map_err(|cause| Problem(format!("it cannot leave that trail: {cause}")))
}

#[godot_api]
impl INode2D for WatchkeepTarget {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.warnings()
    }
}

#[godot_dyn]
impl Member for WatchkeepTarget {
    fn membership(&self) -> &Membership {
        &self.membership
    }

    fn node(&self) -> Gd<Node2D> {
        self.to_gd().upcast()
    }

    fn sync(&self, simulation: &mut Simulation, record: &mut Option<Record>) -> Outcome {
        if record.is_none() {
            let location = simulation
                .map
                .layout
                .near_the_map(simulation.locate(&self.node(), self.floor_index));
            let id = simulation.at("its position", location, |world, at| world.add_target(at))?;
            *record = Some(Record::Target(TargetRecord {
                id: id.to_bits(),
                location,
                floor_index: -1,
                name: String::new(),
                kind: String::new(),
                team: -1,
                exposure: 1.0,
                is_crouching: false,
                radius: 0.0,
                trail: (String::new(), 0.0),
            }));
        }
        let Some(Record::Target(old)) = record else { return Ok(()) };
        old.floor_index = self.floor_index;
        let moved = old.report_position(simulation, &self.node());

        let Self { team, exposure, crouching, radius, .. } = *self;
        let (id, world) = (old.id(), &mut simulation.world);
        let (name, kind) = (name_of(&self.node()), self.kind.to_string());
        let trail = (self.trail_kind.to_string(), self.trail_duration);
        moved
            .and(update(&mut old.name, &name, || Ok(world.set_target_name(id, &name)?)))
            .and(update(&mut old.kind, &kind, || Ok(world.set_target_kind(id, &kind)?)))
            .and(update(&mut old.team, &team, || Ok(world.set_target_team(id, optional(team))?)))
            .and(update(&mut old.exposure, &exposure, || {
                Ok(world.set_target_exposure(id, exposure)?)
            }))
            .and(update(&mut old.is_crouching, &crouching, || {
                Ok(world.set_target_crouching(id, crouching)?)
            }))
            .and(update(&mut old.radius, &radius, || Ok(world.set_target_radius(id, radius)?)))
            .and(update(&mut old.trail, &trail, || check_trail(&trail.0, trail.1)))
    }

    fn restore(&mut self, _: &Simulation, record: &mut Record) {
        if let Record::Target(record) = record {
            (self.kind, self.team) = (GString::from(&record.kind), record.team);
            (self.exposure, self.crouching) = (record.exposure, record.is_crouching);
            (self.radius, self.floor_index) = (record.radius, record.floor_index);
            (self.trail_kind, self.trail_duration) =
                (GString::from(&record.trail.0), record.trail.1);
        }
    }

    fn draw(&self, _: &Simulation, record: &Record, painter: &mut Painter) {
        if let Record::Target(record) = record
            && let Some(at) = painter.place(record.location)
        {
            painter.marker(at, record.radius.max(0.3 * painter.tile), palette::TEAL);
        }
    }
}
