//! Searches that pause when a tick's budget is spent.
//!
//! A world's state holds only what is searched for, and how far the search has got. The buffers here
//! are a cache. After a load or a rollback they search up to that point again, and if they are
//! already past it, they answer as if they were not.

use std::task::Poll;

use super::Path;
use super::budget::Budget;
use super::index::{Admission, Index, Scratch};
use super::wavefront::{RING_BITS, Ring, Wavefront};
use crate::math::Cell;
use crate::work::Work;

/// The work of expanding one corner.
const NODE_WORK: u64 = 6;

/// A wavefront whose progress is the number of rings that it has expanded.
#[derive(Debug, Default)]
pub(crate) struct ResumableWavefront {
    pub wavefront: Wavefront,
    /// A hash of all that the search depends on.
    id: Option<u64>,
    rings: Vec<Ring>,
}

impl ResumableWavefront {
    /// Begins a search, unless it is the present one. One with no id always begins.
    pub fn select(&mut self, id: Option<u64>, size: (u32, u32), source: Cell) {
        if id.is_none() || id != self.id {
            self.wavefront.begin(size, [source]);
            self.rings.clear();
            self.id = id;
        }
    }

    /// Allocates its memory now.
    pub fn prepare(&mut self, size: (u32, u32)) {
        if self.wavefront.prepare(size) {
            self.id = None;
        }
    }

    /// Goes on until the cell has its final cost, which is `None` if it is out of reach. `expand`
    /// calls [`Wavefront::expand`].
    #[inline]
    pub fn reach(
        &mut self,
        cell: Cell,
        progress: &mut u32,
        work: (&mut Work, u64),
        mut expand: impl FnMut(&mut Wavefront) -> Option<Ring>,
    ) -> Poll<Option<u64>> {
        let (work, overdraft) = work;
        loop {
            let (done, missing) =
                (*progress as usize, (*progress as usize).saturating_sub(self.rings.len()));
            self.rings.extend(std::iter::from_fn(|| expand(&mut self.wavefront)).take(missing));
            let last = done.checked_sub(1).and_then(|last| self.rings.get(last));
            let final_below = last.map_or(1 << RING_BITS, |ring| ring.final_below);
            let cost = self.wavefront.cost(cell);
            if cost.is_some_and(|cost| cost < final_below) {
                return Poll::Ready(cost);
            } else if work.left_with(overdraft) == 0 {
                return Poll::Pending;
            } else if done == self.rings.len() {
                self.rings.extend(expand(&mut self.wavefront));
            }
            let Some(ring) = self.rings.get(done) else { return Poll::Ready(cost) };
            work.spend(u64::from(ring.cells) + 1);
            *progress = progress.saturating_add(1);
        }
    }
}

/// A search of the graph of corners, whose progress is the number of nodes that it has expanded.
#[derive(Default)]
pub(super) struct ResumableSearch {
    scratch: Scratch,
    /// A hash of all that the search depends on.
    id: Option<u64>,
    nodes: u64,
    is_finished: bool,
}

impl ResumableSearch {
    /// Goes on toward the shortest path, which must exist. A search with no id always begins anew.
    pub fn run(
        &mut self,
        (id, index): (Option<u64>, &Index),
        ends: [Cell; 2],
        admission: Admission<'_>,
        progress: &mut u32,
        (work, overdraft): (&mut Work, u64),
    ) -> Poll<Option<Path>> {
        let is_new = id.is_none() || id != self.id;
        if is_new {
            (self.id, self.nodes, self.is_finished) = (id, 0, false);
        }
        let allowed =
            u64::from(*progress).saturating_add(work.left_with(overdraft).div_ceil(NODE_WORK));
        if !self.is_finished && self.nodes <= allowed {
            let mut budget = Budget::new(u32::try_from(allowed - self.nodes).ok());
            self.is_finished =
                index.resume(is_new, ends, admission, &mut budget, &mut self.scratch).is_ok();
            self.nodes += budget.spent();
        }
        let reached = self.nodes.min(allowed);
        work.spend(reached.saturating_sub((*progress).into()) * NODE_WORK);
        *progress = reached.try_into().unwrap_or(u32::MAX);
        if !self.is_finished || self.nodes > allowed {
            return Poll::Pending;
        }
        Poll::Ready(self.scratch.path(index.walkability.mover))
    }

    /// Call this when the index has changed, since the buffers hold its node numbers.
    pub fn forget(&mut self) {
        self.id = None;
    }

    pub fn prepare(&mut self, index: &Index) {
        index.prepare(&mut self.scratch);
    }
}
