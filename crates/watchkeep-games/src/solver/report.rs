//! What else a designer wants to know of a level.

use watchkeep::{Cell, Direction, Random};
use watchkeep_levels::Location;

use super::{Answer, Question, Verdict, Watch, replay, solve, walk_straight};
use crate::sentry::{Game, Move, Outcome, location_of, watched_cells};

/// A minute of play.
pub const TURNS_WATCHED: u32 = 300;
pub const CLUMSY_GAMES: u32 = 500;
pub const TURNS_A_SLIP: i32 = 20;

/// The three answers that the rest builds on.
#[derive(Clone, Debug)]
pub struct Verdicts {
    pub any: Answer,
    pub ghost: Answer,
    /// For a thief who walks straight to the gem.
    pub straight: Answer,
}

impl Verdicts {
    pub fn new(game: &Game, budget: Question, watch: Watch<'_>) -> Self {
        let straight = walk_straight(game, Question { ghost: false, ..budget }, watch);
        let ghost = solve(game, Question { ghost: true, ..budget }, watch);
        let max_turns = ghost.moves().map(|moves| moves.len() as u32 - 1);
        let mut any = solve(game, Question { ghost: false, max_turns, ..budget }, watch);
        // A ghost's win is a win too.
        if any.moves().is_none() && ghost.moves().is_some() {
            any.verdict = ghost.verdict.clone();
        }
        let mut verdicts = Self { any, ghost, straight };
        verdicts.reconcile(game);
        verdicts
    }

    /// Each search has its own budget, so one may settle what another left open.
    fn reconcile(&mut self, game: &Game) {
        let Self { any, ghost, straight } = self;
        let adopt = |answer: &mut Answer, moves: &[Move]| {
            let is_better = match answer.moves() {
                Some(known) => moves.len() < known.len(),
                None => answer.verdict == Verdict::Unknown,
            };
            if is_better {
                answer.verdict = Verdict::Solved(moves.to_vec());
            }
        };
        straight.moves().into_iter().for_each(|moves| adopt(any, moves));
        let wins = [straight.moves(), any.moves()].into_iter().flatten();
        wins.filter(|moves| replay(game, moves, true).is_ok())
            .for_each(|moves| adopt(ghost, moves));
        if any.verdict == Verdict::Unsolvable {
            (ghost.verdict, straight.verdict) = (Verdict::Unsolvable, Verdict::Unsolvable);
        }
        // An unseen win is a win, so it is no shorter than the shortest.
        ghost.at_least = ghost.at_least.max(any.at_least);
    }

    /// A ghost's if there is one.
    pub fn finest_win(&self) -> Option<&[Move]> {
        self.ghost.moves().or(self.any.moves())
    }
}

/// For each floor, and each of its cells in reading order, the share of turns in which it is watched
/// while all is quiet. It stops once a sentry waits for something that is not modelled.
pub fn heat_map(game: &Game) -> Vec<Vec<f32>> {
    let grids = || game.level().floors().iter().map(|floor| floor.grid());
    let mut turns =
        Vec::from_iter(grids().map(|it| vec![0_u16; (it.width() * it.height()) as usize]));
    let (mut game, mut watched, mut watched_in) = (game.unseen(), Vec::new(), None);
    let mut counted = 0_u16;
    while u32::from(counted) < TURNS_WATCHED && !game.is_outcome_unknown() {
        counted += 1;
        // Sentries who stand still cost one look.
        if watched_in.replace(game.situation()) != watched_in {
            watched.clear();
            for (floor, grid) in grids().enumerate() {
                let last = Cell::new(grid.width() as i32 - 1, grid.height() as i32 - 1);
                let cells = watched_cells(game.world(), game.level(), floor, Cell::default(), last)
                    .into_keys();
                watched.extend(cells.map(|it| (floor, (it.y * (last.x + 1) + it.x) as usize)));
            }
        }
        watched.iter().for_each(|&(floor, index)| turns[floor][index] += 1);
        game.play(Move::Wait);
    }
    let share = |turns| f32::from(turns) / f32::from(counted.max(1));
    turns.into_iter().map(|floor| floor.into_iter().map(share).collect()).collect()
}

/// Each sentry's post, with whether his removal leaves all three answers as they are, if that is known.
pub fn idle_sentries(
    game: &Game,
    verdicts: &Verdicts,
    budget: Question,
    watch: Watch<'_>,
) -> Vec<(Location, Option<bool>)> {
    let budget =
        Question { max_states: budget.max_states / game.sentries().count().max(2), ..budget };
    let mut is_idle = |without: &Game| {
        let straight = walk_straight(without, Question { ghost: false, ..budget }, watch);
        let mut is_sure = ![&straight, &verdicts.straight]
            .iter()
            .any(|answer| answer.verdict == Verdict::Unknown);
        if is_sure && straight.status() != verdicts.straight.status() {
            return Some(false);
        }
        for (ghost, before) in [(true, &verdicts.ghost), (false, &verdicts.any)] {
            // Only a win that was impossible before tells.
            let max_turns =
                (before.verdict != Verdict::Unsolvable).then(|| before.at_least.saturating_sub(1));
            let still_wins = |moves| before.is_shortest() && replay(without, moves, ghost).is_ok();
            let still_holds =
                before.verdict == Verdict::Unsolvable || before.moves().is_some_and(still_wins);
            match solve(without, Question { ghost, max_turns, ..budget }, watch).verdict {
                Verdict::Solved(_) => return Some(false),
                verdict => is_sure &= still_holds && verdict == Verdict::Unsolvable,
            }
        }
        is_sure.then_some(true)
    };
    game.sentries()
        .map(|sentry| (location_of(sentry), is_idle(&game.with_only(|id| id != sentry.id()))))
        .collect()
}

/// The share of games won by a player who follows the plan, but in one turn of twenty hesitates or
/// takes a wrong step and steps back. He never changes his plan. A game whose outcome is unknown
/// is not won.
pub fn clumsy_win_rate(start: &Game, plan: &[Move], seed: u64) -> f64 {
    let mut game = start.clone();
    let cells: Vec<_> = plan.iter().map(|&action| (game.play(action), game.location()).1).collect();
    let wins = |number: &u32| {
        let mut random = Random::new(seed, (*number).into());
        game.clone_from(start);
        for (&action, &cell) in plan.iter().zip(&cells) {
            if random.range(1..=TURNS_A_SLIP) == 1 {
                let (was, slip) =
                    (game.location(), Direction::ALL.get(random.range(0..=7) as usize));
                game.play(slip.map_or(Move::Wait, |&way| Move::Step(way)));
                walk_to(&mut game, was);
            }
            // A door that he meant to open may be open already.
            let is_open = |next| game.door(next).is_some_and(|door| door.is_open());
            let goes_too_far =
                cell == game.location() && game.heads_for(action).is_some_and(is_open);
            game.play(if goes_too_far { Move::Wait } else { action });
            walk_to(&mut game, cell);
        }
        game.outcome() == Outcome::Won && !game.is_outcome_unknown()
    };
    (0..CLUMSY_GAMES).filter(wins).count() as f64 / f64::from(CLUMSY_GAMES)
}

/// If one move takes him there. A door takes a turn more.
fn walk_to(game: &mut Game, goal: Location) {
    for _ in 0..2 {
        let mut moves = Direction::ALL.map(Move::Step).into_iter().chain([Move::TakeLink]);
        if let Some(action) = moves.find(|&action| game.heads_for(action) == Some(goal)) {
            game.play(action);
        }
    }
}
