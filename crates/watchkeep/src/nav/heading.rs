//! The eight steps between cells, and sets of them.

use crate::grid::{BitGrid, set_bits};
use crate::math::Cell;

/// Step costs as integers. Their ratio is √2 to 3 parts in 10¹⁰, so two paths compare correctly
/// unless one has over 33,000 more diagonal steps than the other.
pub(crate) const STRAIGHT: u32 = 33_461;
pub(crate) const DIAGONAL: u32 = 47_321;

/// One of eight directions, numbered clockwise from 0 (right). Odd numbers are diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Heading(u8);

impl Heading {
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self((index % 8) as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize % 8
    }

    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    /// Clockwise, by eighths of a turn.
    #[inline]
    pub const fn turned(self, eighths: usize) -> Self {
        Self::new(self.index() + eighths)
    }

    #[inline]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        const DELTAS: [(i32, i32); 8] =
            [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        DELTAS[self.index()]
    }

    /// What a step in each heading adds to a cell's index, in a grid of that width.
    #[inline]
    pub fn index_offsets(width: usize) -> [isize; 8] {
        std::array::from_fn(|i| {
            let (x, y) = Self::new(i).delta();
            x as isize + y as isize * width as isize
        })
    }

    /// The cell that is `steps` steps from `from` in this direction.
    #[inline]
    pub const fn walk(self, from: Cell, steps: i32) -> Cell {
        let (x, y) = self.delta();
        from.offset(x * steps, y * steps)
    }
}

/// A set of headings, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Headings(pub u8);

impl Headings {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0xff);
    pub const STRAIGHT: Self = Self(0x55);
    pub const DIAGONAL: Self = Self(0xaa);

    /// The steps out of a cell that cut no corner.
    #[inline]
    pub fn open_from(cell: Cell, fits: impl Fn(Cell) -> bool) -> Self {
        let around =
            (0..8).fold(0, |all, i| all | u8::from(fits(Heading::new(i).walk(cell, 1))) << i);
        Self::without_cut_corners(around)
    }

    /// As [`Headings::open_from`], for the set bits of a grid.
    #[inline]
    pub fn open_in(bits: &BitGrid, cell: Cell) -> Self {
        let [above, beside, below] = bits.three_by_three(cell);
        let reversed = below >> 2 | below & 2 | (below & 1) << 2;
        Self::without_cut_corners(beside >> 2 | reversed << 1 | (beside & 1) << 4 | above << 5)
    }

    #[inline]
    fn without_cut_corners(around: u8) -> Self {
        Self(around & (Self::STRAIGHT.0 | around.rotate_left(1) & around.rotate_right(1)))
    }

    #[inline]
    pub const fn only(heading: Heading) -> Self {
        Self(1 << heading.index())
    }

    #[inline]
    pub const fn has(self, heading: Heading) -> bool {
        self.0 >> heading.index() & 1 == 1
    }

    #[inline]
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Turns every heading in the set clockwise, by eighths of a turn.
    #[inline]
    pub const fn turned(self, eighths: u32) -> Self {
        Self(self.0.rotate_left(eighths))
    }

    #[inline]
    pub fn filter(self, keep: impl Fn(Heading) -> bool) -> Self {
        self.iter().filter(|&heading| keep(heading)).map(Self::only).fold(Self::NONE, Self::or)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Heading> {
        set_bits(self.0.into()).map(Heading::new)
    }
}

/// Whether a step to a neighbour enters, and cuts the corner of, only cells that are admitted.
#[inline]
pub(super) fn is_step_allowed(from: Cell, to: Cell, admits: impl Fn(Cell) -> bool) -> bool {
    let is_straight = from.x == to.x || from.y == to.y;
    admits(to)
        && (is_straight || (admits(Cell::new(to.x, from.y)) && admits(Cell::new(from.x, to.y))))
}
