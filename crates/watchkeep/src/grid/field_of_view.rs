//! Field of view: all the cells that are visible from one cell.

use super::Grid;
use super::bits::BitGrid;
use super::cone::{Cone, ConeAngle};
use super::shadowcast::{Sector, ViewBounds};
use crate::error::{Error, within};
use crate::math::{Cell, Point, Vec2, squared_radius};

/// A field of view (FOV), found by shadowcasting: the cells within a radius that have a
/// [line of sight](Grid::line_of_sight) to a viewer.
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
#[doc(alias("fov", "shadowcasting"))]
#[derive(Clone, Debug, Default)]
pub struct FieldOfView {
    /// Covers the square round the viewer, whose top left is `corner`.
    seen: BitGrid,
    corner: Cell,
    columns: Vec<(i32, i32)>,
    sectors: Vec<Sector>,
}

impl FieldOfView {
    /// Creates an empty view.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the view with the visible cells that have dx² + dy² ≤ `radius`², in all directions.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`], [`Error::InWall`] for a cell that blocks both movement and sight, or
    /// [`Error::OutOfRange`] for a radius below 0 or NaN. The view is then unchanged.
    #[doc(alias = "compute_fov")]
    pub fn look(&mut self, grid: &Grid, from: Cell, radius: f32) -> Result<(), Error> {
        self.fill(grid, from, radius, None)
    }

    /// As [`FieldOfView::look`], for the cells whose centres lie in a view cone with a full angle
    /// of `degrees`. The cone includes its edges, to within 0.003°, and the viewer's cell.
    ///
    /// # Errors
    /// Also [`Error::OutOfRange`] for a `facing` with no length, or an angle outside 0 to 360.
    #[doc(alias("view cone", "vision cone"))]
    pub fn look_in_cone(
        &mut self,
        grid: &Grid,
        from: Cell,
        radius: f32,
        facing: Vec2,
        degrees: f32,
    ) -> Result<(), Error> {
        let spread = ConeAngle::of(within("the cone's angle", degrees.into(), 0.0, 360.0)?);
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
        if !grid.transparent.get(from) {
            grid.require_walkable(from)?;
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
        if grid.transparent.get(from) {
            grid.shadowcast(
                from,
                &ViewBounds { top, bottom, columns: &self.columns, cone },
                &mut self.sectors,
                mark,
            );
        } else {
            mark(from.y, from.x, from.x);
        }
        Ok(())
    }
}
