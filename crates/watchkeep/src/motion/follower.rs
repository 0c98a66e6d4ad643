//! The path of an agent with no body. It is found with the classic A*.

use crate::format::state;
use crate::grid::Grid;
use crate::math::{Cell, ONE, Point};
use crate::nav::{AStar, SearchStatus};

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
    }
}

impl PathFollower {
    pub fn standing_at(cell: Cell) -> Self {
        Self { destination: None, reached: cell, ahead: Vec::new(), layout: 0 }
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

    /// Returns whether it now needs a [`search`](Self::search): for a new destination or `layout`,
    /// or because the agent has been pushed off the path.
    pub fn set_destination(&mut self, destination: Option<Cell>, here: Cell, layout: u64) -> bool {
        if (destination, here, layout) == (self.destination, self.reached, self.layout) {
            return false;
        }
        (self.destination, self.reached, self.layout) = (destination, here, layout);
        self.ahead.clear();
        destination.is_some_and(|goal| goal != here)
    }

    pub fn search(&mut self, grid: &Grid, astar: &mut AStar) {
        if let Some(goal) = self.destination
            && grid.can_reach(self.reached, goal)
            && astar.begin(grid, self.reached, goal).is_ok()
        {
            while astar.step(grid) == SearchStatus::Searching {}
            self.ahead.extend(astar.back_from_goal().take_while(|&cell| cell != self.reached));
        }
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
