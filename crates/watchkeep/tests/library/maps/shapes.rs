//! Shapes against exact geometry, shapes that come and go, and low walls.

use watchkeep::{
    AgentDef, Behavior, Cell, Collider, Door, DoorState, Error, FloorId, Grid, Mover, Pathfinder,
    Random, Replay, SoundField, Terrain, Vec2, Verdict, World, WorldDef,
};

use super::{Host, Moves, walkers};
use crate::support::{cells, center, grid};

/// Exact geometry is in quarters of a cell, so that corners often lie on the sides of cells.
type Quarters = (i64, i64);

fn in_pixels((x, y): Quarters) -> Vec2 {
    Vec2::new(x as f32, y as f32) * (CELL_SIZE / 4.0)
}

const CELL_SIZE: f32 = 6.4;

fn any_point(random: &mut Random) -> Quarters {
    let step = [1, 4][random.range(0..=1) as usize];
    let mut part = || i64::from(random.range(-8..=56) / step * step);
    (part(), part())
}

fn filled(shape: &Collider) -> Grid {
    let mut grid = Grid::new(12, 12).unwrap();
    grid.fill(shape, CELL_SIZE, Terrain::WALL).unwrap();
    grid
}

fn side(a: Quarters, b: Quarters, p: Quarters) -> i64 {
    ((b.0 - a.0) * (p.1 - a.1) - (b.1 - a.1) * (p.0 - a.0)).signum()
}

/// By separating axes. `slack` is 0 to test the cell's inside, and 1 to include its sides.
fn meets(a: Quarters, b: Quarters, cell: Cell, slack: i64) -> bool {
    let (x, y) = (4 * i64::from(cell.x), 4 * i64::from(cell.y));
    let sides = [(x, y), (x + 4, y), (x, y + 4), (x + 4, y + 4)].map(|corner| side(a, b, corner));
    let overlaps =
        |one: i64, other: i64, at| one.min(other) < at + 4 + slack && one.max(other) > at - slack;
    overlaps(a.0, b.0, x)
        && overlaps(a.1, b.1, y)
        && sides.iter().any(|&it| it < slack)
        && sides.iter().any(|&it| it > -slack)
}

fn is_inside(corners: &[Quarters], p: Quarters) -> bool {
    let turn = |(&a, &b): (&Quarters, &Quarters)| match (a.1 <= p.1, b.1 <= p.1, side(a, b, p)) {
        (true, false, 1) => 1,
        (false, true, -1) => -1,
        _ => 0,
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).map(turn).sum::<i32>() != 0
}

fn center_of(cell: Cell) -> Quarters {
    (4 * i64::from(cell.x) + 2, 4 * i64::from(cell.y) + 2)
}

#[test]
fn a_polygon_takes_every_cell_that_it_passes_through_and_none_that_it_does_not_touch() {
    for seed in 0..600 {
        let random = &mut Random::new(seed, 0);
        let corners = Vec::from_iter((0..random.range(3..=7)).map(|_| any_point(random)));
        let grid = filled(&Collider::polygon(corners.iter().copied().map(in_pixels)));
        for cell in cells(&grid) {
            let is_met = |slack| {
                corners
                    .iter()
                    .zip(corners.iter().cycle().skip(1))
                    .any(|(&a, &b)| meets(a, b, cell, slack))
            };
            let [must, may] =
                [0, 1].map(|slack| is_met(slack) || is_inside(&corners, center_of(cell)));
            assert!(if grid.is_wall(cell) { may } else { !must }, "{corners:?} at {cell}");
        }
    }
}

#[test]
fn rectangles_and_circles_take_exactly_the_cells_that_they_overlap() {
    for seed in 0..300 {
        let random = &mut Random::new(seed, 1);
        let (a, b, radius) =
            (any_point(random), any_point(random), i64::from(random.range(1..=20)));
        let rect = filled(&Collider::rect(in_pixels(a), in_pixels(b)));
        let circle = filled(&Collider::circle(in_pixels(a), in_pixels((radius, 0)).x));
        for cell in cells(&rect) {
            let (x, y) = (4 * i64::from(cell.x), 4 * i64::from(cell.y));
            let overlaps = a.0.min(b.0) < x + 4
                && a.0.max(b.0) > x
                && a.1.min(b.1) < y + 4
                && a.1.max(b.1) > y;
            assert!(
                a.0 == b.0 || a.1 == b.1 || rect.is_wall(cell) == overlaps,
                "{a:?} {b:?} at {cell}"
            );
            let gap = (a.0 - a.0.clamp(x, x + 4)).pow(2) + (a.1 - a.1.clamp(y, y + 4)).pow(2);
            assert_eq!(circle.is_wall(cell), gap < radius * radius, "{a:?} {radius} at {cell}");
        }
    }
}

#[test]
fn a_closed_fence_leaks_no_movement_sight_or_sound() {
    let mut pairs = 0;
    for seed in 0..300 {
        let random = &mut Random::new(seed, 2);
        let corners = Vec::from_iter((0..random.range(3..=5)).map(|_| any_point(random)));
        let mut grid = Grid::new(12, 12).unwrap();
        for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            grid.fill(&Collider::line([a, b].map(in_pixels)), CELL_SIZE, Terrain::WALL).unwrap();
        }
        let floor = cells(&grid).into_iter().filter(|&cell| !grid.is_wall(cell));
        let (inside, outside): (Vec<_>, Vec<_>) =
            floor.partition(|&cell| is_inside(&corners, center_of(cell)));
        let (finder, mut sound) =
            (Pathfinder::without_landmarks(grid.clone(), Mover::EIGHT_WAY), SoundField::new());
        for &from in &inside {
            sound.spread(&grid, from, 100.0, |_| 0).unwrap();
            let leaks = |&to: &Cell| {
                finder.can_reach(from, to)
                    || grid.line_of_sight(from, to)
                    || sound.distance(to).is_some()
            };
            assert!(!outside.iter().any(leaks), "{corners:?} from {from}");
            pairs += outside.len();
        }
    }
    assert!(pairs > 100_000);
}

#[test]
fn a_doorway_stays_open_if_it_is_a_cell_wider_than_the_body_needs() {
    for (cells, offset) in
        [2, 4, 8].into_iter().flat_map(|cells| [0.0, 0.13, 0.5, 0.99].map(|it| (cells, it)))
    {
        let (tile, mut grid) = (cells as f32, Grid::new(6 * cells, 5 * cells).unwrap());
        let width = (0.8 * tile).ceil() + if offset == 0.0 { 0.0 } else { 1.0 };
        let (x, top) = (3.0 * tile + offset, 2.0 * tile + offset);
        for ends in [[0.0, top], [top + width, 5.0 * tile]] {
            grid.fill(&Collider::line(ends.map(|y| Vec2::new(x, y))), 1.0, Terrain::WALL).unwrap();
        }
        let mut host = Host::of(WorldDef::new(grid).with_subdivision(cells));
        host.send(&walkers()[0], center(0, 0) * tile, center(5, 4) * tile);
        host.run_until(4.0, |host| host.arrivals() == 1);
    }
}

#[test]
fn shapes_that_are_removed_in_any_order_leave_the_map_as_it_was() {
    let terrains = [
        Terrain::WALL,
        Terrain::GLASS,
        Terrain::CURTAIN,
        Terrain::LOW_WALL,
        Terrain::costing(5).unwrap(),
    ];
    for seed in 0..30 {
        let random = &mut Random::new(seed, 3);
        let mut world =
            World::new(WorldDef::new(Grid::new(12, 12).unwrap()).with_cell_size(CELL_SIZE))
                .unwrap();
        world.start_recording();
        let (door, mut expected) = (Cell::new(6, 6), Grid::new(12, 12).unwrap());
        world.add_door(door, Door::new(DoorState::Locked).with_key(3)).unwrap();
        let mut placed = Vec::from_iter((0..5).map(|_| {
            let (shape, terrain) = (
                Collider::circle(in_pixels(any_point(random)), 25.0),
                terrains[random.range(0..=4) as usize],
            );
            (world.add_collider(&shape, terrain).unwrap(), filled(&shape), terrain)
        }));
        world.set_terrain(Cell::new(5, 5), Terrain::GLASS).unwrap();
        expected.set(Cell::new(5, 5), Terrain::GLASS).unwrap();
        while !placed.is_empty() {
            for cell in cells(&expected) {
                let over = placed.iter().filter(|it| it.1.is_wall(cell)).map(|it| it.2);
                let (layers, terrain) = (
                    Vec::from_iter(over.chain([expected.terrain(cell)])),
                    world.grid().unwrap().terrain(cell),
                );
                let hides_door = cell == door && terrain.cost().is_none();
                assert_eq!(
                    terrain.blocks_sight(),
                    hides_door || layers.iter().any(|it| it.blocks_sight())
                );
                assert_eq!(
                    terrain.cost(),
                    layers.iter().try_fold(0, |most, it| Some(it.cost()?.max(most)))
                );
            }
            assert_eq!(
                World::load(&world.save(&[]).unwrap()).unwrap().0.checksum(),
                world.checksum()
            );
            world
                .remove_collider(
                    placed.swap_remove(random.range(0..=placed.len() as i32 - 1) as usize).0,
                )
                .unwrap();
        }
        assert_eq!(
            (world.grid(), world.door(door)),
            (Some(&expected), Some(Door::new(DoorState::Locked).with_key(3)))
        );
        assert_eq!(
            Replay::new(world.recording().unwrap()).unwrap().end_checksum(),
            world.checksum()
        );
    }
}

#[test]
fn an_agent_waits_for_a_parked_car_to_leave() {
    let mut host = Host::new(Grid::new(12, 2).unwrap(), Moves::Freely);
    let id = host.send(&walkers()[0], center(0, 0), center(11, 1));
    host.run(0.3);
    let car = host
        .world
        .add_collider(&Collider::rect(Vec2::new(6.2, 0.3), Vec2::new(8.7, 1.6)), Terrain::WALL)
        .unwrap();
    host.run(3.0);
    assert!(host.agent(id).cell().x < 6);
    host.world.remove_collider(car).unwrap();
    host.run_until(4.0, |host| host.arrivals() == 1);
    assert_eq!(host.world.remove_collider(car), Err(Error::StaleId));
}

#[test]
fn a_bad_shape_is_refused_with_the_cause() {
    let mut world = World::new(WorldDef::new(Grid::new(300, 300).unwrap())).unwrap();
    let (before, at) = (world.checksum(), center(1, 1));
    let cases = [
        (Collider::rect(at, Vec2::new(f32::NAN, 0.0)), "a shape's x is NaN"),
        (Collider::circle(at, -1.0), "the radius is -1"),
        (Collider::line([at, Vec2::new(0.0, f32::INFINITY)]), "a shape's y is inf"),
        (Collider::polygon(std::iter::repeat(at)), "at most 10000 corners"),
        (Collider::polygon([]), "0 corners were given"),
        (Collider::circle(at, 900_000.0), "at most 65536 cells"),
    ];
    for (shape, cause) in cases {
        let error = world.add_collider(&shape, Terrain::WALL).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(world.checksum(), before);
}

#[test]
fn a_low_wall_stops_feet_and_hides_only_one_who_crouches_near_it() {
    let mut map = grid("........");
    map.set(Cell::new(3, 0), Terrain::LOW_WALL).unwrap();
    assert!(!map.can_reach(Cell::new(0, 0), Cell::new(4, 0)));
    let verdict = |x, is_crouching| {
        let mut host = Host::new(map.clone(), Moves::Freely);
        let id = host.add(
            FloorId::GROUND,
            AgentDef::new(&Behavior::guard(), center(0, 0)).with_facing(Vec2::new(1.0, 0.0)),
        );
        let target = host.world.add_target(center(x, 0)).unwrap();
        host.world.set_target_crouching(target, is_crouching).unwrap();
        host.world.make_noise(center(x, 0)).unwrap();
        host.tick();
        assert_eq!(host.agent(id).suspicion_level(), Some("curious"));
        let mut replay = Replay::new(host.world.recording().unwrap()).unwrap();
        replay.seek(1);
        assert_eq!(
            host.agent(id).last_seen(target).is_some(),
            replay.why(id).unwrap().glances[0].verdict == Verdict::Seen
        );
        replay.why(id).unwrap().glances[0].verdict
    };
    assert_eq!(verdict(4, true), Verdict::Blocked(Cell::new(3, 0)));
    assert_eq!([verdict(4, false), verdict(2, true), verdict(7, true)], [Verdict::Seen; 3]);
}

#[test]
fn a_door_under_a_low_wall_still_blocks_sight_and_can_be_changed() {
    let (mut world, cell) = (Host::new(grid("....."), Moves::Freely).world, Cell::new(2, 0));
    let sees = |world: &World| world.line_of_sight(center(0, 0), center(4, 0)).unwrap();
    world.add_door(cell, Door::new(DoorState::Locked)).unwrap();
    let chest =
        world.add_collider(&Collider::circle(center(2, 0), 0.3), Terrain::LOW_WALL).unwrap();
    assert!(!sees(&world));
    world.set_door_state(cell, DoorState::Open).unwrap();
    assert!(sees(&world));

    let mut without_door = world.clone();
    without_door.remove_door(cell).unwrap();
    for (mut world, state) in [(world, Some(DoorState::Open)), (without_door, None)] {
        world.remove_collider(chest).unwrap();
        assert_eq!(world.door(cell).map(Door::state), state);
    }
}
