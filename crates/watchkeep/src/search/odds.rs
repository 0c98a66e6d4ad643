//! How likely he is to be on each cell, and how that changes when he takes a step.
//!
//! Nobody knows what sort of intruder he is, so three sorts are followed at once. Whichever is
//! ruled out by what the seekers see leaves the weight to the others.

use super::flight::Flight;
use super::ground::Ground;
use crate::checksum::{Checksum, Digest};

/// The weights of a whole map add up to about this.
pub(super) const CERTAIN: u32 = 1 << 30;

/// On average, after so many steps one who flees or runs lies low, and one who lies low runs.
const STEPS_OF_FLIGHT: u32 = 128;
const STEPS_OF_A_RUN: u32 = 32;
const STEPS_IN_HIDING: u32 = 32;
/// For one who flees, a choice is half as likely for each so much regret.
const REGRET_THAT_HALVES: u32 = 2;
/// A runner likes a step so many times better if it leads away from the seekers, and again if it
/// leads away from where he was seen.
const LIKING_FOR_AWAY: u32 = 3;
/// And so many times better if it is no about-turn.
const LIKING_FOR_ONWARD: u32 = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Odds {
    /// He watches the seekers, and keeps away from them.
    pub fleeing: u32,
    /// He is going somewhere, and came here in each of the four directions.
    pub running: [u32; 4],
    /// He lies low. It is at least 1 wherever he could be at all.
    pub hiding: u32,
}

impl Odds {
    /// For the cell where he was seen. `fleeing` is out of [`CERTAIN`].
    pub fn at_first(fleeing: u32) -> Self {
        Self { fleeing, running: [(CERTAIN - fleeing) / 4; 4], hiding: 1 }
    }

    #[inline]
    pub fn total(&self) -> u32 {
        self.fleeing + self.running.iter().sum::<u32>() + self.hiding
    }

    pub fn may_flee(&self) -> bool {
        self.fleeing > 0
    }

    /// By a factor with 16 bits of fraction.
    #[inline]
    pub fn scaled(self, factor: u64) -> Self {
        let scale = |weight: u32| ((u64::from(weight) * factor) >> 16) as u32;
        let Self { fleeing, running, hiding } = self;
        Self {
            fleeing: scale(fleeing),
            running: running.map(scale),
            hiding: scale(hiding).max(hiding.min(1)),
        }
    }

    /// Adds to `next` where this node's weight is after a step.
    #[inline]
    pub fn step(self, node: usize, ground: &Ground, flight: &Flight, next: &mut [Self]) {
        let neighbours = ground.neighbours[node].map(usize::from);
        let (tired, rested) = (self.fleeing / STEPS_OF_FLIGHT, self.hiding / STEPS_IN_HIDING);
        let arrived = self.running.map(|weight| weight / STEPS_OF_A_RUN);
        next[node].hiding += self.hiding - rested + tired + arrived.iter().sum::<u32>();

        if self.may_flee() {
            let liking =
                |to| 256_u32.checked_shr(flight.regret(node, to) / REGRET_THAT_HALVES).unwrap_or(0);
            let likings = neighbours.map(|to| if to == node { 0 } else { liking(to) });
            let all = likings.iter().sum::<u32>() + liking(node);
            let share = (self.fleeing - tired) / all.max(1);
            next[node].fleeing += share * liking(node);
            (0..4).for_each(|way| next[neighbours[way]].fleeing += share * likings[way]);
        }

        let likings = neighbours.map(|to| {
            let aways = u32::from(flight.gaps[to] > flight.gaps[node]) + u32::from(to > node);
            if to == node { 0 } else { LIKING_FOR_AWAY.pow(aways) }
        });

        let all = likings.iter().sum::<u32>() * LIKING_FOR_ONWARD;
        let shares: [u32; 4] = std::array::from_fn(|heading| {
            let runners = self.running[heading] - arrived[heading] + rested / 4;
            runners / (all - likings[(heading + 2) % 4] * (LIKING_FOR_ONWARD - 1)).max(1)
        });
        let onward = shares.iter().sum::<u32>();
        for (way, to) in neighbours.into_iter().enumerate().filter(|&(_, to)| to != node) {
            let back = shares[(way + 2) % 4];
            next[to].running[way] += ((onward - back) * LIKING_FOR_ONWARD + back) * likings[way];
            next[to].hiding = next[to].hiding.max(1);
        }
        next[node].hiding = next[node].hiding.max(1);
    }
}

impl Digest for Odds {
    fn digest(&self, sum: &mut Checksum) {
        let Self { fleeing, running: [up, right, down, left], hiding } = self;
        sum.add(fleeing).add(up).add(right).add(down).add(left).add(hiding);
    }
}
