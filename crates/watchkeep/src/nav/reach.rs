//! What one agent can reach from where it stands, and how far that is.

use std::task::Poll;

use super::{PathfinderCache, Query, Traveler};
use crate::grid::Permits;
use crate::math::{Cell, ONE, Point};
use crate::place_point::PlacePoint;
use crate::space::Space;
use crate::work::Work;

/// How far from a cell that is out of reach one that is in reach is looked for.
const MAX_APPROACH: i32 = 24;

/// How a world measures a path that a mind asks about.
#[derive(Clone, Copy)]
pub(crate) enum Measure<'a> {
    /// With the pathfinder for its keys, as bodies that move by cells do.
    ByCells { is_diagonal: bool },
    /// With the shared index, within the budget. That is for this map, which may be a few ticks old.
    Freely(&'a Space),
    /// By steps with no walls, while the index is being repaired.
    Roughly,
}

pub(crate) struct Reach<'a> {
    pub pathfinders: &'a mut PathfinderCache,
    pub work: &'a mut Work,
    pub measure: Measure<'a>,
    pub space: &'a Space,
    pub permits: Permits,
    pub from: Point,
}

impl Reach<'_> {
    /// Without a grid, and from inside a wall, everything counts as within reach.
    pub fn can_reach(&mut self, cell: Cell) -> bool {
        !self.pathfinders.is_out_of_reach(self.space, self.permits, self.from.cell(), cell)
    }

    /// In a straight line. With links, which may be short cuts, no path is known to be longer than 0.
    pub fn least_path_length(&self, to: Point) -> u32 {
        if self.space.link_edges().is_some() { 0 } else { self.distance(to) }
    }

    /// In a straight line. Another floor is farther than anything on this one.
    pub fn distance(&self, to: Point) -> u32 {
        self.space.offset(self.from, to).map_or(u32::MAX, Point::length)
    }

    /// Whether the budget allows a search now. If not, whatever can wait for a later tick should.
    pub fn may_search(&self) -> bool {
        self.work.left() > 0
    }

    /// The cost of the cheapest path in fixed point, but no less than [`Reach::least_path_length`].
    pub fn path_length(&mut self, to: Point) -> Option<u32> {
        let line = self.least_path_length(to);
        if self.space.terrain().is_none() {
            return Some(line);
        }
        Some(line.max((self.cost(to.cell(), f64::INFINITY)? * f64::from(ONE)) as u32))
    }

    /// The reachable goal with the cheapest path, and that cost.
    pub fn nearest(&mut self, goals: &[PlacePoint]) -> Option<(Cell, f64)> {
        let from = self.from.cell();
        // Without links no path is shorter than a straight line, so far goals need no search.
        let line = |goal: Cell| goal.x.abs_diff(from.x).max(goal.y.abs_diff(from.y));
        let mut goals = Vec::from_iter(goals.iter().map(|goal| goal.cell()));
        goals.sort_by_key(|&goal| line(goal));
        let mut best = (f64::INFINITY, None);
        for goal in goals {
            if (self.space.link_edges().is_some() || f64::from(line(goal)) < best.0)
                && let Some(cost) = self.cost(goal, best.0).filter(|&cost| cost < best.0)
            {
                best = (cost, Some(goal));
            }
        }
        Some((best.1?, best.0))
    }

    /// The cell within reach that is nearest to `goal`, and of several the nearest to the agent.
    pub fn nearest_reachable(&mut self, goal: Cell) -> Option<Cell> {
        let (here, traveler) =
            (self.from.cell(), Traveler::new(self.space, false, 1, self.permits));
        let (space, floor) = (self.space, self.space.floors().of(goal));
        self.pathfinders.component(space, traveler, here)?;
        let mut best = None::<(i32, u32, Cell)>;
        for radius in 1..=MAX_APPROACH {
            if best.is_some_and(|(squared, ..)| squared < radius * radius) {
                break;
            }
            let ring = (-radius..radius)
                .flat_map(|at| [(at, -radius), (radius, at), (-at, radius), (-radius, -at)]);
            let ranked = ring.map(|(x, y)| (x * x + y * y, goal.offset(x, y)));
            let reachable = ranked.filter(|&(_, cell)| {
                self.pathfinders.can_reach(space, traveler, here, cell)
                    && space.floors().of(cell) == floor
            });
            best = reachable.map(|(gap, cell)| (gap, cell.manhattan(here), cell)).chain(best).min();
        }
        best.map(|(.., cell)| cell)
    }

    /// The cost of the cheapest path, which need not be exact from `bound` up. If the budget runs out,
    /// it is the cost of the shortest path, or else the number of four-way steps with no walls.
    fn cost(&mut self, goal: Cell, bound: f64) -> Option<f64> {
        let (space, start) = (self.space, self.from.cell());
        let (steps, traveler) =
            (start.manhattan(goal).into(), Traveler::new(space, true, 1, self.permits));
        if space.terrain().is_none() {
            return Some(steps);
        } else if let Measure::ByCells { is_diagonal } = self.measure {
            let finder = self.pathfinders.finder(space, is_diagonal, self.permits)?;
            return Some(finder.find(start, goal).ok()?.path()?.cost);
        } else if !self.pathfinders.can_reach(space, traveler, start, goal) {
            return None;
        }
        let Measure::Freely(space) = self.measure else { return Some(steps) };
        let (grid, traveler) = (space.terrain()?, Traveler::new(space, true, 1, self.permits));
        let query = |progress| Query { space, traveler, start, goal, progress, may_pause: false };
        let (mut nodes, mut rings) = (0, 0);
        let Poll::Ready(Some(path)) = self.pathfinders.shortest(query(&mut nodes), self.work)
        else {
            return Some(steps);
        };
        if path.cost >= bound || !space.has_costs() || !path.crosses_costly_floor(grid) {
            return Some(path.cost);
        }
        match self.pathfinders.cheapest(query(&mut rings), self.work) {
            Poll::Ready(Some(cheapest)) => Some(cheapest.cost),
            _ => Some(path.cost_on(grid)),
        }
    }
}
