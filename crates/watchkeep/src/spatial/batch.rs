//! Runs of points waiting to be tested. Doing each stage for many runs at once lets their cache
//! misses overlap, where one query at a time would wait for each in turn.

use std::ops::Range;

use super::table::{MASK_BITS, Table};
use crate::math::Vec2;

#[derive(Clone, Copy, Default)]
struct Run {
    query: usize,
    center: Vec2,
    start: u32,
    end: u32,
    inside: u64,
}

pub(super) struct Batch<'t, const SIZE: usize> {
    table: &'t Table,
    radius_squared: f32,
    runs: [Run; SIZE],
    count: usize,
}

impl<'t, const SIZE: usize> Batch<'t, SIZE> {
    #[inline]
    pub fn new(table: &'t Table, radius: f32) -> Self {
        Self { table, radius_squared: radius * radius, runs: [Run::default(); SIZE], count: 0 }
    }

    #[inline]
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
            self.runs[self.count] =
                Run { query, center, start: run.start as u32, end: end as u32, inside: 0 };
            self.count += 1;
            if end == run.end {
                return;
            }
            run.start = end;
        }
    }

    /// Gives each query's number with the id of each point in its circle.
    pub fn flush(&mut self, visit: &mut impl FnMut(usize, u32)) {
        let runs = &mut self.runs[..std::mem::take(&mut self.count)];
        // Runs with no hit are dropped without a branch, which would be a coin toss.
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
        for &Run { query, start, mut inside, .. } in &runs[..kept] {
            let ids = &self.table.ids()[start as usize..];
            while inside != 0 {
                visit(query, ids[inside.trailing_zeros() as usize]);
                inside &= inside - 1;
            }
        }
    }
}
