use std::io::Write;

use base64::prelude::*;
use serde_json::json;
use watchkeep::{Cell, Vec2};
use watchkeep_levels::Importer;

use crate::{import, layer, picture, tmx, walls};

/// Tile 2, with each of the four flags, and once a flag on no tile.
const IDS: [u32; 6] = [0x8000_0002, 0x4000_0002, 1, 0x2000_0002, 0x1000_0002, 0x1000_0000];

pub fn packed(ids: &[u32], compression: &str) -> String {
    let (bytes, level): (Vec<u8>, _) =
        (ids.iter().flat_map(|id| id.to_le_bytes()).collect(), flate2::Compression::fast());
    let mut packed = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
        "zstd" => ruzstd::encoding::compress(
            &bytes[..],
            &mut packed,
            ruzstd::encoding::CompressionLevel::Fastest,
        ),
        _ => packed = bytes,
    }
    BASE64_STANDARD.encode(packed)
}

fn json_map(layer: serde_json::Value) -> String {
    json!({ "width": 3, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [layer] })
        .to_string()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let elements: String = IDS.map(|id| format!(r#"<tile gid="{id}"/>"#)).concat();
    let mut maps = vec![
        tmx(3, 2, &layer("a", &IDS.map(|id| id.to_string()).join(",\r\n"))),
        tmx(3, 2, &format!("<layer><data>{elements}</data></layer>")),
        json_map(json!({ "type": "tilelayer", "data": IDS })),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&IDS, compression);
        maps.push(tmx(3, 2, &format!("<layer><data encoding='base64' compression='{compression}'>\n  {data}\n</data></layer>")));
        maps.push(json_map(json!({ "type": "tilelayer", "encoding": "base64", "compression": compression, "data": data })));
    }
    for map in maps {
        assert_eq!(
            [walls(&["tile:2"], &map), walls(&["any"], &map)],
            ["##./##.", "###/##."],
            "{map}"
        );
    }
}

#[test]
fn an_infinite_map_is_the_box_round_its_chunks() {
    let chunk = |x, y, csv| format!(r#"<chunk x="{x}" y="{y}" width="2" height="1">{csv}</chunk>"#);
    let (one, other) = (chunk(-4, -2, "1,0"), chunk(0, -1, "0,0"));
    let map = format!(
        r#"<map infinite="1" width="99" height="99" tilewidth="16" tileheight="8">
            <layer><data encoding="csv">{one}</data></layer><layer><data encoding="csv">{other}</data></layer>
            <layer width="99" height="99"><data encoding="csv"/></layer>
            <objectgroup><object type="Player" x="-8" y="-4"/></objectgroup></map>"#
    );
    let imported = import(&["any"], &[("", &map)]).unwrap();
    assert_eq!(
        (picture(&imported), imported.placement.origin()),
        ("#...../...P..".into(), Cell::new(-4, -2))
    );

    let (down, start) = (imported.placement, Cell::new(3, 1));
    assert_eq!(down.cell_center(start), Vec2::new(-8.0, -4.0));
    let up = down.with_y_up(100.0);
    assert_eq!(
        (up.cell_center(start), up.cell_at(Vec2::new(-1.0, 101.0))),
        (Vec2::new(-8.0, 104.0), start)
    );
    assert_eq!(up.velocity_to_pixels(Vec2::new(1.0, 2.0)), Vec2::new(16.0, -16.0));
}

#[test]
fn layers_count_when_hidden_or_grouped_and_rules_add_up() {
    let grouped = format!(
        r#"<group name="Ω" visible="0"><group name="b">{}</group></group>"#,
        layer("壁 &amp; x=y", "1,2,0,0")
    );
    let map = tmx(4, 1, &(grouped + &layer("floor", "3,3,3,0")));
    for rule in ["layer:壁 & x=y", "layer:Ω", "layer:Ω/b/壁 & x=y"] {
        assert_eq!(walls(&[rule], &map), "##..");
    }
    assert_eq!(walls(&["layer:壁 & x=y=2,9"], &map), ".#..");
    let imported = import(&["tile:1", "tile:7", "!layer:floor"], &[("", &map)]).unwrap();
    let counts: Vec<_> = imported
        .walls
        .iter()
        .chain(&imported.floor)
        .map(|count| format!("{} {}", count.rule, count.cells))
        .collect();
    assert_eq!(
        (picture(&imported), counts.join(", ")),
        ("#..#".into(), "tile:1 1, tile:7 0, layer:floor 3".into())
    );
}

#[test]
fn tilesets_of_every_form_give_properties_and_shapes() {
    let xml = r#"<tile id="0"><properties><property name="solid" type="bool" value="true"/></properties></tile>
        <tile id="1"><properties><property name="solid" value="false"/></properties><objectgroup><object/></objectgroup></tile>
        <tile id="2"><properties><property name="solid">true</property></properties><objectgroup/></tile>"#;
    let shape = json!({ "objects": [{}] });
    let solid = |value| json!([{ "name": "solid", "value": value }]);
    let new = json!({ "tiles": [{ "id": 0, "properties": solid(json!(true)) }, { "id": 1, "objectgroup": shape }, { "id": 2, "properties": solid(json!("true")) }] });
    let old = json!({ "tiles": { "1": { "objectgroup": shape } }, "tileproperties": { "0": { "solid": true }, "2": { "solid": "true" } } });
    let (external, new, old) =
        (format!("<tileset>{xml}</tileset>"), new.to_string(), old.to_string());
    let reference = r#"<tileset firstgid="5" source=".\sets\..\..\art\a.tsx"/>"#;
    for (tileset, file) in [
        (&*format!(r#"<tileset firstgid="5">{xml}</tileset>"#), ""),
        (reference, &external),
        (reference, &new),
        (reference, &old),
    ] {
        let map = tmx(
            4,
            1,
            &format!(r#"<tileset firstgid="1" name="other"/>{tileset}{}"#, layer("a", "1,5,6,7")),
        );
        let pictures = [&["property:solid"][..], &["shape"], &[]]
            .map(|rules| picture(&import(rules, &[("", &map), ("../art/a.tsx", file)]).unwrap()));
        assert_eq!(pictures, [".#.#", "..#.", ".#.#"], "{file}");
    }
}

#[test]
fn each_form_of_object_covers_the_centres_inside_it() {
    for (attributes, inside, expected) in [
        (r#"x="5" y="5" width="20" height="10""#, "", "##.../...../....."),
        (r#"x="30" y="0" width="30" height="10" rotation="90""#, "", "..#../..#../..#.."),
        (r#"x="5" y="-2" width="40" height="10" rotation="45""#, "", "#..../.#.../..#.."),
        (r#"x="0" y="0" width="50" height="30""#, "<ellipse/>", ".###./#####/.###."),
        (
            r#"x="40" y="-10" width="50" height="30" rotation="90""#,
            "<ellipse/>",
            ".###./.###./.###.",
        ),
        (r#"x="0" y="4.5" width="50" height="21""#, "<capsule/>", ".###./#####/.###."),
        (
            r#"x="10" y="0""#,
            r#"<polygon points="0,0 40,0 40,30 30,30 30,10 10,10 10,30 0,30"/>"#,
            ".####/.#..#/.#..#",
        ),
        (r#"gid="2147483649" x="10" y="20" width="20" height="10""#, "", "...../.##../....."),
        (r#"gid="1" x="10" y="20""#, "", "...../.#.../....."),
        (r#"gid="9" x="25" y="15" width="30" height="10""#, "", "...../.###./....."),
    ] {
        let tilesets = r#"<tileset firstgid="1" tilewidth="10" tileheight="10"/><tileset firstgid="9" objectalignment="center"/>"#;
        let map = tmx(
            5,
            3,
            &format!(
                r#"{tilesets}<objectgroup name="a"><object class="rock" {attributes}>{inside}</object></objectgroup>"#
            ),
        );
        assert_eq!(
            [walls(&["objects:rock"], &map), walls(&["layer:a"], &map)],
            [expected; 2],
            "{attributes}"
        );
    }
}

#[test]
fn objects_take_from_their_templates_and_tiles_and_move_with_their_groups() {
    let objects = r#"<object template="t/rock.tx" x="0" y="10"/><object template="t/rock.tx" x="0" y="20" width="20"/>
        <object template="t/rock.tx" type="bush" x="20" y="10"/>"#;
    let map = tmx(
        4,
        2,
        &format!(r#"<group offsetx="4"><objectgroup offsetx="6">{objects}</objectgroup></group>"#),
    );
    let xml = r#"<template><tileset firstgid="3" source="set.json"/><object gid="4" width="10" height="10"/></template>"#;
    let json = r#"{"tileset": {"firstgid": 3, "source": "set.json"}, "object": {"gid": 4, "width": 10, "height": 10}}"#;
    for template in [xml, json] {
        let files = [
            ("", &*map),
            ("t/rock.tx", template),
            ("t/set.json", r#"{"tiles": [{"id": 1, "type": "rock"}]}"#),
        ];
        assert_eq!(picture(&import(&["objects:rock"], &files).unwrap()), ".#../.##.");
    }
}

#[test]
fn a_file_from_windows_or_in_utf_16_reads_the_same() {
    let map = format!(
        "\u{feff}<?xml version='1.0'?>\r\n<!-- a -->\r\n{}",
        tmx(2, 1, &layer("Столкновения", "1,\r\n0"))
    );
    let wide: Vec<u8> = map.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [map.as_bytes(), &wide] {
        let importer = Importer::new().with_walls("layer:Столкновения".parse().unwrap());
        assert!(Importer::is_for(bytes));
        assert_eq!(picture(&importer.read(bytes, |_| unreachable!()).unwrap()), "#.");
    }
    let banner = format!("<!--\n########\n-->{}", tmx(2, 1, ""));
    assert!(Importer::is_for(banner.as_bytes()));
    for title in ["<Vault>", "<map>", "<?xml", "<!-- a", "{\"a\": 1}"] {
        for rest in ["#P.G#", "; a comment\n#P.G#\n; {}", "##P?G##"] {
            assert!(!Importer::is_for(format!("{title}\n{rest}").as_bytes()), "{title} {rest}");
        }
    }
}

#[test]
fn with_no_rule_an_obvious_name_is_taken_and_otherwise_the_choices_are_listed() {
    let guess = |layers: &[(&str, &str)]| {
        let map = tmx(3, 1, &layers.iter().map(|(name, csv)| layer(name, csv)).collect::<String>());
        let choices = |error: watchkeep_levels::ImportError| {
            error
                .candidates
                .iter()
                .map(|count| format!("{} {}", count.rule, count.cells))
                .collect::<Vec<_>>()
                .join(", ")
        };
        import(&[], &[("", &map)])
            .map(|imported| (picture(&imported), imported.notes.concat()))
            .map_err(choices)
    };
    let (picture, note) =
        guess(&[("Walls", "1,1,0"), ("COLLISION_2", "0,0,1"), ("Solid", "0,0,0")]).unwrap();
    assert!(picture == "..#" && note.contains("layer:COLLISION_2"));
    assert_eq!(guess(&[("Walls", "1,1,0"), ("Ground", "1,1,1")]).unwrap().0, "##.");
    assert_eq!(
        guess(&[("Solid", "1,1,0"), ("Collides", "0,0,1"), ("a", "0,1,0")]),
        Err("layer:Solid 2, layer:Collides 1".into())
    );
    assert_eq!(guess(&[("a", "0,1,0")]), Err("layer:a 1".into()));

    let own_rules = r#"<properties><property name="walls" value="tile:1; tile:3"/></properties>"#;
    assert_eq!(walls(&[], &tmx(3, 1, &(layer("Solid", "1,2,3") + own_rules))), "#.#");
}

#[test]
fn a_group_of_tiles_and_rectangles_is_found_by_its_name() {
    let rectangles = r#"<objectgroup><object x="10" width="10" height="10"/></objectgroup>"#;
    let group = format!(r#"<group name="Collision">{}{rectangles}</group>"#, layer("a", "1,0,0"));
    assert_eq!(walls(&[], &tmx(3, 1, &(group + &layer("Walls", "0,0,1")))), "##.");
}
