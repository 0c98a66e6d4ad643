//! Guards, squads and classic sentries among doors, locks and lamps.

use watchkeep::{
    AgentDef, AgentId, Behavior, Direction, Door, DoorState, Noise, TargetId, Terrain, Vec2,
    Waypoint, World,
};

use crate::host::{Host, Movement, center};
use crate::{Result, Scene, Trace};

const KEEP: [&str; 13] = [
    "......#.........#.......",
    "......D....#....L....#..",
    "..#...#....#....#....#..",
    "......#.........#.......",
    "###D######D#########.###",
    ".......=................",
    "..%....=...##...333..#..",
    "..%....D...##...333..#..",
    ".......#................",
    "####.#####L######D######",
    ".......#.......#......#.",
    "..##...........#..##..#.",
    ".......#..............#.",
];

const CORRIDOR: [&str; 5] = [
    "....####.###....",
    "................",
    "....########....",
    "....########....",
    "....########....",
];

const TICKS: u32 = 600;

/// Who keeps watch.
#[derive(Clone, Copy, PartialEq)]
enum Watch {
    Alone,
    Shouting,
    Radios,
    Sentries,
}

pub fn scenes() -> Vec<Scene> {
    let mut scenes = Vec::new();
    for movement in Movement::ALL {
        let name = |name| format!("{name}/{}", movement.name());
        for (title, watch) in [
            ("guards", Watch::Alone),
            ("shouting-squads", Watch::Shouting),
            ("radio-squads", Watch::Radios),
            ("sentries", Watch::Sentries),
        ] {
            scenes.push(Scene::new(name(title), move |trace| patrol(watch, movement, trace)));
        }
        scenes.push(Scene::new(name("every-call"), move |trace| every_call(movement, trace)));
        scenes.push(Scene::new(name("corridor"), move |trace| corridor(movement, trace)));
    }
    scenes
}

fn keep(watch: Watch, movement: Movement) -> Result<(Host, TargetId)> {
    let mut host = Host::on(&KEEP, movement)?;
    host.world.set_ambient_light(0.3)?;
    host.world.add_lamp(center(4, 6), 6.0)?;
    host.world.add_lamp(center(14, 5), 8.0)?;
    (0..8).try_for_each(|number| add_guard(&mut host, watch, number).map(drop))?;
    let intruder = host.world.add_target(center(13, 8))?;
    Ok((host, intruder))
}

fn add_guard(host: &mut Host, watch: Watch, number: u32) -> Result<AgentId> {
    let [post, first, second] = [(); 3].map(|()| host.any_floor());
    let behavior = if watch == Watch::Sentries { Behavior::sentry() } else { Behavior::guard() };
    let mut def = AgentDef::new(&behavior, post)
        .with_route([Waypoint::new(first).with_pause(2.0), Waypoint::new(second)])
        .with_facing(host.pick(Direction::ALL).into())
        // The first is in a sealed room, and the second behind a lock.
        .with_place("alarm", center(23, 11))
        .with_place("alarm", center(19, 1))
        .with_place("alarm", center(0, 12))
        .with_key(number as u8 % 3);
    if matches!(watch, Watch::Shouting | Watch::Radios) {
        def = def.with_squad(number / 5);
    }
    if watch == Watch::Radios && number != 3 {
        def = def.with_radio();
    }
    Ok(host.world.add_agent(def)?)
}

fn patrol(watch: Watch, movement: Movement, trace: &mut Trace) -> Result {
    let (mut host, intruder) = keep(watch, movement)?;
    for tick in 0..TICKS {
        // The intruder hides half of the time, so that searches run their course.
        host.world.set_target_exposure(intruder, if tick / 150 % 2 == 0 { 0.0 } else { 1.0 })?;
        host.move_intruder(intruder)?;
        host.tick(trace)?;
    }
    Ok(())
}

/// Squads with radios, ten seconds after the intruder came in.
pub fn hunt_in_progress() -> Result<World> {
    let (mut host, intruder) = keep(Watch::Radios, Movement::Free)?;
    for _ in 0..200 {
        host.move_intruder(intruder)?;
        host.tick(&mut Trace::default())?;
    }
    Ok(host.world)
}

/// The host makes every call that changes a world, at random.
fn every_call(movement: Movement, trace: &mut Trace) -> Result {
    let (mut host, intruder) = keep(Watch::Radios, movement)?;
    for _ in 0..TICKS {
        host.move_intruder(intruder)?;
        let agent = host.pick(Vec::from_iter(host.world.agents().map(|agent| agent.id())));
        let (door, _) = host.pick(Vec::from_iter(host.world.doors()));
        let (lamp, _) = host.pick(Vec::from_iter(host.world.lamps()));
        let (place, is_on) = (host.any_floor(), host.one_in(2));
        let world = &mut host.world;
        match host.random.range(0..=90) {
            0 => world.set_agent_position(agent, place + Vec2::new(0.7, -0.3))?,
            1 => world.set_agent_facing(agent, place - center(9, 20))?,
            2 => world.set_agent_key(agent, 1, is_on)?,
            3 => world.set_agent_radio(agent, is_on)?,
            4 => world.set_agent_squad(agent, is_on.then_some(1))?,
            5 => world.tip_off(u32::from(is_on), place)?,
            6 => world.report_sighting(agent, intruder, 0.6)?,
            7 => world.make_noise(Noise::new(place).with_loudness(3.0).with_team(is_on.into()))?,
            8 => world.set_target_exposure(intruder, if is_on { 1.0 } else { 0.4 })?,
            9 => world.set_target_team(intruder, Some(is_on.into()))?,
            10 if (2.0..11.0).contains(&place.y) => {
                world.set_terrain(world.cell_at(place), Terrain::WALL)?
            }
            11 => world.set_door_state(door, DoorState::Locked)?,
            12 => world.set_door_state(door, DoorState::Shut)?,
            13 => {
                world.remove_door(door)?;
                world.add_door(door, Door::new(DoorState::Shut).with_key(1).with_muffling(9))?;
            }
            14 => world.set_ambient_light(if is_on { 0.1 } else { 0.8 })?,
            15 => world.set_lamp(lamp, place, 5.0)?,
            16 => {
                world.remove_lamp(lamp)?;
                world.add_lamp(place, 7.0)?;
            }
            17 => {
                let decoy = world.targets().find(|&(id, _)| id != intruder);
                match decoy {
                    Some((decoy, _)) => world.remove_target(decoy)?,
                    None => _ = world.add_target(place)?,
                }
            }
            18 => {
                world.remove_agent(agent)?;
                let watch = if is_on { Watch::Shouting } else { Watch::Sentries };
                add_guard(&mut host, watch, 1)?;
            }
            19 => host.held = is_on.then_some(agent),
            _ => {}
        }
        host.tick(trace)?;
    }
    Ok(())
}

/// Two groups change sides through a corridor with one niche.
fn corridor(movement: Movement, trace: &mut Trace) -> Result {
    let walker = Behavior::from_toml(include_str!("../behaviors/walker.toml"))?;
    let mut host = Host::on(&CORRIDOR, movement)?;
    for number in 0..12 {
        let (x, y) = (number / 2 % 2 * 2, number / 4 * 2);
        let (from, to) = if number % 2 == 0 { (x, 15) } else { (15 - x, 0) };
        let def = AgentDef::new(&walker, center(from, y)).with_place("goal", center(to, y));
        host.world.add_agent(def)?;
    }
    (0..TICKS).try_for_each(|_| host.tick(trace))
}
