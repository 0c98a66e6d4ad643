//! The stealth game's turns, as the solver sees them.

use std::cell::RefCell;

use watchkeep::{Behavior, Direction};
use watchkeep_solver::{CoarseHashes, Outcome as Ending, Solver};

use super::estimate::Estimate;
use super::hashes::coarse_hashes;
use super::{Question, replay};
use crate::sentry::{Game, Move, Outcome};

pub(super) struct Turns {
    pub question: Question,
    estimate: RefCell<Estimate>,
    /// Whether he only ever steps along a shortest way to the gem.
    is_straight: bool,
}

impl Turns {
    pub fn new(game: &Game, question: Question) -> Self {
        Self { is_straight: false, ..Self::straight(game, question, 1) }
    }

    /// `door_steps` is what passing a shut door counts for.
    pub fn straight(game: &Game, question: Question, door_steps: u32) -> Self {
        let estimate = Estimate::new(game, question.max_bytes / 8, door_steps).into();
        Self { question, estimate, is_straight: true }
    }

    /// Whether it had no room to work out the ways that fetch keys.
    pub fn has_ignored_locks(&self) -> bool {
        self.estimate.borrow().is_rough
    }
}

impl watchkeep_solver::Game for Turns {
    type State = Game;
    type Move = Move;

    fn moves(&self, game: &Game, moves: &mut Vec<Move>) {
        let leads_on = |action| self.estimate.borrow_mut().leads_on(game, action);
        moves.extend(choices(game).filter(|&action| !self.is_straight || leads_on(action)));
    }

    fn play(&self, game: &mut Game, &action: &Move) -> u32 {
        game.play(action);
        1
    }

    fn outcome(&self, game: &Game) -> Ending {
        match game.outcome() {
            Outcome::Lost => Ending::Lost,
            _ if self.question.ghost && game.is_alarmed() => Ending::Lost,
            _ if game.is_outcome_unknown() => Ending::Unknown,
            Outcome::Won => Ending::Won,
            Outcome::Playing => Ending::Playing,
        }
    }

    fn exact_hash(&self, game: &Game) -> Option<u128> {
        Some(game.situation())
    }

    fn lower_bound(&self, game: &Game) -> Option<u32> {
        self.estimate.borrow_mut().at_least(game)
    }

    fn estimate(&self, game: &Game) -> u32 {
        self.estimate.borrow_mut().likely(game).unwrap_or(u32::MAX)
    }

    fn coarse_hashes(&self, game: &Game) -> Option<CoarseHashes> {
        Some(coarse_hashes(game))
    }

    fn state_bytes(&self, game: &Game) -> usize {
        size_of::<Game>() + Solver::state_bytes_for(game.world())
    }

    /// Classic sentries know nothing of each other, so leaving some out only makes the game easier.
    /// It begins with none, and adds the one who spoils each win. Doors and links break this: one
    /// sentry leaves a door open for another, or makes him wait at a link. So do chests, which one may
    /// open for all to see, and dogs, who keep out of each other's way.
    fn relax(&self, game: &Game, failure: Option<(&Game, &[Move])>) -> Option<Game> {
        let Some((relaxed, moves)) = failure else {
            let are_apart = game.doors().next().is_none()
                && game.level().links().is_empty()
                && !game.has_chests_or_dogs()
                && game.behavior() == Behavior::sentry();
            return are_apart.then(|| game.with_only(|_| false));
        };
        let is_heeded = |id| relaxed.world().agent(id).is_ok();
        let spoilers = replay(game, moves, self.question.ghost).err()?;
        let spoiler = spoilers.into_iter().find(|&id| !is_heeded(id))?;
        Some(game.with_only(|id| id == spoiler || is_heeded(id)))
    }
}

/// Every move but those that come to the same as waiting. Of equals, the last is tried first.
fn choices(game: &Game) -> impl Iterator<Item = Move> + use<> {
    let beside = |way| game.location().step(way);
    let ways = Direction::ALL
        .map(|way| Some(way).filter(|&way| !game.floor().grid().is_wall(beside(way).cell)));
    let is_by_a_door = Direction::ALL
        .into_iter()
        .any(|way| game.door(beside(way)).is_some_and(|door| door.is_open()));
    let throws = ways.into_iter().flatten().map(Move::Throw).take(if game.thief().pebbles > 0 {
        4
    } else {
        0
    });
    throws
        .chain(is_by_a_door.then_some(Move::CloseDoors))
        .chain(game.usable().ok().map(|_| Move::Use))
        .chain([Move::Wait])
        .chain(game.heads_for(Move::TakeLink).map(|_| Move::TakeLink))
        .chain(ways.into_iter().flatten().map(Move::Step))
}
