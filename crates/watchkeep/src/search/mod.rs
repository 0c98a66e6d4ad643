//! An occupancy map of where a lost target could be, and the paths that search it.

mod bucket_queue;
mod flight;
mod ground;
mod odds;
mod planner;
mod saved;

use std::sync::Arc;

use flight::Flight;
use ground::Ground;
use odds::{CERTAIN, Odds};
use planner::Planner;
pub(crate) use planner::{Seeker, Sweep};

use crate::checksum::{Checksum, Digest};
use crate::error::{Error, within};
use crate::grid::Grid;
use crate::math::{Cell, Direction, ONE};

/// The search area extends this many steps beyond where the target could be. Searchers plan their
/// approach in this margin, and a fleeing target looks ahead into it.
const MARGIN: u32 = 16;
/// Extra steps added whenever the area is rebuilt, so that it is not rebuilt at every step.
const GROWTH: u32 = 12;
/// The flee map is the slowest part of a step, and matters least in a large area. So it is reused
/// for one more step for every this many cells, up to `MAX_FLEE_MAP_REUSES`.
const CELLS_PER_FLEE_MAP_REUSE: usize = 1500;
const MAX_FLEE_MAP_REUSES: usize = 3;

/// An occupancy map: for each cell, the probability that a lost target is there.
///
/// The probability [spreads](Self::spread) as the target moves, and is [cleared](Self::rule_out)
/// where the searchers look. Time and memory depend on the floor that the map covers, not on the
/// grid's size. Squads keep their own map; use this type if you write your own search logic.
///
/// ```
/// use watchkeep::{Cell, FieldOfView, Grid, SearchMap};
///
/// // The target was lost in the middle of a corridor, and two guards stand nearby.
/// let (grid, mut view) = (Grid::new(21, 1)?, FieldOfView::new());
/// let mut map = SearchMap::new(&grid, Cell::new(10, 0), 60)?;
/// let guards = [Cell::new(1, 0), Cell::new(2, 0)];
/// for _ in 0..5 {
///     map.spread(&grid, &guards);
///     view.look(&grid, guards[1], 5.0)?;
///     map.rule_out(view.cells());
/// }
/// assert_eq!(map.cells().count(), 8);
/// assert!(map.chance(Cell::new(15, 0)) > map.chance(Cell::new(9, 0)));
///
/// let paths = map.routes(&guards.map(|cell| (cell, None)));
/// assert_eq!(paths[1][0], Cell::new(3, 0));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias("occupancy map", "probability map"))]
#[derive(Clone, Debug)]
pub struct SearchMap {
    ground: Arc<Ground>,
    /// The probability weights of the nodes within `reach`.
    odds: Arc<Vec<Odds>>,
    /// The sum of all weights.
    total: u32,
    /// How many steps from the origin the target could be by now.
    reach: u32,
    /// The cached flee map, and for how many more steps it will be used.
    flight: Option<(Arc<Flight>, u32)>,
    /// The probability, out of `CERTAIN`, that the search so far would have missed the target.
    unsearched: u32,
}

impl SearchMap {
    /// The largest allowed range, in steps.
    pub const MAX_RANGE: u32 = Ground::MAX_RADIUS;

    /// The default probability, out of `ONE`, that the target watches and avoids the searchers.
    pub(crate) const USUAL_FORESIGHT: u32 = ONE as u32 * 2 / 5;

    /// Starts with the target on `seen_at`. The map will cover up to `range` steps from there.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`], [`Error::InWall`], and [`Error::OutOfRange`] for a range of 0 or
    /// above [`SearchMap::MAX_RANGE`].
    pub fn new(grid: &Grid, seen_at: Cell, range: u32) -> Result<Self, Error> {
        grid.require_floor(seen_at)?;
        within("the range", range.into(), 1.0, Self::MAX_RANGE.into())?;
        Ok(Self::begin(seen_at, range, Self::USUAL_FORESIGHT, |cell| !grid.is_wall(cell)))
    }

    /// Diffuses the probability by one four-way step of the target, which may also stand still.
    /// Steps away from the searchers are more likely.
    #[doc(alias = "diffuse")]
    pub fn spread(&mut self, grid: &Grid, searchers: &[Cell]) {
        self.step(searchers.iter().copied(), |cell| !grid.is_wall(cell));
    }

    /// Sets the probability of these cells to 0, because the target is not there.
    #[doc(alias = "clear")]
    pub fn rule_out(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.clear_if(cells, |_| true);
    }

    /// Rebuilds the map's area; call it when the grid's walls have changed. Floor that is no longer
    /// connected to the cell where the target was seen is dropped.
    #[doc(alias = "rebuild")]
    pub fn resurvey(&mut self, grid: &Grid) {
        self.survey(|cell| !grid.is_wall(cell));
    }

    /// The probability that the target is on the cell. It is above 0 on every cell that the target
    /// could have reached unseen.
    #[doc(alias = "probability")]
    pub fn chance(&self, cell: Cell) -> f32 {
        let odds = self.ground.node(cell).and_then(|node| self.odds.get(node));
        odds.map_or(0.0, |odds| odds.total() as f32 / self.total.max(1) as f32)
    }

    /// Each cell where the target could be, with its probability. If there is none, the target has
    /// left the range or moved faster than the map.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f32)> {
        let weights = self.weights().filter(|&(_, weight)| weight > 0);
        weights.map(|(cell, weight)| (cell, weight as f32 / self.total as f32))
    }

    /// The cell with the highest probability.
    pub fn likeliest(&self) -> Option<Cell> {
        let weights = self.weights().filter(|&(_, weight)| weight > 0);
        weights.max_by_key(|&(cell, weight)| (weight, cell)).map(|(cell, _)| cell)
    }

    /// Plans a search path for each searcher: the cells to enter, in order. The searchers split up
    /// and approach from different sides. Pass each one's cell and the direction of its last step,
    /// so that it does not turn back for a small gain. Plan again after every step or two.
    ///
    /// A path is empty if its searcher is far from every cell where the target could be. Send that
    /// searcher to the [likeliest](Self::likeliest) cell.
    #[doc(alias = "paths")]
    pub fn routes(&self, searchers: &[(Cell, Option<Direction>)]) -> Vec<Vec<Cell>> {
        let searcher = |&(cell, heading)| Seeker { cell, heading, barred: Vec::new() };
        let sweeps = self.share_out(&searchers.iter().map(searcher).collect::<Vec<_>>(), true);
        sweeps.into_iter().map(|sweep| sweep.route.into_iter().rev().collect()).collect()
    }

    /// `foresight` is the probability, out of `ONE`, that the target avoids the searchers.
    pub(crate) fn begin(
        origin: Cell,
        range: u32,
        foresight: u32,
        is_open: impl Fn(Cell) -> bool,
    ) -> Self {
        let odds = Odds::initial(CERTAIN / ONE as u32 * foresight);
        Self {
            ground: Arc::new(Ground::new(origin, MARGIN + GROWTH, range, is_open)),
            odds: Arc::new(vec![odds]),
            total: odds.total(),
            reach: 0,
            flight: None,
            unsearched: CERTAIN,
        }
    }

    pub(crate) fn step(
        &mut self,
        searchers: impl Iterator<Item = Cell>,
        is_open: impl Fn(Cell) -> bool,
    ) {
        if self.ground.radius < self.ground.range.min(self.reach + 1 + MARGIN) {
            self.survey(is_open);
        }
        // Do this after the rebuild, which raises `reach` if a new wall has made a path longer.
        self.reach = self.ground.range.min(self.reach + 1);
        let ground = &*self.ground;
        let (flight, steps_left) = self.flight.take().unwrap_or_else(|| {
            let searchers = searchers.filter_map(|cell| ground.node(cell));
            let flight = Flight::new(ground, searchers, self.odds.iter().any(Odds::may_flee));
            (
                Arc::new(flight),
                MAX_FLEE_MAP_REUSES.min(ground.len() / CELLS_PER_FLEE_MAP_REUSE) as u32,
            )
        });
        // Renormalise, so that the weights keep their precision as cells are cleared.
        let factor = (u64::from(CERTAIN) << 16) / u64::from(self.total.max(1));
        let mut next = vec![Odds::default(); ground.count_within(self.reach)];
        for (node, odds) in self.odds.iter().enumerate().filter(|(_, odds)| odds.total() > 0) {
            odds.scaled(factor).step(node, ground, &flight, &mut next);
        }
        self.flight = steps_left.checked_sub(1).map(|left| (flight, left));
        self.set_odds(next);
    }

    /// Clears the cells that pass `is_seen`, which is called only where the target could be.
    pub(crate) fn clear_if(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        is_seen: impl Fn(Cell) -> bool,
    ) {
        let (odds, before) = (Arc::make_mut(&mut self.odds), self.total.max(1));
        for cell in cells {
            let odds = self.ground.node(cell).and_then(|node| odds.get_mut(node));
            if let Some(odds) = odds.filter(|odds| odds.total() > 0 && is_seen(cell)) {
                self.total -= std::mem::take(odds).total();
            }
        }
        self.unsearched =
            (u64::from(self.unsearched) * u64::from(self.total) / u64::from(before)) as u32;
    }

    /// Rebuilds the search area. Weight on floor that is cut off from the origin is lost.
    pub(crate) fn survey(&mut self, is_open: impl Fn(Cell) -> bool) {
        let (origin, wanted) = (self.origin(), self.reach + MARGIN + GROWTH);
        let ground = Ground::new(origin, wanted, self.ground.range, is_open);
        let mut odds = vec![Odds::default(); ground.len()];
        for (&cell, &weight) in self.ground.cells.iter().zip(self.odds.iter()) {
            if let Some(node) = ground.node(cell).filter(|_| weight.total() > 0) {
                odds[node] = weight;
                self.reach = self.reach.max(ground.steps[node].into());
            }
        }
        odds.truncate(ground.count_within(self.reach));
        (self.ground, self.flight) = (Arc::new(ground), None);
        self.set_odds(odds);
    }

    pub(crate) fn share_out(&self, searchers: &[Seeker], cuts_off: bool) -> Vec<Sweep> {
        let weights: Vec<_> = self.odds.iter().map(|odds| odds.total() / 4).collect();
        Planner::new(&self.ground, &weights, cuts_off).plan(searchers)
    }

    fn origin(&self) -> Cell {
        self.ground.cells[0]
    }

    /// The corners of a square that contains every cell where the target could be.
    pub(crate) fn bounds(&self) -> (Cell, Cell) {
        let (origin, reach) = (self.origin(), self.reach as i32);
        (origin.offset(-reach, -reach), origin.offset(reach, reach))
    }

    /// Whether every cell is cleared, or the probability that the search so far would have found
    /// the target exceeds `thoroughness` (out of `ONE`).
    pub(crate) fn is_searched(&self, thoroughness: u32) -> bool {
        self.total == 0 || self.unsearched < CERTAIN / ONE as u32 * (ONE as u32 - thoroughness)
    }

    /// Clears the cells that another map of the same sighting has cleared.
    pub(crate) fn learn_from(&mut self, other: &Self) {
        let is_cleared = |&(cell, _): &(Cell, u32)| {
            other
                .ground
                .node(cell)
                .and_then(|node| other.odds.get(node))
                .is_some_and(|odds| odds.total() == 0)
        };
        let cleared: Vec<_> = self.weights().filter(is_cleared).map(|(cell, _)| cell).collect();
        self.rule_out(cleared);
    }

    fn weights(&self) -> impl Iterator<Item = (Cell, u32)> {
        self.ground.cells.iter().copied().zip(self.odds.iter().map(Odds::total))
    }

    fn set_odds(&mut self, odds: Vec<Odds>) {
        (self.total, self.odds) = (odds.iter().map(Odds::total).sum(), Arc::new(odds));
    }
}

impl Digest for SearchMap {
    fn digest(&self, sum: &mut Checksum) {
        // The ground's other fields follow from its cells.
        let Self { ground, odds, total: _, reach, flight, unsearched } = self;
        sum.add(&ground.cells)
            .add(&ground.radius)
            .add(odds)
            .add(reach)
            .add(&ground.range)
            .add(flight)
            .add(unsearched);
    }
}
