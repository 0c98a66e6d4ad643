//! Properties of the fast pathfinder, on random grids with random edits.

use watchkeep::{Cell, Grid, PathQuery, PathResult, Pathfinder, Random, Terrain};

use crate::dijkstra::{Body, picture};
use crate::support::{any_cell, noise};

/// More cases can be asked for: `WATCHKEEP_CASES=1000 cargo test --release pathfinder`.
fn cases(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WATCHKEEP_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

fn edit(random: &mut Random, finder: &mut Pathfinder) {
    for _ in 0..random.range(0..=4) {
        let cell = any_cell(random, finder.grid());
        let choices =
            [Terrain::WALL, Terrain::GLASS, Terrain::FLOOR, Terrain::FLOOR, Terrain::CURTAIN];
        let dear = (random.range(0..=30) == 0).then(|| Terrain::costing(7).unwrap());
        finder.set(cell, dear.unwrap_or(choices[random.range(0..=4) as usize])).unwrap();
    }
}

/// Calls back after each of a few edits, with a start on which the body fits.
fn for_each_situation(
    seeds: u64,
    max_side: i32,
    mut check: impl FnMut(&mut Random, Body, &mut Pathfinder, Cell),
) {
    for seed in cases(seeds) {
        let mut random = Random::new(seed, 0);
        for body in Body::every_kind() {
            let mut finder = Pathfinder::new(body.any_grid(&mut random, max_side), body.mover());
            for _ in 0..6 {
                if let Some(start) = body.any_start(&mut random, finder.grid()) {
                    check(&mut random, body, &mut finder, start);
                }
                edit(&mut random, &mut finder);
            }
        }
    }
}

fn squared_distance(a: Cell, b: Cell) -> i32 {
    (a.x - b.x).pow(2) + (a.y - b.y).pow(2)
}

#[test]
fn every_path_is_as_cheap_as_dijkstras() {
    for_each_situation(12, 28, |random, body, finder, start| {
        let costs = body.costs_from(finder.grid(), start);
        for _ in 0..25 {
            let goal = any_cell(random, finder.grid());
            assert_eq!(finder.can_reach(start, goal), costs.contains_key(&goal));
            match (finder.find(start, goal).unwrap(), costs.get(&goal)) {
                (PathResult::Found(path), Some(&cost)) => {
                    body.assert_walks(finder.grid(), &path, start, cost);
                    assert_eq!(path.cells.last(), Some(&goal));
                }
                (PathResult::Unreachable, None) => {}
                wrong => panic!("{wrong:?} from {start} to {goal} on {}", picture(finder.grid())),
            }
        }
    });
}

#[test]
fn a_path_to_within_a_radius_or_as_near_as_can_be_is_the_cheapest_such() {
    for_each_situation(8, 24, |random, body, finder, start| {
        let costs = body.costs_from(finder.grid(), start);
        for _ in 0..10 {
            let (goal, radius) =
                (any_cell(random, finder.grid()), random.range(-8..=16).max(0) as f32 / 2.0);
            let nearest = costs.keys().map(|&cell| squared_distance(cell, goal)).min().unwrap();
            let (asked, query) =
                ((radius * radius) as i32, PathQuery::new(start, goal).within(radius));
            let will_do = |cell: Cell| squared_distance(cell, goal) <= asked.max(nearest);
            let cheapest = costs
                .iter()
                .filter(|(cell, _)| will_do(**cell))
                .map(|(_, &cost)| cost)
                .fold(f64::MAX, f64::min);

            let result = finder.search(query.or_partial()).unwrap();
            let path = result.path().unwrap();
            body.assert_walks(finder.grid(), path, start, cheapest);
            assert!(will_do(*path.cells.last().unwrap()));
            assert_eq!(matches!(result, PathResult::Partial(_)), nearest > asked);
            let whole = if nearest > asked { PathResult::Unreachable } else { result };
            assert_eq!(finder.search(query).unwrap(), whole);
        }
    });
}

fn least_budget(finder: &mut Pathfinder, query: PathQuery) -> u32 {
    let budgets: Vec<_> = (0..2048).collect();
    budgets.partition_point(|&nodes| {
        finder.search(query.with_budget(nodes)).unwrap() == PathResult::OutOfBudget
    }) as u32
}

#[test]
fn neither_past_edits_nor_landmarks_nor_a_budget_change_an_answer() {
    for_each_situation(6, 30, |random, body, edited, start| {
        let mut new = Pathfinder::new(edited.grid().clone(), body.mover());
        let mut plain = Pathfinder::without_landmarks(edited.grid().clone(), body.mover());
        for round in 0..12 {
            let query = PathQuery::new(start, any_cell(random, edited.grid()))
                .within((round % 3) as f32)
                .or_partial();
            let answer = new.search(query).unwrap();
            assert_eq!(
                edited.search(query).unwrap(),
                answer,
                "{query:?} on {}",
                picture(new.grid())
            );
            assert_eq!(
                plain.search(query).unwrap(),
                answer,
                "{query:?} on {}",
                picture(new.grid())
            );
            if round < 2 {
                let least = least_budget(&mut new, query);
                assert_eq!(least_budget(edited, query), least);
                assert_eq!(edited.search(query.with_budget(least)).unwrap(), answer);
            }
        }
    });
}

#[test]
fn long_lines_and_long_repairs_stay_right_on_larger_maps() {
    for seed in cases(1) {
        let mut random = Random::new(seed, 1);
        for (width, height, walls) in [(150, 70, 1), (66, 135, 20), (200, 3, 4)] {
            let body = Body { diagonal: width != 66 || seed % 2 == 1, size: 1 };
            let mut grid = noise(&mut random, width, height, walls);
            // Each gap that is later made in this wall shortens the way to half of the map.
            (1..height as i32).for_each(|y| grid.set(Cell::new(40, y), Terrain::WALL).unwrap());
            let mut finder = Pathfinder::new(grid, body.mover());
            for _ in 0..4 {
                finder
                    .set(Cell::new(40, random.range(0..=height as i32 - 1)), Terrain::FLOOR)
                    .unwrap();
                (0..10).for_each(|_| edit(&mut random, &mut finder));
                if random.range(0..=1) == 0 {
                    finder.catch_up();
                }
                let start = body.any_start(&mut random, finder.grid()).unwrap();
                let costs = body.costs_from(finder.grid(), start);
                let mut plain = Pathfinder::without_landmarks(finder.grid().clone(), body.mover());
                for _ in 0..150 {
                    let goal = any_cell(&mut random, finder.grid());
                    let result = finder.find(start, goal).unwrap();
                    assert_eq!(result.path().is_some(), costs.contains_key(&goal));
                    result.path().inspect(|path| {
                        body.assert_walks(finder.grid(), path, start, costs[&goal])
                    });
                    assert_eq!(plain.find(start, goal).unwrap(), result);
                }
            }
        }
    }
}

#[test]
fn paths_over_costly_floor_stay_the_cheapest_and_the_same_through_edits() {
    for seed in cases(4) {
        let mut random = Random::new(seed, 2);
        for body in Body::every_kind() {
            let (walls, side) = (random.range(0..=12), random.range(1..=9));
            let mut grid = noise(&mut random, 44, 36, walls / body.size.pow(2));
            let dearest = [2, 4, 99][seed as usize % 3];
            let cost = |random: &mut Random| {
                Terrain::costing(random.range(-dearest..=dearest).max(1) as u8).unwrap()
            };
            for cell in Vec::from_iter(grid.cells().filter(|&cell| !grid.is_wall(cell))) {
                let patch = (cell.x / side * 64 + cell.y / side) as u64;
                grid.set(cell, cost(&mut Random::new(seed, patch))).unwrap();
            }
            let mut finder = Pathfinder::new(grid, body.mover());
            for round in 0..4 {
                let Some(start) = body.any_start(&mut random, finder.grid()) else { break };
                let costs = body.costs_from(finder.grid(), start);
                let mut plain = Pathfinder::without_landmarks(finder.grid().clone(), body.mover());
                for radius in [0.0, 0.0, 0.0, 2.0].repeat(5) {
                    let goal = any_cell(&mut random, finder.grid());
                    let query = PathQuery::new(start, goal).within(radius);
                    let result = finder.search(query).unwrap();
                    if let Some(path) = result.path() {
                        body.assert_walks(
                            finder.grid(),
                            path,
                            start,
                            costs[path.cells.last().unwrap()],
                        );
                    }
                    assert_eq!(plain.search(query).unwrap(), result, "{seed} {query:?}");
                }
                for _ in 0..20 {
                    finder.set(any_cell(&mut random, finder.grid()), cost(&mut random)).unwrap();
                }
                edit(&mut random, &mut finder);
                if round % 2 == 1 {
                    finder.catch_up();
                }
            }
        }
    }
}

#[test]
fn a_clone_is_untouched_by_edits_to_the_original_and_can_go_to_another_thread() {
    let (a, door, b) = (Cell::new(0, 0), Cell::new(1, 0), Cell::new(2, 0));
    let mut finder = Pathfinder::new(Grid::new(3, 1).unwrap(), watchkeep::Mover::FOUR_WAY);
    let mut clone = finder.clone();
    finder.set(door, Terrain::WALL).unwrap();
    assert_eq!(finder.find(a, b), Ok(PathResult::Unreachable));
    let found = std::thread::scope(|scope| scope.spawn(|| clone.find(a, b)).join().unwrap());
    assert_eq!(found.unwrap().path().unwrap().cells, [a, door, b]);
}
