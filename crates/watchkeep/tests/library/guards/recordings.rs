//! Recordings: replaying, seeking, going back while one is made, and finding a divergence.

use watchkeep::{Intent, Overlay, Random, Recording, Replay, Shape, Vec2, World};

use super::mischief::{cases, meddle, scene};
use super::{Host, Moves};

fn replay_of(world: &World) -> Replay {
    Replay::new(Recording::load(&world.recording().unwrap().save(&[]).unwrap()).unwrap().0).unwrap()
}

pub fn intents(world: &World) -> Vec<Intent> {
    world.agents().map(|agent| agent.intent()).collect()
}

#[test]
fn every_tick_can_be_sought_in_any_order_and_asking_why_changes_nothing() {
    for (mut random, moves) in cases(1) {
        let (mut host, thief) = scene(&mut random, moves);
        let mut unrecorded = host.clone();
        host.world.start_recording();
        let mut ticks = vec![(intents(&host.world), Vec::new())];
        for _ in 0..500 {
            meddle(&mut random.clone(), &mut unrecorded, thief);
            meddle(&mut random, &mut host, thief);
            unrecorded.tick_unchecked();
            host.tick_unchecked();
            ticks.push((intents(&host.world), host.world.events().to_vec()));
        }
        let mut replay = replay_of(&host.world);
        assert_eq!((replay.first_tick(), replay.last_tick(), replay.diverged_at()), (0, 500, None));
        assert_eq!(replay.end_checksum(), unrecorded.world.checksum());
        let scattered: Vec<_> = (0..60).map(|_| random.range(0..=500) as u64).collect();
        for tick in scattered.into_iter().chain((0..40).rev()).chain(480..=500) {
            replay.seek(tick);
            let world = replay.world();
            assert!(world.agents().all(|agent| replay.why(agent.id()).is_ok()));
            assert_eq!((intents(world), world.events().to_vec()), ticks[tick as usize], "{tick}");
        }
    }
}

#[test]
fn a_rollback_takes_the_recording_back_too() {
    let mut random = Random::new(1, 0);
    let (mut host, thief) = scene(&mut random, Moves::Freely);
    host.world.start_recording();
    let mut play = |host: &mut Host, ticks| {
        for _ in 0..ticks {
            meddle(&mut random, host, thief);
            host.tick_unchecked();
        }
    };
    let restore = |host: &mut Host, saved: &Host| {
        host.world.clone_from(&saved.world);
        host.bodies = saved.bodies.clone();
    };
    let span = |host: &Host| {
        let replay = replay_of(&host.world);
        (replay.first_tick(), replay.last_tick(), replay.diverged_at())
    };
    play(&mut host, 20);
    let early = host.clone();
    play(&mut host, 20);
    let abandoned = host.clone();
    restore(&mut host, &early);
    play(&mut host, 50);
    assert_eq!(span(&host), (0, 70, None));

    // That moment is no longer on the tape.
    restore(&mut host, &abandoned);
    play(&mut host, 5);
    assert_eq!(span(&host), (40, 45, None));
}

#[test]
fn the_first_tick_that_goes_otherwise_is_reported() {
    let mut host = Host::new("........", Moves::ByCells);
    host.guard(0, 0, (-1.0, 0.0));
    host.world.start_recording();
    host.run(2.0);
    host.world.make_noise(Vec2::new(5.5, 0.5)).unwrap();
    host.run(3.0);
    let file = host.world.recording().unwrap().save(&[]).unwrap();

    // As if a later release's guard took longer to set off.
    let file = crate::support::edited(&file, b"after = 600", b"after = 800");
    assert_eq!(Replay::new(Recording::load(&file).unwrap().0).unwrap().diverged_at(), Some(14));
}

#[test]
fn a_minute_of_four_guards_at_thirty_ticks_a_second_takes_little_room() {
    let (mut host, _) = scene(&mut Random::new(1, 0), Moves::Freely);
    host.world.start_recording();
    (0..1800).for_each(|_| host.tick_unchecked());
    let bytes = host.world.recording().unwrap().save(&[]).unwrap().len();
    assert!(bytes < 21_000, "{bytes}");
}

#[test]
fn overlays_show_what_one_agent_knows_within_the_area_asked_for() {
    let mut host = Host::new("....#...../..........", Moves::ByCells);
    let [near, far] = [host.guard(0, 0, (1.0, 0.0)), host.guard(9, 1, (1.0, 0.0))];
    host.world.make_noise(Vec2::new(0.5, 1.5)).unwrap();
    host.tick();
    let (world, all) = (&host.world, host.world.bounds());
    let labels = |overlay, area, only| -> Vec<_> {
        let label =
            |shape| if let Shape::Label { text, at, .. } = shape { Some((text, at)) } else { None };
        world.shapes(overlay, area, only).into_iter().filter_map(label).collect()
    };
    assert_eq!(all.1, Vec2::new(10.0, 2.0));
    assert_eq!(world.shapes(Overlay::Map, all, None).len(), 4);
    assert_eq!(labels(Overlay::Memory, all, Some(near)), [("?1".into(), Vec2::new(0.5, 1.5))]);
    assert_eq!(labels(Overlay::Memory, all, Some(far)), []);
    assert_eq!(
        labels(Overlay::Bodies, (Vec2::new(5.0, 0.0), all.1), None),
        [("1".into(), Vec2::new(9.5, 1.5))]
    );
    let in_sight = host.agent(near).cells_in_sight(Default::default(), watchkeep::Cell::new(9, 1));
    assert_eq!(world.shapes(Overlay::Sight, all, Some(near)).len(), in_sight.len());
}
