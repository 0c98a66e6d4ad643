use watchkeep::{Cell, Error, Grid, Mover, Path, Pathfinder, Random, Terrain, Vec2};

use crate::dijkstra::{Body, picture};
use crate::support::{any_cell, center, grid};

fn find(grid: &Grid, mover: Mover, start: Cell, goal: Cell) -> Option<Path> {
    Pathfinder::without_landmarks(grid.clone(), mover).find(start, goal).unwrap().into_path()
}

fn smooth(picture: &str, goal: (i32, i32), radius: f32) -> Vec<Vec2> {
    let (grid, mover) = (grid(picture), Mover::EIGHT_WAY);
    find(&grid, mover, Cell::new(0, 0), Cell::new(goal.0, goal.1))
        .unwrap()
        .smooth_in_cells(&grid, mover, radius)
        .unwrap()
}

/// Points every fiftieth of a cell or less, each with the length that it stands for.
fn samples(waypoints: &[Vec2]) -> impl Iterator<Item = (Vec2, f32)> {
    waypoints.windows(2).flat_map(|line| {
        let span = line[1] - line[0];
        let length = span.x.hypot(span.y);
        let count = (length * 50.0).ceil();
        (0..count as u32)
            .map(move |i| (line[0] + span * ((i as f32 + 0.5) / count), length / count))
    })
}

pub fn clearance(grid: &Grid, point: Vec2) -> f32 {
    let around = (0..25).map(|i| Cell::new(point.x as i32 + i % 5 - 2, point.y as i32 + i / 5 - 2));
    let gap = |at: f32, side: i32| (side as f32 - at).max(at - side as f32 - 1.0).max(0.0);
    let walls = around.filter(|&cell| grid.is_wall(cell));
    walls.map(|wall| gap(point.x, wall.x).hypot(gap(point.y, wall.y))).fold(f32::MAX, f32::min)
}

#[test]
fn smoothed_paths_keep_their_radius_clear_and_are_no_longer() {
    let (mut random, mut saved) = (Random::new(1, 0), 0.0);
    for body in (0..20).flat_map(|_| Body::every_kind()) {
        let grid = body.any_grid(&mut random, 24);
        let Some(start) = body.any_start(&mut random, &grid) else { continue };
        let Some(path) = find(&grid, body.mover(), start, any_cell(&mut random, &grid)) else {
            continue;
        };
        let radius = (body.size * random.range(1..=5)) as f32 / 10.0;
        let waypoints = path.smooth_in_cells(&grid, body.mover(), radius).unwrap();

        let half = body.size as f32 / 2.0;
        let centers: Vec<_> =
            path.cells.iter().map(|c| Vec2::new(c.x as f32 + half, c.y as f32 + half)).collect();
        assert_eq!((waypoints.first(), waypoints.last()), (centers.first(), centers.last()));
        for (point, _) in samples(&waypoints) {
            assert!(
                clearance(&grid, point) > radius - 1e-4,
                "{point:?}, {radius} on {}",
                picture(&grid)
            );
        }
        let length = |points: &[Vec2]| samples(points).map(|(_, length)| length).sum::<f32>();
        assert!(length(&waypoints) < length(&centers) + 1e-3);
        saved += length(&centers) - length(&waypoints);
    }
    assert!(saved > 50.0, "{saved}");
}

#[test]
fn a_corner_is_kept_clear() {
    for radius in [0.0, 0.3, 0.5] {
        assert_eq!(smooth("a#/.b", (1, 1), radius), [center(0, 0), center(0, 1), center(1, 1)]);
    }
}

#[test]
fn a_thin_body_cuts_nearer_than_a_fat_one() {
    let ledge = "a...../....../##...b";
    assert_eq!(smooth(ledge, (5, 2), 0.5).len(), 2);
    let tight = "a...../##...b";
    assert_eq!((smooth(tight, (5, 1), 0.1).len(), smooth(tight, (5, 1), 0.4).len()), (2, 3));
}

#[test]
fn a_detour_round_dear_floor_is_not_straightened() {
    let waypoints = smooth("a999b/.....", (4, 0), 0.2);
    assert!(samples(&waypoints).all(|(point, _)| point.y >= 1.0 || !(1.0..4.0).contains(&point.x)));
    assert_eq!(smooth("99999/99999", (4, 1), 0.2).len(), 2);
}

#[test]
fn a_radius_too_large_or_a_path_that_is_now_blocked_is_refused() {
    let (mut grid, mover) = (grid("../.."), Mover::EIGHT_WAY);
    let path = find(&grid, mover, Cell::new(0, 0), Cell::new(1, 1)).unwrap();
    assert!(matches!(path.smooth_in_cells(&grid, mover, 0.51), Err(Error::OutOfRange { .. })));
    grid.set(Cell::new(1, 0), Terrain::WALL).unwrap();
    assert_eq!(
        path.smooth_in_cells(&grid, mover, 0.3).unwrap_err().to_string(),
        "(1, 0) is a wall"
    );
}
