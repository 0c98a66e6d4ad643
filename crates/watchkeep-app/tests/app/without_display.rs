//! Only these systems can be without a display.
#![cfg(all(unix, not(target_os = "macos")))]

use crate::support::{Folder, finish};

#[test]
fn each_way_to_play_says_so_in_one_line_and_prints_the_board() {
    for args in ["", "turn", "sentry", "sentry --turn"] {
        let output = Folder::with(&[]).run(args);
        assert_eq!(
            (output.code, &*output.stderr),
            (0, "Playing in the terminal, because there is no display.\n")
        );
        assert!(output.stdout.contains("#.P...................G.#"), "{output:?}");
    }
}

#[test]
fn map_txt_is_played_line_by_line_and_a_bad_line_is_skipped() {
    let folder = Folder::with(&[("map.txt", "P...G\n")]);
    let output = finish(&mut folder.command(""), "r\r\n\nRx\nR R\nr");
    let boards: Vec<_> = output.stdout.lines().filter(|line| line.len() == 5).collect();
    assert_eq!(boards, ["P...G", ".P..G", "...PG", "....P"]);
    assert!(output.stdout.ends_with("You won: the gem is yours after 4 turns.\n"));
    assert!(output.code == 0 && output.stderr.contains("Line 3 is skipped"));
}

#[test]
fn a_display_that_does_not_answer_is_no_display() {
    let output = finish(Folder::with(&[]).command("sentry").env("DISPLAY", "not-a-display"), "");
    assert_eq!((output.code, output.stderr.lines().count()), (0, 1), "{output:?}");
    assert!(output.stdout.contains("The Loose Board"));
}

#[test]
fn the_editor_and_the_crows_need_a_window() {
    Folder::with(&[]).run("crows").assert_refused("watchkeep run crows");
    for args in ["editor", "editor turn", "turn editor", "sentry --editor"] {
        Folder::with(&[]).run(args).assert_refused("the editor needs a window");
    }
}

#[test]
fn a_broken_map_txt_is_reported_and_not_passed_over() {
    Folder::with(&[("map.txt", "P..\n")])
        .run("sentry")
        .assert_refused("map.txt:1:1: error: there is no gem");
}
