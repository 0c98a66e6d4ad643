//! Thin shapes, tiles' collision shapes, and layers' offsets.

use serde_json::json;
use watchkeep::{Cell, Random};
use watchkeep_levels::Importer;

use crate::{import, layer, ldtk, left_out, picture, read, tmx, walls};

#[test]
fn a_shape_that_leaves_a_gap_is_listed_with_the_reason() {
    for (object, reason) in [
        (r#"<object x="16" y="0" width="3" height="40"/>"#, "it covers no cell's centre"),
        (r#"<object x="17" y="17" width="6" height="6"><ellipse/></object>"#, "it covers no"),
        (r#"<object x="10" y="20" width="30"/>"#, "it covers no"),
        (r#"<object gid="1" x="10" y="20" width="4" height="4"/>"#, "it covers no"),
        (r#"<object x="20" y="20"><point/></object>"#, "it is a point"),
        (r#"<object x="60" y="0" width="10" height="10"/>"#, "it is outside"),
        (r#"<object y="10"><polygon points="0,0 50,0 50,2 10,2 10,20 0,20"/></object>"#, "part of"),
        (r#"<object x="5" y="14" width="50" height="2" rotation="20"/>"#, "part of it"),
        (r#"<object x="25" y="2" width="24" height="24" rotation="45"/>"#, ""),
        (r#"<object x="12" y="7" width="27" height="23"><ellipse/></object>"#, ""),
    ] {
        let solid = r#"<object width="10" height="10"/>"#;
        let map = tmx(
            5,
            4,
            &format!(
                r#"<tileset firstgid="1"/><objectgroup name="Solid">{solid}{object}</objectgroup>"#
            ),
        );
        let listed = left_out(&import(&[], &[("", &map)]).unwrap()).concat();
        assert!(
            listed.contains(reason) && listed.is_empty() == reason.is_empty(),
            "{object}: {listed}"
        );
    }
    let fence = json!({ "entityInstances": [{ "__identifier": "Solid", "px": [16, 0], "width": 4, "height": 16 }] });
    let project = ldtk::project(&[ldtk::layer("Things", "Entities", [3, 1, 16], fence)]);
    let error = import(&[], &[("", &project)]).unwrap_err().message;
    assert!(error.contains("no walls") && error.contains("subdivide"), "{error}");
}

#[test]
fn subdivided_walls_take_each_cell_that_they_pass_through() {
    for (object, expected) in [
        (r#"<object><polyline points="0,0 20,10"/></object>"#, "##../..##/..../...."),
        (r#"<object x="5" y="5" width="10" height="5"/>"#, "..../.##./..../...."),
        (r#"<object x="4" y="9" width="2" height="2"/>"#, "..../##../##../...."),
        (r#"<object y="10"><polyline points="0,0 10,0"/></object>"#, "..../..../##../...."),
        (
            r#"<object x="4" y="4" width="12" height="12"><ellipse/></object>"#,
            ".##./####/####/.##.",
        ),
    ] {
        let map = tmx(2, 2, &format!(r#"<objectgroup name="Solid">{object}</objectgroup>"#));
        let imported = read(&Importer::new().with_subdivision(2), &[("", &map)]).unwrap();
        assert_eq!(picture(&imported), expected, "{object}");
    }
    let half = r#"<tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="0"><objectgroup>
        <object width="3" height="10"/></objectgroup></tile></tileset>
        <objectgroup><object type="Door" x="12" y="2"/></objectgroup>"#;
    let map = tmx(3, 1, &(layer("a", "1,0,2147483649") + half));
    let by = |rule: &str, cells| {
        read(
            &Importer::new().with_walls(rule.parse().unwrap()).with_subdivision(cells),
            &[("", &map)],
        )
    };
    assert_eq!(picture(&by("shape", 2).unwrap()), "#....#/#....#");
    assert_eq!(picture(&by("any", 2).unwrap()), "##..##/##..##");
    assert_eq!(by("any", 2).unwrap().level.props().count(), 4);
    assert!(by("any", 2000).unwrap_err().message.starts_with("subdivided by 2000: it is 6000 ×"));
}

#[test]
fn a_thin_door_closes_its_whole_doorway() {
    let door =
        r#"<objectgroup><object type="Door" x="10" y="1" width="30" height="2"/></objectgroup>"#;
    let level =
        import(&[], &[("", &tmx(5, 1, &(layer("Walls", "1,0,0,0,1") + door)))]).unwrap().level;
    assert_eq!(Vec::from_iter(level.props().map(|(cell, _)| cell.x)), [1, 2, 3]);
}

#[test]
fn a_tiles_shape_moves_with_its_flips_its_offset_and_its_scale() {
    // Three cells wide and two high, with a shape in the top right one.
    let tileset = |attributes: &str, inside: &str| {
        format!(
            r#"<tileset firstgid="1" tilewidth="30" tileheight="20" {attributes}>{inside}<tile id="0"><objectgroup>
            <object x="22" y="1" width="2" height="2"/></objectgroup></tile></tileset>"#
        )
    };
    let tile = |flags: u32| layer("a", &format!("0,0,0,0,0,0,0,0,{},0,0,0", flags << 29 | 1));
    let object = |attributes| format!("<objectgroup><object {attributes}/></objectgroup>");
    for (tileset, drawn, expected) in [
        (tileset("", ""), tile(0), "..../..#./...."),
        (tileset("", ""), tile(4), "..../#.../...."),
        (tileset("", ""), tile(2), "..../..../..#."),
        (tileset("", ""), tile(1), "..../..../#..."),
        (tileset("", ""), tile(3), "#.../..../...."),
        (tileset("", r#"<tileoffset x="10" y="-10"/>"#), tile(0), "...#/..../...."),
        (tileset(r#"tilerendersize="grid""#, ""), tile(0), "..../..../#..."),
        (tileset("", ""), object(r#"gid="1" x="10" y="30""#), "..../...#/...."),
        (tileset("", ""), object(r#"gid="1" y="30" width="15" height="10""#), "..../..../.#.."),
        (tileset("", ""), object(r#"gid="1" rotation="90""#), "..../..../.#.."),
    ] {
        assert_eq!(walls(&["shape"], &tmx(4, 3, &(tileset + &drawn))), expected, "{drawn}");
    }
}

#[test]
fn an_offset_is_rounded_to_cells_and_the_remainder_is_noted() {
    let group = |offset: i32| {
        let player = r#"<objectgroup><object type="Player" x="10" y="0"/></objectgroup>"#;
        let inside = layer("Walls", "1,0,1,0") + player;
        let imported = import(
            &[],
            &[("", &tmx(4, 1, &format!(r#"<group offsetx="{offset}">{inside}</group>"#)))],
        )
        .unwrap();
        (picture(&imported), imported.notes[1..].concat(), left_out(&imported).concat())
    };
    assert_eq!(group(10), (".#P#".into(), String::new(), String::new()));
    let (cells, note, _) = group(7);
    assert!(cells == ".#P#" && note.contains("remainder of (-3, 0) pixels"), "{cells} {note}");
    assert_eq!(
        group(-10),
        ("P#..".into(), String::new(), "1 Walls: it is outside the level".into())
    );

    let chunks = json!([{ "x": 0, "y": 0, "width": 2, "height": 1, "data": [1, 0] }]);
    let layers = json!([{ "type": "tilelayer", "offsetx": -31, "offsety": 8, "chunks": chunks }]);
    let infinite = json!({ "infinite": true, "tilewidth": 8, "tileheight": 8, "layers": layers });
    let imported = import(&["any"], &[("", &infinite.to_string())]).unwrap();
    assert_eq!((&*picture(&imported), imported.placement.origin()), ("#.", Cell::new(-4, 1)));
}

#[test]
fn each_ldtk_layer_lies_at_its_own_offset() {
    let grid = |name, offset: i32, values: [u32; 4]| {
        ldtk::layer(
            name,
            "IntGrid",
            [4, 1, 16],
            json!({ "__pxTotalOffsetX": offset, "intGridCsv": values }),
        )
    };
    let player = json!({ "entityInstances": [{ "__identifier": "Player", "px": [0, 0], "width": 16, "height": 16 }] });
    let project = ldtk::project(&[
        ldtk::layer("Things", "Entities", [4, 1, 16], player),
        grid("A", 20, [1, 0, 0, 0]),
        grid("B", 48, [1, 0, 0, 0]),
    ]);
    let imported = import(&["layer:A", "layer:B"], &[("", &project)]).unwrap();
    assert_eq!(picture(&imported), "P#.#");
    assert!(
        imported.notes[0].contains(r#""A" was rounded to whole cells, with a remainder of (4, 0)"#)
    );
    assert_eq!(imported.placement.cell_center(Cell::new(1, 0)).x, 28.0);
}

#[test]
fn a_templates_tile_has_its_shape_though_the_map_lacks_its_tileset() {
    let map = tmx(2, 1, r#"<objectgroup><object template="rock.tx" x="10" y="10"/></objectgroup>"#);
    let template =
        r#"<template><tileset firstgid="1" source="a.tsx"/><object gid="1"/></template>"#;
    let tileset = r#"<tileset tilewidth="10" tileheight="10"><tile id="0"><objectgroup>
        <object width="9" height="9"/></objectgroup></tile></tileset>"#;
    let files = [("", &*map), ("rock.tx", template), ("a.tsx", tileset)];
    assert_eq!(picture(&import(&["shape"], &files).unwrap()), ".#");
}

#[test]
fn a_subdivided_shape_with_too_many_corners_is_refused() {
    let points =
        String::from_iter((0..10_001).map(|corner| format!("{},{} ", corner % 7, corner % 9)));
    let object = format!(
        r#"<objectgroup name="Solid"><object><polygon points="{points}"/></object></objectgroup>"#
    );
    let error =
        read(&Importer::new().with_subdivision(2), &[("", &tmx(2, 1, &object))]).unwrap_err();
    assert!(
        error.message.contains("the shape at (0, 0)") && error.message.contains("corners"),
        "{error}"
    );
}

#[test]
fn a_subdivided_pane_is_glass_all_through() {
    let pane = r#"<objectgroup name="Solid"><object type="Window" x="4" width="2" height="10"/></objectgroup>"#;
    let imported = read(&Importer::new().with_subdivision(2), &[("", &tmx(2, 1, pane))]).unwrap();
    assert_eq!((&*picture(&imported), imported.level.props().count()), ("##../##..", 4));
}

#[test]
fn no_subdivided_line_or_sliver_leaves_a_way_through() {
    let mut random = Random::new(7, 0);
    for case in 0..400 {
        // From above the map to below it, often through the corners of cells.
        let unit = [5.0, 0.37][case % 2];
        let mut x = || 20.0 + unit * f64::from(random.range(0..=(20.0 / unit) as i32));
        let points = Vec::from_iter([-5, 10, 25, 45].map(|y| format!("{},{y}", x())));
        let back = Vec::from_iter(points.iter().rev().cloned());
        let shape = match case % 4 < 2 {
            true => format!(r#"<polyline points="{}"/>"#, points.join(" ")),
            false => format!(r#"<polygon points="{} {}"/>"#, points.join(" "), back.join(" ")),
        };
        let map = tmx(
            6,
            4,
            &format!(r#"<objectgroup name="Solid"><object>{shape}</object></objectgroup>"#),
        );
        let map = map.replace("orthogonal", ["orthogonal", "isometric"][case / 4 % 2]);
        let cells = 1 + case as u32 / 8 % 5;
        let level = read(&Importer::new().with_subdivision(cells), &[("", &map)]).unwrap().level;
        let (left, right) = (Cell::new(0, 0), Cell::new(6 * cells as i32 - 1, 0));
        assert!(!level.grid().can_reach(left, right), "{shape} by {cells}");
    }
}
