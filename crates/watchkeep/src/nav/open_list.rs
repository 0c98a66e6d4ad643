//! A*'s open list, as a bucket queue: a ring of buckets, one for each value of F.
//!
//! The textbook A* keeps one list, stably sorted by F. There a new cell comes first among cells of
//! equal F, and an improved cell comes last. Pushing to a bucket's front or back gives the same
//! order in constant time.

use std::collections::VecDeque;

use crate::grid::Grid;
use crate::math::Cell;

/// A step raises F by at most its cost plus 1, so open cells of different F never share a bucket.
const BUCKETS: u32 = 128;
const _: () = assert!(Grid::MAX_COST as u32 + 1 < BUCKETS);

/// An improved cell leaves an outdated entry behind, which the search skips.
#[derive(Clone, Debug, Default)]
pub(super) struct OpenList {
    buckets: Vec<VecDeque<Cell>>,
    /// The buckets outside `lowest..=highest` are empty.
    lowest: u32,
    highest: u32,
}

impl OpenList {
    /// Empties the list for a search whose start has this F.
    pub fn reset(&mut self, f: u32) {
        self.buckets.resize_with(BUCKETS as usize, VecDeque::new);
        for used in self.lowest..=self.highest {
            self.buckets[(used % BUCKETS) as usize].clear();
        }
        (self.lowest, self.highest) = (f, f);
    }

    /// The bucket for `f`, which must not be below the F of the last cell popped.
    #[inline]
    pub fn bucket(&mut self, f: u32) -> &mut VecDeque<Cell> {
        self.highest = self.highest.max(f);
        &mut self.buckets[(f % BUCKETS) as usize]
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Cell> {
        loop {
            let cell = self.buckets[(self.lowest % BUCKETS) as usize].pop_front();
            if cell.is_some() || self.lowest == self.highest {
                return cell;
            }
            self.lowest += 1;
        }
    }

    /// Each entry with its F, in the order in which they would be taken.
    pub fn iter(&self) -> impl Iterator<Item = (u32, Cell)> {
        (self.lowest..=self.highest).flat_map(|f| {
            let bucket = self.buckets.get((f % BUCKETS) as usize);
            bucket.into_iter().flatten().map(move |&cell| (f, cell))
        })
    }
}
