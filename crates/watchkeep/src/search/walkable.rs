//! The graph over which a lost target may move. It has about one node for each tile.
//!
//! Where a tile has several cells, each connected part of its floor is a node, named by its most
//! central cell. So a search costs, and does, about the same at any subdivision.

use std::collections::BTreeMap;

use crate::door::Keys;
use crate::grid::{Grid, Permits, set_bits};
use crate::id::LinkId;
use crate::math::{Cell, Direction, Point};
use crate::space::Space;

/// A set of a tile's cells has a bit for each, in rows of this many.
const ROW: i32 = 8;
const TILE_WORK: u64 = 20;
const FIRST_ROW: u64 = 0xff;
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

pub(crate) struct Walkable<'a> {
    pub(super) grid: &'a Grid,
    /// It has the doors, if there are any locked ones.
    locks: Option<&'a Space>,
    /// It has the hiding places.
    pub(super) space: Option<&'a Space>,
    permits: Permits,
    /// How many cells wide a tile is, and the target.
    pub(super) subdivision: i32,
    size: i32,
    /// For the tiles that have been looked at, the cells on which the target's centre may be.
    tiles: BTreeMap<Cell, u64>,
}

pub(super) fn tile_index(cell: Cell, subdivision: i32) -> Cell {
    if subdivision == 1 {
        cell
    } else {
        Cell::new(cell.x.div_euclid(subdivision), cell.y.div_euclid(subdivision))
    }
}

impl<'a> Walkable<'a> {
    /// The floor of a plain grid, with all its links.
    pub(super) fn of_grid(grid: &'a Grid) -> Self {
        Self {
            grid,
            locks: None,
            space: None,
            permits: Permits::ALL,
            subdivision: 1,
            size: 1,
            tiles: BTreeMap::new(),
        }
    }

    /// For a target with those keys that takes links of any kind. It is `size` cells wide, but no
    /// wider than a tile. The grid is that of the space.
    pub fn new(space: &'a Space, grid: &'a Grid, keys: Keys, size: i32) -> Self {
        let (subdivision, locks) = (space.subdivision() as i32, space.has_locks().then_some(space));
        let permits = Permits { keys, barred_kinds: 0 };
        Self {
            grid,
            locks,
            space: Some(space),
            permits,
            subdivision,
            size: size.min(subdivision),
            tiles: BTreeMap::new(),
        }
    }

    /// The work that looking into subdivided tiles has taken, in the units of a tick's budget.
    pub fn work(&self) -> u64 {
        self.tiles.len() as u64 * TILE_WORK
    }

    /// Whether its nodes are cells, each joined to just the open cells beside it.
    pub(super) fn is_plain(&self) -> bool {
        self.subdivision == 1 && self.grid.link_edges().is_none()
    }

    /// The node that a step from this one leads to.
    #[inline]
    pub fn beside(&mut self, node: Cell, direction: Direction) -> Option<Cell> {
        if self.subdivision == 1 {
            return Some(node.step(direction)).filter(|&next| self.admits(next));
        }
        let (side, corner, way) =
            (self.subdivision, self.corner_of(node), Point::toward(direction));
        let (part, next_corner) = (self.part_with(node), corner.offset(way.x * side, way.y * side));
        // The cells of the next tile that touch this part.
        let touched = match direction {
            Direction::Up => (part & FIRST_ROW) << (ROW * (side - 1)),
            Direction::Right => part >> (side - 1) & FIRST_COLUMN,
            Direction::Down => part >> (ROW * (side - 1)) & FIRST_ROW,
            Direction::Left => (part & FIRST_COLUMN) << (side - 1),
        };
        let beyond = cells_of(touched & self.open_cells(next_corner), next_corner);
        beyond.min_by_key(|cell| cell.squared_distance(node)).map(|nearest| self.node_of(nearest))
    }

    /// The node of a cell, or else that of the nearest open cell within a tile's walk.
    pub fn node_near(&mut self, cell: Cell) -> Option<Cell> {
        let (mut cells, mut next) = (vec![cell], 0);
        while let Some(&from) = cells.get(next) {
            if self.is_open(from) {
                return Some(self.node_of(from));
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

    fn node_of(&mut self, open: Cell) -> Cell {
        if self.subdivision == 1 {
            return open;
        }
        let (corner, middle, part) =
            (self.corner_of(open), (self.subdivision - 1) / 2, self.part_with(open));
        let center = corner.offset(middle, middle);
        match part & self.bit_of(center) {
            0 => cells_of(part, corner)
                .min_by_key(|cell| cell.squared_distance(center))
                .unwrap_or(open),
            _ => center,
        }
    }

    #[inline]
    fn admits(&self, cell: Cell) -> bool {
        !self.grid.is_wall(cell)
            && self.locks.is_none_or(|space| space.admits(cell, self.permits.keys))
    }

    fn is_open(&mut self, cell: Cell) -> bool {
        if self.subdivision == 1 {
            self.admits(cell)
        } else {
            self.open_cells(self.corner_of(cell)) & self.bit_of(cell) != 0
        }
    }

    fn corner_of(&self, cell: Cell) -> Cell {
        let tile = tile_index(cell, self.subdivision);
        Cell::new(tile.x * self.subdivision, tile.y * self.subdivision)
    }

    fn bit_of(&self, cell: Cell) -> u64 {
        let corner = self.corner_of(cell);
        1 << ((cell.y - corner.y) * ROW + cell.x - corner.x)
    }

    /// The open cells of the tile with that top left cell.
    fn open_cells(&mut self, corner: Cell) -> u64 {
        if let Some(&open) = self.tiles.get(&corner) {
            return open;
        }
        let (side, size) = (self.subdivision, self.size);
        let first = corner.offset((1 - size) / 2, (1 - size) / 2);
        // For each row that the target may cover, the columns at which it has room in that row.
        let mut rows = [0; 2 * ROW as usize];
        for (row, y) in rows.iter_mut().zip(0..side + size - 1) {
            let mut floor =
                self.grid.walkable().window(first.offset(0, y)) & ((1 << (side + size - 1)) - 1);
            if self.locks.is_some() {
                floor = set_bits(floor)
                    .filter(|&x| self.admits(first.offset(x as i32, y)))
                    .map(|x| 1 << x)
                    .sum();
            }
            *row = (0..size).fold(u64::MAX, |all, x| all & floor >> x);
        }
        let fitting = rows
            .windows(size as usize)
            .map(|rows| rows.iter().fold(u64::MAX, |all, row| all & row));
        let open = fitting.zip(0..side).map(|(row, y)| row << (ROW * y)).sum();
        *self.tiles.entry(corner).or_insert(open)
    }

    /// The cell, and the open cells that are connected to it within its tile.
    fn part_with(&mut self, cell: Cell) -> u64 {
        let (open, mut part) = (self.open_cells(self.corner_of(cell)), self.bit_of(cell));
        loop {
            let around = part << ROW
                | part >> ROW
                | (part << 1) & !FIRST_COLUMN
                | (part & !FIRST_COLUMN) >> 1;
            if around & open & !part == 0 {
                return part;
            }
            part |= around & open;
        }
    }
}

fn cells_of(bits: u64, corner: Cell) -> impl Iterator<Item = Cell> {
    set_bits(bits).map(move |bit| corner.offset(bit as i32 % ROW, bit as i32 / ROW))
}
