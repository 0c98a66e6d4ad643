use eframe::egui::{Event, Key, Shape};
use watchkeep::Behavior;
use watchkeep_games::crows::{Control, Settings, Sky, Waves};

use super::{Go, NONE, Screen, Window};

impl Window {
    pub(super) fn waves(&self) -> &Waves {
        let Screen::Crows(crows) = &self.app().screen else {
            panic!("on the {} screen", self.screen())
        };
        crows.waves()
    }
}

fn flying(settings: Settings) -> Window {
    Window::open(&[], |_| Go::Crows(settings.into()))
}

#[test]
fn the_run_is_the_same_at_30_and_at_144_frames_a_second() {
    let settings = Settings { crows: 26, seed: 3, ..Settings::default() };
    let mut headless = Sky::new(settings, &Behavior::crow()).unwrap();
    headless.tick([Control::Left, Control::Up, Control::Fire]);
    (1..187).for_each(|_| _ = headless.tick([Control::Fire]));
    assert!(headless.crows() < 26);

    for rate in [30, 144] {
        let mut window = Window::open_at(1.0 / rate as f32, &[], |_| Go::Crows(settings.into()));
        // All in one frame, in which the restart also sets the clock to 0. The overlay is drawn too.
        let press = |key| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: NONE,
        };
        let keys = [Key::V, Key::R, Key::ArrowLeft, Key::ArrowUp, Key::Space];
        window.harness.input_mut().events.extend(keys.map(press));
        window.harness.run_steps(1 + 3 * rate);
        let sky = window.waves().sky();
        assert_eq!((sky.ticks(), sky.checksum()), (187, headless.checksum()), "at {rate}");
    }
}

#[test]
fn the_menu_leads_to_the_first_wave_and_back() {
    let mut window = Window::open(&[], |_| Go::Menu);
    window.button("Play Crows");
    assert!(window.shows("Wave 1") && window.waves().sky().crows() == 8);
    window.keys(&[Key::Escape, Key::Enter]);
    assert_eq!(window.screen(), "crows");
}

#[test]
fn a_pause_stops_the_sky_and_the_keys() {
    let mut window = flying(Settings::default());
    window.key(Key::P);
    let checksum = window.waves().sky().checksum();
    window.keys(&[Key::ArrowLeft, Key::Space, Key::V]);
    window.wait(0.5);
    assert!(window.shows("Paused") && window.shows("the height that it wants"));
    assert_eq!(window.waves().sky().checksum(), checksum);
    window.button("Go on");
    assert_ne!(window.waves().sky().checksum(), checksum);
    assert_eq!((window.waves().sky().plane().speed().x, window.waves().tally().shots), (-1.0, 0));
}

#[test]
fn the_clock_ends_the_game_and_enter_begins_another() {
    let mut window = Window::open_at(0.09, &[], |_| {
        Go::Crows(Settings { crows: 1, ..Settings::default() }.into())
    });
    window.harness.run_steps(500);
    assert!(window.shows("Game over") && window.shows("with 1 crow left"));
    window.key(Key::Enter);
    assert!(!window.shows("Game over") && window.shows("0:44"));
}

#[test]
fn only_what_is_in_view_is_drawn() {
    let vertices = |crows, width| {
        let window = flying(Settings { crows, width, ..Settings::default() });
        let shapes = window.harness.output().shapes.iter();
        shapes
            .map(|shape| if let Shape::Mesh(mesh) = &shape.shape { mesh.vertices.len() } else { 0 })
            .sum::<usize>()
    };
    let (empty, few, many) = (vertices(1, 3000), vertices(1000, 3000), vertices(20_000, 60_000));
    assert!(few > empty + 2000 && many < few * 5 / 4, "{empty} {few} {many}");
}

#[test]
fn a_restart_deals_other_crows_unless_the_seed_was_asked_for() {
    let mut window = Window::open(&[], |_| Go::Menu);
    window.key(Key::C);
    let first = window.waves().settings().seed;
    window.key(Key::R);
    assert_ne!(window.waves().settings().seed, first);

    let mut window = flying(Settings { seed: 7, ..Settings::default() });
    window.key(Key::R);
    assert_eq!(window.waves().settings().seed, 7);
}

#[test]
fn the_best_score_of_the_standard_game_is_kept() {
    for (crows, is_kept) in [(Settings::default().crows, true), (50, false)] {
        let settings = Settings { crows, ..Settings::default() };
        let mut window = Window::open_at(0.09, &[], |_| Go::Crows(settings.into()));
        window.keys(&[Key::ArrowLeft, Key::ArrowLeft]);
        window.harness.key_down(Key::Space);
        while window.waves().score() == 0 {
            assert!(!window.shows("Game over"));
            window.harness.run_steps(5);
        }
        let score = window.waves().score();
        assert_eq!(window.reopen().shows(&format!("Best score {score}")), is_kept);
    }
}
