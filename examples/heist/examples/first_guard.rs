//! The guide's first guard. It patrols, checks a noise, and finds the player.

use watchkeep::{AgentDef, Behavior, Event, Grid, Vec2, Waypoint, World, WorldDef};

const TICK_SECONDS: f32 = 1.0 / 60.0;

/// The centre of a tile, in pixels.
fn tile(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * 32.0
}

/// Public so that a test can compare what it prints with the guide.
pub fn main() -> Result<(), watchkeep::Error> {
    // 1. Build the map: two rooms, and a wall between them with a gap at x = 7.
    let grid = Grid::from_walls(12, 7, |cell| cell.y == 3 && cell.x != 7)?;
    let def = WorldDef::new(grid).with_cell_size(32.0).with_tick_seconds(TICK_SECONDS);
    let mut world = World::new(def)?;

    // 2. Add a guard to the upper room, and the player to the lower one.
    let mut position = tile(1, 1);
    let route = [tile(10, 1), tile(1, 1)].map(Waypoint::new);
    let guard = world.add_agent(AgentDef::new(&Behavior::guard(), position).with_route(route))?;
    let player_position = tile(10, 4);
    let player = world.add_target(player_position)?;

    for tick in 0..300 {
        // 3. Report what happened in your game.
        world.set_agent_position(guard, position)?;
        world.set_target_position(player, player_position)?;
        if tick == 120 {
            world.make_noise(player_position)?;
        }

        // 4. Let the agents sense and think.
        world.step();

        // 5. React to the events, and move the guard as it asks.
        for event in world.events() {
            if let Event::StateChanged { to, .. } = event {
                println!("{:.1} s: {to}", tick as f32 * TICK_SECONDS);
            }
        }
        position += world.agent(guard)?.intent().velocity * TICK_SECONDS;
    }
    Ok(())
}
