//! The shared index against a `Pathfinder` for each set of keys, which is itself tested against Dijkstra.

use std::task::Poll;

use super::{Mover, Path, Pathfinder, PathfinderCache, Query, Traveler};
use crate::door::{Door, DoorState, Keys};
use crate::grid::{Grid, Permits, Terrain};
use crate::math::Cell;
use crate::random::Random;
use crate::space::Space;
use crate::work::{Account, Work};

const SIDE: i32 = 22;

fn any_cell(random: &mut Random) -> Cell {
    Cell::new(random.range(0..=SIDE - 1), random.range(0..=SIDE - 1))
}

fn edit(random: &mut Random, space: &mut Space) {
    let cell = any_cell(random);
    match random.range(0..=5) {
        0 => space.set_terrain(cell, Terrain::WALL).unwrap(),
        1 => space.set_terrain(cell, Terrain::costing(random.range(1..=9) as u8).unwrap()).unwrap(),
        2 => space.put_door(cell, None),
        key => {
            space.set_terrain(cell, Terrain::FLOOR).unwrap();
            space.put_door(cell, Some(Door::new(DoorState::Locked).with_key(key as u8 - 3)));
        }
    }
}

/// The shortest or the cheapest path, and in how many small slices it was found.
fn search(
    cache: &mut PathfinderCache,
    space: &Space,
    traveler: Traveler,
    [start, goal]: [Cell; 2],
    is_cheapest: bool,
) -> (Path, u32) {
    let mut progress = 0;
    for slices in 0.. {
        let (query, mut work) = (
            Query { space, traveler, start, goal, progress: &mut progress, may_pause: true },
            Work::new(Some(15)),
        );
        work.open(Account::Paths);
        let path = if is_cheapest {
            cache.cheapest(query, &mut work)
        } else {
            cache.shortest(query, &mut work)
        };
        if let Poll::Ready(path) = path {
            return (path.expect("the goal is within reach"), slices);
        }
    }
    unreachable!()
}

#[test]
fn one_index_gives_each_set_of_keys_its_best_paths_whatever_its_history() {
    let mut found = 0;
    for seed in 0..std::env::var("WATCHKEEP_CASES").map_or(12, |cases| cases.parse().unwrap()) {
        let (random, mut cache) = (&mut Random::new(seed, 0), PathfinderCache::default());
        let (size, is_diagonal) = ([1, 1, 2][seed as usize % 3], seed % 4 != 0);
        let mover = if is_diagonal { Mover::EIGHT_WAY } else { Mover::FOUR_WAY }
            .with_size(size as u32)
            .unwrap();
        let mut space =
            Space::new(Some(Grid::new(SIDE as u32, SIDE as u32).unwrap()), Default::default(), 1);
        for _ in 0..20 {
            (0..16 / size).for_each(|_| edit(random, &mut space));
            cache.repair(&space, f64::from(random.range(0..=4)) / 4.0);
            let traveler = Traveler::new(
                &space,
                is_diagonal,
                size,
                Permits { keys: Keys(random.range(0..=7) as u64), barred_kinds: 0 },
            );
            let [mut plain, mut costly] = [1, u8::MAX].map(|most| {
                let mut grid = space.terrain().unwrap().clone();
                for cell in grid.cells() {
                    let cost = grid.cost(cell).filter(|_| space.admits(cell, traveler.keys));
                    grid.set(
                        cell,
                        cost.map_or(Terrain::WALL, |cost| {
                            Terrain::costing(cost.min(most)).unwrap()
                        }),
                    )
                    .unwrap();
                }
                Pathfinder::without_landmarks(grid, mover)
            });
            let mut fresh = PathfinderCache::default();
            for ends @ [start, goal] in
                Vec::from_iter((0..6).map(|_| [any_cell(random), any_cell(random)]))
            {
                assert_eq!(
                    cache.can_reach(&space, traveler, start, goal),
                    plain.can_reach(start, goal)
                );
                for (finder, is_cheapest) in [(&mut plain, false), (&mut costly, true)] {
                    let Some(best) = finder.find(start, goal).ok().and_then(|it| it.into_path())
                    else {
                        continue;
                    };
                    let answer = search(&mut cache, &space, traveler, ends, is_cheapest);
                    assert_eq!(search(&mut fresh, &space, traveler, ends, is_cheapest), answer);
                    let (cells, grid) = (answer.0.cells, finder.grid());
                    let is_allowed = |step: &[Cell]| {
                        super::is_step_allowed(step[0], step[1], |it| mover.fits(grid, it))
                    };
                    assert!(
                        cells.windows(2).all(is_allowed)
                            && [cells[0], cells[cells.len() - 1]] == ends
                    );
                    assert!(
                        (Path::from_cells(cells, grid).cost - best.cost).abs() < 1e-6,
                        "{seed}: {ends:?}"
                    );
                    found += 1;
                }
            }
        }
    }
    assert!(found > 500, "{found}");
}
