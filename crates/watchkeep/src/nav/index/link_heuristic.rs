//! A lower bound on the cost to the goal, on a map with links and without landmarks.
//!
//! A link may be a short cut, so the octile distance holds only for the walks between links. This
//! runs Dijkstra's algorithm backward over the links alone, with that as the length of each walk. A
//! cell's estimate is then the least over the goal and the links that are of any use.

use crate::grid::LinkEdge;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::heading::STRAIGHT;
use crate::nav::walkability::Walkability;

/// Only this many links get a bound of their own. That of the next one serves for the rest.
const MAX_ENTRANCES: usize = 32;
/// The estimate for a cell from which nothing leads to the goal.
const NO_WAY: u32 = u32::MAX;

/// The goal, or the entrance of a link.
#[derive(Clone, Copy)]
struct Waypoint {
    area: Area,
    /// `None` for goals that lie in several.
    region: Option<u32>,
    /// A lower bound on the cost from there on.
    onward: u32,
}

/// A link that may yet prove useful.
struct Candidate {
    edge: LinkEdge,
    regions: [u32; 2],
    /// The bounds from its entrance, without it and through it.
    without: u32,
    through: u32,
}

#[derive(Default)]
pub(super) struct LinkHeuristic {
    /// The nearest to the goal first.
    waypoints: Vec<Waypoint>,
    candidates: Vec<Candidate>,
    /// No estimate is higher.
    ceiling: u32,
}

impl Waypoint {
    /// The bound from a cell of that region, by way of this.
    #[inline]
    fn bound(&self, cell: Cell, region: u32, walkability: &Walkability) -> u32 {
        let (across, down) = self.area.distance_to(cell);
        let bound = self.onward.saturating_add(walkability.mover.ideal_cost(across, down));
        if self.region.is_none_or(|own| own == region) { bound } else { NO_WAY }
    }
}

impl LinkHeuristic {
    /// Returns how many times it compared a link with a waypoint.
    pub fn aim_at(
        &mut self,
        goals: &[Cell],
        walkability: &Walkability,
        allows: impl Fn(&LinkEdge) -> bool,
    ) -> u64 {
        let candidate = |&edge: &LinkEdge| {
            let regions = [walkability.region(edge.from)?, walkability.region(edge.to)?];
            Some(Candidate { edge, regions, without: NO_WAY, through: NO_WAY })
        };
        self.candidates
            .splice(.., walkability.links.iter().filter(|edge| allows(edge)).filter_map(candidate));
        self.waypoints.clear();
        let region = walkability.region(goals[0]);
        let region =
            region.filter(|_| goals[1..].iter().all(|&goal| walkability.region(goal) == region));
        let (mut waypoint, mut work) =
            (Waypoint { area: Area::around(goals), region, onward: 0 }, 0);
        loop {
            for Candidate { edge, regions, without, through } in &mut self.candidates {
                let cost = u32::from(edge.cost) * STRAIGHT;
                *without = waypoint.bound(edge.from, regions[0], walkability).min(*without);
                *through = waypoint
                    .bound(edge.to, regions[1], walkability)
                    .saturating_add(cost)
                    .min(*through);
            }
            work += self.candidates.len() as u64;
            // Later bounds are no lower than this one, so a link that gains nothing on it never will.
            self.candidates.retain(|it| it.without > waypoint.onward);
            self.waypoints.push(waypoint);
            let next = self
                .candidates
                .iter()
                .filter(|it| it.through < it.without)
                .min_by_key(|it| it.through);
            self.ceiling = next.map_or(NO_WAY, |it| it.through);
            let Some(next) = next.filter(|_| self.waypoints.len() <= MAX_ENTRANCES) else {
                return work;
            };
            waypoint = Waypoint {
                area: Area::of(next.edge.from),
                region: Some(next.regions[0]),
                onward: next.through,
            };
        }
    }

    #[inline]
    pub fn estimate(&self, cell: Cell, walkability: &Walkability) -> u32 {
        let (region, mut best) = (walkability.region(cell).unwrap_or(u32::MAX), self.ceiling);
        for waypoint in &self.waypoints {
            if waypoint.onward >= best {
                break;
            }
            best = waypoint.bound(cell, region, walkability).min(best);
        }
        best
    }
}

/// No path that takes a link costs less than this from the link's entrance to the goal.
pub(super) fn least_cost_by_link(goal: Area, walkability: &Walkability) -> u32 {
    let onward = |link: &LinkEdge| {
        let (across, down) = goal.distance_to(link.to);
        u32::from(link.cost) * STRAIGHT + walkability.mover.ideal_cost(across, down)
    };
    walkability.links.iter().map(onward).min().unwrap_or(NO_WAY)
}
