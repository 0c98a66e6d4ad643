//! What the world keeps about one agent, in two parts: the little that every tick touches, and
//! the rest, which a sleeping agent leaves alone.

use super::AgentDef;
use super::stage::Stage;
use crate::behavior::{Errands, Mind};
use crate::checksum::{Checksum, Digest};
use crate::error::Error;
use crate::math::{Cell, ONE, Point};
use crate::nav::{AStar, Route};
use crate::random::Random;

/// A body this near its waypoint is on it. Rounding alone must not keep it twitching.
const ON_THE_SPOT: u32 = 4;

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub position: Point,
    /// How many ticks go by before the one in which it thinks.
    pub ticks_to_sleep: u32,
    /// Whether it has to listen, remember or steer between thinks.
    pub is_attentive: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Actor {
    pub mind: Mind,
    pub route: Option<Box<Route>>,
    /// Fixed-point cells a second.
    pub velocity: Point,
    /// The direction of its last velocity, at any length but 0.
    pub facing: Point,
    pub tag: u64,
}

impl Actor {
    pub fn new(def: AgentDef, stage: &Stage, random: Random) -> Result<(Body, Self), Error> {
        let AgentDef { behavior, position, places, tag } = def;
        let on_floor = |position| {
            let point = stage.to_point(position)?;
            stage.space.grid.as_ref().map_or(Ok(()), |grid| grid.require_floor(point.cell()))?;
            Ok(point)
        };
        let position = on_floor(position)?;
        let (post, program) = (position.cell(), behavior.program());
        let find_place = |wanted: &str| match places.iter().rfind(|(name, _)| name == wanted) {
            Some(&(_, place)) => on_floor(place).map(Point::cell),
            None => Err(Error::MissingPlace { place: wanted.into() }),
        };
        let places: Vec<Cell> =
            program.places.iter().map(|name| find_place(name)).collect::<Result<_, _>>()?;
        let errands = behavior.runs_errands().then(|| Errands::new(post, places.into()));
        let is_attentive = errands.is_some() || program.senses.hearing.is_some();
        let actor = Self {
            route: errands.as_ref().map(|_| Box::new(Route::standing_at(post))),
            mind: Mind::new(behavior, random, errands),
            velocity: Point::ZERO,
            facing: Point { x: 0, y: ONE },
            tag,
        };
        Ok((Body { position, ticks_to_sleep: 0, is_attentive }, actor))
    }

    /// Plans if need be, and sets the velocity.
    pub fn steer(&mut self, position: Point, stage: &Stage, search: &mut AStar) {
        let waypoint = match (&stage.space.grid, &mut self.route) {
            (Some(grid), Some(route)) => {
                route.plan(grid, position.cell(), self.mind.destination(), search);
                route.waypoint(position)
            }
            _ => self.mind.destination().map(Point::center_of),
        };
        self.velocity = match waypoint.map(|waypoint| stage.space.torus.offset(position, waypoint))
        {
            Some(offset) if !offset.is_within(ON_THE_SPOT) => offset
                .with_length(self.mind.program().speed.min(stage.speed_to_cover(offset.length()))),
            _ => self.mind.heading(),
        };
        if self.velocity != Point::ZERO {
            self.facing = self.velocity;
        }
    }
}

impl Digest for Body {
    fn digest(&self, sum: &mut Checksum) {
        let Self { position, ticks_to_sleep, is_attentive } = self;
        sum.add(position).add(ticks_to_sleep).add(is_attentive);
    }
}

impl Digest for Actor {
    fn digest(&self, sum: &mut Checksum) {
        let Self { mind, route, velocity, facing, tag } = self;
        sum.add(mind).add(route).add(velocity).add(facing).add(tag);
    }
}
