//! The pass that turns each agent's path or course into an intent.

use super::Scratch;
use super::doors::hold_open;
use crate::event::Event;
use crate::id::{AgentId, Key};
use crate::math::{ONE, Point};
use crate::motion::{ARRIVAL_TOLERANCE, CrowdAgent, Walker, fit_between_walls, steer, turn_toward};
use crate::space::Space;
use crate::world::agent_state::AgentState;
use crate::world::config::Config;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};
use crate::wrap::Torus;

/// An agent this near the point that it was sent to has arrived.
const ORDER_TOLERANCE: u32 = ONE as u32 / 64;

impl World {
    pub(super) fn steer(&mut self) {
        let State { space, agents, .. } = &mut self.state;
        let Scratch { awake, crowd, walking, events, .. } = &mut self.scratch;
        agents.for_each(awake, |_, key, header, agent| {
            let position = header.position;
            let goal = agent
                .mind
                .order()
                .map(|_| agent.follow_order(key, position, &self.config, space, events));
            if let (Some(body), Locomotion::Body(_)) = (agent.program().body, &agent.locomotion) {
                let (speed, keys) = (agent.speed(), agent.mind.keys());
                let Locomotion::Body(walker) = &mut agent.locomotion else { return };
                let walker = std::mem::take(&mut **walker);
                crowd.agents.push(CrowdAgent { walker, position, goal, body, speed, keys });
                walking.push(key);
            } else {
                agent.steer_alone(position, goal, &self.config, space.torus);
            }
        });
        if let Some(grid) = space.terrain().filter(|_| !walking.is_empty()) {
            crowd.reserve_steps(space, grid);
            self.take_steps();
        }
    }

    /// Turns each reserved step into a velocity and a facing, and gives the walkers back. A door
    /// that one walker opens is open for the later ones.
    fn take_steps(&mut self) {
        let (config, State { space, agents, .. }) = (&*self.config, &mut self.state);
        let Scratch { crowd, walking, events, is_first_release, .. } = &mut self.scratch;
        agents.for_each(walking, |index, key, _, agent| {
            let CrowdAgent { ref mut walker, position, speed, body, .. } = crowd.agents[index];
            let (id, distance) = (AgentId(key), config.distance_per_tick(speed));
            if *is_first_release {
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
                walker.limit_speed(if *is_first_release {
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
            let wanted = going.or_else(|| agent.mind.gaze(position, walker.heading));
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
    /// Returns the point at which its order has it stop, and publishes its arrival there.
    #[cold]
    fn follow_order(
        &mut self,
        key: Key,
        position: Point,
        config: &Config,
        space: &Space,
        events: &mut Vec<Event>,
    ) -> Point {
        let (radius, progress) = (
            self.program().body.map(|it| it.radius),
            self.locomotion.walker().map(Walker::progress),
        );
        let Some(order) = self.mind.navigation.as_mut().and_then(|it| it.order.as_mut()) else {
            return position;
        };
        let fitted =
            space.terrain().zip(radius).map(|(grid, it)| fit_between_walls(grid, order.point, it));
        let (goal, is_in_its_cell) =
            (fitted.unwrap_or(order.point), position.cell() == order.point.cell());
        let has_arrived = match is_in_its_cell {
            true => {
                config.moves_by_cells
                    || space.torus.offset(position, goal).is_within(ORDER_TOLERANCE)
            }
            // Another body has got there first.
            false => progress.is_some_and(|it| it.has_reached(order.point.cell(), position.cell())),
        };
        if has_arrived && !std::mem::replace(&mut order.has_arrived, true) {
            events.push(Event::Arrived {
                agent: AgentId(key),
                position: config.to_units(order.point),
            });
        }
        goal
    }

    /// For an agent that avoids nobody.
    #[inline]
    fn steer_alone(&mut self, position: Point, goal: Option<Point>, config: &Config, torus: Torus) {
        let program = self.behavior.program();
        let waypoint = match &self.locomotion {
            Locomotion::Path(_) if goal.is_some_and(|goal| goal.cell() == position.cell()) => goal,
            Locomotion::Path(follower) => follower.waypoint(position),
            _ if goal.is_some() => goal,
            _ => self.mind.destination().map(Point::center_of),
        };
        self.velocity = match waypoint.map(|waypoint| torus.offset(position, waypoint)) {
            Some(offset) if !offset.is_within(ARRIVAL_TOLERANCE) => {
                config.velocity_for(offset, self.speed())
            }
            _ if goal.is_some() => Point::ZERO,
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
