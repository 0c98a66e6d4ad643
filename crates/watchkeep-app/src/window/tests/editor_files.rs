use std::fs;

use eframe::egui::{Event, Key};
use watchkeep_games::builtin::LEVELS;

use super::{CTRL, Go, LEFT, NONE, Opened, SHIFT, Window};

fn edited() -> Window {
    let mut window = Window::on("; mine/P..G", Go::Edit);
    window.click(NONE, LEFT, (1, 0));
    window
}

#[test]
fn s_saves_at_once_to_the_file_that_was_opened() {
    let mut window = edited();
    window.key(Key::S);
    assert_eq!(window.file("level.txt"), "; mine/P#.G");
    assert!(window.shows("No unsaved changes"));
    assert_eq!(fs::read_dir(window.folder.path()).unwrap().count(), 1);
}

#[test]
fn s_saves_a_moving_ai_map_beside_it_and_not_over_it() {
    let map = "type octile/height 1/width 3/map/..T";
    let mut window = Window::on(map, Go::Edit);
    window.click(NONE, LEFT, (0, 0));
    window.key(Key::S);
    assert_eq!([window.file("level.txt"), window.file("level.txt.txt")], [map, "#.#"]);
}

#[test]
fn s_saves_a_built_in_level_to_map_txt_and_keeps_what_was_there() {
    let files = [("map.txt", "P.G"), ("map.txt.bak", "older")];
    let mut window = Window::open(&files, |_| Go::Edit(Opened::builtin(1)));
    window.keys(&[Key::S, Key::S]);
    assert_eq!(fs::read_to_string(window.path("map.txt")).unwrap(), LEVELS[1].text);
    assert_eq!([window.file("map.txt.2.bak"), window.file("map.txt.bak")], ["P.G", "older"]);
    assert_eq!(fs::read_dir(window.folder.path()).unwrap().count(), 3);
}

#[test]
fn a_file_changed_by_another_program_is_kept_too() {
    let mut window = edited();
    fs::write(window.path("level.txt"), "P~~G").unwrap();
    window.key(Key::S);
    assert_eq!(window.file("level.txt.bak"), "P~~G");
    assert!(window.shows("What it held before is in level.txt.bak"));
}

#[test]
fn a_new_unfinished_level_is_saved_and_opened_again() {
    let mut window = Window::on("P.G", Go::Edit);
    window.chord(CTRL, Key::N);
    window.fill_in("Width", "4");
    window.fill_in("Height", "3");
    window.button("Create");
    window.keys(&[Key::S, Key::Escape]);
    assert_eq!([window.file("map.txt"), window.file("level.txt")], ["####/#..#/####", "P.G"]);
    assert!(window.shows("Your map.txt, unfinished"));
    window.key(Key::Enter);
    assert_eq!((window.screen(), &*window.picture()), ("editor", "####/#..#/####"));
    assert!(window.shows("there is no gem"));
}

#[test]
fn save_as_asks_before_replacing_and_later_saves_follow_it() {
    let mut window = edited();
    fs::write(window.path("other.txt"), "old").unwrap();
    window.chord(CTRL | SHIFT, Key::S);
    window.harness.event(Event::Text("other".into()));
    window.key(Key::Enter);
    assert!(window.shows("other.txt already exists"));
    assert_eq!(window.file("other.txt"), "old");
    window.button("Replace");
    window.click(NONE, LEFT, (2, 0));
    window.key(Key::S);
    assert_eq!(
        [window.file("other.txt"), window.file("level.txt")],
        ["; mine/P##G", "; mine/P..G"]
    );
}

#[test]
fn open_browses_folders_and_explains_a_broken_file() {
    let mut window = Window::on("P.G", Go::Edit);
    fs::create_dir(window.path("more")).unwrap();
    fs::write(window.path("more/broken.txt"), "P..\n.?G").unwrap();
    fs::write(window.path("more/fine.txt"), "P~G").unwrap();
    window.chord(CTRL, Key::O);
    for name in ["more/", "broken.txt", "Open"] {
        window.button(name);
    }
    assert!(window.shows("broken.txt:2:2: error: unknown character '?'"));
    assert_eq!(window.picture(), "P.G");
    window.button("fine.txt");
    window.key(Key::Enter);
    assert_eq!(window.picture(), "P~G");
}

#[test]
fn every_way_out_asks_about_unsaved_work() {
    let ways: [fn(&mut Window); 6] = [
        |window| window.key(Key::Escape),
        |window| window.button("Menu"),
        |window| window.chord(CTRL, Key::N),
        |window| window.chord(CTRL, Key::O),
        |window| assert!(window.try_to_close()),
        |window| {
            window.key(Key::Space);
            assert_eq!(window.screen(), "play");
            assert!(window.try_to_close());
        },
    ];
    for leave in ways {
        let mut window = edited();
        leave(&mut window);
        assert!(window.shows("Save your changes?"));
        window.button("Cancel");
        assert_eq!((window.screen(), &*window.picture()), ("editor", "; mine/P#.G"));
        assert_eq!(window.file("level.txt"), "; mine/P..G");
    }
}

#[test]
fn the_question_saves_or_discards_as_told() {
    for (answer, on_disk) in [(Key::Enter, "; mine/P#.G"), (Key::D, "; mine/P..G")] {
        let mut window = edited();
        window.keys(&[Key::Escape, answer]);
        assert_eq!((window.screen(), &*window.file("level.txt")), ("menu", on_disk));
        assert!(!window.try_to_close());
    }
}

#[test]
fn a_failed_save_keeps_the_editor_open() {
    let mut window = edited();
    fs::remove_file(window.path("level.txt")).unwrap();
    fs::create_dir(window.path("level.txt")).unwrap();
    window.keys(&[Key::Escape, Key::Enter]);
    assert_eq!(window.screen(), "editor");
    assert!(window.shows("Not saved to level.txt") && window.shows("Unsaved changes"));
}
