use proptest::prelude::*;
use watchkeep::Cell;
use watchkeep_games::editor::{Editor, LinkOptions, Tool, outside};
use watchkeep_levels::{EditError, Marker, Prop, Tile};

use crate::support::{level, seeded};

const WALL: Tool = Tool::Toggle(Tile::Wall);

fn link() -> Tool {
    Tool::Link(LinkOptions::default())
}

fn picture(editor: &Editor) -> String {
    editor.level().to_text().trim_end().replace('\n', "/")
}

fn stroke(editor: &mut Editor, tool: Tool, cells: &[(i32, i32)]) {
    editor.press(tool, Cell::new(cells[0].0, cells[0].1)).unwrap();
    for &(x, y) in &cells[1..] {
        editor.drag_to(Cell::new(x, y));
    }
    editor.release();
}

#[test]
fn a_drag_paints_what_its_first_cell_decided_and_spares_markers() {
    let mut editor = Editor::new(level("..#P~."));
    stroke(&mut editor, WALL, &[(0, 0), (9, 0), (1, 0)]);
    assert_eq!(picture(&editor), "###P##");
    editor.undo();
    stroke(&mut editor, WALL, &[(2, 0), (5, 0)]);
    assert_eq!(picture(&editor), "...P~.");
}

#[test]
fn a_slanted_drag_digs_a_corridor_that_can_be_walked() {
    let mut editor = Editor::new(level("#####/#####/#####"));
    stroke(&mut editor, WALL, &[(4, 2), (0, 0)]);
    assert!(editor.level().grid().can_reach(Cell::new(0, 0), Cell::new(4, 2)));
    assert_eq!(picture(&editor).matches('.').count(), 7);
}

#[test]
fn a_marker_opens_a_wall_when_put_there_but_not_when_carried_over_it() {
    let mut editor = Editor::new(level("G#.#."));
    stroke(&mut editor, Tool::Move(Marker::Gem), &[(1, 0), (2, 0), (3, 0), (4, 0), (5, 0)]);
    assert_eq!(picture(&editor), "...#G");
    editor.undo();
    assert_eq!(picture(&editor), "G#.#.");
    stroke(&mut editor, WALL, &[(0, 0), (1, 0), (2, 0)]);
    assert_eq!(picture(&editor), ".#G#.");
}

#[test]
fn a_refused_press_leaves_nothing_to_undo() {
    let mut editor = Editor::new(level("PG"));
    let occupied = Err(EditError::Occupied(Marker::Gem));
    assert_eq!(editor.press(Tool::Move(Marker::Start), Cell::new(1, 0)), occupied);
    assert!(editor.resize(0, 1).is_err());
    assert!(!editor.can_undo() && !editor.has_unsaved_changes());
}

#[test]
fn the_selected_sentry_is_the_one_moved_and_removed() {
    let mut editor = Editor::new(level("S.S.."));
    stroke(&mut editor, WALL, &[(2, 0)]);
    stroke(&mut editor, Tool::Move(Marker::Sentry), &[(4, 0)]);
    assert_eq!(picture(&editor), "S...S");
    stroke(&mut editor, Tool::AddSentry, &[(1, 0)]);
    assert_eq!(picture(&editor), "SS..S");
    editor.remove_selected_sentry().unwrap();
    stroke(&mut editor, Tool::Remove, &[(3, 0), (4, 0)]);
    assert_eq!(picture(&editor), "S....");
    assert_eq!(editor.selected_sentry(), Some(Cell::new(0, 0).into()));
}

#[test]
fn unsaved_means_different_from_what_was_saved() {
    let mut editor = Editor::new(level(".."));
    editor.type_title("T".into()).unwrap();
    editor.mark_saved();
    editor.type_title("Ti".into()).unwrap();
    assert!(editor.has_unsaved_changes());
    editor.undo();
    assert!(!editor.has_unsaved_changes());
    editor.undo();
    stroke(&mut editor, WALL, &[(0, 0)]);
    assert!(editor.has_unsaved_changes() && !editor.can_redo());
}

#[test]
fn shrinking_drops_what_lies_outside() {
    let mut editor = Editor::new(level("P#G/..S"));
    assert_eq!(outside(editor.level(), 0, 2, 3), [("gem", 1), ("sentry", 1)]);
    assert_eq!(editor.resize(2, 3), Ok(()));
    assert_eq!(picture(&editor), "P#/../..");
}

#[test]
fn a_guard_who_is_moved_keeps_his_route() {
    let mut editor = Editor::new(level("S.../..PG"));
    editor.press(Tool::Route(0), Cell::new(3, 0)).unwrap();
    editor.press(Tool::Move(Marker::Sentry), Cell::new(0, 1)).unwrap();
    assert!(picture(&editor).ends_with("guards = [{ at = [0, 1], route = [{ at = [3, 0] }] }]"));
}

#[test]
fn a_link_is_made_across_floors_and_undo_shows_the_floor_that_changes() {
    let mut editor = Editor::new(level("P.S/..G/..A"));
    editor.press(link(), Cell::new(1, 0)).unwrap();
    editor.add_floor().unwrap();
    assert!(matches!(editor.press(link(), Cell::new(0, 0)), Err(EditError::LinkInWall(_))));
    editor.press(link(), Cell::new(1, 1)).unwrap();
    let linked = picture(&editor);
    assert!(linked.ends_with("[{ from = [1, 0, 0], to = [1, 1, 1], kind = \"stairs\" }]"));
    assert_eq!(editor.press(WALL, Cell::new(1, 1)), Err(EditError::Linked));
    assert_eq!(outside(editor.level(), 1, 1, 1), [("link", 1)]);

    editor.remove_floor().unwrap();
    assert_eq!((picture(&editor), editor.floor_number()), ("P.S/..G/..A".into(), 0));
    editor.undo();
    assert_eq!((picture(&editor), editor.floor_number()), (linked, 1));
    editor.show_floor(0);
    editor.press(link(), Cell::new(1, 0)).unwrap();
    assert_eq!(editor.level().links(), []);
    editor.show_floor(1);
    editor.undo();
    assert_eq!((editor.level().links().len(), editor.floor_number()), (1, 0));
}

#[test]
fn a_route_crosses_floors_and_stays_put_when_its_guard_moves() {
    let mut editor = Editor::new(level("S.PG/===/..."));
    for (floor, x) in [(0, 0), (0, 1), (1, 2)] {
        editor.show_floor(floor);
        editor.press(Tool::Route(0), Cell::new(x, 0)).unwrap();
    }
    assert!(picture(&editor).ends_with("[0, 0], route = [{ at = [1, 0] }, { at = [2, 0, 1] }] }]"));
    editor.press(Tool::Move(Marker::Sentry), Cell::new(0, 0)).unwrap();
    assert!(picture(&editor).ends_with("0, 1], route = [{ at = [1, 0, 0] }, { at = [2, 0] }] }]"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn undo_and_redo_retrace_any_edits(
        edits in prop::collection::vec((0..27_usize, -1..6_i32, -1..5_i32, -1..6, -1..5), 1..40),
    ) {
        let mut editor = Editor::new(level("; note/P#~S/4.AG/===/.S./.../---/links = [{ from = [1, 1], to = [0, 0, 1] }]"));
        let toggles = [Tile::Wall, Tile::Creaky, Tile::Costly(4)].map(Tool::Toggle);
        let moves = [Marker::Start, Marker::Gem, Marker::Sentry, Marker::Alarm].map(Tool::Move);
        let props = [Prop::Door, Prop::Glass, Prop::Curtain].map(Tool::Prop);
let tools = [&toggles[..], &moves, &[Tool::AddSentry, Tool::Remove, Tool::Route(400), Tool::Face], &props].concat();
        let mut stages = vec![picture(&editor)];
        for (edit, x, y, to_x, to_y) in edits {
            let revision = editor.revision();
            match edit {
                14 => _ = editor.resize(x.unsigned_abs(), y.unsigned_abs()),
                15 => editor.remove_selected_sentry().unwrap(),
                16 => editor.type_hint(format!("{x}")).unwrap(),
                17 => editor.add_floor().unwrap(),
                18 => _ = editor.remove_floor(),
                19 | 20 => editor.show_floor(x.unsigned_abs() as usize % 3),
                21 => _ = editor.type_floor_name(format!("{x}")),
                22 => for (x, y) in [(x, y), (to_x, to_y)] {
                    _ = editor.press(link(), Cell::new(x, y));
                    if editor.revision() != revision { break; }
                },
                23 => _ = editor.press(Tool::Dog, Cell::new(x, y)),
                24 => _ = editor.press(Tool::Camera, Cell::new(x, y)),
                25 | 26 => _ = editor.press(Tool::Zone, Cell::new(x, y)),
                tool => _ = editor.press(tools[tool], Cell::new(x, y)),
            }
            editor.drag_to(Cell::new(to_x, to_y));
            editor.release();
            if editor.revision() != revision {
                stages.push(picture(&editor));
            }
        }
        for stage in stages.iter().rev().skip(1) {
            editor.undo();
            prop_assert_eq!(&picture(&editor), stage);
        }
        prop_assert!(!editor.can_undo() && !editor.has_unsaved_changes());
        for stage in &stages[1..] {
            editor.redo();
            prop_assert_eq!(&picture(&editor), stage);
        }
    }
}
