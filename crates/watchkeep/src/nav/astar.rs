//! The classic A*, one expansion at a time.

use super::Path;
use super::open_list::OpenList;
use crate::error::Error;
use crate::grid::{Grid, row_major_index};
use crate::math::{Cell, Direction};

/// New cells get ranks below this value, and improved cells above it. A cell uses at most four
/// ranks, so they cannot overflow.
const MIDDLE_RANK: u32 = 1 << 31;

/// The state of an [`AStar`] search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchStatus {
    /// Cells are still open.
    Searching,
    /// The goal was closed.
    Found,
    /// No cell is open, and the goal was not among the closed ones.
    #[default]
    Unreachable,
}

/// What a search knows about a cell that it has opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchNode {
    /// The cost of the best known path from the start.
    pub g: u32,
    /// The Manhattan distance to the goal.
    pub h: u32,
    /// The previous cell on that path; `None` for the start.
    pub parent: Option<Cell>,
    /// Whether the cell is closed, which makes `g` and `parent` final.
    pub closed: bool,
}

impl SearchNode {
    /// G + H: the least that a path through this cell can cost.
    pub fn f(&self) -> u32 {
        self.g.saturating_add(self.h)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    /// The number of the search that wrote this node, so a new search need not clear the nodes.
    generation: u32,
    g: u32,
    /// Breaks ties between open cells of equal F: the lowest rank is closed first.
    rank: u32,
    toward_parent: Option<Direction>,
    closed: bool,
}

/// The classic A*: four directions, Manhattan distance, and a fixed order for ties.
///
/// Keep one and reuse it: a later search allocates nothing but its path.
///
/// Neighbours are visited up, right, down, left. Among cells of equal F, newly opened ones are
/// closed first, the newest first; then those whose G was improved, the oldest improvement first.
///
/// ```
/// use watchkeep::{AStar, Cell, Grid, SearchStatus};
///
/// let grid = Grid::from_walls(4, 4, |cell| cell.x == 2 && (1..=2).contains(&cell.y))?;
/// let (start, goal) = (Cell::new(0, 1), Cell::new(3, 1));
///
/// let mut search = AStar::new();
/// let path = search.find(&grid, start, goal)?.expect("there is a way round");
/// assert_eq!(path.cost, 5.0);
///
/// // Or a cell at a time:
/// search.begin(&grid, start, goal)?;
/// while search.step(&grid) == SearchStatus::Searching {}
/// assert_eq!(search.closed().len(), 7);
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias("A*", "a_star"))]
#[derive(Clone, Debug, Default)]
pub struct AStar {
    nodes: Vec<Node>,
    open: OpenList,
    open_count: u32,
    closed: Vec<Cell>,
    generation: u32,
    width: u32,
    height: u32,
    goal: Cell,
    lowest_rank: u32,
    highest_rank: u32,
    status: SearchStatus,
}

impl AStar {
    /// Creates an idle search. Memory is allocated when the first search begins.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cheapest path, or `None` if there is none, as for a goal in a wall.
    ///
    /// # Errors
    /// As for [`AStar::begin`].
    pub fn find(&mut self, grid: &Grid, start: Cell, goal: Cell) -> Result<Option<Path>, Error> {
        self.begin(grid, start, goal)?;
        while self.step(grid) == SearchStatus::Searching {}
        Ok(self.path())
    }

    /// Forgets the last search and opens the start.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`] for either cell, and [`Error::InWall`] for the start.
    pub fn begin(&mut self, grid: &Grid, start: Cell, goal: Cell) -> Result<(), Error> {
        let index = grid.require_inside(start)?;
        grid.require_inside(goal)?;
        grid.require_walkable(start)?;
        (self.width, self.height, self.goal) = (grid.width(), grid.height(), goal);
        self.generation = self.generation.checked_add(1).unwrap_or_else(|| {
            self.nodes.clear();
            1
        });
        let area = (self.width * self.height) as usize;
        self.nodes.resize(area.max(self.nodes.len()), Node::default());
        self.open.reset(start.manhattan(goal));
        self.closed.clear();
        (self.lowest_rank, self.highest_rank, self.open_count) = (MIDDLE_RANK, MIDDLE_RANK, 0);
        self.status = SearchStatus::Searching;
        self.open_cell(start, index, 0, None);
        Ok(())
    }

    /// Closes the best open cell and opens its neighbours. After the end it does nothing.
    ///
    /// Pass the same grid as to [`AStar::begin`], or the path may not be the cheapest.
    pub fn step(&mut self, grid: &Grid) -> SearchStatus {
        self.step_over(|cell| grid.cost(cell))
    }

    /// Allocates its memory for that grid now.
    pub(crate) fn prepare(&mut self, grid: &Grid) {
        self.nodes.resize(grid.area().max(self.nodes.len()), Node::default());
    }

    /// As [`AStar::step`], with each cell's cost from a function.
    pub(crate) fn step_over(&mut self, cost_of: impl Fn(Cell) -> Option<u8>) -> SearchStatus {
        while self.status == SearchStatus::Searching
            && let Some(cell) = self.open.pop()
        {
            let node = &mut self.nodes[cell.y as usize * self.width as usize + cell.x as usize];
            if std::mem::replace(&mut node.closed, true) {
                continue;
            }
            let g = node.g;
            self.closed.push(cell);
            self.open_count -= 1;
            if cell == self.goal {
                self.status = SearchStatus::Found;
            } else {
                self.expand(cost_of, cell, g);
                if self.open_count == 0 {
                    self.status = SearchStatus::Unreachable;
                }
            }
            break;
        }
        self.status
    }

    /// Whether the search is still running, has found the goal, or has failed.
    pub fn status(&self) -> SearchStatus {
        self.status
    }

    /// The closed cells, in the order in which they were closed.
    pub fn closed(&self) -> &[Cell] {
        &self.closed
    }

    /// The open cells, the next one to be closed first.
    pub fn open(&self) -> Vec<Cell> {
        let is_current = |f, cell| self.node(cell).is_some_and(|node| node.f() == f);
        self.open.iter().filter(|&(f, cell)| is_current(f, cell)).map(|(_, cell)| cell).collect()
    }

    /// What the search knows about a cell, if it has opened it.
    pub fn node(&self, cell: Cell) -> Option<SearchNode> {
        let node = self.nodes[row_major_index(cell, self.width, self.height)?];
        (node.generation == self.generation).then(|| SearchNode {
            g: node.g,
            h: cell.manhattan(self.goal),
            parent: node.toward_parent.map(|direction| cell.step(direction)),
            closed: node.closed,
        })
    }

    /// The path, once the goal has been found.
    pub fn path(&self) -> Option<Path> {
        let cost = self.node(self.goal).filter(|goal| goal.closed)?.g;
        let mut cells: Vec<_> = self.back_from_goal().collect();
        cells.reverse();
        Some(Path { cells, cost: cost.into(), links: Vec::new() })
    }

    /// The goal, its parent, and so on to the start.
    pub(crate) fn back_from_goal(&self) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(self.goal), |&cell| self.node(cell)?.parent)
    }

    fn expand(&mut self, cost_of: impl Fn(Cell) -> Option<u8>, from: Cell, g_so_far: u32) {
        // For each improved neighbour: its old F and rank, its index, its new G and its direction.
        let mut improved = [((0, 0), 0, 0, Direction::Up); 4];
        let mut improved_count = 0;
        for direction in Direction::ALL {
            let cell = from.step(direction);
            let (Some(index), Some(cost)) =
                (row_major_index(cell, self.width, self.height), cost_of(cell))
            else {
                continue;
            };
            // No overflow: the costliest path on the largest grid is under `u32::MAX / 2`.
            let g = g_so_far + u32::from(cost);
            let known = self.nodes[index];
            if known.generation != self.generation {
                self.open_cell(cell, index, g, Some(direction.opposite()));
            } else if !known.closed && g < known.g {
                let order = (known.g + cell.manhattan(self.goal), known.rank);
                improved[improved_count] = (order, index, g, direction);
                improved_count += 1;
            }
        }
        // Cells improved together keep the order that they had.
        let improved = &mut improved[..improved_count];
        improved.sort_unstable_by_key(|&(order, ..)| order);
        for &mut (_, index, g, direction) in improved {
            let (cell, node) = (from.step(direction), &mut self.nodes[index]);
            self.highest_rank += 1;
            (node.g, node.rank, node.toward_parent) =
                (g, self.highest_rank, Some(direction.opposite()));
            self.open.bucket(g + cell.manhattan(self.goal)).push_back(cell);
        }
    }

    #[inline]
    fn open_cell(&mut self, cell: Cell, index: usize, g: u32, toward_parent: Option<Direction>) {
        self.lowest_rank -= 1;
        self.open_count += 1;
        let (generation, rank) = (self.generation, self.lowest_rank);
        self.nodes[index] = Node { generation, g, rank, toward_parent, closed: false };
        self.open.bucket(g + cell.manhattan(self.goal)).push_front(cell);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_after_the_generation_overflows_sees_no_old_nodes() {
        let grid = Grid::new(5, 1).unwrap();
        let mut search = AStar::new();
        search.find(&grid, Cell::new(0, 0), Cell::new(4, 0)).unwrap();
        search.generation = u32::MAX;
        let path = search.find(&grid, Cell::new(4, 0), Cell::new(1, 0)).unwrap();
        assert_eq!(path.unwrap().cost, 3.0);
        assert_eq!(search.node(Cell::new(0, 0)), None);
    }
}
