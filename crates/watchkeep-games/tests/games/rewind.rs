//! Going back a few turns and playing them again must change nothing.

use std::rc::Rc;

use watchkeep_games::builtin::LEVELS;
use watchkeep_games::sentry::{Game, Move, parse_moves};

use crate::builtin::HUNTED_WIN;
use crate::scenarios::{self, CLASSIC_LEVEL, CLASSIC_WIN};
use crate::support::{builtin, start};

const REWIND: usize = 4;

/// After every turn, restores an earlier clone and replays. Gives the first turn that differs.
fn first_divergence<S: Clone>(
    mut live: S,
    moves: &str,
    play: impl Fn(&mut S, Move) -> u64,
) -> Option<usize> {
    let moves = parse_moves(moves).unwrap();
    let (mut saves, mut checksums) = (Vec::new(), Vec::new());
    for (turn, &action) in moves.iter().enumerate() {
        saves.push(live.clone());
        checksums.push(play(&mut live, action));

        let from = turn.saturating_sub(REWIND);
        live.clone_from(&saves[from]);
        if let Some(replayed) = (from..=turn).find(|&t| play(&mut live, moves[t]) != checksums[t]) {
            return Some(replayed + 1);
        }
    }
    None
}

fn play(game: &mut Game, action: Move) -> u64 {
    game.play(action);
    game.checksum()
}

/// Each level with its moves.
pub fn every_scenario() -> impl Iterator<Item = (&'static str, &'static str)> {
    let scripted = scenarios::ALL.iter().map(|scenario| (scenario.level, scenario.moves));
    let campaign = LEVELS.iter().map(|level| (level.text, level.solution));
    scripted
        .chain(campaign)
        .chain(crate::tricks::scenarios())
        .chain([(CLASSIC_LEVEL, CLASSIC_WIN), (builtin("hunt").text, HUNTED_WIN)])
}

#[test]
fn every_scenario_survives_a_rewind_at_every_turn() {
    for (level, moves) in every_scenario() {
        assert_eq!(first_divergence(start(level), moves, play), None, "{level}");
    }
}

#[test]
fn the_rewind_test_catches_state_that_a_clone_shares() {
    // A player who stumbles at the first creak, noted in a flag that no rewind resets.
    let leaky = (start(CLASSIC_LEVEL), Rc::new(std::cell::Cell::new(false)));
    let diverged = first_divergence(leaky, CLASSIC_WIN, |(game, has_stumbled), action| {
        let creaked = game.play(action).is_some_and(|turn| turn.creak().is_some());
        if creaked && !has_stumbled.replace(true) {
            game.play(Move::Wait);
        }
        game.checksum()
    });
    assert_eq!(diverged, Some(8));
}
