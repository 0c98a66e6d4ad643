//! Dijkstra maps: one search serves all agents that have the same goals or threats.

use super::Mover;
use super::cell_search::CellSearch;
use super::heading::{Headings, STRAIGHT};
use crate::error::Error;
use crate::grid::{Grid, LinkEdge};
use crate::math::{Cell, checked_limit};

/// A Dijkstra map, or flow field: each cell's path cost to the nearest source, and its next step.
///
/// Keep one and refill it when the sources move or the grid changes. The first fill allocates for
/// the whole grid. Later fills take time in proportion to the cells within range.
///
/// ```
/// use watchkeep::{Cell, DistanceField, Grid, Mover};
///
/// let (grid, player, crow) = (Grid::new(9, 1)?, Cell::new(2, 0), Cell::new(5, 0));
/// let mut field = DistanceField::new(Mover::FOUR_WAY);
///
/// field.toward(&grid, &[player], f32::INFINITY)?;
/// assert_eq!((field.distance(crow), field.next(crow)), (Some(3.0), Some(Cell::new(4, 0))));
///
/// field.away_from(&grid, &[player], f32::INFINITY)?;
/// assert_eq!(field.next(crow), Some(Cell::new(6, 0)));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias("Dijkstra map", "flow field"))]
#[derive(Clone, Debug)]
pub struct DistanceField {
    mover: Mover,
    distances: CellSearch,
    flee_map: CellSearch,
    is_fleeing: bool,
}

impl DistanceField {
    /// Creates an empty field.
    pub fn new(mover: Mover) -> Self {
        Self {
            mover,
            distances: CellSearch::default(),
            flee_map: CellSearch::default(),
            is_fleeing: false,
        }
    }

    /// Fills the field with cheapest paths to the nearest goal, up to a path cost of `range`. Goals
    /// on which the mover does not fit are ignored.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`] for a goal, or [`Error::OutOfRange`] for a range below 0 or NaN.
    pub fn toward(&mut self, grid: &Grid, goals: &[Cell], range: f32) -> Result<(), Error> {
        self.fill(grid, goals, range, false)
    }

    /// Fills the field as a flee map, which leads away from the threats and never onto one. It
    /// covers the cells that a threat can reach at a path cost of at most `range`.
    ///
    /// An agent will walk up to 1.2 steps for each step of distance that it gains from the threats.
    /// So it may run past a threat to open ground instead of staying in a corner.
    ///
    /// # Errors
    /// As for [`DistanceField::toward`].
    #[doc(alias = "flee")]
    pub fn away_from(&mut self, grid: &Grid, threats: &[Cell], range: f32) -> Result<(), Error> {
        self.fill(grid, threats, range, true)?;
        let Self { mover, distances, flee_map, is_fleeing: _ } = self;

        let farthest = distances.reached().map(|(_, cost)| cost).max().unwrap_or(0);

        flee_map.reset(grid);
        for (cell, cost) in distances.reached() {
            flee_map.add_source(cell, (farthest - cost) * 6 / 5);
        }
        while let Some((cell, cost)) = flee_map.pop() {
            if distances.cost(cell) != Some(0) {
                let in_range = steps(grid, *mover, cell)
                    .filter(|to| distances.cost(to.walk(cell, 1)).is_some());
                flee_map.expand(
                    (cell, cost),
                    in_range,
                    u64::MAX,
                    |heading, _| mover.cost_of_entering(grid, cell, heading),
                    |_| 0,
                );
                let in_range = links(grid, *mover, cell, false)
                    .filter(|link| distances.cost(link.to).is_some());
                flee_map.cross_links(cost, in_range, u64::MAX);
            }
        }
        Ok(())
    }

    /// The cost of the cheapest path to a goal or from a threat, or `None` out of range.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.distances.cost(cell).map(|cost| cost as f64 / f64::from(STRAIGHT))
    }

    /// The cell to step to, or the other end of the link to take. `None` on a goal, where a fleeing agent should stay, or out of range.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        if self.is_fleeing { &self.flee_map } else { &self.distances }.parent(cell)
    }

    fn fill(
        &mut self,
        grid: &Grid,
        sources: &[Cell],
        range: f32,
        is_fleeing: bool,
    ) -> Result<(), Error> {
        let range = checked_limit("the range", range)?;
        sources.iter().try_for_each(|&source| grid.require_inside(source).map(drop))?;
        let (mover, limit) = (self.mover, (range * f64::from(STRAIGHT)).ceil() as u64);
        self.is_fleeing = is_fleeing;
        self.distances.reset(grid);
        // A large body touches a threat if any of its cells does.
        let more = if is_fleeing { mover.size() - 1 } else { 0 };
        let places = sources
            .iter()
            .flat_map(|&source| grid.cells_between(source.offset(-more, -more), source));
        places
            .filter(|&place| mover.fits(grid, place))
            .for_each(|place| self.distances.add_source(place, 0));
        while let Some(taken) = self.distances.pop() {
            // A step costs what the entered cell does. Threats move outward; agents move inward.
            let step_cost = |heading, to| {
                mover.cost_of_entering(grid, if is_fleeing { to } else { taken.0 }, heading)
            };
            self.distances.expand(taken, steps(grid, mover, taken.0), limit, step_cost, |_| 0);
            self.distances.cross_links(taken.1, links(grid, mover, taken.0, is_fleeing), limit);
        }
        Ok(())
    }
}

/// The links that lead from the cell or, reversed, those that lead to it.
fn links(
    grid: &Grid,
    mover: Mover,
    cell: Cell,
    is_outward: bool,
) -> impl Iterator<Item = &LinkEdge> {
    let edges = grid.link_edges().map(|it| if is_outward { &it.forward } else { &it.backward });
    let links = edges.into_iter().flat_map(move |edges| edges.leaving(cell));
    links.map(|(_, link)| link).filter(move |link| mover.fits(grid, link.to))
}

fn steps(grid: &Grid, mover: Mover, from: Cell) -> Headings {
    Headings::open_from(from, |cell| mover.fits(grid, cell)).and(mover.headings())
}
