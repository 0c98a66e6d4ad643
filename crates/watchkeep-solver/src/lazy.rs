//! A frontier of moves, for games in which a move is slow to play. It ranks each by a preview, and
//! plays only the most promising, several at once. This is also known as deferred evaluation.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::sync::Mutex;

use crate::answer::Limit;
use crate::game::{Game, Outcome};
use crate::tree::{Bounds, Child, End, Frontier, Tree};
use crate::workers::Workers;

/// How many moves are played at once. The answer depends on it, so it is the same on any threads.
const BATCH: usize = 16;
const ESTIMATE_WEIGHT: u32 = 4;
/// Each visit to a place puts its other moves back by the cost of so many.
const MOVES_A_VISIT: u32 = 2;
/// What the tables take for each move that waits at most, besides the move, just as they double.
const TABLE_BYTES_A_MOVE: usize = 160;

/// What a move will probably lead to.
#[derive(Clone, Copy)]
pub(crate) struct Preview {
    pub cost: u32,
    pub estimate: u32,
    /// A hash of roughly where everybody is. Places that were seldom visited are tried first.
    pub place: u64,
    /// The move is not played if a stored state has this signature already.
    pub signature: u64,
}

pub(crate) trait Previews: Game<State: Send + Sync, Move: Send + Sync> + Sync {
    /// A function that previews moves from that state. What they have in common is worked out once.
    fn previewer(&self, state: &Self::State) -> impl Fn(&Self::Move) -> Preview;

    /// What the preview of the move that led to this state should have said.
    fn signature(&self, state: &Self::State) -> u64;
}

struct Waiting<M> {
    parent: u32,
    action: M,
    signature: u64,
}

/// The moves that lead to one place.
#[derive(Default)]
struct Place {
    visits: u32,
    /// Each with its rank, and its index into `Lazy::waiting`.
    moves: BinaryHeap<Reverse<(u32, u32)>>,
    /// The rank under which it is in `Lazy::open`. Other entries for it are out of date.
    rank: Option<u32>,
}

pub(crate) struct Lazy<'w, G: Game> {
    workers: &'w Workers<'w, G::State>,
    waiting: Vec<Waiting<G::Move>>,
    places: HashMap<u64, Place>,
    /// Places, by the rank of their best move plus what their visits add.
    open: BinaryHeap<Reverse<(u32, u64)>>,
    signatures: HashSet<u64>,
    /// For each move of a batch, the state before it and then the state after it.
    states: Vec<Mutex<G::State>>,
    recalled: G::State,
}

/// A state that a move has led to, with the moves that lead on from it.
struct Played<M> {
    child: Child,
    signature: u64,
    moves: Vec<(M, Preview)>,
}

impl<M> Played<M> {
    fn of<G: Previews<Move = M>>(game: &G, state: &G::State, child: Child) -> Self {
        let mut moves = Vec::new();
        if child.outcome != Outcome::Playing {
            return Self { child, signature: 0, moves: Vec::new() };
        }
        game.moves(state, &mut moves);
        let preview = game.previewer(state);
        let previewed = |action| (preview(&action), action);
        let moves =
            moves.into_iter().rev().map(previewed).map(|(preview, action)| (action, preview));
        Self { child, signature: game.signature(state), moves: moves.collect() }
    }
}

impl<'w, G: Previews> Lazy<'w, G> {
    pub fn new(workers: &'w Workers<'w, G::State>, start: &G::State) -> Self {
        let (waiting, places, open, signatures) = Default::default();
        let states = (0..BATCH).map(|_| Mutex::new(start.clone())).collect();
        Self { workers, waiting, places, open, signatures, states, recalled: start.clone() }
    }

    fn add_moves(&mut self, tree: &Tree<G>, parent: u32, played: Played<G::Move>) {
        self.signatures.insert(played.signature);
        for (action, Preview { cost, estimate, place, signature }) in played.moves {
            if !self.signatures.contains(&signature) {
                let cost = tree.cost(parent).saturating_add(cost);
                let rank = cost.saturating_add(estimate.saturating_mul(ESTIMATE_WEIGHT));
                let index = self.waiting.len() as u32;
                self.waiting.push(Waiting { parent, action, signature });
                self.places.entry(place).or_default().moves.push(Reverse((rank, index)));
                self.reopen(tree, place);
            }
        }
    }

    /// Puts the place into `open`, unless it is there with as good a rank.
    fn reopen(&mut self, tree: &Tree<G>, key: u64) {
        let place = self.places.entry(key).or_default();
        let Some(&Reverse((best, _))) = place.moves.peek() else { return };
        let a_visit = MOVES_A_VISIT.saturating_mul(tree.mean_move_cost());
        let rank = best.saturating_add(place.visits.saturating_mul(a_visit));
        if place.rank.is_none_or(|listed| rank < listed) {
            place.rank = Some(rank);
            self.open.push(Reverse((rank, key)));
        }
    }

    /// The index of the most promising move that waits.
    fn take(&mut self, tree: &Tree<G>) -> Option<usize> {
        loop {
            let Reverse((rank, key)) = self.open.pop()?;
            let place = self.places.get_mut(&key)?;
            if place.rank.take_if(|listed| *listed == rank).is_some() {
                let index = place.moves.pop()?.0.1 as usize;
                let is_new = !self.signatures.contains(&self.waiting[index].signature);
                place.visits += u32::from(is_new);
                self.reopen(tree, key);
                if is_new {
                    return Some(index);
                }
            }
        }
    }

    fn play_batch(
        &mut self,
        game: &G,
        tree: &mut Tree<G>,
        bounds: Bounds,
    ) -> Result<(), End<G::Move>> {
        const NO_PANIC: &str = "a worker's panic ends the search";
        let batch = Vec::from_iter(std::iter::from_fn(|| self.take(tree)).take(BATCH));
        if batch.is_empty() {
            return Err(End::Exhausted);
        }
        for (&index, state) in batch.iter().zip(&mut self.states) {
            tree.recall(game, self.waiting[index].parent, &mut self.recalled);
            state.get_mut().expect(NO_PANIC).clone_from(&self.recalled);
        }
        let (waiting, states, style) = (&self.waiting, &self.states, tree.style);
        let results = self.workers.map(batch.len(), |number, scratch| {
            let mut state = states[number].lock().expect(NO_PANIC);
            scratch.clone_from(&state);
            let cost = game.play(scratch, &waiting[batch[number]].action);
            state.clone_from(scratch);
            Played::of(game, scratch, Child::of(game, scratch, cost, style))
        });
        for (number, played) in results.into_iter().enumerate() {
            let Waiting { parent, ref action, .. } = self.waiting[batch[number]];
            if let Some(node) = tree.add(parent, Some(action.clone()), played.child, bounds)? {
                tree.keep(node, self.states[number].get_mut().expect(NO_PANIC));
                self.add_moves(tree, node, played);
            }
        }
        let a_move = TABLE_BYTES_A_MOVE + 2 * size_of::<Waiting<G::Move>>();
        let bytes = tree.len() * Tree::<G>::BYTES_A_NODE + self.waiting.len() * a_move;
        if bytes > tree.table_bytes { Err(End::Stopped(Limit::Memory)) } else { Ok(()) }
    }
}

impl<G: Previews> Frontier<G> for Lazy<'_, G> {
    fn run(
        &mut self,
        game: &G,
        tree: &mut Tree<G>,
        bounds: Bounds,
        keep_going: &mut dyn FnMut(usize) -> bool,
    ) -> End<G::Move> {
        if tree.len() == 0 {
            let start =
                Played::of(game, tree.start(), Child::of(game, tree.start(), 0, tree.style));
            match tree.add(0, None, start.child, bounds) {
                Ok(node) => {
                    node.into_iter().zip([start]).for_each(|it| self.add_moves(tree, it.0, it.1))
                }
                Err(end) => return end,
            }
        }
        while keep_going(tree.len()) {
            if let Err(end) = self.play_batch(game, tree, bounds) {
                return end;
            }
        }
        End::Stopped(Limit::Cancelled)
    }
}
