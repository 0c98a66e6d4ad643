//! Which cells a body can reach with a set of keys. It needs no search.
//!
//! Locked doors cut the floor into regions. For each set of keys, the doors that it opens then join
//! some of those.

use std::collections::BTreeMap;

use crate::door::Keys;
use crate::grid::{BitGrid, Grid, Regions, UnionFind};
use crate::math::{Cell, Direction};
use crate::space::Space;

/// It forgets the joined regions of all sets of keys when it has more than this many.
const MAX_KEY_SETS: usize = 1024;

/// A place at which the body covers a locked door. Gates are numbered after the regions.
#[derive(Clone, Debug)]
struct Gate {
    anchor: Cell,
    /// `None` if no key opens it.
    needs: Option<Keys>,
    /// The regions and gates beside it.
    neighbors: [Option<u32>; 4],
}

#[derive(Clone)]
pub(super) struct Access {
    /// The body's width in cells.
    pub size: i32,
    layout: Option<u64>,
    /// Where the body fits with no keys.
    fits: BitGrid,
    regions: Regions,
    /// In reading order.
    gates: Vec<Gate>,
    /// For some sets of keys, the component of each region and gate.
    components: BTreeMap<u64, Vec<u32>>,
}

/// Where a body of that width fits if every door is open, and where if each locked one is a wall.
pub(super) fn fits_with_and_without_keys(space: &Space, grid: &Grid, size: i32) -> [BitGrid; 2] {
    let mut both = [grid.walkable().clone(), grid.walkable().clone()];
    space.locks().for_each(|cell| both[1].set(cell, false));
    both.iter_mut().for_each(|fits| (1..size).for_each(|_| fits.erode()));
    both
}

impl Access {
    pub fn new(space: &Space, grid: &Grid, size: i32) -> Self {
        let [_, fits] = fits_with_and_without_keys(space, grid, size);
        let (regions, gates, components) = (Regions::new(&fits), Vec::new(), BTreeMap::new());
        Self { size, layout: None, fits, regions, gates, components }
    }

    pub fn is_for(&self, space: &Space) -> bool {
        self.layout == Some(space.layout())
    }

    /// Follows the edits to the map.
    pub fn update(&mut self, space: &Space, grid: &Grid) {
        let [open, fits] = fits_with_and_without_keys(space, grid, self.size);
        self.regions.update_all(&fits, &std::mem::replace(&mut self.fits, fits.clone()));
        let gate = |anchor: Cell| {
            let covered =
                (0..self.size.pow(2)).map(|it| anchor.offset(it % self.size, it / self.size));
            let mut locks =
                covered.filter_map(|cell| space.door(cell)).filter(|it| !it.admits(Keys(0)));
            let needs = locks.try_fold(0, |all, door| Some(all | 1 << door.key?)).map(Keys);
            Gate { anchor, needs, neighbors: [None; 4] }
        };
        self.gates = open.differences(&fits).map(gate).collect();
        for index in 0..self.gates.len() {
            let anchor = self.gates[index].anchor;
            self.gates[index].neighbors = Direction::ALL.map(|way| self.number(anchor.step(way)));
        }
        self.components.clear();
        self.layout = Some(space.layout());
    }

    /// Joins the regions for these keys.
    pub fn join(&mut self, keys: Keys) {
        if self.components.len() == MAX_KEY_SETS {
            self.components.clear();
        }
        let first_gate = self.regions.count(&self.fits);
        let mut sets = UnionFind::new(first_gate + self.gates.len() as u32);
        for (gate, number) in self.gates.iter().zip(first_gate..).filter(|it| it.0.opens_with(keys))
        {
            let neighbors = gate.neighbors.into_iter().flatten();
            neighbors.filter(|&it| self.is_open(it, keys)).for_each(|it| sets.union(number, it));
        }
        self.components.insert(keys.0, sets.numbered().0);
    }

    pub fn has_joined(&self, keys: Keys) -> bool {
        self.components.contains_key(&keys.0)
    }

    /// `None` if the body does not fit there. The keys must have been joined.
    #[inline]
    pub fn component(&self, keys: Keys, anchor: Cell) -> Option<u32> {
        let number = self.number(anchor).filter(|&number| self.is_open(number, keys))?;
        Some(self.components.get(&keys.0)?[number as usize])
    }

    #[inline]
    fn number(&self, anchor: Cell) -> Option<u32> {
        if self.fits.get(anchor) {
            return Some(self.regions.of(&self.fits, anchor));
        }
        let gate = self.gates.binary_search_by_key(&anchor, |gate| gate.anchor).ok()?;
        Some(self.regions.count(&self.fits) + gate as u32)
    }

    #[inline]
    fn is_open(&self, number: u32, keys: Keys) -> bool {
        let gate = number.checked_sub(self.regions.count(&self.fits));
        gate.is_none_or(|gate| self.gates[gate as usize].opens_with(keys))
    }
}

impl Gate {
    fn opens_with(&self, keys: Keys) -> bool {
        self.needs.is_some_and(|needs| needs.0 & !keys.0 == 0)
    }
}
