//! A pathfinder for each set of keys, for movement by cells.
//!
//! The shared index finds paths that are as cheap, but not always the same ones, and the steps of a
//! turn-based game must not change.

use super::{Mover, Pathfinder};

use crate::grid::{Permits, Terrain};
use crate::space::Space;

/// Any further combinations share the last pathfinder.
const MAX_FINDERS: usize = 16;

/// If more than one cell in this many has changed, a rebuild is quicker than a repair.
const REPAIR_LIMIT_DIVISOR: usize = 256;

#[derive(Clone, Debug)]
struct Entry {
    permits: Permits,
    layout: u64,
    finder: Pathfinder,
}

#[derive(Clone, Debug, Default)]
pub(super) struct KeyedFinders {
    entries: Vec<Entry>,
}

impl KeyedFinders {
    pub fn finder(
        &mut self,
        space: &Space,
        mover: Mover,
        permits: Permits,
    ) -> Option<&mut Pathfinder> {
        let (terrain, layout) = (space.terrain()?, space.layout());
        let wanted = |cell| {
            if space.admits(cell, permits.keys) { terrain.terrain(cell) } else { Terrain::WALL }
        };
        let doors = || space.doors().iter().map(|&(cell, _)| cell);
        let prepare = || {
            let mut grid = terrain.clone();
            doors().for_each(|cell| _ = grid.set(cell, wanted(cell)));
            grid.copy_links(terrain, permits);
            Entry { permits, layout, finder: Pathfinder::without_landmarks(grid, mover) }
        };

        let index = self
            .entries
            .iter()
            .position(|it| (it.permits, it.finder.mover()) == (permits, mover))
            .unwrap_or_else(|| {
                if self.entries.len() < MAX_FINDERS {
                    self.entries.push(prepare());
                }
                self.entries.len() - 1
            });
        let entry = &mut self.entries[index];
        if entry.finder.mover() != mover {
            *entry = prepare();
        } else if (entry.permits, entry.layout) != (permits, layout) {
            let most = space.doors().len() + terrain.area() / REPAIR_LIMIT_DIVISOR;
            match entry.finder.grid().differences(terrain, most) {
                Some(cells) => cells
                    .into_iter()
                    .chain(doors())
                    .for_each(|cell| _ = entry.finder.set(cell, wanted(cell))),
                None => *entry = prepare(),
            }
            entry.finder.copy_links(terrain, permits);
            (entry.permits, entry.layout) = (permits, layout);
        }
        Some(&mut entry.finder)
    }
}
