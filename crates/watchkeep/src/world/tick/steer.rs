//! The pass that turns each agent's path or course into an intent.

use super::Scratch;
use super::doors::hold_open;
use crate::event::Event;
use crate::id::AgentId;
use crate::math::Point;
use crate::motion::{ARRIVAL_TOLERANCE, CrowdAgent, steer, turn_toward};
use crate::world::agent_state::AgentState;
use crate::world::config::Config;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};
use crate::wrap::Torus;

impl World {
    pub(super) fn steer(&mut self) {
        let State { space, agents, .. } = &mut self.state;
        let Scratch { awake, crowd, walking, .. } = &mut self.scratch;
        agents.for_each(awake, |_, key, header, agent| {
            let (position, program) = (header.position, agent.behavior.program());
            if let (Locomotion::Body(walker), Some(body)) = (&mut agent.locomotion, program.body) {
                let (speed, keys) = (agent.mind.state(program).speed, agent.mind.keys());
                let walker = std::mem::take(&mut **walker);
                crowd.agents.push(CrowdAgent { walker, position, body, speed, keys });
                walking.push(key);
            } else {
                agent.steer_alone(position, &self.config, space.torus);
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
        let Scratch { crowd, walking, events, .. } = &mut self.scratch;
        agents.for_each(walking, |index, key, _, agent| {
            let CrowdAgent { ref mut walker, position, speed, body, .. } = crowd.agents[index];
            let (id, distance) = (AgentId(key), config.distance_per_tick(speed));
            let stuck = walker.pass_time(&body, speed, config.tick_micros);
            events.extend(stuck.map(|cause| Event::Stuck { agent: id, cause }));

            let toward_step =
                walker.step.map(|step| Point::center_of(step) - Point::center_of(position.cell()));
            // Opening a door takes a tick.
            let door = walker.step.filter(|&step| space.is_shut(step));
            door.into_iter().for_each(|cell| hold_open(space, cell, id, events));
            walker.is_pausing = door.is_some();
            if config.moves_by_cells {
                walker.limit_speed(distance);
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
    /// For an agent that avoids nobody.
    #[inline]
    fn steer_alone(&mut self, position: Point, config: &Config, torus: Torus) {
        let program = self.behavior.program();
        let waypoint = match &self.locomotion {
            Locomotion::Path(follower) => follower.waypoint(position),
            _ => self.mind.destination().map(Point::center_of),
        };
        self.velocity = match waypoint.map(|waypoint| torus.offset(position, waypoint)) {
            Some(offset) if !offset.is_within(ARRIVAL_TOLERANCE) => {
                config.velocity_for(offset, self.mind.state(program).speed)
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
