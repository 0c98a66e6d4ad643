//! The state of one agent, in two parts: a small header that every tick touches, and the rest.

use super::config::Config;
use super::locomotion::Locomotion;
use super::{AgentDef, Waypoint};
use crate::behavior::{Behavior, Mind, Navigation, Patrol, Program, Stop};
use crate::door::Keys;
use crate::error::{Error, within};
use crate::format::{record, require, state};
use crate::grid::Grid;
use crate::id::TargetId;
use crate::math::{Cell, Point};
use crate::names::Kind;
use crate::random::Random;
use crate::sense::Observer;

record! {
    #[derive(Clone, Debug)]
    pub(super) struct AgentHeader {
        pub position: Point = 1,
        /// How many ticks pass before the one in which it thinks.
        pub ticks_to_sleep: u32 = 2,
        /// Whether it has to listen, remember or steer between thinks.
        pub is_always_awake: bool = transient,
        /// Whether its behaviour has a `[flock]` table.
        pub may_flock: bool = transient,
    }
}

impl AgentHeader {
    pub fn new(position: Point, ticks_to_sleep: u32, agent: &AgentState) -> Self {
        let program = agent.program();
        let is_always_awake = agent.mind.navigation.is_some()
            || program.senses.hearing.is_some()
            || program.parts.turns;
        Self { position, ticks_to_sleep, is_always_awake, may_flock: program.flock.is_some() }
    }
}

state! {
    /// Its parts and its header share one record in a file, so their tags must all differ.
    #[derive(Debug)]
    pub(super) struct AgentState {
        /// It comes first, because the other fields are saved with its names.
        pub behavior: Behavior = 3,
        pub mind: Mind = flatten,
        pub locomotion: Locomotion = flatten,
        /// The velocity of its intent, in fixed-point cells a second.
        pub velocity: Point = 13 if Ages,
        /// Its length is `UNIT` if any decision depends on it, and otherwise anything but 0.
        pub facing: Point = 14 if Ages,
        pub tag: u64 = 15,
        pub team: u32 = 16,
        pub is_sighted_by_host: bool = 17,
        pub has_radio: bool = 18,
    }
    on_load = |agent, reader| {
        let may_join = agent.program().squad.is_some() && reader.has_grid;
        require(agent.facing != Point::ZERO && (may_join || agent.mind.squad().is_none()), "an agent")
    };
}

impl AgentState {
    /// Also returns its position. The caller adds it to its squad.
    pub fn new(
        def: &AgentDef,
        config: &Config,
        grid: Option<&Grid>,
        random: Random,
    ) -> Result<(Point, Self), Error> {
        let on_floor = |position| {
            let point = config.to_point(position)?;
            grid.map_or(Ok(point), |grid| grid.require_floor(point.cell()).map(|_| point))
        };
        let (position, facing) = (on_floor(def.position)?, Point::direction_of(def.facing)?);
        let (post, program) = (position.cell(), def.behavior.program());
        let mut places = Vec::new();
        for (index, wanted) in program.names.of(Kind::Place).iter().enumerate() {
            let given = def.places.iter().filter(|(name, _)| **name == **wanted);
            let cells: Vec<_> =
                given.map(|it| on_floor(it.1).map(Point::cell)).collect::<Result<_, _>>()?;
            if cells.is_empty() && index < program.required_places {
                return Err(Error::MissingPlace { place: wanted.to_string() });
            }
            places.push(cells);
        }
        let stop = |&Waypoint { position, pause_seconds, facing }| {
            Ok(Stop {
                pause_micros: (within("the pause", pause_seconds.into(), 0.0, 3600.0)? * 1e6)
                    .round() as u32,
                cell: on_floor(position)?.cell(),
                facing: facing.map(Point::direction_of).transpose()?,
            })
        };
        let stops = def.route.iter().map(stop).collect::<Result<_, Error>>()?;
        let keys =
            def.keys.iter().try_fold(0, |all, &key| Keys::only(key).map(|key| all | key.0))?;

        let navigation = (program.parts.navigation(grid.is_some()))
            .then(|| Navigation::new(post, Patrol::new(stops, post, facing), places, Keys(keys)));
        let locomotion = Locomotion::new(program, grid.is_some(), post, facing);
        let agent = Self {
            behavior: def.behavior.clone(),
            mind: Mind::new(program, random, facing, navigation),
            has_radio: def.has_radio && locomotion.follows_paths(),
            locomotion,
            velocity: Point::ZERO,
            facing,
            tag: def.tag,
            team: def.team,
            is_sighted_by_host: def.is_sighted_by_host,
        };
        Ok((position, agent))
    }

    #[inline]
    pub fn program(&self) -> &Program {
        self.behavior.program()
    }

    #[inline]
    pub fn observer(&self, position: Point) -> Observer {
        Observer { position, facing: self.facing, team: self.team }
    }

    pub fn saw_in(&self, tick: u64, target: TargetId) -> bool {
        let sighting = self.mind.memory().and_then(|memory| memory.last_seen(target));
        sighting.is_some_and(|it| it.tick == tick)
    }

    #[inline]
    pub fn next_cell(&self) -> Option<Cell> {
        match &self.locomotion {
            Locomotion::Body(walker) => walker.step_now(),
            other => other.cells_left().last().copied(),
        }
    }
}
