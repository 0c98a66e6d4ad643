use serde_json::json;

use crate::support::Folder;

fn room() -> Folder {
    Folder::with(&[("room.txt", "....\n.#..\n....\n")])
}

#[test]
fn the_floor_in_sight_and_in_range_is_listed_and_drawn() {
    let output = room().run("sight room.txt --from 0,1 --radius 2 --json");
    assert_eq!(
        (output.code, output.json()),
        (0, json!({ "visible": [[0, 0], [1, 0], [0, 1], [0, 2], [1, 2]] }))
    );
    let drawn = room().run("sight room.txt --from 0,0 --radius 3").stdout;
    assert!(drawn.starts_with("a***\n*#..\n*...\n"), "{drawn}");
}

#[test]
fn a_facing_narrows_the_view_to_a_cone() {
    let seen =
        room().run("sight room.txt --from 0,1 --radius 9 --facing 0,-1 --angle 60 --json").json();
    assert_eq!(seen["visible"], json!([[0, 0], [0, 1]]));
}

#[test]
fn impossible_looks_are_refused() {
    for (args, cause) in [
        ("--from 1,1 --radius 2", "--from: (1, 1) is a wall"),
        ("--from 4,0 --radius 2", "--from: (4, 0) is outside the map"),
        ("--from 0,0 --radius -2", "a number from 0 up"),
        ("--from 0,0 --radius nan", "a number from 0 up"),
        ("--from 0,0 --radius 2 --facing 0,0", "not both 0"),
        ("--from 0,0 --radius 2 --angle 30", "--facing"),
    ] {
        room().run(&format!("sight room.txt {args}")).assert_refused(cause);
    }
}
