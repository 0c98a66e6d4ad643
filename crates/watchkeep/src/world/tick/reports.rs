//! The pass in which squads deliver reports and brief their members.

use std::cmp::Reverse;

use super::Scratch;
use crate::event::Event;
use crate::math::{Direction, Point};
use crate::memory::Now;
use crate::motion::StuckCause;
use crate::space::Space;
use crate::squad::{MemberStatus, SquadContext, Topic};
use crate::work::Account;
use crate::world::agent_state::{AgentHeader, AgentState};
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

impl World {
    /// When the budget runs out, the remaining squads skip the tick, and go first in the next.
    pub(super) fn deliver_reports(&mut self, now: Now) {
        let (rules, widens) = (self.path_rules(), !self.is_first_release);
        let (State { space, agents, squads, path_queue, .. }, pathfinders) =
            (&mut self.state, &mut self.pathfinders);
        let Scratch { sound, events, told, work, busy_squads, .. } = &mut self.scratch;
        let measure = rules.measure(path_queue, space);
        work.open(Account::Squads);
        told.clear();
        let Some(grid) = space.terrain() else { return };
        let context = &mut SquadContext {
            space,
            grid,
            pathfinders,
            measure,
            work,
            sound: &mut sound.field,
            now,
            widens,
        };
        busy_squads.splice(.., (0..squads.len()).filter(|&index| !squads[index].is_idle()));
        busy_squads.sort_unstable_by_key(|&index| (Reverse(squads[index].skipped_ticks), index));
        for &index in &*busy_squads {
            let squad = &mut squads[index];
            if context.work.left() == 0 {
                squad.skip(now);
                continue;
            }
            let members = squad.members().iter().filter_map(|member| agents.get(member.id.0).ok());
            let statuses = members.filter_map(|(header, agent)| agent.status(header, space, now));
            let first_report = told.len();
            let tell = |agent, report| told.push((agent, report));
            let orders = squad.step(&Vec::from_iter(statuses), context, tell);
            for &(agent, report) in &told[first_report..] {
                events.push(Event::Told { agent, report: report.unpacked(space.floors()) });
                if let Ok((_, agent)) = agents.get_mut(agent.0) {
                    agent.mind.hear_report(agent.behavior.program(), report.about);
                    if report.topic == Topic::Target {
                        agent.mind.learn_disguise(agent.behavior.program(), &report.about);
                    }
                }
            }
            for (member, (briefing, plan)) in squad.members().iter().zip(orders) {
                let Ok((header, agent)) = agents.get_mut(member.id.0) else { continue };
                agent.mind.awareness.iter_mut().for_each(|awareness| awareness.briefing = briefing);
                if let Some(clue) = briefing.clue.filter(|_| !header.is_disabled) {
                    agent.mind.learn_disguise(agent.behavior.program(), &clue);
                }
                let path = agent.plan_up_to_link(plan, space);
                match &mut agent.locomotion {
                    _ if header.is_disabled => {}
                    Locomotion::Direct | Locomotion::Path(_) => {}
                    Locomotion::Body(walker) => {
                        walker.report(header.position.cell());
                        walker.propose(path);
                    }
                    Locomotion::Free(steerer) => steerer.propose(path),
                }
            }
        }
    }
}

impl AgentState {
    /// It is `Some` for every member of a squad.
    fn status(&self, header: &AgentHeader, space: &Space, now: Now) -> Option<MemberStatus<'_>> {
        let (position, is_enabled) = (header.position, !header.is_disabled);
        let (memory, navigation) = (self.mind.memory()?, self.mind.navigation.as_ref()?);
        let (def, here, walker) =
            (self.program().squad.as_ref()?, position.cell(), self.locomotion.walker());
        let exit = self.carried_to().map(Point::cell);
        let start = exit.or(walker.and_then(|walker| walker.step_from(here))).unwrap_or(here);
        let heading = match &self.locomotion {
            _ if self.locomotion.cells_left().is_empty() => None,
            Locomotion::Direct | Locomotion::Path(_) => None,
            Locomotion::Body(walker) => Some(walker.heading),
            Locomotion::Free(steerer) => Some(steerer.heading),
        };
        let heading = heading.and_then(|heading| {
            let went = |way| heading.dot(Point::toward(way));
            Direction::ALL.into_iter().max_by_key(|&way| (here.step(way) == start, went(way)))
        });
        Some(MemberStatus {
            def,
            observer: self.observer(position),
            sight: self.senses().sight.as_ref(),
            sees_someone: memory.latest_sighting().is_some_and(|seen| seen.tick + 1 == now.tick),
            lead: memory.top(),
            permits: self.permits(space),
            size: self.size(),
            has_radio: self.has_radio && is_enabled,
            alarms: def.alarm.map_or(&[], |place| navigation.points_of(place)),
            start,
            heading,
            opening: self.mind.opening().map(|opening| opening.spot),
            can_move: is_enabled
                && navigation.order.is_none()
                && self.locomotion.stuck() != Some(StuckCause::Held),
            is_enabled,
        })
    }
}
