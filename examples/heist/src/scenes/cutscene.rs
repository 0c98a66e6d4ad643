//! A cutscene sends a guard to a mark, and hands him back.

use watchkeep::{AgentDef, Behavior, Event, Vec2, Waypoint};

use super::BASE;
use crate::game::tile;
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let route = [tile(2, 11), tile(21, 11)].map(Waypoint::new);
    let guard = game.spawn(AgentDef::new(&Behavior::guard(), tile(2, 11)).with_route(route))?;
    game.run(2.0)?;

    let (world, mark) = (&mut game.world, Vec2::new(390.0, 100.0));
    world.send_agent(guard, mark)?;

    game.run_until(10.0, |game| {
        let events = &game.events;
        let is_on_his_mark = events
            .iter()
            .any(|event| matches!(event, Event::Arrived { agent, .. } if *agent == guard));
        Ok(is_on_his_mark)
    })?;
    game.world.make_noise(tile(9, 1))?;
    game.run(2.0)?;
    assert!((game.agent(guard).position() - mark).length() < 1.0);

    let world = &mut game.world;
    world.release_agent(guard)?;

    // He checks the noise first, and then takes up his route where he left it.
    game.run_until(5.0, |game| Ok((game.agent(guard).position() - tile(9, 1)).length() < 32.0))?;
    game.run_until(20.0, |game| Ok((game.agent(guard).position() - tile(21, 11)).length() < 32.0))?;
    Ok(game)
}
