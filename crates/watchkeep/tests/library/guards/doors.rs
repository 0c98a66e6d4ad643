use watchkeep::{
    AgentDef, Behavior, Cell, Door, DoorState, Error, Event, StimulusKind, Terrain, World,
    WorldDef, Wrap,
};

use super::{BOTH, Host, Moves, walker};
use crate::support::center;

const LOOP: &str = "a.D.b/.###./.....";
const DOOR: Cell = Cell::new(2, 0);

fn door_events(host: &Host) -> Vec<DoorState> {
    let state =
        |event: &Event| if let Event::DoorUsed { state, .. } = event { Some(*state) } else { None };
    host.events.iter().filter_map(state).collect()
}

#[test]
fn a_door_that_is_locked_after_planning_is_gone_round_unasked() {
    for moves in BOTH {
        let mut host = Host::new(LOOP, moves);
        let id = host.send((0, 0), (4, 0));
        host.world.step();
        assert_eq!(host.agent(id).path().len(), 4);
        host.world.set_door_state(DOOR, DoorState::Locked).unwrap();
        host.run_until(3.0, Host::all_arrived);
        assert_eq!(host.trail(id).len(), 8);
    }
}

#[test]
fn only_the_right_key_opens_a_locked_door_and_it_is_locked_again() {
    for moves in BOTH {
        for (key, steps, used) in [(1, 4, &[DoorState::Open, DoorState::Locked][..]), (2, 8, &[])] {
            let mut host = Host::new(LOOP, moves);
            host.world.set_door_state(DOOR, DoorState::Locked).unwrap();
            let id = host.add(
                AgentDef::new(&walker(), center(0, 0))
                    .with_place("goal", center(4, 0))
                    .with_key(key),
            );
            host.run(3.0);
            assert_eq!((host.trail(id).len(), &door_events(&host)[..]), (steps, used));
        }
    }
}

#[test]
fn a_key_that_is_handed_over_opens_the_way() {
    let mut host = Host::new("a.D.b", Moves::ByCells);
    host.world.set_door_state(DOOR, DoorState::Locked).unwrap();
    let id = host.send((0, 0), (4, 0));
    host.run(1.0);
    host.world.set_agent_key(id, 1, true).unwrap();
    host.run_until(2.0, Host::all_arrived);
}

#[test]
fn more_sets_of_keys_than_there_are_pathfinders_each_get_their_own_way() {
    let mut host = Host::new(&["a.D.b"; 12].join("/#####/"), Moves::ByCells);
    for row in 0..12 {
        let (y, key) = (2 * i32::from(row), row);
        host.world.add_door(Cell::new(2, y), Door::new(DoorState::Locked).with_key(key)).unwrap();
        host.add(
            AgentDef::new(&walker(), center(0, y))
                .with_place("goal", center(4, y))
                .with_key(key + row % 2 * 20),
        );
    }
    host.run(2.0);
    assert!(host.world.agents().map(|agent| agent.cell().x).eq([4, 0].repeat(6)));
}

#[test]
fn a_classic_sentry_opens_doors_and_goes_round_locked_ones() {
    for (state, steps) in [(DoorState::Shut, 4), (DoorState::Locked, 8)] {
        let mut host = Host::new(LOOP, Moves::ByCells);
        host.world.set_door_state(DOOR, state).unwrap();
        let id = host.add(
            AgentDef::new(&Behavior::sentry(), center(0, 0)).with_place("alarm", center(0, 0)),
        );
        host.world.make_noise(center(4, 0)).unwrap();
        host.run_until(3.0, |host| host.agent(id).cell() == Cell::new(4, 0));
        assert_eq!((host.trail(id).len(), host.world.door(DOOR).unwrap().state()), (steps, state));
    }
}

#[test]
fn a_guard_notices_a_door_left_open_shuts_it_and_goes_back() {
    for moves in BOTH {
        let mut host = Host::new("......D..", moves);
        let (id, door) = (host.guard(0, 0, (1.0, 0.0)), Cell::new(6, 0));
        host.run(2.0);
        host.world.set_door_state(door, DoorState::Open).unwrap();
        host.tick();
        let lead = host.agent(id).leads().next().unwrap();
        assert_eq!(
            (lead.kind, lead.cell, host.agent(id).state()),
            (StimulusKind::OpenDoor, door, "notice")
        );
        host.run(12.0);
        assert_eq!(host.world.door(door).unwrap().state(), DoorState::Shut);
        assert_eq!((host.agent(id).cell(), host.agent(id).state()), (Cell::new(0, 0), "patrol"));
    }
}

#[test]
fn a_guard_with_no_key_does_not_lock_a_door_behind_him() {
    let mut host = Host::new("..D..", Moves::ByCells);
    host.world.add_door(DOOR, Door::new(DoorState::Locked).with_key(1)).unwrap();
    host.world.set_door_state(DOOR, DoorState::Open).unwrap();
    let id = host.guard(4, 0, (-1.0, 0.0));
    host.run(12.0);
    assert!(host.trail(id).contains(&DOOR));
    assert_eq!(
        (host.agent(id).cell().x, host.world.door(DOOR).unwrap().state()),
        (4, DoorState::Open)
    );
}

#[test]
fn a_door_that_a_fellow_guard_is_using_worries_nobody() {
    let mut host = Host::new("....D..../....#....", Moves::Freely);
    let watcher = host.guard(0, 1, (1.0, 0.0));
    host.send((8, 0), (0, 0));
    host.run(4.0);
    assert_eq!((door_events(&host).len(), host.agent(watcher).suspicion()), (2, Some(0.0)));
}

#[test]
fn doors_need_floor_and_a_wall_replaces_one() {
    let (mut world, door) = (Host::new("#.D", Moves::ByCells).world, Door::new(DoorState::Shut));
    assert!(matches!(world.add_door(Cell::new(0, 0), door), Err(Error::InWall { .. })));
    assert!(matches!(
        world.add_door(Cell::new(1, 0), door.with_key(64)),
        Err(Error::OutOfRange { .. })
    ));
    world.set_terrain(DOOR, Terrain::WALL).unwrap();
    assert_eq!(
        world.set_door_state(DOOR, DoorState::Open).unwrap_err().to_string(),
        "there is no door at (2, 0)"
    );
    let mut open = World::new(WorldDef::without_grid(Wrap::NONE)).unwrap();
    assert_eq!(open.add_door(DOOR, door), Err(Error::NoGrid));
}

#[test]
fn in_a_large_crowd_only_the_first_who_sees_an_open_door_notices_it() {
    let watcher = super::behavior("[sight]\n[memory]\n[suspicion]\ndoor = 10\n[states.only]");
    let mut host = Host::new("D.#.D", Moves::ByCells);
    let add =
        |number| host.add(AgentDef::new(&watcher, center(if number < 100 { 1 } else { 3 }, 0)));
    let crowd = Vec::from_iter((0..200).map(add));
    [0, 4]
        .map(|x| Cell::new(x, 0))
        .into_iter()
        .for_each(|door| host.world.set_door_state(door, DoorState::Open).unwrap());
    host.world.step();
    let leads = host
        .world
        .agents()
        .flat_map(|agent| agent.leads().map(move |lead| (agent.id(), lead.cell.x)));
    assert_eq!(Vec::from_iter(leads), [(crowd[0], 0), (crowd[100], 4)]);
}
