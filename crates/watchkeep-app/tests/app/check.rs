use serde_json::json;

use crate::support::{Folder, finish};

fn files() -> Folder {
    Folder::with(&[
        ("good.txt", "P.G\n"),
        ("walled.txt", "P#G\n"),
        ("twins.txt", "P.G\n.p.\n"),
        ("good.toml", "version = 1\nstart = 'a'\n[states.a]\n"),
        ("unmarked", "version = 1\nstart = 'b'\n[states.a]\n"),
    ])
}

#[test]
fn the_exit_code_is_that_of_the_worst_file() {
    for (names, code) in [
        ("good.txt good.toml vault", 0),
        ("walled.txt", 0),
        ("twins.txt good.txt", 1),
        ("unmarked", 1),
        ("missing.txt twins.txt", 2),
    ] {
        for flag in ["", "--json"] {
            assert_eq!(files().run(&format!("check {names} {flag}")).code, code, "{names}");
        }
    }
}

#[test]
fn json_lists_each_problem_with_its_place() {
    let report =
        files().run("check walled.txt good.txt twins.txt unmarked missing.txt --json").json();
    let places = report["problems"].as_array().unwrap().iter();
    let places: Vec<_> =
        places.map(|p| json!([p["file"], p["line"], p["column"], p["severity"]])).collect();
    let expected = json!([
        ["walled.txt", 1, 3, "warning"],
        ["twins.txt", 2, 2, "error"],
        ["unmarked", 2, 9, "error"],
        ["missing.txt", null, null, "error"],
    ]);
    assert_eq!(json!(places), expected);
}

#[test]
fn people_see_the_line_with_a_mark_under_the_fault() {
    let output = files().run("check twins.txt walled.txt");
    assert!(output.stderr.contains("\n    .p.\n     ^\n"), "{output:?}");
    assert_eq!(output.stdout, "twins.txt: 1 error\nwalled.txt: ok, with 1 warning\n");
}

#[test]
fn text_from_a_file_never_steers_the_terminal() {
    let nasty = "\u{1b}]0;x\u{7}\u{9b}2J\u{202e}\u{7f}";
    let escaped = r"\u001b]0;x\u0007\u009b2J\u202e\u007f";
    let folder = Folder::with(&[
        ("title.txt", &format!("{nasty}\nP.G\n---\nhint = \"{escaped}\"\n")),
        ("row.txt", &format!("P.G\n{nasty}\n")),
        ("key.txt", &format!("P.G\n---\n\"{escaped}\" = 1\n")),
        ("key.toml", &format!("version = 1\n\"{escaped}\" = 1\n")),
    ]);
    for args in [
        "sentry title.txt --terminal",
        "check row.txt key.txt key.toml",
        "check key.txt key.toml --json",
    ] {
        // Forced colour keeps the output's own filter from hiding a leak.
        let output = finish(folder.command(args).env("CLICOLOR_FORCE", "1"), nasty);
        let all = output.stdout + &output.stderr;
        assert!(all.contains("]0;x"), "{args}: {all}");
        assert!(
            !all.contains("\u{1b}]") && !all.contains(['\u{7}', '\u{9b}', '\u{202e}', '\u{7f}']),
            "{args}: {all:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    assert!(files().run("check /dev/zero").stderr.contains("larger than 64 MiB"));
}

#[test]
fn every_error_of_a_behavior_is_listed() {
    let text = "version = 1\nstart = 'b'\nspeed = -1\n[states.a]\non_entry = ['fele']\n";
    let report = Folder::with(&[("a.toml", text)]).run("check a.toml --json").json();
    let lines =
        report["problems"].as_array().unwrap().iter().map(|it| it["line"].as_u64().unwrap());
    assert_eq!(Vec::from_iter(lines), [5, 2, 3]);
}
