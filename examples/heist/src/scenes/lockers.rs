//! The player is seen, runs off, and hides in one of five lockers. Hunters open them.

use watchkeep::{AgentDef, Behavior, Event, SpotDef, Vec2};

use super::BASE;
use crate::game::tile;
use crate::physics::{Body, TILE};
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    for y in [11, 13] {
        let guard = AgentDef::new(&Behavior::guard(), tile(4, y)).with_squad(0).with_radio();
        game.spawn(guard.with_facing(Vec2::new(1.0, -0.3)))?;
    }
    let (world, mut lockers) = (&mut game.world, Vec::new());
    for position in [tile(17, 1), tile(22, 1), tile(1, 1), tile(8, 1), tile(15, 1)] {
        let locker = SpotDef::new("locker", position).with_facing(Vec2::new(0.0, -1.0));
        lockers.push(world.add_spot(locker.hiding_place(1.0))?);
    }
    let mut body = Body::at(tile(10, 10));
    let player = world.add_target(body.position)?;
    game.run_until(5.0, |game| Ok(game.world.agents().any(|guard| guard.state() == "chase")))?;
    for goal in [tile(15, 7), tile(19, 6), tile(20, 4), tile(22, 1)] {
        game.run_until(5.0, |game| game.walk(&mut body, player, goal, 7.0 * TILE))?;
    }

    let world = &mut game.world;
    world.set_target_hiding(player, Some(lockers[1]))?;

    let mut opened = Vec::new();
    game.run_until(20.0, |game| {
        for event in &game.events {
            if let Event::HidingPlaceOpened { spot, found, .. } = *event {
                opened.push((spot, found));
            }
        }
        assert!(
            game.world
                .agents()
                .all(|it| it.last_seen(player).is_none_or(|it| it.hiding_place.is_none()))
        );
        Ok(game.world.target_hiding_place(player).is_none())
    })?;
    assert!(
        opened.contains(&(lockers[1], Some(player))) && !opened.contains(&(lockers[2], None)),
        "{opened:?}"
    );
    game.run_until(1.0, |game| Ok(game.world.agents().any(|guard| guard.state() == "chase")))?;
    Ok(game)
}
