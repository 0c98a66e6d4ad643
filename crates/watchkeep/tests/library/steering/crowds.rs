//! Many bodies at once.

use watchkeep::{Cell, Grid, Random, Vec2};

use super::scenes::{self, Scene};
use super::{Host, Setup, hosts};
use crate::support::{any_cell, center, noise};

fn begin(grid: Grid, trips: &[(Vec2, Vec2)], setup: Setup) -> (Host, Vec<Vec2>) {
    let mut host = Host::new(grid, setup);
    for &trip in trips {
        host.send_wide(trip, 4.0, 0.4);
    }
    (host, trips.iter().map(|trip| trip.1).collect())
}

/// Crowds are slow to test, so only the lowest rate is also run without `body.acceleration`.
fn some_hosts(inertia: f32) -> impl Iterator<Item = Setup> {
    hosts(inertia).filter(|setup| setup.given.is_some() || setup.rate == 30.0)
}

#[track_caller]
fn all_arrive(scene: &Scene, most_seconds: f32, most_reversals: u32) {
    for setup in some_hosts(scene.inertia) {
        let (mut host, goals) = begin(scene.grid(), &scene.trips, setup);
        let left = host.run_to(&goals, most_seconds);
        let result = format!(
            "{setup:?}: {left} left after {} s, {} apart, {} reversals",
            host.seconds(),
            host.least_distance,
            host.reversals()
        );
        assert!(
            left == 0 && host.least_distance >= 0.7 && host.reversals() <= most_reversals,
            "{result}"
        );
    }
}

#[test]
fn a_ring_crosses() {
    all_arrive(&scenes::ring(), 16.0, 20);
}

#[test]
fn two_crowds_take_turns_at_a_door() {
    all_arrive(&scenes::two_crowds(1), 30.0, 150);
}

#[test]
fn two_crowds_take_turns_in_a_corridor() {
    all_arrive(&scenes::two_crowds(10), 40.0, 150);
}

#[test]
fn four_crowds_pass_at_a_crossroads() {
    all_arrive(&scenes::crossroads(), 30.0, 150);
}

#[test]
fn an_arch_at_a_door_breaks_up() {
    // The first three are wedged between the door's posts, and the others stand close behind them.
    #[rustfmt::skip]
    let bodies = [
        (29.616, 20.865), (29.571, 20.066), (29.703, 19.276), (29.182, 18.655), (28.874, 19.650),
        (28.821, 21.027), (28.426, 20.322), (28.433, 18.969), (29.594, 21.722), (28.759, 21.835),
        (29.593, 17.958), (28.213, 18.189), (28.024, 21.175), (27.984, 19.645),
    ];
    let trips = bodies.map(|(x, y)| (Vec2::new(x, y), center(52, 20)));
    for setup in some_hosts(20.0) {
        let (mut host, _) = begin(scenes::one_door(0).grid(), &trips, setup);
        while host.bodies.iter().any(|body| body.position.x < 31.0) {
            host.tick();
            assert!(host.seconds() < 15.0, "{setup:?}");
        }
    }
}

#[test]
fn forty_with_one_goal_gather_round_it_and_rest() {
    let scene = scenes::one_door(40);
    for setup in some_hosts(scene.inertia) {
        let (mut host, goals) = begin(scene.grid(), &scene.trips, setup);
        host.run(5.0);
        while !host.is_at_rest() && host.seconds() < 35.0 {
            host.tick();
        }
        let farthest =
            host.bodies.iter().map(|body| (body.position - goals[0]).length()).fold(0.0, f32::max);
        assert!(
            farthest < 7.0 && host.least_distance >= 0.7 && host.is_at_rest(),
            "{setup:?}: {farthest} {}",
            host.least_distance
        );
    }
}

/// `WATCHKEEP_CASES` sets the number of maps.
#[test]
fn nearly_all_on_a_cramped_map_arrive() {
    let cases = std::env::var("WATCHKEEP_CASES").map_or(12, |cases| cases.parse().unwrap());
    let (mut sent, mut left) = (0, 0);
    for (seed, setup) in (0..cases).zip(Vec::from_iter(hosts(20.0)).into_iter().cycle()) {
        let mut random = Random::new(seed, 1);
        let grid = noise(&mut random, 12, 10, 22);
        let mut cells = Vec::<Cell>::new();
        for cell in std::iter::repeat_with(|| any_cell(&mut random, &grid)).take(200) {
            if grid.can_reach(*cells.first().unwrap_or(&cell), cell) && !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        let pairs = cells.as_chunks().0.iter().take(8.min(cells.len() / 8));
        let trips: Vec<_> = pairs.map(|&[a, b]| (center(a.x, a.y), center(b.x, b.y))).collect();
        let (mut host, goals) = begin(grid, &trips, setup);
        (sent, left) = (sent + goals.len(), left + host.run_to(&goals, 60.0));
    }
    println!("{} of {sent} arrived", sent - left);
    assert!(left * 200 <= sent, "{left} of {sent} did not arrive");
}
