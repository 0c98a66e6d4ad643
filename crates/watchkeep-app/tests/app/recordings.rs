//! `--save`, `--record`, `resume`, `replay` and `why`.

use std::fs;

use serde_json::json;

use crate::support::{Folder, finish};

const HUNT: [&str; 2] = ["RRDDRRDDDDRRRRRRRRRDDRDURRRU", "ULUDRRRRRRURRRUUUU"];

#[test]
fn a_hunt_goes_on_in_another_process_as_if_it_had_never_stopped() {
    let folder = Folder::with(&[]);
    let whole = folder.run(&format!("run sentry hunt --moves {} --json", HUNT.concat())).json();
    folder.run(&format!("run sentry hunt --moves {} --save a", HUNT[0]));
    let rest =
        folder.run(&format!("resume a --moves {} --json --save a --record r", HUNT[1])).json();
    assert_eq!((&rest["outcome"], &rest["checksum"]), (&json!("won"), &whole["checksum"]));
    assert_eq!(
        rest["turns"].as_array().unwrap()[..],
        whole["turns"].as_array().unwrap()[HUNT[0].len()..]
    );
    assert_eq!(folder.run("resume a --moves UU --json").json()["turns"], json!([]));

    let replay = folder.run("replay r --verify --json");
    assert_eq!(
        (replay.code, &replay.json()["checksum"], &replay.json()["diverged_at"]),
        (0, &whole["checksum"], &json!(null))
    );
    assert_eq!(folder.run("why r --tick 46 --agent 0").code, 0);
}

#[test]
fn a_save_needs_neither_its_level_nor_its_behaviour() {
    let behavior = "version = 1\nstart = 'a'\n[states.a]\nrules = [{ if = { after = 600 }, enter = 'b' }]\n[states.b]";
    let folder = Folder::with(&[("level.txt", "P...G#S.A"), ("own.toml", behavior)]);
    folder.run("run sentry level.txt --behavior own.toml --moves .. --save a");
    ["level.txt", "own.toml"]
        .iter()
        .for_each(|name| fs::remove_file(folder.0.path().join(name)).unwrap());
    let turns = folder.run("resume a --moves .. --json").json()["turns"].clone();
    assert_eq!([0, 1].map(|turn| turns[turn]["sentries"][0]["state"].clone()), ["a", "b"]);
    let typed = finish(&mut folder.command("resume a"), "RRRR\n");
    assert!(typed.stdout.contains("after 6 turns"), "{typed:?}");
}

#[test]
fn the_crows_go_on_with_the_same_ticks_keys_and_hits() {
    let (folder, flight) =
        (Folder::with(&[]), "--autofire --every 100 --json --keys 5:left,250:up");
    let whole = folder.run(&format!("run crows --crows 60 --ticks 400 {flight} --record r")).json();
    let first = folder.run(&format!("run crows --crows 60 --ticks 230 {flight} --save a")).json();
    let rest = folder.run(&format!("resume a --ticks 170 {flight}")).json();
    assert!(first["hits"].as_u64() > Some(0));
    assert_eq!((&rest["checksum"], &rest["hits"]), (&whole["checksum"], &whole["hits"]));
    assert_eq!(rest["frames"].as_array().unwrap()[..], whole["frames"].as_array().unwrap()[2..]);
    assert_eq!(folder.run("replay r --verify --json").json()["checksum"], whole["checksum"]);
}

#[test]
fn why_gives_the_creak_and_the_wall_in_the_way() {
    let folder = Folder::with(&[]);
    folder.run("run sentry lure --moves UUUUDDDD --record r");
    let why = folder.run("why r --tick 6 --agent 0 --json").json();
    assert_eq!(
        (&why["state"], &why["sight"][0]["blocked_by"]),
        (&json!("investigate"), &json!([15, 3]))
    );
    let noise = &why["causes"][1];
    assert_eq!(
        (&noise["kind"], &noise["tick"], &noise["at"]),
        (&json!("noise"), &json!(4), &json!([2, 2]))
    );
    assert_eq!(folder.run("why r --tick 3 --agent 0 --json").json()["causes"], json!([]));
}

#[test]
fn each_slip_is_refused_with_its_cause() {
    let folder = Folder::with(&[("text", "hello")]);
    folder.run("run sentry lure --moves UU --record r --save a");
    let bytes = fs::read(folder.0.path().join("a")).unwrap();
    fs::write(folder.0.path().join("cut"), &bytes[..bytes.len() - 1]).unwrap();
    for (args, cause) in [
        ("resume cut --moves U", "cut: the file is cut short"),
        ("resume r --moves U", "this is a Watchkeep recording, not a Watchkeep save"),
        ("resume a --ticks 3", "give --moves"),
        ("replay text --verify", "this is not a Watchkeep recording"),
        ("replay r", "the debugger needs a window"),
        ("why r --tick 3 --agent 0", "goes from 0 to 2"),
        ("why r --tick 1 --agent 1", "there is no sentry 1 in tick 1"),
        ("run sentry a --moves U", "`watchkeep resume` opens a save"),
        ("run sentry lure --moves U --save b --record b", "the same file"),
        ("replay r --gif ./r", "the file that is being read"),
        ("run sentry text --moves U --save text", "the file that is being read"),
        ("run crows --ticks 1 --json --save nowhere/b", "no such folder"),
        ("run crows --ticks 99999999 --record b", "at most 25000000 agents times ticks"),
    ] {
        folder.run(args).assert_refused(cause);
    }
}

#[test]
fn a_gif_shows_the_thief_walking_from_left_to_right() {
    let folder = Folder::with(&[("level.txt", "P..G")]);
    folder.run("run sentry level.txt --moves RR --record r");
    assert_eq!(folder.run("replay r --gif out.gif --width 160").code, 0);
    let file = fs::File::open(folder.0.path().join("out.gif")).unwrap();
    let mut gif = gif::DecodeOptions::new().read_info(file).unwrap();
    assert_eq!((gif.width(), gif.height()), (160, 40));
    let mut changed_from = Vec::new();
    while let Some(frame) = gif.read_next_frame().unwrap() {
        let changed =
            frame.buffer.iter().enumerate().filter(|&(_, &index)| Some(index) != frame.transparent);
        changed_from.push(changed.map(|(at, _)| at % 160).min().unwrap());
    }
    assert!(
        changed_from.len() == 7 && changed_from.is_sorted() && changed_from[6] > 60,
        "{changed_from:?}"
    );
}

#[test]
fn the_recordings_of_the_first_release_verify() {
    let crates = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    for (owner, name) in
        [("watchkeep", "hunt"), ("watchkeep-games", "sentry"), ("watchkeep-games", "crows")]
    {
        let file = crates.join(format!("{owner}/tests/fixtures/v1/{name}.wkrec"));
        let output = crate::support::finish(
            Folder::with(&[]).command("replay --verify --json").arg(file),
            "",
        );
        assert_eq!((output.code, output.json()["diverged_at"].is_null()), (0, true), "{name}");
    }
}

#[test]
fn why_not_lists_each_rule_that_could_have_entered_a_state() {
    let folder = Folder::with(&[]);
    folder.run("run sentry rounds --moves .... --record r");
    let rules =
        folder.run("why r --tick 3 --agent 0 --not notice --json").json()["why_not"].clone();
    assert_eq!(rules[0]["line"], 66);
    assert!(rules[0]["text"].as_str().unwrap().contains("suspicion was 0, 25 short of 25"));
    let said = folder.run("why r --tick 3 --agent 0 --not search").stdout;
    assert!(
        said.contains("Why not \"search\"") && said.contains("No rule of the state that it was in")
    );
    assert_eq!(
        folder.run("why r --tick 3 --agent 0 --not patrol --json").json()["why_not"],
        json!([])
    );
    folder
        .run("why r --tick 3 --agent 0 --not nap")
        .assert_refused("no state called \"nap\"; it has alarm, ");
}

#[test]
fn compare_gives_the_first_decision_that_differs_in_each_recording() {
    let edit = |rest| format!("version = 1\nextends = 'guard'\n{rest}");
    let (same, hasty) = (edit("# No change."), edit("states.notice.on_entry = [{ emit = 'hey' }]"));
    let folder = Folder::with(&[
        ("same.toml", &same),
        ("hasty.toml", &hasty),
        ("bad.toml", &edit("sped = 1")),
    ]);
    folder.run(&format!("run sentry hunt --moves {} --record hunt", HUNT.concat()));
    folder.run("run sentry rounds --moves .. --record calm");
    folder.run("run sentry lure --moves UUUU --record classic");

    let unchanged = folder.run("compare hunt calm --behavior same.toml --json");
    assert_eq!((unchanged.code, &unchanged.json()["changes"]), (0, &json!([])));
    let changed =
        folder.run("compare calm hunt classic --behavior hasty.toml --replaces guard --json");
    let (change, skipped) = (&changed.json()["changes"][0], &changed.json()["skipped"]);
    assert_eq!((changed.code, &change["file"], skipped), (1, &json!("hunt"), &json!(["classic"])));
    assert!(change["text"].as_str().unwrap().contains("emit \"hey\""));
    let why = folder
        .run(&format!("why hunt --tick {} --agent {} --json", change["tick"], change["agent"]));
    assert_eq!(why.json()["state"], "notice");
    assert!(
        folder
            .run("compare hunt --behavior hasty.toml")
            .stdout
            .contains("positions no longer apply")
    );

    folder.run("compare hunt --behavior bad.toml").assert_refused("sped");
    folder
        .run("compare hunt same.toml --behavior guard")
        .assert_refused("same.toml: this is not a Watchkeep recording");
    folder
        .run("compare classic --behavior guard --replaces dog")
        .assert_refused("no agent in these");
    folder.run("replay missing --follow").assert_refused("start the game first");
}
