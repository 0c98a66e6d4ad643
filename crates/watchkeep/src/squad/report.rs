//! What one member of a squad tells the others, and whom it reaches.

use super::Mate;
use crate::checksum::{Checksum, Digest};
use crate::id::AgentId;
use crate::math::Point;
use crate::sense::SoundField;
use crate::space::Space;
use crate::stimulus::{Stimulus, StimulusKind};

/// A noise does not put a sighting out of date unless it comes so much later.
const SIGHTING_LEAD_MICROS: u128 = 2_000_000;

/// What a [`Report`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// "I will look into that."
    Check,
    /// "He is there."
    Target,
}

/// A message within a squad.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Who sent it. He may have been removed since.
    pub from: AgentId,
    /// What it says.
    pub topic: Topic,
    /// What was noticed, where and when.
    pub about: Stimulus,
    /// Whether it goes by radio, and not by shout.
    pub by_radio: bool,
    /// The tick in which it was said.
    pub sent: u64,
    /// The tick in which it arrives.
    pub due: u64,
}

/// Whether one clue to the target's place outdates another.
pub(crate) fn outdates(clue: &Stimulus, other: &Stimulus, tick_micros: u32) -> bool {
    let rank = |clue: &Stimulus| {
        let lead = if clue.kind == StimulusKind::Sighting { SIGHTING_LEAD_MICROS } else { 0 };
        u128::from(clue.tick) * u128::from(tick_micros) + lead
    };
    rank(clue) > rank(other)
}

/// Some of a squad's members, with a bit for each one's place in it.
pub(super) type Group = u64;

pub(super) fn group_of(mates: &[Mate], is_in: impl Fn(&Mate) -> bool) -> Group {
    mates.iter().enumerate().map(|(who, mate)| u64::from(is_in(mate)) << who).sum()
}

/// Those who hear that member shout, himself included.
pub(super) fn earshot(who: usize, mates: &[Mate], space: &Space, sound: &mut SoundField) -> Group {
    let (cell, range) = (mates[who].eye.position.cell(), mates[who].def.shout);
    let is_near = |mate: &Mate| {
        let there = Point::center_of(mate.eye.position.cell());
        (there - Point::center_of(cell)).is_within(range)
    };
    let is_alone = mates.iter().filter(|mate| is_near(mate)).count() == 1;
    let Some(grid) = space.terrain().filter(|grid| grid.contains(cell) && !is_alone) else {
        return 1 << who;
    };
    sound.spread_within(grid, cell, range, |cell| space.muffling(cell));
    group_of(mates, |mate| sound.distance(mate.eye.position.cell()).is_some())
}

impl Digest for Report {
    fn digest(&self, sum: &mut Checksum) {
        let Self { from, topic, about, by_radio, sent, due } = self;
        sum.add(from).add(&(*topic as u8)).add(about).add(by_radio).add_tick(*sent).add_tick(*due);
    }
}
