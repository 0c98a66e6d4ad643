//! A host that owns its bodies and moves them in pixels, as a game with physics would.
//!
//! Run it with `cargo run -p watchkeep --example continuous`.

use watchkeep::{AgentDef, Behavior, Cell, Error, Event, Grid, Vec2, World, WorldDef};

const MAP: [&str; 5] = [
    "..........", // The guard's post is at the top left.
    ".########.",
    ".#......#.",
    ".#.######.",
    "..........",
];
const PIXELS_PER_CELL: f32 = 32.0;
const TICK_SECONDS: f32 = 1.0 / 60.0;

fn main() -> Result<(), Error> {
    let grid = Grid::from_walls(10, 5, |c| MAP[c.y as usize].as_bytes()[c.x as usize] == b'#')?;
    let def = WorldDef::new(grid).with_cell_size(PIXELS_PER_CELL).with_tick_seconds(TICK_SECONDS);
    let mut world = World::new(def)?;

    let mut body = Vec2::new(16.0, 16.0);
    let alarm = world.cell_center(Cell::new(9, 0));
    let guard = AgentDef::new(&Behavior::sentry(), body).with_place("alarm", alarm);
    let guard = world.add_agent(guard)?;

    // A thief in the dead end knocks something over.
    let thief = Vec2::new(240.0, 80.0);
    world.add_target(thief)?;
    world.make_noise(thief)?;

    for tick in 1..=60 * 9 {
        world.step();
        for event in world.events() {
            if let Event::StateChanged { to, .. } = event {
                println!("tick {tick:3}: the guard enters \"{to}\"");
            }
        }

        // Your physics goes here: it may slow the body, or shove it somewhere else.
        body += world.agent(guard)?.intent().velocity * TICK_SECONDS;
        world.set_agent_position(guard, body)?;

        if tick % 45 == 0 {
            println!("tick {tick:3}: at ({:5.1}, {:5.1}) px", body.x, body.y);
        }
    }
    Ok(())
}
