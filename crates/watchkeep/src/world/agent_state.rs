//! The state of one agent, in two parts: a small header that every tick touches, and the rest.

use super::AgentDef;
use super::coordinates::Coordinates;

use super::locomotion::Locomotion;
use super::settings::HostSettings;
use crate::behavior::{Behavior, Mind, Navigation, Patrol, Program};
use crate::door::Keys;
use crate::error::Error;
use crate::format::{record, require, state};

use crate::id::{AgentId, Key, Subject};
use crate::math::{Cell, Point};
use crate::names::{Label, Namespace};
use crate::place_point::PlacePoint;
use crate::random::Random;
use crate::sense::{Observer, Visible};

record! {
    #[derive(Clone, Debug, Default)]
    pub(super) struct AgentHeader {
        pub position: Point = 1,
        /// How many ticks pass before the one in which it thinks.
        pub ticks_to_sleep: u32 = 2,
        /// Whether it has to listen, remember or steer between thinks.
        pub is_always_awake: bool = transient,
        /// Whether its behaviour has a `[flock]` table.
        pub may_flock: bool = transient,
        /// Whether its behaviour names any kind or team, so that it may look at other agents.
        pub knows_kinds: bool = transient,
        pub is_disabled: bool = 46,
    }
}

impl AgentHeader {
    /// Copies what every tick needs to know about the agent.
    pub fn set_flags(&mut self, agent: &AgentState, has_grid: bool) {
        let (program, parts) = (agent.program(), agent.program().parts(has_grid));
        self.is_always_awake = parts.navigation
            || parts.turns
            || program.senses.hearing.is_some()
            || agent.mind.order().is_some();
        (self.may_flock, self.knows_kinds) = (program.flock.is_some(), !program.kinds.is_empty());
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
        pub settings: Option<Box<HostSettings>> = 49,

    }
    on_load = |agent, reader| {
        agent.scale_senses();
        let may_join = agent.program().squad.is_some() && reader.has_grid;
        require(agent.facing != Point::ZERO && (may_join || agent.mind.squad().is_none()), "an agent")
    };
}

impl AgentState {
    /// Also returns its position. The caller adds it to its squad.
    pub fn new(
        def: &AgentDef,
        coordinates: Coordinates<'_>,
        random: Random,
    ) -> Result<(Point, Self), Error> {
        let (config, grid, subdivision) =
            (coordinates.config, coordinates.space.terrain(), coordinates.space.subdivision());
        let (position, facing) =
            (coordinates.walkable(def.position)?, Point::direction_of(def.facing)?);
        let (post, program) = (config.to_place_point(position), def.behavior.program());
        config.require_body_fits(program, subdivision)?;
        let mut places = Vec::<(Label, Vec<PlacePoint>)>::new();
        let elsewhere = def.places_on_floors.iter().map(|(floor, place)| (Some(*floor), place));
        for (floor, (name, given)) in def.places.iter().map(|place| (None, place)).chain(elsewhere)
        {
            let cell = coordinates.on(floor).and_then(|it| it.place_point(*given));
            let (name, cell) = match Label::new("place", name) {
                Ok(Some(name))
                    if cell.is_ok() || program.names.find(Namespace::Place, &name.0).is_some() =>
                {
                    (name, cell?)
                }
                // A place that the behaviour does not declare is never an error.
                _ => continue,
            };
            match places.iter_mut().find(|(known, _)| *known == name) {
                Some((_, cells)) => cells.push(cell),
                None => places.push((name, vec![cell])),
            }
        }
        let parts = program.parts(grid.is_some());
        let has_navigation = parts.navigation
            || program.required_places > 0
            || !(places.is_empty() && def.route.is_empty() && def.keys.is_empty());
        let stops = coordinates.stops(&def.route)?;
        let keys =
            def.keys.iter().try_fold(0, |all, &key| Keys::only(key).map(|key| all | key.0))?;
        let navigation = has_navigation.then(|| {
            Navigation::new(program, (post, Patrol::new(stops, post, facing)), places, Keys(keys))
        });
        navigation.iter().try_for_each(|navigation| navigation.require_places(program))?;

        let locomotion = Locomotion::new(program, grid.is_some(), false, post.cell(), facing);
        let mut agent = Self {
            behavior: def.behavior.clone(),
            mind: Mind::new((program, parts), random, facing, navigation),
            has_radio: def.has_radio,
            locomotion,
            velocity: Point::ZERO,
            facing,
            tag: def.tag,
            team: def.team,
            is_sighted_by_host: def.is_sighted_by_host,
            settings: None,
        };
        if subdivision > 1 {
            agent.change_settings(|it| it.subdivision = Some(subdivision as u8));
        }
        Ok((position, agent))
    }

    /// An agent that has none yet gets one, with its post where it stands.
    pub fn navigation(&mut self, position: Point) -> &mut Navigation {
        let (program, facing) = (self.behavior.program(), self.facing);
        self.mind
            .navigation
            .get_or_insert_with(|| Box::new(Navigation::standing(program, position, facing)))
    }

    /// What its navigation would be with another program, if it would have any.
    pub fn navigation_under(
        &self,
        new: &Program,
        has_grid: bool,
        position: Point,
    ) -> Result<Option<Navigation>, Error> {
        let can_navigate = new.parts(has_grid).navigation;
        let navigation = match &self.mind.navigation {
            Some(navigation) => navigation.translated(self.program(), new, can_navigate),
            None if can_navigate || new.required_places > 0 => {
                Navigation::standing(new, position, self.facing)
            }
            None => return Ok(None),
        };
        navigation.require_places(new).map(|()| Some(navigation))
    }

    pub fn new_locomotion(&self, has_grid: bool, position: Point) -> Locomotion {
        let is_sent = self.mind.order().is_some();
        Locomotion::new(self.program(), has_grid, is_sent, position.cell(), self.facing.unit())
    }

    /// An agent that is being carried over a link stays on it.
    pub fn reset_locomotion(&mut self, locomotion: Locomotion) {
        self.end_crossing_if(|it| !it.is_carried() || !locomotion.follows_paths());
        self.locomotion = locomotion;
    }

    /// Call this when its behaviour or its order has changed. It keeps its path if it can.
    pub fn refit(&mut self, header: &mut AgentHeader, has_grid: bool) {
        let needed = self.new_locomotion(has_grid, header.position);
        if (needed.follows_paths(), needed.has_body())
            != (self.locomotion.follows_paths(), self.locomotion.has_body())
        {
            self.reset_locomotion(needed);
            self.mind.navigation.iter_mut().for_each(|it| it.progress = Default::default());
        }
        header.set_flags(self, has_grid);
    }

    #[inline]
    pub fn program(&self) -> &Program {
        self.behavior.program()
    }

    #[inline]
    pub fn observer(&self, position: Point) -> Observer {
        Observer {
            position,
            facing: self.facing,
            team: self.team,
            is_crouching: self.mind.is_crouching(),
        }
    }

    pub fn as_visible(&self, key: Key, header: &AgentHeader) -> Visible {
        Visible::agent(
            AgentId(key),
            self.observer(header.position),
            self.identity(),
            !header.is_disabled,
        )
    }

    pub fn saw_in(&self, tick: u64, subject: Subject) -> bool {
        self.mind.memory().is_some_and(|memory| memory.saw_in(tick, subject))
    }

    #[inline]
    pub fn next_cell(&self) -> Option<Cell> {
        match &self.locomotion {
            Locomotion::Body(walker) => walker.step_now(),
            Locomotion::Free(steerer) => steerer.next_cell,
            other => other.cells_left().last().copied(),
        }
    }
}
