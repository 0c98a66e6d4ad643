use std::fs;

use eframe::egui::{Event, Key, Modifiers, ViewportCommand, ViewportId};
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

#[test]
fn only_a_file_whose_letters_are_encoded_anew_is_copied_aside() {
    let utf_16 = Vec::from_iter("\u{feff}P..G".encode_utf16().flat_map(u16::to_le_bytes));
    for (bytes, is_copied) in [
        (&b"Gr\xf6\xdfe\nP..G"[..], true),
        ("\u{feff}Größe\r\nP..G".as_bytes(), false),
        (&utf_16, false),
    ] {
        let mut window = Window::open(&[], |folder| {
            fs::write(folder.path().join("map.txt"), bytes).unwrap();
            Go::Menu
        });
        window.keys(&[Key::E, Key::S]);
        assert_eq!(fs::read(window.path("map.txt.bak")).ok(), is_copied.then(|| bytes.to_vec()));
    }
}

#[test]
fn a_file_that_changed_during_play_is_not_lost_to_the_editor() {
    let mut window = Window::on("P..G", Go::Play);
    fs::write(window.path("level.txt"), "P~~~").unwrap();
    window.keys(&[Key::E, Key::S]);
    assert_eq!([window.file("level.txt"), window.file("level.txt.bak")], ["P..G", "P~~~"]);
}

#[test]
fn the_quit_key_closes_the_window_and_so_meets_the_question() {
    let mut window = edited();
    let (key, modifiers) = (Key::Q, Modifiers::MAC_CMD | Modifiers::COMMAND);
    let press = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
    window.harness.input_mut().events.push(press);
    window.harness.step();
    let commands = &window.harness.output().viewport_output[&ViewportId::ROOT].commands;
    assert!(commands.contains(&ViewportCommand::Close));
}

#[test]
fn when_the_system_ends_the_program_unsaved_work_is_kept_beside_its_file() {
    let window = edited().reopen();
    assert_eq!(
        [window.file("level.txt"), window.file("level.unsaved.txt")],
        ["; mine/P..G", "; mine/P#.G"]
    );

    let mut window = edited();
    assert!(window.try_to_close());
    window.key(Key::D);
    assert!(!window.reopen().path("level.unsaved.txt").exists());
}
