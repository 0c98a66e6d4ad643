//! The host's calls about squads.

use super::config::to_micros;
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
        if self.move_to_squad(id, squad)? {
            self.adopt_shared_signals(id, true, |_| false);
            self.recorder.set_agent_squad(&id, &squad);
        }
        Ok(())
    }

    /// Gives an agent a [radio](crate::AgentDef::with_radio), or takes it away, as a jammer would.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_agent_radio(&mut self, id: AgentId, has_radio: bool) -> Result<(), Error> {
        self.state.agents.get_mut(id.0)?.1.has_radio = has_radio;
        self.recorder.set_agent_radio(&id, &has_radio);
        Ok(())
    }

    /// Tells every member of a squad that somebody is at this position, as a camera or a siren
    /// would. They hunt from there in the next tick. A squad with no members is told nothing.
    ///
    /// # Errors
    /// [`Error::NoGrid`], [`Error::OutOfRange`], [`Error::OutsideGrid`] and [`Error::InWall`].
    pub fn tip_off(&mut self, squad: u32, position: Vec2) -> Result<(), Error> {
        self.give_tip(squad, position, 0)?;
        self.recorder.tip_off(&squad, &position);
        Ok(())
    }

    /// The same for somebody who was there up to an hour ago. The search starts as wide as he could
    /// have run since.
    ///
    /// # Errors
    /// As for [`World::tip_off`].
    pub fn tip_off_with_age(
        &mut self,
        squad: u32,
        position: Vec2,
        seconds: f32,
    ) -> Result<(), Error> {
        let micros = to_micros("the tip's age", seconds, 3600.0)?;
        self.give_tip(squad, position, micros)?;
        self.recorder.tip_off_with_age(&squad, &position, &seconds);
        Ok(())
    }

    fn give_tip(&mut self, squad: u32, position: Vec2, age_micros: u32) -> Result<(), Error> {
        self.config.to_point(position)?;
        self.state.space.terrain().ok_or(Error::NoGrid)?;
        let cell = self.coordinates().walkable_off_the_wall(position)?.cell();
        if let Ok(index) = State::find_squad(&self.state.squads, squad) {
            self.state.squads[index].tip_off(cell, age_micros);
        }
        Ok(())
    }

    /// An agent whose behaviour has no `[squad]` table only remembers the number. Returns whether
    /// anything changed.
    pub(super) fn move_to_squad(&mut self, id: AgentId, squad: Option<u32>) -> Result<bool, Error> {
        let agent = self.state.agents.get(id.0)?.1;
        let (joined, waiting) =
            if agent.program().squad.is_some() { (squad, None) } else { (None, squad) };
        let moves = joined != agent.mind.squad();
        let waits = waiting != agent.settings.as_ref().and_then(|settings| settings.waiting_squad);
        if moves {
            self.require_room_in(joined)?;
            self.leave_squad(id)?;
            self.join_squad(id, joined)?;
            self.state.agents.get_mut(id.0)?.1.mind.renew_tokens();
        }
        if waits {
            self.state.agents.get_mut(id.0)?.1.change_settings(|it| it.waiting_squad = waiting);
        }
        Ok(moves || waits)
    }

    /// Call this when an agent can no longer do its part in a hunt, or can again.
    pub(super) fn share_out_work(&mut self, id: AgentId) {
        let number = self.state.agents.get(id.0).ok().and_then(|(_, agent)| agent.mind.squad());
        if let Some(Ok(index)) = number.map(|number| State::find_squad(&self.state.squads, number))
        {
            self.state.squads[index].share_out_work(id);
        }
    }

    pub(super) fn require_room_in(&self, squad: Option<u32>) -> Result<(), Error> {
        let Some(number) = squad else { return Ok(()) };
        self.state.space.terrain().ok_or(Error::NoGrid)?;
        self.state.squad(number).map_or(Ok(()), Squad::require_room)
    }

    fn join_squad(&mut self, id: AgentId, squad: Option<u32>) -> Result<(), Error> {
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
