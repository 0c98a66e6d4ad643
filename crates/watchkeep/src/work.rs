//! The budget of a tick. It is counted in units of work and never in time, so it is deterministic.
//!
//! One unit is about the work of reaching one cell in a search.

/// What a tick spends its budget on, in the order in which it does so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Account {
    Sounds,
    /// Of the index of paths, after edits to the map.
    Repairs,
    Squads,
    /// Path lengths that minds ask for, and need at once.
    Estimates,
    /// This may go to repairs too, since paths wait for those.
    Paths,
}

/// The sixteenths of the budget that are kept for each account. What one leaves goes to the next.
const SHARES: [u64; 5] = [7, 2, 2, 1, 4];

#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    /// `None` is no limit.
    budget: Option<u32>,
    spent: [u64; 5],
    account: usize,
    /// What the present account may spend.
    limit: u64,
}

impl Work {
    pub fn new(budget: Option<u32>) -> Self {
        Self { budget, ..Self::default() }
    }

    /// Charges that account from now on. It may spend whatever the later ones do not need.
    pub fn open(&mut self, account: Account) {
        self.account = account as usize;
        self.limit = self.budget.map_or(u64::MAX, |budget| {
            let units = |shares: &[u64]| shares.iter().sum::<u64>() * u64::from(budget) / 16;
            let spent: u64 = self.spent[..self.account].iter().sum();
            let own = units(&SHARES[self.account..=self.account]).max(1);
            units(&SHARES[..=self.account]).saturating_sub(spent).max(own)
        });
    }

    /// What the present account has left. A step that has begun is finished, so it may overspend.
    #[inline]
    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.spent[self.account])
    }

    /// What it has left if it may overspend by that much.
    pub fn left_with(&self, overdraft: u64) -> u64 {
        self.limit.saturating_add(overdraft).saturating_sub(self.spent[self.account])
    }

    #[inline]
    pub fn spend(&mut self, units: u64) {
        self.spent[self.account] += units;
    }

    pub fn spent_on(&self, account: Account) -> u64 {
        self.spent[account as usize]
    }
}
