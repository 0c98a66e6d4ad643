//! What an entity carries.

use bevy_asset::Handle;
use bevy_ecs::component::Component;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use crate::BehaviorAsset;

/// A body with a mind. It joins once its behaviour and the map have loaded, and where it then stands
/// becomes its post. Despawning it or removing this takes it out, and changing this begins it anew.
///
/// On the post of one of a level's sentries it has [his orders](watchkeep_levels::Level::sentry_def),
/// and whatever you give it besides. [`watchkeep::AgentDef`] says more of each setting.
#[derive(Component, Clone, Debug)]
#[require(Transform, Intent)]
pub struct Agent {
    pub(crate) behavior: Handle<BehaviorAsset>,
    pub(crate) facing: Option<Vec2>,
    pub(crate) route: Vec<(Vec2, f32)>,
    pub(crate) places: Vec<(String, Vec2)>,
    pub(crate) keys: Vec<u8>,
    pub(crate) team: u32,
    pub(crate) squad: Option<u32>,
    pub(crate) has_radio: bool,
    pub(crate) is_sighted_by_host: bool,
}

impl Agent {
    /// With that behaviour, and no orders.
    pub fn new(behavior: Handle<BehaviorAsset>) -> Self {
        Self {
            behavior,
            facing: None,
            route: Vec::new(),
            places: Vec::new(),
            keys: Vec::new(),
            team: 0,
            squad: None,
            has_radio: false,
            is_sighted_by_host: false,
        }
    }

    /// What drives it.
    pub fn behavior(&self) -> &Handle<BehaviorAsset> {
        &self.behavior
    }

    /// The way that it faces at first. Otherwise that is down.
    #[must_use]
    pub fn with_facing(self, facing: Vec2) -> Self {
        Self { facing: Some(facing), ..self }
    }

    /// Adds a stop to the round that it walks, at which it looks about for so many seconds.
    #[must_use]
    pub fn with_stop(mut self, position: Vec2, pause_seconds: f32) -> Self {
        self.route.push((position, pause_seconds));
        self
    }

    /// Says where one of its behaviour's `places` is.
    #[must_use]
    pub fn with_place(mut self, name: impl Into<String>, position: Vec2) -> Self {
        self.places.push((name.into(), position));
        self
    }

    /// Gives it the key of that number.
    #[must_use]
    pub fn with_key(mut self, key: u8) -> Self {
        self.keys.push(key);
        self
    }

    /// It pays no heed to targets and noises of its own team, which is 0 otherwise.
    #[must_use]
    pub fn with_team(self, team: u32) -> Self {
        Self { team, ..self }
    }

    /// It hunts with the others in the squad of that number.
    #[must_use]
    pub fn with_squad(self, squad: u32) -> Self {
        Self { squad: Some(squad), ..self }
    }

    /// It reports by radio, and not by shouting.
    #[must_use]
    pub fn with_radio(self) -> Self {
        Self { has_radio: true, ..self }
    }

    /// It sees no target but those that you [report](watchkeep::World::report_sighting).
    #[must_use]
    pub fn sighted_by_host(self) -> Self {
        Self { is_sighted_by_host: true, ..self }
    }
}

/// A body for agents to see, such as the player. Change its fields at any time.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct Target {
    /// How much of it shows, from 0 to 1, which is the default. At 0.5 it is seen half as far.
    pub exposure: f32,
    /// Agents of this team pay it no heed.
    pub team: Option<u32>,
}

impl Default for Target {
    fn default() -> Self {
        Self { exposure: 1.0, team: None }
    }
}

/// How an agent wants its body to move. The plugin writes it in each tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Intent {
    /// In units a second. A body that keeps it for one tick stays clear of walls and other agents.
    pub velocity: Vec2,
    /// The way that it looks, of length 1; or 0 until it has joined.
    pub facing: Vec2,
    /// The centre of the cell to step to now, for a game that moves by cells.
    pub next_cell: Option<Vec2>,
}

/// Why an [`Agent`] or a [`Target`] is being left out, such as that it stands in a wall. The plugin
/// logs that once, tries again in each tick, and removes this when all is well.
#[derive(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Refused {
    /// The cause.
    pub error: watchkeep::Error,
}
