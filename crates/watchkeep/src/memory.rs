//! The leads that an agent means to check, and where it last saw each target.

use crate::format::{record, state};
use crate::id::{SpotId, Subject};
use crate::kinds::Kinds;
use crate::math::Cell;
use crate::names::NameId;
use crate::stimulus::{Stimulus, StimulusKind};

/// How many targets are remembered if the behaviour sets no capacity.
const DEFAULT_SIGHTINGS: u32 = 64;
/// After this many pieces of evidence, or disguises, the first is forgotten.
const MAX_NOTICED: u32 = 1000;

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

impl Importance {
    #[inline]
    pub fn of(self, stimulus: &Stimulus, kinds: &Kinds) -> u32 {
        let usual = match stimulus.kind {
            StimulusKind::Sighting => self.sighting,
            StimulusKind::Noise
            | StimulusKind::Evidence
            | StimulusKind::Lead
            | StimulusKind::Trail
            | StimulusKind::Told => self.noise,
            StimulusKind::OpenDoor => self.door,
        };
        kinds.def(stimulus.named_kind).and_then(|def| def.importance).unwrap_or(usual)
    }
}

/// The current tick's number and length. Decisions use only differences between tick numbers.
#[derive(Clone, Copy)]
pub(crate) struct Now {
    pub tick: u64,
    pub tick_micros: u32,
}

impl Now {
    #[inline]
    pub fn micros_since(self, tick: u64) -> u64 {
        self.tick.saturating_sub(tick).saturating_mul(self.tick_micros.into())
    }
}

record! {
    /// The freshest mark of one kind of trail that an agent has noticed.
    #[derive(Clone, Copy, Debug)]
    struct FollowedMark {
        kind: NameId = 1,
        last_tick: u64 = 2 as relative_tick,
    }
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Memory {
        /// A stack, with the top last. No cell is in it twice with the same kind.
        leads: Vec<Stimulus> = 30,
        /// The last sighting of each target, the newest last.
        sightings: Vec<Stimulus> = 31 if Ages,
        /// The evidence that it has noticed, each with the count of that thing's changes of kind.
        noticed: Vec<(Subject, u32)> = 57,
        /// The time since the agent was enabled again. Nothing counts as older than this.
        micros_since_enabled: Option<u32> = 58,
        /// Whom it has seen through, each with the kind of that disguise.
        recognized: Vec<(Subject, NameId)> = 98,
        followed: Vec<FollowedMark> = 99,
    }
}

impl Memory {
    pub fn top(&self) -> Option<&Stimulus> {
        self.leads.last()
    }

    pub fn lowest_first(&self) -> &[Stimulus] {
        &self.leads
    }

    pub fn last_seen(&self, subject: Subject) -> Option<Stimulus> {
        self.sightings.iter().rfind(|seen| seen.subject() == Some(subject)).copied()
    }

    pub fn saw_in(&self, tick: u64, subject: Subject) -> bool {
        self.last_seen(subject).is_some_and(|seen| seen.tick == tick)
    }

    /// The newest last.
    pub fn sightings(&self) -> &[Stimulus] {
        &self.sightings
    }

    pub fn latest_sighting(&self) -> Option<&Stimulus> {
        self.sightings.last()
    }

    pub fn note_sighting(&mut self, sighting: Stimulus) {
        self.sightings.retain(|seen| seen.subject() != sighting.subject());
        self.sightings.push(sighting);
    }

    pub fn has_noticed(&self, evidence: (Subject, u32)) -> bool {
        self.noticed.contains(&evidence)
    }

    pub fn note_evidence(&mut self, evidence: (Subject, u32)) {
        self.noticed.retain(|&(subject, _)| subject != evidence.0);
        self.noticed.push(evidence);
        keep_last(&mut self.noticed, MAX_NOTICED);
    }

    pub fn has_recognized(&self, subject: Subject, disguise: NameId) -> bool {
        self.recognized.contains(&(subject, disguise))
    }

    /// A kind that is no disguise needs no memory.
    pub fn recognize(&mut self, kinds: &Kinds, subject: Subject, kind: Option<NameId>) {
        let disguise =
            kind.filter(|&it| kinds.is_disguise(kind) && !self.has_recognized(subject, it));
        self.recognized.extend(disguise.map(|kind| (subject, kind)));
        keep_last(&mut self.recognized, MAX_NOTICED);
    }

    /// Only a mark that lasts beyond this tick leads on from the last that it noticed.
    pub fn followed_until(&self, kind: NameId) -> u64 {
        self.followed.iter().find(|mark| mark.kind == kind).map_or(0, |mark| mark.last_tick)
    }

    /// `marks` has the kind and the last tick of each that it has just noticed.
    pub fn follow(&mut self, marks: impl Iterator<Item = (NameId, u64)>, now: Now) {
        for (kind, last_tick) in marks {
            self.followed.retain(|mark| mark.kind != kind);
            self.followed.push(FollowedMark { kind, last_tick });
        }
        self.followed.retain(|mark| mark.last_tick > now.tick);
    }

    /// It no longer believes that anybody is in there.
    pub fn rule_out(&mut self, hiding_place: SpotId) {
        for stimulus in self.leads.iter_mut().chain(&mut self.sightings) {
            stimulus.hiding_place.take_if(|it| *it == hiding_place);
        }
    }

    /// A kind whose importance is 0 leaves no lead.
    pub fn add_lead(&mut self, def: &MemoryDef, kinds: &Kinds, mut stimulus: Stimulus) {
        if kinds.def(stimulus.named_kind).is_some_and(|kind| kind.importance == Some(0)) {
            return;
        }
        if def.importance.is_some() && stimulus.subject().is_some() {
            self.leads.retain(|lead| lead.subject() != stimulus.subject());
        }
        if stimulus.kind == StimulusKind::Trail {
            self.leads.retain(|lead| {
                (lead.kind, lead.named_kind) != (stimulus.kind, stimulus.named_kind)
            });
        }
        // Searched from the top, since a watched target is noticed at one cell again and again.
        let is_same =
            |lead: &Stimulus| (lead.cell, lead.named_kind) == (stimulus.cell, stimulus.named_kind);
        if let Some(known) = self.leads.iter().rposition(is_same) {
            let replaced = self.leads.remove(known);
            // Only seeing him again shows that he is no longer in there.
            if stimulus.kind != StimulusKind::Sighting {
                stimulus.hiding_place = stimulus.hiding_place.or(replaced.hiding_place);
            }
        }
        self.leads.push(stimulus);
    }

    /// Puts the latest lead of this threat above those of all other threats.
    pub fn prefer(&mut self, subject: Subject) {
        let top = self.leads.iter().rposition(|lead| lead.kind == StimulusKind::Sighting);
        let own = self.leads.iter().rposition(|lead| lead.subject() == Some(subject));
        if let Some((own, top)) = own.zip(top).filter(|(own, top)| own < top) {
            self.leads[own..=top].rotate_left(1);
        }
    }

    /// Gives all that it remembers a new lifetime, so that nothing expires while it is disabled.
    pub fn resume(&mut self) {
        self.micros_since_enabled = Some(0);
    }

    /// Forgets what is too old, and sorts the leads by importance times remaining lifetime.
    #[inline]
    pub fn age(&mut self, def: &MemoryDef, kinds: &Kinds, now: Now) {
        if self.leads.is_empty() && self.sightings.is_empty() {
            self.micros_since_enabled = None;
            return;
        }
        let oldest = self.micros_since_enabled.map(|micros| micros.saturating_add(now.tick_micros));
        self.micros_since_enabled = oldest.filter(|&it| Some(it) < def.lifetime_micros);
        let life_left = |stimulus: &Stimulus| {
            let age = now.micros_since(stimulus.tick).min(oldest.map_or(u64::MAX, u64::from));
            def.lifetime_micros.map_or(1, |lifetime| u64::from(lifetime).saturating_sub(age))
        };
        if def.lifetime_micros.is_some() {
            self.leads.retain(|lead| life_left(lead) > 0);
            self.sightings.retain(|seen| life_left(seen) > 0);
        }
        keep_last(&mut self.sightings, def.capacity.unwrap_or(DEFAULT_SIGHTINGS));
        if let Some(importance) = def.importance {
            self.leads.sort_by_key(|lead| u64::from(importance.of(lead, kinds)) * life_left(lead));
        }
    }

    /// Drops leads that need no checking, and then those past the capacity. Only the top lead is
    /// tested, so walking over a lower one does not clear it. A hiding place must be opened first.
    pub fn drop_leads(
        &mut self,
        def: &MemoryDef,
        is_reached: impl Fn(Cell) -> bool,
        mut is_unreachable: impl FnMut(Cell) -> bool,
    ) {
        let mut is_done = |lead: &mut Stimulus| {
            (def.drop_reached && lead.hiding_place.is_none() && is_reached(lead.cell))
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

fn keep_last<T>(list: &mut Vec<T>, count: u32) {
    list.drain(..list.len().saturating_sub(count as usize));
}
