//! An archer keeps his distance from the player, and never turns his back.

use watchkeep::{AgentDef, Behavior, Vec2};

use super::BASE;
use crate::game::tile;
use crate::physics::{Body, TILE};
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let behavior = Behavior::from_toml(include_str!("../../behaviors/archer.toml"))?;
    let archer =
        game.spawn(AgentDef::new(&behavior, tile(9, 10)).with_facing(Vec2::new(-1.0, 0.0)))?;
    let mut player = Body::at(tile(4, 10));
    let target = game.world.add_target(player.position)?;

    // The player walks at him, and away again.
    for goal in [tile(16, 10), tile(3, 10)] {
        game.run_until(10.0, |game| {
            let is_there = game.walk(&mut player, target, goal, 2.0 * TILE)?;
            let (archer, facing) =
                (game.agent(archer).position(), game.agent(archer).intent().facing);
            let offset = player.position - archer;
            assert!((3.5 * TILE..6.5 * TILE).contains(&offset.length()));
            assert!((offset / offset.length() - facing).length() < 0.05);
            Ok(is_there)
        })?;
    }
    Ok(game)
}
