//! The part of the steering pass that moves free bodies.

use super::Scratch;
use crate::event::Event;
use crate::grid::Floors;
use crate::id::{AgentId, Key, Subject, TargetId};
use crate::math::Point;
use crate::memory::Now;
use crate::motion::{Member, turn_toward};
use crate::threads::Threads;
use crate::world::agent_state::AgentState;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

impl World {
    /// The workers hold the members.
    pub(super) fn steer_free_bodies(&mut self, threads: &dyn Threads) {
        let (micros, State { space, agents, targets, obstacles, followers, tick, .. }) =
            (self.config.tick_micros, &mut self.state);
        let Scratch { free_crowd: crowd, awake, workers, events, .. } = &mut self.scratch;
        let Some(grid) = space.terrain() else { return };
        workers.all_mut().iter_mut().for_each(|worker| worker.lend_members(&mut crowd.members));
        for (_, obstacle) in obstacles.iter_mut() {
            crowd.add_solid(
                obstacle.position,
                &mut obstacle.solid,
                None,
                (micros, space.subdivision()),
            );
        }
        for (key, target) in targets.iter_mut().filter(|(_, target)| target.is_solid()) {
            crowd.add_solid(
                target.position,
                &mut target.solid,
                Some(TargetId(key)),
                (micros, space.subdivision()),
            );
        }
        crowd.steer(
            space,
            grid,
            Now { tick: *tick, tick_micros: micros },
            threads,
            &|member, id| {
                let (Ok((_, agent)), Ok(target)) = (agents.get(member.id.0), targets.get(id.0))
                else {
                    return false;
                };
                let sight = agent.senses().sight.filter(|_| !agent.is_sighted_by_host);
                let eye = agent.observer(member.position);
                agent.saw_in(*tick, Subject::Target(id))
                    || followers.binary_search(&(Subject::Target(id), member.id)).is_ok()
                    || sight.is_some_and(|it| {
                        it.sees(space, eye, target.position, target.posture(), || false).is_ok()
                    })
            },
        );
        events.extend(
            crowd
                .members
                .iter()
                .filter_map(|it| Some(Event::Stuck { agent: it.id, cause: it.newly_stuck? })),
        );
        workers
            .all_mut()
            .iter_mut()
            .rev()
            .for_each(|worker| worker.take_back_members(&mut crowd.members));
        workers.run((agents, awake, 0..awake.len()), threads, |worker, _, part| {
            let mut members = worker.members.drain(..).peekable();
            part.for_each(|_, key, _, agent| {
                members
                    .next_if(|it| it.id.0 == key)
                    .into_iter()
                    .for_each(|it| agent.leave_crowd(it, micros, space.floors()));
            });
        });
    }
}

impl AgentState {
    /// Takes its steerer out, if it has one.
    #[inline]
    pub(super) fn join_crowd(&mut self, key: Key, position: Point) -> Option<Member> {
        let body = self.body().filter(|_| matches!(self.locomotion, Locomotion::Free(_)))?;
        let Locomotion::Free(steerer) = std::mem::replace(&mut self.locomotion, Locomotion::Direct)
        else {
            return None;
        };
        let (id, speed, keys) = (AgentId(key), self.speed(), self.mind.keys());
        Some(Member {
            id,
            is_involved: steerer.is_involved(),
            next_cell: None,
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
        Member { mut steerer, position, velocity, going, next_cell, .. }: Member,
        micros: u32,
        floors: &Floors,
    ) {
        steerer.next_cell = next_cell;
        let watched = self.mind.watched(position, floors);
        let wanted =
            watched.or(going).or_else(|| self.mind.gaze(position, steerer.heading, true, floors));
        if let Some(wanted) = wanted.filter(|&way| way != Point::ZERO) {
            self.facing = turn_toward(self.facing, wanted, self.program().turn_in(micros));
        }
        (self.velocity, self.locomotion) = (velocity, Locomotion::Free(steerer));
    }
}
