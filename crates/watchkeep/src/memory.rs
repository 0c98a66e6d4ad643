//! The leads that an agent means to check, and where it last saw each target.

use crate::format::state;
use crate::id::TargetId;
use crate::math::Cell;
use crate::stimulus::{Stimulus, StimulusKind};

/// How many targets are remembered if the behaviour sets no capacity.
const DEFAULT_SIGHTINGS: u32 = 64;

/// The `[memory]` table of a behaviour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MemoryDef {
    /// With more leads than this, the lowest is forgotten.
    pub capacity: Option<u32>,
    pub drop_reached: bool,
    pub drop_unreachable: bool,
    pub lifetime_micros: Option<u32>,
    /// Without it, the newest lead is on top.
    pub importance: Option<Importance>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Importance {
    pub sighting: u32,
    pub noise: u32,
    pub door: u32,
}

/// The current tick's number and length. Decisions use only differences between tick numbers.
#[derive(Clone, Copy)]
pub(crate) struct Now {
    pub tick: u64,
    pub tick_micros: u32,
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Memory {
        /// A stack, with the top last. No cell is in it twice.
        leads: Vec<Stimulus> = 30,
        /// The last sighting of each target, the newest last.
        sightings: Vec<Stimulus> = 31 if Ages,
    }
}

impl Memory {
    pub fn top(&self) -> Option<&Stimulus> {
        self.leads.last()
    }

    pub fn lowest_first(&self) -> &[Stimulus] {
        &self.leads
    }

    pub fn last_seen(&self, target: TargetId) -> Option<Stimulus> {
        self.sightings.iter().rfind(|seen| seen.target == Some(target)).copied()
    }

    pub fn latest_sighting(&self) -> Option<&Stimulus> {
        self.sightings.last()
    }

    pub fn note_sighting(&mut self, sighting: Stimulus) {
        self.sightings.retain(|seen| seen.target != sighting.target);
        self.sightings.push(sighting);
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

    /// Forgets what is too old, and sorts the leads by importance times remaining lifetime.
    #[inline]
    pub fn age(&mut self, def: &MemoryDef, now: Now) {
        if self.leads.is_empty() && self.sightings.is_empty() {
            return;
        }
        let life_left = |stimulus: &Stimulus| {
            let age = (now.tick - stimulus.tick).saturating_mul(now.tick_micros.into());
            def.lifetime_micros.map_or(1, |lifetime| u64::from(lifetime).saturating_sub(age))
        };
        if def.lifetime_micros.is_some() {
            self.leads.retain(|lead| life_left(lead) > 0);
            self.sightings.retain(|seen| life_left(seen) > 0);
        }
        keep_last(&mut self.sightings, def.capacity.unwrap_or(DEFAULT_SIGHTINGS));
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

    /// Drops leads that need no checking, and then those past the capacity. Only the top lead is
    /// tested, so walking over a lower one does not clear it.
    pub fn drop_leads(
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
        keep_last(&mut self.leads, def.capacity.unwrap_or(u32::MAX));
    }

    pub fn forget_top(&mut self) {
        self.leads.pop();
    }

    pub fn forget_all(&mut self) {
        self.leads.clear();
    }
}

fn keep_last(list: &mut Vec<Stimulus>, count: u32) {
    list.drain(..list.len().saturating_sub(count as usize));
}
