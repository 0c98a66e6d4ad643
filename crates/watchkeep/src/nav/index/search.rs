//! A* over the graph of corners.
//!
//! It expands every node that could lie on a shortest path, and of two equally good parents takes
//! the first in reading order. So neither the landmarks nor the node numbers can change the path.
//!
//! Among scattered walls, many paths are as short as they would be with no walls. Nodes that could
//! lie on such a path are tried first, depth first, and the first such path ends the search.
//! Landmarks only prune dead ends there, so they do not change that path either.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Index;
use super::graph::{Edge, Graph, NO_NODE, Node, make_room};
use super::landmarks::{Heuristic, Landmarks};
use super::link_heuristic::{LinkHeuristic, least_cost_by_link};
use crate::grid::LinkEdge;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::budget::{Budget, OutOfBudget};
use crate::nav::heading::{Heading, Headings, STRAIGHT, is_step_allowed};
use crate::nav::walkability::Walkability;
use crate::nav::{Mover, Path};

/// The cost of any path over floor of cost 1 fits in this many bits.
const COST_BITS: u32 = 40;
const COST_MASK: u64 = (1 << COST_BITS) - 1;

/// Rounding makes the landmark heuristic vary by about this much along a shortest path. A node that
/// is expanded too early is expanded again.
const ROUNDING_TOLERANCE: u64 = STRAIGHT as u64 / 2;

/// A node was reached on foot. Otherwise its `link` is 1 more than the index of the link.
const ON_FOOT: u16 = 0;
/// Comparing this many links with a waypoint counts as expanding one node.
const LINKS_PER_NODE: u64 = 16;

/// What an agent with some keys may use of an index that serves all.
#[derive(Clone, Copy)]
pub(in crate::nav) struct Admission<'a> {
    /// Whether it may enter a portal.
    pub admits: &'a dyn Fn(Cell) -> bool,
    pub allows: &'a dyn Fn(&LinkEdge) -> bool,
}

#[derive(Clone, Copy)]
struct NodeState {
    /// The cost from the start in the low `COST_BITS`, and the search's generation above them.
    /// Generations count down, so a value from an earlier search compares as more costly.
    cost: u64,
    parent: u32,
    link: u16,
    estimate: u32,
    /// The quadrants opened by arrivals at this cost, and those of them not yet expanded.
    opened: Headings,
    waiting: Headings,
}

const UNSEEN: NodeState = NodeState {
    cost: u64::MAX,
    parent: NO_NODE,
    link: ON_FOOT,
    estimate: 0,
    opened: Headings::NONE,
    waiting: Headings::NONE,
};

struct Goal {
    cell: Cell,
    /// The open steps from the goal to the right, down, to the left and up.
    open_steps: [i32; 4],
}

/// The best path to a goal so far. The order of the fields breaks ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BestPath {
    cost: u64,
    goal: Cell,
    last_corner: Option<Cell>,
    last_node: u32,
}

const NO_PATH: BestPath =
    BestPath { cost: COST_MASK, goal: Cell::new(0, 0), last_corner: None, last_node: NO_NODE };

/// Buffers that are reused between searches.
#[derive(Default)]
pub(in crate::nav) struct Scratch {
    states: Vec<NodeState>,
    generation: u64,
    /// Each entry has cost plus estimate in its high bits, and the node in its low 24.
    open: BinaryHeap<Reverse<u64>>,
    /// Open nodes within `Search::stack_limit`. They are expanded before those in `open`.
    stack: Vec<u32>,
    goals: Vec<Goal>,
    /// The stack's limit and the best path of a search that ran out of budget.
    paused: Option<(u64, BestPath)>,
    link_heuristic: LinkHeuristic,
    /// A lower bound on the path's cost that does not depend on the landmarks.
    ideal: u64,
    /// The least cost from the entrance of any link to the goal.
    by_link: u32,
    /// The result: where each edge of the path ends, from the goal back to the start.
    bends: Vec<Cell>,
    /// The links among those edges, each with the index of its entrance in `bends`.
    links: Vec<(usize, LinkEdge)>,
}

impl Scratch {
    /// The path that the search found, with every cell taken to cost 1.
    pub fn path(&self, mover: Mover) -> Option<Path> {
        let starts = self.links.iter().rev().map(|&(entrance, _)| entrance).chain([0]);
        let legs = starts.scan(self.bends.len(), |end, start| {
            Some(Path::from_bends(&self.bends[start..std::mem::replace(end, start)], mover))
        });
        (!self.bends.is_empty())
            .then(|| Path::from_legs(legs, self.links.iter().rev().map(|&(_, link)| link)))
    }

    pub(super) fn fit(&mut self, graph: &Graph) {
        let missing = graph.nodes.len().saturating_sub(self.states.len());
        make_room(&mut self.states, missing);
        self.states.resize(self.states.len() + missing, UNSEEN);
    }
}

pub(super) struct Search<'a> {
    graph: &'a Graph,
    walkability: &'a Walkability,
    heuristic: Option<Heuristic>,
    /// `None` allows everything.
    admission: Option<Admission<'a>>,
    scratch: &'a mut Scratch,
    goal_area: Area,
    /// Nodes whose cost plus estimate is at most this go on the stack instead of the heap.
    stack_limit: u64,
    best: BestPath,
}

impl<'a> Search<'a> {
    /// It goes on with the search in `scratch`, unless [`Search::begin`] is called.
    pub fn new(
        Index { graph, walkability, .. }: &'a Index,
        goals: &[Cell],
        landmarks: Option<&'a Landmarks>,
        admission: Option<Admission<'a>>,
        scratch: &'a mut Scratch,
    ) -> Self {
        let heuristic = landmarks.map(|landmarks| landmarks.heuristic(walkability, goals));
        let ((stack_limit, best), goal_area) =
            (scratch.paused.take().unwrap_or((0, NO_PATH)), Area::around(goals));
        Self { graph, walkability, heuristic, admission, scratch, goal_area, stack_limit, best }
    }

    pub fn begin(&mut self, start: Cell, goals: &[Cell], budget: &mut Budget) {
        let (graph, walkability, scratch) = (self.graph, self.walkability, &mut *self.scratch);
        scratch.generation = scratch.generation.checked_sub(1 << COST_BITS).unwrap_or_else(|| {
            scratch.states.clear();
            !COST_MASK - (1 << COST_BITS)
        });
        scratch.fit(graph);
        scratch.open.clear();
        scratch.stack.clear();
        scratch.goals.clear();
        scratch.goals.extend(goals.iter().map(|&cell| Goal {
            cell,
            open_steps: std::array::from_fn(|i| {
                graph.bit_rows.along(Heading::new(2 * i)).open_steps(cell)
            }),
        }));

        // The start and the goal are nodes too.
        budget.spend(2);
        let diagonals = std::array::from_fn(|i| {
            graph.bit_rows.along(Heading::new(2 * i + 1)).open_steps(start) as u16
        });
        self.scratch.by_link = least_cost_by_link(self.goal_area, walkability);
        self.scratch.ideal = self.ideal_cost(start);
        (self.stack_limit, self.best) = (self.scratch.ideal, NO_PATH);
        self.try_goals(start, diagonals, NO_NODE, 0);
        if self.best.cost > self.stack_limit {
            if !walkability.links.is_empty() && self.heuristic.is_none() {
                let admission = self.admission;
                let allows = |link: &LinkEdge| admission.is_none_or(|it| (it.allows)(link));
                budget.spend(
                    self.scratch.link_heuristic.aim_at(goals, walkability, allows) / LINKS_PER_NODE,
                );
            }
            self.relax_links(start, NO_NODE, 0);
            for quadrant in Headings::DIAGONAL.iter() {
                graph.scan(walkability, start, quadrant, |edge| {
                    if self.is_allowed(start, edge) {
                        self.relax((NO_NODE, ON_FOOT), 0, edge);
                    }
                });
            }
        }
    }

    /// Finds the bends of a shortest path, or none if the start cannot reach a goal.
    pub fn run(mut self, start: Cell, budget: &mut Budget) -> Result<(), OutOfBudget> {
        let (graph, ideal) = (self.graph, self.scratch.ideal);
        while budget.check().is_ok()
            && self.best.cost > ideal
            && let Some(node) = self.pop()
        {
            self.expand(node, budget);
        }
        budget
            .check()
            .inspect_err(|_| self.scratch.paused = Some((self.stack_limit, self.best)))?;

        let Scratch { states, bends, links, .. } = self.scratch;
        bends.clear();
        links.clear();
        if self.best == NO_PATH {
            return Ok(());
        }
        bends.push(self.best.goal);
        let mut node = self.best.last_node;
        while node != NO_NODE {
            bends.push(graph.nodes[node as usize].cell());
            let NodeState { parent, link, .. } = states[node as usize];
            let link = link.checked_sub(1).map(|index| self.walkability.links[usize::from(index)]);
            links.extend(link.map(|link| (bends.len(), link)));
            node = parent;
        }
        bends.push(start);
        Ok(())
    }

    #[inline]
    fn pop(&mut self) -> Option<u32> {
        self.scratch.stack.pop().or_else(|| {
            let Reverse(entry) = self.scratch.open.pop()?;
            self.stack_limit =
                (entry >> 24) + if self.heuristic.is_some() { ROUNDING_TOLERANCE } else { 0 };
            (entry >> 24 <= self.best.cost).then_some(entry as u32 & NO_NODE)
        })
    }

    #[inline]
    fn expand(&mut self, id: u32, budget: &mut Budget) {
        let (graph, state) = (self.graph, &mut self.scratch.states[id as usize]);
        let (node, cost) = (&graph.nodes[id as usize], state.cost & COST_MASK);
        let waiting = std::mem::take(&mut state.waiting);
        let has_portals = self.admission.is_some() || !self.walkability.links.is_empty();
        let is_portal = has_portals && self.walkability.is_portal(node.cell());
        if waiting == state.opened {
            budget.spend(1);
            self.try_goals(node.cell(), node.diagonals, id, cost);
            if is_portal {
                self.relax_links(node.cell(), id, cost);
            }
        }
        for quadrant in waiting.iter() {
            for &edge in graph.edges(node, quadrant) {
                if !is_portal || self.is_allowed(node.cell(), edge) {
                    self.relax((id, ON_FOOT), cost, edge);
                }
            }
        }
    }

    fn relax_links(&mut self, from: Cell, node: u32, cost: u64) {
        for (index, link) in self.walkability.links_from(from) {
            if self.admission.is_none_or(|it| (it.allows)(link) && (it.admits)(link.to)) {
                self.relax(
                    (node, index as u16 + 1),
                    cost,
                    self.graph.link_edge(self.walkability, link),
                );
            }
        }
    }

    /// Only a single step from a portal can touch a locked door.
    #[inline]
    fn is_allowed(&self, from: Cell, edge: Edge) -> bool {
        self.admission.filter(|_| self.walkability.is_portal(from)).is_none_or(
            |Admission { admits, .. }| {
                let to = self.graph.nodes[edge.target() as usize].cell();
                from.squared_distance(to) > 2 || is_step_allowed(from, to, admits)
            },
        )
    }

    /// Whether the edge to a goal passes every portal on its way.
    #[cold]
    fn is_way_allowed(&self, from: Cell, goal: Cell, admits: &dyn Fn(Cell) -> bool) -> bool {
        let toward = |at: Cell| at.offset((goal.x - at.x).signum(), (goal.y - at.y).signum());
        let cells =
            std::iter::successors(Some(from), |&at| Some(toward(at))).take_while(|&at| at != goal);
        cells
            .filter(|&at| self.walkability.is_portal(at))
            .all(|at| is_step_allowed(at, toward(at), admits))
    }

    #[inline(always)]
    fn relax(&mut self, (parent, link): (u32, u16), cost_so_far: u64, edge: Edge) {
        let (target, cost) = (edge.target(), cost_so_far + u64::from(edge.cost));
        let (generation, mut state) =
            (self.scratch.generation, self.scratch.states[target as usize]);
        if generation + cost > state.cost {
            return;
        }
        let mut is_queued = false;
        if generation + cost < state.cost {
            if state.cost > generation + COST_MASK {
                state.estimate = self.estimate(&self.graph.nodes[target as usize]);
            }
            state = NodeState {
                cost: generation + cost,
                parent,
                link,
                estimate: state.estimate,
                ..UNSEEN
            };
        } else {
            let cell_of = |node: u32| self.graph.nodes.get(node as usize).map(|node| node.cell());
            if (cell_of(parent), link) < (cell_of(state.parent), state.link) {
                (state.parent, state.link) = (parent, link);
            }
            is_queued = state.waiting != Headings::NONE;
        }
        state.waiting = state.waiting.or(edge.next_quadrants().without(state.opened));
        state.opened = state.opened.or(edge.next_quadrants());
        self.scratch.states[target as usize] = state;

        let total = cost + u64::from(state.estimate);
        if is_queued || state.waiting == Headings::NONE || total > self.best.cost {
            return;
        }
        if total <= self.stack_limit {
            self.scratch.stack.push(target);
        } else {
            self.scratch.open.push(Reverse(total << 24 | u64::from(target)));
        }
    }

    /// Goals are not in the graph. This tries one edge to each: diagonally as far as the goal's row
    /// or column, and then straight.
    #[inline]
    fn try_goals(&mut self, from: Cell, diagonals: [u16; 4], node: u32, cost_so_far: u64) {
        for goal in &self.scratch.goals {
            let (dx, dy) = (goal.cell.x - from.x, goal.cell.y - from.y);
            let (across, down) = (dx.abs(), dy.abs());
            let quadrant = 2 * usize::from(dy < 0) + usize::from((dx < 0) != (dy < 0));
            let side =
                if across > down { 2 * usize::from(dx > 0) } else { 1 + 2 * usize::from(dy > 0) };
            if (across.min(down) <= diagonals[quadrant].into())
                & ((across - down).abs() <= goal.open_steps[side])
            {
                let cost = cost_so_far
                    + u64::from(self.walkability.mover.ideal_cost(across as u32, down as u32));
                let last_corner = (node != NO_NODE).then_some(from);
                let path = BestPath { cost, goal: goal.cell, last_corner, last_node: node };
                if path < self.best
                    && self
                        .admission
                        .is_none_or(|it| self.is_way_allowed(from, goal.cell, it.admits))
                {
                    self.best = path;
                }
            }
        }
    }

    #[inline]
    /// The cost from the start with no walls, or less if a link might be a short cut.
    fn ideal_cost(&self, start: Cell) -> u64 {
        let to_entrance = |link: &LinkEdge| {
            self.walkability
                .mover
                .ideal_cost(start.x.abs_diff(link.from.x), start.y.abs_diff(link.from.y))
        };
        let nearest = self.walkability.links.iter().map(to_entrance).min().unwrap_or(0);
        self.ideal_estimate(start).min(self.scratch.by_link.saturating_add(nearest)).into()
    }

    fn ideal_estimate(&self, cell: Cell) -> u32 {
        let (across, down) = self.goal_area.distance_to(cell);
        self.walkability.mover.ideal_cost(across, down)
    }

    #[inline]
    fn estimate(&self, node: &Node) -> u32 {
        match &self.heuristic {
            Some(heuristic) => self
                .ideal_estimate(node.cell())
                .min(self.scratch.by_link)
                .max(heuristic.estimate(&node.distances)),
            None if self.walkability.links.is_empty() => self.ideal_estimate(node.cell()),
            None => self.scratch.link_heuristic.estimate(node.cell(), self.walkability),
        }
    }
}
