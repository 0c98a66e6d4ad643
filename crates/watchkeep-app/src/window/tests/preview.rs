//! The behaviour editor beside a recording.

use eframe::egui::Key;
use watchkeep::{AgentDef, Behavior, Grid, Vec2, World, WorldDef};
use watchkeep_games::history::Recorded;

use super::{Go, Opened, Window};
use crate::recording::inspection::Inspection;

#[test]
fn an_edit_shows_the_first_decision_that_would_differ_and_the_game_waits() {
    // The sentry hears a creak in turn 4, of 8.
    let mut window = Window::open_at(0.1, &[], |_| Go::Play(Opened::builtin(0)));
    window.keys(&[[Key::ArrowUp; 4], [Key::ArrowDown; 4]].concat());
    window.key(Key::B);
    window.button("Edit behaviour");
    assert_eq!(window.document().text(), Behavior::sentry().source());
    assert!(
        window.shows("The recording, in state investigate")
            && window.shows("has this very behaviour")
    );

    window.press("Settings");
    window.press("hearing");
    window.wait_for("The first decision that would differ is in tick 4");
    assert!(
        window.shows("would not enter \"investigate\"")
            && window.shows("the recorded positions no longer apply")
    );
    window.press("Go there");
    assert!(window.shows("Tick 4"));

    window.key(Key::Escape);
    window.button("Save them");
    assert!(window.shows("Tick 4 of 8"));
    window.key(Key::E);
    assert!(window.value("hearing").is_none() && window.value("sight").is_some());
    window.keys(&[Key::Escape, Key::Escape]);
    assert_eq!(window.game().turns(), 8);
}

#[test]
fn the_named_file_is_edited_beside_an_agent_that_has_it() {
    let mut world = World::new(WorldDef::new(Grid::new(30, 9).unwrap())).unwrap();
    let civilian =
        world.add_agent(AgentDef::new(&Behavior::civilian(), Vec2::new(28.5, 1.5))).unwrap();
    world.add_agent(AgentDef::new(&Behavior::guard(), Vec2::new(1.5, 1.5))).unwrap();
    world.start_recording();
    (0..20).for_each(|_| world.step());
    let mut inspection =
        Inspection::new(Recorded { recording: world.recording().unwrap(), game: None }).unwrap();
    inspection.seek(5);

    let mut window =
        Window::open(&[("mine.toml", "version = 1/extends = 'guard'/sight.range = 9")], |folder| {
            Go::WithBehaviorFile(
                Box::new(Go::Debug(Box::new(inspection), Some(civilian))),
                folder.path().join("mine.toml"),
            )
        });
    window.key(Key::E);
    assert!(window.shows("mine.toml") && window.shows("The recording, in state patrol"));
    window.wait_for("No decision would differ, up to tick 20");
}
