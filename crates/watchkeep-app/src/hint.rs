//! A way to win from where the player stands, which lasts for as long as he follows it.

use watchkeep_games::sentry::{Game, Move};
use watchkeep_games::solver::{Answer, Verdict};

use crate::background::{Background, Job};
use crate::output::counted;

#[derive(Default)]
pub enum Hint {
    #[default]
    Unasked,
    Thinking(Background),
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
        Self::Thinking(Background::start(Job::Hint(game.clone().into())))
    }

    fn of(mut answers: Vec<Answer>) -> Self {
        match answers.pop().map(|answer| answer.verdict) {
            Some(Verdict::Solved(moves)) => Self::Plan { moves, is_unseen: answers.is_empty() },
            verdict => Self::Hopeless { is_proven: verdict == Some(Verdict::Unsolvable) },
        }
    }

    /// Takes in the answer if it has come, and gives whether it is still awaited.
    pub fn is_awaited(&mut self) -> bool {
        if let Self::Thinking(search) = self
            && let Some(answers) = search.result()
        {
            *self = Self::of(answers);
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
