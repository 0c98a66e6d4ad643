//! Everything that the world keeps about one agent.

use super::AgentDef;
use super::stage::Stage;
use crate::behavior::Mind;
use crate::checksum::{Checksum, Digest};
use crate::error::Error;
use crate::math::{ONE, Point};
use crate::nav::Route;

/// A body this near its waypoint is on it. Rounding alone must not keep it twitching.
const ON_THE_SPOT: u32 = 4;

#[derive(Clone, Debug)]
pub(super) struct Actor {
    pub position: Point,
    pub mind: Mind,
    pub route: Route,
    /// Fixed-point cells a second.
    pub velocity: Point,
    /// Of length `ONE`.
    pub facing: Point,
}

impl Actor {
    pub fn new(
        AgentDef { behavior, position, places }: AgentDef,
        stage: &Stage,
    ) -> Result<Self, Error> {
        let position = stage.to_point(position)?;
        let post = position.cell();
        stage.grid.require_floor(post)?;
        let find_place = |wanted: &str| match places.iter().rfind(|(name, _)| name == wanted) {
            Some(&(_, place)) => Ok(stage.to_point(place)?.cell()),
            None => Err(Error::MissingPlace { place: wanted.into() }),
        };
        let wanted = behavior.program().places.iter();
        let places = wanted.map(|name| find_place(name)).collect::<Result<_, _>>()?;
        Ok(Self {
            position,
            mind: Mind::new(behavior, post, places),
            route: Route::standing_at(post),
            velocity: Point::ZERO,
            facing: Point { x: 0, y: ONE },
        })
    }

    pub fn steer(&mut self, stage: &Stage) {
        let offset = self.route.waypoint(self.position).map(|waypoint| waypoint - self.position);
        self.velocity = Point::ZERO;
        if let Some(offset) = offset.filter(|offset| !offset.is_within(ON_THE_SPOT)) {
            let speed = self.mind.program().speed.min(stage.speed_to_cover(offset.length()));
            self.velocity = offset.with_length(speed);
            self.facing = offset.with_length(ONE as u32);
        }
    }
}

impl Digest for Actor {
    fn digest(&self, sum: &mut Checksum) {
        let Self { position, mind, route, velocity, facing } = self;
        sum.add(position).add(mind).add(route).add(velocity).add(facing);
    }
}
