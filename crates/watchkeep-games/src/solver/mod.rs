//! The questions that the stealth game puts to `watchkeep-solver`.

mod estimate;
mod hashes;
pub mod playtest;
pub mod report;
mod turns;
mod walks;

use watchkeep::AgentId;
use watchkeep_solver::{Limit, Solver, Strategy};

use crate::sentry::{Game, Mood, Move, Outcome};
use turns::Turns;

#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// Whether no sentry may ever make sure of the thief.
    pub ghost: bool,
    /// Counted from where the game stands.
    pub max_turns: Option<u32>,
    pub max_states: usize,
    pub max_bytes: usize,
}

impl Question {
    pub const USUAL_STATES: usize = 1_000_000;
    pub const USUAL_MEBIBYTES: usize = 1024;

    pub const ANY_WIN: Self = Self {
        ghost: false,
        max_turns: None,
        max_states: Self::USUAL_STATES,
        max_bytes: Self::USUAL_MEBIBYTES << 20,
    };
    pub const GHOST: Self = Self { ghost: true, ..Self::ANY_WIN };
}

pub type Verdict = watchkeep_solver::SolveStatus<Move>;

#[derive(Clone, Debug)]
pub struct Answer {
    pub verdict: Verdict,
    /// No win is shorter.
    pub at_least: u32,
    /// How many were stored, over all searches.
    pub states: usize,
    /// Why the question is open, if it is.
    pub limit: Option<Limit>,
}

impl Answer {
    pub fn moves(&self) -> Option<&[Move]> {
        if let Verdict::Solved(moves) = &self.verdict { Some(moves) } else { None }
    }

    pub fn is_shortest(&self) -> bool {
        self.moves().is_some_and(|moves| moves.len() <= self.at_least as usize)
    }

    pub fn status(&self) -> &'static str {
        match self.verdict {
            Verdict::Solved(_) => "solved",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Unknown => "unknown",
        }
    }
}

/// It is told the number of states now and then, and gives whether to go on.
pub type Watch<'a> = &'a mut dyn FnMut(usize) -> bool;

pub fn solve(game: &Game, question: Question, watch: Watch<'_>) -> Answer {
    ask(&Turns::new(game, question), game, Strategy::Shortest, watch)
}

/// Whether he wins by walking straight to the gem, fetching keys and opening doors: by some way that
/// is shortest in steps, or else in turns, of which a shut door takes two.
pub fn walk_straight(game: &Game, question: Question, watch: Watch<'_>) -> Answer {
    let mut walk = |door_steps| {
        let turns = Turns::straight(game, question, door_steps);
        let answer = ask(&turns, game, Strategy::Exact, watch);
        if answer.verdict == Verdict::Unsolvable && turns.has_ignored_locks() {
            return Answer { verdict: Verdict::Unknown, limit: Some(Limit::Memory), ..answer };
        }
        answer
    };
    let by_steps = walk(1);
    if by_steps.moves().is_some() || game.doors().next().is_none() {
        return by_steps;
    }
    let by_turns = walk(2);
    if by_turns.verdict == Verdict::Unsolvable { by_steps } else { by_turns }
}

/// Stops at the first win, which need not be a shortest.
pub fn find_a_win(game: &Game, question: Question, watch: Watch<'_>) -> Answer {
    ask(&Turns::new(game, question), game, Strategy::FirstWin, watch)
}

fn ask(turns: &Turns, game: &Game, strategy: Strategy, watch: Watch<'_>) -> Answer {
    let Question { max_turns, max_states, max_bytes, .. } = turns.question;
    let solver = Solver::new().with_max_states(max_states).with_max_bytes(max_bytes);
    let solver = solver.with_strategy(strategy).with_max_cost(max_turns.unwrap_or(u32::MAX));
    let watchkeep_solver::Answer { status, lower_bound, states, limit, .. } =
        solver.solve(turns, game, watch);
    Answer { verdict: status, at_least: lower_bound, states, limit }
}

/// How the moves end, and who made sure of the thief if that or the bell ended them.
pub fn replay(game: &Game, moves: &[Move], ghost: bool) -> Result<(), Vec<AgentId>> {
    let mut game = game.clone();
    for &action in moves {
        game.play(action);
        if game.outcome() == Outcome::Lost || (ghost && game.is_alarmed()) {
            let mut alarmed: Vec<_> =
                game.sentries().filter(|&sentry| Mood::of(sentry) == Mood::Alarmed).collect();
            alarmed.sort_by_key(|sentry| sentry.path().len());
            return Err(alarmed.into_iter().map(|sentry| sentry.id()).collect());
        }
    }
    let is_won = game.outcome() == Outcome::Won && !game.is_outcome_unknown();
    if is_won { Ok(()) } else { Err(Vec::new()) }
}
