use eframe::egui::Key;

use super::{CTRL, Go, Opened, Window};

#[test]
fn after_tab_the_letters_still_work_and_enter_presses_what_has_the_focus() {
    let mut window = Window::open(&[], |_| Go::Menu);
    window.chord(CTRL, Key::C);
    window.keys(&[Key::Tab, Key::Tab, Key::E]);
    assert!(window.picture().starts_with("The Long Gallery"));
    window.keys(&[Key::Escape, Key::Tab, Key::ArrowDown, Key::Enter]);
    assert_eq!(window.game().level(), &Opened::builtin(5).level);

    // Past the 20 cards, to "Real time".
    window.key(Key::Escape);
    window.keys(&[Key::Tab; 21]);
    window.key(Key::Enter);
    assert!(window.screen() == "menu" && !window.app().shared.turn_based);
}

#[test]
fn the_pace_is_remembered_from_the_menu_and_from_a_game() {
    let mut window = Window::open(&[], |_| Go::Menu).reopen();
    assert!(!window.app().shared.turn_based);
    window.key(Key::T);
    window = window.reopen();
    window.key(Key::Enter);
    assert!(window.session().turn_based);
    window.key(Key::T);
    assert!(!window.reopen().app().shared.turn_based);
}

#[test]
fn both_quick_saves_have_cards() {
    let mut window = Window::open(&[], |_| Go::Menu);
    window.key(Key::F9);
    assert!(window.shows("there is no such file; F5 saves") && !window.shows("Quick-save"));
    window.keys(&[Key::Enter, Key::ArrowUp, Key::F5, Key::Escape, Key::C, Key::P, Key::F5]);
    let sky = window.waves().sky().checksum();

    window = window.reopen();
    assert!(window.shows("Turn 1 of The Loose Board"));
    window.button("Load quick-crows.wksave");
    assert_eq!(window.waves().sky().checksum(), sky);
    window = window.reopen();
    window.key(Key::F9);
    assert_eq!(window.game().turns(), 1);
}
