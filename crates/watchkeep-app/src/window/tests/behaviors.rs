//! Behaviours from the command line, and cameras.

use std::fs;

use eframe::egui::Key;
use watchkeep::Behavior;
use watchkeep_games::builtin;
use watchkeep_games::crows::Settings;
use watchkeep_games::sentry::Outcome;

use super::{LEFT, NONE, Window};
use crate::session::Session;
use crate::source::Opened;
use crate::source::watch::ChosenBehavior;
use crate::window::{Go, Outset};

fn with_file(text: &str, go: fn(Option<ChosenBehavior>) -> Go) -> Window {
    Window::open(&[], |folder| {
        fs::write(folder.path().join("own.toml"), text).unwrap();
        go(Some(ChosenBehavior::open(&folder.path().join("own.toml")).unwrap()))
    })
}

fn save(window: &mut Window, text: &str) {
    fs::write(window.path("own.toml"), text).unwrap();
    window.wait(1.0);
}

#[test]
fn the_stealth_game_follows_its_behaviour_and_outlives_a_broken_edit() {
    let sentry = Behavior::sentry().source().to_owned();
    let mut window = with_file(&sentry, first_level);
    window.key(Key::Space);
    save(&mut window, &sentry.replace("near = 3", "naer = 3"));
    window.wait(20.0);
    assert!(window.shows("did you mean `near`?") && window.game().turns() == 1);
    save(&mut window, &sentry.replace("[\"alarm\"]", "[\"alarm\", \"kennel\"]"));
    assert!(window.shows("\"kennel\"") && window.game().turns() == 1);

    save(&mut window, &sentry.replace("guard", "dozing"));
    assert!(!window.shows("old behaviour") && window.game().turns() == 1);
    window.key(Key::R);
    assert_eq!(window.game().sentries().next().unwrap().state(), "dozing");
}

fn first_level(chosen: Option<ChosenBehavior>) -> Go {
    Go::Begin(Box::new(Session::with_behavior(Opened::builtin(0), chosen, true).unwrap()))
}

#[test]
fn a_change_to_a_base_is_reloaded_and_outlasts_an_undo_and_a_rewind() {
    let base = |name| format!("version = 1\nextends = 'sentry'\nname = '{name}'");
    let name = |window: &Window| window.game().behavior().name().map(str::to_owned);
    let mut window = with_file(&base("first"), first_level);
    window.keys(&[Key::Space, Key::Space, Key::F5]);
    save(&mut window, "version = 1\nextends = 'base.toml'");
    assert!(window.shows("there is no file"));
    for next in ["second", "the third"] {
        fs::write(window.path("base.toml"), base(next)).unwrap();
        window.wait(1.0);
        assert_eq!((name(&window), window.game().turns()), (Some(next.into()), 2));
    }

    window.keys(&[Key::U, Key::Space, Key::B]);
    assert!(window.shows("Behaviour: \"the third\", which extends \"base.toml\""));
    window.key(Key::Home);
    assert!(window.shows("Behaviour: \"first\""));
    window.key(Key::Enter);
    assert_eq!((name(&window), window.game().turns()), (Some("the third".into()), 0));
    window.key(Key::F9);
    assert_eq!((name(&window), window.game().turns()), (Some("first".into()), 2));
    window.key(Key::R);
    assert_eq!(name(&window), Some("the third".into()));
}

#[test]
fn a_win_sets_no_best_even_if_the_behaviour_was_changed_back() {
    let (sentry, lure) = (Behavior::sentry().source().to_owned(), &builtin::LEVELS[0]);
    let mut window = with_file(&sentry, first_level);
    save(&mut window, "version = 1\nextends = 'sentry'\nspeed = 1");
    save(&mut window, &sentry);
    for is_fair in [false, true] {
        window.play(lure.solution);
        assert_eq!(window.game().outcome(), Outcome::Won);
        assert_eq!(window.app().shared.progress.best(lure.name).is_some(), is_fair);
        window.key(Key::R);
    }
}

#[test]
fn the_crows_change_their_minds_in_flight_and_the_debugger_shows_a_net() {
    let mut window = with_file(Behavior::crow().source(), |chosen| {
        Go::Crows(Outset { chosen, ..Settings::default().into() })
    });
    let state =
        |window: &Window| window.waves().sky().world().agents().next().unwrap().state().to_owned();
    save(&mut window, "version = ");
    assert!(window.shows("The old behaviour runs on") && state(&window) != "flying");
    save(&mut window, builtin::trained_crow().source());
    assert!(state(&window) == "flying" && window.waves().sky().ticks() > 100);
    window.key(Key::R);
    assert_eq!(state(&window), "flying");
    window.wait(0.5);
    window.key(Key::B);
    assert!(
        window.shows("Net \"pilot\"") && window.shows("in  stamina") && window.shows("out  vy")
    );
}

#[test]
fn a_camera_is_placed_in_the_editor_and_ends_the_game_from_afar() {
    let mut window = Window::on("....P.G", Go::Edit);
    window.button("Camera");
    window.click(NONE, LEFT, (0, 0));
    window.key(Key::S);
    let saved = window.file("level.txt");
    assert!(saved.contains("{ at = [0, 0], camera = true }"), "{saved}");

    let mut window = Window::on(&saved, Go::Play);
    (0..4).for_each(|_| window.key(Key::Space));
    window.wait(3.0);
    assert!(window.game().outcome() == Outcome::Lost && window.shows("in sight too long"));
}
