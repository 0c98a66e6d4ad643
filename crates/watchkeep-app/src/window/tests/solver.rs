use eframe::egui::Key;
use watchkeep::Cell;

use super::{Go, LEFT, NONE, Opened, RIGHT, Window};
use crate::background::{Background, Job};

#[test]
fn the_editors_verdict_follows_each_edit_and_its_win_can_be_watched() {
    let mut window = Window::open(&[], |_| Go::Edit(Opened::builtin(0)));
    window.wait_for("Par: 28 turns.");
    window.click(NONE, RIGHT, (2, 2));
    assert!(!window.shows("Par: 28"));
    window.wait_for("It cannot be won.");
    window.key(Key::W);
    assert!(window.shows("No win has been found to watch."));

    window.click(NONE, LEFT, (19, 5));
    window.wait_for("Trivial: walking straight to the gem wins.");
    window.button("Watch it won");
    window.wait(5.0);
    assert!(window.shows("Tick 20 of 20"));
    window.key(Key::Escape);
    assert_eq!(window.screen(), "editor");
}

#[test]
fn a_hint_lasts_while_it_is_followed_and_undo_leaves_a_lost_game() {
    let mut window = Window::open(&[], |_| Go::Play(Opened::builtin(0)));
    window.key(Key::H);
    window.wait_for("Hint: go up for 4 turns. That way wins in 28 turns, unseen.");
    window.key(Key::ArrowUp);
    assert!(window.shows("Hint: go up for 3 turns"));
    window.key(Key::ArrowDown);
    assert!(!window.shows("Hint:"));

    window.keys(&[Key::ArrowRight; 19]);
    window.wait(1.0);
    assert!(window.shows("The alarm rang"));
    let turns = window.game().turns();
    window.key(Key::U);
    assert!(window.game().turns() == turns - 1 && !window.shows("The alarm rang"));
    window.keys(&[Key::Backspace; 25]);
    assert_eq!((window.game().turns(), window.game().player()), (0, Cell::new(2, 6)));
}

#[test]
fn a_hint_says_when_there_is_no_way() {
    let mut window = Window::on("P.AS...G", Go::Play);
    window.key(Key::H);
    window.wait_for("There is no way to win from here.");
}

#[test]
fn the_menu_shows_the_par_and_the_best_which_is_kept() {
    let mut window = Window::open(&[], |_| Go::Menu);
    assert!(window.shows("1. Par 28") && !window.shows("best"));
    window.keys(
        &[
            [Key::Enter, Key::Space].as_slice(),
            &[Key::ArrowUp; 4],
            &[Key::ArrowDown; 4],
            &[Key::ArrowRight; 20],
            &[Key::Escape],
        ]
        .concat(),
    );
    assert!(
        window.shows("1. Par 28, best 29 unseen")
            && window.file(".data/progress.json").contains("\"ghost_turns\": 29")
    );
}

#[test]
fn the_editors_verdict_does_not_contradict_itself_when_its_searches_run_out() {
    let level =
        watchkeep_levels::LevelFile::parse(b"P........G\n..........\n##########\nS........A")
            .unwrap();
    let search = Background::start(Job::Judge(level.into_level().into(), 10));
    let reply = std::iter::repeat_with(|| search.result()).flatten().next().unwrap().unwrap();
    assert!(reply.answers.iter().all(|answer| answer.moves().is_some_and(|it| it.len() == 9)));
}
