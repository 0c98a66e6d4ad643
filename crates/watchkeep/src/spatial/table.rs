//! Points sorted into buckets by a counting sort.
//!
//! The buckets tile the plane: far-apart cells may share one, and queries tell their points apart
//! by distance. So memory follows the number of points and not their spread, and one stray point
//! does not coarsen the cells of all the others.

use std::ops::RangeInclusive;

use crate::math::Point;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub at: Point,
    pub id: u32,
}

/// One axis of the tiling, in powers of two.
#[derive(Clone, Copy, Debug, Default)]
struct Axis {
    cell_bits: u32,
    count_bits: u32,
}

impl Axis {
    #[inline]
    fn count(self) -> usize {
        1 << self.count_bits
    }

    #[inline]
    fn bucket(self, at: i32) -> usize {
        (at >> self.cell_bits).cast_unsigned() as usize & (self.count() - 1)
    }

    /// The first bucket that the span touches, and how many it does, each counted once.
    #[inline]
    fn cover(self, span: &RangeInclusive<i32>) -> (usize, usize) {
        let cells = (span.end() >> self.cell_bits).abs_diff(span.start() >> self.cell_bits);
        (self.bucket(*span.start()), (cells as usize + 1).min(self.count()))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Table {
    x: Axis,
    y: Axis,
    /// Where each bucket's entries begin, a row after another, and where the last one's end.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl Table {
    /// For queries of about this fixed-point radius. A row's buckets are scanned as one run, so
    /// narrow cells cost nothing, while each further row costs a jump.
    pub fn new(radius: u32) -> Self {
        let bits = radius.next_power_of_two().ilog2();
        let axis = |cell_bits| Axis { cell_bits, count_bits: 0 };
        Self {
            x: axis(bits.saturating_sub(1)),
            y: axis((bits + 1).min(31)),
            starts: vec![0, 0],
            entries: Vec::new(),
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn row_height(&self) -> u32 {
        1 << self.y.cell_bits
    }

    /// `extent` is the size of the box round the points.
    pub fn fill(&mut self, points: &[Entry], extent: Point) {
        self.shape(points.len(), extent);
        let (x, y) = (self.x, self.y);
        let bucket = |entry: &Entry| (y.bucket(entry.at.y) << x.count_bits) | x.bucket(entry.at.x);

        self.starts.clear();
        self.starts.resize(x.count() * y.count() + 1, 0);
        // Each bucket's cursor is one place on, and so ends up as the next bucket's start.
        let cursors = &mut self.starts[1..];
        for entry in points {
            cursors[bucket(entry)] += 1;
        }
        let mut total = 0;
        for cursor in cursors.iter_mut() {
            total += std::mem::replace(cursor, total);
        }
        self.entries.resize(points.len(), Entry::default());
        let entries = &mut self.entries[..];
        for entry in points {
            let cursor = &mut cursors[bucket(entry)];
            entries[*cursor as usize] = *entry;
            *cursor += 1;
        }
    }

    /// Enough buckets to cover the extent, but no more than about one for each point.
    fn shape(&mut self, points: usize, extent: Point) {
        let bits_for = |count: usize| count.next_power_of_two().ilog2();
        self.x.count_bits = bits_for((extent.x >> self.x.cell_bits) as usize + 1);
        self.y.count_bits = bits_for((extent.y >> self.y.cell_bits) as usize + 1);
        while self.x.count_bits + self.y.count_bits > bits_for(points / 2) {
            let reach = |axis: Axis| (axis.count_bits > 0, axis.count_bits + axis.cell_bits);
            let longer = if reach(self.x) >= reach(self.y) { &mut self.x } else { &mut self.y };
            longer.count_bits -= 1;
        }
    }

    /// Visits runs of entries that hold every point in the box once, among others.
    #[inline]
    pub fn scan(
        &self,
        xs: RangeInclusive<i32>,
        ys: RangeInclusive<i32>,
        mut visit: impl FnMut(&[Entry]),
    ) {
        let ((first_column, columns), (first_row, rows)) = (self.x.cover(&xs), self.y.cover(&ys));
        let past_last = first_column + columns;
        for row in first_row..first_row + rows {
            let row = (row & (self.y.count() - 1)) << self.x.count_bits;
            let run = |from: usize, to: usize| {
                &self.entries[self.starts[row + from] as usize..self.starts[row + to] as usize]
            };
            visit(run(first_column, past_last.min(self.x.count())));
            if past_last > self.x.count() {
                visit(run(0, past_last - self.x.count()));
            }
        }
    }
}
