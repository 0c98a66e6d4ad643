//! The calls of a world.

use wasm_bindgen::JsValue;
use watchkeep::{
    AgentId, Cell, Collider, ColliderId, Door, DoorState, Floor, FloorId, LampId, Link, LinkId,
    ObstacleId, Overlay, Relation, SpotDef, SpotId, Stat, Subject, TargetId, TaskId, Terrain, Vec2,
    Waypoint, World, ZoneId,
};

use crate::behavior::BehaviorHandle;
use crate::definitions::{MaybeOnFloor, agent_def, noise, world_def};
use crate::events::event;
use crate::export::{forward, functions, handle, methods};
use crate::failure::Result;
use crate::grid::GridHandle;
use crate::output::{Bytes, count, list, object};
use crate::values::{Bounds, loaded};

handle!(WorldHandle(World));

functions! {
    new_world[grid: GridHandle](def: JsValue) => World::new(world_def(Some(grid), &def)?);
    new_world_without_grid(def: JsValue) => World::new(world_def(None, &def)?);
    load_world(bytes: Bytes) => World::load(&bytes.0).map(loaded);
}

forward! { WorldHandle;
    step();
    prepare();
    checksum();
    tick_seconds();
    cell_size();
    subdivision();
    moves_by_cells();
    cell_at(position: Vec2);
    cell_center(cell: Cell);
    start_recording();
    stop_recording();
    recording();

    reserve_agents(more: usize);
    remove_agent(id: AgentId);
    release_agent(id: AgentId);
    clear_agent_memory(id: AgentId);
    set_agent_enabled(id: AgentId, is_enabled: bool);
    set_agent_facing(id: AgentId, facing: Vec2);
    set_agent_key(id: AgentId, key: u8, has_it: bool);
    set_agent_leader(id: AgentId, leader: Option<Subject>);
    set_agent_radio(id: AgentId, has_radio: bool);
    set_agent_scale(id: AgentId, stat: Stat, factor: f32);
    set_agent_squad(id: AgentId, squad: Option<u32>);
    set_agent_team(id: AgentId, team: u32);
    finish_task(task: TaskId, succeeded: bool);

    remove_target(id: TargetId);
    target_floor(id: TargetId);
    target_position(id: TargetId);
    target_hiding_place(id: TargetId);
    set_target_crouching(id: TargetId, is_crouching: bool);
    set_target_exposure(id: TargetId, exposure: f32);
    set_target_hiding(id: TargetId, spot: Option<SpotId>);
    set_target_radius(id: TargetId, radius: f32);
    set_target_team(id: TargetId, team: Option<u32>);
    report_sighting(agent: AgentId, target: TargetId, clarity: f32);

    kind_of(subject: Subject);
    name_of(subject: Subject);
    relation(one: u32, other: u32);
    set_relation(one: u32, other: u32, relation: Relation);
    set_ambient_light(light: f32);
    set_link_open(id: LinkId, is_open: bool);
    remove_collider(id: ColliderId);
    remove_lamp(id: LampId);
    remove_link(id: LinkId);
    remove_obstacle(id: ObstacleId);
    remove_spot(id: SpotId);
    remove_zone(id: ZoneId);
}

methods! { WorldHandle as world;
    tick() => count(world.tick());
    events() => list(world.events().iter().filter_map(|it| event(world, it)));
    counters() => counters(world);
    copy() => world.clone();
    copy_from[source: WorldHandle]() => world.clone_from(source);
    save(attachment: Bytes) => world.save(&attachment.0).map(Bytes);
    add_floor[grid: GridHandle]() => world.add_floor(grid.clone());
    check_floor(floor: FloorId) => world.floor(floor).map(drop);
    floors() => list(world.floors());
    link(id: LinkId) => world.link(id).map(|link| (id, link));
    links() => list(world.links());
    targets() => list(world.targets().map(|(id, position)| {
        object! { id: id, position: position, floor: world.target_floor(id).ok() }
    }));

    set_agent_behavior[behavior: BehaviorHandle](id: AgentId) => world.set_agent_behavior(id, behavior);
    set_agent_kind(id: AgentId, kind: String) => world.set_agent_kind(id, &kind);
    set_agent_name(id: AgentId, name: String) => world.set_agent_name(id, &name);
    set_agent_state(id: AgentId, state: String) => world.set_agent_state(id, &state);
    set_target_kind(id: TargetId, kind: String) => world.set_target_kind(id, &kind);
    set_target_name(id: TargetId, name: String) => world.set_target_name(id, &name);

    set_agent_signal(id: AgentId, name: String, value: f32) => world.set_agent_signal(id, &name, value);
    set_squad_signal(squad: u32, name: String, value: f32) => world.set_squad_signal(squad, &name, value);
    set_signal(name: String, value: f32) => world.set_signal(&name, value);
    squad_signal(squad: u32, name: String) => world.squad_signal(squad, &name);
    signal(name: String) => world.signal(&name);
}

/// Exports calls that take positions. Their first argument is the floor that `onFloor` chose, if any.
macro_rules! changes_on_floor {
    ($this:ident; $(
        $name:ident $([$other:ident: $class:ident])? ($($arg:ident: $type:ty),*) => $body:expr;
    )*) => {
        methods! { WorldHandle as world; $(
            $name $([$other: $class])? (floor: Option<FloorId>, $($arg: $type),*) =>
                on_floor(world, floor, |$this| Ok($body?));
        )*}
    };
}

// These are often given what an agent's `places` returned, which says which floor it is on.
methods! { WorldHandle as world;
    set_agent_place(floor: Option<FloorId>, id: AgentId, name: String, places: Vec<MaybeOnFloor<Vec2>>) =>
        world.set_agent_place_on_floors(
            id,
            &name,
            places.into_iter().map(|MaybeOnFloor(at, own)| (own.or(floor).unwrap_or_default(), at)),
        );
    send_agent(floor: Option<FloorId>, id: AgentId, place: MaybeOnFloor<Vec2>) =>
        on_floor(world, place.1.or(floor), |world| Ok(world.send_agent(id, place.0)?));
}

changes_on_floor! { world;
    add_agent[behavior: BehaviorHandle](def: JsValue) => world.add_agent(agent_def(behavior, &def)?);
    set_agent_position(id: AgentId, position: Vec2) => world.set_agent_position(id, position);
    set_agent_route(id: AgentId, route: Vec<Waypoint>) => world.set_agent_route(id, route);
    add_lead(id: AgentId, kind: String, position: Vec2) => world.add_lead(id, &kind, position);
    tip_off(squad: u32, position: Vec2) => world.tip_off(squad, position);
    tip_off_with_age(squad: u32, position: Vec2, seconds_ago: f32) =>
        world.tip_off_with_age(squad, position, seconds_ago);

    add_target(position: Vec2) => world.add_target(position);
    set_target_position(id: TargetId, position: Vec2) => world.set_target_position(id, position);
    make_noise(position: Vec2, options: JsValue) => world.make_noise(noise(position, &options)?);
    leave_trail(kind: String, position: Vec2, seconds: f32) => world.leave_trail(&kind, position, seconds);

    set_terrain(cell: Cell, terrain: Terrain) => world.set_terrain(cell, terrain);
    add_collider(collider: Collider, terrain: Terrain) => world.add_collider(&collider, terrain);
    add_door(cell: Cell, door: Door) => world.add_door(cell, door);
    set_door_state(cell: Cell, state: DoorState) => world.set_door_state(cell, state);
    remove_door(cell: Cell) => world.remove_door(cell);
    add_lamp(position: Vec2, radius: f32) => world.add_lamp(position, radius);
    set_lamp(id: LampId, position: Vec2, radius: f32) => world.set_lamp(id, position, radius);
    add_link(link: Link) => world.add_link(link);
    add_obstacle(position: Vec2, radius: f32) => world.add_obstacle(position, radius);
    set_obstacle_position(id: ObstacleId, position: Vec2) => world.set_obstacle_position(id, position);
    add_spot(def: SpotDef) => world.add_spot(def);
    add_zone(kind: String, corner: Vec2, opposite: Vec2) => world.add_zone(&kind, corner, opposite);
}

/// The same for calls that only read a floor.
macro_rules! reads_on_floor {
    ($this:ident; $($name:ident($($arg:ident: $type:ty),*) => $body:expr;)*) => {
        methods! { WorldHandle as world; $(
            $name(floor: Option<FloorId> $(, $arg: $type)*) => {
                let $this: Floor<'_> = world.floor(floor.unwrap_or(FloorId::GROUND))?;
                $body
            };
        )*}
    };
}

reads_on_floor! { floor;
    grid() => floor.grid().cloned();
    terrain(cell: Cell) => floor.grid().map_or(Terrain::FLOOR, |grid| grid.terrain(cell));
    bounds() => Bounds(floor.bounds());
    door(cell: Cell) => floor.door(cell).map(|door| (cell, door));
    doors() => list(floor.doors());
    lamps() => list(floor.lamps().map(|(id, position)| object! { id: id, position: position }));
    obstacles() => list(floor.obstacles().map(|(id, at, radius)| object! { id: id, position: at, radius: radius }));
    trail(kind: String) => list(floor.trail(&kind).map(|(at, strength)| object! { position: at, strength: strength }));
    light_at(position: Vec2) => floor.light_at(position);
    line_of_sight(from: Vec2, to: Vec2) => floor.line_of_sight(from, to);
    shapes(overlay: Overlay, options: crate::debug::ShapeOptions) => {
        let view = options.view.map_or_else(|| floor.bounds(), |view| view.0);
        list(floor.shapes(overlay, view, options.only).into_iter().filter_map(crate::debug::shape))
    };
}

/// With no floor the call is made on the world itself, where whatever moves stays on its own floor.
pub fn on_floor<T>(
    world: &mut World,
    floor: Option<FloorId>,
    call: impl FnOnce(&mut World) -> Result<T>,
) -> Result<T> {
    let mut selected;
    call(match floor {
        Some(floor) => {
            selected = world.on_floor(floor)?;
            &mut selected
        }
        None => world,
    })
}

fn counters(world: &World) -> JsValue {
    let it = world.counters();
    object! {
        work: count(it.work), pathWork: count(it.path_work), soundWork: count(it.sound_work),
        squadWork: count(it.squad_work), waitingPaths: it.waiting_paths,
        waitingRepairs: it.waiting_repairs, waitingSounds: it.waiting_sounds,
        waitingSquads: it.waiting_squads,
    }
}
