//! The behaviour editor's chart, scene and file.

use std::fs;

use eframe::egui::{Event, Key, vec2};
use watchkeep_games::builtin;

use super::mouse::BACKGROUND;
use super::{CTRL, Go, Window};

const THREE: &str = "version = 1\nstart = \"a\"\nhearing = {}\n\n[states.a]\nrules = [\n    \
    { if = { hears = true }, enter = \"b\" }, # Startled.\n    { if = { after = 60000 }, enter = \"c\" },\n]\n\n\
    [states.b]\n\n[states.c]\n";

#[test]
fn states_are_nested_and_arrows_and_rules_moved_by_dragging() {
    let mut window = Window::editing(Some(THREE));
    window.pull_onto("The state c", "b");
    assert_eq!(window.document().behavior().unwrap().parent_of("c"), Some("b"));
    window.pull_onto("The state b", "c");
    assert_eq!(window.value("states.b.parent"), None);
    let nested = window.find("The state c", 0);
    window.pull(nested, BACKGROUND);
    assert_eq!(window.document().text(), THREE);

    window.press_all(&["The state a", "1  if hears  enter b"]);
    window.pull_onto("The head of the selected arrow", "c");
    assert_eq!(window.document().text(), THREE.replace("\"b\"", "\"c\""));
    assert!(window.shows("Warning on line 11"));
    let (first, second) =
        (window.find("1  if hears  enter c", 0), window.find("2  if after 60000  enter c", 0));
    window.pull(second, first - vec2(0.0, 8.0));
    assert!(window.document().text().contains(
        "60000 }, enter = \"c\" },\n    { if = { hears = true }, enter = \"c\" }, # Startled."
    ));

    window.press_all(&["The state c", "Delete"]);
    assert_eq!(window.document().behavior().unwrap().transitions(), []);
    (0..3).for_each(|_| window.chord(CTRL, Key::Z));
    assert_eq!(window.document().text(), THREE);
}

#[test]
fn a_typed_name_renames_a_state_and_a_taken_one_is_refused() {
    let mut window = Window::editing(Some(THREE));
    for name in ["c", "startled"] {
        window.press("The state b");
        window.key(Key::F2);
        window.harness.event(Event::Text(name.into()));
        window.key(Key::Enter);
        assert!(name != "c" || window.shows("There is a state called \"c\" already"));
    }
    assert_eq!(
        window.document().text(),
        THREE.replace("\"b\"", "\"startled\"").replace(".b]", ".startled]")
    );
}

#[test]
fn the_scene_runs_each_edit_and_runs_on_through_a_broken_one() {
    let mut window = Window::editing(Some(THREE));
    window.press("Run");
    assert!(window.shows("The live scene, in state a"));
    let scene = window.rect_of("The live scene").center() + vec2(40.0, 0.0);
    window.pull(scene, scene);
    assert!(window.shows("The live scene, in state b"));

    window.pull_onto("Drag a transition from the state b", "c");
    assert!(window.shows("The live scene, in state c"));
    window.press("+ rule");
    assert!(
        window.shows("this rule does nothing")
            && window.shows("The last version without errors runs on")
    );
}

#[test]
fn unsaved_edits_survive_a_change_on_the_disk_and_the_end_of_the_program() {
    let mut window = Window::editing(Some(THREE));
    window.press_all(&["Add a state", "state: idle"]);
    fs::write(window.path("dog.toml"), "version = [").unwrap();
    window.wait_for("Another program has changed dog.toml");
    window.press("Load theirs");
    assert!(window.shows("Error on line 1"));
    window.press("Undo Ctrl+Z");
    assert!(window.value("states.idle").is_some());

    assert!(window.try_to_close() && window.shows("Save your changes?"));
    window.key(Key::Escape);
    assert!(window.reopen().file("dog.unsaved.toml").contains("[states.idle]"));
}

#[test]
fn each_edit_is_saved_on_request_unless_it_is_broken() {
    let mut window = Window::editing(Some(THREE));
    window.press_all(&["File", "Save after each edit", "Settings"]);
    window.dial("hearing.range", "hearing.range", 7.0);
    let saved = window.file("dog.toml");
    assert!(saved.contains("hearing = { range = 7 }"));
    window.press_all(&["The state b", "+ rule"]);
    assert_eq!(window.file("dog.toml"), saved);
}

#[test]
fn showing_every_form_of_a_behaviour_changes_nothing() {
    for name in ["soldier", "civilian", "crow", "trained"] {
        let behavior = builtin::behavior_named(name).unwrap();
        let mut window = Window::editing(Some(behavior.source()));
        behavior.states().for_each(|state| window.press(&format!("The state {state}")));
        window.press_all(&["Settings", "Definitions", "Text"]);
        assert!(!window.document().can_undo(), "{name}");
    }
}

#[test]
fn the_menu_opens_it_on_a_guard_or_on_a_file() {
    let mut window = Window::open(&[("dog.toml", THREE)], |_| Go::Menu);
    window.button("Behaviours");
    assert!(window.shows("extends guard") && window.shows("The state patrol"));
    window.key(Key::Escape);
    window.key(Key::O);
    window.fill_in("File name", "dog.toml");
    window.key(Key::Enter);
    assert_eq!(window.document().text(), THREE);
}
