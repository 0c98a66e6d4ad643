//! The game's side: a map, the bodies on it, and the loop that joins them to the AI.

use std::collections::BTreeMap;

use watchkeep::{
    Agent, AgentDef, AgentId, Cell, Event, FloorId, Grid, TargetId, Terrain, Vec2, World, WorldDef,
};

use crate::Result;
use crate::physics::{Body, RADIUS, TICK_SECONDS, TILE};

/// What the game does to its world besides playing. None of it may change the outcome.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// It only records.
    Plain,
    /// It saves and loads a few times a second.
    Saving,
    /// Before each tick it plays a wrong one, and rolls back.
    RollingBack,
}

/// One level in play.
pub struct Game {
    /// The AI.
    pub world: World,
    bodies: BTreeMap<AgentId, Body>,
    /// The events of the last tick.
    pub(crate) events: Vec<Event>,
    mode: Mode,
}

fn walls(world: &World, floor: FloorId) -> Result<&Grid> {
    Ok(world.floor(floor)?.grid().ok_or("the world has no grid")?)
}

/// The centre of a tile, in pixels.
pub(crate) fn tile(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * TILE
}

/// In the rows of the map, `#` is a wall and `=` a low one.
pub(crate) fn grid(rows: &[&str]) -> Result<Grid> {
    let mut grid = Grid::new(rows[0].len() as u32, rows.len() as u32)?;
    for (row, y) in rows.iter().zip(0..) {
        for (symbol, x) in row.chars().zip(0..).filter(|&(symbol, _)| symbol != '.') {
            grid.set(
                Cell::new(x, y),
                if symbol == '=' { Terrain::LOW_WALL } else { Terrain::WALL },
            )?;
        }
    }
    Ok(grid)
}

impl Game {
    pub(crate) fn new(rows: &[&str], mode: Mode) -> Result<Self> {
        let grid = grid(rows)?;
        let mut world =
            World::new(WorldDef::new(grid).with_cell_size(TILE).with_tick_seconds(TICK_SECONDS))?;
        world.start_recording();
        Ok(Self { world, bodies: BTreeMap::new(), events: Vec::new(), mode })
    }

    pub(crate) fn spawn(&mut self, def: AgentDef) -> Result<AgentId> {
        self.spawn_wide(def, RADIUS)
    }

    pub(crate) fn spawn_wide(&mut self, def: AgentDef, radius: f32) -> Result<AgentId> {
        let id = self.world.add_agent(def)?;
        self.bodies.insert(id, Body::with_radius(self.agent(id).position(), radius));
        Ok(id)
    }

    /// Moves the player straight toward a goal for one tick. Returns whether he is there.
    pub(crate) fn walk(
        &mut self,
        body: &mut Body,
        id: TargetId,
        goal: Vec2,
        speed: f32,
    ) -> Result<bool> {
        let way = goal - body.position;
        body.advance(
            way * (speed / way.length()),
            walls(&self.world, self.world.target_floor(id)?)?,
        );
        self.world.set_target_position(id, body.position)?;
        Ok(way.length() < TILE / 4.0)
    }

    /// No scene removes an agent.
    pub(crate) fn agent(&self, id: AgentId) -> Agent<'_> {
        self.world.agent(id).expect("the agent is in this world")
    }

    pub(crate) fn seconds(&self) -> f32 {
        self.world.tick() as f32 * TICK_SECONDS
    }

    pub(crate) fn tick(&mut self) -> Result {
        self.disturb()?;
        self.world.step();
        self.events = self.world.events().to_vec();
        for (&id, body) in &mut self.bodies {
            let agent = self.world.agent(id)?;
            body.advance(agent.intent().velocity, walls(&self.world, agent.floor())?);
            self.world.set_agent_position(id, body.position)?;
        }
        Ok(())
    }

    /// Puts an agent's body there, at rest.
    pub(crate) fn place(&mut self, id: AgentId, position: Vec2) {
        self.bodies.insert(id, Body::at(position));
    }

    pub(crate) fn run(&mut self, seconds: f32) -> Result {
        (0..(seconds / TICK_SECONDS).round() as u32).try_for_each(|_| self.tick())
    }

    /// Plays until `after_tick` says that the scene is done. It fails if that takes too long.
    pub(crate) fn run_until(
        &mut self,
        most_seconds: f32,
        mut after_tick: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result {
        let end = self.seconds() + most_seconds;
        while self.seconds() < end {
            self.tick()?;
            if after_tick(self)? {
                return Ok(());
            }
        }
        let states = Vec::from_iter(self.world.agents().map(|agent| (agent.state(), agent.cell())));
        Err(format!("not done after {most_seconds} s: {states:?}").into())
    }

    fn disturb(&mut self) -> Result {
        match self.mode {
            Mode::Saving if self.world.tick().is_multiple_of(23) => {
                self.world = World::load(&self.world.save(&[])?)?.0;
            }
            Mode::RollingBack => {
                let snapshot = self.world.clone();
                self.world.make_noise(tile(2, 2))?;
                self.world.step();
                self.world.clone_from(&snapshot);
            }
            Mode::Plain | Mode::Saving => {}
        }
        Ok(())
    }
}
