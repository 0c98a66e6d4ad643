//! A small world in which one agent runs the behaviour that is being edited, with an intruder.

use watchkeep::{
    Agent, AgentDef, AgentId, Behavior, Error, Event, Grid, Noise, TargetId, TaskId, Vec2,
    Waypoint, World, WorldDef, Wrap,
};

pub const TICK_SECONDS: f32 = 0.05;
/// In cells.
pub const SIZE: Vec2 = Vec2::new(26.0, 10.0);
/// A behaviour that sets its velocity faster than this measures in pixels, and gets an open sky.
pub const FASTEST_ON_FOOT: f32 = 30.0;
/// How many of its units a cell of the sky is.
const SKY_SCALE: f32 = 48.0;

#[rustfmt::skip]
const YARD: [&str; 10] = [
    "##########################",
    "#........................#",
    "#........................#",
    "#....##.........###......#",
    "#....##..................#",
    "#..........#.............#",
    "#..........#.......##....#",
    "#..........#.......##....#",
    "#........................#",
    "##########################",
];
const ROUTE: [Vec2; 2] = [Vec2::new(22.5, 4.5), Vec2::new(14.5, 5.5)];
const PLACES: [Vec2; 3] = [Vec2::new(22.5, 8.5), Vec2::new(21.5, 1.5), Vec2::new(16.5, 8.5)];
/// The intruder's round. He makes a noise at each corner.
const ROUND: [Vec2; 6] = [
    Vec2::new(2.5, 7.5),
    Vec2::new(2.5, 1.5),
    Vec2::new(12.5, 1.5),
    Vec2::new(14.5, 4.5),
    Vec2::new(13.5, 8.5),
    Vec2::new(8.5, 8.5),
];
/// In cells a second.
const INTRUDER_SPEED: f32 = 2.0;
/// Every task succeeds after so many ticks.
const TASK_TICKS: u64 = 12;

pub struct Sandbox {
    world: World,
    agent: AgentId,
    intruder: TargetId,
    /// The world's units to a cell.
    scale: f32,
    /// In cells.
    intruder_at: Vec2,
    /// The corner that he heads for. He stays put once the user has moved him.
    next_corner: Option<usize>,
    task: Option<(TaskId, u64)>,
    /// The last event or task, and its tick.
    pub said: Option<(String, u64)>,
    /// Where the last noise was, in cells, and its tick.
    pub noise: Option<(Vec2, u64)>,
}

impl Sandbox {
    pub fn new(behavior: &Behavior, is_in_the_sky: bool) -> Result<Self, Error> {
        let scale = if is_in_the_sky { SKY_SCALE } else { 1.0 };
        let is_wall =
            |cell: watchkeep::Cell| YARD[cell.y as usize].as_bytes()[cell.x as usize] == b'#';
        let def = match is_in_the_sky {
            true => WorldDef::without_grid(Wrap::xy(SIZE.x * scale, SIZE.y * scale)),
            false => WorldDef::new(Grid::from_walls(SIZE.x as u32, SIZE.y as u32, is_wall)?),
        };
        let mut world = World::new(def.with_tick_seconds(TICK_SECONDS))?;
        let mut def = AgentDef::new(behavior, ROUTE[0] * scale).with_facing(Vec2::new(-1.0, 0.0));
        if !is_in_the_sky {
            def = def.with_route(ROUTE.map(|stop| Waypoint::new(stop).with_pause(1.5)));
        }
        for (name, &at) in behavior.places().zip(PLACES.iter().cycle()) {
            def = def.with_place(name, at * scale);
        }
        let (agent, intruder) = (world.add_agent(def)?, world.add_target(ROUND[0] * scale)?);
        let (intruder_at, next_corner) = (ROUND[0], Some(1));
        Ok(Self {
            world,
            agent,
            intruder,
            scale,
            intruder_at,
            next_corner,
            task: None,
            said: None,
            noise: None,
        })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn agent(&self) -> Option<Agent<'_>> {
        self.world.agent(self.agent).ok()
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn intruder_at(&self) -> Vec2 {
        self.intruder_at
    }

    /// The agent goes on from where it is, unless the behaviour has other places.
    pub fn adopt(&mut self, behavior: &Behavior) -> Result<(), Error> {
        let has_its_places =
            self.agent().is_some_and(|it| it.behavior().places().eq(behavior.places()));
        if !has_its_places || self.world.set_agent_behavior(self.agent, behavior).is_err() {
            *self = Self::new(behavior, self.world.grid().is_none())?;
        }
        Ok(())
    }

    fn is_free(&self, at: Vec2) -> bool {
        let is_inside = (0.0..SIZE.x).contains(&at.x) && (0.0..SIZE.y).contains(&at.y);
        is_inside && self.world.grid().is_none_or(|grid| !grid.is_wall(self.world.cell_at(at)))
    }

    pub fn put_intruder(&mut self, at: Vec2) {
        if self.is_free(at) {
            (self.intruder_at, self.next_corner) = (at, None);
        }
    }

    pub fn make_noise(&mut self, at: Vec2) {
        if self.is_free(at) && self.world.make_noise(Noise::new(at * self.scale)).is_ok() {
            self.noise = Some((at, self.world.tick()));
        }
    }

    pub fn step(&mut self) -> Result<(), Error> {
        if let Some(corner) = self.next_corner {
            let (way, stride) = (ROUND[corner] - self.intruder_at, INTRUDER_SPEED * TICK_SECONDS);
            self.intruder_at += way * (stride / way.length().max(stride));
            if way.length() <= stride {
                self.next_corner = Some((corner + 1) % ROUND.len());
                self.make_noise(ROUND[corner]);
            }
        }
        self.world.set_target_position(self.intruder, self.intruder_at * self.scale)?;
        let agent = self.world.agent(self.agent)?;
        let to = (agent.position() + agent.intent().velocity * TICK_SECONDS) * self.scale.recip();
        let to = Vec2::new(to.x.rem_euclid(SIZE.x), to.y.rem_euclid(SIZE.y));
        if self.is_free(to) {
            self.world.set_agent_position(self.agent, to * self.scale)?;
        }
        if let Some((task, _)) = self.task.take_if(|task| task.1 <= self.world.tick()) {
            // It may have ended meanwhile, which is no fault.
            _ = self.world.finish_task(task, true);
        }
        self.world.step();
        let now = self.world.tick();
        for event in self.world.events() {
            match event {
                Event::Emitted { name, .. } => self.said = Some((name.to_string(), now)),
                Event::TaskStarted { task, name, .. } => {
                    (self.task, self.said) =
                        (Some((*task, now + TASK_TICKS)), Some((name.to_string(), now)));
                }
                _ => {}
            }
        }
        Ok(())
    }
}
