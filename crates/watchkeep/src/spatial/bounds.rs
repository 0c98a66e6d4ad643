//! The range of valid positions, and circles that cross a seam, where the world wraps round.

use crate::error::{Error, within};
use crate::math::{MAX_COORDINATE, Vec2};
use crate::wrap::Wrap;

const LIMIT: f32 = MAX_COORDINATE as f32;
/// More than the distance between any two positions.
const MAX_RADIUS: f32 = 3.0 * LIMIT;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub wrap: Wrap,
    /// Positions from `min` to `max` are valid and need no wrapping.
    min: Vec2,
    max: Vec2,
    /// An upper bound on the rounding error of an offset across a seam.
    rounding: f32,
}

/// The bounding box of one wrapped copy of a circle, clipped to the world.
pub(super) struct WrappedBox {
    /// The copy's offset from the original circle.
    pub shift: Vec2,
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn new(wrap: Wrap) -> Self {
        let [x, y] = wrap.periods().map(|period| period.map_or((-LIMIT, LIMIT), |end| (0.0, end)));
        let rounding = 4.0 * f32::EPSILON * wrap.periods().into_iter().flatten().sum::<f32>();
        Self { wrap, min: Vec2::new(x.0, y.0), max: Vec2::new(x.1, y.1), rounding }
    }

    /// Whether the circle crosses no seam or limit. `false` if the centre is NaN.
    #[inline]
    pub fn contains_circle(&self, center: Vec2, radius: f32) -> bool {
        self.contains_with_margin(center, radius + self.rounding)
    }

    #[inline]
    fn contains_with_margin(&self, at: Vec2, margin: f32) -> bool {
        let Self { min, max, .. } = self;
        (at.x - margin >= min.x)
            & (at.x + margin < max.x)
            & (at.y - margin >= min.y)
            & (at.y + margin < max.y)
    }

    /// Checks the positions, and wraps those that lie beyond a seam.
    pub fn check_and_wrap(&self, positions: &mut [Vec2]) -> Result<(), Error> {
        // Counting can be vectorised, unlike a search that stops early.
        let outside_count: u32 =
            positions.iter().map(|&at| u32::from(!self.contains_with_margin(at, 0.0))).sum();
        if outside_count > 0 {
            for at in positions {
                *at = self.wrap.fold(checked(*at)?);
            }
        }
        Ok(())
    }

    /// The boxes of a circle and of its copies one period to each side. `center` must be wrapped.
    pub fn wrapped_boxes(&self, center: Vec2, radius: f32) -> impl Iterator<Item = WrappedBox> {
        let ([width, height], reach) = (self.wrap.periods(), radius + self.rounding);
        let copies = move |at: f32, period: Option<f32>, low: f32, high: f32| {
            let shifts = [Some(0.0), period, period.map(|period| -period)].into_iter().flatten();
            let spans = shifts.map(move |shift| {
                (shift, (at + shift - reach).max(low), (at + shift + reach).min(high))
            });
            spans.filter(|(_, from, to)| from <= to)
        };
        copies(center.y, height, self.min.y, self.max.y).flat_map(move |y| {
            copies(center.x, width, self.min.x, self.max.x).map(move |x| WrappedBox {
                shift: Vec2::new(x.0, y.0),
                min: Vec2::new(x.1, y.1),
                max: Vec2::new(x.2, y.2),
            })
        })
    }
}

#[inline]
pub(super) fn checked(position: Vec2) -> Result<Vec2, Error> {
    within("x", position.x.into(), -MAX_COORDINATE, MAX_COORDINATE)?;
    within("y", position.y.into(), -MAX_COORDINATE, MAX_COORDINATE)?;
    Ok(position)
}

#[inline]
pub(super) fn checked_radius(radius: f32) -> Result<f32, Error> {
    within("the radius", radius.into(), 0.0, f64::INFINITY).map(|_| radius.min(MAX_RADIUS))
}
