//! Walls that are found by properties and classes, and what projects, groups and tiles hand down.

use serde_json::{Value, json};
use watchkeep::Cell;
use watchkeep_levels::{Importer, Prop};

use crate::{import, layer, ldtk, left_out, picture, property, read, tmx, walls};

fn guessed(map: &str) -> (String, String) {
    let imported = import(&[], &[("", map)]).unwrap();
    (picture(&imported), imported.notes[1..].concat())
}

fn int_grid(name: &str, labels: Value, values: [u32; 4]) -> String {
    let grid = ldtk::layer(name, "IntGrid", [4, 1, 16], json!({ "intGridCsv": values }));
    let groups = json!([{ "uid": 1, "identifier": "Wall" }]);
    let defs =
        json!({ "layers": [{ "uid": 7, "intGridValues": labels, "intGridValuesGroups": groups }] });
    json!({ "defs": defs, "levels": [{ "identifier": "a", "layerInstances": [grid] }] }).to_string()
}

#[test]
fn a_guess_takes_all_of_a_collision_layer_or_says_what_it_left() {
    let named = |names: [&str; 3]| json!(names.map(|name| json!({ "identifier": name })));
    let grouped =
        json!([{ "groupUid": 1 }, { "groupUid": 0 }, { "identifier": "ice", "groupUid": 1 }]);
    for (name, labels, values, expected, note) in [
        ("Walls", named(["wall", "rock", "floor"]), [1, 2, 3, 0], "##..", ""),
        ("Collisions", named(["", "", ""]), [1, 2, 3, 0], "###.", ""),
        (
            "Collisions",
            named(["stone", "ladder", "creaky"]),
            [1, 2, 3, 0],
            "#.~.",
            "=2 (\"ladder\")",
        ),
        ("Collisions", named(["wall", "grass", ""]), [1, 2, 2, 1], "#..#", "=2 (\"grass\")"),
        ("Terrain", named(["wall", "water", "floor"]), [1, 2, 3, 0], "#...", "=2 (\"water\")"),
        ("Terrain", grouped, [1, 2, 3, 0], "#.#.", "intgrid:Terrain=2 would mark 1 cell"),
    ] {
        let (cells, notes) = guessed(&int_grid(name, labels, values));
        assert!(cells == expected && notes.contains(note), "{name}: {cells} {notes}");
        assert_eq!(notes.is_empty(), note.is_empty(), "{notes}");
    }
    let unnamed = int_grid("Walls", named(["", "", ""]), [1, 2, 2, 0]);
    assert_eq!(import(&[], &[("", &unnamed)]).unwrap_err().candidates.len(), 2);

    let group = format!(
        r#"<group name="Solid">{}{}</group>"#,
        layer("Solid", "1,0,0"),
        layer("b", "0,1,0")
    );
    assert_eq!(guessed(&tmx(3, 1, &group)).0, "##.");
    let objects =
        r#"<objectgroup name="Solid"><object x="10" width="10" height="10"/></objectgroup>"#;
    assert_eq!(guessed(&tmx(3, 1, &(layer("Solid", "1,0,0") + objects))).0, "##.");
    let (cells, note) =
        guessed(&tmx(3, 1, &(layer("Solid", "1,0,0") + &layer("Obstacles", "1,1,0"))));
    assert!(cells == "#.." && note.contains("layer:Obstacles would mark 1 cell"), "{note}");
}

#[test]
fn groups_hand_down_their_class_and_properties() {
    let tiles = |data: [u32; 4], more: Value| {
        let mut layer = json!({ "type": "tilelayer", "name": "same", "data": data });
        layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        layer
    };
    let collides = |value: Value| json!([{ "name": "collides", "value": value }]);
    let rock = json!({ "type": "objectgroup", "objects": [{ "x": 16, "width": 8, "height": 8 }] });
    let inner = json!({ "type": "group", "layers": [tiles([1, 0, 0, 0], json!({})), rock] });
    let map = |key: &str, value: Value| {
        let passable = tiles([0, 1, 0, 0], json!({ "properties": collides(json!(0)) }));
        let group = json!({ "type": "group", key: value, "layers": [inner, passable] });
        let layers = json!([group, tiles([0, 0, 0, 1], json!({}))]);
        json!({ "width": 4, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": layers })
            .to_string()
    };
    assert_eq!(walls(&[], &map("properties", collides(json!(1)))), "#.#.");
    assert_eq!(walls(&[], &map("class", json!("Collision"))), "###.");

    let doors = format!(
        r#"{}<group class="Doors">{}<objectgroup name="a"><object x="15" y="5"/></objectgroup></group>"#,
        layer("Walls", "1,0"),
        property("locked", "string", "yes")
    );
    let level = import(&[], &[("", &tmx(2, 1, &doors))]).unwrap().level;
    assert_eq!(level.prop_at(Cell::new(1, 0)), Some(Prop::LockedDoor(1)));
}

#[test]
fn solid_objects_add_to_the_walls_unless_they_have_a_purpose() {
    let (solid, open) = (property("solid", "int", "1"), property("solid", "bool", "false"));
    let map = format!(
        r#"<tileset firstgid="2" tilewidth="10" tileheight="10"><tile id="0">{solid}</tile></tileset>{}
        <objectgroup><object gid="2" x="10" y="10"/><object gid="2" x="20" y="10">{open}</object>
        <object gid="2" type="Player" x="30" y="10"/><object x="40" width="10" height="10">{solid}</object></objectgroup>"#,
        layer("Walls", "1,0,0,0,0")
    );
    assert_eq!(walls(&[], &tmx(5, 1, &map)), "##.P#");

    let entity = |x: u32, key: &str, value: Value| json!({ "__identifier": "Crate", "px": [16 * x, 0], "width": 16, "height": 16, key: value });
    let entities = json!({ "entityInstances": [
        entity(0, "__tags", json!(["solid"])),
        entity(1, "fieldInstances", json!([{ "__identifier": "solid", "__value": 1 }])),
        entity(2, "__tile", json!({ "tilesetUid": 3, "x": 19, "y": 19 })),
        entity(3, "__tile", json!({ "tilesetUid": 3, "x": 1, "y": 1 })),
    ] });
    let tileset = json!({ "uid": 3, "__cWid": 4, "tileGridSize": 16, "spacing": 2, "padding": 1, "customData": [{ "tileId": 5, "data": "solid" }] });
    let level = json!({ "identifier": "a", "layerInstances": [ldtk::layer("a", "Entities", [4, 1, 16], entities)] });
    assert_eq!(
        walls(&[], &json!({ "defs": { "tilesets": [tileset] }, "levels": [level] }).to_string()),
        "###."
    );
}

#[test]
fn what_is_painted_or_unclear_is_reported() {
    let tileset = format!(
        r#"<tileset firstgid="1"><tile id="1" type="Door"/><tile id="2">{}</tile></tileset>"#,
        property("collision", "string", "top")
    );
    let map = tmx(3, 1, &(tileset + &layer("Walls", "1,0,0") + &layer("a", "0,2,3")));
    let imported = import(&[], &[("", &map)]).unwrap();
    assert!(left_out(&imported)[0].starts_with("1 Door: it is painted on a layer"));
    assert!(imported.notes[1].contains(r#"collision has "top", which is neither true nor false"#));
    for (name, value) in [("walkable", "false"), ("material", "Solid")] {
        let (_, note) = guessed(&map.replace("collision", name).replace("top", value));
        assert!(note.contains(name) && note.ends_with("makes no wall."), "{note}");
    }
}

const PROJECT: &str = r#"{"objectTypesFile": "old/types.xml", "propertyTypes": [
    {"name": "Color", "type": "enum", "storageType": "int", "values": ["Red", "Blue"]},
    {"name": "Body", "type": "class", "useAs": ["property"], "members": [{"name": "solid", "type": "bool", "value": true}]},
    {"name": "Rock", "type": "class", "useAs": ["tile", "layer"], "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {}}]},
    {"name": "Mist", "type": "class", "useAs": ["object"], "members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {}}]},
    {"name": "Gate", "type": "class", "useAs": ["object"], "members": [{"name": "key", "type": "int", "propertyType": "Color", "value": 0}]},
    {"name": "Cave", "type": "class", "useAs": ["map"], "members": [{"name": "light", "type": "int", "value": 30}]}
]}"#;

#[test]
fn a_projects_defaults_reach_all_that_has_the_class_and_yield_to_its_own_values() {
    let soft = format!(
        r#"<properties><property name="body" type="class" propertytype="Body">{}</property></properties>"#,
        property("solid", "bool", "false")
    );
    let map = format!(
        r#"<map class="Cave" width="8" height="1" tilewidth="10" tileheight="10"><tileset firstgid="1" tilewidth="10" tileheight="10">
        <tile id="0" type="Rock"/><tile id="1" type="Rock">{soft}</tile><tile id="2" type="Mist"/><tile id="3" type="Stump"/></tileset>{}
        <layer class="Rock"><data encoding="csv">0,0,0,0,9,0,0,0</data></layer>
        <objectgroup><object gid="1" x="50" y="10"/><object type="Gate" x="65" y="5"/><object type="Key" name="red" x="75" y="5"/></objectgroup></map>"#,
        layer("a", "1,2,3,4,0,0,0,0")
    );
    let importer = Importer::new().with_project("../a.tiled-project");
    let xml = r#"<objecttypes><objecttype name="Stump"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#;
    let json =
        r#"[{"name": "Stump", "properties": [{"name": "solid", "type": "bool", "value": true}]}]"#;
    for old in [xml, json] {
        let files = [("", &*map), ("../a.tiled-project", PROJECT), ("../old/types.xml", old)];
        let imported = read(&importer, &files).unwrap();
        assert_eq!(
            (&*picture(&imported), imported.level.settings().light_percent),
            ("#..###..", 30)
        );
        let props = Vec::from_iter(imported.level.props().map(|(_, prop)| prop));
        assert_eq!(props, [Prop::LockedDoor(1), Prop::Key(1)]);
    }
    let with = |project| read(&importer, &[("", &map), ("../a.tiled-project", project)]);
    assert!(with(PROJECT).unwrap().notes[0].contains("../old/types.xml cannot be read"));
    assert!(with("{\n").unwrap_err().to_string().starts_with("../a.tiled-project:"));
    let circular = r#"{"propertyTypes": [{"name": "A", "members": [{"name": "a", "type": "class", "propertyType": "A", "value": {}}]}]}"#;
    assert!(with(circular).unwrap_err().message.contains("holds itself"));
}
