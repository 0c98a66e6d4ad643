//! A remote player's noise arrives five ticks late. The game rolls back, and ends as if it had not.

use watchkeep::{AgentDef, AgentId, Behavior, Waypoint, World};

use super::BASE;
use crate::game::tile;
use crate::physics::Body;
use crate::{Game, Mode, Result};

const NOISE_TICK: u64 = 30;

/// A ring of snapshots. Each holds the AI, and the game's own state of the same tick.
struct History(Vec<(World, Body)>);

impl History {
    fn new(world: &World, body: Body) -> Self {
        Self(vec![(world.clone(), body); 8])
    }

    fn keep(&mut self, world: &World, body: Body) {
        let index = world.tick() as usize % self.0.len();
        self.0[index].0.clone_from(world);
        self.0[index].1 = body;
    }

    fn restore(&self, tick: u64, world: &mut World, body: &mut Body) {
        let snapshot = &self.0[tick as usize % self.0.len()];
        world.clone_from(&snapshot.0);
        *body = snapshot.1;
    }
}

fn advance(game: &mut Game, guard: AgentId, body: &mut Body) -> Result {
    game.tick()?;
    body.advance(game.agent(guard).intent().velocity, game.world.grid().ok_or("no grid")?);
    Ok(game.world.set_agent_position(guard, body.position)?)
}

fn play_with_delay(mode: Mode, delay: u64) -> Result<Game> {
    let (mut game, mut body) = (Game::new(&BASE, mode)?, Body::at(tile(2, 7)));
    let route = [tile(21, 7), tile(2, 7)].map(Waypoint::new);
    let guard = AgentDef::new(&Behavior::guard(), body.position).with_route(route);
    let guard = game.world.add_agent(guard)?;

    let mut history = History::new(&game.world, body);
    while game.world.tick() < 120 {
        history.keep(&game.world, body);
        let now = game.world.tick();
        if now == NOISE_TICK + delay {
            history.restore(NOISE_TICK, &mut game.world, &mut body);
            game.world.make_noise(tile(3, 12))?;
            while game.world.tick() < now {
                advance(&mut game, guard, &mut body)?;
                history.keep(&game.world, body);
            }
        }
        advance(&mut game, guard, &mut body)?;
    }
    assert_eq!(game.agent(guard).state(), "investigate");
    Ok(game)
}

pub fn play(mode: Mode) -> Result<Game> {
    let (late, on_time) = (play_with_delay(mode, 5)?, play_with_delay(mode, 0)?);
    assert_eq!(late.world.checksum(), on_time.world.checksum());
    Ok(late)
}
