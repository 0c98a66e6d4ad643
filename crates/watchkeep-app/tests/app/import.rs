//! `import`, and maps from other editors wherever a level is taken.

use std::fs;

use serde_json::json;

use crate::support::Folder;

/// The one in the guide.
fn yard() -> &'static str {
    crate::docs::blocks(include_str!("../../../../docs/import.md"), "xml")[0]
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
        ("sentry unnamed.tmx", "with `watchkeep import` and a rule such as --walls"),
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
