//! The part of the steering pass that moves free bodies.

use super::Scratch;
use crate::event::Event;
use crate::id::{AgentId, Key, Subject, TargetId};
use crate::math::Point;
use crate::memory::Now;
use crate::motion::{Member, turn_toward};
use crate::world::agent_state::AgentState;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

impl World {
    /// The crowd has been given its members.
    pub(super) fn steer_free_bodies(&mut self) {
        let (micros, State { space, agents, targets, obstacles, followers, tick, .. }) =
            (self.config.tick_micros, &mut self.state);
        let Scratch { free_crowd: crowd, events, .. } = &mut self.scratch;
        let Some(grid) = space.terrain() else { return };
        for (_, obstacle) in obstacles.iter_mut() {
            crowd.add_solid(obstacle.position, &mut obstacle.solid, None, micros);
        }
        for (key, target) in targets.iter_mut().filter(|(_, target)| target.solid.radius > 0) {
            crowd.add_solid(target.position, &mut target.solid, Some(TargetId(key)), micros);
        }
        crowd.steer(space, grid, Now { tick: *tick, tick_micros: micros }, &|member, id| {
            let (Ok((_, agent)), Ok(target)) = (agents.get(member.id.0), targets.get(id.0)) else {
                return false;
            };
            let sight = agent.senses().sight.filter(|_| !agent.is_sighted_by_host);
            let eye = agent.observer(member.position);
            agent.saw_in(*tick, Subject::Target(id))
                || followers.binary_search(&(Subject::Target(id), member.id)).is_ok()
                || sight.is_some_and(|it| {
                    it.sees(space, eye, target.position, target.exposure, || false).is_ok()
                })
        });
        for member in crowd.members.drain(..) {
            events.extend(member.newly_stuck.map(|cause| Event::Stuck { agent: member.id, cause }));
            if let Ok((_, agent)) = agents.get_mut(member.id.0) {
                agent.leave_crowd(member, micros);
            }
        }
    }
}

impl AgentState {
    /// Takes its steerer out, if it has one.
    #[inline]
    pub(super) fn join_crowd(&mut self, key: Key, position: Point) -> Option<Member> {
        let body =
            self.program().body.filter(|_| matches!(self.locomotion, Locomotion::Free(_)))?;
        let Locomotion::Free(steerer) = std::mem::replace(&mut self.locomotion, Locomotion::Direct)
        else {
            return None;
        };
        let (id, speed, keys) = (AgentId(key), self.speed(), self.mind.keys());
        Some(Member {
            id,
            steerer,
            position,
            body,
            speed,
            keys,
            velocity: Point::ZERO,
            going: None,
            newly_stuck: None,
        })
    }

    #[inline]
    fn leave_crowd(
        &mut self,
        Member { steerer, position, velocity, going, .. }: Member,
        micros: u32,
    ) {
        let watched = self.mind.watched().map(|point| point - position);
        let wanted = watched.or(going).or_else(|| self.mind.gaze(position, steerer.heading, true));
        if let Some(wanted) = wanted.filter(|&way| way != Point::ZERO) {
            self.facing = turn_toward(self.facing, wanted, self.program().turn_in(micros));
        }
        (self.velocity, self.locomotion) = (velocity, Locomotion::Free(steerer));
    }
}
