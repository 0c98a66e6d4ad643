//! The host's calls that add, remove, move and find agents.

use super::agent_state::AgentState;
use super::{Agent, AgentDef, World};
use crate::door::Keys;
use crate::error::Error;
use crate::id::AgentId;
use crate::math::{Point, Vec2};
use crate::names::Label;
use crate::random::Random;

impl World {
    /// Adds an agent, which first senses and thinks in the next tick.
    ///
    /// # Errors
    /// [`Error::OutOfRange`], [`Error::OutsideGrid`] or [`Error::InWall`] for its position, a
    /// place, a waypoint or a key, [`Error::MissingPlace`] and [`Error::Full`]; for its squad,
    /// [`Error::NoGrid`] and [`Error::SquadFull`]; and for its kind or name, [`Error::InvalidName`]
    /// and [`Error::TooMany`].
    pub fn add_agent(&mut self, mut def: AgentDef) -> Result<AgentId, Error> {
        let squad = def.squad.filter(|_| def.behavior.program().squad.is_some());
        self.require_room_in(squad)?;
        let random = Random::new(self.config.seed, self.state.agents.headers.next_key()?.bits());
        let (position, mut agent) = AgentState::new(&def, self.coordinates(), random)?;
        let (name, kind) = (Label::new("name", &def.name)?, self.state.kinds.add(&def.kind)?);
        if name.is_some() || kind.is_some() {
            agent.change_settings(|settings| {
                settings.identity.name = name;
                settings.identity.set_kind(kind);
            });
        }
        let id = AgentId(self.state.agents.add(
            position,
            agent,
            self.state.space.terrain().is_some(),
        )?);
        // A place that the behaviour does not declare may be NaN, which no file can hold.
        let is_finite = |at: &Vec2| at.x.is_finite() && at.y.is_finite();
        def.places.retain(|(_, at)| is_finite(at));
        def.places_on_floors.retain(|(_, (_, at))| is_finite(at));
        self.recorder.add_agent(&def);
        self.move_to_squad(id, def.squad)?;
        self.adopt_shared_signals(id, true, |_| true);
        Ok(id)
    }

    /// Allocates room for `more` agents at once, which saves memory in a large crowd.
    ///
    /// # Errors
    /// [`Error::Full`] for more than a world can hold.
    pub fn reserve_agents(&mut self, more: usize) -> Result<(), Error> {
        self.state.agents.reserve(more)?;
        self.scratch.awake.reserve_exact(more);
        Ok(())
    }

    /// Removes an agent, whose id goes stale. Its squad takes over its work, and its task is
    /// cancelled. To take one out of play for a while, [disable](Self::set_agent_enabled) it.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_agent(&mut self, id: AgentId) -> Result<(), Error> {
        let task = self.state.agents.get_mut(id.0)?.1.mind.end_task(false);
        self.publish_cancelled(id, task);
        self.leave_squad(id)?;
        self.state.agents.remove(id.0)?;
        self.recorder.remove_agent(&id);
        Ok(())
    }

    /// Reports where an agent's body is. If that is off its path, it plans again in the next
    /// tick; one with a body steps out of a wall.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`]; with several [floors](World::add_floor), also
    /// [`Error::OutsideGrid`].
    #[inline]
    pub fn set_agent_position(&mut self, id: AgentId, position: Vec2) -> Result<(), Error> {
        let to = self.moved_to(position, || Ok(self.state.agents.headers.get(id.0)?.position))?;
        let was = self.state.agents.set_position(id.0, to)?;
        if !self.recorder.is_off() {
            self.recorder.agent_moved(id, to - was);
        }
        Ok(())
    }

    /// [Reports](Self::set_agent_position) where many agents are. If one is refused, none is moved.
    ///
    /// # Errors
    /// Those of [`World::set_agent_position`].
    pub fn set_agent_positions(
        &mut self,
        mut positions: impl Iterator<Item = (AgentId, Vec2)> + Clone,
    ) -> Result<(), Error> {
        for (id, position) in positions.clone() {
            let from = self.state.agents.headers.get(id.0)?.position;
            self.moved_to(position, || Ok(from))?;
        }
        positions.try_for_each(|(id, position)| self.set_agent_position(id, position))
    }

    /// A read-only view of an agent.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    #[inline]
    pub fn agent(&self, id: AgentId) -> Result<Agent<'_>, Error> {
        let (header, data) = self.state.agents.get(id.0)?;
        Ok(Agent { id, header, data, config: &self.config, state: &self.state })
    }

    /// All agents in the order in which they were added, except that a new one fills the earliest
    /// gap that a removal left.
    pub fn agents(&self) -> impl Iterator<Item = Agent<'_>> {
        self.state.agents.headers.iter().filter_map(|(key, _)| self.agent(AgentId(key)).ok())
    }

    /// The agents whose intent the last tick may have changed. One that only keeps a heading
    /// sleeps between its thinks, so a host with a large flock need read only these.
    pub fn awake_agents(&self) -> impl Iterator<Item = Agent<'_>> {
        self.scratch.awake.iter().filter_map(|&key| self.agent(AgentId(key)).ok())
    }

    /// Turns an agent, as when a blow spins it round.
    ///
    /// # Errors
    /// [`Error::StaleId`], and [`Error::OutOfRange`] for a facing with no length.
    pub fn set_agent_facing(&mut self, id: AgentId, facing: Vec2) -> Result<(), Error> {
        self.state.agents.get_mut(id.0)?.1.facing = Point::direction_of(facing)?;
        self.recorder.set_agent_facing(&id, &facing);
        Ok(())
    }

    /// Gives an agent a [key](crate::Door::with_key), or takes it away.
    ///
    /// # Errors
    /// [`Error::StaleId`] and [`Error::OutOfRange`].
    pub fn set_agent_key(&mut self, id: AgentId, key: u8, has_it: bool) -> Result<(), Error> {
        let Keys(bit) = Keys::only(key)?;
        let (header, agent) = self.state.agents.get_mut(id.0)?;
        let Keys(keys) = &mut agent.navigation(header.position).keys;
        *keys = if has_it { *keys | bit } else { *keys & !bit };
        self.recorder.set_agent_key(&id, &key, &has_it);
        Ok(())
    }
}
