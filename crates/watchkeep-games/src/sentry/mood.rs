//! What a behaviour's states mean to the stealth game.

use watchkeep::{Agent, Behavior};

use super::watch::descends_from;

/// The name of his state, or `knocked_out`.
pub fn state_of(sentry: Agent<'_>) -> &str {
    if sentry.is_enabled() { sentry.state() } else { "knocked_out" }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mood {
    Calm,
    Suspicious,
    Alarmed,
}

impl Mood {
    /// One who has been knocked out is calm.
    pub fn of(sentry: Agent<'_>) -> Self {
        if sentry.is_enabled() {
            Self::of_state(sentry.behavior(), sentry.state())
        } else {
            Self::Calm
        }
    }

    /// The gravest mood of the state and of those in which it is nested.
    pub(super) fn of_state(behavior: &Behavior, state: &str) -> Self {
        let states = std::iter::successors(Some(state), |state| behavior.parent_of(state));
        states.map(|state| Self::of_name(behavior, state)).fold(Self::Calm, Self::max)
    }

    fn of_name(behavior: &Behavior, state: &str) -> Self {
        match state {
            "alarm" | "chase" | "hunt" => Self::Alarmed,
            "attack" if descends_from(behavior, "dog", Behavior::dog) => Self::Alarmed,
            "combat" if descends_from(behavior, "soldier", Behavior::soldier) => Self::Alarmed,
            "notice" | "cover" | "investigate" | "search" => Self::Suspicious,
            "track" | "help" | "wake" | "relight"
                if descends_from(behavior, "guard", Behavior::guard) =>
            {
                Self::Suspicious
            }
            _ => Self::Calm,
        }
    }
}
