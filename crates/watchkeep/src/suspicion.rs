//! How sure an agent is that something is wrong.

use crate::format::{record, require};
use crate::math::scaled;
use crate::names::{Id, LevelId};
use crate::sense::Percepts;

/// Suspicion runs from 0 to 100 points, and is kept in millionths of a point.
pub(crate) const POINT: u32 = 1_000_000;
pub(crate) const MAX: u32 = 100 * POINT;

/// The `[suspicion]` table of a behaviour.
#[derive(Debug)]
pub(crate) struct SuspicionDef {
    /// The gain for one second of the clearest sight.
    pub sight: u32,
    pub noise: u32,
    pub door: u32,
    /// Noises and doors raise suspicion no higher than this.
    pub ceiling: u32,
    /// The loss in each second, once nothing has been noticed for `grace_micros`.
    pub drain: u32,
    pub grace_micros: u32,
    /// The lowest first.
    pub levels: Vec<Level>,
}

/// A level is entered when suspicion rises to `enter`, and left when it falls to `leave`.
#[derive(Debug)]
pub(crate) struct Level {
    pub enter: u32,
    pub leave: u32,
}

record! {
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Suspicion {
        pub value: u32 = 32,
        /// The highest level that it has entered and not left.
        pub level: Option<LevelId> = 33,
        grace_micros_left: u32 = 34,
    }
    on_load = |suspicion, _| require(suspicion.value <= MAX, "a suspicion");
}

impl Suspicion {
    pub fn update(&mut self, def: &SuspicionDef, percepts: &Percepts<'_>, micros: u32) {
        let per_tick =
            |rate: u32| (u64::from(rate) * u64::from(micros) / 1_000_000).min(MAX.into()) as u32;
        let clarity = percepts.sightings.iter().map(|seen| seen.clarity).max();
        let hints = [(def.noise, percepts.noises.len()), (def.door, percepts.open_doors.len())];
        if clarity.is_some() || hints.iter().any(|&(_, count)| count > 0) {
            let hinted: u32 =
                hints.iter().map(|&(gain, count)| if count > 0 { gain } else { 0 }).sum();
            self.value = self.value.max(def.ceiling.min(self.value + hinted));
            self.value = MAX.min(self.value + scaled(per_tick(def.sight), clarity.unwrap_or(0)));
            self.grace_micros_left = def.grace_micros;
        } else if self.grace_micros_left > 0 {
            self.grace_micros_left = self.grace_micros_left.saturating_sub(micros);
        } else {
            self.value = self.value.saturating_sub(per_tick(def.drain));
        }

        let (levels, mut reached) = (&def.levels, self.levels_reached());
        while reached > 0 && self.value <= levels[reached - 1].leave {
            reached -= 1;
        }
        while levels.get(reached).is_some_and(|level| self.value >= level.enter) {
            reached += 1;
        }
        self.level = reached.checked_sub(1).map(|highest| Id(highest as u16));
    }

    pub fn levels_reached(self) -> usize {
        self.level.map_or(0, |highest| highest.index() + 1)
    }
}
