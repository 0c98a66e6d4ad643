//! The connected components of the floor, called regions.
//!
//! Each block of 64 × 64 cells labels its own components, and union-find merges them across the
//! blocks' edges. So an edit rescans only one block, even if it cuts the map in two.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::bits::{BitGrid, set_bits};
use crate::math::Cell;

const SIDE: usize = 64;

#[derive(Clone)]
struct Block {
    /// The component of each horizontal run of floor, in reading order.
    components: Vec<u16>,
    /// Where each row's runs begin in `components`.
    row_starts: [u16; SIDE],
    component_count: u16,
    /// Pairs of components that touch: one in this block, and one in the block to the right.
    rightward: Vec<(u16, u16)>,
    /// The same for the block below.
    downward: Vec<(u16, u16)>,
}

#[derive(Clone)]
struct Merged {
    /// Where each block's components begin in `regions`.
    block_starts: Vec<u32>,
    regions: Vec<u32>,
    count: u32,
}

/// Every method must be given the floor that the regions were built from.
#[derive(Clone)]
pub(crate) struct Regions {
    blocks: Vec<Block>,
    /// Built on first use, so that a series of edits needs only one merge.
    merged: OnceLock<Merged>,
}

impl Regions {
    pub fn new(floor: &BitGrid) -> Self {
        let count = floor.words_per_row() * floor.height().div_ceil(SIDE);
        let blocks = (0..count).map(|block| Block::new(&rows_of(floor, block))).collect();
        let mut regions = Self { blocks, merged: OnceLock::new() };
        (0..count).for_each(|block| regions.link(floor, block));
        regions
    }

    /// Updates the regions after the floor from `min` to `max` has changed.
    pub fn update(&mut self, floor: &BitGrid, min: Cell, max: Cell) {
        let blocks_per_row = floor.words_per_row();
        let columns = min.x as usize / SIDE..=max.x as usize / SIDE;
        let rows = min.y as usize / SIDE..=max.y as usize / SIDE;
        let blocks = rows.flat_map(|row| columns.clone().map(move |it| row * blocks_per_row + it));
        self.rescan(floor, &blocks.collect());
    }

    /// Updates the regions after any number of changes, given the floor as it was before.
    pub fn update_all(&mut self, floor: &BitGrid, before: &BitGrid) {
        let blocks_per_row = floor.words_per_row();
        let block_of =
            |cell: Cell| cell.y as usize / SIDE * blocks_per_row + cell.x as usize / SIDE;
        self.rescan(floor, &BTreeSet::from_iter(floor.differences(before).map(block_of)));
    }

    fn rescan(&mut self, floor: &BitGrid, blocks: &BTreeSet<usize>) {
        for &block in blocks {
            self.blocks[block] = Block::new(&rows_of(floor, block));
            self.merged.take();
        }
        for &block in blocks {
            let linked =
                [Some(block), block.checked_sub(1), block.checked_sub(floor.words_per_row())];
            linked.into_iter().flatten().for_each(|block| self.link(floor, block));
        }
    }

    /// The regions are numbered below this.
    #[inline]
    pub fn count(&self, floor: &BitGrid) -> u32 {
        self.merged.get_or_init(|| self.merge(floor.words_per_row())).count
    }

    /// The region of a floor cell.
    #[inline]
    pub fn of(&self, floor: &BitGrid, cell: Cell) -> u32 {
        let (column, y) = (cell.x as usize / SIDE, cell.y as usize);
        let block = y / SIDE * floor.words_per_row() + column;
        let row = floor.row(cell.y).0[column];
        let component = self.blocks[block].component(y % SIDE, row, cell.x as usize % SIDE);
        let merged = self.merged.get_or_init(|| self.merge(floor.words_per_row()));
        merged.regions[(merged.block_starts[block] + u32::from(component)) as usize]
    }

    fn link(&mut self, floor: &BitGrid, block: usize) {
        let (blocks_per_row, rows) = (floor.words_per_row(), rows_of(floor, block));
        let (here, mut rightward, mut downward) = (&self.blocks[block], Vec::new(), Vec::new());
        if !(block + 1).is_multiple_of(blocks_per_row) {
            let (right, its_rows) = (&self.blocks[block + 1], rows_of(floor, block + 1));
            for y in (0..SIDE).filter(|&y| rows[y] >> (SIDE - 1) & its_rows[y] & 1 == 1) {
                rightward.push((
                    here.component(y, rows[y], SIDE - 1),
                    right.component(y, its_rows[y], 0),
                ));
            }
        }
        if let Some(below) = self.blocks.get(block + blocks_per_row) {
            let (last, first) = (rows[SIDE - 1], rows_of(floor, block + blocks_per_row)[0]);
            for x in set_bits(run_starts(last & first)) {
                downward.push((here.component(SIDE - 1, last, x), below.component(0, first, x)));
            }
        }
        rightward.dedup();
        downward.dedup();
        (self.blocks[block].rightward, self.blocks[block].downward) = (rightward, downward);
    }

    fn merge(&self, blocks_per_row: usize) -> Merged {
        let (mut block_starts, mut total) = (Vec::with_capacity(self.blocks.len()), 0);
        for block in &self.blocks {
            block_starts.push(total);
            total += u32::from(block.component_count);
        }
        let mut sets = UnionFind::new(total);
        let number = |block: usize, component: u16| block_starts[block] + u32::from(component);
        for (index, block) in self.blocks.iter().enumerate() {
            for (links, other) in
                [(&block.rightward, index + 1), (&block.downward, index + blocks_per_row)]
            {
                for &(mine, its) in links {
                    sets.union(number(index, mine), number(other, its));
                }
            }
        }
        let (regions, count) = sets.numbered();
        Merged { regions, count, block_starts }
    }
}

impl Block {
    fn new(rows: &[u64; SIDE]) -> Self {
        let (mut sets, mut row_starts) = (UnionFind(Vec::new()), [0; SIDE]);
        for (y, &row) in rows.iter().enumerate() {
            let first = sets.0.len() as u32;
            row_starts[y] = first as u16;
            sets.0.extend(first..first + run_starts(row).count_ones());
            if let Some(up) = y.checked_sub(1) {
                for x in set_bits(run_starts(row & rows[up])) {
                    sets.union(
                        u32::from(row_starts[up]) + run_at(rows[up], x),
                        first + run_at(row, x),
                    );
                }
            }
        }
        let (components, count) = sets.numbered();
        let components = components.into_iter().map(|component| component as u16).collect();
        let (rightward, downward) = Default::default();
        Self { components, row_starts, component_count: count as u16, rightward, downward }
    }

    #[inline]
    fn component(&self, y: usize, row: u64, x: usize) -> u16 {
        self.components[usize::from(self.row_starts[y]) + run_at(row, x) as usize]
    }
}

fn rows_of(floor: &BitGrid, block: usize) -> [u64; SIDE] {
    let (column, top) = (block % floor.words_per_row(), block / floor.words_per_row() * SIDE);
    let mut rows = [0; SIDE];
    for (row, y) in rows.iter_mut().zip(top..floor.height()) {
        *row = floor.row(y as i32).0[column];
    }
    rows
}

const fn run_starts(row: u64) -> u64 {
    row & !(row << 1)
}

/// How many runs come before the one that holds the set bit `x`.
const fn run_at(row: u64, x: usize) -> u32 {
    (run_starts(row) << (SIDE - 1 - x)).count_ones() - 1
}

/// Each member's parent, which is a lower member of its set. A root is its own parent.
pub(crate) struct UnionFind(Vec<u32>);

impl UnionFind {
    pub fn new(members: u32) -> Self {
        Self((0..members).collect())
    }

    pub fn union(&mut self, one: u32, other: u32) {
        let (one, other) = (self.find(one), self.find(other));
        self.0[one.max(other) as usize] = one.min(other);
    }

    fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Numbers the sets from 0. Returns each member's set, and the count of sets.
    pub fn numbered(self) -> (Vec<u32>, u32) {
        let (Self(mut members), mut count) = (self, 0);
        for index in 0..members.len() {
            let earlier = members[index] as usize;
            members[index] = if earlier == index { count } else { members[earlier] };
            count += u32::from(earlier == index);
        }
        (members, count)
    }
}
