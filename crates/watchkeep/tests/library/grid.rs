use proptest::prelude::*;
use watchkeep::{Cell, Error, Grid};

use crate::support::{cells, grid, pictures, seeded};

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

    #[test]
    fn the_view_equals_line_of_sight_cell_for_cell(
        picture in pictures(22),
        (left, top, width, height) in (-3..15, -3..15, 0..20, 0..20),
    ) {
        let grid = grid(&picture);
        let everything = (Cell::new(i32::MIN, i32::MIN), Cell::new(i32::MAX, i32::MAX));
        let window = (Cell::new(left, top), Cell::new(left + width, top + height));
        for from in cells(&grid) {
            for (min, max) in [everything, window] {
                let mut expected = cells(&grid);
                expected.retain(|c| (min.x..=max.x).contains(&c.x) && (min.y..=max.y).contains(&c.y));
                expected.retain(|&to| !grid.is_wall(to) && grid.line_of_sight(from, to));
                let mut seen = grid.visible_cells(from, min, max);
                seen.sort();
                prop_assert_eq!(seen, expected, "from {}", from);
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
    assert_eq!(grid.visible_cells(far, far, far), []);
}

#[test]
fn reachability_follows_edits() {
    let (mut grid, a, door, b) = (grid("..."), Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0));
    assert!(grid.can_reach(a, b));
    grid.set_wall(door, true).unwrap();
    assert!(!grid.can_reach(a, b));
    grid.set_cost(door, 5).unwrap();
    assert!(grid.can_reach(a, b));
}

#[test]
fn refuses_sizes_and_costs_past_the_limits() {
    assert_eq!(
        Grid::new(4097, 1).unwrap_err().to_string(),
        "the width is 4097, but must be from 1 to 4096"
    );
    assert!(matches!(Grid::new(1, 0), Err(Error::OutOfRange { .. })));
    assert!(matches!(grid(".").set_cost(Cell::new(0, 0), 0), Err(Error::OutOfRange { .. })));
    assert!(matches!(grid(".").set_wall(Cell::new(1, 0), true), Err(Error::OutsideGrid { .. })));
}
