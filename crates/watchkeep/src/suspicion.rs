//! How sure an agent is that something is wrong.

use crate::format::{record, require};
use crate::kinds::{KindDef, Kinds, Significance};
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

impl SuspicionDef {
    /// What a noise, a lead or a piece of evidence adds, and the most that it raises suspicion to.
    pub fn hint(&self, kind: Option<&KindDef>) -> (u32, u32) {
        let Some(&KindDef { suspicion, ceiling, .. }) = kind else {
            return (self.noise, self.ceiling);
        };
        let ceiling = ceiling.unwrap_or(self.ceiling.max(suspicion.unwrap_or(0)));
        (suspicion.unwrap_or(self.noise).min(MAX), ceiling.min(MAX))
    }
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

/// A value that is already above the ceiling stays as it is.
fn raised(value: u32, gain: u32, ceiling: u32) -> u32 {
    value.max(ceiling.min(value + gain))
}

impl Suspicion {
    #[inline]
    pub fn update(
        &mut self,
        def: &SuspicionDef,
        kinds: &Kinds,
        percepts: &Percepts<'_>,
        micros: u32,
    ) {
        let per_tick =
            |rate: u32| (u64::from(rate) * u64::from(micros) / 1_000_000).min(MAX.into()) as u32;
        let before = self.value;
        let door = (!percepts.open_doors.is_empty()).then_some(def.door);
        let raise = |gain, ceiling| raised(before, gain, ceiling);

        // Of all that it notices in one tick, only the most suspicious thing of each sense counts.
        let (mut hinted, mut seen) = (door.map(|gain| raise(gain, def.ceiling)), None);
        let is_harmless = |kind: &Option<&KindDef>| kind.is_some_and(|it| it.suspicion == Some(0));
        let hints = (percepts.noises.iter().map(|heard| heard.kind))
            .chain(percepts.seen_as(Significance::Evidence).map(|seen| seen.kind));
        for kind in hints.map(|kind| kinds.def(kind)).filter(|kind| !is_harmless(kind)) {
            let (gain, ceiling) = def.hint(kind);
            hinted = hinted.max(Some(raise(gain + door.unwrap_or(0), ceiling)));
        }
        let hinted_or_before = hinted.unwrap_or(before);
        for threat in percepts.seen_as(Significance::Threat) {
            let kind = kinds.def(threat.kind);
            let rate = kind.and_then(|it| it.suspicion).unwrap_or(def.sight);
            let ceiling = kind.and_then(|it| it.ceiling).unwrap_or(MAX);
            let value = ceiling.min(hinted_or_before + scaled(per_tick(rate), threat.clarity));
            seen = seen.max((!is_harmless(&kind)).then_some(value.max(hinted_or_before)));
        }
        if let Some(value) = seen.or(hinted) {
            self.value = value;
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

    /// As for a noise of that kind. The level follows in the next tick.
    pub fn raise(&mut self, def: &SuspicionDef, kind: Option<&KindDef>) {
        let (gain, ceiling) = def.hint(kind);
        self.value = raised(self.value, gain, ceiling);
        self.grace_micros_left = def.grace_micros;
    }

    /// Whether it is at its highest level. An agent with no suspicion is sure at once.
    pub fn is_sure(self, def: Option<&SuspicionDef>) -> bool {
        def.is_none_or(|def| match def.levels.len() {
            0 => self.value == MAX,
            levels => self.levels_reached() == levels,
        })
    }

    pub fn levels_reached(self) -> usize {
        self.level.map_or(0, |highest| highest.index() + 1)
    }
}
