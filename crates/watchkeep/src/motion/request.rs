//! An agent's place in the queue for paths.

use crate::format::record;
use crate::math::Cell;

record! {
    /// An agent has one while it waits for a path. Meanwhile it follows the one that it has, if any.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct PathRequest {
        pub waited_micros: u32 = 1,
        /// It has the shortest path to its destination, and waits for the cheapest.
        pub is_for_cheaper: bool = 2,
    }
}

impl PathRequest {
    /// For a new destination, or a lost path. One who was already waiting keeps its place.
    pub fn renew(request: &mut Option<Self>) {
        request.get_or_insert_default().is_for_cheaper = false;
    }
}

/// A path that a search has found for an agent.
pub(crate) struct FoundPath {
    pub start: Cell,
    /// In four-way steps, the next one last, and without the start.
    pub cells: Vec<Cell>,
    /// What it still waits for, once it has this.
    pub request: Option<PathRequest>,
    /// The layout for which it was found.
    pub layout: u64,
}

impl FoundPath {
    pub fn end(&self) -> Cell {
        self.cells.first().copied().unwrap_or(self.start)
    }

    /// Fits it to an agent who may have moved on since the search began. Returns whether it is on or
    /// beside the path.
    pub fn join(&mut self, here: Cell) -> bool {
        if here != self.start {
            self.cells.push(self.start);
            let Some(join) = self.cells.iter().position(|cell| cell.manhattan(here) <= 1) else {
                return false;
            };
            let passed = self.cells.iter().position(|&cell| cell == here);
            self.cells.truncate(passed.unwrap_or(join + 1));
            self.start = here;
        }
        true
    }
}
