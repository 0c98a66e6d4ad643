//! View cones, stored as integers so that their edges are the same on every platform.

use super::shadowcast::{SLOPE_BITS, SLOPE_EPSILON};
use crate::math::{Point, UNIT};

/// Radians added on each side, so that a point exactly on an edge is inside despite rounding.
const ANGLE_EPSILON: f64 = 2.0 / UNIT as f64;

const SINE_BITS: u32 = 30;

/// A cone's width, as the sine and cosine of half its angle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ConeAngle {
    sin: i32,
    cos: i32,
}

impl ConeAngle {
    /// For 0 to 360 degrees.
    pub fn of(degrees: f64) -> Self {
        let (sin, cos) =
            libm::sincos((degrees.to_radians() / 2.0 + ANGLE_EPSILON).min(std::f64::consts::PI));
        let whole = |part: f64| (part * f64::from(1 << SINE_BITS)).round() as i32;
        Self { sin: whole(sin), cos: whole(cos) }
    }

    /// The cone of this width round `direction`, whose length must be `UNIT`.
    #[inline]
    pub fn facing(self, direction: Point) -> Cone {
        let mix = |along: i32, across: i32, cos: i32| {
            let sum = i64::from(along) * i64::from(self.sin) + i64::from(across) * i64::from(cos);
            ((sum + (1 << (SINE_BITS - 1))) >> SINE_BITS) as i32
        };
        let normal =
            |cos| (mix(direction.x, -direction.y, cos), mix(direction.y, direction.x, cos));
        Cone { normals: [normal(self.cos), normal(-self.cos)], is_wide: self.cos < 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cone {
    /// For each edge, the normal that points into the cone.
    normals: [(i32, i32); 2],
    /// Wider than 180°: being inside either edge is enough.
    is_wide: bool,
}

impl Cone {
    /// Whether the direction lies in the cone. The zero vector always does.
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
                Some(edge) if x > 0 => Some((edge - SLOPE_EPSILON, i64::MAX)),
                Some(edge) => Some((i64::MIN, edge + SLOPE_EPSILON)),
                None => (y * sign >= 0).then_some((i64::MIN, i64::MAX)),
            }
        });
        if self.is_wide {
            return [one, other];
        }
        [one.zip(other).map(|(one, other)| (one.0.max(other.0), one.1.min(other.1))), None]
    }
}
