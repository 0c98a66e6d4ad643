//! Floors and links in the editor, the game and the debugger.

use watchkeep::{AgentDef, Behavior, Grid, Link, Vec2, World, WorldDef};
use watchkeep_games::history::Recorded;

use super::*;
use crate::recording::inspection::Inspection;

const TOWER: &str = include_str!("../../../../../docs/games/tower.txt");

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

#[test]
fn the_game_shows_the_thiefs_floor_through_undo_and_a_quick_save() {
    let mut window = Window::on(TOWER, Go::Play);
    window.play("F");
    assert!(window.shows("There are no stairs") && window.game().turns() == 0);
    window.play("DDDDF");
    assert!(window.shows("It needs key 1") && window.shows("Floor 0: Yard"));
    window.play("UUUURRFUUUUF");
    assert!(window.shows("Floor 1: Loft"));
    assert_eq!(window.view().bounds().1, Cell::new(10, 6));
    window.keys(&[Key::F5, Key::U]);
    assert!(window.shows("Floor 0: Yard") && window.view().bounds().1 == Cell::new(14, 6));
    window.key(Key::F9);
    assert!(window.shows("Floor 1: Loft") && window.game().player() == Cell::new(1, 5));
}

#[test]
fn the_debugger_follows_another_games_agent_upstairs_and_lets_the_user_look_away() {
    let mut world = World::new(
        WorldDef::new(Grid::new(6, 3).unwrap()).moving_by_cells().with_tick_seconds(0.2),
    )
    .unwrap();
    let attic = world.add_floor(Grid::new(9, 2).unwrap()).unwrap();
    let stairs = Link::new(Cell::new(4, 1), Cell::new(0, 0));
    world.add_link(stairs.between_floors(Default::default(), attic)).unwrap();
    let def = AgentDef::new(&Behavior::guard(), Vec2::new(0.5, 1.5))
        .with_place("alarm", Vec2::new(0.5, 0.5));
    let guard = world.add_agent(def).unwrap();
    world.on_floor(attic).unwrap().send_agent(guard, Vec2::new(7.5, 1.5)).unwrap();
    world.start_recording();
    let recorded = Recorded { recording: world.recording().unwrap(), game: None };
    let walked = Inspection::new(recorded).unwrap().left_to_themselves().unwrap();

    let mut window = Window::open(&[], |_| Go::Debug(Box::new(walked), None));
    let last_cell = |window: &Window| window.view().bounds().1;
    assert!(window.shows("Floor 0") && window.shows("Sent by the host to (7, 1) on floor 1"));
    window.key(Key::End);
    assert!(window.shows("Floor 1") && last_cell(&window) == Cell::new(8, 1));
    window.keys(&[Key::PageDown, Key::PageDown, Key::ArrowLeft]);
    assert!(window.shows("On floor 1") && last_cell(&window) == Cell::new(5, 2));
    window.button("Up");
    assert_eq!(last_cell(&window), Cell::new(8, 1));
    window.key(Key::Home);
    assert_eq!(last_cell(&window), Cell::new(5, 2));
}
