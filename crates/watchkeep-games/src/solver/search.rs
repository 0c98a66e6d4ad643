//! A best-first search over games. A state is stored as a hash, a parent and a move.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use watchkeep::Direction;
use watchkeep_levels::Location;

use super::Question;
use super::estimate::Estimate;
use super::likeness::{likeness, whereabouts};
use super::snapshots::Snapshots;
use crate::sentry::{Game, Move, Outcome};

/// At most, just as its tables double. Two searches may be alive at once.
const BYTES_A_STATE: usize = 160;
const EXPANSIONS_A_REPORT: u32 = 16;
/// On the way to a state that had to be played again, every so many are kept.
const TURNS_A_SNAPSHOT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    /// A*: its first win is a shortest, and it misses none.
    Exact,
    /// Likewise, but he only ever steps along a shortest way to the gem.
    Straight,
    /// The others take states that look alike for the same. This one makes for the gem.
    Hasty,
    /// It looks for a shorter win than one that is known.
    Patient,
    /// It seeks out places to which the sentries have not yet been lured.
    Roving,
}

impl Style {
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Exact | Self::Straight)
    }
}

pub(super) enum End {
    Won(Vec<Move>),
    Exhausted,
    OutOfRoom,
}

struct Node {
    parent: u32,
    turns: u32,
    slot: u16,
    action: Move,
    /// Whether its state has since been reached in fewer turns.
    is_outdone: bool,
}

pub(super) struct Search {
    style: Style,
    ghost: bool,
    room: usize,
    nodes: Vec<Node>,
    /// By the state's hash, in parts that need no padding.
    known: HashMap<[u32; 4], u32>,
    /// The rank, the steps left, and the node.
    open: BinaryHeap<Reverse<(u32, u32, Reverse<u32>)>>,
    /// For each cell and what he had there, how many states have been stored.
    visits: HashMap<(Location, u64), u32>,
    snapshots: Snapshots,
    parent: Game,
    child: Game,
    at_least: u32,
}

impl Search {
    pub fn new(game: Game, style: Style, Question { ghost, max_bytes, .. }: Question) -> Self {
        let (nodes, known, open, visits) = Default::default();
        let room = (max_bytes / 8 * 5 / BYTES_A_STATE).min(u32::MAX as usize / 2);
        let (parent, child, snapshots) =
            (game.clone(), game.clone(), Snapshots::new(game, max_bytes / 8));
        Self {
            style,
            ghost,
            room,
            nodes,
            known,
            open,
            visits,
            snapshots,
            parent,
            child,
            at_least: 0,
        }
    }

    pub fn states(&self) -> usize {
        self.nodes.len()
    }

    /// For an exact search: no win is shorter.
    pub fn at_least(&self) -> u32 {
        self.at_least
    }

    /// Goes on until it has stored so many states in all.
    pub fn run(
        &mut self,
        estimate: &mut Estimate,
        until: usize,
        most_turns: Option<u32>,
        go_on: &mut dyn FnMut(usize) -> bool,
    ) -> End {
        let (until, most_turns) = (until.min(self.room), most_turns.unwrap_or(u32::MAX));
        if self.nodes.is_empty()
            && !self.store(
                estimate,
                Node { parent: 0, turns: 0, slot: 0, action: Move::Wait, is_outdone: false },
                until,
                most_turns,
            )
        {
            return End::OutOfRoom;
        }
        for expansions in 0_u32.. {
            let Some(entry @ Reverse((rank, _, Reverse(node)))) = self.open.pop() else { break };
            if self.style.is_exact() && rank > most_turns {
                break;
            } else if self.nodes[node as usize].is_outdone {
                continue;
            }
            self.at_least = self.at_least.max(rank);
            let is_wanted = expansions % EXPANSIONS_A_REPORT > 0 || go_on(self.nodes.len());
            match if is_wanted {
                self.expand(estimate, node, until, most_turns)
            } else {
                Some(End::OutOfRoom)
            } {
                None => {}
                Some(end) => {
                    self.open.push(entry);
                    return end;
                }
            }
        }
        End::Exhausted
    }

    fn expand(
        &mut self,
        estimate: &mut Estimate,
        node: u32,
        until: usize,
        most_turns: u32,
    ) -> Option<End> {
        self.recall(node);
        let turns = self.nodes[node as usize].turns + 1;
        for action in choices(&self.parent) {
            if self.style == Style::Straight && !estimate.leads_on(&self.parent, action) {
                continue;
            }
            self.child.clone_from(&self.parent);
            self.child.play(action);
            match self.child.outcome() {
                Outcome::Won => {
                    return Some(End::Won([self.moves_to(node), vec![action]].concat()));
                }
                Outcome::Lost => {}
                Outcome::Playing if self.ghost && self.child.is_alarmed() => {}
                Outcome::Playing => {
                    if !self.store(
                        estimate,
                        Node { parent: node, turns, slot: 0, action, is_outdone: false },
                        until,
                        most_turns,
                    ) {
                        return Some(End::OutOfRoom);
                    }
                }
            }
        }
        None
    }

    /// Stores the child unless it is known or hopeless. Gives whether there was room.
    fn store(
        &mut self,
        estimate: &mut Estimate,
        node: Node,
        until: usize,
        most_turns: u32,
    ) -> bool {
        let (game, number) = (&self.child, self.nodes.len() as u32);
        let Some(least) =
            estimate.at_least(game).filter(|&least| node.turns.saturating_add(least) <= most_turns)
        else {
            return true;
        };
        let hash = if self.style.is_exact() { game.situation() } else { likeness(game) };
        let entry = self.known.entry([0, 32, 64, 96].map(|shift| (hash >> shift) as u32));
        if let Entry::Occupied(known) = &entry {
            let known = &mut self.nodes[*known.get() as usize];
            if known.turns <= node.turns || !self.style.is_exact() {
                return true;
            }
            known.is_outdone |= (number as usize) < until;
        }
        if number as usize >= until {
            return false;
        }
        entry.insert_entry(number);
        let mut guess = |whereabouts: u64| {
            let visits = self
                .visits
                .entry((game.location(), game.thief().pockets() ^ game.tricks() ^ whereabouts))
                .or_default();
            *visits += 1;
            (estimate.likely(game).unwrap_or(least), *visits)
        };
        // A cell that has often been tried is tried later.
        let rank = node.turns.saturating_add(match self.style {
            Style::Exact | Style::Straight => least,
            Style::Hasty => weigh(guess(0), 3, 4),
            Style::Patient => weigh(guess(0), 1, 1),
            Style::Roving => weigh(guess(whereabouts(game)), 4, 16),
        });
        self.open.push(Reverse((rank, least, Reverse(number))));
        self.nodes.push(node);
        true
    }

    /// Makes `parent` the node's game.
    fn recall(&mut self, node: u32) {
        let (mut way, mut ancestor) = (Vec::new(), node);
        let kept = loop {
            let Node { parent, slot, .. } = self.nodes[ancestor as usize];
            match self.snapshots.get(slot, ancestor) {
                None if ancestor > 0 => way.push(std::mem::replace(&mut ancestor, parent)),
                kept => break kept,
            }
        };
        self.parent.clone_from(kept.unwrap_or(&self.snapshots.start));
        for (left, &node) in way.iter().enumerate().rev() {
            self.parent.play(self.nodes[node as usize].action);
            if left < 2 || left % TURNS_A_SNAPSHOT == 0 {
                self.nodes[node as usize].slot = self.snapshots.keep(node, &self.parent);
            }
        }
    }

    fn moves_to(&self, node: u32) -> Vec<Move> {
        let way = std::iter::successors(Some(node), |&node| Some(self.nodes[node as usize].parent));
        let mut moves: Vec<_> =
            way.take_while(|&node| node > 0).map(|node| self.nodes[node as usize].action).collect();
        moves.reverse();
        moves
    }
}

/// Every move but those that come to the same as waiting. Of equals, the last is tried first.
fn choices(game: &Game) -> impl Iterator<Item = Move> + use<> {
    let beside = |way| game.location().step(way);
    let ways = Direction::ALL
        .map(|way| Some(way).filter(|&way| !game.floor().grid().is_wall(beside(way).cell)));
    let is_by_a_door = Direction::ALL
        .into_iter()
        .any(|way| game.door(beside(way)).is_some_and(|door| door.is_open()));
    let throws = ways.into_iter().flatten().map(Move::Throw).take(if game.thief().pebbles > 0 {
        4
    } else {
        0
    });
    throws
        .chain(is_by_a_door.then_some(Move::CloseDoors))
        .chain(game.usable().ok().map(|_| Move::Use))
        .chain([Move::Wait])
        .chain(game.heads_for(Move::TakeLink).map(|_| Move::TakeLink))
        .chain(ways.into_iter().flatten().map(Move::Step))
}

fn weigh((steps_left, visits): (u32, u32), a_step: u32, four_visits: u32) -> u32 {
    (a_step * steps_left).saturating_add(visits.saturating_mul(four_visits) / 4)
}
