//! The second half of a tick: who steps where, the doors in their way, and which way they face.

use super::actor::Actor;
use super::{Event, Scratch, State, World};
use crate::door::{Door, DoorState};
use crate::id::AgentId;
use crate::math::{Cell, ONE, Point};
use crate::motion::{Party, steer, turn_toward};
use crate::space::Space;

impl World {
    pub(super) fn move_bodies(&mut self) {
        let (space, traffic) = (&self.state.space, &mut self.scratch.traffic);
        if let Some(grid) = space.terrain().filter(|_| !traffic.parties.is_empty()) {
            traffic.direct(space, grid);
        }
        self.take_steps();
        self.use_doors();
    }

    /// Turns each granted step into a velocity and a facing, and gives the walkers back.
    fn take_steps(&mut self) {
        let (stage, State { space, agents, .. }) = (&*self.stage, &mut self.state);
        let Scratch { traffic, walking, events, .. } = &mut self.scratch;
        for (who, &key) in walking.iter().enumerate() {
            let Party { ref mut walker, position, speed, body, gaze, .. } = traffic.parties[who];
            let (agent, distance) = (AgentId(key), stage.distance_a_tick(speed));
            let stuck = walker.pass_time(&body, speed, stage.tick_micros());
            events.extend(stuck.map(|cause| Event::Stuck { agent, cause }));

            let toward_step =
                walker.step.map(|step| Point::center_of(step) - Point::center_of(position.cell()));
            // Opening a door takes a tick.
            let door = walker.step.filter(|&step| space.is_shut(step));
            door.into_iter().for_each(|cell| hold_open(space, cell, agent, events));
            walker.is_pausing = door.is_some();
            if stage.moves_by_cells {
                walker.pace(distance);
            }
            let step = walker.step_now();
            let movement = match space.terrain() {
                Some(grid) if !stage.moves_by_cells => steer(traffic, who, distance, space, grid),
                _ => step.map_or(Point::ZERO, |step| Point::center_of(step) - position),
            };

            let mut walker = std::mem::take(&mut traffic.parties[who].walker);
            let going = if walker.is_going_straight() { Some(movement) } else { toward_step };
            walker.heading = going.filter(|&way| way != Point::ZERO).unwrap_or(walker.heading);
            if let Ok((_, Actor { duty: Some(duty), velocity, facing, .. })) = agents.get_mut(key) {
                (duty.walker, *velocity) = (Some(walker), stage.velocity_for(movement, speed));
                if let Some(wanted) = going.or(gaze).filter(|&way| way != Point::ZERO) {
                    let microdegrees =
                        u64::from(body.degrees_a_second) * u64::from(stage.tick_micros());
                    *facing = turn_toward(*facing, wanted, microdegrees);
                }
            }
        }
        walking.clear();
        traffic.parties.clear();
    }

    /// Keeps open the doors that agents are passing, and shuts the others behind them.
    fn use_doors(&mut self) {
        let State { space, agents, .. } = &mut self.state;
        let Scratch { awake, events, open_doors: in_use, .. } = &mut self.scratch;
        if space.doors().is_empty() {
            return;
        }
        in_use.clear();
        for (key, (body, actor)) in
            awake.iter().filter_map(|&key| Some((key, agents.get(key).ok()?)))
        {
            let (here, radius) =
                (body.position.cell(), actor.mind.program().body.map_or(0, |body| body.radius));
            let reach = radius.min(ONE as u32 / 2 - 1) as i32;
            let overlapped = [(-reach, 0), (reach, 0), (0, -reach), (0, reach)]
                .map(|(x, y)| Point { x: body.position.x + x, y: body.position.y + y }.cell());
            let next = actor
                .walker()
                .and_then(|walker| walker.step)
                .or(actor.cells_left().last().copied());
            for cell in
                overlapped.into_iter().filter(|&cell| cell != here).chain([here]).chain(next)
            {
                let Some(door) = space.door(cell) else { continue };
                in_use.push(cell);
                let put_right = Door { left: door.usual, held_by: Some(AgentId(key)), ..door };
                // Without its key he would lock himself out.
                if cell == here
                    && door.is_left_open()
                    && actor.mind.program().minds_doors()
                    && put_right.admits(actor.keys())
                {
                    space.put_door(cell, Some(put_right));
                } else if !door.is_open()
                    && door.admits(actor.keys())
                    && (cell == here || Some(cell) == actor.next_cell())
                {
                    hold_open(space, cell, AgentId(key), events);
                }
            }
        }
        in_use.sort_unstable();
        for index in 0..space.doors().len() {
            let (cell, door) = space.doors()[index];
            if let Some(agent) = door.held_by.filter(|_| in_use.binary_search(&cell).is_err()) {
                space.put_door(cell, Some(Door { held_by: None, is_noticed: false, ..door }));
                events.push(Event::DoorUsed { agent, cell, state: door.left });
            }
        }
    }
}

impl Actor {
    /// Lends its walker to the traffic, until the steps have been taken.
    #[inline]
    pub(super) fn join_traffic(&mut self, position: Point) -> Option<Party> {
        let (duty, body) = (self.duty.as_mut()?, self.mind.program().body?);
        let walker = duty.walker.take()?;
        let aim = self.mind.skills().and_then(|skills| skills.aim);
        let gaze = aim.or_else(|| self.mind.errands()?.gaze(position, walker.heading));
        Some(Party {
            walker,
            position,
            body,
            gaze,
            speed: self.mind.state().speed,
            keys: duty.keys,
        })
    }
}

fn hold_open(space: &mut Space, cell: Cell, agent: AgentId, events: &mut Vec<Event>) {
    space.put_door(cell, space.door(cell).map(|door| Door { held_by: Some(agent), ..door }));
    events.push(Event::DoorUsed { agent, cell, state: DoorState::Open });
}
