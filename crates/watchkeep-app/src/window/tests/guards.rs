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
