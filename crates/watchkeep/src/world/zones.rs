//! The host's calls about zones, in which disguises pass or fail.

use super::{Agent, World};
use crate::error::Error;
use crate::id::{Subject, ZoneId};
use crate::math::Vec2;
use crate::names::NameId;
use crate::zone::{MAX_ZONES, Zone};

impl World {
    /// Marks the rectangle between two corners as a zone of that kind, such as `"public"`. A
    /// behaviour says in which kinds of zone a disguise passes. Zones may overlap, and any number
    /// may have one kind.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::InvalidName`], and [`Error::TooMany`] past 4,096 zones, or 1,000
    /// kinds; with several floors, also [`Error::OutsideGrid`].
    #[doc(alias("area", "region", "disguise", "trespass"))]
    pub fn add_zone(&mut self, kind: &str, corner: Vec2, opposite: Vec2) -> Result<ZoneId, Error> {
        let [one, other] = [corner, opposite].map(|it| self.coordinates().unwrapped_point(it));
        let (mut min, mut max) = (one?, other?);
        (min.x, max.x, min.y, max.y) =
            (min.x.min(max.x), min.x.max(max.x), min.y.min(max.y), min.y.max(max.y));
        self.state.space.zones.require_room("zones", MAX_ZONES)?;
        let zone = Zone { kind: self.state.kinds.add(kind)?, min, max };
        let id = ZoneId(self.state.space.zones.insert(zone)?);
        self.recorder.add_zone(&kind.into(), &corner, &opposite);
        Ok(id)
    }

    /// Removes a zone.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_zone(&mut self, id: ZoneId) -> Result<(), Error> {
        self.state.space.zones.remove(id.0)?;
        self.recorder.remove_zone(&id);
        Ok(())
    }
}

impl Agent<'_> {
    /// Whether it has seen through that subject in that disguise, or has been told of it.
    pub fn has_recognized(self, subject: Subject, disguise: &str) -> bool {
        self.data.mind.memory().is_some_and(|it| it.has_recognized(subject, NameId::of(disguise)))
    }
}
