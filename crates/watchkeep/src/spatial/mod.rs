//! Finding the points near a place, among many that all move.

mod batch;
mod table;

use crate::error::{Error, within};
use crate::math::{MAX_COORDINATE, Vec2};
use crate::wrap::{Torus, Wrap};
use batch::Batch;
use table::Table;

const LIMIT: f32 = MAX_COORDINATE as f32;
/// Past the distance between any two positions.
const ANY_DISTANCE: f32 = 3.0 * LIMIT;

/// Finds the points near a place. It is rebuilt each tick, in time proportional to the number of
/// points, and allocates only while that number grows.
///
/// A point is within a radius `r` if `dx * dx + dy * dy < r * r` in `f32`, where `dx` and `dy`
/// are its [offset](Wrap::offset). Answers are exactly those of testing every point so, and the
/// same on every platform.
///
/// ```
/// use watchkeep::{SpatialIndex, Vec2, Wrap};
///
/// let crows = [Vec2::new(1275.0, 100.0), Vec2::new(600.0, 100.0), Vec2::new(3.0, 104.0)];
/// let mut index = SpatialIndex::new(15.0, Wrap::x(1280.0))?;
/// index.rebuild((0..).zip(crows))?;
///
/// let (bullet, mut hit) = (Vec2::new(2.0, 100.0), Vec::new());
/// index.within(bullet, 15.0, &mut hit)?;
/// assert_eq!(hit, [0, 2]);
/// assert_eq!(index.nearest(bullet, f32::INFINITY, |_| true)?, Some(2));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SpatialIndex {
    wrap: Wrap,
    usual_radius: f32,
    /// The corners of the box in which positions are allowed and need no folding.
    home: (Vec2, Vec2),
    table: Table,
    /// The points of a rebuild, until all of them have been checked.
    incoming: (Vec<u32>, Vec<Vec2>),
}

impl SpatialIndex {
    /// An empty index, tuned for queries of about this radius. Any other radius works too.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the radius is from 0.001 and the wrapping lengths from 1, up
    /// to 1,000,000.
    pub fn new(usual_radius: f32, wrap: Wrap) -> Result<Self, Error> {
        within("the radius", usual_radius.into(), 0.001, MAX_COORDINATE)?;
        Torus::new(wrap, 1.0)?;
        let [x, y] =
            wrap.periods().map(|period| period.map_or((-LIMIT, LIMIT), |period| (0.0, period)));
        let home = (Vec2::new(x.0, y.0), Vec2::new(x.1, y.1));
        Ok(Self {
            wrap,
            usual_radius,
            home,
            table: Table::new(usual_radius),
            incoming: Default::default(),
        })
    }

    /// Replaces the points. Each comes with an id of your choice, which queries give back.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a position that is not within 1,000,000 of the origin. The index
    /// then keeps its old points.
    pub fn rebuild(&mut self, points: impl IntoIterator<Item = (u32, Vec2)>) -> Result<(), Error> {
        self.incoming.0.clear();
        self.incoming.1.clear();
        self.incoming.extend(points);
        // Counted and not searched for, so that it is done for several points at once.
        let strays: u32 = self.incoming.1.iter().map(|&at| u32::from(!self.is_home(at, 0.0))).sum();
        let (ids, positions) = &mut self.incoming;
        if strays > 0 {
            for at in positions.iter_mut() {
                *at = self.wrap.fold(checked(*at)?);
            }
        }
        self.table.fill(positions, ids);
        Ok(())
    }

    /// Replaces `found` with the ids of the points nearer than `radius`, lowest first.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for the position, or for a radius that is negative or NaN.
    pub fn within(&self, center: Vec2, radius: f32, found: &mut Vec<u32>) -> Result<(), Error> {
        let radius = checked_radius(radius)?;
        checked(center)?;
        found.clear();
        self.visit_pairs::<4>(&[center], radius, |_, id| found.push(id));
        found.sort_unstable();
        Ok(())
    }

    /// The fastest way to make many queries: `visit` gets the index of a centre and the id of a
    /// point, for each such pair that is nearer than `radius`.
    ///
    /// The centres come in their order. One centre's points come in an order that depends only on
    /// the index's settings and points, but that may change between releases.
    ///
    /// # Errors
    /// As for [`SpatialIndex::within`], before any pair is visited.
    pub fn for_each_pair(
        &self,
        centers: &[Vec2],
        radius: f32,
        visit: impl FnMut(usize, u32),
    ) -> Result<(), Error> {
        let radius = checked_radius(radius)?;
        centers.iter().try_for_each(|&center| checked(center).map(drop))?;
        self.visit_pairs::<64>(centers, radius, visit);
        Ok(())
    }

    /// The nearest point that is nearer than `radius` and that `accept` agrees to. Of several
    /// equally near, it is the one with the lowest id. The radius may be infinite.
    ///
    /// # Errors
    /// As for [`SpatialIndex::within`].
    pub fn nearest(
        &self,
        center: Vec2,
        radius: f32,
        mut accept: impl FnMut(u32) -> bool,
    ) -> Result<Option<u32>, Error> {
        let (center, farthest) = (self.wrap.fold(checked(center)?), checked_radius(radius)?);
        let mut radius = farthest.min(self.usual_radius);
        loop {
            let mut best = None;
            let scanned = self.visit_anywhere(center, radius, |distance, id| {
                if best.is_none_or(|best| (distance, id) < best) && accept(id) {
                    best = Some((distance, id));
                }
            });
            if best.is_some() || radius == farthest {
                return Ok(best.map(|(_, id)| id));
            }
            // Once a circle costs as much as all the points, a larger one costs no more.
            radius = if scanned >= self.table.ids().len() {
                farthest
            } else {
                farthest.min(2.0 * radius)
            };
        }
    }

    /// Whether the position is at least `margin` from every seam and limit. NaN is not.
    #[inline]
    fn is_home(&self, at: Vec2, margin: f32) -> bool {
        let (min, max) = self.home;
        (at.x - margin >= min.x)
            & (at.x + margin < max.x)
            & (at.y - margin >= min.y)
            & (at.y + margin < max.y)
    }

    #[inline]
    fn visit_pairs<const BATCH: usize>(
        &self,
        centers: &[Vec2],
        radius: f32,
        mut visit: impl FnMut(usize, u32),
    ) {
        let (mut batch, reach) =
            (Batch::<BATCH>::new(&self.table, radius), Vec2::new(radius, radius));
        let margin = radius + self.rounding_at_seams();
        for (query, &center) in centers.iter().enumerate() {
            if self.is_home(center, margin) {
                self.table.scan(center - reach, center + reach, |run| {
                    batch.push(query, center, run, &mut visit)
                });
            } else {
                batch.flush(&mut visit);
                self.visit_anywhere(self.wrap.fold(center), radius, |_, id| visit(query, id));
            }
        }
        batch.flush(&mut visit);
    }

    /// More than an offset across a seam can be off by.
    #[inline]
    fn rounding_at_seams(&self) -> f32 {
        4.0 * f32::EPSILON * self.wrap.periods().into_iter().flatten().sum::<f32>()
    }

    /// Gives each point in the circle, with its squared distance, wherever the seams lie. Returns
    /// how many points it had to look at.
    fn visit_anywhere(&self, center: Vec2, radius: f32, mut visit: impl FnMut(f32, u32)) -> usize {
        let ([width, height], reach) = (self.wrap.periods(), radius + self.rounding_at_seams());
        // The circle and its copies a lap to either side, each cut to the world.
        let copies = |at: f32, period: Option<f32>| {
            let (low, high) = period.map_or((-LIMIT, LIMIT), |period| (0.0, period));
            let laps = [Some(0.0), period, period.map(|period| -period)].into_iter().flatten();
            let spans = laps
                .map(move |lap| (lap, (at + lap - reach).max(low), (at + lap + reach).min(high)));
            spans.filter(|(_, min, max)| min <= max)
        };
        let mut scanned = 0;
        for (y_lap, top, bottom) in copies(center.y, height) {
            for (x_lap, left, right) in copies(center.x, width) {
                let lap = Vec2::new(x_lap, y_lap);
                self.table.scan(Vec2::new(left, top), Vec2::new(right, bottom), |run| {
                    scanned += run.len();
                    for index in run {
                        let gap = self.table.position(index) - center;
                        let Vec2 { x, y } = gap - lap;
                        // Copies may share a bucket, so each takes the points that it is nearest to.
                        if x * x + y * y < radius * radius && self.wrap.lap_in(gap) == lap {
                            visit(x * x + y * y, self.table.ids()[index]);
                        }
                    }
                });
            }
        }
        scanned
    }
}

#[inline]
fn checked(position: Vec2) -> Result<Vec2, Error> {
    within("x", position.x.into(), -MAX_COORDINATE, MAX_COORDINATE)?;
    within("y", position.y.into(), -MAX_COORDINATE, MAX_COORDINATE)?;
    Ok(position)
}

#[inline]
fn checked_radius(radius: f32) -> Result<f32, Error> {
    within("the radius", radius.into(), 0.0, f64::INFINITY).map(|_| radius.min(ANY_DISTANCE))
}
