use std::collections::BTreeSet;

use proptest::prelude::*;
use watchkeep::{Cell, Direction, Error, Grid, Random, Terrain};

use crate::support::{any_cell, cells, grid, noise, pictures, seeded};

/// The rule as geometry, in doubled coordinates where centres are even and corners odd.
fn clear_by_geometry(grid: &Grid, a: Cell, b: Cell) -> bool {
    let side = |x: i32, y: i32| (b.x - a.x) * (y - 2 * a.y) - (b.y - a.y) * (x - 2 * a.x);
    let (xs, ys) = (a.x.min(b.x)..=a.x.max(b.x), a.y.min(b.y)..=a.y.max(b.y));
    let in_box = |c: &Cell| xs.contains(&c.x) && ys.contains(&c.y);
    let is_wall = |x, y| grid.is_wall(Cell::new(x, y));
    cells(grid).into_iter().filter(in_box).all(|Cell { x, y }| {
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].map(|(i, j)| side(2 * x + i, 2 * y + j));
        let crossed = corners.iter().any(|&s| s < 0) && corners.iter().any(|&s| s > 0);
        let through_corner = x < *xs.end() && y < *ys.end() && corners[3] == 0;
        let pinched =
            (is_wall(x, y) && is_wall(x + 1, y + 1)) || (is_wall(x + 1, y) && is_wall(x, y + 1));
        !(crossed && is_wall(x, y) || through_corner && pinched)
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn sight_is_symmetric_and_follows_the_geometry(picture in pictures(9)) {
        let grid = grid(&picture);
        for a in cells(&grid) {
            for b in cells(&grid) {
                prop_assert_eq!(grid.line_of_sight(a, b), grid.line_of_sight(b, a));
                prop_assert_eq!(grid.line_of_sight(a, b), clear_by_geometry(&grid, a, b), "{} {}", a, b);
            }
        }
    }
}

#[test]
fn sight_grazes_one_corner_but_not_two() {
    let (a, b) = (Cell::new(0, 0), Cell::new(1, 1));
    assert!(grid(".#/..").line_of_sight(a, b));
    assert!(!grid(".#/#.").line_of_sight(a, b));
}

#[test]
fn cells_far_outside_are_wall() {
    let (grid, far) = (grid(".."), Cell::new(i32::MIN, i32::MAX));
    assert!(grid.is_wall(far));
    assert!(!grid.line_of_sight(far, Cell::new(0, 0)));
    assert!(!grid.can_reach(Cell::new(0, 0), far));
}

#[test]
fn reachability_follows_edits() {
    let (mut grid, a, door, b) = (grid("..."), Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0));
    assert!(grid.can_reach(a, b));
    grid.set(door, Terrain::WALL).unwrap();
    assert!(!grid.can_reach(a, b));
    grid.set(door, Terrain::CURTAIN).unwrap();
    assert!(grid.can_reach(a, b));
}

#[test]
fn reachability_equals_a_flood_across_many_blocks_and_edits() {
    let mut random = Random::new(1, 0);
    for (width, height) in [(150, 140), (64, 129), (129, 64), (1, 200)] {
        // At this density single cells join and part large regions.
        let mut grid = noise(&mut random, width, height, 39);
        for _ in 0..12 {
            let start = any_cell(&mut random, &grid);
            let (mut flooded, mut edge) = (BTreeSet::new(), vec![start]);
            while let Some(cell) = edge.pop() {
                if !grid.is_wall(cell) && flooded.insert(cell) {
                    edge.extend(Direction::ALL.map(|direction| cell.step(direction)));
                }
            }
            for cell in cells(&grid) {
                assert_eq!(grid.can_reach(start, cell), flooded.contains(&cell), "{start} {cell}");
            }
            for terrain in [Terrain::WALL, Terrain::FLOOR, Terrain::FLOOR].repeat(20) {
                grid.set(any_cell(&mut random, &grid), terrain).unwrap();
            }
        }
    }
}

#[test]
fn glass_blocks_movement_and_a_curtain_blocks_sight() {
    let (a, b) = (Cell::new(0, 0), Cell::new(2, 0));
    let passes = |picture| (grid(picture).can_reach(a, b), grid(picture).line_of_sight(a, b));
    assert_eq!(
        ["...", ".#.", ".=.", ".%."].map(passes),
        [(true, true), (false, false), (false, true), (true, false)]
    );
}

#[test]
fn refuses_sizes_and_costs_past_the_limits() {
    assert_eq!(
        Grid::new(4097, 1).unwrap_err().to_string(),
        "the width is 4097, but must be from 1 to 4096"
    );
    assert!(matches!(Grid::new(1, 0), Err(Error::OutOfRange { .. })));
    assert!(matches!(Terrain::costing(0), Err(Error::OutOfRange { .. })));
    assert!(matches!(
        grid(".").set(Cell::new(1, 0), Terrain::WALL),
        Err(Error::OutsideGrid { .. })
    ));
}
