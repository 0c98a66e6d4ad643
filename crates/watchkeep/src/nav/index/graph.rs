//! The graph of corners. An edge takes some diagonal steps and then some straight ones.
//!
//! A repaired graph has the same corners and edges as a new one, under other numbers.

use super::corners;
use super::landmarks::Distances;
use super::rails::Rails;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::footing::Footing;
use crate::nav::heading::{Heading, Headings, STRAIGHT};

/// Node numbers take 24 bits, and this is none of them: a third of all cells can be no corner.
pub(super) const NO_NODE: u32 = (1 << 24) - 1;

/// One cache line holds all that a search needs to know of it.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Node {
    /// A copy of its cell's.
    pub distances: Distances,
    x: u16,
    y: u16,
    first_edge: u32,
    /// Where each quadrant's edges end, counted from the first.
    ends: [u16; 4],
    /// How many steps each quadrant's diagonal is open.
    pub reach: [u16; 4],
}

impl Node {
    #[inline]
    pub fn cell(&self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// The node that it leads to, above the quadrants to go on in.
    arrival: u32,
    pub cost: u32,
}

impl Edge {
    #[inline]
    pub fn target(self) -> u32 {
        self.arrival >> 8
    }

    #[inline]
    pub fn onward(self) -> Headings {
        Headings(self.arrival as u8)
    }
}

#[derive(Clone)]
pub(super) struct Graph {
    pub rails: Rails,
    pub nodes: Vec<Node>,
    /// For each cell in reading order, its node above its steps.
    node_at: Vec<u32>,
    edges: Vec<Edge>,
    spare_nodes: Vec<u32>,
    /// For each length, where unused stretches of `edges` begin.
    spare_edges: Vec<Vec<u32>>,
}

impl Graph {
    pub fn new(footing: &Footing) -> Self {
        let (rails, mut node_count, mut edge_count) = (Rails::new(footing), 0, 0);
        for cell in footing.bounds.cells() {
            let quadrants = corners::quadrants(footing.steps(cell));
            node_count += usize::from(quadrants != Headings::NONE);
            for rail in quadrants.iter().map(|quadrant| rails.along(quadrant)) {
                let (reach, is_taken_over) = rail.jump(cell);
                rail.for_each_fork(cell, reach + i32::from(!is_taken_over), |_, _| edge_count += 1);
                edge_count += usize::from(is_taken_over);
            }
        }
        let mut graph = Self {
            rails,
            nodes: Vec::with_capacity(with_spare(node_count)),
            node_at: vec![NO_NODE << 8; footing.all_steps().len()],
            edges: Vec::with_capacity(with_spare(edge_count)),
            spare_nodes: Vec::new(),
            spare_edges: Vec::new(),
        };
        // Neighbours on the map become neighbours in memory.
        footing
            .bounds
            .tiles(16)
            .flat_map(Area::cells)
            .for_each(|cell| graph.place_node(footing, cell));
        let mut found = Vec::new();
        (0..graph.nodes.len()).for_each(|node| graph.link(footing, node, &mut found));
        graph
    }

    /// Follows a change to the steps of the cells in an area.
    pub fn repair(&mut self, footing: &Footing, changed: Area) {
        self.rails.repair(footing, changed);
        changed.cells().for_each(|cell| self.place_node(footing, cell));
        let mut found = Vec::new();
        for node in self.nodes_that_scan(footing, changed) {
            self.link(footing, node as usize, &mut found);
        }
    }

    /// Keeps the copy up for the cell at that index, if it is a corner.
    #[inline]
    pub fn copy_distances(&mut self, index: usize, distances: Distances) {
        if let Some(node) = self.nodes.get_mut((self.node_at[index] >> 8) as usize) {
            node.distances = distances;
        }
    }

    #[inline]
    pub fn edges(&self, node: &Node, quadrant: Heading) -> &[Edge] {
        let slot = quadrant.index() / 2;
        let start = if slot == 0 { 0 } else { node.ends[slot - 1] };
        let first = node.first_edge as usize;
        &self.edges[first + usize::from(start)..first + usize::from(node.ends[slot])]
    }

    /// Finds the edges from any cell into a quadrant: along both of its sides from each cell of
    /// its diagonal. A corner with the same quadrant takes the diagonal over, so that no cell is
    /// scanned from twice and the graph grows no faster than the map.
    #[inline]
    pub fn scan(
        &self,
        footing: &Footing,
        from: Cell,
        quadrant: Heading,
        mut found: impl FnMut(Edge),
    ) {
        let (reach, is_taken_over) = self.rails.along(quadrant).jump(from);
        let mut arrive = |cell, heading, cost| {
            let here = self.node_at[footing.index(cell)];
            let onward = corners::onward(Headings(here as u8), heading);
            found(Edge { arrival: here & !0xff | u32::from(onward.0), cost });
        };
        let diagonal_cost = footing.mover.step_cost(quadrant);
        self.rails.along(quadrant).for_each_fork(
            from,
            reach + i32::from(!is_taken_over),
            |diagonals, turn| {
                let (bend, side) = (quadrant.walk(from, diagonals), quadrant.turned(turn));
                let steps = self.rails.along(side).jump(bend).0;
                arrive(
                    side.walk(bend, steps),
                    side,
                    diagonals as u32 * diagonal_cost + steps as u32 * STRAIGHT,
                );
            },
        );
        if is_taken_over {
            arrive(quadrant.walk(from, reach), quadrant, reach as u32 * diagonal_cost);
        }
    }

    /// Gives the cell a node if it is a corner, and takes its node away if it is not.
    #[inline]
    fn place_node(&mut self, footing: &Footing, cell: Cell) {
        let (index, steps) = (footing.index(cell), footing.steps(cell));
        let mut node = self.node_at[index] >> 8;
        let is_corner = corners::quadrants(steps) != Headings::NONE;
        if is_corner && node == NO_NODE {
            node = self.spare_nodes.pop().unwrap_or_else(|| {
                make_room(&mut self.nodes, 1);
                self.nodes.push(Node::default());
                self.nodes.len() as u32 - 1
            });
            self.nodes[node as usize] =
                Node { x: cell.x as u16, y: cell.y as u16, ..Node::default() };
        } else if !is_corner && node != NO_NODE {
            self.release_edges(node as usize);
            self.spare_nodes.push(std::mem::replace(&mut node, NO_NODE));
        }
        self.node_at[index] = node << 8 | u32::from(steps.0);
    }

    fn link(&mut self, footing: &Footing, node: usize, found: &mut Vec<Edge>) {
        let mut linked = self.nodes[node];
        let quadrants = corners::quadrants(footing.steps(linked.cell()));
        found.clear();
        for (slot, quadrant) in Headings::DIAGONAL.iter().enumerate() {
            linked.reach[slot] = 0;
            if quadrants.has(quadrant) {
                self.scan(footing, linked.cell(), quadrant, |edge| found.push(edge));
                linked.reach[slot] = self.rails.along(quadrant).jump(linked.cell()).0 as u16;
            }
            linked.ends[slot] = found.len() as u16;
        }
        self.release_edges(node);
        if let Some(first) = self.spare_edges.get_mut(found.len()).and_then(Vec::pop) {
            linked.first_edge = first;
            self.edges[first as usize..][..found.len()].copy_from_slice(found);
        } else {
            linked.first_edge = self.edges.len() as u32;
            make_room(&mut self.edges, found.len());
            self.edges.extend_from_slice(found);
        }
        self.nodes[node] = linked;
    }

    fn release_edges(&mut self, node: usize) {
        let Node { first_edge, ends: [.., count], .. } = self.nodes[node];
        if count > 0 {
            self.spare_edges
                .resize_with(self.spare_edges.len().max(usize::from(count) + 1), Vec::new);
            self.spare_edges[usize::from(count)].push(first_edge);
        }
    }

    /// The nodes whose scans enter the area, found by running the scan backward from it. Up to
    /// the area nothing has changed, so these are the same nodes as before the change.
    fn nodes_that_scan(&self, footing: &Footing, area: Area) -> Vec<u32> {
        let mut nodes = Vec::new();
        let mut trace_diagonal = |bend: Cell, quadrant: Heading| {
            let mut note = |cell| nodes.push(self.node_at[footing.index(cell)] >> 8);
            if corners::quadrants(footing.steps(bend)).has(quadrant) {
                note(bend);
            }
            if let (steps, true) = self.rails.along(quadrant).jump_back(bend) {
                note(quadrant.walk(bend, -steps));
            }
        };
        for cell in area.cells() {
            Headings::DIAGONAL.iter().for_each(|quadrant| trace_diagonal(cell, quadrant));
            for side in Headings::STRAIGHT.iter().filter(|side| !area.contains(side.walk(cell, -1)))
            {
                for steps in 1..=self.rails.along(side).jump_back(cell).0 {
                    trace_diagonal(side.walk(cell, -steps), side.turned(1));
                    trace_diagonal(side.walk(cell, -steps), side.turned(7));
                }
            }
        }
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }
}

/// Enough for many edits. Doubling, as a `Vec` would, could add a third to the index's memory.
fn with_spare(count: usize) -> usize {
    count + count / 16 + 16
}

pub(super) fn make_room<T>(items: &mut Vec<T>, more: usize) {
    if items.len() + more > items.capacity() {
        items.reserve_exact(with_spare(items.len() + more) - items.len());
    }
}
