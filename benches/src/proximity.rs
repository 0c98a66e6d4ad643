//! 100,000 moving points and 10,000 bullets: all pairs nearer than 15.

use watchkeep::Random;

use crate::peers::{self, Scene};
use crate::timing::WARM_UP;

const POINTS: usize = 100_000;
const BULLETS: usize = 10_000;
const CLUSTERS: usize = 20;
/// The standard deviation, in pixels.
const CLUSTER_SPREAD: f32 = 100.0;
const TUNING_SCENES: usize = 7;

#[derive(Clone, Copy)]
enum Layout {
    Square(i32),
    /// In a 10,000² world. The bullets are in them too.
    Clusters,
}

/// To a sixteenth of a pixel, where every library's arithmetic is exact.
fn sixteenths(random: &mut Random, low: i32, high: i32) -> [f32; 2] {
    [(); 2].map(|()| random.range(16 * low..=16 * high) as f32 / 16.0)
}

/// Each point keeps a velocity of up to 3 pixels a tick, and the bullets are new in each.
fn scenes(layout: Layout) -> impl Iterator<Item = Scene> {
    let mut random = Random::new(1, 0);
    let centers = [(); CLUSTERS].map(|()| sixteenths(&mut random, 500, 9500));
    let velocities: Vec<_> = (0..POINTS).map(|_| sixteenths(&mut random, -3, 3)).collect();
    let mut place = move || match layout {
        Layout::Square(side) => sixteenths(&mut random, 0, side),
        Layout::Clusters => centers[random.range(0..=CLUSTERS as i32 - 1) as usize].map(|center| {
            // Twelve uniform numbers add up to a normal one.
            let normal = (0..12).map(|_| random.range(-500..=500)).sum::<i32>() as f32 / 1000.0;
            center + (16.0 * CLUSTER_SPREAD * normal).round() / 16.0
        }),
    };
    let mut points: Vec<_> = (0..POINTS).map(|_| place()).collect();
    (0..).map(move |tick: u32| {
        // Turning back now and then keeps the clusters together.
        let sign = if tick % 16 < 8 { 1.0 } else { -1.0 };
        for (point, velocity) in points.iter_mut().zip(&velocities) {
            *point = [point[0] + sign * velocity[0], point[1] + sign * velocity[1]];
        }
        Scene { points: points.clone(), bullets: (0..BULLETS).map(|_| place()).collect() }
    })
}

pub fn run(rounds: u32) {
    for (title, layout) in [
        ("10,000² world", Layout::Square(10_000)),
        ("2,000² world", Layout::Square(2000)),
        ("20 clusters", Layout::Clusters),
    ] {
        let mut scenes = scenes(layout);
        let mut peers =
            peers::at_their_best(&scenes.by_ref().take(TUNING_SCENES).collect::<Vec<_>>());
        let mut ours = peers::watchkeep();
        let mut pairs = 0;
        for scene in scenes.take((WARM_UP + rounds) as usize) {
            let answers: Vec<_> =
                peers.iter_mut().chain(&mut ours).map(|contender| contender.run(&scene)).collect();
            assert!(
                answers.iter().all(|answer| *answer == answers[0]),
                "they disagree: {answers:?}"
            );
            pairs = answers[0].count;
        }

        println!(
            "\nProximity, {title} ({pairs} pairs): ms a tick, and speed against the fastest peer"
        );
        let fastest = peers::fastest_millis(&peers);
        for contender in peers.iter().chain(&ours) {
            let millis = contender.samples.median_millis();
            println!("  {:<38} {millis:7.2} {:6.2}×", contender.name, fastest / millis);
        }
    }
}
