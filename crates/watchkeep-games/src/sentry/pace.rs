//! Real-time play: the same turns at a fixed rate. The caller brings the clock.

use watchkeep::Direction;

use super::Move;

pub const TURN_SECONDS: f32 = 0.2;

/// A moment to take in the level, which the first key cuts short.
const READY_SECONDS: f32 = 1.5;

#[derive(Clone, Debug)]
pub struct Pace {
    until_next_turn: f32,
    tapped: Option<Move>,
    has_begun: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self { until_next_turn: READY_SECONDS, tapped: None, has_begun: false }
    }
}

impl Pace {
    /// Notes a key press, so that one which is over before the turn still counts.
    pub fn tap(&mut self, action: Move) {
        self.tapped = Some(action);
        if !self.has_begun {
            self.until_next_turn = 0.0;
        }
    }

    /// Whether a key press waits for the next turn.
    pub fn has_a_tap(&self) -> bool {
        self.tapped.is_some()
    }

    pub fn cancel_tap(&mut self) {
        self.tapped = None;
    }

    /// Lets time pass without playing. A turn that comes due waits for [`Pace::advance`].
    pub fn idle(&mut self, seconds: f32) {
        self.until_next_turn = (self.until_next_turn - seconds).max(0.0);
    }

    /// Lets time pass, and gives the move if a turn is due: the last tap, or else the held key.
    /// A stall plays one turn and not all that it missed, which the player could not react to.
    pub fn advance(&mut self, seconds: f32, held: Option<Direction>) -> Option<Move> {
        self.until_next_turn -= seconds;
        if self.until_next_turn > 0.0 {
            return None;
        }
        let on_time = self.has_begun && self.until_next_turn > -TURN_SECONDS;
        self.until_next_turn = TURN_SECONDS + if on_time { self.until_next_turn } else { 0.0 };
        self.has_begun = true;
        Some(self.tapped.take().or(held.map(Move::Step)).unwrap_or(Move::Wait))
    }

    pub fn seconds_until_next_turn(&self) -> f32 {
        self.until_next_turn.max(0.0)
    }
}
