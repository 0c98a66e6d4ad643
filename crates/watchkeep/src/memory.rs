//! The leads that an agent means to check: a stack with the newest on top.

use crate::checksum::{Checksum, Digest};
use crate::math::Cell;
use crate::space::Space;
use crate::stimulus::Stimulus;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryDef {
    /// Past this many leads the oldest is forgotten.
    pub capacity: Option<u32>,
    pub drop_reached: bool,
    pub drop_unreachable: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    /// The oldest comes first. No cell is in it twice.
    leads: Vec<Stimulus>,
}

impl Memory {
    pub fn top(&self) -> Option<&Stimulus> {
        self.leads.last()
    }

    pub fn oldest_first(&self) -> &[Stimulus] {
        &self.leads
    }

    pub fn remember(&mut self, stimulus: Stimulus) {
        // Searched from the top, since a watched target is noticed at one cell again and again.
        if let Some(known) = self.leads.iter().rposition(|lead| lead.cell == stimulus.cell) {
            self.leads.remove(known);
        }
        self.leads.push(stimulus);
    }

    /// Drops what needs no checking. Only the top is looked at, so walking over a lower lead
    /// does not clear it.
    pub fn tidy(&mut self, def: &MemoryDef, space: &Space, here: Cell) {
        // From inside a wall nothing is in reach, and one shove must not wipe the memory.
        let can_judge = def.drop_unreachable && space.can_reach(here, here);
        let is_done = |lead: &mut Stimulus| {
            (def.drop_reached && lead.cell == here)
                || (can_judge && !space.can_reach(here, lead.cell))
        };
        while self.leads.pop_if(is_done).is_some() {}
        if let Some(capacity) = def.capacity {
            self.leads.drain(..self.leads.len().saturating_sub(capacity as usize));
        }
    }

    pub fn forget_top(&mut self) {
        self.leads.pop();
    }

    pub fn forget_all(&mut self) {
        self.leads.clear();
    }
}

impl Digest for MemoryDef {
    fn digest(&self, sum: &mut Checksum) {
        let Self { capacity, drop_reached, drop_unreachable } = self;
        sum.add(capacity).add(drop_reached).add(drop_unreachable);
    }
}

impl Digest for Memory {
    fn digest(&self, sum: &mut Checksum) {
        let Self { leads } = self;
        sum.add(leads);
    }
}
