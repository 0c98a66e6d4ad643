//! The map of where a lost target could be, and the routes that search it.

mod buckets;
mod flight;
mod ground;
mod odds;
mod saved;
mod sweep;

use std::sync::Arc;

use flight::Flight;
use ground::Ground;
use odds::{CERTAIN, Odds};
use sweep::Planner;
pub(crate) use sweep::{Seeker, Sweep};

use crate::checksum::{Checksum, Digest};
use crate::error::{Error, within};
use crate::grid::Grid;
use crate::math::{Cell, Direction, ONE};

/// The ground is surveyed so far beyond where he could be: seekers plan their way in from there,
/// and he looks that far ahead.
const MARGIN: u32 = 16;
/// And so much farther at a time, so that it is not surveyed anew at each step.
const GROWTH: u32 = 12;
/// Working out his flight is the dearest part of a step, and matters least in a wide old search. So
/// it serves for one more step for each so many cells, up to `MOST_STEPS_UNHEEDED`.
const CELLS_A_STEP_UNHEEDED: usize = 1500;
const MOST_STEPS_UNHEEDED: usize = 3;

/// Where somebody could be after he was last seen, and how likely each place is.
///
/// It [spreads](Self::spread) as he moves, and is [cleared](Self::rule_out) by what the seekers see.
/// Its time and memory follow from the floor that it covers, however large the grid. Squads keep
/// one by themselves; this is for hosts with minds of their own.
///
/// ```
/// use watchkeep::{Cell, FieldOfView, Grid, SearchMap};
///
/// // He was lost in the middle of a corridor, and two guards stand near by.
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
/// let routes = map.routes(&guards.map(|cell| (cell, None)));
/// assert_eq!(routes[1][0], Cell::new(3, 0));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SearchMap {
    ground: Arc<Ground>,
    /// For the nodes within `reach`.
    odds: Arc<Vec<Odds>>,
    /// Their sum.
    total: u32,
    /// How far from the origin he could be by now.
    reach: u32,
    /// How he would run from the seekers, and for how many more steps that is taken to hold.
    flight: Option<(Arc<Flight>, u32)>,
    /// The chance that the looks so far would have missed him, out of `CERTAIN`.
    unsearched: u32,
}

impl SearchMap {
    /// The most that the range may be.
    pub const MAX_RANGE: u32 = Ground::MAX_RADIUS;

    /// Out of `ONE`.
    pub(crate) const USUAL_FORESIGHT: u32 = ONE as u32 * 2 / 5;

    /// He is on this cell now, and will be looked for up to `range` steps from it.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`], [`Error::InWall`], and [`Error::OutOfRange`] for a range of 0 or
    /// above [`SearchMap::MAX_RANGE`].
    pub fn new(grid: &Grid, seen_at: Cell, range: u32) -> Result<Self, Error> {
        grid.require_floor(seen_at)?;
        within("the range", range.into(), 1.0, Self::MAX_RANGE.into())?;
        Ok(Self::begin(seen_at, range, Self::USUAL_FORESIGHT, |cell| !grid.is_wall(cell)))
    }

    /// He takes one four-way step, or none. He is likelier to move away from the seekers.
    pub fn spread(&mut self, grid: &Grid, seekers: &[Cell]) {
        self.step(seekers.iter().copied(), |cell| !grid.is_wall(cell));
    }

    /// He is on none of these cells.
    pub fn rule_out(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.clear_if(cells, |_| true);
    }

    /// Call this when the grid's walls have changed. Floor that has been cut off from where he was
    /// seen leaves the map.
    pub fn resurvey(&mut self, grid: &Grid) {
        self.survey(|cell| !grid.is_wall(cell));
    }

    /// The chance that he is on the cell. It is above 0 wherever he could have got to unseen.
    pub fn chance(&self, cell: Cell) -> f32 {
        let odds = self.ground.node(cell).and_then(|node| self.odds.get(node));
        odds.map_or(0.0, |odds| odds.total() as f32 / self.total.max(1) as f32)
    }

    /// Each cell on which he could be, with its chance. With none, he has left the range, or was
    /// quicker than the map.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f32)> {
        let weights = self.weights().filter(|&(_, weight)| weight > 0);
        weights.map(|(cell, weight)| (cell, weight as f32 / self.total as f32))
    }

    /// The cell with the highest chance.
    pub fn likeliest(&self) -> Option<Cell> {
        let weights = self.weights().filter(|&(_, weight)| weight > 0);
        weights.max_by_key(|&(cell, weight)| (weight, cell)).map(|(cell, _)| cell)
    }

    /// For each seeker, the cells that he should enter next. They split up, and close in from
    /// different sides. Give each one's last step too, so that he does not turn back for little,
    /// and ask again after every step or two.
    ///
    /// A route is empty if its seeker is far from anywhere that the target could be. Send him to
    /// the [likeliest](Self::likeliest) cell.
    pub fn routes(&self, seekers: &[(Cell, Option<Direction>)]) -> Vec<Vec<Cell>> {
        let seeker = |&(cell, heading)| Seeker { cell, heading, barred: Vec::new() };
        let sweeps = self.share_out(&seekers.iter().map(seeker).collect::<Vec<_>>(), true);
        sweeps.into_iter().map(|sweep| sweep.route.into_iter().rev().collect()).collect()
    }

    /// `foresight`, out of `ONE`, is the chance that he watches the seekers.
    pub(crate) fn begin(
        origin: Cell,
        range: u32,
        foresight: u32,
        is_open: impl Fn(Cell) -> bool,
    ) -> Self {
        let odds = Odds::at_first(CERTAIN / ONE as u32 * foresight);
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
        seekers: impl Iterator<Item = Cell>,
        is_open: impl Fn(Cell) -> bool,
    ) {
        if self.ground.radius < self.ground.range.min(self.reach + 1 + MARGIN) {
            self.survey(is_open);
        }
        // After the survey, which may find that a new wall has made some way longer.
        self.reach = self.ground.range.min(self.reach + 1);
        let ground = &*self.ground;
        let (flight, steps_left) = self.flight.take().unwrap_or_else(|| {
            let seekers = seekers.filter_map(|cell| ground.node(cell));
            let flight = Flight::new(ground, seekers, self.odds.iter().any(Odds::may_flee));
            (Arc::new(flight), MOST_STEPS_UNHEEDED.min(ground.len() / CELLS_A_STEP_UNHEEDED) as u32)
        });
        // What was cleared is made up for, so that the rest keeps its precision.
        let factor = (u64::from(CERTAIN) << 16) / u64::from(self.total.max(1));
        let mut next = vec![Odds::default(); ground.count_within(self.reach)];
        for (node, odds) in self.odds.iter().enumerate().filter(|(_, odds)| odds.total() > 0) {
            odds.scaled(factor).step(node, ground, &flight, &mut next);
        }
        self.flight = steps_left.checked_sub(1).map(|left| (flight, left));
        self.set_odds(next);
    }

    /// `is_seen` is asked only about cells on which he could be.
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

    /// Weight on floor that has been cut off from the origin is lost.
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

    pub(crate) fn share_out(&self, seekers: &[Seeker], cuts_off: bool) -> Vec<Sweep> {
        let weights: Vec<_> = self.odds.iter().map(|odds| odds.total() / 4).collect();
        Planner::new(&self.ground, &weights, cuts_off).share_out(seekers)
    }

    fn origin(&self) -> Cell {
        self.ground.cells[0]
    }

    /// The corners of a square that holds every cell on which he could be.
    pub(crate) fn bounds(&self) -> (Cell, Cell) {
        let (origin, reach) = (self.origin(), self.reach as i32);
        (origin.offset(-reach, -reach), origin.offset(reach, reach))
    }

    /// Whether nowhere is left, or the looks so far had more than this chance, out of `ONE`, of
    /// finding him.
    pub(crate) fn is_searched(&self, thoroughness: u32) -> bool {
        self.total == 0 || self.unsearched < CERTAIN / ONE as u32 * (ONE as u32 - thoroughness)
    }

    /// Takes in what another search for the same sighting has cleared.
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
