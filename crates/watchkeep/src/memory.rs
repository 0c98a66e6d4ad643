//! The leads that an agent means to check, and where it last saw each target.

use crate::checksum::{Checksum, Detail, Digest};
use crate::format::saved_by_field;
use crate::id::TargetId;
use crate::math::Cell;
use crate::reuse::clone_into_buffers;
use crate::stimulus::{Stimulus, StimulusKind};

/// How many targets are kept in mind if the behaviour sets no capacity.
const MOST_CONTACTS: u32 = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryDef {
    /// Past this many leads the lowest is forgotten.
    pub capacity: Option<u32>,
    pub drop_reached: bool,
    pub drop_unreachable: bool,
    pub lifetime_micros: Option<u32>,
    /// Without it the newest lead is on top.
    pub importance: Option<Importance>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Importance {
    pub sighting: u32,
    pub noise: u32,
    pub door: u32,
}

/// A tick's number and length. Only differences between numbers are ever used.
#[derive(Clone, Copy)]
pub(crate) struct Now {
    pub tick: u64,
    pub tick_micros: u32,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// The top comes last. No cell is in it twice.
    leads: Vec<Stimulus>,
    /// The last sighting of each target, the newest last.
    contacts: Vec<Stimulus>,
}

clone_into_buffers!(Memory { leads, contacts });

impl Memory {
    pub fn top(&self) -> Option<&Stimulus> {
        self.leads.last()
    }

    pub fn lowest_first(&self) -> &[Stimulus] {
        &self.leads
    }

    pub fn last_seen(&self, target: TargetId) -> Option<Stimulus> {
        self.contacts.iter().rfind(|seen| seen.target == Some(target)).copied()
    }

    pub fn latest_sighting(&self) -> Option<&Stimulus> {
        self.contacts.last()
    }

    pub fn note_sighting(&mut self, sighting: Stimulus) {
        self.contacts.retain(|seen| seen.target != sighting.target);
        self.contacts.push(sighting);
    }

    pub fn add_lead(&mut self, def: &MemoryDef, stimulus: Stimulus) {
        if def.importance.is_some() && stimulus.target.is_some() {
            self.leads.retain(|lead| lead.target != stimulus.target);
        }
        // Searched from the top, since a watched target is noticed at one cell again and again.
        if let Some(known) = self.leads.iter().rposition(|lead| lead.cell == stimulus.cell) {
            self.leads.remove(known);
        }
        self.leads.push(stimulus);
    }

    /// Forgets what is too old, and ranks the rest: a lead's worth is its importance, falling
    /// evenly to nothing over its lifetime.
    #[inline]
    pub fn age(&mut self, def: &MemoryDef, now: Now) {
        if self.leads.is_empty() && self.contacts.is_empty() {
            return;
        }
        let life_left = |stimulus: &Stimulus| {
            let age = (now.tick - stimulus.tick).saturating_mul(now.tick_micros.into());
            def.lifetime_micros.map_or(1, |lifetime| u64::from(lifetime).saturating_sub(age))
        };
        if def.lifetime_micros.is_some() {
            self.leads.retain(|lead| life_left(lead) > 0);
            self.contacts.retain(|seen| life_left(seen) > 0);
        }
        if let Some(Importance { sighting, noise, door }) = def.importance {
            self.leads.sort_by_key(|lead| {
                let importance = match lead.kind {
                    StimulusKind::Sighting => sighting,
                    StimulusKind::Noise => noise,
                    StimulusKind::OpenDoor => door,
                };
                u64::from(importance) * life_left(lead)
            });
        }
    }

    /// Drops what needs no checking. Only the top is looked at, so walking over a lower lead
    /// does not clear it.
    pub fn tidy(
        &mut self,
        def: &MemoryDef,
        is_reached: impl Fn(Cell) -> bool,
        mut is_unreachable: impl FnMut(Cell) -> bool,
    ) {
        let mut is_done = |lead: &mut Stimulus| {
            (def.drop_reached && is_reached(lead.cell))
                || (def.drop_unreachable && is_unreachable(lead.cell))
        };
        while self.leads.pop_if(&mut is_done).is_some() {}
        for (list, most) in [(&mut self.leads, u32::MAX), (&mut self.contacts, MOST_CONTACTS)] {
            list.drain(..list.len().saturating_sub(def.capacity.unwrap_or(most) as usize));
        }
    }

    pub fn forget_top(&mut self) {
        self.leads.pop();
    }

    pub fn forget_all(&mut self) {
        self.leads.clear();
    }
}

saved_by_field!(Memory { leads, contacts });

impl Digest for MemoryDef {
    fn digest(&self, sum: &mut Checksum) {
        let Self { capacity, drop_reached, drop_unreachable, lifetime_micros, importance } = self;
        sum.add(capacity).add(drop_reached).add(drop_unreachable).add(lifetime_micros);
        sum.add(&importance.map(|Importance { sighting, noise, door }| (sighting, (noise, door))));
    }
}

impl Digest for Memory {
    fn digest(&self, sum: &mut Checksum) {
        let Self { leads, contacts } = self;
        sum.add(leads);
        if sum.wants(Detail::Ages) {
            sum.add(contacts);
        }
    }
}
