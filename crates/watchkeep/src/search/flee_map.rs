//! A flee map: how a target that knows where the searchers are would run from them.
//!
//! The target heads for a refuge, a place far from every searcher, and avoids steps toward them. So
//! it leaves a dead end while it still can, and stays put if nothing better is in reach.

use super::area::{Node, SearchArea};
use super::bucket_queue::BucketQueue;

/// The cost of ending one step nearer to the searchers. An ordinary step costs 1.
const PROXIMITY_COST: u32 = 4;
/// The cost of a step toward a searcher, and of such a step that ends within `CAPTURE_STEPS`.
const APPROACH_COST: u32 = 12;
const CAPTURE_COST: u32 = 200;
const CAPTURE_STEPS: u16 = 2;

#[derive(Debug)]
pub(super) struct FleeMap {
    /// The searchers' nodes. The other fields are derived from them and the search area.
    pub searchers: Vec<Node>,
    /// The steps from each node to the nearest searcher.
    pub distances: Vec<u16>,
    /// For each node, the least cost of walking to a refuge plus the cost of staying there.
    costs: Vec<u32>,
    max_distance: u16,
}

impl FleeMap {
    /// With no searchers, the target flees from the origin. If `needs_refuges` is false, only
    /// `distances` is computed, and `extra_cost` must not be called.
    pub fn new(
        area: &SearchArea,
        searchers: impl Iterator<Item = usize>,
        needs_refuges: bool,
    ) -> Self {
        let (mut distances, searchers) =
            (vec![u16::MAX; area.len()], Vec::from_iter(searchers.map(|node| node as Node)));
        area.lower_distances(
            searchers.iter().map(|&node| node.into()).chain(searchers.is_empty().then_some(0)),
            &mut distances,
        );
        // The origin is unreachable if it is a wall.
        let max_distance =
            distances.iter().copied().filter(|&distance| distance < u16::MAX).max().unwrap_or(0);
        distances[0] = distances[0].min(max_distance);
        let mut flee_map = Self { searchers, distances, costs: Vec::new(), max_distance };
        if needs_refuges {
            flee_map.find_refuges(area);
        }
        flee_map
    }

    fn find_refuges(&mut self, area: &SearchArea) {
        self.costs = (0..area.len()).map(|node| self.cost_of_staying(node)).collect();
        let mut open = BucketQueue::default();
        for (node, neighbours) in area.neighbours.iter().enumerate() {
            if neighbours
                .iter()
                .all(|&next| self.distances[usize::from(next)] <= self.distances[node])
            {
                open.push(node, self.costs[node]);
            }
        }
        while let Some((node, cost)) = open.pop() {
            if cost == self.costs[node] {
                for from in area.neighbours[node].map(usize::from) {
                    let by_node = cost + self.step_cost(from, node);
                    if by_node < self.costs[from] {
                        self.costs[from] = by_node;
                        open.push(from, by_node);
                    }
                }
            }
        }
    }

    /// How much more a step costs than the target's best choice. `from == to` means staying.
    #[inline]
    pub fn extra_cost(&self, from: usize, to: usize) -> u32 {
        let cost = if from == to {
            self.cost_of_staying(from)
        } else {
            self.costs[to] + self.step_cost(from, to)
        };
        cost.saturating_sub(self.costs[from])
    }

    #[inline]
    fn cost_of_staying(&self, node: usize) -> u32 {
        PROXIMITY_COST * u32::from(self.max_distance.saturating_sub(self.distances[node]))
    }

    #[inline]
    fn step_cost(&self, from: usize, to: usize) -> u32 {
        match self.distances[to] {
            distance if distance >= self.distances[from] => 1,
            distance if distance > CAPTURE_STEPS => APPROACH_COST,
            _ => CAPTURE_COST,
        }
    }
}
