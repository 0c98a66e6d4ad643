//! What a world's clones share, and the conversions between the host's units and ours.

use super::WorldDef;
use crate::checksum::{Checksum, Digest};
use crate::error::{Error, within};
use crate::math::{MAX_COORDINATE, ONE, Point, Vec2};
use crate::space::Space;
use crate::wrap::Torus;

const MICROS_PER_SECOND: u32 = 1_000_000;

#[derive(Debug)]
pub(super) struct Stage {
    pub space: Space,
    pub seed: u64,
    /// Kept so that a world's checksum does not cost the grid's size.
    grid_checksum: u64,
    cell_size: f32,
    /// In the host's units: the largest coordinate, and one step of fixed point.
    limit: f64,
    step: f64,
    tick_micros: u32,
}

impl Stage {
    pub fn new(
        WorldDef { grid, wrap, seed, cell_size, tick_seconds }: WorldDef,
    ) -> Result<Self, Error> {
        within("the cell size", cell_size.into(), 0.001, 10_000.0)?;
        // Rounded first, because the `f32` nearest to the lower limit lies just below it.
        let micros = (f64::from(tick_seconds) * f64::from(MICROS_PER_SECOND)).round();
        within("the tick's length", micros / f64::from(MICROS_PER_SECOND), 0.0001, 60.0)?;
        let unit = f64::from(cell_size);
        let (limit, step) = (MAX_COORDINATE * unit, unit / f64::from(ONE));
        let grid_checksum = Checksum::of(&grid);
        let space = Space { grid, torus: Torus::new(wrap, cell_size)? };
        Ok(Self { space, seed, grid_checksum, cell_size, limit, step, tick_micros: micros as u32 })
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
        Ok(self.space.torus.fold(point))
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

    /// The speed that covers this fixed-point distance in one tick.
    pub fn speed_to_cover(&self, distance: u32) -> u32 {
        let speed =
            u64::from(distance) * u64::from(MICROS_PER_SECOND) / u64::from(self.tick_micros);
        speed.try_into().unwrap_or(u32::MAX)
    }
}

impl Digest for Stage {
    fn digest(&self, sum: &mut Checksum) {
        let Self {
            space: Space { grid: _, torus },
            seed,
            grid_checksum,
            cell_size,
            limit: _,
            step: _,
            tick_micros,
        } = self;
        sum.add(torus).add(seed).add(grid_checksum).add(&cell_size.to_bits()).add(tick_micros);
    }
}
