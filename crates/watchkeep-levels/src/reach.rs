//! Which locations lead to which, across floors.

use std::collections::BTreeMap;

use watchkeep::Grid;

use crate::location::Location;

/// Each grid knows its own connected regions. This adds the links between those regions.
pub(crate) struct Reach<'a> {
    grids: Vec<&'a Grid>,
    /// One location in each region that holds the end of a link.
    regions: Vec<Location>,
    /// For each region, those to which one link leads.
    exits: Vec<Vec<usize>>,
    /// For the regions that were asked about, whether each other one can be reached.
    known: BTreeMap<usize, Vec<bool>>,
}

impl<'a> Reach<'a> {
    /// `crossings` are entries with their exits.
    pub fn new(
        grids: impl IntoIterator<Item = &'a Grid>,
        crossings: impl IntoIterator<Item = (Location, Location)>,
    ) -> Self {
        let grids = grids.into_iter().collect();
        let mut reach = Self { grids, regions: vec![], exits: vec![], known: BTreeMap::new() };
        for (entry, exit) in crossings {
            if let (Some(entry), Some(exit)) = (reach.add_region(entry), reach.add_region(exit)) {
                reach.exits[entry].push(exit);
            }
        }
        reach
    }

    pub fn leads(&mut self, from: Location, to: Location) -> bool {
        if self.can_walk(from, to) {
            return true;
        }
        let Some((from, to)) = self.region_of(from).zip(self.region_of(to)) else { return false };
        let flood = || {
            let (mut is_reached, mut open) = (vec![false; self.exits.len()], vec![from]);
            while let Some(region) = open.pop() {
                if !std::mem::replace(&mut is_reached[region], true) {
                    open.extend(&self.exits[region]);
                }
            }
            is_reached
        };
        self.known.entry(from).or_insert_with(flood)[to]
    }

    pub fn leads_both_ways(&mut self, one: Location, other: Location) -> bool {
        self.leads(one, other) && self.leads(other, one)
    }

    fn can_walk(&self, from: Location, to: Location) -> bool {
        from.floor == to.floor && self.grids[from.floor].can_reach(from.cell, to.cell)
    }

    fn region_of(&self, location: Location) -> Option<usize> {
        self.regions.iter().position(|&other| self.can_walk(location, other))
    }

    /// A wall is in no region.
    fn add_region(&mut self, location: Location) -> Option<usize> {
        if self.grids[location.floor].is_wall(location.cell) {
            return None;
        }
        self.region_of(location).or_else(|| {
            self.regions.push(location);
            self.exits.push(Vec::new());
            Some(self.regions.len() - 1)
        })
    }
}
