//! One index for all sets of keys.
//!
//! It is built as if every door were open. The cells on and round each locked door are portals, at
//! which every edge of the graph stops. So a search need only test the single steps between portals.

use super::Mover;
use super::access::fits_with_and_without_keys;
use super::area::Area;
use super::index::Index;
use super::walkability::Walkability;
use crate::grid::{BitGrid, Grid};
use crate::space::Space;

/// If more than one cell in this many has changed, the map counts as new and is indexed afresh.
const REPAIR_LIMIT_DIVISOR: usize = 128;

/// The most edits to a grid that are repaired one by one.
pub(crate) fn repair_limit(grid: &Grid) -> usize {
    grid.area() / REPAIR_LIMIT_DIVISOR + 64
}

#[derive(Clone)]
pub(super) struct SharedIndex {
    pub index: Index,
    /// The layout that it matches, unless it is partly repaired.
    layout: Option<u64>,
}

impl SharedIndex {
    pub fn new(space: &Space, grid: &Grid, mover: Mover) -> Self {
        let (fits, portals) = fits_and_portals(space, grid, mover);
        let index = Index::new(Walkability::with_portals(grid, mover, fits, portals), false);
        Self { index, layout: Some(space.layout()) }
    }

    pub fn mover(&self) -> Mover {
        self.index.walkability.mover
    }

    pub fn is_for(&self, space: &Space) -> bool {
        self.layout == Some(space.layout())
    }

    /// Follows at most that many of the edits to the map.
    pub fn repair(&mut self, space: &Space, grid: &Grid, most: usize) {
        let (fits, portals) = fits_and_portals(space, grid, self.mover());
        // One edit changes this many cells at most.
        let per_edit = (self.mover().size() as usize + 2).pow(2);
        self.layout = None;
        let walkability = &self.index.walkability;
        let mut changed = Vec::from_iter(walkability.differences(&fits, &portals));
        if changed.len() > repair_limit(grid) * per_edit / 4 {
            *self = Self::new(space, grid, self.mover());
            return;
        }
        changed.sort_unstable();
        changed.dedup();
        for &cell in changed.iter().take(most) {
            self.index.set(cell, fits.get(cell), portals.get(cell));
        }
        self.layout = (changed.len() <= most).then_some(space.layout());
    }
}

fn fits_and_portals(space: &Space, grid: &Grid, mover: Mover) -> (BitGrid, BitGrid) {
    let ([fits, without_keys], mut portals) =
        (fits_with_and_without_keys(space, grid, mover.size()), BitGrid::default());
    portals.reset(grid.width(), grid.height());
    for gate in fits.differences(&without_keys) {
        let around = Area::of(gate).grown(1, 1, Area::of_grid(grid));
        around.cells().filter(|&cell| fits.get(cell)).for_each(|cell| portals.set(cell, true));
    }
    (fits, portals)
}
