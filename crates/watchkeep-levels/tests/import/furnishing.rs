use watchkeep::{Cell, Direction};
use watchkeep_levels::{Imported, Importer, LevelFile, Prop, Purpose, SentryKind, Zone};

use crate::{layer, left_out, picture, property, read, tmx};

/// Six by three, with a wall at (5, 0).
pub fn yard(objects: &str) -> String {
    tmx(6, 3, &(layer("Walls", "0,0,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0,0") + objects))
}

fn furnish(importer: &Importer, objects: &str) -> Imported {
    let imported = read(importer, &[("", &yard(objects))]).unwrap();
    assert_eq!(
        *LevelFile::parse(imported.level.to_text().as_bytes()).unwrap().level(),
        imported.level
    );
    imported
}

fn object(attributes: &str, (x, y): (i32, i32), inside: &str) -> String {
    format!(r#"<object {attributes} x="{}" y="{}">{inside}</object>"#, 10 * x + 5, 10 * y + 5)
}

fn group(name: &str, objects: &[String]) -> String {
    format!(r#"<objectgroup name="{name}">{}</objectgroup>"#, objects.concat())
}

#[test]
fn names_and_mappings_say_what_objects_become_and_the_rest_is_listed() {
    let things = group(
        "Things",
        &[
            object(r#"name="Player_Start""#, (0, 0), ""),
            object(r#"type="Chest""#, (1, 0), ""),
            object(r#"type="Exit""#, (2, 0), ""),
            object(r#"type="Bell""#, (3, 0), ""),
            object(r#"type="Torch""#, (5, 0), &property("radius", "int", "6")),
            object(r#"type="Window""#, (5, 0), ""),
            object(r#"type="creaky" width="20" height="1""#, (0, 1), ""),
            object(r#"type="Spawn""#, (4, 1), ""),
        ],
    );
    let guards = group(
        "Enemies",
        &[
            object("", (0, 2), ""),
            object(r#"type="Crate""#, (1, 2), ""),
            object("", (5, 0), ""),
            object("", (9, 9), ""),
        ],
    );
    let imported = furnish(
        &Importer::new().with_purpose("Chest", Purpose::Gem).with_purpose("Exit", Purpose::Nothing),
        &(things + &guards),
    );
    assert_eq!(picture(&imported), "PG.A.#/~~..../S.....");
    assert_eq!(
        imported.level.props().collect::<Vec<_>>(),
        [(Cell::new(5, 0), Prop::Glass), (Cell::new(5, 1), Prop::Lamp(6))]
    );
    assert_eq!(
        left_out(&imported),
        [
            "1 Crate: no purpose is known for that name",
            "1 Enemies: it is in a wall",
            "1 Enemies: it is outside the level",
            "1 Spawn: a level has one start",
        ]
    );
    let settings = imported.level.settings();
    assert_eq!(
        (settings.sentries, settings.light_percent, imported.level.problems()),
        (SentryKind::Guard, 40, vec![])
    );
}

#[test]
fn a_guard_finds_his_route_by_link_by_name_by_touch_or_in_himself() {
    let line = |attributes, form| {
        object(attributes, (0, 0), &format!(r#"<{form} points="0,0 30,0 30,20"/>"#))
    };
    let guard = |at, inside: &str| object(r#"type="Guard""#, at, inside);
    for (objects, post, expected) in [
        (
            vec![guard((0, 2), &property("beat", "object", "7")), line(r#"id="7""#, "polygon")],
            (0, 2),
            &[(0, 0), (3, 0), (3, 2)][..],
        ),
        (
            vec![
                guard((0, 0), &property("route", "string", "north")),
                line(r#"name="north""#, "polyline"),
            ],
            (0, 0),
            &[(3, 0), (3, 2), (3, 0)],
        ),
        (
            vec![guard((4, 2), ""), line(r#"type="Patrol""#, "polygon")],
            (4, 2),
            &[(3, 2), (0, 0), (3, 0)],
        ),
        (vec![line(r#"type="Guard""#, "polygon")], (0, 0), &[(3, 0), (3, 2)]),
    ] {
        let imported = furnish(&Importer::new(), &group("a", &objects));
        let orders = imported.level.orders(Cell::new(post.0, post.1)).unwrap();
        let route: Vec<_> = orders.route.iter().map(|stop| (stop.cell.x, stop.cell.y)).collect();
        assert_eq!((&route[..], left_out(&imported)), (expected, vec![]));
    }
}

#[test]
fn with_no_alarm_each_guard_hunts_in_some_squad() {
    let orders = [
        property("squad", "int", "1"),
        property("facing", "string", "West"),
        property("radio", "bool", "true"),
    ];
    let guards: Vec<_> = (0..3).map(|x| object("", (x, 0), &orders[x as usize])).collect();
    let level = furnish(&Importer::new(), &group("Guards", &guards)).level;
    let orders = [0, 1, 2].map(|x| {
        level.orders(Cell::new(x, 0)).map(|it| (it.squad, it.facing, it.has_radio)).unwrap()
    });
    assert_eq!(
        orders,
        [(Some(1), None, false), (Some(2), Some(Direction::Left), false), (Some(3), None, true)]
    );
}

#[test]
fn doors_and_keys_match_by_number_by_name_by_link_or_by_saying_nothing() {
    let doors = [
        property("key", "string", "Red"),
        property("key", "int", "1"),
        property("key", "object", "42"),
        property("locked", "bool", "true"),
        String::new(),
    ];
    let keys = [
        ("", property("color", "string", "red")),
        ("", property("key", "string", "1")),
        (r#"id="42""#, String::new()),
        ("", String::new()),
    ];
    let doors: Vec<_> =
        doors.iter().zip(0..).map(|(inside, x)| object("", (x, 0), inside)).collect();
    let keys: Vec<_> =
        keys.iter().zip(0..).map(|((id, inside), x)| object(id, (x, 1), inside)).collect();
    let level = furnish(&Importer::new(), &(group("Doors", &doors) + &group("Keys", &keys))).level;
    let expected = [2, 1, 3, 4]
        .map(Prop::LockedDoor)
        .into_iter()
        .chain([Prop::Door])
        .chain([2, 1, 3, 4].map(Prop::Key));
    assert_eq!(
        level.props().map(|(_, prop)| prop).collect::<Vec<_>>(),
        expected.collect::<Vec<_>>()
    );
}

#[test]
fn keys_fit_by_their_names_and_what_is_of_no_use_is_told() {
    let doors = ["red", "A", "green"]
        .iter()
        .zip(0..)
        .map(|(key, x)| object(r#"type="Door""#, (x, 0), &property("key", "string", key)));
    let others = [
        object(r#"type="KeyA""#, (0, 1), ""),
        object(r#"type="Key" name="Red""#, (1, 1), ""),
        object(r#"name="Orc""#, (2, 1), ""),
        object(r#"type="Spawn" name="Enemy""#, (3, 1), &property("route", "string", "typo")),
        object(r#"name="Player""#, (4, 1), ""),
    ];
    let imported = furnish(
        &Importer::new().with_purpose("orc", Purpose::Guard),
        &group("Spawns", &doors.chain(others).collect::<Vec<_>>()),
    );
    let keys = [0, 1].map(|x| imported.level.prop_at(Cell::new(x, 1)).unwrap());
    assert_eq!((keys, imported.level.start()), ([2, 1].map(Prop::Key), Some(Cell::new(4, 1))));
    assert_eq!(
        left_out(&imported),
        ["1 Orc: no purpose is known for that name", "1 Spawn: nothing could be made of his route"]
    );
    assert!(
        ["No object is called \"orc\"", "No key fits the door at (2, 0)"]
            .iter()
            .all(|note| imported.notes.concat().contains(note))
    );
}

#[test]
fn the_thiefs_tricks_come_by_name_but_a_plain_chest_or_dog_only_when_asked_for() {
    let things = group(
        "Things",
        &[
            object(r#"type="HidingPlace""#, (0, 0), ""),
            object(r#"type="Oil lamp""#, (1, 0), &property("radius", "int", "3")),
            object(r#"type="Disguise""#, (2, 0), ""),
            object(r#"type="Chest""#, (3, 0), ""),
            object(r#"type="GuardDog""#, (0, 2), &property("facing", "string", "up")),
            object(r#"type="Dog""#, (1, 2), ""),
            object(r#"type="DisguiseZone""#, (4, 2), ""),
            r#"<object type="DisguiseZone" x="10" y="10" width="30" height="20"/>"#.into(),
        ],
    );
    let imported = furnish(&Importer::new(), &(property("blackjack", "bool", "true") + &things));
    let (level, at) = (&imported.level, Cell::new);
    let props = Vec::from_iter(level.props().map(|(_, prop)| prop));
    assert_eq!(props, [Prop::Chest, Prop::OilLamp(3), Prop::Disguise]);
    assert_eq!(level.floors()[0].zones(), [Zone::new(at(1, 1), at(3, 2))]);
    let dog = level.orders(at(0, 2)).unwrap();
    assert!(level.settings().has_blackjack && dog.is_dog && dog.facing == Some(Direction::Up));
    assert_eq!(left_out(&imported).len(), 3, "{:?}", left_out(&imported));

    let asked = Importer::new().with_purpose("Chest", Purpose::Chest);
    let level = furnish(&asked.with_purpose("Dog", Purpose::Dog), &things).level;
    assert!(level.prop_at(at(3, 0)) == Some(Prop::Chest) && level.floors()[0].has_dog_at(at(1, 2)));
}
