//! What the solver says.

/// Whether the game can be won.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "verdict")]
pub enum SolveStatus<M> {
    /// These moves win. They have been replayed from the start.
    Solved(Vec<M>),
    /// Every possibility was tried, within the [most cost](crate::Solver::with_max_cost) if one was
    /// given.
    Unsolvable,
    /// No win was found, but there may be one.
    Unknown,
}

/// Why a search left its question open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// It stored as many states as it may.
    States,
    /// It took as much memory as it may.
    Memory,
    /// Its `keep_going` function returned `false`.
    Cancelled,
    /// Some play leads to [`Outcome::Unknown`](crate::Outcome::Unknown), as when an agent waits for
    /// something that the [`HostModel`](crate::HostModel) does not supply.
    UnknownOutcome,
    /// It ran out of moves to try, which proves nothing without an [exact hash](crate::Game::exact_hash).
    OutOfMoves,
    /// In a [`Playtest`](crate::Playtest): no path leads to the goal, whatever keys he has.
    NoPath,
    /// In a playtest: it found no way across the map that differs enough from those that it has tried.
    NoOtherRoute,
    /// A win failed when it was replayed, so the game does not always play alike.
    NotDeterministic,
}

/// A status, and how far the search got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer<M> {
    /// Whether the game can be won.
    pub status: SolveStatus<M>,
    /// What the win costs, if there is one.
    pub cost: Option<u32>,
    /// No win costs less than this. If that is the cost, the win is a shortest. It is `u32::MAX` if no
    /// win exists at any cost.
    pub lower_bound: u32,
    /// How many states were stored, over all searches.
    pub states: usize,
    /// Why the status is unknown, or why the search for a shorter win was given up.
    pub limit: Option<Limit>,
}
