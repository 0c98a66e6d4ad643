//! Of several cheapest paths, finds the one that plain A* would, from the cells' costs alone.
//!
//! Plain A* expands cells in the order of cost plus estimate, and a cell's parent is the first to
//! reach it at its final cost. Call the cells with one value of cost plus estimate a plateau. A*
//! enters a plateau at the cell with the least estimate, and goes on from there depth first. So the
//! path can be traced back from the goal, one plateau at a time.

use super::area::Area;
use super::cost_map::CostMap;
use super::heading::Heading;
use super::walkability::Walkability;
use crate::grid::Grid;
use crate::math::Cell;

#[derive(Default)]
pub(super) struct TieBreaking {
    /// The cells of the present plateau that lead to one of `ends`. Each has its plateau's value.
    marks: CostMap,
    ends: Vec<Cell>,
    stack: Vec<Cell>,
}

/// A finished search. It has the right cost for every cell that lies on a cheapest path.
struct Solved<'a> {
    grid: &'a Grid,
    walkability: &'a Walkability,
    costs: &'a CostMap,
    goal_area: Area,
}

impl TieBreaking {
    /// The path from the start, where the cost is 0, to the nearest goal.
    pub fn trace(
        &mut self,
        grid: &Grid,
        walkability: &Walkability,
        costs: &CostMap,
        goals: &[Cell],
    ) -> Vec<Cell> {
        let solved = Solved { grid, walkability, costs, goal_area: Area::around(goals) };
        let mut path = Vec::new();
        self.marks.reset(grid.area());
        self.keep_lowest(&solved, goals.iter().copied());
        while let Some(&end) = self.ends.first() {
            let plateau = solved.total(end);
            let (entrance, first) = (self.mark_plateau(&solved, plateau), path.len());
            path.extend(std::iter::successors(Some(entrance), |&cell| {
                let is_marked = |&next: &Cell| self.marks.raw(walkability.index(next)) == plateau;
                let onward =
                    || solved.children(cell).filter(is_marked).min_by_key(|&it| solved.rank(it));
                if self.ends.contains(&cell) { None } else { onward() }
            }));
            path[first..].reverse();
            self.keep_lowest(&solved, solved.parents(entrance));
        }
        path.reverse();
        path
    }

    /// Sets `ends` to those of the cells that lie on the lowest plateau.
    fn keep_lowest(&mut self, solved: &Solved<'_>, cells: impl Iterator<Item = Cell>) {
        self.ends.clear();
        self.ends.extend(cells);
        let lowest = self.ends.iter().map(|&cell| solved.total(cell)).min();
        self.ends.retain(|&cell| Some(solved.total(cell)) == lowest);
    }

    /// Marks the plateau backward from `ends`, and returns the cell at which A* would enter that part.
    fn mark_plateau(&mut self, solved: &Solved<'_>, plateau: u64) -> Cell {
        let mut entrance = None::<((u32, Cell), Cell)>;
        self.stack.clone_from(&self.ends);
        self.ends.iter().for_each(|&end| self.marks.set(solved.walkability.index(end), plateau));
        while let Some(cell) = self.stack.pop() {
            let rank = solved.rank(cell);
            if entrance.is_some_and(|(best, _)| best < rank) {
                continue;
            }
            let mut is_entrance = solved.cost(cell) == 0;
            for parent in solved.parents(cell) {
                let index = solved.walkability.index(parent);
                if solved.total(parent) < plateau {
                    is_entrance = true;
                } else if self.marks.raw(index) != plateau {
                    self.marks.set(index, plateau);
                    self.stack.push(parent);
                }
            }
            entrance = if is_entrance { Some((rank, cell)) } else { entrance };
        }
        entrance.expect("every path comes from the start").1
    }
}

impl Solved<'_> {
    #[inline]
    fn cost(&self, cell: Cell) -> u64 {
        self.costs.raw(self.walkability.index(cell))
    }

    /// The estimate, and then the cell in reading order.
    #[inline]
    fn rank(&self, cell: Cell) -> (u32, Cell) {
        let (across, down) = self.goal_area.distance_to(cell);
        (self.walkability.mover.ideal_cost(across, down), cell)
    }

    /// Cost plus estimate.
    #[inline]
    fn total(&self, cell: Cell) -> u64 {
        self.cost(cell).saturating_add(self.rank(cell).0.into())
    }

    #[inline]
    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = (Heading, Cell)> {
        let steps = self.walkability.steps(cell).and(self.walkability.mover.headings());
        steps.iter().map(move |heading| (heading, heading.walk(cell, 1)))
    }

    /// The neighbours from which the cell is reached at its cost.
    #[inline]
    fn parents(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (cost, floor) = (self.cost(cell), u32::from(self.grid.cost(cell).unwrap_or(0)));
        self.neighbors(cell).filter_map(move |(heading, before)| {
            let step = floor * self.walkability.mover.step_cost(heading);
            (cost.checked_sub(step.into()) == Some(self.cost(before))).then_some(before)
        })
    }

    #[inline]
    fn children(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.neighbors(cell).filter_map(move |(heading, next)| {
            let step = self.walkability.mover.cost_of_entering(self.grid, next, heading);
            (self.cost(cell) + u64::from(step) == self.cost(next)).then_some(next)
        })
    }
}
