//! Worlds with several floors.

use watchkeep::{
    AgentDef, Behavior, Cell, Door, DoorState, Error, Event, FloorId, Grid, Link, Noise, Overlay,
    Random, Recording, Replay, Shape, Subject, Terrain, Vec2, Verdict, Waypoint, World, WorldDef,
};

use super::{BOTH, Host, Moves, behavior};
use crate::support::{center, forged, grid};

const GROUND: FloorId = FloorId::GROUND;
const UP: FloorId = FloorId::new(1);

/// A hall, and over it three rooms in a row. The stairs lead from (8, 2) to (0, 0).
fn house(def: impl FnOnce(WorldDef) -> WorldDef, stairs: impl FnOnce(Link) -> Link) -> Host {
    let mut host = Host::of(def(WorldDef::new(Grid::new(9, 3).unwrap())));
    assert_eq!(
        host.world.add_floor(grid("...#...#.../...#...#.../...#...#.../...........")),
        Ok(UP)
    );
    let link =
        Link::new(Cell::new(8, 2), Cell::new(0, 0)).between_floors(GROUND, UP).with_kind("stairs");
    host.world.add_link(stairs(link)).unwrap();
    host
}

fn plain_house(moves: Moves) -> Host {
    house(|def| if moves == Moves::ByCells { def.moving_by_cells() } else { def }, |link| link)
}

fn guard(x: i32, y: i32) -> AgentDef {
    AgentDef::new(&Behavior::guard(), center(x, y))
}

#[test]
fn each_floor_has_its_own_coordinates() {
    let mut host = plain_house(Moves::Freely);
    let (world, door) = (&mut host.world, Cell::new(3, 3));
    let mut upstairs = world.on_floor(UP).unwrap();
    upstairs.add_door(door, Door::new(DoorState::Shut)).unwrap();
    upstairs.set_terrain(Cell::new(10, 0), Terrain::GLASS).unwrap();
    let (lamp, target) = (
        upstairs.add_lamp(center(1, 1), 30.0).unwrap(),
        upstairs.add_target(center(1, 1)).unwrap(),
    );
    assert_eq!(
        upstairs.add_door(Cell::new(3, 0), Door::new(DoorState::Shut)).unwrap_err().to_string(),
        "(3, 0) is a wall"
    );
    assert!(
        upstairs
            .add_target(center(1, -9))
            .unwrap_err()
            .to_string()
            .contains("(1, -9) is outside the map, which is 11 × 4")
    );
    drop(upstairs);

    world.set_ambient_light(0.0).unwrap();
    world.set_lamp(lamp, center(2, 1), 30.0).unwrap();
    world.set_target_position(target, center(2, 2)).unwrap();
    let upstairs = world.floor(UP).unwrap();
    assert_eq!(
        (world.grid().unwrap(), world.doors().len(), world.lamps().count()),
        (&Grid::new(9, 3).unwrap(), 0, 0)
    );
    assert_eq!(upstairs.grid().unwrap(), &grid("...#...#..=/...#...#.../...#...#.../..........."));
    assert_eq!(
        (upstairs.doors().next().unwrap().0, upstairs.lamps().next()),
        (door, Some((lamp, center(2, 1))))
    );
    assert_eq!((upstairs.light_at(center(1, 1)), world.light_at(center(1, 2))), (Ok(1.0), Ok(0.0)));
    assert_eq!(
        (world.targets().next(), world.target_floor(target)),
        (Some((target, center(2, 2))), Ok(UP))
    );
    assert!(matches!(
        world.set_terrain(Cell::new(0, 3), Terrain::FLOOR),
        Err(Error::OutsideGrid { .. })
    ));
    assert!(matches!(world.on_floor(FloorId::new(2)), Err(Error::NoFloor { floors: 2, .. })));
}

#[test]
fn a_route_may_lead_over_several_floors() {
    for moves in BOTH {
        let mut host = plain_house(moves);
        host.world
            .on_floor(UP)
            .unwrap()
            .add_door(Cell::new(3, 3), Door::new(DoorState::Shut))
            .unwrap();
        let id = host.add(
            GROUND,
            guard(0, 0).with_route([
                Waypoint::new(center(5, 0)).on_floor(UP),
                Waypoint::new(center(0, 0)),
            ]),
        );
        host.run_until(12.0, |host| {
            (host.agent(id).floor(), host.agent(id).cell()) == (UP, Cell::new(5, 0))
        });
        host.run_until(12.0, |host| {
            (host.agent(id).floor(), host.agent(id).cell()) == (GROUND, Cell::new(0, 0))
        });
        assert_eq!(
            host.count(|it| matches!(
                it,
                Event::DoorUsed { cell: Cell { x: 3, y: 3 }, floor: UP, .. }
            )),
            4
        );
        assert_eq!((host.crossings(), host.count(|it| matches!(it, Event::Stuck { .. }))), (2, 0));
    }
}

#[test]
fn nothing_is_seen_heard_or_near_on_another_floor() {
    let mut host = house(|def| def, Link::soundproof);
    let rules = "rules = [{ if = { sees = 'anyone' }, do = [{ emit = 'saw' }] }, { if = { hears = true }, do = [{ emit = 'heard' }] }, { if = { leader_distance = { below = 1000000 } }, do = [{ emit = 'near' }] }]";
    let id = host.add(
        GROUND,
        AgentDef::new(&behavior("[sight]\ntouch = 100\n[hearing]", rules), center(0, 2)),
    );
    let target = host.world.on_floor(UP).unwrap().add_target(center(0, 2)).unwrap();
    host.world.set_agent_leader(id, Some(Subject::Target(target))).unwrap();
    host.world.on_floor(UP).unwrap().make_noise(center(0, 2)).unwrap();
    host.tick();
    assert_eq!(host.events, []);

    let mut replay = Replay::new(host.world.recording().unwrap()).unwrap();
    replay.seek(1);
    let glance = &replay.why(id).unwrap().glances[0];
    assert_eq!(
        (glance.verdict, glance.at, glance.floor),
        (Verdict::OtherFloor, Cell::new(0, 2), UP)
    );

    host.world.on_floor(GROUND).unwrap().set_target_position(target, center(0, 2)).unwrap();
    host.world.make_noise(center(0, 2)).unwrap();
    host.tick();
    assert_eq!(host.events.len(), 3);
}

#[test]
fn a_guard_hears_a_noise_down_the_stairs_and_why_says_so() {
    for (muffling, hears) in [(2, true), (4, false)] {
        let mut host = house(|def| def, |link| link.with_muffling(muffling));
        let id = host.add(GROUND, guard(6, 2));
        host.world.on_floor(UP).unwrap().make_noise(Noise::new(center(0, 2))).unwrap();
        host.tick();
        let lead = host.agent(id).leads().next().map(|lead| (lead.floor, lead.cell));
        assert_eq!(lead, hears.then_some((UP, Cell::new(0, 0))));
        if hears {
            host.run_until(3.0, |host| host.agent(id).floor() == UP);
            let mut replay = Replay::new(host.world.recording().unwrap()).unwrap();
            replay.seek(25);
            let why = replay.why(id).unwrap();
            let expected = "going to check (0, 0) on floor 1 by the link (\"stairs\") at (8, 2) on floor 0, because it heard a noise at (0, 2) on floor 1 in tick 1.";
            assert!(why.summary.ends_with(expected), "{}", why.summary);
            assert_eq!(why.causes.last().map(|it| (it.floor, it.at)), Some((UP, Cell::new(0, 2))));
            assert!(
                replay.timeline(id).iter().any(|it| it
                    .text
                    .contains("entered the link (\"stairs\") to (0, 0) on floor 1"))
            );
        }
    }
}

#[test]
fn a_shout_goes_up_the_stairs() {
    for is_soundproof in [false, true] {
        let mut host =
            house(|def| def, |link| if is_soundproof { link.soundproof() } else { link });
        host.add(GROUND, guard(5, 0).with_squad(1));
        let mate = host.add(UP, guard(1, 1).with_squad(1));
        host.world.add_target(center(5, 2)).unwrap();
        host.run(1.5);
        let clue = host.agent(mate).clue().map(|clue| (clue.floor, clue.cell));
        assert_eq!(clue, (!is_soundproof).then_some((GROUND, Cell::new(5, 2))));
    }
}

/// Two guards have lost a thief at the foot of the stairs. He hides in the last room upstairs.
fn hunt(def: impl FnOnce(WorldDef) -> WorldDef) -> Host {
    let mut host = Host { carry_ticks: 10, ..house(def, |link| link) };
    (0..2).for_each(|y| _ = host.add(GROUND, guard(0, y).with_squad(1)));
    host.world.on_floor(UP).unwrap().add_target(center(10, 0)).unwrap();
    host.world.tip_off(1, center(8, 2)).unwrap();
    host
}

fn is_found(host: &Host) -> bool {
    host.world.agents().any(|agent| {
        agent.target().is_some_and(|it| (it.floor, it.position) == (UP, center(10, 0)))
    })
}

#[test]
fn a_hunt_goes_on_upstairs() {
    for moves in BOTH {
        let mut host =
            hunt(|def| if moves == Moves::ByCells { def.moving_by_cells() } else { def });
        host.run(1.0);
        let (hunter, upstairs) =
            (host.world.agents().next().unwrap(), host.world.floor(UP).unwrap());
        let cells = Vec::from_iter(hunter.search_map().unwrap().cells_on(UP));
        assert!(
            !cells.is_empty()
                && cells.iter().all(|&(cell, _)| !upstairs.grid().unwrap().is_wall(cell))
        );
        let shapes = |overlay| upstairs.shapes(overlay, upstairs.bounds(), None);
        assert_eq!(shapes(Overlay::Squads).len(), cells.len());
        assert!(
            shapes(Overlay::Bodies)
                .iter()
                .all(|it| matches!(it, &Shape::Disc { center: at, .. } if at == center(10, 0)))
        );
        host.run_until(12.0, is_found);
    }
}

#[test]
fn a_hunt_over_floors_survives_a_save_and_a_rollback_in_every_tick() {
    for budget in [60, 44_000] {
        let [mut plain, mut saved, mut rewound] =
            [(); 3].map(|()| hunt(|def| def.with_work_budget(budget)));
        while !is_found(&plain) {
            saved.world = World::load(&saved.world.save(&[]).unwrap()).unwrap().0;
            let snapshot = rewound.world.clone();
            rewound.world.add_floor(Grid::new(70, 2).unwrap()).unwrap();
            rewound.world.on_floor(UP).unwrap().step();
            rewound.world.clone_from(&snapshot);
            [&mut plain, &mut saved, &mut rewound].into_iter().for_each(Host::tick);
            assert_eq!(
                [saved.world.checksum(), rewound.world.checksum()],
                [plain.world.checksum(); 2],
                "{}",
                plain.seconds()
            );
            assert!(plain.seconds() < 40.0);
        }
        let recording =
            Recording::load(&rewound.world.recording().unwrap().save(&[]).unwrap()).unwrap().0;
        let replay = Replay::new(recording).unwrap();
        assert_eq!((replay.diverged_at(), replay.end_checksum()), (None, plain.world.checksum()));
    }
}

#[test]
fn a_forged_save_with_floors_never_panics() {
    let (mut host, random) = (hunt(|def| def), &mut Random::new(5, 0));
    host.run_until(5.0, |host| host.crossings() == 1);
    let (file, mut opened) = (host.world.save(&[]).unwrap(), 0);
    for _ in 0..1500 {
        if let Ok((mut world, _)) =
            World::load(&forged(&file, Behavior::guard().source().len(), random))
        {
            (0..8).for_each(|_| world.step());
            opened += 1;
        }
    }
    assert!(opened > 100);
}

#[test]
fn floors_fill_the_grid_and_are_then_refused() {
    let mut world = World::new(WorldDef::new(Grid::new(3, 2000).unwrap())).unwrap();
    let stray = world.add_target(Vec2::new(50.0, 0.0)).unwrap();
    assert!(matches!(world.add_floor(Grid::new(3, 3).unwrap()), Err(Error::OutsideGrid { .. })));
    world.remove_target(stray).unwrap();
    for width in 4..9 {
        let floor = world.add_floor(Grid::new(width, 2000).unwrap()).unwrap();
        for corner in [center(-4, -4), center(width as i32 + 3, 2003)] {
            let target = world.on_floor(floor).unwrap().add_target(corner).unwrap();
            assert_eq!(
                (world.target_floor(target), world.targets().last()),
                (Ok(floor), Some((target, corner)))
            );
        }
    }
    let before = world.checksum();
    assert!(matches!(
        world.add_floor(Grid::new(4090, 2000).unwrap()),
        Err(Error::FloorsTooLarge { .. })
    ));
    assert_eq!(
        (world.checksum(), World::load(&world.save(&[]).unwrap()).unwrap().0.checksum()),
        (before, before)
    );
}

#[test]
fn naming_the_only_floor_adds_nothing_to_a_recording() {
    let recorded = |names_floor: bool| {
        let mut world = World::new(WorldDef::new(Grid::new(3, 3).unwrap())).unwrap();
        world.start_recording();
        match names_floor {
            true => world.on_floor(GROUND).unwrap().add_target(center(1, 1)).unwrap(),
            false => world.add_target(center(1, 1)).unwrap(),
        };
        world.recording().unwrap().save(&[]).unwrap()
    };
    assert_eq!(recorded(true), recorded(false));
}

#[test]
fn a_floor_that_was_named_before_there_were_others_is_replayed() {
    let mut world = World::new(WorldDef::new(Grid::new(3, 3).unwrap())).unwrap();
    world.start_recording();
    let mut ground = world.on_floor(GROUND).unwrap();
    ground.add_link(Link::new(Cell::new(0, 0), Cell::new(2, 2))).unwrap();
    ground.add_floor(Grid::new(3, 3).unwrap()).unwrap();
    let cat = ground.on_floor(UP).unwrap().add_target(center(1, 1)).unwrap();
    ground.set_target_position(cat, center(2, 1)).unwrap();
    drop(ground);
    world.step();
    assert_eq!(
        (world.target_floor(cat), world.target_position(cat)),
        (Ok(GROUND), Ok(center(2, 1)))
    );
    assert_eq!(Replay::new(world.recording().unwrap()).unwrap().end_checksum(), world.checksum());
}

#[test]
fn places_come_with_their_floors() {
    let mut host = plain_house(Moves::Freely);
    let id = host.add(
        GROUND,
        guard(0, 0).with_place("alarm", center(1, 1)).with_place_on(UP, "alarm", center(2, 2)),
    );
    assert!(host.agent(id).places("alarm").eq([(GROUND, center(1, 1)), (UP, center(2, 2))]));
}

#[test]
fn a_living_agent_takes_a_place_on_several_floors_whole_or_not_at_all_and_it_is_replayed() {
    let mut host = plain_house(Moves::Freely);
    let (id, world) = (host.add(GROUND, guard(0, 0)), &mut host.world);
    world.start_recording();
    let alarms = [(UP, center(2, 2)), (GROUND, center(1, 1))];
    world.on_floor(UP).unwrap().set_agent_place_on_floors(id, "alarm", alarms).unwrap();
    let lost = [(GROUND, center(2, 1)), (FloorId::new(9), center(1, 1))];
    let refused = world.set_agent_place_on_floors(id, "alarm", lost);
    assert!(matches!(refused, Err(Error::NoFloor { .. })));
    assert!(world.agent(id).unwrap().places("alarm").eq(alarms));
    world.step();
    assert_eq!(Replay::new(world.recording().unwrap()).unwrap().end_checksum(), world.checksum());
}

#[test]
fn a_sighting_on_another_floor_is_measured_as_if_the_floors_lay_on_each_other_and_is_never_near() {
    let watcher = behavior(
        "sight = { near = 100 }\nstates.seen = {}\nstates.near = {}",
        "rules = [
            { if = { sees = 'near' }, enter = 'near' },
            { if = { dx = { equals = 2 }, dy = { equals = -1 } }, enter = 'seen' },
        ]",
    );
    let mut host = plain_house(Moves::Freely);
    let id = host.add(GROUND, AgentDef::new(&watcher, center(3, 0)));
    let target = host.world.on_floor(UP).unwrap().add_target(center(1, 1)).unwrap();
    host.world.report_sighting(id, target, 1.0).unwrap();
    host.world.step();
    assert_eq!(host.agent(id).state(), "seen");
}

#[test]
fn a_refused_edit_of_a_link_leaves_a_grid_as_it_was() {
    let (mut grid, link) = (Grid::new(3, 3).unwrap(), Link::new(Cell::new(0, 0), Cell::new(2, 2)));
    let checksum = |grid: &Grid| World::new(WorldDef::new(grid.clone())).unwrap().checksum();
    let (before, foreign) = (checksum(&grid), grid.clone().add_link(link).unwrap());
    assert_eq!(
        [grid.remove_link(foreign), grid.set_link_open(foreign, false)],
        [Err(Error::StaleId), Err(Error::StaleId)]
    );
    assert_eq!(checksum(&grid), before);
}
