//! Agents that take links.

use watchkeep::{
    AgentDef, Behavior, Cell, Door, DoorState, Error, Event, FloorId, Link, Random, StuckCause,
    Terrain, Vec2, World, WorldDef,
};

use super::link_paths::any_link;
use super::{BOTH, Host, Moves, behavior, walkers};
use crate::dijkstra::Body;
use crate::support::{center, grid};

const ROOMS: &str = ".....#...../.....#...../.....#...../.....#...../.....#.....";

fn bridge() -> Link {
    Link::new(Cell::new(3, 2), Cell::new(7, 2))
}

fn rooms(moves: Moves, link: Link) -> Host {
    let mut host = Host::new(grid(ROOMS), moves);
    host.world.add_link(link).unwrap();
    host
}

#[test]
fn the_host_is_asked_once_to_carry_an_agent_across() {
    for (moves, walker) in BOTH.into_iter().flat_map(|moves| walkers().map(|it| (moves, it))) {
        for carry_ticks in [0, 40] {
            let mut host = Host { carry_ticks, ..rooms(moves, bridge()) };
            let id = host.send(&walker, center(0, 0), center(10, 4));
            host.run_until(2.0, |host| host.crossings() == 1);
            assert!(host.agent(id).link().is_some());
            assert_eq!(
                host.count(
                    |it| matches!(it, &Event::LinkEntered { exit, .. } if exit == center(7, 2))
                ),
                1
            );
            host.run_until(4.0, |host| host.arrivals() == 1);
            assert_eq!(
                (host.agent(id).cell(), host.agent(id).link(), host.events.len()),
                (Cell::new(10, 4), None, 2)
            );
        }
    }
}

#[test]
fn the_classic_sentry_loses_no_turn_at_a_link() {
    let mut host = rooms(Moves::ByCells, bridge());
    let id = host.add(
        FloorId::GROUND,
        AgentDef::new(&Behavior::sentry(), center(1, 2)).with_place("alarm", center(0, 0)),
    );
    host.world.make_noise(center(9, 2)).unwrap();
    let columns = [(); 5].map(|()| {
        host.tick();
        host.agent(id).cell().x
    });
    assert_eq!(columns, [2, 3, 7, 8, 9]);
}

#[test]
fn a_link_is_taken_only_in_its_direction_with_its_key_and_by_those_who_take_its_kind() {
    let backward = Link::new(Cell::new(7, 2), Cell::new(3, 2)).one_way();
    let cases = [
        (bridge().one_way(), "", None, true),
        (backward, "", None, false),
        (bridge().with_key(5), "", Some(4), false),
        (bridge().with_key(5), "", Some(5), true),
        (bridge().with_kind("ladder"), "links = ['stairs']", None, false),
        (bridge().with_kind("stairs"), "links = ['stairs']", None, true),
        (bridge(), "links = []", None, true),
    ];
    for moves in BOTH {
        for (link, links, key, is_taken) in cases.clone() {
            let mut host = rooms(moves, link.clone());
            let id =
                host.send(&behavior(&format!("{links}\n[body]"), ""), center(0, 0), center(10, 4));
            key.into_iter().for_each(|key| host.world.set_agent_key(id, key, true).unwrap());
            host.run(5.0);
            let expected = if is_taken { (1, None) } else { (0, Some(StuckCause::Unreachable)) };
            assert_eq!((host.arrivals(), host.agent(id).stuck()), expected, "{link:?} {moves:?}");
        }
    }
}

#[test]
fn an_agent_turns_to_another_link_when_its_own_is_shut_or_removed() {
    for (moves, walker) in BOTH.into_iter().flat_map(|moves| walkers().map(|it| (moves, it))) {
        let mut host = rooms(moves, bridge());
        let near = host.world.links().next().unwrap().0;
        let far =
            host.world.add_link(Link::new(Cell::new(4, 4), Cell::new(6, 4)).with_cost(30)).unwrap();
        host.send(&walker, center(0, 0), center(10, 0));
        host.tick();
        host.world.set_link_open(near, false).unwrap();
        host.tick();
        host.world.remove_link(far).unwrap();
        host.run(3.0);
        assert_eq!(host.crossings(), 0);
        host.world.set_link_open(near, true).unwrap();
        host.run_until(4.0, |host| host.arrivals() == 1);
    }
}

#[test]
fn crowds_from_both_sides_use_a_narrow_link_one_at_a_time() {
    let corridors = "........#......../...###########.../...###########...";
    let layouts =
        [(ROOMS, bridge(), 10), (corridors, Link::new(Cell::new(7, 0), Cell::new(9, 0)), 16)];
    for (moves, (picture, link, last)) in
        BOTH.into_iter().flat_map(|moves| layouts.clone().map(|it| (moves, it)))
    {
        let mut host = Host { carry_ticks: 15, ..Host::new(grid(picture), moves) };
        host.world.add_link(link).unwrap();
        let places = if picture == ROOMS {
            [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)].to_vec()
        } else {
            [(1, 0), (0, 1), (1, 2), (0, 2)].to_vec()
        };
        for (&(x, y), &(other, _)) in places.iter().zip(places.iter().rev()) {
            host.send(&walkers()[0], center(x, y), center(last - other, y));
            host.send(&walkers()[0], center(last - x, y), center(other, y));
        }
        while host.crossings() < 2 * places.len() {
            host.tick();
            let cells =
                std::collections::BTreeSet::from_iter(host.world.agents().map(|it| it.cell()));
            assert!(moves == Moves::Freely || cells.len() == 2 * places.len());
            assert!(host.seconds() < 40.0, "{moves:?} {picture}: {}", host.crossings());
        }
        host.run_until(15.0, |host| host.arrivals() == 2 * places.len());
        assert_eq!((host.most_carried, host.crossings()), (1, 2 * places.len()));
    }
}

#[test]
fn a_wide_link_carries_several_at_once() {
    let mut host = Host { carry_ticks: 90, ..rooms(Moves::Freely, bridge().wide()) };
    (0..4).for_each(|y| _ = host.send(&walkers()[0], center(0, y), center(10, y)));
    host.run_until(12.0, |host| host.arrivals() == 4);
    assert!(host.most_carried > 1);
}

#[test]
fn one_who_stands_on_either_end_does_not_close_a_link() {
    for (moves, end) in
        BOTH.into_iter().flat_map(|moves| [center(3, 2), center(7, 2)].map(|it| (moves, it)))
    {
        let mut host = rooms(moves, bridge());
        host.send(&walkers()[0], end, end);
        host.send(&walkers()[0], center(0, 0), center(10, 4));
        host.run_until(7.0, |host| host.arrivals() == 2);
    }
}

#[test]
fn an_agent_that_the_host_never_carries_is_stuck_and_asks_again() {
    let mut host = Host { carry_ticks: u32::MAX.into(), ..rooms(Moves::Freely, bridge()) };
    let rules =
        "on_entry = [{ go_to = 'goal' }]\nrules = [{ if = { stuck = true }, enter = 'fed_up' }]";
    let walker = behavior("places = ['goal']\n[body]", &format!("{rules}\n[states.fed_up]"));
    let id = host.add(
        FloorId::GROUND,
        AgentDef::new(&walker, center(2, 2)).with_place("goal", center(10, 4)),
    );
    host.run_until(1.0, |host| host.crossings() == 1);
    host.run(29.0);
    assert_eq!(host.events.len(), 1);
    host.carried.clear();
    host.run_until(3.0, |host| host.crossings() == 2);
    assert!(matches!(host.events[1].1, Event::Stuck { cause: StuckCause::Held, .. }));
    assert_eq!(
        (host.agent(id).stuck(), host.agent(id).state()),
        (Some(StuckCause::Held), "fed_up")
    );
}

#[test]
fn agents_take_the_cheapest_way_over_random_links() {
    let (body, mut crossings) = (Body { diagonal: false, size: 1 }, 0);
    for (seed, moves) in (0..120).zip(BOTH.into_iter().cycle()) {
        let random = &mut Random::new(seed, 3);
        let mut grid = body.any_grid(random, 12);
        (0..6).for_each(|_| _ = grid.add_link(any_link(random, &grid)));
        let Some((start, goal)) = body.any_start(random, &grid).zip(body.any_start(random, &grid))
        else {
            continue;
        };
        let def =
            WorldDef::new(grid.clone()).with_work_budget(if seed % 4 == 1 { 40 } else { 44_000 });
        let mut host = Host::of(if moves == Moves::ByCells { def.moving_by_cells() } else { def });
        let id = host.send(
            &walkers()[seed as usize / 4 % 2],
            center(start.x, start.y),
            center(goal.x, goal.y),
        );
        let Some(&best) = body.costs_from(&grid, start).get(&goal) else {
            host.run(0.5);
            assert_eq!((host.agent(id).cell(), host.crossings()), (start, 0), "seed {seed}");
            continue;
        };
        let (mut cost, mut at) = (0.0, start);
        while host.arrivals() == 0 {
            host.tick();
            let here = host.agent(id).cell();
            cost += match host.world.events().last() {
                Some(&Event::LinkEntered { link, .. }) => {
                    body.link_cost(&grid, link, at, here).unwrap()
                }
                _ => body.step_cost(&grid, at, here).unwrap_or(0.0),
            };
            at = here;
            assert!(host.seconds() < 20.0, "seed {seed}");
        }
        assert!(moves == Moves::Freely || cost == best, "seed {seed}: {cost} is not {best}");
        crossings += host.crossings();
    }
    assert!(crossings > 25, "{crossings}");
}

#[test]
fn a_bad_link_is_refused_with_the_cause_and_changes_nothing() {
    let mut world = World::new(WorldDef::new(grid(ROOMS))).unwrap();
    let (before, here) = (world.checksum(), Cell::new(0, 0));
    let cases = [
        (Link::new(here, Cell::new(5, 0)), "(5, 0) is a wall"),
        (Link::new(Cell::new(i32::MAX, 0), here), "is outside the map"),
        (Link::new(here, here), "cannot lead from (0, 0) to itself"),
        (bridge().with_cost(0), "the link's cost is 0"),
        (bridge().with_key(64), "the key is 64"),
        (bridge().with_kind("a\nb"), "no control characters"),
        (bridge().between_floors(FloorId::GROUND, FloorId::new(1)), "there is no floor 1"),
    ];
    for (link, cause) in cases {
        let error = world.add_link(link).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(world.checksum(), before);

    let id = world.add_link(bridge()).unwrap();
    world.remove_link(id).unwrap();
    assert_eq!(
        (world.remove_link(id), world.set_link_open(id, true)),
        (Err(Error::StaleId), Err(Error::StaleId))
    );
    (0..64).for_each(|kind| _ = world.add_link(bridge().with_kind(kind.to_string())).unwrap());
    assert!(
        world
            .add_link(bridge().with_kind("more"))
            .unwrap_err()
            .to_string()
            .contains("64 kinds of link")
    );
}

#[test]
fn a_door_at_the_exit_is_opened_for_one_who_is_carried_there() {
    for moves in BOTH {
        let (mut host, door) = (rooms(moves, bridge()), Cell::new(7, 2));
        host.world.add_door(door, Door::new(DoorState::Shut)).unwrap();
        host.send(&walkers()[0], center(0, 0), center(10, 4));
        host.run_until(2.0, |host| host.crossings() == 1);
        assert!(host.world.door(door).unwrap().is_open());
        host.run_until(3.0, |host| {
            host.arrivals() == 1 && !host.world.door(door).unwrap().is_open()
        });
    }
}

#[test]
fn an_agent_that_is_carried_along_a_line_does_not_come_out_in_the_wall() {
    let mut host = rooms(Moves::Freely, Link::new(Cell::new(4, 2), Cell::new(6, 2)));
    host.carry_ticks = u32::MAX.into();
    let id = host.send(&walkers()[1], center(3, 2), center(10, 4));
    host.run_until(1.0, |host| host.crossings() == 1);
    while host.agent(id).link().is_some() {
        let position = host.agent(id).position() + Vec2::new(0.03, 0.0);
        host.world.set_agent_position(id, position).unwrap();
        host.world.step();
    }
    assert_eq!(host.agent(id).cell(), Cell::new(6, 2));
}

#[test]
fn an_agent_that_is_put_down_beyond_the_exit_walks_on() {
    for moves in BOTH {
        let mut host = Host { carry_ticks: 5, ..rooms(moves, bridge()) };
        host.send(&walkers()[0], center(2, 2), center(10, 4));
        host.run_until(1.0, |host| host.crossings() == 1);
        host.carried[0].3 = center(9, 0);
        host.run_until(3.0, |host| host.arrivals() == 1);
    }
}

#[test]
fn nobody_comes_out_on_a_solid_target_or_an_obstacle() {
    let mut host = rooms(Moves::Freely, bridge());
    let target = host.world.add_target(center(7, 2)).unwrap();
    host.world.set_target_radius(target, 0.4).unwrap();
    host.world.add_obstacle(center(7, 1), 0.4).unwrap();
    host.carry_ticks = 5;
    host.send(&walkers()[0], center(2, 2), center(10, 4));
    host.run_until(3.0, |host| host.crossings() == 1);
    assert!([center(7, 2), center(7, 1)].iter().all(|&it| (it - host.carried[0].3).length() > 0.8));
}

#[test]
fn an_agent_that_finds_no_room_at_the_exit_is_stuck() {
    let mut host = Host::new(grid("...#.#..."), Moves::Freely);
    for (from, to) in [(2, 4), (4, 6)] {
        host.world.add_link(Link::new(Cell::new(from, 0), Cell::new(to, 0))).unwrap();
    }
    let idler = host.add(FloorId::GROUND, AgentDef::new(&walkers()[0], center(4, 0)));
    let id = host.send(&walkers()[0], center(0, 0), center(8, 0));
    host.run_until(32.0, |host| host.agent(id).stuck() == Some(StuckCause::Blocked));
    assert_eq!((host.crossings(), host.events.len()), (0, 1));
    host.world.set_agent_enabled(idler, false).unwrap();
    host.run_until(2.0, |host| host.arrivals() == 1 && host.agent(id).stuck().is_none());
}

#[test]
fn a_link_with_an_end_in_a_wall_passes_no_sound_even_through_walls() {
    let listener = behavior("hearing = { range = 3, through_walls = true }\nmemory = {}", "");
    let leads = [Terrain::FLOOR, Terrain::WALL].map(|terrain| {
        let mut host = rooms(Moves::Freely, Link::new(Cell::new(0, 0), Cell::new(10, 0)));
        host.world.set_terrain(Cell::new(0, 0), terrain).unwrap();
        let id = host.add(FloorId::GROUND, AgentDef::new(&listener, center(10, 0)));
        host.world.make_noise(center(1, 0)).unwrap();
        host.run(0.1);
        host.agent(id).leads().len()
    });
    assert_eq!(leads, [1, 0]);
}
