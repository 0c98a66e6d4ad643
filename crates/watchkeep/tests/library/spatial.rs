use proptest::prelude::*;
use watchkeep::{Error, SpatialIndex, Vec2, Wrap};

use crate::support::seeded;

/// A world's size and wrapping, the index's usual radius, points, centres, and a radius.
type Case = (Wrap, f32, Vec<Vec2>, Vec<Vec2>, f32);

fn cases() -> impl Strategy<Value = Case> {
    let sizes = prop_oneof![Just(1.0_f32), Just(20.0), Just(333.3), Just(1280.0), Just(1e6)];
    (sizes, 0..4_usize).prop_flat_map(|(size, wrapping)| {
        let wrap = [Wrap::NONE, Wrap::x(size), Wrap::y(size), Wrap::xy(size, size)][wrapping];
        // Whole numbers make ties and exact radii, and most lie by a seam.
        let coordinate = prop_oneof![
            (-20..20).prop_map(|n| n as f32),
            (-20..20).prop_map(move |n| (size - n as f32).min(1e6)),
            -size..size,
        ];
        let points = |most| {
            prop::collection::vec(
                [coordinate.clone(), coordinate.clone()].prop_map(Vec2::from),
                0..most,
            )
        };
        let radius = prop_oneof![Just(0.0), Just(5.0), Just(15.0), 0.0..size, Just(f32::INFINITY)];
        (
            Just(wrap),
            prop_oneof![Just(0.01), Just(5.0), Just(15.0), Just(900.0)],
            points(400),
            points(50),
            radius,
        )
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_query_equals_brute_force((wrap, usual_radius, points, centers, radius) in cases()) {
        let mut index = SpatialIndex::new(usual_radius, wrap).unwrap();
        index.rebuild((0..).zip(centers.iter().copied())).unwrap();
        // Ids run against the order of the points, so that neither passes for the other.
        let points: Vec<(u32, Vec2)> = (0..1000).rev().zip(points).collect();
        index.rebuild(points.iter().copied()).unwrap();

        let mut pairs = Vec::new();
        index.for_each_pair(&centers, radius, |center, id| pairs.push((center, id))).unwrap();
        prop_assert!(pairs.is_sorted_by_key(|&(center, _)| center));
        pairs.sort_unstable();

        let (mut expected_pairs, mut found) = (Vec::new(), vec![7]);
        for (number, &center) in centers.iter().enumerate() {
            let measured = points.iter().rev().map(|&(id, point)| {
                let Vec2 { x, y } = wrap.offset(center, point);
                (x * x + y * y, id)
            });
            let near: Vec<_> = measured.filter(|&(distance, _)| distance < radius * radius).collect();
            index.within(center, radius, &mut found).unwrap();
            prop_assert_eq!(&found, &near.iter().map(|&(_, id)| id).collect::<Vec<_>>());
            expected_pairs.extend(found.iter().map(|&id| (number, id)));

            let nearest_odd = near.iter().filter(|(_, id)| id % 2 == 1).min_by(|a, b| a.partial_cmp(b).unwrap());
            prop_assert_eq!(index.nearest(center, radius, |id| id % 2 == 1).unwrap(), nearest_odd.map(|&(_, id)| id));
        }
        prop_assert_eq!(&pairs, &expected_pairs);

        pairs.clear();
        index.rebuild_near(&centers, radius, points).unwrap();
        index.for_each_pair(&centers, radius, |center, id| pairs.push((center, id))).unwrap();
        pairs.sort_unstable();
        prop_assert_eq!(pairs, expected_pairs);
    }
}

#[test]
fn an_offset_goes_the_short_way_round() {
    let dx = |from, to| Wrap::x(1280.0).offset(Vec2::new(from, 0.0), Vec2::new(to, 2000.0));
    assert_eq!(dx(1275.0, 5.0), Vec2::new(10.0, 2000.0));
    assert_eq!([dx(5.0, 1275.0).x, dx(-5.0, 2565.0).x], [-10.0, 10.0]);
    assert_eq!([dx(0.0, 640.0).x, dx(640.0, 0.0).x], [-640.0, -640.0]);
}

#[test]
fn a_heap_of_points_on_one_spot_is_found_whole() {
    let (mut index, mut found) = (SpatialIndex::new(1.0, Wrap::NONE).unwrap(), Vec::new());
    index.rebuild((0..1000).map(|id| (id, Vec2::new(3.0, 4.0)))).unwrap();
    index.within(Vec2::new(0.0, 0.0), 5.01, &mut found).unwrap();
    assert!(found.iter().copied().eq(0..1000));
    index.within(Vec2::new(0.0, 0.0), 5.0, &mut found).unwrap();
    assert_eq!(found, []);
}

#[test]
fn bad_numbers_are_refused_and_the_old_points_stay() {
    let (here, nowhere) = (Vec2::new(1.0, 1.0), Vec2::new(1.0, f32::NAN));
    assert!(
        SpatialIndex::new(0.0, Wrap::NONE).is_err()
            && SpatialIndex::new(1.0, Wrap::x(-3.0)).is_err()
    );
    let mut index = SpatialIndex::new(1.0, Wrap::y(10.0)).unwrap();
    index.rebuild([(4, here)]).unwrap();
    assert!(matches!(index.rebuild([(0, here), (1, nowhere)]), Err(Error::OutOfRange { .. })));
    assert!(index.rebuild_near(&[nowhere], 1.0, []).is_err());
    assert!(index.rebuild_near(&[here], 1.0, [(0, nowhere)]).is_err());
    assert!(index.within(here, -1.0, &mut Vec::new()).is_err());
    assert!(index.nearest(here, f32::NAN, |_| true).is_err());
    assert!(
        index
            .for_each_pair(&[here, nowhere], 1.0, |_, _| panic!("a refused call visits nothing"))
            .is_err()
    );
    assert_eq!(index.nearest(here, 1.0, |_| true), Ok(Some(4)));
}
