//! The graph of corners. An edge takes some diagonal steps and then some straight ones.
//!
//! A repaired graph has the same corners and edges as a new one, but its node numbers may differ.

use super::bit_rows::BitRows;
use super::corners;
use super::landmarks::Distances;
use crate::grid::LinkEdge;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::heading::{Heading, Headings, STRAIGHT};
use crate::nav::walkability::Walkability;

/// Node numbers have 24 bits. Not every cell can be a corner, so the highest is never used.
pub(super) const NO_NODE: u32 = (1 << 24) - 1;

/// A corner. All that a search reads about it fits in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Node {
    /// A copy of the cell's landmark distances.
    pub distances: Distances,
    x: u16,
    y: u16,
    first_edge: u32,
    /// Where each quadrant's edges end, relative to `first_edge`.
    ends: [u16; 4],
    /// For each quadrant, the steps along its diagonal to the next corner or wall.
    pub diagonals: [u16; 4],
}

impl Node {
    #[inline]
    pub fn cell(&self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    /// The target node in the high 24 bits, and the quadrants to search from it in the low 8.
    arrival: u32,
    pub cost: u32,
}

impl Edge {
    #[inline]
    pub fn target(self) -> u32 {
        self.arrival >> 8
    }

    #[inline]
    pub fn next_quadrants(self) -> Headings {
        Headings(self.arrival as u8)
    }
}

#[derive(Clone)]
pub(super) struct Graph {
    pub bit_rows: BitRows,
    pub nodes: Vec<Node>,
    /// For each cell in reading order: its node in the high 24 bits, and its steps in the low 8.
    node_at: Vec<u32>,
    edges: Vec<Edge>,
    free_nodes: Vec<u32>,
    /// Free lists: for each length, the starts of unused ranges of `edges`.
    free_edges: Vec<Vec<u32>>,
}

impl Graph {
    pub fn new(walkability: &Walkability) -> Self {
        let (bit_rows, mut node_count, mut edge_count) = (BitRows::new(walkability), 0, 0);
        for cell in walkability.bounds.cells() {
            let quadrants = corners::quadrants(walkability.turning_steps(cell));
            node_count += usize::from(quadrants != Headings::NONE);
            for rows in quadrants.iter().map(|quadrant| bit_rows.along(quadrant)) {
                let (length, ends_at_corner) = rows.jump(cell);
                rows.for_each_turn_point(cell, length + i32::from(!ends_at_corner), |_, _| {
                    edge_count += 1
                });
                edge_count += usize::from(ends_at_corner);
            }
        }
        let mut graph = Self {
            bit_rows,
            nodes: Vec::with_capacity(with_spare(node_count)),
            node_at: vec![NO_NODE << 8; walkability.all_steps().len()],
            edges: Vec::with_capacity(with_spare(edge_count)),
            free_nodes: Vec::new(),
            free_edges: Vec::new(),
        };
        // Number the nodes tile by tile, so that nearby nodes are close in memory.
        walkability
            .bounds
            .tiles(16)
            .flat_map(Area::cells)
            .for_each(|cell| graph.place_node(walkability, cell));
        let mut found = Vec::new();
        (0..graph.nodes.len()).for_each(|node| graph.link(walkability, node, &mut found));
        graph
    }

    /// Updates the graph after the steps of the cells in `changed` have changed.
    pub fn repair(&mut self, walkability: &Walkability, changed: Area) {
        self.bit_rows.repair(walkability, changed);
        changed.cells().for_each(|cell| self.place_node(walkability, cell));
        let mut found = Vec::new();
        for node in self.nodes_that_scan(walkability, changed) {
            self.link(walkability, node as usize, &mut found);
        }
    }

    /// Stores a cell's landmark distances in its node, if it has one.
    #[inline]
    pub fn copy_distances(&mut self, index: usize, distances: Distances) {
        if let Some(node) = self.nodes.get_mut((self.node_at[index] >> 8) as usize) {
            node.distances = distances;
        }
    }

    /// A link as an edge. Its exit is a portal, from which a path may go any way.
    pub fn link_edge(&self, walkability: &Walkability, link: &LinkEdge) -> Edge {
        let arrival =
            self.node_at[walkability.index(link.to)] & !0xff | u32::from(Headings::DIAGONAL.0);
        Edge { arrival, cost: u32::from(link.cost) * STRAIGHT }
    }

    #[inline]
    pub fn edges(&self, node: &Node, quadrant: Heading) -> &[Edge] {
        let slot = quadrant.index() / 2;
        let start = if slot == 0 { 0 } else { node.ends[slot - 1] };
        let first = node.first_edge as usize;
        &self.edges[first + usize::from(start)..first + usize::from(node.ends[slot])]
    }

    /// Finds the edges from a cell into a quadrant: walks the diagonal, and jumps along both
    /// straight headings from each of its cells. The walk stops at a corner with the same quadrant,
    /// whose own edges cover the rest. So the graph's size is linear in the map's.
    #[inline]
    pub fn scan(
        &self,
        walkability: &Walkability,
        from: Cell,
        quadrant: Heading,
        mut found: impl FnMut(Edge),
    ) {
        let (length, ends_at_corner) = self.bit_rows.along(quadrant).jump(from);
        let mut arrive = |cell, heading, cost| {
            let here = self.node_at[walkability.index(cell)];
            let next_quadrants = corners::next_quadrants(Headings(here as u8), heading);
            found(Edge { arrival: here & !0xff | u32::from(next_quadrants.0), cost });
        };
        let diagonal_cost = walkability.mover.step_cost(quadrant);
        self.bit_rows.along(quadrant).for_each_turn_point(
            from,
            length + i32::from(!ends_at_corner),
            |diagonals, turn| {
                let (bend, side) = (quadrant.walk(from, diagonals), quadrant.turned(turn));
                let steps = self.bit_rows.along(side).jump(bend).0;
                arrive(
                    side.walk(bend, steps),
                    side,
                    diagonals as u32 * diagonal_cost + steps as u32 * STRAIGHT,
                );
            },
        );
        if ends_at_corner {
            arrive(quadrant.walk(from, length), quadrant, length as u32 * diagonal_cost);
        }
    }

    /// Gives the cell a node if it is a corner, and takes its node away if it is not.
    #[inline]
    fn place_node(&mut self, walkability: &Walkability, cell: Cell) {
        let (index, steps) = (walkability.index(cell), walkability.turning_steps(cell));
        let mut node = self.node_at[index] >> 8;
        let is_corner = corners::quadrants(steps) != Headings::NONE;
        if is_corner && node == NO_NODE {
            node = self.free_nodes.pop().unwrap_or_else(|| {
                make_room(&mut self.nodes, 1);
                self.nodes.push(Node::default());
                self.nodes.len() as u32 - 1
            });
            self.nodes[node as usize] =
                Node { x: cell.x as u16, y: cell.y as u16, ..Node::default() };
        } else if !is_corner && node != NO_NODE {
            self.release_edges(node as usize);
            self.free_nodes.push(std::mem::replace(&mut node, NO_NODE));
        }
        self.node_at[index] = node << 8 | u32::from(steps.0);
    }

    fn link(&mut self, walkability: &Walkability, node: usize, found: &mut Vec<Edge>) {
        let mut linked = self.nodes[node];
        let quadrants = corners::quadrants(walkability.turning_steps(linked.cell()));
        found.clear();
        for (slot, quadrant) in Headings::DIAGONAL.iter().enumerate() {
            linked.diagonals[slot] = 0;
            if quadrants.has(quadrant) {
                self.scan(walkability, linked.cell(), quadrant, |edge| found.push(edge));
                linked.diagonals[slot] = self.bit_rows.along(quadrant).jump(linked.cell()).0 as u16;
            }
            linked.ends[slot] = found.len() as u16;
        }
        self.release_edges(node);
        if let Some(first) = self.free_edges.get_mut(found.len()).and_then(Vec::pop) {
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
            self.free_edges
                .resize_with(self.free_edges.len().max(usize::from(count) + 1), Vec::new);
            self.free_edges[usize::from(count)].push(first_edge);
        }
    }

    /// The nodes whose scans enter the area, found by scanning backward from it. Nothing outside
    /// the area has changed, so the same nodes scanned it before the edit.
    fn nodes_that_scan(&self, walkability: &Walkability, area: Area) -> Vec<u32> {
        let mut nodes = Vec::new();
        let mut trace_diagonal = |bend: Cell, quadrant: Heading| {
            let mut note = |cell| nodes.push(self.node_at[walkability.index(cell)] >> 8);
            if corners::quadrants(walkability.turning_steps(bend)).has(quadrant) {
                note(bend);
            }
            if let (steps, true) = self.bit_rows.along(quadrant).jump_back(bend) {
                note(quadrant.walk(bend, -steps));
            }
        };
        for cell in area.cells() {
            Headings::DIAGONAL.iter().for_each(|quadrant| trace_diagonal(cell, quadrant));
            for side in Headings::STRAIGHT.iter().filter(|side| !area.contains(side.walk(cell, -1)))
            {
                for steps in 1..=self.bit_rows.along(side).jump_back(cell).0 {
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

/// A capacity with room for many edits. A `Vec`'s doubling could add a third to the index's memory.
fn with_spare(count: usize) -> usize {
    count + count / 16 + 16
}

pub(super) fn make_room<T>(items: &mut Vec<T>, more: usize) {
    if items.len() + more > items.capacity() {
        items.reserve_exact(with_spare(items.len() + more) - items.len());
    }
}
