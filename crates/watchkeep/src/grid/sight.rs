//! Line of sight between two cells, or two points.

use std::cmp::Ordering;

use super::Grid;
use crate::math::{Cell, ONE, Point};

impl Grid {
    /// Whether there is a line of sight (LOS) between the two cells' centres.
    ///
    /// It is blocked where it crosses the inside of a wall, or passes through a corner with a
    /// wall on both sides. Touching one wall's corner does not block it. So sight is the same
    /// both ways and never leaks between diagonal walls. A cell sees itself.
    ///
    /// Here a wall is any cell that [blocks sight](super::Terrain::blocks_sight).
    #[doc(alias("los", "raycast"))]
    pub fn line_of_sight(&self, from: Cell, to: Cell) -> bool {
        from == to
            || (self.contains(from)
                && self.contains(to)
                && self.is_clear(Point::center_of(from), Point::center_of(to)))
    }

    /// [`Grid::line_of_sight`] for any two points.
    pub(crate) fn is_clear(&self, from: Point, to: Point) -> bool {
        self.obstacle(from, to).is_none()
    }

    /// A cell that blocks sight between the points: an end cell, or else the first one hit.
    pub(crate) fn obstacle(&self, from: Point, to: Point) -> Option<Cell> {
        first_blocking(from, to, |cell| !self.transparent.get(cell))
    }

    /// A low wall between the points that lies within `reach` of the second.
    pub(crate) fn low_wall_near(&self, from: Point, to: Point, reach: u32) -> Option<Cell> {
        first_blocking(to, to + (from - to).at_most(reach), |cell| self.terrain(cell).is_low_wall())
    }
}

#[inline]
fn first_blocking(from: Point, to: Point, blocks: impl Fn(Cell) -> bool) -> Option<Cell> {
    let (mut at, end) = (from.cell(), to.cell());
    if at != end && (blocks(at) || blocks(end)) {
        return Some(if blocks(at) { at } else { end });
    }
    let span = to - from;
    let (across, down) = (i64::from(span.x.abs()), i64::from(span.y.abs()));
    let to_edge = |part: i32, heading: i32| {
        i64::from(if heading > 0 { ONE - part.rem_euclid(ONE) } else { part.rem_euclid(ONE) })
    };
    // Negative when the segment meets the next column's edge before the next row's.
    let mut balance = to_edge(from.x, span.x) * down - to_edge(from.y, span.y) * across;
    while at != end {
        let (beside, below) = (at.offset(span.x.signum(), 0), at.offset(0, span.y.signum()));
        let order = match (at.x == end.x, at.y == end.y) {
            (true, _) => Ordering::Greater,
            (_, true) => Ordering::Less,
            _ => balance.cmp(&0),
        };
        let (next, change) = match order {
            Ordering::Less => (beside, down),
            Ordering::Greater => (below, -across),
            Ordering::Equal if blocks(beside) && blocks(below) => return Some(beside),
            Ordering::Equal => (Cell::new(beside.x, below.y), down - across),
        };
        (at, balance) = (next, balance + change * i64::from(ONE));
        if blocks(at) {
            return Some(at);
        }
    }
    None
}
