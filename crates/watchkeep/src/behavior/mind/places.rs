//! The named places that an agent knows, and its choice among those of one name.

use std::sync::Arc;

use super::navigation::{Goal, Navigation};
use super::patrol::{Patrol, Stop};
use super::{Context, Mind};
use crate::behavior::program::{Origin, Program};
use crate::error::Error;
use crate::math::{Cell, Point};
use crate::motion::StuckCause;
use crate::names::{Id, PlaceId};
use crate::place_point::PlacePoint;
use crate::stimulus::Stimulus;

impl Navigation {
    pub fn require_places(&self, program: &Program) -> Result<(), Error> {
        let mut required = (0..program.required_places as u16).map(Id);
        let missing = required.find(|&place| self.points_of(place).is_empty());
        missing.map_or(Ok(()), |place: PlaceId| {
            Err(Error::MissingPlace { place: program.names[place].to_string() })
        })
    }

    /// Returns whether that is a change.
    pub fn set_place(&mut self, place: PlaceId, cells: &[PlacePoint]) -> bool {
        let is_new = self.points_of(place) != cells;
        if is_new {
            cells.clone_into(&mut Arc::make_mut(&mut self.places.0)[place.index()]);
            self.chosen.take_if(|_| self.goal == Goal::Place(place));
        }
        is_new
    }

    pub fn points_of(&self, place: PlaceId) -> &[PlacePoint] {
        &self.places.0[place.index()]
    }

    /// Makes the points of a place its route, if there are any.
    pub fn use_as_route(&mut self, place: PlaceId) {
        let stop = |&at| Stop { at, pause_micros: 0, facing: None };
        let points = self.points_of(place);
        if !points.is_empty() && !self.patrol.points().eq(points.iter().copied()) {
            let patrol = Patrol::new(points.iter().map(stop).collect(), self.post, Point::ZERO);
            let old = std::mem::replace(&mut self.patrol, patrol);
            self.own_patrol.get_or_insert_with(|| Box::new(old));
        }
    }

    pub fn resume_own_route(&mut self) {
        self.own_patrol.take().into_iter().for_each(|own| self.patrol = *own);
    }
}

impl Mind {
    pub fn locate(&self, origin: Origin, context: &Context<'_>) -> Option<Point> {
        match origin {
            Origin::Nothing => None,
            Origin::Here => Some(context.position),
            Origin::Lead => self.top_lead().map(Stimulus::point),
            Origin::Target => self.chosen().map(|chosen| chosen.position),
            Origin::Seen(filter) => self.seen(context, filter).map(|seen| seen.point()),
            Origin::Place(place) => {
                let points = self.navigation.as_ref()?.points_of(place).iter().map(|it| it.0);
                points.min_by_key(|&to| context.offset_to(to).map_or(u32::MAX, Point::length))
            }
        }
    }

    /// If there is no such position, the place is left empty.
    pub fn remember_place(&mut self, place: PlaceId, origin: Origin, context: &Context<'_>) {
        let point = self.locate(origin, context);
        self.navigation
            .iter_mut()
            .for_each(|it| _ = it.set_place(place, point.map(PlacePoint).as_slice()));
    }

    /// The cells of its goal, if it must choose among them: at first, or when its choice is cut off.
    #[inline]
    pub fn places_to_choose_from(&self) -> Option<&[PlacePoint]> {
        let navigation = self.navigation.as_ref()?;
        let Goal::Place(place) = navigation.goal else { return None };
        let is_due = navigation.chosen.is_none() || self.stuck() == Some(StuckCause::Unreachable);
        Some(navigation.points_of(place)).filter(|cells| cells.len() > 1 && is_due)
    }

    /// With `None`, it keeps its destination.
    pub fn choose_cell(&mut self, cell: Option<Cell>) {
        let points = self.places_to_choose_from().unwrap_or_default();
        let chosen = points
            .iter()
            .find(|at| Some(at.cell()) == cell)
            .copied()
            .or(self.goal_point().map(PlacePoint));
        self.navigation.iter_mut().for_each(|navigation| navigation.chosen = chosen);
    }
}
