//! Makes a recorded call again. It goes through the host's own functions, and so their checks.

use crate::behavior::Shelf;
use crate::error::Error;
use crate::format::Saved;
use crate::format::v1::{self, Input};
use crate::id::{AgentId, LampId, TargetId};
use crate::math::{Cell, Point};
use crate::world::saved::load_terrain;
use crate::world::{AgentDef, Noise, Waypoint, World};

/// The next input, if it can be read.
pub(super) fn take(bytes: &mut &[u8]) -> Option<Input> {
    let (input, rest) = postcard::take_from_bytes(bytes).ok()?;
    *bytes = rest;
    Some(input)
}

impl World {
    /// `last_placed` is the slot of the agent that was placed last since the step.
    pub(super) fn apply(
        &mut self,
        input: Input,
        shelf: &Shelf,
        last_placed: &mut i32,
    ) -> Result<(), Error> {
        let (agent, target, lamp) = (AgentId::from_bits, TargetId::from_bits, LampId::from_bits);
        let cell = |v1::Cell { x, y }| Cell::new(x, y);
        let moved = |from: Point, [x, y]: [i32; 2]| {
            let to = Point { x: from.x.saturating_add(x), y: from.y.saturating_add(y) };
            if self.stage.holds(to) {
                Ok(to)
            } else {
                Err(Error::DamagedFile { part: "a position" })
            }
        };
        match input {
            Input::Step { outputs: _, checksum: _ } => {
                *last_placed = 0;
                self.step();
                Ok(())
            }
            Input::PlaceAgent { slots_on, by } => {
                *last_placed = last_placed.saturating_add(slots_on);
                let key = self.state.agents.key_at(*last_placed as usize).ok_or(Error::StaleId)?;
                let to = moved(self.state.agents.get(key)?.0.position, by)?;
                self.state.agents.place(key, to).map(drop)
            }
            Input::PlaceTarget { id, by } => {
                let to = moved(self.state.targets.get(target(id).0)?.position, by)?;
                self.state.targets.get_mut(target(id).0).map(|target| target.position = to)
            }
            Input::AddAgent(def) => self.add_agent(AgentDef::load(*def, shelf)?).map(drop),
            Input::RemoveAgent(id) => self.remove_agent(agent(id)),
            Input::FaceAgent(id, facing) => self.set_agent_facing(agent(id), facing.into()),
            Input::SetKey(id, key, has_it) => self.set_agent_key(agent(id), key, has_it),
            Input::SetSignal(id, signal, value) => self.set_signal_at(agent(id), signal, value),
            Input::SetSquad(id, squad) => self.set_agent_squad(agent(id), squad),
            Input::SetRadio(id, has_radio) => self.set_agent_radio(agent(id), has_radio),
            Input::TipOff(squad, position) => self.tip_off(squad, position.into()),
            Input::AddTarget(position) => self.add_target(position.into()).map(drop),
            Input::RemoveTarget(id) => self.remove_target(target(id)),
            Input::SetExposure(id, exposure) => self.set_target_exposure(target(id), exposure),
            Input::SetTeam(id, team) => self.set_target_team(target(id), team),
            Input::Noise { position, loudness, team, name: _ } => {
                self.make_noise(Noise { loudness, team, ..Noise::new(position.into()) })
            }
            Input::Sighting { agent: id, target: seen, clarity } => {
                self.report_sighting(agent(id), target(seen), clarity)
            }
            Input::SetTerrain(at, terrain) => self.set_terrain(cell(at), load_terrain(terrain)?),
            Input::AddDoor(at, door) => self.add_door(cell(at), Saved::load(door, 0)?),
            Input::RemoveDoor(at) => self.remove_door(cell(at)),
            Input::SetDoor(at, state) => self.set_door_state(cell(at), Saved::load(state, 0)?),
            Input::SetLight(light) => self.set_ambient_light(light),
            Input::AddLamp(position, radius) => self.add_lamp(position.into(), radius).map(drop),
            Input::SetLamp(id, position, radius) => {
                self.set_lamp(lamp(id), position.into(), radius)
            }
            Input::RemoveLamp(id) => self.remove_lamp(lamp(id)),
        }
    }
}

impl AgentDef {
    pub(in crate::world) fn save(self, shelf: &mut Shelf) -> v1::AgentDef {
        let Self {
            behavior,
            position,
            places,
            tag,
            facing,
            route,
            keys,
            team,
            squad,
            has_radio,
            is_sighted_by_host,
        } = self;
        let stop = |Waypoint { position, pause_seconds, facing }| {
            (position.into(), pause_seconds, facing.map(Into::into))
        };
        v1::AgentDef {
            behavior: shelf.place_of(&behavior),
            position: position.into(),
            places: places.into_iter().map(|(name, place)| (name, place.into())).collect(),
            tag,
            facing: facing.into(),
            route: route.into_iter().map(stop).collect(),
            keys,
            team,
            squad,
            has_radio,
            is_sighted_by_host,
        }
    }

    fn load(file: v1::AgentDef, shelf: &Shelf) -> Result<Self, Error> {
        let v1::AgentDef {
            behavior,
            position,
            places,
            tag,
            facing,
            route,
            keys,
            team,
            squad,
            has_radio,
            is_sighted_by_host,
        } = file;
        let stop = |(position, pause_seconds, facing): (v1::Vector, f32, Option<v1::Vector>)| {
            Waypoint { position: position.into(), pause_seconds, facing: facing.map(Into::into) }
        };
        Ok(Self {
            behavior: shelf.get(behavior)?.clone(),
            position: position.into(),
            places: places.into_iter().map(|(name, place)| (name, place.into())).collect(),
            tag,
            facing: facing.into(),
            route: route.into_iter().map(stop).collect(),
            keys,
            team,
            squad,
            has_radio,
            is_sighted_by_host,
        })
    }
}
