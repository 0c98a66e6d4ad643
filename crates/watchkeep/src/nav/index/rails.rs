//! The map laid out as bits along each of the eight headings, so that a line in any direction is
//! scanned 64 cells at a time.

use super::corners;
use crate::grid::set_bits;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::footing::Footing;
use crate::nav::heading::{Heading, Headings};

#[derive(Clone, Copy)]
struct Word {
    /// No step leads on from here. Every line ends in such a cell, so no scan runs off the end.
    last: u64,
    /// Whoever arrives here along the rail may have to turn.
    corner: u64,
}

/// One heading's bits. A cell's place is `origin + x * per_x + y * per_y`, and a step adds 1.
#[derive(Clone)]
pub(super) struct Rail {
    words: Vec<Word>,
    /// On a diagonal, for each of its two sides, the cells from which that side leads to a corner.
    forks: Vec<[u64; 2]>,
    origin: i32,
    per_x: i32,
    per_y: i32,
}

#[derive(Clone)]
pub(super) struct Rails([Rail; 8]);

impl Rails {
    pub fn new(footing: &Footing) -> Self {
        let mut rails = Self(std::array::from_fn(|i| Rail::new(footing.bounds, Heading::new(i))));
        for (cell, &steps) in footing.bounds.cells().zip(footing.all_steps()) {
            if steps != Headings::NONE {
                rails.set(cell, steps);
            }
        }
        for (cell, &steps) in footing.bounds.cells().zip(footing.all_steps()) {
            if corners::quadrants(steps) != Headings::NONE {
                let arrivals = Headings::STRAIGHT
                    .iter()
                    .filter(|&side| corners::onward(steps, side) != Headings::NONE);
                arrivals.for_each(|side| rails.mark_forks(cell, side, true));
            }
        }
        rails
    }

    /// Follows a change to the steps of the cells in an area.
    pub fn repair(&mut self, footing: &Footing, changed: Area) {
        changed.cells().for_each(|cell| self.set(cell, footing.steps(cell)));
        for cell in changed.cells() {
            for side in Headings::STRAIGHT.iter() {
                let is_fork = self.along(side).jump(cell).1;
                self.set_fork(cell, side, is_fork);
                if !changed.contains(side.walk(cell, -1)) {
                    let is_corner = corners::onward(footing.steps(cell), side) != Headings::NONE;
                    self.mark_forks(cell, side, is_corner || is_fork);
                }
            }
        }
    }

    /// Marks the cells whose jump along `side` gets as far as `end`.
    fn mark_forks(&mut self, end: Cell, side: Heading, is_fork: bool) {
        for steps in 1..=self.along(side).jump_back(end).0 {
            self.set_fork(side.walk(end, -steps), side, is_fork);
        }
    }

    #[inline]
    fn set_fork(&mut self, cell: Cell, side: Heading, is_fork: bool) {
        for (slot, quadrant) in [side.turned(1), side.turned(7)].into_iter().enumerate() {
            let rail = &mut self.0[quadrant.index()];
            let place = rail.place(cell);
            set_bit(&mut rail.forks[place / 64][slot], place, is_fork);
        }
    }

    #[inline]
    fn set(&mut self, cell: Cell, steps: Headings) {
        for (index, rail) in self.0.iter_mut().enumerate() {
            let (heading, place) = (Heading::new(index), rail.place(cell));
            let word = &mut rail.words[place / 64];
            set_bit(&mut word.last, place, !steps.has(heading));
            set_bit(&mut word.corner, place, corners::onward(steps, heading) != Headings::NONE);
        }
    }

    #[inline]
    pub fn along(&self, heading: Heading) -> &Rail {
        &self.0[heading.index()]
    }
}

impl Rail {
    fn new(bounds: Area, heading: Heading) -> Self {
        let ((dx, dy), Cell { x: last_x, y: last_y }) = (heading.delta(), bounds.max);
        // A line is as long as the side that it crosses; a diagonal crosses the shorter first.
        let (per_x, per_y) = if dy == 0 || (dx != 0 && last_x < last_y) {
            (dx - dx * dy * (last_x + 1), last_x + 1)
        } else {
            (last_y + 1, dy - dx * dy * (last_y + 1))
        };
        let origin = -(per_x * last_x).min(0) - (per_y * last_y).min(0);
        let places = (per_x.abs() * last_x + per_y.abs() * last_y + 1) as usize;
        let words = vec![Word { last: u64::MAX, corner: 0 }; places.div_ceil(64)];
        let forks = vec![[0; 2]; if heading.is_diagonal() { words.len() } else { 0 }];
        Self { words, forks, origin, per_x, per_y }
    }

    #[inline]
    fn place(&self, cell: Cell) -> usize {
        (self.origin + cell.x * self.per_x + cell.y * self.per_y) as usize
    }

    /// How many steps lead to the next corner or to the line's end, and whether it is a corner.
    #[inline]
    pub fn jump(&self, from: Cell) -> (i32, bool) {
        let place = self.place(from);
        let (mut index, word) = (place / 64, self.words[place / 64]);
        let (mut last, mut corner) = (word.last >> (place % 64), word.corner >> (place % 64) & !1);
        let mut steps = 0;
        while last | corner == 0 {
            index += 1;
            steps = (index * 64 - place) as u32;
            Word { last, corner } = self.words[index];
        }
        let bit = (last | corner).trailing_zeros();
        ((steps + bit) as i32, corner >> bit & 1 == 1)
    }

    /// Calls back with the steps to each fork among the first `count` cells of a diagonal, and the
    /// eighths to turn there.
    #[inline]
    pub fn for_each_fork(&self, from: Cell, count: i32, mut fork: impl FnMut(i32, usize)) {
        let (first, mut steps) = (self.place(from), 0);
        while steps < count {
            let place = first + steps as usize;
            let cells = (count - steps).min(64 - (place % 64) as i32);
            for (word, turn) in self.forks[place / 64].into_iter().zip([7, 1]) {
                for bit in set_bits(word >> (place % 64) & u64::MAX >> (64 - cells)) {
                    fork(steps + bit as i32, turn);
                }
            }
            steps += cells;
        }
    }

    /// How many steps lead to the line's end.
    #[inline]
    pub fn room(&self, from: Cell) -> i32 {
        let place = self.place(from);
        let (mut index, mut steps) = (place / 64, 0);
        let mut last = self.words[index].last >> (place % 64);
        while last == 0 {
            index += 1;
            (steps, last) = ((index * 64 - place) as u32, self.words[index].last);
        }
        (steps + last.trailing_zeros()) as i32
    }

    /// How many steps back the nearest corner or the line's beginning lies, and whether it is a
    /// corner.
    pub fn jump_back(&self, from: Cell) -> (i32, bool) {
        let place = self.place(from);
        let (mut index, mut mask) = (place / 64, (1 << (place % 64)) - 1);
        loop {
            let Word { last, corner } = self.words[index];
            if let Some(bit) = ((last | corner) & mask).checked_ilog2() {
                let (steps, is_open) = (place - index * 64 - bit as usize, last >> bit & 1 == 0);
                return (steps as i32 - i32::from(!is_open), is_open);
            }
            if index == 0 {
                return (place as i32, false);
            }
            (index, mask) = (index - 1, u64::MAX);
        }
    }
}

#[inline]
fn set_bit(word: &mut u64, place: usize, value: bool) {
    *word = *word & !(1 << (place % 64)) | u64::from(value) << (place % 64);
}
