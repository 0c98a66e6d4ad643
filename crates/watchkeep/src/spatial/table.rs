//! Points sorted into buckets by a counting sort.
//!
//! The buckets tile the plane: far-apart cells may share one, and queries tell their points apart
//! by distance. So memory follows the number of points and not their spread, and one stray point
//! does not coarsen the cells of all the others.

use std::ops::Range;

use wide::f32x16;

use crate::math::Vec2;

const LANES: usize = 16;
/// The most points that one mask covers.
pub(super) const MASK_BITS: usize = 64;
/// The table's shape is only a matter of speed, so a sample of the points will do to choose it.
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
        // Adding 1.5 × 2²³ leaves the nearest integer in the low bits. Unlike a cast, that can be
        // done for several points at once.
        const REACH: f32 = 4_000_000.0;
        const ROUNDER: f32 = 12_582_912.0;
        ((at * self.cells_per_unit).clamp(-REACH, REACH) + ROUNDER).to_bits()
    }

    #[inline]
    fn count(self) -> usize {
        1 << self.bits
    }

    #[inline]
    fn bucket(self, at: f32) -> u32 {
        self.cell(at) & ((1 << self.bits) - 1)
    }

    /// The first bucket from `min` to `max`, and how many there are, each counted once.
    #[inline]
    fn cover(self, min: f32, max: f32) -> (usize, usize) {
        let cells = self.cell(max).saturating_sub(self.cell(min)) as usize + 1;
        (self.bucket(min) as usize, cells.min(self.count()))
    }

    fn fit(&mut self, sample: impl Iterator<Item = f32>) {
        let mut cells = [0; SAMPLES];
        let count = cells.iter_mut().zip(sample).map(|(cell, at)| *cell = self.cell(at)).count();
        let cells = &mut cells[..count.max(1)];
        cells.sort_unstable();
        // The outermost few may be strays.
        let span = cells[cells.len() - 1 - count / 32] - cells[count / 32] + 1;
        self.bits = span.next_power_of_two().ilog2();
    }
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    x: Axis,
    y: Axis,
    /// Where each bucket's points begin, a row after another, and where the last one's end.
    starts: Vec<u32>,
    /// The coordinates are padded, so that a whole vector can be read at any point.
    xs: Vec<f32>,
    ys: Vec<f32>,
    ids: Vec<u32>,
    /// The bucket of each point, while filling.
    buckets: Vec<u32>,
}

impl Table {
    /// A query of this radius covers two rows, and three cells in each. A row's cells are scanned
    /// as one run, so narrow ones cost little, while each further row costs a cache miss.
    pub fn new(radius: f32) -> Self {
        let axis = |size: f32| Axis { cells_per_unit: 1.0 / size, bits: 0 };
        let (xs, ys, ids, buckets) = (vec![0.0; LANES], vec![0.0; LANES], Vec::new(), Vec::new());
        Self { x: axis(radius), y: axis(2.0 * radius), starts: vec![0, 0], xs, ys, ids, buckets }
    }

    #[inline]
    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    #[inline]
    pub fn position(&self, index: usize) -> Vec2 {
        Vec2::new(self.xs[index], self.ys[index])
    }

    pub fn fill(&mut self, points: &[Vec2], their_ids: &[u32]) {
        self.shape(points);
        let (x, y) = (self.x, self.y);
        self.buckets.clear();
        self.buckets.extend(points.iter().map(|at| (y.bucket(at.y) << x.bits) | x.bucket(at.x)));

        self.starts.clear();
        self.starts.reserve_exact(most_buckets(points.len()) + 1);
        self.starts.resize(x.count() * y.count() + 1, 0);
        // Each bucket's cursor is one place on, and so ends up as the next bucket's start.
        let cursors = &mut self.starts[1..];
        for &bucket in &self.buckets {
            cursors[bucket as usize] += 1;
        }
        let mut total = 0;
        for cursor in cursors.iter_mut() {
            total += std::mem::replace(cursor, total);
        }

        // Scattered writes stall where scattered reads overlap. So only the points' numbers are
        // scattered, and then each fetches its point.
        self.ids.resize(points.len(), 0);
        let ids = &mut self.ids[..];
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

    fn shape(&mut self, points: &[Vec2]) {
        let sample = || points.iter().step_by(points.len() / SAMPLES + 1);
        self.x.fit(sample().map(|at| at.x));
        self.y.fit(sample().map(|at| at.y));
        while self.x.bits + self.y.bits > most_buckets(points.len()).ilog2() {
            let longer = if self.x.bits > self.y.bits { &mut self.x } else { &mut self.y };
            longer.bits -= 1;
        }
    }

    /// Visits runs of points that hold each one in the box once, among others.
    #[inline]
    pub fn scan(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(Range<usize>)) {
        let (first_column, columns) = self.x.cover(min.x, max.x);
        let (first_row, rows) = self.y.cover(min.y, max.y);
        let (past_last, width) = (first_column + columns, self.x.count());
        for row in first_row..first_row + rows {
            let row = (row & (self.y.count() - 1)) << self.x.bits;
            let run = |from: usize, to: usize| {
                self.starts[row + from] as usize..self.starts[row + to] as usize
            };
            visit(run(first_column, past_last.min(width)));
            if past_last > width {
                visit(run(0, past_last - width));
            }
        }
    }

    /// A bit for each point of a run, of at most [`MASK_BITS`], that is inside the circle.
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

/// Two to four points a bucket: with more buckets the table outgrows the cache.
fn most_buckets(points: usize) -> usize {
    (points / 4).next_power_of_two()
}
