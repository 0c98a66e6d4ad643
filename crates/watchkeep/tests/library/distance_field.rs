use watchkeep::{Cell, DistanceField, Error, Mover, Random};

use crate::dijkstra::Body;
use crate::support::{any_cell, cells, grid};

fn follow(field: &DistanceField, from: Cell) -> Vec<Cell> {
    let walk: Vec<_> =
        std::iter::successors(Some(from), |&cell| field.next(cell)).take(1000).collect();
    assert!(walk.len() < 1000, "it goes round in circles");
    walk
}

#[test]
fn the_field_gives_dijkstras_costs_and_steps_that_add_up_to_them() {
    let mut random = Random::new(1, 0);
    for body in Body::every_kind() {
        let mut field = DistanceField::new(body.mover());
        for range in [f32::INFINITY, 4.0, 9.5, f32::INFINITY] {
            let grid = body.any_grid(&mut random, 12);
            let goals = [(); 2].map(|()| any_cell(&mut random, &grid));
            field.toward(&grid, &goals, range).unwrap();
            for from in cells(&grid).into_iter().filter(|&cell| body.fits(&grid, cell)) {
                let costs = body.costs_from(&grid, from);
                let least =
                    goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min);
                let Some(least) = least.filter(|&cost| cost <= range.into()) else {
                    assert_eq!((field.distance(from), field.next(from)), (None, None));
                    continue;
                };
                let walk = follow(&field, from);
                let walked: f64 = walk
                    .windows(2)
                    .map(|step| body.step_cost(&grid, step[0], step[1]).unwrap())
                    .sum();
                assert!(goals.contains(walk.last().unwrap()));
                assert!(
                    (walked - least).abs() + (field.distance(from).unwrap() - least).abs() < 1e-6
                );
            }
        }
    }
}

#[test]
fn fleeing_takes_legal_steps_and_ends_no_nearer_than_it_began() {
    let mut random = Random::new(2, 0);
    for body in (0..5).flat_map(|_| Body::every_kind()) {
        let (grid, mut field) = (body.any_grid(&mut random, 16), DistanceField::new(body.mover()));
        let threat = any_cell(&mut random, &grid);
        field.away_from(&grid, &[threat], 10.0).unwrap();
        for from in cells(&grid) {
            let walk = follow(&field, from);
            assert!(
                walk.windows(2)
                    .all(|step| step[1] != threat
                        && body.step_cost(&grid, step[0], step[1]).is_some())
            );
            assert!(
                walk.len() == 1 || field.distance(*walk.last().unwrap()) > field.distance(from)
            );
        }
    }
}

#[test]
fn whoever_is_cornered_slips_past_the_threat_to_open_ground() {
    let corridor = ".".repeat(40);
    let (grid, mut field) =
        (grid(&format!("{corridor}/{corridor}")), DistanceField::new(Mover::EIGHT_WAY));
    field.away_from(&grid, &[Cell::new(2, 0)], f32::INFINITY).unwrap();
    assert_eq!(follow(&field, Cell::new(0, 0)).last(), Some(&Cell::new(39, 1)));
    field.toward(&grid, &[Cell::new(2, 0)], f32::INFINITY).unwrap();
    assert_eq!(follow(&field, Cell::new(0, 0)).last(), Some(&Cell::new(2, 0)));
}

#[test]
fn a_threat_in_mud_or_where_a_wide_body_does_not_fit_is_fled_from() {
    let (grid, threat) = (grid(".......9/........"), Cell::new(7, 0));
    for size in [1, 2] {
        let mut field = DistanceField::new(Mover::FOUR_WAY.with_size(size).unwrap());
        field.away_from(&grid, &[threat], 4.0).unwrap();
        assert!(follow(&field, Cell::new(5, 0)).len() > 1);
    }
}

#[test]
fn a_refused_fill_keeps_the_old_field() {
    let (grid, a, mut field) = (grid(".."), Cell::new(0, 0), DistanceField::new(Mover::FOUR_WAY));
    assert_eq!(field.distance(a), None);
    field.toward(&grid, &[Cell::new(1, 0)], 1.0).unwrap();
    assert!(matches!(
        field.toward(&grid, &[a, Cell::new(2, 0)], 1.0),
        Err(Error::OutsideGrid { .. })
    ));
    assert!(matches!(field.away_from(&grid, &[a], f32::NAN), Err(Error::OutOfRange { .. })));
    assert_eq!(field.distance(a), Some(1.0));
}
