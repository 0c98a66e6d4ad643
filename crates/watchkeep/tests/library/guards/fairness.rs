//! Long seeded runs: guards and squads do not cheat, rewinding changes nothing, and no host can break them.

use watchkeep::{
    AgentDef, Behavior, Cell, Door, DoorState, Error, Intent, Noise, Random, TargetId, Terrain,
    Vec2, Waypoint,
};

use super::{BOTH, Host, Moves};
use crate::support::center;

const KEEP: &str = "......#......../......D....#.../..#...#....#.../###D######D####/.......=......./..%....=...#.../.......D.......";
const DOOR_STATES: [DoorState; 3] = [DoorState::Open, DoorState::Shut, DoorState::Locked];

fn cases(usual: u64) -> impl Iterator<Item = (Random, Moves)> {
    let count = std::env::var("WATCHKEEP_CASES").map_or(usual, |cases| cases.parse().unwrap());
    (0..count).flat_map(|seed| BOTH.map(|moves| (Random::new(seed, 0), moves)))
}

fn any_floor(random: &mut Random, host: &Host) -> Vec2 {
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

fn scene(random: &mut Random, moves: Moves) -> (Host, TargetId) {
    let mut host = Host::new(KEEP, moves);
    host.world.set_ambient_light(0.1).unwrap();
    host.world.add_lamp(center(4, 5), 5.0).unwrap();
    (0..4).for_each(|_| add_guard(random, &mut host));
    let thief = host.world.add_target(any_floor(random, &host)).unwrap();
    (host, thief)
}

/// What a thief might do in a tick.
fn stir(random: &mut Random, host: &mut Host, thief: TargetId) {
    let place = any_floor(random, host);
    let (door, _) = host.world.doors().nth(random.range(0..=3) as usize).unwrap();
    match random.range(0..=40) {
        0 => host.world.set_target_position(thief, place).unwrap(),
        1 => host.world.make_noise(place).unwrap(),
        2 => host.world.set_door(door, DOOR_STATES[random.range(0..=2) as usize]).unwrap(),
        _ => {}
    }
}

fn intents(host: &Host) -> Vec<Intent> {
    host.world.agents().map(|agent| agent.intent()).collect()
}

#[test]
fn where_an_unseen_target_is_makes_no_difference_to_any_guard() {
    let (mut compared, mut mattered, mut hunted) = (0, 0, 0);
    for (mut random, moves) in cases(4) {
        let (mut host, thief) = scene(&mut random, moves);
        let mut twin = host.clone();
        let is_seen = |host: &Host| {
            host.world.agents().any(|guard| {
                guard.last_seen(thief).is_some_and(|seen| seen.tick == host.world.tick())
            })
        };
        for _ in 0..400 {
            stir(&mut random.clone(), &mut twin, thief);
            stir(&mut random, &mut host, thief);
            twin.world.set_target_position(thief, any_floor(&mut random, &host)).unwrap();
            host.tick_unchecked();
            twin.tick_unchecked();
            let is_same =
                intents(&host) == intents(&twin) && host.world.events() == twin.world.events();
            if is_seen(&host) || is_seen(&twin) {
                mattered += u32::from(!is_same);
                twin = host.clone();
            } else {
                assert!(is_same, "in tick {}", host.world.tick());
                compared += 1;
                hunted += u32::from(host.world.agents().any(|guard| guard.state() == "hunt"));
            }
        }
    }
    assert!(compared > 500 && mattered > 5 && hunted > 100, "{compared}, {mattered}, {hunted}");
}

/// Everything that a careless host might do in a tick.
fn meddle(random: &mut Random, host: &mut Host, thief: TargetId) {
    stir(random, host, thief);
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
        10 => _ = host.world.set_door(host.agent(id).cell(), DoorState::Locked),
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
        _ => {}
    }
}

#[test]
fn going_back_at_any_tick_and_replaying_changes_nothing() {
    for (mut random, moves) in cases(1) {
        let (mut host, thief) = scene(&mut random, moves);
        let mut history = Vec::new();
        for tick in 0_usize..300 {
            let before = (host.clone(), random.clone());
            meddle(&mut random, &mut host, thief);
            host.tick_unchecked();
            host.events.clear();
            history.push((before, host.world.checksum(), host.world.events().to_vec()));

            let recent = &history[tick.saturating_sub(3)..];
            let (saved, chance) = &recent[0].0;
            host.world.clone_from(&saved.world);
            assert_eq!(host.world.events(), []);
            (host.bodies, host.held, random) = (saved.bodies.clone(), saved.held, chance.clone());
            for (_, checksum, events) in recent {
                meddle(&mut random, &mut host, thief);
                host.tick_unchecked();
                assert_eq!(
                    (host.world.checksum(), host.world.events()),
                    (*checksum, &events[..]),
                    "tick {tick}"
                );
            }
        }
    }
}

#[test]
fn after_a_hostile_host_has_done_its_worst_every_guard_patrols_again() {
    for (mut random, moves) in cases(2) {
        let (mut host, thief) = scene(&mut random, moves);
        for _ in 0..2500 {
            meddle(&mut random, &mut host, thief);
            host.tick_unchecked();
            assert!(
                intents(&host)
                    .iter()
                    .all(|intent| intent.velocity.x.is_finite() && intent.facing.x.is_finite())
            );
        }

        // The host relents: it clears the map, and brings back whoever it threw off it.
        host.held = None;
        host.world.remove_target(thief).unwrap();
        for cell in crate::support::cells(host.world.grid().unwrap()) {
            host.world.set_terrain(cell, Terrain::FLOOR).unwrap();
            if host.world.door(cell).is_some() {
                host.world.add_door(cell, Door::new(DoorState::Shut)).unwrap();
            }
        }
        for (id, ..) in host.bodies.clone() {
            if !host.world.grid().unwrap().contains(host.agent(id).cell()) {
                host.put(id, center(0, 0));
            }
        }
        (0..(75.0 / host.tick_seconds) as u32).for_each(|_| host.tick_unchecked());
        let mut has_arrived = vec![false; host.bodies.len()];
        for _ in 0..(20.0 / host.tick_seconds) as u32 {
            host.tick();
            for (guard, has_arrived) in host.world.agents().zip(&mut has_arrived) {
                assert_eq!((guard.state(), guard.stuck()), ("patrol", None));
                *has_arrived |= guard.destination() == Some(guard.cell());
            }
        }
        assert!(has_arrived.iter().all(|&has| has));
    }
}
