//! Faults in deciding that users of AI libraries report.

use watchkeep::{AgentDef, Behavior, Cell, Event, Noise, StuckCause, Vec2, World, WorldDef};

use super::{BOTH, Host, Moves, behavior, room, warnings};
use crate::support::{center, grid};

const CHASER: &str = "sight = {}\nstates.only.on_entry = ['chase']";
const TWO_WAYS: &str = "==.........../==.=========./.=.........=./.=========.==/...........==";

fn chasers() -> [Behavior; 4] {
    [
        behavior(CHASER),
        behavior(&format!("body = {{}}\n{CHASER}")),
        behavior("sight = {}\nbody = {}\nmemory = {}\nstates.only.on_entry = [{ go_to = 'lead' }]"),
        super::guard_with("sight = { angle = 360, range = 20, keep_range = 20, dark_range = 20 }"),
    ]
}

#[test]
fn it_commits_to_one_of_two_targets_whose_ways_set_off_toward_each_other() {
    for (moves, chaser) in BOTH.into_iter().flat_map(|moves| chasers().map(|it| (moves, it))) {
        let mut host = Host::new(TWO_WAYS, moves);
        let id = host.add(AgentDef::new(&chaser, center(6, 2)));
        let targets = [0, 12].map(|x| (host.world.add_target(center(x, 2)).unwrap(), center(x, 2)));
        let has_caught_one = (0..(15.0 / host.tick_seconds) as u32).any(|tick| {
            let sway = Vec2::new(0.2 * libm::sinf(tick as f32 * host.tick_seconds * 5.0), 0.0);
            targets
                .iter()
                .for_each(|&(id, at)| host.world.set_target_position(id, at + sway).unwrap());
            host.tick_unchecked();
            [0, 12].contains(&host.agent(id).cell().x) && host.agent(id).cell().y == 2
        });
        assert!(has_caught_one, "{moves:?}: {}", chaser.source());
    }
}

#[test]
fn walking_to_and_fro_counts_as_stuck() {
    let text = "places = ['a', 'b']\nbody = {}\npatterns.p = [{ repeat.steps = [{ go_to = 'a' }, { wait = 600 }, { go_to = 'b' }, { wait = 600 }] }]\nstates.only.on_entry = [{ play = 'p' }]";
    for moves in BOTH {
        let mut host = Host::new(&room(21, 1), moves);
        let id = host.add(
            AgentDef::new(&behavior(text), center(10, 0))
                .with_place("a", center(0, 0))
                .with_place("b", center(20, 0)),
        );
        host.run(10.0);
        assert!(
            matches!(host.events[..], [Event::Stuck { cause: StuckCause::Oscillating, .. }]),
            "{:?}",
            host.events
        );
        host.world.send_agent(id, center(10, 0)).unwrap();
        host.run(3.0);
        assert_eq!(host.agent(id).stuck(), None);
    }
}

#[test]
fn it_takes_a_free_target_when_the_nearer_one_is_walled_in() {
    for chaser in chasers() {
        let mut host = Host::new("===........../=.=........../===..........", Moves::Freely);
        let id = host.add(AgentDef::new(&chaser, center(3, 1)));
        [1, 12].into_iter().for_each(|x| _ = host.world.add_target(center(x, 1)));
        host.run_until(6.0, |host| host.agent(id).cell() == Cell::new(12, 1));
    }
}

#[test]
fn he_comes_as_near_as_he_can_to_a_target_behind_a_pane() {
    for (moves, chaser) in BOTH.into_iter().flat_map(|moves| chasers().map(|it| (moves, it))) {
        for squad in [None, Some(0)] {
            let mut host = Host::new(".......=../.......=../.......=../.......=..", moves);
            let id =
                host.add(AgentDef::new(&chaser, center(2, 0)).with_facing(Vec2::new(1.0, 0.0)));
            host.world.set_agent_squad(id, squad).unwrap();
            host.world.add_target(center(8, 2)).unwrap();
            host.run(8.0);
            assert_eq!(
                host.agent(id).cell(),
                Cell::new(6, 2),
                "{moves:?}, {squad:?}: {}",
                chaser.source()
            );
        }
    }
}

#[test]
fn the_checker_warns_of_a_shared_rule_that_restarts_its_own_state() {
    let text = "sight = {}\nshared.s = [{ if = { sees = 'anyone' }, enter = 'fight' }]\nstates.only.first = 's'\nstates.fight = { first = 's' }";
    let found = warnings(text);
    assert!(found.len() == 1 && found[0].contains("restarts \"fight\""), "{found:?}");
    assert_eq!(warnings(&text.replace("{ first = 's' }", "{ parent = 'only' }")), [""; 0]);
}

/// Four arms of 14 cells, of which the guards come up the south one.
fn crossroads(moves: Moves, from: i32) -> Host {
    let rows =
        (0..29).map(|y| if y == 14 { ".".repeat(29) } else { format!("{0}.{0}", "#".repeat(14)) });
    let mut host = Host::new(&Vec::from_iter(rows).join("/"), moves);
    (0..3).for_each(|place| _ = host.member(14, 14 + from + place, (0.0, -1.0)));
    host
}

#[test]
fn a_squad_that_can_see_a_tip_is_wrong_searches_all_three_arms() {
    for (moves, from) in BOTH.into_iter().flat_map(|moves| (2..=6).map(move |from| (moves, from))) {
        let mut host = crossroads(moves, from);
        host.world.tip_off(0, center(14, 14)).unwrap();
        host.run(20.0);
        let cells = Vec::from_iter(host.bodies.iter().flat_map(|body| &body.2));
        let arms = [
            cells.iter().any(|it| it.x <= 10),
            cells.iter().any(|it| it.x >= 18),
            cells.iter().any(|it| it.y <= 10),
        ];
        assert_eq!(arms, [true; 3], "{moves:?} from {from}");
    }
}

#[test]
fn an_old_tip_starts_the_search_wider() {
    let covered = |seconds| {
        let mut host = Host::new(&room(80, 1), Moves::Freely);
        let id = host.member(0, 0, (0.0, 1.0));
        host.world.tip_off_with_age(0, center(50, 0), seconds).unwrap();
        host.tick();
        host.agent(id).search_map().unwrap().cells().count()
    };
    assert_eq!((covered(0.0), covered(4.0)), (3, 43));
}

#[test]
fn a_noise_or_a_lamp_on_a_face_of_a_wall_acts_on_its_own_side() {
    let listener = "hearing = { range = 9, through_walls = false }\nmemory = {}\n[states.only]";
    for is_upright in [true, false] {
        let turned = |x: f32, y: f32| if is_upright { Vec2::new(x, y) } else { Vec2::new(y, x) };
        let picture = if is_upright {
            ["...#..."; 3].join("/")
        } else {
            ".../.../.../###/.../.../...".into()
        };
        for (face, side) in [(3.0, 0), (3.001, 0), (3.999, 1), (4.0, 1)] {
            let mut host = Host::new(&picture, Moves::Freely);
            let places = [1.5, 5.5].map(|x| turned(x, 1.5));
            let ears = places.map(|at| host.add(AgentDef::new(&behavior(listener), at)));
            host.world.set_ambient_light(0.0).unwrap();
            host.world.add_lamp(turned(face, 1.5), 6.0).unwrap();
            host.world.make_noise(Noise::new(turned(face, 1.5))).unwrap();
            host.tick();
            let expected = [side == 0, side == 1];
            assert_eq!(ears.map(|id| host.agent(id).leads().len() > 0), expected);
            assert_eq!(places.map(|at| host.world.light_at(at).unwrap() > 0.0), expected);
        }
    }
}

#[test]
fn a_speed_by_cells_is_right_at_any_rate() {
    for (speed, rate) in [(0.5, 240.0), (1.0, 144.0), (0.1, 1000.0), (3.3, 60.0), (2.5, 5.0)] {
        let def = WorldDef::new(grid(&room(40, 1))).moving_by_cells().with_tick_seconds(1.0 / rate);
        let (mut world, mut steps) = (World::new(def).unwrap(), Vec::new());
        let text = format!(
            "speed = {speed}\nplaces = ['end']\nbody = {{}}\nstates.only.on_entry = [{{ go_to = 'end' }}]"
        );
        let id = world
            .add_agent(
                AgentDef::new(&behavior(&text), center(0, 0)).with_place("end", center(39, 0)),
            )
            .unwrap();
        while steps.len() <= 6 {
            world.step();
            if let Some(cell) = world.agent(id).unwrap().intent().next_cell {
                world.set_agent_position(id, world.cell_center(cell)).unwrap();
                steps.push(world.tick());
            }
        }
        let measured = 6.0 * rate / (steps[6] - steps[0]) as f32;
        assert!((measured / speed - 1.0).abs() < 0.02, "{speed} at {rate}: {measured}");
    }
}

#[test]
fn an_explanation_has_enough_digits_to_be_true() {
    for (test, x, words) in [
        ("below = 6", 5.996, "5.996, below 6"),
        ("above = 0.25", 0.26, "0.3, above 0.25"),
        ("above = 6", 6.02, "6.02, above 6"),
        ("below = 6", 2.54, "2.5, below 6"),
    ] {
        let mut host = Host::new(&room(9, 1), Moves::Freely);
        let id = host.spawn(&format!("sight = {{}}\nstates.only.rules = [{{ if = {{ distance = {{ {test} }} }}, do = ['stop'] }}]"), 0, 0);
        host.world.add_target(center(0, 0) + Vec2::new(x, 0.0)).unwrap();
        host.world.start_recording();
        host.tick();
        let text = &host.why(id).rules[0].text;
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn an_explanation_says_what_is_so_of_a_stopped_agent_that_the_host_moves() {
    for body in ["", "body = {}"] {
        let mut host = Host::new(&room(9, 1), Moves::Freely);
        let id = host.spawn(&format!("{body}\nstates.only.on_entry = ['stop']"), 0, 0);
        host.world.start_recording();
        host.tick();
        assert!(host.why(id).summary.contains("standing still"));
        host.put(id, Vec2::new(2.8, 0.5));
        host.tick();
        let summary = host.why(id).summary;
        assert!(
            summary.contains("with nowhere to go") && !summary.contains("heading"),
            "{summary}"
        );
    }
}
