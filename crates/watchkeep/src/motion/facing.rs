//! Turning at a limited rate.

use crate::math::{Point, UNIT};

/// The facing after it has turned toward `wanted` by at most `microdegrees`.
pub(crate) fn turn_toward(facing: Point, wanted: Point, microdegrees: u64) -> Point {
    let wanted = wanted.unit();
    if facing == wanted || microdegrees >= 180_000_000 {
        return wanted;
    }
    // The angle to turn is less than its tangent, and 1,000,000 microdegrees are more than 1/58.
    let (ahead, aside) = (facing.dot(wanted), facing.cross(wanted).abs());
    if microdegrees < 45_000_000
        && aside / i64::from(UNIT) * 58_000_000 < ahead / i64::from(UNIT) * microdegrees as i64
    {
        return wanted;
    }
    let (sin, cos) = libm::sincos((microdegrees as f64 / 1e6).to_radians());
    let [sin, cos] = [sin, cos].map(|part| (part * f64::from(UNIT)).round() as i64);
    let (ahead, aside) =
        (facing.dot(wanted) / i64::from(UNIT), facing.turned_right().dot(wanted) / i64::from(UNIT));
    // Rounding must not leave a sliver of a turn for the next tick.
    if cos * aside.abs() - sin * ahead <= 4 * i64::from(UNIT) {
        return wanted;
    }
    let (sin, right) = (if aside < 0 { -sin } else { sin }, facing.turned_right());
    let mix = |along: i32, across: i32| {
        ((i64::from(along) * cos + i64::from(across) * sin) / i64::from(UNIT)) as i32
    };
    Point { x: mix(facing.x, right.x), y: mix(facing.y, right.y) }.unit()
}
