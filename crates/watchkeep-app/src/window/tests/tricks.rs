use eframe::egui::Key;
use egui_kittest::kittest::Queryable;

use super::{Go, LEFT, NONE, Window};

#[test]
fn the_tools_for_the_thiefs_tricks_leave_their_marks_in_the_saved_file() {
    let mut window = Window::on("P.......G/S.......A", Go::Edit);
    window.resize([1280.0, 900.0]);
    for (tool, x) in ["Chest", "Oil lamp", "Disguise", "Dog", "Zone"].into_iter().zip(1..) {
        window.button(tool);
        window.click(NONE, LEFT, (x, 0));
    }
    assert!(window.shows("The zone begins at (5, 0)") && window.shows("ignore disguises"));
    window.click(NONE, LEFT, (2, 1));
    window.harness.get_by_label("blackjack").click();
    window.settle();
    window.key(Key::S);
    let expected = [
        "P...S...G/S.......A/---/version = 1/blackjack = true/chests = [[1, 0]]",
        "oil_lamps = [{ at = [2, 0], radius = 4 }]/disguises = [[3, 0]]",
        "zones = [{ from = [2, 0], to = [5, 1] }]/guards = [{ at = [4, 0], dog = true }]",
    ];
    assert_eq!(window.file("level.txt"), expected.join("/"));

    window.click(NONE, LEFT, (3, 1));
    assert!(window.shows("fools nobody"));
}

#[test]
fn x_hides_and_puts_out_a_lamp_and_otherwise_says_why_not() {
    let section = "chests = [[1, 0]]/oil_lamps = [{ at = [3, 0], radius = 2 }]";
    let mut window = Window::on(&format!("P....G/---/{section}"), Go::Play);
    window.key(Key::X);
    assert!(window.shows("There is no chest under you") && window.game().turns() == 0);
    window.keys(&[Key::ArrowRight, Key::X]);
    assert!(window.game().is_hidden() && window.shows("Hidden"));
    window.keys(&[Key::ArrowRight, Key::X]);
    assert!(!window.shows("Hidden") && !window.game().is_lit(watchkeep::Cell::new(3, 0).into()));
}

#[test]
fn a_hint_names_the_blow() {
    let section =
        "behavior = 'guard'/blackjack = true/guards = [{ at = [2, 0], facing = 'right' }]";
    let mut window = Window::on(&format!("P.S....GA/---/{section}"), Go::Play);
    window.keys(&[Key::ArrowRight, Key::H]);
    window.wait_for("go right to knock the guard out");
}
