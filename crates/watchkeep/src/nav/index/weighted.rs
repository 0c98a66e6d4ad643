//! A* with landmarks over costly floor, cell by cell.
//!
//! It finds the cost of every cell that could lie on a cheapest path, so the landmarks do not change
//! which path `tie_breaking` then chooses. Where a cell's neighbours all cost the same, it tries only
//! the steps that jump point search would.

use super::corners;
use super::landmarks::Landmarks;
use super::link_heuristic::{LinkHeuristic, least_cost_by_link};
use crate::grid::Grid;
use crate::math::Cell;
use crate::nav::Path;
use crate::nav::area::Area;
use crate::nav::buckets::Buckets;
use crate::nav::budget::{Budget, OutOfBudget};
use crate::nav::cost_map::CostMap;
use crate::nav::heading::{DIAGONAL, Heading, Headings, STRAIGHT};
use crate::nav::walkability::Walkability;

/// A bucket is about a step wide. A cell that is expanded too early in it is expanded again.
const BUCKET_BITS: u32 = 15;
/// A step adds its cost to cost plus estimate, and may raise the estimate by about twice that.
const BUCKETS: usize = 512;
const _: () =
    assert!((4 * STRAIGHT * Grid::MAX_COST as u32 + DIAGONAL) >> BUCKET_BITS < BUCKETS as u32);

#[derive(Clone, Copy)]
struct Open {
    x: u16,
    y: u16,
    /// The low bits of its cost when it was opened, and in the lowest three its last step's heading.
    arrival: u32,
}

#[derive(Default)]
pub(in crate::nav) struct WeightedSearch {
    /// From the start.
    pub costs: CostMap,
    open: Buckets<Open, BUCKETS>,
    /// The cells whose cost one bucket has lowered, each with that cost.
    improved: Vec<(u64, Open)>,
}

impl WeightedSearch {
    /// The goals are sorted, and the start can reach them.
    pub(super) fn run_with_landmarks<const HAS_LINKS: bool>(
        &mut self,
        (grid, walkability, landmarks): (&Grid, &Walkability, &Landmarks),
        start: Cell,
        goals: &[Cell],
        budget: &mut Budget,
    ) -> Result<(), OutOfBudget> {
        let (heuristic, goal_area) = (landmarks.heuristic(walkability, goals), Area::around(goals));
        let by_link = least_cost_by_link(goal_area, walkability);
        self.run::<HAS_LINKS>((grid, walkability), start, goals, budget, |index, cell| {
            let (across, down) = goal_area.distance_to(cell);
            u64::from(walkability.mover.ideal_cost(across, down).min(by_link))
                .max(landmarks.estimate(&heuristic, index))
        })
    }

    /// The same with links. It also traces the path back, by the first step or link that fits the costs.
    pub(super) fn run_with_links(
        &mut self,
        (grid, walkability, landmarks): (&Grid, &Walkability, Option<&Landmarks>),
        start: Cell,
        goals: &[Cell],
        budget: &mut Budget,
    ) -> Result<Path, OutOfBudget> {
        if let Some(landmarks) = landmarks {
            self.run_with_landmarks::<true>((grid, walkability, landmarks), start, goals, budget)?;
        } else {
            let mut links = LinkHeuristic::default();
            links.aim_at(goals, walkability, |_| true);
            self.run::<true>((grid, walkability), start, goals, budget, |_, cell| {
                links.estimate(cell, walkability).into()
            })?;
        }

        let (mover, cost) = (walkability.mover, |cell| self.costs.raw(walkability.index(cell)));
        let goal = goals.iter().copied().min_by_key(|&goal| cost(goal)).unwrap_or(start);
        Ok(Path::trace(goal, true, grid, |cell| {
            let leads_here =
                |from, step: u32| cost(cell).checked_sub(step.into()) == Some(cost(from));
            let mut steps = walkability.steps(cell).and(mover.headings()).iter();
            let step = steps.find(|&way| {
                leads_here(way.walk(cell, 1), mover.cost_of_entering(grid, cell, way))
            });
            step.map(|way| (way.walk(cell, 1), None)).or_else(|| {
                let mut links = grid.link_edges()?.backward.leaving(cell).map(|(_, link)| *link);
                links
                    .find(|link| leads_here(link.to, u32::from(link.cost) * STRAIGHT))
                    .map(|link| (link.to, Some(link)))
            })
        }))
    }

    fn run<const HAS_LINKS: bool>(
        &mut self,
        (grid, walkability): (&Grid, &Walkability),
        start: Cell,
        goals: &[Cell],
        budget: &mut Budget,
        estimate: impl Fn(usize, Cell) -> u64,
    ) -> Result<(), OutOfBudget> {
        let (mover, offsets, goal_area) =
            (walkability.mover, walkability.index_offsets(), Area::around(goals));
        let key = estimate(walkability.index(start), start) >> BUCKET_BITS;
        self.costs.reset(grid.area());
        self.costs.set(walkability.index(start), 0);
        self.open.reset(key);
        self.open.push(key, Open { x: start.x as u16, y: start.y as u16, arrival: 0 });

        let mut best = u64::MAX;
        while let Some((key, bucket)) = self.open.first()
            && key <= best >> BUCKET_BITS
        {
            for Open { x, y, arrival } in bucket.drain(..) {
                let cell = Cell::new(x.into(), y.into());
                let index = walkability.index(cell);
                let cost = self.costs.raw(index);
                if (cost as u32) << 3 != arrival & !7 {
                    continue;
                }
                budget.spend(1);
                if goal_area.contains(cell) && goals.binary_search(&cell).is_ok() {
                    best = best.min(cost);
                }
                let mut steps = walkability.all_steps()[index].and(mover.headings());
                if HAS_LINKS && walkability.is_portal(cell) {
                    for (_, link) in walkability.links_from(cell) {
                        let (next, cost) = (
                            walkability.index(link.to),
                            cost + u64::from(link.cost) * u64::from(STRAIGHT),
                        );
                        if cost < self.costs.raw(next) {
                            self.costs.set(next, cost);
                            self.improved.push((
                                cost,
                                Open {
                                    x: link.to.x as u16,
                                    y: link.to.y as u16,
                                    arrival: (cost as u32) << 3,
                                },
                            ));
                        }
                    }
                } else if mover.is_diagonal() && cost > 0 && grid.is_uniform_around(cell) {
                    steps = successors(steps, Heading::new(arrival as usize));
                }
                for heading in steps.iter() {
                    let next = index.wrapping_add_signed(offsets[heading.index()]);
                    let cost =
                        cost + u64::from(grid.cost_at(next)) * u64::from(mover.step_cost(heading));
                    if cost < self.costs.raw(next) {
                        self.costs.set(next, cost);
                        let (to, arrival) =
                            (heading.walk(cell, 1), (cost as u32) << 3 | heading.index() as u32);
                        self.improved
                            .push((cost, Open { x: to.x as u16, y: to.y as u16, arrival }));
                    }
                }
            }
            // In a loop of their own, the landmarks' cache misses overlap.
            for (total, open) in &mut self.improved {
                let cell = Cell::new(open.x.into(), open.y.into());
                *total += estimate(walkability.index(cell), cell);
            }
            for (total, open) in self.improved.drain(..) {
                // After a link the estimate may jump. The cell is then expanded early, which does no harm.
                self.open.push((total >> BUCKET_BITS).clamp(key, key + BUCKETS as u64 - 1), open);
            }
            budget.check()?;
        }
        Ok(())
    }
}

/// The steps that may follow an arrival on floor of one cost. For each of the others, a path that
/// leaves this cell out is shorter, or as short with its diagonal step first.
#[inline]
fn successors(steps: Headings, arrival: Heading) -> Headings {
    let ahead = Headings::only(arrival);
    let quadrants =
        if arrival.is_diagonal() { ahead } else { corners::next_quadrants(steps, arrival) };
    ahead.or(quadrants).or(quadrants.turned(1)).or(quadrants.turned(7)).and(steps)
}
