use serde_json::{Value, json};
use watchkeep::{Cell, Vec2};
use watchkeep_levels::{Importer, Prop};

use crate::{import, picture, read, walls};

pub fn layer(name: &str, kind: &str, [columns, rows, size]: [u32; 3], rest: Value) -> Value {
    let mut layer = json!({ "__identifier": name, "__type": kind, "__cWid": columns, "__cHei": rows, "__gridSize": size, "layerDefUid": 7 });
    layer.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    layer
}

fn level(name: &str, values: [u32; 3]) -> Value {
    let layers = [layer("Land", "IntGrid", [3, 1, 16], json!({ "intGridCsv": values }))];
    json!({ "identifier": name, "pxWid": 48, "worldX": 160, "worldY": -32, "layerInstances": layers })
}

pub fn project(layers: &[Value]) -> String {
    let values = json!([{ "identifier": "water" }, { "identifier": "Walls" }]);
    let defs = json!({
        "layers": [{ "uid": 7, "intGridValues": values }],
        "entities": [{ "uid": 1, "width": 8, "height": 40, "pivotX": 0.5, "pivotY": 1 }],
        "tilesets": [{ "uid": 3, "enumTags": [{ "enumValueId": "Hard", "tileIds": [0] }] }],
    });
    json!({ "jsonVersion": "1.5.3", "defs": defs, "levels": [{ "identifier": "Back_yard", "layerInstances": layers }] }).to_string()
}

#[test]
fn an_int_grid_is_read_in_its_new_form_and_its_old_one() {
    let old = json!({ "intGrid": [{ "coordId": 0, "v": 0 }, { "coordId": 2, "v": 1 }] });
    for values in [json!({ "intGridCsv": [1, 0, 2] }), old] {
        let project = project(&[layer("Land", "IntGrid", [3, 1, 16], values)]);
        let pictures = [&["intgrid:Land=1"][..], &["intgrid:Land"], &["!intgrid:Land=1,2"], &[]]
            .map(|rules| walls(rules, &project));
        assert_eq!(pictures, ["#..", "#.#", ".#.", "..#"]);
    }
}

#[test]
fn the_finest_layer_that_is_named_gives_the_grid() {
    let tiles = json!({ "__tilesetDefUid": 3, "gridTiles": [{ "px": [0, 0], "t": 0 }], "autoLayerTiles": [{ "px": [0, 0], "t": 5 }, { "px": [16, 0], "t": 5 }] });
    let project = project(&[
        layer("Coarse", "IntGrid", [3, 1, 16], json!({ "intGridCsv": [0, 0, 1] })),
        layer(
            "Fine",
            "IntGrid",
            [6, 2, 8],
            json!({ "intGridCsv": [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0] }),
        ),
        layer("Art", "Tiles", [3, 1, 16], tiles),
    ]);
    assert_eq!(walls(&["intgrid:Coarse=1", "intgrid:Fine=1"], &project), "#...##/....##");
    assert_eq!(
        ["any", "tile:0", "property:Hard"].map(|rule| walls(&[rule], &project)),
        ["##.", "#..", "#.."]
    );
}

#[test]
fn a_level_is_found_in_its_world_and_in_its_own_file() {
    let external = json!({ "identifier": "Hall", "layerInstances": null, "externalRelPath": "game\\Hall.ldtkl" });
    let worlds = json!([
        { "identifier": "Day", "worldLayout": "Free", "levels": [level("Hall", [1, 0, 0]), level("Roof", [0, 1, 0])] },
        { "identifier": "Night", "levels": [external] },
    ]);
    let (project, hall) = (
        json!({ "jsonVersion": "1.5.3", "levels": [], "worlds": worlds }).to_string(),
        level("Hall", [0, 0, 1]).to_string(),
    );
    let importer = Importer::new().with_walls("intgrid:Land=1".parse().unwrap());
    let named = |name: &str| {
        read(&importer.clone().with_level(name), &[("", &project), ("game/Hall.ldtkl", &hall)])
    };
    assert_eq!(
        ["Day/Hall", "Roof", "Night/Hall"].map(|name| picture(&named(name).unwrap())),
        ["#..", ".#.", "..#"]
    );
    assert_eq!(
        named("Hall").unwrap_err().message,
        r#""Hall" could be any of "Day/Hall", "Night/Hall""#
    );
    assert!(
        named("Attic")
            .unwrap_err()
            .message
            .ends_with(r#"it has "Day/Hall", "Day/Roof", "Night/Hall""#)
    );
    assert_eq!(walls(&["intgrid:Land=1"], &hall), "..#");

    let first = read(&importer, &[("", &project)]).unwrap();
    assert!(first.notes[0].ends_with("the first of 3 was taken: Day/Hall."));
    let centers = [first.placement, first.placement.in_its_world()]
        .map(|placement| placement.cell_center(Cell::new(1, 0)));
    assert_eq!(centers, [Vec2::new(24.0, 8.0), Vec2::new(184.0, -24.0)]);
}

pub fn furnished() -> String {
    let field = |name, value| json!([{ "__identifier": name, "__value": value }]);
    let entities = json!({ "entityInstances": [
        { "__identifier": "Player", "defUid": 1, "px": [8, 48] },
        { "__identifier": "Mob", "px": [24, 8], "__pivot": [0.5, 0.5], "width": 20, "height": 20, "fieldInstances": field("beat", json!([{ "cx": 1, "cy": 2 }, { "cx": 0, "cy": 0 }])) },
        { "__identifier": "Door", "px": [32, 16], "__pivot": [0, 0], "width": 16, "height": 32, "fieldInstances": field("lockedWith", json!("KeyB")) },
        { "__identifier": "Item", "px": [0, 16], "width": 16, "height": 16, "fieldInstances": field("type", json!("KeyB")) },
        { "__identifier": "Item", "px": [48, 16], "width": 16, "height": 16, "fieldInstances": field("type", json!("Health")) },
    ] });
    project(&[
        layer("Things", "Entities", [4, 3, 16], entities),
        layer(
            "Land",
            "IntGrid",
            [4, 3, 16],
            json!({ "intGridCsv": [2, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0] }),
        ),
    ])
}

#[test]
fn entities_stand_by_their_pivots_and_fill_their_sizes() {
    let imported = import(&[], &[("", &furnished())]).unwrap();
    let (level, at) = (&imported.level, Cell::new);
    assert_eq!((level.start(), level.title()), (Some(at(0, 2)), "Back yard"));
    let props: Vec<_> = level.props().collect();
    assert_eq!(
        props,
        [
            (at(0, 1), Prop::Key(1)),
            (at(2, 1), Prop::LockedDoor(1)),
            (at(2, 2), Prop::LockedDoor(1))
        ]
    );
    let route: Vec<_> =
        level.orders(at(1, 0)).unwrap().route.iter().map(|stop| stop.cell).collect();
    let left_out: Vec<_> =
        imported.left_out.iter().map(|left_out| (&*left_out.name, left_out.count)).collect();
    assert_eq!((route, left_out), (vec![at(1, 2)], vec![("Item", 1), ("Mob", 1)]));
}

#[test]
fn the_tiles_drawn_on_an_int_grid_count_as_tiles() {
    let both = json!({ "intGridCsv": [1, 0, 0], "__tilesetDefUid": 3, "autoLayerTiles": [{ "px": [16, 0], "t": 0 }] });
    let project = project(&[layer("Land", "IntGrid", [3, 1, 16], both)]);
    assert_eq!(
        ["layer:Land", "any", "property:Hard"].map(|rule| walls(&[rule], &project)),
        ["#..", ".#.", ".#."]
    );
}
