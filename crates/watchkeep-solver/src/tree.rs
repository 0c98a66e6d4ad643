//! The tree that a best-first search grows. A state is stored as a hash, a parent and a move.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::answer::Limit;
use crate::game::{Game, Outcome};
use crate::snapshots::Snapshots;

/// What the tables take for each node at most, just as they double. Two searches may be alive at once.
const TABLE_BYTES_A_NODE: usize = 128;
/// On the way to a state that had to be played again, every so many are kept.
const MOVES_A_SNAPSHOT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Style {
    /// A*, which misses no win. The others take states that look alike for the same.
    Exact,
    /// Weighted A*, which makes for the goal.
    Greedy,
    /// It looks for a shorter win than one that is known.
    Shortening,
    /// It seeks out places to which the opponents have not yet been lured.
    Exploring,
}

pub(crate) enum End<M> {
    Won(Vec<M>),
    Exhausted,
    Stopped(Limit),
}

/// Where a run of the search ends.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    /// How many nodes it may have in all.
    pub nodes: usize,
    pub cost: u32,
}

/// Grows a tree, by choosing which moves to play next.
pub(crate) trait Frontier<G: Game> {
    /// It may be called again, with more nodes and the same cost or less.
    fn run(
        &mut self,
        game: &G,
        tree: &mut Tree<G>,
        bounds: Bounds,
        keep_going: &mut dyn FnMut(usize) -> bool,
    ) -> End<G::Move>;
}

/// What a search needs to know of the state that a move leads to.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub move_cost: u32,
    pub outcome: Outcome,
    pub lower_bound: Option<u32>,
    /// The exact hash for an exact search, and otherwise the coarse one if there is one.
    pub hash: Option<u128>,
    /// Where the player is, for a quick search that counts his visits.
    pub place: Option<u64>,
}

impl Child {
    pub fn of<G: Game>(game: &G, state: &G::State, move_cost: u32, style: Style) -> Self {
        let outcome = game.outcome(state);
        let lower_bound = match outcome {
            Outcome::Won => Some(0),
            Outcome::Lost => None,
            Outcome::Playing | Outcome::Unknown => game.lower_bound(state),
        };
        let goes_on = outcome == Outcome::Playing && lower_bound.is_some();
        let coarse =
            (goes_on && style != Style::Exact).then(|| game.coarse_hashes(state)).flatten();
        let hash = coarse.map(|it| it.state).or_else(|| goes_on.then(|| game.exact_hash(state))?);
        let place = coarse
            .map(|it| if style == Style::Exploring { it.player ^ it.opponents } else { it.player });
        Self { move_cost, outcome, lower_bound, hash, place }
    }
}

struct Node<M> {
    parent: u32,
    /// From the start.
    cost: u32,
    /// Where its snapshot was put, which may since have been replaced.
    slot: u16,
    /// `None` at the start.
    action: Option<M>,
    /// Whether its state has since been reached at less cost.
    is_outdone: bool,
}

pub(crate) struct Tree<G: Game> {
    pub style: Style,
    /// The memory for its nodes, and for what the frontier holds.
    pub table_bytes: usize,
    nodes: Vec<Node<G::Move>>,
    /// By the state's hash, in parts that need no padding.
    known: HashMap<[u32; 4], u32>,
    snapshots: Snapshots<G::State>,
    /// The sum of the stored moves' costs.
    move_costs: u64,
    /// For an exact search: the highest rank of a node that was expanded.
    pub highest_rank: u32,
    /// The least that a win could cost by way of a state whose outcome is unknown.
    pub least_unknown: Option<u32>,
}

impl<G: Game> Tree<G> {
    pub const BYTES_A_NODE: usize = TABLE_BYTES_A_NODE + 2 * size_of::<Node<G::Move>>();

    pub fn new(game: &G, start: G::State, style: Style, max_bytes: usize) -> Self {
        let kept = max_bytes / 8 / game.state_bytes(&start).max(1);
        Self {
            style,
            table_bytes: max_bytes / 8 * 5,
            nodes: Vec::new(),
            known: HashMap::new(),
            snapshots: Snapshots::new(start, kept),
            move_costs: 0,
            highest_rank: 0,
            least_unknown: None,
        }
    }

    pub fn start(&self) -> &G::State {
        &self.snapshots.start
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn cost(&self, node: u32) -> u32 {
        self.nodes.get(node as usize).map_or(0, |node| node.cost)
    }

    pub fn is_outdone(&self, node: u32) -> bool {
        self.nodes[node as usize].is_outdone
    }

    pub fn mean_move_cost(&self) -> u32 {
        (self.move_costs / self.nodes.len().saturating_sub(1).max(1) as u64).max(1) as u32
    }

    /// Stores the child unless it is known or hopeless, and returns its node. An `Err` ends the run.
    /// The first child is the start, which has no move.
    pub fn add(
        &mut self,
        parent: u32,
        action: Option<G::Move>,
        child: Child,
        bounds: Bounds,
    ) -> Result<Option<u32>, End<G::Move>> {
        let cost = self.cost(parent).saturating_add(child.move_cost);
        let least = child.lower_bound.map(|bound| cost.saturating_add(bound));
        let Some(least) = least.filter(|&least| least <= bounds.cost) else { return Ok(None) };
        match child.outcome {
            Outcome::Won => return Err(End::Won(self.moves_to(parent, action))),
            Outcome::Unknown => {
                self.least_unknown = Some(self.least_unknown.map_or(least, |it| it.min(least)));
                return Ok(None);
            }
            Outcome::Playing | Outcome::Lost => {}
        }

        let number = self.nodes.len();
        let capacity = (self.table_bytes / Self::BYTES_A_NODE).min(u32::MAX as usize / 2);
        let has_room = number < bounds.nodes.min(capacity);
        let parts = child.hash.map(|hash| [0, 32, 64, 96].map(|shift| (hash >> shift) as u32));
        let entry = parts.map(|parts| self.known.entry(parts));
        if let Some(Entry::Occupied(known)) = &entry {
            let known = &mut self.nodes[*known.get() as usize];
            if known.cost <= cost || self.style != Style::Exact {
                return Ok(None);
            }
            known.is_outdone |= has_room;
        }
        if !has_room {
            return Err(End::Stopped(if number < bounds.nodes {
                Limit::Memory
            } else {
                Limit::States
            }));
        }
        entry.map(|entry| entry.insert_entry(number as u32));
        self.move_costs += u64::from(child.move_cost);
        self.nodes.push(Node { parent, cost, slot: 0, action, is_outdone: false });
        Ok(Some(number as u32))
    }

    /// Keeps the node's state for a while.
    pub fn keep(&mut self, node: u32, state: &G::State) {
        self.nodes[node as usize].slot = self.snapshots.keep(node, state);
    }

    /// Makes `state` the node's.
    pub fn recall(&mut self, game: &G, node: u32, state: &mut G::State) {
        let (mut way, mut ancestor) = (Vec::new(), node);
        let kept = loop {
            let Node { parent, slot, .. } = self.nodes[ancestor as usize];
            match self.snapshots.get(slot, ancestor) {
                None if ancestor > 0 => way.push(std::mem::replace(&mut ancestor, parent)),
                kept => break kept,
            }
        };
        state.clone_from(kept.unwrap_or(&self.snapshots.start));
        for (left, &node) in way.iter().enumerate().rev() {
            let action = self.nodes[node as usize].action.as_ref();
            game.play(state, action.expect("only the start has no move"));
            if left < 2 || left % MOVES_A_SNAPSHOT == 0 {
                self.keep(node, state);
            }
        }
    }

    /// The moves to that node, and then the last.
    fn moves_to(&self, node: u32, last: Option<G::Move>) -> Vec<G::Move> {
        let parent = |node: &&Node<G::Move>| self.nodes.get(node.parent as usize);
        let way = std::iter::successors(self.nodes.get(node as usize), parent);
        let mut moves = Vec::from_iter(way.map_while(|node| node.action.clone()));
        moves.reverse();
        moves.extend(last);
        moves
    }
}
