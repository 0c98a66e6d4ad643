use serde_json::json;

use crate::support::Folder;

/// Two corridors, of which the upper is shorter and has a door. The gem lies behind a second door.
const FORK: &str = "\
#################
#P..............#
#.#############.#
#.#############.#
#.#############.#
#.#############.#
#...............#
###############.#
###############G#
---
doors = [{ at = [8, 1] }, { at = [15, 7] }]";

/// A guard looks down on the only way to the gem.
const GALLERY: &str = "\
####S####
###...###
P.......G
#A#######
---
behavior = \"guard\"
pebbles = 0
guards = [{ at = [4, 0], facing = \"down\" }]";

const GUNMAN: &str = "\
version = 1
extends = 'guard'
shared.roused = [{ if = { sees = 'anyone' }, enter = 'aim' }]
[states.aim]
on_entry = ['stop', { look = 'lead' }, { task = 'fire' }]
rules = [{ if = { task = 'ended' }, enter = 'patrol' }]";

const SIGNALLER: &str = "\
version = 1
extends = 'guard'
signals = { armed = 0 }
shared.roused = [{ if = { sees = 'anyone', signal = { armed = { above = 0 } } }, do = [{ emit = 'fire' }] }]";

fn folder() -> Folder {
    Folder::with(&[
        ("fork.txt", FORK),
        ("gallery.txt", GALLERY),
        ("gunman.toml", GUNMAN),
        ("signaller.toml", SIGNALLER),
    ])
}

#[test]
fn a_win_is_a_recording_that_replays_and_is_explained() {
    let folder = folder();
    let output = folder.run("playtest camera --ghost --json --record win.wkrec");
    let json = output.json();
    assert_eq!(
        (output.code, &json["status"], &json["touches_sentry"]),
        (0, &json!("solved"), &json!(false))
    );
    let ticks = (json["seconds"].as_f64().unwrap() * 60.0).round();
    assert!(
        folder
            .run("replay win.wkrec --verify")
            .stdout
            .contains(&format!("exactly, for {ticks} ticks"))
    );
    assert!(folder.run("why win.wkrec --tick 20 --agent 0").stdout.contains("the thief"));
    assert_eq!(
        folder.run("playtest camera --ghost --json --record win.wkrec --threads 3").json(),
        json
    );
}

#[test]
fn a_slow_player_takes_longer_and_no_win_is_never_called_unsolvable() {
    let folder = folder();
    let play = |speed| {
        folder.run(&format!("playtest gallery.txt --ghost --json --max-states 150 --speed {speed}"))
    };
    let seconds = |speed| play(speed).json()["seconds"].as_f64().unwrap();
    assert!(seconds(8.0) > 1.3 * seconds(12.0));
    let output = play(1.0);
    let json = output.json();
    assert_eq!(
        (output.code, &json["status"], &json["seconds"]),
        (3, &json!("unknown"), &json!(null))
    );
}

#[test]
fn a_win_through_a_sentry_is_marked_and_can_be_forbidden() {
    let folder = Folder::with(&[("hall.txt", "A..................P....S.G")]);
    let run = |flags| folder.run(&format!("playtest hall.txt --max-states 300 {flags}"));
    let json = run("--json").json();
    assert_eq!([&json["touches_sentry"], &json["routes"][0]["touches_sentry"]], [true, true]);
    assert!(run("").stdout.contains("which --no-touch forbids"));
    assert_eq!(run("--no-touch").code, 3);
}

#[test]
fn routes_are_drawn_and_a_failed_assertion_comes_with_its_recording() {
    let folder = folder();
    let output = folder.run("playtest fork.txt --routes 3 --png routes.png");
    assert!(
        output.stdout.contains("aaaaaaaaa") && output.stdout.contains("bbbbbbbbb"),
        "{output:?}"
    );
    assert!(output.stdout.contains("That includes the door at (15, 7)."), "{output:?}");
    assert!(std::fs::read(folder.0.path().join("routes.png")).unwrap().starts_with(b"\x89PNG"));

    let run =
        |flags: &str| folder.run(&format!("playtest fork.txt --json --record a.wkrec {flags}"));
    assert_eq!(run("--not-without 15,7 --min-routes 2 --min-slack 3").code, 0);
    assert_eq!(run("--min-routes 3").code, 1);
    assert_eq!(
        run("--not-without 8,1 --max-states 1").json()["assertions"][0]["holds"],
        json!(null)
    );
    for cell in ["8,1", "8,6"] {
        let output = run(&format!("--not-without {cell}"));
        let file = output.json()["assertions"][0]["recording"].as_str().unwrap().to_owned();
        assert_eq!(
            (output.code, &file),
            (1, &format!("a-without-{}.wkrec", cell.replace(',', "-")))
        );
        assert_eq!(folder.run(&format!("replay {file} --verify")).code, 0);
    }
}

#[test]
fn no_command_claims_what_depends_on_a_task_or_a_signal_that_is_not_modelled() {
    let folder = folder();
    for (behavior, name, harmless, deadly) in [
        ("gunman", "the task \"fire\"", "--task fire=0.2", "--fatal-task fire=0.2"),
        (
            "signaller",
            "the signal \"armed\"",
            "--signal armed",
            "--signal armed=1 --fatal-event fire",
        ),
    ] {
        for (command, lost) in
            [("solve", 1), ("report", 0), ("check --require winnable", 1), ("playtest", 3)]
        {
            let run = |flags| {
                folder.run(&format!(
                    "{command} gallery.txt --behavior {behavior}.toml --max-states 300 {flags}"
                ))
            };
            let (unsaid, harmless, deadly) = (run(""), run(harmless), run(deadly));
            assert!(unsaid.code == 3 && unsaid.stderr.contains(name), "{command}: {unsaid:?}");
            assert!(harmless.code == 0 && harmless.stderr.is_empty(), "{command}: {harmless:?}");
            assert!(deadly.code == lost && !deadly.stderr.contains(name), "{command}: {deadly:?}");
        }
    }
    let json = folder.run("solve gallery.txt --behavior gunman.toml --json").json();
    assert_eq!(json["missing"], json!([{ "kind": "task", "name": "fire" }]));
    // He is out of sight before a slow shot is fired.
    assert_eq!(folder.run("solve gallery.txt --behavior gunman.toml --fatal-task fire=3").code, 0);
}

#[test]
fn an_assertion_that_may_depend_on_a_task_that_is_not_modelled_is_undecided() {
    let level = FORK.replacen("#.#############.#", "#.######S######.#", 1);
    let level = level
        + "\nbehavior = 'guard'\nalarms = [[2, 6]]\npebbles = 0\nguards = [{ at = [8, 2], facing = 'up' }]";
    let folder = Folder::with(&[("level.txt", &level), ("gunman.toml", GUNMAN)]);
    let run = |flags| {
        let command = format!(
            "playtest level.txt --behavior gunman.toml --max-states 500 --not-without 8,6 {flags}"
        );
        folder.run(&command).code
    };
    assert_eq!([run(""), run("--task fire=1"), run("--fatal-task fire")], [3, 1, 0]);
}

#[test]
fn slips_are_refused() {
    let folder = folder();
    let run = |flags| folder.run(&format!("playtest gallery.txt --behavior gunman.toml {flags}"));
    run("--fatal-task fier").assert_refused("starts a task called \"fier\"");
    run("--task fire=1 --fatal-task fire").assert_refused("given twice");
    run("--task fire=0,5").assert_refused("with a point for decimals");
    run("--signal armed=1").assert_refused("a signal called \"armed\"");
    run("--fatal-event bang").assert_refused("an event called \"bang\"");
    run("--speed -1").assert_refused("from 0.1 to 30");
    run("--not-without 0,0").assert_refused("it is a wall");
    run("--not-without 1,2,1").assert_refused("no such floor");
    run("--record gunman.toml").assert_refused("the file that is being read");
    folder.run("check gallery.txt --task fire").assert_refused("something to prove");
}
