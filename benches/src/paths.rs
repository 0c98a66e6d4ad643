//! Path queries, preparation and edits, against the baseline.

use std::hint::black_box;

use watchkeep::{Cell, Mover, PathQuery, Pathfinder};

use crate::baseline::Baseline;
use crate::edits::Edits;
use crate::maps::{Map, geometric_mean};
use crate::timing::{Samples, WARM_UP};

/// One map's figures, in µs.
struct Figures {
    baseline: f64,
    /// As prepared; with a budget, and so without landmarks; and after the edits.
    queries: [f64; 3],
    prepare: f64,
    /// The median closing and opening, and the worst door.
    edits: [f64; 3],
}

pub fn run(maps: &[Map], rounds: u32) {
    println!("\nPaths: µs a query, and speed against the baseline");
    println!(
        "  {:<16}{:>9}{:>17}{:>17}{:>17}",
        "", "baseline", "Watchkeep", "with a budget", "after edits"
    );
    let print_queries = |name: &str, baseline: f64, ours: [f64; 3]| {
        let ours = ours.map(|micros| format!("{micros:9.1}{:7.1}×", baseline / micros));
        println!("  {name:<16}{baseline:9.0}{}", ours.concat());
    };
    let mut all = Vec::new();
    for map in maps {
        let figures = measure(map, rounds);
        print_queries(&map.name, figures.baseline, figures.queries);
        all.push(figures);
    }
    let b = geometric_mean(all.iter().map(|figures| figures.baseline));
    print_queries(
        "Geometric mean",
        b,
        [0, 1, 2].map(|i| geometric_mean(all.iter().map(|figures| figures.queries[i]))),
    );

    println!("\nUpkeep, with B = {b:.0} µs: preparing in ms, and edits in µs");
    println!(
        "  {:<16}{:>15}{:>15}{:>15}{:>15}",
        "", "prepare", "median close", "median open", "worst door"
    );
    for (map, Figures { prepare, edits, .. }) in maps.iter().zip(all) {
        let edits =
            edits.map(|micros| format!("{micros:8.1}{:>7}", format!("B/{:.0}", b / micros)));
        println!(
            "  {:<16}{:9.0}{:4.0} B{}",
            map.name,
            prepare / 1000.0,
            prepare / b,
            edits.concat()
        );
    }
}

fn measure(map: &Map, rounds: u32) -> Figures {
    let (peer, mut edits) = (Baseline::new(&map.grid), Edits::choose(map));
    let [mut prepare, mut theirs, mut plain, mut budgeted, mut edited]: [Samples; 5] =
        Default::default();
    for _ in 0..WARM_UP + rounds {
        let grid = map.grid.clone();
        let mut finder = prepare.time(|| Pathfinder::new(grid, Mover::EIGHT_WAY));
        // Each batch runs once, and the first right after the baseline's, so the caches are cold.
        time_batch(&mut theirs, map, |start, goal| {
            peer.find(start, goal).map(|path| peer.length(&path))
        });
        time_batch(&mut plain, map, |start, goal| length(&mut finder, PathQuery::new(start, goal)));
        time_batch(&mut budgeted, map, |start, goal| {
            length(&mut finder, PathQuery::new(start, goal).with_budget(u32::MAX))
        });
        edits.time(&mut finder);
        time_batch(&mut edited, map, |start, goal| {
            length(&mut finder, PathQuery::new(start, goal))
        });
    }
    let per_query = |samples: Samples| samples.median_millis() * 1000.0 / map.queries.len() as f64;
    Figures {
        baseline: per_query(theirs),
        queries: [plain, budgeted, edited].map(per_query),
        prepare: prepare.median_millis() * 1000.0,
        edits: edits.summary(),
    }
}

pub fn length(finder: &mut Pathfinder, query: PathQuery) -> Option<f64> {
    black_box(finder.search(query).expect("the start is on floor")).path().map(|path| path.cost)
}

fn time_batch(samples: &mut Samples, map: &Map, mut find: impl FnMut(Cell, Cell) -> Option<f64>) {
    let lengths: Vec<_> =
        samples.time(|| map.queries.iter().map(|row| find(row.start, row.goal)).collect());
    for (row, length) in map.queries.iter().zip(lengths) {
        assert!(row.matches(length), "{}: {length:?} for {row:?}", map.name);
    }
}
