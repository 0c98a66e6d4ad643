use watchkeep::{AgentDef, AgentId, Cell, DoorState, Noise, Stimulus, TargetId, Vec2};

use super::{Host, Moves, behavior};
use crate::support::{cells, center};

const RIGHT: Vec2 = Vec2::new(1.0, 0.0);

/// One who stands and remembers.
fn add_witness(host: &mut Host, senses: &str, at: Vec2) -> AgentId {
    host.add(
        AgentDef::new(&behavior(&format!("{senses}\n[memory]\n[states.only]")), at)
            .with_facing(RIGHT),
    )
}

fn sees_now(host: &mut Host, viewer: AgentId, target: TargetId) -> bool {
    host.world.step();
    host.agent(viewer).last_seen(target).is_some_and(|seen| seen.tick == host.world.tick())
}

fn sees(picture: &str, sight: &str, from: Vec2, to: Vec2) -> bool {
    let mut host = Host::new(picture, Moves::Freely);
    let viewer = add_witness(&mut host, &format!("[sight]\n{sight}"), from);
    let target = host.world.add_target(to).unwrap();
    sees_now(&mut host, viewer, target)
}

/// The listener is at (2, 0).
fn hears(picture: &str, range: u32, noise: impl Into<Noise>) -> Option<Stimulus> {
    let mut host = Host::new(picture, Moves::Freely);
    let listener = add_witness(
        &mut host,
        &format!("[hearing]\nrange = {range}\nthrough_walls = false"),
        center(2, 0),
    );
    host.world.make_noise(noise).unwrap();
    host.world.step();
    host.agent(listener).leads().next()
}

#[test]
fn the_cone_the_corner_of_the_eye_and_touch_each_have_their_reach() {
    let (open, sight) = (
        vec![".".repeat(15); 15].join("/"),
        "range = 6\nangle = 90\nperipheral = { angle = 180, range = 3 }\ntouch = 1",
    );
    for (x, y, expected) in [
        (6, 0, true),
        (7, 0, false),
        (4, 4, true),
        (3, 4, false),
        (0, 3, true),
        (0, -4, false),
        (-1, 0, true),
        (-1, 1, false),
    ] {
        assert_eq!(sees(&open, sight, center(7, 7), center(7 + x, 7 + y)), expected, "{x}, {y}");
    }
}

#[test]
fn sight_runs_between_exact_positions_and_is_the_same_both_ways() {
    let eye = Vec2::new(0.5, 1.5);
    for (x, expected) in [(2.1, false), (2.9, false), (1.2, true)] {
        let there = Vec2::new(x, 0.1);
        assert_eq!(
            [sees(".../.#./...", "", eye, there), sees(".../.#./...", "", there, eye)],
            [expected; 2],
            "{x}"
        );
    }
    assert!(sees(".../.#./...", "", Vec2::new(0.1, 1.1), Vec2::new(2.9, 0.1)));
    assert!(!sees(".../.#./...", "", Vec2::new(0.9, 1.9), Vec2::new(2.9, 0.1)));
}

#[test]
fn a_target_is_kept_in_sight_farther_than_it_is_gained() {
    let mut host = Host::new(&".".repeat(12), Moves::Freely);
    let viewer = add_witness(&mut host, "[sight]\nrange = 5\nkeep_range = 8", center(0, 0));
    let target = host.world.add_target(center(0, 0)).unwrap();
    for (x, expected) in [(7, false), (5, true), (8, true), (9, false), (7, false)] {
        host.world.set_target_position(target, center(x, 0)).unwrap();
        assert_eq!(sees_now(&mut host, viewer, target), expected, "{x}");
    }
}

#[test]
fn one_in_the_dark_is_seen_once_a_lamp_reaches_him() {
    let mut host = Host::new("a...b/####D/.....", Moves::Freely);
    host.world.set_ambient_light(0.0).unwrap();
    let viewer = add_witness(&mut host, "[sight]\nrange = 8\ndark_range = 2", center(0, 0));
    let target = host.world.add_target(center(4, 0)).unwrap();
    let lamp = host.world.add_lamp(center(4, 2), 4.0).unwrap();
    assert!(!sees_now(&mut host, viewer, target));
    host.world.set_door_state(Cell::new(4, 1), DoorState::Open).unwrap();
    assert!(sees_now(&mut host, viewer, target));
    assert_eq!([4, 1, 0].map(|x| host.world.light_at(center(x, 2))), [Ok(1.0), Ok(0.5), Ok(0.0)]);
    host.world.set_lamp(lamp, center(4, 2), 0.0).unwrap();
    assert!(!sees_now(&mut host, viewer, target));
}

#[test]
fn crouching_hiding_and_disguise_each_keep_a_target_unseen() {
    let mut host = Host::new("a...b", Moves::Freely);
    let viewer = add_witness(&mut host, "[sight]\nrange = 6", center(0, 0));
    let target = host.world.add_target(center(4, 0)).unwrap();
    for (exposure, team, expected) in [
        (0.7, None, true),
        (0.6, None, false),
        (0.0, None, false),
        (1.0, Some(0), false),
        (1.0, Some(1), true),
    ] {
        host.world.set_target_exposure(target, exposure).unwrap();
        host.world.set_target_team(target, team).unwrap();
        assert_eq!(sees_now(&mut host, viewer, target), expected, "{exposure}, {team:?}");
    }
}

#[test]
fn glass_passes_sight_and_a_curtain_or_a_shut_door_passes_sound() {
    let passes = |picture| {
        (sees(picture, "", center(2, 0), center(0, 0)), hears(picture, 8, center(0, 0)).is_some())
    };
    assert_eq!(
        [".=.", ".%.", ".D.", ".#."].map(passes),
        [(true, false), (false, true), (false, true), (false, false)]
    );
    assert_eq!(hears("##./#.#", 8, center(1, 1)), None);
}

#[test]
fn sound_goes_round_walls_and_seems_to_come_from_the_opening() {
    let bend = "a#b/.#./.#./...";
    assert_eq!(hears(bend, 5, center(0, 0)), None);
    let heard = hears(bend, 9, center(0, 0)).unwrap();
    assert_eq!((heard.comes_from, heard.cell), (Cell::new(2, 1), Cell::new(1, 3)));
    assert!(hears(bend, 5, Noise::new(center(0, 0)).with_loudness(2.0)).is_some());
    assert_eq!(hears(bend, 9, Noise::new(center(0, 0)).with_team(0)), None);
}

#[test]
fn a_shut_door_muffles_sound() {
    let door = "aDb/.#./.#./...";
    assert_eq!(hears(door, 6, center(0, 0)).unwrap().cell, Cell::new(1, 0));
    assert_eq!([5, 4].map(|range| hears(door, range, center(0, 0)).is_some()), [true, false]);
}

#[test]
fn a_host_with_its_own_raycasts_decides_what_is_seen() {
    let mut host = Host::new("..#.", Moves::Freely);
    let viewer = host.add(
        AgentDef::new(&behavior("[sight]\n[memory]\n[states.only]"), center(0, 0))
            .sighted_by_host(),
    );
    let [plain, hidden] = [1, 3].map(|x| host.world.add_target(center(x, 0)).unwrap());
    host.world.report_sighting(viewer, hidden, 1.0).unwrap();
    assert!(sees_now(&mut host, viewer, hidden));
    assert!(!sees_now(&mut host, viewer, hidden) && !sees_now(&mut host, viewer, plain));
}

#[test]
fn the_cells_in_sight_are_those_in_which_a_target_would_be_seen() {
    for eye in [center(1, 2), Vec2::new(1.8, 2.3)] {
        let mut host =
            Host::new("........./...#..=../........./..%..#.../.........", Moves::Freely);
        host.world.set_ambient_light(0.1).unwrap();
        host.world.add_lamp(center(7, 2), 3.0).unwrap();
        let viewer = add_witness(&mut host, "[sight]\nrange = 7\nangle = 100\ndark_range = 2", eye);
        let listed = host
            .agent(viewer)
            .cells_in_sight(Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
        assert!(listed.iter().any(|seen| seen.0.x > 5), "nothing in the lamplight");
        for cell in cells(host.world.grid().unwrap()) {
            let mut trial = host.clone();
            let target = trial.world.add_target(center(cell.x, cell.y)).unwrap();
            assert_eq!(
                sees_now(&mut trial, viewer, target),
                listed.iter().any(|seen| seen.0 == cell),
                "{cell}"
            );
        }
    }
}

#[test]
fn the_outline_of_sight_ends_where_a_target_stops_being_seen() {
    let picture = "........./........./......#../........./....%..../.........";
    let (sight, eye) = ("range = 5\ndark_range = 2\nangle = 100", Vec2::new(2.3, 2.6));
    let mut host = Host::new(picture, Moves::Freely);
    let viewer = add_witness(&mut host, &format!("[sight]\n{sight}"), eye);

    let outline = host.agent(viewer).sight_outline(1.0).unwrap();
    let rays = Vec::from_iter(outline.iter().map(|&it| it - eye).filter(|it| it.length() > 0.5));
    assert!(rays.len() > 26);
    let is_seen =
        |ray: Vec2, extra: f32| sees(picture, sight, eye, eye + ray * (1.0 + extra / ray.length()));
    for ray in rays {
        assert!(is_seen(ray, -0.05) && !is_seen(ray, 0.05), "{ray:?}");
    }

    let in_the_dark = host.agent(viewer).sight_outline(0.0).unwrap();
    assert!(((in_the_dark[0] - eye).length() - 2.0).abs() < 0.02);
    assert!(host.agent(viewer).sight_outline(f32::NAN).is_err());
    host.world.set_agent_enabled(viewer, false).unwrap();
    assert_eq!(host.agent(viewer).sight_outline(1.0), Ok(Vec::new()));
}
