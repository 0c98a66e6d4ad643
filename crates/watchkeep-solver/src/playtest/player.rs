//! What the playtester's player can do.

use watchkeep::{Error, TargetId, World};

use super::body::FloorPoint;

/// The player of a [`Playtest`](super::Playtest). Lengths are in tiles, as in behaviour files.
#[derive(Clone, Copy, Debug)]
pub struct Player {
    pub(super) target: TargetId,
    pub(super) speed: f32,
    pub(super) acceleration: f32,
    pub(super) radius: f32,
    pub(super) footstep_loudness: f32,
    pub(super) throws: u8,
    pub(super) throw_range: f32,
}

impl Player {
    /// In tiles a second.
    pub const DEFAULT_SPEED: f32 = 5.0;
    /// In tiles/s². He reaches the default speed in a tenth of a second.
    pub const DEFAULT_ACCELERATION: f32 = 50.0;
    /// In tiles.
    pub const DEFAULT_RADIUS: f32 = 0.3;

    /// The player who is that target, and starts where it is. He has the default speed, acceleration
    /// and radius, runs silently, and has nothing to throw.
    pub const fn new(target: TargetId) -> Self {
        Self {
            target,
            speed: Self::DEFAULT_SPEED,
            acceleration: Self::DEFAULT_ACCELERATION,
            radius: Self::DEFAULT_RADIUS,
            footstep_loudness: 0.0,
            throws: 0,
            throw_range: 0.0,
        }
    }

    /// In tiles a second, from 0.1 to 30.
    pub const fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// In tiles/s², from 0.5 to 10,000.
    pub const fn with_acceleration(self, acceleration: f32) -> Self {
        Self { acceleration, ..self }
    }

    /// In tiles, from 0.05 to 4.
    pub const fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// For each tile that he moves, he makes a noise of the kind `"footstep"` with this
    /// [loudness](watchkeep::Noise::with_loudness), from 0 to 100.
    pub const fn with_footstep_loudness(self, loudness: f32) -> Self {
        Self { footstep_loudness: loudness, ..self }
    }

    /// He has so many things to throw, for up to 100 tiles. Each makes a noise of the kind `"throw"`
    /// where it lands.
    pub const fn with_throws(self, count: u8, range: f32) -> Self {
        Self { throws: count, throw_range: range, ..self }
    }

    /// Where he is in that world.
    pub(super) fn point(&self, world: &World) -> Result<FloorPoint, Error> {
        let (_, position) = world.targets().find(|it| it.0 == self.target).ok_or(Error::StaleId)?;
        Ok(FloorPoint { floor: world.target_floor(self.target)?, position })
    }

    /// Each setting with its name and its limits.
    pub(super) fn settings(&self) -> [(&'static str, f32, [f32; 2]); 5] {
        [
            ("the player's speed", self.speed, [0.1, 30.0]),
            ("the player's acceleration", self.acceleration, [0.5, 10_000.0]),
            ("the player's radius", self.radius, [0.05, 4.0]),
            ("the loudness of a footstep", self.footstep_loudness, [0.0, 100.0]),
            ("the range of a throw", self.throw_range, [0.0, 100.0]),
        ]
    }
}

/// How wide a tile is, in the host's units.
pub(super) fn tile_size(world: &World) -> f32 {
    world.cell_size() * world.subdivision() as f32
}
