use watchkeep::{AgentDef, Cell, Event, Random, StuckCause, Terrain, Vec2, World, WorldDef};

use super::{BOTH, Host, Moves, behavior, distance};
use crate::support::{any_cell, center, grid, noise};

fn stuck_events(host: &Host) -> Vec<StuckCause> {
    let cause =
        |event: &Event| if let Event::Stuck { cause, .. } = event { Some(*cause) } else { None };
    host.events.iter().filter_map(cause).collect()
}

#[test]
fn a_body_follows_a_winding_way_without_touching_a_wall() {
    let mut host = Host::new("a../##./b..", Moves::Freely);
    let id = host.send((0, 0), (0, 2));
    host.run(1.6);
    assert!(distance(host.agent(id).position(), center(0, 2)) < 0.01);
}

#[test]
fn a_lone_body_crosses_open_floor_nearly_straight() {
    let mut host = Host::new(&vec![".".repeat(21); 9].join("/"), Moves::Freely);
    host.send((0, 0), (20, 8));
    assert!(host.run_until(9.0, Host::all_arrived) * 5.0 < 1.04 * 20_f32.hypot(8.0));
}

#[test]
fn two_who_meet_head_on_pass_each_other() {
    for moves in BOTH {
        let mut host = Host::new("......./......./.......", moves);
        host.send((0, 0), (6, 0));
        host.send((6, 0), (0, 0));
        assert!(host.run_until(9.0, Host::all_arrived) < 2.5);
        assert_eq!(stuck_events(&host), []);
    }
}

#[test]
fn somebody_who_stands_in_the_way_is_gone_round() {
    for moves in BOTH {
        let mut host = Host::new("a.X.b/.###./.....", moves);
        let (walker, stander) = (host.send((0, 0), (4, 0)), host.send((2, 0), (2, 0)));
        host.run_until(3.0, Host::all_arrived);
        assert_eq!((host.trail(walker).len(), host.trail(stander).len()), (8, 0));
    }
}

#[test]
fn in_a_corridor_one_steps_into_the_niche_wherever_it_is() {
    for moves in BOTH {
        for (picture, end) in [("##.##/a...b", 4), ("#.#####/a.....b", 6), ("#####.#/a.....b", 6)] {
            let mut host = Host::new(picture, moves);
            host.send((0, 1), (end, 1));
            host.send((end, 1), (0, 1));
            host.run_until(8.0, Host::all_arrived);
        }
    }
}

#[test]
fn without_a_niche_both_report_that_they_are_blocked() {
    for moves in BOTH {
        let mut host = Host::new("a...b", moves);
        host.send((0, 0), (4, 0));
        host.send((4, 0), (0, 0));
        host.run(10.0);
        assert_eq!(stuck_events(&host), [StuckCause::Blocked; 2], "{moves:?}");
    }
}

#[test]
fn six_get_through_one_door_from_both_sides() {
    for moves in BOTH {
        for picture in ["....#..../....D..../....#....", "...###.../....D..../...###..."] {
            let mut host = Host::new(picture, moves);
            for y in 0..3 {
                host.send((0, y), (8, y));
                host.send((8, y), (0, y));
            }
            host.run_until(20.0, Host::all_arrived);
        }
    }
}

#[test]
fn two_crowds_get_through_a_passage_against_each_other() {
    for moves in BOTH {
        for width in [1, 2, 3] {
            let rows: Vec<_> = (0..10)
                .map(|y| {
                    format!(
                        "........{}........",
                        if (4..4 + width).contains(&y) { "......" } else { "######" }
                    )
                })
                .collect();
            let mut host = Host::new(&rows.join("/"), moves);
            for (x, y) in (0..24).map(|i| (i % 3 * 2, i / 3 + 1)) {
                host.send((x, y), (21 - x, y));
                host.send((21 - x, y), (x, y));
            }
            println!("{moves:?} {width}: {}", host.run_until(240.0, Host::all_arrived));
        }
    }
}

#[test]
fn one_who_idles_in_a_doorway_makes_way_and_goes_back() {
    for moves in BOTH {
        let mut host = Host::new("..#../...../..#..", moves);
        let idler = host.send((2, 1), (2, 1));
        host.send((0, 1), (4, 1));
        host.run_until(8.0, Host::all_arrived);
        assert!(!host.trail(idler).is_empty());
    }
}

#[test]
fn two_who_entered_a_dead_end_in_the_wrong_order_back_out_to_change_places() {
    for moves in BOTH {
        let mut host = Host::new("........./#######.#", moves);
        host.send((3, 0), (2, 0));
        host.send((5, 0), (1, 0));
        host.run_until(15.0, Host::all_arrived);
    }
}

#[test]
fn several_with_one_goal_gather_round_it_and_stand_still() {
    let gatherer = behavior(
        "places = ['goal']\n[body]\n[states.only]\non_entry = [{ go_to = 'goal' }]\nrules = [{ if = { arrived = true }, enter = 'there' }]\n[states.there]",
    );
    for moves in BOTH {
        let mut host = Host::new("......./......./.......", moves);
        for y in 0..3 {
            host.add(AgentDef::new(&gatherer, center(0, y)).with_place("goal", center(5, 1)));
        }
        host.run(5.0);
        assert!(host.world.agents().all(|agent| agent.state() == "there" && agent.intent().velocity == Vec2::default()));
    }
}

/// Sends up to eight bodies across a small random map, while the host checks for overlap.
/// Returns how many were sent, and how many arrived.
fn cross_cramped_map(seed: u64, moves: Moves) -> (usize, usize) {
    let mut random = Random::new(seed, 0);
    let grid = noise(&mut random, 12, 10, 22);
    let mut places = Vec::<Cell>::new();
    for cell in std::iter::repeat_with(|| any_cell(&mut random, &grid)).take(200) {
        if grid.can_reach(*places.first().unwrap_or(&cell), cell) && !places.contains(&cell) {
            places.push(cell);
        }
    }
    let mut host = Host::on(grid, moves);
    let count = 8.min(places.len() / 8);
    let trips: Vec<_> = places
        .as_chunks()
        .0
        .iter()
        .take(count)
        .map(|&[a, b]| (host.send((a.x, a.y), (b.x, b.y)), b))
        .collect();
    // One whose goal is in a dead end may have to leave it again for another.
    let count =
        |host: &Host| trips.iter().filter(|(id, goal)| host.trail(*id).contains(goal)).count();
    (0..60)
        .take_while(|_| {
            host.run(1.0);
            count(&host) < trips.len()
        })
        .for_each(drop);
    (trips.len(), count(&host))
}

#[test]
fn nearly_all_of_a_crowd_on_a_cramped_map_arrive() {
    let cases = std::env::var("WATCHKEEP_CASES").map_or(12, |cases| cases.parse().unwrap());
    let (sent, arrived) = (0..cases)
        .flat_map(|seed| BOTH.map(|moves| cross_cramped_map(seed, moves)))
        .fold((0, 0), |sum, scene| (sum.0 + scene.0, sum.1 + scene.1));
    println!("{arrived} of {sent} arrived");
    assert!(arrived * 100 >= sent * 98, "{arrived} of {sent}");
}

#[test]
fn a_body_that_is_wedged_against_a_wall_does_not_creep_into_its_neighbor() {
    let (sent, arrived) = cross_cramped_map(91, Moves::Freely);
    assert!(arrived < sent, "this scene must jam, or it tests nothing");
}

#[test]
fn a_body_that_has_swerved_round_another_keeps_clear_of_the_next_corner() {
    for seed in [315, 491, 679, 683, 767, 1247, 1256, 1298] {
        assert_eq!(cross_cramped_map(seed, Moves::Freely), (8, 8), "seed {seed}");
    }
}

#[test]
fn one_who_is_held_says_so_is_gone_round_and_goes_on_when_freed() {
    for moves in BOTH {
        let mut host = Host::new("a.X.b/.###./.....", moves);
        let (held, other) = (host.send((2, 0), (4, 2)), host.send((0, 0), (4, 0)));
        host.held = Some(held);
        host.run_until(9.0, |host| host.agent(other).cell() == Cell::new(4, 0));
        host.run_until(3.0, |host| host.agent(held).stuck() == Some(StuckCause::Held));
        host.held = None;
        host.run_until(9.0, Host::all_arrived);
        assert_eq!(host.agent(held).stuck(), None);
    }
}

#[test]
fn one_who_is_thrown_into_a_wall_or_onto_another_finds_his_way_again() {
    for moves in BOTH {
        for landing in [(2, 1), (0, 2), (4, 2)] {
            let mut host = Host::new("...../.###./.....", moves);
            let (thrown, _) = (host.send((0, 0), (4, 0)), host.send((0, 2), (0, 2)));
            host.tick();
            host.put(thrown, center(landing.0, landing.1));
            (0..90).for_each(|_| host.tick_unchecked());
            assert!(host.all_arrived(), "{moves:?} {landing:?}");
        }
    }
}

#[test]
fn one_who_is_walled_in_says_so_at_once_and_leaves_when_a_way_opens() {
    let mut host = Host::new("a#b", Moves::ByCells);
    host.send((0, 0), (2, 0));
    host.run(2.0);
    assert_eq!(stuck_events(&host), [StuckCause::Unreachable]);
    host.world.set_terrain(Cell::new(1, 0), Terrain::FLOOR).unwrap();
    host.run_until(0.5, Host::all_arrived);
}

#[test]
fn on_cells_a_slow_walker_steps_in_only_some_ticks() {
    let slow = behavior(
        "places = ['goal']\nspeed = 2.5\n[body]\n[states.only]\non_entry = [{ go_to = 'goal' }]",
    );
    let mut host = Host::new(&".".repeat(20), Moves::ByCells);
    let id = host.add(AgentDef::new(&slow, center(0, 0)).with_place("goal", center(19, 0)));
    host.run(4.0);
    assert_eq!(host.agent(id).cell(), Cell::new(10, 0));
}

#[test]
fn a_fast_body_stops_at_its_goal_and_never_turns_back() {
    // 300 px a second in cells of 10 px.
    let fast = behavior(
        "places = ['goal']\nspeed = 30\n[body]\n[states.only]\non_entry = [{ go_to = 'goal' }]",
    );
    for rate in [10.0, 60.0, 144.0] {
        let def = WorldDef::new(grid("...")).with_cell_size(10.0).with_tick_seconds(1.0 / rate);
        let (mut world, mut body) = (World::new(def).unwrap(), Vec2::new(5.0, 5.0));
        let id = world
            .add_agent(AgentDef::new(&fast, body).with_place("goal", Vec2::new(15.0, 5.0)))
            .unwrap();
        for _ in 0..20 {
            world.step();
            let velocity = world.agent(id).unwrap().intent().velocity;
            assert!((0.0..=300.0).contains(&velocity.x) && velocity.y == 0.0);
            body += velocity * (1.0 / rate);
            world.set_agent_position(id, body).unwrap();
        }
        assert!((body.x - 15.0).abs() < 0.05, "{rate}: {body:?}");
    }
}
