//! Version 2 of saves and recordings, and the upgrade from version 1.

use watchkeep::{AgentDef, Behavior, Error, Random, Recording, Replay, World, WorldDef};

use crate::support::{center, contents, edited, forged, grid, with_contents};

const V1_SAVE: &[u8] = include_bytes!("../fixtures/v1/hunt.wksave");
const V1_RECORDING: &[u8] = include_bytes!("../fixtures/v1/hunt.wkrec");

#[test]
fn a_save_holds_names_and_not_their_indices() {
    // Removing each `#` gives every kind of name another index.
    let text = "version = 1\nstart = 'm'\nsignals = [#'a',\n's']\ntimers = [#'b',\n't']\n\
        optional_places = [#'c',\n'p']\n\
        [patterns]\n#d = []\nq = [{ repeat = { steps = [{ wait = 400 }, { emit = 'waited' }] } }]\n\
        [states]\n#e = {}\nm.on_entry = [{ play = 'q' }, { set_timer = { t = 100 } }, { go_to = 'p' }]\n\
        m.rules = [{ if = { timer = 't', signal.s.equals = 7 }, do = [{ emit = 'due' }] }]";
    let mut world = World::new(WorldDef::new(grid(".....")).with_tick_seconds(0.05)).unwrap();
    let def = AgentDef::new(&Behavior::from_toml(text).unwrap(), center(0, 0));
    let id = world.add_agent(def.with_place("p", center(4, 0))).unwrap();
    world.set_agent_signal(id, "s", 7.0).unwrap();
    world.step();

    let renumbered = text.replace('#', " ");
    let file = edited(&world.save(&[]).unwrap(), text.as_bytes(), renumbered.as_bytes());
    let mut loaded = World::load(&file).unwrap().0;
    assert!(loaded.agent(id).unwrap().behavior().states().eq(["e", "m"]));
    let mut events = 0;
    for _ in 0..10 {
        let [before, after] = [&mut world, &mut loaded].map(|world| {
            world.step();
            let agent = world.agent(id).unwrap();
            (
                agent.state().to_owned(),
                agent.destination(),
                agent.signal("s"),
                world.events().to_vec(),
            )
        });
        assert_eq!(after, before);
        events += before.3.len();
    }
    assert_eq!(events, 6);
}

#[test]
fn a_field_from_a_later_release_is_refused_and_not_dropped() {
    let file = World::new(WorldDef::new(grid("."))).unwrap().save(&[]).unwrap();
    let mut plain = contents(&file);
    // Tag 99 with the value 1, just before the end of the outermost map.
    plain.splice(plain.len() - 1..plain.len() - 1, [0x18, 99, 1]);
    let error = World::load(&with_contents(&file, &plain)).unwrap_err();
    assert!(matches!(error, Error::NewerFile { .. }), "{error}");
    assert!(error.to_string().contains("use a newer one"));
}

/// Recordings hold checksums. If this value has to change, raise `REVISION` in `world/record`.
#[test]
fn a_state_keeps_its_checksum_within_a_revision() {
    let file = include_bytes!("../../../watchkeep-golden/fixtures/v1/squads.wksave");
    assert_eq!(World::load(file).unwrap().0.checksum(), 3_921_348_486_860_999_473);
}

#[test]
fn a_recording_of_version_1_is_still_checked_tick_by_tick() {
    let diverged_at =
        |file: &[u8]| Replay::new(Recording::load(file).unwrap().0).unwrap().diverged_at();
    assert_eq!(diverged_at(V1_RECORDING), None);
    assert!(diverged_at(&edited(V1_RECORDING, b"speed = 5", b"speed = 1")).is_some());
}

#[test]
fn a_forged_file_of_version_1_is_refused_or_runs_without_a_panic() {
    let (mut random, mut refused) = (Random::new(4, 0), 0);
    let (world, _) = World::load(V1_SAVE).unwrap();
    let source = world.agents().next().unwrap().behavior().source().len();
    for _ in 0..300 {
        match World::load(&forged(V1_SAVE, source, &mut random)) {
            Ok((mut world, _)) => (0..8).for_each(|_| world.step()),
            Err(_) => refused += 1,
        }
        refused += u32::from(Recording::load(&forged(V1_RECORDING, source, &mut random)).is_err());
    }
    assert!((100..550).contains(&refused), "{refused}");
}
