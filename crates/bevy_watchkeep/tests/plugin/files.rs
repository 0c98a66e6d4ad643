//! The bytes of a save.

use bevy_ecs::entity::{EntityHashMap, MapEntities};
use bevy_watchkeep::watchkeep::FloorId;

use crate::*;

/// A courier and a thief in `Game::in_a_house`, with every component. The game's own data is the bits
/// of their entities. Games have files like it, so it is never made again.
const HOUSE: &[u8] = include_bytes!("../fixtures/v1/house.wksave");

/// Loads a sound save of the library that has this attachment.
fn load_with(attachment: &str) -> Result<(Snapshot, Vec<u8>), SnapshotError> {
    Snapshot::load(&Simulation::default().world().save(attachment.as_bytes()).unwrap())
}

#[test]
fn a_save_of_version_1_loads_and_goes_on() {
    let (mut snapshot, own) = Snapshot::load(HOUSE).unwrap();
    let saved =
        own.chunks(8).map(|it| Entity::from_bits(u64::from_le_bytes(it.try_into().unwrap())));
    let mut game = Game::in_a_house();
    game.write("courier.toml", crate::settings::COURIER);
    let thief = game.spawn(Target::default(), 75.0, 5.0);
    let courier = game.spawn(Agent::new(Handle::default()), 5.0, 75.0);
    snapshot.map_entities(&mut EntityHashMap::from_iter(saved.zip([courier, thief])));
    game.restore(&snapshot);
    let id = game.mind(courier).id();
    game.run(1);

    let (mind, target) = (game.mind(courier), game.get::<Target>(thief));
    assert_eq!((mind.team(), mind.floor().number(), mind.is_enabled()), (2, 1, false));
    assert_eq!((target.exposure, target.team, target.is_crouching), (0.5, Some(1), true));
    assert_eq!(game.get::<Kind>(courier).0, "courier");
    assert_eq!(game.get::<Scales>(courier).speed, 2.0);
    let mut relations = Relations::default();
    relations.set(1, 2, Relation::Friendly);
    assert_eq!(game.app.world().resource::<Relations>(), &relations);

    game.entity(courier).remove::<Suspended>();
    game.run_until(|game| game.is_at(courier, 65.0, 5.0));
    assert_eq!((game.mind(courier).id(), game.mind(courier).floor()), (id, FloorId::GROUND));
}

/// A renamed field would load as its default, with no error.
#[test]
fn every_field_of_version_1_is_kept_when_it_is_saved_again() {
    let ron_of = |bytes: &[u8]| {
        let (_, attachment) = watchkeep::World::load(bytes).unwrap();
        String::from_utf8_lossy(&attachment).lines().nth(1).unwrap().to_owned()
    };
    let old = ron_of(HOUSE);
    let new = ron_of(&Snapshot::load(HOUSE).unwrap().0.save(&[]).unwrap());
    let mut words = new.split(['(', ')', ',']);
    for word in old.split(['(', ')', ',']) {
        assert!(words.any(|it| it == word), "{word} is missing from {new}");
    }
}

#[test]
fn missing_fields_get_defaults_and_unknown_ones_are_skipped() {
    let entity = Entity::from_raw_u32(7).unwrap();
    let record = format!("(entity:{},agent:Some((mood:Some((a:[1.5])))))", entity.to_bits());
    let (snapshot, own) =
        load_with(&format!("bevy_watchkeep 1\n(weather:\"wet\",records:[{record}])\nmine"))
            .unwrap();
    assert!(snapshot.entities().eq([entity]) && own == b"mine");
}

#[test]
fn foreign_newer_and_damaged_saves_are_told_apart() {
    assert_eq!(load_with("mine").err(), Some(SnapshotError::WrongFile));
    assert_eq!(Snapshot::load(b"not a save at all").err(), Some(SnapshotError::WrongFile));

    let error = load_with("bevy_watchkeep 12\nany layout").unwrap_err();
    assert!(matches!(error, SnapshotError::NewerFile { .. }));
    assert!(error.to_string().contains("version 12"), "{error}");

    let is_damaged = |loaded| matches!(loaded, Err(SnapshotError::DamagedFile { .. }));
    for rest in [
        "",
        "0\n()\n",
        "x\n()\n",
        "1",
        "1\n()",
        "1\n(records:[\n",
        "1\n(relations:[(relation:9)])\n",
    ] {
        assert!(is_damaged(load_with(&format!("bevy_watchkeep {rest}"))), "{rest:?}");
    }
    assert!((0..HOUSE.len()).step_by(7).all(|end| is_damaged(Snapshot::load(&HOUSE[..end]))));
}
