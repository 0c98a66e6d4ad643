//! The same scenes with 1, 2, 4 and 8 cells to a tile.

use watchkeep::{
    AgentDef, Behavior, Cell, Collider, Door, DoorState, Event, FloorId, Grid, Link, Terrain, Vec2,
    Waypoint, World, WorldDef,
};

use super::{Host, RATE, behavior, walkers};
use crate::support::{center, grid};

const HOUSE: &str = ".......#......../.......#......../.......#......../................/.......#......../###.######.#####/.......#......../.......#......../................/.......#........";

fn subdivided(picture: &str, cells: u32) -> Host {
    let (tiles, side) = (grid(picture), cells as i32);
    let is_wall = |cell: Cell| tiles.is_wall(Cell::new(cell.x / side, cell.y / side));
    let grid = Grid::from_walls(tiles.width() * cells, tiles.height() * cells, is_wall).unwrap();
    Host::of(WorldDef::new(grid).with_subdivision(cells))
}

/// Checks that the scene gives the same changes of state, within a quarter of a second.
#[track_caller]
fn assert_alike(states: &[&str], scene: impl Fn(&mut Host, &dyn Fn(i32, i32) -> Vec2)) {
    let timelines = [1, 2, 4, 8].map(|cells| {
        let mut host = subdivided(HOUSE, cells);
        scene(&mut host, &|x, y| center(x, y) * cells as f32);
        Vec::from_iter(host.events.iter().filter_map(|(tick, event)| match event {
            Event::StateChanged { to, .. } => Some((to.to_string(), *tick as f32 / RATE)),
            _ => None,
        }))
    });
    for timeline in &timelines {
        let is_on_time =
            timeline.iter().zip(&timelines[0]).all(|(own, first)| (own.1 - first.1).abs() <= 0.25);
        assert!(timeline.iter().map(|it| &it.0).eq(states) && is_on_time, "{timelines:.2?}");
    }
}

fn patrol(host: &mut Host, tile: &dyn Fn(i32, i32) -> Vec2) {
    let route = [(13, 1), (13, 8), (1, 8), (1, 1)]
        .map(|(x, y)| Waypoint::new(tile(x, y)).with_pause(if x == 1 { 1.0 } else { 0.0 }));
    host.add(FloorId::GROUND, AgentDef::new(&Behavior::guard(), tile(1, 1)).with_route(route));
}

#[test]
fn a_guard_on_patrol_sees_and_chases_alike() {
    assert_alike(&["notice", "alarm", "chase", "search", "patrol"], |host, tile| {
        patrol(host, tile);
        host.run(14.0);
        let thief = host.world.add_target(tile(1, 6)).unwrap();
        host.run(4.0);
        host.world.remove_target(thief).unwrap();
        host.run(14.0);
    });
}

#[test]
fn a_guard_hears_and_investigates_alike() {
    for (x, y) in [(5, 1), (9, 3), (4, 7)] {
        assert_alike(&["notice", "investigate", "search", "patrol"], |host, tile| {
            host.add(FloorId::GROUND, AgentDef::new(&Behavior::guard(), tile(3, 3)));
            host.world.make_noise(tile(x, y)).unwrap();
            host.run(8.0);
            host.world.make_noise(tile(12, 3)).unwrap();
            host.run(1.0);
        });
    }
}

#[test]
fn a_lap_of_a_route_takes_as_long() {
    let laps = [1, 2, 4].map(|cells| {
        let mut host = subdivided(HOUSE, cells);
        patrol(&mut host, &|x, y| center(x, y) * cells as f32);
        let heads_for = |host: &Host, x, y| {
            host.world
                .agents()
                .all(|it| it.destination() == Some(host.world.cell_at(center(x, y) * cells as f32)))
        };
        host.run_until(30.0, |host| heads_for(host, 1, 1));
        host.run_until(30.0, |host| heads_for(host, 13, 1));
        host.seconds()
    });
    assert!(laps.iter().all(|lap| (lap - laps[0]).abs() <= 0.25), "{laps:?}");
}

#[test]
fn rules_measure_in_tiles() {
    let rules = "rules = [{ if = { distance = { above = 2.9, below = 3.1 }, x = { above = 1.4, below = 1.6 }, dy = { below = -2.9 } }, do = [{ emit = 'yes' }] }]";
    for cells in [1, 3, 8] {
        let mut host = subdivided(HOUSE, cells);
        host.add(
            FloorId::GROUND,
            AgentDef::new(&behavior("sight.range = 3.1", rules), center(1, 0) * cells as f32),
        );
        host.world.add_target(center(1, 3) * cells as f32).unwrap();
        host.tick();
        assert_eq!(host.events.len(), 1, "{cells}");
    }
}

#[test]
fn a_squad_finds_a_thief_in_any_room() {
    let totals = [1, 2, 4].map(|cells| {
        let times = [(15, 0), (15, 9), (0, 9), (8, 6), (6, 6), (8, 0)].map(|(x, y)| {
            let (mut host, tile) = (subdivided(HOUSE, cells), |x, y| center(x, y) * cells as f32);
            for x in [0, 2] {
                host.add(
                    FloorId::GROUND,
                    AgentDef::new(&Behavior::guard(), tile(x, 0)).with_squad(1),
                );
            }
            host.world.add_target(tile(x, y)).unwrap();
            host.world.tip_off_with_age(1, tile(7, 3), 2.0).unwrap();
            host.run(0.5);
            let (loaded, _) = World::load(&host.world.save(&[]).unwrap()).unwrap();
            assert_eq!(loaded.checksum(), host.world.checksum());
            host.run_until(25.0, |host| host.world.agents().any(|it| it.target().is_some()));
            host.seconds()
        });
        times.iter().sum::<f32>()
    });
    assert!(totals.iter().all(|&total| total < 1.4 * totals[0]), "{totals:?}");
}

#[test]
fn a_search_does_not_leak_through_a_wall_that_is_thinner_than_a_tile() {
    let mut grid = Grid::new(40, 12).unwrap();
    grid.fill(&Collider::line([Vec2::new(21.5, 0.0), Vec2::new(21.5, 12.0)]), 1.0, Terrain::WALL)
        .unwrap();
    let mut host = Host::of(WorldDef::new(grid).with_subdivision(4));
    let blind = Behavior::from_toml(
        "version = 1\nextends = 'guard'\nsight.range = 0.1\nsight.keep_range = 0.1",
    )
    .unwrap();
    let id = host.add(FloorId::GROUND, AgentDef::new(&blind, Vec2::new(2.0, 2.0)).with_squad(1));
    host.world.tip_off_with_age(1, Vec2::new(20.5, 6.0), 5.0).unwrap();
    host.run(0.2);
    let cells = Vec::from_iter(host.agent(id).search_map().unwrap().cells());
    assert!(cells.len() >= 13 && cells.iter().all(|(cell, _)| cell.x < 21), "{cells:?}");
}

#[test]
fn crowds_pass_a_door_and_a_link_at_any_subdivision() {
    for cells in [1, 2, 4, 8] {
        let (side, tile) = (cells as i32, |x, y| center(x, y) * cells as f32);
        let mut host = subdivided(
            "......#......#.../......#......#.../.............#.../......#......#.../......#......#...",
            cells,
        );
        (0..side * side).for_each(|it| {
            host.world
                .add_door(
                    Cell::new(6 * side + it % side, 2 * side + it / side),
                    Door::new(DoorState::Shut),
                )
                .unwrap()
        });
        host.world
            .add_link(Link::new(Cell::new(13 * side - 1, 0), Cell::new(14 * side, 0)))
            .unwrap();
        for y in 0..5 {
            host.send(&walkers()[0], tile(0, y), tile(16, y));
            host.send(&walkers()[0], tile(10, y), tile(1, y));
        }
        host.run_until(15.0, |host| host.arrivals() == 10);
    }
}

#[test]
fn a_subdivision_or_a_body_past_the_limit_is_refused() {
    let world =
        |cells| World::new(WorldDef::new(Grid::new(64, 64).unwrap()).with_subdivision(cells));
    assert_eq!(world(9).unwrap_err().to_string(), "the subdivision is 9, but must be from 1 to 8");
    let brute = AgentDef::new(&behavior("body.radius = 1", ""), center(30, 30));
    assert!(world(4).unwrap().add_agent(brute.clone()).is_ok());
    assert!(
        world(5)
            .unwrap()
            .add_agent(brute)
            .unwrap_err()
            .to_string()
            .contains("radius times the subdivision is 5")
    );
}

#[test]
fn the_doors_of_one_tile_are_noticed_once_and_shut_together() {
    for (cells, depth) in [(1, 1), (2, 1), (2, 2), (4, 1), (4, 4), (8, 1), (8, 8)] {
        let mut host = subdivided(HOUSE, cells as u32);
        for index in 0..cells * depth {
            let cell = Cell::new(8 * cells - 1 - index / cells, 3 * cells + index % cells);
            host.world.add_door(cell, Door::new(DoorState::Shut)).unwrap();
            host.world.set_door_state(cell, DoorState::Open).unwrap();
        }
        let guard = AgentDef::new(&Behavior::guard(), center(3, 3) * cells as f32);
        let id = host.add(FloorId::GROUND, guard.with_facing(Vec2::new(1.0, 0.0)));
        host.run(0.2);
        assert_eq!(host.agent(id).leads().len(), 1, "{cells} {depth}");
        host.run(15.0);
        assert!(host.world.doors().all(|(_, door)| !door.is_open()), "{cells} {depth}");
    }
}

#[test]
fn a_body_arrives_at_a_point_on_the_side_or_corner_of_a_cell() {
    let goals = [Vec2::new(1.5, 3.0), Vec2::new(4.0, 2.5), Vec2::new(4.0, 3.0)];
    // The host gives a behaviour that has a name no inertia.
    for (top, cells) in
        ["[body]", "name = 'light'\n[body]"].into_iter().flat_map(|it| [(it, 1), (it, 4)])
    {
        for goal in goals {
            let mut host = subdivided(HOUSE, cells);
            host.send(&behavior(top, ""), center(1, 0) * cells as f32, goal * cells as f32);
            host.run_until(2.0, |host| host.arrivals() == 1);
        }
    }
}

#[test]
fn seek_y_counts_in_tiles() {
    let flier = behavior("", "on_entry = [{ want_y = 3 }, { seek_y = { speed = 1 } }]");
    let mut world =
        World::new(WorldDef::new(Grid::new(16, 16).unwrap()).with_subdivision(4)).unwrap();
    let id = world.add_agent(AgentDef::new(&flier, Vec2::new(8.0, 8.0))).unwrap();
    world.step();
    assert!(world.agent(id).unwrap().intent().velocity.y > 0.0);
}

#[test]
fn a_wide_body_passes_over_a_nearer_place_that_lies_behind_a_narrow_gap() {
    let runner = behavior("body = {}\nplaces = ['alarm']", "on_entry = [{ go_to = 'alarm' }]");
    let grid = Grid::from_walls(60, 12, |cell| cell.x == 12 && cell.y != 6).unwrap();
    let mut world = World::new(WorldDef::new(grid).with_subdivision(4)).unwrap();
    let def = AgentDef::new(&runner, Vec2::new(18.0, 6.0));
    let def =
        [4.0, 54.0].into_iter().fold(def, |def, x| def.with_place("alarm", Vec2::new(x, 6.0)));
    let id = world.add_agent(def).unwrap();
    (0..3).for_each(|_| world.step());
    assert_eq!(world.agent(id).unwrap().destination().map(|cell| cell.x), Some(54));
}

#[test]
fn free_bodies_in_the_same_situation_do_the_same_whatever_the_tick() {
    let velocities = |idle_ticks| {
        let mut world = World::new(WorldDef::new(Grid::new(12, 5).unwrap())).unwrap();
        (0..idle_ticks).for_each(|_| world.step());
        let ids = [(1.5, 10.5), (10.5, 1.5)].map(|(from, to)| {
            let id =
                world.add_agent(AgentDef::new(&Behavior::guard(), Vec2::new(from, 2.5))).unwrap();
            world.send_agent(id, Vec2::new(to, 2.5)).map(|()| id).unwrap()
        });
        Vec::from_iter((0..200).map(|_| {
            world.step();
            ids.map(|id| {
                let (at, by) =
                    world.agent(id).map(|it| (it.position(), it.intent().velocity)).unwrap();
                world
                    .set_agent_position(id, Vec2::new(at.x + by.x / 60.0, at.y + by.y / 60.0))
                    .unwrap();
                by
            })
        }))
    };
    assert!(velocities(0) == velocities(1));
}
