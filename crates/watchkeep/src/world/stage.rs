//! What a world's clones share, and the conversions between the host's units and ours.

use super::WorldDef;
use crate::checksum::{Checksum, Digest};
use crate::error::{Error, within};
use crate::format::{Loaded, v1};
use crate::math::{MAX_COORDINATE, ONE, Point, Vec2};
use crate::wrap::Torus;

const MICROS_PER_SECOND: u32 = 1_000_000;

#[derive(Debug)]
pub(super) struct Stage {
    pub torus: Torus,
    /// Whether the host moves bodies a whole cell at a time.
    pub moves_by_cells: bool,
    pub seed: u64,

    cell_size: f32,
    /// In the host's units: the largest coordinate, and one step of fixed point.
    limit: f64,
    step: f64,
    tick_micros: u32,
}

impl Stage {
    pub fn new(
        &WorldDef { grid: _, wrap, seed, cell_size, tick_seconds, moves_by_cells }: &WorldDef,
    ) -> Result<Self, Error> {
        // Rounded first, because the `f32` nearest to the lower limit lies just below it.
        let micros = (f64::from(tick_seconds) * f64::from(MICROS_PER_SECOND)).round();
        let stage = Self::unwrapped(cell_size, micros, moves_by_cells, seed)?;
        Ok(Self { torus: Torus::new(wrap, cell_size)?, ..stage })
    }

    fn unwrapped(
        cell_size: f32,
        micros: f64,
        moves_by_cells: bool,
        seed: u64,
    ) -> Result<Self, Error> {
        let unit = within("the cell size", cell_size.into(), 0.001, 10_000.0)?;
        within("the tick's length", micros / f64::from(MICROS_PER_SECOND), 0.0001, 60.0)?;
        let (limit, step, torus) = (MAX_COORDINATE * unit, unit / f64::from(ONE), Torus::default());
        Ok(Self { torus, moves_by_cells, seed, cell_size, limit, step, tick_micros: micros as u32 })
    }

    pub fn save(&self) -> v1::Stage {
        let &Self { torus, moves_by_cells, seed, cell_size, limit: _, step: _, tick_micros } = self;
        v1::Stage { periods: torus.periods(), moves_by_cells, seed, cell_size, tick_micros }
    }

    pub fn load(file: v1::Stage) -> Loaded<Self> {
        let v1::Stage { periods, moves_by_cells, seed, cell_size, tick_micros } = file;
        let stage = Self::unwrapped(cell_size, tick_micros.into(), moves_by_cells, seed).ok();
        let stage =
            stage.zip(Torus::from_periods(periods)).map(|(stage, torus)| Self { torus, ..stage });
        stage.ok_or(Error::DamagedFile { part: "a setting of the world" })
    }

    /// Whether the host could have reported it.
    pub fn holds(&self, point: Point) -> bool {
        point.x.unsigned_abs().max(point.y.unsigned_abs()) <= MAX_COORDINATE as u32 * ONE as u32
            && self.torus.fold(point) == point
    }

    /// Rounds to the nearest, but never into the next cell.
    #[inline]
    pub fn to_point(&self, position: Vec2) -> Result<Point, Error> {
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
        let point = Point { x: convert("x", position.x)?, y: convert("y", position.y)? };
        Ok(self.torus.fold(point))
    }

    #[inline]
    pub fn to_units(&self, point: Point) -> Vec2 {
        let convert = |part| (f64::from(part) * self.step) as f32;
        Vec2::new(convert(point.x), convert(point.y))
    }

    pub fn cell_size(&self) -> f32 {
        self.cell_size
    }

    pub fn tick_micros(&self) -> u32 {
        self.tick_micros
    }

    /// A length in the host's units, in fixed point.
    pub fn to_length(&self, what: &'static str, units: f32) -> Result<u32, Error> {
        Ok((within(what, units.into(), 0.0, self.limit)? / self.step).round() as u32)
    }

    /// How far a fixed-point speed goes in one tick, rounded up.
    pub fn distance_a_tick(&self, speed: u32) -> u32 {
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

impl Digest for Stage {
    fn digest(&self, sum: &mut Checksum) {
        let Self { torus, moves_by_cells, seed, cell_size, limit: _, step: _, tick_micros } = self;
        sum.add(torus).add(seed).add(moves_by_cells).add(&cell_size.to_bits()).add(tick_micros);
    }
}

/// A number from 0 to `most` from the host, in fixed point.
pub(super) fn to_factor(what: &'static str, factor: f32, most: f64) -> Result<u32, Error> {
    Ok((within(what, factor.into(), 0.0, most)? * f64::from(ONE)).round() as u32)
}
