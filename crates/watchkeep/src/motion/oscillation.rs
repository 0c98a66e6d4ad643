//! Detects a walker that keeps turning back before it arrives.

use crate::format::record;
use crate::math::Cell;

/// Destinations this few steps apart count as one place, as when a chased target moves.
const SAME_PLACE: u32 = 3;
/// A walker that has turned back this many times in a row is stuck.
const TURNS_TO_BE_STUCK: u8 = 4;

record! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Oscillation {
        /// The destination that it gave up last.
        abandoned: Cell = 1,
        /// How many times in a row it has gone back to the one that it gave up before.
        turns: u8 = 2,
        micros_since: u32 = 3,
    }
}

impl Oscillation {
    /// Call this when a walker that is on its way to `old` is sent to `new`.
    pub fn note_change(state: &mut Option<Self>, old: Cell, new: Cell) {
        if old.manhattan(new) > SAME_PLACE {
            let back = state.filter(|it| it.abandoned.manhattan(new) <= SAME_PLACE);
            let turns = back.map_or(0, |it| it.turns.saturating_add(1).min(TURNS_TO_BE_STUCK));
            *state = Some(Self { abandoned: old, turns, micros_since: 0 });
        }
    }

    /// Returns whether the last turn is still recent.
    pub fn pass_time(&mut self, micros: u32, patience_micros: u32) -> bool {
        self.micros_since = self.micros_since.saturating_add(micros);
        self.micros_since <= patience_micros
    }

    pub fn is_established(self) -> bool {
        self.turns >= TURNS_TO_BE_STUCK
    }
}
