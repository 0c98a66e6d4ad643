//! Crowds under a host with inertia, steered by Watchkeep and by its peers.

mod peers;
#[path = "../../../crates/watchkeep/tests/library/steering/scenes.rs"]
mod scenes;

use watchkeep::{AgentDef, AgentId, Behavior, Random, Vec2, World, WorldDef};

use crate::physics::{Body, Response, least_distance};
use crate::timing::Samples;
use scenes::Scene;

const TICK_SECONDS: f32 = 1.0 / 60.0;
const MOST_SECONDS: f32 = 150.0;
const SPEED: f32 = 4.0;
const RADIUS: f32 = 0.4;
/// The peers are run with each of these time horizons, in seconds, and their best run counts.
const HORIZONS: [f32; 3] = [0.5, 1.0, 2.0];

trait Steering {
    /// One tick: it is told where the bodies are, and gives the velocity that it wants for each.
    fn steer(&mut self, bodies: &[Body]) -> Vec<Vec2>;
}

struct Outcome {
    /// Those who had not arrived in the end.
    left: usize,
    seconds: f32,
    least_distance: f32,
    reversals: u32,
    micros_a_tick: f64,
}

pub fn run() {
    println!("\nCrowds at 60 ticks a second, for at most {MOST_SECONDS} s");
    println!("  {:<12}{:<11} seconds    left  least gap  reversals  µs a tick", "", "");
    // A body has arrived once it has been that near to its goal. 500 fill a disc of radius 12.
    for (name, mut scene, near) in [
        ("ring", scenes::ring(), 0.5),
        ("door", scenes::two_crowds(1), 0.5),
        ("corridor", scenes::two_crowds(10), 0.5),
        ("crossroads", scenes::crossroads(), 0.5),
        ("500", scenes::one_door(500), 17.0),
    ] {
        // Plain ORCA stalls in a perfectly symmetrical scene, and no game has one.
        let mut random = Random::new(1, 0);
        let mut jitter = || random.range(-50..=50) as f32 / 1000.0;
        scene.trips.iter_mut().for_each(|trip| trip.0 += Vec2::new(jitter(), jitter()));
        let best = |make: &dyn Fn(f32) -> Box<dyn Steering>| {
            let outcomes = HORIZONS.map(|horizon| play(&scene, near, &mut *make(horizon)));
            outcomes
                .into_iter()
                .min_by(|a, b| a.left.cmp(&b.left).then(a.seconds.total_cmp(&b.seconds)))
        };
        for (steering, outcome) in [
            ("watchkeep", Some(play(&scene, near, &mut Ours::new(&scene)))),
            ("dodgy_2d", best(&|horizon| Box::new(peers::Dodgy::new(&scene, horizon)))),
            ("landmass", best(&|horizon| Box::new(peers::Landmass::new(&scene, horizon)))),
        ] {
            if let Some(Outcome { left, seconds, least_distance, reversals, micros_a_tick }) =
                outcome
            {
                println!(
                    "  {name:<12}{steering:<11}{seconds:8.1}{left:8}{least_distance:11.2}{reversals:11}{micros_a_tick:11.0}"
                );
            }
        }
    }
}

fn play(scene: &Scene, near: f32, steering: &mut dyn Steering) -> Outcome {
    let mut bodies = Vec::from_iter(scene.trips.iter().map(|trip| Body::new(trip.0, RADIUS)));
    let (grid, mut left) = (scene.grid(), Vec::from_iter(0..bodies.len()));
    let (mut samples, mut seconds, mut least) = (Samples::default(), 0.0, f32::INFINITY);
    while !left.is_empty() && seconds < MOST_SECONDS {
        let velocities = samples.time(|| steering.steer(&bodies));
        for (body, wanted) in bodies.iter_mut().zip(velocities) {
            body.advance(wanted, Response::Inertia(scene.inertia), TICK_SECONDS, &grid);
        }
        left.retain(|&index| (bodies[index].position - scene.trips[index].1).length() > near);
        (seconds, least) = (seconds + TICK_SECONDS, least.min(least_distance(&bodies)));
    }
    let reversals = bodies.iter().map(|body| body.reversals).sum();
    Outcome {
        left: left.len(),
        seconds,
        least_distance: least,
        reversals,
        micros_a_tick: samples.mean_millis() * 1000.0,
    }
}

struct Ours {
    world: World,
    ids: Vec<AgentId>,
}

const VALID: &str = "the scene is within every limit";

impl Ours {
    fn new(scene: &Scene) -> Self {
        let walker = Behavior::from_toml(&format!(
            "version = 1\nstart = 'walk'\nplaces = ['goal']\nspeed = {SPEED}\n\
             [body]\nradius = {RADIUS}\nacceleration = {}\n[states.walk]\non_entry = [{{ go_to = 'goal' }}]",
            scene.inertia
        ))
        .expect(VALID);
        let mut world =
            World::new(WorldDef::new(scene.grid()).with_tick_seconds(TICK_SECONDS)).expect(VALID);
        let add = |&(start, goal)| {
            world.add_agent(AgentDef::new(&walker, start).with_place("goal", goal)).expect(VALID)
        };
        let ids = scene.trips.iter().map(add).collect();
        Self { world, ids }
    }
}

impl Steering for Ours {
    fn steer(&mut self, bodies: &[Body]) -> Vec<Vec2> {
        for (&id, body) in self.ids.iter().zip(bodies) {
            self.world.set_agent_position(id, body.position).expect(VALID);
        }
        self.world.step();
        self.world.agents().map(|agent| agent.intent().velocity).collect()
    }
}
