//! Shapes, and the cells that they pass through.

use std::ops::Range;

use super::{BitGrid, Grid, Terrain};
use crate::error::{Error, within};
use crate::format::{record, variants};
use crate::math::{Cell, MAX_COORDINATE, ONE, Vec2};

/// In cells. An end of a span that is this near to a cell's side lies on it.
const TOLERANCE: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Polygon,
    Line,
    Circle(f32),
}

variants!(Form { Polygon = 0, Line = 1, Circle(radius) = 2 });

record! {
    /// A solid shape, in your own units, to [build](Grid::fill) or [patch](crate::World::add_collider) a map with.
    ///
    /// It takes every cell that it passes through, so however thin it is, nothing leaks through it. An
    /// edge that runs along the side of a cell takes nothing beyond that side. A line there takes the
    /// cells to its right, or below it.
    #[doc(alias("shape", "rasterize"))]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Collider {
        form: Form = 1,
        points: Vec<Vec2> = 2,
    }
}

impl Collider {
    /// The most corners that a polygon or a line may have.
    pub const MAX_CORNERS: usize = 10_000;

    /// An upright rectangle, from two opposite corners.
    pub fn rect(one: Vec2, other: Vec2) -> Self {
        Self::polygon([one, Vec2::new(other.x, one.y), other, Vec2::new(one.x, other.y)])
    }

    /// A filled circle.
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self { form: Form::Circle(radius), points: vec![center] }
    }

    /// A filled polygon. It need not be convex, and its corners may go either way round.
    pub fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Self {
        Self { form: Form::Polygon, ..Self::line(corners) }
    }

    /// A line with no thickness through these points, such as a fence.
    #[doc(alias("polyline", "segment"))]
    pub fn line(points: impl IntoIterator<Item = Vec2>) -> Self {
        Self { form: Form::Line, points: points.into_iter().take(Self::MAX_CORNERS + 1).collect() }
    }

    /// The cells that it takes in a grid of that width and height, in reading order.
    ///
    /// # Errors
    /// As for [`Grid::fill`], or [`Error::OutOfRange`] for a side above [`Grid::MAX_SIDE`].
    pub fn cells(&self, cell_size: f32, size: (u32, u32)) -> Result<Vec<Cell>, Error> {
        within("a side of the grid", size.0.max(size.1).into(), 0.0, Grid::MAX_SIDE.into())?;
        let unit = within("the cell size", cell_size.into(), 0.001, 10_000.0)?;
        if self.points.len() > Self::MAX_CORNERS {
            return Err(Error::TooMany { what: "corners in a shape", limit: Self::MAX_CORNERS });
        }
        // Rounding to fixed point puts what was meant to lie on a cell's side exactly on it.
        let in_cells = |what, units: f32, least: f64| {
            let units = within(what, units.into(), least * unit, MAX_COORDINATE * unit)?;
            Ok((units / unit * f64::from(ONE)).round() / f64::from(ONE))
        };
        let point = |&Vec2 { x, y }| {
            Ok([
                in_cells("a shape's x", x, -MAX_COORDINATE)?,
                in_cells("a shape's y", y, -MAX_COORDINATE)?,
            ])
        };
        let mut points: Vec<[f64; 2]> =
            self.points.iter().map(point).collect::<Result<_, Error>>()?;
        let radius = if let Form::Circle(radius) = self.form {
            in_cells("the radius", radius, 0.0)?
        } else {
            0.0
        };
        let &first =
            points.first().ok_or(Error::WrongCount { what: "corners", given: 0, needed: 1 })?;

        let mut raster = Raster::around(&points, radius, size);
        if radius > 0.0 {
            raster.fill_circle(first, radius);
        } else if points.iter().all(|&point| point == first) {
            let [x, y] = first.map(f64::floor);
            raster.fill(y as i32, x..x + 1.0);
        } else {
            if self.form == Form::Polygon {
                points.push(first);
                raster.fill_inside(&points);
            }
            points.array_windows().for_each(|&[from, to]| raster.fill_crossed(from, to));
            // A polygon that only touches the grid from outside takes nothing.
            let is_outside = self.form == Form::Polygon
                && (0..2).any(|axis| {
                    points.iter().all(|it| it[axis] <= 0.0)
                        && points.iter().any(|it| it[axis] < 0.0)
                });
            points
                .array_windows()
                .filter(|_| !is_outside)
                .for_each(|&[from, to]| raster.seal(from, to));
        }
        Ok(raster
            .bits
            .cells()
            .map(|cell| cell.offset(raster.columns.start, raster.rows.start))
            .collect())
    }
}

impl Grid {
    /// Gives this terrain to every cell that a shape passes through. `cell_size` is a cell's width in
    /// the shape's units. What lies outside the grid is left out.
    ///
    /// ```
    /// use watchkeep::{Cell, Collider, Grid, Terrain, Vec2};
    ///
    /// // Ten tiles of 32 pixels each way, with 4 × 4 cells to a tile.
    /// let mut grid = Grid::new(40, 40)?;
    /// let fence = Collider::line([Vec2::new(0.0, 100.0), Vec2::new(320.0, 210.0)]);
    /// grid.fill(&fence, 8.0, Terrain::WALL)?;
    /// assert!(!grid.can_reach(Cell::new(0, 0), Cell::new(0, 39)));
    /// # Ok::<(), watchkeep::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a number that is NaN, or more than a million cells from the origin;
    /// [`Error::TooMany`] or [`Error::WrongCount`] for too many corners, or none.
    pub fn fill(
        &mut self,
        shape: &Collider,
        cell_size: f32,
        terrain: Terrain,
    ) -> Result<(), Error> {
        let cells = shape.cells(cell_size, self.size())?;
        self.regions.take();
        cells.into_iter().try_for_each(|cell| self.set(cell, terrain))
    }
}

/// The part of a grid round one shape. Coordinates are the grid's, in cells.
struct Raster {
    bits: BitGrid,
    columns: Range<i32>,
    rows: Range<i32>,
}

impl Raster {
    fn around(points: &[[f64; 2]], radius: f64, (width, height): (u32, u32)) -> Self {
        let [columns, rows] = [(0, width), (1, height)].map(|(axis, side)| {
            let parts = || points.iter().map(|point| point[axis]);
            let (least, most) =
                (parts().fold(f64::MAX, f64::min), parts().fold(f64::MIN, f64::max));
            let clip = |part: f64| (part.floor() as i32).clamp(0, side as i32);
            clip(least - radius)..clip(most + radius + 1.0)
        });
        let mut bits = BitGrid::default();
        bits.reset(columns.len() as u32, rows.len() as u32);
        Self { bits, columns, rows }
    }

    /// Of the rows or columns in `all`, those whose insides the span reaches into.
    fn crossed(all: &Range<i32>, span: Range<f64>) -> Range<i32> {
        let (first, end) = ((span.start + TOLERANCE).floor(), (span.end - TOLERANCE).ceil());
        (first as i32).max(all.start)..(end as i32).min(all.end)
    }

    fn fill(&mut self, y: i32, span: Range<f64>) {
        let (columns, left) = (Self::crossed(&self.columns, span), self.columns.start);
        if self.rows.contains(&y) && !columns.is_empty() {
            self.bits.fill(y - self.rows.start, columns.start - left, columns.end - 1 - left);
        }
    }

    fn fill_circle(&mut self, [x, y]: [f64; 2], radius: f64) {
        for row in Self::crossed(&self.rows, y - radius..y + radius) {
            let gap = y - y.clamp(row.into(), (row + 1).into());
            let half_width = (radius * radius - gap * gap).sqrt();
            self.fill(row, x - half_width..x + half_width);
        }
    }

    /// Fills what lies inside a closed outline along the middle of each row, by the non-zero rule.
    fn fill_inside(&mut self, outline: &[[f64; 2]]) {
        let mut crossings = Vec::new();
        for row in self.rows.clone() {
            let y = f64::from(row) + 0.5;
            let edges = outline.array_windows().filter(|[from, to]| (from[1] <= y) != (to[1] <= y));
            crossings.splice(
                ..,
                edges.map(|&[from, to]| (x_at(from, to, y), if from[1] <= y { 1 } else { -1 })),
            );
            crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
            let mut winding = 0;
            for &[(left, turn), (right, _)] in crossings.array_windows() {
                winding += turn;
                if winding != 0 {
                    self.fill(row, left..right);
                }
            }
        }
    }

    /// Fills the cells whose insides a segment passes through.
    fn fill_crossed(&mut self, from: [f64; 2], to: [f64; 2]) {
        for row in Self::crossed(&self.rows, from[1].min(to[1])..from[1].max(to[1])) {
            let [one, other] = match from[1] == to[1] {
                true => [from[0], to[0]],
                false => [row, row + 1].map(|y| x_at(from, to, y.into())),
            };
            self.fill(row, one.min(other)..one.max(other));
        }
    }

    /// Where a segment runs between two cells and neither is filled, this fills the second.
    fn seal(&mut self, from: [f64; 2], to: [f64; 2]) {
        for (along, across, all) in [(0, 1, self.columns.clone()), (1, 0, self.rows.clone())] {
            if from[across] != to[across] || from[across].fract() != 0.0 {
                continue;
            }
            for at in Self::crossed(&all, from[along].min(to[along])..from[along].max(to[along])) {
                let [before, [x, y]] = [-1, 0].map(|side| {
                    let cell = [at, from[across] as i32 + side];
                    [cell[along], cell[across]]
                });
                if !self
                    .bits
                    .get(Cell::new(before[0] - self.columns.start, before[1] - self.rows.start))
                {
                    self.fill(y, x.into()..(x + 1).into());
                }
            }
        }
    }
}

/// The x of a segment that is not level, at the height `y` or else at its nearer end.
fn x_at(from: [f64; 2], to: [f64; 2], y: f64) -> f64 {
    from[0] + (to[0] - from[0]) * ((y - from[1]) / (to[1] - from[1])).clamp(0.0, 1.0)
}
