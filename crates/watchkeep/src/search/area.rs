//! The search area: the floor near an origin, as a graph whose size is independent of the level's.

use crate::math::{Cell, Direction};

/// A cell's index in the area. Cells are numbered breadth first from the origin, which is 0.
pub(super) type Node = u16;

/// The area grows to this many cells if it can. That is cheap, and includes detours in corridors.
const MIN_CELLS: usize = 600;

const NO_NODE: Node = Node::MAX;
const TILE: i32 = 8;
const NO_TILE: u16 = u16::MAX;

#[derive(Debug)]
pub(super) struct SearchArea {
    /// All floor within this many steps of the origin is included.
    pub radius: u32,
    /// The upper limit of `radius`.
    pub range: u32,
    /// Each node's cell.
    pub cells: Vec<Cell>,
    /// In the order of [`Direction::ALL`]. For a blocked step, a node is its own neighbour.
    pub neighbours: Vec<[Node; 4]>,
    /// Each node's distance from the origin, in steps.
    pub steps: Vec<u8>,
    /// A sparse map from cells to nodes: for each `TILE` × `TILE` square, its index in `tiles`.
    directory: Vec<u16>,
    tiles: Vec<[Node; (TILE * TILE) as usize]>,
}

impl SearchArea {
    /// Open floor of this radius has 45,301 cells, so their indices fit in a [`Node`].
    pub const MAX_RADIUS: u32 = 150;

    /// Flood fills `wanted` steps, or more to reach `MIN_CELLS`, but never more than `range`.
    pub fn new(origin: Cell, wanted: u32, range: u32, is_open: impl Fn(Cell) -> bool) -> Self {
        let (neighbours, steps, tiles) = Default::default();
        let (cells, directory) = (vec![origin], vec![NO_TILE; tiles_across(range).pow(2)]);
        let mut area = Self { radius: range, range, cells, neighbours, steps, directory, tiles };
        area.add_node(origin, 0);
        while let Some(&cell) = area.cells.get(area.neighbours.len()) {
            let node = area.neighbours.len();
            let steps = area.steps[node];
            let begins_a_ring = node > 0 && area.steps[node - 1] < steps;
            if begins_a_ring && u32::from(steps) >= wanted && area.len() >= MIN_CELLS {
                area.radius = steps.into();
            }
            let mut neighbours = [node as Node; 4];
            for (direction, neighbour) in Direction::ALL.into_iter().zip(&mut neighbours) {
                let next = cell.step(direction);
                if !is_open(next) {
                    continue;
                } else if let Some(known) = area.node(next) {
                    *neighbour = known as Node;
                } else if u32::from(steps) < area.radius {
                    area.cells.push(next);
                    *neighbour = area.add_node(next, steps + 1);
                }
            }
            area.neighbours.push(neighbours);
        }
        area
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// How many nodes lie within `steps` of the origin.
    pub fn count_within(&self, steps: u32) -> usize {
        self.steps.partition_point(|&own| u32::from(own) <= steps)
    }

    #[inline]
    pub fn node(&self, cell: Cell) -> Option<usize> {
        let (square, within) = self.locate(cell)?;
        let node = self.tiles.get(usize::from(self.directory[square]))?[within];
        (node != NO_NODE).then_some(node.into())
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

    /// Adds a node for a cell within the radius.
    fn add_node(&mut self, cell: Cell, steps: u8) -> Node {
        let node = self.steps.len() as Node;
        self.steps.push(steps);
        if let Some((square, within)) = self.locate(cell) {
            if self.directory[square] == NO_TILE {
                self.directory[square] = self.tiles.len() as u16;
                self.tiles.push([NO_NODE; _]);
            }
            self.tiles[usize::from(self.directory[square])][within] = node;
        }
        node
    }

    /// The cell's index in `directory`, and its index within that tile.
    #[inline]
    fn locate(&self, cell: Cell) -> Option<(usize, usize)> {
        let from_edge = |own: i32, origin: i32| {
            Some(own.wrapping_sub(origin).cast_unsigned().wrapping_add(self.range))
                .filter(|&offset| offset <= 2 * self.range)
        };
        let (origin, tile) = (self.cells[0], TILE as usize);
        let (x, y) = (from_edge(cell.x, origin.x)? as usize, from_edge(cell.y, origin.y)? as usize);
        Some((y / tile * tiles_across(self.range) + x / tile, y % tile * tile + x % tile))
    }
}

fn tiles_across(range: u32) -> usize {
    (2 * range / TILE as u32 + 1) as usize
}
