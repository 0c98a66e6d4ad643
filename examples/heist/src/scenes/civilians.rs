//! A cook at work sees the player, runs away, and fetches a guard.

use watchkeep::{AgentDef, Behavior, SpotDef, Vec2};

use super::BASE;
use crate::game::tile;
use crate::physics::TILE;
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let guard = game.spawn(AgentDef::new(&Behavior::guard(), tile(21, 12)).with_kind("guard"))?;
    let cook = AgentDef::new(&Behavior::civilian(), tile(2, 3)).with_place("guard", tile(20, 10));
    let cook = game.spawn(cook)?;
    let stove = SpotDef::new("work", tile(4, 3)).with_facing(Vec2::new(0.0, -1.0));
    game.world.add_spot(stove.with_task("stir"))?;

    game.run_until(12.0, |game| Ok(game.agent(cook).task().is_some()))?;
    game.run(1.0)?;
    let player = game.world.add_target(tile(3, 1))?;
    game.run_until(2.0, |game| Ok(game.agent(cook).state() == "flee"))?;
    assert!(game.agent(cook).task().is_none() && game.agent(cook).spot().is_none());
    game.run_until(15.0, |game| {
        assert!((game.agent(cook).position() - tile(3, 1)).length() > 2.0 * TILE);
        Ok(game.agent(guard).state() != "patrol")
    })?;
    assert!((game.agent(cook).position() - game.agent(guard).position()).length() < 3.5 * TILE);
    game.run_until(15.0, |game| Ok(game.agent(guard).last_seen(player).is_some()))?;
    assert_eq!(game.agent(cook).state(), "cower");
    Ok(game)
}
