//! Whole states for a few of a search's nodes. Any other is played again from an ancestor's.

/// More gain nothing, since a search stays near what it did last.
const MOST: usize = 8192;

/// A ring in which each new state takes the place of the oldest, and reuses its buffers.
pub(crate) struct Snapshots<S> {
    /// New snapshots are cloned from it, since it has never been played and so holds no caches.
    pub start: S,
    /// Each with its node.
    ring: Vec<(u32, S)>,
    capacity: usize,
    next: usize,
}

impl<S: Clone> Snapshots<S> {
    pub fn new(start: S, capacity: usize) -> Self {
        Self { start, ring: Vec::new(), capacity: capacity.clamp(1, MOST), next: 0 }
    }

    pub fn get(&self, slot: u16, node: u32) -> Option<&S> {
        self.ring.get(usize::from(slot)).filter(|kept| kept.0 == node).map(|kept| &kept.1)
    }

    /// Returns its slot.
    pub fn keep(&mut self, node: u32, state: &S) -> u16 {
        let slot = self.next;
        if slot == self.ring.len() {
            // Doubling would go past the memory that it was given.
            if slot == self.ring.capacity() {
                self.ring.reserve_exact(slot.max(1).min(self.capacity - slot));
            }
            self.ring.push((node, self.start.clone()));
        }
        self.ring[slot].0 = node;
        self.ring[slot].1.clone_from(state);
        self.next = (slot + 1) % self.capacity;
        slot as u16
    }
}
