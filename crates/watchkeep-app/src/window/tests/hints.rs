use eframe::egui::Key;
use watchkeep::Cell;
use watchkeep_games::sentry::{Move, Outcome, spell};

use super::{Go, Opened, Window};
use crate::window::theme::MIN_SIZE;

fn hinted_in_real_time() -> Window {
    let mut window = Window::open(&[], |_| Go::Play(Opened::builtin(0)));
    window.keys(&[Key::T, Key::H]);
    window.wait_for("Hint: go up for 4 turns.");
    window
}

#[test]
fn in_real_time_the_clock_waits_for_each_move_of_a_hint() {
    let mut window = hinted_in_real_time();
    window.key(Key::Enter);
    window.wait(3.0);
    assert!(
        window.game().turns() == 0 && window.shows("The clock waits") && !window.shows("Paused")
    );
    window.key(Key::ArrowUp);
    window.wait(1.0);
    assert!(window.game().turns() == 1 && window.shows("Hint: go up for 3 turns"));

    // Each key is held for too long, and stops where the hint turns.
    for (key, seconds, turns) in
        [(Key::ArrowUp, 2.0, 4), (Key::ArrowDown, 2.0, 8), (Key::ArrowRight, 5.0, 28)]
    {
        window.harness.key_down(key);
        window.wait(seconds);
        window.harness.key_up(key);
        assert_eq!(window.game().turns(), turns);
    }
    assert_eq!(window.game().outcome(), Outcome::Won);
}

#[test]
fn another_move_drops_the_hint_and_the_clock_runs_again() {
    let mut window = hinted_in_real_time();
    window.key(Key::C);
    assert!(window.shows("There is no open door beside you. Hint: go up"));
    window.key(Key::ArrowDown);
    window.wait(1.0);
    assert!(window.game().turns() >= 5 && !window.shows("Hint:"));
}

#[test]
fn a_hints_waits_pass_by_themselves_and_none_of_its_moves_is_refused() {
    // He has to let the camera sweep past, beside a door that a pebble cannot pass.
    let section = "pebbles = 1/doors = [{ at = [0, 0] }]/guards = [{ at = [4, 4], camera = true, facing = 'up' }]";
    let mut window = Window::on(
        &format!(".########/P.......G/........./........./....S..../---/{section}"),
        Go::Play,
    );
    window.keys(&[Key::T, Key::H]);
    window.wait_for("Hint:");
    while window.game().outcome() == Outcome::Playing {
        let (next, turns) = (window.session().hint.moves()[0], window.game().turns());
        assert_eq!(window.game().refusal(next), None);
        if next != Move::Wait {
            window.play(&spell(&[next]));
        }
        for _ in 0..100 {
            if window.game().turns() == turns {
                window.harness.step();
            }
        }
        assert!(window.game().turns() > turns);
    }
    assert_eq!(window.game().outcome(), Outcome::Won);
}

#[test]
fn neither_a_hint_nor_a_pause_covers_or_moves_the_board() {
    for size in [MIN_SIZE, [1280.0, 800.0]] {
        let mut window = Window::open(&[], |_| Go::Play(Opened::builtin(0)));
        window.resize(size);
        let board = window.view().rect;
        window.key(Key::H);
        window.wait_for("Hint:");
        window.key(Key::P);
        assert_eq!(window.view().rect, board);
        for words in ["Hint:", "Paused", "Go on", "Menu"] {
            assert!(!window.rect_of(words).intersects(board), "{words}");
        }
        window.button("Go on");
        window.key(Key::ArrowUp);
        assert_eq!(window.game().player(), Cell::new(2, 5));
    }
}
