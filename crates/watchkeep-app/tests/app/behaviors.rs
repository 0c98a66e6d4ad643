//! Checking, drawing, running and training behaviours.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use watchkeep::Behavior;
use watchkeep_games::builtin;

use crate::support::Folder;

#[test]
fn the_classic_crows_flip_is_a_warning_at_its_line_however_the_file_was_saved() {
    let windows = format!("\u{feff}# Krähe\n{}", Behavior::crow().source()).replace('\n', "\r\n");
    let output = Folder::with(&[("a.toml", &windows)]).run("check a.toml --json");
    let [problem] = &output.json()["problems"].as_array().unwrap().clone()[..] else {
        panic!("{output:?}")
    };
    assert_eq!(
        (output.code, &problem["severity"], &problem["line"]),
        (0, &"warning".into(), &56.into())
    );
}

#[test]
fn run_crows_takes_a_behaviour_and_why_shows_its_net() {
    let folder = Folder::with(&[]);
    folder.run("run crows --ticks 20 --behavior trained --record a.wkrec");
    assert_eq!(folder.run("replay a.wkrec --verify").code, 0);
    let net = &folder.run("why a.wkrec --tick 10 --agent 0 --json").json()["nets"][0];
    assert!(
        net["inputs"][5]["name"] == "stamina" && net["outputs"][0]["value"].as_f64().unwrap() < 0.0
    );
    assert!(folder.run("why a.wkrec --tick 10 --agent 0").stdout.contains("\"pilot\" took dx"));
    folder
        .run("run crows --ticks 1 --behavior sentry")
        .assert_refused("needs a place called \"alarm\"");
    folder.run("train crows -o nowhere/a.toml").assert_refused("no such folder");
}

#[test]
fn a_behaviour_extends_files_in_its_folder_and_its_save_needs_none_of_them() {
    let folder = Folder::with(&[]);
    let own = folder.0.path().join("own");
    fs::create_dir(&own).unwrap();
    fs::write(own.join("a.toml"), "version = 1\nextends = 'b.toml'").unwrap();
    let utf16 = "\u{feff}version = 1\nextends = 'trained'".encode_utf16();
    fs::write(own.join("b.toml"), Vec::from_iter(utf16.flat_map(u16::to_le_bytes))).unwrap();
    assert_eq!(folder.run("check own").code, 0);
    assert!(folder.run("diagram own/a.toml").stdout.contains("flying"));

    let whole = folder.run("run crows --ticks 20 --behavior own/a.toml --json").json();
    folder.run("run crows --ticks 10 --behavior own/a.toml --save s --record r");
    fs::remove_dir_all(own).unwrap();
    assert_eq!(folder.run("resume s --ticks 10 --json").json()["checksum"], whole["checksum"]);
    assert_eq!(folder.run("replay r --verify").code, 0);
}

#[test]
fn a_base_that_is_missing_or_broken_or_in_a_circle_is_an_error_at_extends() {
    let folder = Folder::with(&[
        ("a.toml", "version = 1\nextends = 'b.toml'"),
        ("b.toml", "version = 1\nextends = 'a.toml'"),
        ("c.txt", "version = 1\nextends = 'gone.toml'"),
        ("d.toml", "version = 1\nextends = 'e.toml'"),
        ("e.toml", "version = 1\nextends = 'guard'\nsped = 3"),
    ]);
    for (file, cause) in [
        ("a.toml", "go in a circle"),
        ("c.txt", "there is no file gone.toml"),
        ("d.toml", "line 3 of \"e.toml\""),
    ] {
        let output = folder.run(&format!("check {file} --json"));
        let problem = &output.json()["problems"][0];
        assert!(output.code == 1 && problem["line"] == 2, "{output:?}");
        assert!(problem["message"].as_str().unwrap().contains(cause), "{output:?}");
    }
}

/// `screens::` has the suites that need packages.
mod screens {
    use super::*;

    #[test]
    #[ignore = "needs Graphviz"]
    fn graphviz_shows_odd_names_as_they_are() {
        let odd = r#"é"];\N\l<b>&amp;{a|b}"#;
        let text = format!(
            "version = 1\nstart = '{odd}'\n[states.'{odd}']\nrules = [{{ enter = '{odd}' }}]"
        );
        let diagram = Folder::with(&[("a.toml", &text)]).run("diagram a.toml").stdout;
        let mut dot = Command::new("dot")
            .arg("-Tjson")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        dot.stdin.take().unwrap().write_all(diagram.as_bytes()).unwrap();
        let drawn: serde_json::Value =
            serde_json::from_slice(&dot.wait_with_output().unwrap().stdout).unwrap();
        let strokes = drawn["objects"][1]["_ldraw_"].as_array().unwrap();
        assert_eq!(
            Vec::from_iter(strokes.iter().filter_map(|stroke| stroke["text"].as_str())),
            [odd]
        );
    }
}

fn file(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.0.path().join(name)).unwrap()
}

#[test]
#[ignore = "needs a release build"]
fn optimized_training_makes_the_shipped_crow_which_beats_both_baselines() {
    let folder = Folder::with(&[]);
    let scores = &folder.run("train crows -o a.toml --json").json()["scores"];
    let [trained, rules, constant] =
        ["trained", "rules", "constant"].map(|it| scores[it].as_f64().unwrap());
    assert!(trained >= 1.5 * rules.max(constant), "{scores}");
    assert_eq!(file(&folder, "a.toml"), builtin::trained_crow().source());
}

#[test]
#[ignore = "needs a release build"]
fn optimized_training_keeps_the_best_at_ctrl_c_and_its_first_line_makes_it_again_on_one_thread() {
    let folder = Folder::with(&[]);
    let child = folder
        .command("train crows -o a.toml --seed 9 --threads 3 --generations 9999 --json")
        .spawn()
        .unwrap();
    while !folder.0.path().join("a.toml").exists() {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    std::thread::sleep(std::time::Duration::from_secs(1));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stdout).contains("\"interrupted\":true")
    );

    let kept = file(&folder, "a.toml");
    let command = kept.lines().next().unwrap().strip_prefix("# Made by: watchkeep ").unwrap();
    assert!(folder.run(&format!("{command} --threads 1")).stdout.contains("times as long"));
    assert_eq!(file(&folder, "FILE"), kept);
}
