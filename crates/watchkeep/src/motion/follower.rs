//! The path of an agent with no body.

use super::{FoundPath, PathRequest};
use crate::door::Keys;
use crate::format::state;
use crate::math::{Cell, ONE, Point};
use crate::nav::{AStar, Path, Pathfinder, SearchStatus};
use crate::space::Space;

/// How many cells of its path a fast agent may pass between two reports without a new search.
const LOOK_AHEAD: usize = 8;

/// An agent this near the line between two cells' centres clears the corners on either side.
const LANE_HALF_WIDTH: u32 = ONE as u32 / 16;

state! {
    #[derive(Debug)]
    pub(crate) struct PathFollower {
        destination: Option<Cell> = 50,
        /// The last cell of the path on which the agent was reported.
        reached: Cell = 51,
        /// The cells still to enter, the next one last. Passed cells are dropped, so that agents in
        /// the same situation have the same state.
        ahead: Vec<Cell> = 52,
        /// A hash of the walls, locks and keys for which the path was found.
        layout: u64 = 53,
        pub request: Option<PathRequest> = 93,
    }
}

impl PathFollower {
    pub fn standing_at(cell: Cell) -> Self {
        Self { destination: None, reached: cell, ahead: Vec::new(), layout: 0, request: None }
    }

    /// The next one comes last.
    pub fn cells_left(&self) -> &[Cell] {
        &self.ahead
    }

    pub fn report(&mut self, here: Cell) {
        let passed = self.ahead.iter().rev().take(LOOK_AHEAD).position(|&cell| cell == here);
        if let Some(passed) = passed {
            self.ahead.truncate(self.ahead.len() - passed - 1);
            self.reached = here;
        }
    }

    /// Returns whether it now needs a search: for a new destination or layout, or because the agent
    /// has been pushed off the path. One that `is_queued` keeps to its old path while it waits.
    pub fn set_destination(
        &mut self,
        destination: Option<Cell>,
        here: Cell,
        (space, keys): (&Space, Keys),
        is_queued: bool,
    ) -> bool {
        let layout = space.layout() ^ keys.0;
        if is_queued
            && layout != self.layout
            && !self.ahead.is_empty()
            && space.admits_all(&self.ahead, keys)
        {
            self.layout = layout;
        }
        let is_on_path = (here, layout) == (self.reached, self.layout);
        if is_on_path && destination == self.destination && (is_queued || self.request.is_none()) {
            return self.request.is_some();
        }
        (self.destination, self.reached, self.layout) = (destination, here, layout);
        let needs_path = destination.is_some_and(|goal| goal != here);
        if !(is_on_path && is_queued && needs_path) {
            self.ahead.clear();
        }
        PathRequest::renew(&mut self.request);
        self.request.take_if(|_| !(is_queued && needs_path));
        needs_path
    }

    /// Its cell and its destination.
    pub fn ends(&self) -> Option<[Cell; 2]> {
        Some([self.reached, self.destination?])
    }

    /// The destination must be within reach.
    pub fn search_classic(&mut self, space: &Space, keys: Keys, astar: &mut AStar) {
        if let Some((grid, goal)) = space.terrain().zip(self.destination)
            && astar.begin(grid, self.reached, goal).is_ok()
        {
            let cost =
                |cell| grid.cost(cell).filter(|_| !space.has_locks() || space.admits(cell, keys));
            while astar.step_over(cost) == SearchStatus::Searching {}
            self.ahead.extend(astar.back_from_goal().take_while(|&cell| cell != self.reached));
        }
    }

    /// It takes the path up to any link, and returns the whole of it.
    pub fn search(&mut self, finder: &mut Pathfinder) -> Option<Path> {
        let path = finder.find(self.reached, self.destination?).ok()?.into_path()?;
        self.ahead.extend(path.legs().next()?[1..].iter().rev());
        Some(path)
    }

    /// Makes the end of its path its destination.
    pub fn stop_short(&mut self, end: Cell) {
        self.destination = Some(end);
    }

    /// If it cannot get onto the path, it stands still until the next.
    pub fn take_path(&mut self, mut path: FoundPath, space: &Space, keys: Keys) {
        self.ahead.clear();
        if path.join(self.reached)
            && (path.layout == space.layout() || space.admits_all(&path.cells, keys))
        {
            (self.ahead, self.request, self.layout) =
                (path.cells, path.request, space.layout() ^ keys.0);
        } else {
            PathRequest::renew(&mut self.request);
        }
    }

    pub fn give_up_path(&mut self) {
        self.ahead.clear();
        self.request = None;
    }

    /// The point that an agent at `position`, in the cell last planned from, should head for.
    pub fn waypoint(&self, position: Point) -> Option<Point> {
        let center = Point::center_of(self.reached);
        let Some(&next) = self.ahead.last() else {
            return (self.destination == Some(self.reached)).then_some(center);
        };
        let off_center = position - center;
        let off_lane = if next.x == self.reached.x { off_center.x } else { off_center.y };
        let in_lane = off_lane.unsigned_abs() <= LANE_HALF_WIDTH;
        Some(if in_lane { Point::center_of(next) } else { center })
    }
}
