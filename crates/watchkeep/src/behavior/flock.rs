//! Flocking, after Craig Reynolds's three rules.

use crate::checksum::{Checksum, Digest};
use crate::math::{ONE, Point, UNIT};

/// Lengths and weights are in fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FlockDef {
    pub range: u32,
    /// From 1.
    pub spacing: u32,
    pub separation: u32,
    pub alignment: u32,
    pub cohesion: u32,
}

/// Another of its flock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mate {
    /// From the agent to the mate.
    pub offset: Point,
    pub velocity: Point,
    /// Of two on one spot, this says which goes which way.
    pub is_earlier: bool,
}

impl FlockDef {
    /// Starlings mind about so many, however dense the flock. It also bounds the cost.
    pub const MATES: usize = 7;

    /// The way to go, given the way that it would go alone, at the length `UNIT` or 0.
    pub(super) fn blend(&self, own_way: Point, mates: &[Mate]) -> Point {
        let [mut apart, mut along, mut together] = [[0_i64; 2]; 3];
        let add = |sum: &mut [i64; 2], way: Point, share: u32, whole: u32| {
            let part = |part: i32| i64::from(part) * i64::from(share) / i64::from(whole.max(1));
            *sum = [sum[0] + part(way.x), sum[1] + part(way.y)];
        };
        let count = mates.len() as u32;
        for &Mate { offset, velocity, is_earlier } in mates {
            let away = match offset {
                Point::ZERO => Point { x: 0, y: if is_earlier { UNIT } else { -UNIT } },
                _ => (Point::ZERO - offset).unit(),
            };
            add(&mut apart, away, self.spacing.saturating_sub(offset.length()), self.spacing);
            add(&mut along, velocity.unit(), 1, count);
            add(&mut together, offset.unit(), offset.length() / count, self.range);
        }
        let mix = |axis: usize, own: i32| {
            let weighted = apart[axis] * i64::from(self.separation)
                + along[axis] * i64::from(self.alignment)
                + together[axis] * i64::from(self.cohesion);
            own + (weighted / i64::from(ONE)) as i32
        };
        Point { x: mix(0, own_way.x), y: mix(1, own_way.y) }
    }
}

impl Digest for FlockDef {
    fn digest(&self, sum: &mut Checksum) {
        let Self { range, spacing, separation, alignment, cohesion } = self;
        sum.add(range).add(spacing).add(separation).add(alignment).add(cohesion);
    }
}
