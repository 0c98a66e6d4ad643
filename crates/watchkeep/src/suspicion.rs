//! How sure an agent is that something is wrong.

use std::sync::Arc;

use crate::checksum::{Checksum, Digest};
use crate::format::saved_by_field;
use crate::math::scaled;
use crate::sense::Percepts;

/// Suspicion runs from 0 to 100 points, and is kept in millionths of one.
pub(crate) const POINT: u32 = 1_000_000;
pub(crate) const MOST: u32 = 100 * POINT;

#[derive(Debug)]
pub(crate) struct SuspicionDef {
    /// Gained in a second of the clearest sight.
    pub sight: u32,
    pub noise: u32,
    pub door: u32,
    /// Noises and doors raise it no higher.
    pub ceiling: u32,
    /// Lost in a second, once nothing has been noticed for `grace_micros`.
    pub drain: u32,
    pub grace_micros: u32,
    /// The lowest first.
    pub levels: Vec<Level>,
}

#[derive(Debug)]
pub(crate) struct Level {
    pub name: Arc<str>,
    /// It is entered on rising to `enter`, and left on falling to `leave`.
    pub enter: u32,
    pub leave: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Suspicion {
    pub value: u32,
    /// How many levels it has reached.
    pub level: u16,
    grace_left: u32,
}

impl Suspicion {
    pub fn update(&mut self, def: &SuspicionDef, percepts: &Percepts, micros: u32) {
        let in_a_tick =
            |rate: u32| (u64::from(rate) * u64::from(micros) / 1_000_000).min(MOST.into()) as u32;
        let clarity = percepts.sightings.iter().map(|seen| seen.clarity).max();
        let hints = [(def.noise, percepts.noises.len()), (def.door, percepts.open_doors.len())];
        if clarity.is_some() || hints.iter().any(|&(_, count)| count > 0) {
            let hinted: u32 =
                hints.iter().map(|&(gain, count)| if count > 0 { gain } else { 0 }).sum();
            self.value = self.value.max(def.ceiling.min(self.value + hinted));
            self.value = MOST.min(self.value + scaled(in_a_tick(def.sight), clarity.unwrap_or(0)));
            self.grace_left = def.grace_micros;
        } else if self.grace_left > 0 {
            self.grace_left = self.grace_left.saturating_sub(micros);
        } else {
            self.value = self.value.saturating_sub(in_a_tick(def.drain));
        }

        let (levels, mut reached) = (&def.levels, usize::from(self.level));
        while reached > 0 && self.value <= levels[reached - 1].leave {
            reached -= 1;
        }
        while levels.get(reached).is_some_and(|level| self.value >= level.enter) {
            reached += 1;
        }
        self.level = reached as u16;
    }

    pub fn level_name(self, def: &SuspicionDef) -> Option<&Arc<str>> {
        Some(&def.levels[usize::from(self.level.checked_sub(1)?)].name)
    }
}

saved_by_field!(Suspicion { value, level, grace_left }, "a suspicion" if |it, _| it.value <= MOST);

impl Digest for SuspicionDef {
    fn digest(&self, sum: &mut Checksum) {
        let Self { sight, noise, door, ceiling, drain, grace_micros, levels } = self;
        sum.add(sight).add(noise).add(door).add(ceiling).add(drain).add(grace_micros).add(levels);
    }
}

impl Digest for Level {
    fn digest(&self, sum: &mut Checksum) {
        let Self { name, enter, leave } = self;
        sum.add(name).add(enter).add(leave);
    }
}

impl Digest for Suspicion {
    fn digest(&self, sum: &mut Checksum) {
        let Self { value, level, grace_left } = self;
        sum.add(value).add(level).add(grace_left);
    }
}
