//! The fast pathfinder's public face.

use std::fmt;
use std::sync::Arc;

use super::area::Area;
use super::budget::{Budget, OutOfBudget};
use super::index::{Index, Scratch};
use super::wave::Wave;
use super::{Mover, Path, PathQuery, PathResult};
use crate::error::Error;
use crate::grid::{Grid, Terrain};
use crate::math::{Cell, squared_radius};

/// How many cells' landmark distances an edit brings up to date itself. Later edits and searches
/// do the rest, a search in step with its own work, so that no call stalls.
const SETTLED_BY_AN_EDIT: usize = 256;
const NODES_TO_SETTLE_A_CELL: u64 = 2;

#[derive(Clone)]
struct Prepared {
    grid: Grid,
    index: Index,
    /// How many cells cost more than 1.
    costly_cells: u32,
}

/// Finds cheapest paths, fast, on a grid that may change.
///
/// ```
/// use watchkeep::{Cell, Grid, Mover, PathResult, Pathfinder, Terrain};
///
/// let (a, door, b) = (Cell::new(0, 1), Cell::new(2, 1), Cell::new(4, 1));
/// let grid = Grid::from_walls(5, 3, |cell| cell.x == door.x && cell != door)?;
///
/// let mut finder = Pathfinder::new(grid, Mover::EIGHT_WAY);
/// assert_eq!(finder.find(a, b)?.path().map(|path| path.cost), Some(4.0));
///
/// finder.set(door, Terrain::WALL)?;
/// assert_eq!(finder.find(a, b)?, PathResult::Unreachable);
/// # Ok::<(), watchkeep::Error>(())
/// ```
///
/// An answer depends on the grid and the query alone: a pathfinder that was edited gives the very
/// cells that a new one would, so saving the grid is enough.
///
/// A clone shares the prepared index until one of the two is edited, so give each thread its own.
///
/// # Speed
/// Paths are always the cheapest, but two things slow their search. One is a path that would
/// cross a cell dearer than 1, which is then found cell by cell. The other is a map that has been
/// much altered: its landmarks grow stale, until a new `Pathfinder` is made. Doors wear nothing
/// out if they are open when it is made.
pub struct Pathfinder {
    prepared: Arc<Prepared>,
    goals: Vec<Cell>,
    scratch: Scratch,
    wave: Wave,
}

impl Pathfinder {
    /// Prepares a grid for one kind of mover. Time and memory grow with the grid's area.
    pub fn new(grid: Grid, mover: Mover) -> Self {
        Self::prepare(grid, mover, true)
    }

    /// As [`Pathfinder::new`] and with the same answers, but quicker to prepare, smaller, and
    /// slower to search. It suits a few queries, or queries that all have a budget.
    pub fn without_landmarks(grid: Grid, mover: Mover) -> Self {
        Self::prepare(grid, mover, false)
    }

    /// The grid as it is now.
    pub fn grid(&self) -> &Grid {
        &self.prepared.grid
    }

    /// The mover that it was prepared for.
    pub fn mover(&self) -> Mover {
        self.prepared.index.footing.mover
    }

    /// Changes a cell, and repairs the index round it.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`].
    pub fn set(&mut self, cell: Cell, terrain: Terrain) -> Result<(), Error> {
        self.grid().require_inside(cell)?;
        let was = self.grid().terrain(cell);
        if was != terrain {
            let Prepared { grid, index, costly_cells } = Arc::make_mut(&mut self.prepared);
            grid.set(cell, terrain)?;
            *costly_cells =
                *costly_cells + u32::from(is_costly(terrain)) - u32::from(is_costly(was));
            if was.cost().is_some() != terrain.cost().is_some() {
                index.repair(grid, cell);
                index.settle(SETTLED_BY_AN_EDIT);
            }
        }
        Ok(())
    }

    /// Does at once the upkeep that edits have left for later, which brings searches back to full
    /// speed. Searches do it bit by bit, but not while a clone shares the index.
    pub fn catch_up(&mut self) {
        if self.prepared.index.is_unsettled() {
            Arc::make_mut(&mut self.prepared).index.settle(usize::MAX);
        }
    }

    /// Whether the mover has a path from one cell to the other. It takes no search.
    pub fn can_reach(&self, from: Cell, to: Cell) -> bool {
        let footing = &self.prepared.index.footing;
        footing.region(from).is_some_and(|region| footing.region(to) == Some(region))
    }

    /// The cheapest path, or [`PathResult::Unreachable`], as for a goal in a wall.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`] for either cell; [`Error::InWall`] or [`Error::NoRoom`] for the start.
    pub fn find(&mut self, start: Cell, goal: Cell) -> Result<PathResult, Error> {
        self.search(PathQuery::new(start, goal))
    }

    /// As [`Pathfinder::find`], with a radius, a partial path or a budget.
    ///
    /// # Errors
    /// Also [`Error::OutOfRange`] for a radius below 0 or NaN.
    pub fn search(&mut self, query: PathQuery) -> Result<PathResult, Error> {
        let PathQuery { start, goal, radius, allows_partial, budget } = query;
        let (grid, footing) = (&self.prepared.grid, &self.prepared.index.footing);
        grid.require_inside(start)?;
        grid.require_inside(goal)?;
        footing.mover.require_fit(grid, start)?;

        let gather = |squared_radius, goals: &mut Vec<Cell>| {
            if start.squared_distance(goal) <= squared_radius {
                goals.splice(.., [start]);
            } else {
                footing.reachable_rim(start, goal, squared_radius, goals);
            }
        };
        gather(squared_radius(radius)?, &mut self.goals);
        let is_partial = self.goals.is_empty();
        if is_partial && !allows_partial {
            return Ok(PathResult::Unreachable);
        } else if is_partial {
            gather(footing.nearest_approach(start, goal), &mut self.goals);
        }

        let mut budget = Budget::new(budget);
        let path = self.path_to_goals(start, &mut budget);
        if self.prepared.index.is_unsettled()
            && let Some(prepared) = Arc::get_mut(&mut self.prepared)
        {
            prepared.index.settle((budget.spent() / NODES_TO_SETTLE_A_CELL) as usize);
        }
        Ok(match path {
            Ok(path) if is_partial => PathResult::Partial(path),
            Ok(path) => PathResult::Found(path),
            Err(OutOfBudget) => PathResult::OutOfBudget,
        })
    }

    fn prepare(grid: Grid, mover: Mover, with_landmarks: bool) -> Self {
        let index = Index::new(&grid, mover, with_landmarks);
        let costly_cells =
            index.footing.bounds.cells().filter(|&cell| is_costly(grid.terrain(cell))).count()
                as u32;
        Self::sharing(Arc::new(Prepared { grid, index, costly_cells }))
    }

    fn sharing(prepared: Arc<Prepared>) -> Self {
        Self { prepared, goals: Vec::new(), scratch: Scratch::default(), wave: Wave::default() }
    }

    fn path_to_goals(&mut self, start: Cell, budget: &mut Budget) -> Result<Path, OutOfBudget> {
        let Prepared { grid, index, costly_cells } = &*self.prepared;
        if self.goals == [start] {
            return Ok(Path { cells: vec![start], cost: 0.0 });
        }

        index.search(start, &self.goals, budget, &mut self.scratch)?;
        let path = Path::joining(&self.scratch.bends, index.footing.mover);
        // Nothing costs less than plain floor, so a shortest path that keeps to it is cheapest.
        if *costly_cells == 0 || !path.cells[1..].iter().any(|&cell| is_costly(grid.terrain(cell)))
        {
            return Ok(path);
        }
        self.path_by_cells(start, budget)
    }

    fn path_by_cells(&mut self, start: Cell, budget: &mut Budget) -> Result<Path, OutOfBudget> {
        let (grid, footing) = (&self.prepared.grid, &self.prepared.index.footing);
        let step_cost = |heading, to| footing.mover.cost_of_entering(grid, to, heading);
        let goal_area = Area::around(&self.goals);
        let estimate = |cell| {
            let (across, down) = goal_area.gap(cell);
            footing.mover.open_cost(across, down)
        };
        self.goals.sort_unstable();
        self.wave.reset(grid);
        self.wave.add_source(start, 0);
        let mut end = start;
        while let Some((cell, cost)) = self.wave.take() {
            budget.spend(1)?;
            if goal_area.contains(cell) && self.goals.binary_search(&cell).is_ok() {
                end = cell;
                break;
            }
            let steps = footing.steps(cell).and(footing.mover.headings());
            self.wave.expand((cell, cost), steps, u64::MAX, step_cost, estimate);
        }
        let mut cells: Vec<_> = self.wave.way_back(end).collect();
        cells.reverse();
        Ok(Path::along(cells, grid))
    }
}

fn is_costly(terrain: Terrain) -> bool {
    terrain.cost() > Some(1)
}

impl Clone for Pathfinder {
    fn clone(&self) -> Self {
        Self::sharing(Arc::clone(&self.prepared))
    }
}

impl fmt::Debug for Pathfinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Pathfinder").field(self.grid()).field(&self.mover()).finish()
    }
}
