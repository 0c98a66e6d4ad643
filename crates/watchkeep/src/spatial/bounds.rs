//! The box that positions lie in, and what its seams do to a circle.

use crate::error::{Error, within};
use crate::math::{MAX_COORDINATE, Vec2};
use crate::wrap::Wrap;

const LIMIT: f32 = MAX_COORDINATE as f32;
/// Past the distance between any two positions.
const ANY_DISTANCE: f32 = 3.0 * LIMIT;

#[derive(Clone, Copy, Debug)]
pub(super) struct Bounds {
    pub wrap: Wrap,
    /// Between these, positions are allowed and need no folding.
    min: Vec2,
    max: Vec2,
    /// More than an offset across a seam can be off by.
    rounding: f32,
}

/// The box round one copy of a circle, cut to the world.
pub(super) struct Piece {
    /// How far the copy is from the circle itself.
    pub lap: Vec2,
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn new(wrap: Wrap) -> Self {
        let [x, y] = wrap.periods().map(|period| period.map_or((-LIMIT, LIMIT), |end| (0.0, end)));
        let rounding = 4.0 * f32::EPSILON * wrap.periods().into_iter().flatten().sum::<f32>();
        Self { wrap, min: Vec2::new(x.0, y.0), max: Vec2::new(x.1, y.1), rounding }
    }

    /// Whether the circle is clear of every seam and limit. One round NaN is not.
    #[inline]
    pub fn holds(&self, center: Vec2, radius: f32) -> bool {
        self.holds_with_margin(center, radius + self.rounding)
    }

    #[inline]
    fn holds_with_margin(&self, at: Vec2, margin: f32) -> bool {
        let Self { min, max, .. } = self;
        (at.x - margin >= min.x)
            & (at.x + margin < max.x)
            & (at.y - margin >= min.y)
            & (at.y + margin < max.y)
    }

    /// Checks the positions, and folds those that lie beyond a seam.
    pub fn bring_in(&self, positions: &mut [Vec2]) -> Result<(), Error> {
        // Counted and not searched for, so that it is done for several points at once.
        let strays: u32 =
            positions.iter().map(|&at| u32::from(!self.holds_with_margin(at, 0.0))).sum();
        if strays > 0 {
            for at in positions {
                *at = self.wrap.fold(checked(*at)?);
            }
        }
        Ok(())
    }

    /// A circle round a folded centre, and its copies a lap to either side.
    pub fn pieces(&self, center: Vec2, radius: f32) -> impl Iterator<Item = Piece> {
        let ([width, height], reach) = (self.wrap.periods(), radius + self.rounding);
        let copies = move |at: f32, period: Option<f32>, low: f32, high: f32| {
            let laps = [Some(0.0), period, period.map(|period| -period)].into_iter().flatten();
            let spans = laps
                .map(move |lap| (lap, (at + lap - reach).max(low), (at + lap + reach).min(high)));
            spans.filter(|(_, from, to)| from <= to)
        };
        copies(center.y, height, self.min.y, self.max.y).flat_map(move |y| {
            copies(center.x, width, self.min.x, self.max.x).map(move |x| Piece {
                lap: Vec2::new(x.0, y.0),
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
    within("the radius", radius.into(), 0.0, f64::INFINITY).map(|_| radius.min(ANY_DISTANCE))
}
