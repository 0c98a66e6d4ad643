//! Finds the velocity nearest to a wanted one that lies in a set of half-planes.

use smallvec::SmallVec;

use crate::math::{Point, UNIT};

const SWEEPS: usize = 8;

/// It allows the velocities whose part along `normal` is at least `least`.
#[derive(Clone, Copy, Debug)]
pub(super) struct HalfPlane {
    /// Of length `UNIT`.
    pub normal: Point,
    pub least: i64,
}

impl HalfPlane {
    #[inline]
    fn shortfall(&self, velocity: Point) -> i64 {
        self.least - velocity.along(self.normal)
    }
}

pub(super) type HalfPlanes = SmallVec<[HalfPlane; 20]>;

/// Projects onto each half-plane in turn, by Hildreth's method. No half-plane moves the velocity by
/// more than `most`, so if they contradict each other, the result is a compromise. The last ones
/// are met best.
#[inline]
pub(super) fn nearest(wanted: Point, planes: &[HalfPlane], most: u32) -> Point {
    if planes.iter().all(|plane| plane.shortfall(wanted) <= 0) {
        return wanted;
    }
    let (mut velocity, mut pushes) = (wanted, SmallVec::<[i64; 20]>::from_elem(0, planes.len()));
    for _ in 0..SWEEPS {
        let mut largest = 0;
        for (plane, push) in planes.iter().zip(&mut pushes) {
            let change = (*push + plane.shortfall(velocity)).clamp(0, most.into()) - *push;
            if change != 0 {
                (*push, largest) = (*push + change, largest.max(change.abs()));
                velocity = velocity + plane.normal.ratio(change, UNIT.into());
            }
        }
        if largest <= 8 {
            break;
        }
    }
    velocity
}

/// The same for half-planes that all allow standing still. The result meets every one of them.
#[inline]
pub(super) fn nearest_within(wanted: Point, planes: &[HalfPlane], speed: u32) -> Point {
    // Rounding may leave a velocity that slides along an edge just outside it.
    const ROUNDING: i64 = 12;
    planes.iter().fold(nearest(wanted, planes, 4 * speed).at_most(speed), |velocity, plane| {
        match plane.shortfall(velocity) > ROUNDING {
            true => velocity.ratio(plane.least - ROUNDING / 2, velocity.along(plane.normal)),
            false => velocity,
        }
    })
}
