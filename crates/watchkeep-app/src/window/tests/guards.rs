use eframe::egui::Key;
use watchkeep::{Cell, DoorState};

use super::{Go, LEFT, NONE, SHIFT, Window};

#[test]
fn every_guard_tool_leaves_its_mark_in_the_saved_file() {
    let mut window = Window::on("P.......G/S.......A", Go::Edit);
    let tools = ["Door", "Locked", "Key", "Lamp", "Glass", "Curtain", "Alarm +"];
    for (tool, x) in tools.into_iter().zip(1..) {
        window.button(tool);
        window.click(NONE, LEFT, (x, 0));
    }
    for (tool, cell) in [("Route", (4, 1)), ("Facing", (0, 0))] {
        window.button(tool);
        window.click(NONE, LEFT, cell);
    }
    window.button("Guards");
    window.key(Key::S);
    let expected = [
        "P....#..G/S.......A/---/version = 1",
        "behavior = \"guard\"",
        "doors = [{ at = [1, 0] }, { at = [2, 0], key = 1 }]",
        "keys = [{ at = [3, 0], key = 1 }]",
        "lamps = [{ at = [4, 0], radius = 4 }]",
        "alarms = [[7, 0]]/glass = [[5, 0]]/curtains = [[6, 0]]",
        "guards = [{ at = [0, 1], facing = \"up\", route = [{ at = [4, 1], pause = 1600 }] }]",
    ];
    assert_eq!(window.file("level.txt"), expected.join("/"));
}

#[test]
fn the_player_opens_and_closes_a_door_and_throws_a_pebble() {
    let mut window = Window::on("P...G/---/pebbles = 2/doors = [{ at = [1, 0] }]", Go::Play);
    let door = |window: &Window| window.game().world().door(Cell::new(1, 0)).unwrap().state();
    window.key(Key::ArrowRight);
    assert_eq!(door(&window), DoorState::Open);
    window.chord(SHIFT, Key::ArrowRight);
    window.key(Key::C);
    assert_eq!((door(&window), window.game().player()), (DoorState::Shut, Cell::new(0, 0)));
    assert!(window.shows("1 pebble"));
}

#[test]
fn the_squad_tool_enlists_guards_and_takes_them_out_again() {
    let mut window = Window::on("P...G/S.S.S", Go::Edit);
    window.button("Guards");
    window.button("Squad");
    [(0, 1), (2, 1), (2, 1)].into_iter().for_each(|post| window.click(NONE, LEFT, post));
    window.button("Radio");
    window.click(NONE, LEFT, (4, 1));
    window.key(Key::S);
    let guards = "guards = [{ at = [0, 1], squad = 1 }, { at = [4, 1], squad = 1, radio = true }]";
    assert!(window.file("level.txt").ends_with(guards), "{}", window.file("level.txt"));
}

#[test]
fn reading_their_minds_shows_each_guards_part_in_the_hunt() {
    let guards = "guards = [{ at = [4, 0], facing = 'left', squad = 2 }, { at = [9, 0], facing = 'right', squad = 2 }]";
    let mut window = Window::on(&format!("GP..S....S.A/---/behavior = 'guard'/{guards}"), Go::Play);
    window.key(Key::V);
    (0..5).for_each(|_| window.key(Key::Space));
    assert!(
        window.shows("Squad 2, shouts: to the bell") && window.shows("Hunts from figure at (1, 0)")
    );
}

#[test]
fn a_move_that_would_come_to_nothing_says_why_and_costs_no_turn() {
    let section =
        "pebbles = 1/doors = [{ at = [2, 0], key = 2 }]/keys = [{ at = [0, 0], key = 2 }]";
    for is_real_time in [false, true] {
        let mut window = Window::on(&format!(".P.G/---/{section}"), Go::Play);
        if is_real_time {
            window.key(Key::T);
        }
        for (moves, words) in [
            ("R", "The door is locked. It needs key 2."),
            ("TR", "There is no room to throw that way."),
            ("C", "There is no open door beside you."),
        ] {
            window.play(moves);
            assert!(window.shows(words) && window.game().turns() == 0, "{words}");
        }
        window.play("TL");
        assert!(window.shows("No pebbles") && !window.shows("no open door"));
        window.play("TL");
        window.wait(0.5);
        assert!(window.shows("You have no pebble") && window.game().player() == Cell::new(1, 0));
    }
}

#[test]
fn a_wall_still_costs_a_turn_and_a_held_key_is_told_of_a_lock() {
    let mut window = Window::on("P...G/---/doors = [{ at = [3, 0], key = 1 }]", Go::Play);
    window.play("U");
    assert_eq!(window.game().turns(), 1);
    window.key(Key::T);
    window.harness.key_down(Key::ArrowRight);
    window.wait(1.0);
    assert!(window.game().player().x == 2 && window.shows("It needs key 1."));
}

#[test]
fn keys_stand_apart_from_the_pebble_count() {
    let window = Window::on("P..G/---/pebbles = 3/keys = [{ at = [0, 0], key = 1 }]", Go::Play);
    assert!(window.rect_of("3 pebbles").left() - window.rect_of("Key 1").right() >= 12.0);
}
