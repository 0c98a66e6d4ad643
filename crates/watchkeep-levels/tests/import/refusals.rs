use watchkeep::Random;
use watchkeep_levels::{Importer, Rule, WorldLayout};

use crate::tiled::packed;
use crate::{furnishing, import, layer, ldtk, tmx};

#[test]
fn each_fault_is_named_with_its_file() {
    let plain = tmx(2, 1, &layer("a", "1,0"));
    let with = |more: &str| tmx(2, 1, &(layer("a", "1,0") + more));
    let data = |compression: &str, data: &str| {
        tmx(
            2,
            1,
            &format!(
                r#"<layer name="a"><data encoding="base64" compression="{compression}">{data}</data></layer>"#
            ),
        )
    };
    for (rule, map, cause) in [
        (
            "any",
            with(r#"<tileset source="gone.tsx"/>"#),
            "the tileset gone.tsx cannot be read: not there",
        ),
        ("any", with(r#"<tileset source="bad.tsx"/>"#), "bad.tsx:2:1: "),
        (
            "any",
            with(r#"<objectgroup><object template="set.tsx"/></objectgroup>"#),
            "set.tsx: this is no template",
        ),
        ("layer:A", plain.clone(), r#"there is no layer "A"; it has "a""#),
        ("intgrid:a=1", plain.clone(), r#"there is no IntGrid layer "a"; it has none"#),
        ("property:x", plain.clone(), "no tile has that property"),
        ("objects:x", plain.clone(), "no object has that class"),
        ("tile:9", plain.clone(), "no walls: of its cells, tile:9 marks 0"),
        ("!tile:9", plain.clone(), "no floor"),
        (
            "any",
            tmx(2, 1, &layer("a", "1,0,0")),
            r#"layer "a": its data has the wrong length: 3 tiles, where 2 × 1 needs 2"#,
        ),
        ("any", tmx(2, 1, &layer("a", "1,x")), r#"its data holds "x""#),
        ("any", data("", "!!"), "not valid base64"),
        ("any", data("zlib", &packed(&[1, 0], "gzip")), "its zlib data is damaged"),
        ("any", data("lz4", "AAAA"), r#"its compression is "lz4""#),
        ("any", plain.replace("orthogonal", "oblique"), "this map is oblique"),
        ("any", plain.replace("orthogonal", "hexagonal"), "this map is hexagonal"),
        ("any", plain.replace("orthogonal", "staggered"), "isometric (staggered)"),
        ("any", tmx(4097, 1, ""), "from 1 to 4096"),
        ("any", with(&"<group>".repeat(100_000)), "nested more than 128 deep"),
        ("any", format!("{{\"tilewidth\": {}", "[".repeat(100_000)), "line 1"),
        ("any", plain[..plain.len() - 6].into(), "the file ends too soon"),
        ("any", with(&"<a/>".repeat(1_500_000)), "more than 1,500,000"),
        ("any", "<tileset/>".into(), "this is a Tiled tileset"),
        ("any", r#"{"name": "a"}"#.into(), "neither a Tiled map nor an LDtk project"),
        (
            "any",
            ldtk::furnished().replace("[2,0,2,", "[2,"),
            r#"level "Back_yard": layer "Land": its data has the wrong length"#,
        ),
    ] {
        let error = import(
            &[rule],
            &[("", &map), ("bad.tsx", "<tileset>\n</tile>"), ("set.tsx", "<tileset/>")],
        )
        .unwrap_err()
        .to_string();
        assert!(error.contains(cause), "{error}");
    }
    for rule in ["", "layer", "tile:", "tile:a", "any:1", "walls:a"] {
        assert!(rule.parse::<Rule>().is_err(), "{rule}");
    }
}

#[test]
fn unpacking_stops_at_the_layers_own_size() {
    for compression in ["zlib", "gzip", "zstd"] {
        let data = packed(&vec![0; 1 << 20], compression);
        let map = tmx(
            2,
            1,
            &format!(
                r#"<layer><data encoding="base64" compression="{compression}">{data}</data></layer>"#
            ),
        );
        let used = allocation_counter::measure(|| {
            assert!(
                import(&["any"], &[("", &map)])
                    .unwrap_err()
                    .message
                    .contains("more than the 2 tiles")
            );
        });
        assert!(used.bytes_max < 1 << 20, "{compression}: {used:?}");
    }
}

#[test]
fn no_number_in_a_file_can_cause_a_panic() {
    let objects = r#"<tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="0" type="Door"><objectgroup><object x="2" y="2" width="4" height="20" rotation="0"/></objectgroup></tile><tileoffset x="0" y="0"/></tileset>
        <layer name="Art" offsetx="0" offsety="0"><data encoding="csv">1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0</data></layer>
        <objectgroup><object type="Wall" x="0" y="20"><polygon points="0,0 30,2 0,9"/></object></objectgroup><objectgroup offsetx="0">
        <object id="1" type="Guard" x="5" y="5" rotation="0"><polyline points="0,0 20,10 30,0"/></object><object id="2" gid="1" x="20" y="30" width="10" height="20"/>
        <object id="3" type="Guard" x="15" y="25"/><object id="4" type="Route" x="15" y="15"><polygon points="0,0 20,0"/></object>
        <object id="5" type="Light" x="5" y="5" width="30" height="30"><ellipse/></object><object id="6" type="Curtain" x="0" y="0" width="9" height="9"/></objectgroup>"#;
    let infinite = r#"<map infinite="1" tilewidth="8" tileheight="8"><layer name="Solid" offsetx="0"><data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,0</chunk></data></layer></map>"#;
    let court = include_str!("saved/court.tmx")
        .replace("Grass", "Solid")
        .replace("1,1,1,1,1,1,\n", "0,0,0,0,0,0,");
    let stairs = objects.replace("Light", "Stairs").replace("Curtain", "Stairs");
    let world = crate::worlds::world(&[("a", 0, 0), ("b", 60, 10)]);
    let maps = [furnishing::yard(&stairs), court.clone(), infinite.into()];
    let files = [furnishing::yard(objects), ldtk::furnished(), infinite.into(), court, world];
    let numbers = [
        "0",
        "-1",
        "1",
        "0.5",
        "2147483647",
        "-2147483648",
        "4294967295",
        "1e11",
        "-1e11",
        "1e308",
        "NaN",
        "",
        "9223372036854775807",
    ];
    let (mut random, mut opened) = (Random::new(1, 0), 0);
    let mut pick = |count: usize| random.range(0..=count as i32 - 1) as usize;
    let cases = std::env::var("WATCHKEEP_CASES").map_or(3000, |cases| cases.parse().unwrap());
    for _ in 0..cases {
        let mut text = files[pick(files.len())].clone();
        for _ in 0..1 + pick(2) {
            let digits: Vec<_> =
                text.match_indices(|c: char| c.is_ascii_digit()).map(|(at, _)| at).collect();
            let at = digits[pick(digits.len())];
            let number = text[..at].trim_end_matches(|c: char| c.is_ascii_digit()).len()..at + 1;
            text.replace_range(number, numbers[pick(numbers.len())]);
        }
        let importer = [Importer::new(), Importer::new().with_subdivision(2)][pick(2)].clone();
        let layouts = [None, Some(WorldLayout::OneMap), Some(WorldLayout::Floors)];
        let importer = layouts[pick(3)].into_iter().fold(importer, Importer::with_world_layout);
        let map = &maps[pick(maps.len())];
        opened += usize::from(importer.read(text.as_bytes(), |_| Ok(map.clone().into())).is_ok());
    }
    assert!(opened > cases / 10 && opened < cases * 9 / 10, "{opened}");
}
