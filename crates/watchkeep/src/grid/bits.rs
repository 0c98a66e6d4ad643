//! One bit for each cell, so that a row is scanned 64 cells at a time.

use crate::math::Cell;

/// Rows begin on a word, and the bits past a row's end stay clear.
#[derive(Clone, Debug, Default)]
pub(crate) struct BitGrid {
    words: Vec<u64>,
    words_per_row: usize,
}

impl BitGrid {
    pub fn filled(width: u32, height: u32) -> Self {
        let mut bits = Self::default();
        bits.reset(width, height);
        for y in 0..height as i32 {
            bits.fill(y, 0, width as i32 - 1);
        }
        bits
    }

    /// Resizes the grid and clears every bit.
    pub fn reset(&mut self, width: u32, height: u32) {
        self.words_per_row = width.div_ceil(64) as usize;
        self.words.clear();
        self.words.resize(self.words_per_row * height as usize, 0);
    }

    pub fn words_per_row(&self) -> usize {
        self.words_per_row
    }

    /// A larger copy, whose new bits are clear.
    pub fn grown(&self, width: u32, height: u32) -> Self {
        let mut grown = Self::default();
        grown.reset(width, height);
        let rows = self.words.chunks(self.words_per_row.max(1));
        for (row, old) in grown.words.chunks_mut(grown.words_per_row).zip(rows) {
            row[..old.len()].copy_from_slice(old);
        }
        grown
    }

    pub fn height(&self) -> usize {
        self.words.len().checked_div(self.words_per_row).unwrap_or(0)
    }

    /// `false` outside the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        let (column, y) = ((cell.x.cast_unsigned() / 64) as usize, cell.y.cast_unsigned() as usize);
        let index = y.saturating_mul(self.words_per_row).saturating_add(column);
        column < self.words_per_row
            && self.words.get(index).is_some_and(|word| word >> (cell.x & 63) & 1 == 1)
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, value: bool) {
        let word = &mut self.words[cell.y as usize * self.words_per_row + cell.x as usize / 64];
        *word = *word & !(1 << (cell.x & 63)) | u64::from(value) << (cell.x & 63);
    }

    /// Sets the bits from `first` to `last`, both included.
    #[inline]
    pub fn fill(&mut self, y: i32, first: i32, last: i32) {
        let row = y as usize * self.words_per_row;
        let (mut index, end) = (row + first as usize / 64, row + last as usize / 64);
        let mut mask = u64::MAX << (first & 63);
        while index < end {
            self.words[index] |= mask;
            (index, mask) = (index + 1, u64::MAX);
        }
        self.words[end] |= mask & u64::MAX >> (63 - (last & 63));
    }

    /// Erosion: a bit stays set only if it is the top left of a 2 × 2 square of set bits.
    pub fn erode(&mut self) {
        let across = self.words_per_row;
        for index in 0..self.words.len() {
            self.words[index] &= self.words.get(index + across).copied().unwrap_or(0);
        }
        for index in 0..self.words.len() {
            let next = if (index + 1) % across == 0 { 0 } else { self.words[index + 1] };
            self.words[index] &= self.words[index] >> 1 | next << 63;
        }
    }

    #[inline]
    pub fn row(&self, y: i32) -> BitRow<'_> {
        BitRow(&self.words[y as usize * self.words_per_row..][..self.words_per_row])
    }

    /// The three bits round the cell's column in the row above it, its own, and the one below.
    #[inline]
    pub fn three_by_three(&self, cell: Cell) -> [u8; 3] {
        let (index, bit) =
            (cell.y as usize * self.words_per_row + cell.x as usize / 64, cell.x & 63);
        if cell.y > 0 && (1..63).contains(&bit) && index + self.words_per_row < self.words.len() {
            let rows = [index - self.words_per_row, index, index + self.words_per_row];
            return rows.map(|index| (self.words[index] >> (bit - 1)) as u8 & 7);
        }
        [-1, 0, 1]
            .map(|y| (0..3).fold(0, |all, x| all | u8::from(self.get(cell.offset(x - 1, y))) << x))
    }

    /// The bits of that cell and the 63 to its right, the lowest first. Those outside the grid are clear.
    pub fn window(&self, first: Cell) -> u64 {
        let word = |column: i32| {
            let is_inside = (0..self.words_per_row as i32).contains(&column)
                && (0..self.height() as i32).contains(&first.y);
            u128::from(if is_inside { self.row(first.y).0[column as usize] } else { 0 })
        };
        let column = first.x.div_euclid(64);
        ((word(column) | word(column + 1) << 64) >> first.x.rem_euclid(64)) as u64
    }

    /// Whether every bit is set in the rectangle with these corners.
    #[inline]
    pub fn all_between(&self, min: Cell, max: Cell) -> bool {
        self.get(min)
            && self.get(max)
            && (min.y..=max.y).all(|y| self.row(y).run_end(min.x, max.x) == max.x)
    }

    /// Whether any bit is set in the rectangle with these corners.
    #[inline]
    pub fn any_between(&self, min: Cell, max: Cell) -> bool {
        let (first, last) = (min.x.max(0), max.x.min(self.words_per_row as i32 * 64 - 1));
        let rows = min.y.max(0)..(max.y + 1).min(self.height() as i32);
        rows.into_iter().any(|y| self.row(y).next(true, first, last) <= last)
    }

    /// The cells that differ from those of another grid of the same size, in reading order.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = Cell> {
        self.cells_of(self.words.iter().zip(&other.words).map(|(own, its)| own ^ its))
    }

    /// The set cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells_of(self.words.iter().copied())
    }

    fn cells_of(&self, words: impl Iterator<Item = u64>) -> impl Iterator<Item = Cell> {
        words.enumerate().filter(|&(_, word)| word != 0).flat_map(|(index, word)| {
            let (left, y) = (index % self.words_per_row * 64, index / self.words_per_row);
            set_bits(word).map(move |bit| Cell::new((left + bit) as i32, y as i32))
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct BitRow<'a>(pub &'a [u64]);

impl BitRow<'_> {
    /// The index of the first bit equal to `value` in `from..=last`, or else a number above `last`.
    #[inline]
    pub fn next(self, value: bool, from: i32, last: i32) -> i32 {
        let mut x = from;
        while x <= last {
            let word = self.0[x as usize / 64];
            let matches = if value { word } else { !word } >> (x & 63);
            if matches != 0 {
                return x + matches.trailing_zeros() as i32;
            }
            x = (x | 63) + 1;
        }
        x
    }

    /// The start of the run of set bits that contains `from`, but at least `first`.
    #[inline]
    pub fn run_start(self, from: i32, first: i32) -> i32 {
        let mut x = from;
        while x >= first {
            let gaps = !self.0[x as usize / 64] << (63 - (x & 63));
            if gaps != 0 {
                return first.max(x + 1 - gaps.leading_zeros() as i32);
            }
            x = (x & !63) - 1;
        }
        first
    }

    /// The end of the run of set bits that contains `from`, but at most `last`.
    #[inline]
    pub fn run_end(self, from: i32, last: i32) -> i32 {
        last.min(self.next(false, from, last) - 1)
    }
}

/// The indices of a word's set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
