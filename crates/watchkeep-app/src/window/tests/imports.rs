use std::fs;

use eframe::egui::Key;
use watchkeep::Cell;

use super::{CTRL, Go, Need, Opened, SHIFT, Source, Window};

const MAP: &str = r#"<map width="4" height="1" tilewidth="8" tileheight="8"><tileset source="set.tsx"/>
    <layer><data encoding="csv">1,0,0,2</data></layer>
    <objectgroup><object type="Player" x="12" y="4"/><object type="Gem" x="20" y="4"/></objectgroup></map>"#;

fn tileset(solid: u32) -> String {
    format!(
        r#"<tileset><tile id="{solid}"><properties><property name="solid" value="true"/></properties></tile></tileset>"#
    )
}

fn open(go: fn(Opened) -> Go) -> Window {
    Window::open(&[], |folder| {
        fs::write(folder.path().join("a.tmx"), MAP).unwrap();
        fs::write(folder.path().join("set.tsx"), tileset(0)).unwrap();
        go(Source::level(&folder.path().join("a.tmx")).unwrap().open(Need::Terrain).unwrap().0)
    })
}

#[test]
fn the_game_follows_its_map_and_tileset_and_outlives_a_broken_save() {
    let mut window = open(Go::Play);
    window.key(Key::Space);
    fs::write(window.path("a.tmx"), &MAP[..40]).unwrap();
    window.wait(1.0);
    assert!(window.shows("Not reloaded") && window.game().turns() == 1);

    fs::write(window.path("a.tmx"), MAP.replace("x=\"20\"", "x=\"28\"")).unwrap();
    window.wait(1.0);
    assert_eq!((window.game().turns(), window.game().level().gem()), (0, Some(Cell::new(3, 0))));

    fs::write(window.path("set.tsx"), tileset(100)).unwrap();
    window.wait(1.0);
    assert!(window.shows("Not reloaded"));
}

#[test]
fn a_level_file_is_followed_too() {
    let mut window = Window::on("P..G", Go::Play);
    fs::write(window.path("level.txt"), ".P...G").unwrap();
    window.wait(1.0);
    assert_eq!(window.game().player(), Cell::new(1, 0));
}

#[test]
fn the_editor_never_saves_over_another_programs_file() {
    let mut window = open(Go::Edit);
    window.chord(CTRL, Key::S);
    assert!(window.file("a.tmx.txt").starts_with("#PG."));
    window.chord(CTRL.plus(SHIFT), Key::S);
    window.fill_in("File name", "a.tmx");
    window.button("Save here");
    window.button("Replace");
    assert!(window.shows("belongs to another program"));
    assert_eq!(fs::read_to_string(window.path("a.tmx")).unwrap(), MAP);
}

/// The menu's dialog opens a map with these objects besides the player. Its first cell is a wall.
fn opened_with(objects: &str) -> Window {
    let mut window = Window::open(&[], |_| Go::Menu);
    let map = MAP.replace(r#"<object type="Gem" x="20" y="4"/>"#, objects);
    fs::write(window.path("a.tmx"), map).unwrap();
    fs::write(window.path("set.tsx"), tileset(0)).unwrap();
    window.key(Key::O);
    window.fill_in("File name", "a.tmx");
    window.button("Open");
    window
}

#[test]
fn what_the_importer_left_out_is_shown_in_the_game_and_the_editor() {
    let mut window =
        opened_with(r#"<object type="Gem" x="20" y="4"/><object type="Gaurd" x="28" y="4"/>"#);
    assert!(window.screen() == "play" && window.shows("a.tmx: Left out: \"Gaurd\" at (3, 0)"));
    window.key(Key::E);
    assert!(window.screen() == "editor" && window.shows("Left out: \"Gaurd\""));
    window.button("Hide 2");
    assert!(!window.shows("Gaurd"));

    let window = opened_with(r#"<object type="Gem" x="4" y="4"/>"#);
    assert!(window.shows("there is no gem") && window.shows("Left out: \"Gem\" at (0, 0)"));
}

#[test]
fn a_reload_shows_what_was_left_out_even_if_the_level_is_the_same_or_is_refused() {
    let mut window = open(Go::Play);
    let guard = r#"<object type="Guard" x="4" y="4"/></objectgroup>"#;
    fs::write(window.path("a.tmx"), MAP.replace("</objectgroup>", guard)).unwrap();
    window.wait(1.0);
    assert!(window.shows("Left out: \"Guard\""));
    fs::write(window.path("a.tmx"), MAP.replace("x=\"20\"", "x=\"4\"")).unwrap();
    window.wait(1.0);
    assert!(window.shows("Not reloaded") && window.shows("Left out: \"Gem\""));
}

#[test]
fn the_level_readers_warnings_are_shown_too() {
    let mut window = Window::open(&[("map.txt", "P..G/..")], |_| Go::Menu);
    window.key(Key::Enter);
    assert!(window.shows("map.txt:2:3: "));
}

#[test]
fn a_map_with_no_obvious_walls_opens_with_the_rules_that_are_clicked() {
    let map = MAP.replace(r#"<tileset source="set.tsx"/>"#, "").replace(
        "<layer>",
        r#"<layer name="Moss"><data>0,1,1,1</data></layer><layer name="Rocks">"#,
    );
    let mut window = Window::open(&[], |_| Go::Menu);
    fs::write(window.path("a.tmx"), &map).unwrap();
    window.key(Key::O);
    window.fill_in("File name", "a.tmx");
    window.button("Open");
    window.key(Key::Enter);
    assert!(window.shows("Choose a rule first"));
    window.keys(&[Key::Num1, Key::Num2]);
    assert!(window.shows("would have no floor"));
    window.key(Key::Escape);
    assert!(window.shows("File name") && !window.shows("Which cells"));

    window.button("Open");
    window.button("1  layer:Moss 3 cells");
    window.button("the floor");
    assert!(window.shows("property called floor with the value layer:Moss"));
    window.button("Open the map");
    let walls =
        |window: &Window| [0, 3].map(|x| window.game().level().grid().is_wall(Cell::new(x, 0)));
    assert_eq!(walls(&window), [true, false]);

    fs::write(window.path("a.tmx"), map.replace("0,1,1,1", "1,1,1, 0")).unwrap();
    window.wait(1.0);
    assert_eq!(walls(&window), [false, true]);
}
