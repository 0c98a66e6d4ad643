//! The path of an agent with a body, and its progress along that path.

use super::oscillation::Oscillation;
use crate::door::Keys;
use crate::format::{state, variants};
use crate::math::{Cell, Direction, ONE, Point};
use crate::nav::{Path, Pathfinder};
use crate::space::Space;

/// A walker keeps its path if the host puts it on or beside one of the next this many cells.
const REJOIN_WITHIN: usize = 10;
/// After making way, a walker steps back onto a path longer than this, to save a search.
const LONG_PATH: usize = 48;
/// A raised rank lasts until the walker has entered this many cells without using it.
const RANK_CELLS: u8 = 3;

/// Why an agent is making no progress.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StuckCause {
    /// No path leads to its destination.
    Unreachable,
    /// Other agents are in its way, and have no room to make way.
    Blocked,
    /// Its way is free, but the host does not move it.
    Held,
    /// It walks to and fro, because its destination keeps changing between two places.
    Oscillating,
}

variants!(StuckCause { Unreachable = 0, Blocked = 1, Held = 2, Oscillating = 3 });

/// The `[body]` table of a behaviour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BodyDef {
    pub radius: u32,
    /// What the host's body can do, in fixed-point cells a second squared.
    pub acceleration: Option<u32>,
    /// How long it may make no progress before it counts as stuck.
    pub patience_micros: u32,
    /// How many cells wide a tile is. The distances by which it steers are in tiles.
    pub subdivision: u32,
}

/// What a mind is told about its own movement.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Progress {
    pub destination: Option<Cell>,
    /// It is at the destination, or as near as earlier arrivals allow.
    pub has_arrived: bool,
    pub stuck: Option<StuckCause>,
    /// Whether it has arrived only at the exact point, and not anywhere in the cell.
    pub is_exact: bool,
    /// By how long its body trails a point that moves at its own speed.
    pub lag_micros: u32,
}

impl BodyDef {
    /// The widest body, in fixed point.
    pub const MAX_RADIUS: u32 = 4 * ONE as u32;

    /// Converts it from tiles to cells.
    pub fn subdivided(self, cells: u32) -> Self {
        let acceleration = self.acceleration.map(|it| it * cells);
        Self { radius: self.radius * cells, acceleration, subdivision: cells, ..self }
    }

    /// The width of a tile, in fixed point.
    pub fn tile(&self) -> u32 {
        self.subdivision * ONE as u32
    }

    /// How many cells wide a gap must be for it.
    pub fn size(&self) -> i32 {
        (2 * self.radius).div_ceil(ONE as u32).max(1) as i32
    }
}

impl Progress {
    pub fn has_reached(self, cell: Cell, here: Cell) -> bool {
        match self.destination == Some(cell) {
            true => self.has_arrived || (cell == here && !self.is_exact),
            false => cell == here,
        }
    }
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Walker {
        pub(super) at: Cell = 60,
        pub(super) destination: Option<Cell> = 61,
        /// The path: the cells still to enter, the next one last.
        pub(super) ahead: Vec<Cell> = 62,
        /// A path that its squad proposes in this tick. It begins at `step`.
        pub(super) proposed: Vec<Cell> = transient,
        /// The layout and keys for which the path was last found passable.
        checked_for: (u64, Keys) = 63,
        /// The cell that it may enter now. This is off its path while it makes way.
        pub step: Option<Cell> = 64,
        /// Whether it must wait before that step, for a door or because of its speed.
        pub is_pausing: bool = 65,
        /// The direction of its last step.
        pub heading: Point = 66,
        /// The farthest point of its path that it can walk straight to.
        pub(super) aim: Option<Point> = 67,
        /// For a host that moves by cells: the distance saved up toward the next step.
        step_progress: u32 = 68,
        /// Its fraction, in millionths.
        step_remainder: u32 = 79,
        oscillation: Option<Oscillation> = 89,
        /// Whether it has stopped behind another walker that has arrived at the same destination.
        pub(super) is_near_enough: bool = 69,
        pub stuck: Option<StuckCause> = 70,
        /// How long it has been trying to leave its cell.
        waited_micros: u32 = 71,
        /// For how much of that time it had a free step.
        held_micros: u32 = 72,
        /// Whether it has run out of patience for this destination.
        has_given_up: bool = 73,
        /// After a failed search for a detour, the time until the next one.
        pub(super) micros_to_next_detour: u32 = 74,
        /// Whether it has checked its path for other walkers since it entered this cell.
        pub(super) has_looked_ahead: bool = 75,
        /// If its path only lets another walker pass, how long it waits at the end.
        pub(super) micros_aside: u32 = 76,
        /// A higher rank has right of way. A walker's rank is raised in a jam.
        pub(super) rank: u8 = 77,
        /// For how many more cells that rank lasts.
        rank_cells: u8 = 78,
    }
}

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

    pub fn is_at(&self, cell: Cell) -> bool {
        self.at == cell
    }

    pub fn forget_oscillation(&mut self) {
        self.oscillation = None;
    }

    /// Whether it heads straight for a later cell of its path.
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

    /// The walker takes this path if its next destination is the path's end, which is listed first.
    pub fn propose(&mut self, path: Vec<Cell>) {
        self.proposed = path;
    }

    pub fn progress(&self) -> Progress {
        let has_arrived = self.is_near_enough || self.destination == Some(self.at);
        // Its patience starts again for each new destination.
        let stuck = self.stuck.filter(|cause| {
            self.has_given_up || matches!(cause, StuckCause::Unreachable | StuckCause::Oscillating)
        });
        Progress { destination: self.destination, has_arrived, stuck, ..Progress::default() }
    }

    /// Updates the path for the cell on which the host has put the walker.
    #[inline]
    pub fn report(&mut self, here: Cell) {
        if here == self.at {
            return;
        }
        let was = std::mem::replace(&mut self.at, here);
        (self.aim, self.waited_micros, self.is_near_enough) = (None, 0, false);
        self.stuck.take_if(|cause| *cause != StuckCause::Oscillating);
        (self.rank_cells, self.has_looked_ahead) = (self.rank_cells.saturating_sub(1), false);
        let mut upcoming =
            self.ahead.iter().enumerate().skip(self.ahead.len().saturating_sub(REJOIN_WITHIN));
        let left = upcoming.find(|(_, cell)| cell.manhattan(here) <= 1);
        match left {
            Some((index, &cell)) => self.ahead.truncate(index + usize::from(cell != here)),
            // It made way, and stepping back is cheaper than a long search.
            None if self.step == Some(here) && self.ahead.len() > LONG_PATH => self.ahead.push(was),
            None => self.ahead.clear(),
        }
        (self.step, self.held_micros) = (None, 0);
    }

    /// Returns whether it now needs a [`search`](Self::search): for a new destination, or because
    /// its path has been left or blocked.
    pub fn set_destination(
        &mut self,
        destination: Option<Cell>,
        space: &Space,
        keys: Keys,
    ) -> bool {
        let proposed = std::mem::take(&mut self.proposed);
        if destination.is_some()
            && destination == proposed.first().copied()
            && self.micros_aside == 0
        {
            (self.destination, self.ahead) = (destination, proposed);
            if let Some(back) = self.ahead.iter().position(|&cell| cell == self.at) {
                // The path leads back through this cell, so the step is not worth finishing.
                self.ahead.truncate(back);
                self.step = None;
            }
            self.ahead.extend(self.step);
            (self.aim, self.is_near_enough, self.has_looked_ahead) = (None, false, false);
        }
        let old = std::mem::replace(&mut self.destination, destination);
        let is_new = old != destination;
        if let Some((old, new)) = old.zip(destination).filter(|_| is_new && !self.ahead.is_empty())
        {
            Oscillation::note_change(&mut self.oscillation, old, new);
        }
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
        let is_known_unreachable =
            self.stuck == Some(StuckCause::Unreachable) && !is_new && !has_changed;
        if !self.ahead.is_empty() || is_known_unreachable || self.micros_aside > 0 {
            return false;
        }
        (self.aim, self.has_looked_ahead) = (None, false);
        let is_in_a_wall = !space.admits(self.at, keys);
        if is_in_a_wall {
            self.leave_the_wall(space, keys);
        }
        !is_in_a_wall && destination.is_some_and(|goal| goal != self.at)
    }

    /// It takes the path up to any link, and returns the whole of it.
    pub fn search(&mut self, finder: &mut Pathfinder) -> Option<Path> {
        let path = finder.find(self.at, self.destination?).ok()?.into_path()?;
        self.ahead.extend(path.four_way_in_reverse(finder.grid()));
        Some(path)
    }

    /// Makes the end of its path its destination.
    pub fn stop_short(&mut self, end: Cell) {
        (self.destination, self.oscillation) = (Some(end), None);
    }

    fn leave_the_wall(&mut self, space: &Space, keys: Keys) {
        let beside = Direction::ALL.into_iter().map(|way| self.at.step(way));
        let exits = beside.filter(|&cell| space.admits(cell, keys));
        self.ahead
            .extend(exits.min_by_key(|cell| self.destination.map(|goal| goal.manhattan(*cell))));
    }

    pub(super) fn expire_rank(&mut self) {
        if self.rank_cells == 0 || self.ahead.is_empty() {
            (self.rank, self.rank_cells) = (0, 0);
        }
    }

    pub(super) fn raise_rank(&mut self, rank: u8) {
        (self.rank, self.rank_cells) = (self.rank.max(rank), RANK_CELLS);
    }

    /// Advances its timers, once its step is known. Returns the cause if it has just become stuck.
    pub fn pass_time(&mut self, def: &BodyDef, speed: u32, micros: u32) -> Option<StuckCause> {
        self.micros_to_next_detour = self.micros_to_next_detour.saturating_sub(micros);
        let is_aside = self.ahead.is_empty() && self.micros_aside > 0;
        if is_aside {
            self.micros_aside = self.micros_aside.saturating_sub(micros);
        }
        let is_idle = self.step.is_none()
            && (is_aside
                || self.is_near_enough
                || self.destination.is_none_or(|goal| goal == self.at));
        let patience = def.patience_micros.saturating_add(2_000_000 * ONE as u32 / speed.max(1));
        if is_idle || speed == 0 {
            (self.waited_micros, self.held_micros) = (0, 0);
        } else if self.step.is_some() || !self.ahead.is_empty() {
            self.waited_micros = self.waited_micros.saturating_add(micros).min(patience);
            // It stays `Held` until it moves, so that other walkers do not wait for it.
            if self.step.is_some() {
                self.held_micros = self.held_micros.saturating_add(micros).min(patience);
            }
        }
        self.has_given_up = self.waited_micros == patience;
        self.oscillation.take_if(|it| is_idle || !it.pass_time(micros, patience));
        let cause = if is_idle || speed == 0 {
            None
        } else if self.step.is_none() && self.ahead.is_empty() {
            Some(StuckCause::Unreachable)
        } else if self.held_micros == patience {
            Some(StuckCause::Held)
        } else if self.oscillation.is_some_and(Oscillation::is_established) {
            Some(StuckCause::Oscillating)
        } else {
            self.has_given_up.then_some(StuckCause::Blocked)
        };
        let was = std::mem::replace(&mut self.stuck, cause);
        cause.filter(|_| was != cause)
    }

    /// For a host that moves whole cells: delays the step until the walker would have covered a cell.
    /// `per_tick` is in millionths of the fixed-point unit.
    pub fn limit_speed(&mut self, per_tick: u64) {
        const MILLION: u64 = 1_000_000;
        let mut progress =
            u64::from(self.step_progress) * MILLION + u64::from(self.step_remainder) + per_tick;
        let cell = ONE as u64 * MILLION;
        if progress < cell {
            self.is_pausing = true;
        } else if self.step_now().is_some() {
            progress = (progress - cell).min(cell);
        } else {
            progress = cell.saturating_sub(per_tick);
        }
        (self.step_progress, self.step_remainder) =
            ((progress / MILLION) as u32, (progress % MILLION) as u32);
    }
}
