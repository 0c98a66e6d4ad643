//! Measures how a body really moves, from the positions that the host reports.

use super::{CELL, MAX_SPEED, SECOND};
use crate::format::{record, require};
use crate::math::Point;
use crate::space::Space;

/// The time constant with which the measured velocity is smoothed, since positions are rounded.
const SMOOTHING_MICROS: i64 = 30_000;
/// An acceleration is measured over at most this long.
const WINDOW_MICROS: u32 = 100_000;
/// Less than this is more likely a collision than inertia. More than the most is no inertia at all.
const LEAST_ACCELERATION: u32 = 2 * CELL;
const MOST_ACCELERATION: u32 = 400 * CELL;

record! {
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Inertia {
        last_position: Option<Point> = 23,
        /// In the last tick alone, and smoothed.
        last_velocity: Point = 24,
        pub velocity: Point = 25,
        /// The velocity that it last asked for.
        pub intent: Point = 26,
        /// `None` while the body seems to follow its intent at once.
        acceleration: Option<u32> = 27,
        /// The speed that it has gained toward its intent in the current measurement, and the time.
        gained: i32 = 28,
        window_micros: u32 = 29,
        /// By how long it trails a point that moves at its own speed.
        pub lag_micros: u32 = 30,
    }
    on_load = |it, _| {
        let is_slow = [it.last_velocity, it.velocity, it.intent].iter().all(|it| it.is_within(MAX_SPEED));
        require(is_slow && it.acceleration.is_none_or(|it| (LEAST_ACCELERATION..=MOST_ACCELERATION * u32::from(Space::MAX_SUBDIVISION)).contains(&it)), "a velocity")
    };
}

impl Inertia {
    /// Call this once in each tick. Returns how far the body has moved.
    #[inline]
    pub fn observe(&mut self, position: Point, micros: u32, subdivision: u32) -> Point {
        let moved = position - self.last_position.replace(position).unwrap_or(position);
        if moved == Point::ZERO && self.intent == Point::ZERO && self.velocity == Point::ZERO {
            return moved;
        }
        // A jump is the host placing the body, and not a velocity.
        let fastest =
            self.intent.length().max(self.last_velocity.length()) + 8 * CELL * subdivision;
        let is_jump = !moved.is_within(
            (i64::from(fastest) * i64::from(micros) / SECOND).min(i32::MAX.into()) as u32 + 2,
        );
        let measured = if is_jump {
            Point::ZERO
        } else {
            moved.ratio(SECOND, micros.into()).at_most(MAX_SPEED)
        };
        let before = std::mem::replace(&mut self.last_velocity, measured);
        self.velocity = measured
            + (self.velocity - measured)
                .ratio(SMOOTHING_MICROS, SMOOTHING_MICROS + i64::from(micros));
        if !is_jump {
            self.measure(before, measured, micros, subdivision);
        }
        moved
    }

    /// Watches how fast the velocity closes in on an intent that is far from it.
    #[inline]
    fn measure(&mut self, before: Point, after: Point, micros: u32, subdivision: u32) {
        let noise = (3 * SECOND / i64::from(micros)) as u32;
        let (asked, left) = (self.intent - before, self.intent - after);
        let is_far = !asked.is_within(noise.max(CELL / 2 * subdivision));
        if !is_far && self.window_micros == 0 {
            return;
        }
        let has_closed = !is_far || left.is_within(noise.max(asked.length() / 8));
        if has_closed && self.window_micros == 0 {
            // Once may be a collision, so an earlier measurement is only raised.
            let shown =
                i64::from(asked.length().saturating_sub(2 * noise)) * SECOND / i64::from(micros);
            let raised = |old: u32| shown.clamp(old.into(), (old + old / 4).into()) as u32;
            self.acceleration =
                self.acceleration.map(raised).filter(|&it| it <= MOST_ACCELERATION * subdivision);
            return;
        }
        if !has_closed {
            self.gained = self.gained.saturating_add((after - before).along(asked.unit()) as i32);
            self.window_micros = self.window_micros.saturating_add(micros);
        }
        if has_closed || self.window_micros >= WINDOW_MICROS {
            let (gained, time) =
                (std::mem::take(&mut self.gained), std::mem::take(&mut self.window_micros));
            let rate = (i64::from(gained) * SECOND / i64::from(time))
                .min((MOST_ACCELERATION * subdivision).into());
            if rate >= (LEAST_ACCELERATION * subdivision).into() && gained as u32 >= noise {
                self.acceleration =
                    Some(self.acceleration.map_or(rate as u32, |old| (3 * old + rate as u32) / 4));
            }
        }
    }

    /// The figure that its behaviour gives, or else the measured one. A measurement that is clearly
    /// lower than the given figure lowers that, by up to half.
    #[inline]
    pub fn acceleration(&self, given: Option<u32>) -> Option<u32> {
        match (given, self.acceleration) {
            (Some(given), Some(measured)) => {
                Some((measured + measured / 4).clamp(given / 2, given))
            }
            _ => given.or(self.acceleration),
        }
    }
}
