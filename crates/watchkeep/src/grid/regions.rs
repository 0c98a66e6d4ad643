//! Which floor is joined to which.
//!
//! Each block of 64 × 64 cells numbers its own patches of floor, and the patches are joined
//! across the blocks' edges. So an edit rescans one block, even if it cuts the map in two.

use std::sync::OnceLock;

use super::bits::{BitGrid, set_bits};
use crate::math::Cell;

const SIDE: usize = 64;

#[derive(Clone)]
struct Block {
    /// The patch of each run of floor, in reading order.
    patches: Vec<u16>,
    /// Where each row's runs begin in `patches`.
    row_starts: [u16; SIDE],
    patch_count: u16,
    /// Pairs of a patch here and one that it touches in the block to the right.
    rightward: Vec<(u16, u16)>,
    /// The same for the block below.
    downward: Vec<(u16, u16)>,
}

#[derive(Clone)]
struct Joined {
    /// Where each block's patches begin in `regions`.
    block_starts: Vec<u32>,
    regions: Vec<u32>,
}

/// Its methods take the floor that it was made from.
#[derive(Clone)]
pub(crate) struct Regions {
    blocks: Vec<Block>,
    /// Made when first needed, so that many edits in a row pay for it once.
    joined: OnceLock<Joined>,
}

impl Regions {
    pub fn new(floor: &BitGrid) -> Self {
        let count = floor.words_per_row() * floor.height().div_ceil(SIDE);
        let blocks = (0..count).map(|block| Block::new(&rows_of(floor, block))).collect();
        let mut regions = Self { blocks, joined: OnceLock::new() };
        (0..count).for_each(|block| regions.link(floor, block));
        regions
    }

    /// Follows a change to the floor between two corners.
    pub fn update(&mut self, floor: &BitGrid, min: Cell, max: Cell) {
        let across = floor.words_per_row();
        for row in min.y as usize / SIDE..=max.y as usize / SIDE {
            for column in min.x as usize / SIDE..=max.x as usize / SIDE {
                let block = row * across + column;
                self.blocks[block] = Block::new(&rows_of(floor, block));
                let linked = [Some(block), block.checked_sub(1), block.checked_sub(across)];
                linked.into_iter().flatten().for_each(|block| self.link(floor, block));
            }
        }
        self.joined.take();
    }

    /// The region of a floor cell.
    #[inline]
    pub fn of(&self, floor: &BitGrid, cell: Cell) -> u32 {
        let (column, y) = (cell.x as usize / SIDE, cell.y as usize);
        let block = y / SIDE * floor.words_per_row() + column;
        let row = floor.row(cell.y).0[column];
        let patch = self.blocks[block].patch(y % SIDE, row, cell.x as usize % SIDE);
        let joined = self.joined.get_or_init(|| self.join(floor.words_per_row()));
        joined.regions[(joined.block_starts[block] + u32::from(patch)) as usize]
    }

    fn link(&mut self, floor: &BitGrid, block: usize) {
        let (across, rows) = (floor.words_per_row(), rows_of(floor, block));
        let (here, mut rightward, mut downward) = (&self.blocks[block], Vec::new(), Vec::new());
        if !(block + 1).is_multiple_of(across) {
            let (right, its_rows) = (&self.blocks[block + 1], rows_of(floor, block + 1));
            for y in (0..SIDE).filter(|&y| rows[y] >> (SIDE - 1) & its_rows[y] & 1 == 1) {
                rightward.push((here.patch(y, rows[y], SIDE - 1), right.patch(y, its_rows[y], 0)));
            }
        }
        if let Some(below) = self.blocks.get(block + across) {
            let (last, first) = (rows[SIDE - 1], rows_of(floor, block + across)[0]);
            for x in set_bits(run_starts(last & first)) {
                downward.push((here.patch(SIDE - 1, last, x), below.patch(0, first, x)));
            }
        }
        rightward.dedup();
        downward.dedup();
        (self.blocks[block].rightward, self.blocks[block].downward) = (rightward, downward);
    }

    fn join(&self, across: usize) -> Joined {
        let (mut block_starts, mut total) = (Vec::with_capacity(self.blocks.len()), 0);
        for block in &self.blocks {
            block_starts.push(total);
            total += u32::from(block.patch_count);
        }
        let mut sets = Sets((0..total).collect());
        let number = |block: usize, patch: u16| block_starts[block] + u32::from(patch);
        for (index, block) in self.blocks.iter().enumerate() {
            for (links, other) in [(&block.rightward, index + 1), (&block.downward, index + across)]
            {
                for &(mine, its) in links {
                    sets.join(number(index, mine), number(other, its));
                }
            }
        }
        Joined { regions: sets.numbered().0, block_starts }
    }
}

impl Block {
    fn new(rows: &[u64; SIDE]) -> Self {
        let (mut sets, mut row_starts) = (Sets(Vec::new()), [0; SIDE]);
        for (y, &row) in rows.iter().enumerate() {
            let first = sets.0.len() as u32;
            row_starts[y] = first as u16;
            sets.0.extend(first..first + run_starts(row).count_ones());
            if let Some(up) = y.checked_sub(1) {
                for x in set_bits(run_starts(row & rows[up])) {
                    sets.join(
                        u32::from(row_starts[up]) + run_at(rows[up], x),
                        first + run_at(row, x),
                    );
                }
            }
        }
        let (patches, count) = sets.numbered();
        let patches = patches.into_iter().map(|patch| patch as u16).collect();
        let (rightward, downward) = Default::default();
        Self { patches, row_starts, patch_count: count as u16, rightward, downward }
    }

    #[inline]
    fn patch(&self, y: usize, row: u64, x: usize) -> u16 {
        self.patches[usize::from(self.row_starts[y]) + run_at(row, x) as usize]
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

/// Disjoint sets: each member names an earlier one of its set, or itself if it is the first.
struct Sets(Vec<u32>);

impl Sets {
    fn join(&mut self, one: u32, other: u32) {
        let (one, other) = (self.first(one), self.first(other));
        self.0[one.max(other) as usize] = one.min(other);
    }

    fn first(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let grandparent = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// Each member's set, counted from 0, and how many sets there are.
    fn numbered(self) -> (Vec<u32>, u32) {
        let (Self(mut members), mut count) = (self, 0);
        for index in 0..members.len() {
            let earlier = members[index] as usize;
            members[index] = if earlier == index { count } else { members[earlier] };
            count += u32::from(earlier == index);
        }
        (members, count)
    }
}
