//! A* from cell to cell, with any step costs. With an estimate of 0 it is Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::heading::{Heading, Headings, STRAIGHT};
use crate::grid::{Grid, LinkEdge, row_major_index};
use crate::math::Cell;

/// An entry has a cost in its high bits, and in these the heading to its parent, `SOURCE` or `BY_LINK`.
const PARENT_BITS: u32 = 4;
const SOURCE: u64 = 8;
const BY_LINK: u64 = 9;
const UNREACHED: u64 = u64::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct CellSearch {
    entries: Vec<u64>,
    /// The cells that were reached, so that `reset` need not clear the whole grid.
    touched: Vec<Cell>,
    /// The parents of the cells that were reached by a link.
    link_parents: BTreeMap<Cell, Cell>,
    /// Cost plus estimate, estimate, y and x.
    open: BinaryHeap<Reverse<(u64, u32, u16, u16)>>,
    width: u32,
    height: u32,
}

impl CellSearch {
    pub fn reset(&mut self, grid: &Grid) {
        for cell in self.touched.drain(..) {
            self.entries[cell.y as usize * self.width as usize + cell.x as usize] = UNREACHED;
        }
        (self.width, self.height) = (grid.width(), grid.height());
        self.entries.resize((self.width * self.height) as usize, UNREACHED);
        self.open.clear();
        self.link_parents.clear();
    }

    pub fn add_source(&mut self, cell: Cell, cost: u64) {
        self.relax(cell, cost, SOURCE, 0);
    }

    /// Pops the open cell with the lowest cost plus estimate, and returns it with its final cost.
    #[inline]
    pub fn pop(&mut self) -> Option<(Cell, u64)> {
        loop {
            let Reverse((total, estimate, y, x)) = self.open.pop()?;
            let (cell, cost) = (Cell::new(x.into(), y.into()), total - u64::from(estimate));
            if self.cost(cell) == Some(cost) {
                return Some((cell, cost));
            }
        }
    }

    /// Relaxes the steps from a popped cell, except where cost plus estimate would exceed `limit`.
    #[inline]
    pub fn expand(
        &mut self,
        (from, cost): (Cell, u64),
        steps: Headings,
        limit: u64,
        step_cost: impl Fn(Heading, Cell) -> u32,
        estimate: impl Fn(Cell) -> u32,
    ) {
        for heading in steps.iter() {
            let to = heading.walk(from, 1);
            let (cost, estimate) = (cost + u64::from(step_cost(heading, to)), estimate(to));
            if cost + u64::from(estimate) <= limit {
                self.relax(to, cost, heading.opposite().index() as u64, estimate);
            }
        }
    }

    #[inline]
    /// Relaxes the links from a popped cell, in a search with no estimate.
    pub fn cross_links<'l>(
        &mut self,
        cost: u64,
        links: impl Iterator<Item = &'l LinkEdge>,
        limit: u64,
    ) {
        for link in links {
            let cost = cost + u64::from(link.cost) * u64::from(STRAIGHT);
            if cost <= limit && self.cost(link.to).is_none_or(|known| cost < known) {
                self.relax(link.to, cost, BY_LINK, 0);
                self.link_parents.insert(link.to, link.from);
            }
        }
    }

    pub fn cost(&self, cell: Cell) -> Option<u64> {
        self.entry(cell).map(|entry| entry >> PARENT_BITS)
    }

    /// The cell's parent: the neighbour, or the other end of the link, from which it was reached.
    #[inline]
    pub fn parent(&self, cell: Cell) -> Option<Cell> {
        match self.entry(cell)? % (1 << PARENT_BITS) {
            SOURCE => None,
            BY_LINK => self.link_parents.get(&cell).copied(),
            heading => Some(Heading::new(heading as usize).walk(cell, 1)),
        }
    }

    /// The cell, its parent, and so on to a source.
    pub fn path_to_source(&self, from: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), |&cell| self.parent(cell))
    }

    pub fn reached(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.touched.iter().filter_map(|&cell| Some((cell, self.cost(cell)?)))
    }

    #[inline]
    fn entry(&self, cell: Cell) -> Option<u64> {
        Some(self.entries[row_major_index(cell, self.width, self.height)?])
            .filter(|&entry| entry != UNREACHED)
    }

    #[inline]
    fn relax(&mut self, cell: Cell, cost: u64, back: u64, estimate: u32) {
        let entry = &mut self.entries[cell.y as usize * self.width as usize + cell.x as usize];
        if cost < *entry >> PARENT_BITS {
            if std::mem::replace(entry, cost << PARENT_BITS | back) == UNREACHED {
                self.touched.push(cell);
            }

            self.open.push(Reverse((
                cost + u64::from(estimate),
                estimate,
                cell.y as u16,
                cell.x as u16,
            )));
        }
    }
}
