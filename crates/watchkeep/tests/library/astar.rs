use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::sample::Index;
use watchkeep::{AStar, Cell, Direction, Error, Grid, SearchStatus, Terrain};

use crate::support::{cells, grid, path, pictures, seeded};

#[derive(Debug, Default, PartialEq)]
struct Trace {
    closed: Vec<Cell>,
    /// The sorted open list before each cell was closed.
    open_lists: Vec<Vec<Cell>>,
    path: Option<(Vec<Cell>, u32)>,
}

/// The classic procedure, word for word.
fn by_the_book(grid: &Grid, start: Cell, goal: Cell) -> Trace {
    let h = |cell: &Cell| cell.x.abs_diff(goal.x) + cell.y.abs_diff(goal.y);
    let mut g = BTreeMap::from([(start, 0)]);
    let mut parent = BTreeMap::new();
    let mut open = vec![start];
    let mut trace = Trace::default();
    while !open.is_empty() {
        open.sort_by_key(|cell| g[cell] + h(cell));
        trace.open_lists.push(open.clone());
        let cell = open.remove(0);
        trace.closed.push(cell);
        if cell == goal {
            let mut cells: Vec<_> =
                std::iter::successors(Some(goal), |cell| parent.get(cell).copied()).collect();
            cells.reverse();
            trace.path = Some((cells, g[&goal]));
            break;
        }
        for direction in [Direction::Up, Direction::Right, Direction::Down, Direction::Left] {
            let next = cell.step(direction);
            if grid.is_wall(next) || trace.closed.contains(&next) {
                continue;
            }
            let new_g = g[&cell] + u32::from(grid.cost(next).unwrap());
            if !open.contains(&next) {
                open.insert(0, next);
            } else if new_g >= g[&next] {
                continue;
            }
            g.insert(next, new_g);
            parent.insert(next, cell);
        }
    }
    trace
}

fn stepped(search: &mut AStar, grid: &Grid, start: Cell, goal: Cell) -> Trace {
    let mut open_lists = Vec::new();
    search.begin(grid, start, goal).unwrap();
    while search.status() == SearchStatus::Searching {
        open_lists.push(search.open());
        search.step(grid);
    }
    let path = search.path().map(|path| (path.cells, path.cost as u32));
    Trace { closed: search.closed().to_vec(), open_lists, path }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn equals_the_literal_procedure_with_reused_scratch(
        queries in prop::collection::vec((pictures(14), any::<[(Index, Index); 3]>()), 2),
    ) {
        let mut search = AStar::new();
        for (picture, ends) in queries {
            let grid = grid(&picture);
            let all = cells(&grid);
            for (start, goal) in ends.map(|(a, b)| (*a.get(&all), *b.get(&all))) {
                if !grid.is_wall(start) {
                    let expected = by_the_book(&grid, start, goal);
                    prop_assert_eq!(grid.can_reach(start, goal), expected.path.is_some());
                    prop_assert_eq!(stepped(&mut search, &grid, start, goal), expected);
                }
            }
        }
    }
}

#[test]
fn the_dearest_cells_wrap_the_queue_and_keep_their_order() {
    let mut grid = Grid::new(12, 12).unwrap();
    for cell in cells(&grid) {
        let cost = [1, Grid::MAX_COST, 60][((cell.x * cell.y + cell.x) % 3) as usize];
        grid.set(cell, Terrain::costing(cost).unwrap()).unwrap();
    }
    let (mut search, start) = (AStar::new(), Cell::new(5, 6));
    for goal in cells(&grid).into_iter().step_by(7) {
        assert_eq!(stepped(&mut search, &grid, start, goal), by_the_book(&grid, start, goal));
    }
}

/// This decides about one random search in 6,000, which is too rare for the property test.
#[test]
fn cells_improved_in_one_expansion_keep_their_order() {
    for (picture, start, goal) in [
        ("...#../##...#/....../.#..../..##../......", Cell::new(0, 5), Cell::new(3, 4)),
        ("3...../.#2.2./.##2.2/...#../...222", Cell::new(5, 0), Cell::new(1, 2)),
    ] {
        let grid = grid(picture);
        assert_eq!(stepped(&mut AStar::new(), &grid, start, goal), by_the_book(&grid, start, goal));
    }
}

#[test]
fn solves_the_worked_example() {
    let mut search = AStar::new();
    let found = search.find(&grid("..../..#./..#./...."), Cell::new(0, 1), Cell::new(3, 1));
    assert_eq!(
        found.unwrap().unwrap().cells,
        path(&[(0, 1), (1, 1), (1, 0), (2, 0), (3, 0), (3, 1)])
    );
    assert_eq!(search.closed(), path(&[(0, 1), (1, 1), (1, 2), (1, 0), (2, 0), (3, 0), (3, 1)]));

    let node = search.node(Cell::new(1, 3)).unwrap();
    assert_eq!((node.g, node.h, node.f(), node.closed), (3, 4, 7, false));
    assert_eq!(node.parent, Some(Cell::new(1, 2)));
}

#[test]
fn goes_round_dear_floor() {
    let found = AStar::new().find(&grid(".2222./......"), Cell::new(0, 0), Cell::new(5, 0));
    assert_eq!(found.unwrap().unwrap().cost, 7.0);
}

#[test]
fn a_start_on_the_goal_is_a_path_of_one_cell() {
    let here = Cell::new(0, 0);
    let found = AStar::new().find(&grid("9"), here, here).unwrap().unwrap();
    assert_eq!((found.cells, found.cost), (vec![here], 0.0));
}

#[test]
fn refuses_a_start_in_a_wall_and_cells_off_the_map() {
    let (grid, mut search) = (grid(".#"), AStar::new());
    let (floor, wall, outside) = (Cell::new(0, 0), Cell::new(1, 0), Cell::new(-1, 0));
    assert!(matches!(search.find(&grid, wall, floor), Err(Error::InWall { .. })));
    assert!(matches!(search.find(&grid, outside, floor), Err(Error::OutsideGrid { .. })));
    assert!(matches!(search.find(&grid, floor, outside), Err(Error::OutsideGrid { .. })));
    assert_eq!(search.find(&grid, floor, wall), Ok(None));
}

#[test]
fn a_search_that_never_began_knows_nothing() {
    let mut search = AStar::new();
    assert_eq!(search.step(&grid("..")), SearchStatus::Unreachable);
    assert_eq!((search.node(Cell::new(0, 0)), search.path()), (None, None));
}
