//! Coarse hashes of a game, for searches that take states which look alike for the same.

use watchkeep::Cell;
use watchkeep_levels::Location;
use watchkeep_solver::CoarseHashes;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64, xxh3_64_with_seed};

use crate::sentry::{Game, destination_of, location_of};

/// In cells, each way.
const REGION: i32 = 6;
/// Stacks of places that are deeper look alike.
const LEADS_TOLD_APART: usize = 3;

/// Roughly where the sentries are.
fn whereabouts(game: &Game) -> u64 {
    let region = |Location { floor, cell: Cell { x, y } }| {
        (floor as u64) << 32 | (x / REGION * 4096 + y / REGION) as u64
    };
    game.sentries().fold(0, |all, sentry| {
        (all ^ region(location_of(sentry))).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

pub(super) fn coarse_hashes(game: &Game) -> CoarseHashes {
    let mut sum = Xxh3Default::new();
    let mut add = |Location { floor, cell }, more: u64| {
        [(floor as u64) << 32 | cell.x as u64, cell.y as u64, more]
            .iter()
            .for_each(|part| sum.update(&part.to_le_bytes()))
    };
    let (at, means) = (game.location(), game.thief().pockets() ^ game.tricks_hash());
    add(at, means);
    game.doors().filter(|(_, door)| door.is_open()).for_each(|(at, _)| add(at, 0));
    for sentry in game.sentries() {
        let suspicion = (sentry.suspicion().unwrap_or(0.0) * 4.0) as u64;
        // Guards stand still for many turns, in which he must be able to wait.
        let beat = if sentry.suspicion().is_some() { game.turns() % 8 } else { 0 };
        add(
            location_of(sentry),
            (sentry.leads().len().min(LEADS_TOLD_APART) as u64) << 16 | suspicion << 8 | beat,
        );
        add(destination_of(sentry).unwrap_or_default(), xxh3_64(sentry.state().as_bytes()));
    }
    let place = (at.floor as u64) << 32 | (at.cell.x as u64) << 16 | at.cell.y as u64;
    let player = xxh3_64_with_seed(&place.to_le_bytes(), means);
    CoarseHashes::new(sum.digest128()).with_player(player).with_opponents(whereabouts(game))
}
