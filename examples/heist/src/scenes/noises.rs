//! A footstep, a coin, an explosion and a gunshot each get their own reaction.

use watchkeep::{AgentDef, Behavior, Noise};

use super::BASE;
use crate::game::tile;
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let (mut game, behavior) = (
        Game::new(&BASE, mode)?,
        Behavior::from_toml(include_str!("../../behaviors/noises.toml"))?,
    );
    let guard =
        game.spawn(AgentDef::new(&behavior, tile(11, 7)).with_place("shelter", tile(11, 2)))?;
    for (kind, reaction) in [
        ("footstep", "patrol"),
        ("coin", "investigate"),
        ("explosion", "shelter"),
        ("gunshot", "chase"),
    ] {
        let (world, position) = (&mut game.world, tile(15, 10));
        world.make_noise(Noise::new(position).with_kind(kind).with_loudness(2.0))?;

        game.run(0.8)?;
        assert_eq!(game.agent(guard).state(), reaction, "after a {kind}");
        if kind == "explosion" {
            game.run_until(4.0, |game| Ok(game.agent(guard).state() == "investigate"))?;
        }
    }
    Ok(game)
}
