//! The world's squads: who is in which, and their part of a tick.

use std::collections::BTreeMap;

use super::actor::{Actor, Body};
use super::{Event, Scratch, State, World};
use crate::error::Error;
use crate::format::v1::Input;
use crate::id::AgentId;
use crate::math::{Direction, Point, Vec2};
use crate::memory::Now;
use crate::motion::StuckCause;
use crate::squad::{Briefing, MAX_MEMBERS, Mate, Squad, Surroundings};

impl World {
    /// The most members that a squad may have.
    pub const MAX_SQUAD: usize = MAX_MEMBERS;

    /// Moves an agent to a [squad](crate::AgentDef::with_squad), or out of any. Those in touch
    /// with it take over its work.
    ///
    /// # Errors
    /// [`Error::StaleId`], [`Error::NoGrid`] and [`Error::SquadFull`].
    pub fn set_agent_squad(&mut self, id: AgentId, squad: Option<u32>) -> Result<(), Error> {
        let actor = self.state.agents.get(id.0)?.1;
        let squad = squad.filter(|_| actor.mind.program().squad.is_some());
        if squad != actor.squad() {
            self.require_room_in(squad)?;
            self.leave_squad(id)?;
            self.join_squad(id, squad)?;
            self.tape.note(|_| Input::SetSquad(id.to_bits(), squad));
        }
        Ok(())
    }

    /// Gives an agent a [radio](crate::AgentDef::with_radio), or takes it away, as a jammer would.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_agent_radio(&mut self, id: AgentId, has_radio: bool) -> Result<(), Error> {
        if let Some(duty) = &mut self.state.agents.get_mut(id.0)?.1.duty {
            duty.has_radio = has_radio;
        }
        self.tape.note(|_| Input::SetRadio(id.to_bits(), has_radio));
        Ok(())
    }

    /// Tells every member of a squad that somebody is at this position, as a camera or a siren
    /// would. They hunt from there in the next tick. A squad with no members is told nothing.
    ///
    /// # Errors
    /// [`Error::NoGrid`], [`Error::OutOfRange`], [`Error::OutsideGrid`] and [`Error::InWall`].
    pub fn tip_off(&mut self, squad: u32, position: Vec2) -> Result<(), Error> {
        let cell = self.stage.to_point(position)?.cell();
        self.grid().ok_or(Error::NoGrid)?.require_floor(cell)?;
        if let Some(squad) = self.state.squads.get_mut(&squad) {
            squad.tip_off(cell);
        }
        self.tape.note(|_| Input::TipOff(squad, position.into()));
        Ok(())
    }

    pub(super) fn require_room_in(&self, squad: Option<u32>) -> Result<(), Error> {
        let Some(number) = squad else { return Ok(()) };
        self.grid().ok_or(Error::NoGrid)?;
        self.state.squads.get(&number).map_or(Ok(()), Squad::require_room)
    }

    pub(super) fn join_squad(&mut self, id: AgentId, squad: Option<u32>) -> Result<(), Error> {
        let actor = self.state.agents.get_mut(id.0)?.1;
        if let Some(duty) = &mut actor.duty {
            duty.squad = squad;
            squad.into_iter().for_each(|squad| self.state.squads.entry(squad).or_default().add(id));
        }
        actor.brief(Briefing { is_in_squad: squad.is_some(), ..Briefing::default() });
        Ok(())
    }

    pub(super) fn leave_squad(&mut self, id: AgentId) -> Result<(), Error> {
        if let Some(number) = self.state.agents.get(id.0)?.1.squad()
            && let Some(squad) = self.state.squads.get_mut(&number)
        {
            squad.remove(id);
            if squad.members().is_empty() {
                self.state.squads.remove(&number);
            }
        }
        Ok(())
    }

    /// Each squad that has work delivers its reports, and briefs its members.
    pub(super) fn direct_squads(&mut self, now: Now) {
        let State { space, agents, squads, .. } = &mut self.state;
        let Scratch { ways, hearsay, events, .. } = &mut self.scratch;
        let around = &mut Surroundings { space, ways, sound: &mut hearsay.field, now };
        for squad in squads.values_mut().filter(|squad| !squad.is_resting()) {
            let members = squad.members().iter().filter_map(|member| agents.get(member.id.0).ok());
            let mates: Vec<_> = members.filter_map(|(body, actor)| actor.mate(body, now)).collect();
            let tell = |agent, report| events.push(Event::Told { agent, report });
            let orders = squad.step(&mates, around, tell);
            for (member, (briefing, route)) in squad.members().iter().zip(orders) {
                let Ok((body, actor)) = agents.get_mut(member.id.0) else { continue };
                actor.brief(briefing);
                if let Some(walker) = actor.duty.as_mut().and_then(|duty| duty.walker.as_mut()) {
                    walker.report(body.position.cell());
                    walker.propose(route);
                }
            }
        }
    }
}

/// A map's own `clone_from` makes every squad anew.
pub(super) fn copy_squads(own: &mut BTreeMap<u32, Squad>, source: &BTreeMap<u32, Squad>) {
    if own.keys().eq(source.keys()) {
        own.values_mut().zip(source.values()).for_each(|(own, source)| own.clone_from(source));
    } else {
        own.clone_from(source);
    }
}

impl Actor {
    pub(super) fn squad(&self) -> Option<u32> {
        self.duty.as_ref()?.squad
    }

    fn brief(&mut self, briefing: Briefing) {
        self.mind.errands_mut().into_iter().for_each(|errands| errands.briefing = briefing);
    }

    /// Every member of a squad has one.
    fn mate(&self, body: &Body, now: Now) -> Option<Mate<'_>> {
        let (program, errands, duty) =
            (self.mind.program(), self.mind.errands()?, self.duty.as_ref()?);
        let (def, here, walker) = (program.squad.as_ref()?, body.position.cell(), self.walker());
        let start = walker.and_then(|walker| walker.step_from(here)).unwrap_or(here);
        let heading = walker.filter(|walker| !walker.cells_left().is_empty()).and_then(|walker| {
            let went = |way| walker.heading.dot(Point::toward(way));
            Direction::ALL.into_iter().max_by_key(|&way| (here.step(way) == start, went(way)))
        });
        Some(Mate {
            def,
            eye: self.observer(body.position),
            sight: program.senses.sight.as_ref(),
            sees_someone: errands
                .memory
                .latest_sighting()
                .is_some_and(|seen| seen.tick + 1 == now.tick),
            lead: errands.memory.top(),
            keys: duty.keys,
            has_radio: duty.has_radio,
            alarms: def.alarm.map_or(&[], |place| errands.cells_of(place)),
            start,
            heading,
            can_move: walker.is_none_or(|walker| walker.stuck != Some(StuckCause::Held)),
        })
    }
}
