//! One body follows its path.

use watchkeep::{AgentDef, Behavior, Grid, Vec2, Waypoint, World, WorldDef};

use super::physics::{Body, Response, dot};
use super::{Host, RATES, Setup, hosts};
use crate::support::{center, grid};

fn open(width: u32, height: u32) -> Grid {
    Grid::new(width, height).unwrap()
}

/// Also hosts whose real figure is half or twice the one given, or that smooth the velocity.
fn all_hosts(inertia: f32) -> impl Iterator<Item = Setup> {
    let responses = [
        Response::Inertia(inertia / 2.0),
        Response::Inertia(inertia * 2.0),
        Response::Smoothed(0.12),
    ];
    let others = RATES.into_iter().flat_map(move |rate| {
        responses.map(|response| Setup { rate, response, given: Some(inertia) })
    });
    hosts(inertia).chain(others)
}

#[test]
fn a_body_slows_for_a_side_door() {
    for setup in all_hosts(10.0) {
        let map = Grid::from_walls(12, 14, |cell| cell.x == 5 && cell.y != 4).unwrap();
        let mut host = Host::new(map, setup);
        host.send((4, 12), (10, 4), 5.0);
        while host.bodies[0].position.x < 6.0 {
            host.tick();
            assert!(host.seconds() < 3.5, "{setup:?}");
        }
        assert_eq!(host.run_to(&[center(10, 4)], 4.5), 0, "{setup:?}");
        assert_eq!(host.reversals(), 0, "{setup:?}");
    }
}

#[test]
fn a_body_brakes_for_its_goal_and_rests() {
    for setup in all_hosts(10.0) {
        let mut host = Host::new(open(12, 3), setup);
        host.send((1, 1), (8, 1), 5.0);
        while host.seconds() < 4.0 {
            host.tick();
            assert!(host.bodies[0].position.x < 8.65, "{setup:?}");
        }
        assert!(host.is_at_rest(), "{setup:?}");
        assert!((host.bodies[0].position - center(8, 1)).length() < 1.0 / 32.0, "{setup:?}");
    }
}

#[test]
fn a_body_that_is_told_to_stop_never_walks_back() {
    for setup in hosts(20.0) {
        let mut host = Host::new(open(12, 3), setup);
        let text = "on_entry = [{ go_to = 'goal' }]\n[states.halt]\non_entry = ['stop']";
        let id = host.add(
            AgentDef::new(&host.behavior(2.5, 0.4, text), center(1, 1))
                .with_place("goal", center(10, 1)),
            0.4,
        );
        while host.bodies[0].position.x < 3.75 {
            host.tick();
        }
        let told = host.bodies[0].position.x;
        host.world.set_agent_state(id, "halt").unwrap();
        host.run(2.0);
        assert!((0.0..0.25).contains(&(host.bodies[0].position.x - told)), "{setup:?}");
        assert!(host.is_at_rest() && host.reversals() == 0, "{setup:?}");
    }
}

#[test]
fn posts_and_marks_are_points() {
    for rate in RATES {
        let def = WorldDef::new(open(10, 6)).with_cell_size(32.0).with_tick_seconds(1.0 / rate);
        let (mut world, post, mark) =
            (World::new(def).unwrap(), Vec2::new(37.0, 59.0), Vec2::new(196.0, 100.0));
        let id = world.add_agent(AgentDef::new(&Behavior::guard(), post)).unwrap();
        let mut body = Body::new(post / 32.0, 0.4);
        let mut miss = |world: &mut World, point: Vec2| {
            for _ in 0..(5.0 * rate) as u32 {
                world.step();
                let wanted = world.agent(id).unwrap().intent().velocity / 32.0;
                body.advance(wanted, Response::Inertia(15.0), 1.0 / rate, world.grid().unwrap());
                world.set_agent_position(id, body.position * 32.0).unwrap();
            }
            (body.position * 32.0 - point).length()
        };
        assert!(miss(&mut world, post) < 0.1);
        world.send_agent(id, mark).unwrap();
        assert!(miss(&mut world, mark) < 1.0, "{rate}");
        world.release_agent(id).unwrap();
        assert!(miss(&mut world, post) < 1.0, "{rate}");
    }
}

#[test]
fn the_stock_guard_neither_orbits_nor_paces_under_a_heavy_host() {
    for setup in hosts(4.0).filter(|setup| setup.given.is_none()) {
        let mut host =
            Host::new(grid("....#...../....#...../........../....#...../....#....."), setup);
        let stops = [center(1, 4), center(8, 4), center(8, 0), center(1, 0)];
        host.add(
            AgentDef::new(&Behavior::guard(), stops[0]).with_route(stops.map(Waypoint::new)),
            0.4,
        );
        for stop in stops.into_iter().cycle().skip(1).take(8) {
            assert_eq!(host.run_to(&[stop], host.seconds() + 7.0), 0, "{setup:?}");
        }
        assert!(host.reversals() <= 8, "{setup:?}");
    }
}

#[test]
fn a_watcher_follows_a_walker_in_every_tick() {
    for setup in hosts(20.0) {
        let mut host = Host::new(open(16, 8), setup);
        let text = "on_entry = [{ look = 'target' }]\n[sight]\nrange = 12\nangle = 360";
        let id = host.add(AgentDef::new(&host.behavior(2.0, 0.4, text), center(8, 1)), 0.4);
        let target = host.world.add_target(center(2, 4)).unwrap();
        host.run(1.0);
        while host.seconds() < 6.0 {
            let there = center(2, 4) + Vec2::new(2.0 * (host.seconds() - 1.0), 0.0);
            host.world.set_target_position(target, there).unwrap();
            host.tick();
            let (offset, facing) = (there - center(8, 1), host.agent(id).intent().facing);
            assert!(
                dot(offset, facing) / offset.length() / facing.length()
                    > libm::cosf(1_f32.to_radians()),
                "{setup:?}"
            );
        }
    }
}

#[test]
fn a_wide_body_takes_the_gap_that_it_fits() {
    for setup in hosts(20.0) {
        for (radius, width) in [(0.9, 2), (1.4, 3), (4.0, 8)] {
            // The gap on the straight line is one cell too narrow.
            let is_gap = |y| (5..4 + width).contains(&y) || (18..18 + width).contains(&y);
            let mut host = Host::new(
                Grid::from_walls(29, 30, |cell| cell.x == 14 && !is_gap(cell.y)).unwrap(),
                setup,
            );
            host.send_wide((center(5, 6), center(23, 6)), 4.0, radius);
            assert_eq!(host.run_to(&[center(23, 6)], 16.0), 0, "{setup:?} {radius}");
            assert_eq!(host.reversals(), 0, "{setup:?} {radius}");
        }
    }
}
