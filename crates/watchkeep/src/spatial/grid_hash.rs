//! Hashes positions to buckets, with a fixed grid of buckets that repeats over the plane.
//!
//! Distant cells may share a bucket. So memory depends on the number of points and not on their
//! extent, and one outlier does not make the cells larger.

use std::ops::Range;

use crate::math::Vec2;

/// The grid's shape affects only speed, so it is chosen from this many sample points.
const SAMPLES: usize = 128;

#[derive(Clone, Copy, Debug)]
struct Axis {
    cells_per_unit: f32,
    /// The number of buckets along it is 2 to this power.
    bits: u32,
}

impl Axis {
    /// A number that goes up by one from each cell to the next.
    #[inline]
    fn cell(self, at: f32) -> u32 {
        // Adding 1.5 × 2²³ leaves the nearest integer in the low bits. A cast would not vectorise.
        const MAX_CELL: f32 = 4_000_000.0;
        const ROUNDER: f32 = 12_582_912.0;
        ((at * self.cells_per_unit).clamp(-MAX_CELL, MAX_CELL) + ROUNDER).to_bits()
    }

    #[inline]
    fn count(self) -> usize {
        1 << self.bits
    }

    #[inline]
    fn bucket(self, at: f32) -> u32 {
        self.cell(at) & ((1 << self.bits) - 1)
    }

    /// The first bucket that covers `min..=max`, and the number of distinct buckets that do.
    #[inline]
    fn cover(self, min: f32, max: f32) -> (usize, usize) {
        let first = self.cell(min);
        let cells = self.cell(max).saturating_sub(first) as usize + 1;
        (first as usize & (self.count() - 1), cells.min(self.count()))
    }

    fn fit(&mut self, sample: impl Iterator<Item = f32>) {
        let mut cells = [0; SAMPLES];
        let count = cells.iter_mut().zip(sample).map(|(cell, at)| *cell = self.cell(at)).count();
        let cells = &mut cells[..count.max(1)];
        cells.sort_unstable();
        // Ignore the outermost samples, which may be outliers.
        let span = cells[cells.len() - 1 - count / 32] - cells[count / 32];
        self.bits = span.checked_ilog2().map_or(0, |bits| bits + 1);
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct GridHash {
    x: Axis,
    y: Axis,
}

impl GridHash {
    /// Sizes the cells so that a circle of this radius covers two rows of three. A row's buckets
    /// are contiguous, so narrow cells are cheap, but each extra row costs a cache miss.
    pub fn new(radius: f32) -> Self {
        let axis = |size: f32| Axis { cells_per_unit: 1.0 / size, bits: 0 };
        Self { x: axis(radius), y: axis(2.0 * radius) }
    }

    /// Sizes the grid to cover the points with up to `most` buckets, and returns the bucket count.
    pub fn fit(&mut self, points: &[Vec2], most: usize) -> usize {
        let sample = || points.iter().step_by(points.len() / SAMPLES + 1);
        self.x.fit(sample().map(|at| at.x));
        self.y.fit(sample().map(|at| at.y));
        while self.x.bits + self.y.bits > most.ilog2() {
            let longer = if self.x.bits > self.y.bits { &mut self.x } else { &mut self.y };
            longer.bits -= 1;
        }
        self.x.count() * self.y.count()
    }

    /// Grows the grid to `count` buckets, for points outside the area that it was fitted to.
    pub fn grow_to(&mut self, count: usize) {
        while self.x.bits + self.y.bits < count.ilog2() {
            let shorter = if self.x.bits > self.y.bits { &mut self.y } else { &mut self.x };
            shorter.bits += 1;
        }
    }

    #[inline]
    pub fn bucket(self, at: Vec2) -> u32 {
        (self.y.bucket(at.y) << self.x.bits) | self.x.bucket(at.x)
    }

    /// Visits the buckets that the box touches, each once, in runs.
    #[inline(always)]
    pub fn cover(self, min: Vec2, max: Vec2, mut visit: impl FnMut(Range<usize>)) {
        let (first_column, columns) = self.x.cover(min.x, max.x);
        let (first_row, rows) = self.y.cover(min.y, max.y);
        let (past_last, width) = (first_column + columns, self.x.count());
        let last_row = self.y.count() - 1;
        for row in first_row..first_row + rows {
            let row = (row & last_row) << self.x.bits;
            visit(row + first_column..row + past_last.min(width));
            if past_last > width {
                visit(row..row + past_last - width);
            }
        }
    }
}
