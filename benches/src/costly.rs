//! Paths over costly floor, against the baseline with the same costs.

use watchkeep::{Cell, Grid, Mover, Pathfinder, Random, Terrain};

use crate::baseline::Baseline;
use crate::floors::Floor;
use crate::maps::{Map, geometric_mean};
use crate::timing::Samples;

const EDITS: usize = 1000;
const VALID: &str = "the cell and the cost are within their limits";

pub fn run(maps: &[Map], rounds: u32) {
    for floor in [Floor::Patches, Floor::Scattered, Floor::Roads] {
        println!(
            "\nPaths on costly floor: {floor:?}. µs a query, and times as fast as the baseline"
        );
        println!("  {:<16}baseline  watchkeep   ratio  prepare ms  edited  caught up", "");
        let ratios = Vec::from_iter(maps.iter().map(|map| measure(map, floor, rounds)));
        let [new, edited, caught_up] =
            [0, 1, 2].map(|i| geometric_mean(ratios.iter().map(|it| it[i])));
        println!("  {:<35}{new:8.1}{edited:20.1}{caught_up:11.1}", "geometric mean");
    }
}

/// Returns the ratios when it is new, after edits, and after `catch_up`.
fn measure(map: &Map, floor: Floor, rounds: u32) -> [f64; 3] {
    let mut preparing = Samples::default();
    let grid = floor.laid_on(&map.grid);
    let mut finder = preparing.time(|| Pathfinder::new(grid, Mover::EIGHT_WAY));
    let [theirs, ours] = compare(map, &mut finder, rounds);

    // Each edit gives a cell of floor any cost from 1 to 4.
    let mut random = Random::new(2, 0);
    let cells = Vec::from_iter(map.cells().filter(|&cell| !map.grid.is_wall(cell)));
    for _ in 0..EDITS {
        let cell: Cell = cells[random.range(0..=cells.len() as i32 - 1) as usize];
        finder.set(cell, Terrain::costing(random.range(1..=4) as u8).expect(VALID)).expect(VALID);
    }
    // The first round is the one that counts, since searches catch up by themselves.
    let (mut first, mut edited) = (Samples::default(), finder.clone());
    finder.catch_up();
    let early = first.time(|| costs(map, &mut edited));
    let [after, caught_up] = compare(map, &mut finder, 1);
    for (cost, right) in early.iter().zip(costs(map, &mut finder)) {
        assert!((cost - right).abs() < 1e-3, "{cost} is not {right} on {}", map.name);
    }

    let micros = |millis| millis * 1000.0 / map.queries.len() as f64;
    let ratios = [theirs / ours, after / first.mean_millis(), after / caught_up];
    println!(
        "  {:<16}{:8.0}{:11.1}{:8.1}{:12.0}{:8.1}{:11.1}",
        map.name,
        micros(theirs),
        micros(ours),
        ratios[0],
        preparing.mean_millis(),
        ratios[1],
        ratios[2]
    );
    ratios
}

/// The milliseconds that the baseline and Watchkeep take for all queries. Every cost is checked.
fn compare(map: &Map, finder: &mut Pathfinder, rounds: u32) -> [f64; 2] {
    let grid: &Grid = finder.grid();
    let (peer, mut theirs, mut ours) =
        (Baseline::new(grid), Samples::default(), Samples::default());
    for _ in 0..rounds {
        let paths = theirs
            .time(|| Vec::from_iter(map.queries.iter().map(|it| peer.find(it.start, it.goal))));
        for (path, cost) in paths.iter().zip(ours.time(|| costs(map, finder))) {
            let right = peer.length(path.as_deref().unwrap_or_default());
            assert!((cost - right).abs() < 1e-3, "{cost} is not {right} on {}", map.name);
        }
    }
    [theirs, ours].map(|samples| samples.percentile_millis(50))
}

fn costs(map: &Map, finder: &mut Pathfinder) -> Vec<f64> {
    let paths = map.queries.iter().map(|it| finder.find(it.start, it.goal).expect(VALID));
    paths.map(|result| result.path().map_or(0.0, |path| path.cost)).collect()
}
