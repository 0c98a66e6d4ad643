//! Points sorted into buckets by a counting sort.

use std::ops::Range;

use wide::f32x16;

use super::grid_hash::GridHash;
use crate::math::Vec2;

const LANES: usize = 16;
/// The most points that one mask covers.
pub(super) const MASK_BITS: usize = 64;

#[derive(Clone, Debug)]
pub(super) struct Table {
    grid_hash: GridHash,
    /// The index of each bucket's first point, in row-major order, and then the number of points.
    starts: Vec<u32>,
    /// `xs`, `ys` and `ids` are padded, so that a whole SIMD vector can be read at any index.
    xs: Vec<f32>,
    ys: Vec<f32>,
    ids: Vec<u32>,
    /// The bucket of each point, while filling.
    buckets: Vec<u32>,
}

impl Table {
    pub fn new(grid_hash: GridHash) -> Self {
        let (xs, ys, ids) = (vec![0.0; LANES], vec![0.0; LANES], vec![0; MASK_BITS]);
        Self { grid_hash, starts: vec![0, 0], xs, ys, ids, buckets: Vec::new() }
    }

    #[inline]
    pub fn ids(&self) -> &[u32] {
        &self.ids[..self.ids.len() - MASK_BITS]
    }

    #[inline]
    pub fn ids_from(&self, start: usize) -> &[u32; MASK_BITS] {
        self.ids[start..].first_chunk().expect("it is padded")
    }

    #[inline]
    pub fn position(&self, index: usize) -> Vec2 {
        Vec2::new(self.xs[index], self.ys[index])
    }

    pub fn fill(&mut self, points: &[Vec2], their_ids: &[u32]) {
        // Two to four points a bucket: with more buckets the table outgrows the cache.
        let most_buckets = (points.len() / 4).next_power_of_two();
        let bucket_count = self.grid_hash.fit(points, most_buckets);
        let grid_hash = self.grid_hash;
        self.buckets.clear();
        self.buckets.extend(points.iter().map(|&at| grid_hash.bucket(at)));

        self.starts.clear();
        self.starts.reserve_exact(most_buckets + 1);
        self.starts.resize(bucket_count + 1, 0);
        // Bucket n's write cursor is `starts[n + 1]`, so it ends as the start of the next bucket.
        let cursors = &mut self.starts[1..];
        for &bucket in &self.buckets {
            cursors[bucket as usize] += 1;
        }
        let mut total = 0;
        for cursor in cursors.iter_mut() {
            total += std::mem::replace(cursor, total);
        }

        // Random writes are slower than random reads, so scatter indices and then gather points.
        self.ids.resize(points.len() + MASK_BITS, 0);
        let ids = &mut self.ids[..points.len()];
        for (&bucket, number) in self.buckets.iter().zip(0..) {
            let cursor = &mut cursors[bucket as usize];
            ids[*cursor as usize] = number;
            *cursor += 1;
        }
        self.xs.resize(points.len() + LANES, 0.0);
        self.ys.resize(points.len() + LANES, 0.0);
        for ((&number, x), y) in ids.iter().zip(&mut self.xs).zip(&mut self.ys) {
            Vec2 { x: *x, y: *y } = points[number as usize];
        }
        for id in ids {
            *id = their_ids[*id as usize];
        }
    }

    /// Visits ranges of points. They contain each point in the box once, and may contain others.
    #[inline]
    pub fn scan(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(Range<usize>)) {
        let start = |bucket: usize| self.starts[bucket] as usize;
        self.grid_hash.cover(min, max, |buckets| visit(start(buckets.start)..start(buckets.end)));
    }

    /// A bit mask of the points in `run` (at most [`MASK_BITS`]) that are inside the circle.
    #[inline]
    pub fn inside(&self, run: Range<usize>, center: Vec2, radius_squared: f32) -> u64 {
        let load = |all: &[f32], at: usize| {
            f32x16::from(*all[at..].first_chunk::<LANES>().expect("it is padded"))
        };
        let (mut mask, mut done) = (0, 0);
        // An empty run is tested too, so that the short runs of a sparse world never branch.
        loop {
            let dx = load(&self.xs, run.start + done) - f32x16::splat(center.x);
            let dy = load(&self.ys, run.start + done) - f32x16::splat(center.y);
            let inside = (dx * dx + dy * dy).simd_lt(f32x16::splat(radius_squared));
            mask |= u64::from(inside.to_bitmask()) << done;
            done += LANES;
            if done >= run.len() {
                return mask & !u64::MAX.unbounded_shl(run.len() as u32);
            }
        }
    }
}
