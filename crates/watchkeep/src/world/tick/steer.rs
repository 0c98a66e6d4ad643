//! The pass that turns each agent's path or course into an intent.

use super::Scratch;
use super::doors::hold_open;
use crate::event::Event;
use crate::id::{AgentId, Key};
use crate::math::{ONE, Point};
use crate::motion::{ARRIVAL_TOLERANCE, CrowdAgent, steer, turn_toward};
use crate::space::Space;
use crate::threads::Threads;
use crate::world::agent_state::AgentState;
use crate::world::config::Config;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};
use crate::wrap::Torus;

/// An agent this near the point that it was sent to has arrived.
const ORDER_TOLERANCE: u32 = ONE as u32 / 64;

impl World {
    pub(super) fn steer(&mut self, threads: &dyn Threads) {
        let (is_free, State { space, agents, .. }) = (self.moves_freely(), &mut self.state);
        let (config, Scratch { awake, workers, crowd, walking, events, .. }) =
            (&*self.config, &mut self.scratch);
        workers.run((agents, awake, 0..awake.len()), threads, |worker, _, part| {
            part.for_each(|_, key, header, agent| {
                let position = header.position;
                if agent.mind.order().is_some() {
                    agent.report_arrival(key, position, config, space, &mut worker.outbox.events);
                }
                match agent.join_crowd(key, position) {
                    Some(member) => worker.members.push(member),
                    None if agent.locomotion.has_body() => worker.walking.push(key),
                    None => agent.steer_alone(position, is_free, config, space.torus),
                }
            });
        });
        for worker in workers.all_mut() {
            events.append(&mut worker.outbox.events);
            walking.append(&mut worker.walking);
        }
        agents.for_each(walking, |_, _, header, agent| {
            let (speed, keys, position) = (agent.speed(), agent.mind.keys(), header.position);
            let exit = agent.carried_to().map(Point::cell);
            let is_bound_for_link = agent.crossing().is_some_and(|it| it.is_approaching());
            if let (Some(body), Locomotion::Body(walker)) = (agent.body(), &mut agent.locomotion) {
                let walker = std::mem::take(&mut **walker);
                crowd.agents.push(CrowdAgent {
                    walker,
                    position,
                    body,
                    speed,
                    keys,
                    exit,
                    is_bound_for_link,
                });
            }
        });
        if let Some(grid) = space.terrain().filter(|_| !walking.is_empty()) {
            crowd.reserve_steps(space, grid);
            self.take_steps();
        } else if workers.all_mut().iter().any(|worker| !worker.members.is_empty()) {
            self.steer_free_bodies(threads);
        }
    }

    /// Turns each reserved step into a velocity and a facing, and gives the walkers back. A door
    /// that one walker opens is open for the later ones.
    fn take_steps(&mut self) {
        let (config, State { space, agents, .. }) = (&*self.config, &mut self.state);
        let Scratch { crowd, walking, events, .. } = &mut self.scratch;
        agents.for_each(walking, |index, key, _, agent| {
            let CrowdAgent { ref mut walker, position, speed, body, .. } = crowd.agents[index];
            let (id, distance) = (AgentId(key), config.distance_per_tick(speed));
            if self.is_first_release {
                walker.forget_oscillation();
            }
            let stuck = walker.pass_time(&body, speed, config.tick_micros);
            events.extend(stuck.map(|cause| Event::Stuck { agent: id, cause }));

            let toward_step =
                walker.step.map(|step| Point::center_of(step) - Point::center_of(position.cell()));
            // Opening a door takes a tick.
            let door = walker.step.filter(|&step| space.is_shut(step));
            door.into_iter().for_each(|cell| hold_open(space, cell, id, events));
            walker.is_pausing = door.is_some();
            if config.moves_by_cells {
                let exact = u64::from(speed) * u64::from(config.tick_micros);
                walker.limit_speed(if self.is_first_release {
                    u64::from(distance) * 1_000_000
                } else {
                    exact
                });
            }
            let step = walker.step_now();
            let movement = match space.terrain() {
                Some(grid) if !config.moves_by_cells => steer(crowd, index, distance, space, grid),
                _ => step.map_or(Point::ZERO, |step| Point::center_of(step) - position),
            };

            let Locomotion::Body(walker) = &mut agent.locomotion else { return };
            std::mem::swap(&mut **walker, &mut crowd.agents[index].walker);
            let going = if walker.is_going_straight() { Some(movement) } else { toward_step };
            walker.heading = going.filter(|&way| way != Point::ZERO).unwrap_or(walker.heading);
            let watched = agent.mind.watched(position, space.floors());
            let wanted = watched
                .or(going)
                .or_else(|| agent.mind.gaze(position, walker.heading, false, space.floors()));
            if let Some(wanted) = wanted.filter(|&way| way != Point::ZERO) {
                agent.facing =
                    turn_toward(agent.facing, wanted, agent.program().turn_in(config.tick_micros));
            }
            agent.velocity = config.velocity_for(movement, speed);
        });
        walking.clear();
        crowd.agents.clear();
    }
}

impl AgentState {
    /// Publishes its arrival at the point that it was sent to.
    #[cold]
    fn report_arrival(
        &mut self,
        key: Key,
        position: Point,
        config: &Config,
        space: &Space,
        events: &mut Vec<Event>,
    ) {
        let progress = match &self.locomotion {
            Locomotion::Direct | Locomotion::Path(_) => None,
            Locomotion::Body(walker) => Some(walker.progress()),
            Locomotion::Free(steerer) => Some(steerer.progress()),
        };
        let progress = progress.map(|progress| self.progress_for_mind(progress));
        let Some(order) = self.mind.navigation.as_mut().and_then(|it| it.order.as_mut()) else {
            return;
        };
        let has_arrived = match progress {
            Some(progress) => progress.has_reached(order.point.cell(), position.cell()),
            None if config.moves_by_cells => position.cell() == order.point.cell(),
            None => space.torus.offset(position, order.point).is_within(ORDER_TOLERANCE),
        };
        if has_arrived && !std::mem::replace(&mut order.has_arrived, true) {
            events.push(Event::Arrived {
                agent: AgentId(key),
                position: config.to_units(space.floors().unpack_point(order.point)),
                floor: space.floors().of(order.point.cell()),
            });
        }
    }

    /// For an agent that avoids nobody.
    #[inline]
    fn steer_alone(&mut self, position: Point, is_free: bool, config: &Config, torus: Torus) {
        let program = self.behavior.program();
        let goal = self
            .mind
            .exact_destination()
            .map(|it| if is_free { it.point } else { Point::center_of(it.point.cell()) });
        let waypoint = match &self.locomotion {
            _ if self.is_carried() => None,
            Locomotion::Path(_) if goal.is_some_and(|goal| goal.cell() == position.cell()) => goal,
            Locomotion::Path(follower) => follower.waypoint(position),
            _ => goal,
        };
        self.velocity = match waypoint.map(|waypoint| torus.offset(position, waypoint)) {
            Some(offset) if !offset.is_within(ARRIVAL_TOLERANCE) => {
                config.velocity_for(offset, self.speed())
            }
            _ if self.mind.order().is_some() || self.is_carried() => Point::ZERO,
            // A steering mode has scaled its own speed.
            _ if self.settings.is_some() && self.mind.active_steering().is_none() => {
                let velocity = self.mind.velocity;
                let scale = |part: i32| {
                    (i64::from(part) * i64::from(self.speed_scale()) / i64::from(ONE)) as i32
                };
                Point { x: scale(velocity.x), y: scale(velocity.y) }
            }
            _ => self.mind.velocity,
        };
        if self.velocity != Point::ZERO {
            let has_cone = program.senses.sight.as_ref().is_some_and(|sight| sight.cone.is_some());
            self.facing = if has_cone { self.velocity.unit() } else { self.velocity };
        } else if let Some(aim) = self.mind.aim() {
            self.facing = turn_toward(self.facing.unit(), aim, program.turn_in(config.tick_micros));
        }
    }
}
