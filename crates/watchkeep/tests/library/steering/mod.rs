//! Free movement under hosts with inertia, at 30, 60 and 144 ticks a second.

mod alone;
mod company;
mod crowds;
pub mod physics;
mod scenes;

use watchkeep::{Agent, AgentDef, AgentId, Behavior, Grid, Vec2, World, WorldDef};

use crate::support::center;
use physics::{Body, Response, least_distance};

const RATES: [f32; 3] = [30.0, 60.0, 144.0];

/// Every rate, with and without `body.acceleration`.
fn hosts(inertia: f32) -> impl Iterator<Item = Setup> {
    let response = Response::Inertia(inertia);
    RATES
        .into_iter()
        .flat_map(move |rate| [Some(inertia), None].map(|given| Setup { rate, response, given }))
}

#[derive(Clone, Copy, Debug)]
struct Setup {
    rate: f32,
    response: Response,
    /// What the behaviours say that the body can do.
    given: Option<f32>,
}

struct Host {
    world: World,
    setup: Setup,
    ids: Vec<AgentId>,
    bodies: Vec<Body>,
    least_distance: f32,
}

impl Host {
    fn new(grid: Grid, setup: Setup) -> Self {
        let world = World::new(WorldDef::new(grid).with_tick_seconds(1.0 / setup.rate)).unwrap();
        Self { world, setup, ids: Vec::new(), bodies: Vec::new(), least_distance: f32::INFINITY }
    }

    /// `rest` is the inside of its first state, and anything after that.
    fn behavior(&self, speed: f32, radius: f32, rest: &str) -> Behavior {
        let given = self.setup.given.map_or(String::new(), |it| format!("acceleration = {it}"));
        Behavior::from_toml(&format!(
            "version = 1\nstart = 'only'\noptional_places = ['goal']\nspeed = {speed}\n[body]\nradius = {radius}\n{given}\n[states.only]\n{rest}"
        ))
        .unwrap()
    }

    fn add(&mut self, def: AgentDef, radius: f32) -> AgentId {
        let id = self.world.add_agent(def).unwrap();
        self.ids.push(id);
        self.bodies.push(Body::new(self.agent(id).position(), radius));
        id
    }

    fn send_wide(&mut self, (from, to): (Vec2, Vec2), speed: f32, radius: f32) -> AgentId {
        let walker = self.behavior(speed, radius, "on_entry = [{ go_to = 'goal' }]");
        self.add(AgentDef::new(&walker, from).with_place("goal", to), radius)
    }

    fn send(&mut self, from: (i32, i32), to: (i32, i32), speed: f32) -> AgentId {
        self.send_wide((center(from.0, from.1), center(to.0, to.1)), speed, 0.4)
    }

    fn agent(&self, id: AgentId) -> Agent<'_> {
        self.world.agent(id).unwrap()
    }

    fn seconds(&self) -> f32 {
        self.world.tick() as f32 / self.setup.rate
    }

    fn reversals(&self) -> u32 {
        self.bodies.iter().map(|body| body.reversals).sum()
    }

    fn is_at_rest(&self) -> bool {
        self.bodies.iter().all(|body| body.velocity.length() < 0.01)
            && self.world.agents().all(|agent| agent.intent().velocity == Vec2::ZERO)
    }

    fn tick(&mut self) {
        self.world.step();
        for (&id, body) in self.ids.iter().zip(&mut self.bodies) {
            let wanted = self.world.agent(id).unwrap().intent().velocity;
            body.advance(
                wanted,
                self.setup.response,
                1.0 / self.setup.rate,
                self.world.grid().unwrap(),
            );
            self.world.set_agent_position(id, body.position).unwrap();
        }
        self.least_distance = self.least_distance.min(least_distance(&self.bodies));
    }

    fn run(&mut self, seconds: f32) {
        (0..(seconds * self.setup.rate).round() as u32).for_each(|_| self.tick());
    }

    /// Runs until every body has been within half a cell of its goal, or for that long. Returns how many have not.
    fn run_to(&mut self, goals: &[Vec2], most_seconds: f32) -> usize {
        let mut left = Vec::from_iter(0..goals.len());
        while !left.is_empty() && self.seconds() < most_seconds {
            self.tick();
            left.retain(|&index| (self.bodies[index].position - goals[index]).length() > 0.5);
        }
        left.len()
    }
}
