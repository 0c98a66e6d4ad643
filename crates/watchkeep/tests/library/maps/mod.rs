//! Links, floors, shapes and subdivided tiles.

mod floors;
mod link_paths;
mod links;
mod shapes;
mod subdivision;

use watchkeep::{Agent, AgentDef, AgentId, Behavior, Event, FloorId, Grid, Vec2, World, WorldDef};

use crate::steering::physics::{Body, Response};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Moves {
    ByCells,
    /// With an inertia of 15 tiles/s², but none for a ghost.
    Freely,
}

const BOTH: [Moves; 2] = [Moves::ByCells, Moves::Freely];
const RATE: f32 = 30.0;

/// A host whose unit is one cell. It checks that no body is ever in a wall.
#[derive(Clone)]
struct Host {
    world: World,
    bodies: Vec<(AgentId, Body)>,
    /// How long it takes to carry a body over a link.
    carry_ticks: u64,
    /// Who is on a link, when it comes out, and where.
    carried: Vec<(AgentId, u64, FloorId, Vec2)>,
    most_carried: usize,
    events: Vec<(u64, Event)>,
}

fn behavior(top: &str, state: &str) -> Behavior {
    let text = format!("version = 1\nstart = 'only'\nspeed = 5\n{top}\n[states.only]\n{state}");
    Behavior::from_toml(&text).unwrap()
}

/// It goes where it is sent, with a body and without.
fn walkers() -> [Behavior; 2] {
    [behavior("[body]", ""), behavior("name = 'ghost'", "")]
}

impl Host {
    fn new(grid: Grid, moves: Moves) -> Self {
        let def = WorldDef::new(grid);
        Self::of(if moves == Moves::ByCells { def.moving_by_cells() } else { def })
    }

    fn of(def: WorldDef) -> Self {
        let mut world = World::new(def.with_tick_seconds(1.0 / RATE)).unwrap();
        world.start_recording();
        let (bodies, carried, events) = Default::default();
        Self { world, bodies, carry_ticks: 0, carried, most_carried: 0, events }
    }

    fn add(&mut self, floor: FloorId, def: AgentDef) -> AgentId {
        let id = self.world.on_floor(floor).unwrap().add_agent(def).unwrap();
        let radius = 0.4 * self.world.subdivision() as f32;
        self.bodies.push((id, Body::new(self.agent(id).position(), radius)));
        id
    }

    fn send(&mut self, behavior: &Behavior, from: Vec2, to: Vec2) -> AgentId {
        let id = self.add(FloorId::GROUND, AgentDef::new(behavior, from));
        self.world.send_agent(id, to).unwrap();
        id
    }

    fn agent(&self, id: AgentId) -> Agent<'_> {
        self.world.agent(id).unwrap()
    }

    fn seconds(&self) -> f32 {
        self.world.tick() as f32 / RATE
    }

    fn tick(&mut self) {
        self.world.step();
        let now = self.world.tick();
        for event in self.world.events() {
            if let &Event::LinkEntered { agent, exit, floor, .. } = event {
                self.carried.push((agent, now + self.carry_ticks, floor, exit));
            }
            self.events.push((now, event.clone()));
        }
        self.most_carried = self.most_carried.max(self.carried.len());
        for (id, body) in &mut self.bodies {
            let agent = self.world.agent(*id).unwrap();
            let (intent, mut floor) = (agent.intent(), agent.floor());
            if let Some(index) = self.carried.iter().position(|it| it.0 == *id) {
                assert_eq!((intent.velocity, intent.next_cell), (Vec2::ZERO, None));
                body.velocity = Vec2::ZERO;
                if self.carried[index].1 == now {
                    (_, _, floor, body.position) = self.carried.remove(index);
                }
            } else if self.world.moves_by_cells() {
                assert!(intent.next_cell.is_none_or(|it| it.x.abs_diff(agent.cell().x)
                    + it.y.abs_diff(agent.cell().y)
                    == 1));
                body.position =
                    intent.next_cell.map_or(body.position, |cell| self.world.cell_center(cell));
            } else {
                let inertia = Response::Inertia(
                    if agent.behavior().name().is_some() { 1e6 } else { 15.0 }
                        * self.world.subdivision() as f32,
                );
                body.advance(
                    intent.velocity,
                    inertia,
                    1.0 / RATE,
                    self.world.floor(floor).unwrap().grid().unwrap(),
                );
            }
            let mut world = self.world.on_floor(floor).unwrap();
            assert!(
                !world.grid().unwrap().is_wall(world.cell_at(body.position)),
                "{:?}",
                body.position
            );
            world.set_agent_position(*id, body.position).unwrap();
        }
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds * RATE) as u32).for_each(|_| self.tick());
    }

    #[track_caller]
    fn run_until(&mut self, most_seconds: f32, is_done: impl Fn(&Self) -> bool) {
        let end = self.seconds() + most_seconds;
        while !is_done(self) {
            let agents = self
                .world
                .agents()
                .map(|it| (it.state(), it.floor().number(), it.cell(), it.stuck()))
                .collect::<Vec<_>>();
            assert!(
                self.seconds() < end,
                "by cells: {}, {:?}",
                self.world.moves_by_cells(),
                agents
            );
            self.tick();
        }
    }

    fn count(&self, is_wanted: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| is_wanted(event)).count()
    }

    fn arrivals(&self) -> usize {
        self.count(|event| matches!(event, Event::Arrived { .. }))
    }

    fn crossings(&self) -> usize {
        self.count(|event| matches!(event, Event::LinkEntered { .. }))
    }
}
