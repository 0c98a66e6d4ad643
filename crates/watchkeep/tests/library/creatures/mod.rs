//! Steering, patterns and nets, the trainer, and the checker of behaviour files.

mod algorithms;
mod checker;
mod flocks;
mod nets;
mod patterns;
mod saves;
mod trainer;

use watchkeep::{Agent, AgentDef, AgentId, Behavior, Error, Event, Vec2, World, WorldDef, Wrap};

use crate::support::{center, grid};

fn text(rest: &str) -> String {
    format!("version = 1\nstart = 'a'\n{rest}")
}

fn behavior(rest: &str) -> Behavior {
    Behavior::from_toml(&text(rest)).unwrap()
}

/// The line, as `rest` counts it, and the message.
fn fault(rest: &str) -> (usize, String) {
    match Behavior::from_toml(&text(rest)) {
        Err(Error::Behavior { line, message, .. }) => (line - 2, message),
        other => panic!("expected a fault, got {other:?}"),
    }
}

fn length(vector: Vec2) -> f32 {
    vector.x.hypot(vector.y)
}

/// In whole degrees from 0 to 359.
fn bearing(vector: Vec2) -> i32 {
    (libm::atan2f(vector.y, vector.x).to_degrees().round() as i32).rem_euclid(360)
}

/// A host with ticks of 0.1 s, or on a grid of a quarter, that moves its agents as they ask.
#[derive(Clone)]
struct Field(World);

impl Field {
    fn open() -> Self {
        Self::wrapping(Wrap::NONE)
    }

    fn wrapping(wrap: Wrap) -> Self {
        Self(World::new(WorldDef::without_grid(wrap).with_tick_seconds(0.1)).unwrap())
    }

    fn on(picture: &str) -> Self {
        let def = WorldDef::new(grid(picture)).moving_by_cells().with_tick_seconds(0.25);
        Self(World::new(def).unwrap())
    }

    fn with(rest: &str) -> (Self, AgentId) {
        let mut field = Self::open();
        let id = field.add(&behavior(rest), Vec2::default());
        (field, id)
    }

    fn add(&mut self, behavior: &Behavior, position: Vec2) -> AgentId {
        self.0
            .add_agent(AgentDef::new(behavior, position).with_facing(Vec2::new(1.0, 0.0)))
            .unwrap()
    }

    fn agent(&self, id: AgentId) -> Agent<'_> {
        self.0.agent(id).unwrap()
    }

    fn velocity(&self, id: AgentId) -> Vec2 {
        self.agent(id).intent().velocity
    }

    /// Gives what was emitted, with a `|` after each tick.
    fn run(&mut self, ticks: u32) -> String {
        let mut emitted = String::new();
        for _ in 0..ticks {
            self.0.step();
            for event in self.0.events() {
                if let Event::Emitted { name, .. } = event {
                    emitted += name;
                }
            }
            emitted.push('|');
            let moved = |agent: Agent<'_>| match (self.0.grid(), agent.intent()) {
                (Some(_), intent) => {
                    (agent.id(), intent.next_cell.map_or(agent.position(), |it| center(it.x, it.y)))
                }
                (None, intent) => (agent.id(), agent.position() + intent.velocity * 0.1),
            };
            for (id, position) in Vec::from_iter(self.0.agents().map(moved)) {
                self.0.set_agent_position(id, position).unwrap();
            }
        }
        emitted
    }
}
