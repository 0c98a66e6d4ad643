//! Searches on grids with random links, against Dijkstra's algorithm.

use watchkeep::{
    Cell, DistanceField, Grid, Link, PathQuery, PathResult, Pathfinder, Random, SearchMap,
    SoundField, Terrain,
};

use crate::dijkstra::Body;
use crate::support::{any_cell, cells, grid};

pub(super) fn any_link(random: &mut Random, grid: &Grid) -> Link {
    let cost = [1, 1, 2, 5, 20, 255][random.range(0..=5) as usize];
    let link = Link::new(any_cell(random, grid), any_cell(random, grid))
        .with_cost(cost)
        .with_kind(cost.to_string());
    if random.range(0..=2) == 0 { link.one_way() } else { link }
}

fn linked_grid(body: Body, random: &mut Random, side: i32) -> Grid {
    let mut grid = body.any_grid(random, side);
    for _ in 0..[2, 8, 8, 90][random.range(0..=3) as usize] {
        _ = grid.add_link(any_link(random, &grid));
    }
    grid
}

fn edit(finder: &mut Pathfinder, random: &mut Random) {
    let links = Vec::from_iter(finder.grid().links().map(|(id, link)| (id, link.ends()[0].1)));
    let picked = links.get(random.range(0..=links.len() as i32) as usize).copied();
    let terrain = [Terrain::WALL, Terrain::FLOOR][random.range(0..=1) as usize];
    match (random.range(0..=5), picked) {
        (0, Some((id, _))) => finder.remove_link(id).unwrap(),
        (1, Some((id, _))) => finder.set_link_open(id, random.range(0..=1) == 0).unwrap(),
        (2, Some((_, end))) => finder.set(end, terrain).unwrap(),
        (3, _) => finder.set(any_cell(random, finder.grid()), terrain).unwrap(),
        _ => _ = finder.add_link(any_link(random, finder.grid())),
    }
}

#[test]
fn paths_with_links_are_the_cheapest_and_do_not_depend_on_past_edits() {
    let mut taken = 0;
    for (body, seed) in Body::every_kind().flat_map(|body| [body; 12]).zip(0..) {
        let random = &mut Random::new(seed, 0);
        let mut finder = Pathfinder::new(linked_grid(body, random, 24), body.mover());
        for _ in 0..4 {
            (0..random.range(0..=8)).for_each(|_| edit(&mut finder, random));
            if random.range(0..=3) > 0 {
                finder.catch_up();
            }
            let grid = finder.grid().clone();
            let Some(start) = body.any_start(random, &grid) else { continue };
            let (costs, mut fresh) = (
                body.costs_from(&grid, start),
                Pathfinder::without_landmarks(grid.clone(), body.mover()),
            );
            for radius in [0, 0, 0, 0, 0, 0, 1, 3] {
                let goal = any_cell(random, &grid);
                let gap = |cell: &Cell| (cell.x - goal.x).pow(2) + (cell.y - goal.y).pow(2);
                let nearest = costs.keys().map(gap).min().unwrap();
                let best =
                    costs.iter().filter(|(cell, _)| gap(cell) <= nearest.max(radius * radius));
                let query = PathQuery::new(start, goal).within(radius as f32).or_partial();
                let result = finder.search(query).unwrap();
                assert_eq!(
                    matches!(result, PathResult::Found(_)),
                    nearest <= radius * radius,
                    "seed {seed}"
                );
                body.assert_walks(
                    &grid,
                    result.path().unwrap(),
                    start,
                    best.map(|it| *it.1).fold(f64::MAX, f64::min),
                );
                assert_eq!(result, fresh.search(query).unwrap(), "seed {seed}");
                assert_eq!(
                    result,
                    finder.search(query.with_budget(1_000_000)).unwrap(),
                    "seed {seed}"
                );
                assert_eq!(finder.can_reach(start, goal), costs.contains_key(&goal));
                assert!(body.size > 1 || grid.can_reach(start, goal) == costs.contains_key(&goal));
                taken += result.path().unwrap().links.len();
            }
        }
    }
    assert!(taken > 1000, "{taken}");
}

#[test]
fn distance_fields_follow_links_in_their_direction() {
    for (body, seed) in Body::every_kind().flat_map(|body| [body; 4]).zip(0..) {
        let random = &mut Random::new(seed, 1);
        let (grid, mut field) = (linked_grid(body, random, 12), DistanceField::new(body.mover()));
        let Some((one, other)) = body.any_start(random, &grid).zip(body.any_start(random, &grid))
        else {
            continue;
        };
        let costs = body.costs_from(&grid, one);
        let agree = |found: Option<f64>, cell| {
            (found.unwrap_or(-1.0) - costs.get(&cell).unwrap_or(&-1.0)).abs() < 1e-6
        };

        field.toward(&grid, &[other], f32::INFINITY).unwrap();
        assert!(agree(field.distance(one), other), "seed {seed}");
        let end = std::iter::successors(Some(one), |&cell| field.next(cell)).last();
        assert_eq!(end == Some(other), costs.contains_key(&other), "seed {seed}");

        field.away_from(&grid, &[one], f32::INFINITY).unwrap();
        assert!(
            body.size > 1 || cells(&grid).into_iter().all(|cell| agree(field.distance(cell), cell)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_search_map_holds_exactly_the_cells_that_links_lead_to() {
    let body = Body { diagonal: false, size: 1 };
    for seed in 0..40 {
        let random = &mut Random::new(seed, 2);
        let grid = linked_grid(body, random, 12);
        let Some(start) = body.any_start(random, &grid) else { continue };
        let mut map = SearchMap::new(&grid, start, 150).unwrap();
        (0..80).for_each(|_| map.spread(&grid, &[]));
        let mut held = Vec::from_iter(map.cells().map(|(cell, _)| cell));
        held.sort();
        assert_eq!(held, Vec::from_iter(body.costs_from(&grid, start).into_keys()), "seed {seed}");
        map.rule_out(held);
        assert_eq!(map.likeliest(), None);
    }
}

#[test]
fn sound_passes_a_link_both_ways_as_the_link_says() {
    let (left, right) = (Cell::new(1, 0), Cell::new(3, 0));
    let heard = |link: Link| {
        let (mut grid, mut sound) = (grid("..#.."), SoundField::new());
        grid.add_link(link).unwrap();
        sound.spread(&grid, Cell::new(4, 0), 20.0, |_| 0).unwrap();
        (sound.distance(Cell::new(0, 0)), sound.seems_at(&grid, Cell::new(0, 0)))
    };
    assert_eq!(heard(Link::new(left, right).one_way().with_cost(99)), (Some(3.0), Some(right)));
    assert_eq!(heard(Link::new(left, right).with_muffling(6)), (Some(9.0), Some(right)));
    assert_eq!(heard(Link::new(left, right).with_muffling(18)), (None, None));
    assert_eq!(heard(Link::new(left, right).soundproof()), (None, None));
}

#[test]
fn smoothing_keeps_both_ends_of_a_link() {
    let (mut grid, mover) = (grid("...#.../...#..."), watchkeep::Mover::EIGHT_WAY);
    grid.add_link(Link::new(Cell::new(2, 1), Cell::new(4, 1))).unwrap();
    let path = Pathfinder::new(grid.clone(), mover).find(Cell::new(0, 0), Cell::new(6, 0)).unwrap();
    let points = path.path().unwrap().smooth_in_cells(&grid, mover, 0.4).unwrap();
    assert_eq!(
        Vec::from_iter(points.into_iter().map(<[f32; 2]>::from)),
        [[0.5, 0.5], [2.5, 1.5], [4.5, 1.5], [6.5, 0.5]]
    );
}

#[test]
fn a_search_map_expects_a_target_to_take_a_link_that_leads_to_much_floor() {
    let mut grid = Grid::from_walls(60, 21, |cell| cell.x == 21).unwrap();
    grid.add_link(Link::new(Cell::new(14, 13), Cell::new(40, 10))).unwrap();
    let mut map = watchkeep::SearchMap::new(&grid, Cell::new(10, 10), 60).unwrap();
    (0..14).for_each(|_| map.spread(&grid, &[Cell::new(2, 10)]));
    let beyond: f32 = map.cells().filter(|(cell, _)| cell.x > 21).map(|it| it.1).sum();
    // Under a tenth would find the link by chance.
    assert!(beyond > 0.25, "{beyond}");
}
