//! The landmark (ALT) heuristic. Each cell stores its distances to a few widely spaced cells, the
//! landmarks. For any landmark L, the distance from A to B is at least |d(A, L) − d(B, L)|.
//!
//! Distances are measured over every step that has ever been open. So the heuristic stays
//! admissible when a cell becomes a wall, and when it becomes floor again.
//!
//! Likewise every link that has ever been open counts, in both directions.
//!
//! For costly floor there is a second set, measured over the least cost that each cell has ever had.
//! A step costs what the entered cell does, so the way back may cost more. To make the two equal, a
//! step is measured at the lower of its two cells' costs, plus half a step for their difference.
//! The heuristic adds the half difference between its own two ends.

use std::collections::{BTreeMap, VecDeque};

use wide::u16x8;

use super::landmark_placement;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::heading::{Heading, Headings, STRAIGHT};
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

    /// The length of a step between cells with these costs, in either direction.
    #[inline]
    pub fn between(self, heading: Heading, one: u8, other: u8) -> u16 {
        self.of(heading) * u16::from(one.min(other)) + self.half() * u16::from(one.abs_diff(other))
    }

    #[inline]
    fn half(self) -> u16 {
        self.straight / 2
    }
}

#[derive(Clone)]
pub(super) struct Landmarks {
    distances: Vec<Distances>,
    scale: Scale,
    ever_open: Vec<Headings>,
    /// For the indices of each two cells that have ever been linked, the least cost of that.
    ever_linked: BTreeMap<(u32, u32), u16>,
    /// The least cost that each cell has had. It is empty if these landmarks ignore costs.
    least_costs: Vec<u8>,
    /// Cells with a new step or a lower distance, whose neighbours have not been updated yet.
    dirty: VecDeque<u32>,
    is_dirty: Vec<bool>,
}

impl Landmarks {
    /// `least_costs` has each cell's cost, or is empty.
    pub fn new(walkability: &Walkability, least_costs: Vec<u8>) -> Self {
        let (distances, scale) = landmark_placement::place_landmarks(walkability, &least_costs);
        let (ever_open, is_dirty) =
            (walkability.all_steps().to_vec(), vec![false; distances.len()]);
        let (ever_linked, dirty) = Default::default();
        let mut landmarks =
            Self { distances, scale, ever_open, ever_linked, least_costs, dirty, is_dirty };
        landmarks.add_links(walkability);
        landmarks.propagate(walkability, usize::MAX, |_, _| {});
        landmarks
    }

    /// Records the links that are new or cheaper, and marks their ends dirty.
    pub fn add_links(&mut self, walkability: &Walkability) {
        for link in walkability.links.iter() {
            let [one, other] = [link.from, link.to].map(|end| walkability.index(end) as u32);
            if self.ever_linked.get(&(one, other)).is_none_or(|&known| link.cost < known) {
                self.ever_linked.extend([((one, other), link.cost), ((other, one), link.cost)]);
                [one, other].into_iter().for_each(|end| self.mark_dirty(end as usize));
            }
        }
    }

    /// The links from the cell with that index, each with the index of its other end and its length.
    /// That leaves room for the heuristic's term for the costs of the two ends, so it may be negative.
    fn links_from(&self, index: usize) -> impl Iterator<Item = (usize, i64)> {
        let links = self.ever_linked.range((index as u32, 0)..=(index as u32, u32::MAX));
        links.map(|(&(one, other), &cost)| (other as usize, self.link_length([one, other], cost)))
    }

    fn link_length(&self, ends: [u32; 2], cost: u16) -> i64 {
        let [one, other] = ends.map(|end| self.least_cost(end as usize));
        i64::from(u32::from(cost) * STRAIGHT / self.scale.unit.max(1))
            - i64::from(self.scale.half()) * i64::from(one.abs_diff(other))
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

    /// Records a floor cell's new cost. Returns whether the landmarks underestimate that cost.
    pub fn set_cost(&mut self, walkability: &Walkability, cell: Cell, cost: u8) -> bool {
        let index = walkability.index(cell);
        let Some(least) = self.least_costs.get_mut(index) else { return cost > 1 };
        let was = std::mem::replace(least, cost.min(*least));
        if cost < was {
            let around = Area::of(cell).grown(1, 1, walkability.bounds);
            around.cells().for_each(|cell| self.mark_dirty(walkability.index(cell)));
            Vec::from_iter(self.links_from(index))
                .into_iter()
                .for_each(|(end, _)| self.mark_dirty(end));
        }
        cost > was
    }

    #[inline]
    fn least_cost(&self, index: usize) -> u8 {
        self.least_costs.get(index).copied().unwrap_or(1)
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
            let steps = self.ever_open[index].and(walkability.mover.headings());
            for heading in steps.iter() {
                let next = index.wrapping_add_signed(offsets[heading.index()]);
                let step =
                    self.scale.between(heading, self.least_cost(index), self.least_cost(next));
                self.relax(here, next, step, &mut changed);
            }
            if !self.ever_linked.is_empty() {
                for (next, length) in Vec::from_iter(self.links_from(index)) {
                    self.relax(here, next, length.clamp(0, u16::MAX.into()) as u16, &mut changed);
                }
            }
        }
    }

    #[inline(always)]
    fn relax(
        &mut self,
        from: Distances,
        next: usize,
        step: u16,
        changed: &mut impl FnMut(usize, Distances),
    ) {
        let step = u16x8::splat(step);
        let nearer =
            from.combine(self.distances[next], |here, there| there.min(here.saturating_add(step)));
        if nearer != self.distances[next] {
            self.distances[next] = nearer;
            changed(next, nearer);
            self.mark_dirty(next);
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
        let costs = goals.iter().map(|&goal| self.least_cost(walkability.index(goal)));
        let (least, most) = (extreme(u16x8::min), extreme(u16x8::max));
        let links = self
            .ever_linked
            .iter()
            .filter(|((one, other), _)| one < other)
            .take(if self.least_costs.is_empty() { 0 } else { usize::MAX });
        let shortfall = links
            .map(|(&ends, &cost)| self.link_length(ends.into(), cost).min(0).unsigned_abs())
            .sum::<u64>()
            * u64::from(self.scale.unit);
        Heuristic {
            unit: self.scale.unit,
            least,
            most,
            goal_cost: costs.min().unwrap_or(1),
            shortfall,
        }
    }

    /// The heuristic's estimate for the cell with that index, on costly floor.
    #[inline]
    pub fn estimate(&self, heuristic: &Heuristic, index: usize) -> u64 {
        let half = u64::from(self.scale.half()) * u64::from(self.scale.unit);
        let symmetric = u64::from(heuristic.estimate(&self.distances[index]));
        (symmetric + half * u64::from(heuristic.goal_cost))
            .saturating_sub(half * u64::from(self.least_cost(index)) + heuristic.shortfall)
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
    /// The least cost of a goal's cell.
    goal_cost: u8,
    /// What the links whose lengths had to be raised to 0 may add to an estimate.
    shortfall: u64,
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
