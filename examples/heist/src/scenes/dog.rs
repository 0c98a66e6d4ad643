//! A dog crosses the player's scent, and follows it round two corners.

use watchkeep::{AgentDef, Behavior, Waypoint};

use super::BASE;
use crate::game::tile;
use crate::physics::{Body, TILE};
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let route = [Waypoint::new(tile(2, 2)).with_pause(8.0), Waypoint::new(tile(3, 13))];
    let dog =
        game.spawn_wide(AgentDef::new(&Behavior::dog(), tile(2, 2)).with_route(route), 0.3 * TILE)?;
    let mut body = Body::at(tile(3, 11));
    let player = game.world.add_target(body.position)?;

    for goal in [tile(9, 13), tile(15, 13), tile(21, 11), tile(20, 5), tile(22, 1)] {
        game.run_until(5.0, |game| {
            let world = &mut game.world;
            world.leave_trail("scent", body.position, 30.0)?;
            game.walk(&mut body, player, goal, 4.0 * TILE)
        })?;
    }
    assert_eq!(game.agent(dog).state(), "patrol");
    let mut southmost = 0;
    game.run_until(20.0, |game| {
        southmost = southmost.max(game.agent(dog).cell().y);
        Ok(game.agent(dog).task().is_some_and(|task| &*task.name == "bite"))
    })?;
    // He went the player's way, and not the shortest.
    assert_eq!(southmost, 13);
    Ok(game)
}
