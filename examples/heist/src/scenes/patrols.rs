//! Twelve guards patrol in three squads. A tip sets one squad hunting, and the others walk on.

use std::collections::BTreeSet;

use watchkeep::{AgentDef, Behavior, Waypoint};

use super::BASE;
use crate::game::tile;
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let rounds = [
        [(2, 2), (5, 2), (8, 11), (2, 11)],
        [(9, 2), (14, 2), (14, 10), (9, 10)],
        [(18, 2), (21, 2), (21, 11), (15, 11)],
    ];
    let rounds = rounds.map(|stops| stops.map(|(x, y)| tile(x, y)));
    for (mut round, squad) in rounds.into_iter().zip(0..) {
        for _ in 0..4 {
            let guard =
                AgentDef::new(&Behavior::guard(), round[0]).with_route(round.map(Waypoint::new));
            game.spawn(guard.with_squad(squad).with_radio())?;
            round.rotate_left(1);
        }
    }

    // Each is sent on to every stop of his round.
    let mut visits = BTreeSet::new();
    game.run_until(20.0, |game| {
        assert!(
            game.world.agents().all(|guard| guard.state() == "patrol" && guard.stuck().is_none())
        );
        visits.extend(game.world.agents().map(|guard| (guard.id(), guard.destination())));
        Ok(visits.len() >= 12 * 4)
    })?;
    game.world.tip_off(1, tile(12, 13))?;
    game.run(1.0)?;
    assert!(
        game.world.agents().all(|guard| (guard.state() == "hunt") == (guard.squad() == Some(1)))
    );
    Ok(game)
}
