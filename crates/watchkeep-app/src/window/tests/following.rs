//! The debugger on a game that is running, and its question "why not".

use std::fs::{self, File};
use std::path::Path;

use eframe::egui::Key;
use watchkeep::{AgentDef, Behavior, Grid, Vec2, World, WorldDef};

use super::{Go, Window};
use crate::recording::follow::Follower;
use crate::source::Source;

/// It writes after each tick.
fn start_game(path: &Path, ticks: u32) -> World {
    let mut world =
        World::new(WorldDef::new(Grid::new(12, 9).unwrap()).with_tick_seconds(0.2)).unwrap();
    world.add_agent(AgentDef::new(&Behavior::guard(), Vec2::new(1.5, 1.5))).unwrap();
    world.stream_recording(File::create(path).unwrap(), 1 << 20).unwrap();
    play(&mut world, ticks);
    world
}

fn play(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step());
}

fn following() -> (Window, World) {
    let mut game = None;
    let mut window = Window::open(&[], |folder| {
        let path = folder.path().join("live.wkrec");
        game = Some(start_game(&path, 20));
        let inspection = Source::file(&path, "").unwrap().recording_to_browse().unwrap();
        let (inspection, follower) = (Box::new(inspection), Box::new(Follower::new(&path)));
        Go::Follow { inspection, agent: None, follower, is_live: true }
    });
    window.wait_for("Tick 20 of 20");
    (window, game.unwrap())
}

#[test]
fn it_keeps_up_with_the_game_and_scrubs_back_while_that_runs_on() {
    let (mut window, mut game) = following();
    game.make_noise(Vec2::new(6.5, 1.5)).unwrap();
    play(&mut game, 10);
    window.wait_for("Tick 30 of 30");
    window.wait_for("because it heard a noise at (6, 1) in tick 21");

    window.key(Key::Home);
    play(&mut game, 10);
    window.wait_for("Tick 0 of 40");
    assert!(window.shows("8.0 s behind the game"));
    window.key(Key::ArrowRight);
    window.button("notice");
    window.wait_for("its suspicion was 0, 25 short of 25");
    window.button("Live");
    window.wait_for("Tick 40 of 40");
    window.wait_for("The game has written nothing for 2 s");
}

#[test]
fn a_file_that_is_cut_deleted_or_replaced_loses_nothing_and_says_so() {
    let (mut window, game) = following();
    let path = window.path("live.wkrec");
    drop(game);
    File::options().write(true).open(&path).unwrap().set_len(100).unwrap();
    window.wait_for("live.wkrec was cut or replaced");
    window.key(Key::L);
    assert!(window.shows("the file is cut short") && window.shows("Tick 20 of 20"));

    let mut game = start_game(&path, 5);
    play(&mut game, 2);
    window.wait_for("Tick 7 of 7");
    window.button("Earlier run");
    assert!(window.shows("Tick 20 of 20"));
    window.key(Key::L);
    drop(game);
    fs::remove_file(&path).unwrap();
    window.wait_for("live.wkrec has been deleted");
    window.key(Key::S);
    window.button("Save here");
    let saved = Source::file(&window.path("game.wkrec"), "").unwrap().recording().unwrap();
    assert_eq!((saved.last_tick(), saved.verify().1), (7, None));
}
