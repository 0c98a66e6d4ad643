//! A way to win from where the player stands, which lasts for as long as he follows it.

use watchkeep_games::sentry::{Game, Move};
use watchkeep_games::solver::{Question, Verdict, find_a_win};

use crate::background::Background;
use crate::output::counted;

/// A second or two of searching.
const BUDGET: Question = Question { max_states: 60_000, max_bytes: 256 << 20, ..Question::GHOST };

#[derive(Default)]
pub enum Hint {
    #[default]
    Unasked,
    Thinking(Background<Self>),
    Plan {
        moves: Vec<Move>,
        is_unseen: bool,
    },
    Hopeless {
        is_proven: bool,
    },
}

impl Hint {
    pub fn ask(game: &Game) -> Self {
        let game = game.clone();
        Self::Thinking(Background::start(move |watch| {
            if let Verdict::Solved(moves) = find_a_win(&game, BUDGET, watch).verdict {
                return Self::Plan { moves, is_unseen: true };
            }
            match find_a_win(&game, Question { ghost: false, ..BUDGET }, watch).verdict {
                Verdict::Solved(moves) => Self::Plan { moves, is_unseen: false },
                verdict => Self::Hopeless { is_proven: verdict == Verdict::Unsolvable },
            }
        }))
    }

    /// Takes in the answer if it has come, and gives whether it is still awaited.
    pub fn is_awaited(&mut self) -> bool {
        if let Self::Thinking(search) = self
            && let Some(answer) = search.result()
        {
            *self = answer;
        }
        matches!(self, Self::Thinking(_))
    }

    pub fn follow(&mut self, action: Move) {
        match self {
            Self::Plan { moves, .. } if moves.len() > 1 && moves[0] == action => {
                _ = moves.remove(0)
            }
            _ => *self = Self::Unasked,
        }
    }

    pub fn moves(&self) -> &[Move] {
        if let Self::Plan { moves, .. } = self { moves } else { &[] }
    }

    pub fn words(&self) -> Option<String> {
        let way = |way| format!("{way:?}").to_lowercase();
        Some(match self {
            Self::Unasked => return None,
            Self::Thinking(_) => "Looking for a way…".into(),
            Self::Hopeless { is_proven: true } => "There is no way to win from here.".into(),
            Self::Hopeless { is_proven: false } => {
                "No way was found from here, though there may be one.".into()
            }
            Self::Plan { moves, is_unseen } => {
                let times = moves.iter().take_while(|&&action| action == moves[0]).count();
                let deed = match *moves.first()? {
                    Move::Wait => format!("wait {}", counted(times, "turn")),
                    Move::Step(to) => format!("go {} for {}", way(to), counted(times, "turn")),
                    Move::Throw(to) => format!("throw a pebble {}", way(to)),
                    Move::CloseDoors => "close the door".into(),
                };
                let manner = if *is_unseen { "unseen" } else { "in a race" };
                format!(
                    "Hint: {deed}. That way wins in {}, {manner}.",
                    counted(moves.len(), "turn")
                )
            }
        })
    }
}
