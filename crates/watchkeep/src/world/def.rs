//! The settings from which worlds, agents and noises are made.

use std::borrow::Cow;

use crate::behavior::Behavior;
use crate::format::record;
use crate::grid::{FloorId, Grid};
use crate::math::Vec2;
use crate::wrap::Wrap;

/// The settings of a [`World`](crate::World).
#[derive(Clone, Debug)]
pub struct WorldDef {
    pub(super) grid: Option<Grid>,
    pub(super) wrap: Wrap,
    pub(super) seed: u64,
    pub(super) cell_size: f32,
    pub(super) tick_seconds: f32,
    pub(super) moves_by_cells: bool,
    pub(super) work_budget: Option<u32>,
    pub(super) subdivision: u32,
}

impl WorldDef {
    /// The work that a tick may do by default: about 1.5 ms. Twelve guards need less.
    pub const DEFAULT_WORK_BUDGET: u32 = 44_000;

    /// A world on this grid, with cells 1 unit wide and 60 ticks a second.
    pub fn new(grid: Grid) -> Self {
        Self { grid: Some(grid), ..Self::without_grid(Wrap::NONE) }
    }

    /// A world with no walls, whose edges may join. Nothing blocks sight there, and agents head
    /// straight for their destinations.
    pub fn without_grid(wrap: Wrap) -> Self {
        Self {
            grid: None,
            wrap,
            seed: 0,
            cell_size: 1.0,
            tick_seconds: 1.0 / 60.0,
            moves_by_cells: false,
            work_budget: None,
            subdivision: 1,
        }
    }

    /// The seed of the agents' random numbers. The default is 0. Each agent has a stream of its
    /// own, so adding one changes nothing for the others.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How wide a cell is in the units of your positions, from 0.001 to 10,000. Behaviours
    /// measure in cells, so one file serves every scale.
    #[must_use]
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        Self { cell_size, ..self }
    }

    /// Says that a tile of your map is this many cells wide, from 1 to 8, so that walls can be thinner
    /// than a tile. Behaviours then measure in tiles, and their agents do the same at any subdivision.
    /// Every [`Cell`](crate::Cell), and the [cell size](Self::with_cell_size), are still the grid's.
    ///
    /// It needs a grid. A body's radius may be at most 4 cells.
    pub fn with_subdivision(self, cells: u32) -> Self {
        Self { subdivision: cells, ..self }
    }

    /// How long a tick lasts, from 0.0001 to 60 seconds. An agent slows down so that one
    /// tick at its velocity does not overshoot.
    #[must_use]
    pub fn with_tick_seconds(self, tick_seconds: f32) -> Self {
        Self { tick_seconds, ..self }
    }

    /// Says that you move bodies a whole cell at a time, to each intent's `next_cell`. Agents with
    /// a body then take four-way paths, and give a cell only as often as their speed allows.
    #[must_use]
    pub fn moving_by_cells(self) -> Self {
        Self { moves_by_cells: true, ..self }
    }

    /// How much work a tick may spend on paths, sound, hunts and repairs, from 1 up. What does not
    /// fit waits for a later tick. One unit is about one cell of a search, and `u32::MAX` is no limit.
    ///
    /// A world that [moves by cells](Self::moving_by_cells) has no limit, whatever this says.
    #[doc(alias("time slicing", "frame budget"))]
    #[must_use]
    pub fn with_work_budget(self, units: u32) -> Self {
        Self { work_budget: (units != Self::DEFAULT_WORK_BUDGET).then_some(units), ..self }
    }
}

record! {
    /// The settings of a new agent.
    #[derive(Clone, Debug)]
    pub struct AgentDef {
        pub(super) behavior: Behavior = 1,
        pub(super) position: Vec2 = 2,
        pub(super) places: Vec<(String, Vec2)> = 3,
        pub(super) tag: u64 = 4,
        pub(super) facing: Vec2 = 5,
        pub(super) route: Vec<Waypoint> = 6,
        pub(super) keys: Vec<u8> = 7,
        pub(super) team: u32 = 8,
        pub(super) squad: Option<u32> = 9,
        pub(super) has_radio: bool = 10,
        pub(super) is_sighted_by_host: bool = 11,
        pub(super) kind: String = 12,
        pub(super) name: String = 13,
        pub(super) places_on_floors: Vec<(FloorId, (String, Vec2))> = 14,
    }
}

impl AgentDef {
    /// An agent at this position, whose cell becomes its `post`.
    pub fn new(behavior: &Behavior, position: Vec2) -> Self {
        Self {
            behavior: behavior.clone(),
            position,
            places: Vec::new(),
            places_on_floors: Vec::new(),
            tag: 0,
            facing: Vec2::new(0.0, 1.0),
            route: Vec::new(),
            keys: Vec::new(),
            team: 0,
            squad: None,
            has_radio: false,
            is_sighted_by_host: false,
            kind: String::new(),
            name: String::new(),
        }
    }

    /// Its [kind](crate::World::set_agent_kind), by which other agents can see it.
    #[must_use]
    pub fn with_kind(self, kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// What explanations and the debugger call it.
    #[must_use]
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// A number of your own that [`Agent::tag`](crate::Agent::tag) gives back, to find the body
    /// that an agent belongs to.
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Says where one of the behaviour's `places` is. A name that it does not list is kept for
    /// a [later behaviour](crate::World::set_agent_behavior). Of several places with one name, the agent goes to the nearest.
    #[must_use]
    pub fn with_place(mut self, name: impl Into<String>, position: Vec2) -> Self {
        self.places.push((name.into(), position));
        self
    }

    /// The same for a place on another floor than the agent's.
    #[must_use]
    pub fn with_place_on(
        mut self,
        floor: FloorId,
        name: impl Into<String>,
        position: Vec2,
    ) -> Self {
        self.places_on_floors.push((floor, (name.into(), position)));
        self
    }

    /// The direction that it faces at first, and at its post. The default is down.
    #[must_use]
    pub fn with_facing(self, facing: Vec2) -> Self {
        Self { facing, ..self }
    }

    /// The patrol route that it walks when its behaviour goes to `route`. After the last waypoint comes
    /// the first again. With none, it stays at its post.
    #[must_use]
    pub fn with_route(self, route: impl IntoIterator<Item = Waypoint>) -> Self {
        Self { route: route.into_iter().collect(), ..self }
    }

    /// Gives it the [key](crate::Door::with_key) of that number, besides any others.
    #[must_use]
    pub fn with_key(mut self, key: u8) -> Self {
        self.keys.push(key);
        self
    }

    /// Its team. The default is 0. It ignores targets and noises of its own team, and
    /// [`World::set_relation`](crate::World::set_relation) says how it treats others.
    #[must_use]
    pub fn with_team(self, team: u32) -> Self {
        Self { team, ..self }
    }

    /// Puts it in the squad of that number, whose members tell each other what they notice and
    /// hunt together. An agent whose behaviour has no `[squad]` table joins none.
    #[must_use]
    pub fn with_squad(self, squad: u32) -> Self {
        Self { squad: Some(squad), ..self }
    }

    /// Its reports reach every member of its squad who has one too, after a delay. Otherwise it
    /// shouts.
    #[must_use]
    pub fn with_radio(self) -> Self {
        Self { has_radio: true, ..self }
    }

    /// It sees no target but those that you [report](crate::World::report_sighting).
    #[must_use]
    pub fn sighted_by_host(self) -> Self {
        Self { is_sighted_by_host: true, ..self }
    }
}

record! {
    /// One stop on a patrol route.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Waypoint {
        pub(super) position: Vec2 = 1,
        pub(super) pause_seconds: f32 = 2,
        pub(super) facing: Option<Vec2> = 3,
        pub(super) floor: Option<FloorId> = 4,
    }
}

impl Waypoint {
    /// A cell to walk through, given by any position in it.
    pub const fn new(position: Vec2) -> Self {
        Self { position, pause_seconds: 0.0, facing: None, floor: None }
    }

    /// Its floor, if that is not the one that the call is [about](crate::World::on_floor).
    #[must_use]
    pub const fn on_floor(self, floor: FloorId) -> Self {
        Self { floor: Some(floor), ..self }
    }

    /// The agent waits for this long, up to an hour, and looks to its left and right meanwhile.
    #[must_use]
    pub const fn with_pause(self, seconds: f32) -> Self {
        Self { pause_seconds: seconds, ..self }
    }

    /// While it waits, it faces this direction instead.
    #[must_use]
    pub const fn with_facing(self, facing: Vec2) -> Self {
        Self { facing: Some(facing), ..self }
    }
}

record! {
    /// A sound for agents to hear. A bare position makes an ordinary one.
    #[doc(alias = "sound")]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Noise {
        pub(super) position: Vec2 = 1,
        pub(super) loudness: f32 = 2,
        pub(super) team: Option<u32> = 3,
        pub(super) name: Cow<'static, str> = 4,
        pub(super) kind: Cow<'static, str> = 5,
    }
}

impl Noise {
    /// An ordinary noise, which carries as far as a behaviour's `hearing.range`.
    pub const fn new(position: Vec2) -> Self {
        Self {
            position,
            loudness: 1.0,
            team: None,
            name: Cow::Borrowed(""),
            kind: Cow::Borrowed(""),
        }
    }

    /// Multiplies its range by a factor from 0 to 1,000.
    #[must_use]
    pub const fn with_loudness(mut self, loudness: f32) -> Self {
        self.loudness = loudness;
        self
    }

    /// Its kind, such as `"gunshot"`, by which behaviours tell it from other noises. A kind needs no
    /// declaration.
    #[must_use]
    pub fn with_kind(self, kind: impl AsRef<str>) -> Self {
        Self { kind: kind.as_ref().to_owned().into(), ..self }
    }

    /// Agents of this team, and of teams that are friendly to it, ignore it.
    #[must_use]
    pub const fn with_team(mut self, team: u32) -> Self {
        self.team = Some(team);
        self
    }

    /// What [explanations](crate::Replay::why) call it, such as `"a footstep"`. Agents never learn it.
    #[must_use]
    pub fn with_name(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), ..self }
    }
}

impl From<Vec2> for Noise {
    fn from(position: Vec2) -> Self {
        Self::new(position)
    }
}
