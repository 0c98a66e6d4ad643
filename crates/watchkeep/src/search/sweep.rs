//! Shares out the ground: a route for each seeker.
//!
//! The seeker who is best placed chooses first, and takes the way that passes the most weight
//! soonest. Ground near his route is then worth less to the others, so they split up, and it
//! costs them more to cross, so they come at the same ground from another side.

use super::buckets::Buckets;
use super::ground::{Ground, Node};
use crate::math::{Cell, Direction};

/// How many times the weights are blurred.
const BLURS: u32 = 4;
/// Each step of a route makes what lies beyond it worth one part in so many less.
const PATIENCE: u64 = 10;
/// A route ends where the best that it could still pass is so small a part of what it has.
const NEGLIGIBLE: u64 = 10;
/// Ground within so many steps of a route is worth less to the next seeker: the nearer, the less.
const COVERED: u16 = 8;
/// On the route itself it keeps `LEFT` parts in `LEFT + COVERED`.
const LEFT: u16 = 2;
/// A step within `LANE` steps of another's route costs `TOLL` more.
const LANE: u16 = 2;
const TOLL: u32 = 3;
/// Turning back costs so many more steps, which keeps a seeker from dithering.
const ABOUT_TURN: u32 = 3;

#[derive(Clone, Debug)]
pub(crate) struct Seeker {
    pub cell: Cell,
    /// The way that he was going.
    pub heading: Option<Direction>,
    /// Doors on the ground that he cannot open.
    pub barred: Vec<Cell>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sweep {
    /// The cells to enter, the next one last.
    pub route: Vec<Cell>,
    pub is_on_the_ground: bool,
    /// Whether it ends near another's, and gets there by a way of its own.
    pub cuts_off: bool,
}

#[derive(Clone, Copy)]
struct Mark {
    /// The worth passed on the way here.
    gathered: u64,
    cost: u32,
    from: Node,
}

const UNREACHED: Mark = Mark { gathered: 0, cost: u32::MAX, from: 0 };

pub(super) struct Planner<'g> {
    ground: &'g Ground,
    cuts_off: bool,
    /// Each node's weight, blurred, since a seeker sees more than his own cell.
    worth: Vec<u32>,
    /// The steps from each node to the nearest route so far, up to `COVERED`.
    gaps: Vec<u16>,
    marks: Vec<Mark>,
    open: Buckets,
}

impl<'g> Planner<'g> {
    /// `weights` are those of the first nodes, and the rest have none.
    pub fn new(ground: &'g Ground, weights: &[u32], cuts_off: bool) -> Self {
        let (mut worth, mut blurred) = (weights.to_vec(), vec![0; ground.len()]);
        worth.resize(ground.len(), 0);
        let reach = weights.len().checked_sub(1).map_or(0, |last| ground.steps[last]);
        for pass in 1..=BLURS {
            let count = ground.count_within(u32::from(reach) + pass);
            for (blurred, neighbours) in blurred[..count].iter_mut().zip(&ground.neighbours) {
                *blurred = neighbours.iter().map(|&next| worth[usize::from(next)]).sum::<u32>() / 4;
            }

            worth[..count]
                .iter_mut()
                .zip(&blurred)
                .for_each(|(own, round)| *own = (*own + 3 * round) / 4);
        }
        // Some places can be searched only by standing in them.
        worth.iter_mut().zip(weights).for_each(|(worth, own)| *worth += own / 4);
        let gaps = vec![COVERED; ground.len()];
        Self { ground, cuts_off, worth, gaps, marks: Vec::new(), open: Buckets::default() }
    }

    /// One for each seeker. It is empty for one who is off the ground, or has nothing to search.
    pub fn share_out(mut self, seekers: &[Seeker]) -> Vec<Sweep> {
        let mut sweeps = vec![Sweep::default(); seekers.len()];
        let starts = seekers.iter().map(|seeker| self.ground.node(seeker.cell));
        let mut order: Vec<_> =
            starts.enumerate().filter_map(|(who, start)| Some((who, start?))).collect();
        if order.len() > 1 {
            let handicaps = self.handicaps(&order);
            order.sort_by_key(|&(_, start)| handicaps[start]);
        }
        for (who, start) in order {
            let route = self.best_route(start, &seekers[who]);
            let is_near = |node: &usize| self.gaps[*node] < COVERED;
            let is_apart = |node: &usize| self.gaps[*node] > LANE;
            let cuts_off =
                self.cuts_off && route.first().is_some_and(is_near) && route.iter().any(is_apart);
            self.ground.measure(route.iter().copied(), &mut self.gaps);
            let route = route.iter().map(|&node| self.ground.cells[node]).collect();
            sweeps[who] = Sweep { route, is_on_the_ground: true, cuts_off };
        }
        sweeps
    }

    /// How badly placed each seeker's start is: the least, over all nodes, of the steps to it and eight more
    /// for each halving of its worth.
    fn handicaps(&mut self, starts: &[(usize, usize)]) -> Vec<u32> {
        let mut costs: Vec<u32> =
            self.worth.iter().map(|&worth| 256 - eighths_of_log2(worth)).collect();
        self.open.clear();
        for (node, neighbours) in self.ground.neighbours.iter().enumerate() {
            if self.worth[node] > 0
                && neighbours.iter().all(|&next| costs[usize::from(next)] >= costs[node])
            {
                self.open.push(node, costs[node]);
            }
        }
        while let Some((node, cost)) = self.open.pop()
            && starts.iter().any(|&(_, start)| costs[start] > cost)
        {
            for next in self.ground.neighbours[node].map(usize::from) {
                if cost + 1 < costs[next] {
                    costs[next] = cost + 1;
                    self.open.push(next, cost + 1);
                }
            }
        }
        costs
    }

    /// Its nodes, the next one last.
    fn best_route(&mut self, start: usize, seeker: &Seeker) -> Vec<usize> {
        let Self { ground, cuts_off, worth, gaps, marks, open } = self;

        let worth_now = |node: usize| {
            u64::from(worth[node]) * u64::from(LEFT + gaps[node]) / u64::from(LEFT + COVERED)
        };
        let most = u64::from(worth.iter().copied().max().unwrap_or(0));
        marks.clear();
        marks.resize(ground.len(), UNREACHED);
        for door in seeker.barred.iter().filter_map(|&cell| ground.node(cell)) {
            marks[door].cost = 0;
        }
        marks[start].cost = 0;
        open.clear();
        open.push(start, 0);

        let first_way = seeker.heading.map_or(0, |heading| heading as usize);
        let (mut best, mut discount, mut discounted_for) = (start, 1_u64 << 30, 0);
        while let Some((node, cost)) = open.pop() {
            if cost != marks[node].cost {
                continue;
            }
            (discounted_for..cost).for_each(|_| discount -= discount / PATIENCE);
            discounted_for = cost;
            // What is left could add little, and a long idle tail would be in the others' way.
            if most * discount < marks[best].gathered / NEGLIGIBLE {
                break;
            }
            let gathered =
                marks[node].gathered + if node == start { 0 } else { worth_now(node) * discount };
            marks[node].gathered = gathered;
            if gathered > marks[best].gathered {
                best = node;
            }
            for turn in [0, 1, 3, 2] {
                let next = usize::from(ground.neighbours[node][(first_way + turn) % 4]);
                let is_about_turn = node == start && turn == 2 && seeker.heading.is_some();
                let is_in_lane = *cuts_off && gaps[next] <= LANE;
                let cost =
                    cost + 1 + ABOUT_TURN * u32::from(is_about_turn) + TOLL * u32::from(is_in_lane);
                let known = marks[next];
                if cost < known.cost {
                    open.push(next, cost);
                }
                if cost < known.cost || (cost == known.cost && gathered > known.gathered) {
                    marks[next] = Mark { gathered, cost, from: node as Node };
                }
            }
        }
        let way_back = std::iter::successors(Some(best), |&node| Some(marks[node].from.into()));
        way_back.take_while(|&node| node != start).collect()
    }
}

/// From 0 to 255. Between powers of two it rises evenly.
fn eighths_of_log2(number: u32) -> u32 {
    let bits = number.max(1).ilog2();
    8 * bits + (u64::from(number) << 3 >> bits) as u32 % 8
}
