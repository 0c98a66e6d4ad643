//! What one member of a squad tells the others, and whom it reaches.

use super::MemberStatus;
use super::SquadContext;
use crate::format::{record, require, variants};
use crate::grid::Floors;
use crate::id::AgentId;
use crate::math::Point;
use crate::stimulus::{Stimulus, StimulusKind};

/// A noise replaces a sighting as the latest clue only if it comes this much later.
const SIGHTING_BONUS_MICROS: u128 = 2_000_000;

/// What a [`Report`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Topic {
    /// "I will look into that."
    Check,
    /// "He is there."
    Target,
}

variants!(Topic { Check = 0, Target = 1 });

record! {
    /// A message within a squad.
    #[doc(alias = "message")]
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Report {
        /// The sender, which may have been removed since.
        pub from: AgentId = 1,
        /// What it says.
        pub topic: Topic = 2,
        /// What was noticed, where and when.
        pub about: Stimulus = 3,
        /// Whether it goes by radio, and not by shout.
        pub by_radio: bool = 4,
        /// The tick in which it was said.
        pub sent: u64 = 5 as relative_tick,
        /// The tick in which it arrives.
        pub due: u64 = 6 as relative_tick,
    }
    // A report that was passed on after this tick's delivery is due already.
    on_load = |it, reader| require(it.sent < reader.now && reader.now <= it.due, "the time of a report");
}

impl Report {
    /// For the host.
    pub(crate) fn unpacked(self, floors: &Floors) -> Self {
        Self { about: self.about.unpacked(floors), ..self }
    }
}

/// Whether `clue` is a more recent clue to the target's position than `other`.
pub(crate) fn outdates(clue: &Stimulus, other: &Stimulus, tick_micros: u32) -> bool {
    let rank = |clue: &Stimulus| {
        let bonus = if clue.kind == StimulusKind::Sighting { SIGHTING_BONUS_MICROS } else { 0 };
        u128::from(clue.tick) * u128::from(tick_micros) + bonus
    };
    rank(clue) > rank(other)
}

/// A set of a squad's members, with a bit for each one's index.
pub(super) type Group = u64;

pub(super) fn group_of(statuses: &[MemberStatus], is_in: impl Fn(&MemberStatus) -> bool) -> Group {
    statuses.iter().enumerate().map(|(who, status)| u64::from(is_in(status)) << who).sum()
}

/// The members that hear this one shout, including itself.
pub(super) fn earshot(
    who: usize,
    statuses: &[MemberStatus],
    SquadContext { space, sound, work, .. }: &mut SquadContext,
) -> Group {
    let (cell, range) =
        (statuses[who].observer.position.cell(), statuses[who].def.shout * space.subdivision());
    let is_near = |status: &MemberStatus| {
        let there = Point::center_of(status.observer.position.cell());
        space.link_edges().is_some() || (there - Point::center_of(cell)).is_within(range)
    };
    let is_alone =
        !statuses[who].is_enabled || statuses.iter().filter(|status| is_near(status)).count() == 1;
    let Some(grid) = space.terrain().filter(|grid| grid.contains(cell) && !is_alone) else {
        return 1 << who;
    };
    work.spend(sound.spread_within(grid, cell, range, |cell| space.muffling(cell)));
    group_of(statuses, |it| it.is_enabled && sound.distance(it.observer.position.cell()).is_some())
}
