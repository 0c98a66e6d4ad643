//! The part of a mind that steers, plays patterns and runs nets. A behaviour that has no use for
//! it goes without.

use std::sync::Arc;

use super::flock::FlockDef;
use super::net::{Net, Reading};
use super::pattern::{Cursor, Pattern};
use super::program::Action;
use crate::checksum::{Checksum, Digest};
use crate::math::Point;
use crate::reuse::clone_into_buffers;

#[derive(Debug)]
pub(crate) struct SkillsDef {
    pub degrees_a_second: u32,
    pub signals: Vec<Arc<str>>,
    pub flock: Option<FlockDef>,
    pub patterns: Vec<Pattern>,
    pub nets: Vec<Net>,
}

impl SkillsDef {
    pub fn is_empty(&self) -> bool {
        let Self { degrees_a_second: _, signals, flock, patterns, nets } = self;
        signals.is_empty() && flock.is_none() && patterns.is_empty() && nets.is_empty()
    }

    /// How far it turns in so long, in millionths of a degree.
    pub fn turn_in(&self, micros: u32) -> u64 {
        u64::from(self.degrees_a_second) * u64::from(micros)
    }
}

/// A fixed algorithm. It is a standing order, which picks a course at every think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Drive {
    Chase,
    Flee,
    /// The way that it has a mind to go, and for how many more microseconds.
    Wander(Point, u32),
    Heading(Point),
}

#[derive(Debug)]
pub(crate) struct Skills {
    pub drive: Option<Drive>,
    pub is_flocking: bool,
    /// The way that it faced when it was added.
    pub home: Point,
    /// The way that it turns to while it stands.
    pub aim: Option<Point>,
    pub cursor: Option<Cursor>,
    pub signals: Vec<i32>,
    /// One for each net.
    pub readings: Vec<Reading>,
}

clone_into_buffers!(Skills { drive, is_flocking, home, aim, cursor, signals, readings });

impl Skills {
    pub fn new(def: &SkillsDef, home: Point) -> Self {
        Self {
            drive: None,
            is_flocking: false,
            home,
            aim: None,
            cursor: None,
            signals: vec![0; def.signals.len()],
            readings: vec![Reading::default(); def.nets.len()],
        }
    }

    pub fn is_steering(&self) -> bool {
        self.drive.is_some() || self.is_flocking
    }
}

impl Action {
    /// Whether it starts a fixed algorithm.
    pub(super) fn drives(&self) -> bool {
        use Action::{Chase, Flee, Flock, Heading, Wander};
        matches!(self, Chase | Flee | Wander | Heading(_) | Flock(true))
    }

    pub(super) fn turns(&self) -> bool {
        matches!(self, Self::Turn(_) | Self::Face(_))
    }
}

impl Digest for SkillsDef {
    fn digest(&self, sum: &mut Checksum) {
        let Self { degrees_a_second, signals, flock, patterns, nets } = self;
        sum.add(degrees_a_second).add(signals).add(flock).add(patterns).add(nets);
    }
}

impl Digest for Drive {
    fn digest(&self, sum: &mut Checksum) {
        match self {
            Self::Chase => sum.add(&0_u8),
            Self::Flee => sum.add(&1_u8),
            Self::Wander(way, micros) => sum.add(&2_u8).add(way).add(micros),
            Self::Heading(way) => sum.add(&3_u8).add(way),
        };
    }
}

impl Digest for Skills {
    fn digest(&self, sum: &mut Checksum) {
        let Self { drive, is_flocking, home, aim, cursor, signals, readings } = self;
        sum.add(drive).add(is_flocking).add(home).add(aim).add(cursor).add(signals);
        // They are only shown.
        if sum.situation.is_none() {
            sum.add(readings);
        }
    }
}
