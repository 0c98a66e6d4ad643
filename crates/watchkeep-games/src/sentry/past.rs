//! What a game remembers of how it was played. No rule depends on it.

/// Whether a sentry has made sure of the thief since the level began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stealth {
    Unseen,
    Seen,
    /// The game goes on from a save that does not say.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Past {
    pub stealth: Stealth,
    pub has_solver_moves: bool,
    pub has_changed_behavior: bool,
}
