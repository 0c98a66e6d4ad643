//! Distances in four-way steps and two-way links, worked out only as far as they are asked for.

use std::collections::BTreeMap;

use watchkeep::{Cell, Direction, Grid};

const UNREACHED: u32 = u32::MAX;

pub(super) struct Steps<'g> {
    grid: &'g Grid,
    /// The cells that links join each cell to.
    links: BTreeMap<Cell, Vec<Cell>>,
    distances: Vec<u32>,
    /// The nearest first. Those before `expanded` have had their neighbours reached.
    reached: Vec<Cell>,
    expanded: usize,
}

impl<'g> Steps<'g> {
    pub fn new(grid: &'g Grid) -> Self {
        let distances = vec![UNREACHED; (grid.width() * grid.height()) as usize];
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for [(_, one), (_, other)] in grid.links().map(|(_, link)| link.ends()) {
            links.entry(one).or_default().push(other);
            links.entry(other).or_default().push(one);
        }
        Self { grid, links, distances, reached: Vec::new(), expanded: 0 }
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

    /// The first of up, right, down, left and the links that leads nearer to the goal.
    pub fn next(&mut self, from: Cell, goal: Cell) -> Option<Cell> {
        let steps = self.start_at([goal]).to(from);
        self.neighbors(from).find(|&cell| !self.grid.is_wall(cell) && *self.distance(cell) < steps)
    }

    /// The cells of floor that are one step away.
    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.neighbors(cell).filter(|&next| !self.grid.is_wall(next))
    }

    fn neighbors(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        Direction::ALL
            .map(|way| cell.step(way))
            .into_iter()
            .chain(self.links.get(&cell).cloned().unwrap_or_default())
    }

    fn expand(&mut self, limit: u32) -> bool {
        let Some(&cell) = self.reached.get(self.expanded) else { return false };
        let steps = *self.distance(cell);
        if steps < limit {
            self.expanded += 1;
            self.neighbors(cell).for_each(|next| self.reach(next, steps + 1));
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
