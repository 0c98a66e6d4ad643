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
        let place = self.state.agents.get(id.0)?.1.program().names.find(Namespace::Place, name);
        let place = place.ok_or_else(|| Error::UnknownName { kind: "place", name: name.into() })?;
        self.set_place(id, Id(place), positions)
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
        self.set_place(id, Id(place as u16), positions)
    }

    fn set_place(
        &mut self,
        id: AgentId,
        place: PlaceId,
        positions: impl IntoIterator<Item = Vec2>,
    ) -> Result<(), Error> {
        let positions = limited(positions, "places of one name")?;
        let cells = positions.iter().map(|&it| self.coordinates().place_point(it));
        let cells: SmallVec<[PlacePoint; 4]> = cells.collect::<Result<_, _>>()?;
        let (header, agent) = self.state.agents.get_mut(id.0)?;
        if cells.is_empty() && place.index() < agent.program().required_places {
            return Err(Error::MissingPlace { place: agent.program().names[place].to_string() });
        }
        if cells.is_empty() && agent.mind.navigation.is_none() {
            return Ok(());
        }
        if agent.navigation(header.position).set_place(place, &cells) && !self.recorder.is_off() {
            self.recorder.set_agent_place(&id, &agent.program().names[place], &positions.to_vec());
        }
        Ok(())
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
