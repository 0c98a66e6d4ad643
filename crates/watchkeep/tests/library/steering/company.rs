//! A few bodies, with targets, obstacles and leaders.

use watchkeep::{AgentDef, Behavior, Cell, Door, DoorState, Grid, Subject, Vec2};

use super::{Host, hosts};
use crate::support::{center, grid};

const SIGHTED_WALKER: &str = "on_entry = [{ go_to = 'goal' }]\n[sight]\nrange = 8\nangle = 120";

#[test]
fn two_walk_a_diagonal_side_by_side_without_a_sharp_turn() {
    for setup in hosts(20.0) {
        let mut host = Host::new(Grid::new(18, 18).unwrap(), setup);
        host.send((1, 0), (16, 15), 4.0);
        host.send((0, 1), (15, 16), 4.0);
        assert_eq!(host.run_to(&[center(16, 15), center(15, 16)], 6.0), 0, "{setup:?}");
        assert!(host.bodies.iter().all(|body| body.sharp_turns == 0), "{setup:?}");
    }
}

#[test]
fn nine_who_begin_on_one_spot_part() {
    for setup in hosts(20.0).filter(|setup| setup.given.is_none()) {
        let mut host = Host::new(Grid::new(11, 11).unwrap(), setup);
        for _ in 0..9 {
            host.add(AgentDef::new(&Behavior::guard(), center(5, 5)), 0.4);
        }
        host.run(10.0);
        assert!(super::least_distance(&host.bodies) >= 0.79 && host.is_at_rest(), "{setup:?}");
    }
}

#[test]
fn a_solid_target_in_a_corridor_is_gone_round() {
    for setup in hosts(20.0) {
        for text in [SIGHTED_WALKER, "on_entry = [{ go_to = 'goal' }]"] {
            let mut host = Host::new(grid("a...X...b/.#######./........."), setup);
            host.add(
                AgentDef::new(&host.behavior(4.0, 0.4, text), center(0, 0))
                    .with_place("goal", center(8, 0)),
                0.4,
            );
            let target = host.world.add_target(center(4, 0)).unwrap();
            host.world.set_target_radius(target, 0.4).unwrap();
            while (host.bodies[0].position - center(8, 0)).length() > 0.5 {
                host.tick();
                // The host's bodies are solid.
                if host.bodies[0].position.y < 1.0
                    && (3.7..5.0).contains(&host.bodies[0].position.x)
                {
                    (host.bodies[0].position.x, host.bodies[0].velocity) = (3.7, Vec2::ZERO);
                    host.world.set_agent_position(host.ids[0], host.bodies[0].position).unwrap();
                }
                assert!(host.seconds() < 9.0, "{setup:?} {text}");
            }
        }
    }
}

#[test]
fn a_target_that_is_not_perceived_is_not_steered_round() {
    for setup in hosts(20.0) {
        let swerve = |text| {
            let mut host = Host::new(Grid::new(12, 5).unwrap(), setup);
            host.add(
                AgentDef::new(&host.behavior(4.0, 0.4, text), center(0, 2))
                    .with_place("goal", center(11, 2)),
                0.4,
            );
            let target = host.world.add_target(center(6, 2)).unwrap();
            host.world.set_target_radius(target, 0.4).unwrap();
            while host.bodies[0].position.x < 5.5 {
                host.tick();
                assert!(host.seconds() < 3.0, "{setup:?}");
            }
            (host.bodies[0].position.y - 2.5).abs()
        };
        assert_eq!(swerve("on_entry = [{ go_to = 'goal' }]"), 0.0);
        assert!(swerve(SIGHTED_WALKER) > 0.3, "{setup:?}");
    }
}

#[test]
fn a_door_waits_for_a_solid_target() {
    for setup in hosts(20.0) {
        let (mut host, doorway) =
            (Host::new(grid("..#...../......../..#....."), setup), Cell::new(2, 1));
        host.world.add_door(doorway, Door::new(DoorState::Shut)).unwrap();
        host.send((0, 1), (7, 1), 4.0);
        let target = host.world.add_target(center(0, 0)).unwrap();
        host.world.set_target_radius(target, 0.4).unwrap();
        assert_eq!(host.run_to(&[Vec2::new(3.4, 1.5)], 3.0), 0);
        host.world.set_target_position(target, center(2, 1)).unwrap();
        host.run(4.0);
        assert_eq!(host.world.door(doorway).unwrap().state(), DoorState::Open, "{setup:?}");
        host.world.set_target_position(target, center(0, 0)).unwrap();
        host.run(1.0);
        assert_eq!(host.world.door(doorway).unwrap().state(), DoorState::Shut, "{setup:?}");
    }
}

#[test]
fn obstacles_are_avoided_whether_they_stand_or_move() {
    for setup in hosts(20.0) {
        for (start, velocity, radius) in [
            ((10.5, 8.5), (0.0, 0.0), 3.0),
            ((10.5, 3.5), (0.0, 2.0), 1.0),
            ((19.5, 8.5), (-3.0, 0.0), 0.6),
        ] {
            let mut host = Host::new(Grid::new(21, 17).unwrap(), setup);
            host.send((0, 8), (20, 8), 4.0);
            let at = |seconds: f32| {
                Vec2::new(start.0, start.1) + Vec2::new(velocity.0, velocity.1) * seconds
            };
            let obstacle = host.world.add_obstacle(at(0.0), radius).unwrap();
            while (host.bodies[0].position - center(20, 8)).length() > 0.5 {
                host.tick();
                host.world.set_obstacle_position(obstacle, at(host.seconds())).unwrap();
                let gap = (host.bodies[0].position - at(host.seconds())).length() - radius - 0.4;
                assert!(gap > -0.05 && host.seconds() < 8.0, "{setup:?} {radius}: {gap}");
            }
        }
    }
}

#[test]
fn a_wide_body_and_narrow_ones_pass_each_other_at_a_gate() {
    for setup in hosts(20.0) {
        let mut host = Host::new(
            Grid::from_walls(25, 15, |cell| cell.x == 12 && !(6..9).contains(&cell.y)).unwrap(),
            setup,
        );
        let mut goals = vec![center(21, 7)];
        host.send_wide((center(3, 7), goals[0]), 3.0, 1.4);
        for y in 4..10 {
            host.send((20, y), (2, y), 4.0);
            goals.push(center(2, y));
        }
        while host.run_to(&goals, host.seconds() + 0.01) > 0 {
            let gap = |body: &super::Body| (body.position - host.bodies[0].position).length() - 1.8;
            assert!(host.bodies[1..].iter().all(|body| gap(body) > -0.15), "{setup:?}");
            assert!(host.seconds() < 20.0, "{setup:?}");
        }
    }
}

#[test]
fn followers_keep_formation_and_rest_when_their_leader_does() {
    for setup in hosts(20.0) {
        for (action, slots) in [
            ("walk_in_file", [(-1.5, 0.0), (-3.0, 0.0)]),
            ("walk_abreast", [(0.0, 1.5), (0.0, -1.5)]),
        ] {
            let mut host = Host::new(
                Grid::from_walls(50, 9, |cell| cell.x == 15 && cell.y != 4).unwrap(),
                setup,
            );
            let leader = host.send((5, 4), (46, 4), 3.0);
            for x in [3, 1] {
                let follower =
                    host.behavior(4.5, 0.4, &format!("on_entry = [{{ {action} = 1.5 }}]"));
                let id = host.add(AgentDef::new(&follower, center(x, 4)), 0.4);
                host.world.set_agent_leader(id, Some(Subject::Agent(leader))).unwrap();
            }
            for (seconds, slack) in [(12.0, 0.5), (6.0, 0.7)] {
                host.run(seconds);
                for (body, (x, y)) in host.bodies[1..].iter().zip(slots) {
                    let offset = body.position - host.bodies[0].position;
                    assert!(
                        (offset - Vec2::new(x, y)).length() < slack,
                        "{setup:?} {action}: {offset:?}"
                    );
                }
            }
            assert!(
                host.is_at_rest() && host.least_distance > 0.7 && host.reversals() <= 4,
                "{setup:?} {action} {}",
                host.reversals()
            );
        }
    }
}
