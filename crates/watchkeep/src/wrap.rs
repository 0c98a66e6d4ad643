//! Wrap-around (toroidal) worlds.

use crate::error::{Error, within};
use crate::format::{field_as, require};
use crate::math::{MAX_COORDINATE, ONE, Point, Vec2};

/// Which axes of a world wrap around, as on a torus. Distances on them go the shorter way round.
#[doc(alias("torus", "toroidal"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wrap {
    width: Option<f32>,
    height: Option<f32>,
}

impl Wrap {
    /// Neither axis wraps.
    pub const NONE: Self = Self { width: None, height: None };

    /// x repeats after `width`.
    pub const fn x(width: f32) -> Self {
        Self { width: Some(width), height: None }
    }

    /// y repeats after `height`.
    pub const fn y(height: f32) -> Self {
        Self { width: None, height: Some(height) }
    }

    /// Both repeat.
    pub const fn xy(width: f32, height: f32) -> Self {
        Self { width: Some(width), height: Some(height) }
    }

    /// `to - from`, the short way round. Exactly halfway round counts as negative.
    #[inline]
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        let gap = self.fold(to) - self.fold(from);
        gap - self.shift_for(gap)
    }

    #[inline]
    pub(crate) fn periods(self) -> [Option<f32>; 2] {
        [self.width, self.height]
    }

    /// Wraps a position into the range from 0 to the period.
    #[inline]
    pub(crate) fn fold(self, at: Vec2) -> Vec2 {
        let fold = |at: f32, period: Option<f32>| match period {
            Some(period) if !(0.0..period).contains(&at) => at.rem_euclid(period),
            _ => at,
        };
        Vec2::new(fold(at.x, self.width), fold(at.y, self.height))
    }

    /// What to subtract from the difference of two wrapped positions to get the shortest offset.
    #[inline]
    pub(crate) fn shift_for(self, gap: Vec2) -> Vec2 {
        let shift = |gap: f32, period: Option<f32>| match period {
            Some(period) if gap >= period / 2.0 => period,
            Some(period) if gap < -period / 2.0 => -period,
            _ => 0.0,
        };
        Vec2::new(shift(gap.x, self.width), shift(gap.y, self.height))
    }
}

/// One axis in fixed point: the length after which it repeats, or 0 if it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Period(i32);

impl Period {
    #[inline]
    fn fold(self, at: i32) -> i32 {
        if self.0 == 0 || at.cast_unsigned() < self.0.cast_unsigned() {
            at
        } else {
            at.rem_euclid(self.0)
        }
    }

    /// The shortest form of a difference of wrapped coordinates. Exactly half a period is negative.
    #[inline]
    fn shortest(self, gap: i32) -> i32 {
        if self.0 == 0 { gap } else { self.fold(gap + self.0 / 2) - self.0 / 2 }
    }
}

/// A [`Wrap`] in fixed point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Torus {
    x: Period,
    y: Period,
}

impl Torus {
    pub fn new(Wrap { width, height }: Wrap, cell_size: f32) -> Result<Self, Error> {
        let unit = f64::from(cell_size);
        let period = |what, length: Option<f32>| {
            let Some(length) = length else { return Ok(Period(0)) };
            let cells = within(what, length.into(), unit, MAX_COORDINATE * unit)? / unit;
            Ok(Period((cells * f64::from(ONE)) as i32))
        };
        Ok(Self {
            x: period("the wrapping width", width)?,
            y: period("the wrapping height", height)?,
        })
    }

    pub fn periods(self) -> [i32; 2] {
        [self.x.0, self.y.0]
    }

    pub fn in_cells(self) -> Wrap {
        let [width, height] = self.periods().map(|it| (it != 0).then(|| it as f32 / ONE as f32));
        Wrap { width, height }
    }

    /// Wraps a position into the range from 0 to the period.
    #[inline]
    pub fn fold(self, point: Point) -> Point {
        Point { x: self.x.fold(point.x), y: self.y.fold(point.y) }
    }

    /// The shortest offset between two wrapped points.
    #[inline]
    pub fn offset(self, from: Point, to: Point) -> Point {
        let gap = to - from;
        Point { x: self.x.shortest(gap.x), y: self.y.shortest(gap.y) }
    }
}

field_as!(
    Torus as (i32, i32),
    save = |torus| torus.periods().into(),
    load = |(x, y)| {
        let is_valid =
            |period| period == 0 || (ONE..=MAX_COORDINATE as i32 * ONE).contains(&period);
        require(is_valid(x) && is_valid(y), "a setting of the world")?;
        Ok(Torus { x: Period(x), y: Period(y) })
    }
);
