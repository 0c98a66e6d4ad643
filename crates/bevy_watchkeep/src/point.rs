//! A position that may name its floor.

use bevy_math::Vec2;
use bevy_reflect::Reflect;
use serde::{Deserialize, Serialize};

/// A destination, a stop, a place, a lead or a tip. A `Vec2` converts into one that names no floor.
///
/// Such a point is on the floor that the agent is on when the point takes effect. It stays there
/// when the agent takes the stairs, and when the plugin restarts the agent.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapPoint {
    /// In Bevy's coordinates.
    pub position: Vec2,
    /// The number of its [floor](crate::OnFloor), or `None` for the agent's.
    #[reflect(default)]
    pub floor: Option<u32>,
}

impl MapPoint {
    /// That position, on the agent's floor.
    pub const fn new(position: Vec2) -> Self {
        Self { position, floor: None }
    }

    /// On the floor of that number.
    #[must_use]
    pub const fn on_floor(self, floor: u32) -> Self {
        Self { floor: Some(floor), ..self }
    }
}

impl From<Vec2> for MapPoint {
    fn from(position: Vec2) -> Self {
        Self::new(position)
    }
}
