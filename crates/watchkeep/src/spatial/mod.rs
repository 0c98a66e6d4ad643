//! A spatial hash for radius and nearest-neighbour queries on moving points.

mod batch;
mod bounds;
mod bucket_filter;
mod grid_hash;
mod points;
mod table;

use crate::error::{Error, within};
use crate::math::{MAX_COORDINATE, Vec2};
use crate::wrap::{Torus, Wrap};
use batch::Batch;
use bounds::{Bounds, WrappedBox, checked, checked_radius};
use bucket_filter::{BucketFilter, CHUNK_SIZE};
use grid_hash::GridHash;
pub(crate) use points::PointIndex;
use table::Table;

/// A spatial hash that finds the points near a position. Rebuild it each tick: that takes time
/// proportional to the number of points, and allocates only while that number grows.
///
/// A point is within a radius `r` if `dx * dx + dy * dy < r * r` in `f32`, where `dx` and `dy` are
/// its [offset](Wrap::offset). Results are exactly those of applying this test to every point, and
/// are the same on every platform.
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
#[doc(alias("spatial hash", "broad phase"))]
#[derive(Clone, Debug)]
pub struct SpatialIndex {
    bounds: Bounds,
    usual_radius: f32,
    table: Table,
    bucket_filter: BucketFilter,
    /// The points of a rebuild, until all of them have been checked.
    incoming: (Vec<u32>, Vec<Vec2>),
}

impl SpatialIndex {
    /// An empty index, tuned for queries of about this radius. Any other radius works too.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the radius is from 0.001 to 1,000,000, and each wrapping length
    /// is from 1 to 1,000,000.
    pub fn new(usual_radius: f32, wrap: Wrap) -> Result<Self, Error> {
        within("the radius", usual_radius.into(), 0.001, MAX_COORDINATE)?;
        Torus::new(wrap, 1.0)?;
        let (bounds, grid_hash) = (Bounds::new(wrap), GridHash::new(usual_radius));
        let (table, bucket_filter) = (Table::new(grid_hash), BucketFilter::new(grid_hash));
        Ok(Self { bounds, usual_radius, table, bucket_filter, incoming: Default::default() })
    }

    /// Replaces the points. Each comes with an id of your choice, which queries give back.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a position that is not within 1,000,000 of the origin. The index
    /// then keeps its old points.
    pub fn rebuild(&mut self, points: impl IntoIterator<Item = (u32, Vec2)>) -> Result<(), Error> {
        self.load_points(points.into_iter(), |_, positions, _| positions.len())
    }

    /// As [`SpatialIndex::rebuild`], for when the queries are known beforehand. Points that are
    /// not within `radius` of any of the `centers` may be left out, so only queries inside those
    /// circles are complete. That is faster where the circles cover less than about a third of
    /// the points.
    ///
    /// # Errors
    /// As for [`SpatialIndex::rebuild`] and [`SpatialIndex::within`].
    pub fn rebuild_near(
        &mut self,
        centers: &[Vec2],
        radius: f32,
        points: impl IntoIterator<Item = (u32, Vec2)>,
    ) -> Result<(), Error> {
        let radius = checked_radius(radius)?;
        let reach = Vec2::new(radius, radius);
        self.bucket_filter.reset(centers);
        for &center in centers {
            if self.bounds.contains_circle(center, radius) {
                self.bucket_filter.mark(center - reach, center + reach);
            } else {
                for copy in
                    self.bounds.wrapped_boxes(self.bounds.wrap.fold(checked(center)?), radius)
                {
                    self.bucket_filter.mark(copy.min, copy.max);
                }
            }
        }
        self.load_points(points.into_iter(), BucketFilter::retain_marked)
    }

    /// Checks the points a chunk at a time, and fills the table with those that `retain` keeps.
    fn load_points(
        &mut self,
        mut points: impl Iterator<Item = (u32, Vec2)>,
        retain: impl Fn(&BucketFilter, &mut [Vec2], &mut [u32]) -> usize,
    ) -> Result<(), Error> {
        let mut kept = 0;
        loop {
            self.incoming.0.truncate(kept);
            self.incoming.1.truncate(kept);
            self.incoming.extend(points.by_ref().take(CHUNK_SIZE));
            let (ids, positions) = &mut self.incoming;
            if ids.len() == kept {
                self.table.fill(positions, ids);
                return Ok(());
            }
            self.bounds.check_and_wrap(&mut positions[kept..])?;
            kept += retain(&self.bucket_filter, &mut positions[kept..], &mut ids[kept..]);
        }
    }

    /// Radius query: replaces `found` with the sorted ids of the points nearer than `radius`.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for the position, or for a radius that is negative or NaN.
    #[doc(alias("radius query", "neighbors"))]
    pub fn within(&self, center: Vec2, radius: f32, found: &mut Vec<u32>) -> Result<(), Error> {
        let radius = checked_radius(radius)?;
        checked(center)?;
        found.clear();
        self.visit_pairs::<4, 64>(&[center], radius, |_, id| found.push(id));
        found.sort_unstable();
        Ok(())
    }

    /// The fastest way to make many queries: `visit` gets the index of a centre and the id of a
    /// point, for each such pair that is nearer than `radius`.
    ///
    /// Centres are visited in order. The order of one centre's points depends only on the index's
    /// settings and points, but may change between releases.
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
        self.visit_pairs::<64, 1024>(centers, radius, visit);
        Ok(())
    }

    /// The nearest point that is nearer than `radius` and for which `accept` is true. Ties go to
    /// the lowest id. The radius may be infinite.
    ///
    /// # Errors
    /// As for [`SpatialIndex::within`].
    pub fn nearest(
        &self,
        center: Vec2,
        radius: f32,
        mut accept: impl FnMut(u32) -> bool,
    ) -> Result<Option<u32>, Error> {
        let (center, farthest) = (self.bounds.wrap.fold(checked(center)?), checked_radius(radius)?);
        let mut radius = farthest.min(self.usual_radius);
        loop {
            let mut best = None;
            let scanned = self.visit_wrapped(center, radius, |distance, id| {
                if best.is_none_or(|best| (distance, id) < best) && accept(id) {
                    best = Some((distance, id));
                }
            });
            if best.is_some() || radius == farthest {
                return Ok(best.map(|(_, id)| id));
            }
            // If this circle scanned every point, the largest circle is no slower.
            radius = if scanned >= self.table.ids().len() {
                farthest
            } else {
                farthest.min(2.0 * radius)
            };
        }
    }

    #[inline]
    fn visit_pairs<const RUNS: usize, const PAIRS: usize>(
        &self,
        centers: &[Vec2],
        radius: f32,
        mut visit: impl FnMut(usize, u32),
    ) {
        let (mut batch, reach) =
            (Batch::<RUNS, PAIRS>::new(&self.table, radius), Vec2::new(radius, radius));
        for (query, &center) in centers.iter().enumerate() {
            if self.bounds.contains_circle(center, radius) {
                self.table.scan(center - reach, center + reach, |run| {
                    batch.push(query, center, run, &mut visit)
                });
            } else {
                batch.flush(&mut visit);
                self.visit_wrapped(self.bounds.wrap.fold(center), radius, |_, id| visit(query, id));
            }
        }
        batch.flush(&mut visit);
    }

    /// Visits each point in the circle with its squared distance, even across seams. Returns the
    /// number of points scanned.
    fn visit_wrapped(&self, center: Vec2, radius: f32, mut visit: impl FnMut(f32, u32)) -> usize {
        let mut scanned = 0;
        for WrappedBox { shift, min, max } in self.bounds.wrapped_boxes(center, radius) {
            self.table.scan(min, max, |run| {
                scanned += run.len();
                for index in run {
                    let gap = self.table.position(index) - center;
                    let Vec2 { x, y } = gap - shift;
                    // Copies may share a bucket, so count a point only for its nearest copy.
                    if x * x + y * y < radius * radius && self.bounds.wrap.shift_for(gap) == shift {
                        visit(x * x + y * y, self.table.ids()[index]);
                    }
                }
            });
        }
        scanned
    }
}
