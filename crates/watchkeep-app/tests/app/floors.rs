//! The commands on a level with floors and links.

use serde_json::json;

use crate::support::{Folder, finish};

fn tower() -> Folder {
    Folder::with(&[("tower.txt", include_str!("../../../../docs/games/tower.txt"))])
}

#[test]
fn a_path_takes_links_and_names_floors() {
    let folder = tower();
    let found = folder.run("path tower.txt --from 13,2 --to 2,5,1 --json").json();
    assert_eq!(found["path"], json!([[13, 2], [13, 1], [1, 5, 1], [2, 5, 1]]));
    let shown = folder.run("path tower.txt --from 13,2 --to 2,5,1").stdout;
    assert!(shown.contains("Floor 1: Loft") && shown.contains("#>b..#>#..#"), "{shown}");
    for (flags, cause) in [
        ("--from 1,1 --to 1,1,2", "--to: there is no floor 2"),
        ("--from 1,1 --to 1,9", "--to: "),
        ("--from 0,0,1 --to 1,1", "(0, 0)"),
        ("--from 1,1 --to 1,1,1 --partial", "--partial does not work on a level with several"),
    ] {
        folder.run(&format!("path tower.txt {flags}")).assert_refused(cause);
    }
}

#[test]
fn sight_stays_on_the_viewers_floor() {
    let seen = tower().run("sight tower.txt --from 1,5,1 --radius 1 --json").json();
    assert_eq!(seen["visible"], json!([[1, 4], [1, 5], [2, 5]]));
}

#[test]
fn a_win_across_floors_is_found_played_recorded_and_reported() {
    let folder = tower();
    let solved = folder.run("solve tower.txt --max-states 3000 --json").json();
    let moves = solved["moves"].as_str().unwrap();
    let run = folder.run(&format!("run sentry tower.txt --moves {moves} --record a.wkrec --json"));
    let last = run.json()["turns"].as_array().unwrap().last().cloned().unwrap();
    assert_eq!((&run.json()["outcome"], &last["player"]), (&json!("won"), &json!([8, 5, 1])));
    assert_eq!(
        folder.run("replay a.wkrec --verify --gif a.gif --width 200 --from 10 --to 14").code,
        0
    );
    let why = folder.run("why a.wkrec --tick 1 --agent 1 --json").json();
    assert_eq!(
        (&why["profile"]["floor"], &why["sight"][0]["verdict"]),
        (&json!(1), &json!("other_floor"))
    );
    let played = finish(&mut folder.command("sentry tower.txt"), moves).stdout;
    assert!(played.contains("Floor 1: Loft") && played.contains("You won"), "{played}");

    let report = folder.run("report tower.txt --max-states 500 --png a.png --json").json();
    assert_eq!(report["watched_by_floor"][0], report["watched"]);
    assert_eq!(report["watched_by_floor"][1][3].as_array().unwrap().len(), 11);
}
