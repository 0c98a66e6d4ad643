//! A best-first search from cell to cell, for steps of any cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::heading::{Heading, Headings};
use crate::grid::{Grid, reading_index};
use crate::math::Cell;

/// A mark holds a cost above the heading back toward a source, or above `SOURCE`.
const BACK_BITS: u32 = 4;
const SOURCE: u64 = 8;
const UNREACHED: u64 = u64::MAX;

#[derive(Clone, Debug, Default)]
pub(crate) struct Wave {
    marks: Vec<u64>,
    /// The cells that have a mark, so that a short search is quick to forget.
    marked: Vec<Cell>,
    /// A cost with its estimate, the estimate, and the cell.
    open: BinaryHeap<Reverse<(u64, u32, u16, u16)>>,
    width: u32,
    height: u32,
}

impl Wave {
    pub fn reset(&mut self, grid: &Grid) {
        for cell in self.marked.drain(..) {
            self.marks[cell.y as usize * self.width as usize + cell.x as usize] = UNREACHED;
        }
        (self.width, self.height) = (grid.width(), grid.height());
        self.marks.resize((self.width * self.height) as usize, UNREACHED);
        self.open.clear();
    }

    pub fn add_source(&mut self, cell: Cell, cost: u64) {
        self.offer(cell, cost, SOURCE, 0);
    }

    /// The most promising cell that has not been taken yet, with its final cost.
    #[inline]
    pub fn take(&mut self) -> Option<(Cell, u64)> {
        loop {
            let Reverse((total, estimate, y, x)) = self.open.pop()?;
            let (cell, cost) = (Cell::new(x.into(), y.into()), total - u64::from(estimate));
            if self.cost(cell) == Some(cost) {
                return Some((cell, cost));
            }
        }
    }

    /// Offers a taken cell's neighbours, unless their cost and estimate would exceed `limit`.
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
                self.offer(to, cost, heading.opposite().index() as u64, estimate);
            }
        }
    }

    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u64> {
        self.mark(cell).map(|mark| mark >> BACK_BITS)
    }

    /// The neighbour through which the cell was reached.
    #[inline]
    pub fn back(&self, cell: Cell) -> Option<Cell> {
        let mark = self.mark(cell).filter(|mark| mark & SOURCE == 0)?;
        Some(Heading::new(mark as usize % 8).walk(cell, 1))
    }

    /// The cell, the one through which it was reached, and so on to a source.
    pub fn way_back(&self, from: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), |&cell| self.back(cell))
    }

    pub fn reached(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.marked.iter().filter_map(|&cell| Some((cell, self.cost(cell)?)))
    }

    #[inline]
    fn mark(&self, cell: Cell) -> Option<u64> {
        Some(self.marks[reading_index(cell, self.width, self.height)?])
            .filter(|&mark| mark != UNREACHED)
    }

    #[inline]
    fn offer(&mut self, cell: Cell, cost: u64, back: u64, estimate: u32) {
        let mark = &mut self.marks[cell.y as usize * self.width as usize + cell.x as usize];
        if cost < *mark >> BACK_BITS {
            if std::mem::replace(mark, cost << BACK_BITS | back) == UNREACHED {
                self.marked.push(cell);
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
