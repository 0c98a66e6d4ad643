//! A guard who is two tiles wide takes the wide door, where a thin one takes the near one.

use watchkeep::{AgentDef, Behavior, Waypoint};

use crate::game::tile;
use crate::physics::TILE;
use crate::{Game, Mode, Result};

const HALLS: [&str; 9] = [
    ".......#.......",
    "...............",
    ".......#.......",
    ".......#.......",
    ".......#.......",
    ".......#.......",
    "...............",
    "...............",
    ".......#.......",
];

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&HALLS, mode)?;
    let wide = Behavior::from_toml("version = 1\nextends = 'guard'\nbody = { radius = 0.9 }")?;
    let route = |y| [Waypoint::new(tile(13, y))];
    let brute =
        game.spawn_wide(AgentDef::new(&wide, tile(1, 3)).with_route(route(3)), 0.9 * TILE)?;
    let thin = game.spawn(AgentDef::new(&Behavior::guard(), tile(1, 1)).with_route(route(0)))?;

    game.run_until(10.0, |game| {
        let [brute, thin] = [brute, thin].map(|id| game.agent(id).position());
        assert!((brute - thin).length() > 1.25 * TILE && thin.y < 2.0 * TILE);
        assert!((brute.x - tile(7, 0).x).abs() > TILE / 2.0 || brute.y > 6.0 * TILE);
        Ok((brute - tile(13, 3)).length() < 1.0)
    })?;
    Ok(game)
}
