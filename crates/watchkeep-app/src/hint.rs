//! A way to win from where the player stands, which lasts for as long as he follows it.

use watchkeep_games::sentry::{Game, Move, Stealth, Use};
use watchkeep_games::solver::{Answer, Verdict};

use crate::background::{Background, Job};
use crate::words::counted;

#[derive(Default)]
pub enum Hint {
    #[default]
    Unasked,
    Thinking(Background, Stealth),
    Plan {
        moves: Vec<Move>,
        /// How it wins, as words that end a sentence.
        manner: &'static str,
    },
    /// With a sentence that says why the search did not run.
    Failed(&'static str),
    Hopeless {
        is_proven: bool,
    },
}

impl Hint {
    pub fn ask(game: &Game) -> Self {
        Self::Thinking(Background::start(Job::Hint(game.clone().into())), game.stealth())
    }

    fn of(mut answers: Vec<Answer>, stealth: Stealth) -> Self {
        match answers.pop().map(|answer| answer.verdict) {
            Some(Verdict::Solved(moves)) => {
                let manner = match stealth {
                    _ if !answers.is_empty() => "in a race",
                    Stealth::Unseen => "unseen",
                    Stealth::Seen | Stealth::Unknown => "with no new alarm",
                };
                Self::Plan { moves, manner }
            }
            verdict => Self::Hopeless { is_proven: verdict == Some(Verdict::Unsolvable) },
        }
    }

    /// Takes in the answer if it has come, and gives whether it is still awaited.
    pub fn is_awaited(&mut self) -> bool {
        if let Self::Thinking(search, stealth) = self
            && let Some(result) = search.result()
        {
            let stealth = *stealth;
            *self = result.map_or_else(Self::Failed, |reply| Self::of(reply.answers, stealth));
        }
        matches!(self, Self::Thinking(..))
    }

    pub fn is_asked(&self) -> bool {
        !matches!(self, Self::Unasked)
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

    pub fn words(&self, game: &Game) -> Option<String> {
        let way = |way| format!("{way:?}").to_lowercase();
        Some(match self {
            Self::Unasked => return None,
            Self::Thinking(..) => "Looking for a way…".into(),
            Self::Failed(cause) => format!("No hint. {cause}"),
            Self::Hopeless { is_proven: true } => "There is no way to win from here.".into(),
            Self::Hopeless { is_proven: false } => {
                "No way was found from here, though there may be one.".into()
            }
            Self::Plan { moves, manner } => {
                let times = moves.iter().take_while(|&&action| action == moves[0]).count();
                let deed = match *moves.first()? {
                    Move::Wait => format!("wait {}", counted(times, "turn")),
                    Move::Step(to) if game.victim(to).is_some() => {
                        format!("go {} to knock the guard out", way(to))
                    }
                    Move::Use => match game.usable() {
                        Ok(Use::PutOut(_)) => "press X to put out the lamp".into(),
                        Ok(Use::ComeOut) => "press X to get out of the chest".into(),
                        _ => "press X to hide in the chest".into(),
                    },
                    Move::Step(to) => format!("go {} for {}", way(to), counted(times, "turn")),
                    Move::Throw(to) => format!("throw a pebble {}", way(to)),
                    Move::CloseDoors => "close the door".into(),
                    Move::TakeLink => "press F to take the way under your feet".into(),
                };
                format!(
                    "Hint: {deed}. That way wins in {}, {manner}.",
                    counted(moves.len(), "turn")
                )
            }
        })
    }
}
