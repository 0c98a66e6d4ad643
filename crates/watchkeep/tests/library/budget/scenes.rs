//! Scenes that would make a slow tick without a budget. The benchmarks use them too.

use watchkeep::{
    AgentDef, AgentId, Behavior, Cell, Door, DoorState, Grid, Mover, Noise, Pathfinder, Random,
    Relation, TargetId, Terrain, Threads, Vec2, Waypoint, World, WorldDef,
};

use super::floors::Floor;

pub const TICK_SECONDS: f32 = 1.0 / 60.0;
/// The tick after which something happens, in the scenes in which anything does.
pub const EVENT_TICK: u64 = 30;
const VALID: &str = "the scene is within every limit";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Stock guards patrol between stops anywhere on the map.
    Patrol,
    /// That many noises of loudness 200 come at once.
    Noises(usize),
    /// There are 200 locks, and that many sets of keys.
    Keys(u8),
    /// The first door is locked in play, and there are eight sets of keys.
    FirstLock,
    /// A disc of radius 10 is cleared of walls.
    Explosion,
    /// The world is saved and loaded.
    Load,
    /// Sentries stand still among 200 locks, with that many sets of keys.
    Sentries(u8),
    /// Zombies from all over the map chase a target, which they always see.
    Horde { has_body: bool, floor: Option<Floor> },
    /// Guards patrol over costly floor.
    Costly(Floor),
    /// Seven doors for each guard are left open.
    OpenDoors,
    /// Guards of two hostile teams look at each other, with that many lamps in the dark.
    Enemies { lamps: usize },
    /// Squads of five with radios all get a tip.
    Hunts,
}

pub const TABLE: [Kind; 16] = [
    Kind::Patrol,
    Kind::Noises(1),
    Kind::Noises(10),
    Kind::Keys(8),
    Kind::FirstLock,
    Kind::Explosion,
    Kind::Load,
    Kind::Sentries(9),
    Kind::Sentries(40),
    Kind::Horde { has_body: true, floor: None },
    Kind::Horde { has_body: false, floor: None },
    Kind::Horde { has_body: true, floor: Some(Floor::Patches) },
    Kind::Costly(Floor::Patches),
    Kind::Costly(Floor::Roads),
    Kind::OpenDoors,
    Kind::Hunts,
];

#[derive(Clone)]
pub struct Scene {
    pub kind: Kind,
    pub world: World,
    /// Each with its position, and whether it has set off.
    pub agents: Vec<(AgentId, Vec2, bool)>,
    /// The target of a horde, and the points that it walks, there and back.
    target: Option<(TargetId, Vec<Vec2>)>,
    /// Cells of floor in a random order. They can all reach each other, and no agent starts on one.
    free: Vec<Cell>,
}

fn center(cell: Cell) -> Vec2 {
    Vec2::new(cell.x as f32 + 0.5, cell.y as f32 + 0.5)
}

fn offset(cell: Cell, x: i32, y: i32) -> Cell {
    Cell::new(cell.x + x, cell.y + y)
}

impl Scene {
    /// The agents are spread over the floor that `heart` can reach.
    pub fn new(kind: Kind, (map, heart): (&Grid, Cell), count: usize, budget: Option<u32>) -> Self {
        let grid = match kind {
            Kind::Horde { floor: Some(floor), .. } | Kind::Costly(floor) => floor.laid_on(map),
            _ => map.clone(),
        };
        let mut free = Vec::from_iter(map.cells().filter(|&cell| map.can_reach(heart, cell)));
        let mut random = Random::new(1, 0);
        free.sort_by_cached_key(|_| random.next_u64());
        let def = WorldDef::new(grid).with_tick_seconds(TICK_SECONDS);
        let def = def.with_work_budget(budget.unwrap_or(WorldDef::DEFAULT_WORK_BUDGET));
        let mut scene = Self {
            kind,
            world: World::new(def).expect(VALID),
            agents: Vec::new(),
            target: None,
            free,
        };
        scene.furnish(map, count);
        let behavior = kind.behavior();
        (0..count).for_each(|number| scene.add_agent(&behavior, number));
        scene
    }

    fn take_cell(&mut self) -> Cell {
        self.free.pop().expect("the map has enough floor")
    }

    fn furnish(&mut self, map: &Grid, count: usize) {
        match self.kind {
            Kind::Keys(_) | Kind::Sentries(_) => {
                for (number, cell) in self.doorways(map, count * 2 / 3).into_iter().enumerate() {
                    self.world
                        .add_door(cell, Door::new(DoorState::Locked).with_key(number as u8 % 8))
                        .expect(VALID);
                }
            }
            Kind::FirstLock | Kind::OpenDoors => {
                for cell in self.doorways(map, count * 7) {
                    self.world.add_door(cell, Door::new(DoorState::Shut).with_key(0)).expect(VALID);
                    if self.kind == Kind::OpenDoors {
                        self.world.set_door_state(cell, DoorState::Open).expect(VALID);
                    }
                }
            }
            Kind::Horde { .. } => {
                let mut finder = Pathfinder::without_landmarks(map.clone(), Mover::FOUR_WAY);
                let path =
                    finder.find(self.take_cell(), self.take_cell()).expect(VALID).into_path();
                let cells = path.expect("the cells are connected").cells;
                let walk =
                    Vec::from_iter(cells.iter().chain(cells.iter().rev()).copied().map(center));
                self.target = Some((self.world.add_target(walk[0]).expect(VALID), walk));
            }
            Kind::Enemies { lamps } => {
                self.world.set_relation(0, 1, Relation::Hostile).expect(VALID);
                self.world.set_ambient_light(if lamps > 0 { 0.2 } else { 1.0 }).expect(VALID);
                for _ in 0..lamps {
                    let position = center(self.take_cell());
                    self.world.add_lamp(position, 4.0).expect(VALID);
                }
            }
            _ => {}
        }
    }

    /// Gaps in walls if there are enough, and otherwise any floor.
    fn doorways(&mut self, map: &Grid, count: usize) -> Vec<Cell> {
        let is_gap = |cell: Cell| {
            [(1, 0), (0, 1)]
                .iter()
                .any(|&(x, y)| map.is_wall(offset(cell, x, y)) && map.is_wall(offset(cell, -x, -y)))
        };
        let mut cells = Vec::from_iter(self.free.extract_if(.., |cell| is_gap(*cell)).take(count));
        cells.extend(self.free.drain(..count - cells.len()));
        cells
    }

    fn add_agent(&mut self, behavior: &Behavior, number: usize) {
        let position = center(self.take_cell());
        let stop = |index: usize| center(self.free[(3 * number + index) % self.free.len()]);
        let def = AgentDef::new(behavior, position).with_place("alarm", stop(2));
        let def = def.with_route([0, 1].map(|index| Waypoint::new(stop(index))));
        let sets = match self.kind {
            Kind::Keys(sets) | Kind::Sentries(sets) => sets,
            Kind::FirstLock => 8,
            _ => 1,
        };
        let set = number % usize::from(sets);
        let def = (0..8).filter(|key| set >> key & 1 == 1).fold(def, AgentDef::with_key);
        let def = match self.kind {
            Kind::Horde { .. } => def.sighted_by_host(),
            Kind::Enemies { .. } => def.with_team(number as u32 % 2),
            Kind::Hunts => def.with_squad(number as u32 / 5).with_radio(),
            _ => def,
        };
        self.agents.push((self.world.add_agent(def).expect(VALID), position, false));
    }

    /// Call this before each tick. It is apart, because a loading screen is not part of one.
    pub fn load_if_due(&mut self) {
        if self.kind == Kind::Load && self.world.tick() == EVENT_TICK {
            self.world = World::load(&self.world.save(&[]).expect(VALID)).expect(VALID).0;
            self.world.prepare();
        }
    }

    /// The host's calls, the step, and moving every body as it asks.
    pub fn tick(&mut self, threads: Option<&dyn Threads>) {
        const TICKS_A_CELL: usize = 15;
        let world = &mut self.world;
        if let Some((target, walk)) = &self.target {
            let tick = world.tick() as usize;
            let [from, to] = [0, 1].map(|next| walk[(tick / TICKS_A_CELL + next) % walk.len()]);
            let share = (tick % TICKS_A_CELL) as f32 / TICKS_A_CELL as f32;
            world.set_target_position(*target, from + (to - from) * share).expect(VALID);
            self.agents
                .iter()
                .for_each(|it| world.report_sighting(it.0, *target, 1.0).expect(VALID));
        }
        if world.tick() == EVENT_TICK {
            self.disturb().expect(VALID);
        }
        match threads {
            Some(threads) => self.world.step_on(threads),
            None => self.world.step(),
        }
        for (id, position, has_set_off) in &mut self.agents {
            let velocity = self.world.agent(*id).expect(VALID).intent().velocity;
            (*position, *has_set_off) =
                (*position + velocity * TICK_SECONDS, *has_set_off || velocity.length() > 0.5);
            self.world.set_agent_position(*id, *position).expect(VALID);
        }
    }

    fn disturb(&mut self) -> Result<(), watchkeep::Error> {
        let (world, free) = (&mut self.world, &self.free);
        match self.kind {
            Kind::Noises(count) => free[..count]
                .iter()
                .try_for_each(|&it| world.make_noise(Noise::new(center(it)).with_loudness(200.0))),
            Kind::FirstLock => {
                let first = world.doors().next().map(|(cell, _)| cell).unwrap_or_default();
                world.set_door_state(first, DoorState::Locked)
            }
            Kind::Explosion => {
                let is_near = |cell: &Cell| (center(*cell) - center(free[0])).length() <= 10.0;
                let cells = Vec::from_iter(
                    (0..21 * 21)
                        .map(|it| offset(free[0], it % 21 - 10, it / 21 - 10))
                        .filter(is_near),
                );
                let inside = cells
                    .into_iter()
                    .filter(|&cell| world.grid().is_some_and(|it| it.contains(cell)));
                Vec::from_iter(inside)
                    .into_iter()
                    .try_for_each(|cell| world.set_terrain(cell, Terrain::FLOOR))
            }
            Kind::Hunts => (0..self.agents.len() / 5)
                .try_for_each(|squad| world.tip_off(squad as u32, self.agents[5 * squad].1)),
            _ => Ok(()),
        }
    }

    /// The share of the agents that have set off, have nowhere to go, or know that they cannot get there.
    /// After a noise, it is the share of those that have heard it and have a path to it.
    pub fn share_under_way(&self) -> f32 {
        let is_under_way = |&&(id, _, has_set_off): &&(AgentId, Vec2, bool)| {
            let agent = self.world.agent(id).expect(VALID);
            let is_there = agent.destination().is_none_or(|it| it == agent.cell());
            match self.kind {
                Kind::Noises(_) => {
                    agent.state() != "patrol"
                        && (is_there || agent.path().last() == agent.destination())
                }
                _ => has_set_off || is_there || agent.stuck().is_some(),
            }
        };
        self.agents.iter().filter(is_under_way).count() as f32 / self.agents.len() as f32
    }
}

impl Kind {
    fn behavior(self) -> Behavior {
        let text = |body| {
            format!(
                "version = 1\nstart = 'hunt'\nspeed = 3\nsight = {{}}\n{body}\nstates.hunt.on_entry = ['chase']"
            )
        };
        match self {
            Self::Sentries(_) => Ok(Behavior::sentry()),
            Self::Horde { has_body, .. } => {
                Behavior::from_toml(&text(if has_body { "body.radius = 0.4" } else { "" }))
            }
            Self::Enemies { .. } => Behavior::from_toml(LOOKER),
            _ => Ok(Behavior::guard()),
        }
        .expect(VALID)
    }
}

/// It has a guard's sight, and keeps turning.
const LOOKER: &str = "version = 1\nstart = 'watch'\nsight = { range = 8, angle = 90, dark_range = 2 }\n\
    body.radius = 0.4\nmemory = {}\nstates.watch.on_entry = [{ look = 'around' }]";
