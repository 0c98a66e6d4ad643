//! How preparation and queries grow from 512 × 512 to 2048 × 2048, on generated maps.

use watchkeep::{Cell, Grid, Mover, PathQuery, Pathfinder, Random};

use crate::baseline::Baseline;
use crate::paths::length;
use crate::timing::{Samples, WARM_UP};

const QUERIES: usize = 20;

type IsWall = fn(Cell, &mut Random) -> bool;

const KINDS: [(&str, IsWall); 3] = [
    ("rooms", |cell, random| (cell.x % 16 == 0 || cell.y % 16 == 0) && random.range(0..=11) > 0),
    ("1% noise", |_, random| random.range(0..=99) < 1),
    ("10% noise", |_, random| random.range(0..=99) < 10),
];

pub fn run(rounds: u32) {
    println!(
        "\nLarge maps: preparing in ms and in ns a cell; µs a query, and against the baseline"
    );
    for (name, is_wall) in KINDS {
        for side in [512, 1024, 2048] {
            let mut random = Random::new(1, 0);
            let grid =
                Grid::from_walls(side, side, |cell| is_wall(cell, &mut random)).expect("it fits");
            let mut any_cell =
                || Cell::new(random.range(0..=side as i32 - 1), random.range(0..=side as i32 - 1));
            let pairs = std::iter::repeat_with(|| (any_cell(), any_cell()));
            let pairs: Vec<_> =
                pairs.filter(|&(start, goal)| grid.can_reach(start, goal)).take(QUERIES).collect();

            let [prepare, theirs, ours] = measure(&grid, &pairs, rounds);
            let (per_cell, micros) =
                (prepare * 1e6 / f64::from(side * side), ours * 1000.0 / QUERIES as f64);
            println!(
                "  {name:<10}{side:5}²{prepare:8.0}{per_cell:7.0}{micros:10.0}{:7.1}×",
                theirs / ours
            );
        }
    }
}

fn measure(grid: &Grid, pairs: &[(Cell, Cell)], rounds: u32) -> [f64; 3] {
    let peer = Baseline::new(grid);
    let [mut prepare, mut theirs, mut ours]: [Samples; 3] = Default::default();
    for _ in 0..WARM_UP + rounds {
        let mut finder = prepare.time(|| Pathfinder::new(grid.clone(), Mover::EIGHT_WAY));
        let expected: Option<f64> = theirs.time(|| {
            pairs
                .iter()
                .map(|&(start, goal)| peer.find(start, goal).map(|path| peer.length(&path)))
                .sum()
        });
        let found: Option<f64> = ours.time(|| {
            pairs
                .iter()
                .map(|&(start, goal)| length(&mut finder, PathQuery::new(start, goal)))
                .sum()
        });
        assert!(
            expected.zip(found).is_some_and(|(a, b)| (a - b).abs() < 0.01),
            "{found:?}, not {expected:?}"
        );
    }
    [prepare, theirs, ours].map(|samples| samples.median_millis())
}
