use proptest::prelude::*;
use watchkeep::{
    AgentDef, Behavior, Cell, Error, FieldOfView, Grid, Random, Terrain, Vec2, World, WorldDef,
};

use crate::support::{any_cell, cells, center, grid, noise, path, pictures, seeded};

fn by_line_of_sight(grid: &Grid, from: Cell, radius: f32) -> Vec<Cell> {
    let is_near = |to: Cell| {
        f64::from((to.x - from.x).pow(2) + (to.y - from.y).pow(2)) <= f64::from(radius).powi(2)
    };
    cells(grid).into_iter().filter(|&to| is_near(to) && grid.line_of_sight(from, to)).collect()
}

fn look(grid: &Grid, from: Cell, radius: f32) -> Vec<Cell> {
    let mut view = FieldOfView::new();
    view.look(grid, from, radius).unwrap();
    view.cells().collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_view_equals_line_of_sight_cell_for_cell(picture in pictures(22), radius in 0.0..20_f32) {
        let grid = grid(&picture.replace('2', "=").replace('3', "%"));
        for from in cells(&grid).into_iter().filter(|&from| grid.terrain(from) != Terrain::WALL) { for radius in [radius, f32::INFINITY] {
                prop_assert_eq!(look(&grid, from, radius), by_line_of_sight(&grid, from, radius), "from {}", from);
            }
        }
    }

    #[test]
    fn an_agent_lists_the_part_of_its_view_that_lies_in_a_window(
        picture in pictures(22),
        (left, top, width, height) in (-3..15, -3..15, 0..20, 0..20),
    ) {
        let grid = grid(&picture);
        let mut world = World::new(WorldDef::new(grid.clone())).unwrap();
        let (min, max) = (Cell::new(left, top), Cell::new(left + width, top + height));
        for from in cells(&grid).into_iter().filter(|&from| !grid.is_wall(from)) {
            let here = center(from.x, from.y);
            let id = world.add_agent(AgentDef::new(&Behavior::sentry(), here).with_place("alarm", here)).unwrap();
            let mut seen: Vec<_> = world.agent(id).unwrap().cells_in_sight(min, max).into_iter().map(|(cell, _)| cell).collect();
            seen.sort();
            let mut expected = look(&grid, from, f32::INFINITY);
            expected.retain(|c| (min.x..=max.x).contains(&c.x) && (min.y..=max.y).contains(&c.y));
            prop_assert_eq!(seen, expected, "from {}", from);
        }
    }
}

#[test]
fn long_views_across_word_boundaries_are_exact() {
    let mut random = Random::new(2, 0);
    for (width, height) in [(63, 40), (64, 40), (65, 40), (200, 130), (4096, 5), (5, 4096)] {
        let mut grid = noise(&mut random, width, height, 0);
        for _ in 0..4 {
            (0..12).for_each(|_| grid.set(any_cell(&mut random, &grid), Terrain::WALL).unwrap());
            let from = any_cell(&mut random, &grid);
            grid.set(from, Terrain::FLOOR).unwrap();
            assert_eq!(look(&grid, from, 5000.0), by_line_of_sight(&grid, from, 5000.0));
        }
    }
}

#[test]
fn a_cone_is_the_part_of_the_view_within_its_angle() {
    let (mut random, mut view) = (Random::new(3, 0), FieldOfView::new());
    for _ in 0..1500 {
        let mut grid = noise(&mut random, 17, 17, 8);
        let from = any_cell(&mut random, &grid);
        grid.set(from, Terrain::FLOOR).unwrap();
        let (x, y, degrees) =
            (random.range(-3..=3), random.range(-3..=3), 15 * random.range(0..=24));
        if (x, y) == (0, 0) {
            continue;
        }
        view.look_in_cone(&grid, from, 12.0, Vec2::new(x as f32, y as f32), degrees as f32)
            .unwrap();
        let mut expected = look(&grid, from, 12.0);
        expected.retain(|&to| {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            let off_axis = libm::atan2((x * dy - y * dx).abs().into(), (x * dx + y * dy).into());
            off_axis.to_degrees() <= f64::from(degrees) / 2.0 + 1e-9
        });
        assert_eq!(view.cells().collect::<Vec<_>>(), expected, "({x}, {y}), {degrees}°");
        assert!(cells(&grid).iter().all(|cell| view.contains(*cell) == expected.contains(cell)));
    }
}

#[test]
fn nothing_is_seen_between_diagonal_walls_or_one_way_only() {
    assert_eq!(look(&grid(".#/#."), Cell::new(0, 0), 9.0), path(&[(0, 0)]));
    let (alcove, a, b) = (grid("#.###/....."), Cell::new(1, 0), Cell::new(4, 1));
    assert!(!look(&alcove, a, 9.0).contains(&b));
    assert!(!look(&alcove, b, 9.0).contains(&a));
}

#[test]
fn a_radius_of_root_two_takes_in_the_diagonals() {
    assert_eq!(look(&grid(".../.../..."), Cell::new(1, 1), std::f32::consts::SQRT_2).len(), 9);
}

#[test]
fn a_refused_look_names_the_cause_and_keeps_the_last_view() {
    let (grid, a, mut view) = (grid(".#"), Cell::new(0, 0), FieldOfView::new());
    assert!(!view.contains(a));
    view.look(&grid, a, 0.0).unwrap();
    assert!(matches!(view.look(&grid, Cell::new(1, 0), 1.0), Err(Error::InWall { .. })));
    assert!(matches!(view.look(&grid, Cell::new(0, -1), 1.0), Err(Error::OutsideGrid { .. })));
    for (radius, facing, degrees, cause) in [
        (f32::NAN, 1.0, 90.0, "the radius"),
        (-1.0, 1.0, 90.0, "the radius"),
        (1.0, 0.0, 90.0, "the facing's length"),
        (1.0, 1.0, 361.0, "the cone's angle"),
    ] {
        let error =
            view.look_in_cone(&grid, a, radius, Vec2::new(facing, 0.0), degrees).unwrap_err();
        assert!(error.to_string().starts_with(cause), "{error}");
    }
    assert!(view.contains(a) && !view.contains(Cell::new(i32::MIN, i32::MAX)));
}
