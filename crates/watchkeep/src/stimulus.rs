//! Something that an agent noticed.

use crate::checksum::{Checksum, Detail, Digest};
use crate::id::TargetId;
use crate::math::Cell;

/// How a [`Stimulus`] was noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StimulusKind {
    /// It was heard.
    Noise,
    /// A target was seen, or the host gave a [tip](crate::World::tip_off).
    Sighting,
    /// A door that is usually shut was seen standing open.
    OpenDoor,
}

/// Something that an agent noticed, as the agent believes it to be.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stimulus {
    /// How it was noticed.
    pub kind: StimulusKind,
    /// Where it was. A noise that came round walls [seems](crate::SoundField::seems_at) to be at
    /// the opening that it came through.
    pub cell: Cell,
    /// For such a noise, the cell beside the agent from which it arrived. Otherwise `cell`.
    pub comes_from: Cell,
    /// Who was seen.
    pub target: Option<TargetId>,
    /// The tick in which it was noticed, counted from 1.
    pub tick: u64,
    /// How far off it was, in fixed point. For a noise, that is by the way that it came.
    pub(crate) distance: u32,
}

impl Stimulus {
    pub(crate) fn new(kind: StimulusKind, cell: Cell, tick: u64) -> Self {
        Self { kind, cell, comes_from: cell, target: None, tick, distance: 0 }
    }
}

impl Digest for Stimulus {
    fn digest(&self, sum: &mut Checksum) {
        let Self { kind, cell, comes_from, target, tick, distance } = self;
        if !sum.wants(Detail::Ages) {
            sum.add(cell);
            return;
        }
        let (comes_from, distance) =
            if sum.wants(Detail::All) { (comes_from, distance) } else { (cell, &0) };
        sum.add(&(*kind as u8)).add(cell).add(comes_from).add_tick(*tick).add(distance);
        sum.add(&target.map(|target| target.0.bits()));
    }
}
