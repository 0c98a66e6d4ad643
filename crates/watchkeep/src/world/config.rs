//! A world's fixed settings, and the conversions between the host's units and fixed point.

use super::WorldDef;
use crate::behavior::Program;
use crate::error::{Error, within};
use crate::format::{damaged, record};
use crate::math::{MAX_COORDINATE, ONE, Point, Vec2};
use crate::motion::BodyDef;
use crate::place_point::PlacePoint;
use crate::space::Space;
use crate::wrap::Torus;

const MICROS_PER_SECOND: u32 = 1_000_000;

record! {
    /// A world's clones share it.
    #[derive(Debug, Default)]
    pub(super) struct Config {
        /// A copy of the one in the world's `Space`.
        pub torus: Torus = transient,
        /// Whether the host moves bodies a whole cell at a time.
        pub moves_by_cells: bool = 2,
        pub seed: u64 = 3,
        pub cell_size: f32 = 4,
        pub tick_micros: u32 = 5,
        /// `None` is the default, and `u32::MAX` no limit.
        pub work_budget: Option<u32> = 23,
        /// The largest coordinate, in the host's units.
        limit: f64 = transient,
        /// One unit of fixed point, in the host's units.
        pub step: f64 = transient,
    }
    on_load = |it, _| it.check(it.tick_micros.into()).map_err(|_| damaged("a setting of the world"));
}

impl Config {
    pub fn new(def: &WorldDef) -> Result<Self, Error> {
        let &WorldDef {
            grid: _,
            wrap,
            seed,
            cell_size,
            tick_seconds,
            moves_by_cells,
            work_budget,
            subdivision,
        } = def;
        let most = if def.grid.is_some() { Space::MAX_SUBDIVISION } else { 1 };
        within("the subdivision", subdivision.into(), 1.0, most.into())?;
        // Rounded first, because the `f32` nearest to the lower limit lies just below it.
        let micros = (f64::from(tick_seconds) * f64::from(MICROS_PER_SECOND)).round();
        let mut config = Self {
            moves_by_cells,
            work_budget,
            seed,
            cell_size,
            tick_micros: micros as u32,
            ..Self::default()
        };
        config.check(micros)?;
        Ok(Self { torus: Torus::new(wrap, cell_size)?, ..config })
    }

    /// Checks the cell size and the tick's length, and computes the scale.
    fn check(&mut self, tick_micros: f64) -> Result<(), Error> {
        within("the work budget", self.work_budget.unwrap_or(1).into(), 1.0, u32::MAX.into())?;
        let unit = within("the cell size", self.cell_size.into(), 0.001, 10_000.0)?;
        (self.limit, self.step) = (MAX_COORDINATE * unit, unit / f64::from(ONE));
        within("the tick's length", tick_micros / f64::from(MICROS_PER_SECOND), 0.0001, 60.0)
            .map(drop)
    }

    /// On cells, a body takes up one cell.
    pub fn require_body_fits(&self, program: &Program, subdivision: u32) -> Result<(), Error> {
        let (what, most) = match self.moves_by_cells {
            true if subdivision > 1 => {
                ("for a body that moves by cells, the radius times the subdivision", ONE as u32 / 2)
            }
            true => ("the radius of a body that moves by cells", ONE as u32 / 2),
            false => ("the body's radius times the subdivision", BodyDef::MAX_RADIUS),
        };
        let [radius, most] = [program.body.map_or(0, |body| body.radius * subdivision), most]
            .map(|it| f64::from(it) / f64::from(ONE));
        within(what, radius, 0.0, most).map(drop)
    }

    /// For a host that moves by cells, a place is its cell's centre.
    pub fn to_place_point(&self, point: Point) -> PlacePoint {
        if self.moves_by_cells { PlacePoint::center_of(point.cell()) } else { PlacePoint(point) }
    }

    /// Whether the host could have reported this point.
    pub fn is_valid(&self, point: Point) -> bool {
        point.is_in_range() && self.torus.fold(point) == point
    }

    #[inline]
    pub fn to_point(&self, position: Vec2) -> Result<Point, Error> {
        Ok(self.torus.fold(self.to_unwrapped_point(position)?))
    }

    /// Rounds to the nearest, but never into the next cell.
    #[inline]
    pub fn to_unwrapped_point(&self, position: Vec2) -> Result<Point, Error> {
        // Adding 1.5 × 2⁵² leaves the nearest integer in the low bits, far faster than `round`
        // and a cast. This runs for every body in every tick.
        const ROUNDER: f64 = 6_755_399_441_055_744.0;
        let (limit, step) = (self.limit, self.step);
        let convert = |what, units: f32| {
            let exact = within(what, units.into(), -limit, limit)? / step;
            let nearest = (exact + ROUNDER).to_bits() as i32;
            let crossed_an_edge = (nearest % ONE == 0) & (exact + ROUNDER - ROUNDER > exact);
            Ok(nearest - i32::from(crossed_an_edge))
        };
        Ok(Point { x: convert("x", position.x)?, y: convert("y", position.y)? })
    }

    #[inline]
    pub fn to_units(&self, point: Point) -> Vec2 {
        point.times(self.step)
    }

    /// A length in the host's units, in fixed point.
    pub fn to_length(&self, what: &'static str, units: f32) -> Result<u32, Error> {
        Ok((within(what, units.into(), 0.0, self.limit)? / self.step).round() as u32)
    }

    /// How far a fixed-point speed goes in one tick, rounded up.
    pub fn distance_per_tick(&self, speed: u32) -> u32 {
        (u64::from(speed) * u64::from(self.tick_micros)).div_ceil(MICROS_PER_SECOND.into()) as u32
    }

    /// The velocity that makes this movement in one tick, but is no faster than `speed`.
    pub fn velocity_for(&self, movement: Point, speed: u32) -> Point {
        if movement == Point::ZERO {
            movement
        } else {
            movement.unit().with_length(speed.min(self.speed_to_cover(movement.length())))
        }
    }

    /// The speed that covers this fixed-point distance in one tick.
    fn speed_to_cover(&self, distance: u32) -> u32 {
        let speed =
            u64::from(distance) * u64::from(MICROS_PER_SECOND) / u64::from(self.tick_micros);
        speed.try_into().unwrap_or(u32::MAX)
    }
}

/// A number from 0 to `max` from the host, in fixed point.
pub(super) fn to_factor(what: &'static str, factor: f32, max: f64) -> Result<u32, Error> {
    Ok((within(what, factor.into(), 0.0, max)? * f64::from(ONE)).round() as u32)
}

/// A time from 0 to `max` seconds from the host, in microseconds.
pub(super) fn to_micros(what: &'static str, seconds: f32, max: f64) -> Result<u32, Error> {
    Ok((within(what, seconds.into(), 0.0, max)? * f64::from(MICROS_PER_SECOND)).round() as u32)
}
