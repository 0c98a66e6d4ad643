use serde_json::json;

use crate::support::Folder;

fn maps() -> Folder {
    Folder::with(&[
        ("example.txt", "....\n..#.\n..#.\n....\n"),
        ("split.txt", "..#.\n"),
        ("mud.txt", ".9.\n"),
        ("gaps.txt", "......\n......\n.###..\n......\n......\n"),
        ("yard.map", "type octile\nheight 2\nwidth 3\nmap\n.GT\nS..\n"),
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
fn each_flag_changes_the_answer_as_it_says() {
    for (args, code, status, cost, end) in [
        ("yard.map --to 2,1", 0, "found", json!(3), json!([2, 1])),
        (
            "yard.map --to 2,1 --diagonal",
            0,
            "found",
            json!(1.0 + std::f64::consts::SQRT_2),
            json!([2, 1]),
        ),
        ("split.txt --to 3,0 --partial", 1, "partial", json!(1), json!([1, 0])),
        ("split.txt --to 3,0 --partial --astar", 1, "partial", json!(1), json!([1, 0])),
        ("split.txt --to 1,0 --partial", 0, "found", json!(1), json!([1, 0])),
        ("split.txt --to 3,0 --within 2", 0, "found", json!(1), json!([1, 0])),
        ("split.txt --to 1,0 --budget 1", 1, "out_of_budget", json!(null), json!(null)),
        ("gaps.txt --to 0,3 --size 2", 0, "found", json!(11), json!([0, 3])),
        ("gaps.txt --to 0,3 --size 2 --astar", 0, "found", json!(11), json!([0, 3])),
        ("gaps.txt --to 0,4 --size 2", 1, "unreachable", json!(null), json!(null)),
    ] {
        let output = maps().run(&format!("path {args} --from 0,0 --json"));
        let answer = output.json();
        let last = answer["path"].as_array().unwrap().last().cloned().unwrap_or_default();
        assert_eq!(
            (output.code, &answer["status"], &answer["cost"], last),
            (code, &json!(status), &cost, end),
            "{args}"
        );
    }
}

#[test]
fn smoothing_adds_waypoints() {
    let answer = maps().run("path gaps.txt --from 0,0 --to 5,1 --smooth 0.4 --json").json();
    assert_eq!(answer["waypoints"], json!([[0.5, 0.5], [5.5, 1.5]]));
}

#[test]
fn people_are_told_why_the_goal_was_not_reached() {
    for (args, verdict) in [
        (
            "split.txt --to 2,0 --partial",
            "Partial: b (2, 0) is a wall. The nearest cell is (1, 0): 1 step, cost 1.",
        ),
        (
            "gaps.txt --to 5,0 --size 2",
            "Unreachable: a body 2 cells wide does not fit at b (5, 0).",
        ),
    ] {
        let told = maps().run(&format!("path {args} --from 0,0")).stdout;
        assert!(told.contains(verdict), "{told}");
    }
}

#[test]
fn impossible_ends_are_refused() {
    for (ends, cause) in [
        ("--from 2,0 --to 0,0", "--from: (2, 0) is a wall"),
        ("--from -1,0 --to 0,0", "--from: (-1, 0) is outside the map, which is 4 × 1"),
        ("--from 0,0 --to 0,1", "--to: (0, 1) is outside the map"),
        ("--from 0 --to 0,0", "two whole numbers"),
        ("--from 0,0 --to 1,0 --size 2", "--from: a body 2 cells wide does not fit"),
        ("--from 0,0 --to 1,0 --size 0", "a whole number from 1 to 255"),
        ("--from 0,0 --to 1,0 --within -1", "a number from 0 up"),
        ("--from 0,0 --to 1,0 --smooth 0.6", "--smooth: the radius is 0.6,"),
        ("--from 0,0 --to 1,0 --astar --diagonal", "cannot be used with"),
    ] {
        maps().run(&format!("path split.txt {ends}")).assert_refused(cause);
    }
}
