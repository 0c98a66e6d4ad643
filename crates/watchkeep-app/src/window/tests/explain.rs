use eframe::egui::Key;
use egui_kittest::kittest::Queryable;

use super::{Go, LEFT, NONE, RIGHT, Window};

#[test]
fn it_opens_on_the_worked_example_and_steps_both_ways() {
    let mut window = Window::open(&[], |_| Go::Menu);
    window.button("A* explained");
    assert!(window.shows("Step 0 of 7"));
    let order = ["(0, 1)", "(1, 1)", "(1, 2)", "(1, 0)", "(2, 0)", "(3, 0)", "(3, 1)"];
    for cell in order {
        window.key(Key::ArrowRight);
        assert!(window.shows(&format!("Closed {cell}")));
    }
    assert!(window.shows("5 steps, cost 5"));
    for cell in order.iter().rev().skip(1) {
        window.button("Back");
        assert!(window.shows(&format!("Closed {cell}")));
    }
    assert!(window.shows("F = 0 + 3 = 3") && window.shows("Opened (0, 0), (1, 1), (0, 2)"));
}

#[test]
fn clicks_pick_the_ends_and_space_plays_to_the_last_step() {
    let mut window = Window::on("..#./..#.", |opened| Go::Explain(Some(opened)));
    window.key(Key::End);
    assert!(window.shows("there is no path"));
    window.click(NONE, LEFT, (1, 1));
    window.click(NONE, LEFT, (2, 1));
    window.click(NONE, RIGHT, (0, 1));
    assert!(window.shows("Only the start is open: (1, 1)"));
    window.key(Key::Space);
    window.wait(1.0);
    assert!(window.shows("Closed (0, 1), the goal"));
}

#[test]
fn another_level_is_chosen_from_the_list() {
    let mut window = Window::open(&[], |_| Go::Explain(None));
    window.harness.get_by_label("Level").click();
    window.settle();
    window.button("The Vault");
    window.key(Key::End);
    assert!(window.shows("19 steps, cost 19"));
    window.harness.hover_at(window.point((2, 3)));
    window.wait(1.0);
    assert!(window.shows("(2, 3) is closed: G 1 + H 18 = F 19"));
}

#[test]
fn a_level_without_floor_says_so_and_returns_to_its_editor() {
    let mut window = Window::on("##", Go::Edit);
    window.button("A* on this level");
    window.keys(&[Key::ArrowRight, Key::Space, Key::End]);
    assert!(window.shows("no floor"));
    window.key(Key::Escape);
    assert_eq!(window.screen(), "editor");
}
