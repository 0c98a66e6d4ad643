//! What the world keeps about one agent, in two parts: the little that every tick touches, and
//! the rest, which a sleeping agent leaves alone.

use super::stage::Stage;
use super::{AgentDef, Waypoint};
use crate::behavior::{Errands, Mind, Patrol, Stop};
use crate::checksum::{Checksum, Detail, Digest};
use crate::door::Keys;
use crate::error::{Error, within};
use crate::grid::Grid;
use crate::math::{Cell, Point};
use crate::motion::{ON_THE_SPOT, Walker, turn_toward};
use crate::nav::{AStar, Route, Ways};
use crate::random::Random;
use crate::reuse::clone_into_buffers;
use crate::sense::Observer;
use crate::space::Space;

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub position: Point,
    /// How many ticks go by before the one in which it thinks.
    pub ticks_to_sleep: u32,
    /// Whether it has to listen, remember or steer between thinks.
    pub is_attentive: bool,
    /// Whether its behaviour has a flock.
    pub may_flock: bool,
}

impl Body {
    pub fn new(position: Point, ticks_to_sleep: u32, mind: &Mind) -> Self {
        let may_flock = mind.program().skills.as_ref().is_some_and(|skills| skills.flock.is_some());
        Self { position, ticks_to_sleep, is_attentive: mind.is_attentive(), may_flock }
    }
}

#[derive(Debug)]
pub(super) struct Actor {
    pub mind: Mind,
    pub duty: Option<Box<Duty>>,
    /// Fixed-point cells a second.
    pub velocity: Point,
    /// At the length `UNIT` if anything depends on it, and otherwise at any length but 0.
    pub facing: Point,
    pub tag: u64,
    pub team: u32,
    pub is_sighted_by_host: bool,
}

clone_into_buffers!(Actor { mind, duty, velocity, facing, tag, team, is_sighted_by_host });

/// What an agent needs to go to places on a grid: a walker if it has a body, or else a route.
#[derive(Debug)]
pub(super) struct Duty {
    pub keys: Keys,
    pub squad: Option<u32>,
    pub has_radio: bool,
    pub route: Option<Route>,
    pub walker: Option<Walker>,
}

clone_into_buffers!(Duty { keys, squad, has_radio, route, walker });

impl Actor {
    pub fn new(
        def: AgentDef,
        stage: &Stage,
        grid: Option<&Grid>,
        random: Random,
    ) -> Result<(Body, Self), Error> {
        let AgentDef {
            behavior,
            position,
            places,
            tag,
            facing,
            route,
            keys,
            team,
            squad: _,
            has_radio,
            is_sighted_by_host,
        } = def;
        let on_floor = |position| {
            let point = stage.to_point(position)?;
            grid.map_or(Ok(()), |grid| grid.require_floor(point.cell()))?;
            Ok(point)
        };
        let (position, facing) = (on_floor(position)?, Point::direction_of(facing)?);
        let (post, program) = (position.cell(), behavior.program());
        let find_place = |(wanted, index): (&std::sync::Arc<str>, u16)| {
            let given = places.iter().filter(|(name, _)| **name == **wanted);
            let cells = given
                .map(|&(_, place)| on_floor(place).map(Point::cell))
                .collect::<Result<Vec<_>, Error>>()?;
            let is_missing = cells.is_empty() && index < program.required_places;
            if is_missing {
                Err(Error::MissingPlace { place: wanted.to_string() })
            } else {
                Ok(cells)
            }
        };
        let places: Vec<_> =
            program.places.iter().zip(0..).map(find_place).collect::<Result<_, _>>()?;
        let stop = |Waypoint { position, pause_seconds, facing }| {
            let pause_micros =
                (within("the pause", pause_seconds.into(), 0.0, 3600.0)? * 1e6).round() as u32;
            Ok(Stop {
                cell: on_floor(position)?.cell(),
                pause_micros,
                facing: facing.map(Point::direction_of).transpose()?,
            })
        };
        let stops = route.into_iter().map(stop).collect::<Result<_, Error>>()?;
        let keys = keys
            .into_iter()
            .try_fold(Keys(0), |all, key| Keys::only(key).map(|key| Keys(all.0 | key.0)))?;

        let errands = behavior
            .runs_errands(grid.is_some())
            .then(|| Errands::new(post, Patrol::new(stops, post, facing), places.into()));
        let duty = (errands.is_some() && grid.is_some()).then(|| {
            let walker = program.body.map(|_| Walker::new(post, facing));
            Box::new(Duty {
                keys,
                squad: None,
                has_radio,
                route: walker.is_none().then(|| Route::standing_at(post)),
                walker,
            })
        });
        let mind = Mind::new(behavior, random, facing, errands);
        let body = Body::new(position, 0, &mind);
        let actor =
            Self { mind, duty, velocity: Point::ZERO, facing, tag, team, is_sighted_by_host };
        Ok((body, actor))
    }

    #[inline]
    pub fn observer(&self, position: Point) -> Observer {
        Observer { position, facing: self.facing, team: self.team }
    }

    #[inline]
    pub fn keys(&self) -> Keys {
        self.duty.as_ref().map_or(Keys(0), |duty| duty.keys)
    }

    #[inline]
    pub fn walker(&self) -> Option<&Walker> {
        self.duty.as_ref()?.walker.as_ref()
    }

    /// The next one comes last.
    #[inline]
    pub fn cells_left(&self) -> &[Cell] {
        let on_route = || Some(self.duty.as_ref()?.route.as_ref()?.cells_left());
        self.walker().map(Walker::cells_left).or_else(on_route).unwrap_or_default()
    }

    #[inline]
    pub fn next_cell(&self) -> Option<Cell> {
        self.walker().map_or_else(|| self.cells_left().last().copied(), Walker::step_now)
    }

    #[inline]
    pub fn choose_place(&mut self, here: Cell, space: &Space, ways: &mut Ways) {
        let keys = self.keys();
        if let Some(errands) = self.mind.errands_mut() {
            errands.choose_place(|cells| Some(ways.nearest(space, keys, here, cells)?.0));
        }
    }

    /// Plans if need be. An agent with no body gets its velocity too, since nobody is in its way.
    #[inline]
    pub fn plan(
        &mut self,
        position: Point,
        stage: &Stage,
        space: &Space,
        ways: &mut Ways,
        search: &mut AStar,
    ) {
        let (here, keys) = (position.cell(), self.keys());
        self.choose_place(here, space, ways);
        let destination = self.mind.destination();
        let waypoint = match self.duty.as_deref_mut() {
            Some(Duty { walker: Some(walker), .. }) => {
                return walker.plan(destination, space, keys, ways);
            }
            Some(Duty { route: Some(route), .. }) => ways.grid(space, keys).and_then(|grid| {
                route.plan((grid, space.layout() ^ keys.0), here, destination, search);
                route.waypoint(position)
            }),
            _ => destination.map(Point::center_of),
        };
        self.velocity = match waypoint.map(|waypoint| space.torus.offset(position, waypoint)) {
            Some(offset) if !offset.is_within(ON_THE_SPOT) => {
                stage.velocity_for(offset, self.mind.state().speed)
            }
            _ => self.mind.heading(),
        };
        if self.velocity != Point::ZERO {
            let has_cone =
                self.mind.program().senses.sight.as_ref().is_some_and(|sight| sight.cone.is_some());
            self.facing = if has_cone { self.velocity.unit() } else { self.velocity };
        } else if let Some(aim) = self.mind.skills().and_then(|skills| skills.aim)
            && let Some(def) = &self.mind.program().skills
        {
            self.facing = turn_toward(self.facing.unit(), aim, def.turn_in(stage.tick_micros()));
        }
    }
}

impl Digest for Body {
    fn digest(&self, sum: &mut Checksum) {
        let Self { position, ticks_to_sleep, is_attentive, may_flock: _ } = self;
        sum.add(position).add(ticks_to_sleep).add(is_attentive);
    }
}

impl Digest for Actor {
    fn digest(&self, sum: &mut Checksum) {
        let Self { mind, duty, velocity, facing, tag, team, is_sighted_by_host } = self;
        let outer = sum.situation;
        sum.situation = outer.map(|(now, _)| (now, mind.program().detail()));
        sum.add(mind).add(duty);
        // One with no body that sees all round only shows these, and decides nothing by them.
        if sum.wants(Detail::Ages) {
            sum.add(velocity).add(facing);
        }
        sum.add(tag).add(team).add(is_sighted_by_host).situation = outer;
    }
}

impl Digest for Duty {
    fn digest(&self, sum: &mut Checksum) {
        let Self { keys, squad, has_radio, route, walker } = self;
        sum.add(&keys.0).add(squad).add(has_radio).add(route).add(walker);
    }
}
