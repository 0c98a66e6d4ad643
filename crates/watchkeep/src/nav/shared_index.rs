//! One index for all sets of keys.
//!
//! It is built as if every door were open. The cells on and round each locked door are portals, at
//! which every edge of the graph stops. So a search need only test the single steps between portals. The
//! ends of links are portals too.

use super::Mover;
use super::access::fits_with_and_without_keys;
use super::area::Area;
use super::index::Index;
use super::walkability::Walkability;
use crate::grid::{BitGrid, Grid, LinkEdges};
use crate::space::Space;

/// If more than one cell in this many has changed, a rebuild is quicker than a repair.
const REBUILD_DIVISOR: usize = 256;

#[derive(Clone)]
pub(super) struct SharedIndex {
    pub index: Index,
    /// Its links, reversed.
    pub backward_links: LinkEdges,
    /// The layout that it matches, unless it is partly repaired.
    layout: Option<u64>,
}

impl SharedIndex {
    pub fn new(space: &Space, grid: &Grid, mover: Mover) -> Self {
        let (fits, portals, links) = survey(space, grid, mover);
        let backward_links = links.reversed();
        let index =
            Index::new(Walkability::with_portals(grid, mover, fits, (portals, links)), false);
        Self { index, backward_links, layout: Some(space.layout()) }
    }

    pub fn mover(&self) -> Mover {
        self.index.walkability.mover
    }

    pub fn is_for(&self, space: &Space) -> bool {
        self.layout == Some(space.layout())
    }

    /// Follows that share of the edits to the map, from 0 to 1.
    pub fn repair(&mut self, space: &Space, grid: &Grid, share: f64) {
        let (fits, portals, links) = survey(space, grid, self.mover());
        (self.backward_links, self.index.walkability.links) = (links.reversed(), links);
        self.layout = None;
        let walkability = &self.index.walkability;
        let mut changed = Vec::from_iter(walkability.differences(&fits, &portals));
        if share >= 1.0 && changed.len() > 1024.max(grid.area() / REBUILD_DIVISOR) {
            *self = Self::new(space, grid, self.mover());
            return;
        }
        changed.sort_unstable();
        changed.dedup();
        let most = (changed.len() as f64 * share) as usize;
        for &cell in changed.iter().take(most) {
            self.index.set(cell, fits.get(cell), portals.get(cell));
        }
        self.layout = (changed.len() <= most).then_some(space.layout());
    }
}

/// Where the mover fits, the portals, and the links.
fn survey(space: &Space, grid: &Grid, mover: Mover) -> (BitGrid, BitGrid, LinkEdges) {
    let ([fits, without_keys], mut portals) =
        (fits_with_and_without_keys(space, grid, mover.size()), BitGrid::default());
    portals.reset(grid.width(), grid.height());
    for gate in fits.differences(&without_keys) {
        let around = Area::of(gate).grown(1, 1, Area::of_grid(grid));
        around.cells().filter(|&cell| fits.get(cell)).for_each(|cell| portals.set(cell, true));
    }
    let links = mover.place_links(grid);
    links.iter().flat_map(|link| [link.from, link.to]).for_each(|end| portals.set(end, true));
    (fits, portals, links)
}
