//! Agents with cones, suspicion and bodies, under a host that moves them by cells or freely.

mod blackboard;
mod bodies;
mod cast;
mod deciding;
mod disguises;
mod doors;
mod extends;
mod fairness;
mod hiding;
mod hunts;
mod kinds;
mod minds;
mod mischief;
mod nesting;
mod orders;
mod positions;
mod recordings;
mod reports;
mod rollback;
mod saves;
mod senses;
mod spots;
mod streams;
mod targets;
mod tasks;
mod tokens;
mod trails;
mod why;
mod why_not;

use watchkeep::{
    Agent, AgentDef, AgentId, Behavior, Cell, Door, DoorState, Error, Event, Explanation, Grid,
    Replay, Vec2, World, WorldDef,
};

use crate::support::{cells, center, grid};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Moves {
    ByCells,
    Freely,
}

const BOTH: [Moves; 2] = [Moves::ByCells, Moves::Freely];

/// A host that does as it is asked, and checks in every tick that no body touches a wall or another.
#[derive(Clone)]
struct Host {
    world: World,
    moves: Moves,
    tick_seconds: f32,
    /// Each agent's body, and the cells that it has entered.
    bodies: Vec<(AgentId, Vec2, Vec<Cell>)>,
    events: Vec<Event>,
    held: Option<AgentId>,
}

/// Walks to its goal at five cells a second.
fn walker() -> Behavior {
    behavior(
        "optional_places = ['goal']\nspeed = 5\n[body]\n[states.only]\non_entry = [{ go_to = 'goal' }]",
    )
}

fn behavior(rest: &str) -> Behavior {
    Behavior::from_toml(&format!("version = 1\nstart = 'only'\n{rest}")).unwrap()
}

/// The error for a file whose first state is `only`.
fn refusal(rest: &str) -> String {
    Behavior::from_toml(&format!("version = 1\nstart = 'only'\n{rest}")).unwrap_err().to_string()
}

fn warnings(rest: &str) -> Vec<String> {
    behavior(rest).warnings().into_iter().map(|warning| warning.message).collect()
}

/// The stock guard, with changes.
fn guard_with(rest: &str) -> Behavior {
    Behavior::from_toml(&format!("version = 1\nextends = 'guard'\n{rest}")).unwrap()
}

/// A picture of open floor.
fn room(width: usize, height: usize) -> String {
    vec![".".repeat(width); height].join("/")
}

fn distance(a: Vec2, b: Vec2) -> f32 {
    (a.x - b.x).hypot(a.y - b.y)
}

impl Host {
    /// `D` is a shut door whose key is 1.
    fn new(picture: &str, moves: Moves) -> Self {
        let mut host = Self::on(grid(picture), moves);
        let symbols = picture.chars().filter(|&symbol| symbol != '/');
        for (cell, _) in
            cells(&grid(picture)).into_iter().zip(symbols).filter(|&(_, symbol)| symbol == 'D')
        {
            host.world.add_door(cell, Door::new(DoorState::Shut).with_key(1)).unwrap();
        }
        host
    }

    fn on(grid: Grid, moves: Moves) -> Self {
        let (def, tick_seconds) = match moves {
            Moves::ByCells => (WorldDef::new(grid).moving_by_cells(), 0.2),
            Moves::Freely => (WorldDef::new(grid), 1.0 / 30.0),
        };
        let world = World::new(def.with_tick_seconds(tick_seconds)).unwrap();
        Self { world, moves, tick_seconds, bodies: Vec::new(), events: Vec::new(), held: None }
    }

    fn add(&mut self, def: AgentDef) -> AgentId {
        let id = self.world.add_agent(def).unwrap();
        self.bodies.push((id, self.agent(id).position(), Vec::new()));
        id
    }

    fn send(&mut self, from: (i32, i32), to: (i32, i32)) -> AgentId {
        self.add(
            AgentDef::new(&walker(), center(from.0, from.1)).with_place("goal", center(to.0, to.1)),
        )
    }

    fn guard(&mut self, x: i32, y: i32, facing: (f32, f32)) -> AgentId {
        self.add(
            AgentDef::new(&Behavior::guard(), center(x, y))
                .with_facing(Vec2::new(facing.0, facing.1)),
        )
    }

    /// A guard in squad 0.
    fn member(&mut self, x: i32, y: i32, facing: (f32, f32)) -> AgentId {
        let id = self.guard(x, y, facing);
        self.world.set_agent_squad(id, Some(0)).unwrap();
        id
    }

    fn give_radios(&mut self) {
        self.bodies.iter().for_each(|body| self.world.set_agent_radio(body.0, true).unwrap());
    }

    fn remove(&mut self, id: AgentId) {
        self.bodies.retain(|body| body.0 != id);
        self.world.remove_agent(id).unwrap();
    }

    fn agent(&self, id: AgentId) -> Agent<'_> {
        self.world.agent(id).unwrap()
    }

    fn trail(&self, id: AgentId) -> &[Cell] {
        &self.bodies.iter().find(|body| body.0 == id).unwrap().2
    }

    fn put(&mut self, id: AgentId, position: Vec2) {
        self.bodies.iter_mut().find(|body| body.0 == id).unwrap().1 = position;
        self.world.set_agent_position(id, position).unwrap();
    }

    fn tick_unchecked(&mut self) {
        self.world.step();
        self.events.extend_from_slice(self.world.events());
        for (id, position, trail) in self.bodies.iter_mut().filter(|body| Some(body.0) != self.held)
        {
            let agent = self.world.agent(*id).unwrap();
            let (was, intent) = (agent.cell(), agent.intent());
            *position = match self.moves {
                Moves::ByCells => intent.next_cell.map_or(*position, |cell| center(cell.x, cell.y)),
                Moves::Freely => *position + intent.velocity * self.tick_seconds,
            };
            self.world.set_agent_position(*id, *position).unwrap();
            trail.extend(Some(self.world.agent(*id).unwrap().cell()).filter(|&cell| cell != was));
        }
    }

    fn tick(&mut self) {
        let before: Vec<_> = self.bodies.iter().map(|body| body.1).collect();
        self.tick_unchecked();
        for (index, &(id, position, _)) in self.bodies.iter().enumerate() {
            assert!(distance(before[index], position) <= 5.01 * self.tick_seconds, "too fast");
            let clearance = crate::smoothing::clearance(self.world.grid().unwrap(), position);
            assert!(clearance >= 0.4, "{position:?} is {clearance} from a wall");
            let door = self.world.door(self.agent(id).cell());
            assert!(door.is_none_or(|door| door.state() == DoorState::Open), "in a shut door");
            for (other, &(_, there, _)) in self.bodies.iter().enumerate().take(index) {
                assert!(distance(position, there) >= 0.8, "{position:?} touches {there:?}");
                assert!((position, there) != (before[other], before[index]), "they swapped");
            }
        }
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds / self.tick_seconds).round() as u32).for_each(|_| self.tick());
    }

    /// Gives the seconds that it took.
    #[track_caller]
    fn run_until(&mut self, most_seconds: f32, is_done: impl Fn(&Self) -> bool) -> f32 {
        let mut seconds = 0.0;
        while !is_done(self) {
            let agents: Vec<_> = self
                .world
                .agents()
                .map(|a| (a.position(), a.destination(), a.state(), a.stuck()))
                .collect();
            assert!(
                seconds < most_seconds,
                "{:?}: not done: {agents:?} on {}",
                self.moves,
                crate::dijkstra::picture(self.world.grid().unwrap())
            );
            self.tick();
            seconds += self.tick_seconds;
        }
        seconds
    }

    /// An agent at a cell's centre, whose behaviour starts in the state `only`.
    fn spawn(&mut self, text: &str, x: i32, y: i32) -> AgentId {
        self.add(AgentDef::new(&behavior(text), center(x, y)))
    }

    /// The names that were emitted, and the tasks that were started or cancelled, since the last call.
    fn said(&mut self) -> Vec<String> {
        let word = |event: Event| match event {
            Event::Emitted { name, .. } => Some(name.to_string()),
            Event::TaskStarted { name, .. } => Some(format!("start {name}")),
            Event::TaskCancelled { name, .. } => Some(format!("cancel {name}")),
            _ => None,
        };
        self.events.drain(..).filter_map(word).collect()
    }

    /// The call must fail, leave the world as it was, and name the cause.
    #[track_caller]
    fn refuses<T: std::fmt::Debug>(
        &mut self,
        cause: &str,
        call: impl FnOnce(&mut World) -> Result<T, Error>,
    ) {
        let before = self.world.checksum();
        let error = call(&mut self.world).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(self.world.checksum(), before);
    }

    fn why(&self, id: AgentId) -> Explanation {
        let mut replay = Replay::new(self.world.recording().unwrap()).unwrap();
        assert_eq!(replay.diverged_at(), None);
        replay.seek(self.world.tick());
        replay.why(id).unwrap()
    }

    fn all_arrived(&self) -> bool {
        self.world.agents().all(|agent| agent.destination() == Some(agent.cell()))
    }
}
