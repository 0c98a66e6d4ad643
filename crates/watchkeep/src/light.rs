//! Lamps, and an index that finds those near a point.

use std::sync::{Arc, OnceLock};

use crate::format::{record, state};
use crate::id::Slots;
use crate::math::Point;
use crate::spatial::PointIndex;
use crate::wrap::Torus;

/// A lamp with more than this many times the median radius is not indexed, but always tested.
const WIDE_LAMP_FACTOR: u32 = 3;

record! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Lamp {
        pub position: Point = 1,
        pub radius: u32 = 2,
    }
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Lamps {
        all: Slots<Lamp> = 9,
        /// Built on first use after a change.
        index: OnceLock<Arc<LampIndex>> = transient,
    }
}

#[derive(Debug)]
struct LampIndex {
    /// The lamps that are lit, the narrowest first.
    lit: Vec<Lamp>,
    /// How many of them are indexed.
    narrow: usize,
    points: PointIndex,
}

impl Lamps {
    pub fn all(&self) -> &Slots<Lamp> {
        &self.all
    }

    pub fn all_mut(&mut self) -> &mut Slots<Lamp> {
        self.index.take();
        &mut self.all
    }

    /// Visits each lit lamp that reaches the point, and perhaps others too.
    #[inline]
    pub fn for_each_near(&self, point: Point, torus: Torus, mut visit: impl FnMut(Lamp)) {
        let LampIndex { lit, narrow, points } = &**self.index.get_or_init(|| self.build(torus));
        let reach = narrow.checked_sub(1).map_or(0, |widest| lit[widest].radius);
        points.for_each_near(point, reach, |index| visit(lit[index]));
        lit[*narrow..].iter().copied().for_each(visit);
    }

    fn build(&self, torus: Torus) -> Arc<LampIndex> {
        let mut lit =
            Vec::from_iter(self.all.iter().map(|(_, &lamp)| lamp).filter(|it| it.radius > 0));
        lit.sort_unstable_by_key(|lamp| lamp.radius);
        let median = lit.get(lit.len() / 2).map_or(0, |lamp| lamp.radius);
        let narrow = lit.partition_point(|lamp| lamp.radius / WIDE_LAMP_FACTOR <= median);
        let mut points = PointIndex::default();
        points.rebuild(lit[..narrow].iter().map(|lamp| lamp.position), median, torus);
        Arc::new(LampIndex { lit, narrow, points })
    }
}
