//! Everything that one cell sees.

use super::Grid;
use super::bits::BitGrid;
use super::cone::{Cone, Spread};
use super::shadowcast::{Beam, Reach};
use crate::error::{Error, within};
use crate::math::{Cell, Point, Vec2, squared_radius};

/// The cells that have a [line of sight](Grid::line_of_sight) to a viewer, within a radius.
///
/// Cells that block sight are never among them, except the viewer's own. Keep one and reuse it:
/// a later look allocates nothing.
///
/// ```
/// use watchkeep::{Cell, FieldOfView, Grid, Vec2};
///
/// let grid = Grid::from_walls(9, 9, |cell| cell == Cell::new(5, 4))?;
/// let mut view = FieldOfView::new();
///
/// view.look(&grid, Cell::new(4, 4), 3.0)?;
/// assert!(view.contains(Cell::new(1, 4)));
/// assert!(!view.contains(Cell::new(6, 4)));
///
/// let up = Vec2::new(0.0, -1.0);
/// view.look_in_cone(&grid, Cell::new(4, 4), 1.5, up, 90.0)?;
/// assert_eq!(view.cells().count(), 4);
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct FieldOfView {
    /// Covers the square round the viewer, whose top left is `corner`.
    seen: BitGrid,
    corner: Cell,
    columns: Vec<(i32, i32)>,
    beams: Vec<Beam>,
}

impl FieldOfView {
    /// A view that holds no cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks all round, at the cells with dx² + dy² ≤ `radius`², and forgets the last look.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`], [`Error::InWall`] for a cell that blocks both movement and sight, or
    /// [`Error::OutOfRange`] for a radius below 0 or NaN. The last look then stands.
    pub fn look(&mut self, grid: &Grid, from: Cell, radius: f32) -> Result<(), Error> {
        self.fill(grid, from, radius, None)
    }

    /// As [`FieldOfView::look`], for the cells whose centres lie in a cone that is `degrees` wide
    /// in all. Its edges count, to within 0.003°, and so does the viewer's cell.
    ///
    /// # Errors
    /// Also [`Error::OutOfRange`] for a `facing` with no length, or an angle outside 0 to 360.
    pub fn look_in_cone(
        &mut self,
        grid: &Grid,
        from: Cell,
        radius: f32,
        facing: Vec2,
        degrees: f32,
    ) -> Result<(), Error> {
        let spread = Spread::of(within("the cone's angle", degrees.into(), 0.0, 360.0)?);
        self.fill(grid, from, radius, Some(spread.facing(Point::direction_of(facing)?)))
    }

    /// Whether the cell is in sight.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let Cell { x, y } = self.corner;
        self.seen.get(Cell::new(cell.x.saturating_sub(x), cell.y.saturating_sub(y)))
    }

    /// The cells in sight, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.seen.cells().map(|cell| cell.offset(self.corner.x, self.corner.y))
    }

    fn fill(
        &mut self,
        grid: &Grid,
        from: Cell,
        radius: f32,
        cone: Option<Cone>,
    ) -> Result<(), Error> {
        if !grid.clear.get(from) {
            grid.require_floor(from)?;
        }
        let limit = squared_radius(radius)?;
        let (last_x, last_y) = (grid.width as i32 - 1, grid.height as i32 - 1);
        let mut half_width = limit.isqrt();
        let (top, bottom) = (0.max(from.y - half_width), last_y.min(from.y + half_width));
        self.columns.clear();
        self.columns.extend((0..=(from.y - top).max(bottom - from.y)).map(|depth| {
            while half_width * half_width + depth * depth > limit {
                half_width -= 1;
            }
            (0.max(from.x - half_width), last_x.min(from.x + half_width))
        }));

        let (left, right) = self.columns[0];
        self.corner = Cell::new(left, top);
        self.seen.reset((right - left + 1) as u32, (bottom - top + 1) as u32);
        let mut mark = |y, first, last| self.seen.fill(y - top, first - left, last - left);
        if grid.clear.get(from) {
            grid.cast(
                from,
                &Reach { top, bottom, columns: &self.columns, cone },
                &mut self.beams,
                mark,
            );
        } else {
            mark(from.y, from.x, from.x);
        }
        Ok(())
    }
}
