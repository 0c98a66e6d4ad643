//! Free movement: round bodies that steer at any angle, under a host that may have inertia.
//!
//! In each tick a body goes through these stages:
//!
//! 1. `inertia` measures its real velocity, and what the host's body can do.
//! 2. `corridor` picks the farthest point of its path that it can walk straight to.
//! 3. `following` turns that into a preferred velocity, which slows for corners and for the goal.
//! 4. `passages` makes it wait for its turn at a door or a corridor.
//! 5. `decision` looks at its neighbours, if that is due. `gathering` stops it beside those with the same
//!    goal, and `avoidance` finds the nearest velocity that keeps it clear of walls and bodies.
//! 6. `detour` and `yielding` change its path when another body stands in the way.
//!
//! The constant distances and speeds here are for one cell to a tile, and are multiplied by the subdivision.

mod avoidance;
mod body_map;
mod corridor;
mod crowd;
mod decision;
mod detour;
mod following;
mod gathering;
mod half_planes;
mod inertia;
mod neighbors;
mod passages;
mod yielding;

pub(crate) use body_map::BodyMap;
pub(crate) use crowd::{FreeCrowd, Member};
pub(crate) use neighbors::{Obstacle, Solid};

use super::oscillation::Oscillation;
use super::{FoundPath, PathRequest, Progress, StuckCause, Walker};
use crate::door::Keys;
use crate::format::{require, state};
use crate::math::{Cell, ONE, Point};
use corridor::Corridor;
use following::Patience;
use inertia::Inertia;
use passages::Passage;
use yielding::Aside;

const CELL: u32 = ONE as u32;
const SECOND: i64 = 1_000_000;
/// No speed in a state is higher, in fixed point.
const MAX_SPEED: u32 = 200_000 * CELL;

/// Where a mind wants its body to go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Destination {
    pub point: Point,
    /// Whether it has arrived only at the point, and not anywhere in the point's cell.
    pub is_exact: bool,
}

state! {
    /// The movement of a body that is not bound to cells.
    #[derive(Debug, Default)]
    pub(crate) struct Steerer {
        corridor: Corridor = flatten,
        inertia: Inertia = flatten,
        patience: Patience = flatten,
        /// The point that its mind asked for. The corridor ends as near to it as the body fits.
        wanted: Option<Point> = 1,
        is_exact: bool = 2,
        is_unreachable: bool = 3,
        /// The layout and keys for which the path was last found passable.
        checked_for: (u64, Keys) = 4,
        /// A path that its squad proposes in this tick.
        proposed: Vec<Cell> = transient,
        /// It is at its goal, or as near as those who came before it allow.
        has_arrived: bool = 5,
        /// It has stopped short of its goal, beside one who is nearer to the same goal.
        has_settled: bool = 6,
        /// The direction in which it last went.
        pub heading: Point = 7,
        pub next_cell: Option<Cell> = 8,
        oscillation: Option<Oscillation> = 9,
        passage: Option<Passage> = 10,
        /// Its anchor and the length of its path when it last looked for a passage.
        searched_passage: (Cell, u32) = 11,
        aside: Option<Aside> = 12,
        /// The velocity that it would take if those with less priority were not there.
        pushing_velocity: Point = 13,
        /// The priority of whoever it is giving way to, which it passes on.
        inherited: Option<u64> = 14,
        /// For how long it has been giving way to a push.
        pushed_micros: u32 = 15,
        micros_to_detour: u32 = 16,
        /// It has nowhere to make way, and lets nobody push it for this long.
        immovable_micros: u32 = 17,
        /// How much a crowd slows it, smoothed, where `ONE` is to a standstill.
        congestion: u32 = 39,
        /// Whether its last velocity differed from the one that it would take alone.
        is_avoiding: bool = 40,
        /// Whether it stands behind somebody who waits for a turn.
        is_queuing: bool = 41,
        /// It has arrived once, though it may have made way since.
        has_been_there: bool = 42,
        /// Its direction while it turns round.
        turning: Option<Point> = 43,
        /// The velocity that it would have taken alone when it last looked at its neighbours.
        decided_for: Point = 44,
        /// It looks at them again in this many ticks. It is 0 until it has first looked.
        ticks_to_decision: u8 = 45,
        /// Whether it is close behind somebody who is on the way to the same goal.
        is_in_line: bool = 46,
        /// Whether it has ever moved. Until then, its heading is only the facing that it was given.
        has_set_off: bool = 47,
        pub request: Option<PathRequest> = 48,
    }
    on_load = |it, _| require(it.pushing_velocity.is_within(MAX_SPEED) && it.decided_for.is_within(MAX_SPEED) && it.congestion <= CELL && it.turning.is_none_or(|way| way != Point::ZERO && way.is_within(MAX_SPEED)), "a velocity");
}

impl Steerer {
    /// It takes over the walker's path.
    pub fn from_walker(walker: &mut Walker, position: Point, map: &BodyMap<'_>) -> Self {
        let mut steerer = Self { heading: walker.heading, ..Self::default() };
        steerer.corridor.report(position, map);
        let path =
            if walker.proposed.is_empty() { &mut walker.ahead } else { &mut walker.proposed };
        steerer.proposed = std::mem::take(path);
        steerer
    }

    /// The next one comes last. For a wide body, each is the top left cell of those that it covers.
    pub fn cells_left(&self) -> &[Cell] {
        &self.corridor.cells
    }

    /// The cells that it is about to enter, the next one first.
    pub fn upcoming(&self) -> impl Iterator<Item = Cell> {
        let route = self.aside.as_ref().map_or(&self.corridor.cells, |aside| &aside.route);
        route.iter().rev().copied()
    }

    /// The steerer takes this path if its next destination is the path's end, which is listed first.
    pub fn propose(&mut self, path: Vec<Cell>) {
        self.proposed = path;
    }

    /// Whether it is off the straight lines of its path, which alone are known to be clear of walls.
    #[inline]
    fn must_mind_walls(&self) -> bool {
        self.turning.is_some() || self.corridor.is_off_line()
    }

    /// Whether it is making way, queuing or at a passage.
    #[inline]
    pub fn is_involved(&self) -> bool {
        self.aside.is_some() || self.is_queuing || self.passage.is_some()
    }

    pub fn stuck(&self) -> Option<StuckCause> {
        self.patience.stuck
    }

    pub fn progress(&self) -> Progress {
        Progress {
            destination: self.wanted.map(Point::cell),
            has_arrived: self.has_arrived,
            stuck: self.patience.stuck_for_this_goal(),
            is_exact: self.is_exact,
            lag_micros: self.inertia.lag_micros,
        }
    }

    /// Updates the path for where the host has put the body.
    #[inline]
    pub fn report(&mut self, position: Point, map: &BodyMap<'_>) {
        self.corridor.report(position, map);
    }

    /// Returns whether it now needs a search: for a new destination, or because its path has been
    /// left or blocked.
    #[inline]
    pub fn set_destination(&mut self, destination: Option<Destination>, map: &BodyMap<'_>) -> bool {
        let (wanted, layout) = (destination.map(|it| it.point), (map.space.layout(), map.keys));
        self.is_exact = destination.is_some_and(|it| it.is_exact);
        if wanted != self.wanted || layout != self.checked_for || !self.proposed.is_empty() {
            self.change_destination(wanted, layout, map);
        }
        if self.wanted.is_some() && !self.is_unreachable && self.corridor.is_lost() {
            PathRequest::renew(&mut self.request);
        }
        self.request.is_some()
    }

    fn change_destination(
        &mut self,
        wanted: Option<Point>,
        layout: (u64, Keys),
        map: &BodyMap<'_>,
    ) {
        let (old, proposed) =
            (std::mem::replace(&mut self.wanted, wanted), std::mem::take(&mut self.proposed));
        let has_changed = std::mem::replace(&mut self.checked_for, layout) != layout;
        let is_proposed = wanted.is_some() && wanted.map(Point::cell) == proposed.first().copied();
        if old.map(Point::cell) != wanted.map(Point::cell) {
            if let Some((old, new)) =
                old.zip(wanted).filter(|_| !self.cells_left().is_empty() && !is_proposed)
            {
                Oscillation::note_change(&mut self.oscillation, old.cell(), new.cell());
            }
            (self.has_arrived, self.has_settled, self.is_unreachable) = (false, false, false);
            self.has_been_there = false;
            self.patience.restart();
            // It keeps to its old path until it gets a new one.
            PathRequest::renew(&mut self.request);
            if wanted.is_none() || self.cells_left().is_empty() {
                self.corridor.clear();
                self.request.take_if(|_| wanted.is_none());
            }
        }
        if has_changed {
            self.is_unreachable = false;
            self.corridor.check(map);
        }
        if let Some(wanted) = wanted {
            self.has_arrived &= old.is_some_and(|old| (old - wanted).is_within(CELL / 16));
            let is_taken = match map.size.max(map.tiles(1) as i32) {
                _ if !is_proposed => false,
                1 => self.corridor.take_proposal(proposed, map),
                _ => self.corridor.take_coarse_proposal(&proposed, wanted, map),
            };
            self.request.take_if(|_| is_taken);
            if !self.is_outdated() {
                self.corridor.move_goal(wanted, map);
            }
        }
    }

    /// Whether it waits for a path to its present destination.
    #[inline]
    fn is_outdated(&self) -> bool {
        self.request.is_some_and(|request| !request.is_for_cheaper)
    }

    /// Its anchor, and the cell of its destination.
    pub fn ends(&self) -> Option<[Cell; 2]> {
        Some([self.corridor.at, self.wanted?.cell()])
    }

    /// The anchors between which to search, if there is a path.
    pub fn find_ends(
        &self,
        map: &BodyMap<'_>,
        can_reach: impl FnMut(Cell, Cell) -> bool,
    ) -> Option<[Cell; 2]> {
        self.corridor.find_ends(self.wanted?, map, can_reach)
    }

    /// Whether some path to that point is wide enough for it.
    pub fn has_way_to(
        &self,
        point: Point,
        map: &BodyMap<'_>,
        can_reach: impl FnMut(Cell, Cell) -> bool,
    ) -> bool {
        self.corridor.find_ends(point, map, can_reach).is_some()
    }

    /// Makes that point its destination. Call this just before it takes a path that ends there.
    pub fn stop_short(&mut self, end: Point) {
        (self.wanted, self.is_exact, self.oscillation) = (Some(end), false, None);
    }

    /// Whether it is at the end of its path.
    pub fn is_at_end(&self) -> bool {
        !self.is_outdated() && self.corridor.end.is_some_and(|(end, _)| end == self.corridor.at)
    }

    pub fn give_up_path(&mut self) {
        self.corridor.clear();
        (self.is_unreachable, self.request) = (true, None);
    }

    /// If it cannot get onto the path, it stands still until the next.
    pub fn take_path(&mut self, mut path: FoundPath, map: &BodyMap<'_>) {
        let (at, end) = (self.corridor.at, path.end());
        self.corridor.clear();
        if !map.fits(at) && path.start != at && path.start.manhattan(at) <= 2 * map.size as u32 {
            path.cells.push(path.start);
        } else if !path.join(at) {
            return PathRequest::renew(&mut self.request);
        }
        if path.layout != map.space.layout() && !map.fits_all(&path.cells) {
            return PathRequest::renew(&mut self.request);
        }
        // Its progress so far was measured along another path.
        if self.request.is_some_and(|request| request.waited_micros > 0) {
            self.patience.restart();
        }
        self.request = path.request;
        let goal = self.wanted.filter(|_| !self.is_outdated()).map(|wanted| map.fit(wanted, end));
        self.corridor.set_path(path.cells, end, goal.unwrap_or(map.center(end)));
    }
}
