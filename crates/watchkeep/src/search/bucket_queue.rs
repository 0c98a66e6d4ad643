//! A bucket queue for small integer costs. A pushed cost must not be below the last one popped.

use super::area::Node;

const END: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct BucketQueue {
    /// For each cost, the head of a linked list in `entries`.
    heads: Vec<u32>,
    /// A node, and the index of the next entry with the same cost.
    entries: Vec<(Node, u32)>,
    lowest: usize,
}

impl BucketQueue {
    pub fn clear(&mut self) {
        self.heads.clear();
        self.entries.clear();
        self.lowest = 0;
    }

    #[inline]
    pub fn push(&mut self, node: usize, cost: u32) {
        if self.heads.len() <= cost as usize {
            self.heads.resize(cost as usize + 32, END);
        }
        let before = std::mem::replace(&mut self.heads[cost as usize], self.entries.len() as u32);
        self.entries.push((node as Node, before));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        while *self.heads.get(self.lowest)? == END {
            self.lowest += 1;
        }
        let (node, before) = self.entries[self.heads[self.lowest] as usize];
        self.heads[self.lowest] = before;
        Some((node.into(), self.lowest as u32))
    }
}
