//! The passes in which agents notice, open and shut doors.

use super::Scratch;
use crate::door::{Door, DoorState};
use crate::event::Event;
use crate::id::AgentId;
use crate::math::{Cell, ONE, Point};
use crate::space::Space;
use crate::world::{State, World};

impl World {
    /// An open door is noticed only once, by the first agent that sees it.
    pub(super) fn claim_open_doors(&mut self, first_agent: usize) {
        let (space, percepts) = (&mut self.state.space, &mut self.scratch.percepts);
        if !percepts.open_doors.is_empty() {
            percepts.retain_doors(first_agent, |cell| {
                let door = space.door(cell);
                space.put_door(cell, door.map(|door| Door { is_noticed: true, ..door }));
                door.is_some_and(|door| !door.is_noticed)
            });
        }
    }

    /// Keeps open the doors that agents are passing, and shuts the others behind them.
    pub(super) fn use_doors(&mut self) {
        let State { space, agents, .. } = &mut self.state;
        let Scratch { awake, events, doors: in_use, .. } = &mut self.scratch;
        if space.doors().is_empty() {
            return;
        }
        in_use.clear();
        for (key, header, agent) in agents.select(awake) {
            let (Point { x, y }, here) = (header.position, header.position.cell());
            let radius =
                agent.program().body.map_or(0, |body| body.radius.min(ONE as u32 / 2 - 1)) as i32;
            let edges = [(x - radius, y), (x + radius, y), (x, y - radius), (x, y + radius)];
            let overlapped = edges.map(|(x, y)| Point { x, y }.cell()).into_iter();
            let step = agent.locomotion.walker().and_then(|walker| walker.step);
            let next = step.or(agent.locomotion.cells_left().last().copied());
            for cell in overlapped.filter(|&cell| cell != here).chain([here]).chain(next) {
                let Some(door) = space.door(cell) else { continue };
                in_use.push(cell);
                let restored = Door { left: door.usual, held_by: Some(AgentId(key)), ..door };
                let keys = agent.mind.keys();
                // An agent does not lock a door for which it has no key.
                if cell == here
                    && door.is_left_open()
                    && agent.program().notices_doors()
                    && restored.admits(keys)
                {
                    space.put_door(cell, Some(restored));
                } else if !door.is_open()
                    && door.admits(keys)
                    && (cell == here || Some(cell) == agent.next_cell())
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

pub(super) fn hold_open(space: &mut Space, cell: Cell, agent: AgentId, events: &mut Vec<Event>) {
    space.put_door(cell, space.door(cell).map(|door| Door { held_by: Some(agent), ..door }));
    events.push(Event::DoorUsed { agent, cell, state: DoorState::Open });
}
