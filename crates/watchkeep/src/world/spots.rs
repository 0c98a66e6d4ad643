//! The host's calls about spots and hiding places.

use super::config::to_micros;
use super::{Agent, World};
use crate::error::Error;
use crate::format::record;
use crate::id::{SpotId, TargetId};
use crate::math::{Point, Vec2};
use crate::names::{Id, Label, Namespace};
use crate::spot::{MAX_SPOTS, Seat, Spot};

record! {
    /// The settings of a spot: a place that one agent or a pair claim and use, such as a switch, a
    /// bench or a conversation. A behaviour asks for one with `use_spot`.
    #[doc(alias("smart object", "interaction point", "locker"))]
    #[derive(Clone, Debug, PartialEq)]
    pub struct SpotDef {
        kind: String = 1,
        position: Vec2 = 2,
        facing: Option<Vec2> = 3,
        partner: Option<Vec2> = 4,
        task: String = 5,
        open_seconds: Option<f32> = 6,
    }
}

impl SpotDef {
    /// A spot of that kind, whose user stands at that position.
    pub fn new(kind: impl Into<String>, position: Vec2) -> Self {
        Self {
            kind: kind.into(),
            position,
            facing: None,
            partner: None,
            task: String::new(),
            open_seconds: None,
        }
    }

    /// The direction that its user faces.
    #[must_use]
    pub fn with_facing(self, facing: Vec2) -> Self {
        Self { facing: Some(facing), ..self }
    }

    /// Makes it a spot for a pair, of whom the second stands at this position. They face each other,
    /// unless it has a facing.
    #[must_use]
    pub fn with_partner(self, position: Vec2) -> Self {
        Self { partner: Some(position), ..self }
    }

    /// The [task](crate::Task) that each user starts when all are in place.
    #[must_use]
    pub fn with_task(self, name: impl Into<String>) -> Self {
        Self { task: name.into(), ..self }
    }

    /// Lets targets [hide](World::set_target_hiding) in it. A hunter opens it from within a tile of its
    /// position, which takes this long, up to a minute.
    #[must_use]
    pub fn hiding_place(self, seconds_to_open: f32) -> Self {
        Self { open_seconds: Some(seconds_to_open), ..self }
    }
}

impl World {
    /// Adds a spot. Every agent knows where it is, and whether it is free.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::OutsideGrid`] or [`Error::InWall`] for a position;
    /// [`Error::InvalidName`]; and [`Error::TooMany`] past 10,000 spots, or 1,000 kinds.
    pub fn add_spot(&mut self, def: SpotDef) -> Result<SpotId, Error> {
        let point = |position| self.coordinates().place_point(position).map(|it| it.0);
        let (first, second) = (point(def.position)?, def.partner.map(point).transpose()?);
        let facing = def.facing.map(Point::direction_of).transpose()?;
        let seat = |point: Point, other: Option<Point>| {
            let toward_other = other.filter(|&it| it != point).map(|it| (it - point).unit());
            Seat { point, facing: facing.or(toward_other) }
        };
        let open_micros =
            def.open_seconds.map(|it| to_micros("the time to open", it, 60.0)).transpose()?;
        let task = Label::new("task", &def.task)?.map(|label| label.0);
        self.state.space.spots.require_room("spots", MAX_SPOTS)?;
        let (seat, partner) = (seat(first, second), second.map(|it| seat(it, Some(first))));
        let kind = self.state.kinds.add(&def.kind)?;
        let id = self.state.space.spots.insert(Spot { kind, seat, partner, task, open_micros })?;
        self.recorder.add_spot(&def);
        Ok(SpotId(id))
    }

    /// Removes a spot. In the next tick its users have `no_way`, and their tasks are cancelled.
    /// Whoever hides in it comes out.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_spot(&mut self, id: SpotId) -> Result<(), Error> {
        self.state.space.spots.remove(id.0)?;
        self.state.uncover(id);
        self.recorder.remove_spot(&id);
        Ok(())
    }

    /// Puts a target in a [hiding place](SpotDef::hiding_place), and at its position, or with `None`
    /// lets it out. Whoever sees that position in the next tick sees it go in. After that nobody
    /// sees or touches it, until it comes out or [is found](crate::Event::HidingPlaceOpened).
    /// You may report it inside a wall meanwhile, if you then move it out.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::NoHidingPlace`].
    #[doc(alias("hide", "locker"))]
    pub fn set_target_hiding(
        &mut self,
        id: TargetId,
        hiding_place: Option<SpotId>,
    ) -> Result<(), Error> {
        let spot = hiding_place.map(|it| self.state.space.spots.get(it.0)).transpose()?;
        if spot.is_some_and(|spot| spot.open_micros.is_none()) {
            return Err(Error::NoHidingPlace);
        }
        let target = self.state.targets.get_mut(id.0)?;
        if std::mem::replace(&mut target.hiding_place, hiding_place) != hiding_place {
            (target.entering_at, target.solid.last_position) = (spot.map(|it| it.seat.point), None);
            target.position = target.entering_at.unwrap_or(target.position);
            self.recorder.set_target_hiding(&id, &hiding_place);
        }
        Ok(())
    }

    /// The hiding place that a target is in.
    pub fn target_hiding_place(&self, id: TargetId) -> Option<SpotId> {
        self.state.targets.get(id.0).ok()?.hiding_place
    }
}

impl Agent<'_> {
    /// The spot that it has claimed.
    pub fn spot(self) -> Option<SpotId> {
        self.data.mind.claim()?.spot()
    }

    /// The hiding place that it is opening.
    pub fn opening_hiding_place(self) -> Option<SpotId> {
        Some(self.data.mind.opening()?.spot)
    }

    /// Whether it has the token of that name, which its behaviour asked for.
    pub fn has_token(self, name: &str) -> bool {
        let token = self.data.program().names.find(Namespace::Token, name);
        token.is_some_and(|token| self.data.mind.has_token(Id(token)))
    }
}
