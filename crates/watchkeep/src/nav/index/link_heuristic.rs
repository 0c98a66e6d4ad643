//! A lower bound on the cost to the goal, on a map with links.
//!
//! A link may be a short cut, so the usual heuristics hold only for the walks between links. This
//! runs Dijkstra's algorithm backward over the links alone, with those heuristics as the lengths of
//! the walks. A cell's estimate is then the least over the goal and the links that are of any use.

use super::landmarks::{Heuristic, Landmarks};
use crate::grid::LinkEdge;
use crate::math::Cell;
use crate::nav::area::Area;
use crate::nav::heading::STRAIGHT;
use crate::nav::walkability::Walkability;

/// Only this many links get a bound of their own. That of the next one serves for the rest.
const MAX_ENTRANCES: usize = 32;
/// The estimate for a cell from which nothing leads to the goal.
const NO_WAY: u64 = u32::MAX as u64;

/// The goal, or the entrance of a link.
struct Waypoint {
    area: Area,
    /// `None` for goals that lie in several.
    region: Option<u32>,
    heuristic: Option<Heuristic>,
    /// A lower bound on the cost from there on.
    onward: u64,
}

/// A link that may yet prove useful.
struct Candidate {
    edge: LinkEdge,
    regions: [u32; 2],
    /// The bounds from its entrance, without it and through it.
    without: u64,
    through: u64,
}

#[derive(Default)]
pub(super) struct LinkHeuristic {
    /// The nearest to the goal first.
    waypoints: Vec<Waypoint>,
    candidates: Vec<Candidate>,
    /// No estimate is higher.
    ceiling: u64,
}

impl Waypoint {
    fn new(
        walkability: &Walkability,
        landmarks: Option<&Landmarks>,
        cells: &[Cell],
        onward: u64,
    ) -> Self {
        let region = walkability.region(cells[0]);
        Self {
            area: Area::around(cells),
            region: region
                .filter(|_| cells[1..].iter().all(|&cell| walkability.region(cell) == region)),
            heuristic: landmarks.map(|landmarks| landmarks.heuristic(walkability, cells)),
            onward,
        }
    }

    /// The bound through this waypoint, or `best` if that is lower.
    #[inline]
    fn lower(
        &self,
        best: u64,
        (cell, region): (Cell, u32),
        walkability: &Walkability,
        by_landmarks: impl Fn(&Heuristic) -> u64,
    ) -> u64 {
        if self.region.is_some_and(|own| own != region) {
            return best;
        }
        let (across, down) = self.area.distance_to(cell);
        let ideal = u64::from(walkability.mover.ideal_cost(across, down));
        if self.onward + ideal >= best {
            return best;
        }
        best.min(self.onward + ideal.max(self.heuristic.as_ref().map_or(0, by_landmarks)))
    }
}

impl LinkHeuristic {
    /// Returns how many times it compared a link with a waypoint.
    pub fn aim_at(
        &mut self,
        goals: &[Cell],
        (walkability, landmarks): (&Walkability, Option<&Landmarks>),
        allows: impl Fn(&LinkEdge) -> bool,
    ) -> u64 {
        let candidate = |&edge: &LinkEdge| {
            let regions = [walkability.region(edge.from)?, walkability.region(edge.to)?];
            Some(Candidate { edge, regions, without: NO_WAY, through: NO_WAY })
        };
        self.candidates
            .splice(.., walkability.links.iter().filter(|edge| allows(edge)).filter_map(candidate));
        self.waypoints.clear();
        let (mut waypoint, mut work) = (Waypoint::new(walkability, landmarks, goals, 0), 0);
        loop {
            for Candidate { edge, regions, without, through } in &mut self.candidates {
                let lower = |best, cell, region| {
                    waypoint.lower(best, (cell, region), walkability, |heuristic| {
                        landmarks.map_or(0, |it| it.estimate(heuristic, walkability.index(cell)))
                    })
                };
                let cost = u64::from(edge.cost) * u64::from(STRAIGHT);
                *without = lower(*without, edge.from, regions[0]);
                *through = lower(*through - cost, edge.to, regions[1]) + cost;
            }
            work += self.candidates.len() as u64;
            // Later bounds are no lower than this one, so a link that gains nothing on it never will.
            self.candidates.retain(|it| it.without > waypoint.onward);
            self.waypoints.push(waypoint);
            let useful = self.candidates.iter().filter(|it| it.through < it.without);
            let next = useful.min_by_key(|it| it.through);
            self.ceiling = next.map_or(NO_WAY, |it| it.through);
            let Some(next) = next.filter(|_| self.waypoints.len() <= MAX_ENTRANCES) else {
                return work;
            };
            waypoint = Waypoint::new(walkability, landmarks, &[next.edge.from], next.through);
        }
    }

    /// `by_landmarks` gives the cell's estimate under one heuristic.
    #[inline]
    pub fn estimate(
        &self,
        cell: Cell,
        walkability: &Walkability,
        by_landmarks: impl Fn(&Heuristic) -> u64,
    ) -> u32 {
        let (place, mut best) =
            ((cell, walkability.region(cell).unwrap_or(u32::MAX)), self.ceiling);
        for waypoint in &self.waypoints {
            if waypoint.onward >= best {
                break;
            }
            best = waypoint.lower(best, place, walkability, &by_landmarks);
        }
        best as u32
    }
}
