//! The fast pathfinder. It searches the index, and then cell by cell if the path crosses costly floor.

use std::fmt;
use std::sync::Arc;

use super::area::Area;
use super::budget::{Budget, OutOfBudget};
use super::cell_search::CellSearch;
use super::index::{Index, Scratch, WeightedSearch};
use super::tie_breaking::TieBreaking;
use super::walkability::Walkability;
use super::{Mover, Path, PathQuery, PathResult};
use crate::error::Error;
use crate::grid::{Grid, Link, Permits, Terrain};
use crate::id::LinkId;
use crate::math::{Cell, squared_radius};

/// Landmark distances are updated a little at a time, so that no call stalls. An edit updates this
/// many cells, and a search one cell for every `NODES_PER_CELL_UPDATE` nodes that it expands.
const CELL_UPDATES_PER_EDIT: usize = 256;
const NODES_PER_CELL_UPDATE: u64 = 2;

/// If a straight path would cross this many costly cells on average, the costs are searched first.
const LIKELY_COSTLY: u64 = 8;

#[derive(Clone)]
struct Prepared {
    grid: Grid,
    index: Index,
    /// How many cells cost more than 1.
    costly_cells: u32,
}

/// Finds cheapest paths on a changing grid, by A* over jump points with a landmark (ALT) heuristic.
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
/// An answer depends only on the grid and the query. An edited pathfinder returns the same cells as
/// a new one, so saving the grid is enough.
///
/// Clones share the prepared index until one is edited, so each thread can have its own clone.
///
/// # Speed
/// Paths are always the cheapest, but two things slow the search. If the shortest path crosses a
/// cell that costs more than 1, the search is repeated cell by cell. And many edits make the
/// landmark heuristic weaker, until you make a new `Pathfinder`. Doors do not weaken it if they are
/// open when the pathfinder is made.
#[doc(alias("jump point search", "JPS", "ALT"))]
pub struct Pathfinder {
    prepared: Arc<Prepared>,
    goals: Vec<Cell>,
    scratch: Scratch,
    weighted: WeightedSearch,
    tie_breaking: TieBreaking,
    cell_search: CellSearch,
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
        self.prepared.index.walkability.mover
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
            }
            terrain.cost().into_iter().for_each(|cost| index.set_cost(cell, cost));
            index.update_landmarks(CELL_UPDATES_PER_EDIT);
        }
        Ok(())
    }

    /// Adds a link to its grid. Paths follow it whatever its key and kind are. A large mover takes it
    /// with its top left on the link's cells. As with any short cut, searches are slower until they have
    /// [caught up](Self::catch_up).
    ///
    /// # Errors
    /// As for [`Grid::add_link`].
    pub fn add_link(&mut self, link: Link) -> Result<LinkId, Error> {
        self.edit_links(|grid| grid.add_link(link))
    }

    /// Opens or shuts a link.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn set_link_open(&mut self, id: LinkId, is_open: bool) -> Result<(), Error> {
        self.edit_links(|grid| grid.set_link_open(id, is_open))
    }

    /// Removes a link.
    ///
    /// # Errors
    /// [`Error::StaleId`].
    pub fn remove_link(&mut self, id: LinkId) -> Result<(), Error> {
        self.edit_links(|grid| grid.remove_link(id))
    }

    /// As [`Grid::copy_links`].
    pub(super) fn copy_links(&mut self, other: &Grid, permits: Permits) {
        if self.grid().link_edges().or(other.link_edges()).is_some() {
            self.edit_links(|grid| grid.copy_links(other, permits));
        }
    }

    fn edit_links<T>(&mut self, edit: impl FnOnce(&mut Grid) -> T) -> T {
        let Prepared { grid, index, .. } = Arc::make_mut(&mut self.prepared);
        let result = edit(grid);
        index.update_links(grid);
        index.update_landmarks(CELL_UPDATES_PER_EDIT);
        result
    }

    /// Finishes the landmark updates that edits have deferred, so that searches run at full speed.
    /// Searches also do this gradually, but not while a clone shares the index. If edits have made
    /// much floor costlier, it measures the landmarks again, which searches never do.
    #[doc(alias = "flush")]
    pub fn catch_up(&mut self) {
        if self.prepared.index.has_stale_costs() {
            let Prepared { grid, index, .. } = Arc::make_mut(&mut self.prepared);
            index.measure_costs(grid);
        }
        if self.prepared.index.has_dirty_landmarks() {
            Arc::make_mut(&mut self.prepared).index.update_landmarks(usize::MAX);
        }
    }

    /// Whether the mover has a path from one cell to the other. It takes no search.
    pub fn can_reach(&self, from: Cell, to: Cell) -> bool {
        self.prepared.index.walkability.reachable_from(from)(to)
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
        let (grid, walkability) = (&self.prepared.grid, &self.prepared.index.walkability);
        grid.require_inside(start)?;
        grid.require_inside(goal)?;
        walkability.mover.require_fit(grid, start)?;

        let gather = |squared_radius, goals: &mut Vec<Cell>| {
            if start.squared_distance(goal) <= squared_radius {
                goals.splice(.., [start]);
            } else {
                walkability.reachable_perimeter(start, goal, squared_radius, goals);
            }
        };
        gather(squared_radius(radius)?, &mut self.goals);
        let is_partial = self.goals.is_empty();
        if is_partial && !allows_partial {
            return Ok(PathResult::Unreachable);
        } else if is_partial {
            gather(walkability.nearest_squared_distance(start, goal), &mut self.goals);
        }

        let mut budget = Budget::new(budget);
        let path = self.path_to_goals(start, &mut budget);
        if self.prepared.index.has_dirty_landmarks()
            && let Some(prepared) = Arc::get_mut(&mut self.prepared)
        {
            prepared.index.update_landmarks((budget.spent() / NODES_PER_CELL_UPDATE) as usize);
        }
        Ok(match path {
            Ok(path) if is_partial => PathResult::Partial(path),
            Ok(path) => PathResult::Found(path),
            Err(OutOfBudget) => PathResult::OutOfBudget,
        })
    }

    fn prepare(grid: Grid, mover: Mover, with_landmarks: bool) -> Self {
        let mut index = Index::new(Walkability::new(&grid, mover), with_landmarks);
        let costly_cells =
            index.walkability.bounds.cells().filter(|&cell| is_costly(grid.terrain(cell))).count()
                as u32;
        if costly_cells > 0 {
            index.measure_costs(&grid);
        }
        Self::sharing(Arc::new(Prepared { grid, index, costly_cells }))
    }

    fn sharing(prepared: Arc<Prepared>) -> Self {
        Self {
            prepared,
            goals: Vec::new(),
            scratch: Scratch::default(),
            tie_breaking: TieBreaking::default(),
            weighted: WeightedSearch::default(),
            cell_search: CellSearch::default(),
        }
    }

    fn path_to_goals(&mut self, start: Cell, budget: &mut Budget) -> Result<Path, OutOfBudget> {
        let Prepared { grid, index, costly_cells } = &*self.prepared;
        if self.goals == [start] {
            return Ok(Path::from_cells(vec![start], grid));
        }

        // No cell costs less than 1, so a shortest path on cells of cost 1 is also the cheapest. That
        // path is preferred, so the order of the two searches changes only their speed.
        let has_costs = *costly_cells > 0;
        let expected_costly_cells = u64::from(*costly_cells)
            * u64::from(start.manhattan(self.goals[0]))
            / grid.area() as u64;
        if expected_costly_cells >= LIKELY_COSTLY
            && index.has_weighted_landmarks()
            && !budget.is_limited()
        {
            let path = self.path_by_cells(start, budget)?;
            if path.crosses_costly_floor(self.grid()) {
                return Ok(path);
            }
        }
        let Prepared { grid, index, .. } = &*self.prepared;
        index.search(start, &self.goals, budget, &mut self.scratch)?;
        let path = self.scratch.path(index.walkability.mover).expect("the start can reach a goal");
        if has_costs && path.crosses_costly_floor(grid) {
            self.path_by_cells(start, budget)
        } else {
            Ok(path)
        }
    }

    fn path_by_cells(&mut self, start: Cell, budget: &mut Budget) -> Result<Path, OutOfBudget> {
        let (grid, walkability) = (&self.prepared.grid, &self.prepared.index.walkability);
        let step_cost = |heading, to| walkability.mover.cost_of_entering(grid, to, heading);
        let goal_area = Area::around(&self.goals);
        let estimate = |cell| {
            let (across, down) = goal_area.distance_to(cell);
            walkability.mover.ideal_cost(across, down)
        };
        self.goals.sort_unstable();
        if !walkability.links.is_empty() {
            return self.prepared.index.search_weighted_with_links(
                grid,
                start,
                &self.goals,
                budget,
                &mut self.weighted,
            );
        }
        // Landmarks depend on past edits, and those must not decide whether a budget runs out.
        if !budget.is_limited()
            && let Some(expanded) =
                self.prepared.index.search_weighted(grid, start, &self.goals, &mut self.weighted)
        {
            budget.spend(expanded);
            let cells =
                self.tie_breaking.trace(grid, walkability, &self.weighted.costs, &self.goals);
            return Ok(Path::from_cells(cells, grid));
        }
        self.cell_search.reset(grid);
        self.cell_search.add_source(start, 0);
        let mut end = start;
        while let Some((cell, cost)) = self.cell_search.pop() {
            budget.spend(1);
            budget.check()?;
            if goal_area.contains(cell) && self.goals.binary_search(&cell).is_ok() {
                end = cell;
                break;
            }
            let steps = walkability.steps(cell).and(walkability.mover.headings());
            self.cell_search.expand((cell, cost), steps, u64::MAX, step_cost, estimate);
        }
        let mut cells: Vec<_> = self.cell_search.path_to_source(end).collect();
        cells.reverse();
        Ok(Path::from_cells(cells, grid))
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
