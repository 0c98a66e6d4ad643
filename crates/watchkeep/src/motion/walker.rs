//! One body's plan, and its progress as judged from the positions that the host reports.

use crate::checksum::{Checksum, Digest};
use crate::door::Keys;
use crate::math::{Cell, Direction, ONE, Point};
use crate::nav::Ways;
use crate::reuse::clone_into_buffers;
use crate::space::Space;

/// How far along its plan a body may turn up, or beside it, and need no new one.
const REJOIN_WITHIN: usize = 10;

const LONG_PLAN: usize = 48;

/// A right of way lasts until it has entered so many cells with nobody to move aside.
const RIGHT_OF_WAY_CELLS: u8 = 3;

/// Why an agent is getting nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StuckCause {
    /// No path leads to its destination.
    Unreachable,
    /// Other agents are in its way, and have no room to make way.
    Blocked,
    /// Its way is free, but the host does not move it.
    Held,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyDef {
    /// In fixed point, and at most half a cell.
    pub radius: u32,
    pub degrees_a_second: u32,
    /// How long it gets nowhere before it is stuck.
    pub patience_micros: u32,
}

/// What a mind can tell of its own walking.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Trip {
    pub destination: Option<Cell>,
    /// It is there, or as near as those who arrived before it allow.
    pub is_over: bool,
    pub stuck: Option<StuckCause>,
}

#[derive(Debug, Default)]
pub(crate) struct Walker {
    pub(super) at: Cell,
    pub(super) destination: Option<Cell>,
    /// The cells still to enter, the next one last.
    pub(super) ahead: Vec<Cell>,
    /// A route that its squad would like it to take from its `step`, for this tick only.
    pub(super) proposed: Vec<Cell>,
    /// The layout and keys for which they were last found passable.
    pub(super) checked_for: (u64, Keys),
    /// The cell that it may enter now, which is off its plan if it is making way.
    pub step: Option<Cell>,
    /// Whether it has to wait before it takes that step, for a door or for its own slowness.
    pub is_pausing: bool,
    /// The direction of its last step.
    pub heading: Point,
    /// The farthest point of its plan that it can walk straight to.
    pub(super) aim: Option<Point>,
    /// Toward its next step, where the host moves it a whole cell at a time.
    pub(super) stride: u32,
    pub(super) is_near_enough: bool,
    pub stuck: Option<StuckCause>,
    /// Since it last changed cell while trying to.
    pub(super) waited_micros: u32,
    /// How much of that time it had a step to take.
    pub(super) held_micros: u32,
    /// Whether it has run out of patience on this errand.
    pub(super) has_given_up: bool,
    /// A detour that was not found is not looked for again at once.
    pub(super) micros_to_next_detour: u32,
    pub(super) has_looked_ahead: bool,
    /// How long it stays at the end of its plan, if that plan was to let somebody by.
    pub(super) micros_aside: u32,
    /// A higher rank goes first. It is won in a jam, and lasts for so many more cells.
    pub(super) rank: u8,
    pub(super) rank_cells: u8,
}

clone_into_buffers!(Walker {
    at,
    destination,
    ahead,
    proposed,
    checked_for,
    step,
    is_pausing,
    heading,
    aim,
    stride,
    is_near_enough,
    stuck,
    waited_micros,
    held_micros,
    has_given_up,
    micros_to_next_detour,
    has_looked_ahead,
    micros_aside,
    rank,
    rank_cells
});

impl Walker {
    pub fn new(at: Cell, heading: Point) -> Self {
        Self { at, heading, ..Self::default() }
    }

    /// The next one comes last.
    pub fn cells_left(&self) -> &[Cell] {
        &self.ahead
    }

    #[inline]
    pub(super) fn next(&self) -> Option<Cell> {
        self.ahead.last().copied()
    }

    /// Whether it cuts across its plan, and does not go from cell to cell.
    pub fn is_going_straight(&self) -> bool {
        self.aim.is_some()
    }

    #[inline]
    pub fn step_now(&self) -> Option<Cell> {
        self.step.filter(|_| !self.is_pausing)
    }

    /// The step that it has begun, unless it has left that cell since.
    pub fn step_from(&self, here: Cell) -> Option<Cell> {
        self.step.filter(|_| self.at == here)
    }

    /// It takes this route if its destination turns out to be the route's end, which comes first.
    pub fn propose(&mut self, route: Vec<Cell>) {
        self.proposed = route;
    }

    pub fn trip(&self) -> Trip {
        let is_over = self.is_near_enough || self.destination == Some(self.at);
        // After giving up one errand, it tries the next for as long again.
        let stuck =
            self.stuck.filter(|&cause| self.has_given_up || cause == StuckCause::Unreachable);
        Trip { destination: self.destination, is_over, stuck }
    }

    /// Takes in where the host has put it.
    pub fn report(&mut self, here: Cell) {
        if here == self.at {
            return;
        }
        let was = std::mem::replace(&mut self.at, here);
        (self.aim, self.stuck, self.waited_micros, self.is_near_enough) = (None, None, 0, false);
        (self.rank_cells, self.has_looked_ahead) = (self.rank_cells.saturating_sub(1), false);
        let mut upcoming =
            self.ahead.iter().enumerate().skip(self.ahead.len().saturating_sub(REJOIN_WITHIN));
        let left = upcoming.find(|(_, cell)| cell.manhattan(here) <= 1);
        match left {
            Some((index, &cell)) => self.ahead.truncate(index + usize::from(cell != here)),
            // It made way, and stepping back is cheaper than a long search.
            None if self.step == Some(here) && self.ahead.len() > LONG_PLAN => self.ahead.push(was),
            None => self.ahead.clear(),
        }
        (self.step, self.held_micros) = (None, 0);
    }

    /// Searches only for a new destination, or when the plan has been left or cut.
    pub fn plan(&mut self, destination: Option<Cell>, space: &Space, keys: Keys, ways: &mut Ways) {
        let proposed = std::mem::take(&mut self.proposed);
        if destination.is_some()
            && destination == proposed.first().copied()
            && self.micros_aside == 0
        {
            (self.destination, self.ahead) = (destination, proposed);
            if let Some(back) = self.ahead.iter().position(|&cell| cell == self.at) {
                // The route leads back through this cell, so the step is not worth finishing.
                self.ahead.truncate(back);
                self.step = None;
            }
            self.ahead.extend(self.step);
            (self.aim, self.is_near_enough, self.has_looked_ahead) = (None, false, false);
        }
        let is_new = std::mem::replace(&mut self.destination, destination) != destination;
        let has_changed =
            std::mem::replace(&mut self.checked_for, (space.layout(), keys)) != self.checked_for;
        if is_new {
            (self.waited_micros, self.is_near_enough, self.micros_aside) = (0, false, 0);
        }
        if has_changed {
            self.aim = None;
        }
        if is_new || (has_changed && !self.ahead.iter().all(|&cell| space.admits(cell, keys))) {
            self.ahead.clear();
            self.step = None;
        }
        let is_hopeless = self.stuck == Some(StuckCause::Unreachable) && !is_new && !has_changed;
        if self.ahead.is_empty() && !is_hopeless && self.micros_aside == 0 {
            (self.aim, self.has_looked_ahead) = (None, false);
            if !space.admits(self.at, keys) {
                self.leave_the_wall(space, keys);
            } else if let Some(goal) = destination.filter(|&goal| goal != self.at) {
                self.search(goal, space, keys, ways);
            }
        }
        if self.rank_cells == 0 || self.ahead.is_empty() {
            (self.rank, self.rank_cells) = (0, 0);
        }
    }

    fn search(&mut self, goal: Cell, space: &Space, keys: Keys, ways: &mut Ways) {
        let path = ways
            .finder(space, keys)
            .and_then(|finder| finder.find(self.at, goal).ok()?.into_path());
        let cost = |cell| space.terrain().and_then(|grid| grid.cost(cell));
        for step in path.iter().flat_map(|path| path.cells.windows(2).rev()) {
            let (from, to) = (step[0], step[1]);
            self.ahead.push(to);
            if from.manhattan(to) == 2 {
                self.ahead.push(std::cmp::min_by_key(
                    Cell::new(to.x, from.y),
                    Cell::new(from.x, to.y),
                    |&side| cost(side),
                ));
            }
        }
    }

    fn leave_the_wall(&mut self, space: &Space, keys: Keys) {
        let beside = Direction::ALL.into_iter().map(|way| self.at.step(way));
        let exits = beside.filter(|&cell| space.admits(cell, keys));
        self.ahead
            .extend(exits.min_by_key(|cell| self.destination.map(|goal| goal.manhattan(*cell))));
    }

    pub(super) fn outrank(&mut self, rank: u8) {
        (self.rank, self.rank_cells) = (self.rank.max(rank), RIGHT_OF_WAY_CELLS);
    }

    /// Counts the tick, once its step is known. Gives the cause if it has just become stuck.
    pub fn pass_time(&mut self, def: &BodyDef, speed: u32, micros: u32) -> Option<StuckCause> {
        self.micros_to_next_detour = self.micros_to_next_detour.saturating_sub(micros);
        let is_aside = self.ahead.is_empty() && self.micros_aside > 0;
        if is_aside {
            self.micros_aside = self.micros_aside.saturating_sub(micros);
        }
        let is_content = self.step.is_none()
            && (is_aside
                || self.is_near_enough
                || self.destination.is_none_or(|goal| goal == self.at));
        let patience = def.patience_micros.saturating_add(2_000_000 * ONE as u32 / speed.max(1));
        if is_content || speed == 0 {
            (self.waited_micros, self.held_micros) = (0, 0);
        } else if self.step.is_some() || !self.ahead.is_empty() {
            self.waited_micros = self.waited_micros.saturating_add(micros).min(patience);
            // Once held, he counts as such until he moves, so that nobody waits for him to.
            if self.step.is_some() {
                self.held_micros = self.held_micros.saturating_add(micros).min(patience);
            }
        }
        self.has_given_up = self.waited_micros == patience;
        let cause = if is_content || speed == 0 {
            None
        } else if self.step.is_none() && self.ahead.is_empty() {
            Some(StuckCause::Unreachable)
        } else if self.held_micros == patience {
            Some(StuckCause::Held)
        } else {
            self.has_given_up.then_some(StuckCause::Blocked)
        };
        let was = std::mem::replace(&mut self.stuck, cause);
        cause.filter(|_| was != cause)
    }

    /// For a host that moves whole cells: withholds the step until the speed has earned it.
    pub fn pace(&mut self, distance_a_tick: u32) {
        self.stride = self.stride.saturating_add(distance_a_tick);
        if self.stride < ONE as u32 {
            self.is_pausing = true;
        } else if self.step_now().is_some() {
            self.stride = (self.stride - ONE as u32).min(ONE as u32);
        } else {
            self.stride = ONE as u32 - distance_a_tick.min(ONE as u32);
        }
    }
}

impl Digest for BodyDef {
    fn digest(&self, sum: &mut Checksum) {
        let Self { radius, degrees_a_second, patience_micros } = self;
        sum.add(radius).add(degrees_a_second).add(patience_micros);
    }
}

impl Digest for Walker {
    fn digest(&self, sum: &mut Checksum) {
        let Self {
            at,
            destination,
            ahead,
            proposed: _,
            checked_for: (layout, keys),
            step,
            is_pausing,
            heading,
            aim,
            stride,
            is_near_enough,
            stuck,
            waited_micros,
            held_micros,
            has_given_up,
            micros_to_next_detour,
            has_looked_ahead,
            micros_aside,
            rank,
            rank_cells,
        } = self;
        sum.add(at).add(destination).add(ahead).add(layout).add(&keys.0).add(step).add(heading);
        sum.add(aim).add(stride).add(is_near_enough).add(&stuck.map(|cause| cause as u8));
        sum.add(held_micros).add(has_given_up);
        sum.add(waited_micros).add(micros_to_next_detour).add(rank).add(rank_cells);
        sum.add(is_pausing).add(has_looked_ahead).add(micros_aside);
    }
}
