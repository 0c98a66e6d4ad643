//! Target selection: an agent commits to one threat, and switches only for a clearly better one.

use crate::format::{record, require};
use crate::id::Subject;
use crate::kinds::{Kinds, Significance};
use crate::math::{Cell, ONE, Point};
use crate::memory::Now;
use crate::names::NameId;
use crate::nav::Reach;
use crate::sense::{Percepts, Sighting};
use crate::stimulus::{Stimulus, StimulusKind};

/// The time between two comparisons of targets, since each may need several path searches.
const REVIEW_MICROS: u32 = 300_000;
/// How many other targets are compared with the chosen one in a review, the nearest first.
const MAX_RIVALS: usize = 4;
/// For this long, a target to which the agent got stuck counts as out of reach.
const AVOID_MICROS: u32 = 10_000_000;

/// The `[target]` table of a behaviour.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TargetingDef {
    /// Whether distances are along paths, and not straight lines.
    pub is_by_path: bool,
    /// By what fraction of `ONE` another target must be nearer.
    pub margin: u32,
    /// How long it prefers a target that is out of sight to one that is in sight.
    pub patience_micros: u32,
    pub lifetime_micros: Option<u32>,
    /// The importance of a threat whose kind gives none.
    pub importance: u32,
    /// Whether any rule reads the length of the path to the target.
    pub measures_path: bool,
}

record! {
    /// What an agent believes about its chosen target.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Chosen {
        pub subject: Subject = 1,
        pub kind: Option<NameId> = 2,
        /// Where it was last seen.
        pub position: Point = 3,
        /// The time since then.
        pub unseen_micros: u32 = 4,
        /// If no path leads to it, the nearest cell to which one does. It is dropped when the agent
        /// stands there and no longer sees the target.
        pub approach: Option<Cell> = 5,
        /// The length of the path to it at the last review, if the behaviour reads that.
        pub path_length: Option<u32> = 6,
    }
    on_load = |chosen, _| require(chosen.position.is_in_range(), "a position");
}

impl Chosen {
    fn new(seen: &Sighting) -> Self {
        let &Sighting { subject, kind, position, .. } = seen;
        Self { subject, kind, position, unseen_micros: 0, approach: None, path_length: None }
    }

    pub fn is_in_sight(&self) -> bool {
        self.unseen_micros == 0
    }

    pub fn stimulus(&self, now: Now) -> Stimulus {
        let tick = now.tick.saturating_sub((self.unseen_micros / now.tick_micros).into());
        let sighting = Stimulus::at(StimulusKind::Sighting, self.position, tick);
        Stimulus { named_kind: self.kind, ..sighting.of(self.subject) }
    }
}

record! {
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Targeting {
        pub chosen: Option<Chosen> = 80,
        micros_to_review: u32 = 81,
        /// A target to which the agent got stuck, and for how much longer it avoids that one.
        avoided: Option<(Subject, u32)> = 82,
    }
}

impl Targeting {
    /// `is_stuck` says that the agent has been heading for its target, and others are in the way.
    pub fn update(
        &mut self,
        (def, kinds): (&TargetingDef, &Kinds),
        percepts: Percepts<'_>,
        reach: &mut Reach<'_>,
        is_stuck: bool,
        now: Now,
    ) {
        let (micros, before) = (now.tick_micros, self.chosen);
        self.micros_to_review = self.micros_to_review.saturating_sub(micros);
        self.avoided = match before.filter(|_| is_stuck) {
            Some(chosen) => Some((chosen.subject, AVOID_MICROS)),
            None => self.avoided.and_then(|(who, left)| Some((who, left.checked_sub(micros)?))),
        };
        self.chosen = before.and_then(|chosen| {
            let Some(seen) = percepts.sightings.iter().find(|it| it.subject == chosen.subject)
            else {
                let unseen_micros = chosen.unseen_micros.saturating_add(micros);
                let is_remembered = def.lifetime_micros.is_none_or(|it| unseen_micros < it);
                return is_remembered.then_some(Chosen { unseen_micros, ..chosen });
            };
            let Chosen { approach, path_length, .. } = chosen;
            (seen.significance == Significance::Threat).then(|| Chosen {
                approach,
                path_length,
                ..Chosen::new(seen)
            })
        });
        let is_due = self.micros_to_review == 0 && reach.may_search();
        self.review(def, kinds, percepts, reach, is_due);

        let Some(chosen) = &mut self.chosen else {
            *self = Self::default();
            return;
        };
        let cell = chosen.position.cell();
        let is_new = before.is_none_or(|it| it.subject != chosen.subject);
        let has_moved = before.is_none_or(|it| it.position.cell() != cell);
        chosen.approach = match chosen.approach {
            _ if reach.can_reach(cell) => None,
            kept if !chosen.is_in_sight() => kept.filter(|&kept| kept != reach.from.cell()),
            Some(kept) if !has_moved && reach.can_reach(kept) => Some(kept),
            _ => reach.nearest_reachable(cell),
        };
        if def.measures_path && (is_due || is_new) {
            (chosen.path_length, self.micros_to_review) =
                (reach.path_length(chosen.position), REVIEW_MICROS);
        }
    }

    /// Switches to the best other threat in sight, if that is clearly better.
    fn review(
        &mut self,
        def: &TargetingDef,
        kinds: &Kinds,
        percepts: Percepts<'_>,
        reach: &mut Reach<'_>,
        is_due: bool,
    ) {
        let subject = self.chosen.map(|chosen| chosen.subject);
        let threats = percepts.seen_as(Significance::Threat).rev();
        let rivals = threats.filter(|seen| Some(seen.subject) != subject);
        let kept =
            self.chosen.filter(|it| it.is_in_sight() || it.unseen_micros < def.patience_micros);
        match (kept, rivals.clone().take(2).count()) {
            (_, 0) => return,
            (Some(_), _) if !is_due => return,
            (None, 1) => return self.chosen = rivals.map(Chosen::new).next(),
            _ => self.micros_to_review = REVIEW_MICROS,
        }

        // A lower rank is better. One cell is added, so that nearby targets differ by less.
        let rank = |kind, is_out_of_reach: bool, length: u32| {
            let importance = kinds.def(kind).and_then(|it| it.importance).unwrap_or(def.importance);
            let length = (u64::from(length) + ONE as u64) << 20;
            (is_out_of_reach, length / u64::from(importance.max(1)))
        };
        let avoided = self.avoided.map(|(subject, _)| subject);
        let estimate = |it: &Chosen, reach: &mut Reach<'_>| {
            let is_open = !def.is_by_path
                || (Some(it.subject) != avoided && reach.can_reach(it.position.cell()));
            let is_measured = def.is_by_path && is_open;
            rank(
                it.kind,
                !is_open,
                if is_measured {
                    reach.least_path_length(it.position)
                } else {
                    reach.distance(it.position)
                },
            )
        };
        let measure = |it: &Chosen, estimate: (bool, u64), reach: &mut Reach<'_>| {
            let path = (def.is_by_path && !estimate.0).then(|| reach.path_length(it.position));
            path.flatten().map_or(estimate, |length| rank(it.kind, false, length))
        };

        let mut best = kept.map_or((true, u64::MAX), |chosen| {
            let (is_out_of_reach, cost) = measure(&chosen, estimate(&chosen, reach), reach);
            (is_out_of_reach, cost / ONE as u64 * u64::from(ONE as u32 - def.margin))
        });
        let mut searches = 0;
        for rival in rivals.map(Chosen::new) {
            let estimate = estimate(&rival, reach);
            if estimate < best && searches < MAX_RIVALS {
                searches += usize::from(def.is_by_path && !estimate.0);
                let rank = measure(&rival, estimate, reach);
                if rank < best {
                    (best, self.chosen) = (rank, Some(rival));
                }
            }
        }
    }
}
