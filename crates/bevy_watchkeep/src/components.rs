//! The components that a game sets, other than `Agent`.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_reflect::std_traits::ReflectDefault;
use bevy_transform::components::Transform;
use serde::{Deserialize, Serialize};

use crate::MapPoint;

/// A body for agents to see, such as the player. Change its fields at any time.
#[derive(Component, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[serde(default)]
#[require(Transform)]
#[non_exhaustive]
pub struct Target {
    /// How much of it shows, from 0 to 1, which is the default. At 0.5 it is seen half as far.
    pub exposure: f32,
    /// Agents of this team, and of teams that are friendly to it, do not treat it as a threat.
    pub team: Option<u32>,
    /// Whether it [crouches](watchkeep::World::set_target_crouching), so that low walls hide it.
    pub is_crouching: bool,
}

impl Default for Target {
    fn default() -> Self {
        Self { exposure: 1.0, team: None, is_crouching: false }
    }
}

/// The number of the [floor](watchkeep::World::add_floor) that an agent or a target is on. Without
/// this it is on floor 0. It is yours to change, and a [`Snapshot`](crate::Snapshot) restores it.
#[derive(
    Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize,
)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct OnFloor(pub u32);

/// What an agent or a target is, such as `"body"`, for behaviours to tell it from others. See
/// [`watchkeep::World::set_agent_kind`].
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Kind(pub String);

impl Kind {
    /// A kind needs no declaration, and has at most 64 characters.
    pub fn new(kind: impl Into<String>) -> Self {
        Self(kind.into())
    }
}

/// While an agent has this, it perceives, thinks and intends nothing, and keeps its memory. See
/// [`watchkeep::World::set_agent_enabled`].
#[doc(alias("disabled", "enabled", "knock out"))]
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Suspended;

/// Sends an agent to this exact point, where it stays until you remove the component. An
/// [`AgentMessage`](crate::AgentMessage) with [`Arrived`](watchkeep::Event::Arrived) comes once for
/// each point.
#[doc(alias("move to", "release", "cutscene"))]
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SendTo {
    /// Where it goes.
    pub point: MapPoint,
}

impl SendTo {
    /// To that point. A `Vec2` is on the floor that the agent is on when it sets out.
    pub fn new(point: impl Into<MapPoint>) -> Self {
        Self { point: point.into() }
    }

    /// The point is on the floor of that number.
    #[must_use]
    pub fn on_floor(self, floor: u32) -> Self {
        Self { point: self.point.on_floor(floor) }
    }
}

/// Factors from 0 to 10 for an agent's senses and speed. Each is 1 by default.
#[doc(alias = "difficulty")]
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[serde(default)]
#[non_exhaustive]
pub struct Scales {
    /// For the ranges of its sight.
    pub sight: f32,
    /// For the range of its hearing.
    pub hearing: f32,
    /// For its speed.
    pub speed: f32,
}

impl Default for Scales {
    fn default() -> Self {
        Self { sight: 1.0, hearing: 1.0, speed: 1.0 }
    }
}

impl Scales {
    /// With that factor for sight.
    #[must_use]
    pub fn with_sight(self, sight: f32) -> Self {
        Self { sight, ..self }
    }

    /// With that factor for hearing.
    #[must_use]
    pub fn with_hearing(self, hearing: f32) -> Self {
        Self { hearing, ..self }
    }

    /// With that factor for speed.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }
}
