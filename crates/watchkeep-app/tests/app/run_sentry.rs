use serde_json::json;

use crate::support::{Folder, finish};

const SENTRY: &str = include_str!("../../../watchkeep/behaviors/sentry.toml");

fn race() -> Folder {
    Folder::with(&[
        ("race.txt", "A.S.P~G\n"),
        ("near.toml", &SENTRY.replace("near = 3", "near = 1")),
    ])
}

#[test]
fn json_has_each_turn_and_stops_with_the_game() {
    let folder = race();
    let output = folder.run("run sentry race.txt --moves r.RRR --json");
    assert_eq!((output.code, &*output.stderr), (0, ""));
    let report = output.json();
    assert_eq!(report["outcome"], "lost");
    assert_eq!(
        report["turns"],
        json!([
            { "player": [5, 0], "creak": true, "sentries": [{ "at": [1, 0], "state": "alarm" }] },
            { "player": [5, 0], "creak": false, "sentries": [{ "at": [0, 0], "state": "alarm" }] },
        ])
    );
    let checksum = |moves| {
        folder.run(&format!("run sentry race.txt --moves {moves} --json")).json()["checksum"]
            .clone()
    };
    assert_eq!(report["checksum"], checksum("R."));
    assert_ne!(report["checksum"], checksum("RR"));
}

#[test]
fn no_moves_are_no_turns() {
    let report = race().run("run sentry LURE --moves= --seed 7 --json").json();
    assert_eq!((&report["outcome"], &report["turns"]), (&json!("playing"), &json!([])));
}

#[test]
fn people_get_a_table_and_a_board_with_colour_only_when_it_is_wanted() {
    let folder = race();
    let plain = folder.run("run sentry race.txt --moves RR").stdout;
    for expected in ["(5, 0) creak", "(1, 0) alarm", "A!...~P", "You won"] {
        assert!(plain.contains(expected) && !plain.contains('\u{1b}'), "{plain}");
    }
    let mut command = folder.command("run sentry race.txt --moves RR");
    assert!(finish(command.env("CLICOLOR_FORCE", "1"), "").stdout.contains('\u{1b}'));
    assert_eq!(finish(command.env("NO_COLOR", "1"), "").stdout, plain);
}

#[test]
fn a_behavior_file_drives_the_sentries() {
    let report = race().run("run sentry race.txt --moves R --behavior near.toml --json").json();
    assert_eq!(report["turns"][0]["sentries"], json!([{ "at": [3, 0], "state": "investigate" }]));
}

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let folder = Folder::with(&[
        ("typo.txt", "Title\r\n  #P#\r\n  #G?\r\n"),
        ("bare.txt", "P..\n"),
        ("bad.toml", "version = 1\rstart = 'a'\r[states.a]\rrule = []\r"),
        ("pub.toml", "version = 1\nstart = 'a'\nplaces = ['pub']\n[states.a]"),
    ]);
    for (args, cause) in [
        ("typo.txt --moves R", "typo.txt:3:5: error: unknown character '?'"),
        ("bare.txt --moves R", "bare.txt:1:1: error: there is no gem"),
        ("nowhere --moves R", "the built-in levels are lure, gallery, silence"),
        (". --moves R", "cannot read it"),
        ("lure --moves RRX", "character 3, 'X', is no move"),
        ("lure", "--moves"),
        ("lure --moves R --behavior bad.toml", "bad.toml:4:1: error: unknown field `rule`"),
        (
            "lure --moves R --behavior pub.toml",
            "pub.toml: the behaviour needs a place called \"pub\"",
        ),
        ("lure --moves R --behavior wolf", "the built-in behaviours are: sentry"),
    ] {
        folder.run(&format!("run sentry {args} --json")).assert_refused(cause);
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    for flag in ["", "--json"] {
        let folder = race();
        let mut child = folder
            .command(&format!("run sentry lure --moves {} {flag}", ".".repeat(9000)))
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn the_flag_or_the_level_chooses_guards() {
    let folder = Folder::with(&[
        ("own.txt", "P....SAG\n---\nbehavior = 'guard'\n"),
        ("classic.txt", "P....SAG\n"),
    ]);
    let sentry = |args: &str| {
        folder.run(&format!("run sentry {args} --moves . --json")).json()["turns"][0]["sentries"][0]
            .take()
    };
    assert_eq!(sentry("own.txt"), sentry("classic.txt --behavior guard"));
    assert!(
        sentry("own.txt")["state"] == "patrol"
            && sentry("own.txt")["suspicion"].as_f64() > Some(0.0)
    );
    assert_eq!(sentry("own.txt --behavior sentry"), sentry("classic.txt"));
    assert_eq!(sentry("classic.txt")["state"], "investigate");
}
