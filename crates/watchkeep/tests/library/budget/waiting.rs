//! Who is served first, and what the others do meanwhile.

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, Error, Grid, Noise, Terrain, Vec2, Waypoint, World, WorldDef,
};

use super::rooms;
use crate::support::center;

fn world(grid: Grid, budget: u32) -> World {
    World::new(WorldDef::new(grid).with_work_budget(budget)).unwrap()
}

fn patrol(world: &mut World, from: Vec2, to: Vec2) -> AgentId {
    world
        .add_agent(AgentDef::new(&Behavior::guard(), from).with_route([Waypoint::new(to)]))
        .unwrap()
}

fn has_path(world: &World, id: AgentId, to: (i32, i32)) -> bool {
    world.agent(id).unwrap().path().last() == Some(Cell::new(to.0, to.1))
}

#[test]
fn an_urgent_path_goes_before_routine_ones_and_they_still_get_their_turn() {
    let mut world = world(rooms(64), 300);
    let routine = Vec::from_iter(
        (0..6).map(|row| patrol(&mut world, center(2, 2 + 8 * row), center(60, 60 - 8 * row))),
    );
    let urgent = Vec::from_iter(
        (0..6).map(|row| patrol(&mut world, center(4, 4 + 8 * row), center(4, 4 + 8 * row))),
    );
    world.send_agent(urgent[5], center(60, 3)).unwrap();
    while !has_path(&world, urgent[5], (60, 3)) {
        world.step();
        assert!(world.tick() < 10);
    }
    assert!(routine.iter().all(|&id| world.agent(id).unwrap().path().len() == 0));

    // From now on, there is more urgent work than budget.
    while !routine.iter().zip(0..).all(|(&id, row)| has_path(&world, id, (60, 60 - 8 * row))) {
        for (&id, row) in urgent.iter().zip(0..) {
            let x = if world.tick().is_multiple_of(2) { 60 } else { 30 };
            world.send_agent(id, center(x, 3 + 8 * row)).unwrap();
        }
        world.step();
        assert!(world.tick() < 200 && world.counters().waiting_paths > 0);
    }
}

#[test]
fn a_long_search_ends_though_the_map_changes_in_every_tick() {
    let mut grid = rooms(64);
    grid.set(Cell::new(60, 60), Terrain::costing(2).unwrap()).unwrap();
    let mut world = world(grid, 200);
    let guard = patrol(&mut world, center(2, 2), center(60, 60));
    world.step();
    while world.counters().waiting_paths > 0 {
        let cost = 1 + world.tick() as u8 % 2;
        world.set_terrain(Cell::new(3, 60), Terrain::costing(cost).unwrap()).unwrap();
        world.step();
        assert!(world.tick() < 40);
    }
    assert!(world.tick() > 10 && has_path(&world, guard, (60, 60)));
}

#[test]
fn an_agent_who_waits_keeps_walking_and_neither_arrives_nor_gives_up() {
    let mut world = world(rooms(128), 5);
    let (guard, mut position) = (patrol(&mut world, center(2, 2), center(7, 7)), center(2, 2));
    while world.agent(guard).unwrap().intent().velocity == Vec2::ZERO {
        world.step();
    }
    world.send_agent(guard, center(125, 3)).unwrap();
    let (sent, mut speeds) = (world.tick(), Vec::new());
    while !has_path(&world, guard, (125, 3)) {
        world.step();
        let velocity = world.agent(guard).unwrap().intent().velocity;
        position += velocity / 60.0;
        world.set_agent_position(guard, position).unwrap();
        speeds.push(velocity.length());
        assert!(world.events().is_empty() && world.tick() < sent + 2000, "{:?}", world.events());
    }
    assert!(speeds.len() > 30 && speeds[..30].iter().all(|&speed| speed > 2.4), "{speeds:?}");
}

#[test]
fn it_takes_the_shortest_path_until_it_has_the_cheapest() {
    let mut grid = Grid::new(60, 30).unwrap();
    let mud = grid.cells().filter(|cell| (25..35).contains(&cell.x) && cell.y < 12);
    mud.for_each(|cell| grid.set(cell, Terrain::costing(9).unwrap()).unwrap());
    let mut world = world(grid.clone(), 200);
    let guard = patrol(&mut world, center(1, 1), center(58, 1));
    let crosses_mud =
        |world: &World| world.agent(guard).unwrap().path().any(|cell| grid.cost(cell) > Some(1));
    world.step();
    assert!(has_path(&world, guard, (58, 1)) && crosses_mud(&world));
    (0..20).for_each(|_| world.step());
    assert!(has_path(&world, guard, (58, 1)) && !crosses_mud(&world));
}

#[test]
fn a_loud_noise_reaches_the_nearest_first_and_does_not_hold_up_a_footstep() {
    let mut world = world(Grid::new(100, 100).unwrap(), 2000);
    let guards =
        [(12, 12), (90, 90), (95, 5)].map(|(x, y)| patrol(&mut world, center(x, y), center(x, y)));
    let have_heard = |world: &World| guards.map(|id| world.agent(id).unwrap().leads().len() > 0);
    world.make_noise(Noise::new(center(1, 1)).with_loudness(200.0)).unwrap();
    world.step();
    assert_eq!((have_heard(&world), world.counters().waiting_sounds), ([true, false, false], 1));
    world.make_noise(center(88, 88)).unwrap();
    world.step();
    assert_eq!(have_heard(&world), [true, true, false]);
    (0..12).for_each(|_| world.step());
    assert_eq!((have_heard(&world), world.counters().waiting_sounds), ([true; 3], 0));
}

#[test]
fn repairs_are_spread_over_ticks_and_paths_then_use_them() {
    let mut world = world(rooms(64), 2000);
    let guard = patrol(&mut world, center(1, 2), center(1, 2));
    world.step();
    (1..8).for_each(|wall| world.set_terrain(Cell::new(8 * wall, 2), Terrain::FLOOR).unwrap());
    world.send_agent(guard, center(62, 2)).unwrap();
    world.step();
    assert!(world.counters().waiting_repairs > 0 && !has_path(&world, guard, (62, 2)));
    (0..4).for_each(|_| world.step());
    assert_eq!(world.agent(guard).unwrap().path().len(), 61);
}

#[test]
fn a_world_that_moves_by_cells_never_waits_and_a_budget_of_nothing_is_refused() {
    let def = WorldDef::new(rooms(64));
    let mut world = World::new(def.clone().moving_by_cells().with_work_budget(1)).unwrap();
    let guard = patrol(&mut world, center(2, 2), center(60, 60));
    world.step();
    assert!(has_path(&world, guard, (60, 60)));
    assert!(matches!(World::new(def.with_work_budget(0)), Err(Error::OutOfRange { .. })));
}

#[test]
fn a_longer_path_that_comes_late_is_not_taken_for_being_blocked() {
    let mut world = world(rooms(64), 100);
    let (guard, mut position) = (patrol(&mut world, center(2, 2), center(7, 7)), center(2, 2));
    for tick in 0..400 {
        if tick == 10 {
            world.send_agent(guard, center(60, 60)).unwrap();
        }
        world.step();
        position += world.agent(guard).unwrap().intent().velocity / 60.0;
        world.set_agent_position(guard, position).unwrap();
        assert_eq!(world.agent(guard).unwrap().stuck(), None);
    }
}

#[test]
fn an_edit_in_every_tick_stops_neither_a_choice_of_places_nor_a_chase() {
    let text = "version = 1\nstart = 'go'\nplaces = ['exit']\nsight = {}\n";
    let behavior = |rest| Behavior::from_toml(&format!("{text}{rest}")).unwrap();
    // With the smaller budget, repairs alone would take all of it.
    for (budget, ticks) in [(WorldDef::DEFAULT_WORK_BUDGET, 1), (900, 70)] {
        let mut world = world(Grid::new(100, 100).unwrap(), budget);
        let add = |world: &mut World, rest| {
            let def = AgentDef::new(&behavior(rest), center(20, 20));
            world
                .add_agent(
                    def.with_place("exit", center(90, 20)).with_place("exit", center(20, 30)),
                )
                .unwrap()
        };
        world.step();
        world.add_target(center(5, 5)).unwrap();
        let chooser = add(&mut world, "body = {}\nstates.go.on_entry = [{ go_to = 'exit' }]");
        let chaser = add(&mut world, "states.go.on_entry = ['chase']");
        for tick in 1..200 {
            let terrain = [Terrain::FLOOR, Terrain::WALL][tick % 2];
            world.set_terrain(Cell::new(70, 70), terrain).unwrap();
            world.step();
            let have_paths =
                has_path(&world, chooser, (20, 30)) && has_path(&world, chaser, (5, 5));
            assert!(have_paths || tick < ticks, "tick {tick} with {budget}");
        }
    }
}

#[test]
fn too_many_loud_noises_carry_less_far_and_are_not_heard_long_after() {
    let mut world = world(Grid::new(120, 120).unwrap(), 2000);
    let [near, _] =
        [(20, 20), (118, 118)].map(|(x, y)| patrol(&mut world, center(x, y), center(x, y)));
    for index in 0..60 {
        world.make_noise(Noise::new(center(index % 8, index / 8)).with_loudness(200.0)).unwrap();
    }
    (0..200).for_each(|_| world.step());
    assert_eq!(world.counters().waiting_sounds, 0);
    assert!(world.agent(near).unwrap().leads().any(|lead| lead.cell == Cell::new(3, 7)));
}
