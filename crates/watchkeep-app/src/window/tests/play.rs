use eframe::egui::{Event, Key, Modifiers};
use watchkeep::Cell;

use super::{CTRL, Go, Opened, Window};

#[test]
fn the_menu_leads_through_a_win_to_the_next_level() {
    let mut window = Window::open(&[], |_| Go::Menu);
    window.button("Play The Loose Board");
    for (key, times) in [(Key::ArrowUp, 4), (Key::ArrowDown, 4), (Key::ArrowRight, 20)] {
        window.keys(&vec![key; times]);
    }
    window.wait(1.0);
    assert!(window.shows("The gem is yours!"));
    window.button("Next level");
    assert_eq!(window.game().level().title(), "The Long Gallery");
    window.keys(&[Key::Escape, Key::Enter]);
    assert_eq!(window.game().level().title(), "The Long Gallery");
}

#[test]
fn the_menu_prefers_map_txt_and_explains_a_broken_one() {
    let mut window = Window::open(&[("map.txt", "Mine/P.G")], |_| Go::Menu);
    window.key(Key::Enter);
    assert_eq!(window.game().level().title(), "Mine");

    let mut window = Window::open(&[("map.txt", "P.G/.?.")], |_| Go::Menu);
    assert!(window.shows("map.txt:2:2: error: unknown character"));
    window.keys(&[Key::ArrowLeft, Key::ArrowLeft, Key::Enter]);
    assert_eq!(window.game().level().title(), "The Kennel");
}

#[test]
fn a_lost_game_shows_its_card_and_restarts() {
    let mut window = Window::on("A.S.P..G", Go::Play);
    window.key(Key::Space);
    assert!(window.shows("Spotted! 1 step to the bell"));
    window.keys(&[Key::Space, Key::Space]);
    window.wait(1.0);
    assert!(window.shows("The alarm rang"));
    assert_eq!(window.game().turns(), 2);
    window.key(Key::R);
    assert!(window.game().turns() == 0 && !window.shows("The alarm rang"));
}

#[test]
fn turn_by_turn_nothing_moves_without_a_key() {
    let mut window = Window::on("P....G", Go::Play);
    window.wait(2.0);
    window.keys(&[Key::ArrowRight, Key::Tab, Key::Space, Key::D]);
    assert_eq!((window.game().turns(), window.game().player()), (3, Cell::new(2, 0)));
}

#[test]
fn in_real_time_a_tap_is_one_step_and_a_held_key_many() {
    let mut window = Window::on("P..............G", Go::Play);
    window.keys(&[Key::T, Key::ArrowRight]);
    window.wait(1.0);
    assert_eq!((window.game().turns(), window.game().player().x), (6, 1));
    window.harness.key_down(Key::ArrowRight);
    window.wait(1.0);
    window.harness.key_up(Key::ArrowRight);
    window.wait(1.0);
    assert_eq!(window.game().player().x, 6);
}

#[test]
fn pausing_or_looking_away_stops_the_clock() {
    let mut window = Window::on("P....G", Go::Play);
    window.keys(&[Key::T, Key::ArrowRight, Key::P]);
    window.key(Key::ArrowRight);
    window.wait(1.0);
    assert!(window.shows("Paused"));
    assert_eq!(window.game().turns(), 1);

    window.key(Key::P);
    window.harness.event(Event::WindowFocused(false));
    window.settle();
    let turns = window.game().turns();
    window.wait(1.0);
    assert_eq!(window.game().turns(), turns);
    window.harness.event(Event::WindowFocused(true));
    window.wait(1.0);
    assert_eq!((window.game().turns(), window.game().player().x), (turns + 5, 1));
}

#[test]
fn v_shows_the_stack_and_m_mutes() {
    let mut window = Window::open(&[], |_| Go::Play(Opened::builtin(0)));
    window.keys(&[Key::ArrowUp; 4]);
    assert!(window.shows("Investigating") && !window.shows("1. noise at (2, 2)"));
    window.keys(&[Key::V, Key::M]);
    assert!(window.shows("1. noise at (2, 2)") && window.shows("18 steps to (2, 2)"));
    assert!(window.shows("unmute") && window.app().shared.sound.is_muted());
}

#[test]
fn a_large_level_scrolls_with_the_player_and_zooms_out() {
    let mut window = Window::on(&format!("P{}G", ".".repeat(200)), Go::Play);
    assert!(!window.view().rect.contains(window.point((50, 0))));
    window.keys(&[Key::ArrowRight; 50]);
    window.wait(1.0);
    assert!(window.point((50, 0)).distance(window.view().rect.center()) < 5.0);
    window.key(Key::Num0);
    assert!(window.view().rect.contains_rect(window.view().level_rect()));
}

#[test]
fn chords_that_belong_to_the_desktop_play_no_turn() {
    let mut window = Window::on("..P..G", Go::Play);
    for (modifiers, key) in
        [(CTRL, Key::S), (CTRL, Key::A), (Modifiers::ALT, Key::ArrowLeft), (CTRL, Key::C)]
    {
        window.chord(modifiers, key);
    }
    assert_eq!(window.game().turns(), 0);
}
