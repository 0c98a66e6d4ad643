//! The pathfinders of a world: one for each set of keys and width of body.
//!
//! Each is updated to match the world when it is next used. That is safe because a pathfinder's
//! answers do not depend on its history.

use super::{Mover, Pathfinder};
use crate::door::Keys;
use crate::grid::{Grid, Terrain};
use crate::math::Cell;
use crate::space::Space;
use crate::spot::Spot;

/// Any further combinations share the last pathfinder.
const MAX_FINDERS: usize = 16;

/// If more than one cell in this many has changed, a rebuild is quicker than a repair.
const REPAIR_LIMIT_DIVISOR: usize = 256;

#[derive(Clone, Debug)]
struct Entry {
    keys: Keys,
    /// The width of the bodies, in cells.
    size: i32,
    layout: u64,
    finder: Pathfinder,
}

#[derive(Clone, Debug)]
pub(crate) struct PathfinderCache {
    mover: Mover,
    entries: Vec<Entry>,
}

impl PathfinderCache {
    pub fn new(mover: Mover) -> Self {
        Self { mover, entries: Vec::new() }
    }

    /// The terrain, with a wall for each door that these keys do not open.
    pub fn grid<'a>(&'a mut self, space: &'a Space, keys: Keys) -> Option<&'a Grid> {
        if space.has_locks() {
            self.finder(space, keys).map(|finder| finder.grid())
        } else {
            space.terrain()
        }
    }

    /// From inside a wall, nothing counts as out of reach.
    pub fn is_out_of_reach(&mut self, space: &Space, keys: Keys, from: Cell, to: Cell) -> bool {
        self.grid(space, keys).is_some_and(|grid| !grid.is_wall(from) && !grid.can_reach(from, to))
    }

    /// The reachable goal with the cheapest path, and that cost.
    pub fn nearest(
        &mut self,
        space: &Space,
        keys: Keys,
        from: Cell,
        goals: &[Spot],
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
        let mut goals = Vec::from_iter(goals.iter().map(|goal| goal.cell()));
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
        self.finder_for_size(space, keys, 1)
    }

    pub fn finder_for_size(
        &mut self,
        space: &Space,
        keys: Keys,
        size: i32,
    ) -> Option<&mut Pathfinder> {
        let mover = self.mover.with_size(size as u32).ok()?;
        let (terrain, layout) = (space.terrain()?, space.layout());
        let keys = if space.has_locks() { keys } else { Keys::default() };
        let wanted =
            |cell| if space.admits(cell, keys) { terrain.terrain(cell) } else { Terrain::WALL };
        let doors = || space.doors().iter().map(|&(cell, _)| cell);
        let prepare = || {
            let mut grid = terrain.clone();
            doors().for_each(|cell| _ = grid.set(cell, wanted(cell)));
            Entry { keys, size, layout, finder: Pathfinder::without_landmarks(grid, mover) }
        };

        let index =
            self.entries.iter().position(|it| (it.keys, it.size) == (keys, size)).unwrap_or_else(
                || {
                    if self.entries.len() < MAX_FINDERS {
                        self.entries.push(prepare());
                    }
                    self.entries.len() - 1
                },
            );
        let entry = &mut self.entries[index];
        if entry.size != size {
            *entry = prepare();
        } else if (entry.keys, entry.layout) != (keys, layout) {
            let most = space.doors().len() + terrain.area() / REPAIR_LIMIT_DIVISOR;
            match entry.finder.grid().differences(terrain, most) {
                Some(cells) => cells
                    .into_iter()
                    .chain(doors())
                    .for_each(|cell| _ = entry.finder.set(cell, wanted(cell))),
                None => *entry = prepare(),
            }
            (entry.keys, entry.layout) = (keys, layout);
        }
        Some(&mut entry.finder)
    }
}
