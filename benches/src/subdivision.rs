//! The cost of a tick with 1, 2, 4 and 8 cells to a tile.

use std::error::Error;
use std::path::Path;

use watchkeep::{AgentDef, Behavior, Cell, Grid, Random, Vec2, Waypoint, World, WorldDef};

use crate::maps::read_grid;
use crate::physics::{Body, Response};
use crate::timing::Samples;

const GUARDS: u32 = 48;
const SQUAD: u32 = 4;
const TICKS: u32 = 1200;
const TICK_SECONDS: f32 = 1.0 / 60.0;

pub fn run(folder: &Path) -> Result<(), Box<dyn Error>> {
    let tiles = read_grid(&folder.join("room-64-64-8.map"))?;
    println!("\n{GUARDS} guards on room-64-64-8, by cells to a tile: µs a tick, and its ratio");
    println!("  {:<6}{:>11}{:>17}{:>17}{:>11}", "", "prepare ms", "patrolling", "hunting", "worst");
    let mut first = None;
    for cells in [1, 2, 4, 8] {
        let ([patrolling, prepare], [hunting, worst]) =
            (play(&tiles, cells, false)?, play(&tiles, cells, true)?);
        let [plain, hunts] = *first.get_or_insert([patrolling, hunting]);
        println!(
            "  {cells:<6}{prepare:11.0}{patrolling:10.0}{:6.1}×{hunting:10.0}{:6.1}×{worst:11.0}",
            patrolling / plain,
            hunting / hunts
        );
    }
    Ok(())
}

/// The mean tick in µs. With it comes the worst tick if they hunt, and otherwise the ms of `prepare`.
fn play(tiles: &Grid, cells: u32, is_hunting: bool) -> Result<[f64; 2], watchkeep::Error> {
    let (side, mut random) = (cells as i32, Random::new(1, 0));
    let is_wall = |cell: Cell| tiles.is_wall(Cell::new(cell.x / side, cell.y / side));
    let grid = Grid::from_walls(tiles.width() * cells, tiles.height() * cells, is_wall)?;
    let mut world = World::new(WorldDef::new(grid.clone()).with_subdivision(cells))?;
    let open = Vec::from_iter(tiles.cells().filter(|&cell| !tiles.is_wall(cell)));
    let mut any_place = || {
        let tile = open[random.range(0..=open.len() as i32 - 1) as usize];
        Vec2::new(tile.x as f32 + 0.5, tile.y as f32 + 0.5) * cells as f32
    };
    let mut bodies = Vec::new();
    for number in 0..GUARDS {
        let (post, route) = (any_place(), [any_place(), any_place()].map(Waypoint::new));
        let guard = AgentDef::new(&Behavior::guard(), post)
            .with_route(route)
            .with_squad(number / SQUAD)
            .with_radio();
        bodies.push((world.add_agent(guard)?, Body::new(post, 0.4 * cells as f32)));
    }
    let (mut preparing, mut ticks) = (Samples::default(), Samples::default());
    preparing.time(|| world.prepare());
    (0..GUARDS / SQUAD)
        .filter(|_| is_hunting)
        .try_for_each(|squad| world.tip_off(squad, any_place()))?;
    for _ in 0..TICKS {
        ticks.time(|| world.step());
        for (id, body) in &mut bodies {
            let inertia = Response::Inertia(20.0 * cells as f32);
            body.advance(world.agent(*id)?.intent().velocity, inertia, TICK_SECONDS, &grid);
            world.set_agent_position(*id, body.position)?;
        }
    }
    Ok([
        ticks.mean_millis() * 1000.0,
        if is_hunting { ticks.percentile_millis(100) * 1000.0 } else { preparing.mean_millis() },
    ])
}
