//! The table of recorded calls.

use std::borrow::Borrow;
use std::sync::Arc;

use super::Recorder;
use crate::behavior::Behavior;
use crate::door::{Door, DoorState};
use crate::error::Error;
use crate::format::{Field, Reader, damaged, unknown_feature};
use crate::grid::{Collider, FloorId, Grid, Link, Terrain};
use crate::id::{
    AgentId, ColliderId, LampId, LinkId, ObstacleId, SpotId, Subject, TargetId, ZoneId,
};
use crate::kinds::Relation;
use crate::math::{Cell, Point, Vec2};
use crate::names::{NameId, Namespace};
use crate::task::TaskId;
use crate::world::{AgentDef, Noise, SpotDef, Stat, Waypoint, World};

/// Each entry has a tag, and the name and arguments of a method of [`World`]. From it come:
///
/// - a method of [`Recorder`] with that name, which writes the tag and the arguments. The world's
///   method calls it once it has succeeded, and the compiler warns if none does;
/// - a variant of `Call`, which is read back and replayed through the world's method, with its checks.
///
/// `as borrow` marks an argument that the method takes by reference.
///
/// A released entry never changes. A call that may gain options takes a record.
macro_rules! calls {
    ($($tag:literal => $name:ident($($argument:ident: $type:ty $(as $pass:ident)?),*) $(only_replayed $why:literal)?;)*) => {
        #[allow(non_camel_case_types, reason = "each has the name of its method")]
        pub(super) enum Call {
            $($name { $($argument: $type),* },)*
        }

        impl Call {
            #[deny(unreachable_patterns, reason = "two calls would have the same tag")]
            pub fn read(reader: &mut Reader<'_>) -> Result<Self, Error> {
                match u32::load(reader)? {
                    $($tag => Ok(Self::$name { $($argument: Field::load(reader)?),* }),)*
                    _ => Err(unknown_feature()),
                }
            }

            pub fn replay(self, world: &mut World) -> Result<(), Error> {
                match self {
                    $(Self::$name { $($argument),* } => world.$name($($argument $(.$pass())?),*).map(drop),)*
                }
            }
        }

        impl Recorder {$(
            $(#[expect(dead_code, reason = $why)])?
            #[inline]
            pub fn $name(&mut self, $($argument: &$type),*) {
                self.write(|writer| {
                    u32::save(&$tag, writer);
                    $($argument.save(writer);)*
                });
            }
        )*}
    };
}

calls! {
    0 => recorded_step(outputs: u16, checksum: Option<u64>);
    1 => move_agent(slots_on: i32, dx: i32, dy: i32);
    2 => move_target(id: TargetId, dx: i32, dy: i32);
    3 => add_agent(def: AgentDef);
    4 => remove_agent(id: AgentId);
    5 => set_agent_facing(id: AgentId, facing: Vec2);
    6 => set_agent_key(id: AgentId, key: u8, has_it: bool);
    7 => set_agent_squad(id: AgentId, squad: Option<u32>);
    8 => set_agent_radio(id: AgentId, has_radio: bool);
    9 => tip_off(squad: u32, position: Vec2);
    10 => add_target(position: Vec2);
    11 => remove_target(id: TargetId);
    12 => set_target_exposure(id: TargetId, exposure: f32);
    13 => set_target_team(id: TargetId, team: Option<u32>);
    14 => make_noise(noise: Noise);
    15 => report_sighting(agent: AgentId, target: TargetId, clarity: f32);
    16 => set_terrain(cell: Cell, terrain: Terrain);
    17 => add_door(cell: Cell, door: Door);
    18 => remove_door(cell: Cell);
    19 => set_door_state(cell: Cell, state: DoorState);
    20 => set_ambient_light(light: f32);
    21 => add_lamp(position: Vec2, radius: f32);
    22 => set_lamp(id: LampId, position: Vec2, radius: f32);
    23 => remove_lamp(id: LampId);
    24 => set_signal_by_index(id: AgentId, index: u16, value: f32) only_replayed "from version 1";
    25 => set_agent_signal(id: AgentId, name: Arc<str> as borrow, value: f32);
    26 => set_shared_signal(squad: Option<u32>, name: NameId, value: f32);
    27 => set_agent_place(id: AgentId, name: Arc<str> as borrow, positions: Vec<Vec2>);
    28 => set_agent_route(id: AgentId, route: Vec<Waypoint>);
    29 => set_agent_behavior(id: AgentId, behavior: Behavior as borrow);
    30 => set_agent_enabled(id: AgentId, is_enabled: bool);
    31 => send_agent(id: AgentId, position: Vec2);
    32 => release_agent(id: AgentId);
    33 => set_agent_state(id: AgentId, state: Arc<str> as borrow);
    34 => add_lead(id: AgentId, kind: Arc<str> as borrow, position: Vec2);
    35 => clear_agent_memory(id: AgentId);
    36 => set_agent_scale(id: AgentId, stat: Stat, factor: f32);
    37 => set_agent_team(id: AgentId, team: u32);
    38 => set_relation(one: u32, other: u32, relation: Relation);
    39 => set_agent_kind(id: AgentId, kind: Arc<str> as borrow);
    40 => set_target_kind(id: TargetId, kind: Arc<str> as borrow);
    41 => set_agent_name(id: AgentId, name: String as borrow);
    42 => set_target_name(id: TargetId, name: String as borrow);
    43 => finish_task(task: TaskId, succeeded: bool);
    44 => tip_off_with_age(squad: u32, position: Vec2, seconds: f32);
    45 => add_obstacle(position: Vec2, radius: f32);
    46 => set_obstacle_position(id: ObstacleId, position: Vec2);
    47 => remove_obstacle(id: ObstacleId);
    48 => set_target_radius(id: TargetId, radius: f32);
    49 => set_agent_leader(id: AgentId, leader: Option<Subject>);
    50 => add_link(link: Link);
    51 => set_link_open(id: LinkId, is_open: bool);
    52 => remove_link(id: LinkId);
    53 => add_floor(grid: Grid);
    54 => select_floor(floor: Option<FloorId>);
    55 => add_collider(shape: Collider as borrow, terrain: Terrain);
    56 => remove_collider(id: ColliderId);
    57 => set_target_crouching(id: TargetId, is_crouching: bool);
    58 => add_spot(def: SpotDef);
    59 => remove_spot(id: SpotId);
    60 => set_target_hiding(id: TargetId, hiding_place: Option<SpotId>);
    61 => add_zone(kind: Arc<str> as borrow, corner: Vec2, opposite: Vec2);
    62 => remove_zone(id: ZoneId);
    63 => leave_trail(kind: Arc<str> as borrow, position: Vec2, seconds: f32);
    64 => set_agent_place_on_floors(id: AgentId, name: Arc<str> as borrow, positions: Vec<(FloorId, Vec2)>);
}

/// The calls that are recorded in another form than the host made them.
impl World {
    /// The arguments are hashes, which [`Replay`](super::Replay) compares.
    fn recorded_step(&mut self, _: u16, _: Option<u64>) -> Result<(), Error> {
        (self.last_moved, self.selected_floor) = (0, None);
        self.step();
        Ok(())
    }

    /// Differences compress far better than positions. `slots_on` counts from the agent that was
    /// last moved since the step.
    fn move_agent(&mut self, slots_on: i32, dx: i32, dy: i32) -> Result<(), Error> {
        self.last_moved = self.last_moved.saturating_add(slots_on);
        let key =
            self.state.agents.headers.key_at(self.last_moved as usize).ok_or(Error::StaleId)?;
        let to = self.moved(self.state.agents.get(key)?.0.position, dx, dy)?;
        self.state.agents.set_position(key, to).map(drop)
    }

    fn move_target(&mut self, id: TargetId, dx: i32, dy: i32) -> Result<(), Error> {
        let to = self.moved(self.state.targets.get(id.0)?.position, dx, dy)?;
        self.state.targets.get_mut(id.0).map(|target| target.position = to)
    }

    fn moved(&self, from: Point, dx: i32, dy: i32) -> Result<Point, Error> {
        let to = Point { x: from.x.saturating_add(dx), y: from.y.saturating_add(dy) };
        self.config.is_valid(to).then_some(to).ok_or(damaged("a position"))
    }

    fn set_signal_by_index(&mut self, id: AgentId, index: u16, value: f32) -> Result<(), Error> {
        let name = self
            .agent(id)?
            .behavior()
            .program()
            .names
            .of(Namespace::Signal)
            .get(usize::from(index));
        self.set_agent_signal(id, &name.ok_or(damaged("a signal"))?.clone(), value)
    }
}
