//! One search that serves every agent with the same goal, or the same thing to flee.

use super::Mover;
use super::heading::{Headings, STRAIGHT};
use super::wave::Wave;
use crate::error::Error;
use crate::grid::Grid;
use crate::math::{Cell, generous};

/// The cost from each cell to the nearest of some sources, and the step to take from there.
///
/// Keep one and refill it when the sources move or the grid changes. The first fill allocates for
/// the whole grid; after that a fill costs the cells within its range.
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
#[derive(Clone, Debug)]
pub struct DistanceField {
    mover: Mover,
    approach: Wave,
    escape: Wave,
    is_fleeing: bool,
}

impl DistanceField {
    /// A field that reaches no cell.
    pub fn new(mover: Mover) -> Self {
        Self { mover, approach: Wave::default(), escape: Wave::default(), is_fleeing: false }
    }

    /// Leads to the nearest goal by a cheapest path, from every cell whose cost is at most `range`.
    /// A goal on which the mover does not fit is passed over.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`] for a goal, or [`Error::OutOfRange`] for a range below 0 or NaN.
    pub fn toward(&mut self, grid: &Grid, goals: &[Cell], range: f32) -> Result<(), Error> {
        self.fill(grid, goals, range, false)
    }

    /// Leads away from the threats, and never onto one. It covers the cells that a threat could walk
    /// to at a cost of `range`.
    ///
    /// It heads for the best refuge, where each step farther from the threats is worth 1.2 steps
    /// of walking. So an agent slips past a threat to open ground rather than cower in a corner.
    ///
    /// # Errors
    /// As for [`DistanceField::toward`].
    pub fn away_from(&mut self, grid: &Grid, threats: &[Cell], range: f32) -> Result<(), Error> {
        self.fill(grid, threats, range, true)?;
        let Self { mover, approach, escape, is_fleeing: _ } = self;

        let farthest = approach.reached().map(|(_, cost)| cost).max().unwrap_or(0);

        escape.reset(grid);
        for (cell, cost) in approach.reached() {
            escape.add_source(cell, (farthest - cost) * 6 / 5);
        }
        while let Some((cell, cost)) = escape.take() {
            if approach.cost(cell) != Some(0) {
                let in_range = steps(grid, *mover, cell)
                    .filter(|to| approach.cost(to.walk(cell, 1)).is_some());
                escape.expand(
                    (cell, cost),
                    in_range,
                    u64::MAX,
                    |heading, _| mover.cost_of_entering(grid, cell, heading),
                    |_| 0,
                );
            }
        }
        Ok(())
    }

    /// What the cheapest path to a goal, or from a threat, costs, if that is within range.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.approach.cost(cell).map(|cost| cost as f64 / f64::from(STRAIGHT))
    }

    /// The cell to step to. There is none on a goal, in a refuge, or out of range.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        if self.is_fleeing { &self.escape } else { &self.approach }.back(cell)
    }

    fn fill(
        &mut self,
        grid: &Grid,
        sources: &[Cell],
        range: f32,
        is_fleeing: bool,
    ) -> Result<(), Error> {
        let range = generous("the range", range)?;
        sources.iter().try_for_each(|&source| grid.require_inside(source).map(drop))?;
        let (mover, limit) = (self.mover, (range * f64::from(STRAIGHT)).ceil() as u64);
        self.is_fleeing = is_fleeing;
        self.approach.reset(grid);
        // A wide body meets a threat with any of its cells.
        let more = if is_fleeing { mover.size() - 1 } else { 0 };
        let places = sources
            .iter()
            .flat_map(|&source| grid.cells_between(source.offset(-more, -more), source));
        places
            .filter(|&place| mover.fits(grid, place))
            .for_each(|place| self.approach.add_source(place, 0));
        while let Some(taken) = self.approach.take() {
            // Agents walk against the wave to a goal, but a threat walks with it.
            let step_cost = |heading, to| {
                mover.cost_of_entering(grid, if is_fleeing { to } else { taken.0 }, heading)
            };
            self.approach.expand(taken, steps(grid, mover, taken.0), limit, step_cost, |_| 0);
        }
        Ok(())
    }
}

fn steps(grid: &Grid, mover: Mover, from: Cell) -> Headings {
    Headings::open_from(from, |cell| mover.fits(grid, cell)).and(mover.headings())
}
