//! Finding the points near a place, among many that all move.

mod table;

use std::ops::RangeInclusive;

use crate::error::{Error, within};
use crate::math::{MAX_COORDINATE, ONE, Point, Vec2};
use crate::wrap::{Period, Torus, Wrap};
use table::{Entry, Table};

/// Past the distance between any two positions, and still a `u32` in fixed point.
const ANY_DISTANCE: f32 = 3_000_000.0;

/// Finds the points near a place. It is rebuilt each tick, in time proportional to the number of
/// points, and allocates only while that number grows.
///
/// Positions and radii are cut to 1/1024 of a unit, and from there the answers are exact.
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
    torus: Torus,
    table: Table,
    /// The points of a rebuild, until all of them have been checked.
    incoming: Vec<Entry>,
}

impl SpatialIndex {
    /// An empty index, tuned for queries of about this radius. Any other radius works too.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] unless the radius is from 0.001 and the wrapping lengths from 1, up
    /// to 1,000,000.
    pub fn new(usual_radius: f32, wrap: Wrap) -> Result<Self, Error> {
        within("the radius", usual_radius.into(), 0.001, MAX_COORDINATE)?;
        let table = Table::new(fixed_radius(usual_radius)?);
        Ok(Self { torus: Torus::new(wrap, 1.0)?, table, incoming: Vec::new() })
    }

    /// Replaces the points. Each comes with an id of your choice, which queries give back.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for a position that is not within 1,000,000 of the origin. The index
    /// then keeps its old points.
    pub fn rebuild(&mut self, points: impl IntoIterator<Item = (u32, Vec2)>) -> Result<(), Error> {
        let (torus, mut refused) = (self.torus, None);
        let (mut min, mut max) =
            (Point { x: i32::MAX, y: i32::MAX }, Point { x: i32::MIN, y: i32::MIN });
        self.incoming.clear();
        self.incoming.extend(points.into_iter().map(|(id, position)| {
            let at = to_point(position).map(|at| torus.fold(at)).unwrap_or_else(|| {
                refused.get_or_insert(position);
                Point::ZERO
            });
            min = Point { x: min.x.min(at.x), y: min.y.min(at.y) };
            max = Point { x: max.x.max(at.x), y: max.y.max(at.y) };
            Entry { at, id }
        }));
        if let Some(position) = refused {
            return Err(out_of_range(position));
        }
        self.table
            .fill(&self.incoming, if self.incoming.is_empty() { Point::ZERO } else { max - min });
        Ok(())
    }

    /// Replaces `found` with the ids of the points nearer than `radius`, lowest first.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for the position, or for a radius that is negative or NaN.
    pub fn within(&self, center: Vec2, radius: f32, found: &mut Vec<u32>) -> Result<(), Error> {
        self.within_unsorted(center, radius, found)?;
        found.sort_unstable();
        Ok(())
    }

    /// As [`SpatialIndex::within`], without the cost of sorting. The order is the same whenever
    /// the index's settings and points and the query are, but may change between releases.
    ///
    /// # Errors
    /// As for [`SpatialIndex::within`].
    pub fn within_unsorted(
        &self,
        center: Vec2,
        radius: f32,
        found: &mut Vec<u32>,
    ) -> Result<(), Error> {
        let circle = self.circle(center, radius)?;
        found.clear();
        let Some((xs, ys)) = circle.plain_box(self.torus) else {
            self.visit(circle, |_, id| found.push(id));
            return Ok(());
        };
        let limit = circle.radius_squared();
        self.table.scan(xs, ys, |run| {
            // Every id is written and only hits are counted, since a branch here is a coin toss.
            let mut count = found.len();
            found.resize(count + run.len(), 0);
            let slots = &mut found[..];
            for entry in run {
                slots[count] = entry.id;
                count += usize::from(circle.distance_squared(entry.at) < limit);
            }
            found.truncate(count);
        });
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
        let whole = self.circle(center, radius)?;
        let mut circle =
            Circle { radius: whole.radius.min(self.table.row_height() / 2 + 1), ..whole };
        loop {
            let mut best = None;
            let scanned = self.visit(circle, |distance, id| {
                if best.is_none_or(|best| (distance, id) < best) && accept(id) {
                    best = Some((distance, id));
                }
            });
            if best.is_some() || circle.radius == whole.radius {
                return Ok(best.map(|(_, id)| id));
            }
            // Once a circle costs as much as all the points, a larger one costs no more.
            let wider = if scanned >= self.table.entries().len() {
                u32::MAX
            } else {
                circle.radius.saturating_mul(2)
            };
            circle.radius = wider.min(whole.radius);
        }
    }

    #[inline]
    fn circle(&self, center: Vec2, radius: f32) -> Result<Circle, Error> {
        let center = self.torus.fold(to_point(center).ok_or_else(|| out_of_range(center))?);
        Ok(Circle { center, radius: fixed_radius(radius)? })
    }

    /// Gives each point in the circle, with its squared distance, wherever the seams lie. Returns
    /// how many points it had to look at.
    fn visit(&self, circle: Circle, mut visit: impl FnMut(u64, u32)) -> usize {
        let Circle { center, radius } = circle;
        let mut scanned = 0;
        for ys in pieces(center.y, radius, self.torus.y).into_iter().flatten() {
            for xs in pieces(center.x, radius, self.torus.x).into_iter().flatten() {
                self.table.scan(xs.clone(), ys.clone(), |run| {
                    scanned += run.len();
                    // Two pieces may share a bucket, so each takes only its own points.
                    for entry in run.iter().filter(|e| xs.contains(&e.at.x) && ys.contains(&e.at.y))
                    {
                        let distance = self.torus.offset(center, entry.at).length_squared();
                        if distance < circle.radius_squared() {
                            visit(distance, entry.id);
                        }
                    }
                });
            }
        }
        scanned
    }
}

#[derive(Clone, Copy)]
struct Circle {
    center: Point,
    radius: u32,
}

impl Circle {
    #[inline]
    fn radius_squared(self) -> u64 {
        u64::from(self.radius).pow(2)
    }

    /// Without wrapping. Positions are limited so that this cannot overflow.
    #[inline]
    fn distance_squared(self, point: Point) -> u64 {
        let (dx, dy) = (i64::from(point.x - self.center.x), i64::from(point.y - self.center.y));
        (dx * dx + dy * dy).cast_unsigned()
    }

    /// The box round it, unless that crosses a seam.
    #[inline]
    fn plain_box(self, torus: Torus) -> Option<(RangeInclusive<i32>, RangeInclusive<i32>)> {
        let side = |at, period: Period| {
            let span = span(at, self.radius);
            period
                .length()
                .is_none_or(|length| *span.start() >= 0 && *span.end() < length)
                .then_some(span)
        };
        side(self.center.x, torus.x).zip(side(self.center.y, torus.y))
    }
}

#[inline]
fn span(at: i32, radius: u32) -> RangeInclusive<i32> {
    at.saturating_sub_unsigned(radius)..=at.saturating_add_unsigned(radius)
}

/// The span round a coordinate, cut at the seam into parts that do not overlap.
fn pieces(at: i32, radius: u32, period: Period) -> [Option<RangeInclusive<i32>>; 2] {
    let (from, to) = span(at, radius).into_inner();
    match period.length() {
        Some(length) if to.abs_diff(from) >= length.cast_unsigned() => [Some(0..=length - 1), None],
        Some(length) if from < 0 => [Some(from + length..=length - 1), Some(0..=to)],
        Some(length) if to >= length => [Some(from..=length - 1), Some(0..=to - length)],
        _ => [Some(from..=to), None],
    }
}

#[inline]
fn to_point(Vec2 { x, y }: Vec2) -> Option<Point> {
    let is_in_range = x.abs() <= MAX_COORDINATE as f32 && y.abs() <= MAX_COORDINATE as f32;
    is_in_range.then_some(Point { x: (x * ONE as f32) as i32, y: (y * ONE as f32) as i32 })
}

#[cold]
fn out_of_range(Vec2 { x, y }: Vec2) -> Error {
    let (what, value) = if x.abs() <= MAX_COORDINATE as f32 { ("y", y) } else { ("x", x) };
    Error::OutOfRange { what, value: value.into(), min: -MAX_COORDINATE, max: MAX_COORDINATE }
}

#[inline]
fn fixed_radius(radius: f32) -> Result<u32, Error> {
    within("the radius", radius.into(), 0.0, f64::INFINITY)?;
    Ok((radius.min(ANY_DISTANCE) * ONE as f32) as u32)
}
