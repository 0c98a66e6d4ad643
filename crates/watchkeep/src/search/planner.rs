//! Divides the search area among the searchers, by planning a path for each.
//!
//! The best placed searcher plans first, and takes the path that collects the most probability
//! soonest. For the others, cells near that path then give less reward, so they split up. Those
//! cells can also cost more to cross, so the others approach from another side.

use super::area::{Node, SearchArea};
use super::bucket_queue::BucketQueue;
use crate::id::LinkId;
use crate::math::{Cell, Direction};

/// How many times the weights are blurred.
const BLUR_PASSES: u32 = 4;
/// Each unit of path cost discounts later rewards by one part in this many.
const DISCOUNT_DIVISOR: u64 = 10;
/// Planning stops when no cell can add more than one part in this many to the best path's reward.
const CUTOFF_DIVISOR: u64 = 10;
/// Cells within this many steps of a planned path give less reward: the nearer, the less.
const COVER_RADIUS: u16 = 8;
/// On the path itself, a cell keeps `KEPT_SHARE / (KEPT_SHARE + COVER_RADIUS)` of its reward.
const KEPT_SHARE: u16 = 2;
/// A step within `OVERLAP_RADIUS` steps of another searcher's path costs `OVERLAP_PENALTY` more.
const OVERLAP_RADIUS: u16 = 2;
const OVERLAP_PENALTY: u32 = 3;
/// The extra cost of starting with a U-turn. It keeps a searcher from oscillating.
const U_TURN_PENALTY: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Searcher {
    pub cell: Cell,
    /// The direction of the searcher's last step.
    pub heading: Option<Direction>,
    /// Doors in the search area that this searcher cannot open.
    pub locked_doors: Vec<Cell>,
    /// The links that it cannot take.
    pub barred_links: Vec<LinkId>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SearchPlan {
    /// The path, in reverse: the next cell to enter is last.
    pub path: Vec<Cell>,
    /// The first link that it takes, with the index in `path` of its exit.
    pub link: Option<(usize, LinkId)>,
    pub is_in_area: bool,
    /// Whether the path ends near another searcher's path, but gets there from another side.
    pub cuts_off: bool,
}

#[derive(Clone, Copy)]
struct NodeState {
    /// The discounted reward collected on the path to this node.
    collected: u64,
    cost: u32,
    from: Node,
}

const UNREACHED: NodeState = NodeState { collected: 0, cost: u32::MAX, from: 0 };

pub(super) struct Planner<'g> {
    area: &'g SearchArea,
    cuts_off: bool,
    /// Each node's weight, blurred because a searcher also sees nearby cells.
    reward: Vec<u32>,
    /// The steps from each node to the nearest planned path, up to `COVER_RADIUS`.
    distances: Vec<u16>,
    states: Vec<NodeState>,
    open: BucketQueue,
}

impl<'g> Planner<'g> {
    /// `weights` may be shorter than the list of nodes. The remaining nodes have weight 0.
    pub fn new(area: &'g SearchArea, weights: &[u32], cuts_off: bool) -> Self {
        let (mut reward, mut blurred) = (weights.to_vec(), vec![0; area.len()]);
        reward.resize(area.len(), 0);
        let reach = weights.len().checked_sub(1).map_or(0, |last| area.steps[last]);
        for pass in 1..=BLUR_PASSES {
            let count = area.count_within(u32::from(reach) + pass);
            for (blurred, neighbours) in blurred[..count].iter_mut().zip(&area.neighbours) {
                *blurred =
                    neighbours.iter().map(|&next| reward[usize::from(next)]).sum::<u32>() / 4;
            }

            reward[..count]
                .iter_mut()
                .zip(&blurred)
                .for_each(|(own, round)| *own = (*own + 3 * round) / 4);
        }
        // Some places can be searched only by standing in them.
        reward.iter_mut().zip(weights).for_each(|(reward, own)| *reward += own / 4);
        let distances = vec![COVER_RADIUS; area.len()];
        Self { area, cuts_off, reward, distances, states: Vec::new(), open: BucketQueue::default() }
    }

    /// One plan per searcher. It is empty if the searcher is outside the area or has no work.
    pub fn plan(mut self, searchers: &[Searcher]) -> Vec<SearchPlan> {
        let mut plans = vec![SearchPlan::default(); searchers.len()];
        let starts = searchers.iter().map(|searcher| self.area.node(searcher.cell));
        let mut order: Vec<_> =
            starts.enumerate().filter_map(|(index, start)| Some((index, start?))).collect();
        if order.len() > 1 {
            let start_costs = self.start_costs(&order);
            order.sort_by_key(|&(_, start)| start_costs[start]);
        }
        for (index, start) in order {
            let path = self.best_path(start, &searchers[index]);
            let is_near = |node: &usize| self.distances[*node] < COVER_RADIUS;
            let is_apart = |node: &usize| self.distances[*node] > OVERLAP_RADIUS;
            let cuts_off =
                self.cuts_off && path.first().is_some_and(is_near) && path.iter().any(is_apart);
            self.area.lower_distances(path.iter().copied(), &mut self.distances);
            let (path, link) = self.cells_of(&path, start, &searchers[index]);
            plans[index] = SearchPlan { path, link, is_in_area: true, cuts_off };
        }
        plans
    }

    /// The cells of a path, each once, and its first link.
    fn cells_of(
        &self,
        path: &[usize],
        start: usize,
        searcher: &Searcher,
    ) -> (Vec<Cell>, Option<(usize, LinkId)>) {
        let (mut cells, mut link) = (Vec::with_capacity(path.len()), None);
        for (&to, &from) in path.iter().zip(path.iter().skip(1).chain([&start])) {
            let taken =
                self.area.links_between(from, to).find(|it| !searcher.barred_links.contains(it));
            link = taken.map(|taken| (cells.len(), taken)).or(link);
            cells.extend(Some(self.area.cells[to]).filter(|&cell| cell != self.area.cells[from]));
        }
        (cells, link)
    }

    /// Scores how badly placed each start is: the minimum, over all nodes, of the steps to the node
    /// plus 8 for each halving of its reward. The result is indexed by node.
    fn start_costs(&mut self, starts: &[(usize, usize)]) -> Vec<u32> {
        let mut costs: Vec<u32> =
            self.reward.iter().map(|&reward| 256 - eighths_of_log2(reward)).collect();
        self.open.clear();
        for (node, neighbours) in self.area.neighbours.iter().enumerate() {
            if self.reward[node] > 0
                && neighbours.iter().all(|&next| costs[usize::from(next)] >= costs[node])
            {
                self.open.push(node, costs[node]);
            }
        }
        while let Some((node, cost)) = self.open.pop()
            && starts.iter().any(|&(_, start)| costs[start] > cost)
        {
            for next in self.area.neighbours[node].map(usize::from) {
                if cost + 1 < costs[next] {
                    costs[next] = cost + 1;
                    self.open.push(next, cost + 1);
                }
            }
        }
        costs
    }

    /// The nodes of the path with the most reward, in reverse and without the start.
    fn best_path(&mut self, start: usize, searcher: &Searcher) -> Vec<usize> {
        let Self { area, cuts_off, reward, distances, states, open } = self;

        let reward_left = |node: usize| {
            u64::from(reward[node]) * u64::from(KEPT_SHARE + distances[node])
                / u64::from(KEPT_SHARE + COVER_RADIUS)
        };
        let most = u64::from(reward.iter().copied().max().unwrap_or(0));
        states.clear();
        states.resize(area.len(), UNREACHED);
        for door in searcher.locked_doors.iter().filter_map(|&cell| area.node(cell)) {
            states[door].cost = 0;
        }
        states[start].cost = 0;
        open.clear();
        open.push(start, 0);

        let first_direction = searcher.heading.map_or(0, |heading| heading as usize);
        let (mut best, mut discount, mut discounted_for) = (start, 1_u64 << 30, 0);
        while let Some((node, cost)) = open.pop() {
            if cost != states[node].cost {
                continue;
            }
            (discounted_for..cost).for_each(|_| discount -= discount / DISCOUNT_DIVISOR);
            discounted_for = cost;
            // Farther cells add little, and a needlessly long path would repel other searchers.
            if most * discount < states[best].collected / CUTOFF_DIVISOR {
                break;
            }
            let collected = states[node].collected
                + if node == start { 0 } else { reward_left(node) * discount };
            states[node].collected = collected;
            if collected > states[best].collected {
                best = node;
            }
            for turn in [0, 1, 3, 2] {
                let next = usize::from(area.neighbours[node][(first_direction + turn) % 4]);
                let is_barred = |link| searcher.barred_links.contains(&link);
                if !searcher.barred_links.is_empty()
                    && area.links_between(node, next).map(is_barred).min() == Some(true)
                {
                    continue;
                }
                let is_u_turn = node == start && turn == 2 && searcher.heading.is_some();
                let overlaps = *cuts_off && distances[next] <= OVERLAP_RADIUS;
                let cost = cost
                    + 1
                    + U_TURN_PENALTY * u32::from(is_u_turn)
                    + OVERLAP_PENALTY * u32::from(overlaps);
                let known = states[next];
                if cost < known.cost {
                    open.push(next, cost);
                }
                if cost < known.cost || (cost == known.cost && collected > known.collected) {
                    states[next] = NodeState { collected, cost, from: node as Node };
                }
            }
        }
        let ancestors = std::iter::successors(Some(best), |&node| Some(states[node].from.into()));
        ancestors.take_while(|&node| node != start).collect()
    }
}

/// About 8 × log₂, from 0 to 255. It is linear between powers of two.
fn eighths_of_log2(number: u32) -> u32 {
    let bits = number.max(1).ilog2();
    8 * bits + (u64::from(number) << 3 >> bits) as u32 % 8
}
