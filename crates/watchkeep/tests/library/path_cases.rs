//! Small inputs on which pathfinders are known to go wrong.

use std::f64::consts::SQRT_2;

use watchkeep::{Cell, Error, Grid, Mover, PathQuery, PathResult, Pathfinder, Terrain};

use crate::support::{grid, path};

const A: Cell = Cell::new(0, 0);

fn search(picture: &str, mover: Mover, query: PathQuery) -> PathResult {
    Pathfinder::new(grid(picture), mover).search(query).unwrap()
}

fn to(x: i32, y: i32) -> PathQuery {
    PathQuery::new(A, Cell::new(x, y))
}

fn cost(picture: &str, mover: Mover, query: PathQuery) -> Option<f64> {
    search(picture, mover, query).path().map(|path| path.cost)
}

#[test]
fn no_way_there_is_known_without_expanding_a_node() {
    assert_eq!(search("a.#b", Mover::FOUR_WAY, to(3, 0).with_budget(0)), PathResult::Unreachable);
    assert_eq!(search("a#/#b", Mover::EIGHT_WAY, to(1, 1).with_budget(0)), PathResult::Unreachable);
}

#[test]
fn out_of_budget_is_not_unreachable() {
    assert_eq!(search("a...b", Mover::FOUR_WAY, to(4, 0).with_budget(1)), PathResult::OutOfBudget);
    assert_eq!(cost("a...b", Mover::FOUR_WAY, to(4, 0).with_budget(2)), Some(4.0));
    assert_eq!(search("a222b", Mover::FOUR_WAY, to(4, 0).with_budget(4)), PathResult::OutOfBudget);
}

#[test]
fn a_partial_path_ends_on_the_cheapest_of_the_nearest_cells() {
    for picture in ["a.#", "a.#../....."] {
        let result = search(picture, Mover::FOUR_WAY, to(2, 0).or_partial());
        assert!(
            matches!(&result, PathResult::Partial(found) if found.cells == path(&[(0, 0), (1, 0)]))
        );
    }
}

#[test]
fn getting_within_range_of_a_wall_is_a_whole_path() {
    let result = search("a...#", Mover::FOUR_WAY, to(4, 0).within(2.0));
    assert!(
        matches!(&result, PathResult::Found(found) if found.cells == path(&[(0, 0), (1, 0), (2, 0)]))
    );
}

#[test]
fn a_wide_radius_is_reached_too() {
    let mut finder = Pathfinder::without_landmarks(Grid::new(260, 260).unwrap(), Mover::FOUR_WAY);
    let query = PathQuery::new(Cell::new(0, 150), Cell::new(150, 150)).within(100.0);
    assert_eq!(finder.search(query.with_budget(2)).unwrap().path().unwrap().cost, 50.0);
    assert_eq!(finder.search(query.within(f32::INFINITY)).unwrap().path().unwrap().cost, 0.0);
}

#[test]
fn being_there_already_is_a_path_of_one_cell() {
    let result = search("9", Mover::EIGHT_WAY, to(0, 0).with_budget(0));
    assert!(matches!(&result, PathResult::Found(found) if found.cells == [A] && found.cost == 0.0));
}

#[test]
fn no_corner_is_cut() {
    assert_eq!(cost("a#/.b", Mover::EIGHT_WAY, to(1, 1)), Some(2.0));
}

#[test]
fn a_wide_body_takes_the_wide_gap() {
    let gaps = "a...../....../.###../....../......";
    assert_eq!(cost(gaps, Mover::FOUR_WAY, to(0, 3)), Some(3.0));
    assert_eq!(cost(gaps, Mover::FOUR_WAY.with_size(2).unwrap(), to(0, 3)), Some(11.0));
    assert_eq!(cost(gaps, Mover::FOUR_WAY.with_size(2).unwrap(), to(0, 4)), None);
}

#[test]
fn dear_floor_is_avoided_when_that_is_cheaper() {
    assert_eq!(cost("a2222b/......", Mover::FOUR_WAY, to(5, 0)), Some(7.0));
    assert_eq!(cost("a99b/....", Mover::EIGHT_WAY, to(3, 0)), Some(1.0 + 2.0 * SQRT_2));
}

#[test]
fn a_door_that_shuts_is_gone_round_and_used_again_when_it_opens() {
    let mut finder = Pathfinder::new(grid("a...b/.###./....."), Mover::FOUR_WAY);
    for (door, cost) in [(Terrain::WALL, 8.0), (Terrain::FLOOR, 4.0), (Terrain::GLASS, 8.0)] {
        finder.set(Cell::new(2, 0), door).unwrap();
        assert_eq!(finder.search(to(4, 0)).unwrap().path().unwrap().cost, cost);
    }
}

#[test]
fn of_equal_paths_the_same_one_is_taken_everywhere() {
    let cells = |picture| search(picture, Mover::FOUR_WAY, to(2, 2)).into_path().unwrap().cells;
    assert_eq!(cells("a../.../..b"), path(&[(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)]));
}

#[test]
fn the_shape_of_the_map_does_not_matter() {
    let shapes = [(9, 5), (1, 1), (1, 300), (63, 7), (64, 7), (65, 7), (128, 65), (4096, 2)];
    for (width, height) in shapes.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
        let (x, y) = (width - 1, height - 1);
        let octile = f64::from(x.min(y)) * SQRT_2 + f64::from(i32::abs(x - y));
        for (mover, cost) in [(Mover::FOUR_WAY, f64::from(x + y)), (Mover::EIGHT_WAY, octile)] {
            let mut finder = Pathfinder::without_landmarks(
                Grid::new(width as u32, height as u32).unwrap(),
                mover,
            );
            for (start, goal) in [(A, Cell::new(x, y)), (Cell::new(x, 0), Cell::new(0, y))] {
                assert_eq!(finder.find(start, goal).unwrap().path().unwrap().cost, cost);
                assert_eq!(finder.find(goal, start).unwrap().path().unwrap().cost, cost);
            }
        }
    }
}

#[test]
fn a_path_too_long_for_the_landmarks_to_measure_is_found() {
    // A corridor that winds for more than 65,535 steps.
    let is_wall = |cell: Cell| cell.y % 2 == 1 && cell.x != if cell.y % 4 == 1 { 999 } else { 0 };
    let mut finder =
        Pathfinder::new(Grid::from_walls(1000, 137, is_wall).unwrap(), Mover::EIGHT_WAY);
    assert_eq!(finder.search(to(999, 136)).unwrap().path().unwrap().cost, 69.0 * 999.0 + 136.0);
}

#[test]
fn impossible_requests_name_their_cause() {
    let mut finder = Pathfinder::new(grid("..#/..."), Mover::FOUR_WAY.with_size(2).unwrap());
    for (query, cause) in [
        (PathQuery::new(Cell::new(2, 0), A), "(2, 0) is a wall"),
        (
            PathQuery::new(Cell::new(1, 0), A),
            "a body 2 cells wide does not fit with its top left at (1, 0)",
        ),
        (PathQuery::new(Cell::new(i32::MIN, 0), A), "(-2147483648, 0) is outside the map"),
        (to(0, 2), "(0, 2) is outside the map"),
        (to(0, 0).within(f32::NAN), "the radius is NaN"),
    ] {
        let error = finder.search(query).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
    }
    assert!(matches!(finder.set(Cell::new(3, 0), Terrain::WALL), Err(Error::OutsideGrid { .. })));
    assert!(!finder.can_reach(A, Cell::new(i32::MAX, i32::MAX)));
    assert!(Mover::FOUR_WAY.with_size(0).is_err() && Mover::FOUR_WAY.with_size(256).is_err());
}
