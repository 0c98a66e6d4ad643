//! Dijkstra's search over plain floor, for whole maps. There are two lengths of step, so two
//! queues keep the cells in order and no heap is needed.

use super::landmarks::Scale;
use crate::nav::footing::Footing;
use crate::nav::heading::{Heading, Headings};

pub(super) struct Flood<'a> {
    steps: &'a [Headings],
    offsets: [isize; 8],
    distances: Vec<u32>,
}

impl<'a> Flood<'a> {
    pub fn new(footing: &'a Footing) -> Self {
        let steps = footing.all_steps();
        Self { steps, offsets: footing.index_offsets(), distances: vec![0; steps.len()] }
    }

    /// Each cell's distance from the nearest source, or `u32::MAX`.
    pub fn spread(&mut self, sources: &[usize], scale: Scale) -> &[u32] {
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
                self.offer(index as usize, 0, distance + u32::from(scale.straight), &mut straight);
                self.offer(index as usize, 1, distance + u32::from(scale.diagonal), &mut diagonal);
            }
        }
    }

    /// Tries every second heading from `first`. No branch here could be predicted, so there is
    /// none: a closed step leads back to the cell itself, where it gains nothing.
    #[inline(always)]
    fn offer(&mut self, index: usize, first: usize, distance: u32, queue: &mut Queue) {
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

/// Distances with their cells' indices.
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

    /// For four more.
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
