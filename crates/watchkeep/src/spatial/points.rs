//! The spatial index, for points in fixed point.

use super::SpatialIndex;
use crate::math::{ONE, Point, Vec2};
use crate::wrap::Torus;

const IN_RANGE: &str = "a world's positions and lengths are within the index's limits";
/// So few points are quicker to test than to index.
const FEW: usize = 24;

/// It only narrows a search, since it works in `f32`. The caller's exact test decides.
#[derive(Clone, Debug, Default)]
pub(crate) struct PointIndex {
    count: usize,
    torus: Torus,
    /// With the radius that it is tuned for.
    index: Option<(u32, SpatialIndex)>,
}

impl PointIndex {
    /// The points are numbered from 0. Queries of about `usual_radius` are quickest.
    pub fn rebuild(
        &mut self,
        points: impl ExactSizeIterator<Item = Point>,
        usual_radius: u32,
        torus: Torus,
    ) {
        self.count = points.len();
        if self.count <= FEW {
            return;
        }
        let radius = usual_radius.clamp(16, 1 << 29).next_power_of_two();
        let has_changed = std::mem::replace(&mut self.torus, torus).periods() != torus.periods();
        self.index.take_if(|(tuned_for, _)| has_changed || *tuned_for != radius);
        let (_, index) = self.index.get_or_insert_with(|| {
            (radius, SpatialIndex::new(in_cells(radius), torus.in_cells()).expect(IN_RANGE))
        });
        index.rebuild((0..).zip(points.map(to_vector))).expect(IN_RANGE);
    }

    /// Visits each point within the radius once, in no set order, and perhaps others too.
    #[inline]
    pub fn for_each_near(&self, center: Point, radius: u32, mut visit: impl FnMut(usize)) {
        let Some((_, index)) = self.index.as_ref().filter(|_| self.count > FEW && radius < 1 << 30)
        else {
            return (0..self.count).for_each(visit);
        };
        // More than the rounding error of an `f32` at this distance from the origin.
        let farthest = self.torus.periods().into_iter().chain([center.x, center.y]);
        let slack = 2 + (farthest.map(i32::unsigned_abs).fold(radius, u32::max) >> 20);
        index.visit_pairs::<4, 64>(&[to_vector(center)], in_cells(radius + slack), |_, it| {
            visit(it as usize)
        });
    }
}

fn in_cells(length: u32) -> f32 {
    length as f32 / ONE as f32
}

fn to_vector(Point { x, y }: Point) -> Vec2 {
    Vec2::new(x as f32, y as f32) * (1.0 / ONE as f32)
}
