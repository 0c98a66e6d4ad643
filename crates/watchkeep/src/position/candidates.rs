//! The points among which an agent chooses: about one on each tile that it can walk to.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use smallvec::SmallVec;

use super::PositionQuery;
use crate::math::{Cell, Direction, ONE, Point};
use crate::search::Walkable;

const DIAGONAL: u32 = 1448;
/// The work of finding one candidate, in the units of a tick's budget.
const CANDIDATE_WORK: u64 = 12;

pub(super) struct Candidate {
    pub point: Point,
    /// The cost of the way there, in tiles.
    pub travel: u32,
    /// The candidate before it on that way. The first is its own.
    pub parent: usize,
    /// Nobody should stand in a door.
    pub is_doorway: bool,
    /// The nodes that are one step away, which may be out of range.
    beside: SmallVec<[Cell; 8]>,
}

pub(super) struct Candidates {
    /// The nearest first.
    pub all: Vec<Candidate>,
    indices: BTreeMap<Cell, usize>,
    pub work: u64,
}

impl Candidates {
    /// Dijkstra's algorithm, with diagonal steps that cut no corner. It takes no links.
    pub fn around(query: &PositionQuery<'_>) -> Option<Self> {
        let &PositionQuery { space, keys, size, from, .. } = query;
        let grid = space.terrain()?;
        let mut walkable = Walkable::new(space, grid, keys, size);
        let anchor = |node: Cell| node.offset((1 - size) / 2, (1 - size) / 2);
        let fits = |node: &Cell| size == 1 || space.admits_body(anchor(*node), size, keys);
        // A body of even width has its centre on a corner, and its node is above and left of that.
        let shift = (1 - size % 2) * ONE / 2;
        let start = walkable.node_near((from - Point { x: shift, y: shift }).cell())?;

        let (mut all, mut indices) = (Vec::new(), BTreeMap::new());
        let mut open = BinaryHeap::from([Reverse((0, start, 0))]);
        while let Some(Reverse((travel, node, parent))) = open.pop() {
            if *indices.entry(node).or_insert(all.len()) != all.len() {
                continue;
            }
            let straight = Direction::ALL.map(|way| walkable.beside(node, way).filter(fits));
            let mut beside = SmallVec::new();
            for (index, &next) in straight.iter().enumerate() {
                let turn = (index + 1) % 4;
                let diagonal = next
                    .zip(straight[turn])
                    .and_then(|(next, _)| walkable.beside(next, Direction::ALL[turn]));
                for (next, length) in [(next, ONE as u32), (diagonal.filter(fits), DIAGONAL)] {
                    let Some(next) = next else { continue };
                    let travel = travel + length * grid.cost(node).map_or(1, u32::from);
                    if travel <= query.def.range && !indices.contains_key(&next) {
                        open.push(Reverse((travel, next, all.len())));
                    }
                    beside.push(next);
                }
            }
            let point = Point::center_of(node) + Point { x: shift, y: shift };
            all.push(Candidate {
                point,
                travel,
                parent,
                is_doorway: !space.doorway(node).is_empty(),
                beside,
            });
        }
        let work = all.len() as u64 * CANDIDATE_WORK + walkable.work();
        Some(Self { all, indices, work })
    }

    /// The candidates that are one step from that one.
    pub fn beside(&self, index: usize) -> impl Iterator<Item = usize> {
        self.all[index].beside.iter().filter_map(|node| self.indices.get(node).copied())
    }
}
