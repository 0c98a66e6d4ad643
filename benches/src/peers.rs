//! The same job for each library: take this tick's points, and find all that are near each bullet.

use flat_spatial::grid::GridHandle;
use kiddo::leaf_strategies::VecOfArenas;
use kiddo::{Eytzinger, KdTree, SquaredEuclidean};
use rstar::primitives::GeomWithData;
use rstar::{RStarInsertionStrategy, RTree, RTreeParams};
use slotmapd::Key;
use watchkeep::{SpatialIndex, Vec2, Wrap};

use crate::timing::{Samples, WARM_UP};

const RADIUS: f32 = 15.0;
/// Coordinates are sixteenths, so this leaves out the points at exactly 15 and no others.
const RADIUS_SQUARED: f32 = RADIUS * RADIUS - 1.0 / 512.0;

#[derive(Clone, Default)]
pub struct Scene {
    pub points: Vec<[f32; 2]>,
    pub bullets: Vec<[f32; 2]>,
}

/// Proof that a contender found the same pairs as the others.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pairs {
    pub count: u64,
    checksum: u64,
}

impl Pairs {
    fn add(&mut self, bullet: usize, id: u32) {
        self.count += 1;
        self.checksum += bullet as u64 ^ u64::from(id);
    }
}

pub struct Contender {
    pub name: String,
    solve: Box<dyn FnMut(&Scene) -> Pairs>,
    pub samples: Samples,
}

impl Contender {
    fn new(name: impl Into<String>, solve: impl FnMut(&Scene) -> Pairs + 'static) -> Self {
        Self { name: name.into(), solve: Box::new(solve), samples: Samples::default() }
    }

    pub fn run(&mut self, scene: &Scene) -> Pairs {
        self.samples.time(|| (self.solve)(scene))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Calls {
    NearThenPairs,
    AllThenPairs,
    AllThenEach,
}

/// Each way to use the index.
pub fn watchkeep() -> [Contender; 3] {
    let contender = |name, calls: Calls| {
        let mut index = SpatialIndex::new(RADIUS, Wrap::NONE).unwrap();
        let (mut bullets, mut found) = (Vec::new(), Vec::new());
        Contender::new(name, move |scene| {
            bullets.clear();
            bullets.extend(scene.bullets.iter().map(|&bullet| Vec2::from(bullet)));
            let points = (0..).zip(scene.points.iter().map(|&point| point.into()));
            if calls == Calls::NearThenPairs {
                index.rebuild_near(&bullets, RADIUS, points).unwrap();
            } else {
                index.rebuild(points).unwrap();
            }
            let mut pairs = Pairs::default();
            if calls == Calls::AllThenEach {
                for (number, &bullet) in bullets.iter().enumerate() {
                    index.within(bullet, RADIUS, &mut found).unwrap();
                    found.iter().for_each(|&id| pairs.add(number, id));
                }
            } else {
                index.for_each_pair(&bullets, RADIUS, |bullet, id| pairs.add(bullet, id)).unwrap();
            }
            pairs
        })
    };
    [
        contender("watchkeep: rebuild_near, for_each_pair", Calls::NearThenPairs),
        contender("watchkeep: rebuild, for_each_pair", Calls::AllThenPairs),
        contender("watchkeep: rebuild, within", Calls::AllThenEach),
    ]
}

/// Each peer at the setting that does best on these scenes, which follow one another in time.
pub fn at_their_best(scenes: &[Scene]) -> Vec<Contender> {
    let updated = [16, 32, 64, 96, 128, 192, 256, 384, 512].map(|cell| flat_spatial(cell, false));
    let rebuilt = [32, 64, 128, 256].map(|cell| flat_spatial(cell, true));
    let families = [
        updated.into_iter().chain(rebuilt).collect(),
        vec![kiddo::<32>(), kiddo::<64>(), kiddo::<128>(), kiddo::<256>(), kiddo::<512>()],
        vec![rstar::<6>(), rstar::<16>(), rstar::<32>(), rstar::<64>(), rstar::<128>()],
    ];
    assert!(scenes.len() > WARM_UP as usize);
    let best_of = |mut family: Vec<Contender>| {
        for scene in scenes {
            family.iter_mut().for_each(|contender| _ = contender.run(scene));
        }
        family.sort_by(|a, b| a.samples.median_millis().total_cmp(&b.samples.median_millis()));
        Contender { samples: Samples::default(), ..family.swap_remove(0) }
    };
    families.into_iter().map(best_of).collect()
}

pub fn fastest_millis(peers: &[Contender]) -> f64 {
    peers.iter().map(|peer| peer.samples.median_millis()).fold(f64::INFINITY, f64::min)
}

fn flat_spatial(cell: i32, rebuilds: bool) -> Contender {
    let mut grid = flat_spatial::Grid::<(), [f32; 2]>::new(cell);
    let mut handles: Vec<GridHandle> = Vec::new();
    let name =
        format!("flat_spatial, cells of {cell}, {}", if rebuilds { "rebuilt" } else { "updated" });
    Contender::new(name, move |scene| {
        if rebuilds || handles.len() != scene.points.len() {
            grid = flat_spatial::Grid::new(cell);
            handles.clear();
            handles.extend(scene.points.iter().map(|&point| grid.insert(point, ())));
        } else {
            handles
                .iter()
                .zip(&scene.points)
                .for_each(|(&handle, &point)| grid.set_position(handle, point));
            grid.maintain();
        }
        let mut pairs = Pairs::default();
        for (number, &bullet) in scene.bullets.iter().enumerate() {
            for (handle, _) in grid.query_around(bullet, RADIUS) {
                // Handles count from 1 in the order of insertion, which spares a look-up.
                pairs.add(number, handle.data().as_ffi() as u32 - 1);
            }
        }
        pairs
    })
}

fn kiddo<const BUCKET: usize>() -> Contender {
    Contender::new(format!("kiddo, buckets of {BUCKET}"), |scene| {
        let tree = KdTree::<f32, u32, Eytzinger, VecOfArenas<f32, u32, 2, BUCKET>, 2, BUCKET>::new_from_slice(&scene.points).unwrap();
        let mut pairs = Pairs::default();
        for (number, bullet) in scene.bullets.iter().enumerate() {
            let near = tree.query(bullet).within::<SquaredEuclidean<f32>>(RADIUS_SQUARED);
            near.unsorted().visit(|found| pairs.add(number, found.item));
        }
        pairs
    })
}

struct Nodes<const SIZE: usize>;

impl<const SIZE: usize> RTreeParams for Nodes<SIZE> {
    const MIN_SIZE: usize = SIZE / 2;
    const MAX_SIZE: usize = SIZE;
    const REINSERTION_COUNT: usize = 2;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

fn rstar<const SIZE: usize>() -> Contender {
    Contender::new(format!("rstar, nodes of {SIZE}"), |scene| {
        let points =
            scene.points.iter().zip(0_u32..).map(|(&point, id)| GeomWithData::new(point, id));
        let tree = RTree::<_, Nodes<SIZE>>::bulk_load_with_params(points.collect());
        let mut pairs = Pairs::default();
        for (number, &bullet) in scene.bullets.iter().enumerate() {
            tree.locate_within_distance(bullet, RADIUS_SQUARED)
                .for_each(|found| pairs.add(number, found.data));
        }
        pairs
    })
}
