//! A precomputed index for one mover's paths. Its graph ignores terrain costs.

mod bit_rows;
mod corners;
mod dijkstra;
mod graph;
mod landmark_placement;
mod landmarks;
mod link_heuristic;
mod search;
mod weighted;

pub(super) use search::{Admission, Scratch};
pub(super) use weighted::WeightedSearch;

use super::Path;
use super::area::Area;
use super::budget::{Budget, OutOfBudget};
use super::walkability::{Walkability, is_link_end};
use crate::grid::Grid;
use crate::math::Cell;
use graph::Graph;
use landmarks::Landmarks;
use search::Search;

/// The landmarks are stale once the cost of more than one cell in this many has risen.
const STALE_COSTS_DIVISOR: usize = 256;

#[derive(Clone)]
pub(super) struct Index {
    pub walkability: Walkability,
    graph: Graph,
    landmarks: Option<Landmarks>,
    /// Landmarks that are measured with the costs, if the floor had any.
    weighted_landmarks: Option<Landmarks>,
    /// How many edits have raised a cost above what the landmarks know.
    raised_costs: usize,
}

impl Index {
    pub fn new(walkability: Walkability, with_landmarks: bool) -> Self {
        let landmarks = with_landmarks.then(|| Landmarks::new(&walkability, Vec::new()));
        let mut index = Self {
            graph: Graph::new(&walkability),
            landmarks,
            weighted_landmarks: None,
            raised_costs: 0,
            walkability,
        };
        index.copy_distances(index.walkability.bounds);
        index
    }

    /// Updates the index after a cell has changed from floor to wall, or back.
    pub fn repair(&mut self, grid: &Grid, edited: Cell) {
        let changed = self.walkability.update(grid, edited);
        self.graph.repair(&self.walkability, changed);
        for landmarks in self.landmarks.iter_mut().chain(&mut self.weighted_landmarks) {
            landmarks.open(&self.walkability, changed);
        }
        self.copy_distances(changed);
    }

    /// Follows a change to the grid's links.
    pub fn update_links(&mut self, grid: &Grid) {
        let after = grid.link_edges().map(|edges| edges.forward.clone()).unwrap_or_default();
        let before = std::mem::replace(&mut self.walkability.links, after);
        let after = &self.walkability.links;
        let changed = [(&before, after), (after, &before)]
            .map(|(one, other)| one.iter().filter(|edge| other.binary_search(edge).is_err()));
        let ends =
            Vec::from_iter(changed.into_iter().flatten().flat_map(|edge| [edge.from, edge.to]));
        self.landmarks
            .iter_mut()
            .chain(&mut self.weighted_landmarks)
            .for_each(|it| it.add_links(&self.walkability));
        for cell in ends {
            let fits = self.walkability.fits(cell);
            if (fits && is_link_end(grid, cell)) != self.walkability.is_portal(cell) {
                self.set(cell, fits, !self.walkability.is_portal(cell));
                self.copy_distances(Area::of(cell));
            }
        }
    }

    /// Changes one cell. If the index has landmarks, `fits` must stay as it is.
    pub fn set(&mut self, cell: Cell, fits: bool, is_portal: bool) {
        let changed = self.walkability.set(cell, fits, is_portal);
        self.graph.repair(&self.walkability, changed);
    }

    /// Measures new landmarks with the grid's costs, if it has landmarks at all.
    pub fn measure_costs(&mut self, grid: &Grid) {
        // A wall's cost is lowered when it becomes floor.
        let costs = || grid.cells().map(|cell| grid.cost(cell).unwrap_or(Grid::MAX_COST)).collect();
        self.weighted_landmarks =
            self.landmarks.is_some().then(|| Landmarks::new(&self.walkability, costs()));
        self.raised_costs = 0;
    }

    /// Updates the landmarks after a cell has become floor of that cost.
    pub fn set_cost(&mut self, cell: Cell, cost: u8) {
        if let Some(landmarks) = self.weighted_landmarks.as_mut().or(self.landmarks.as_mut()) {
            self.raised_costs += usize::from(landmarks.set_cost(&self.walkability, cell, cost));
        }
    }

    pub fn has_weighted_landmarks(&self) -> bool {
        self.weighted_landmarks.as_ref().is_some_and(Landmarks::is_up_to_date)
    }

    /// Whether so many costs have risen that [`Index::measure_costs`] would speed up searches.
    pub fn has_stale_costs(&self) -> bool {
        self.raised_costs > self.walkability.all_steps().len() / STALE_COSTS_DIVISOR
    }

    /// Leaves the cells' costs in `search`, if it has usable landmarks. Returns the cells expanded.
    pub fn search_weighted(
        &self,
        grid: &Grid,
        start: Cell,
        goals: &[Cell],
        search: &mut WeightedSearch,
    ) -> Option<u64> {
        let mut budget = Budget::new(None);
        search
            .run_with_landmarks::<false>(
                (grid, &self.walkability, self.best_landmarks()?),
                start,
                goals,
                &mut budget,
            )
            .ok()?;
        Some(budget.spent())
    }

    /// The cheapest path to the nearest goal, on costly floor with links.
    pub fn search_weighted_with_links(
        &self,
        grid: &Grid,
        start: Cell,
        goals: &[Cell],
        budget: &mut Budget,
        search: &mut WeightedSearch,
    ) -> Result<Path, OutOfBudget> {
        let landmarks = self.best_landmarks().filter(|_| !budget.is_limited());
        search.run_with_links((grid, &self.walkability, landmarks), start, goals, budget)
    }

    fn best_landmarks(&self) -> Option<&Landmarks> {
        self.weighted_landmarks.iter().chain(&self.landmarks).find(|it| it.is_up_to_date())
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
        self.landmarks.iter().chain(&self.weighted_landmarks).any(|it| !it.is_up_to_date())
    }

    pub fn update_landmarks(&mut self, cells: usize) {
        if let Some(landmarks) = &mut self.landmarks {
            landmarks.propagate(&self.walkability, cells, |index, now| {
                self.graph.copy_distances(index, now)
            });
        }
        if let Some(landmarks) = &mut self.weighted_landmarks {
            landmarks.propagate(&self.walkability, cells, |_, _| {});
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
        let mut search = Search::new(self, goals, landmarks, None, scratch);
        search.begin(start, goals, budget);
        search.run(start, budget)
    }

    /// As [`Index::search`] with one goal and no landmarks. It goes on from where it ran out of budget,
    /// unless it `is_new`.
    pub fn resume(
        &self,
        is_new: bool,
        [start, goal]: [Cell; 2],
        admission: Admission<'_>,
        budget: &mut Budget,
        scratch: &mut Scratch,
    ) -> Result<(), OutOfBudget> {
        let mut search = Search::new(self, &[goal], None, Some(admission), scratch);
        if is_new {
            search.begin(start, &[goal], budget);
        }
        search.run(start, budget)
    }

    /// Allocates the buffers of a search now.
    pub fn prepare(&self, scratch: &mut Scratch) {
        scratch.fit(&self.graph);
    }
}
