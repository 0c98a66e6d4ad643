//! Who may enter which cell in this tick.
//!
//! Nobody enters a cell that is taken, so no two ever share or swap one. Walkers choose in order of
//! priority. One whose way is barred has the other step aside: toward the nearest free cell that is
//! off its own plan, with anyone between moving up. If there is no such cell, as in a dead end, it
//! hands over its right of way.

use std::cmp::Reverse;

use super::{Crowd, StuckCause, Walker};
use crate::door::Keys;
use crate::grid::Grid;
use crate::math::{Cell, Direction, ONE, Point};
use crate::nav::Wave;
use crate::space::Space;

/// The longest queue that is followed to its head.
const LONGEST_QUEUE: usize = 24;
/// How much of a walker's plan the others must clear.
const CLEARED_CELLS: usize = 32;
/// How many cells are looked at for one to step aside to.
const MOST_SEARCHED: usize = 96;

/// One who was called out of a dead end waits for as long as it takes to walk so many cells.
const CELLS_WAITED_ASIDE: u32 = 6;

/// Whose cells a search for room may cross.
#[derive(Clone, Copy)]
enum Movable {
    Unsettled,
    Anyone,
    EvenThePasser,
}

/// A walker, with what traffic needs to know of its agent.
pub(crate) struct Party {
    pub walker: Box<Walker>,
    pub position: Point,
    pub radius: u32,
    pub speed: u32,
    pub keys: Keys,
}

impl Party {
    fn can_move(&self) -> bool {
        self.speed > 0 && self.walker.stuck != Some(StuckCause::Held)
    }
}

/// Its parties are lent by their agents for a tick, and numbered in the agents' order.
#[derive(Default)]
pub(crate) struct Traffic {
    pub parties: Vec<Party>,
    pub crowd: Crowd,
    /// The cells that have been promised to someone.
    claims: Crowd,
    is_settled: Vec<bool>,
    order: Vec<(Priority, usize)>,
    queue: Vec<usize>,
    /// Cells that were looked at, each with the index of the one before it.
    searched: Vec<(Cell, usize)>,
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
        for Party { walker, .. } in &mut self.parties {
            self.crowd.add(walker.at);
            walker.step = None;
        }

        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(
            (0..self.parties.len())
                .filter(|&who| self.wants(who).is_some())
                .map(|who| self.priority(who)),
        );
        order.sort_by_key(|&(priority, _)| priority);
        order.iter().for_each(|&(_, who)| self.go_round(who, space, grid));
        for &(_, who) in &order {
            if !self.is_settled[who] {
                self.advance(who, space);
            }
        }
        self.order = order;
        (0..self.parties.len()).for_each(|who| self.leave_a_shared_cell(who, space));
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

    /// Makes progress for a walker, or for the head of the queue that it stands in.
    fn advance(&mut self, first: usize, space: &Space) {
        self.queue.clear();
        let mut head = first;
        let barrier = loop {
            self.queue.push(head);
            self.is_settled[head] = true;
            let Some(cell) = self.wants(head) else { return };
            let other = self.crowd.at(cell).next();
            let has_arrived = |other: &Walker| {
                other.trip().is_over && other.destination == self.walker(head).destination
            };
            let is_near_enough = other.is_some_and(|other| has_arrived(self.walker(other)));
            self.parties[head].walker.is_near_enough = is_near_enough;
            let Some(other) = other else { return self.grant(head, cell) };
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

    /// `head` wants the cell of `other`, and acts with the priority of `first`.
    fn clear_the_way(&mut self, first: usize, head: usize, other: usize, space: &Space) {
        if let Some(mut index) = self.find_room(other, head, space, Movable::Unsettled) {
            let mut rank = self.walker(first).rank;
            while index > 0 {
                let (cell, before) = self.searched[index];
                let mover = self.crowd.at(self.searched[before].0).next();
                if let Some(mover) = mover {
                    self.is_settled[mover] = true;
                    if self.crowd.is_empty_at(cell) {
                        self.grant(mover, cell);
                    }
                    // One who stood idle must not push back as soon as he wants his place again.
                    if self.priority(mover) < self.priority(first) {
                        rank = rank.max(self.walker(mover).rank.saturating_add(1));
                    }
                }
                index = before;
            }
            self.parties[first].walker.outrank(rank);
        } else if self.parties[other].can_move()
            && (self.wants(other).is_some() || self.call_out(other, head, space))
        {
            if self.find_room(head, other, space, Movable::Anyone).is_some() {
                let rank = self.walker(first).rank.saturating_add(1);
                self.parties[other].walker.outrank(rank);
            } else if self.walker(other).micros_aside > 0 {
                self.parties[other].walker.ahead.clear();
            }
        }
    }

    /// Gives one who idles in a dead end a plan that leads out of it, past `passer`.
    fn call_out(&mut self, idler: usize, passer: usize, space: &Space) -> bool {
        let Some(room) = self.find_room(idler, passer, space, Movable::EvenThePasser) else {
            return false;
        };
        let way = std::iter::successors(Some(room), |&index| Some(self.searched[index].1));
        let Party { walker, speed, .. } = &mut self.parties[idler];
        walker.ahead.extend(way.take_while(|&index| index > 0).map(|index| self.searched[index].0));
        walker.micros_aside = CELLS_WAITED_ASIDE.saturating_mul(1_000_000 * ONE as u32 / *speed);
        true
    }

    /// Searches from `mover` for a free cell that is off the plan of `passer`. Gives its index in
    /// `searched`.
    fn find_room(
        &mut self,
        mover: usize,
        passer: usize,
        space: &Space,
        movable: Movable,
    ) -> Option<usize> {
        let Self { parties, crowd, claims, is_settled, searched, .. } = self;
        let (plan, keys) = (&parties[passer].walker.ahead, parties[mover].keys);
        let plan = &plan[plan.len().saturating_sub(CLEARED_CELLS)..];
        let can_move = |who: usize| {
            parties[who].can_move()
                && match movable {
                    Movable::Unsettled => !is_settled[who],
                    Movable::Anyone => who != passer,
                    Movable::EvenThePasser => true,
                }
        };
        searched.clear();
        searched.extend(can_move(mover).then_some((parties[mover].walker.at, 0)));
        for index in 0..MOST_SEARCHED {
            let &(from, _) = searched.get(index)?;
            // A step that it wants to take anyway is the best way aside.
            let wanted = parties[mover].walker.next().filter(|_| index == 0);
            for cell in wanted.into_iter().chain(Direction::ALL.map(|way| from.step(way))) {
                let is_open = space.admits(cell, keys)
                    && claims.is_empty_at(cell)
                    && crowd.at(cell).all(can_move);
                if is_open && !searched.iter().any(|&(seen, _)| seen == cell) {
                    searched.push((cell, index));
                    if crowd.is_empty_at(cell) && !plan.contains(&cell) {
                        return Some(searched.len() - 1);
                    }
                }
            }
        }
        None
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
                self.grant(who, cell);
            }
        }
    }

    fn grant(&mut self, who: usize, cell: Cell) {
        if self.claims.is_empty_at(cell) {
            self.claims.add(cell);
            self.parties[who].walker.step = Some(cell);
        }
    }
}
