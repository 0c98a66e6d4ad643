//! Locks and routes in lists and references, tall figures, and numbers out of range.

use serde_json::{Value, json};
use watchkeep::Cell;
use watchkeep_levels::{Imported, Prop};

use crate::furnishing::yard;
use crate::{import, layer, ldtk, left_out, picture, property, route_of, tmx};

/// Each object has its class, its cell and its properties. Their ids count from 1.
fn with_objects(objects: &[(&str, (i32, i32), &str)]) -> Imported {
    let object = |((class, (x, y), inside), id): (&(&str, (i32, i32), &str), u32)| {
        format!(r#"<object id="{id}" type="{class}" x="{x}5" y="{y}5">{inside}</object>"#)
    };
    let objects: String = objects.iter().zip(1..).map(object).collect();
    import(&[], &[("", &yard(&format!("<objectgroup>{objects}</objectgroup>")))]).unwrap()
}

fn references(name: &str, ids: &[u32]) -> String {
    let items: String =
        ids.iter().map(|id| format!(r#"<item type="object" value="{id}"/>"#)).collect();
    format!(r#"<properties><property name="{name}" type="list">{items}</property></properties>"#)
}

#[test]
fn a_route_may_be_a_list_a_chain_or_numbered_properties() {
    let numbered = r#"<properties><property name="waypoint10" type="object" value="3"/>
        <property name="waypoint2" type="object" value="2"/></properties>"#;
    let (next, back) = (property("next", "object", "3"), property("next", "object", "2"));
    for (guard, first, second) in [
        (&*references("patrol", &[2, 3]), "", ""),
        (&references("beat", &[2, 3]), "", ""),
        (&property("route", "string", "2, 3"), "", ""),
        (numbered, "", ""),
        (&property("route", "object", "2"), &next, &back),
    ] {
        let imported = with_objects(&[
            ("Guard", (0, 0), guard),
            ("Waypoint", (3, 0), first),
            ("Waypoint", (3, 2), second),
        ]);
        assert_eq!(
            (route_of(&imported, (0, 0)), left_out(&imported)),
            (vec![(3, 0), (3, 2)], vec![]),
            "{guard}"
        );
    }
    let pause = property("pause", "float", "2");
    let broken =
        with_objects(&[("Guard", (0, 0), &references("route", &[9, 2])), ("Spot", (3, 0), &pause)]);
    assert_eq!(broken.level.orders(Cell::new(0, 0)).unwrap().route[0].pause_millis, 2000);
    assert_eq!(left_out(&broken), ["1 Guard: a stop of his route refers to nothing in this level"]);

    let list =
        json!([{ "name": "route", "type": "list", "value": [{ "type": "object", "value": 2 }] }]);
    let objects = json!([{ "type": "Guard", "x": 12, "y": 4, "properties": list }, { "id": 2, "x": 20, "y": 4 }]);
    let layers = json!([{ "type": "tilelayer", "name": "Walls", "data": [1, 0, 0] }, { "type": "objectgroup", "objects": objects }]);
    let map = json!({ "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers });
    assert_eq!(route_of(&import(&[], &[("", &map.to_string())]).unwrap(), (1, 0)), [(2, 0)]);
}

#[test]
fn a_lock_is_read_or_listed_however_it_is_written() {
    let two = property("key", "int", "2");
    let open = r#"<properties><property name="locked" value="0"/><property name="key" value="2"/></properties>"#;
    for (door, key, lock, reason) in [
        (&*property("locked", "string", "1"), "", Some(1), ""),
        (&property("locked", "float", "1.0"), "", Some(1), ""),
        (&property("locked", "string", "Locked"), "", Some(1), ""),
        (&property("state", "string", "Locked"), "", Some(1), ""),
        (&property("unlocked", "bool", "false"), "", Some(1), ""),
        (&property("locked", "int", "0"), "", None, ""),
        (&references("keys", &[2]), &two, Some(2), ""),
        (&property("openedBy", "object", "2"), &two, Some(2), ""),
        ("", &references("opens", &[1]), Some(1), ""),
        (&references("keys", &[2, 7]), &two, Some(2), "it has several keys"),
        (open, &two, None, "locked is false"),
        (&property("keyColour", "string", "red"), "", None, "keyColour is not known"),
    ] {
        let imported = with_objects(&[("Door", (0, 0), door), ("Key", (1, 0), key)]);
        let at = |x| imported.level.prop_at(Cell::new(x, 0)).unwrap();
        assert_eq!(at(0), lock.map_or(Prop::Door, Prop::LockedDoor), "{door}");
        assert!(lock.is_none_or(|number| at(1) == Prop::Key(number)), "{door}");
        let listed = left_out(&imported).concat();
        assert!(
            listed.contains(reason) && listed.is_empty() == reason.is_empty(),
            "{door}: {listed}"
        );
    }
}

#[test]
fn a_tall_figure_stands_at_its_feet() {
    let objects = r#"<objectgroup><object type="Player" width="10" height="30"/>
        <object type="Gem" x="10" width="10" height="30"/><object type="Guard" x="20" width="30" height="30"/></objectgroup>"#;
    let map = tmx(5, 3, &(layer("Walls", "0,0,0,0,0, 0,1,0,0,0, 0,0,0,0,0") + objects));
    assert_eq!(picture(&import(&[], &[("", &map)]).unwrap()), "...../.#.S./PG...");

    let stands = |at: [u32; 2], pivot: Value, height: u32| {
        let entity = json!({ "__identifier": "Player", "px": at, "__pivot": pivot, "width": 16, "height": height });
        let project = ldtk::project(&[
            ldtk::layer("a", "Entities", [1, 4, 16], json!({ "entityInstances": [entity] })),
            ldtk::layer("Land", "IntGrid", [1, 4, 16], json!({ "intGridCsv": [2, 0, 0, 0] })),
        ]);
        import(&[], &[("", &project)]).unwrap().level.start().unwrap().y
    };
    assert_eq!(stands([0, 0], json!([0, 0]), 48), 2);
    assert_eq!(stands([8, 48], json!([0.5, 1]), 48), 2);
    assert_eq!(stands([8, 40], json!([0.5, 0.5]), 32), 2);
}

#[test]
fn a_missing_gem_or_start_is_explained_by_what_became_of_it() {
    let imported = with_objects(&[("Gem", (5, 0), ""), ("Player", (9, 0), "")]);
    assert_eq!(
        Vec::from_iter(imported.problems().into_iter().map(|problem| problem.message)),
        [
            "the start (\"Player\") at (9, 0) cannot be placed: it is outside the level",
            "the gem (\"Gem\") at (5, 0) cannot be placed: it is in a wall"
        ]
    );
    let second = with_objects(&[("Gem", (5, 0), ""), ("Gem", (1, 0), ""), ("Player", (0, 0), "")]);
    assert_eq!(second.problems(), []);
}

#[test]
fn a_number_out_of_range_is_reported_with_its_range() {
    let imported = with_objects(&[
        ("Lamp", (0, 0), &property("radius", "int", "100")),
        ("Guard", (1, 0), &property("squad", "int", "256")),
        ("Guard", (2, 0), &property("pause", "int", "800")),
    ]);
    let listed = left_out(&imported).concat();
    for range in ["from 1 to 64", "from 0 to 255", "from 0 to 65.535"] {
        assert!(listed.contains(range), "{listed}");
    }
    let notes = import(&[], &[("", &yard(&property("pebbles", "int", "256")))]).unwrap().notes;
    assert_eq!(notes[1], "Its property pebbles must be a number from 0 to 255, so 255 was taken.");
}
