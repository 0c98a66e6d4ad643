//! What one agent can reach from where it stands.

use super::PathfinderCache;
use crate::door::Keys;
use crate::math::{Cell, ONE, Point};
use crate::space::Space;

/// How far from a cell that is out of reach one that is in reach is looked for.
const MAX_APPROACH: i32 = 24;

pub(crate) struct Reach<'a> {
    pub pathfinders: &'a mut PathfinderCache,
    pub space: &'a Space,
    pub keys: Keys,
    pub from: Point,
}

impl Reach<'_> {
    /// Without a grid, and from inside a wall, everything counts as within reach.
    pub fn can_reach(&mut self, cell: Cell) -> bool {
        !self.pathfinders.is_out_of_reach(self.space, self.keys, self.from.cell(), cell)
    }

    /// In a straight line.
    pub fn distance(&self, to: Point) -> u32 {
        self.space.torus.offset(self.from, to).length()
    }

    /// The cost of the cheapest path in fixed point, but no less than the straight line.
    pub fn path_length(&mut self, to: Point) -> Option<u32> {
        let line = self.distance(to);
        let Some(finder) = self.pathfinders.finder(self.space, self.keys) else {
            return Some(line);
        };
        let cost = finder.find(self.from.cell(), to.cell()).ok()?.path()?.cost;
        Some(line.max((cost * f64::from(ONE)) as u32))
    }

    /// The cell within reach that is nearest to `goal`, and of several the nearest to the agent.
    pub fn nearest_reachable(&mut self, goal: Cell) -> Option<Cell> {
        let (here, grid) = (self.from.cell(), self.pathfinders.grid(self.space, self.keys)?);
        let mut best = None::<(i32, u32, Cell)>;
        for radius in 1..=MAX_APPROACH {
            if best.is_some_and(|(squared, ..)| squared < radius * radius) {
                break;
            }
            let ring = (-radius..radius)
                .flat_map(|at| [(at, -radius), (radius, at), (-at, radius), (-radius, -at)]);
            let ranked = ring.map(|(x, y)| (x * x + y * y, goal.offset(x, y)));
            let reachable = ranked.filter(|&(_, cell)| grid.can_reach(here, cell));
            best = reachable.map(|(gap, cell)| (gap, cell.manhattan(here), cell)).chain(best).min();
        }
        best.map(|(.., cell)| cell)
    }
}
