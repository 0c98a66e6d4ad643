//! Floors and links in the editor, the game and the debugger.

use super::*;

#[test]
fn a_floor_is_added_named_linked_and_saved() {
    let mut window = Window::on("P.../..../..../....", Go::Edit);
    window.key(Key::L);
    window.click(NONE, LEFT, (3, 0));
    assert!(window.shows("The link begins at (3, 0)"));
    window.key(Key::F);
    window.button("Ladder");
    window.click(NONE, LEFT, (1, 1));
    window.click(SHIFT, LEFT, (2, 2));
    window.fill_in("Name", "Bell ");
    window.harness.event(Event::Text("loft".into()));
    window.settle();
    window.chord(CTRL, Key::S);
    let expected = "P.../..../..../..../=== Bell loft/####/#..#/#.G#/####/---/version = 1/\
                    links = [{ from = [3, 0, 0], to = [1, 1, 1], kind = \"ladder\" }]";
    assert_eq!(window.file("level.txt"), expected);

    window.button("Delete floor");
    assert!(window.shows("Floor 1 is deleted") && window.picture() == "P.../..../..../....");
    window.chord(CTRL, Key::Z);
    assert_eq!(window.picture(), expected);
    window.key(Key::PageDown);
    window.click(NONE, LEFT, (3, 0));
    assert!(window.shows("Floor 0") && window.shows("cannot reach the gem at (2, 2) on floor 1"));
}

#[test]
fn escape_cancels_half_a_link_before_it_leaves_the_editor() {
    let mut window = Window::on("P.G", Go::Edit);
    window.key(Key::L);
    window.click(NONE, LEFT, (1, 0));
    window.key(Key::Escape);
    assert!(window.screen() == "editor" && !window.shows("The link begins"));
}
