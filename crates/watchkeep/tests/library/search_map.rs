//! The search map, without a world.

use watchkeep::{Cell, Direction, Error, FieldOfView, Grid, Random, SearchMap, Terrain};

use crate::support::{any_cell, grid, noise};

fn covered(map: &SearchMap) -> Vec<(i32, i32)> {
    let mut cells: Vec<_> = map.cells().map(|(cell, _)| (cell.x, cell.y)).collect();
    cells.sort_unstable();
    cells
}

fn spread(grid: &Grid, from: (i32, i32), steps: u32, seekers: &[Cell]) -> SearchMap {
    let mut map = SearchMap::new(grid, Cell::new(from.0, from.1), 60).unwrap();
    (0..steps).for_each(|_| map.spread(grid, seekers));
    map
}

#[test]
fn it_spreads_a_step_at_a_time_round_walls_and_back_onto_cleared_ground() {
    let grid = grid(".#./...");
    let mut map = spread(&grid, (0, 0), 2, &[]);
    assert_eq!(covered(&map), [(0, 0), (0, 1), (1, 1)]);
    map.rule_out([Cell::new(0, 0), Cell::new(0, 1), Cell::new(-7, i32::MAX)]);
    assert_eq!((map.likeliest(), map.chance(Cell::new(1, 1))), (Some(Cell::new(1, 1)), 1.0));
    map.spread(&grid, &[]);
    assert_eq!(covered(&map), [(0, 1), (1, 1), (2, 1)]);

    map.rule_out(crate::support::cells(&grid));
    map.spread(&grid, &[]);
    assert_eq!((map.likeliest(), map.routes(&[(Cell::new(0, 0), None)])), (None, vec![vec![]]));
}

#[test]
fn whoever_keeps_out_of_sight_is_always_on_the_map() {
    let (mut view, mut steps) = (FieldOfView::new(), 0);
    for seed in 0..40 {
        let mut random = Random::new(seed, 0);
        let grid = noise(&mut random, 24, 16, 30);
        let (mut him, mut seeker) = (any_cell(&mut random, &grid), any_cell(&mut random, &grid));
        if !grid.can_reach(him, seeker) {
            continue;
        }
        let mut map = SearchMap::new(&grid, him, SearchMap::MAX_RANGE).unwrap();
        for _ in 0..60 {
            let next = him.step(Direction::ALL[random.range(0..=3) as usize]);
            him = if grid.is_wall(next) { him } else { next };
            map.spread(&grid, &[seeker]);
            view.look(&grid, seeker, 2.0).unwrap();
            if view.contains(him) {
                break;
            }
            map.rule_out(view.cells());
            assert!(map.chance(him) > 0.0, "seed {seed}");
            assert!((map.cells().map(|(_, chance)| chance).sum::<f32>() - 1.0).abs() < 1e-3);

            let route = map.routes(&[(seeker, None)]).remove(0);
            let is_step = |from: Cell, to| Direction::ALL.map(|way| from.step(way)).contains(&to);
            assert!(
                route.windows(2).all(|pair| is_step(pair[0], pair[1]) && !grid.is_wall(pair[1]))
            );
            if let Some(&next) = route.first() {
                assert!(is_step(std::mem::replace(&mut seeker, next), next));
            }
            steps += 1;
        }
    }
    assert!(steps > 300, "{steps}");
}

#[test]
fn he_is_expected_to_move_away_from_the_seekers() {
    let grid = grid(&".".repeat(41));
    for (seeker, likelier, other) in [(5, 26, 14), (35, 14, 26)] {
        let map = spread(&grid, (20, 0), 6, &[Cell::new(seeker, 0)]);
        assert!(map.chance(Cell::new(likelier, 0)) > 2.0 * map.chance(Cell::new(other, 0)));
    }
}

#[test]
fn it_keeps_to_its_range_and_is_the_same_on_a_grid_of_any_size() {
    let maps = [(64, 32), (2048, 2000)].map(|(side, middle)| {
        let grid = Grid::new(side, side).unwrap();
        let mut map = SearchMap::new(&grid, Cell::new(middle, middle), 10).unwrap();
        (0..30).for_each(|_| map.spread(&grid, &[]));
        let cells = map.cells().map(|(cell, chance)| (cell.x - middle, cell.y - middle, chance));
        cells.collect::<Vec<_>>()
    });
    assert_eq!((maps[0].len(), &maps[0]), (221, &maps[1]));
}

#[test]
fn it_follows_edits_to_the_grid() {
    let mut grid = grid("...#..");
    let mut map = spread(&grid, (1, 0), 4, &[]);
    grid.set(Cell::new(3, 0), Terrain::FLOOR).unwrap();
    grid.set(Cell::new(0, 0), Terrain::WALL).unwrap();
    map.resurvey(&grid);
    map.spread(&grid, &[]);
    assert_eq!(covered(&map), [(1, 0), (2, 0), (3, 0)]);
}

#[test]
fn a_bad_start_or_range_is_refused() {
    let new = |x, range| SearchMap::new(&grid(".#"), Cell::new(x, 0), range).unwrap_err();
    assert!(matches!(new(1, 5), Error::InWall { .. }));
    assert!(matches!(new(2, 5), Error::OutsideGrid { .. }));
    assert_eq!(new(0, 151).to_string(), "the range is 151, but must be from 1 to 150");
}

#[test]
fn it_spreads_on_round_a_wall_that_it_was_not_told_of() {
    let mut grid = Grid::new(101, 101).unwrap();
    let mut map = spread(&grid, (50, 50), 12, &[]);
    grid.set(Cell::new(51, 50), Terrain::WALL).unwrap();
    (0..20).for_each(|_| map.spread(&grid, &[]));
    assert_eq!(map.chance(Cell::new(51, 50)), 0.0);
    assert!(map.chance(Cell::new(70, 50)) > 0.0);
}
