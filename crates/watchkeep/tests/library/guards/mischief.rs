//! A small keep, and all that a thief or a careless host might do in it.

use std::sync::LazyLock;

use watchkeep::{
    AgentDef, Behavior, Cell, DoorState, Error, Noise, Random, Relation, SpotDef, SpotId, Stat,
    Subject, TargetId, Terrain, Vec2, Waypoint, World, WorldDef,
};

use super::{BOTH, Host, Moves};
use crate::support::center;

const KEEP: &str = "......#......../......D....#.../..#...#....#.../###D######D####/.......=......./..%....=...#.../.......D.......";
const DOOR_STATES: [DoorState; 3] = [DoorState::Open, DoorState::Shut, DoorState::Locked];

pub static VETERAN: LazyLock<Behavior> =
    LazyLock::new(|| Behavior::from_toml(include_str!("veteran.toml")).unwrap());

/// It has no squad, memory, body or navigation.
static FOLLOWER: LazyLock<Behavior> = LazyLock::new(|| {
    super::guard_with(
        "body = { acceleration = 20 }
        [states.patrol]
        on_entry = [{ walk_abreast = 1 }, { look = 'leader' }]
        rules = [{ if = { leader_distance = { above = 4 } }, do = [{ keep_from_leader = [1, 2] }] }]",
    )
});
static STATUE: LazyLock<Behavior> =
    LazyLock::new(|| super::behavior("signals = ['alert']\n[states.only]"));

pub fn cases(usual: u64) -> impl Iterator<Item = (Random, Moves)> {
    let count = std::env::var("WATCHKEEP_CASES").map_or(usual, |cases| cases.parse().unwrap());
    (0..count).flat_map(|seed| BOTH.map(|moves| (Random::new(seed, 0), moves)))
}

pub fn any_floor(random: &mut Random, host: &Host) -> Vec2 {
    let grid = host.world.grid().unwrap();
    let cell = std::iter::repeat_with(|| crate::support::any_cell(random, grid))
        .find(|&cell| !grid.is_wall(cell) && host.world.door(cell).is_none());
    host.world.cell_center(cell.unwrap())
}

fn add_guard(random: &mut Random, host: &mut Host) {
    let [post, alarm, one, other] = [(); 4].map(|()| any_floor(random, host));
    let route = [Waypoint::new(one).with_pause(1.0), Waypoint::new(other)];
    let id = host.add(
        AgentDef::new(&Behavior::guard(), post)
            .with_route(route)
            .with_place("alarm", alarm)
            .with_key(random.range(0..=1) as u8),
    );
    // One in four is alone, and the rest are a squad with some radios.
    host.world.set_agent_squad(id, (!host.bodies.len().is_multiple_of(4)).then_some(0)).unwrap();
    host.world.set_agent_radio(id, random.range(0..=1) == 1).unwrap();
}

pub fn scene(random: &mut Random, moves: Moves) -> (Host, TargetId) {
    populate(random, Host::new(KEEP, moves))
}

/// The same with free movement, and so small a budget that a search spans many ticks.
pub fn slow_scene(random: &mut Random) -> (Host, TargetId) {
    let mut host = Host::new(KEEP, Moves::Freely);
    let def =
        WorldDef::new(host.world.grid().unwrap().clone()).with_tick_seconds(host.tick_seconds);
    let usual = std::mem::replace(&mut host.world, World::new(def.with_work_budget(12)).unwrap());
    usual.doors().for_each(|(cell, door)| host.world.add_door(cell, door).unwrap());
    populate(random, host)
}

/// The usual cases, and as many with a small budget.
pub fn scenes(usual: u64) -> impl Iterator<Item = (Random, (Host, TargetId))> {
    cases(usual).flat_map(|(mut random, moves)| {
        let slow = (moves == Moves::Freely).then(|| slow_scene(&mut random.clone()));
        let usual = scene(&mut random, moves);
        [usual].into_iter().chain(slow).map(move |scene| (random.clone(), scene))
    })
}

/// There are three.
pub fn locker(number: u64) -> SpotId {
    SpotId::from_bits(number)
}

fn populate(random: &mut Random, mut host: Host) -> (Host, TargetId) {
    host.world.set_ambient_light(0.1).unwrap();
    host.world.add_lamp(center(4, 5), 5.0).unwrap();
    // A new world numbers its spots from 0, which `locker` relies on.
    for (x, y) in [(0, 0), (14, 2), (10, 6)] {
        host.world.add_spot(SpotDef::new("locker", center(x, y)).hiding_place(0.4)).unwrap();
    }
    host.world
        .add_spot(SpotDef::new("chat", center(4, 4)).with_partner(center(5, 4)).with_task("chat"))
        .unwrap();
    host.world.add_zone("hall", Vec2::new(0.0, 4.0), Vec2::new(15.0, 7.0)).unwrap();
    (0..4).for_each(|_| add_guard(random, &mut host));
    let thief = host.world.add_target(any_floor(random, &host)).unwrap();
    (host, thief)
}

/// What a thief might do in a tick.
pub fn stir(random: &mut Random, host: &mut Host, thief: TargetId) {
    let place = any_floor(random, host);
    let (door, _) = host.world.doors().nth(random.range(0..=3) as usize).unwrap();
    match random.range(0..=40) {
        0 => host.world.set_target_position(thief, place).unwrap(),
        1 => host.world.make_noise(place).unwrap(),
        2 => host.world.set_door_state(door, DOOR_STATES[random.range(0..=2) as usize]).unwrap(),
        _ => {}
    }
}

/// What a game's scripts might do in a tick. None of it depends on where the thief is.
pub fn direct(random: &mut Random, host: &mut Host, thief: TargetId) {
    let index = random.range(0..=host.bodies.len() as i32 - 1) as usize;
    let (id, [place, other]) = (host.bodies[index].0, [(); 2].map(|()| any_floor(random, host)));
    let (roll, is_on) = (random.range(0..=3) as usize, random.range(0..=3) > 0);
    let (world, kind) = (&mut host.world, ["gunshot", "radio", "body", ""][roll]);
    match random.range(0..=60) {
        0..=2 => world
            .set_agent_behavior(id, [&VETERAN, &VETERAN, &Behavior::guard(), &STATUE][roll])
            .unwrap(),
        3 => _ = world.set_agent_place(id, ["alarm", "mark"][roll % 2], [place, other]),
        4 => world.set_agent_route(id, [place, other].map(Waypoint::new)).unwrap(),
        5 | 6 => {
            world.set_agent_enabled(id, is_on).unwrap();
            world.set_agent_kind(id, if is_on { "guard" } else { "body" }).unwrap();
        }
        7 => world.send_agent(id, place + Vec2::new(0.3, -0.2)).unwrap(),
        8..=10 => world.release_agent(id).unwrap(),
        11 => _ = world.set_agent_state(id, ["patrol", "combat", "answer", "hunt"][roll]),
        12 => world.add_lead(id, kind, place).unwrap(),
        13 => world.clear_agent_memory(id).unwrap(),
        14 => {
            let stat = [Stat::Sight, Stat::Hearing, Stat::Speed][index % 3];
            world.set_agent_scale(id, stat, [0.0, 0.5, 1.0, 1.0][roll]).unwrap();
        }
        15 => world.set_agent_team(id, (roll == 0).into()).unwrap(),
        16 => world
            .set_relation(
                0,
                1,
                [Relation::Hostile, Relation::Neutral, Relation::Friendly][roll % 3],
            )
            .unwrap(),
        17 | 18 => world.make_noise(Noise::new(place).with_kind(kind)).unwrap(),
        19 => world.set_target_kind(thief, ["thief", "", "servant", "servant"][roll]).unwrap(),
        20 => {
            world.set_agent_name(id, kind).unwrap();
            world.set_target_name(thief, kind).unwrap();
        }
        21 => world.set_signal("alert", roll as f32).unwrap(),
        22 => world.set_squad_signal(0, "shots", roll as f32).unwrap(),
        23 => _ = world.set_agent_signal(id, ["ammo", "shots"][roll % 2], 1.0),
        24 => world.tip_off_with_age(0, place, roll as f32).unwrap(),
        25..=40 => {
            if let Some(task) = world.agent(id).unwrap().task().map(|task| task.id) {
                world.finish_task(task, is_on).unwrap();
                assert_eq!(world.finish_task(task, true), Err(Error::TaskEnded));
            }
        }
        41 => {
            let ahead = Subject::Agent(host.bodies[(index + 1) % host.bodies.len()].0);
            _ = world.set_agent_leader(
                id,
                [Some(Subject::Target(thief)), Some(ahead), Some(ahead), None][roll],
            );
            world.set_agent_behavior(id, &FOLLOWER).unwrap();
        }
        42 => world.set_target_radius(thief, 0.2 * roll as f32).unwrap(),
        45 => world.leave_trail("scent", place, 2.0 * roll as f32).unwrap(),
        46 => world.set_target_hiding(thief, (!is_on).then(|| locker(roll as u64 % 3))).unwrap(),
        43 | 44 => {
            let obstacle = world.obstacles().next().map(|(obstacle, ..)| obstacle);
            match obstacle {
                Some(obstacle) if is_on => world.set_obstacle_position(obstacle, place).unwrap(),
                Some(obstacle) => world.remove_obstacle(obstacle).unwrap(),
                None => _ = world.add_obstacle(place, 0.3 + 0.3 * roll as f32).unwrap(),
            }
        }
        _ => {}
    }
}

/// Everything that a careless host might do in a tick.
pub fn meddle(random: &mut Random, host: &mut Host, thief: TargetId) {
    stir(random, host, thief);
    direct(random, host, thief);
    let index = random.range(0..=host.bodies.len() as i32 - 1) as usize;
    let (id, position, _) = host.bodies[index];
    let anywhere = Vec2::new(random.range(-20..=170) as f32, random.range(-20..=90) as f32) * 0.1;
    let cell = Cell::new(anywhere.x as i32, anywhere.y as i32);
    match random.range(0..=90) {
        0 => host.put(id, anywhere),
        1 => host.put(id, position + Vec2::new(0.3, -0.4)),
        2 => host.held = Some(id),
        3..=5 => host.held = None,
        6 => {
            host.remove(id);
            assert_eq!(host.world.set_agent_position(id, anywhere), Err(Error::StaleId));
            add_guard(random, host);
            assert_eq!(host.world.report_sighting(id, thief, 1.0), Err(Error::StaleId));
        }
        7 => {
            let nan = Vec2::new(f32::NAN, 0.0);
            let world = &mut host.world;
            let results = [
                world.set_agent_position(id, nan),
                world.set_agent_facing(id, nan),
                world.make_noise(nan),
                world.set_target_exposure(thief, f32::NAN),
            ];
            assert!(results.iter().all(|result| matches!(result, Err(Error::OutOfRange { .. }))));
        }
        8 | 9 if host.world.door(cell).is_none() => {
            _ = host.world.set_terrain(cell, [Terrain::WALL, Terrain::FLOOR][index % 2])
        }
        10 => _ = host.world.set_door_state(host.agent(id).cell(), DoorState::Locked),
        11 => host.world.set_agent_key(id, 1, index.is_multiple_of(2)).unwrap(),
        12 => host.world.make_noise(Noise::new(anywhere).with_loudness(1000.0)).unwrap(),
        13 => host.world.report_sighting(id, thief, 0.5).unwrap(),
        14 => host.put(id, Vec2::new(-9e5, 9e5)),
        15 => host.put(id, host.bodies[0].1),
        16 => _ = host.world.tip_off(0, anywhere),
        17 => host.world.set_agent_radio(id, cell.x % 2 == 0).unwrap(),
        18 => host
            .world
            .set_agent_squad(id, [None, Some(0), Some(0), Some(1)][cell.x as usize % 4])
            .unwrap(),
        19 => host.world.set_agent_facing(id, anywhere + Vec2::new(3.0, 0.0)).unwrap(),
        20 => host.world.set_target_exposure(thief, [0.5, 1.0][index % 2]).unwrap(),
        21 => host.world.set_target_team(thief, (index == 0).then_some(0)).unwrap(),
        22 => {
            let (lamp, decoy) =
                (host.world.add_lamp(anywhere, 2.0), host.world.add_target(anywhere));
            host.world.set_ambient_light([0.1, 0.3][index % 2]).unwrap();
            host.world.remove_target(decoy.unwrap()).unwrap();
            match lamp.unwrap() {
                lamp if index == 0 => host.world.set_lamp(lamp, position, 3.0).unwrap(),
                lamp => host.world.remove_lamp(lamp).unwrap(),
            }
        }
        23 => {
            let (cell, door) = host.world.doors().nth(index).unwrap();
            host.world.remove_door(cell).unwrap();
            host.world.add_door(cell, door).unwrap();
        }
        _ => {}
    }
}
