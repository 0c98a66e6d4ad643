//! A small world with one of everything in it.

use watchkeep::{
    AgentDef, Behavior, Cell, Collider, Door, DoorState, Error, FloorId, Grid, Link, Noise,
    Relation, SpotDef, Stat, Subject, Terrain, Vec2, Waypoint, World, WorldDef, Wrap,
};

/// How many kinds of world [`empty`] makes.
pub const KINDS: usize = 5;

fn at(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

fn grid() -> Result<Grid, Error> {
    Grid::from_walls(12, 9, |cell| cell.x == 6 && cell.y != 2 && cell.y < 7)
}

/// A world with free bodies, bodies on cells, a tight budget, small cells, or no grid.
pub fn empty(kind: usize) -> Result<World, Error> {
    let def = match kind % KINDS {
        0 => WorldDef::new(grid()?),
        1 => WorldDef::new(grid()?).moving_by_cells(),
        2 => WorldDef::new(grid()?).with_work_budget(1000),
        3 => WorldDef::new(grid()?).with_subdivision(2),
        _ => WorldDef::without_grid(Wrap::xy(12.0, 9.0)),
    };
    World::new(def.with_tick_seconds(0.2))
}

/// Adds two agents, and makes nearly every call that a recording can hold. A world may refuse some,
/// as one without a grid refuses a door.
pub fn fill(world: &mut World, behavior: &Behavior) -> Result<(), Error> {
    _ = furnish(world);
    let def = |position| {
        let def = AgentDef::new(behavior, position).with_squad(0).with_radio().with_kind("guard");
        behavior.places().fold(def, |def, place| def.with_place(place, at(9, 7)))
    };
    let route = [Waypoint::new(at(1, 1)).with_pause(0.4), Waypoint::new(at(9, 2))];
    let (one, other) = (world.add_agent(def(at(1, 1)))?, world.add_agent(def(at(3, 5)))?);
    let thief = world.add_target(at(4, 1))?;
    _ = world.set_agent_route(one, route);
    _ = world.set_agent_place_on_floors(one, "alarm", [(FloorId::GROUND, at(9, 1))]);
    _ = world.set_agent_leader(other, Some(Subject::Agent(one)));
    _ = world.add_lead(other, "noise", at(9, 1));
    _ = world.set_agent_scale(other, Stat::Speed, 1.5);
    _ = world.tip_off_with_age(0, at(10, 4), 1.0);
    _ = world.set_agent_key(one, 1, true);
    _ = world.set_target_radius(thief, 0.3);
    _ = world.leave_trail("scent", at(3, 4), 5.0);
    for signal in behavior.signals().take(2) {
        _ = (world.set_agent_signal(one, signal, 1.0), world.set_squad_signal(0, signal, 2.0));
    }
    world.set_agent_name(one, "Otto")?;
    world.set_agent_facing(one, Vec2::new(1.0, 0.0))?;
    world.set_target_kind(thief, "thief")?;
    world.set_target_exposure(thief, 0.9)?;
    world.set_relation(1, 2, Relation::Neutral)?;
    world.make_noise(Noise::new(at(8, 2)).with_loudness(2.0))
}

fn furnish(world: &mut World) -> Result<(), Error> {
    world.add_door(Cell::new(6, 2), Door::new(DoorState::Shut))?;
    world.set_terrain(Cell::new(4, 4), Terrain::LOW_WALL)?;
    world.set_ambient_light(0.6)?;
    world.add_lamp(at(4, 2), 3.0)?;
    world.add_zone("staff", at(0, 0), at(3, 3))?;
    world.add_spot(SpotDef::new("locker", at(11, 0)).hiding_place(1.0))?;
    world.add_spot(SpotDef::new("chat", at(1, 7)).with_partner(at(3, 7)).with_task("talk"))?;
    world.add_collider(&Collider::circle(at(9, 5), 0.4), Terrain::GLASS)?;
    let upstairs = world.add_floor(Grid::new(4, 4)?)?;
    let stairs = Link::new(Cell::new(2, 2), Cell::new(1, 1)).with_kind("stairs");
    world.add_link(stairs.between_floors(FloorId::new(0), upstairs))?;
    world.add_link(Link::new(Cell::new(5, 5), Cell::new(7, 5)).one_way())?;
    world.on_floor(upstairs)?.make_noise(at(2, 2))?;
    world.add_obstacle(at(5, 7), 0.4).map(drop)
}
