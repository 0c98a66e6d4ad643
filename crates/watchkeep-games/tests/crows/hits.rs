//! Hits against the exhaustive search.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use watchkeep_games::crows::{Settings, Sky};

use crate::{of_kind, sky};

/// Plays a tick, and gives how many of its hits were across the seam.
fn check_tick(sky: &mut Sky) -> usize {
    let Settings { width, hit_distance, .. } = sky.settings();
    let width = f64::from(width);
    let moved = |(slot, object): (u32, watchkeep_games::crows::Object)| {
        let (at, speed) = (object.position(), object.speed());
        (
            slot,
            f64::from(at.x + speed.x).rem_euclid(width),
            f64::from(at.y + speed.y / 2.0).clamp(20.0, 479.0),
        )
    };
    let mut crows: Vec<_> = of_kind(sky, "crow").into_iter().map(moved).collect();
    let (mut spent, mut across_the_seam) = (Vec::new(), 0);
    for (slot, x, y) in of_kind(sky, "bullet").into_iter().map(moved) {
        let is_near = |&(_, crow_x, crow_y): &(u32, f64, f64)| {
            let dx = (crow_x - x).abs().min(width - (crow_x - x).abs());
            dx * dx + (crow_y - y).powi(2) < f64::from(hit_distance).powi(2)
        };
        if let Some(victim) = crows.iter().position(is_near) {
            across_the_seam += usize::from((crows.remove(victim).1 - x).abs() > width / 2.0);
            spent.push(slot);
        }
    }

    assert_eq!(sky.tick([]).hits as usize, spent.len());
    assert!(of_kind(sky, "crow").iter().map(|crow| crow.0).eq(crows.iter().map(|crow| crow.0)));
    assert!(of_kind(sky, "bullet").iter().all(|(slot, _)| !spent.contains(slot)));
    assert_eq!(sky.crows() as usize, crows.len());
    across_the_seam
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(60)
    })]

    #[test]
    fn hits_are_those_of_the_exhaustive_search(
        seed: u64,
        crows in 0..700_u32,
        bullets in 0..700_u32,
        width in prop_oneof![1..70_u32, 70..3000_u32],
        hit_distance in prop_oneof![Just(15.0_f32), Just(2.5), Just(100.0)],
    ) {
        let mut sky = sky(Settings { seed, crows, bullets, width, hit_distance, spare_slots: 50 });
        for tick in 0..20 {
            sky.scatter_bullets(3, tick);
            check_tick(&mut sky);
        }
    }
}

#[test]
fn bullets_hit_across_the_seam() {
    let mut sky = sky(Settings { crows: 300, bullets: 300, width: 101, ..Settings::default() });
    assert!(check_tick(&mut sky) > 5);
}
