//! A squad that moves freely under a host with inertia.

use std::error::Error;
use std::path::Path;

use watchkeep::{AgentDef, AgentId, Behavior, Cell, Grid, Random, Vec2, World, WorldDef};

use crate::maps::{random_floor, read_grid};
use crate::physics::{Body, Response};

pub const TICKS_A_SECOND: u32 = 60;
const TICK_SECONDS: f32 = 1.0 / TICKS_A_SECOND as f32;
const INERTIA: f32 = 20.0;
const HUNTERS: usize = 12;
const SECONDS_A_HUNT: u32 = 25;

pub struct Hunters {
    pub world: World,
    pub bodies: Vec<(AgentId, Body)>,
}

impl Hunters {
    /// Squad 0, with radios. Each guard has a cell and a facing.
    pub fn new(
        grid: &Grid,
        behavior: &Behavior,
        poses: impl IntoIterator<Item = (Cell, Vec2)>,
    ) -> Result<Self, watchkeep::Error> {
        let mut world = World::new(WorldDef::new(grid.clone()).with_tick_seconds(TICK_SECONDS))?;
        let mut bodies = Vec::new();
        for (cell, facing) in poses {
            let position = world.cell_center(cell);
            let guard =
                AgentDef::new(behavior, position).with_facing(facing).with_squad(0).with_radio();
            bodies.push((world.add_agent(guard)?, Body::new(position, 0.4)));
        }
        Ok(Self { world, bodies })
    }

    pub fn tick(&mut self, grid: &Grid) -> Result<(), watchkeep::Error> {
        self.world.step();
        for (id, body) in &mut self.bodies {
            body.advance(
                self.world.agent(*id)?.intent().velocity,
                Response::Inertia(INERTIA),
                TICK_SECONDS,
                grid,
            );
            self.world.set_agent_position(*id, body.position)?;
        }
        Ok(())
    }
}

/// Counts how often stock guards reverse. In each round they start anywhere, and hunt twice.
pub fn run(folder: &Path, rounds: u32) -> Result<(), Box<dyn Error>> {
    let (grid, mut reversals) = (read_grid(&folder.join("room-64-64-8.map"))?, 0);
    for round in 0..rounds {
        let mut random = Random::new(round.into(), 0);
        let mut floor = std::iter::repeat_with(|| random_floor(&grid, &mut random));
        let poses = floor.by_ref().take(HUNTERS).map(|cell| (cell, Vec2::new(1.0, 0.0)));
        let mut hunters = Hunters::new(&grid, &Behavior::guard(), poses)?;
        for tip in floor.take(2) {
            hunters.world.tip_off(0, hunters.world.cell_center(tip))?;
            (0..SECONDS_A_HUNT * TICKS_A_SECOND).try_for_each(|_| hunters.tick(&grid))?;
        }
        reversals += hunters.bodies.iter().map(|(_, body)| body.reversals).sum::<u32>();
    }
    let minutes = f64::from(rounds * 2 * SECONDS_A_HUNT * HUNTERS as u32) / 60.0;
    println!(
        "\n{HUNTERS} hunters on room-64-64-8 with inertia {INERTIA}: each reverses {:.1} times a minute",
        f64::from(reversals) / minutes
    );
    Ok(())
}
