//! The player saves as a guard turns toward a noise, is found, and loads the save to get away.

use watchkeep::{AgentDef, Behavior, TargetId, World};

use super::BASE;
use crate::game::tile;
use crate::{Game, Mode, Result};

fn save(world: &World, player: TargetId) -> Result<Vec<u8>> {
    let attachment = player.to_bits().to_le_bytes();
    Ok(world.save(&attachment)?)
}

fn load(bytes: &[u8]) -> Result<(World, TargetId)> {
    let (mut world, attachment) = World::load(bytes)?;
    let player = TargetId::from_bits(u64::from_le_bytes(attachment[..].try_into()?));
    world.prepare();
    Ok((world, player))
}

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let behavior = Behavior::from_toml(include_str!("../../behaviors/keen.toml"))?;
    let guard = game.spawn(AgentDef::new(&behavior, tile(9, 7)))?;
    let player = game.world.add_target(tile(9, 3))?;
    game.world.make_noise(tile(9, 3))?;
    game.run(0.2)?;

    let (bytes, checksum) = (save(&game.world, player)?, game.world.checksum());
    game.run_until(10.0, |game| Ok(game.agent(guard).state() == "chase"))?;

    let (world, player) = load(&bytes)?;
    assert_eq!((world.checksum(), world.agent(guard)?.state()), (checksum, "notice"));
    game.world = world;
    game.place(guard, game.agent(guard).position());
    game.world.start_recording();

    // The guard still remembers the noise, but this time the player has left.
    game.world.set_target_position(player, tile(22, 1))?;
    game.run_until(10.0, |game| Ok(game.agent(guard).state() == "search"))?;
    game.run_until(10.0, |game| Ok(game.agent(guard).state() == "patrol"))?;
    Ok(game)
}
