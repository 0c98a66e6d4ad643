//! A patrol route, and an agent's progress along it.

use std::sync::Arc;

use crate::format::{record, require};
use crate::math::Point;
use crate::place_point::PlacePoint;

record! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Stop {
        pub at: PlacePoint = 1,
        pub pause_micros: u32 = 2,
        /// Without a facing, the agent looks left and right.
        pub facing: Option<Point> = 3,
    }
}

record! {
    #[derive(Clone, Debug)]
    pub(crate) struct Patrol {
        /// There is at least one.
        stops: Arc<[Stop]> = 25,
        /// The index of the stop that it is at or heading for.
        next: u32 = 26,
        /// How long it has been at that stop.
        pub(super) paused_micros: u32 = 27,
    }
    on_load = |patrol, _| require((patrol.next as usize) < patrol.stops.len(), "a route");
}

impl Patrol {
    /// With no stops, the agent's post is the only one.
    pub fn new(stops: Vec<Stop>, post: PlacePoint, facing: Point) -> Self {
        let post = [Stop { at: post, pause_micros: 0, facing: Some(facing) }];
        Self {
            stops: if stops.is_empty() { post.into() } else { stops.into() },
            next: 0,
            paused_micros: 0,
        }
    }

    pub fn stop(&self) -> Stop {
        self.stops[self.next as usize]
    }

    pub fn points(&self) -> impl Iterator<Item = PlacePoint> {
        self.stops.iter().map(|stop| stop.at)
    }

    /// Whether it stands at this stop for a while, or for good.
    pub fn stays(&self) -> bool {
        self.stop().pause_micros > 0 || self.stops.len() == 1
    }

    /// Moves on to the next stop after the pause, or when this one cannot be reached.
    pub fn update(&mut self, has_arrived: bool, is_stuck: bool, micros: u32) {
        if is_stuck || (has_arrived && self.paused_micros >= self.stop().pause_micros) {
            (self.next, self.paused_micros) = ((self.next + 1) % self.stops.len() as u32, 0);
        } else if has_arrived {
            self.paused_micros = self.paused_micros.saturating_add(micros);
        }
    }
}
