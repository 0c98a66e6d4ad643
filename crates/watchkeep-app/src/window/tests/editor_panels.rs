use eframe::egui::{Event, Key, Role};
use egui_kittest::kittest::Queryable;

use super::{CTRL, Go, LEFT, NONE, Window};
use crate::window::theme::MIN_SIZE;

#[test]
fn a_number_is_typed_whole_while_the_verdict_changes_and_no_field_moves() {
    let mut window = Window::on("P...G/...../S...A/---/behavior = 'guard'", Go::Edit);
    window.wait_for("Par:");
    let places =
        |window: &Window| ["% light", "pebbles", "Title"].map(|it| window.rect_of(it).top());
    let before = places(&window);
    let light = window.harness.get_by_role_and_label(Role::SpinButton, "% light").rect().center();
    window.drag_over(NONE, LEFT, &[light]);
    for digit in ["4", "0", "7"] {
        window.harness.event(Event::Text(digit.into()));
        window.settle();
        assert!(places(&window).iter().zip(before).all(|(now, before)| (now - before).abs() < 1.0));
        window.wait_for("Par:");
    }
    window.keys(&[Key::Backspace, Key::Enter]);
    assert!(window.picture().starts_with("P...G/...../S...A/"), "{}", window.picture());
    assert_eq!(window.app().editor.as_ref().unwrap().level().settings().light_percent, 40);

    window.drag_over(NONE, LEFT, &[light]);
    ["7", "5"].into_iter().for_each(|digit| window.harness.event(Event::Text(digit.into())));
    window.key(Key::Enter);
    assert!(window.picture().contains("light = 75"), "{}", window.picture());
    window.chord(CTRL, Key::Z);
    assert!(window.picture().contains("light = 40"), "{}", window.picture());
}

#[test]
fn no_tool_pushes_the_right_panel_off_the_screen() {
    let tools = ["Door", "Locked", "Key", "Lamp", "Route", "Facing", "Squad", "Camera"];
    for size in [[1280.0, 800.0], MIN_SIZE] {
        let mut window = Window::on("P...G/S...A", Go::Edit);
        window.resize(size);
        let board = window.view().rect;
        for tool in tools {
            // The tools themselves have to be scrolled to in the least size.
            window.resize([1280.0, 800.0]);
            window.button(tool);
            window.resize(size);
            assert_eq!(window.view().rect, board, "{tool}");
            let is_a_control =
                |role| [Role::Label, Role::Slider, Role::SpinButton, Role::Button].contains(&role);
            for node in window.harness.query_all_by(|node| is_a_control(node.role())) {
                assert!(node.rect().right() <= size[0], "{tool}: {node:?}");
            }
        }
    }
}

#[test]
fn resizing_names_all_that_it_drops_before_and_after() {
    let section = "doors = [{ at = [3, 0] }, { at = [4, 0], key = 1 }]/keys = [{ at = [5, 0], key = 1 }]/\
        lamps = [{ at = [3, 1], radius = 2 }]/guards = [{ at = [0, 1], route = [{ at = [2, 0] }, { at = [5, 1] }] }]";
    let mut window =
        Window::on(&format!("PG..../SA..../---/behavior = 'guard'/{section}"), Go::Edit);
    window.key(Key::R);
    assert!(!window.shows("This drops"));
    window.fill_in("Width", "3");
    assert!(window.shows("This drops 2 doors, 1 key, 1 lamp and 1 route stop."));
    window.key(Key::Enter);
    assert!(window.shows("Dropped 2 doors, 1 key, 1 lamp and 1 route stop."));
}

#[test]
fn a_route_for_a_classic_sentry_is_warned_of_until_he_is_made_a_guard() {
    let mut window = Window::on("P...G/S...A", Go::Edit);
    window.button("Route");
    window.click(NONE, LEFT, (2, 1));
    window.key(Key::Num1);
    assert!(window.shows("Classic sentries ignore routes."));
    window.button("Make them guards");
    assert!(!window.shows("ignore") && window.picture().contains("behavior = \"guard\""));
}

#[test]
fn removing_a_sentry_by_key_is_said() {
    let mut window = Window::on("P...G/S...A", Go::Edit);
    window.key(Key::Backspace);
    assert!(window.shows("The sentry at (0, 1) is removed."));
}
