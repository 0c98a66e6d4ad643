//! The passes in which agents notice, open and shut doors.

use smallvec::SmallVec;

use super::Scratch;
use crate::door::{Door, DoorState};
use crate::event::Event;
use crate::id::AgentId;
use crate::math::{Cell, ONE, Point};
use crate::motion::BodyMap;
use crate::space::Space;
use crate::world::agent_state::AgentState;
use crate::world::config::Config;
use crate::world::locomotion::Locomotion;
use crate::world::{State, World};

/// A free body opens a door that is this near its edge.
const OPENING_REACH: u32 = ONE as u32 * 5 / 8;

impl World {
    /// An open door is noticed only once, by the first agent that sees it.
    pub(super) fn claim_open_doors(&mut self, first_agent: usize) {
        let (space, workers) = (&mut self.state.space, self.scratch.workers.all_mut());
        for percepts in
            workers.iter_mut().map(|it| &mut it.percepts).filter(|it| !it.open_doors.is_empty())
        {
            percepts.retain_doors(first_agent, |cell| {
                let is_new = space.door(cell).is_some_and(|door| !door.is_noticed);
                for cell in space.doorway(cell) {
                    let open = space.door(cell).filter(|door| is_new && door.is_left_open());
                    open.into_iter().for_each(|door| {
                        space.put_door(cell, Some(Door { is_noticed: true, ..door }))
                    });
                }
                is_new
            });
        }
    }

    /// Keeps open the doors that agents are passing, and shuts the others behind them.
    pub(super) fn use_doors(&mut self) {
        let State { space, agents, targets, .. } = &mut self.state;
        let Scratch { awake, events, doors_in_use: in_use, .. } = &mut self.scratch;
        if space.doors().is_empty() {
            return;
        }
        in_use.clear();
        for (key, header, agent) in agents.select(awake) {
            let step = self.config.distance_per_tick(
                agent.velocity.x.unsigned_abs() + agent.velocity.y.unsigned_abs(),
            );
            let reach = agent.body().map_or(0, |body| body.radius)
                + OPENING_REACH * space.subdivision()
                + step;
            if matches!(agent.locomotion, Locomotion::Free(_))
                && !agent.is_carried()
                && !space.may_have_door_near(header.position, reach)
            {
                continue;
            }
            let exit = agent.carried_to().map(|exit| (exit.cell(), true));
            let touched =
                agent.doorways(header.position, space, &self.config).into_iter().chain(exit);
            for (cell, may_open) in whole_doors(touched, space) {
                let Some(door) = space.door(cell) else { continue };
                in_use.push(cell);
                let restored = Door { left: door.usual, held_by: Some(AgentId(key)), ..door };
                let keys = agent.mind.keys();
                // An agent does not lock a door for which it has no key.
                if door.is_left_open()
                    && agent.is_in_doorway(cell, header.position, space)
                    && agent.program().notices_doors()
                    && restored.admits(keys)
                {
                    space.put_door(cell, Some(restored));
                } else if !door.is_open() && door.admits(keys) && may_open {
                    hold_open(space, cell, AgentId(key), events);
                }
            }
        }
        in_use.sort_unstable();
        for index in 0..space.doors().len() {
            let (cell, door) = space.doors()[index];
            let is_blocked = || {
                let mut solid = targets.iter().map(|it| it.1).filter(|it| it.is_solid());
                let doorway = space.doorway(cell);
                solid.any(|it| {
                    doorway.iter().any(|&cell| overlaps(it.position, it.solid.radius, cell))
                })
            };
            if let Some(agent) =
                door.held_by.filter(|_| in_use.binary_search(&cell).is_err() && !is_blocked())
            {
                space.put_door(cell, Some(Door { held_by: None, is_noticed: false, ..door }));
                events.push(door_used(space, cell, agent, door.left));
            }
        }
    }
}

/// Keeps the cells that have doors, and adds the other cells of each door.
fn whole_doors(
    cells: impl Iterator<Item = (Cell, bool)>,
    space: &Space,
) -> SmallVec<[(Cell, bool); 8]> {
    let mut tiles = SmallVec::<[(Cell, bool); 8]>::new();
    for (cell, may_open) in cells.filter(|&(cell, _)| space.door(cell).is_some()) {
        let tile = (space.tile_corner(cell), may_open);
        if !tiles.contains(&tile) {
            tiles.push(tile);
        }
    }
    let whole =
        |(tile, may_open)| space.doorway(tile).into_iter().map(move |cell| (cell, may_open));
    tiles.into_iter().flat_map(whole).collect()
}

fn overlaps(center: Point, radius: u32, cell: Cell) -> bool {
    let part = |at: i32, cell: i32| at - at.clamp(cell * ONE, (cell + 1) * ONE);
    Point { x: part(center.x, cell.x), y: part(center.y, cell.y) }.length_squared()
        < u64::from(radius).pow(2)
}

impl AgentState {
    /// A body that is several cells wide may stop at a door before its centre is on the door's tile.
    fn is_in_doorway(&self, door: Cell, position: Point, space: &Space) -> bool {
        let radius = self.body().filter(|_| space.subdivision() > 1).map_or(0, |body| body.radius);
        space.tile_corner(door) == space.tile_corner(position.cell())
            || space.doorway(door).into_iter().any(|cell| overlaps(position, radius, cell))
    }

    /// The cells that it overlaps or is about to enter, each with whether it opens a door there.
    fn doorways(
        &self,
        position: Point,
        space: &Space,
        config: &Config,
    ) -> SmallVec<[(Cell, bool); 8]> {
        let (Point { x, y }, here, body) = (position, position.cell(), self.body());
        if let (Locomotion::Free(steerer), Some(map)) =
            (&self.locomotion, body.and_then(|it| BodyMap::new(space, &it, self.mind.keys())))
        {
            let (radius, step) = (
                map.radius as i32,
                config.distance_per_tick(self.velocity.length()).min(16 * ONE as u32),
            );
            let (min, max) = (
                Point { x: x - radius, y: y - radius }.cell(),
                Point { x: x + radius, y: y + radius }.cell(),
            );
            let around =
                (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Cell::new(x, y)));
            let overlapped =
                around.filter(|&cell| cell == here || overlaps(position, map.radius, cell));
            let ahead = steerer
                .upcoming()
                .take(map.tiles(2) + step as usize / ONE as usize)
                .flat_map(|it| map.footprint(it));
            let ahead = ahead.filter(|&cell| {
                overlaps(position, map.radius + OPENING_REACH * space.subdivision() + step, cell)
            });
            return overlapped
                .map(|cell| (cell, cell == here))
                .chain(ahead.map(|cell| (cell, true)))
                .collect();
        }
        let radius = body.map_or(0, |body| body.radius.min(ONE as u32 / 2 - 1)) as i32;
        let edges = [(x - radius, y), (x + radius, y), (x, y - radius), (x, y + radius)];
        let overlapped = edges.map(|(x, y)| Point { x, y }.cell()).into_iter();
        let step = self.locomotion.walker().and_then(|walker| walker.step);
        let next = step.or(self.locomotion.cells_left().last().copied());
        let cells = overlapped.filter(|&cell| cell != here).chain([here]).chain(next);
        cells.map(|cell| (cell, cell == here || Some(cell) == self.next_cell())).collect()
    }
}

pub(super) fn hold_open(space: &mut Space, cell: Cell, agent: AgentId, events: &mut Vec<Event>) {
    space.put_door(cell, space.door(cell).map(|door| Door { held_by: Some(agent), ..door }));
    events.push(door_used(space, cell, agent, DoorState::Open));
}

fn door_used(space: &Space, cell: Cell, agent: AgentId, state: DoorState) -> Event {
    Event::DoorUsed {
        agent,
        cell: space.floors().unpack(cell),
        floor: space.floors().of(cell),
        state,
    }
}
