//! One search that serves every agent with the same goal, or the same thing to flee.

use super::Mover;
use super::heading::{Headings, STRAIGHT};
use super::wave::{Rules, Travel, Wave};
use crate::error::{Error, within};
use crate::grid::Grid;
use crate::math::Cell;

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
        let range = within("the range", range.into(), 0.0, f64::INFINITY)?;
        goals.iter().try_for_each(|&goal| grid.require_inside(goal).map(drop))?;
        let (mover, limit) = (self.mover, (range * f64::from(STRAIGHT)) as u64);
        let rules = Rules { grid, mover, travel: Travel::ToSources, limit };
        self.is_fleeing = false;
        self.approach.reset(grid);
        for &goal in goals.iter().filter(|&&goal| mover.fits(grid, goal)) {
            self.approach.add_source(goal, 0);
        }
        while let Some((cell, cost)) = self.approach.take() {
            let steps = Headings::open_from(cell, |cell| mover.fits(grid, cell));
            self.approach.expand((cell, cost), steps, rules, |_| 0);
        }
        Ok(())
    }

    /// Leads away from the threats, as far as `range`, and never onto one.
    ///
    /// It heads for the best refuge, where each step farther from the threats is worth 1.2 steps
    /// of walking. So an agent slips past a threat to open ground rather than cower in a corner.
    ///
    /// # Errors
    /// As for [`DistanceField::toward`].
    pub fn away_from(&mut self, grid: &Grid, threats: &[Cell], range: f32) -> Result<(), Error> {
        self.toward(grid, threats, range)?;
        let Self { mover, approach, escape, is_fleeing } = self;
        let rules = Rules { grid, mover: *mover, travel: Travel::ToSources, limit: u64::MAX };
        let farthest = approach.reached().map(|(_, cost)| cost).max().unwrap_or(0);
        *is_fleeing = true;
        escape.reset(grid);
        for (cell, cost) in approach.reached() {
            escape.add_source(cell, (farthest - cost) * 6 / 5);
        }
        while let Some((cell, cost)) = escape.take() {
            if approach.cost(cell) != Some(0) {
                let steps = Headings::open_from(cell, |cell| mover.fits(grid, cell));
                let in_range = steps.iter().filter(|to| approach.cost(to.walk(cell, 1)).is_some());
                let steps = in_range.map(Headings::only).fold(Headings::NONE, Headings::or);
                escape.expand((cell, cost), steps, rules, |_| 0);
            }
        }
        Ok(())
    }

    /// What the cheapest path from the cell to a goal or a threat costs, if that is within range.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.approach.cost(cell).map(|cost| cost as f64 / f64::from(STRAIGHT))
    }

    /// The cell to step to. There is none on a goal, in a refuge, or out of range.
    pub fn next(&self, cell: Cell) -> Option<Cell> {
        if self.is_fleeing { &self.escape } else { &self.approach }.back(cell)
    }
}
