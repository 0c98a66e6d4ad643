//! The prepared index: shortest paths over plain floor, for one mover.

mod corners;
mod flood;
mod graph;
mod landmarks;
mod rails;
mod search;
mod survey;

pub(super) use search::Scratch;

use super::Mover;
use super::area::Area;
use super::budget::{Budget, OutOfBudget};
use super::footing::Footing;
use crate::grid::Grid;
use crate::math::Cell;
use graph::Graph;
use landmarks::Landmarks;
use search::Search;

#[derive(Clone)]
pub(super) struct Index {
    pub footing: Footing,
    graph: Graph,
    landmarks: Option<Landmarks>,
}

impl Index {
    pub fn new(grid: &Grid, mover: Mover, with_landmarks: bool) -> Self {
        let footing = Footing::new(grid, mover);
        let landmarks = with_landmarks.then(|| Landmarks::new(&footing));
        let mut index = Self { graph: Graph::new(&footing), landmarks, footing };
        index.copy_distances(index.footing.bounds);
        index
    }

    /// Follows a cell of the grid that has turned from floor to wall, or back.
    pub fn repair(&mut self, grid: &Grid, edited: Cell) {
        let changed = self.footing.update(grid, edited);
        self.graph.repair(&self.footing, changed);
        if let Some(landmarks) = &mut self.landmarks {
            landmarks.open(&self.footing, changed);
        }
        self.copy_distances(changed);
    }

    fn copy_distances(&mut self, area: Area) {
        if let Some(landmarks) = &self.landmarks {
            for index in area.cells().map(|cell| self.footing.index(cell)) {
                self.graph.copy_distances(index, landmarks.at(index));
            }
        }
    }

    /// Whether an opening has put the landmarks out of use until [`Index::settle`] has caught up.
    pub fn is_unsettled(&self) -> bool {
        self.landmarks.as_ref().is_some_and(|landmarks| !landmarks.is_settled())
    }

    pub fn settle(&mut self, cells: usize) {
        if let Some(landmarks) = &mut self.landmarks {
            landmarks
                .settle(&self.footing, cells, |index, now| self.graph.copy_distances(index, now));
        }
    }

    /// Leaves the bends of a shortest path to the nearest goal in `scratch`.
    pub fn search(
        &self,
        start: Cell,
        goals: &[Cell],
        budget: &mut Budget,
        scratch: &mut Scratch,
    ) -> Result<(), OutOfBudget> {
        // Landmarks bear the marks of past edits, which must not decide whether a budget lasts.
        let landmarks =
            self.landmarks.as_ref().filter(|all| all.is_settled() && !budget.is_limited());
        let bound = landmarks.map(|landmarks| landmarks.toward(&self.footing, goals));
        Search::new(&self.graph, &self.footing, goals, bound, scratch).run(start, budget)
    }
}
