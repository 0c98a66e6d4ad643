//! Dijkstra's algorithm from some sources outward, one ring of cells at a time.
//!
//! A ring holds the cells whose costs lie in one band that is narrower than any step. No cell of a
//! ring can lower another's cost, so they need no sorting.

use std::collections::BTreeMap;

use super::buckets::Buckets;
use super::cost_map::CostMap;
use super::heading::{Heading, Headings, STRAIGHT};
use crate::grid::{LinkEdge, LinkEdges, row_major_index};
use crate::math::Cell;

/// A ring is 2¹⁵ wide, and no step may cost less.
pub(super) const RING_BITS: u32 = 15;
const _: () = assert!(1 << RING_BITS <= STRAIGHT);
/// No step may cost this many rings.
const RINGS: usize = 512;

/// A value has a cost in its high bits, and in these an index into `PARENTS`, `SOURCE` or `BY_LINK`.
const PARENT_BITS: u32 = 4;
const SOURCE: u64 = 8;
const BY_LINK: u64 = 9;
/// Of equally good parents, a cell takes the first in this list: diagonals first, in reading order.
const PARENTS: [usize; 8] = [5, 7, 3, 1, 6, 4, 0, 2];
/// For the heading of a step, the index in `PARENTS` of the way back.
const WAY_BACK: [u64; 8] = [5, 0, 4, 1, 6, 3, 7, 2];

#[derive(Clone, Debug, Default)]
pub(crate) struct Wavefront {
    costs: CostMap,
    size: (u32, u32),
    open: Buckets<[u16; 2], RINGS>,
    /// The cells of the ring that was expanded last. Some may have moved to an earlier ring.
    ring: Vec<[u16; 2]>,
    /// The last link that lowered the cost of each cell.
    crossed: BTreeMap<Cell, LinkEdge>,
}

impl Wavefront {
    /// The sources must lie in a grid of that size.
    pub fn begin(&mut self, size: (u32, u32), sources: impl IntoIterator<Item = Cell>) {
        self.costs.reset(size.0 as usize * size.1 as usize);
        self.open.reset(0);
        self.crossed.clear();
        self.size = size;
        for source in sources {
            self.costs.set(source.y as usize * size.0 as usize + source.x as usize, SOURCE);
            self.open.push(0, [source.x as u16, source.y as u16]);
        }
    }

    /// Allocates its memory now, unless it has it already. Returns whether that ended its search.
    pub fn prepare(&mut self, size: (u32, u32)) -> bool {
        let is_new = std::mem::replace(&mut self.size, size) != size;
        if is_new {
            self.costs.prepare(size.0 as usize * size.1 as usize);
        }
        is_new
    }

    /// Expands the next ring, without going beyond a cost of `limit`. `steps` gives the steps from a
    /// cell, with the cost of a straight and of a diagonal one. `extra` is what entering a cell from
    /// another in some heading adds to that. Returns `None` if no cell is left.
    #[inline]
    pub fn expand(
        &mut self,
        limit: u64,
        steps: impl Fn(Cell) -> (Headings, [u32; 2]),
        extra: impl Fn(Cell, Heading, Cell) -> u32,
    ) -> Option<Ring> {
        let (number, cells) = self.open.first()?;
        self.ring.clear();
        std::mem::swap(cells, &mut self.ring);
        let width = self.size.0 as usize;
        let offsets = Heading::index_offsets(width);
        for &[x, y] in &self.ring {
            let (from, index) =
                (Cell::new(x.into(), y.into()), usize::from(y) * width + usize::from(x));
            let cost = self.costs.raw(index) >> PARENT_BITS;
            if cost >> RING_BITS != number {
                continue;
            }
            let (steps, step_costs) = steps(from);
            let bases = step_costs.map(|step| (cost + u64::from(step)) << PARENT_BITS);
            // Most neighbours are no better this way. They are ruled out without a branch for each.
            let is_better = |way: usize| {
                let known = self.costs.raw_or_zero(index.wrapping_add_signed(offsets[way]));
                u8::from(bases[way % 2] | WAY_BACK[way] < known) << way
            };
            for heading in
                Headings((0..8).fold(0, |all, way| all | is_better(way))).and(steps).iter()
            {
                let (way, to) = (heading.index(), heading.walk(from, 1));
                let next = index.wrapping_add_signed(offsets[way]);
                let value = (bases[way % 2] + (u64::from(extra(from, heading, to)) << PARENT_BITS))
                    | WAY_BACK[way];
                let known = self.costs.raw(next);
                if value < known && value >> PARENT_BITS <= limit {
                    self.costs.set(next, value);
                    if (value ^ known) >> (PARENT_BITS + RING_BITS) != 0 {
                        self.open
                            .push(value >> (PARENT_BITS + RING_BITS), [to.x as u16, to.y as u16]);
                    }
                }
            }
        }
        Some(Ring { cells: self.ring.len() as u32, final_below: (number + 2) << RING_BITS })
    }

    /// Call this after [`Wavefront::expand`] to follow the links that leave the ring. `extra` is what a
    /// link adds to its own cost, or `None` if it cannot be used.
    pub fn cross_links(
        &mut self,
        ring: Ring,
        limit: u64,
        links: &LinkEdges,
        extra: impl Fn(&LinkEdge) -> Option<u32>,
    ) {
        let is_in_ring = |link: &&LinkEdge| {
            self.cost(link.from)
                .is_some_and(|it| (it >> RING_BITS) + 2 == ring.final_below >> RING_BITS)
        };
        let leaving: Vec<&LinkEdge> = if links.len() < 4 * self.ring.len() {
            links.iter().filter(is_in_ring).collect()
        } else {
            let cells = self.ring.iter().map(|&[x, y]| Cell::new(x.into(), y.into()));
            cells
                .flat_map(|cell| links.leaving(cell))
                .map(|(_, link)| link)
                .filter(is_in_ring)
                .collect()
        };
        for link in leaving {
            let Some((cost, extra)) = self.cost(link.from).zip(extra(link)) else { continue };
            let cost = cost + u64::from(link.cost) * u64::from(STRAIGHT) + u64::from(extra);
            let known = self.cost(link.to);
            if cost <= limit && known.is_none_or(|known| cost < known) {
                let index = link.to.y as usize * self.size.0 as usize + link.to.x as usize;
                self.costs.set(index, cost << PARENT_BITS | BY_LINK);
                self.crossed.insert(link.to, *link);
                if known.is_none_or(|known| known >> RING_BITS != cost >> RING_BITS) {
                    self.open.push(cost >> RING_BITS, [link.to.x as u16, link.to.y as u16]);
                }
            }
        }
    }

    /// The link by which the cell was reached, if it was not by a step.
    pub fn link_to(&self, cell: Cell) -> Option<LinkEdge> {
        let is_by_link = self.value(cell)? % (1 << PARENT_BITS) == BY_LINK;
        is_by_link.then(|| self.crossed.get(&cell).copied())?
    }

    /// The lowest cost that has been found for the cell so far.
    #[inline]
    pub fn cost(&self, cell: Cell) -> Option<u64> {
        self.value(cell).map(|value| value >> PARENT_BITS)
    }

    /// The neighbour, or the other end of the link, from which the cell was reached.
    #[inline]
    pub fn parent(&self, cell: Cell) -> Option<Cell> {
        match PARENTS.get((self.value(cell)? % (1 << PARENT_BITS)) as usize) {
            Some(&parent) => Some(Heading::new(parent).walk(cell, 1)),
            None => self.link_to(cell).map(|link| link.from),
        }
    }

    /// The cell, its parent, and so on to a source.
    pub fn path_to_source(&self, from: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(from), |&cell| self.parent(cell))
    }

    #[inline]
    fn value(&self, cell: Cell) -> Option<u64> {
        self.costs.get(row_major_index(cell, self.size.0, self.size.1)?)
    }
}

/// A ring that has been expanded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ring {
    pub cells: u32,
    /// A cell with a lower cost now has its final cost and parent.
    pub final_below: u64,
}
