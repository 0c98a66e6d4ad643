//! The kinds of crow, and which of them fly in which wave.

use watchkeep::Behavior;

use crate::builtin;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breed {
    Rules,
    Stunt,
    Flock,
    Trained,
}

impl Breed {
    /// Each wave up to the fourth brings in the next.
    pub const ALL: [Self; 4] = [Self::Rules, Self::Stunt, Self::Flock, Self::Trained];

    /// It goes by the file's `name`, so a user's own behaviour can pick its look.
    pub fn of(behavior: &Behavior) -> Self {
        match behavior.name() {
            Some("stunt") => Self::Stunt,
            Some("flock") => Self::Flock,
            Some("trained") => Self::Trained,
            _ => Self::Rules,
        }
    }

    /// Of the crow with that number, from 0, in the wave with that number, from 1.
    pub(super) fn in_wave(level: u32, number: u32) -> Self {
        use Breed::{Flock, Rules, Stunt, Trained};
        let round: &[Self] = match level {
            ..=1 => &[Rules],
            2 => &[Stunt, Rules, Rules],
            3 => &[Flock, Rules, Flock, Stunt, Flock, Rules],
            4.. => &[Trained, Flock, Rules, Flock, Stunt, Flock, Rules],
        };
        round[number as usize % round.len()]
    }

    pub fn behavior(self) -> Behavior {
        match self {
            Self::Rules => Behavior::crow(),
            Self::Stunt => builtin::stunt_crow(),
            Self::Flock => builtin::flocking_crow(),
            Self::Trained => builtin::trained_crow(),
        }
    }
}
