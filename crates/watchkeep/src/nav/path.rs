//! Paths, and the results of a path search.

use std::f64::consts::SQRT_2;

use super::Mover;
use crate::grid::{Grid, LinkEdge};
use crate::id::LinkId;
use crate::math::Cell;

/// A path between two cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// Every cell from the start to the end, both included.
    pub cells: Vec<Cell>,
    /// The sum of the costs of the cells entered, each times √2 if it is entered diagonally. A link's
    /// cost counts in place of that of the cell that it leads to.
    pub cost: f64,
    /// Each [link](crate::Link) that it takes, with the index of the cell at which it enters that. The
    /// next cell is the link's other end.
    pub links: Vec<(usize, LinkId)>,
}

/// The result of a path search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub enum PathResult {
    /// The cheapest path to the goal.
    Found(Path),
    /// The goal cannot be reached, and this is the cheapest path to a cell that is nearest to it
    /// in a straight line. Only [`PathQuery::or_partial`](super::PathQuery::or_partial) gives it.
    Partial(Path),
    /// No path exists. This is known without a search.
    Unreachable,
    /// A path exists (or a partial one, if requested), but the budget ran out before it was found.
    OutOfBudget,
}

impl PathResult {
    /// The path, whole or partial.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Found(path) | Self::Partial(path) => Some(path),
            Self::Unreachable | Self::OutOfBudget => None,
        }
    }

    /// The path, whole or partial.
    pub fn into_path(self) -> Option<Path> {
        match self {
            Self::Found(path) | Self::Partial(path) => Some(path),
            Self::Unreachable | Self::OutOfBudget => None,
        }
    }
}

impl Path {
    /// Adds up the cost of `cells`, each of which must be a neighbour of the one before.
    pub(super) fn from_cells(cells: Vec<Cell>, grid: &Grid) -> Self {
        let mut sums = [0.0; 2];
        for (from, &to) in cells.iter().zip(cells.iter().skip(1)) {
            sums[usize::from(from.x != to.x && from.y != to.y)] +=
                f64::from(grid.cost(to).unwrap_or(0));
        }
        Self { cells, cost: cost_of(sums[0], sums[1]), links: Vec::new() }
    }

    /// Traces a path from `first`. `next` gives the cell after each, and the link to it if it is not a
    /// step. If the trace `is_backward`, it goes from the path's end to its start.
    pub(super) fn trace(
        first: Cell,
        is_backward: bool,
        grid: &Grid,
        mut next: impl FnMut(Cell) -> Option<(Cell, Option<LinkEdge>)>,
    ) -> Self {
        let (mut legs, mut links, mut leg) = (Vec::new(), Vec::new(), vec![first]);
        while let Some((cell, link)) = next(leg[leg.len() - 1]) {
            if let Some(link) = link {
                legs.push(std::mem::take(&mut leg));
                links.push(link);
            }
            leg.push(cell);
        }
        legs.push(leg);
        if is_backward {
            legs.reverse();
            links.reverse();
            legs.iter_mut().for_each(|leg| leg.reverse());
        }
        Self::from_legs(legs.into_iter().map(|leg| Self::from_cells(leg, grid)), links)
    }

    /// Joins the walks before, between and after some links.
    pub(super) fn from_legs(
        mut legs: impl Iterator<Item = Self>,
        links: impl IntoIterator<Item = LinkEdge>,
    ) -> Self {
        let mut path = legs.next().expect("a path has a first leg");
        for (link, leg) in links.into_iter().zip(legs) {
            path.links.push((path.cells.len() - 1, link.id));
            path.cells.extend(leg.cells);
            path.cost += f64::from(link.cost) + leg.cost;
        }
        path
    }

    /// The cells before its first link, between each two, and after the last.
    pub(crate) fn legs(&self) -> impl Iterator<Item = &[Cell]> {
        let ends = self.links.iter().map(|&(index, _)| index + 1).chain([self.cells.len()]);
        ends.scan(0, |start, end| self.cells.get(std::mem::replace(start, end)..end))
    }

    /// Its cost on this grid, if `cost` was found with every cell costing 1.
    pub(super) fn cost_on(&self, grid: &Grid) -> f64 {
        let links = self.links.iter().filter_map(|&(_, id)| Some(f64::from(grid.link(id)?.cost)));
        self.legs().map(|leg| Self::from_cells(leg.to_vec(), grid).cost).chain(links).sum()
    }

    /// Whether any cell that it enters costs more than 1.
    pub(crate) fn crosses_costly_floor(&self, grid: &Grid) -> bool {
        self.cells[1..].iter().any(|&cell| grid.cost(cell) > Some(1))
    }

    /// Its cells after the first and up to any link, from the last one back, with each diagonal step
    /// made into two.
    pub(crate) fn four_way_in_reverse(&self, grid: &Grid) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.cells.len() * 3 / 2);
        for step in self.legs().next().unwrap_or_default().windows(2).rev() {
            let (from, to) = (step[0], step[1]);
            cells.push(to);
            if from.manhattan(to) == 2 {
                let sides = [Cell::new(to.x, from.y), Cell::new(from.x, to.y)];
                cells.extend(sides.into_iter().min_by_key(|&side| grid.cost(side)));
            }
        }
        cells
    }

    /// Fills in the cells between `bends`, which are listed from the goal back to the start. Each
    /// leg goes diagonally and then straight. Every cell is assumed to cost 1.
    pub(super) fn from_bends(bends: &[Cell], mover: Mover) -> Self {
        let legs = || bends.windows(2).rev().map(|pair| (pair[1], pair[0]));
        let (mut straight, mut diagonal) = (0, 0);
        for (from, to) in legs() {
            let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
            (straight, diagonal) = (straight + across.abs_diff(down), diagonal + across.min(down));
        }
        if !mover.is_diagonal() {
            (straight, diagonal) = (straight + 2 * diagonal, 0);
        }

        let mut cells = Vec::with_capacity((1 + straight + diagonal) as usize);
        cells.extend(bends.last());
        for (from, to) in legs() {
            let (across, down) = ((to.x - from.x).abs(), (to.y - from.y).abs());
            let (x, y, slanted) =
                ((to.x - from.x).signum(), (to.y - from.y).signum(), across.min(down));
            if mover.is_diagonal() {
                cells.extend((1..slanted + 1).map(|i| from.offset(x * i, y * i)));
            } else {
                cells.extend(
                    (1..2 * slanted + 1).map(|i| from.offset(x * ((i + 1) / 2), y * (i / 2))),
                );
            }
            let (bend, rest) = (from.offset(x * slanted, y * slanted), (across - down).abs());
            let (x, y) = if across > down { (x, 0) } else { (0, y) };
            cells.extend((1..rest + 1).map(|i| bend.offset(x * i, y * i)));
        }
        Self { cells, cost: cost_of(straight.into(), diagonal.into()), links: Vec::new() }
    }
}

fn cost_of(straight: f64, diagonal: f64) -> f64 {
    straight + diagonal * SQRT_2
}
