//! `import`, and maps from other editors wherever a level is taken.

use std::fs;

use serde_json::json;

use crate::support::{Folder, finish};

/// The one in the guide.
fn yard() -> &'static str {
    crate::docs::blocks(include_str!("../../../../docs/reference/import.md"), "xml")[0]
}

#[test]
fn the_map_in_the_guide_has_a_guard_who_patrols() {
    let folder = Folder::with(&[("yard.tmx", yard())]);
    let run = folder.run(&format!("run sentry yard.tmx --moves {} --json", ".".repeat(20)));
    assert!(run.stderr.contains("layer:Collision was taken"), "{run:?}");
    assert_eq!(run.json()["turns"][19]["sentries"][0]["at"], json!([4, 4]));
    assert_eq!(folder.run("path yard.tmx --from 0,2 --to 8,2 --json").json()["cost"], 12);
    assert_eq!(folder.run("check yard.tmx").code, 0);
}

#[test]
fn import_reports_and_writes_a_level() {
    let folder = Folder::with(&[("yard.tmx", yard())]);
    let report = folder
        .run("import yard.tmx --walls any tile:9 --map Gem=nothing --gem 4,2 -o yard.txt --json")
        .json();
    assert_eq!(
        (&report["width"], &report["height"], &report["origin"]),
        (&json!(9), &json!(5), &json!([0, 0]))
    );
    assert_eq!(
        (&report["rows"][2], &report["placed"]),
        (&json!(".###.###."), &json!({ "start": 1, "guard": 1, "route": 1 }))
    );
    assert_eq!([0, 1].map(|rule| report["rules"][rule]["cells"].clone()), [18, 0]);
    assert!(fs::read_to_string(folder.0.path().join("yard.txt")).unwrap().contains("P###G###."));
    assert_eq!(folder.run("check yard.txt").stdout, "yard.txt: ok\n");
}

#[test]
fn each_slip_is_refused_with_its_cause() {
    let (unnamed, lacking) = (
        yard().replace("Collision", "Bob's &#27;rocks"),
        yard().replace("<layer", "<tileset source='art\\a.tsx'/><layer"),
    );
    let folder = Folder::with(&[
        ("yard.tmx", yard()),
        ("unnamed.tmx", &unnamed),
        ("lacking.tmx", &lacking),
        ("cut.tmj", "{\"layers\": [\n"),
    ]);
    for (args, cause) in [
        ("import unnamed.tmx", r"--walls 'layer:Bob'\''s \u{1b}rocks'"),
        ("sentry unnamed.tmx", "give a rule such as --walls"),
        ("import lacking.tmx", "lacking.tmx: error: the tileset art/a.tsx cannot be read"),
        ("import cut.tmj", "the file ends too soon"),
        ("import yard.tmx --walls rocks", "a rule is one of"),
        ("import yard.tmx --map Orc=boss", "a purpose is one of"),
        ("import yard.tmx --start 1,1", "--start: (1, 1) is a wall"),
        ("import yard.tmx -o yard.tmx", "the file that is being read"),
        ("import yard.tmx -o unnamed.tmx", "it belongs to another program"),
    ] {
        folder.run(args).assert_refused(cause);
    }
}

#[test]
fn the_project_is_found_beside_or_above_the_map() {
    let project =
        r#"{"propertyTypes": [{"name": "Rock", "members": [{"name": "solid", "value": true}]}]}"#;
    let map = yard().replace(r#"name="Collision""#, r#"class="Rock""#);
    let folder =
        Folder::with(&[("a.tiled-project", project), ("yard.tmx", &map), ("none.json", "{}")]);
    let deep = folder.0.path().join("maps/old");
    fs::create_dir_all(&deep).unwrap();
    fs::write(deep.join("yard.tmx"), &map).unwrap();
    for file in ["yard.tmx", "maps/old/yard.tmx"] {
        assert_eq!(folder.run(&format!("import {file} --json")).json()["rows"][2], ".###.###.");
        assert_eq!(folder.run(&format!("check {file}")).code, 0);
    }
    assert_eq!(finish(folder.command("import yard.tmx").current_dir(&deep), "").code, 0);
    folder.run("import yard.tmx --project none.json").assert_refused("a rule must say");

    fs::write(folder.0.path().join("b.tiled-project"), "{").unwrap();
    assert!(folder.run("check yard.tmx").stderr.contains("only the first was read"));
    folder.run("import yard.tmx --project b.tiled-project").assert_refused("b.tiled-project:1:");
}

#[test]
fn a_thin_wall_is_reported_wherever_the_map_is_used_and_subdividing_keeps_it() {
    let fence = r#"<object type="Solid" x="64" y="32" width="16" height="2"/></objectgroup>"#;
    let folder = Folder::with(&[("yard.tmx", &yard().replace("</objectgroup>", fence))]);
    assert!(
        folder.run("path yard.tmx --from 4,0 --to 4,4").stderr.contains("covers no cell's centre")
    );
    assert!(folder.run("import yard.tmx").stdout.contains("--subdivide N"));
    let finer = folder.run("import yard.tmx --subdivide 2 --json").json();
    assert_eq!((&finer["rows"][4], &finer["left_out"]), (&json!("..##############.."), &json!([])));
}

#[test]
fn a_gem_on_a_wall_is_named_as_that() {
    let folder = Folder::with(&[("yard.tmx", &yard().replace(r#"x="136""#, r#"x="120""#))]);
    for command in ["check yard.tmx", "solve yard.tmx", "import yard.tmx"] {
        let output = folder.run(command);
        let said = output.stdout + &output.stderr;
        assert!(
            said.contains("(7, 2) cannot be placed: it is in a wall") && !said.contains("no gem"),
            "{said}"
        );
    }
}

#[test]
fn a_title_that_begins_as_another_format_does_is_still_a_title() {
    for title in [
        "<map of the keep>",
        "<?xml",
        "{\"a\"}",
        "WKEEP",
        "WKEEPREC 2",
        "type octile",
        "map 1",
        "[states.a]",
    ] {
        let folder = Folder::with(&[("a.txt", &format!("{title}\n#P.G#\n"))]);
        assert_eq!(folder.run("check a.txt").stdout, "a.txt: ok\n", "{title}");
        assert_eq!(folder.run("run sentry a.txt --moves RR --json").json()["outcome"], "won");
        assert_eq!(
            folder.run("generate --size 11x11 --difficulty easy -o a.txt").code,
            0,
            "{title}"
        );
    }
}

#[test]
fn every_command_that_takes_a_level_takes_the_flags() {
    let map = yard().replace("Collision", "Rocks").replace("Gem", "Chest");
    let folder = Folder::with(&[("yard.tmx", &map), ("plain.txt", "P.G")]);
    for command in [
        "sentry yard.tmx",
        "run sentry yard.tmx --moves R",
        "solve yard.tmx --max-states 20",
        "report yard.tmx --max-states 20",
        "path yard.tmx --from 0,0 --to 8,4",
        "sight yard.tmx --from 0,0 --radius 3",
        "trial yard.tmx --episodes 1",
        "check yard.tmx",
    ] {
        assert!(folder.run(command).stderr.contains("--walls layer:Rocks"), "{command}");
        let output = folder.run(&format!("{command} --walls layer:Rocks --map Chest=gem"));
        assert!(matches!(output.code, 0 | 3), "{command}: {output:?}");
    }
    let finer = folder.run("path yard.tmx --from 0,0 --to 17,9 --walls any --subdivide 2 --json");
    assert_eq!(finer.json()["cost"], 26);
    let moved = folder.run("run sentry yard.tmx --moves D --walls any --gem 0,3 --json");
    assert_eq!(moved.json()["outcome"], "won");
    assert_eq!(folder.run("check . --walls any --map Chest=gem").code, 0);
    folder.run("solve plain.txt --subdivide 2").assert_refused("this is no Tiled or LDtk file");
}

#[test]
fn the_json_lists_every_object() {
    let chest = r#"<object id="7" type="Chest" name="old" x="64" y="64" width="16" height="8"><properties>
        <property name="gold" type="int" value="12"/><property name="code" value="007"/>
        <property name="owner" type="object" value="3"/></properties></object></objectgroup>"#;
    let folder = Folder::with(&[("yard.tmx", &yard().replace("</objectgroup>", chest))]);
    let objects = folder.run("import yard.tmx --json").json()["objects"].clone();
    let classes = Vec::from_iter(objects.as_array().unwrap().iter().map(|it| it["class"].clone()));
    assert_eq!(classes, ["Player", "Gem", "Guard", "Route", "Chest"]);
    let expected = json!({
        "id": "7", "class": "Chest", "name": "old", "layer": "Cast", "level": "", "purpose": null,
        "at": [4, 4], "position": [4.5, 4.25], "pixels": [72, 68],
        "shape": "rectangle", "points": [[4, 4], [5, 4], [5, 4.5], [4, 4.5]],
        "properties": { "gold": 12, "code": "007", "owner": "3" },
    });
    assert_eq!(objects[4], expected);
}

#[test]
fn a_world_is_played_as_floors_and_its_patterns_find_the_maps_beside_it() {
    let map = |objects: &str| {
        format!(
            r#"<map width="4" height="1" tilewidth="8" tileheight="8"><layer name="Walls"><data>1,0,0,0</data></layer>
            <objectgroup>{objects}<object type="Stairs" x="28" y="4"/></objectgroup></map>"#
        )
    };
    let world = r#"{"patterns": [{"regexp": "m(\\d)(\\d)", "multiplierX": 32}], "type": "world"}"#;
    let [first, second] =
        ["Player", "Gem"].map(|it| map(&format!(r#"<object type="{it}" x="12" y="4"/>"#)));
    let folder = Folder::with(&[("a.world", world), ("m00.tmx", &first), ("m10.tmx", &second)]);
    assert_eq!(folder.run("import a.world --json").json()["rows"], json!(["#...#..."]));

    let report = folder.run("import a.world --world floors --json").json();
    assert_eq!(
        (&report["floors"][1]["name"], &report["links"][0]["to"]),
        (&json!("m10"), &json!([3, 0, 1]))
    );
    assert_eq!(report["objects"][2]["at"], json!([1, 0, 1]));
    let shown = folder.run("import a.world --world floors --gem 2,0,1 -o a.txt").stdout;
    assert!(
        shown.contains("Floor 1: m10\n#.G>") && shown.contains("stairs from (3, 0) to"),
        "{shown}"
    );
    for level in ["a.txt", "a.world --world floors"] {
        assert_eq!(folder.run(&format!("solve {level} --json")).json()["status"], "solved");
    }
    folder.run("import a.world --gem 2,0,1").assert_refused("--gem: there is no floor 1");
}
