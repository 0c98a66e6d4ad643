//! Going round somebody in good time, so that neither has to stop.

use super::Traffic;
use crate::grid::Grid;
use crate::math::Cell;
use crate::nav::{Headings, STRAIGHT};
use crate::space::Space;

/// How many cells of its plan a walker watches.
const WATCHED_CELLS: usize = 4;
/// A detour rejoins the plan so far beyond whoever is in the way.
const REJOIN_AFTER: usize = 5;
/// How many more steps it takes to go round one who stands, and one who comes toward it.
const EXTRA_FOR_STANDING: u32 = 12;
const EXTRA_FOR_ONCOMING: u32 = 2;
const MICROS_BETWEEN_TRIES: u32 = 600_000;

impl Traffic {
    pub(super) fn go_round(&mut self, who: usize, space: &Space, grid: &Grid) {
        // It looks ahead once in each cell, and again when the next one is taken.
        let walker = &mut self.parties[who].walker;
        let is_first_look = !std::mem::replace(&mut walker.has_looked_ahead, true);
        let is_barred = walker.step.is_none()
            && walker.micros_to_next_detour == 0
            && walker.next().is_some_and(|next| !self.crowd.is_empty_at(next));
        let in_the_way =
            (is_first_look || is_barred).then(|| self.first_in_the_way(who, is_first_look));
        let Some((index, other)) = in_the_way.flatten() else { return };
        let Self { parties, crowd, wave, .. } = self;
        let (walker, keys) = (&parties[who].walker, parties[who].keys);
        let is_standing = |who: usize| parties[who].walker.is_standing();
        let other_stands = is_standing(other);
        let (extra, its_plan) = match &parties[other].walker.ahead[..] {
            _ if other_stands => (EXTRA_FOR_STANDING, &[][..]),
            plan => (EXTRA_FOR_ONCOMING, &plan[plan.len().saturating_sub(WATCHED_CELLS / 2)..]),
        };
        let is_free = |cell: Cell| {
            space.admits(cell, keys)
                && !its_plan.contains(&cell)
                && !crowd.at(cell).any(|there| there == other || is_standing(there))
        };
        let rejoin =
            (index.saturating_sub(REJOIN_AFTER)..index).find(|&index| is_free(walker.ahead[index]));

        let cost = |cell| u32::from(grid.cost(cell).unwrap_or(1));
        let found = rejoin.filter(|&rejoin| {
            let goal = walker.ahead[rejoin];
            let limit = u64::from(
                walker.ahead[rejoin..].iter().map(|&cell| cost(cell)).sum::<u32>() + extra,
            ) * u64::from(STRAIGHT);
            wave.reset(grid);
            wave.add_source(walker.at, 0);
            while let Some(taken) = wave.take().filter(|&(cell, _)| cell != goal) {
                let steps = Headings::STRAIGHT.filter(|heading| is_free(heading.walk(taken.0, 1)));
                wave.expand(
                    taken,
                    steps,
                    limit,
                    |_, to| cost(to) * STRAIGHT,
                    |cell| cell.manhattan(goal) * STRAIGHT,
                );
            }
            wave.cost(goal).is_some()
        });

        let walker = &mut parties[who].walker;
        if other_stands && found.is_none() {
            walker.micros_to_next_detour = MICROS_BETWEEN_TRIES;
        }
        if let Some(rejoin) = found {
            let (at, goal) = (walker.at, walker.ahead[rejoin]);
            walker.ahead.truncate(rejoin);
            walker.ahead.extend(wave.way_back(goal).take_while(|&cell| cell != at));
            (walker.aim, walker.step) = (None, None);
        }
    }

    /// Its index in the plan, and who it is. Of two who meet, the one with less priority swerves.
    fn first_in_the_way(&self, who: usize, swerves: bool) -> Option<(usize, usize)> {
        let walker = self.walker(who);
        if !self.crowd.at(walker.at).any(|there| there == who) {
            return None;
        }
        (1..walker.ahead.len()).rev().take(WATCHED_CELLS).find_map(|index| {
            let before = walker.ahead.get(index + 1).copied().unwrap_or(walker.at);
            let is_oncoming = |other| {
                swerves
                    && self.wants(other) == Some(before)
                    && self.priority(other) < self.priority(who)
            };
            let other = self.crowd.at(walker.ahead[index]).find(|&other| {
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
        self.ahead.is_empty() || self.is_near_enough || self.stuck.is_some()
    }
}
