//! The host's calls about trails.

use super::config::to_micros;
use super::{Floor, World};
use crate::error::Error;
use crate::math::{ONE, Vec2};
use crate::names::NameId;
use crate::trail::Mark;

impl World {
    /// Leaves a mark of that kind, such as `"scent"`, which fades over so many seconds, up to an hour.
    /// Call it in each tick for whoever leaves a trail. It replaces any such mark on its tile, so 0
    /// seconds wipes that.
    ///
    /// An agent whose behaviour has a `trail` for the kind follows the marks toward the one that will
    /// last longest.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::OutsideGrid`] and [`Error::InWall`]; [`Error::InvalidName`]; and
    /// [`Error::TooMany`] past 50,000 marks, or 1,000 kinds.
    #[doc(alias("scent", "footprint", "track"))]
    pub fn leave_trail(&mut self, kind: &str, position: Vec2, seconds: f32) -> Result<(), Error> {
        let point =
            self.config.to_place_point(self.coordinates().walkable_off_the_wall(position)?).0;
        let micros = to_micros("the trail's lifetime", seconds, 3600.0)?;
        let tick = self.config.tick_micros;
        let ticks = ((micros + tick / 2) / tick).max(micros.min(1));
        let (tile, last_tick) =
            (self.state.space.tile_corner(point.cell()), self.state.tick + u64::from(ticks));
        let mark = Mark { tile, kind: NameId::of(kind), point, last_tick, ticks };
        self.state.space.trails.require_room_for(&mark)?;
        self.state.kinds.add(kind)?;
        self.state.space.trails.put(mark);
        self.recorder.leave_trail(&kind.into(), &position, &seconds);
        Ok(())
    }

    /// Each mark of that kind, with its strength, which falls from 1 to 0.
    pub fn trail(&self, kind: &str) -> impl Iterator<Item = (Vec2, f32)> + use<'_> {
        self.this_floor().trail(kind)
    }
}

impl<'w> Floor<'w> {
    /// As [`World::trail`].
    pub fn trail(self, kind: &str) -> impl Iterator<Item = (Vec2, f32)> + use<'w> {
        let (kind, world) = (NameId::of(kind), self.world);
        let marks = world.state.space.trails.marks().iter();
        let own = marks.filter(move |mark| mark.kind == kind && self.coordinates.holds(mark.point));
        own.map(move |mark| {
            (world.position_of(mark.point), mark.strength(world.tick()) as f32 / ONE as f32)
        })
    }
}
