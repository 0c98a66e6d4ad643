//! Each kind of object: its motion, its animation and its end.

use std::collections::BTreeSet;

use watchkeep::Vec2;
use watchkeep_games::crows::Control::{Down, Fire, Left, Right, Up};
use watchkeep_games::crows::{Object, Settings, Sky, parse_keys};

use crate::{in_slot, of_kind, sky, with_crows};

/// Each frame shown, with the number of ticks for which it was.
fn frames(objects: impl Iterator<Item = Object>) -> Vec<(u32, usize)> {
    let frames: Vec<_> = objects.map(|object| object.frame()).collect();
    frames.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

/// A slot's object after each tick, for as long as it is of the kind that it is now.
fn life(sky: &mut Sky, slot: u32) -> impl Iterator<Item = Object> {
    let first = in_slot(sky, slot).unwrap();
    let later = std::iter::from_fn(move || {
        sky.tick([]);
        in_slot(sky, slot).filter(|object| object.kind() == first.kind())
    });
    [first].into_iter().chain(later)
}

#[test]
fn the_plane_obeys_its_keys_within_its_limits() {
    let mut sky = sky(with_crows(0));
    let mut after = |keys: &[_]| {
        sky.tick(keys.iter().copied());
        [sky.plane().position(), sky.plane().speed()].map(<[f32; 2]>::from)
    };
    assert_eq!(after(&[Right]), [[319.0, 271.0], [-1.0, 0.0]]);
    assert_eq!(after(&[Left, Up]), [[317.0, 270.5], [-2.0, -1.0]]);
    assert_eq!(after(&[Left, Left, Up, Up, Up, Up]), [[314.0, 268.5], [-3.0, -4.0]]);
    assert_eq!((0..130).map(|_| after(&[])).last(), Some([[1204.0, 20.0], [-3.0, -4.0]]));
    assert_eq!((0..240).map(|_| after(&[Down, Right])).last().unwrap()[0][1], 479.0);
    assert_eq!(after(&[])[1], [-1.0, 4.0]);
}

#[test]
fn the_planes_six_frames_go_back_and_forth_and_faster_with_speed() {
    for (keys, ticks_a_frame) in
        [(vec![], 250.0 / 2.0 / 16.0), (vec![Left, Left], 250.0 / 4.0 / 16.0)]
    {
        let mut sky = sky(with_crows(0));
        sky.tick(keys);
        let shown = frames(life(&mut sky, 0).take(1000));
        assert!(shown.iter().map(|run| run.0).take(12).eq([0, 1, 2, 3, 4, 5, 4, 3, 2, 1, 0, 1]));
        assert!((shown.len() as f32 - 1000.0 / ticks_a_frame).abs() <= 2.0);
    }
}

#[test]
fn crows_are_born_anywhere_cruising_and_on_any_of_four_frames() {
    let mut sky = sky(Settings { width: 1_000_000, ..with_crows(3000) });
    let crows = of_kind(&sky, "crow");
    let heights: BTreeSet<_> = crows.iter().map(|(_, crow)| crow.position().y as i32).collect();
    assert!(heights.into_iter().eq(100..=400));
    assert_eq!(
        crows
            .iter()
            .map(|(_, crow)| crow.position().x as i32 / 100_000)
            .collect::<BTreeSet<_>>()
            .len(),
        10
    );
    assert_eq!(
        crows.iter().map(|(_, crow)| crow.frame()).collect::<BTreeSet<_>>(),
        BTreeSet::from([0, 1, 2, 3])
    );
    assert!(crows.iter().all(|(_, crow)| crow.speed() == Vec2::new(-1.0, 0.0)
        && sky.mind(crow).unwrap().state() == "cruising"));

    let shown = frames(life(&mut sky, 1).take(200));
    assert!(
        shown
            .iter()
            .map(|run| run.0)
            .skip_while(|&frame| frame != 0)
            .take(8)
            .eq([0, 1, 2, 3, 2, 1, 0, 1])
    );
    assert!(shown[1..shown.len() - 1].iter().all(|run| (6..=9).contains(&run.1)), "{shown:?}");
}

#[test]
fn the_gun_fires_level_from_the_nose_at_most_once_in_200_ms() {
    let mut sky = sky(with_crows(0));
    assert!(sky.tick([Down, Down, Fire, Fire]).fired);
    let bullets = of_kind(&sky, "bullet");
    assert_eq!(bullets.len(), 1);
    assert_eq!(
        (bullets[0].1.position(), bullets[0].1.speed()),
        (Vec2::new(255.0, 271.0), Vec2::new(-5.0, 0.0))
    );
    assert!((2..=40).filter(|_| sky.tick([Fire]).fired).eq([14, 27, 40]));
}

#[test]
fn a_bullet_lives_500_to_700_ms() {
    let mut sky = sky(Settings { bullets: 2000, ..with_crows(0) });
    let mut left = 2000;
    let some_end = |_: &i32| {
        sky.tick([]);
        std::mem::replace(&mut left, of_kind(&sky, "bullet").len()) != left
    };
    assert!((1..=50).filter(some_end).eq(32..=44));
    assert_eq!(left, 0);
}

#[test]
fn a_hit_crow_flies_on_as_an_explosion_and_falls_as_a_carcass() {
    let mut start = sky(Settings { bullets: 300, ..with_crows(100) });
    start.tick([]);
    let explosions = of_kind(&start, "explosion");
    assert!(explosions.len() > 10);
    for (slot, hit) in explosions {
        let mut sky = start.clone();
        let burst: Vec<_> = life(&mut sky, slot).collect();
        assert_eq!(frames(burst.iter().copied()), [(0, 7), (1, 6), (2, 6), (3, 6), (4, 7), (5, 6)]);
        assert!(
            burst.iter().all(|explosion| explosion.speed() == hit.speed() && hit.speed().x < 0.0)
        );

        let fall: Vec<_> = life(&mut sky, slot).collect();
        let flown = Vec2::new(hit.speed().x, hit.speed().y / 2.0) * 38.0 + hit.position();
        assert_eq!(
            (fall[0].kind().name(), fall[0].position()),
            ("carcass", Vec2::new(flown.x.rem_euclid(1280.0), flown.y))
        );
        assert_eq!(fall[0].speed(), Vec2::new(0.0, hit.speed().y));
        for (pair, tick) in fall.windows(2).zip(1_u8..) {
            assert_eq!(
                pair[1].position() - pair[0].position(),
                Vec2::new(0.0, f32::from(tick) * 16.0 / 32.0)
            );
        }
        let last = fall[fall.len() - 1].position().y;
        assert!(last < 480.0 && last + fall.len() as f32 / 2.0 >= 480.0);
        assert_eq!(in_slot(&sky, slot), None);
    }
}

#[test]
fn a_new_object_takes_the_lowest_free_slot() {
    let mut sky = sky(Settings { bullets: 40, ..with_crows(0) });
    (0..38).for_each(|_| _ = sky.tick([]));
    let lowest = (0..).find(|&slot| in_slot(&sky, slot).is_none()).unwrap();
    assert!(lowest < 40);
    sky.tick([Fire]);
    assert_eq!(in_slot(&sky, lowest).unwrap().position().y, 271.0);
}

#[test]
fn a_full_table_refuses_and_nothing_else_changes() {
    let full = Settings { bullets: 3, spare_slots: 0, width: 100_000, ..with_crows(2) };
    let (mut firing, mut idle) = (sky(full), sky(full));
    firing.scatter_bullets(5, 9);
    for _ in 0..30 {
        assert!(!firing.tick([Fire]).fired);
        idle.tick([]);
        assert_eq!((firing.checksum(), firing.objects().count()), (idle.checksum(), 6));
    }
    assert!((0..20).any(|_| firing.tick([Fire]).fired));
}

#[test]
fn keys_are_sorted_by_tick_and_nonsense_is_named() {
    assert_eq!(
        parse_keys(" 25:Fire, 10:left,10 : UP,").unwrap(),
        [(10, Left), (10, Up), (25, Fire)]
    );
    for (text, cause) in [
        ("left", "is not TICK:KEY"),
        ("0:up", "from 1"),
        ("-3:up", "from 1"),
        ("3:jump", "no known key"),
    ] {
        assert!(parse_keys(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}
