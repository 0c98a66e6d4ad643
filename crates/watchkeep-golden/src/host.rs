//! A game that moves its agents as they ask, and an intruder who walks about in it.

use std::collections::BTreeMap;

use watchkeep::{
    AgentId, Cell, Direction, Door, DoorState, Grid, Random, TargetId, Terrain, Vec2, World,
    WorldDef,
};

use crate::{Result, Trace};

/// In cells a second squared.
const ACCELERATION: f32 = 20.0;

/// How the host turns an intent into a position.
#[derive(Clone, Copy, PartialEq)]
pub enum Movement {
    /// It steps to the next cell.
    Cells,
    /// It keeps the velocity for one tick.
    Free,
    /// Its velocity changes toward the intent at a limited rate, and walls stop it.
    Inertia,
}

impl Movement {
    pub const ALL: [Self; 3] = [Self::Cells, Self::Free, Self::Inertia];

    pub fn name(self) -> &'static str {
        ["cells", "free", "inertia"][self as usize]
    }
}

pub struct Host {
    pub world: World,
    pub random: Random,
    /// An agent that the host does not move.
    pub held: Option<AgentId>,
    movement: Movement,
    velocities: BTreeMap<AgentId, Vec2>,
}

pub fn center(x: i32, y: i32) -> Vec2 {
    Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
}

impl Host {
    pub fn new(world: World, movement: Movement) -> Self {
        Self { world, random: Random::new(7, 0), held: None, movement, velocities: BTreeMap::new() }
    }

    /// In the picture `#` is wall, `=` glass, `%` a curtain, a digit a cost, `D` a shut door and `L` a
    /// door that is locked with key 1.
    pub fn on(picture: &[&str], movement: Movement) -> Result<Self> {
        let mut grid = Grid::new(picture[0].len() as u32, picture.len() as u32)?;
        let mut doors = Vec::new();
        for (row, y) in picture.iter().zip(0..) {
            for (symbol, cell) in row.bytes().zip((0..).map(|x| Cell::new(x, y))) {
                match symbol {
                    b'#' => grid.set(cell, Terrain::WALL)?,
                    b'=' => grid.set(cell, Terrain::GLASS)?,
                    b'%' => grid.set(cell, Terrain::CURTAIN)?,
                    b'2'..=b'9' => grid.set(cell, Terrain::costing(symbol - b'0')?)?,
                    b'D' => doors.push((cell, Door::new(DoorState::Shut))),
                    b'L' => doors.push((cell, Door::new(DoorState::Locked).with_key(1))),
                    _ => {}
                }
            }
        }
        let mut world = World::new(match movement {
            Movement::Cells => WorldDef::new(grid).moving_by_cells().with_tick_seconds(0.2),
            _ => WorldDef::new(grid).with_tick_seconds(0.05),
        })?;
        doors.into_iter().try_for_each(|(cell, door)| world.add_door(cell, door))?;
        Ok(Self::new(world, movement))
    }

    /// True about once in `times` calls.
    pub fn one_in(&mut self, times: i32) -> bool {
        self.random.range(1..=times) == 1
    }

    pub fn pick<T>(&mut self, options: impl IntoIterator<Item = T>) -> T {
        let mut options = Vec::from_iter(options);
        options.swap_remove(self.random.range(0..=options.len() as i32 - 1) as usize)
    }

    /// The centre of a random cell that has neither a wall nor a door.
    pub fn any_floor(&mut self) -> Vec2 {
        let (_, size) = self.world.bounds();
        loop {
            let [x, y] = [size.x, size.y].map(|length| self.random.range(0..=length as i32 - 1));
            if !self.is_wall(center(x, y)) && self.world.door(Cell::new(x, y)).is_none() {
                return center(x, y);
            }
        }
    }

    /// The intruder takes a random step about every 0.3 s. He makes noises and leaves doors open.
    pub fn move_intruder(&mut self, intruder: TargetId) -> Result {
        if !self.one_in((0.3 / self.world.tick_seconds()) as i32) {
            return Ok(());
        }
        let (_, from) = self.world.targets().find(|it| it.0 == intruder).ok_or("no intruder")?;
        let to = match self.one_in(40) {
            true => self.any_floor(),
            false => from + self.pick(Direction::ALL).into(),
        };
        if !self.is_wall(to) {
            self.world.set_target_position(intruder, to)?;
        }
        if self.one_in(12) {
            self.world.make_noise(from)?;
        }
        if self.world.doors().len() > 0 && self.one_in(25) {
            let (door, _) = self.pick(Vec::from_iter(self.world.doors()));
            self.world.set_door_state(door, DoorState::Open)?;
        }
        Ok(())
    }

    /// Steps the world, writes it down, and moves the agents.
    pub fn tick(&mut self, trace: &mut Trace) -> Result {
        self.world.step();
        trace.tick(&self.world);
        let seconds = self.world.tick_seconds();
        let agents = self.world.agents().filter(|agent| Some(agent.id()) != self.held);
        for (id, from, intent) in
            Vec::from_iter(agents.map(|it| (it.id(), it.position(), it.intent())))
        {
            let to = match self.movement {
                Movement::Cells => intent.next_cell.map_or(from, |it| self.world.cell_center(it)),
                Movement::Free => from + intent.velocity * seconds,
                Movement::Inertia => {
                    let velocity = self.velocities.entry(id).or_default();
                    let change = intent.velocity - *velocity;
                    *velocity += change * (ACCELERATION * seconds / change.length()).min(1.0);
                    let to = from + *velocity * seconds;
                    if self.is_wall(to) { from } else { to }
                }
            };
            self.world.set_agent_position(id, to)?;
        }
        Ok(())
    }

    fn is_wall(&self, position: Vec2) -> bool {
        self.world.grid().is_some_and(|grid| grid.is_wall(self.world.cell_at(position)))
    }
}
