use proptest::prelude::*;
use watchkeep::Cell;
use watchkeep_games::editor::{Editor, Tool, outside};
use watchkeep_levels::{EditError, Marker, Prop, Tile};

use crate::support::{level, seeded};

const WALL: Tool = Tool::Toggle(Tile::Wall);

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
    assert_eq!(editor.selected_sentry(), Some(Cell::new(0, 0)));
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
    assert_eq!(outside(editor.level(), 2, 3), [("gem", 1), ("sentry", 1)]);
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

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn undo_and_redo_retrace_any_edits(
        edits in prop::collection::vec((0..17_usize, -1..6_i32, -1..5_i32, -1..6, -1..5), 1..25),
    ) {
        let mut editor = Editor::new(level("; note/P#~S/4.AG"));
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
