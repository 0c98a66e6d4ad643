//! The probability weights of one cell, and how they diffuse when the target takes a step.
//!
//! The target's behaviour is unknown, so three models are tracked at once: fleeing, running and
//! hiding. When the searchers rule one out, the others become more likely.

use super::area::SearchArea;
use super::flee_map::FleeMap;

/// The weight that stands for probability 1. A map is renormalised to this at each step.
pub(super) const CERTAIN: u32 = 1 << 30;

/// The mean steps before a fleeing or running target hides, and before a hiding one runs.
const MEAN_FLEE_STEPS: u32 = 128;
const MEAN_RUN_STEPS: u32 = 32;
const MEAN_HIDE_STEPS: u32 = 32;
/// A fleeing target's chance of picking a step halves for each this much [`FleeMap::extra_cost`].
const COST_PER_HALVING: u32 = 2;
/// A running target's chance of picking a step is multiplied by this if it leads away from the
/// searchers, and again if it leads away from the origin.
const AWAY_BIAS: u32 = 3;
/// The same multiplier for a step that does not reverse the last one.
const FORWARD_BIAS: u32 = 32;
/// In an area with links, the most that is added to a multiplier for a step that leads to much floor.
/// A link is a single cell, so a target that ran at random would seldom find it.
const FLOOR_BIAS: u64 = 100;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellWeights {
    /// The target watches the searchers and avoids them.
    pub fleeing: u32,
    /// The target is travelling. There is one weight for each direction of its last step.
    pub running: [u32; 4],
    /// The target stands still. This is at least 1 on every cell where the target could be.
    pub hiding: u32,
}

impl CellWeights {
    /// The weights of the cell where the target was seen. `fleeing` is out of [`CERTAIN`].
    pub fn initial(fleeing: u32) -> Self {
        Self { fleeing, running: [(CERTAIN - fleeing) / 4; 4], hiding: 1 }
    }

    #[inline]
    pub fn total(&self) -> u32 {
        self.fleeing + self.running.iter().sum::<u32>() + self.hiding
    }

    pub fn plus(self, other: Self) -> Self {
        let running = std::array::from_fn(|heading| self.running[heading] + other.running[heading]);
        Self { fleeing: self.fleeing + other.fleeing, running, hiding: self.hiding + other.hiding }
    }

    pub fn may_flee(&self) -> bool {
        self.fleeing > 0
    }

    /// Multiplies by a fixed-point factor with 16 bits of fraction.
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

    /// Moves this node's weight by one step, and adds the result to `next`.
    #[inline]
    pub fn step(self, node: usize, area: &SearchArea, flee_map: &FleeMap, next: &mut [Self]) {
        let neighbours = area.neighbours[node].map(usize::from);
        let (stop_fleeing, start_running) =
            (self.fleeing / MEAN_FLEE_STEPS, self.hiding / MEAN_HIDE_STEPS);
        let stop_running = self.running.map(|weight| weight / MEAN_RUN_STEPS);
        next[node].hiding +=
            self.hiding - start_running + stop_fleeing + stop_running.iter().sum::<u32>();

        if self.may_flee() {
            let bias = |to| {
                256_u32.checked_shr(flee_map.extra_cost(node, to) / COST_PER_HALVING).unwrap_or(0)
            };
            let biases = neighbours.map(|to| if to == node { 0 } else { bias(to) });
            let all = biases.iter().sum::<u32>() + bias(node);
            let share = (self.fleeing - stop_fleeing) / all.max(1);
            next[node].fleeing += share * bias(node);
            (0..4).for_each(|direction| {
                next[neighbours[direction]].fleeing += share * biases[direction]
            });
        }

        let mut biases = neighbours.map(|to| {
            let away_count =
                u32::from(flee_map.distances[to] > flee_map.distances[node]) + u32::from(to > node);
            if to == node { 0 } else { AWAY_BIAS.pow(away_count) }
        });

        if !area.floor_beyond.is_empty() {
            let is_onward = |to: usize| area.steps[to] > area.steps[node];
            let beyond =
                neighbours.map(|to| if is_onward(to) { area.floor_beyond[to].into() } else { 0 });
            let all = beyond.iter().sum::<u64>().max(1);
            for (bias, part) in biases.iter_mut().zip(beyond) {
                *bias *= 1 + (FLOOR_BIAS * part * part / (all * all)) as u32;
            }
        }
        let all = biases.iter().sum::<u32>() * FORWARD_BIAS;
        let shares: [u32; 4] = std::array::from_fn(|heading| {
            let runners = self.running[heading] - stop_running[heading] + start_running / 4;
            runners / (all - biases[(heading + 2) % 4] * (FORWARD_BIAS - 1)).max(1)
        });
        let onward = shares.iter().sum::<u32>();
        for (direction, to) in neighbours.into_iter().enumerate().filter(|&(_, to)| to != node) {
            let back = shares[(direction + 2) % 4];
            next[to].running[direction] +=
                ((onward - back) * FORWARD_BIAS + back) * biases[direction];
            next[to].hiding = next[to].hiding.max(1);
        }
        next[node].hiding = next[node].hiding.max(1);
    }
}
