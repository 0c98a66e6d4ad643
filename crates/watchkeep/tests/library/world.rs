use std::collections::BTreeSet;

use watchkeep::{AgentDef, Behavior, Error, Vec2, World, WorldDef};

use crate::support::{center, grid, world_with};

#[test]
fn refused_input_changes_nothing() {
    let (mut world, agent) = world_with("..#", &Behavior::sentry());
    let target = world.add_target(center(1, 0)).unwrap();
    let before = world.checksum();
    for bad in [f32::NAN, f32::INFINITY, -1_000_001.0].map(|x| Vec2::new(x, 0.0)) {
        assert!(matches!(world.set_agent_position(agent, bad), Err(Error::OutOfRange { .. })));
        assert!(matches!(world.set_target_position(target, bad), Err(Error::OutOfRange { .. })));
        assert!(matches!(world.add_target(bad), Err(Error::OutOfRange { .. })));
        assert!(matches!(world.make_noise(bad), Err(Error::OutOfRange { .. })));
    }
    let sentry_at = |x| AgentDef::new(&Behavior::sentry(), center(x, 0));
    assert!(matches!(world.add_agent(sentry_at(2)), Err(Error::InWall { .. })));
    assert!(matches!(world.add_agent(sentry_at(3)), Err(Error::OutsideGrid { .. })));
    let walled_in = sentry_at(1).with_place("alarm", center(2, 0));
    assert!(matches!(world.add_agent(walled_in), Err(Error::InWall { .. })));
    assert!(Behavior::sentry().places().eq(["alarm"]));
    let missing = world.add_agent(sentry_at(1)).unwrap_err();
    assert!(missing.to_string().contains("a place called \"alarm\""));
    assert_eq!(world.checksum(), before);
}

#[test]
fn settings_are_checked_at_their_limits() {
    let def = || WorldDef::new(grid("."));
    for size in [0.0, f32::NAN, 10_001.0] {
        assert!(World::new(def().with_cell_size(size)).is_err());
    }
    for seconds in [0.0, f32::NAN, 61.0] {
        assert!(World::new(def().with_tick_seconds(seconds)).is_err());
    }
    assert!(World::new(def().with_cell_size(0.001).with_tick_seconds(0.0001)).is_ok());
}

#[test]
fn bodies_at_opposite_ends_of_the_range_do_not_overflow() {
    let (mut world, agent) = world_with("..", &Behavior::sentry());
    world.set_agent_position(agent, Vec2::new(-1e6, -1e6)).unwrap();
    world.add_target(Vec2::new(1e6, 1e6)).unwrap();
    world.make_noise(Vec2::new(1e6, 1e6)).unwrap();
    world.step();
    assert_eq!(world.agent(agent).unwrap().intent().velocity, Vec2::new(0.0, 0.0));
}

#[test]
fn a_removed_id_stays_stale_when_its_slot_is_reused() {
    let (mut world, old) = world_with("..", &Behavior::sentry());
    world.remove_agent(old).unwrap();
    let def = AgentDef::new(&Behavior::sentry(), center(1, 0)).with_place("alarm", center(0, 0));
    let new = world.add_agent(def).unwrap();
    assert_eq!(world.agent(old).unwrap_err(), Error::StaleId);
    assert_eq!(world.remove_agent(old), Err(Error::StaleId));
    assert_eq!(world.set_agent_position(old, center(0, 0)), Err(Error::StaleId));
    assert_eq!(world.agents().map(|agent| agent.id()).collect::<Vec<_>>(), [new]);

    let target = world.add_target(center(0, 0)).unwrap();
    world.remove_target(target).unwrap();
    assert_eq!(world.set_target_position(target, center(0, 0)), Err(Error::StaleId));
    world.step();
    assert_eq!(world.agent(new).unwrap().state(), "guard");
}

#[test]
fn every_kind_of_input_changes_the_checksum() {
    let (world, agent) = world_with("....", &Behavior::sentry());
    let changes: [&dyn Fn(&mut World); 7] = [
        &|_| {},
        &|world| world.step(),
        &|world| world.make_noise(center(1, 0)).unwrap(),
        &|world| _ = world.add_target(center(1, 0)).unwrap(),
        &|world| world.set_agent_position(agent, Vec2::new(0.501, 0.5)).unwrap(),
        &|world| world.remove_agent(agent).unwrap(),
        &|world| *world = world_with("...#", &Behavior::sentry()).0,
    ];
    let after = |change: &dyn Fn(&mut World)| {
        let mut world = world.clone();
        change(&mut world);
        world.checksum()
    };
    assert_eq!(BTreeSet::from(changes.map(after)).len(), changes.len());
}

#[test]
fn restoring_raises_no_event_and_replaying_raises_the_same() {
    let (mut world, _) = world_with("....", &Behavior::sentry());
    world.make_noise(center(3, 0)).unwrap();
    let saved = world.clone();
    world.step();
    let (events, checksum) = (world.events().to_vec(), world.checksum());
    assert_eq!(events.len(), 1);
    assert_eq!(world.clone().events(), []);

    world.clone_from(&saved);
    assert_eq!(world.events(), []);
    world.step();
    assert_eq!((world.events(), world.checksum()), (&events[..], checksum));
}

#[test]
fn a_world_can_be_shared_between_threads() {
    let world = world_with("..", &Behavior::sentry()).0;
    let elsewhere = std::thread::scope(|scope| scope.spawn(|| world.checksum()).join().unwrap());
    assert_eq!(elsewhere, world.checksum());
}
