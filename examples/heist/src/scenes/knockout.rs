//! The player knocks a soldier out and drags him away. A mate finds him, and wakes him.

use watchkeep::{AgentDef, Behavior, Event, Subject, Vec2, Waypoint};

use super::BASE;
use super::animation::Animations;
use crate::game::tile;
use crate::physics::TILE;
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let victim = game.spawn(AgentDef::new(&Behavior::soldier(), tile(3, 7)).with_name("Otto"))?;
    let route = [Waypoint::new(tile(21, 2)).with_pause(4.0), Waypoint::new(tile(3, 3))];
    let mate = game.spawn(AgentDef::new(&Behavior::soldier(), tile(21, 2)).with_route(route))?;
    game.run(0.5)?;

    let world = &mut game.world;
    world.set_agent_enabled(victim, false)?;
    world.set_agent_kind(victim, "body")?;
    for step in 0..=100 {
        game.place(victim, tile(3, 7) - Vec2::new(0.0, 0.05 * TILE) * step as f32);
        game.tick()?;
    }

    let mut animations = Animations::default();
    game.run_until(25.0, |game| {
        let (world, events) = (&mut game.world, &game.events);
        for event in events {
            if let Event::TaskStarted { name, target: Some(Subject::Agent(mate)), .. } = event
                && &**name == "wake"
            {
                world.set_agent_enabled(*mate, true)?;
                world.set_agent_kind(*mate, "")?;
            }
        }
        assert!(world.agents().all(|soldier| !soldier.is_in_state("combat")));
        animations.update(world, events)?;
        Ok(game.agent(victim).is_enabled())
    })?;
    assert!((game.agent(mate).position() - tile(3, 2)).length() < 1.6 * TILE);
    game.run_until(10.0, |game| {
        animations.update(&mut game.world, &game.events)?;
        let is_back = (game.agent(victim).position() - tile(3, 7)).length() < TILE / 4.0;
        Ok(is_back && game.world.agents().all(|soldier| soldier.state() == "on_edge"))
    })?;
    Ok(game)
}
