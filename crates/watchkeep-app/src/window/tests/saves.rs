use std::fs;

use eframe::egui::Key;
use watchkeep_games::crows::Settings;

use super::{Go, Opened, Window};

#[test]
fn a_quick_save_brings_back_a_chase_even_from_another_level() {
    let mut window = Window::open(&[], |_| Go::Play(Opened::builtin(0)));
    window.key(Key::F9);
    assert!(window.shows("quick-sentry.wksave: there is no such file; F5 saves"));
    window.keys(&[Key::ArrowUp; 4]);
    window.keys(&[Key::F5, Key::Space, Key::ArrowDown]);
    let expected = window.game().checksum();
    window.keys(&[Key::Escape, Key::ArrowRight, Key::Enter, Key::F9]);
    assert!(window.shows("Loaded turn 4.") && window.shows("The Loose Board"));
    window.keys(&[Key::Space, Key::ArrowDown]);
    assert_eq!(window.game().checksum(), expected);
    window.key(Key::R);
    assert_eq!(window.game().turns(), 0);
}

#[test]
fn a_damaged_quick_save_leaves_the_game_as_it_is() {
    let mut window = Window::open(&[], |_| Go::Play(Opened::builtin(0)));
    window.keys(&[Key::F5, Key::ArrowUp]);
    let (path, checksum) = (window.path("quick-sentry.wksave"), window.game().checksum());
    fs::write(&path, &fs::read(&path).unwrap()[..100]).unwrap();
    window.key(Key::F9);
    assert!(window.shows("cut short") && window.game().checksum() == checksum);
}

#[test]
fn the_crows_are_saved_in_flight_and_the_menu_opens_the_file() {
    let mut window = Window::open(&[], |_| Go::Crows(Settings::default().into()));
    window.keys(&[Key::ArrowLeft, Key::Space, Key::P, Key::F5]);
    let saved = window.waves().sky().checksum();
    window.key(Key::P);
    window.wait(0.5);
    assert_ne!(window.waves().sky().checksum(), saved);
    window.key(Key::F9);
    assert!(window.shows("Paused") && window.waves().sky().checksum() == saved);

    window.keys(&[Key::Escape, Key::O]);
    window.fill_in("File name", "quick-crows.wksave");
    window.button("Open");
    assert_eq!(window.waves().sky().checksum(), saved);
}
