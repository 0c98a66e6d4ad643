//! Saves: going on from one, and refusing a bad one.

use watchkeep::{
    AgentDef, Behavior, Error, Grid, Random, Recording, Replay, Vec2, World, WorldDef, Wrap,
};

use super::Moves;
use super::mischief::{cases, meddle, scene};
use crate::support::{HEADER, center, forged, with_checksum};

#[test]
fn going_through_bytes_at_every_tick_changes_nothing() {
    let mut hunts = 0;
    for (mut random, (mut host, thief)) in super::mischief::scenes(2) {
        let mut twin = host.clone();
        for tick in 0..300 {
            meddle(&mut random.clone(), &mut twin, thief);
            meddle(&mut random, &mut host, thief);
            // With a noise or a sighting still to be taken in.
            twin.world = World::load(&twin.world.save(&[]).unwrap()).unwrap().0;
            host.tick_unchecked();
            twin.tick_unchecked();
            let outcome = |world: &World| (world.checksum(), world.events().to_vec());
            assert_eq!(outcome(&twin.world), outcome(&host.world), "tick {tick}");
            hunts += u32::from(host.world.agents().any(|guard| guard.search_map().is_some()));
        }
    }
    assert!(hunts > 100, "{hunts}");
}

#[test]
fn a_timer_that_was_saved_goes_on_from_where_it_was() {
    let text = "version = 1\nstart = 'a'\ntimers = ['t']\non_birth = [{ set_timer = { t = 100 } }]\n\
        [states.a]\nrules = [{ if = { timer = 't' }, do = [{ emit = 'due' }] }]";
    let mut world =
        World::new(WorldDef::without_grid(Wrap::x(9.0)).with_tick_seconds(0.01)).unwrap();
    world
        .add_agent(AgentDef::new(&Behavior::from_toml(text).unwrap(), Vec2::new(1.0, 1.0)))
        .unwrap();
    (0..4).for_each(|_| world.step());
    let mut world = World::load(&world.save(&[]).unwrap()).unwrap().0;
    let is_due = |_: &u32| {
        world.step();
        !world.events().is_empty()
    };
    assert_eq!((1..20).find(is_due), Some(6));
}

/// A save and a recording, from the midst of a hunt.
fn files() -> [Vec<u8>; 2] {
    let mut random = Random::new(3, 0);
    let (mut host, thief) = scene(&mut random, Moves::ByCells);
    host.world.tip_off(0, Vec2::new(2.5, 5.5)).unwrap();
    host.run(0.6);
    let save = host.world.save(b"own").unwrap();
    host.world.start_recording();
    for _ in 0..30 {
        meddle(&mut random, &mut host, thief);
        host.tick_unchecked();
    }
    [save, host.world.recording().unwrap().save(b"own").unwrap()]
}

fn refusal(kind: usize, bytes: &[u8]) -> Error {
    if kind == 0 { World::load(bytes).unwrap_err() } else { Recording::load(bytes).unwrap_err() }
}

#[test]
fn a_file_cut_anywhere_is_called_cut_short() {
    for (kind, bytes) in files().iter().enumerate() {
        for length in 0..bytes.len() {
            assert_eq!(refusal(kind, &bytes[..length]), Error::TruncatedFile, "{length}");
        }
    }
}

#[test]
fn any_changed_bit_is_noticed_and_never_taken_for_a_newer_version() {
    for (kind, bytes) in files().iter().enumerate() {
        for at in 0..bytes.len() {
            let mut bytes = bytes.clone();
            bytes[at] ^= 1 << (at % 8);
            match refusal(kind, &bytes) {
                Error::WrongFile { .. } => assert!(at < 8),
                Error::TruncatedFile => assert!((12..20).contains(&at)),
                other => assert!(matches!(other, Error::DamagedFile { .. }), "{at}: {other}"),
            }
        }
    }
}

#[test]
fn a_newer_file_and_one_of_another_kind_say_so() {
    let [save, recording] = files();
    let mut newer = save[..save.len() - 8].to_vec();
    newer[8] = 3;
    assert!(refusal(0, &with_checksum(newer)).to_string().starts_with("the file is version 3,"));
    assert_eq!(
        refusal(0, &recording).to_string(),
        "this is a Watchkeep recording, not a Watchkeep save"
    );
    assert_eq!(refusal(1, b"version = 1").to_string(), "this is not a Watchkeep recording");
}

#[test]
fn a_header_that_claims_a_vast_size_costs_no_memory() {
    let [save, _] = files();
    for claim in [World::MAX_FILE_BYTES as u64, u64::MAX] {
        let mut bytes = save[..save.len() - 8].to_vec();
        bytes[20..HEADER].copy_from_slice(&claim.to_le_bytes());
        let bytes = with_checksum(bytes);
        let used = allocation_counter::measure(|| {
            assert!(matches!(refusal(0, &bytes), Error::DamagedFile { .. }));
        });
        assert!(used.bytes_max < 1 << 20, "{used:?}");
    }
}

#[test]
fn a_forged_file_is_refused_or_runs_without_a_panic() {
    let (files, mut opened, mut refused) = (files(), 0, 0);
    let source = Behavior::guard().source().len();
    for (mut random, moves) in cases(200) {
        let kind = usize::from(moves == Moves::Freely);
        let bytes = forged(&files[kind], source, &mut random);
        let result = if kind == 0 {
            World::load(&bytes).map(|(mut world, _)| (0..12).for_each(|_| world.step()))
        } else {
            Recording::load(&bytes).and_then(|(recording, _)| Replay::new(recording)).map(
                |mut replay| {
                    replay.seek(replay.first_tick() + 5);
                    replay
                        .world()
                        .agents()
                        .for_each(|agent| assert!(replay.why(agent.id()).is_ok()));
                },
            )
        };
        (opened, refused) =
            (opened + u32::from(result.is_ok()), refused + u32::from(result.is_err()));
    }
    assert!(opened > 50 && refused > 50, "{opened}, {refused}");
}

/// These files are never made again. The recording holds every kind of call that a host can make.
#[test]
fn the_files_of_version_1_open() {
    let (mut world, attachment) =
        World::load(include_bytes!("../../fixtures/v1/hunt.wksave")).unwrap();
    assert_eq!((world.tick(), world.doors().len(), &attachment[..]), (3, 4, &b"own"[..]));
    let hunters = world.agents().filter(|guard| guard.search_map().is_some());
    assert_eq!((world.agents().count(), hunters.count()), (4, 3));
    world.step();

    let (recording, attachment) =
        Recording::load(include_bytes!("../../fixtures/v1/hunt.wkrec")).unwrap();
    let replay = Replay::new(recording).unwrap();
    assert_eq!((replay.first_tick(), replay.last_tick(), &attachment[..]), (3, 903, &b"own"[..]));
    assert_eq!(replay.diverged_at(), None);
}

#[test]
fn a_save_loads_while_a_shout_is_passed_on_by_a_radio_with_no_delay() {
    let guard =
        Behavior::from_toml("version = 1\nextends = 'guard'\nsquad.radio_delay = 0").unwrap();
    let mut world = World::new(WorldDef::new(Grid::new(60, 9).unwrap())).unwrap();
    for (x, has_radio) in [(4, false), (14, true), (55, true)] {
        let def =
            AgentDef::new(&guard, center(x, 4)).with_squad(1).with_facing(Vec2::new(-1.0, 0.0));
        world.add_agent(if has_radio { def.with_radio() } else { def }).unwrap();
    }
    world.add_target(center(2, 4)).unwrap();
    for _ in 0..200 {
        world.step();
        assert_eq!(World::load(&world.save(&[]).unwrap()).unwrap().0.checksum(), world.checksum());
    }
    assert!(world.agents().all(|agent| agent.search_map().is_some()));
}
