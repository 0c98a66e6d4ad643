//! Which spots lead to which, across floors.

use std::collections::BTreeMap;

use watchkeep::Grid;

use crate::spot::Spot;

/// Each grid knows its own connected regions. This adds the links between those regions.
pub(crate) struct Reach<'a> {
    grids: Vec<&'a Grid>,
    /// One spot in each region that holds the end of a link.
    regions: Vec<Spot>,
    /// For each region, those to which one link leads.
    exits: Vec<Vec<usize>>,
    /// For the regions that were asked about, whether each other one can be reached.
    known: BTreeMap<usize, Vec<bool>>,
}

impl<'a> Reach<'a> {
    /// `crossings` are entries with their exits.
    pub fn new(
        grids: impl IntoIterator<Item = &'a Grid>,
        crossings: impl IntoIterator<Item = (Spot, Spot)>,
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

    pub fn leads(&mut self, from: Spot, to: Spot) -> bool {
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

    fn can_walk(&self, from: Spot, to: Spot) -> bool {
        from.floor == to.floor && self.grids[from.floor].can_reach(from.cell, to.cell)
    }

    fn region_of(&self, spot: Spot) -> Option<usize> {
        self.regions.iter().position(|&other| self.can_walk(spot, other))
    }

    /// A wall is in no region.
    fn add_region(&mut self, spot: Spot) -> Option<usize> {
        if self.grids[spot.floor].is_wall(spot.cell) {
            return None;
        }
        self.region_of(spot).or_else(|| {
            self.regions.push(spot);
            self.exits.push(Vec::new());
            Some(self.regions.len() - 1)
        })
    }
}
