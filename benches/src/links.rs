//! Path queries with links, against the same queries without.

use watchkeep::{Cell, DistanceField, Grid, Link, Mover, PathQuery, Pathfinder, Random};

use watchkeep_levels::ScenarioRow;

use crate::floors::Floor;
use crate::maps::{Map, geometric_mean};
use crate::paths::length;
use crate::timing::{Samples, WARM_UP};

/// Each layout's name, its number of two-way links, and how far apart their ends may be.
const LAYOUTS: [(&str, usize, i32); 5] = [
    ("4 far", 4, 4096),
    ("16 far", 16, 4096),
    ("64 far", 64, 4096),
    ("16 near", 16, 12),
    ("64 near", 64, 12),
];
/// So many queries of each map are checked against Dijkstra's algorithm.
const CHECKED: usize = 5;

pub fn run(maps: &[Map], rounds: u32) {
    let cases = [
        ("plain floor", None, false),
        ("plain floor, with a budget", None, true),
        ("patches of costly floor", Some(Floor::Patches), false),
    ];
    for (kind, floor, has_budget) in cases {
        println!("\nPaths with links, on {kind}: times as long as without");
        println!("  {:<16}{}", "", LAYOUTS.map(|layout| format!("{:>9}", layout.0)).concat());
        let print_row = |name: &str, ratios: [f64; LAYOUTS.len()]| {
            println!("  {name:<16}{}", ratios.map(|ratio| format!("{ratio:9.2}")).concat());
        };
        let measure = |map: &Map| {
            let grid = floor.map_or_else(|| map.grid.clone(), |floor| floor.laid_on(&map.grid));
            let plain = Pathfinder::new(grid, Mover::EIGHT_WAY);
            let ratios = LAYOUTS.map(|(_, count, reach)| {
                compare(map, plain.clone(), linked(&plain, map, count, reach), has_budget, rounds)
            });
            print_row(&map.name, ratios);
            ratios
        };
        let all = Vec::from_iter(maps.iter().map(measure));
        print_row(
            "geometric mean",
            std::array::from_fn(|i| geometric_mean(all.iter().map(|it| it[i]))),
        );
    }
}

/// The links are added in play, between random cells of the part that is played on. Then it
/// catches up.
fn linked(plain: &Pathfinder, map: &Map, count: usize, reach: i32) -> Pathfinder {
    let cells = Vec::from_iter(map.cells().filter(|&cell| map.grid.can_reach(map.heart(), cell)));
    let (mut finder, mut random) = (plain.clone(), Random::new(3, 0));
    let mut any = |cells: &[Cell]| cells[random.range(0..=cells.len() as i32 - 1) as usize];
    for _ in 0..count {
        let from = any(&cells);
        let is_near =
            |to: &Cell| *to != from && (to.x - from.x).abs().max((to.y - from.y).abs()) <= reach;
        let to = any(&Vec::from_iter(cells.iter().copied().filter(is_near)));
        finder.add_link(Link::new(from, to).with_cost(3)).expect("both ends are floor");
    }
    finder.catch_up();
    finder
}

fn compare(
    map: &Map,
    without: Pathfinder,
    mut with: Pathfinder,
    has_budget: bool,
    rounds: u32,
) -> f64 {
    let query = |row: &ScenarioRow| {
        let query = PathQuery::new(row.start, row.goal);
        if has_budget { query.with_budget(u32::MAX) } else { query }
    };
    let (grid, mut field): (Grid, _) = (with.grid().clone(), DistanceField::new(Mover::EIGHT_WAY));
    for row in map.queries.iter().step_by(map.queries.len().div_ceil(CHECKED)) {
        field.toward(&grid, &[row.goal], f32::INFINITY).expect("the goal is on the map");
        let costs = field.distance(row.start).zip(length(&mut with, query(row)));
        assert!(
            costs.is_some_and(|(right, cost)| (cost - right).abs() < 1e-3),
            "{costs:?} on {}",
            map.name
        );
    }
    let mut contenders = [with, without].map(|finder| (finder, Samples::default()));
    for _ in 0..WARM_UP + rounds {
        for (finder, samples) in &mut contenders {
            samples.time(|| map.queries.iter().for_each(|row| _ = length(finder, query(row))));
        }
    }
    contenders[0].1.median_millis() / contenders[1].1.median_millis()
}
