use eframe::egui::{Key, vec2};
use egui_kittest::kittest::Queryable;
use watchkeep::{AgentDef, Behavior, Cell, Grid, Vec2, World, WorldDef};
use watchkeep_games::crows::Settings;

use super::{Go, LEFT, NONE, Opened, SHIFT, Window};
use crate::source::Source;

/// The creak is in turn 4, of 12.
fn looking_back_on_a_lure() -> Window {
    let mut window = Window::open(&[], |_| Go::Play(Opened::builtin(0)));
    window.keys(&[[Key::ArrowUp; 4], [Key::ArrowDown; 4], [Key::Space; 4]].concat());
    window.key(Key::B);
    window
}

#[test]
fn keys_and_the_timeline_scrub_through_a_live_game() {
    let mut window = looking_back_on_a_lure();
    assert!(
        window.shows("Tick 12 of 12")
            && window.shows("because it heard a creak at (2, 2) in tick 4")
    );
    window.chord(SHIFT, Key::ArrowLeft);
    window.key(Key::ArrowRight);
    assert!(window.shows("Tick 3 of 12") && !window.shows("a creak"));
    window.key(Key::Period);
    assert!(
        window.shows("Tick 4 of 12")
            && window.shows("since it had a place to check: enter \"investigate\"")
    );

    let lane = window.harness.get_by_label("Timeline of sentry 0").rect();
    window.drag_over(
        NONE,
        LEFT,
        &[lane.right_center() - vec2(20.0, 0.0), lane.center(), lane.left_center()],
    );
    assert!(window.shows("Tick 0 of 12"));
    window.drag_over(NONE, LEFT, &[lane.center() + vec2(35.0, 0.0)]);
    assert!(window.shows("Tick 6 of 12"));
    window.harness.get_by_label("Tick 4: Sentry 0 heard a creak at (2, 2).").click();
    window.settle();
    assert!(window.shows("Tick 4 of 12"));

    window.key(Key::Space);
    window.wait(3.0);
    assert!(window.shows("Tick 12 of 12"));
    window.keys(&[Key::Home, Key::Escape]);
    assert_eq!(window.game().turns(), 12);
}

#[test]
fn playing_on_from_before_the_creak_makes_another_past() {
    let mut window = looking_back_on_a_lure();
    window.key(Key::Home);
    window.keys(&[Key::ArrowRight; 3]);
    window.button("Play on from here");
    assert_eq!((window.game().turns(), window.game().player()), (3, Cell::new(2, 3)));
    window.keys(&[Key::ArrowDown, Key::ArrowDown, Key::B]);
    assert!(window.shows("Tick 5 of 5") && window.shows("on its post") && !window.shows("a creak"));

    window.key(Key::S);
    window.button("Save here");
    let saved = Source::file(&window.path("game.wkrec"), "").unwrap().recording().unwrap();
    window.key(Key::Escape);
    assert_eq!(saved.verify(), (window.game().checksum(), None));
}

#[test]
fn a_won_game_goes_on_to_the_gem() {
    let mut window = Window::on("P.G#SA", Go::Play);
    window.play("RR");
    window.key(Key::B);
    assert!(window.shows("Tick 2 of 2") && window.shows("The thief has the gem."));
    window.key(Key::ArrowLeft);
    assert!(window.shows("Tick 1 of 2") && window.shows("Sentry 0 is in state"));
    window.key(Key::Space);
    window.wait(1.0);
    assert!(window.shows("Tick 2 of 2"));
    window.keys(&[Key::ArrowLeft, Key::Enter]);
    assert_eq!(window.game().player(), Cell::new(1, 0));
}

#[test]
fn a_lost_game_opens_where_playing_on_can_still_win_even_if_enter_comes_at_once() {
    let mut window = Window::open(&[], |_| Go::Play(Opened::builtin(0)));
    window.play(&format!("{}{}", "R".repeat(19), ".".repeat(9)));
    window.wait(1.0);
    window.button("How was I caught?");
    window.key(Key::Enter);
    window.wait_for("read their minds");
    window.key(Key::H);
    window.wait_for("turns, unseen.");
    assert!(window.game().turns() > 0);
}

#[test]
fn a_lost_game_also_leads_to_the_sighting_that_lost_it() {
    let mut window =
        Window::on("S#............../.#.A....S.....PG/.##############./................", Go::Play);
    window.keys(&[[Key::ArrowLeft; 2].as_slice(), &[Key::Space; 12]].concat());
    window.wait(1.0);
    window.button("How was I caught?");
    window.wait_for("Your last chance");
    assert!(window.shows("Tick 1 of"));
    window.button("Tick");
    assert!(window.shows("from \"investigate\" to \"alarm\""));
    window.key(Key::ArrowLeft);
    assert!(window.shows("Sentry 1 is in state \"investigate\""));
    window.click(NONE, LEFT, (0, 0));
    assert!(window.shows("Sentry 0 is in state") && window.shows("was in the way"));
}

#[test]
fn the_crows_game_branches_too() {
    let mut window = Window::open(&[], |_| Go::Crows(Settings::default().into()));
    window.keys(&[Key::ArrowUp, Key::Space, Key::P]);
    let (tick, checksum) = (window.waves().sky().ticks(), window.waves().sky().checksum());
    window.key(Key::P);
    window.wait(0.2);
    window.keys(&[Key::B, Key::Home, Key::ArrowDown]);
    assert!(window.shows("nothing has changed its state"));
    window.keys(&vec![Key::ArrowRight; tick as usize]);
    window.key(Key::Enter);
    assert_eq!(window.waves().sky().checksum(), checksum);
}

#[test]
fn a_recording_of_another_game_opens_from_the_menu_and_plays_on() {
    let mut world =
        World::new(WorldDef::new(Grid::new(9, 3).unwrap()).with_cell_size(32.0)).unwrap();
    for y in [16.0, 80.0] {
        world.add_agent(AgentDef::new(&Behavior::guard(), Vec2::new(16.0, y))).unwrap();
    }
    world.start_recording();
    world.make_noise(Vec2::new(176.0, 80.0)).unwrap();
    world.step();

    let mut window = Window::open(&[], |_| Go::Menu);
    std::fs::write(window.path("theirs"), world.recording().unwrap().save(b"their own").unwrap())
        .unwrap();
    window.key(Key::O);
    window.fill_in("File name", "theirs");
    window.button("Open");
    window.key(Key::End);
    window.click(NONE, LEFT, (0, 2));
    assert!(window.shows("Agent 1 is in state \"notice\""));
    window.key(Key::Enter);
    window.wait(1.0);
    assert!(window.shows("Agent 1 is in state \"investigate\""));
}
