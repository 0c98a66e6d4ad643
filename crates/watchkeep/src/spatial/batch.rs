//! Batches the distance tests of many queries. A run is a range of points in the table. Doing each
//! stage for many runs at once lets their cache misses overlap.

use std::ops::Range;

use super::table::{MASK_BITS, Table};
use crate::math::Vec2;

#[derive(Clone, Copy, Default)]
struct Run {
    query: u32,
    center: Vec2,
    start: u32,
    end: u32,
    inside: u64,
}

pub(super) struct Batch<'t, const SIZE: usize, const PAIRS: usize> {
    table: &'t Table,
    radius_squared: f32,
    runs: [Run; SIZE],
    count: usize,
    pairs: [(u32, u32); PAIRS],
}

impl<'t, const SIZE: usize, const PAIRS: usize> Batch<'t, SIZE, PAIRS> {
    #[inline]
    pub fn new(table: &'t Table, radius: f32) -> Self {
        Self {
            table,
            radius_squared: radius * radius,
            runs: [Run::default(); SIZE],
            count: 0,
            pairs: [(0, 0); PAIRS],
        }
    }

    #[inline(always)]
    pub fn push(
        &mut self,
        query: usize,
        center: Vec2,
        mut run: Range<usize>,
        visit: &mut impl FnMut(usize, u32),
    ) {
        loop {
            if self.count == SIZE {
                self.flush(visit);
            }
            let end = run.end.min(run.start + MASK_BITS);
            self.runs[self.count] = Run {
                query: query as u32,
                center,
                start: run.start as u32,
                end: end as u32,
                inside: 0,
            };
            self.count += 1;
            if end == run.end {
                return;
            }
            run.start = end;
        }
    }

    /// Tests the waiting runs, and calls `visit(query, id)` for each point in its query's circle.
    pub fn flush(&mut self, visit: &mut impl FnMut(usize, u32)) {
        let runs = &mut self.runs[..std::mem::take(&mut self.count)];
        // Drop the runs with no hit. A branch here would often be mispredicted.
        let mut kept = 0;
        for index in 0..runs.len() {
            let run = runs[index];
            let inside = self.table.inside(
                run.start as usize..run.end as usize,
                run.center,
                self.radius_squared,
            );
            runs[kept] = Run { inside, ..run };
            kept += usize::from(inside != 0);
        }
        // Write hits four at a time to save branches. Extra entries are overwritten or ignored.
        let mut listed = 0;
        for &Run { query, start, mut inside, .. } in &runs[..kept] {
            if listed + MASK_BITS > self.pairs.len() {
                self.pairs[..std::mem::take(&mut listed)]
                    .iter()
                    .for_each(|&(query, id)| visit(query as usize, id));
            }
            let ids = self.table.ids_from(start as usize);
            let slots = &mut self.pairs[listed..listed + MASK_BITS];
            listed += inside.count_ones() as usize;
            for four in slots.as_chunks_mut::<4>().0 {
                for slot in four {
                    *slot = (query, ids[inside.trailing_zeros() as usize % MASK_BITS]);
                    inside &= inside.wrapping_sub(1);
                }
                if inside == 0 {
                    break;
                }
            }
        }
        self.pairs[..listed].iter().for_each(|&(query, id)| visit(query as usize, id));
    }
}
