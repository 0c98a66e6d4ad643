//! Two of three guards meet for a talk, face to face.

use watchkeep::{AgentDef, Behavior, SpotDef};

use super::BASE;
use super::animation::Animations;
use crate::game::tile;
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let behavior = Behavior::from_toml(include_str!("../../behaviors/gossip.toml"))?;
    for position in [tile(3, 3), tile(15, 10), tile(20, 3)] {
        game.spawn(AgentDef::new(&behavior, position))?;
    }
    let world = &mut game.world;
    world
        .add_spot(SpotDef::new("chat", tile(10, 8)).with_partner(tile(12, 8)).with_task("talk"))?;

    let (mut animations, mut have_talked) = (Animations::default(), false);
    game.run_until(15.0, |game| {
        animations.update(&mut game.world, &game.events)?;
        match Vec::from_iter(game.world.agents().filter(|guard| guard.task().is_some()))[..] {
            [] => return Ok(have_talked && game.world.agents().all(|guard| guard.spot().is_none())),
            [one, other] => {
                let way = other.position() - one.position();
                let turns = [one.intent().facing, -other.intent().facing]
                    .map(|it| (it - way / way.length()).length());
                have_talked |= turns.iter().all(|&turn| turn < 0.1);
            }
            _ => panic!("it takes two to talk"),
        }
        Ok(false)
    })?;
    Ok(game)
}
