//! Lower bounds on distance. Each cell holds its distances to a few far-flung cells, the
//! landmarks; two cells are at least as far apart as any two of these differ.
//!
//! The distances are measured over every step that was ever open. So they hold when a cell is
//! closed, and when it is opened again.

use std::collections::VecDeque;

use wide::u16x8;

use super::survey;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::footing::Footing;
use crate::nav::heading::{Heading, Headings};

const VECTORS: usize = 2;
pub(super) const COUNT: usize = 8 * VECTORS;

/// One cell's distances. `u16::MAX` stands for any distance from there up.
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

/// What a step adds to a distance.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub straight: u16,
    pub diagonal: u16,
    /// The most that one unit of distance is sure to cost.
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
    /// Cells that have come nearer through a new opening, and have yet to tell their neighbours.
    unsettled: VecDeque<u32>,
    is_unsettled: Vec<bool>,
}

impl Landmarks {
    pub fn new(footing: &Footing) -> Self {
        let (distances, scale) = survey::measure(footing);
        let (ever_open, is_unsettled) =
            (footing.all_steps().to_vec(), vec![false; distances.len()]);
        Self { distances, scale, ever_open, unsettled: VecDeque::new(), is_unsettled }
    }

    /// Notes the steps in an area that are open for the first time.
    pub fn open(&mut self, footing: &Footing, changed: Area) {
        for cell in changed.cells() {
            let index = footing.index(cell);
            if footing.steps(cell).without(self.ever_open[index]) != Headings::NONE {
                self.ever_open[index] = self.ever_open[index].or(footing.steps(cell));
                self.unsettle(index);
            }
        }
    }

    /// Spreads the news of an opening through at most so many cells.
    pub fn settle(
        &mut self,
        footing: &Footing,
        cells: usize,
        mut changed: impl FnMut(usize, Distances),
    ) {
        let offsets = footing.index_offsets();
        for _ in 0..cells {
            let Some(index) = self.unsettled.pop_front() else { return };
            let (index, here) = (index as usize, self.distances[index as usize]);
            self.is_unsettled[index] = false;
            for heading in self.ever_open[index].iter() {
                let next = index.wrapping_add_signed(offsets[heading.index()]);
                let step = u16x8::splat(self.scale.of(heading));
                let nearer = here.combine(self.distances[next], |here, there| {
                    there.min(here.saturating_add(step))
                });
                if nearer != self.distances[next] {
                    self.distances[next] = nearer;
                    changed(next, nearer);
                    self.unsettle(next);
                }
            }
        }
    }

    pub fn at(&self, index: usize) -> Distances {
        self.distances[index]
    }

    pub fn is_settled(&self) -> bool {
        self.unsettled.is_empty()
    }

    /// Bounds on the cost of reaching the nearest goal. They hold only once all is settled.
    pub fn toward(&self, footing: &Footing, goals: &[Cell]) -> Bound {
        let all = || goals.iter().map(|&goal| self.distances[footing.index(goal)]);
        let extreme = |pick: fn(u16x8, u16x8) -> u16x8| {
            all().reduce(|one, other| one.combine(other, pick)).unwrap_or(Distances::UNKNOWN)
        };
        Bound { unit: self.scale.unit, least: extreme(u16x8::min), most: extreme(u16x8::max) }
    }

    fn unsettle(&mut self, index: usize) {
        if !std::mem::replace(&mut self.is_unsettled[index], true) {
            self.unsettled.push_back(index as u32);
        }
    }
}

/// The range of the goals' distances to each landmark.
#[derive(Clone, Copy)]
pub(super) struct Bound {
    unit: u32,
    least: Distances,
    most: Distances,
}

impl Bound {
    #[inline]
    pub fn from(&self, Distances(here): &Distances) -> u32 {
        let gaps = (0..VECTORS).map(|i| {
            let [here, least, most] = [here[i], self.least.0[i], self.most.0[i]].map(u16x8::from);
            here.saturating_sub(most) | least.saturating_sub(here)
        });
        u32::from(gaps.reduce(u16x8::max).unwrap_or_default().reduce_max()) * self.unit
    }
}
