//! How someone who knows where the seekers are would run from them.
//!
//! He makes for a place that is far from every seeker, and is loath to pass nearer to one on the
//! way. So he leaves a dead end while he still can, and stays where nothing better is in reach.

use super::buckets::Buckets;
use super::ground::{Ground, Node};
use crate::checksum::{Checksum, Digest};

/// What it is worth to end up one step farther from the seekers, where a step costs 1.
const GAP_WORTH: u32 = 4;
/// The cost of a step toward them, and of one that ends within `ARMS_LENGTH` of one.
const STEP_TOWARD: u32 = 12;
const STEP_INTO_ARMS: u32 = 200;
const ARMS_LENGTH: u16 = 2;

#[derive(Debug)]
pub(super) struct Flight {
    /// The rest follows from their nodes and the ground.
    pub seekers: Vec<Node>,
    /// The steps from each node to the nearest seeker.
    pub gaps: Vec<u16>,
    /// The least that it costs to get from each node to a refuge, with that refuge's own danger.
    dangers: Vec<u32>,
    widest_gap: u16,
}

impl Flight {
    /// With no seeker on the ground, he runs from where he was last seen. Without
    /// `needs_refuges`, only the gaps are known.
    pub fn new(ground: &Ground, seekers: impl Iterator<Item = usize>, needs_refuges: bool) -> Self {
        let (mut gaps, seekers) =
            (vec![u16::MAX; ground.len()], Vec::from_iter(seekers.map(|node| node as Node)));
        ground.measure(
            seekers.iter().map(|&node| node.into()).chain(seekers.is_empty().then_some(0)),
            &mut gaps,
        );
        // No way leads into an origin that is a wall.
        let widest_gap = gaps.iter().copied().filter(|&gap| gap < u16::MAX).max().unwrap_or(0);
        gaps[0] = gaps[0].min(widest_gap);
        let mut flight = Self { seekers, gaps, dangers: Vec::new(), widest_gap };
        if needs_refuges {
            flight.find_refuges(ground);
        }
        flight
    }

    fn find_refuges(&mut self, ground: &Ground) {
        self.dangers = (0..ground.len()).map(|node| self.danger_of_staying(node)).collect();
        let mut open = Buckets::default();
        for (node, neighbours) in ground.neighbours.iter().enumerate() {
            if neighbours.iter().all(|&next| self.gaps[usize::from(next)] <= self.gaps[node]) {
                open.push(node, self.dangers[node]);
            }
        }
        while let Some((node, danger)) = open.pop() {
            if danger == self.dangers[node] {
                for from in ground.neighbours[node].map(usize::from) {
                    let by_node = danger + self.step_cost(from, node);
                    if by_node < self.dangers[from] {
                        self.dangers[from] = by_node;
                        open.push(from, by_node);
                    }
                }
            }
        }
    }

    /// How much worse than his best choice it is to step to a neighbour, or to stay.
    #[inline]
    pub fn regret(&self, from: usize, to: usize) -> u32 {
        let danger = if from == to {
            self.danger_of_staying(from)
        } else {
            self.dangers[to] + self.step_cost(from, to)
        };
        danger.saturating_sub(self.dangers[from])
    }

    #[inline]
    fn danger_of_staying(&self, node: usize) -> u32 {
        GAP_WORTH * u32::from(self.widest_gap.saturating_sub(self.gaps[node]))
    }

    #[inline]
    fn step_cost(&self, from: usize, to: usize) -> u32 {
        match self.gaps[to] {
            gap if gap >= self.gaps[from] => 1,
            gap if gap > ARMS_LENGTH => STEP_TOWARD,
            _ => STEP_INTO_ARMS,
        }
    }
}

impl Digest for Flight {
    fn digest(&self, sum: &mut Checksum) {
        let Self { seekers, gaps: _, dangers: _, widest_gap: _ } = self;
        sum.add(seekers);
    }
}
