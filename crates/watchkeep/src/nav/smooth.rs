//! Path smoothing (string pulling): turns a path of cells into a few lines at any angle.

use super::{Mover, Path};
use crate::error::{Error, within};
use crate::grid::{Grid, Line};
use crate::math::{Cell, ONE, Point, Vec2};

impl Path {
    /// Smooths the path (string pulling) into waypoints from its start to its end. The lines
    /// between them stay at least `radius` cells from every wall, and cross no floor that costs
    /// more than the part of the path that they replace.
    ///
    /// Both ends of each link are waypoints. Waypoints are the body's centre, in cells: a body of size 1 on cell (0, 0) is at (0.5, 0.5).
    ///
    /// ```
    /// use watchkeep::{Cell, Grid, Mover, Pathfinder, Vec2};
    ///
    /// let mut finder = Pathfinder::new(Grid::new(9, 9)?, Mover::EIGHT_WAY);
    /// let path = finder.find(Cell::new(0, 0), Cell::new(8, 3))?.into_path().expect("open floor");
    /// let waypoints = path.smooth_in_cells(finder.grid(), Mover::EIGHT_WAY, 0.4)?;
    /// assert_eq!(waypoints, [Vec2::new(0.5, 0.5), Vec2::new(8.5, 3.5)]);
    /// # Ok::<(), watchkeep::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the radius is from 0 to half the mover's size. If the path no
    /// longer fits the grid, [`Error::InWall`], [`Error::NoRoom`] or [`Error::OutsideGrid`].
    #[doc(alias("string pulling", "any-angle"))]
    pub fn smooth_in_cells(
        &self,
        grid: &Grid,
        mover: Mover,
        radius: f32,
    ) -> Result<Vec<Vec2>, Error> {
        let radius = within("the radius", radius.into(), 0.0, f64::from(mover.size()) / 2.0)?;
        self.cells.iter().try_for_each(|&cell| mover.require_fit(grid, cell))?;
        // Even a point must not slip between diagonal walls.
        let radius = ((radius * f64::from(ONE)).ceil() as i32).max(1);

        let in_cells = |fixed: i32| fixed as f32 / ONE as f32;
        let mut centers = Vec::new();
        for cells in self.legs() {
            let smoother = Smoother { grid, cells, size: mover.size(), radius };
            centers.extend(smoother.waypoints()?.into_iter().map(|index| smoother.center(index)));
        }
        Ok(centers
            .into_iter()
            .map(|center| Vec2::new(in_cells(center.x), in_cells(center.y)))
            .collect())
    }
}

/// Waypoints are indices into `cells`.
struct Smoother<'a> {
    grid: &'a Grid,
    cells: &'a [Cell],
    size: i32,
    radius: i32,
}

impl Smoother<'_> {
    fn waypoints(&self) -> Result<Vec<usize>, Error> {
        let mut waypoints = Vec::from_iter((!self.cells.is_empty()).then_some(0));
        while let Some(&from) = waypoints.last().filter(|&&last| last + 1 < self.cells.len()) {
            if let Some(cell) = self.wall_near(from, from + 1) {
                return Err(Error::InWall { cell });
            }
            let room = self.cells.len() - from - 2;
            let to = from + 1 + farthest(room, |more| self.is_clear(from, from + 1 + more));
            while let [.., before, _] = waypoints[..]
                && self.is_clear(before, to)
            {
                waypoints.pop();
            }
            waypoints.push(to);
        }
        // The greedy pass overshoots corners, so move each bend back if that shortens the path.
        for index in (2..waypoints.len()).rev() {
            let [before, bend, after] = [2, 1, 0].map(|back| waypoints[index - back]);
            let length = |bend| {
                [before, after]
                    .map(|end| (self.center(end) - self.center(bend)).length())
                    .iter()
                    .sum::<u32>()
            };
            let is_better = |other| {
                length(other) < length(bend)
                    && self.is_clear(before, other)
                    && self.is_clear(other, after)
            };
            waypoints[index - 1] -= farthest(bend - before - 1, |back| is_better(bend - back));
        }
        Ok(waypoints)
    }

    fn center(&self, index: usize) -> Point {
        let Cell { x, y } = self.cells[index];
        Point { x: (2 * x + self.size) * ONE / 2, y: (2 * y + self.size) * ONE / 2 }
    }

    fn is_clear(&self, from: usize, to: usize) -> bool {
        let (start, end) = (self.cells[from], self.cells[to]);
        let crosses_costlier_floor = || {
            let cheapest =
                self.cells[from + 1..=to].iter().filter_map(|&cell| self.grid.cost(cell)).min();
            let line = Line(Point::center_of(start), Point::center_of(end));
            line.first_obstacle_within(1, |cell| cell != start && self.grid.cost(cell) > cheapest)
                .is_some()
        };
        self.wall_near(from, to).is_none() && !crosses_costlier_floor()
    }

    fn wall_near(&self, from: usize, to: usize) -> Option<Cell> {
        Line(self.center(from), self.center(to))
            .first_obstacle_within(self.radius, |cell| self.grid.is_wall(cell))
    }
}

/// Galloping search for an n that passes (or is 0) where n + 1 fails (or exceeds `most`).
fn farthest(most: usize, passes: impl Fn(usize) -> bool) -> usize {
    let (mut good, mut stride) = (0, 1);
    while good < most && passes(most.min(good + stride)) {
        (good, stride) = (most.min(good + stride), 2 * stride);
    }
    while stride > 1 {
        stride /= 2;
        if good + stride <= most && passes(good + stride) {
            good += stride;
        }
    }
    good
}
