//! What a game tells the solver.

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// It goes on.
    Playing,
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
    /// The rules that the solver was given do not say what happens next. No win passes through such
    /// a state, and no proof ignores it.
    Unknown,
}

/// Coarse hashes of a state, which let the quick searches skip states that are much like others.
/// A poor choice can hide a win from them, but never makes an answer wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "novelty")]
pub struct CoarseHashes {
    pub(crate) state: u128,
    pub(crate) player: u64,
    pub(crate) opponents: u64,
}

impl CoarseHashes {
    /// `state` is a hash of what a player would see. Of states that agree in it, only the first is
    /// searched.
    pub const fn new(state: u128) -> Self {
        Self { state, player: 0, opponents: 0 }
    }

    /// Adds a hash of where the player is, and what he holds. Places that were seldom visited are
    /// searched first. Without it, all states count as one place.
    pub const fn with_player(self, player: u64) -> Self {
        Self { player, ..self }
    }

    /// Adds a hash of roughly where his opponents are. One search counts each arrangement of them as
    /// a new place.
    pub const fn with_opponents(self, opponents: u64) -> Self {
        Self { opponents, ..self }
    }
}

/// The rules of a game with one player. The same move in the same state must always give the same
/// result, so keep any random number generator in the state.
pub trait Game {
    /// Everything that changes in play. The solver calls `clone_from` very often.
    type State: Clone;
    /// One thing that the player can do.
    type Move: Clone + PartialEq;

    /// Adds the moves that are open to the player. Of equally good ones, the last is tried first.
    fn moves(&self, state: &Self::State, moves: &mut Vec<Self::Move>);

    /// Plays one of those moves, and returns its cost, such as 1 for a turn. A shortest win is one
    /// with the least total cost.
    fn play(&self, state: &mut Self::State, chosen: &Self::Move) -> u32;

    /// Whether the game is won or lost.
    fn outcome(&self, state: &Self::State) -> Outcome;

    /// A hash that tells states apart: those that agree in it must go on alike. A 128-bit hash of the
    /// whole state will do, such as [`World::situation`](watchkeep::World::situation). Without one the
    /// status is never [`Unsolvable`](crate::SolveStatus::Unsolvable).
    #[doc(alias("key", "situation", "transposition"))]
    fn exact_hash(&self, _state: &Self::State) -> Option<u128> {
        None
    }

    /// The least that a win from here can cost, or `None` if there can be no win. Proofs rely on it,
    /// so it must never be too high.
    #[doc(alias("heuristic", "admissible"))]
    fn lower_bound(&self, _state: &Self::State) -> Option<u32> {
        Some(0)
    }

    /// A guess at what a win from here will cost, which guides the quick searches. It may be too high.
    fn estimate(&self, state: &Self::State) -> u32 {
        self.lower_bound(state).unwrap_or(u32::MAX)
    }

    /// How the quick searches tell states apart. Without it they use the exact hash.
    fn coarse_hashes(&self, _state: &Self::State) -> Option<CoarseHashes> {
        None
    }

    /// The most memory that a clone of the state takes, with what it holds on the heap. The
    /// [memory cap](crate::Solver::with_max_bytes) relies on it. If it holds a world, see
    /// [`Solver::state_bytes_for`](crate::Solver::state_bytes_for).
    fn state_bytes(&self, _state: &Self::State) -> usize {
        size_of::<Self::State>() + 4096
    }

    /// An easier start that is quicker to search, such as one with fewer opponents. Each win from
    /// `start` must be a win from there too, at no more cost, so that proofs still hold.
    ///
    /// It is first called with no `failure`. Whenever a win from the easier start fails from the real
    /// one, it is called with both, and returns a start that is closer to the real one. `None` means
    /// the real one.
    #[doc(alias = "abstraction")]
    fn relax(
        &self,
        _start: &Self::State,
        _failure: Option<(&Self::State, &[Self::Move])>,
    ) -> Option<Self::State> {
        None
    }
}
