//! Checks a file's numbers against their units' limits and turns them into fixed point.

use std::ops::Range;

use toml::Spanned;

use crate::behavior::fault::{Fault, fault};
use crate::behavior::net;
use crate::behavior::program::Draw;
use crate::behavior::v1::Amount;
use crate::math::{MAX_COORDINATE, ONE};
use crate::search::SearchMap;
use crate::suspicion::POINT;

#[derive(Clone, Copy)]
pub(super) struct Unit {
    name: &'static str,
    min: f64,
    max: f64,
    /// What 1 in the file becomes.
    scale: i32,
}

pub(super) const LENGTH: Unit = Unit { name: "cells", min: 0.0, max: MAX_COORDINATE, scale: ONE };
pub(super) const COORDINATE: Unit = Unit { min: -MAX_COORDINATE, ..LENGTH };
pub(super) const SPEED: Unit = Unit { name: "cells a second", min: 0.0, max: 10_000.0, scale: ONE };
pub(super) const VELOCITY: Unit = Unit { min: -SPEED.max, ..SPEED };
/// An hour in microseconds still fits a `u32`.
pub(super) const TIME: Unit = Unit { name: "milliseconds", min: 0.0, max: 3_600_000.0, scale: 1 };

pub(super) const RADIUS: Unit = Unit { max: 0.5, ..LENGTH };
pub(super) const SHOUT: Unit = Unit { max: 200.0, ..LENGTH };
pub(super) const SEARCH_RANGE: Unit =
    Unit { name: "steps", min: 1.0, max: SearchMap::MAX_RANGE as f64, scale: 1 };
pub(super) const PERCENT: Unit = Unit { name: "percent", min: 0.0, max: 100.0, scale: ONE };
pub(super) const ANGLE: Unit = Unit { name: "degrees", min: 0.0, max: 360.0, scale: 1 };
pub(super) const TURN_SPEED: Unit = Unit { name: "degrees a second", min: 1.0, max: 1e6, scale: 1 };
pub(super) const IMPORTANCE: Unit = Unit { name: "points", min: 0.0, max: 1000.0, scale: ONE };
pub(super) const POINTS: Unit = Unit { name: "points", min: 0.0, max: 100.0, scale: POINT as i32 };
pub(super) const POINTS_A_SECOND: Unit = Unit { name: "points a second", max: 2000.0, ..POINTS };

pub(super) const BEARING: Unit = Unit { name: "degrees", min: -360.0, max: 360.0, scale: ONE };
pub(super) const TURN: Unit = Unit { min: -180.0, max: 180.0, ..BEARING };
pub(super) const SIGNAL: Unit = Unit { name: "", ..COORDINATE };
pub(super) const LAPS: Unit = Unit { name: "times", min: 0.0, max: 1e6, scale: 1 };
pub(super) const ODDS: Unit = Unit { name: "", min: 0.0, max: 1000.0, scale: ONE };
pub(super) const PULL: Unit = Unit { max: 100.0, ..ODDS };
pub(super) const WEIGHT: Unit =
    Unit { name: "", min: -net::MAX_WEIGHT, max: net::MAX_WEIGHT, scale: net::FULL as i32 };

impl Unit {
    pub fn one(self, number: &Spanned<f64>) -> Result<i32, Fault> {
        self.convert(*number.get_ref(), number.span())
    }

    /// For units that are never negative.
    pub fn optional(self, number: &Option<Spanned<f64>>) -> Result<Option<u32>, Fault> {
        number.as_ref().map(|number| Ok(self.one(number)?.unsigned_abs())).transpose()
    }

    /// Likewise.
    pub fn or(self, number: &Option<Spanned<f64>>, default: f64) -> Result<u32, Fault> {
        Ok(self.optional(number)?.unwrap_or((default * f64::from(self.scale)) as u32))
    }

    pub fn draw(self, amount: &Spanned<Amount>) -> Result<Draw, Fault> {
        let (low, high) = match amount.get_ref() {
            &Amount::Exactly(number) => (number, number),
            Amount::Between(ends) => match ends[..] {
                [low, high] if low <= high => (low, high),
                _ => return fault(amount.span(), "a range is two numbers, the lower first"),
            },
        };
        let step = if low.fract() == 0.0 && high.fract() == 0.0 { self.scale } else { 1 };
        let (low, high) = (self.convert(low, amount.span())?, self.convert(high, amount.span())?);
        Ok(Draw { low: low / step, high: high / step, step })
    }

    pub fn convert(self, number: f64, span: Range<usize>) -> Result<i32, Fault> {
        let Self { name, min, max, scale } = self;
        if !(min..=max).contains(&number) {
            return fault(span, format!("this must be from {min} to {max} {name}").trim_end());
        }
        Ok((number * f64::from(scale)).round() as i32)
    }
}
