//! A bucket queue (Dial's algorithm), for keys that rise by a limited amount at a time.

#[derive(Clone, Debug)]
pub(super) struct Buckets<T, const COUNT: usize> {
    /// A ring, which is allocated on first use.
    buckets: Vec<Vec<T>>,
    /// The buckets outside `lowest..=highest` are empty.
    lowest: u64,
    highest: u64,
}

impl<T, const COUNT: usize> Default for Buckets<T, COUNT> {
    fn default() -> Self {
        Self { buckets: Vec::new(), lowest: 0, highest: 0 }
    }
}

impl<T, const COUNT: usize> Buckets<T, COUNT> {
    /// Empties the queue for keys from `lowest` up.
    pub fn reset(&mut self, lowest: u64) {
        self.buckets.resize_with(COUNT, Vec::new);
        (self.lowest..=self.highest).for_each(|key| self.buckets[key as usize % COUNT].clear());
        (self.lowest, self.highest) = (lowest, lowest);
    }

    /// The key must be at least the last one that was taken, and less than `COUNT` above it.
    #[inline]
    pub fn push(&mut self, key: u64, item: T) {
        debug_assert!((self.lowest..self.lowest + COUNT as u64).contains(&key));
        self.highest = self.highest.max(key);
        self.buckets[key as usize % COUNT].push(item);
    }

    /// The lowest key that has any items, and those items.
    #[inline]
    pub fn first(&mut self) -> Option<(u64, &mut Vec<T>)> {
        while self.buckets.get(self.lowest as usize % COUNT)?.is_empty() {
            if self.lowest == self.highest {
                return None;
            }
            self.lowest += 1;
        }
        Some((self.lowest, &mut self.buckets[self.lowest as usize % COUNT]))
    }
}
