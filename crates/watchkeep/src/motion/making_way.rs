//! How one walker gets past another when there is no way round.
//!
//! The walker in the way (the *mover*) steps toward the nearest free cell that is off the path of the
//! *passer*, and any walkers between move up. If there is no such cell, as in a dead end, the passer
//! gives up its right of way and backs out.

use super::{Crowd, CrowdAgent};
use crate::math::{Cell, Direction, ONE};
use crate::space::Space;

/// How many cells of the passer's path the others must clear.
const CLEARED_CELLS: usize = 32;
/// How many cells are searched for a free one.
const MAX_SEARCHED: usize = 96;
/// A walker that has left a dead end to let another in waits for the time of this many steps.
const CELLS_WAITED_ASIDE: u32 = 6;

/// What kind of free cell is looked for.
#[derive(Clone, Copy, PartialEq)]
enum Room {
    /// One to move to in this tick, that the passer will not block when it has arrived.
    Aside,
    /// One to move to in this tick, wherever it is.
    Anywhere,
    /// As `Aside`, for a later tick.
    AsideLater,
    /// One beyond the passer, off a fork where the two can change places.
    PastAFork,
}

impl Crowd {
    /// `head` wants the cell of `other`, and acts with the priority of `first`.
    pub(super) fn clear_the_way(&mut self, first: usize, head: usize, other: usize, space: &Space) {
        if let Some(room) = self.find_room(other, head, space, Room::Aside) {
            return self.move_up(room, first, space);
        }
        // If only walkers with more priority are in the way, it waits. Raising a rank now would make
        // jammed walkers outrank each other in every tick, so that none finished a step.
        if self.find_room(other, head, space, Room::AsideLater).is_some() {
            return;
        }
        if self.hand_over(head, other, space) {
            let rank = self.walker(first).rank.saturating_add(1);
            self.agents[other].walker.raise_rank(rank);
        } else if let Some(room) = self.find_room(other, head, space, Room::Anywhere) {
            self.move_up(room, first, space);
        }
    }

    /// Each walker on the path to the free cell steps toward it, or waits until it can.
    fn move_up(&mut self, room: usize, first: usize, space: &Space) {
        let (mut index, mut rank) = (room, self.walker(first).rank);
        while index > 0 {
            let (cell, before) = self.searched[index];
            let mover = self.occupancy.at(self.searched[before].0).next();
            if let Some(mover) = mover {
                self.is_decided[mover] = true;
                if self.occupancy.is_empty_at(cell) {
                    self.grant(mover, cell, space);
                }
                // An idle walker must not push back as soon as it wants its cell again.
                if self.priority(mover) < self.priority(first) {
                    rank = rank.max(self.walker(mover).rank.saturating_add(1));
                }
            }
            index = before;
        }
        self.agents[first].walker.raise_rank(rank);
    }

    /// Whether `other` could get past `head`. If `other` is idle, it is given such a path.
    fn hand_over(&mut self, head: usize, other: usize, space: &Space) -> bool {
        let is_idle = self.wants(other).is_none();
        if is_idle && let Some(room) = self.find_room(other, head, space, Room::PastAFork) {
            let path = std::iter::successors(Some(room), |&index| Some(self.searched[index].1));
            let CrowdAgent { walker, speed, .. } = &mut self.agents[other];
            walker
                .ahead
                .extend(path.take_while(|&index| index > 0).map(|index| self.searched[index].0));
            walker.micros_aside =
                CELLS_WAITED_ASIDE.saturating_mul(1_000_000 * ONE as u32 / *speed);
        }
        let can_pass = self.wants(other).is_some()
            && self.agents[other].can_move()
            && self.find_room(head, other, space, Room::AsideLater).is_some();
        if is_idle && !can_pass && self.wants(other).is_some() {
            let walker = &mut self.agents[other].walker;
            walker.ahead.clear();
            walker.micros_aside = 0;
        }
        can_pass
    }

    /// Searches from `mover` for a free cell that is off the path of `passer`. Returns its index in
    /// `searched`.
    fn find_room(
        &mut self,
        mover: usize,
        passer: usize,
        space: &Space,
        room: Room,
    ) -> Option<usize> {
        let Self { agents, occupancy, reserved, is_decided, searched, .. } = self;
        let (path, keys) = (&agents[passer].walker.ahead, agents[mover].keys);
        let is_fork = |cell: Cell| {
            Direction::ALL.iter().filter(|&&way| space.admits(cell.step(way), keys)).count() > 2
        };
        let has_to_return = room != Room::Anywhere && agents[mover].walker.destination.is_some();
        let bottleneck = path.first().copied().filter(|&end| has_to_return && !is_fork(end));
        let path = &path[path.len().saturating_sub(CLEARED_CELLS)..];
        let can_move = |who: usize| {
            agents[who].can_move()
                && match room {
                    Room::Aside | Room::Anywhere => !is_decided[who],
                    Room::AsideLater => who != passer,
                    Room::PastAFork => true,
                }
        };
        searched.clear();
        searched.extend(can_move(mover).then_some((agents[mover].walker.at, 0)));
        for index in 0..MAX_SEARCHED {
            let &(from, _) = searched.get(index)?;
            // A step that it wants to take anyway is the best way aside.
            let wanted = agents[mover].walker.next().filter(|_| index == 0);
            for cell in wanted.into_iter().chain(Direction::ALL.map(|way| from.step(way))) {
                let is_beyond = Some(from) == bottleneck
                    && cell != agents[passer].walker.at
                    && !path.contains(&cell);
                let is_open = space.admits(cell, keys)
                    && (room == Room::AsideLater || reserved.is_empty_at(cell))
                    && occupancy.at(cell).all(can_move);
                if is_open && !is_beyond && !searched.iter().any(|&(seen, _)| seen == cell) {
                    searched.push((cell, index));
                    if occupancy.is_empty_at(cell)
                        && !path.contains(&cell)
                        && (room != Room::PastAFork || is_fork(from))
                    {
                        return Some(searched.len() - 1);
                    }
                }
            }
        }
        None
    }
}
