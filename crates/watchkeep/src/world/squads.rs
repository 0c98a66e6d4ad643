//! The host's calls about squads.

use super::{State, World};
use crate::error::Error;
use crate::id::AgentId;
use crate::math::Vec2;
use crate::squad::{Briefing, MAX_MEMBERS, Squad};

impl World {
    /// The most members that a squad may have.
    pub const MAX_SQUAD: usize = MAX_MEMBERS;

    /// Moves an agent to a [squad](crate::AgentDef::with_squad), or out of any. The other members
    /// of its hunt take over its work.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::NoGrid`] and [`Error::SquadFull`].
    pub fn set_agent_squad(&mut self, id: AgentId, squad: Option<u32>) -> Result<(), Error> {
        let agent = self.state.agents.get(id.0)?.1;
        let squad = squad.filter(|_| agent.program().squad.is_some());
        if squad != agent.mind.squad() {
            self.require_room_in(squad)?;
            self.leave_squad(id)?;
            self.join_squad(id, squad)?;
            self.recorder.set_agent_squad(&id, &squad);
        }
        Ok(())
    }

    /// Gives an agent a [radio](crate::AgentDef::with_radio), or takes it away, as a jammer would.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_agent_radio(&mut self, id: AgentId, has_radio: bool) -> Result<(), Error> {
        let agent = self.state.agents.get_mut(id.0)?.1;
        agent.has_radio = has_radio && agent.locomotion.follows_paths();
        self.recorder.set_agent_radio(&id, &has_radio);
        Ok(())
    }

    /// Tells every member of a squad that somebody is at this position, as a camera or a siren
    /// would. They hunt from there in the next tick. A squad with no members is told nothing.
    ///
    /// # Errors
    /// [`Error::NoGrid`], [`Error::OutOfRange`], [`Error::OutsideGrid`] and [`Error::InWall`].
    pub fn tip_off(&mut self, squad: u32, position: Vec2) -> Result<(), Error> {
        let cell = self.config.to_point(position)?.cell();
        self.grid().ok_or(Error::NoGrid)?.require_floor(cell)?;
        if let Ok(index) = State::find_squad(&self.state.squads, squad) {
            self.state.squads[index].tip_off(cell);
        }
        self.recorder.tip_off(&squad, &position);
        Ok(())
    }

    pub(super) fn require_room_in(&self, squad: Option<u32>) -> Result<(), Error> {
        let Some(number) = squad else { return Ok(()) };
        self.grid().ok_or(Error::NoGrid)?;
        self.state.squad(number).map_or(Ok(()), Squad::require_room)
    }

    pub(super) fn join_squad(&mut self, id: AgentId, squad: Option<u32>) -> Result<(), Error> {
        let State { agents, squads, .. } = &mut self.state;
        if let Some(awareness) = &mut agents.get_mut(id.0)?.1.mind.awareness {
            awareness.squad = squad;
            awareness.briefing = Briefing { is_in_squad: squad.is_some(), ..Briefing::default() };
        }
        if let Some(number) = squad {
            let index = State::find_squad(squads, number).unwrap_or_else(|index| {
                squads.insert(index, Squad::new(number));
                index
            });
            squads[index].add(id);
        }
        Ok(())
    }

    pub(super) fn leave_squad(&mut self, id: AgentId) -> Result<(), Error> {
        let State { agents, squads, .. } = &mut self.state;
        if let Some(Ok(index)) =
            agents.get(id.0)?.1.mind.squad().map(|it| State::find_squad(squads, it))
        {
            squads[index].remove(id);
            if squads[index].members().is_empty() {
                squads.remove(index);
            }
        }
        Ok(())
    }
}

impl State {
    /// The index of the squad with that number, or else the index at which it belongs.
    pub(super) fn find_squad(squads: &[Squad], number: u32) -> Result<usize, usize> {
        squads.binary_search_by_key(&number, |squad| squad.number)
    }

    pub(super) fn squad(&self, number: u32) -> Option<&Squad> {
        Self::find_squad(&self.squads, number).ok().map(|index| &self.squads[index])
    }
}
