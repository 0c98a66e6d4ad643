//! Which hiding place an agent means to open, and how far it has got.

use super::{Goal, Mind};
use crate::format::record;
use crate::id::SpotId;
use crate::math::Point;

record! {
    /// An agent stands still while it opens a hiding place.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Opening {
        pub spot: SpotId = 1,
        pub micros_left: u32 = 2,
        /// The point that it looks at.
        pub watched: Point = 3,
    }
}

impl Mind {
    /// The hiding place that it is heading for.
    #[inline]
    pub fn hiding_place_to_open(&self) -> Option<SpotId> {
        match self.goal() {
            _ if self.order().is_some() => None,
            Goal::Lead => self.top_lead()?.hiding_place,
            Goal::Target => self.memory()?.last_seen(self.chosen()?.subject)?.hiding_place,
            Goal::Cell(_) if self.is_chasing() => self.top_lead()?.hiding_place,
            Goal::Hunt => self.briefing()?.hiding_place,
            _ => None,
        }
    }

    #[inline]
    pub fn opening(&self) -> Option<&Opening> {
        self.navigation.as_ref()?.opening.as_deref()
    }
}
