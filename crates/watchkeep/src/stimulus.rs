//! Something that an agent noticed.

use crate::format::{record, require, variants};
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

variants!(StimulusKind { Noise = 0, Sighting = 1, OpenDoor = 2 });

record! {
    /// Something that an agent noticed, as the agent believes it to be. In the agent's memory it is
    /// a *lead*: a last known position that is worth checking.
    #[doc(alias("lead", "percept", "last known position"))]
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Stimulus {
        /// How it was noticed.
        pub kind: StimulusKind = 1 if Ages,
        /// Where it was. A noise that came round walls [seems](crate::SoundField::seems_at) to be at
        /// the opening that it came through.
        pub cell: Cell = 2,
        /// For such a noise, the cell beside the agent from which it arrived. Otherwise `cell`.
        pub comes_from: Cell = 3 if Distances,
        /// Who was seen.
        pub target: Option<TargetId> = 4 if Ages,
        /// The tick in which it was noticed, counted from 1.
        pub tick: u64 = 5 as relative_tick if Ages,
        /// How far away it was, in fixed point. For a noise, this is the length of the sound's path.
        pub(crate) distance: u32 = 6 if Distances,
    }
    on_load = |stimulus, reader| require(stimulus.tick <= reader.now, "the time of a memory");
}

impl Stimulus {
    pub(crate) fn new(kind: StimulusKind, cell: Cell, tick: u64) -> Self {
        Self { kind, cell, comes_from: cell, target: None, tick, distance: 0 }
    }
}
