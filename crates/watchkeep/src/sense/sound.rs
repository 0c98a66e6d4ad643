//! Sound that travels round walls.

use crate::error::{Error, within};
use crate::grid::Grid;
use crate::math::{Cell, ONE};
use crate::nav::{CellSearch, Headings, Mover, STRAIGHT};

/// Sound propagation: how far one sound travels to reach each cell, and by which path.
///
/// Sound goes where an eight-way walker could, whatever the floor costs. So it passes curtains,
/// but neither glass nor the gap between diagonal walls. Keep one and reuse it: after the first
/// sound, each costs the cells within its range.
///
/// ```
/// use watchkeep::{Cell, Grid, SoundField};
///
/// let grid = Grid::from_walls(3, 4, |cell| cell.x == 1 && cell.y < 3)?;
/// let (creak, ear) = (Cell::new(0, 0), Cell::new(2, 0));
///
/// let mut sound = SoundField::new();
/// sound.spread(&grid, creak, 9.0, |_| 0)?;
/// assert_eq!(sound.distance(ear), Some(8.0));
/// assert_eq!(sound.comes_from(ear), Some(Cell::new(2, 1)));
/// assert_eq!(sound.seems_at(&grid, ear), Some(Cell::new(1, 3)));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias("sound propagation", "hearing"))]
#[derive(Clone, Debug, Default)]
pub struct SoundField(CellSearch);

impl SoundField {
    /// A field with no sound in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spreads a sound up to `range` cells, in place of the last one. Entering a cell adds its
    /// `muffling` to the distance. A sound in a wall is heard on the floor beside it.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`], or [`Error::OutOfRange`] for a range below 0 or NaN.
    pub fn spread(
        &mut self,
        grid: &Grid,
        from: Cell,
        range: f32,
        muffling: impl Fn(Cell) -> u8,
    ) -> Result<(), Error> {
        let range = within("the range", range.into(), 0.0, f64::INFINITY)?;
        grid.require_inside(from)?;
        self.spread_within(grid, from, (range * f64::from(ONE)) as u32, muffling);
        Ok(())
    }

    /// How far the sound has come to reach the cell, if it does.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.0.cost(cell).map(|cost| cost as f64 / f64::from(STRAIGHT))
    }

    /// The neighbour from which the sound reaches the cell. At the source there is none.
    pub fn comes_from(&self, cell: Cell) -> Option<Cell> {
        self.0.parent(cell)
    }

    /// Where a listener thinks that the sound is: at its source if that is in sight, and otherwise just
    /// beyond the opening that it came through.
    pub fn seems_at(&self, grid: &Grid, listener: Cell) -> Option<Cell> {
        self.0.cost(listener)?;
        let path = || self.0.path_to_source(listener);
        let source = path().last()?;
        if grid.line_of_sight(listener, source) {
            return Some(source);
        }
        path().take_while(|&cell| !grid.is_wall(cell)).fold(None, |seems, cell| match seems {
            Some(hidden) if !grid.line_of_sight(listener, hidden) => seems,
            _ => Some(cell),
        })
    }

    /// The range is in fixed point.
    pub(crate) fn spread_within(
        &mut self,
        grid: &Grid,
        from: Cell,
        range: u32,
        muffling: impl Fn(Cell) -> u8,
    ) {
        let limit = u64::from(range) * u64::from(STRAIGHT) / ONE as u64;
        self.0.reset(grid);
        self.0.add_source(from, 0);
        while let Some(taken) = self.0.pop() {
            let steps = Headings::open_from(taken.0, |cell| !grid.is_wall(cell));
            let cost = |heading, to| {
                Mover::EIGHT_WAY.step_cost(heading) + u32::from(muffling(to)) * STRAIGHT
            };
            self.0.expand(taken, steps, limit, cost, |_| 0);
        }
    }

    /// The cells that the sound passed, from the listener back to the source.
    pub(crate) fn path_to_source(&self, listener: Cell) -> impl Iterator<Item = Cell> {
        self.0.path_to_source(listener)
    }

    /// Each cell that the sound reaches, with the distance in fixed point, rounded up.
    pub(crate) fn reached(&self) -> impl Iterator<Item = (Cell, u64)> {
        self.0.reached().map(|(cell, cost)| (cell, (cost * ONE as u64).div_ceil(STRAIGHT.into())))
    }
}
