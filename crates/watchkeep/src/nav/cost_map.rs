//! A search's cost for each cell of a grid. It is cleared in constant time.

/// Each value is stored as its sum with `base`. Raising the base above all of them clears the map:
/// an old value then wraps round to more than any new one.
#[derive(Clone, Debug, Default)]
pub(super) struct CostMap {
    values: Vec<u64>,
    base: u64,
    highest: u64,
}

/// No value is this high.
const UNREACHED: u64 = 1 << 62;

impl CostMap {
    pub fn reset(&mut self, cells: usize) {
        self.base += std::mem::take(&mut self.highest) + 1;
        if self.values.len() != cells || self.base >= UNREACHED {
            (self.values, self.base) = (vec![0; cells], 1);
        }
    }

    /// Writes to all its memory, so that the system need not provide any during a search.
    pub fn prepare(&mut self, cells: usize) {
        self.reset(cells);
        std::hint::black_box(&mut self.values).fill(0);
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<u64> {
        Some(self.raw(index)).filter(|&value| value < UNREACHED)
    }

    /// For a cell that is not reached, this is more than any value.
    #[inline]
    pub fn raw(&self, index: usize) -> u64 {
        self.values[index].wrapping_sub(self.base)
    }

    /// As [`CostMap::raw`], for an index that may be outside the grid.
    #[inline]
    pub fn raw_or_zero(&self, index: usize) -> u64 {
        self.values.get(index).map_or(0, |value| value.wrapping_sub(self.base))
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: u64) {
        self.highest = self.highest.max(value);
        self.values[index] = self.base + value;
    }
}
