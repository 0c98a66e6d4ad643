//! The classic A*, one expansion at a time.
//!
//! The textbook form keeps a list, puts new cells at its front and sorts it stably by F. A heap
//! closes cells in the very same order if ties go by a *rank*: a new cell ranks before all others,
//! and an improved one after all others, since it comes down from a higher F.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Path;
use crate::error::Error;
use crate::grid::{Grid, reading_index};
use crate::math::{Cell, Direction};

/// Ranks count down and up from here. Each cell takes at most four, which leaves room to spare.
const MIDDLE_RANK: u32 = 1 << 31;

/// How far a search has come.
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
    /// The cost of the best way from the start that is known so far.
    pub g: u32,
    /// The Manhattan distance to the goal.
    pub h: u32,
    /// The cell before this one on that way; `None` for the start.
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
    /// The search that last wrote this node, so that a new search need not clear any.
    stamp: u32,
    g: u32,
    rank: u32,
    toward_parent: Option<Direction>,
    closed: bool,
}

/// An entry is stale once its cell has taken another rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct OpenEntry {
    /// F in the upper half and the rank in the lower.
    order: u64,
    index: u32,
}

impl OpenEntry {
    fn new(f: u32, rank: u32, index: usize) -> Self {
        Self { order: u64::from(f) << 32 | u64::from(rank), index: index as u32 }
    }

    fn is_current(&self, nodes: &[Node]) -> bool {
        nodes[self.index as usize].rank == self.order as u32
    }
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
/// assert_eq!(path.cost, 5);
///
/// // Or a cell at a time:
/// search.begin(&grid, start, goal)?;
/// while search.step(&grid) == SearchStatus::Searching {}
/// assert_eq!(search.closed().len(), 7);
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AStar {
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<OpenEntry>>,
    closed: Vec<Cell>,
    stamp: u32,
    width: u32,
    height: u32,
    goal: Cell,
    lowest_rank: u32,
    highest_rank: u32,
    status: SearchStatus,
}

impl AStar {
    /// A search that has not begun. It allocates when it first does.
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
        grid.require_floor(start)?;
        (self.width, self.height, self.goal) = (grid.width(), grid.height(), goal);
        self.stamp = self.stamp.checked_add(1).unwrap_or_else(|| {
            self.nodes.clear();
            1
        });
        let area = (self.width * self.height) as usize;
        self.nodes.resize(area.max(self.nodes.len()), Node::default());
        self.open.clear();
        self.closed.clear();
        (self.lowest_rank, self.highest_rank) = (MIDDLE_RANK, MIDDLE_RANK);
        self.status = SearchStatus::Searching;
        self.open_cell(start, index, 0, None, MIDDLE_RANK);
        Ok(())
    }

    /// Closes the best open cell and opens its neighbours. After the end it does nothing.
    ///
    /// Pass the grid that the search began on; on another the path may not be the cheapest.
    pub fn step(&mut self, grid: &Grid) -> SearchStatus {
        if self.status == SearchStatus::Searching
            && let Some(Reverse(best)) = self.open.pop()
        {
            let cell = self.cell_at(best.index);
            let node = &mut self.nodes[best.index as usize];
            node.closed = true;
            let g = node.g;
            self.closed.push(cell);
            if cell == self.goal {
                self.status = SearchStatus::Found;
            } else {
                self.expand(grid, cell, g);
                while self.open.peek().is_some_and(|entry| !entry.0.is_current(&self.nodes)) {
                    self.open.pop();
                }
                if self.open.is_empty() {
                    self.status = SearchStatus::Unreachable;
                }
            }
        }
        self.status
    }

    /// How far the search has come.
    pub fn status(&self) -> SearchStatus {
        self.status
    }

    /// The closed cells, in the order in which they were closed.
    pub fn closed(&self) -> &[Cell] {
        &self.closed
    }

    /// The open cells, the next one to be closed first.
    pub fn open(&self) -> Vec<Cell> {
        let mut entries: Vec<_> = self.open.iter().map(|entry| entry.0).collect();
        entries.retain(|entry| entry.is_current(&self.nodes));
        entries.sort_unstable();
        entries.iter().map(|entry| self.cell_at(entry.index)).collect()
    }

    /// What the search knows about a cell, if it has opened it.
    pub fn node(&self, cell: Cell) -> Option<SearchNode> {
        let node = self.nodes[reading_index(cell, self.width, self.height)?];
        (node.stamp == self.stamp).then(|| SearchNode {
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
        Some(Path { cells, cost })
    }

    /// The goal, its parent, and so on to the start.
    pub(crate) fn back_from_goal(&self) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(self.goal), |&cell| self.node(cell)?.parent)
    }

    fn expand(&mut self, grid: &Grid, from: Cell, g_so_far: u32) {
        let mut improved = [None; 4];
        for (direction, improvement) in Direction::ALL.into_iter().zip(&mut improved) {
            let cell = from.step(direction);
            let (Some(index), Some(cost)) =
                (reading_index(cell, self.width, self.height), grid.cost(cell))
            else {
                continue;
            };
            // The dearest path, `MAX_COST` in every cell of the largest grid, fits a `u32` twice.
            let g = g_so_far + u32::from(cost);
            let known = self.nodes[index];
            if known.stamp != self.stamp {
                self.lowest_rank -= 1;
                self.open_cell(cell, index, g, Some(direction.opposite()), self.lowest_rank);
            } else if !known.closed && g < known.g {
                let earlier =
                    OpenEntry::new(known.g + cell.manhattan(self.goal), known.rank, index);
                *improvement = Some((earlier, g, direction));
            }
        }
        // Cells improved together keep the order that they had.
        improved.sort_unstable_by_key(|improvement| improvement.map(|(earlier, ..)| earlier));
        for (OpenEntry { index, .. }, g, direction) in improved.into_iter().flatten() {
            self.highest_rank += 1;
            let back = Some(direction.opposite());
            self.open_cell(from.step(direction), index as usize, g, back, self.highest_rank);
        }
    }

    fn open_cell(&mut self, cell: Cell, index: usize, g: u32, back: Option<Direction>, rank: u32) {
        self.nodes[index] = Node { stamp: self.stamp, g, rank, toward_parent: back, closed: false };
        self.open.push(Reverse(OpenEntry::new(g + cell.manhattan(self.goal), rank, index)));
    }

    fn cell_at(&self, index: u32) -> Cell {
        Cell::new((index % self.width) as i32, (index / self.width) as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_after_the_stamps_run_out_sees_no_old_nodes() {
        let grid = Grid::new(5, 1).unwrap();
        let mut search = AStar::new();
        search.find(&grid, Cell::new(0, 0), Cell::new(4, 0)).unwrap();
        search.stamp = u32::MAX;
        let path = search.find(&grid, Cell::new(4, 0), Cell::new(1, 0)).unwrap();
        assert_eq!(path.unwrap().cost, 3);
        assert_eq!(search.node(Cell::new(0, 0)), None);
    }
}
