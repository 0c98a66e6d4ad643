//! A guard finds a body, and the whole base stays on alert for good.

use watchkeep::{AgentDef, Behavior, Waypoint};

use super::BASE;
use crate::game::tile;
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let (mut game, behavior) =
        (Game::new(&BASE, mode)?, Behavior::from_toml(include_str!("../../behaviors/alert.toml"))?);
    let routes = [[(20, 11), (3, 11)], [(9, 2), (14, 2)], [(18, 2), (21, 3)], [(2, 2), (5, 3)]];
    let mut guards = Vec::new();
    for route in routes.map(|stops| stops.map(|(x, y)| tile(x, y))) {
        let stops = route.map(|at| Waypoint::new(at).with_pause(1.0));
        guards.push(game.spawn(AgentDef::new(&behavior, route[0]).with_route(stops))?);
    }
    game.world.set_agent_place(guards[2], "alert_route", [tile(19, 7), tile(21, 13)])?;
    let victim = game.spawn(AgentDef::new(&behavior, tile(2, 13)).with_name("Otto"))?;
    game.run(1.0)?;

    let world = &mut game.world;
    world.set_agent_enabled(victim, false)?;
    world.set_agent_kind(victim, "body")?;

    game.run_until(10.0, |game| Ok(game.world.signal("alert") == Some(1.0)))?;
    game.run(0.1)?;
    assert!(guards[1..].iter().all(|&id| game.agent(id).state() == "on_edge"));
    game.run_until(10.0, |game| {
        Ok((game.agent(guards[0]).position() - tile(2, 13)).length() < 32.0)
    })?;
    // He passes the body again and again, and does not find it a second time.
    game.run_until(10.0, |game| Ok(game.agent(guards[0]).state() == "on_edge"))?;
    for _ in 0..15 {
        game.run(1.0)?;
        assert!(guards.iter().all(|&id| game.agent(id).state() == "on_edge"));
    }
    assert!(game.agent(guards[2]).cell().y > 5, "he has left his room for the hall");
    Ok(game)
}
