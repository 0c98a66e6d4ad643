//! The search area: the floor near an origin, as a graph whose size is independent of the level's.

use std::collections::BTreeMap;

use super::walkable::{Walkable, tile_index};
use crate::grid::Floors;
use crate::id::LinkId;
use crate::math::{Cell, Direction};

/// A node's index in the area. Nodes are numbered breadth first from the origin, which is 0.
pub(super) type Node = u16;

/// The area grows to this many nodes if it can. That is cheap, and includes detours in corridors.
const MIN_NODES: usize = 600;
/// Only links can make an area this large.
pub(super) const MAX_NODES: usize = 60_000;
const WHOLE_NODE: u32 = 256;
const NO_NODE: Node = Node::MAX;
const BLOCK: i32 = 8;
const NO_BLOCK: u16 = u16::MAX;

/// A way out of a node: the cell of the next one, and the link to it if it is not a step.
type Exit = Option<(Cell, Option<LinkId>)>;

#[derive(Debug)]
pub(super) struct SearchArea {
    /// All floor within this many steps of the origin is included.
    pub radius: u32,
    /// The upper limit of `radius`.
    pub range: u32,
    /// Each node's cell. A cell that has more than four ways out has further nodes for the rest.
    pub cells: Vec<Cell>,
    /// In the order of [`Direction::ALL`]. A blocked step is a link, or else leads to the node itself.
    pub neighbours: Vec<[Node; 4]>,
    /// Each node's distance from the origin, in steps.
    pub steps: Vec<u8>,
    /// The pairs of neighbours that a link joins, sorted.
    pub links: Vec<((Node, Node), LinkId)>,
    /// For each node, how much floor the shortest paths from the origin reach through it, in parts of
    /// [`WHOLE_NODE`]. It is empty if the area has no links.
    pub floor_beyond: Vec<u32>,
    /// Whether its cells alone decide which nodes are neighbours.
    pub is_plain: bool,
    /// How many cells wide a tile is. A step is one tile.
    pub subdivision: i32,
    pub floors: Floors,
    /// A sparse map from tiles to their first nodes: for each `BLOCK` × `BLOCK` square within range of
    /// the origin, its index in `blocks`.
    directory: Vec<u16>,
    blocks: Vec<[Node; (BLOCK * BLOCK) as usize]>,
    /// The same for the tiles beyond, which links lead to.
    distant: BTreeMap<Cell, Node>,
    /// For a node that is not the last of its tile, the next one.
    next_in_tile: BTreeMap<Node, Node>,
}

impl SearchArea {
    /// Open floor of this radius has 45,301 tiles, so their indices fit in a [`Node`].
    pub const MAX_RADIUS: u32 = 150;

    /// Flood fills `wanted` steps, or more to reach `MIN_NODES`, but never more than `range`.
    pub fn new(origin: Cell, wanted: u32, range: u32, walkable: &mut Walkable<'_>) -> Self {
        let mut area = Self::empty(range, walkable.subdivision, walkable.grid.floors().clone());
        area.is_plain = walkable.is_plain();
        let (origin, links) = (walkable.node_near(origin).unwrap_or(origin), walkable.links());
        area.fill(origin, wanted, links, |cell, direction| walkable.beside(cell, direction));
        area
    }

    pub fn empty(range: u32, subdivision: i32, floors: Floors) -> Self {
        let (cells, neighbours, steps, links, blocks, distant, next_in_tile) = Default::default();
        let directory = vec![NO_BLOCK; blocks_across(range).pow(2)];
        Self {
            radius: range,
            range,
            cells,
            neighbours,
            steps,
            links,
            floor_beyond: Vec::new(),
            is_plain: true,
            subdivision,
            floors,
            directory,
            blocks,
            distant,
            next_in_tile,
        }
    }

    /// About how many bytes it takes, and not fewer.
    pub fn memory(&self) -> usize {
        fn of<T>(list: &Vec<T>) -> usize {
            list.capacity() * size_of::<T>()
        }
        let nodes =
            of(&self.cells) + of(&self.neighbours) + of(&self.steps) + of(&self.floor_beyond);
        let maps = 32 * (self.distant.len() + self.next_in_tile.len());
        1024 + nodes + of(&self.links) + of(&self.directory) + of(&self.blocks) + maps
    }

    pub fn fill(
        &mut self,
        origin: Cell,
        wanted: u32,
        mut links: BTreeMap<Cell, Vec<(Cell, LinkId)>>,
        mut beside: impl FnMut(Cell, Direction) -> Option<Cell>,
    ) {
        // The ways out of each further node of a cell.
        let mut left_over = BTreeMap::<usize, Vec<Exit>>::new();
        self.add_node(origin, 0);
        while let Some(&cell) = self.cells.get(self.neighbours.len()) {
            let node = self.neighbours.len();
            let steps = self.steps[node];
            let begins_a_ring = node > 0 && self.steps[node - 1] < steps;
            if begins_a_ring && u32::from(steps) >= wanted && self.len() >= MIN_NODES {
                self.radius = steps.into();
            }
            let (mut exits, mut more) = match left_over.remove(&node) {
                Some(more) => ([Some((cell, None)), None, None, None], more),
                None => {
                    let links = links.remove(&cell).into_iter().flatten();
                    let exits =
                        Direction::ALL.map(|direction| Some((beside(cell, direction)?, None)));
                    (exits, links.map(|(to, link)| Some((to, Some(link)))).collect())
                }
            };
            if !more.is_empty() {
                exits
                    .iter_mut()
                    .filter(|exit| exit.is_none())
                    .for_each(|exit| *exit = more.pop().flatten());
            }
            let (mut neighbours, may_grow) =
                ([node as Node; 4], u32::from(steps) < self.radius && self.len() < MAX_NODES - 4);
            if !more.is_empty() && may_grow {
                more.push(exits[3].take());
                neighbours[3] = self.add_node(cell, steps + 1);
                left_over.insert(neighbours[3].into(), more);
            }
            for (exit, neighbour) in exits.into_iter().zip(&mut neighbours) {
                let Some((next, link)) = exit else { continue };
                let known = self.nodes_at(next).next();
                *neighbour = match known {
                    Some(known) => known as Node,
                    None if may_grow => self.add_node(next, steps + 1),
                    None => continue,
                };
                self.links.extend(link.map(|link| ((node as Node, *neighbour), link)));
            }
            self.neighbours.push(neighbours);
        }
        self.links.sort_unstable();
        self.measure_floor_beyond();
    }

    /// A node shares itself, and what lies beyond it, equally among the nodes that lead to it.
    pub fn measure_floor_beyond(&mut self) {
        if self.links.is_empty() {
            return;
        }
        let onward = |node: usize| {
            let (steps, neighbours) = (&self.steps, self.neighbours[node].map(usize::from));
            neighbours.into_iter().filter(move |&next| steps[next] > steps[node])
        };
        let (mut ways_in, mut beyond) = (vec![0; self.len()], vec![0; self.len()]);
        (0..self.len()).flat_map(onward).for_each(|next| ways_in[next] += 1);
        for node in (0..self.len()).rev() {
            let farther: u32 = onward(node).map(|next| beyond[next]).sum();
            beyond[node] = (WHOLE_NODE + farther) / ways_in[node].max(1);
        }
        self.floor_beyond = beyond;
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// How many nodes lie within `steps` of the origin.
    pub fn count_within(&self, steps: u32) -> usize {
        self.steps.partition_point(|&own| u32::from(own) <= steps)
    }

    /// The node that is nearest to the cell, of those in its tile.
    #[inline]
    pub fn node(&self, cell: Cell) -> Option<usize> {
        match self.subdivision {
            1 => self.first_in_tile(cell).map(usize::from),
            _ => {
                self.nodes_in_tile(cell).min_by_key(|&node| self.cells[node].squared_distance(cell))
            }
        }
    }

    /// The nodes whose cell this is.
    #[inline]
    pub fn nodes_at(&self, cell: Cell) -> impl Iterator<Item = usize> + use<'_> {
        self.nodes_in_tile(cell)
            .filter(move |&node| self.subdivision == 1 || self.cells[node] == cell)
    }

    /// The links that lead from one node to another.
    pub fn links_between(&self, from: usize, to: usize) -> impl Iterator<Item = LinkId> {
        let pair = (from as Node, to as Node);
        let first = self.links.partition_point(|link| link.0 < pair);
        self.links[first..].iter().take_while(move |link| link.0 == pair).map(|link| link.1)
    }

    #[inline]
    pub fn nodes_in_tile(&self, cell: Cell) -> impl Iterator<Item = usize> + use<'_> {
        let next = |node: &Node| self.next_in_tile.get(node).copied();
        std::iter::successors(self.first_in_tile(cell), next).map(usize::from)
    }

    #[inline]
    fn first_in_tile(&self, cell: Cell) -> Option<Node> {
        let Some((square, within)) = self.locate(cell) else {
            return self.distant.get(&tile_index(cell, self.subdivision)).copied();
        };
        Some(self.blocks.get(usize::from(self.directory[square]))?[within])
            .filter(|&node| node != NO_NODE)
    }

    /// Breadth-first search: lowers each entry of `steps` to the node's distance from the nearest
    /// source. The initial entries therefore limit how far the search goes.
    pub fn lower_distances(&self, sources: impl Iterator<Item = usize>, steps: &mut [u16]) {
        let mut queue = Vec::with_capacity(self.len());
        for source in sources {
            steps[source] = 0;
            queue.push(source as Node);
        }
        let mut taken = 0;
        while let Some(&node) = queue.get(taken) {
            taken += 1;
            let further = steps[usize::from(node)] + 1;
            for next in self.neighbours[usize::from(node)] {
                if further < steps[usize::from(next)] {
                    steps[usize::from(next)] = further;
                    queue.push(next);
                }
            }
        }
    }

    /// The caller adds its neighbours.
    pub fn add_node(&mut self, cell: Cell, steps: u8) -> Node {
        let node = self.cells.len() as Node;
        self.cells.push(cell);
        self.steps.push(steps);
        if !self.is_plain
            && let Some(last) = self.nodes_in_tile(cell).last()
        {
            self.next_in_tile.insert(last as Node, node);
        } else if let Some((square, within)) = self.locate(cell) {
            if self.directory[square] == NO_BLOCK {
                self.directory[square] = self.blocks.len() as u16;
                self.blocks.push([NO_NODE; _]);
            }
            self.blocks[usize::from(self.directory[square])][within] = node;
        } else {
            self.distant.insert(tile_index(cell, self.subdivision), node);
        }
        node
    }

    /// The index of the cell's tile in `directory`, and its index within that block.
    #[inline]
    fn locate(&self, cell: Cell) -> Option<(usize, usize)> {
        let from_edge = |own: i32, origin: i32| {
            Some(own.wrapping_sub(origin).cast_unsigned().wrapping_add(self.range))
                .filter(|&offset| offset <= 2 * self.range)
        };
        let ([tile, origin], block) =
            ([cell, self.cells[0]].map(|it| tile_index(it, self.subdivision)), BLOCK as usize);
        let (x, y) = (from_edge(tile.x, origin.x)? as usize, from_edge(tile.y, origin.y)? as usize);
        Some((y / block * blocks_across(self.range) + x / block, y % block * block + x % block))
    }
}

fn blocks_across(range: u32) -> usize {
    (2 * range / BLOCK as u32 + 1) as usize
}
