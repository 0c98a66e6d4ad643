//! Small real-time games, from pictures.

use watchkeep::{
    AgentDef, Behavior, Cell, Door, DoorState, Error, Grid, TargetId, Vec2, World, WorldDef,
};
use watchkeep_solver::{Body, FloorPoint, Outcome, Player, Playtest, Rules};

/// In pixels, so that no test passes only because a cell is one unit wide.
pub const CELL: f32 = 32.0;

/// It is lost as soon as anybody has the least suspicion.
#[derive(Clone)]
pub struct Unseen(pub World);

impl Rules for Unseen {
    type Action = ();

    fn world(&self) -> &World {
        &self.0
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.0
    }

    fn after_tick(&mut self, _: &Body) -> Result<Outcome, Error> {
        let is_seen = self.0.agents().any(|guard| guard.suspicion() > Some(0.0));
        Ok(if is_seen { Outcome::Lost } else { Outcome::Playing })
    }
}

pub struct Map {
    pub world: World,
    pub target: TargetId,
    rows: Vec<Vec<char>>,
}

impl Map {
    /// `P` is the player, `G` the goal, `#` a wall, `+` a door, and `L` a door that needs key 1.
    pub fn new(picture: &str) -> Self {
        let rows =
            Vec::from_iter(picture.split_whitespace().map(|row| Vec::from_iter(row.chars())));
        let symbol = |cell: Cell| rows[cell.y as usize][cell.x as usize];
        let grid =
            Grid::from_walls(rows[0].len() as u32, rows.len() as u32, |it| symbol(it) == '#')
                .unwrap();
        let mut world = World::new(WorldDef::new(grid.clone()).with_cell_size(CELL)).unwrap();
        for cell in grid.cells() {
            match symbol(cell) {
                '+' => world.add_door(cell, Door::new(DoorState::Shut)).unwrap(),
                'L' => world.add_door(cell, Door::new(DoorState::Locked).with_key(1)).unwrap(),
                _ => {}
            }
        }
        let start = world.cell_center(grid.cells().find(|&it| symbol(it) == 'P').unwrap());
        Self { target: world.add_target(start).unwrap(), world, rows }
    }

    pub fn at(&self, symbol: char) -> Vec2 {
        let mut cells = self.world.grid().unwrap().cells();
        self.world.cell_center(
            cells.find(|it| self.rows[it.y as usize][it.x as usize] == symbol).unwrap(),
        )
    }

    /// Puts it on the `S`.
    pub fn with_agent(mut self, behavior: &Behavior, facing: [f32; 2]) -> Self {
        self.world
            .add_agent(AgentDef::new(behavior, self.at('S')).with_facing(facing.into()))
            .unwrap();
        self
    }

    pub fn player(&self) -> Player {
        Player::new(self.target)
    }

    pub fn playtest(&self, player: Player) -> Playtest<Unseen> {
        Playtest::new(Unseen(self.world.clone()), player, self.at('G')).with_max_states(600)
    }

    pub fn visits(&self, path: &[FloorPoint], symbol: char) -> bool {
        path.iter().any(|it| self.world.cell_at(it.position) == self.world.cell_at(self.at(symbol)))
    }
}
