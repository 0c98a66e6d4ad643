//! The teams, and the four of them that the squad is measured against.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use watchkeep::{Cell, FieldOfView, Random};

use super::arena::Arena;
use super::steps::Steps;
use super::{GUARDS, Places, Pose};
use crate::generator::pick;

/// How far from the last known cell `random` and `stale` go.
const RANGE: u32 = 30;
/// To `stale`, a cell this near another's target is worth less, in proportion.
const APART: u32 = 16;
/// To `stale`, a cell that nobody has seen was last seen so many turns before the episode.
const UNSEEN_TURNS: u32 = 30;
/// Added to the steps by which `stale` divides, so that the very nearest cell does not always win.
const NEARNESS: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Solo,
    Random,
    Stale,
    Squad,
    Omniscient,
}

impl Team {
    pub const ALL: [Self; 5] =
        [Self::Solo, Self::Random, Self::Stale, Self::Squad, Self::Omniscient];

    pub fn name(self) -> &'static str {
        match self {
            Self::Solo => "solo",
            Self::Random => "random",
            Self::Stale => "stale",
            Self::Squad => "squad",
            Self::Omniscient => "omniscient",
        }
    }
}

enum Plan {
    Solo { homes: [Cell; GUARDS] },
    Random { range: Vec<Cell>, random: Random },
    Stale { unseen_turns: BTreeMap<Cell, u32> },
    Omniscient,
}

pub(super) struct Baseline {
    plan: Plan,
    goals: [Option<Cell>; GUARDS],
}

impl Baseline {
    /// `None` for the squad.
    pub fn new(team: Team, start: Places, random: Random, steps: &mut Steps) -> Option<Self> {
        let range = steps.start_at([start.intruder]).within(RANGE).map(|(cell, _)| cell);
        let plan = match team {
            Team::Solo => Plan::Solo { homes: start.guards.map(|guard| guard.cell) },
            Team::Random => Plan::Random { range: range.collect(), random },
            Team::Stale => {
                Plan::Stale { unseen_turns: range.map(|cell| (cell, UNSEEN_TURNS)).collect() }
            }
            Team::Omniscient => Plan::Omniscient,
            Team::Squad => return None,
        };
        Some(Self { plan, goals: [(team == Team::Solo).then_some(start.intruder); GUARDS] })
    }

    /// Where the guards are after their moves.
    pub fn step(
        &mut self,
        arena: &Arena,
        now: Places,
        steps: &mut Steps,
        view: &mut FieldOfView,
    ) -> [Pose; GUARDS] {
        if let Plan::Stale { unseen_turns } = &mut self.plan {
            unseen_turns.values_mut().for_each(|turns| *turns += 1);
            for guard in now.guards {
                for cell in arena.seen_by(guard, view) {
                    unseen_turns.entry(cell).and_modify(|turns| *turns = 0);
                }
            }
        }
        std::array::from_fn(|who| {
            let Pose { cell, .. } = now.guards[who];
            let on_the_way = self.goals[who].take().filter(|&goal| goal != cell);
            self.goals[who] = match &mut self.plan {
                Plan::Solo { homes } => on_the_way.or(Some(homes[who])),
                Plan::Random { range, random } => on_the_way.or_else(|| pick(range, random)),
                Plan::Stale { unseen_turns } => {
                    on_the_way.or_else(|| stalest(unseen_turns, cell, self.goals, steps))
                }
                Plan::Omniscient => Some(now.intruder),
            };
            now.guards[who]
                .moved_to(self.goals[who].and_then(|goal| steps.next(cell, goal)).unwrap_or(cell))
        })
    }
}

fn stalest(
    unseen_turns: &BTreeMap<Cell, u32>,
    here: Cell,
    others: [Option<Cell>; GUARDS],
    steps: &mut Steps,
) -> Option<Cell> {
    steps.start_at([here]);
    let worth = |(&cell, &turns): (&Cell, &u32)| {
        let gaps = others.iter().flatten().map(|to| to.x.abs_diff(cell.x) + to.y.abs_diff(cell.y));
        let apart = gaps.fold(APART, u32::min);
        (((turns * apart) << 16) / (steps.to(cell) + NEARNESS), Reverse(cell))
    };
    unseen_turns.iter().map(worth).max().map(|(_, Reverse(cell))| cell)
}
