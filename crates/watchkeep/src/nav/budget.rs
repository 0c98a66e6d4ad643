//! Counts the nodes that a search expands, and stops it at a limit.

pub(super) struct OutOfBudget;

pub(super) struct Budget {
    spent: u64,
    limit: u64,
}

impl Budget {
    pub fn new(limit: Option<u32>) -> Self {
        Self { spent: 0, limit: limit.map_or(u64::MAX, u64::from) }
    }

    #[inline]
    pub fn spend(&mut self, nodes: u64) {
        self.spent += nodes;
    }

    #[inline]
    pub fn check(&self) -> Result<(), OutOfBudget> {
        if self.spent > self.limit { Err(OutOfBudget) } else { Ok(()) }
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn is_limited(&self) -> bool {
        self.limit != u64::MAX
    }
}
