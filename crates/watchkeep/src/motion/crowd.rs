//! Cell reservation: which walker may enter which cell in this tick.
//!
//! No walker enters an occupied cell, so two never share or swap cells. Walkers choose in order of
//! priority, and a blocked walker asks the one in front to make way.

use std::cmp::Reverse;

use super::{BodyDef, Occupancy, StuckCause, Walker};
use crate::door::Keys;
use crate::grid::Grid;
use crate::math::{Cell, Direction, Point};
use crate::nav::CellSearch;
use crate::space::Space;

/// The longest queue that is followed to its head.
const MAX_QUEUE: usize = 24;

/// A walker, with what the crowd needs to know about its agent.
pub(crate) struct CrowdAgent {
    pub walker: Walker,
    pub position: Point,
    pub body: BodyDef,
    pub speed: u32,
    pub keys: Keys,
    /// The cell to which the host is carrying it over a link.
    pub exit: Option<Cell>,
    /// Whether its path ends at the entrance of a link.
    pub is_bound_for_link: bool,
}

impl CrowdAgent {
    pub(super) fn can_move(&self) -> bool {
        self.speed > 0 && self.walker.stuck != Some(StuckCause::Held)
    }
}

/// The walkers are moved here for one pass, in the order of their agents, so that they are adjacent
/// in memory.
#[derive(Default)]
pub(crate) struct Crowd {
    pub agents: Vec<CrowdAgent>,
    pub occupancy: Occupancy,
    /// The cells that walkers may step into in this tick.
    pub(super) reserved: Occupancy,
    /// For each walker, whether its step in this tick has been decided.
    pub(super) is_decided: Vec<bool>,
    /// For each walker, whether it holds back for one who has come out of its link.
    holds_back: Vec<bool>,
    order: Vec<(Priority, usize)>,
    queue: Vec<usize>,
    /// The cells that `find_room` visited, each with the index of its parent.
    pub(super) searched: Vec<(Cell, usize)>,
    pub(super) search: CellSearch,
}

/// Sorts the higher rank first, and then the higher speed.
pub(super) type Priority = (Reverse<u8>, Reverse<u32>);

impl Crowd {
    /// Decides the step of each walker.
    pub fn reserve_steps(&mut self, space: &Space, grid: &Grid) {
        self.occupancy.reset(grid);
        self.reserved.reset(grid);
        self.is_decided.clear();
        self.is_decided.resize(self.agents.len(), false);
        let mut shares_a_cell = false;
        for CrowdAgent { walker, exit, .. } in &mut self.agents {
            exit.iter().for_each(|&cell| self.reserved.add(cell));
            walker.expire_rank();
            shares_a_cell |= !self.occupancy.is_empty_at(walker.at);
            self.occupancy.add(walker.at);
        }

        self.holds_back.clear();
        for who in 0..self.agents.len() {
            self.holds_back.push(
                self.agents[who].is_bound_for_link && self.meets_one_in_a_corridor(who, space),
            );
        }
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        let moving = (0..self.agents.len()).filter(|&who| self.wants(who).is_some());
        order.extend(moving.map(|who| self.priority(who)));
        order.iter().for_each(|&(_, who)| self.plan_detour(who, space, grid));
        (0..self.agents.len()).for_each(|who| self.renew_step(who, space));
        order.sort_by_key(|&(priority, _)| priority);

        for &(_, who) in &order {
            if !self.is_decided[who] {
                self.advance(who, space);
            }
        }
        self.order = order;
        if shares_a_cell {
            (0..self.agents.len()).for_each(|who| self.leave_a_shared_cell(who, space));
        }
    }

    pub(super) fn walker(&self, who: usize) -> &Walker {
        &self.agents[who].walker
    }

    pub(super) fn priority(&self, who: usize) -> (Priority, usize) {
        let CrowdAgent { walker, speed, .. } = &self.agents[who];
        let speed = if walker.stuck == Some(StuckCause::Held) { 0 } else { *speed };
        ((Reverse(walker.rank), Reverse(speed)), who)
    }

    pub(super) fn wants(&self, who: usize) -> Option<Cell> {
        self.walker(who).next().filter(|_| self.agents[who].speed > 0 && !self.holds_back[who])
    }

    /// A corridor that leads to a link is a dead end, and a queue that kept pressing into it would
    /// never let anybody out.
    fn meets_one_in_a_corridor(&self, who: usize, space: &Space) -> bool {
        let CrowdAgent { walker, keys, .. } = &self.agents[who];
        let path = || walker.ahead.iter().rev().copied().take(MAX_QUEUE);
        path().zip([walker.at].into_iter().chain(path())).any(|(cell, before)| {
            let is_oncoming = |other: usize| {
                let other = &self.agents[other];
                !other.is_bound_for_link && other.can_move() && other.walker.next() == Some(before)
            };
            let exits =
                Direction::ALL.into_iter().filter(|&way| space.admits(cell.step(way), *keys));
            self.occupancy.at(cell).any(is_oncoming) && exits.count() <= 2
        })
    }

    /// Keeps a step that has begun. If steps could be withdrawn in any tick, walkers in a jam would
    /// never finish one.
    fn renew_step(&mut self, who: usize, space: &Space) {
        let agent = &mut self.agents[who];
        let step = agent.walker.step.take();
        let step = step.filter(|step| step.manhattan(agent.walker.at) == 1 && agent.can_move());
        if let Some(cell) = step.filter(|&cell| self.occupancy.is_empty_at(cell)) {
            self.grant(who, cell, space);
            self.is_decided[who] = self.walker(who).step.is_some();
        }
    }

    /// Makes progress for a walker, or for the head of the queue that it stands in.
    fn advance(&mut self, first: usize, space: &Space) {
        self.queue.clear();
        let mut head = first;
        let blocker = loop {
            self.queue.push(head);
            self.is_decided[head] = true;
            let Some(cell) = self.wants(head) else { return };
            let other = self.occupancy.at(cell).next();
            // A faster walker needs the destination cell itself, for example to ring an alarm.
            let has_arrived = |CrowdAgent { walker, speed, .. }: &CrowdAgent| {
                walker.progress().has_arrived
                    && walker.destination == self.walker(head).destination
                    && *speed >= self.agents[head].speed
            };
            let is_near_enough = other.is_some_and(|other| has_arrived(&self.agents[other]));
            self.agents[head].walker.is_near_enough = is_near_enough;
            let Some(other) = other else { return self.grant(head, cell, space) };
            if is_near_enough {
                self.is_decided[head] = false;
                return;
            }
            let is_oncoming = self.wants(other).is_none_or(|cell| cell == self.walker(head).at);
            if self.queue.contains(&other) {
                // They wait for each other in a cycle, which the first of them breaks.
                self.queue.drain(1..).for_each(|member| self.is_decided[member] = false);
                head = first;
                break self.wants(first).and_then(|cell| self.occupancy.at(cell).next());
            } else if self.is_decided[other] || self.queue.len() == MAX_QUEUE {
                return;
            } else if is_oncoming || self.walker(other).is_near_enough {
                break Some(other);
            }
            head = other;
        };
        if let Some(other) = blocker {
            self.clear_the_way(first, head, other, space);
        }
    }

    /// Only the host can have put two walkers on one cell.
    fn leave_a_shared_cell(&mut self, who: usize, space: &Space) {
        let (at, keys) = (self.walker(who).at, self.agents[who].keys);
        if self.walker(who).step.is_none()
            && self.occupancy.at(at).any(|other| other < who && self.walker(other).step.is_none())
        {
            let is_free = |&cell: &Cell| {
                space.admits(cell, keys)
                    && self.occupancy.is_empty_at(cell)
                    && self.reserved.is_empty_at(cell)
            };
            if let Some(cell) = Direction::ALL.map(|way| at.step(way)).into_iter().find(is_free) {
                self.grant(who, cell, space);
            }
        }
    }

    pub(super) fn grant(&mut self, who: usize, cell: Cell, space: &Space) {
        if self.reserved.is_empty_at(cell) && space.admits(cell, self.agents[who].keys) {
            self.reserved.add(cell);
            self.agents[who].walker.step = Some(cell);
        }
    }
}
