//! Six guards patrol a keep with doors and dark corners, while the host moves every body in pixels,
//! as a game with physics would. A thief lets himself in and walks through.
//!
//! Run it with `cargo run -p watchkeep --example continuous`.

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, Door, DoorState, Error, Event, Grid, Vec2, Waypoint, World,
    WorldDef,
};

/// `+` is a door, `i` a lamp and `A` an alarm.
const MAP: [&str; 9] = [
    "......#........#......",
    "......+...i....+...i..",
    "......#........#......",
    "###+#######.######+###",
    "......................",
    "A.........i..........A",
    "###+##############+###",
    "..........#...........",
    "..........+.......i...",
];
/// Each guard walks between two cells.
const BEATS: [[(i32, i32); 2]; 6] = [
    [(8, 1), (20, 1)],
    [(20, 2), (8, 0)],
    [(8, 4), (20, 4)],
    [(20, 5), (8, 5)],
    [(13, 8), (18, 5)],
    [(6, 8), (16, 7)],
];
const THIEF_WAY: [(i32, i32); 5] = [(0, 0), (3, 1), (3, 4), (11, 4), (11, 1)];

const PIXELS_PER_CELL: f32 = 32.0;
const TICK_SECONDS: f32 = 1.0 / 60.0;
const TICKS_A_LEG: usize = 180;

fn cells_with(wanted: u8) -> impl Iterator<Item = Cell> {
    let cells =
        (0..MAP.len() as i32).flat_map(|y| (0..MAP[0].len() as i32).map(move |x| Cell::new(x, y)));
    cells.filter(move |cell| MAP[cell.y as usize].as_bytes()[cell.x as usize] == wanted)
}

fn pixels((x, y): (i32, i32)) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * PIXELS_PER_CELL
}

fn build_keep() -> Result<World, Error> {
    let grid = Grid::from_walls(22, 9, |cell| cells_with(b'#').any(|wall| wall == cell))?;
    let mut world = World::new(
        WorldDef::new(grid).with_cell_size(PIXELS_PER_CELL).with_tick_seconds(TICK_SECONDS),
    )?;
    world.set_ambient_light(0.1)?;
    for cell in cells_with(b'i') {
        world.add_lamp(world.cell_center(cell), 5.0 * PIXELS_PER_CELL)?;
    }
    for cell in cells_with(b'+') {
        world.add_door(cell, Door::new(DoorState::Shut))?;
    }
    Ok(world)
}

fn post_guard(
    world: &mut World,
    beat: [(i32, i32); 2],
    number: u64,
) -> Result<(AgentId, Vec2), Error> {
    let (body, route) =
        (pixels(beat[0]), beat.map(|stop| Waypoint::new(pixels(stop)).with_pause(1.6)));
    let mut guard = AgentDef::new(&Behavior::guard(), body).with_route(route).with_tag(number);
    for alarm in cells_with(b'A') {
        guard = guard.with_place("alarm", world.cell_center(alarm));
    }
    Ok((world.add_agent(guard)?, body))
}

fn main() -> Result<(), Error> {
    let mut world = build_keep()?;
    let mut guards = Vec::new();
    for (beat, number) in BEATS.into_iter().zip(1..) {
        guards.push(post_guard(&mut world, beat, number)?);
    }
    let thief = world.add_target(pixels(THIEF_WAY[0]))?;
    world.set_door_state(Cell::new(3, 3), DoorState::Open)?;

    for tick in 0..(THIEF_WAY.len() - 1) * TICKS_A_LEG {
        let [from, to] = [0, 1].map(|next| pixels(THIEF_WAY[tick / TICKS_A_LEG + next]));
        let position = from + (to - from) * ((tick % TICKS_A_LEG) as f32 / TICKS_A_LEG as f32);
        world.set_target_position(thief, position)?;
        if tick % 40 == 0 {
            world.make_noise(position)?;
        }

        world.step();

        // Barks and animation go here.
        for event in world.events() {
            let (guard, news) = match event {
                Event::StateChanged { agent, to, .. } => (agent, format!("enters \"{to}\"")),
                Event::Emitted { agent, name, .. } => (agent, format!("barks \"{name}\"")),
                Event::DoorUsed { agent, cell, state, .. } => {
                    (agent, format!("leaves {cell} {state:?}"))
                }
                _ => continue,
            };
            println!(
                "{:4.1} s: guard {} {news}",
                tick as f32 * TICK_SECONDS,
                world.agent(*guard)?.tag()
            );
        }
        // Your physics goes here: it may slow a body, or shove it somewhere else.
        for (guard, body) in &mut guards {
            *body += world.agent(*guard)?.intent().velocity * TICK_SECONDS;
            world.set_agent_position(*guard, *body)?;
        }
    }
    Ok(())
}
