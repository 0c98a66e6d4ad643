//! The player puts a lamp out. Two guards notice, and one of them walks to its switch.

use watchkeep::{AgentDef, Behavior, Event, SpotDef, Vec2};

use super::BASE;
use super::animation::Animations;
use crate::game::tile;
use crate::physics::TILE;
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let behavior = Behavior::from_toml(include_str!("../../behaviors/lamplighter.toml"))?;
    for y in [7, 10] {
        game.spawn(AgentDef::new(&behavior, tile(15, y)).with_facing(Vec2::new(-1.0, 0.0)))?;
    }
    let (world, place, radius) = (&mut game.world, tile(9, 8), 5.0 * TILE);
    world.set_ambient_light(0.0)?;
    let lamp = world.add_lamp(place, radius)?;
    let switch = SpotDef::new("switch", tile(8, 6)).with_facing(Vec2::new(0.0, -1.0));
    let switch = world.add_spot(switch.with_task("relight"))?;

    world.set_lamp(lamp, place, 0.0)?;
    let evidence = world.add_target(place)?;
    world.set_target_kind(evidence, "doused_lamp")?;

    let (mut animations, mut users) = (Animations::default(), Vec::new());
    game.run_until(15.0, |game| {
        let (world, events) = (&mut game.world, &game.events);
        for event in events {
            if matches!(event, Event::TaskStarted { spot, .. } if *spot == Some(switch)) {
                world.set_lamp(lamp, place, radius)?;
                world.remove_target(evidence)?;

                let user = world.agent(event.agent())?;
                assert!((user.position() - tile(8, 6)).length() < TILE / 4.0);
                users.push(user.id());
            }
        }
        animations.update(world, events)?;
        Ok(!users.is_empty() && world.agents().all(|guard| guard.state() == "patrol"))
    })?;
    assert!(users.len() == 1 && game.world.light_at(place)? == 1.0);
    Ok(game)
}
