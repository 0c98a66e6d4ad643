use serde_json::json;

use crate::support::Folder;

fn maps() -> Folder {
    Folder::with(&[
        ("example.txt", "....\n..#.\n..#.\n....\n"),
        ("split.txt", "..#.\n"),
        ("mud.txt", ".9.\n"),
    ])
}

#[test]
fn the_worked_example_gives_its_path_and_closing_order() {
    let output = maps().run("path example.txt --from 0,1 --to 3,1 --astar --json");
    let expected = json!({
        "status": "found",
        "cost": 5,
        "path": [[0, 1], [1, 1], [1, 0], [2, 0], [3, 0], [3, 1]],
        "closed": [[0, 1], [1, 1], [1, 2], [1, 0], [2, 0], [3, 0], [3, 1]],
    });
    assert_eq!((output.code, output.json()), (0, expected));
    let drawn = maps().run("path example.txt --from 0,1 --to 3,1 --astar").stdout;
    assert!(drawn.starts_with(".***\na*#b\n.x#.\n....\n"), "{drawn}");
}

#[test]
fn the_cost_counts_dear_floor() {
    assert_eq!(maps().run("path mud.txt --from 0,0 --to 2,0 --json").json()["cost"], 10);
}

#[test]
fn a_goal_behind_or_in_a_wall_is_unreachable() {
    for goal in ["3,0", "2,0"] {
        let output = maps().run(&format!("path split.txt --from 0,0 --to {goal} --json"));
        assert_eq!(
            (output.code, output.json()),
            (1, json!({ "status": "unreachable", "cost": null, "path": [] }))
        );
    }
}

#[test]
fn impossible_ends_are_refused() {
    for (ends, cause) in [
        ("--from 2,0 --to 0,0", "--from: (2, 0) is a wall"),
        ("--from -1,0 --to 0,0", "--from: (-1, 0) is outside the map, which is 4 × 1"),
        ("--from 0,0 --to 0,1", "--to: (0, 1) is outside the map"),
        ("--from 0 --to 0,0", "two whole numbers"),
    ] {
        maps().run(&format!("path split.txt {ends}")).assert_refused(cause);
    }
}
