//! A precomputed index for one mover's shortest paths. It ignores terrain costs.

mod bit_rows;
mod corners;
mod dijkstra;
mod graph;
mod landmark_placement;
mod landmarks;
mod search;

pub(super) use search::Scratch;

use super::Mover;
use super::area::Area;
use super::budget::{Budget, OutOfBudget};
use super::walkability::Walkability;
use crate::grid::Grid;
use crate::math::Cell;
use graph::Graph;
use landmarks::Landmarks;
use search::Search;

#[derive(Clone)]
pub(super) struct Index {
    pub walkability: Walkability,
    graph: Graph,
    landmarks: Option<Landmarks>,
}

impl Index {
    pub fn new(grid: &Grid, mover: Mover, with_landmarks: bool) -> Self {
        let walkability = Walkability::new(grid, mover);
        let landmarks = with_landmarks.then(|| Landmarks::new(&walkability));
        let mut index = Self { graph: Graph::new(&walkability), landmarks, walkability };
        index.copy_distances(index.walkability.bounds);
        index
    }

    /// Updates the index after a cell has changed from floor to wall, or back.
    pub fn repair(&mut self, grid: &Grid, edited: Cell) {
        let changed = self.walkability.update(grid, edited);
        self.graph.repair(&self.walkability, changed);
        if let Some(landmarks) = &mut self.landmarks {
            landmarks.open(&self.walkability, changed);
        }
        self.copy_distances(changed);
    }

    fn copy_distances(&mut self, area: Area) {
        if let Some(landmarks) = &self.landmarks {
            for index in area.cells().map(|cell| self.walkability.index(cell)) {
                self.graph.copy_distances(index, landmarks.at(index));
            }
        }
    }

    /// Whether the landmarks are unusable until [`Index::update_landmarks`] has finished.
    pub fn has_dirty_landmarks(&self) -> bool {
        self.landmarks.as_ref().is_some_and(|landmarks| !landmarks.is_up_to_date())
    }

    pub fn update_landmarks(&mut self, cells: usize) {
        if let Some(landmarks) = &mut self.landmarks {
            landmarks.propagate(&self.walkability, cells, |index, now| {
                self.graph.copy_distances(index, now)
            });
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
        // Landmarks depend on past edits, and those must not decide whether a budget runs out.
        let landmarks =
            self.landmarks.as_ref().filter(|all| all.is_up_to_date() && !budget.is_limited());
        let heuristic = landmarks.map(|landmarks| landmarks.heuristic(&self.walkability, goals));
        Search::new(&self.graph, &self.walkability, goals, heuristic, scratch).run(start, budget)
    }
}
