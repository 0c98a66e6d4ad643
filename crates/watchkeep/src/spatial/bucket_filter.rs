//! A filter with one bit for each bucket that a query will touch. Points in other buckets are
//! dropped before they are sorted.

use super::grid_hash::GridHash;
use crate::math::Vec2;

/// How many points are filtered at a time, so that they stay in the L1 cache.
pub(super) const CHUNK_SIZE: usize = 256;

/// A circle marks about six buckets, so most of these stay unmarked.
const BUCKETS_PER_CENTER: usize = 32;
const MIN_BUCKETS: usize = 1 << 14;
const MAX_BUCKETS: usize = 1 << 28;

#[derive(Clone, Debug)]
pub(super) struct BucketFilter {
    grid_hash: GridHash,
    marks: Vec<u64>,
}

impl BucketFilter {
    pub fn new(grid_hash: GridHash) -> Self {
        Self { grid_hash, marks: Vec::new() }
    }

    /// Clears the filter, and sizes it for queries at these centres.
    pub fn reset(&mut self, centers: &[Vec2]) {
        let wanted = centers.len().saturating_mul(BUCKETS_PER_CENTER);
        let buckets = wanted.clamp(MIN_BUCKETS, MAX_BUCKETS).next_power_of_two();
        self.grid_hash.fit(centers, buckets);
        self.grid_hash.grow_to(buckets);
        self.marks.clear();
        self.marks.resize(buckets / 64, 0);
    }

    #[inline]
    pub fn mark(&mut self, min: Vec2, max: Vec2) {
        self.grid_hash.cover(min, max, |mut buckets| {
            while !buckets.is_empty() {
                let first_bit = buckets.start % 64;
                let bits = buckets.len().min(64 - first_bit);
                self.marks[buckets.start / 64] |= u64::MAX >> (64 - bits) << first_bit;
                buckets.start += bits;
            }
        });
    }

    /// Moves the points in marked buckets to the front and counts them. Takes one chunk at most.
    pub fn retain_marked(&self, points: &mut [Vec2], ids: &mut [u32]) -> usize {
        let mut buckets = [0; CHUNK_SIZE];
        for (bucket, &at) in buckets.iter_mut().zip(points.iter()) {
            *bucket = self.grid_hash.bucket(at);
        }
        let (mut marked, mut kept) = ([0_u8; CHUNK_SIZE], 0);
        for (number, &bucket) in buckets[..points.len()].iter().enumerate() {
            marked[kept % CHUNK_SIZE] = number as u8;
            kept += (self.marks[bucket as usize / 64] >> (bucket % 64) & 1) as usize;
        }
        for (to, from) in marked[..kept].iter().map(|&from| usize::from(from)).enumerate() {
            (points[to], ids[to]) = (points[from], ids[from]);
        }
        kept
    }
}
