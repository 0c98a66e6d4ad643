//! What the hint, the card and the player's bests say of a win.

use std::fs;

use eframe::egui::Key;
use watchkeep::World;
use watchkeep_games::builtin::{LEVELS, level_named};
use watchkeep_games::sentry::{Outcome, spell};

use super::{Go, Opened, Window};

impl Window {
    fn win_by_hints(&mut self, manner: &str) {
        self.key(Key::H);
        self.wait_for("Hint:");
        assert!(self.shows(&format!("turns, {manner}.")), "{:?}", self.session().advice());
        self.play(&spell(self.session().hint.moves()));
        self.wait(1.0);
        assert_eq!(self.game().outcome(), Outcome::Won);
    }

    fn ghost_turns(&self, level: &str) -> Option<Option<u64>> {
        self.app().shared.progress.best(level).map(|best| best.ghost_turns)
    }
}

/// Against guards, who calm down, so that a save's present does not tell its past.
fn quick_saved() -> Window {
    let mut window =
        Window::open(&[], |_| Go::Play(Opened::builtin(level_named("rounds").unwrap())));
    window.keys(&[Key::Space, Key::F5]);
    window
}

#[test]
fn an_unseen_win_after_a_quick_load_is_unseen_everywhere() {
    let mut window = quick_saved();
    window.key(Key::F9);
    window.win_by_hints("unseen");
    assert!(window.shows("nobody is the wiser"));
    assert_eq!(window.ghost_turns("rounds"), Some(Some(window.game().turns())));
}

#[test]
fn a_win_from_a_save_that_does_not_tell_its_past_is_unseen_nowhere() {
    let mut window = quick_saved();
    // The first release wrote the same, but for the last three bytes.
    let path = window.path("quick-sentry.wksave");
    let (world, attachment) = World::load(&fs::read(&path).unwrap()).unwrap();
    fs::write(path, world.save(&attachment[..attachment.len() - 3]).unwrap()).unwrap();
    window.key(Key::F9);
    window.win_by_hints("with no new alarm");
    assert!(window.shows("it counts as seen") && !window.shows("wiser"));
    assert_eq!(window.ghost_turns("rounds"), Some(None));
}

#[test]
fn playing_on_from_the_solvers_run_sets_no_record_even_through_a_save() {
    let mut window = Window::open(&[], |_| Go::Edit(Opened::builtin(0)));
    window.wait_for("Watch it won");
    window.keys(&[Key::W, Key::End, Key::ArrowLeft, Key::Enter, Key::F5, Key::F9, Key::ArrowRight]);
    window.wait(1.0);
    assert!(window.shows("The gem is yours!") && window.shows("The solver played part"));
    assert_eq!(window.ghost_turns(LEVELS[0].name), None);

    // From its very start, every move is his own.
    window.keys(&[Key::Escape, Key::W, Key::Home, Key::Enter]);
    window.win_by_hints("unseen");
    assert_eq!(window.ghost_turns(LEVELS[0].name), Some(Some(28)));
}
