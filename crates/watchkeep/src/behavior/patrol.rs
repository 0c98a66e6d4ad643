//! A round of stops, and where on it an agent is.

use std::sync::Arc;

use crate::checksum::{Checksum, Digest};
use crate::math::{Cell, Point};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub cell: Cell,
    pub pause_micros: u32,
    /// Without one it looks about.
    pub facing: Option<Point>,
}

#[derive(Clone, Debug)]
pub(crate) struct Patrol {
    /// There is at least one.
    pub(super) stops: Arc<[Stop]>,
    pub(super) next: u32,
    /// How long it has been at that stop.
    pub(super) paused_micros: u32,
}

impl Patrol {
    /// With no stops, it keeps to its post.
    pub fn new(stops: Vec<Stop>, post: Cell, facing: Point) -> Self {
        let post = [Stop { cell: post, pause_micros: 0, facing: Some(facing) }];
        Self {
            stops: if stops.is_empty() { post.into() } else { stops.into() },
            next: 0,
            paused_micros: 0,
        }
    }

    pub fn stop(&self) -> Stop {
        self.stops[self.next as usize]
    }

    pub fn paused_micros(&self) -> u32 {
        self.paused_micros
    }

    /// Goes on after the pause, or when the stop cannot be got to.
    pub fn update(&mut self, has_arrived: bool, is_stuck: bool, micros: u32) {
        if is_stuck || (has_arrived && self.paused_micros >= self.stop().pause_micros) {
            (self.next, self.paused_micros) = ((self.next + 1) % self.stops.len() as u32, 0);
        } else if has_arrived {
            self.paused_micros = self.paused_micros.saturating_add(micros);
        }
    }
}

impl Digest for Stop {
    fn digest(&self, sum: &mut Checksum) {
        let Self { cell, pause_micros, facing } = self;
        sum.add(cell).add(pause_micros).add(facing);
    }
}

impl Digest for Patrol {
    fn digest(&self, sum: &mut Checksum) {
        let Self { stops, next, paused_micros } = self;
        sum.add(stops).add(next).add(paused_micros);
    }
}
