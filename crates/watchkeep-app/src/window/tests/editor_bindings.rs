use eframe::egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, TouchPhase, vec2,
};

use super::{CTRL, Go, LEFT, NONE, RIGHT, SHIFT, Window};

const ROOM: &str = "P...G/...../S...A";

fn editor() -> Window {
    Window::on(ROOM, Go::Edit)
}

#[test]
fn left_click_toggles_a_wall() {
    let mut window = editor();
    window.click(NONE, LEFT, (2, 1));
    assert_eq!(window.picture(), "P...G/..#../S...A");
    window.click(NONE, LEFT, (2, 1));
    assert_eq!(window.picture(), ROOM);
}

#[test]
fn right_click_toggles_a_creaky_board() {
    let mut window = editor();
    window.click(NONE, RIGHT, (2, 1));
    assert_eq!(window.picture(), "P...G/..~../S...A");
    window.click(NONE, RIGHT, (2, 1));
    assert_eq!(window.picture(), ROOM);
}

#[test]
fn clicks_with_ctrl_and_shift_move_the_four_markers() {
    for (modifiers, button, expected) in [
        (CTRL, LEFT, "....G/..P../S...A"),
        (SHIFT, LEFT, "P..../..G../S...A"),
        (CTRL, RIGHT, "P...G/..S../....A"),
        (SHIFT, RIGHT, "P...G/..A../S...."),
    ] {
        let mut window = editor();
        window.click(modifiers, button, (2, 1));
        assert_eq!(window.picture(), expected);
    }
}

#[test]
fn space_begins_the_game_and_escape_returns_with_the_edits() {
    let mut window = editor();
    window.click(SHIFT, LEFT, (1, 0));
    window.keys(&[Key::Space, Key::ArrowRight]);
    assert_eq!(window.game().outcome().name(), "won");
    window.key(Key::Escape);
    assert_eq!(window.screen(), "editor");
    window.chord(CTRL, Key::Z);
    assert_eq!(window.picture(), ROOM);
}

#[test]
fn a_drag_paints_and_is_undone_and_redone_as_one() {
    let mut window = editor();
    window.drag(NONE, LEFT, &[(0, 1), (3, 1)]);
    window.drag(NONE, RIGHT, &[(1, 0), (3, 0)]);
    window.harness.hover_at(window.point((2, 2)));
    window.settle();
    assert_eq!(window.picture(), "P~~~G/####./S...A");
    window.chord(CTRL, Key::Z);
    assert_eq!(window.picture(), "P...G/####./S...A");
    window.button("Undo");
    assert_eq!(window.picture(), ROOM);
    window.chord(CTRL, Key::Y);
    window.chord(CTRL | SHIFT, Key::Z);
    assert_eq!(window.picture(), "P~~~G/####./S...A");
}

#[test]
fn sentries_are_added_selected_moved_and_removed() {
    let mut window = editor();
    window.key(Key::Num5);
    window.click(NONE, LEFT, (2, 0));
    window.click(CTRL, RIGHT, (3, 1));
    assert_eq!(window.picture(), "P...G/...S./S...A");
    window.key(Key::Num1);
    window.click(NONE, LEFT, (0, 2));
    window.key(Key::Delete);
    assert_eq!(window.picture(), "P...G/...S./....A");
    window.button("Remove him");
    assert_eq!(window.picture(), "P...G/...../....A");
}

#[test]
fn each_number_key_picks_its_tool() {
    let mut window = Window::on("S.......", Go::Edit);
    let keys =
        [Key::Num7, Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num8];
    for (key, x) in keys.into_iter().zip(0..) {
        window.key(key);
        window.click(NONE, LEFT, (x, 0));
    }
    assert_eq!(window.picture(), ".#~PGSA3");
}

#[test]
fn a_refused_click_says_why() {
    let mut window = editor();
    window.click(CTRL, LEFT, (4, 0));
    assert!(window.shows("that cell holds the gem"));
    assert_eq!(window.picture(), ROOM);
}

#[test]
fn the_list_of_problems_follows_each_edit_and_stops_play() {
    let mut window = editor();
    assert!(window.shows("Playable"));
    window.drag(NONE, LEFT, &[(2, 0), (2, 2)]);
    assert!(window.shows("the sentry at (0, 2) cannot reach the alarm"));
    assert!(window.shows("Warning: the player cannot reach the gem"));
    window.key(Key::Space);
    assert_eq!(window.screen(), "editor");
    window.chord(CTRL, Key::Z);
    assert!(!window.shows("cannot reach"));
}

#[test]
fn resize_keeps_the_top_left_and_can_be_undone() {
    let mut window = editor();
    window.chord(CTRL, Key::R);
    window.harness.event(Event::Text("3".into()));
    window.settle();
    window.fill_in("Height", "4");
    window.key(Key::Enter);
    assert_eq!(window.picture(), "P../.../S../...");
    assert!(window.shows("Dropped the gem and 1 alarm."));
    window.chord(CTRL, Key::Z);
    assert_eq!(window.picture(), ROOM);
}

#[test]
fn typing_a_title_triggers_no_binding() {
    let mut window = editor();
    window.fill_in("Title", "Dusk");
    window.keys(&[Key::S, Key::Space, Key::Backspace, Key::Escape]);
    assert_eq!((window.screen(), window.picture()), ("editor", format!("Dus/{ROOM}")));
    assert!(window.shows("Unsaved changes") && !window.shows("Save your changes?"));
}

#[test]
fn the_level_is_fitted_and_centred_at_any_size() {
    for picture in [ROOM.to_owned(), ".".repeat(300), vec!["..."; 90].join("/")] {
        let mut window = Window::on(&picture, Go::Edit);
        for size in [crate::window::theme::MIN_SIZE, [1600.0, 900.0]] {
            window.harness.set_size(size.into());
            window.settle();
            let (view, whole) = (window.view(), window.harness.ctx.content_rect());
            assert!(view.rect.contains_rect(view.level_rect()));
            assert!(view.level_rect().center().distance(whole.center()) <= 1.0, "{view:?}");
        }
    }
}

#[test]
fn a_large_level_zooms_about_the_pointer_scrolls_and_fits_again() {
    let mut window = Window::on(&vec![".".repeat(200); 200].join("/"), Go::Edit);
    let (fitted, pointer) = (window.view().level_rect(), window.point((90, 110)));
    window.harness.hover_at(pointer);
    window.harness.event(Event::MouseWheel {
        unit: MouseWheelUnit::Point,
        delta: vec2(0.0, 500.0),
        phase: TouchPhase::Move,
        source: MouseWheelSource::Wheel,
        modifiers: NONE,
    });
    window.wait(1.0);
    assert!(window.view().level_rect().width() > 5.0 * fitted.width());
    assert!(window.point((90, 110)).distance(pointer) < window.view().cell);

    let before = window.point((90, 110));
    window.key(Key::ArrowRight);
    assert!(window.point((90, 110)).x < before.x - 50.0);
    window.drag(NONE, PointerButton::Middle, &[(90, 110), (90, 113), (90, 116)]);
    assert!(window.point((90, 110)).y > before.y + 50.0);
    assert!(!window.picture().contains('#'));
    window.key(Key::Num0);
    assert_eq!(window.view().level_rect(), fitted);
}

#[test]
fn new_open_and_resize_have_keys_that_a_browser_leaves_to_a_page() {
    for (key, title) in [(Key::N, "A new level"), (Key::O, "Open a level"), (Key::R, "Resize the")]
    {
        for modifiers in [NONE, CTRL] {
            let mut window = editor();
            window.chord(modifiers, key);
            assert!(window.shows(title), "{title}");
        }
    }
}

#[test]
fn tab_leaves_the_editors_keys_on_and_other_programs_chords_do_nothing() {
    let mut window = editor();
    window.keys(&[Key::Tab, Key::Num2]);
    window.chord(CTRL, Key::Num7);
    window.chord(CTRL, Key::Backspace);
    window.chord(Modifiers::ALT, Key::Num3);
    window.click(NONE, LEFT, (2, 1));
    assert_eq!((window.screen(), &*window.picture()), ("editor", "P...G/..~../S...A"));
}

#[test]
fn the_second_click_of_a_double_click_paints_nothing() {
    let double_click = |window: &mut Window, words: &str| {
        let point = window.rect_of(words).center();
        (0..2).for_each(|_| window.drag_over(NONE, LEFT, &[point]));
        assert!(window.view().level_rect().contains(point), "{words} is not over the level");
        point
    };
    let mut window = Window::on("PG", Go::Edit);
    window.key(Key::N);
    let point = double_click(&mut window, "Create");
    assert!(window.shows("21 × 15") && window.shows("No unsaved changes"));
    // A click of its own, a moment later, does paint.
    window.key(Key::R);
    double_click(&mut window, "Cancel");
    assert!(window.shows("No unsaved changes"));
    window.wait(1.0);
    window.drag_over(NONE, LEFT, &[point]);
    assert!(window.shows("Unsaved changes"));

    let mut window = Window::on(&format!("PG........{}", "/..........".repeat(7)), Go::Edit);
    window.keys(&[Key::Space, Key::ArrowRight]);
    window.wait(1.0);
    double_click(&mut window, "Editor");
    assert!(window.screen() == "editor" && window.shows("No unsaved changes"));
}

#[test]
fn no_key_is_lost_in_the_frames_in_which_a_dialog_opens_and_closes() {
    let mut window = editor();
    let press =
        |key| Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: NONE };
    let text = |text: &str| Event::Text(text.into());
    for frame in [
        vec![press(Key::R), text("r")],
        vec![text("3")],
        vec![text("0"), press(Key::Enter)],
        vec![press(Key::N)],
    ] {
        window.harness.input_mut().events.extend(frame);
        window.harness.step();
    }
    window.settle();
    assert!(window.shows("30 × 3 cells") && window.shows("Save your changes?"));
}
