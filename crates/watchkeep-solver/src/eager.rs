//! A frontier of states: it plays every move of the most promising.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::answer::Limit;
use crate::game::Game;
use crate::tree::{Bounds, Child, End, Frontier, Style, Tree};

const EXPANSIONS_A_REPORT: u32 = 16;

pub(crate) struct Eager<G: Game> {
    /// The rank, the lower bound, and the node.
    open: BinaryHeap<Reverse<(u32, u32, Reverse<u32>)>>,
    /// How many states have been stored for each place.
    visits: HashMap<u64, u32>,
    parent: G::State,
    child: G::State,
    moves: Vec<G::Move>,
}

impl<G: Game> Eager<G> {
    pub fn new(start: &G::State) -> Self {
        let (open, visits, moves) = Default::default();
        Self { open, visits, parent: start.clone(), child: start.clone(), moves }
    }

    fn expand(
        &mut self,
        game: &G,
        tree: &mut Tree<G>,
        node: u32,
        bounds: Bounds,
    ) -> Result<(), End<G::Move>> {
        tree.recall(game, node, &mut self.parent);
        let mut moves = std::mem::take(&mut self.moves);
        game.moves(&self.parent, &mut moves);
        for action in moves.drain(..) {
            self.child.clone_from(&self.parent);
            let cost = game.play(&mut self.child, &action);
            self.add(game, tree, (node, Some(action), cost), bounds)?;
        }
        self.moves = moves;
        Ok(())
    }

    /// Stores `child`, which that move from that node has led to at that cost.
    fn add(
        &mut self,
        game: &G,
        tree: &mut Tree<G>,
        (parent, action, cost): (u32, Option<G::Move>, u32),
        bounds: Bounds,
    ) -> Result<(), End<G::Move>> {
        let child = Child::of(game, &self.child, cost, tree.style);
        let Some((node, bound)) = tree.add(parent, action, child, bounds)?.zip(child.lower_bound)
        else {
            return Ok(());
        };
        let estimate = if tree.style == Style::Exact { bound } else { game.estimate(&self.child) };
        let visits = child.place.map_or(0, |place| {
            *self.visits.entry(place).and_modify(|visits| *visits += 1).or_insert(1)
        });
        // The estimate's weight, and the quarters of a move by which each visit puts a place back.
        let (weight, quarters) = match tree.style {
            Style::Exact => (1, 0),
            Style::Greedy => (3, 4),
            Style::Shortening => (1, 1),
            Style::Exploring => (4, 16),
        };
        let for_visits = visits.saturating_mul(quarters).saturating_mul(tree.mean_move_cost()) / 4;
        let rank = tree.cost(node).saturating_add(estimate.saturating_mul(weight));
        self.open.push(Reverse((rank.saturating_add(for_visits), bound, Reverse(node))));
        Ok(())
    }
}

impl<G: Game> Frontier<G> for Eager<G> {
    fn run(
        &mut self,
        game: &G,
        tree: &mut Tree<G>,
        bounds: Bounds,
        keep_going: &mut dyn FnMut(usize) -> bool,
    ) -> End<G::Move> {
        if tree.len() == 0
            && let Err(end) = self.add(game, tree, (0, None, 0), bounds)
        {
            return end;
        }
        for count in 0_u32.. {
            let Some(entry @ Reverse((rank, _, Reverse(node)))) = self.open.pop() else { break };
            if tree.style == Style::Exact && rank > bounds.cost {
                break;
            } else if tree.is_outdone(node) {
                continue;
            }
            tree.highest_rank = tree.highest_rank.max(rank);
            let expanded = if count % EXPANSIONS_A_REPORT > 0 || keep_going(tree.len()) {
                self.expand(game, tree, node, bounds)
            } else {
                Err(End::Stopped(Limit::Cancelled))
            };
            if let Err(end) = expanded {
                self.open.push(entry);
                return end;
            }
        }
        End::Exhausted
    }
}
