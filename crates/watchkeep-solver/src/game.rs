//! What a game tells the solver.

use watchkeep::World;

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

/// Rough hashes of a state, which let the quick searches skip states that are much like others.
/// A poor choice can hide a win from them, but never makes an answer wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Likeness {
    /// What a player would see of the state. Of states that agree in it, only the first is searched.
    pub state: u128,
    /// Where the player is, and what he holds. Places that were seldom visited are searched first.
    pub player: u64,
    /// Roughly where his opponents are. One search counts each arrangement of them as a new place.
    pub opponents: u64,
}

impl Likeness {
    /// It takes all states for one place, with one arrangement of the opponents.
    pub const fn new(state: u128) -> Self {
        Self { state, player: 0, opponents: 0 }
    }

    /// Sets [`player`](Self::player).
    pub const fn with_player(self, player: u64) -> Self {
        Self { player, ..self }
    }

    /// Sets [`opponents`](Self::opponents).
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
    fn play(&self, state: &mut Self::State, action: &Self::Move) -> u32;

    /// Whether the game is won or lost.
    fn outcome(&self, state: &Self::State) -> Outcome;

    /// An exact key: states that agree in it must go on alike. A 128-bit hash of the whole state will
    /// do, such as [`World::situation`]. Without a key the verdict is never
    /// [`Unsolvable`](crate::Verdict::Unsolvable).
    #[doc(alias("hash", "transposition"))]
    fn key(&self, _state: &Self::State) -> Option<u128> {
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

    /// How the quick searches tell states apart. Without it they use the key.
    fn likeness(&self, _state: &Self::State) -> Option<Likeness> {
        None
    }

    /// The most memory that a clone of the state takes, with what it holds on the heap. The
    /// [memory cap](crate::Solver::with_max_bytes) relies on it. See [`world_bytes`].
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

/// A generous guess at the memory that a clone of this world takes in play, for [`Game::state_bytes`].
pub fn world_bytes(world: &World) -> usize {
    /// A hunt covers no more ground than this.
    const HUNTED_CELLS: usize = 45_000;
    let floors = || world.floors().filter_map(|id| world.floor(id).ok());
    let sizes = || floors().filter_map(|it| it.grid()).map(|it| (it.width(), it.height()));
    let cells: usize = sizes().map(|(width, height)| (width * height) as usize).sum();
    let longest_path: usize = sizes().map(|(width, height)| (width + height) as usize).sum();
    let doors: usize = floors().map(|floor| floor.doors().len()).sum();
    // A door that moves gives a clone a map of its own.
    let own_map = if doors > 0 { 8 * cells + 32 * doors } else { 0 };
    let in_squads = world.agents().filter(|agent| agent.squad().is_some()).count();
    let each_agent = if world.moves_by_cells() { 1500 } else { 2500 } + 16 * longest_path;
    size_of::<World>()
        + 1000
        + world.agents().count() * each_agent
        + own_map
        + in_squads * 64 * cells.min(HUNTED_CELLS)
}
