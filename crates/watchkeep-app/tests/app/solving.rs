//! `solve`, `report`, `generate`, and the requirements of `check`.

use std::fs;

use serde_json::json;

use crate::support::Folder;

#[test]
fn solve_has_three_answers_with_their_exit_codes() {
    let folder = Folder::with(&[("race.txt", "A.........S.P.G")]);
    for (args, code, status, moves) in [
        ("race.txt", 0, "solved", json!("RR")),
        ("race.txt --ghost", 1, "unsolvable", json!(null)),
        ("lure --max-turns 27", 1, "unsolvable", json!(null)),
        ("lure --max-states 10", 3, "unknown", json!(null)),
    ] {
        let output = folder.run(&format!("solve {args} --json"));
        assert_eq!(
            (output.code, &output.json()["status"], &output.json()["moves"]),
            (code, &json!(status), &moves)
        );
    }
    let solved = folder.run("solve pebble --ghost --json").json();
    let moves = solved["moves"].as_str().unwrap();
    assert_eq!(
        folder.run(&format!("run sentry pebble --moves {moves} --json")).json()["outcome"],
        "won"
    );
    assert!(
        solved["shortest"] == true && solved["states"].as_u64() > Some(0) && moves.contains('T')
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_search_with_an_honest_answer() {
    use std::io::{BufRead, BufReader};
    // The short row's warning shows that it has begun.
    let room = "~~~#..........\n~~~#.########.\n~~P#.########.\n##.#.########.\n##...########.\n############AS\n#############G\n#";
    let folder = Folder::with(&[("room.txt", room)]);
    let mut child =
        folder.command("solve room.txt --ghost --json --max-states 999999999").spawn().unwrap();
    let mut errors = BufReader::new(child.stderr.take().unwrap());
    errors.read_line(&mut String::new()).unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(3)
            && String::from_utf8_lossy(&output.stdout).contains("unknown"),
        "{output:?}"
    );
}

#[test]
fn a_report_comes_as_words_json_and_a_picture() {
    let folder = Folder::with(&[("a.txt", "P.G#S.A")]);
    let report = folder.run("report a.txt --json --png a.png").json();
    assert_eq!(
        (&report["par"], &report["trivial"], &report["ghost"]["status"]),
        (&json!(2), &json!(true), &json!("solved"))
    );
    assert_eq!(
        (&report["watched"][0][5], &report["idle_guards"], &report["win_rate"]),
        (&json!(1.0), &json!([[4, 0]]), &json!(1.0))
    );
    assert!(
        folder.run("report a.txt").stdout.contains("Trivial: walking straight to the gem wins.")
    );

    let png = std::io::Cursor::new(fs::read(folder.0.path().join("a.png")).unwrap());
    let mut reader = png::Decoder::new(png).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let is_red = |cell: usize| {
        let at = 4 * (5 * width + (width - 7 * 40) / 2 + 40 * cell + 20);
        pixels[at] > pixels[at + 2]
    };
    assert_eq!([is_red(1), is_red(5)], [false, true]);
}

#[test]
fn check_asserts_the_solvers_answers_over_a_folder() {
    let folder =
        Folder::with(&[("easy.txt", "P.G#S.A"), ("lost.txt", "P.AS...G"), ("notes.md", "?")]);
    assert_eq!(folder.run("check .").code, 0);
    let output =
        folder.run("check . --require ghost,not-trivial,no-idle-guards --min-par 3 --json");
    let causes: Vec<_> = output.json()["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|problem| format!("{}: {}", problem["file"], problem["message"]).replace('"', ""))
        .collect();
    assert_eq!(
        (output.code, causes),
        (
            1,
            [
                "./easy.txt: it can be won by walking straight to the gem: RR",
                "./easy.txt: it can be won within 2 turns: RR",
                "./easy.txt: removing the sentry at (4, 0) changes nothing",
                "./lost.txt: it cannot be won unseen",
            ]
            .map(String::from)
            .into()
        )
    );
    let code = |flags: &str| folder.run(&format!("check lure {flags}")).code;
    assert_eq!(
        [
            code("--max-par 28 --min-win-rate 90"),
            code("--max-par 27"),
            code("--require winnable --max-states 5")
        ],
        [0, 1, 3]
    );
}

#[test]
fn a_generated_level_passes_the_checks() {
    let folder = Folder::with(&[]);
    let printed = folder.run("generate --seed 4 --size 13x9 --difficulty easy").stdout;
    folder.run("generate --seed 4 --size 13x9 --difficulty easy -o a.txt");
    assert_eq!(fs::read_to_string(folder.0.path().join("a.txt")).unwrap(), printed);
    assert_eq!(folder.run("check a.txt --require ghost,not-trivial").code, 0);
    folder.run("generate --size 8x200").assert_refused("from 9 to 99");
}

#[test]
fn a_report_on_a_small_budget_counts_the_straight_walk_as_a_win() {
    let folder = Folder::with(&[("a.txt", "P...........G\n.###########.\n......S.....A\n")]);
    let output = folder.run("report a.txt --max-states 14");
    assert_eq!(output.code, 0);
    assert!(output.stdout.contains("Par: 12 turns.\nUnseen: 12 turns.\nTrivial"), "{output:?}");
    assert_eq!(folder.run("check a.txt --require winnable,ghost --max-states 14").code, 0);
}

#[test]
fn a_report_says_which_route_each_win_rate_is_for() {
    let level =
        "A#...........\n.#.#########.\n.#.#########.\n.#P........G.\n.#####.######\n......S######";
    let folder = Folder::with(&[("a.txt", level)]);
    let words = folder.run("report a.txt").stdout;
    assert!(
        words.contains("follows the unseen win") && words.contains("is a different route"),
        "{words}"
    );
    assert!(folder.run("report a.txt --json").json()["straight_win_rate"].as_f64().unwrap() > 0.5);
    assert!(!folder.run("report lure").stdout.contains("different route"));
}
