//! Flocking by Craig Reynolds's three rules: separation, alignment and cohesion.

use crate::math::{ONE, Point, UNIT};

/// The `[flock]` table of a behaviour. Lengths and weights are in fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FlockDef {
    pub range: u32,
    /// At least 1.
    pub spacing: u32,
    pub separation: u32,
    pub alignment: u32,
    pub cohesion: u32,
}

/// Another agent of the same flock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbor {
    /// From the agent to the neighbour.
    pub offset: Point,
    pub velocity: Point,
    /// Whether it has the lower id. This separates two agents at the same position.
    pub is_earlier: bool,
}

impl FlockDef {
    /// Starlings react to about this many, however dense the flock. It also bounds the cost.
    pub const NEIGHBORS: usize = 7;

    /// Converts its lengths from tiles to cells.
    pub fn subdivided(self, cells: u32) -> Self {
        let convert = |length: u32| length.saturating_mul(cells).min(i32::MAX as u32);
        Self { range: convert(self.range), spacing: convert(self.spacing), ..self }
    }

    /// The direction to go in. `own_way` is the one that it would take alone, of length `UNIT` or 0.
    pub fn blend(&self, own_way: Point, neighbors: &[Neighbor]) -> Point {
        let [mut apart, mut along, mut together] = [[0_i64; 2]; 3];
        let add = |sum: &mut [i64; 2], way: Point, share: u32, whole: u32| {
            let part = |part: i32| i64::from(part) * i64::from(share) / i64::from(whole.max(1));
            *sum = [sum[0] + part(way.x), sum[1] + part(way.y)];
        };
        let count = neighbors.len() as u32;
        for &Neighbor { offset, velocity, is_earlier } in neighbors {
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
