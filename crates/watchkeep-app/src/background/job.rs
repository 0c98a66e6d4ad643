//! The searches that can be asked for, and what they give.

use watchkeep_games::history::{History, last_chance};
use watchkeep_games::sentry::{Game, Move, behavior_of};
use watchkeep_games::solver::report::Verdicts;
use watchkeep_games::solver::{Answer, Question, Verdict, Watch, find_a_win};
use watchkeep_levels::Level;

const BYTES: usize = 256 << 20;
/// A second or two of searching.
const HINT_STATES: usize = 60_000;
/// For each of a few searches.
const LAST_CHANCE_STATES: usize = 15_000;

pub enum Job {
    /// Its answers are about a ghost's win, and if there is none, about any.
    Hint(Box<Game>),
    /// Within so many states each. Its answers are those of [`Verdicts`], in order.
    Judge(Box<Level>, usize),
    /// Its reply is the tick of a lost game from which playing on could still save the thief.
    LastChance(Box<History>),
}

#[derive(Default)]
pub struct Reply {
    pub answers: Vec<Answer>,
    pub tick: Option<u64>,
}

impl Job {
    pub(super) fn run(self, watch: Watch<'_>) -> Reply {
        let budget = |max_states| Question { max_states, max_bytes: BYTES, ..Question::ANY_WIN };
        let mut reply = Reply::default();
        match self {
            Self::Hint(game) => {
                for ghost in [true, false] {
                    let mut answer =
                        find_a_win(&game, Question { ghost, ..budget(HINT_STATES) }, watch);
                    if let Verdict::Solved(moves) = &mut answer.verdict {
                        wait_in_place_of_refused_moves(&game, moves);
                        reply.answers.push(answer);
                        break;
                    }
                    reply.answers.push(answer);
                }
            }
            Self::Judge(level, states) => {
                let behavior = behavior_of(&level);
                let Ok(game) = Game::new(*level, &behavior) else { return reply };
                let Verdicts { any, ghost, straight } = Verdicts::new(&game, budget(states), watch);
                reply.answers = vec![any, ghost, straight];
            }
            Self::LastChance(history) => {
                reply.tick = last_chance(&history, budget(LAST_CHANCE_STATES), watch);
            }
        }
        reply
    }
}

/// The solver may pass a turn by throwing at a shut door, say, which a player is not allowed to do.
fn wait_in_place_of_refused_moves(game: &Game, moves: &mut [Move]) {
    let mut game = game.clone();
    for action in moves {
        if game.refusal(*action).is_some() {
            *action = Move::Wait;
        }
        game.play(*action);
    }
}
