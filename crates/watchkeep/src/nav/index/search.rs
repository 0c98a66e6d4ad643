//! A* over the graph of corners.
//!
//! It expands every node that could lie on a shortest path, and of two equally good parents takes
//! the first in reading order. So the path follows from the map alone: neither the landmarks nor
//! the nodes' numbers can change it.
//!
//! Among scattered walls, countless paths are as short as they would be on open floor. The nodes
//! that could lie on one are tried first, depth first, and the first such path ends the search.
//! Landmarks only spare it dead ends, so that path follows from the map too.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{Edge, Graph, NO_NODE, Node, make_room};
use super::landmarks::Bound;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::budget::{Budget, OutOfBudget};
use crate::nav::footing::Footing;
use crate::nav::heading::{Heading, Headings, STRAIGHT};

/// The dearest path over plain floor fits so many bits.
const COST_BITS: u32 = 40;
const COST_MASK: u64 = (1 << COST_BITS) - 1;

/// Landmarks' bounds are rounded, so they wobble by about this much even along a shortest path.
/// A node that is expanded too early is expanded again.
const ROUNDING: u64 = STRAIGHT as u64 / 2;

#[derive(Clone, Copy)]
struct Label {
    /// The cost from the start, below the search's stamp. Stamps count down, so whatever an
    /// earlier search left here looks dearer than anything in this one.
    cost: u64,
    parent: u32,
    estimate: u32,
    /// The quadrants that arrivals at this cost have opened, and those not yet expanded.
    opened: Headings,
    waiting: Headings,
}

const UNSEEN: Label = Label {
    cost: u64::MAX,
    parent: NO_NODE,
    estimate: 0,
    opened: Headings::NONE,
    waiting: Headings::NONE,
};

struct Goal {
    cell: Cell,
    /// How many steps are open to its right, below, to its left and above.
    room: [i32; 4],
}

/// The best way to a goal so far. The order of the fields breaks ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Finish {
    cost: u64,
    goal: Cell,
    last_corner: Option<Cell>,
    last_node: u32,
}

/// Buffers that one search leaves to the next.
#[derive(Default)]
pub(in crate::nav) struct Scratch {
    labels: Vec<Label>,
    stamp: u64,
    /// Each entry is a node below its cost and estimate.
    open: BinaryHeap<Reverse<u64>>,
    /// Nodes within the frontier.
    next: Vec<u32>,
    goals: Vec<Goal>,
    /// The result: where each edge of the path ends, from the goal back to the start.
    pub bends: Vec<Cell>,
}

pub(super) struct Search<'a> {
    graph: &'a Graph,
    footing: &'a Footing,
    bound: Option<Bound>,
    scratch: &'a mut Scratch,
    goal_area: Area,
    /// Nodes up to this cost and estimate are expanded without being sorted.
    frontier: u64,
    finish: Finish,
}

impl<'a> Search<'a> {
    pub fn new(
        graph: &'a Graph,
        footing: &'a Footing,
        goals: &[Cell],
        bound: Option<Bound>,
        scratch: &'a mut Scratch,
    ) -> Self {
        scratch.stamp = scratch.stamp.checked_sub(1 << COST_BITS).unwrap_or_else(|| {
            scratch.labels.clear();
            !COST_MASK - (1 << COST_BITS)
        });
        let missing = graph.nodes.len().saturating_sub(scratch.labels.len());
        make_room(&mut scratch.labels, missing);
        scratch.labels.resize(graph.nodes.len(), UNSEEN);
        scratch.open.clear();
        scratch.next.clear();
        scratch.goals.clear();
        scratch.goals.extend(goals.iter().map(|&cell| Goal {
            cell,
            room: std::array::from_fn(|i| graph.rails.along(Heading::new(2 * i)).room(cell)),
        }));
        let finish = Finish {
            cost: COST_MASK,
            goal: Cell::default(),
            last_corner: None,
            last_node: NO_NODE,
        };
        Self { graph, footing, bound, scratch, goal_area: Area::around(goals), frontier: 0, finish }
    }

    /// Finds the bends of a shortest path. The start must be able to reach a goal.
    pub fn run(mut self, start: Cell, budget: &mut Budget) -> Result<(), OutOfBudget> {
        // The start and the goal are nodes too.
        budget.spend(2)?;
        let (graph, footing) = (self.graph, self.footing);
        let reach =
            std::array::from_fn(|i| graph.rails.along(Heading::new(2 * i + 1)).room(start) as u16);
        self.try_goals(start, reach, NO_NODE, 0);
        let ideal = self.open_estimate(start).into();
        self.frontier = ideal;
        if self.finish.cost > ideal {
            for quadrant in Headings::DIAGONAL.iter() {
                graph.scan(footing, start, quadrant, |edge| self.relax(NO_NODE, 0, edge));
            }
            while self.finish.cost > ideal
                && let Some(node) = self.pop()
            {
                self.expand(node, budget)?;
            }
        }

        let Scratch { labels, bends, .. } = self.scratch;
        bends.clear();
        bends.push(self.finish.goal);
        let mut node = self.finish.last_node;
        while node != NO_NODE {
            bends.push(graph.nodes[node as usize].cell());
            node = labels[node as usize].parent;
        }
        bends.push(start);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        self.scratch.next.pop().or_else(|| {
            let Reverse(entry) = self.scratch.open.pop()?;
            self.frontier = (entry >> 24) + if self.bound.is_some() { ROUNDING } else { 0 };
            (entry >> 24 <= self.finish.cost).then_some(entry as u32 & NO_NODE)
        })
    }

    #[inline]
    fn expand(&mut self, id: u32, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let (graph, label) = (self.graph, &mut self.scratch.labels[id as usize]);
        let (node, cost) = (&graph.nodes[id as usize], label.cost & COST_MASK);
        let waiting = std::mem::take(&mut label.waiting);
        if waiting == label.opened {
            budget.spend(1)?;
            self.try_goals(node.cell(), node.reach, id, cost);
        }
        for quadrant in waiting.iter() {
            for &edge in graph.edges(node, quadrant) {
                self.relax(id, cost, edge);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn relax(&mut self, parent: u32, cost_so_far: u64, edge: Edge) {
        let (target, cost) = (edge.target(), cost_so_far + u64::from(edge.cost));
        let (stamp, mut label) = (self.scratch.stamp, self.scratch.labels[target as usize]);
        if stamp + cost > label.cost {
            return;
        }
        let mut is_queued = false;
        if stamp + cost < label.cost {
            if label.cost > stamp + COST_MASK {
                label.estimate = self.estimate(&self.graph.nodes[target as usize]);
            }
            label = Label { cost: stamp + cost, parent, estimate: label.estimate, ..UNSEEN };
        } else {
            let cell_of = |node: u32| self.graph.nodes.get(node as usize).map(|node| node.cell());
            if cell_of(parent) < cell_of(label.parent) {
                label.parent = parent;
            }
            is_queued = label.waiting != Headings::NONE;
        }
        label.waiting = label.waiting.or(edge.onward().without(label.opened));
        label.opened = label.opened.or(edge.onward());
        self.scratch.labels[target as usize] = label;

        let total = cost + u64::from(label.estimate);
        if is_queued || label.waiting == Headings::NONE || total > self.finish.cost {
            return;
        }
        if total <= self.frontier {
            self.scratch.next.push(target);
        } else {
            self.scratch.open.push(Reverse(total << 24 | u64::from(target)));
        }
    }

    /// Goals are no part of the graph. One is a single edge away if the diagonal toward it is
    /// open as far as its row or column, and that is open from there.
    #[inline]
    fn try_goals(&mut self, from: Cell, reach: [u16; 4], node: u32, cost_so_far: u64) {
        for goal in &self.scratch.goals {
            let (dx, dy) = (goal.cell.x - from.x, goal.cell.y - from.y);
            let (across, down) = (dx.abs(), dy.abs());
            let quadrant = 2 * usize::from(dy < 0) + usize::from((dx < 0) != (dy < 0));
            let side =
                if across > down { 2 * usize::from(dx > 0) } else { 1 + 2 * usize::from(dy > 0) };
            if (across.min(down) <= reach[quadrant].into())
                & ((across - down).abs() <= goal.room[side])
            {
                let cost = cost_so_far
                    + u64::from(self.footing.mover.open_cost(across as u32, down as u32));
                let last_corner = (node != NO_NODE).then_some(from);
                self.finish =
                    self.finish.min(Finish { cost, goal: goal.cell, last_corner, last_node: node });
            }
        }
    }

    #[inline]
    fn open_estimate(&self, cell: Cell) -> u32 {
        let (across, down) = self.goal_area.gap(cell);
        self.footing.mover.open_cost(across, down)
    }

    #[inline]
    fn estimate(&self, node: &Node) -> u32 {
        let by_landmarks = self.bound.as_ref().map_or(0, |bound| bound.from(&node.distances));
        self.open_estimate(node.cell()).max(by_landmarks)
    }
}
