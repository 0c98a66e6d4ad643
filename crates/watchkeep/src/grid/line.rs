//! A swept circle test: whether a round body touches a cell as it moves along a line segment.

use crate::math::{Cell, ONE, Point};

#[derive(Clone, Copy)]
pub(crate) struct Line(pub Point, pub Point);

impl Line {
    /// An obstacle within `radius` (fixed point) of the segment, whose ends must be clear.
    pub fn first_obstacle_within(
        self,
        radius: i32,
        is_obstacle: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let Self(top, bottom) = if self.0.y <= self.1.y { self } else { Self(self.1, self.0) };
        let (span, cell_of) = (bottom - top, |fixed: i32| fixed.div_euclid(ONE));
        let x_at = |y: i32| {
            let down = i64::from(y.clamp(top.y, bottom.y) - top.y);
            (down * i64::from(span.x)).checked_div(span.y.into()).map(|x| top.x + x as i32)
        };
        (cell_of(top.y - radius)..=cell_of(bottom.y + radius)).find_map(|y| {
            let one = x_at(y * ONE - radius).unwrap_or(top.x);
            let other = x_at((y + 1) * ONE + radius).unwrap_or(bottom.x);
            let columns =
                cell_of(one.min(other) - radius - 1)..=cell_of(one.max(other) + radius + 1);
            columns
                .map(|x| Cell::new(x, y))
                .find(|&cell| is_obstacle(cell) && self.is_near(cell, radius))
        })
    }

    /// Tests whether the segment crosses the cell, or passes within `radius` of one of its corners.
    fn is_near(self, cell: Cell, radius: i32) -> bool {
        let Self(from, to) = self;
        let wide = |point: Point| (i64::from(point.x), i64::from(point.y));
        let ((x, y), length_squared) = (wide(to - from), (to - from).length_squared() as i64);
        let (mut on_left, mut on_right) = (false, false);
        for (right, down) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let corner = wide(Point { x: (cell.x + right) * ONE, y: (cell.y + down) * ONE } - from);
            let (along, cross) = (x * corner.0 + y * corner.1, x * corner.1 - y * corner.0);
            let is_beside = (0..=length_squared).contains(&along);
            if is_beside
                && i128::from(cross).pow(2) < i128::from(radius).pow(2) * i128::from(length_squared)
            {
                return true;
            }
            (on_left, on_right) = (on_left || cross < 0, on_right || cross > 0);
        }
        let overlaps = |one: i32, other: i32, at: i32| {
            one.min(other) < (at + 1) * ONE && one.max(other) > at * ONE
        };
        on_left && on_right && overlaps(from.x, to.x, cell.x) && overlaps(from.y, to.y, cell.y)
    }
}
