//! The section's keys for levels with guards.

use watchkeep::{Cell, Direction, Terrain};
use watchkeep_levels::{LevelFile, Prop, SentryKind, Severity, Stop, Zone};

const PICTURE: &str = "P..#.S\n....AG\n---\n";

fn parse(section: &str) -> Result<LevelFile, String> {
    LevelFile::parse(format!("{PICTURE}{section}").as_bytes()).map_err(|error| error.to_string())
}

#[test]
fn every_key_is_read_and_what_was_typed_is_saved_as_it_was() {
    let section = "behavior = 'guard' # Not the classic.\nlight = 20\npebbles = 1\nglass = [[3, 0]]\ncurtains = [[1, 0]]\n\
        alarms = [[0, 1]]\nkeys = [{ at = [2, 0], key = 2 }]\nlamps = [{ at = [4, 0], radius = 3 }]\n\n\
        [[doors]]\nat = [3, 1]\nkey = 2\n\n[[guards]]\nat = [5, 0]\nfacing = 'left'\nroute = [{ at = [1, 1], pause = 400 }]\n";
    let file = parse(section).unwrap();
    let (level, at) = (file.level(), Cell::new);
    assert_eq!((file.check(), level.to_text()), (vec![], format!("{PICTURE}{section}")));
    let settings = level.settings();
    assert_eq!(
        (settings.sentries, settings.light_percent, settings.pebbles),
        (SentryKind::Guard, 20, Some(1))
    );
    assert_eq!(
        [at(3, 0), at(1, 0)].map(|cell| level.grid().terrain(cell)),
        [Terrain::GLASS, Terrain::CURTAIN]
    );
    assert_eq!(
        (level.prop_at(at(3, 1)), level.props().count(), level.alarms().count()),
        (Some(Prop::LockedDoor(2)), 6, 2)
    );
    let orders = level.orders(at(5, 0)).unwrap();
    assert_eq!(
        (orders.facing, &orders.route[..]),
        (Some(Direction::Left), &[Stop::new(at(1, 1), 400)][..])
    );

    let mut edited = level.clone();
    edited.set_prop(at(2, 1), Some(Prop::Door)).unwrap();
    assert_eq!(LevelFile::parse(edited.to_text().as_bytes()).unwrap().level(), &edited);
}

#[test]
fn a_fault_is_reported_at_its_entry() {
    for (section, fault) in [
        ("behavior = 'dog'", "4:12: error: unknown variant `dog`, expected `sentry` or `guard`"),
        ("light = 101", "4:9: error: 101 is out of range; it must be from 0 to 100"),
        ("pebbles = 256", "4:11: error: 256 is out of range; it must be from 0 to 255"),
        ("pebbles = -1", "4:11: error: -1 is out of range; it must be from 0 to 255"),
        (
            "pebbles = 1.5",
            "4:11: error: invalid type: floating point `1.5`, expected a whole number from 0 to 255",
        ),
        (
            "guards = [{ at = [1, 0], squad = 300 }]",
            "4:34: error: 300 is out of range; it must be from 0 to 255",
        ),
        (
            "guards = [{ at = [1, 0], route = [{ at = [1, 0], pause = 70000 }] }]",
            "4:58: error: 70000 is out of range; it must be from 0 to 65535",
        ),
        ("glass = [[1, 99999999999]]", "4:9: error: a cell's x and y are from 0 to 4095"),
        ("doors = [{ at = [3, 0] }]", "4:10: error: a door belongs on floor"),
        ("glass = [[0, 1]]", "4:10: error: glass belongs on a wall"),
        ("alarms = [[9, 9]]", "4:11: error: (9, 9) is outside the level"),
        (
            "keys = [{ at = [1, 0], key = 0 }]",
            "4:30: error: 0 is out of range; it must be from 1 to 9",
        ),
        (
            "lamps = [{ at = [1, 0], radius = 65 }]",
            "4:34: error: 65 is out of range; it must be from 1 to 64",
        ),
        ("alarms = [[1, 0]]\ncurtains = [[1, 0]]", "5:13: error: (1, 0) already holds an alarm"),
        ("guards = [{ at = [1, 0] }]", "4:11: error: there is no sentry at (1, 0)"),
    ] {
        let found = parse(section).unwrap_err();
        assert!(found.starts_with(fault), "{found}");
    }
}

#[test]
fn a_stop_in_a_wall_is_an_error_and_a_key_behind_its_own_door_a_warning() {
    let problem = |section| {
        parse(section).unwrap().check().pop().map(|found| (found.severity, found.message))
    };
    let (severity, message) =
        problem("guards = [{ at = [5, 0], route = [{ at = [3, 0] }] }]").unwrap();
    assert!(severity == Severity::Error && message.contains("cannot reach his stop at (3, 0)"));
    let (severity, message) =
        problem("doors = [{ at = [3, 1], key = 1 }]\nkeys = [{ at = [4, 0], key = 1 }]").unwrap();
    assert!(severity == Severity::Warning && message.contains("cannot get the key"));
}

#[test]
fn a_squad_that_is_too_large_is_a_problem() {
    let problems = |count: usize| {
        let guards: String =
            (0..count).map(|x| format!("{{ at = [{}, 0], squad = 3 }},", x + 2)).collect();
        let text = format!("PG{}\n---\nbehavior = 'guard'\nguards = [{guards}]", "S".repeat(count));
        LevelFile::parse(text.as_bytes()).unwrap().level().problems()
    };
    assert_eq!(problems(64), []);
    assert_eq!(problems(65)[0].message, "squad 3 has more than 64 guards; move some to another");
}

#[test]
fn a_level_furnishes_a_world_at_any_scale_and_leaves_one_of_another_size_as_it_was() {
    use watchkeep::{Grid, Vec2, World, WorldDef};
    let level =
        parse("light = 0\ndoors = [{ at = [2, 1] }]\nlamps = [{ at = [1, 0], radius = 2 }]")
            .unwrap()
            .into_level();
    let mut world = World::new(WorldDef::new(level.grid().clone()).with_cell_size(10.0)).unwrap();
    level.furnish(&mut world).unwrap();
    let [(lamp, at)] = Vec::from_iter(world.lamps())[..] else { panic!() };
    assert_eq!((at, world.light_at(Vec2::new(5.0, 5.0))), (Vec2::new(15.0, 5.0), Ok(1.0)));
    world.set_lamp(lamp, at, 0.0).unwrap();
    assert_eq!(world.light_at(Vec2::new(5.0, 5.0)), Ok(0.0));
    let sees = |x| world.line_of_sight(Vec2::new(5.0, 15.0), Vec2::new(x, 15.0)).unwrap();
    assert_eq!([sees(15.0), sees(35.0)], [true, false]);

    let mut small = World::new(WorldDef::new(Grid::new(2, 1).unwrap())).unwrap();
    let before = small.checksum();
    assert!(level.furnish(&mut small).is_err() && small.checksum() == before);
}

#[test]
fn the_keys_for_the_thiefs_tricks_are_read_and_survive_a_resize() {
    let section = "blackjack = true\nchests = [[1, 0]]\noil_lamps = [{ at = [2, 0], radius = 3 }]\n\
        disguises = [[0, 1]]\nzones = [{ from = [5, 0], to = [1, 1] }]\nguards = [{ at = [5, 0], dog = true }]\n";
    let file = parse(section).unwrap();
    let (level, at) = (file.level(), Cell::new);
    assert_eq!((file.check(), level.to_text()), (vec![], format!("{PICTURE}{section}")));
    let props = Vec::from_iter(level.props().map(|(_, prop)| prop));
    assert_eq!(props, [Prop::Chest, Prop::OilLamp(3), Prop::Disguise]);
    assert!(level.settings().has_blackjack && level.floors()[0].has_dog_at(at(5, 0)));
    assert_eq!(level.floors()[0].zones(), [Zone::new(at(1, 0), at(5, 1))]);

    let text = level.resized(3, 2).unwrap().to_text();
    assert!(text.contains("zones = [{ from = [1, 0], to = [2, 1] }]"), "{text}");
    assert!(!level.resized(1, 2).unwrap().to_text().contains("zones"));
}

#[test]
fn a_zone_or_a_dog_that_makes_no_sense_is_refused_with_the_cause() {
    let many = format!("zones = [{}]", "{ from = [0, 0], to = [1, 1] },".repeat(65));
    for (section, cause) in [
        ("zones = [{ from = [0, 0], to = [6, 1] }]", "(6, 1) is outside the level"),
        ("zones = [{ from = [0, 0], to = [1, 1, 1] }]", "there is no floor 1"),
        ("zones = [{ from = [0, 0, 0], to = [1, 1, 1] }]", "corners must be on one floor"),
        (&many, "at most 64 zones"),
        ("guards = [{ at = [5, 0], dog = true, camera = true }]", "a camera or a dog"),
        ("chests = [[3, 0]]", "a chest belongs on floor"),
    ] {
        let error = parse(section).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let warnings = parse("disguises = [[1, 0]]").unwrap().check();
    assert!(warnings[0].message.contains("fools nobody"), "{warnings:?}");
}
