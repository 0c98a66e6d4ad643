//! A thief who is seen runs upstairs and hides. The squad follows him there, and finds him.

use watchkeep::{AgentDef, Behavior, Cell, Event, FloorId, Link, Vec2};

use super::BASE;
use crate::game::{grid, tile};
use crate::physics::{Body, TILE};
use crate::{Game, Mode, Result};

const ATTIC: [&str; 9] = [
    "################",
    "#....#....#....#",
    "#....#....#....#",
    "#..............#",
    "#....#....#....#",
    "###.########.###",
    "#......#.......#",
    "#......#.......#",
    "################",
];

pub fn play(mode: Mode) -> Result<Game> {
    let mut game = Game::new(&BASE, mode)?;
    let world = &mut game.world;

    let attic = world.add_floor(grid(&ATTIC)?)?;
    let stairs =
        Link::new(Cell::new(22, 13), Cell::new(1, 1)).between_floors(FloorId::GROUND, attic);
    world.add_link(stairs.with_kind("stairs"))?;

    let (mut body, thief) = (Body::at(tile(13, 10)), world.add_target(tile(13, 10))?);
    for y in [7, 10, 11] {
        let guard = AgentDef::new(&Behavior::guard(), tile(9, y)).with_facing(Vec2::new(1.0, 0.0));
        game.spawn(guard.with_squad(0).with_radio())?;
    }
    game.run_until(3.0, |game| Ok(game.world.agents().any(|guard| guard.state() == "chase")))?;
    game.run_until(4.0, |game| game.walk(&mut body, thief, tile(22, 13), 8.0 * TILE))?;

    body = Body::at(tile(1, 1));
    game.world.on_floor(attic)?.set_target_position(thief, body.position)?;
    let mut route = vec![tile(8, 7), tile(12, 6), tile(12, 3), tile(3, 3)];
    game.run_until(20.0, |game| {
        carry(game)?;
        if let Some(&goal) = route.last()
            && game.walk(&mut body, thief, goal, 6.0 * TILE)?
        {
            route.pop();
        }
        let mut targets = game.world.agents().filter_map(|guard| guard.target());
        Ok(route.is_empty() && targets.any(|it| it.is_in_sight && it.floor == attic))
    })?;
    Ok(game)
}

fn carry(game: &mut Game) -> Result {
    for event in game.events.clone() {
        if let Event::LinkEntered { agent, exit, floor, .. } = event {
            game.place(agent, exit);
            game.world.on_floor(floor)?.set_agent_position(agent, exit)?;
        }
    }
    Ok(())
}
