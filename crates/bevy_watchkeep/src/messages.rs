//! What a game tells the agents, and what they tell it.

use std::borrow::Cow;

use bevy_ecs::prelude::{Entity, Message};
use bevy_math::Vec2;

/// Write one for the agents to hear in the next tick.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Noise {
    pub(crate) position: Vec2,
    pub(crate) loudness: f32,
    pub(crate) team: Option<u32>,
    pub(crate) floor: u32,
    pub(crate) name: Cow<'static, str>,
    pub(crate) kind: Cow<'static, str>,
}

impl Noise {
    /// An ordinary noise, which carries as far as a behaviour's `hearing.range`.
    pub const fn new(position: Vec2) -> Self {
        Self {
            position,
            loudness: 1.0,
            team: None,
            floor: 0,
            name: Cow::Borrowed(""),
            kind: Cow::Borrowed(""),
        }
    }

    /// It carries so many times as far, from 0 to 1,000.
    #[must_use]
    pub fn with_loudness(self, loudness: f32) -> Self {
        Self { loudness, ..self }
    }

    /// Its kind, such as `"gunshot"`, by which behaviours tell it from other noises.
    #[must_use]
    pub fn with_kind(self, kind: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: kind.into(), ..self }
    }

    /// Agents of this team, and of teams that are friendly to it, ignore it.
    #[must_use]
    pub fn with_team(self, team: u32) -> Self {
        Self { team: Some(team), ..self }
    }

    /// The number of its floor, which is 0 otherwise.
    #[must_use]
    pub fn on_floor(self, floor: u32) -> Self {
        Self { floor, ..self }
    }

    /// What the debugger calls it, such as `"a footstep"`.
    #[must_use]
    pub fn with_name(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), ..self }
    }
}

/// Something that happened to an agent, for sounds, barks and animation.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentMessage {
    /// The agent. For a cancelled task, it may have been despawned.
    pub entity: Entity,
    /// What happened, with the library's ids and coordinates.
    pub event: watchkeep::Event,
    /// The target of a task that has started.
    pub target: Option<Entity>,
    /// The position of such a task, the point at which the agent has arrived, or the exit of the link
    /// that it has entered, in Bevy's coordinates.
    pub position: Option<Vec2>,
}

/// The world has been built, or built anew. This is the time to spawn a level's walls and sentries,
/// and to add doors and lamps of your own.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapBuilt;
