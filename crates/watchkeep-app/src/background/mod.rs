//! Searches that run elsewhere, so that no frame waits for them.

#[cfg(not(target_family = "wasm"))]
mod thread;
#[cfg(target_family = "wasm")]
mod worker;

use watchkeep_games::sentry::{Game, behavior_of};
use watchkeep_games::solver::report::Verdicts;
use watchkeep_games::solver::{Answer, Question, Watch, find_a_win};
use watchkeep_levels::Level;

#[cfg(not(target_family = "wasm"))]
pub use thread::Background;
#[cfg(target_family = "wasm")]
pub use worker::Background;

const BYTES: usize = 256 << 20;
/// A second or two of searching.
const HINT_STATES: usize = 60_000;

pub enum Job {
    /// Its answers are about a ghost's win, and if there is none, about any.
    Hint(Box<Game>),
    /// Within so many states each. Its answers are those of [`Verdicts`], in order.
    Judge(Box<Level>, usize),
}

impl Job {
    fn run(self, watch: Watch<'_>) -> Vec<Answer> {
        let budget = |max_states| Question { max_states, max_bytes: BYTES, ..Question::ANY_WIN };
        match self {
            Self::Hint(game) => {
                let ghost =
                    find_a_win(&game, Question { ghost: true, ..budget(HINT_STATES) }, watch);
                let any =
                    ghost.moves().is_none().then(|| find_a_win(&game, budget(HINT_STATES), watch));
                [ghost].into_iter().chain(any).collect()
            }
            Self::Judge(level, states) => {
                let behavior = behavior_of(&level);
                let Ok(game) = Game::new(*level, &behavior) else { return Vec::new() };
                let Verdicts { any, ghost, straight } = Verdicts::new(&game, budget(states), watch);
                vec![any, ghost, straight]
            }
        }
    }
}
