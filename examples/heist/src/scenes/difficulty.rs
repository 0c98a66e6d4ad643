//! The player raises the difficulty, and a script changes the routes, in the middle of a hunt.

use watchkeep::{AgentDef, Behavior, Stat, Waypoint};

use super::BASE;
use crate::game::tile;
use crate::{Game, Mode, Result};

pub fn play(mode: Mode) -> Result<Game> {
    let (mut game, mut guards) = (Game::new(&BASE, mode)?, Vec::new());
    for x in [2, 4, 6] {
        guards.push(
            game.spawn(AgentDef::new(&Behavior::guard(), tile(x, 13)).with_squad(0).with_radio())?,
        );
    }
    game.world.tip_off(0, tile(19, 7))?;
    game.run(1.0)?;
    let clue = game.agent(guards[0]).clue();

    let vault = [tile(9, 2), tile(14, 3), tile(12, 7)];
    for &guard in &guards {
        let world = &mut game.world;
        world.set_agent_scale(guard, Stat::Sight, 1.5)?;
        world.set_agent_scale(guard, Stat::Speed, 1.2)?;
        world.set_agent_route(guard, vault.map(Waypoint::new))?;
    }

    let mut fastest = 0.0_f32;
    for _ in 0..120 {
        game.tick()?;
        assert!(
            guards
                .iter()
                .all(|&id| game.agent(id).clue() == clue && game.agent(id).state() == "hunt")
        );
        fastest = fastest.max(game.agent(guards[0]).intent().velocity.length());
    }
    assert!((fastest / 32.0 - 6.0).abs() < 0.05, "{fastest}");
    for guard in guards {
        game.run_until(60.0, |game| {
            let guard = game.agent(guard);
            Ok(guard.state() == "patrol" && (guard.position() - vault[1]).length() < 48.0)
        })?;
    }
    Ok(game)
}
