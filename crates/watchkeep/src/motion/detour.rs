//! Local detours round other walkers, planned early enough that neither has to stop.

use super::Crowd;
use crate::grid::Grid;
use crate::math::Cell;
use crate::nav::{CellSearch, Headings, STRAIGHT};
use crate::space::Space;

/// How many cells of its path a walker checks for others.
const WATCHED_CELLS: usize = 4;
/// A detour rejoins the path up to this many cells beyond the walker in the way.
const REJOIN_AFTER: usize = 5;
/// The most extra steps for a detour round a standing walker, and round an oncoming one.
pub(super) const EXTRA_FOR_STANDING: u32 = 12;
const EXTRA_FOR_ONCOMING: u32 = 2;
pub(super) const MICROS_BETWEEN_TRIES: u32 = 600_000;

/// Searches for a way from `at` to the first cell of `replaced`, which lists part of a path backwards. The way
/// goes over free cells, and costs at most `extra` more. Returns whether there is one, which `search` then holds.
pub(super) fn search_detour(
    search: &mut CellSearch,
    grid: &Grid,
    at: Cell,
    replaced: &[Cell],
    extra: u32,
    is_free: impl Fn(Cell) -> bool,
) -> bool {
    let (goal, cost) = (replaced[0], |cell| u32::from(grid.cost(cell).unwrap_or(1)));
    let limit =
        u64::from(replaced.iter().copied().map(cost).sum::<u32>() + extra) * u64::from(STRAIGHT);
    search.reset(grid);
    search.add_source(at, 0);
    while let Some(taken) = search.pop().filter(|&(cell, _)| cell != goal) {
        let steps = Headings::STRAIGHT.filter(|heading| is_free(heading.walk(taken.0, 1)));
        let estimate = |cell: Cell| cell.manhattan(goal) * STRAIGHT;
        search.expand(taken, steps, limit, |_, to| cost(to) * STRAIGHT, estimate);
    }
    search.cost(goal).is_some()
}

impl Crowd {
    pub(super) fn plan_detour(&mut self, who: usize, space: &Space, grid: &Grid) {
        // It looks ahead once in each cell, and again when the next one is taken.
        let walker = &mut self.agents[who].walker;
        let is_first_look = !std::mem::replace(&mut walker.has_looked_ahead, true);
        let is_blocked = walker.step.is_none()
            && walker.micros_to_next_detour == 0
            && walker.next().is_some_and(|next| !self.occupancy.is_empty_at(next));
        let in_the_way =
            (is_first_look || is_blocked).then(|| self.first_in_the_way(who, is_first_look));
        let Some((index, other)) = in_the_way.flatten() else { return };
        let Self { agents, occupancy, search, .. } = self;
        let (walker, keys) = (&agents[who].walker, agents[who].keys);
        let is_standing = |who: usize| agents[who].walker.is_standing();
        let other_stands = is_standing(other);
        let (extra, its_path) = match &agents[other].walker.ahead[..] {
            _ if other_stands => (EXTRA_FOR_STANDING, &[][..]),
            path => (EXTRA_FOR_ONCOMING, &path[path.len().saturating_sub(WATCHED_CELLS / 2)..]),
        };
        let is_free = |cell: Cell| {
            space.admits(cell, keys)
                && !its_path.contains(&cell)
                && !occupancy.at(cell).any(|there| there == other || is_standing(there))
        };
        let rejoin =
            (index.saturating_sub(REJOIN_AFTER)..index).find(|&index| is_free(walker.ahead[index]));

        let found = rejoin.filter(|&it| {
            search_detour(search, grid, walker.at, &walker.ahead[it..], extra, is_free)
        });

        let walker = &mut agents[who].walker;
        if other_stands && found.is_none() {
            walker.micros_to_next_detour = MICROS_BETWEEN_TRIES;
        }
        if let Some(rejoin) = found {
            let (at, goal) = (walker.at, walker.ahead[rejoin]);
            walker.ahead.truncate(rejoin);
            walker.ahead.extend(search.path_to_source(goal).take_while(|&cell| cell != at));
            (walker.aim, walker.step) = (None, None);
        }
    }

    /// The index in the path of the first blocked cell, and the walker on it. When two walkers
    /// meet, the one with less priority swerves.
    fn first_in_the_way(&self, who: usize, swerves: bool) -> Option<(usize, usize)> {
        let walker = self.walker(who);
        if !self.occupancy.at(walker.at).any(|there| there == who) {
            return None;
        }
        (1..walker.ahead.len()).rev().take(WATCHED_CELLS).find_map(|index| {
            let before = walker.ahead.get(index + 1).copied().unwrap_or(walker.at);
            let is_oncoming = |other| {
                swerves
                    && self.wants(other) == Some(before)
                    && self.priority(other) < self.priority(who)
            };
            let other = self.occupancy.at(walker.ahead[index]).find(|&other| {
                if self.walker(other).is_standing() {
                    walker.micros_to_next_detour == 0
                } else {
                    is_oncoming(other)
                }
            });
            other.map(|other| (index, other))
        })
    }
}

impl super::Walker {
    fn is_standing(&self) -> bool {
        self.ahead.is_empty()
            || self.is_near_enough
            || self.stuck.is_some_and(|cause| cause != super::StuckCause::Oscillating)
    }
}
