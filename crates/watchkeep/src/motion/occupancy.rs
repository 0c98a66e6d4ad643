//! An occupancy grid: which agents are on each cell.

use crate::grid::{Grid, row_major_index};
use crate::math::Cell;

const NOBODY: u32 = u32::MAX;

/// Members are numbered in the order in which they are added. The time to clear it depends on their
/// number, and not on the grid's size.
#[derive(Debug, Default)]
pub(crate) struct Occupancy {
    /// For each cell, the last member that was added there.
    last: Vec<u32>,
    /// For each member, its cell and the member that was added there before it.
    members: Vec<(Cell, u32)>,
    size: (u32, u32),
}

impl Occupancy {
    pub fn reset(&mut self, grid: &Grid) {
        self.reset_to((grid.width(), grid.height()));
    }

    pub fn reset_to(&mut self, size: (u32, u32)) {
        for (cell, _) in self.members.drain(..) {
            if let Some(index) = row_major_index(cell, self.size.0, self.size.1) {
                self.last[index] = NOBODY;
            }
        }
        self.size = size;
        self.last.resize(size.0 as usize * size.1 as usize, NOBODY);
    }

    /// A member outside the grid gets a number, but no query finds it.
    #[inline]
    pub fn add(&mut self, cell: Cell) {
        let (number, index) =
            (self.members.len() as u32, row_major_index(cell, self.size.0, self.size.1));
        self.members.push((
            cell,
            index.map_or(NOBODY, |index| std::mem::replace(&mut self.last[index], number)),
        ));
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = usize> {
        self.chain(
            row_major_index(cell, self.size.0, self.size.1)
                .map_or(NOBODY, |index| self.last[index]),
        )
    }

    #[inline]
    pub fn is_empty_at(&self, cell: Cell) -> bool {
        self.at(cell).next().is_none()
    }

    /// Calls `each` for every member within `reach` cells of this one, on both axes.
    #[inline]
    pub fn for_each_near(&self, cell: Cell, reach: i32, each: impl FnMut(usize)) {
        self.for_each_in(cell.offset(-reach, -reach), cell.offset(reach, reach), each);
    }

    /// Calls `each` for every member in the rectangle with these corner cells.
    #[inline]
    pub fn for_each_in(&self, min: Cell, max: Cell, mut each: impl FnMut(usize)) {
        let (width, height) = (self.size.0 as i32, self.size.1 as i32);
        let (left, right) = (min.x.clamp(0, width), (max.x + 1).clamp(0, width));
        for y in min.y.max(0)..(max.y + 1).min(height) {
            for &last in &self.last[(y * width + left) as usize..(y * width + right) as usize] {
                self.chain(last).for_each(&mut each);
            }
        }
    }

    #[inline]
    fn chain(&self, mut member: u32) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let this = (member != NOBODY).then_some(member as usize)?;
            member = self.members[this].1;
            Some(this)
        })
    }
}
