//! The host's calls that give an agent its places and its route.

use smallvec::SmallVec;

use super::{Agent, Waypoint, World};
use crate::behavior::Patrol;
use crate::error::Error;
use crate::grid::FloorId;
use crate::id::AgentId;
use crate::math::Vec2;
use crate::names::{Id, NameId, Namespace, PlaceId};
use crate::place_point::PlacePoint;

/// The most positions that a call may give for one place or route.
const MAX_POSITIONS: usize = 100_000;
const PLACES: &str = "places of one name";

fn limited<T>(
    items: impl IntoIterator<Item = T>,
    what: &'static str,
) -> Result<SmallVec<[T; 4]>, Error> {
    let items = SmallVec::from_iter(items.into_iter().take(MAX_POSITIONS + 1));
    if items.len() <= MAX_POSITIONS {
        Ok(items)
    } else {
        Err(Error::TooMany { what, limit: MAX_POSITIONS })
    }
}

impl World {
    /// Replaces an agent's places of that name. If it is on its way to one, it turns to the nearest
    /// of the new ones.
    ///
    /// # Errors
    /// [`Error::StaleId`]; [`Error::UnknownName`] if its behaviour does not declare the name;
    /// [`Error::MissingPlace`] for no position where the behaviour needs one; [`Error::TooMany`]; and
    /// [`Error::OutOfRange`], [`Error::OutsideGrid`] or [`Error::InWall`] for a position.
    pub fn set_agent_place(
        &mut self,
        id: AgentId,
        name: &str,
        positions: impl IntoIterator<Item = Vec2>,
    ) -> Result<(), Error> {
        self.set_place_on_this_floor(id, self.find_place(id, name)?, positions)
    }

    /// The same without comparing any text, for a place that moves in every tick.
    ///
    /// # Errors
    /// As for [`World::set_agent_place`].
    pub fn set_agent_place_by_id(
        &mut self,
        id: AgentId,
        name: NameId,
        positions: impl IntoIterator<Item = Vec2>,
    ) -> Result<(), Error> {
        let place =
            self.state.agents.get(id.0)?.1.program().place_ids.iter().position(|&it| it == name);
        let place = place.ok_or_else(|| name.unknown("place"))?;
        self.set_place_on_this_floor(id, Id(place as u16), positions)
    }

    /// As [`World::set_agent_place`], but each position has its own floor, as [`Agent::places`] gives them.
    ///
    /// # Errors
    /// The same, and [`Error::NoFloor`].
    pub fn set_agent_place_on_floors(
        &mut self,
        id: AgentId,
        name: &str,
        positions: impl IntoIterator<Item = (FloorId, Vec2)>,
    ) -> Result<(), Error> {
        let (place, positions) = (self.find_place(id, name)?, limited(positions, PLACES)?);
        if self.set_place(id, place, positions.iter().copied())? && !self.recorder.is_off() {
            self.recorder.set_agent_place_on_floors(&id, &name.into(), &positions.to_vec());
        }
        Ok(())
    }

    fn find_place(&self, id: AgentId, name: &str) -> Result<PlaceId, Error> {
        let place = self.state.agents.get(id.0)?.1.program().names.find(Namespace::Place, name);
        place.map(Id).ok_or_else(|| Error::UnknownName { kind: "place", name: name.into() })
    }

    fn set_place_on_this_floor(
        &mut self,
        id: AgentId,
        place: PlaceId,
        positions: impl IntoIterator<Item = Vec2>,
    ) -> Result<(), Error> {
        let (floor, positions) = (self.coordinates().floor, limited(positions, PLACES)?);
        if self.set_place(id, place, positions.iter().map(|&it| (floor, it)))?
            && !self.recorder.is_off()
        {
            let name = &self.state.agents.get(id.0)?.1.program().names[place];
            self.recorder.set_agent_place(&id, name, &positions.to_vec());
        }
        Ok(())
    }

    /// Returns whether that changed anything.
    fn set_place(
        &mut self,
        id: AgentId,
        place: PlaceId,
        positions: impl Iterator<Item = (FloorId, Vec2)>,
    ) -> Result<bool, Error> {
        let points =
            positions.map(|(floor, at)| self.coordinates().on(Some(floor))?.place_point(at));
        let points: SmallVec<[PlacePoint; 4]> = points.collect::<Result<_, _>>()?;
        let (header, agent) = self.state.agents.get_mut(id.0)?;
        if points.is_empty() && place.index() < agent.program().required_places {
            return Err(Error::MissingPlace { place: agent.program().names[place].to_string() });
        }
        if points.is_empty() && agent.mind.navigation.is_none() {
            return Ok(false);
        }
        Ok(agent.navigation(header.position).set_place(place, &points))
    }

    /// Replaces an agent's [route](crate::AgentDef::with_route). It goes to the first waypoint next.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::TooMany`], and [`Error::OutOfRange`], [`Error::OutsideGrid`] or
    /// [`Error::InWall`] for a waypoint.
    pub fn set_agent_route(
        &mut self,
        id: AgentId,
        route: impl IntoIterator<Item = Waypoint>,
    ) -> Result<(), Error> {
        self.state.agents.get(id.0)?;
        let route = limited(route, "waypoints on a route")?.into_vec();
        let stops = self.coordinates().stops(&route)?;
        let (header, agent) = self.state.agents.get_mut(id.0)?;
        let (facing, navigation) = (agent.facing.unit(), agent.navigation(header.position));
        (navigation.patrol, navigation.own_patrol) =
            (Patrol::new(stops, navigation.post, facing), None);
        self.recorder.set_agent_route(&id, &route);
        Ok(())
    }
}

impl<'w> Agent<'w> {
    /// Its places of that name, which the host gave or its behaviour remembered, with their floors.
    pub fn places(self, name: &str) -> impl ExactSizeIterator<Item = (FloorId, Vec2)> + use<'w> {
        let place = self.data.program().names.find(Namespace::Place, name);
        let cells = place
            .zip(self.data.mind.navigation.as_ref())
            .map(|(place, it)| it.points_of(Id(place)));
        cells
            .unwrap_or_default()
            .iter()
            .map(move |at| (self.floors().of(at.cell()), self.position_of(at.0)))
    }
}
