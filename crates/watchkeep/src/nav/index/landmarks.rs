//! The landmark (ALT) heuristic. Each cell stores its distances to a few widely spaced cells, the
//! landmarks. For any landmark L, the distance from A to B is at least |d(A, L) − d(B, L)|.
//!
//! Distances are measured over every step that has ever been open. So the heuristic stays
//! admissible when a cell becomes a wall, and when it becomes floor again.

use std::collections::VecDeque;

use wide::u16x8;

use super::landmark_placement;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::heading::{Heading, Headings};
use crate::nav::walkability::Walkability;

const VECTORS: usize = 2;
pub(super) const COUNT: usize = 8 * VECTORS;

/// One cell's distance to each landmark. Larger distances saturate at `u16::MAX`.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub(super) struct Distances(pub [[u16; 8]; VECTORS]);

impl Distances {
    pub const UNKNOWN: Self = Self([[u16::MAX; 8]; VECTORS]);

    #[inline]
    fn combine(self, other: Self, each: impl Fn(u16x8, u16x8) -> u16x8) -> Self {
        Self(std::array::from_fn(|i| each(self.0[i].into(), other.0[i].into()).to_array()))
    }
}

/// The lengths of steps, in the units of [`Distances`].
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub straight: u16,
    pub diagonal: u16,
    /// The path cost of one unit, rounded down so that the heuristic never overestimates.
    pub unit: u32,
}

impl Scale {
    #[inline]
    pub fn of(self, heading: Heading) -> u16 {
        if heading.is_diagonal() { self.diagonal } else { self.straight }
    }
}

#[derive(Clone)]
pub(super) struct Landmarks {
    distances: Vec<Distances>,
    scale: Scale,
    ever_open: Vec<Headings>,
    /// Cells with a new step or a lower distance, whose neighbours have not been updated yet.
    dirty: VecDeque<u32>,
    is_dirty: Vec<bool>,
}

impl Landmarks {
    pub fn new(walkability: &Walkability) -> Self {
        let (distances, scale) = landmark_placement::place_landmarks(walkability);
        let (ever_open, is_dirty) =
            (walkability.all_steps().to_vec(), vec![false; distances.len()]);
        Self { distances, scale, ever_open, dirty: VecDeque::new(), is_dirty }
    }

    /// Records the steps in an area that are open for the first time, and marks their cells dirty.
    pub fn open(&mut self, walkability: &Walkability, changed: Area) {
        for cell in changed.cells() {
            let index = walkability.index(cell);
            if walkability.steps(cell).without(self.ever_open[index]) != Headings::NONE {
                self.ever_open[index] = self.ever_open[index].or(walkability.steps(cell));
                self.mark_dirty(index);
            }
        }
    }

    /// Propagates lower distances from at most `cells` dirty cells to their neighbours.
    pub fn propagate(
        &mut self,
        walkability: &Walkability,
        cells: usize,
        mut changed: impl FnMut(usize, Distances),
    ) {
        let offsets = walkability.index_offsets();
        for _ in 0..cells {
            let Some(index) = self.dirty.pop_front() else { return };
            let (index, here) = (index as usize, self.distances[index as usize]);
            self.is_dirty[index] = false;
            for heading in self.ever_open[index].iter() {
                let next = index.wrapping_add_signed(offsets[heading.index()]);
                let step = u16x8::splat(self.scale.of(heading));
                let nearer = here.combine(self.distances[next], |here, there| {
                    there.min(here.saturating_add(step))
                });
                if nearer != self.distances[next] {
                    self.distances[next] = nearer;
                    changed(next, nearer);
                    self.mark_dirty(next);
                }
            }
        }
    }

    pub fn at(&self, index: usize) -> Distances {
        self.distances[index]
    }

    pub fn is_up_to_date(&self) -> bool {
        self.dirty.is_empty()
    }

    /// The heuristic for the nearest of `goals`. It is admissible only when no cell is dirty.
    pub fn heuristic(&self, walkability: &Walkability, goals: &[Cell]) -> Heuristic {
        let all = || goals.iter().map(|&goal| self.distances[walkability.index(goal)]);
        let extreme = |pick: fn(u16x8, u16x8) -> u16x8| {
            all().reduce(|one, other| one.combine(other, pick)).unwrap_or(Distances::UNKNOWN)
        };
        Heuristic { unit: self.scale.unit, least: extreme(u16x8::min), most: extreme(u16x8::max) }
    }

    fn mark_dirty(&mut self, index: usize) {
        if !std::mem::replace(&mut self.is_dirty[index], true) {
            self.dirty.push_back(index as u32);
        }
    }
}

/// For each landmark, the least and the greatest distance from it to a goal.
#[derive(Clone, Copy)]
pub(super) struct Heuristic {
    unit: u32,
    least: Distances,
    most: Distances,
}

impl Heuristic {
    #[inline]
    pub fn estimate(&self, Distances(here): &Distances) -> u32 {
        let gaps = (0..VECTORS).map(|i| {
            let [here, least, most] = [here[i], self.least.0[i], self.most.0[i]].map(u16x8::from);
            here.saturating_sub(most) | least.saturating_sub(here)
        });
        u32::from(gaps.reduce(u16x8::max).unwrap_or_default().reduce_max()) * self.unit
    }
}
