//! Who may enter which cell in this tick.
//!
//! Nobody enters a cell that is taken, so no two ever share or swap one. Walkers choose in order of
//! priority, and one whose way is barred has the other make way.

use std::cmp::Reverse;

use super::{BodyDef, Crowd, StuckCause, Walker};
use crate::door::Keys;
use crate::grid::Grid;
use crate::math::{Cell, Direction, Point};
use crate::nav::Wave;
use crate::space::Space;

/// The longest queue that is followed to its head.
const LONGEST_QUEUE: usize = 24;

/// A walker, with what traffic needs to know of its agent.
pub(crate) struct Party {
    pub walker: Walker,
    pub position: Point,
    pub body: BodyDef,
    /// The way that it would face if it stood still.
    pub gaze: Option<Point>,
    pub speed: u32,
    pub keys: Keys,
}

impl Party {
    pub(super) fn can_move(&self) -> bool {
        self.speed > 0 && self.walker.stuck != Some(StuckCause::Held)
    }
}

/// Its parties are lent by their agents for a tick, and numbered in the agents' order.
#[derive(Default)]
pub(crate) struct Traffic {
    pub parties: Vec<Party>,
    pub crowd: Crowd,
    /// The cells that have been promised to someone.
    pub(super) claims: Crowd,
    pub(super) is_settled: Vec<bool>,
    order: Vec<(Priority, usize)>,
    queue: Vec<usize>,
    /// Cells that were looked at, each with the index of the one before it.
    pub(super) searched: Vec<(Cell, usize)>,
    pub(super) wave: Wave,
}

/// The least goes first: the higher rank, the greater hurry, and then the lower number.
pub(super) type Priority = (Reverse<u8>, Reverse<u32>);

impl Traffic {
    /// Gives each party its step.
    pub fn direct(&mut self, space: &Space, grid: &Grid) {
        self.crowd.reset(grid);
        self.claims.reset(grid);
        self.is_settled.clear();
        self.is_settled.resize(self.parties.len(), false);
        let mut shares_a_cell = false;
        for Party { walker, .. } in &self.parties {
            shares_a_cell |= !self.crowd.is_empty_at(walker.at);
            self.crowd.add(walker.at);
        }

        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(
            (0..self.parties.len())
                .filter(|&who| self.wants(who).is_some())
                .map(|who| self.priority(who)),
        );
        order.iter().for_each(|&(_, who)| self.go_round(who, space, grid));
        (0..self.parties.len()).for_each(|who| self.renew_step(who, space));
        order.sort_by_key(|&(priority, _)| priority);

        for &(_, who) in &order {
            if !self.is_settled[who] {
                self.advance(who, space);
            }
        }
        self.order = order;
        if shares_a_cell {
            (0..self.parties.len()).for_each(|who| self.leave_a_shared_cell(who, space));
        }
    }

    pub(super) fn walker(&self, who: usize) -> &Walker {
        &self.parties[who].walker
    }

    pub(super) fn priority(&self, who: usize) -> (Priority, usize) {
        let Party { walker, speed, .. } = &self.parties[who];
        let speed = if walker.stuck == Some(StuckCause::Held) { 0 } else { *speed };
        ((Reverse(walker.rank), Reverse(speed)), who)
    }

    pub(super) fn wants(&self, who: usize) -> Option<Cell> {
        self.walker(who).next().filter(|_| self.parties[who].speed > 0)
    }

    /// A step takes many ticks. If it could be taken back in any of them, those in a jam would
    /// dither and never finish one.
    fn renew_step(&mut self, who: usize, space: &Space) {
        let party = &mut self.parties[who];
        let step = party
            .walker
            .step
            .take()
            .filter(|step| step.manhattan(party.walker.at) == 1 && party.can_move());
        if let Some(cell) = step.filter(|&cell| self.crowd.is_empty_at(cell)) {
            self.grant(who, cell, space);
            self.is_settled[who] = self.walker(who).step.is_some();
        }
    }

    /// Makes progress for a walker, or for the head of the queue that it stands in.
    fn advance(&mut self, first: usize, space: &Space) {
        self.queue.clear();
        let mut head = first;
        let barrier = loop {
            self.queue.push(head);
            self.is_settled[head] = true;
            let Some(cell) = self.wants(head) else { return };
            let other = self.crowd.at(cell).next();
            // One who is in more of a hurry needs the very cell, as he does to ring an alarm.
            let has_arrived = |Party { walker, speed, .. }: &Party| {
                walker.trip().is_over
                    && walker.destination == self.walker(head).destination
                    && *speed >= self.parties[head].speed
            };
            let is_near_enough = other.is_some_and(|other| has_arrived(&self.parties[other]));
            self.parties[head].walker.is_near_enough = is_near_enough;
            let Some(other) = other else { return self.grant(head, cell, space) };
            if is_near_enough {
                self.is_settled[head] = false;
                return;
            }
            let is_oncoming = self.wants(other).is_none_or(|cell| cell == self.walker(head).at);
            if self.queue.contains(&other) {
                // They wait for each other in a ring, which the first of them breaks.
                self.queue.drain(1..).for_each(|member| self.is_settled[member] = false);
                head = first;
                break self.wants(first).and_then(|cell| self.crowd.at(cell).next());
            } else if self.is_settled[other] || self.queue.len() == LONGEST_QUEUE {
                return;
            } else if is_oncoming || self.walker(other).is_near_enough {
                break Some(other);
            }
            head = other;
        };
        if let Some(other) = barrier {
            self.clear_the_way(first, head, other, space);
        }
    }

    /// Only the host can have put two on one cell.
    fn leave_a_shared_cell(&mut self, who: usize, space: &Space) {
        let (at, keys) = (self.walker(who).at, self.parties[who].keys);
        if self.walker(who).step.is_none()
            && self.crowd.at(at).any(|other| other < who && self.walker(other).step.is_none())
        {
            let is_free = |&cell: &Cell| {
                space.admits(cell, keys)
                    && self.crowd.is_empty_at(cell)
                    && self.claims.is_empty_at(cell)
            };
            if let Some(cell) = Direction::ALL.map(|way| at.step(way)).into_iter().find(is_free) {
                self.grant(who, cell, space);
            }
        }
    }

    pub(super) fn grant(&mut self, who: usize, cell: Cell, space: &Space) {
        if self.claims.is_empty_at(cell) && space.admits(cell, self.parties[who].keys) {
            self.claims.add(cell);
            self.parties[who].walker.step = Some(cell);
        }
    }
}
