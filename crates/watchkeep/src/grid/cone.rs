//! A range of directions, held as whole numbers so that its edges are the same everywhere.

use super::shadowcast::{SLACK, SLOPE_BITS};
use crate::error::{Error, within};
use crate::math::Vec2;

/// The length of an edge's vector.
const SCALE: f64 = 65536.0;

/// In radians. It outweighs rounding, so that what lies exactly on an edge is inside.
const WIDENING: f64 = 2.0 / SCALE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cone {
    /// For each edge, the normal that points into the cone.
    normals: [(i32, i32); 2],
    /// Wider than 180°: being inside either edge is enough.
    is_wide: bool,
}

impl Cone {
    pub fn new(facing: Vec2, degrees: f32) -> Result<Self, Error> {
        let degrees = within("the cone's angle", degrees.into(), 0.0, 360.0)?;
        let (x, y) = (f64::from(facing.x), f64::from(facing.y));
        let length = within("the facing's length", (x * x + y * y).sqrt(), 1e-9, 1e9)?;
        let half = (degrees.to_radians() / 2.0 + WIDENING).min(std::f64::consts::PI);
        let (sin, cos) = libm::sincos(half);
        let whole = |part: f64| (part / length * SCALE).round() as i32;
        let normal = |cos: f64| (whole(x * sin - y * cos), whole(y * sin + x * cos));
        Ok(Self { normals: [normal(cos), normal(-cos)], is_wide: cos < 0.0 })
    }

    /// Whether the direction lies in the cone. No direction at all does.
    #[inline]
    pub fn contains(self, x: i32, y: i32) -> bool {
        let dot = |(a, b): (i32, i32)| i64::from(a) * i64::from(x) + i64::from(b) * i64::from(y);
        let [one, other] = self.normals.map(|normal| dot(normal) >= 0);
        if self.is_wide { one || other } else { one && other }
    }

    /// The ranges of slopes that it covers above the viewer (`sign` −1) or below (1).
    pub(super) fn slopes(self, sign: i32) -> [Option<(i64, i64)>; 2] {
        let [one, other] = self.normals.map(|(x, y)| {
            let edge = (i128::from(-y * sign) << SLOPE_BITS).checked_div(x.into());
            let edge = edge.map(|edge| edge.clamp(-(1 << 62), 1 << 62) as i64);
            match edge {
                Some(edge) if x > 0 => Some((edge - SLACK, i64::MAX)),
                Some(edge) => Some((i64::MIN, edge + SLACK)),
                None => (y * sign >= 0).then_some((i64::MIN, i64::MAX)),
            }
        });
        if self.is_wide {
            return [one, other];
        }
        [one.zip(other).map(|(one, other)| (one.0.max(other.0), one.1.min(other.1))), None]
    }
}
