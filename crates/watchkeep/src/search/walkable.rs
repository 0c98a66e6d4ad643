//! The graph over which a lost target may move. It has about one node for each tile.
//!
//! Where a tile has several cells, each connected part of its floor is a node, named by its most
//! central cell. So a search costs, and does, about the same at any subdivision.

use std::collections::BTreeMap;

use crate::grid::{Grid, Permits, set_bits};
use crate::id::LinkId;
use crate::math::{Cell, Direction};

/// A set of a tile's cells has a bit for each, in rows of this many.
const ROW: i32 = 8;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

pub(crate) struct Walkable<'a, IsOpen> {
    pub(super) grid: &'a Grid,
    is_open: IsOpen,
    permits: Permits,
    /// How many cells wide a tile is.
    pub(super) subdivision: i32,
    /// The open cells of the tiles that have been looked at.
    tiles: BTreeMap<Cell, u64>,
}

/// The floor of a plain grid, with all its links.
pub(super) fn floor_of(grid: &Grid) -> Walkable<'_, impl Fn(Cell) -> bool> {
    Walkable::new(grid, 1, Permits::ALL, |cell| !grid.is_wall(cell))
}

pub(super) fn tile_of(cell: Cell, subdivision: i32) -> Cell {
    if subdivision == 1 {
        cell
    } else {
        Cell::new(cell.x.div_euclid(subdivision), cell.y.div_euclid(subdivision))
    }
}

impl<'a, IsOpen: Fn(Cell) -> bool> Walkable<'a, IsOpen> {
    pub fn new(grid: &'a Grid, subdivision: u32, permits: Permits, is_open: IsOpen) -> Self {
        Self { grid, is_open, permits, subdivision: subdivision as i32, tiles: BTreeMap::new() }
    }

    /// Whether its nodes are cells, each joined to just the open cells beside it.
    pub(super) fn is_plain(&self) -> bool {
        self.subdivision == 1 && self.grid.link_edges().is_none()
    }

    /// The node that a step from this one leads to.
    #[inline]
    pub(super) fn beside(&mut self, node: Cell, direction: Direction) -> Option<Cell> {
        if self.subdivision == 1 {
            return Some(node.step(direction)).filter(|&next| (self.is_open)(next));
        }
        let (tile, subdivision) = (tile_of(node, self.subdivision), self.subdivision);
        let beyond = self.part_with(node).map(|cell| cell.step(direction));
        let beyond =
            beyond.filter(|&cell| tile_of(cell, subdivision) != tile && self.is_open(cell));
        let nearest = beyond.min_by_key(|cell| cell.squared_distance(node))?;
        self.node_of(nearest)
    }

    /// The node of a cell, or else that of the nearest open cell within a tile's walk.
    pub(super) fn node_near(&mut self, cell: Cell) -> Option<Cell> {
        let (mut cells, mut next) = (vec![cell], 0);
        while let Some(&from) = cells.get(next) {
            if self.is_open(from) {
                return self.node_of(from);
            }
            for to in Direction::ALL.map(|way| from.step(way)) {
                if to.manhattan(cell) < self.subdivision as u32
                    && !self.grid.is_wall(to)
                    && !cells.contains(&to)
                {
                    cells.push(to);
                }
            }
            next += 1;
        }
        None
    }

    /// For each node, the links that lead from it and their exits.
    pub(super) fn links(&mut self) -> BTreeMap<Cell, Vec<(Cell, LinkId)>> {
        let (mut links, permits) = (BTreeMap::<_, Vec<_>>::new(), self.permits);
        let edges = self.grid.link_edges().into_iter().flat_map(|edges| edges.forward.iter());
        for edge in edges.filter(|edge| permits.allows(edge)) {
            if let Some((from, to)) = self
                .node_near(edge.from)
                .zip(self.node_near(edge.to))
                .filter(|(from, to)| from != to)
            {
                links.entry(from).or_default().push((to, edge.id));
            }
        }
        links
    }

    fn node_of(&mut self, open: Cell) -> Option<Cell> {
        let (subdivision, middle) = (self.subdivision, (self.subdivision - 1) / 2);
        let center = self.corner_of(open).offset(middle, middle);
        if subdivision == 1 {
            Some(open)
        } else {
            self.part_with(open).min_by_key(|cell| cell.squared_distance(center))
        }
    }

    fn is_open(&mut self, cell: Cell) -> bool {
        if self.subdivision == 1 {
            (self.is_open)(cell)
        } else {
            self.open_cells(cell) & self.bit_of(cell) != 0
        }
    }

    fn corner_of(&self, cell: Cell) -> Cell {
        let tile = tile_of(cell, self.subdivision);
        Cell::new(tile.x * self.subdivision, tile.y * self.subdivision)
    }

    fn bit_of(&self, cell: Cell) -> u64 {
        let corner = self.corner_of(cell);
        1 << ((cell.y - corner.y) * ROW + cell.x - corner.x)
    }

    /// The open cells of the tile that holds this cell.
    fn open_cells(&mut self, cell: Cell) -> u64 {
        let (corner, side) = (self.corner_of(cell), self.subdivision);
        *self.tiles.entry(corner).or_insert_with(|| {
            let cells = (0..side).flat_map(|y| (0..side).map(move |x| (x, y)));
            cells
                .filter(|&(x, y)| (self.is_open)(corner.offset(x, y)))
                .map(|(x, y)| 1 << (y * ROW + x))
                .sum()
        })
    }

    /// The cell, and the open cells that are connected to it within its tile.
    fn part_with(&mut self, cell: Cell) -> impl Iterator<Item = Cell> + use<IsOpen> {
        let (open, corner, mut part) =
            (self.open_cells(cell), self.corner_of(cell), self.bit_of(cell));
        loop {
            let around = part << ROW
                | part >> ROW
                | (part << 1) & !FIRST_COLUMN
                | (part & !FIRST_COLUMN) >> 1;
            if around & open & !part == 0 {
                return set_bits(part)
                    .map(move |bit| corner.offset(bit as i32 % ROW, bit as i32 / ROW));
            }
            part |= around & open;
        }
    }
}
