//! Distances in four-way steps, worked out only as far as they are asked for.

use watchkeep::{Cell, Direction, Grid};

const UNREACHED: u32 = u32::MAX;

pub(super) struct Steps<'g> {
    grid: &'g Grid,
    distances: Vec<u32>,
    /// The nearest first. Those before `expanded` have had their neighbours reached.
    reached: Vec<Cell>,
    expanded: usize,
}

impl<'g> Steps<'g> {
    pub fn new(grid: &'g Grid) -> Self {
        let distances = vec![UNREACHED; (grid.width() * grid.height()) as usize];
        Self { grid, distances, reached: Vec::new(), expanded: 0 }
    }

    /// Measures from the nearest of these cells of floor, from now on.
    pub fn start_at(&mut self, sources: impl IntoIterator<Item = Cell>) -> &mut Self {
        while let Some(cell) = self.reached.pop() {
            *self.distance(cell) = UNREACHED;
        }
        self.expanded = 0;
        sources.into_iter().for_each(|cell| self.reach(cell, 0));
        self
    }

    pub fn to(&mut self, cell: Cell) -> u32 {
        while *self.distance(cell) == UNREACHED && self.expand(UNREACHED) {}
        *self.distance(cell)
    }

    /// The cells at most so far away, the nearest first.
    pub fn within(&mut self, limit: u32) -> impl Iterator<Item = (Cell, u32)> {
        while self.expand(limit) {}
        let measured = self.reached.iter().map(|&cell| (cell, self.distances[self.index(cell)]));
        measured.take_while(move |&(_, steps)| steps <= limit)
    }

    /// The first of up, right, down and left that leads nearer to the goal.
    pub fn way(&mut self, from: Cell, goal: Cell) -> Option<Direction> {
        let steps = self.start_at([goal]).to(from);
        Direction::ALL.into_iter().find(|&way| {
            !self.grid.is_wall(from.step(way)) && *self.distance(from.step(way)) < steps
        })
    }

    fn expand(&mut self, limit: u32) -> bool {
        let Some(&cell) = self.reached.get(self.expanded) else { return false };
        let steps = *self.distance(cell);
        if steps < limit {
            self.expanded += 1;
            Direction::ALL.into_iter().for_each(|way| self.reach(cell.step(way), steps + 1));
        }
        steps < limit
    }

    fn reach(&mut self, cell: Cell, steps: u32) {
        if !self.grid.is_wall(cell) && *self.distance(cell) == UNREACHED {
            *self.distance(cell) = steps;
            self.reached.push(cell);
        }
    }

    fn distance(&mut self, cell: Cell) -> &mut u32 {
        let index = self.index(cell);
        &mut self.distances[index]
    }

    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.grid.width() as usize + cell.x as usize
    }
}
