//! What holds for a whole flock.

use watchkeep_games::crows::{Control, Settings};

use crate::{of_kind, sky, with_crows};

#[test]
fn two_flocks_emerge_with_a_gap_ahead_of_the_plane() {
    for seed in 0..40 {
        let mut sky = sky(Settings { seed, ..with_crows(26) });
        (0..60_000 / 16).for_each(|_| _ = sky.tick([]));
        let offsets: Vec<_> =
            of_kind(&sky, "crow").iter().map(|(_, crow)| sky.right_of_plane(crow)).collect();
        let ahead = offsets.iter().filter(|&&h| h <= -180.0).count();
        let behind = offsets.iter().filter(|&&h| h >= -5.0).count();
        assert!(ahead + behind == 26 && ahead >= 5 && behind >= 5, "seed {seed}: {offsets:?}");
    }
}

#[test]
fn adding_a_crow_leaves_the_others_flight_unchanged() {
    let (mut few, mut more) = (sky(with_crows(8)), sky(with_crows(9)));
    for _ in 0..2000 {
        few.tick([Control::Left]);
        more.tick([Control::Left]);
        assert!(few.objects().eq(more.objects().take(9)));
    }
    assert!(!sky(with_crows(8)).objects().eq(sky(Settings { seed: 1, ..with_crows(8) }).objects()));
}

#[test]
fn a_rewind_at_every_tick_changes_nothing() {
    const REWIND: usize = 3;
    let keys = |tick: usize| {
        [Control::Fire, [Control::Left, Control::Up, Control::Right, Control::Down][tick / 40 % 4]]
    };
    let mut live = sky(Settings { bullets: 10, ..with_crows(26) });
    let (mut saves, mut checksums) = (Vec::new(), Vec::new());
    for tick in 0..600 {
        saves.push(live.clone());
        live.tick(keys(tick));
        checksums.push(live.checksum());
        let from = tick.saturating_sub(REWIND);
        live.clone_from(&saves[from]);
        for (again, &checksum) in checksums.iter().enumerate().skip(from) {
            live.tick(keys(again));
            assert_eq!(live.checksum(), checksum, "tick {again}");
        }
    }
    assert!(live.crows() < 22);
}

#[test]
fn a_crow_costs_at_most_256_bytes_and_a_steady_tick_allocates_nothing() {
    const CROWS: u32 = 20_000;
    let settings = Settings { width: 3 * CROWS, bullets: CROWS / 10, ..with_crows(CROWS) };
    let mut held = None;
    let memory = allocation_counter::measure(|| {
        let sky = held.insert(sky(settings));
        (0..60).for_each(|_| _ = sky.tick([Control::Left, Control::Fire]));
    });
    let bytes_a_crow = memory.bytes_max / u64::from(CROWS);
    println!("{bytes_a_crow} bytes a crow");
    assert!(bytes_a_crow <= 256);

    let (mut sky, mut hits) = (held.unwrap(), 0);
    let steady = allocation_counter::measure(|| {
        hits = (0..200).map(|_| sky.tick([Control::Fire]).hits).sum()
    });
    assert!(hits > 5);
    assert_eq!(steady.count_total, 0);
}
