//! Zones, and the disguises that pass in them.

use crate::format::{record, require};
use crate::id::Slots;
use crate::math::Point;
use crate::names::NameId;

pub(crate) const MAX_ZONES: usize = 4096;

record! {
    /// A rectangle. It includes `min`, but not `max`.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Zone {
        pub kind: Option<NameId> = 1,
        pub min: Point = 2,
        pub max: Point = 3,
    }
    on_load = |it, _| require(it.min.is_in_range() && it.max.is_in_range(), "a zone");
}

impl Zone {
    fn contains(&self, point: Point) -> bool {
        (self.min.x..self.max.x).contains(&point.x) && (self.min.y..self.max.y).contains(&point.y)
    }
}

/// Where an observer takes a kind for harmless.
#[derive(Debug)]
pub(crate) struct Disguise {
    /// The kinds of zone in which it passes, or `None` for anywhere.
    pub allowed_in: Option<Vec<NameId>>,
    /// It never passes in these.
    pub barred_from: Vec<NameId>,
    /// Nor does it pass within this distance of the observer, in tiles.
    pub fails_within: Option<u32>,
}

impl Disguise {
    pub fn passes_at(&self, point: Point, zones: &Slots<Zone>) -> bool {
        let is_in = |kinds: &[NameId]| {
            let is_listed = |zone: &Zone| zone.kind.is_some_and(|kind| kinds.contains(&kind));
            !kinds.is_empty()
                && zones.iter().any(|(_, zone)| zone.contains(point) && is_listed(zone))
        };
        self.allowed_in.as_deref().is_none_or(is_in) && !is_in(&self.barred_from)
    }
}
