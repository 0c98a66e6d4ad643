//! A servant's clothes pass in the hall, but not in a private room. Whoever has seen through them is
//! not fooled again, and nor is the mate whom he tells.

use watchkeep::{AgentDef, Behavior, Stat, Subject, Vec2};

use super::BASE;
use crate::game::tile;
use crate::physics::{Body, TILE};
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let behavior = Behavior::from_toml(include_str!("../../behaviors/doorman.toml"))?;
    let west = |x, y| AgentDef::new(&behavior, tile(x, y)).with_facing(Vec2::new(-1.0, 0.0));
    let witness = game.spawn(west(15, 3).with_squad(0).with_radio())?;
    let mate = game.spawn(west(22, 13).with_squad(0).with_radio())?;
    let stranger = game.spawn(west(15, 10))?;
    let mut body = Body::at(tile(8, 10));
    let (player, world) = (game.world.add_target(body.position)?, &mut game.world);
    world.set_agent_scale(mate, Stat::Speed, 0.2)?;

    world.add_zone("public", Vec2::new(0.0, 6.0 * TILE), Vec2::new(24.0 * TILE, 15.0 * TILE))?;
    world.set_target_kind(player, "servant")?;

    for goal in [tile(13, 10), tile(11, 7)] {
        game.run_until(5.0, |game| game.walk(&mut body, player, goal, 2.0 * TILE))?;
    }
    assert!(game.world.agents().all(|guard| guard.suspicion() == Some(0.0)));
    game.run_until(5.0, |game| game.walk(&mut body, player, tile(11, 3), 2.0 * TILE))?;
    game.run_until(3.0, |game| Ok(game.agent(witness).state() == "chase"))?;
    game.run_until(5.0, |game| game.walk(&mut body, player, tile(11, 10), 5.0 * TILE))?;
    game.run(1.0)?;

    assert!(game.agent(witness).target().is_some_and(|target| target.is_in_sight));
    assert!(game.agent(mate).has_recognized(Subject::Target(player), "servant"));
    assert_eq!(game.agent(stranger).state(), "patrol");
    Ok(game)
}
