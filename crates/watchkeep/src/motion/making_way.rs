//! How one walker gets past another when there is no way round.
//!
//! The other steps toward the nearest free cell that is off the passer's plan, and anyone between
//! moves up. If there is no such cell, as in a dead end, the passer hands over its right of way
//! and is backed out in turn.

use super::{Party, Traffic};
use crate::math::{Cell, Direction, ONE};
use crate::space::Space;

/// How much of a walker's plan the others must clear.
const CLEARED_CELLS: usize = 32;
/// How many cells are looked at for one to step aside to.
const MOST_SEARCHED: usize = 96;
/// One who was called out of a dead end waits for as long as it takes to walk so many cells.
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

impl Traffic {
    /// `head` wants the cell of `other`, and acts with the priority of `first`.
    pub(super) fn clear_the_way(&mut self, first: usize, head: usize, other: usize, space: &Space) {
        if let Some(room) = self.find_room(other, head, space, Room::Aside) {
            return self.move_up(room, first, space);
        }
        // If only those who go before it are in the way, it waits. Were it to raise a rank now, jams would
        // outbid each other in every tick and nobody would finish a step.
        if self.find_room(other, head, space, Room::AsideLater).is_some() {
            return;
        }
        if self.hand_over(head, other, space) {
            let rank = self.walker(first).rank.saturating_add(1);
            self.parties[other].walker.outrank(rank);
        } else if let Some(room) = self.find_room(other, head, space, Room::Anywhere) {
            self.move_up(room, first, space);
        }
    }

    /// Everyone on the searched way to the room steps toward it, or waits until he can.
    fn move_up(&mut self, room: usize, first: usize, space: &Space) {
        let (mut index, mut rank) = (room, self.walker(first).rank);
        while index > 0 {
            let (cell, before) = self.searched[index];
            let mover = self.crowd.at(self.searched[before].0).next();
            if let Some(mover) = mover {
                self.is_settled[mover] = true;
                if self.crowd.is_empty_at(cell) {
                    self.grant(mover, cell, space);
                }
                // One who stood idle must not push back as soon as he wants his place again.
                if self.priority(mover) < self.priority(first) {
                    rank = rank.max(self.walker(mover).rank.saturating_add(1));
                }
            }
            index = before;
        }
        self.parties[first].walker.outrank(rank);
    }

    /// Whether `other` could get past `head`. If he is idle, he is given a plan that does.
    fn hand_over(&mut self, head: usize, other: usize, space: &Space) -> bool {
        let is_idle = self.wants(other).is_none();
        if is_idle && let Some(room) = self.find_room(other, head, space, Room::PastAFork) {
            let way = std::iter::successors(Some(room), |&index| Some(self.searched[index].1));
            let Party { walker, speed, .. } = &mut self.parties[other];
            walker
                .ahead
                .extend(way.take_while(|&index| index > 0).map(|index| self.searched[index].0));
            walker.micros_aside =
                CELLS_WAITED_ASIDE.saturating_mul(1_000_000 * ONE as u32 / *speed);
        }
        let can_pass = self.wants(other).is_some()
            && self.parties[other].can_move()
            && self.find_room(head, other, space, Room::AsideLater).is_some();
        if is_idle && !can_pass && self.wants(other).is_some() {
            let walker = &mut self.parties[other].walker;
            walker.ahead.clear();
            walker.micros_aside = 0;
        }
        can_pass
    }

    /// Searches from `mover` for a free cell that is off the plan of `passer`. Gives its index in
    /// `searched`.
    fn find_room(
        &mut self,
        mover: usize,
        passer: usize,
        space: &Space,
        room: Room,
    ) -> Option<usize> {
        let Self { parties, crowd, claims, is_settled, searched, .. } = self;
        let (plan, keys) = (&parties[passer].walker.ahead, parties[mover].keys);
        let is_fork = |cell: Cell| {
            Direction::ALL.iter().filter(|&&way| space.admits(cell.step(way), keys)).count() > 2
        };
        let has_to_return = room != Room::Anywhere && parties[mover].walker.destination.is_some();
        let bottleneck = plan.first().copied().filter(|&end| has_to_return && !is_fork(end));
        let plan = &plan[plan.len().saturating_sub(CLEARED_CELLS)..];
        let can_move = |who: usize| {
            parties[who].can_move()
                && match room {
                    Room::Aside | Room::Anywhere => !is_settled[who],
                    Room::AsideLater => who != passer,
                    Room::PastAFork => true,
                }
        };
        searched.clear();
        searched.extend(can_move(mover).then_some((parties[mover].walker.at, 0)));
        for index in 0..MOST_SEARCHED {
            let &(from, _) = searched.get(index)?;
            // A step that it wants to take anyway is the best way aside.
            let wanted = parties[mover].walker.next().filter(|_| index == 0);
            for cell in wanted.into_iter().chain(Direction::ALL.map(|way| from.step(way))) {
                let is_beyond = Some(from) == bottleneck
                    && cell != parties[passer].walker.at
                    && !plan.contains(&cell);
                let is_open = space.admits(cell, keys)
                    && (room == Room::AsideLater || claims.is_empty_at(cell))
                    && crowd.at(cell).all(can_move);
                if is_open && !is_beyond && !searched.iter().any(|&(seen, _)| seen == cell) {
                    searched.push((cell, index));
                    if crowd.is_empty_at(cell)
                        && !plan.contains(&cell)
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
