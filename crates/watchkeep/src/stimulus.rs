//! Something that an agent noticed.

use crate::checksum::{Checksum, Digest};
use crate::math::Cell;

/// How a [`Stimulus`] was noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StimulusKind {
    /// It was heard.
    Noise,
    /// A target was seen.
    Sighting,
}

/// Something that an agent noticed, as the agent believes it to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stimulus {
    /// How it was noticed.
    pub kind: StimulusKind,
    /// Where it was.
    pub cell: Cell,
    /// The tick in which it was noticed, counted from 1. No decision depends on it.
    pub tick: u64,
}

impl Digest for Stimulus {
    fn digest(&self, sum: &mut Checksum) {
        let Self { kind, cell, tick } = self;
        sum.add(&(*kind as u8)).add(cell).add(tick);
    }
}
