//! The pathfinders of a world: one for each set of keys, since each set opens other doors.
//!
//! They are a cache. Each is brought into line with the world when it is next used, which is safe
//! because a pathfinder's answers do not depend on its past.

use super::{Mover, Pathfinder};
use crate::door::Keys;
use crate::grid::{Grid, Terrain};
use crate::math::Cell;
use crate::space::Space;

/// Further sets of keys take turns with the last one.
const MOST_FINDERS: usize = 8;

/// With more of the map changed than one cell in so many, preparing anew is quicker than repairs.
const REPAIRED_SHARE: usize = 256;

#[derive(Clone, Debug)]
struct Way {
    keys: Keys,
    layout: u64,
    finder: Pathfinder,
}

#[derive(Clone, Debug)]
pub(crate) struct Ways {
    mover: Mover,
    ways: Vec<Way>,
}

impl Ways {
    pub fn new(mover: Mover) -> Self {
        Self { mover, ways: Vec::new() }
    }

    /// The terrain, with a wall for each door that these keys do not open.
    pub fn grid<'a>(&'a mut self, space: &'a Space, keys: Keys) -> Option<&'a Grid> {
        if space.has_locks() {
            self.finder(space, keys).map(|finder| finder.grid())
        } else {
            space.terrain()
        }
    }

    /// Only from floor can that be judged; from inside a wall nothing counts as out of reach.
    pub fn is_out_of_reach(&mut self, space: &Space, keys: Keys, from: Cell, to: Cell) -> bool {
        self.grid(space, keys).is_some_and(|grid| !grid.is_wall(from) && !grid.can_reach(from, to))
    }

    /// Of the goals that can be reached, the cheapest, with its cost.
    pub fn nearest(
        &mut self,
        space: &Space,
        keys: Keys,
        from: Cell,
        goals: &[Cell],
    ) -> Option<(Cell, f64)> {
        if goals.is_empty() {
            return None;
        }
        let mut finder = self.finder(space, keys);
        let mut cost = |goal: Cell| match &mut finder {
            Some(finder) => Some(finder.find(from, goal).ok()?.path()?.cost),
            None => Some(from.manhattan(goal).into()),
        };
        // No path is shorter than a straight line, so far goals need no search.
        let line = |goal: Cell| goal.x.abs_diff(from.x).max(goal.y.abs_diff(from.y));
        let mut goals = goals.to_vec();
        goals.sort_by_key(|&goal| line(goal));
        let mut best = (f64::INFINITY, None);
        for goal in goals {
            if f64::from(line(goal)) < best.0
                && let Some(cost) = cost(goal).filter(|&cost| cost < best.0)
            {
                best = (cost, Some(goal));
            }
        }
        Some((best.1?, best.0))
    }

    pub fn finder(&mut self, space: &Space, keys: Keys) -> Option<&mut Pathfinder> {
        let (terrain, layout) = (space.terrain()?, space.layout());
        let keys = if space.has_locks() { keys } else { Keys::default() };
        let wanted =
            |cell| if space.admits(cell, keys) { terrain.terrain(cell) } else { Terrain::WALL };
        let doors = || space.doors().iter().map(|&(cell, _)| cell);
        let prepare = |mover| {
            let mut grid = terrain.clone();
            doors().for_each(|cell| _ = grid.set(cell, wanted(cell)));
            Way { keys, layout, finder: Pathfinder::without_landmarks(grid, mover) }
        };

        let index = self.ways.iter().position(|way| way.keys == keys).unwrap_or_else(|| {
            if self.ways.len() < MOST_FINDERS {
                self.ways.push(prepare(self.mover));
            }
            self.ways.len() - 1
        });
        let way = &mut self.ways[index];
        if (way.keys, way.layout) != (keys, layout) {
            let most = space.doors().len() + terrain.area() / REPAIRED_SHARE;
            match way.finder.grid().differences(terrain, most) {
                Some(cells) => cells
                    .into_iter()
                    .chain(doors())
                    .for_each(|cell| _ = way.finder.set(cell, wanted(cell))),
                None => *way = prepare(self.mover),
            }
            (way.keys, way.layout) = (keys, layout);
        }
        Some(&mut way.finder)
    }
}
