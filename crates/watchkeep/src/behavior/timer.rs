//! A timer that fires when a rule looks at it.

use crate::checksum::{Checksum, Digest};

/// Longer than `elapsed` can grow.
const NEVER: u32 = u32::MAX;

/// In microseconds. It holds no tick number, so equal situations have equal timers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Timer {
    pub(super) length: u32,
    /// Since it last fired, or since birth.
    pub(super) elapsed: u32,
}

impl Timer {
    pub const UNSET: Self = Self { length: NEVER, elapsed: 0 };

    /// The time that has already passed still counts.
    pub fn set_length(&mut self, micros: u32) {
        self.length = micros;
    }

    pub fn pass(&mut self, micros: u32) {
        self.elapsed = self.elapsed.saturating_add(micros).min(NEVER - 1);
    }

    pub fn micros_left(&self) -> Option<u32> {
        (self.length != NEVER).then(|| self.length.saturating_sub(self.elapsed))
    }

    pub fn fires(&mut self) -> bool {
        let is_due = self.elapsed >= self.length;
        if is_due {
            self.elapsed = 0;
        }
        is_due
    }
}

impl Digest for Timer {
    fn digest(&self, sum: &mut Checksum) {
        let Self { length, elapsed } = self;
        sum.add(length).add(elapsed);
    }
}
