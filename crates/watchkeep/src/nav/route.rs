//! The plan of an agent with no body, and its progress along it as judged from the positions the host reports.

use super::{AStar, SearchStatus};
use crate::checksum::{Checksum, Digest};
use crate::format::saved_by_field;
use crate::grid::Grid;
use crate::math::{Cell, ONE, Point};
use crate::reuse::clone_into_buffers;

/// How many cells of its route a fast body may pass between two reports without a new plan.
const LOOK_AHEAD: usize = 8;

/// A body this near the line between two cells' centres clears the corners on either side.
const LANE_HALF_WIDTH: u32 = ONE as u32 / 16;

#[derive(Debug)]
pub(crate) struct Route {
    destination: Option<Cell>,
    /// The last cell of the route on which the agent was reported.
    reached: Cell,
    /// The cells still to enter, the next one last. What lies behind is dropped, so that agents
    /// in the same situation have the same state.
    ahead: Vec<Cell>,
    /// Stands for the walls, locks and keys for which it was planned.
    layout: u64,
}

clone_into_buffers!(Route { destination, reached, ahead, layout });

impl Route {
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

    /// Searches only for a new destination, or when the body has been pushed off the route, or
    /// the `layout` has changed.
    pub fn plan(
        &mut self,
        (grid, layout): (&Grid, u64),
        here: Cell,
        destination: Option<Cell>,
        search: &mut AStar,
    ) {
        if (destination, here, layout) == (self.destination, self.reached, self.layout) {
            return;
        }
        (self.destination, self.reached, self.layout) = (destination, here, layout);
        self.ahead.clear();
        if let Some(goal) = destination
            && goal != here
            && grid.can_reach(here, goal)
            && search.begin(grid, here, goal).is_ok()
        {
            while search.step(grid) == SearchStatus::Searching {}
            self.ahead.extend(search.back_from_goal().take_while(|&cell| cell != here));
        }
    }

    /// The point that a body at `position`, in the cell last planned from, should head for.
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

saved_by_field!(Route { destination, reached, ahead, layout });

impl Digest for Route {
    fn digest(&self, sum: &mut Checksum) {
        let Self { destination, reached, ahead, layout } = self;
        sum.add(destination).add(reached).add(ahead).add(layout);
    }
}
