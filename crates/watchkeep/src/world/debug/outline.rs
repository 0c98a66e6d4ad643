//! The polygon that an agent can see, for drawing its view cone.

use crate::error::Error;
use crate::math::{ONE, Point, Vec2};
use crate::world::Agent;
use crate::world::config::to_factor;

/// Rays that are cast all round, before any is added at an edge.
const RAYS: u32 = 96;
/// How often the angle between two rays is halved when their lengths differ.
const HALVINGS: u32 = 4;
/// The outline of an unlimited range ends after this many tiles.
const MAX_TILES: u32 = 128;
/// How exact a ray's length is, in fixed point.
const PRECISION: u32 = ONE as u32 / 64;

#[derive(Clone, Copy)]
struct Ray {
    radians: f64,
    length: u32,
}

impl Ray {
    fn end(self) -> Point {
        let (sin, cos) = libm::sincos(self.radians);
        let [x, y] = [cos, sin].map(|part| (part * f64::from(self.length)).round() as i32);
        Point { x, y }
    }
}

impl Agent<'_> {
    /// The corners of the area in which it would now see a target that has this much `light` on it,
    /// from 0 to 1. They go clockwise round the agent, and end at 128 tiles. It is empty if the agent
    /// is blind or disabled.
    ///
    /// The outline is sampled with rays about 4° apart, and more at its edges, so use it only to draw.
    ///
    /// # Errors
    /// [`Error::OutOfRange`] for the light.
    #[doc(alias("vision cone", "view cone", "visibility polygon"))]
    pub fn sight_outline(self, light: f32) -> Result<Vec<Vec2>, Error> {
        let light = to_factor("the light", light, 1.0)?;
        let Some(sight) = self.data.senses().sight.filter(|_| self.is_enabled()) else {
            return Ok(Vec::new());
        };
        let (eye, tile) = (self.data.observer(self.header.position), self.data.subdivision());
        let limit = sight.max_range().min(MAX_TILES * tile * ONE as u32) + PRECISION;
        let cast = |radians| {
            let (mut seen, mut unseen) = (0, limit);
            while unseen - seen > PRECISION {
                let length = seen.midpoint(unseen);
                let at = eye.position + Ray { radians, length }.end();
                match sight.would_see_in(&self.state.space, eye, at, light) {
                    true => seen = length,
                    false => unseen = length,
                }
            }
            Ray { radians, length: seen }
        };

        let ahead = libm::atan2(eye.facing.y.into(), eye.facing.x.into());
        let mut rays = vec![cast(ahead)];
        for step in 1..=RAYS {
            let next = cast(ahead + std::f64::consts::TAU * f64::from(step) / f64::from(RAYS));
            add_up_to(&mut rays, next, HALVINGS, tile * ONE as u32 / 8, &cast);
        }
        rays.pop();

        let here = self.position();
        let mut corners =
            Vec::from_iter(rays.iter().map(|ray| here + self.config.to_units(ray.end())));
        corners.dedup();
        Ok(if corners.len() < 3 { Vec::new() } else { corners })
    }
}

/// Adds `next`, after further rays wherever two neighbours differ in length by more than `jump`.
fn add_up_to(rays: &mut Vec<Ray>, next: Ray, halvings: u32, jump: u32, cast: &impl Fn(f64) -> Ray) {
    match rays.last().copied() {
        Some(last) if halvings > 0 && last.length.abs_diff(next.length) > jump => {
            add_up_to(rays, cast(last.radians.midpoint(next.radians)), halvings - 1, jump, cast);
            add_up_to(rays, next, halvings - 1, jump, cast);
        }
        _ => rays.push(next),
    }
}
