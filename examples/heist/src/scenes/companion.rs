//! A companion follows the player from room to room, and rests when he does.

use watchkeep::{AgentDef, Behavior, Subject};

use super::BASE;
use crate::game::tile;
use crate::physics::{Body, TILE};
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let companion = game.spawn(AgentDef::new(&Behavior::companion(), tile(2, 1)))?;
    let mut body = Body::at(tile(3, 2));
    let (player, world) = (game.world.add_target(body.position)?, &mut game.world);

    world.set_target_radius(player, 0.4 * TILE)?;
    world.set_target_team(player, Some(0))?;
    world.set_agent_leader(companion, Some(Subject::Target(player)))?;

    // The player also turns back, straight at the companion.
    for goal in [tile(3, 7), tile(11, 7), tile(11, 2), tile(11, 7), tile(20, 7)] {
        game.run_until(5.0, |game| {
            let distance = (game.agent(companion).position() - body.position).length();
            assert!((0.7 * TILE..4.0 * TILE).contains(&distance), "{distance}");
            game.walk(&mut body, player, goal, 3.0 * TILE)
        })?;
    }
    game.run(2.0)?;
    let resting = game.agent(companion).position();
    game.run(2.0)?;
    assert!(
        game.agent(companion).position() == resting
            && (resting - body.position).length() < 2.6 * TILE
    );
    Ok(game)
}
