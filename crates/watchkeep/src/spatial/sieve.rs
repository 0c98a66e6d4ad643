//! A bit for each bucket that some query will touch, to drop the other points before they are
//! sorted.

use super::tiling::Tiling;
use crate::math::Vec2;

/// How many points are sifted at a time, while they are still in the nearest cache.
pub(super) const LOT: usize = 256;

/// A circle marks about six buckets, so with this many most stay clear.
const BUCKETS_PER_CENTER: usize = 32;
const FEWEST_BUCKETS: usize = 1 << 14;
const MOST_BUCKETS: usize = 1 << 28;

#[derive(Clone, Debug)]
pub(super) struct Sieve {
    tiling: Tiling,
    marks: Vec<u64>,
}

impl Sieve {
    pub fn new(tiling: Tiling) -> Self {
        Self { tiling, marks: Vec::new() }
    }

    /// Clears it, to be marked round these centres.
    pub fn reset(&mut self, centers: &[Vec2]) {
        let wanted = centers.len().saturating_mul(BUCKETS_PER_CENTER);
        let buckets = wanted.clamp(FEWEST_BUCKETS, MOST_BUCKETS).next_power_of_two();
        self.tiling.fit(centers, buckets);
        self.tiling.grow_to(buckets);
        self.marks.clear();
        self.marks.resize(buckets / 64, 0);
    }

    #[inline]
    pub fn mark(&mut self, min: Vec2, max: Vec2) {
        self.tiling.cover(min, max, |mut buckets| {
            while !buckets.is_empty() {
                let first_bit = buckets.start % 64;
                let bits = buckets.len().min(64 - first_bit);
                self.marks[buckets.start / 64] |= u64::MAX >> (64 - bits) << first_bit;
                buckets.start += bits;
            }
        });
    }

    /// Moves the marked ones of at most [`LOT`] points to the front, and gives their number.
    pub fn sift(&self, points: &mut [Vec2], ids: &mut [u32]) -> usize {
        let mut buckets = [0; LOT];
        for (bucket, &at) in buckets.iter_mut().zip(points.iter()) {
            *bucket = self.tiling.bucket(at);
        }
        let (mut marked, mut kept) = ([0_u8; LOT], 0);
        for (number, &bucket) in buckets[..points.len()].iter().enumerate() {
            marked[kept % LOT] = number as u8;
            kept += (self.marks[bucket as usize / 64] >> (bucket % 64) & 1) as usize;
        }
        for (to, from) in marked[..kept].iter().map(|&from| usize::from(from)).enumerate() {
            (points[to], ids[to]) = (points[from], ids[from]);
        }
        kept
    }
}
