//! How a squad searches.

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, Event, Grid, Random, Role, StimulusKind, StuckCause,
    Waypoint,
};

use super::{BOTH, Host, Moves};
use crate::support::{any_cell, center, noise};

const NORTH: (f32, f32) = (0.0, -1.0);

/// Four arms of 24 cells that meet at (24, 24), and three guards who lost him there.
fn crossroads(moves: Moves, guard: &Behavior) -> (Host, [AgentId; 3]) {
    let grid = Grid::from_walls(49, 49, |cell| cell.x != 24 && cell.y != 24).unwrap();
    let mut host = Host::on(grid, moves);
    let ids = [34, 35, 36].map(|y| host.add(AgentDef::new(guard, center(24, y)).with_squad(0)));
    host.world.tip_off(0, center(24, 24)).unwrap();
    (host, ids)
}

/// The arms that he has been at least six cells into, besides the one that he came up.
fn arms(host: &Host, id: AgentId) -> String {
    let marks = [('N', (24, 18)), ('E', (30, 24)), ('W', (18, 24))];
    let is_visited = |&(_, (x, y)): &(char, (i32, i32))| host.trail(id).contains(&Cell::new(x, y));
    marks.into_iter().filter(is_visited).map(|(arm, _)| arm).collect()
}

fn guard_with(setting: &str, instead: &str) -> Behavior {
    assert!(Behavior::guard().source().contains(setting));
    Behavior::from_toml(&Behavior::guard().source().replace(setting, instead)).unwrap()
}

#[test]
fn three_guards_take_three_arms_of_a_crossroads() {
    for (moves, by_radio) in BOTH.into_iter().flat_map(|moves| [(moves, false), (moves, true)]) {
        let (mut host, ids) = crossroads(moves, &Behavior::guard());
        if by_radio {
            host.give_radios();
        }
        host.run(5.0);
        let mut arms = ids.map(|id| arms(&host, id));
        arms.sort();
        assert_eq!(arms, ["E", "N", "W"], "{moves:?}");
    }
}

#[test]
fn a_squad_that_loses_a_member_searches_his_arm_too() {
    for moves in BOTH {
        let (mut host, ids) = crossroads(moves, &Behavior::guard());
        host.give_radios();
        host.run(4.6);
        let lost_arm = arms(&host, ids[0]);
        assert_eq!(lost_arm.len(), 1);
        let mut whole = host.clone();
        host.remove(ids[0]);
        let is_taken_over =
            |host: &Host| ids[1..].iter().any(|&id| arms(host, id).contains(&lost_arm));
        let seconds = host.run_until(15.0, is_taken_over);
        whole.run(seconds);
        assert!(!is_taken_over(&whole));
    }
}

#[test]
fn one_follows_him_round_a_block_and_the_other_cuts_him_off() {
    let is_wall = |cell: Cell| (1..20).contains(&cell.x) && (1..12).contains(&cell.y);
    for moves in BOTH {
        let mut host = Host::on(Grid::from_walls(21, 13, is_wall).unwrap(), moves);
        let ids = [host.member(0, 1, NORTH), host.member(0, 3, NORTH)];
        host.give_radios();
        host.world.tip_off(0, center(16, 0)).unwrap();
        host.tick();
        assert_eq!(ids.map(|id| host.agent(id).role()), [Role::Search, Role::CutOff].map(Some));
        host.run(4.0);
        assert!(host.trail(ids[0]).contains(&Cell::new(12, 0)));
        assert!(host.trail(ids[1]).contains(&Cell::new(4, 12)));
    }
}

#[test]
fn they_find_someone_who_hides_behind_a_door_or_in_a_curtain() {
    const ROOMS: &str =
        "............../.####D####.##./.#......%#.#../.#.......#.#.#/.#########.#../..............";
    for (moves, (x, y)) in
        BOTH.into_iter().flat_map(|moves| [(2, 3), (8, 2), (12, 3)].map(|at| (moves, at)))
    {
        let mut host = Host::new(ROOMS, moves);
        let ids = [host.member(0, 5, NORTH), host.member(1, 5, NORTH)];
        let thief = host.world.add_target(center(x, y)).unwrap();
        host.world.set_ambient_light(0.0).unwrap();
        host.world.tip_off(0, center(6, 0)).unwrap();
        host.run_until(30.0, |host| {
            ids.iter().any(|&id| host.agent(id).last_seen(thief).is_some())
        });
    }
}

#[test]
fn only_a_guard_with_the_key_is_sent_through_a_locked_door() {
    let mut host = Host::new("......D../########./.........", Moves::ByCells);
    host.world.set_door_state(Cell::new(6, 0), watchkeep::DoorState::Locked).unwrap();
    let without = host.member(0, 0, NORTH);
    let with = host.add(AgentDef::new(&Behavior::guard(), center(2, 0)).with_squad(0).with_key(1));
    host.world.tip_off(0, center(5, 0)).unwrap();
    host.run(5.0);
    assert!(host.trail(with).contains(&Cell::new(7, 0)));
    assert!(
        !host
            .events
            .iter()
            .any(|event| matches!(event, Event::Stuck { agent, .. } if *agent == without))
    );
}

/// The seconds for which two guards hunt nobody in an open field, before they patrol again.
fn seconds_of_hunting(guard: &Behavior, side: u32) -> f32 {
    let mut host = Host::on(Grid::new(side, side).unwrap(), Moves::ByCells);
    let route = [Waypoint::new(center(0, 0)), Waypoint::new(center(3, 0))];
    let ids = [0, 1].map(|y| {
        host.add(AgentDef::new(guard, center(0, y)).with_squad(0).with_radio().with_route(route))
    });
    host.world.tip_off(0, center(side as i32 / 2, side as i32 - 1)).unwrap();
    host.tick();
    let seconds =
        host.run_until(40.0, |host| ids.iter().all(|&id| host.agent(id).state() == "search"));
    assert!(host.agent(ids[0]).search_map().is_none());
    host.run_until(40.0, |host| {
        host.agent(ids[0]).state() == "patrol" && host.agent(ids[0]).cell() == Cell::new(3, 0)
    });
    seconds
}

#[test]
fn they_give_up_in_time_and_go_back_to_their_routes() {
    let about = |seconds: f32, expected: f32| (seconds - expected).abs() < 0.3;
    assert!(about(seconds_of_hunting(&Behavior::guard(), 24), 30.0));
    assert!(about(
        seconds_of_hunting(&guard_with("persistence = 30000", "persistence = 6000"), 24),
        6.0
    ));
    let careless = seconds_of_hunting(&guard_with("thoroughness = 100", "thoroughness = 95"), 24);
    assert!(careless < 20.0, "{careless}");
    // So small a room is soon seen to be empty.
    assert!(seconds_of_hunting(&Behavior::guard(), 5) < 5.0);
}

fn sighting_near_two_alarms(moves: Moves) -> (Host, [AgentId; 3]) {
    let mut host = Host::new(&vec![".".repeat(50); 3].join("/"), moves);
    let ids = [(25, 0), (20, 1), (23, 2)].map(|(x, y)| {
        let guard = AgentDef::new(&Behavior::guard(), center(x, y)).with_squad(0);
        let facing = watchkeep::Vec2::new(if x == 25 { 1.0 } else { -1.0 }, 0.0);
        host.add(
            guard
                .with_facing(facing)
                .with_place("alarm", center(49, 2))
                .with_place("alarm", center(0, 1)),
        )
    });
    host.world.add_target(center(28, 0)).unwrap();
    host.run_until(2.0, |host| host.agent(ids[1]).state() == "alarm");
    (host, ids)
}

fn ringers(host: &Host) -> Vec<AgentId> {
    let ringer = |event: &Event| match event {
        Event::Emitted { agent, name, .. } if &**name == "ring" => Some(*agent),
        _ => None,
    };
    host.events.iter().filter_map(ringer).collect()
}

#[test]
fn one_runs_for_the_nearest_alarm_while_the_others_hunt() {
    for moves in BOTH {
        let (mut host, ids) = sighting_near_two_alarms(moves);
        assert_eq!(host.agent(ids[1]).destination(), Some(Cell::new(0, 1)));
        assert_eq!(
            [ids[0], ids[1]].map(|id| host.agent(id).role()),
            [Role::Chase, Role::Alarm].map(Some)
        );
        host.run(20.0);
        assert_eq!(ringers(&host), [ids[1]]);
        assert!(host.agent(ids[1]).cell().x > 15, "he comes back to the hunt");
    }
}

#[test]
fn if_the_runner_is_removed_another_goes() {
    let (mut host, ids) = sighting_near_two_alarms(Moves::ByCells);
    host.remove(ids[1]);
    host.run(10.0);
    assert_eq!(ringers(&host), [ids[2]]);
}

#[test]
fn hunters_keep_moving_and_seldom_turn_back() {
    for moves in BOTH {
        let (mut steps, mut about_turns, mut seconds) = (0, 0, 0.0);
        for seed in 0..std::env::var("WATCHKEEP_CASES").map_or(4, |cases| cases.parse().unwrap()) {
            let mut random = Random::new(seed, 0);
            let grid = noise(&mut random, 36, 28, 22);
            let cells = [(); 4].map(|()| any_cell(&mut random, &grid));
            let cells = cells.map(|cell| {
                (0..36)
                    .map(|x| Cell::new((cell.x + x) % 36, cell.y))
                    .find(|&cell| !grid.is_wall(cell))
                    .unwrap()
            });
            let mut host = Host::on(grid, moves);
            let ids = [0, 1, 2].map(|who| host.member(cells[who].x, cells[who].y, NORTH));
            host.give_radios();
            host.world.tip_off(0, center(cells[3].x, cells[3].y)).unwrap();
            host.run(10.0);
            assert!(
                !host
                    .events
                    .iter()
                    .any(|event| matches!(event, Event::Stuck { cause: StuckCause::Held, .. }))
            );
            for trail in ids.map(|id| host.trail(id)) {
                (steps, seconds) = (steps + trail.len(), seconds + 10.0);
                about_turns += trail.windows(3).filter(|cells| cells[0] == cells[2]).count();
            }
        }
        assert!(steps as f32 > 4.0 * seconds && about_turns * 25 < steps, "{steps}, {about_turns}");
    }
}

#[test]
fn a_noise_during_a_hunt_begins_it_anew_for_all() {
    let (mut host, ids) = crossroads(Moves::ByCells, &Behavior::guard());
    host.give_radios();
    host.run(2.4);
    host.world.make_noise(center(24, 29)).unwrap();
    host.run(1.0);
    assert_eq!(ids.map(|id| host.agent(id).clue().unwrap().kind), [StimulusKind::Noise; 3]);
}

#[test]
fn they_watch_someone_behind_glass_and_soon_give_up_once_he_has_gone() {
    for moves in BOTH {
        let mut grid = Grid::new(12, 5).unwrap();
        (0..5).for_each(|y| grid.set(Cell::new(6, y), watchkeep::Terrain::GLASS).unwrap());
        let mut host = Host::on(grid, moves);
        let ids = [host.member(5, 2, (1.0, 0.0)), host.member(0, 0, NORTH)];
        let thief = host.world.add_target(center(8, 2)).unwrap();
        host.run_until(3.0, |host| host.agent(ids[1]).state() == "hunt");
        for _ in 0..40 {
            host.run(0.2);
            assert_eq!(host.agent(ids[0]).state(), "chase");
        }
        host.world.remove_target(thief).unwrap();
        host.run_until(4.0, |host| ids.iter().all(|&id| host.agent(id).clue().is_none()));
    }
}
