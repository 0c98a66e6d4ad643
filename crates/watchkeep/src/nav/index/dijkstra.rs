//! Dijkstra's algorithm over a whole map. Without terrain costs there are only two step lengths,
//! so two FIFO queues keep the cells in order and no heap is needed.

use super::landmarks::Scale;
use crate::math::Cell;
use crate::nav::heading::{Heading, Headings};
use crate::nav::walkability::Walkability;
use crate::nav::wavefront::{RING_BITS, Wavefront};

pub(super) struct Dijkstra<'a> {
    walkability: &'a Walkability,
    steps: &'a [Headings],
    /// Each cell's cost, or nothing.
    costs: &'a [u8],
    wavefront: Wavefront,
    offsets: [isize; 8],
    distances: Vec<u32>,
}

impl<'a> Dijkstra<'a> {
    pub fn new(walkability: &'a Walkability, costs: &'a [u8]) -> Self {
        let steps = walkability.all_steps();
        let (offsets, distances) = (walkability.index_offsets(), vec![0; steps.len()]);
        Self { walkability, steps, costs, wavefront: Wavefront::default(), offsets, distances }
    }

    /// Each cell's distance from the nearest source, or `u32::MAX`.
    pub fn distances_from(&mut self, sources: &[usize], scale: Scale) -> &[u32] {
        if !self.costs.is_empty() {
            return self.weighted_distances_from(sources, scale);
        }
        let (mut straight, mut diagonal) = (Queue::default(), Queue::default());
        self.distances.fill(u32::MAX);
        for &source in sources {
            self.distances[source] = 0;
            straight.make_room();
            straight.push_if(true, (0, source as u32));
        }
        loop {
            let nearer =
                if diagonal.front().0 < straight.front().0 { &mut diagonal } else { &mut straight };
            let (distance, index) = nearer.front();
            if distance == u32::MAX {
                return &self.distances;
            }
            nearer.head += 1;
            if distance == self.distances[index as usize] {
                self.relax(index as usize, 0, distance + u32::from(scale.straight), &mut straight);
                self.relax(index as usize, 1, distance + u32::from(scale.diagonal), &mut diagonal);
            }
        }
    }

    fn weighted_distances_from(&mut self, sources: &[usize], scale: Scale) -> &[u32] {
        let Self { walkability, costs, wavefront, distances, .. } = self;
        let (width, shift) = (walkability.width(), RING_BITS - scale.straight.ilog2());
        let cells =
            sources.iter().map(|index| Cell::new((index % width) as i32, (index / width) as i32));
        wavefront.begin((width as u32, (costs.len() / width) as u32), cells);
        let extra = |from, heading, to| {
            let [one, other] = [from, to].map(|cell| costs[walkability.index(cell)]);
            u32::from(scale.between(heading, one, other) - scale.of(heading)) << shift
        };
        let least = [scale.straight, scale.diagonal].map(|step| u32::from(step) << shift);
        let steps = |cell| (walkability.steps(cell).and(walkability.mover.headings()), least);
        while wavefront.expand(u64::MAX, steps, extra).is_some() {}
        for (distance, cell) in distances.iter_mut().zip(walkability.bounds.cells()) {
            let cost = wavefront.cost(cell).and_then(|cost| (cost >> shift).try_into().ok());
            *distance = cost.unwrap_or(u32::MAX);
        }
        distances
    }

    /// Relaxes the straight steps (`first` is 0) or the diagonal ones (1). Branches would be
    /// mispredicted here, so a blocked step leads back to the same cell and changes nothing.
    #[inline(always)]
    fn relax(&mut self, index: usize, first: usize, distance: u32, queue: &mut Queue) {
        let steps = self.steps[index];
        queue.make_room();
        for heading in [0, 2, 4, 6].map(|i| Heading::new(first + i)) {
            let next = index.wrapping_add_signed(
                self.offsets[heading.index()] * isize::from(steps.has(heading)),
            );
            let known = self.distances[next];
            self.distances[next] = known.min(distance);
            queue.push_if(distance < known, (distance, next as u32));
        }
    }
}

/// A FIFO queue of (distance, cell index).
#[derive(Default)]
struct Queue {
    entries: Vec<(u32, u32)>,
    head: usize,
    tail: usize,
}

impl Queue {
    #[inline]
    fn front(&self) -> (u32, u32) {
        if self.head < self.tail { self.entries[self.head] } else { (u32::MAX, 0) }
    }

    /// Makes room for four more entries.
    #[inline]
    fn make_room(&mut self) {
        if self.tail + 4 > self.entries.len() {
            self.entries.copy_within(self.head..self.tail, 0);
            (self.head, self.tail) = (0, self.tail - self.head);
            self.entries.resize(self.entries.len().max(2 * self.tail + 1024), (0, 0));
        }
    }

    #[inline]
    fn push_if(&mut self, condition: bool, entry: (u32, u32)) {
        self.entries[self.tail] = entry;
        self.tail += usize::from(condition);
    }
}
