//! The three ways in which the intruder plays.

use std::cmp::Reverse;

use watchkeep::{Cell, Random};

use super::Places;
use super::steps::Steps;
use crate::generator::pick;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intruder {
    Hide,
    Roam,
    Evade,
}

impl Intruder {
    pub const ALL: [Self; 3] = [Self::Hide, Self::Roam, Self::Evade];

    pub fn name(self) -> &'static str {
        match self {
            Self::Hide => "hide",
            Self::Roam => "roam",
            Self::Evade => "evade",
        }
    }
}

pub struct Runner {
    kind: Intruder,
    random: Random,
    goal: Option<Cell>,
}

impl Runner {
    pub(super) fn new(kind: Intruder, random: Random) -> Self {
        Self { kind, random, goal: None }
    }

    /// Where he is after his move.
    pub(super) fn step(
        &mut self,
        now: Places,
        from_him: &mut Steps,
        from_guards: &mut Steps,
    ) -> Cell {
        let here = now.intruder;
        from_him.start_at([here]);
        from_guards.start_at(now.guards.map(|guard| guard.cell));
        let goal = match (self.kind, self.goal) {
            (Intruder::Evade, _) => safest(from_him, from_guards),
            (Intruder::Hide, Some(goal)) => Some(goal),
            (Intruder::Roam, Some(goal)) if goal != here => Some(goal),
            _ => {
                let is_refuge =
                    |&(cell, steps): &(Cell, u32)| steps >= 8 && steps < from_guards.to(cell);
                let refuges = from_him.within(30).filter(is_refuge).map(|(cell, _)| cell);
                pick(&refuges.collect::<Vec<_>>(), &mut self.random)
            }
        };
        let goal = *self.goal.insert(goal.unwrap_or(here));
        from_him.next(here, goal).unwrap_or(here)
    }
}

fn safest(from_him: &mut Steps, from_guards: &mut Steps) -> Option<Cell> {
    let measured = from_him.within(20).map(|(cell, his)| (cell, his, from_guards.to(cell)));
    let in_time = measured.filter(|&(_, his, theirs)| theirs > his + 2);
    // Five times (theirs − 0.2 × his), so that ties are exact.
    in_time.max_by_key(|&(cell, his, theirs)| (5 * theirs - his, Reverse(cell))).map(|best| best.0)
}
