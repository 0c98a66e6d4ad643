//! The units of a behaviour file's numbers: their limits, and their scale in fixed point.

use super::net;
use crate::math::{MAX_COORDINATE, ONE};
use crate::search::SearchMap;
use crate::squad::MAX_MEMBERS;
use crate::suspicion::POINT;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub name: &'static str,
    pub min: f64,
    pub max: f64,
    /// The fixed-point value of 1 in the file.
    pub scale: i32,
}

impl Unit {
    pub fn holds(self, whole: i64) -> bool {
        (self.min..=self.max).contains(&(whole as f64))
    }

    pub fn to_fixed(self, number: f64) -> i32 {
        (number * f64::from(self.scale)).round() as i32
    }
}

pub const LENGTH: Unit = Unit { name: "cells", min: 0.0, max: MAX_COORDINATE, scale: ONE };
pub const COORDINATE: Unit = Unit { min: -MAX_COORDINATE, ..LENGTH };
pub const RADIUS: Unit = Unit { max: 4.0, ..LENGTH };
pub const SPACING: Unit = Unit { max: 100.0, ..LENGTH };
pub const POSITION_RANGE: Unit = Unit { min: 1.0, max: 24.0, ..LENGTH };
pub const TRAIL_RANGE: Unit = Unit { min: 1.5, max: 16.0, ..LENGTH };
pub const FACTOR: Unit = Unit { name: "times", min: 0.0, max: 10.0, scale: ONE };
pub const ACCELERATION: Unit =
    Unit { name: "cells a second squared", min: 0.1, max: 10_000.0, scale: ONE };
pub const SHOUT: Unit = Unit { max: 200.0, ..LENGTH };
pub const STEPS: Unit =
    Unit { name: "steps", min: 1.0, max: SearchMap::MAX_RANGE as f64, scale: 1 };
pub const SPEED: Unit = Unit { name: "cells a second", min: 0.0, max: 10_000.0, scale: ONE };
pub const VELOCITY: Unit = Unit { min: -SPEED.max, ..SPEED };
/// An hour in microseconds still fits a `u32`.
pub const TIME: Unit = Unit { name: "milliseconds", min: 0.0, max: 3_600_000.0, scale: 1 };
pub const ANGLE: Unit = Unit { name: "degrees", min: 0.0, max: 360.0, scale: 1 };
pub const BEARING: Unit = Unit { name: "degrees", min: -360.0, max: 360.0, scale: ONE };
pub const TURN: Unit = Unit { min: -180.0, max: 180.0, ..BEARING };
pub const TURN_SPEED: Unit = Unit { name: "degrees a second", min: 1.0, max: 1e6, scale: 1 };
pub const PERCENT: Unit = Unit { name: "percent", min: 0.0, max: 100.0, scale: ONE };
pub const IMPORTANCE: Unit = Unit { name: "points", min: 0.0, max: 1000.0, scale: ONE };
pub const POINTS: Unit = Unit { name: "points", min: 0.0, max: 100.0, scale: POINT as i32 };
pub const POINTS_PER_SECOND: Unit = Unit { name: "points a second", max: 2000.0, ..POINTS };
pub const SIGNAL: Unit = Unit { name: "", ..COORDINATE };
pub const REPEATS: Unit = Unit { name: "times", min: 0.0, max: 1e6, scale: 1 };
pub const CHOICE_WEIGHT: Unit = Unit { name: "", min: 0.0, max: 1000.0, scale: ONE };
pub const FLOCK_WEIGHT: Unit = Unit { max: 100.0, ..CHOICE_WEIGHT };
pub const NET_WEIGHT: Unit = Unit { name: "", min: -1000.0, max: 1000.0, scale: net::FULL as i32 };
pub const SCORE: Unit = Unit { min: -1000.0, ..CHOICE_WEIGHT };
pub const VERSION: Unit = Unit { name: "", min: 1.0, max: 1.0, scale: 1 };
pub const CAPACITY: Unit = Unit { name: "leads", max: 1e6, ..VERSION };
pub const MEMBERS: Unit = Unit { name: "members", max: MAX_MEMBERS as f64, ..VERSION };
pub const NEURONS: Unit = Unit { name: "neurons", max: 64.0, ..VERSION };
pub const TASK_ARG: Unit = Unit { name: "", min: -1e15, max: 1e15, scale: 1 };
