//! Finds a win, or proves that there is none, by playing the game's own turns.

mod estimate;
mod likeness;
pub mod report;
mod search;
mod snapshots;
mod walks;

use watchkeep::{AgentId, Behavior};

use crate::sentry::{Game, Mood, Move, Outcome};
use estimate::Estimate;
use search::{End, Search, Style};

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// With moves that have been replayed.
    Solved(Vec<Move>),
    Unsolvable,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Answer {
    pub verdict: Verdict,
    /// No win is shorter.
    pub at_least: u32,
    /// How many were stored, over all searches.
    pub states: usize,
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

/// Each with the percent of the states that it may take. A first exact search settles most levels.
/// Quick ones then find some win, and the exact one goes on to better it or to prove it shortest.
const STAGES: [(Style, usize); 5] = [
    (Style::Exact, 10),
    (Style::Hasty, 10),
    (Style::Roving, 45),
    (Style::Patient, 15),
    (Style::Exact, 100),
];

/// It is told the number of states now and then, and gives whether to go on.
pub type Watch<'a> = &'a mut dyn FnMut(usize) -> bool;

pub fn solve(game: &Game, question: Question, watch: Watch<'_>) -> Answer {
    answer(game, question, &STAGES, 1, watch)
}

/// Whether he wins by walking straight to the gem, fetching keys and opening doors: by some way that
/// is shortest in steps, or else in turns, of which a shut door takes two.
pub fn walk_straight(game: &Game, question: Question, watch: Watch<'_>) -> Answer {
    let mut walk =
        |door_steps| answer(game, question, &[(Style::Straight, 100)], door_steps, watch);
    let by_steps = walk(1);
    if by_steps.moves().is_some() || game.doors().next().is_none() {
        return by_steps;
    }
    let by_turns = walk(2);
    if by_turns.verdict == Verdict::Unsolvable { by_steps } else { by_turns }
}

/// Stops at the first win, which need not be a shortest.
pub fn find_a_win(game: &Game, question: Question, watch: Watch<'_>) -> Answer {
    answer(
        game,
        question,
        &[(Style::Exact, 10), (Style::Hasty, 25), (Style::Roving, 100)],
        1,
        watch,
    )
}

fn answer(
    game: &Game,
    question: Question,
    stages: &[(Style, usize)],
    door_steps: u32,
    watch: Watch<'_>,
) -> Answer {
    let mut solver = Solver {
        game,
        question,
        watch,
        estimate: Estimate::new(game, question.max_bytes / 8, door_steps),
        states: 0,
        at_least: 0,
        heeded: Vec::new(),
        is_stopped: false,
    };
    let verdict = solver.run(stages);
    Answer { verdict, at_least: solver.at_least, states: solver.states }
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
    if game.outcome() == Outcome::Won { Ok(()) } else { Err(Vec::new()) }
}

struct Solver<'a> {
    game: &'a Game,
    question: Question,
    watch: Watch<'a>,
    estimate: Estimate,
    states: usize,
    at_least: u32,
    /// The sentries that have spoilt some plan so far.
    heeded: Vec<AgentId>,
    is_stopped: bool,
}

impl Solver<'_> {
    fn run(&mut self, stages: &[(Style, usize)]) -> Verdict {
        match self.game.outcome() {
            _ if self.question.ghost && self.game.is_alarmed() => return Verdict::Unsolvable,
            Outcome::Lost => return Verdict::Unsolvable,
            Outcome::Won => return Verdict::Solved(Vec::new()),
            Outcome::Playing => {}
        }
        let (mut best, mut paused) = (None::<Vec<Move>>, None);
        for &(style, percent) in stages {
            if style == if best.is_some() { Style::Roving } else { Style::Patient } {
                continue;
            }
            let most = self.question.max_states;
            let until = most
                .min(self.states.saturating_add((most as u128 * percent as u128 / 100) as usize));
            let most_turns =
                best.as_ref().map(|moves| moves.len() as u32 - 1).or(self.question.max_turns);
            if self.is_stopped || most_turns.is_some_and(|most| most < self.at_least) {
                break;
            }
            let mut fresh = None;
            match (
                self.stage(
                    style,
                    if style.is_exact() { &mut paused } else { &mut fresh },
                    until,
                    most_turns,
                ),
                style,
            ) {
                (End::Won(moves), _) => best = Some(moves),
                (End::Exhausted, Style::Straight) if self.estimate.is_rough => {}
                (End::Exhausted, _) if style.is_exact() => {
                    self.at_least = most_turns.map_or(u32::MAX, |most| most.saturating_add(1));
                    return best.map_or(Verdict::Unsolvable, Verdict::Solved);
                }
                (End::Exhausted | End::OutOfRoom, _) => {}
            }
        }
        let is_ruled_out = self.question.max_turns.is_some_and(|most| most < self.at_least);
        best.map_or(
            if is_ruled_out { Verdict::Unsolvable } else { Verdict::Unknown },
            Verdict::Solved,
        )
    }

    /// Classic sentries know nothing of each other, so leaving some out only makes the game easier.
    /// A proof against a few then holds against all, and a win is tried against all. Doors and
    /// links break this: one sentry leaves a door open for another, or makes him wait at a link. So
    /// do chests, which one may open for all to see, and dogs, who keep out of each other's way.
    fn stage(
        &mut self,
        style: Style,
        search: &mut Option<(Search, usize)>,
        until: usize,
        most_turns: Option<u32>,
    ) -> End {
        let are_apart = self.game.doors().next().is_none()
            && self.game.level().links().is_empty()
            && !self.game.has_chests_or_dogs()
            && self.game.behavior() == Behavior::sentry();
        loop {
            let (running, heeded) = search.get_or_insert_with(|| {
                let game = self.game.with_only(|id| !are_apart || self.heeded.contains(&id));
                (Search::new(game, style, self.question), self.heeded.len())
            });
            let (before, stored, heeded) = (self.states, running.states(), *heeded);
            let mut go_on = |states: usize| {
                self.is_stopped = self.is_stopped || !(self.watch)(before + states - stored);
                !self.is_stopped
            };
            let end = running.run(
                &mut self.estimate,
                stored + until.saturating_sub(before),
                most_turns,
                &mut go_on,
            );
            self.states += running.states() - stored;
            if style.is_exact() {
                self.at_least = self.at_least.max(running.at_least());
            }
            let End::Won(moves) = &end else { return end };
            let Err(spoilers) = replay(self.game, moves, self.question.ghost) else { return end };
            match spoilers.into_iter().find(|id| !self.heeded.contains(id)) {
                Some(spoiler) => self.heeded.push(spoiler),
                None if heeded < self.heeded.len() => {}
                None => return End::OutOfRoom,
            }
            *search = None;
        }
    }
}
