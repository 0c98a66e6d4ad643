//! The map as rows of bits along each of the eight headings, so that a line in any direction is
//! scanned 64 cells at a time.

use super::corners;
use crate::grid::set_bits;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::heading::{Heading, Headings};
use crate::nav::walkability::Walkability;

#[derive(Clone, Copy)]
struct Word {
    /// Cells whose next step is blocked. Every line ends in one, so no scan runs off the map.
    blocked: u64,
    /// Cells where a path that arrives with this heading may have to turn.
    corner: u64,
}

/// The rows for one heading. A cell's bit is `origin + x * per_x + y * per_y`, and a step adds 1.
#[derive(Clone)]
pub(super) struct HeadingRows {
    words: Vec<Word>,
    /// Diagonals only: the cells from which a straight jump reaches a corner (diagonal jump
    /// points). There is one word for each of the diagonal's two straight headings.
    turn_points: Vec<[u64; 2]>,
    origin: i32,
    per_x: i32,
    per_y: i32,
}

#[derive(Clone)]
pub(super) struct BitRows([HeadingRows; 8]);

impl BitRows {
    pub fn new(walkability: &Walkability) -> Self {
        let mut bit_rows =
            Self(std::array::from_fn(|i| HeadingRows::new(walkability.bounds, Heading::new(i))));
        for (cell, &steps) in walkability.bounds.cells().zip(walkability.all_steps()) {
            if steps != Headings::NONE || walkability.is_portal(cell) {
                bit_rows.set(cell, walkability);
            }
        }
        for cell in walkability.bounds.cells() {
            let steps = walkability.turning_steps(cell);
            if corners::quadrants(steps) != Headings::NONE {
                let arrivals = Headings::STRAIGHT
                    .iter()
                    .filter(|&side| corners::next_quadrants(steps, side) != Headings::NONE);
                arrivals.for_each(|side| bit_rows.mark_turn_points(cell, side, true));
            }
        }
        bit_rows
    }

    /// Updates the bits after the steps of the cells in `changed` have changed.
    pub fn repair(&mut self, walkability: &Walkability, changed: Area) {
        changed.cells().for_each(|cell| self.set(cell, walkability));
        for cell in changed.cells() {
            for side in Headings::STRAIGHT.iter() {
                let is_turn_point = self.along(side).jump(cell).1;
                self.set_turn_point(cell, side, is_turn_point);
                if !changed.contains(side.walk(cell, -1)) {
                    let is_corner = corners::next_quadrants(walkability.turning_steps(cell), side)
                        != Headings::NONE;
                    self.mark_turn_points(cell, side, is_corner || is_turn_point);
                }
            }
        }
    }

    /// Marks the cells whose jump along `side` gets as far as `end`.
    fn mark_turn_points(&mut self, end: Cell, side: Heading, is_turn_point: bool) {
        for steps in 1..=self.along(side).jump_back(end).0 {
            self.set_turn_point(side.walk(end, -steps), side, is_turn_point);
        }
    }

    #[inline]
    fn set_turn_point(&mut self, cell: Cell, side: Heading, is_turn_point: bool) {
        for (slot, quadrant) in [side.turned(1), side.turned(7)].into_iter().enumerate() {
            let rows = &mut self.0[quadrant.index()];
            let at = rows.bit_index(cell);
            set_bit(&mut rows.turn_points[at / 64][slot], at, is_turn_point);
        }
    }

    #[inline]
    fn set(&mut self, cell: Cell, walkability: &Walkability) {
        let (steps, turning) = (walkability.steps(cell), walkability.turning_steps(cell));
        for (index, rows) in self.0.iter_mut().enumerate() {
            let (heading, at) = (Heading::new(index), rows.bit_index(cell));
            let word = &mut rows.words[at / 64];
            set_bit(&mut word.blocked, at, !steps.has(heading));
            set_bit(
                &mut word.corner,
                at,
                corners::next_quadrants(turning, heading) != Headings::NONE,
            );
        }
    }

    #[inline]
    pub fn along(&self, heading: Heading) -> &HeadingRows {
        &self.0[heading.index()]
    }
}

impl HeadingRows {
    fn new(bounds: Area, heading: Heading) -> Self {
        let ((dx, dy), Cell { x: last_x, y: last_y }) = (heading.delta(), bounds.max);
        // Rows span the map's width or height. Diagonal rows span the shorter of the two.
        let (per_x, per_y) = if dy == 0 || (dx != 0 && last_x < last_y) {
            (dx - dx * dy * (last_x + 1), last_x + 1)
        } else {
            (last_y + 1, dy - dx * dy * (last_y + 1))
        };
        let origin = -(per_x * last_x).min(0) - (per_y * last_y).min(0);
        let bit_count = (per_x.abs() * last_x + per_y.abs() * last_y + 1) as usize;
        let words = vec![Word { blocked: u64::MAX, corner: 0 }; bit_count.div_ceil(64)];
        let turn_points = vec![[0; 2]; if heading.is_diagonal() { words.len() } else { 0 }];
        Self { words, turn_points, origin, per_x, per_y }
    }

    #[inline]
    fn bit_index(&self, cell: Cell) -> usize {
        (self.origin + cell.x * self.per_x + cell.y * self.per_y) as usize
    }

    /// The steps to the next corner or to the end of the line, and whether it is a corner.
    #[inline]
    pub fn jump(&self, from: Cell) -> (i32, bool) {
        let at = self.bit_index(from);
        let (mut index, word) = (at / 64, self.words[at / 64]);
        let (mut blocked, mut corner) = (word.blocked >> (at % 64), word.corner >> (at % 64) & !1);
        let mut steps = 0;
        while blocked | corner == 0 {
            index += 1;
            steps = (index * 64 - at) as u32;
            Word { blocked, corner } = self.words[index];
        }
        let bit = (blocked | corner).trailing_zeros();
        ((steps + bit) as i32, corner >> bit & 1 == 1)
    }

    /// Visits each turn point among the first `count` cells of a diagonal, with the steps to it and
    /// the clockwise turn to take there, in eighths.
    #[inline]
    pub fn for_each_turn_point(&self, from: Cell, count: i32, mut visit: impl FnMut(i32, usize)) {
        let (first, mut steps) = (self.bit_index(from), 0);
        while steps < count {
            let at = first + steps as usize;
            let cells = (count - steps).min(64 - (at % 64) as i32);
            for (word, turn) in self.turn_points[at / 64].into_iter().zip([7, 1]) {
                for bit in set_bits(word >> (at % 64) & u64::MAX >> (64 - cells)) {
                    visit(steps + bit as i32, turn);
                }
            }
            steps += cells;
        }
    }

    #[inline]
    pub fn open_steps(&self, from: Cell) -> i32 {
        let at = self.bit_index(from);
        let (mut index, mut steps) = (at / 64, 0);
        let mut blocked = self.words[index].blocked >> (at % 64);
        while blocked == 0 {
            index += 1;
            (steps, blocked) = ((index * 64 - at) as u32, self.words[index].blocked);
        }
        (steps + blocked.trailing_zeros()) as i32
    }

    /// Like [`Self::jump`], but backward: to the previous corner or the start of the line.
    pub fn jump_back(&self, from: Cell) -> (i32, bool) {
        let at = self.bit_index(from);
        let (mut index, mut mask) = (at / 64, (1 << (at % 64)) - 1);
        loop {
            let Word { blocked, corner } = self.words[index];
            if let Some(bit) = ((blocked | corner) & mask).checked_ilog2() {
                let (steps, is_open) = (at - index * 64 - bit as usize, blocked >> bit & 1 == 0);
                return (steps as i32 - i32::from(!is_open), is_open);
            }
            if index == 0 {
                return (at as i32, false);
            }
            (index, mask) = (index - 1, u64::MAX);
        }
    }
}

#[inline]
fn set_bit(word: &mut u64, at: usize, value: bool) {
    *word = *word & !(1 << (at % 64)) | u64::from(value) << (at % 64);
}
