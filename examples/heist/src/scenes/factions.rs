//! Two factions fight. Nobody is mirrored as a target, and each shot says at whom it is aimed.

use watchkeep::{AgentDef, Behavior, Event, Relation, Subject};

use super::BASE;
use super::animation::Animations;
use crate::game::tile;
use crate::{Game, Mode, Result};

const RED: u32 = 1;
const BLUE: u32 = 2;

pub fn play(mode: Mode) -> Result<Game> {
    let (mut game, behavior) = (
        Game::new(&BASE, mode)?,
        Behavior::from_toml(include_str!("../../behaviors/fighter.toml"))?,
    );
    for (team, name, x, count) in [(RED, "Red", 2, 3), (BLUE, "Blue", 21, 2)] {
        for number in 0..count {
            let def = AgentDef::new(&behavior, tile(x, 7 + 2 * number))
                .with_place("objective", tile(12, 9));
            let tag = u64::from(100 * team) + number as u64;
            game.spawn(def.with_team(team).with_name(format!("{name} {number}")).with_tag(tag))?;
        }
    }
    let world = &mut game.world;
    world.set_relation(RED, BLUE, Relation::Hostile)?;

    let (mut animations, mut reloads) = (Animations::default(), 0);
    game.run_until(30.0, |game| {
        let (world, events) = (&mut game.world, &game.events);
        for event in events {
            if let Event::TaskStarted { args, target: Some(Subject::Agent(victim)), .. } = event
                && let Some(damage) = args.number("damage")
            {
                let health = world.agent(*victim)?.signal("health").unwrap_or(0.0) - damage;
                world.set_agent_signal(*victim, "health", health)?;
                world.set_agent_enabled(*victim, health > 0.0)?;
            }
        }
        for event in events {
            let Event::TaskStarted { agent, name, target, .. } = event else { continue };
            let victim = target.and_then(Subject::agent).ok_or("a task has no target")?;
            assert_ne!(world.agent(*agent)?.team(), world.agent(victim)?.team());
            reloads += u32::from(&**name == "reload");
        }
        animations.update(world, events)?;
        Ok(world.agents().all(|agent| agent.team() == RED || !agent.is_enabled()))
    })?;
    game.run_until(5.0, |game| {
        animations.update(&mut game.world, &game.events)?;
        Ok(game.world.agents().all(|agent| !agent.is_enabled() || agent.state() == "advance"))
    })?;
    assert!(reloads > 0 && game.world.agents().any(|agent| agent.is_enabled()));
    Ok(game)
}
