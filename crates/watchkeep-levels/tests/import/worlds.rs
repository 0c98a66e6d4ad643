//! Tiled's worlds and LDtk's, as one map and as floors. Tiled saved the maps of `house`.

use serde_json::{Value, json};
use watchkeep::{Cell, Vec2};
use watchkeep_levels::WorldLayout::{Floors, OneMap};
use watchkeep_levels::{Imported, Importer, LevelFile, Location, PropertyValue, WorldLayout};

use crate::{layer, ldtk, left_out, links, picture, read, route_of, tmx};

const HOUSE: [(&str, &str); 4] = [
    ("", include_str!("saved/house.world")),
    ("rooms/hall.tmx", include_str!("saved/rooms/hall.tmx")),
    ("rooms/study.tmj", include_str!("saved/rooms/study.tmj")),
    ("stone.tsx", include_str!("saved/stone.tsx")),
];

fn laid_out(layout: WorldLayout) -> Importer {
    Importer::new().with_world_layout(layout)
}

/// A world file for maps with these names and places.
pub fn world(maps: &[(&str, i64, i64)]) -> String {
    let map = |(name, x, y): &(&str, i64, i64)| json!({ "fileName": name, "x": x, "y": y });
    json!({ "maps": Vec::from_iter(maps.iter().map(map)) }).to_string()
}

#[test]
fn a_tiled_world_is_one_map_in_which_each_keeps_its_tilesets_ids_and_names() {
    let house = read(&Importer::new(), &HOUSE).unwrap();
    assert_eq!(picture(&house), "#######/P.....G/S..#.#./####..S");
    assert_eq!([route_of(&house, (0, 2)), route_of(&house, (6, 3))], [[(1, 2)], [(6, 2)]]);
    assert_eq!((links(&house), left_out(&house)), (vec!["0:2,2 - 0:4,3 stairs".into()], vec![]));
    assert_eq!(house.level_names, ["hall", "study"]);

    let (guard, placement) = (&house.objects[5], house.placement);
    assert_eq!((&*guard.id, &*guard.level), ("study#2", "study"));
    assert_eq!(guard.property("route"), Some(&PropertyValue::Reference("study#3".into())));
    assert_eq!(placement.to_pixels(guard.position), Vec2::new(72.0, 56.0));
    assert_eq!((placement.origin(), placement.in_its_world()), (Cell::new(-2, 0), placement));
}

#[test]
fn as_floors_each_map_keeps_its_own_coordinates() {
    let house = read(&laid_out(Floors), &HOUSE).unwrap();
    assert_eq!(picture(&house), "####/P.../S..# ..G/.#./..S");
    assert_eq!((&*links(&house)[0], house.level.links()[0].cost), ("0:2,2 - 1:0,2 stairs", 3));
    assert_eq!(house.problems(), []);
    assert_eq!(Vec::from_iter(house.level.floors().iter().map(|it| it.name())), ["hall", "study"]);
    let saved = LevelFile::parse(house.level.to_text().as_bytes()).unwrap();
    assert_eq!(saved.level(), &house.level);

    let (gem, upstairs) = (&house.objects[4], house.placements[1]);
    assert_eq!((gem.floor, gem.cell), (1, Cell::new(2, 0)));
    assert_eq!(upstairs.to_pixels(gem.position), Vec2::new(40.0, 8.0));
    assert_eq!(upstairs.in_its_world().to_pixels(gem.position), Vec2::new(72.0, 24.0));

    let study = read(&Importer::new().with_level("study"), &HOUSE).unwrap();
    assert_eq!((&*picture(&study), study.placement), ("..G/.#./..S", upstairs));
}

#[test]
fn a_rule_may_name_a_layer_that_only_some_maps_have_and_subdivides_them_all() {
    let importer = laid_out(Floors).with_floor("layer:Floor".parse().unwrap()).with_subdivision(2);
    let house = read(&importer, &HOUSE).unwrap();
    assert_eq!((house.floor[0].cells, house.level.floors()[1].grid().width()), (36, 6));
    let lost = house.left_out.iter().find(|it| it.name == "Player").unwrap();
    assert_eq!((lost.floor, &*lost.reason), (0, "it is in a wall"));
}

#[test]
fn patterns_place_the_maps_whose_names_they_match() {
    let pattern = json!({ "regexp": r"m_(-?\d+)_(\d+)\.tmx", "multiplierX": 20, "multiplierY": 10, "offsetY": 30 });
    let world = json!({ "type": "world", "patterns": [pattern] }).to_string();
    let [left, right] = ["1,0", "0,0"].map(|cells| tmx(2, 1, &layer("Walls", cells)));
    let files = [("", &*world), ("m_-1_0.tmx", &left), ("m_0_1.tmx", &right)];
    let names = ["m_0_1.tmx", "m_0_1.tmx.txt", "m_-1_0.tmx", "other.tmx"];
    let imported = read(&Importer::new().with_file_names(names), &files).unwrap();
    assert_eq!(
        (&*picture(&imported), imported.placement.origin()),
        ("#.##/##..", Cell::new(-2, 3))
    );
    let error = read(&Importer::new(), &files).unwrap_err().message;
    assert!(error.contains("needs the names of the files"), "{error}");
}

#[test]
fn isometric_maps_join_where_tiled_draws_them() {
    let map = |rows, cells| {
        let map = tmx(1, rows, &layer("Walls", cells)).replace("orthogonal", "isometric");
        map.replace("tilewidth=\"10\"", "tilewidth=\"20\"")
    };
    // The top corner of the first is at (10, 0), and the second's is a tile further along x.
    let world = world(&[("a", 0, 0), ("b", 0, 5)]);
    let files = [("", &*world), ("a", &map(1, "0")), ("b", &map(2, "1,0"))];
    let imported = read(&Importer::new(), &files).unwrap();
    assert_eq!((&*picture(&imported), imported.notes.len()), (".#/#.", 1));
    assert_eq!(imported.placement.cell_center(Cell::new(1, 1)), Vec2::new(10.0, 15.0));
}

#[test]
fn maps_that_do_not_fit_together_are_noted_or_refused() {
    let map = tmx(2, 1, &layer("Walls", "1,0"));
    let (wide, hexagonal) =
        (map.replace("h=\"10", "h=\"12"), map.replace("orthogonal", "hexagonal"));
    let with = |importer: &Importer, maps: &[(&str, i64, i64)]| {
        let world = world(maps);
        let others =
            [("a", &*map), ("b", &map), ("wide", &wide), ("hex", &hexagonal), ("own", &world)];
        read(importer, &[&[("", &*world)], &others[..]].concat())
    };
    for (x, expected, note) in
        [(23, "#.#.", "b was moved by (-3, 0) pixels"), (10, "##.", "b overlaps a")]
    {
        let imported = with(&Importer::new(), &[("a", 0, 0), ("b", x, 0)]).unwrap();
        assert!(picture(&imported) == expected && imported.notes[0].contains(note), "{imported:?}");
    }
    for (second, cause) in [
        (("b", 0, 0), "a and b lie on top of each other, so read this world as floors"),
        (("b", 900_000_000_000, 0), "as one map: it is 90000000002 × 1 cells"),
        (("wide", 20, 0), "wide has orthogonal tiles of 12 × 10 pixels"),
        (("hex", 20, 0), "hex: this map is hexagonal"),
        (("own", 20, 0), "own: a world cannot hold another world"),
        (("gone", 20, 0), "the map gone cannot be read"),
    ] {
        let error = with(&Importer::new(), &[("a", 0, 0), second]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for (importer, count, cause) in [
        (laid_out(Floors), 65, "at most 64 can be read as floors"),
        (laid_out(Floors).with_subdivision(2000), 3, "a level has at most 16777216"),
        (laid_out(OneMap), 0, "this world is empty"),
    ] {
        let error = with(&importer, &vec![("a", 0, 0); count]).unwrap_err().message;
        assert!(error.contains(cause), "{error}");
    }
}

/// Three cells of 16 pixels in a row. `place` is x, y and depth.
fn level(name: &str, [x, y, depth]: [i32; 3], values: [u32; 3], entities: Value) -> Value {
    let layers = [
        ldtk::layer("Things", "Entities", [3, 1, 16], json!({ "entityInstances": entities })),
        ldtk::layer("Collisions", "IntGrid", [3, 1, 16], json!({ "intGridCsv": values })),
    ];
    json!({ "identifier": name, "worldX": x, "worldY": y, "worldDepth": depth, "layerInstances": layers })
}

fn entity(class: &str, id: &str, column: i32, fields: Value) -> Value {
    let field = |(name, value)| json!({ "__identifier": name, "__value": value });
    let fields = Vec::from_iter(fields.as_object().unwrap().iter().map(field));
    json!({ "__identifier": class, "iid": id, "px": [16 * column, 0], "width": 16, "height": 16, "fieldInstances": fields })
}

fn ldtk_world(importer: &Importer, layout: &str, levels: &[Value]) -> Imported {
    let project = json!({ "jsonVersion": "1.5.3", "worldLayout": layout, "levels": levels });
    read(importer, &[("", &project.to_string())]).unwrap()
}

#[test]
fn ldtk_levels_join_with_their_points_and_with_keys_in_other_levels() {
    let door = entity("Door", "d", 2, json!({ "lockedWith": { "entityIid": "k" } }));
    let guard = entity("Guard", "g", 0, json!({ "patrol": [{ "cx": 1, "cy": 0 }] }));
    let levels = [
        level("East", [48, 0, 0], [0, 0, 2], json!([guard, entity("Key", "k", 1, json!({}))])),
        level("West", [0, 0, 0], [1, 0, 0], json!([door])),
    ];
    let imported = ldtk_world(&laid_out(OneMap), "Free", &levels);
    assert_eq!((&*picture(&imported), route_of(&imported, (3, 0))), ("#..S.#", vec![(4, 0)]));
    assert_eq!(imported.walls[0].rule.to_string(), "intgrid:Collisions=1,2");
    assert!(imported.level.props().count() == 2 && !imported.notes.concat().contains("No key"));
    assert_eq!(imported.placement.cell_center(Cell::new(3, 0)), Vec2::new(56.0, 8.0));

    assert_eq!(picture(&ldtk_world(&laid_out(OneMap), "LinearVertical", &levels)), "S.#/#..");
    assert_eq!(picture(&ldtk_world(&laid_out(Floors), "Free", &levels)), "S.# #..");
    assert_eq!(picture(&ldtk_world(&Importer::new(), "Free", &levels)), "S.#");
}

#[test]
fn each_depth_is_a_floor_and_a_route_may_climb_to_it() {
    let stairs = |id, column| entity("Stairs", id, column, json!({}));
    let guard = entity("Guard", "g", 1, json!({ "route": [{ "entityIid": "w" }] }));
    let levels = [
        level(
            "Loft",
            [48, 0, 1],
            [0, 0, 1],
            json!([stairs("a", 0), entity("Spot", "w", 1, json!({}))]),
        ),
        level("Hall", [0, 0, 0], [1, 0, 0], json!([guard, stairs("b", 2)])),
        level("Yard", [48, 0, 0], [0, 0, 0], json!([stairs("c", 0)])),
    ];
    let imported = ldtk_world(&laid_out(OneMap), "GridVania", &levels);
    assert_eq!(
        (&*picture(&imported), links(&imported)),
        ("#S.... ..#", vec!["0:3,0 - 1:0,0 stairs".into()])
    );
    let stop = imported.level.orders(Cell::new(1, 0)).unwrap().route[0];
    assert_eq!(stop.location(0), Location::new(1, Cell::new(1, 0)));
    assert_eq!(imported.placements[1].cell_center(stop.cell), Vec2::new(72.0, 8.0));
}

#[test]
fn a_world_is_chosen_by_its_name_or_by_one_of_its_levels() {
    let world = |name: &str, values| json!({ "identifier": name, "levels": [level(&format!("{name}1"), [0; 3], values, json!([]))] });
    let project =
        json!({ "defs": {}, "worlds": [world("A", [1, 0, 0]), world("B", [0, 1, 0])] }).to_string();
    for name in ["B", "B1", "B/B1"] {
        assert_eq!(
            picture(&read(&laid_out(OneMap).with_level(name), &[("", &project)]).unwrap()),
            ".#."
        );
    }
    let first = read(&laid_out(Floors), &[("", &project)]).unwrap();
    assert!(picture(&first) == "#.." && first.notes[0].contains("first of 2 was taken: A"));
}
