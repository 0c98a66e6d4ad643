//! An occupancy map of where a lost target could be, and the paths that search it.

mod area;
mod bucket_queue;
mod flee_map;
mod hiding;
mod planner;
mod saved;
mod walkable;
mod weights;

use std::sync::Arc;

use area::SearchArea;
use flee_map::FleeMap;
use hiding::HidingPlace;
pub(crate) use hiding::Opener;
use planner::Planner;
pub(crate) use planner::{SearchPlan, Searcher};
pub(crate) use walkable::Walkable;

use weights::{CERTAIN, CellWeights};

use crate::error::{Error, within};
use crate::grid::{FloorId, Grid};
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
    area: Arc<SearchArea>,
    /// The probability weights of the nodes within `reach`.
    weights: Arc<Vec<CellWeights>>,
    /// The hiding places that the target could have reached, sorted by cell. Sight does not clear them.
    hiding_places: Arc<Vec<HidingPlace>>,
    /// The sum of all weights.
    total: u32,
    /// How many steps from the origin the target could be by now.
    reach: u32,
    /// The cached flee map, and for how many more steps it will be used.
    flee_map: Option<(Arc<FleeMap>, u32)>,
    /// The probability, out of `CERTAIN`, that the search so far would have missed the target.
    miss_probability: u32,
}

impl SearchMap {
    /// The largest allowed range, in steps.
    pub const MAX_RANGE: u32 = SearchArea::MAX_RADIUS;

    /// The default probability, out of `ONE`, that the target watches and avoids the searchers.
    pub(crate) const DEFAULT_FORESIGHT: u32 = ONE as u32 * 2 / 5;

    /// Starts with the target on `seen_at`. The map will cover up to `range` steps from there.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`], [`Error::InWall`], and [`Error::OutOfRange`] for a range of 0 or
    /// above [`SearchMap::MAX_RANGE`].
    pub fn new(grid: &Grid, seen_at: Cell, range: u32) -> Result<Self, Error> {
        grid.require_walkable(seen_at)?;
        within("the range", range.into(), 1.0, Self::MAX_RANGE.into())?;
        Ok(Self::begin(seen_at, range, Self::DEFAULT_FORESIGHT, &mut Walkable::of_grid(grid)))
    }

    /// Diffuses the probability by one four-way step of the target, which may also take a link or stand
    /// still. Steps away from the searchers are more likely.
    #[doc(alias = "diffuse")]
    pub fn spread(&mut self, grid: &Grid, searchers: &[Cell]) {
        self.step(searchers.iter().copied(), &mut Walkable::of_grid(grid));
    }

    /// Sets the probability of these cells to 0, because the target is not there.
    #[doc(alias = "clear")]
    pub fn rule_out(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.clear_if(cells, |_| true);
    }

    /// Rebuilds the map's area; call it when the grid's walls or links have changed. Floor that is no longer
    /// connected to the cell where the target was seen is dropped.
    #[doc(alias = "rebuild")]
    pub fn resurvey(&mut self, grid: &Grid) {
        self.rebuild_area(&mut Walkable::of_grid(grid));
    }

    /// The probability that the target is on the cell. It is above 0 on every cell that the target
    /// could have reached unseen.
    #[doc(alias = "probability")]
    pub fn chance(&self, cell: Cell) -> f32 {
        let node = self.area.node(cell).filter(|_| self.area.floors.of(cell) == FloorId::GROUND);
        let weight = node.map_or(0, |node| self.weight_at(self.area.cells[node]));
        weight as f32 / self.total.max(1) as f32
    }

    /// Each cell where the target could be, with its probability. If there is none, the target has
    /// left the range or moved faster than the map. In a [subdivided](crate::WorldDef::with_subdivision)
    /// world, a central cell stands for each tile.
    ///
    /// This and the other methods speak of the ground floor.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, f32)> {
        self.cells_on(FloorId::GROUND)
    }

    /// As [`SearchMap::cells`], for any floor of a world.
    pub fn cells_on(&self, floor: FloorId) -> impl Iterator<Item = (Cell, f32)> {
        let floors = &self.area.floors;
        let weights =
            self.totals().filter(move |&(cell, weight)| weight > 0 && floors.of(cell) == floor);
        weights.map(|(cell, weight)| (floors.unpack(cell), weight as f32 / self.total as f32))
    }

    /// The cell with the highest probability.
    pub fn likeliest(&self) -> Option<Cell> {
        let weights = self
            .totals()
            .filter(|&(cell, weight)| weight > 0 && self.area.floors.of(cell) == FloorId::GROUND);
        weights.max_by_key(|&(cell, weight)| (weight, cell)).map(|(cell, _)| cell)
    }

    /// The same on any floor, as a packed cell.
    pub(crate) fn likeliest_anywhere(&self) -> Option<Cell> {
        let weights = self.totals().filter(|&(_, weight)| weight > 0);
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
        let searcher = |&(cell, heading)| Searcher {
            cell,
            heading,
            locked_doors: Vec::new(),
            barred_links: Vec::new(),
        };
        let plans = self.plan_paths(&searchers.iter().map(searcher).collect::<Vec<_>>(), true);
        let is_on_ground = |&cell: &Cell| self.area.floors.of(cell) == FloorId::GROUND;
        let route = |path: Vec<Cell>| path.into_iter().rev().take_while(is_on_ground).collect();
        plans.into_iter().map(|plan| route(plan.path)).collect()
    }

    /// `foresight` is the probability, out of `ONE`, that the target avoids the searchers.
    pub(crate) fn begin(
        origin: Cell,
        range: u32,
        foresight: u32,
        walkable: &mut Walkable<'_>,
    ) -> Self {
        let weights = CellWeights::initial(CERTAIN / ONE as u32 * foresight);
        Self {
            area: Arc::new(SearchArea::new(origin, MARGIN + GROWTH, range, walkable)),
            weights: Arc::new(vec![weights]),
            hiding_places: Arc::default(),
            total: weights.total(),
            reach: 0,
            flee_map: None,
            miss_probability: CERTAIN,
        }
    }

    pub(crate) fn step(
        &mut self,
        searchers: impl Iterator<Item = Cell>,
        walkable: &mut Walkable<'_>,
    ) {
        if self.area.radius < self.area.range.min(self.reach + 1 + MARGIN) {
            self.rebuild_area(walkable);
        }
        // Do this after the rebuild, which raises `reach` if a new wall has made a path longer.
        self.reach = self.area.range.min(self.reach + 1);
        let area = &*self.area.clone();
        let (flee_map, steps_left) = self.flee_map.take().unwrap_or_else(|| {
            let searchers = searchers.filter_map(|cell| area.node(cell));
            let flee_map =
                FleeMap::new(area, searchers, self.weights.iter().any(CellWeights::may_flee));
            (
                Arc::new(flee_map),
                MAX_FLEE_MAP_REUSES.min(area.len() / CELLS_PER_FLEE_MAP_REUSE) as u32,
            )
        });
        // Renormalise, so that the weights keep their precision as cells are cleared.
        let factor = (u64::from(CERTAIN) << 16) / u64::from(self.total.max(1));
        let mut next = vec![CellWeights::default(); area.count_within(self.reach)];
        for (node, weights) in
            self.weights.iter().enumerate().filter(|(_, weights)| weights.total() > 0)
        {
            weights.scaled(factor).step(node, area, &flee_map, &mut next);
        }
        self.step_hiding_places(factor, &mut next, walkable);
        self.flee_map = steps_left.checked_sub(1).map(|left| (flee_map, left));
        self.set_weights(next);
    }

    /// Clears the cells that pass `is_seen`, which is called only where the target could be.
    pub(crate) fn clear_if(
        &mut self,
        cells: impl IntoIterator<Item = Cell>,
        is_seen: impl Fn(Cell) -> bool,
    ) {
        let (weights, before) = (Arc::make_mut(&mut self.weights), self.total);
        for cell in cells {
            for node in self.area.nodes_at(cell) {
                if let Some(weights) =
                    weights.get_mut(node).filter(|it| it.total() > 0 && is_seen(cell))
                {
                    self.total -= std::mem::take(weights).total();
                }
            }
        }
        self.note_cleared(before);
    }

    /// Call this when `total` has fallen, from `before`, because the searchers found nobody.
    fn note_cleared(&mut self, before: u32) {
        let missed = u64::from(self.miss_probability) * u64::from(self.total);
        self.miss_probability = (missed / u64::from(before.max(1))) as u32;
    }

    /// Rebuilds the search area. Weight on floor that is cut off from the origin is lost.
    pub(crate) fn rebuild_area(&mut self, walkable: &mut Walkable<'_>) {
        let (origin, wanted) = (self.origin(), self.reach + MARGIN + GROWTH);
        let area = SearchArea::new(origin, wanted, self.area.range, walkable);
        let mut weights = vec![CellWeights::default(); area.len()];
        for (&cell, &weight) in self.area.cells.iter().zip(self.weights.iter()) {
            if let Some(node) = area.node(cell).filter(|_| weight.total() > 0) {
                weights[node] = weights[node].plus(weight);
                self.reach = self.reach.max(area.steps[node].into());
            }
        }
        weights.truncate(area.count_within(self.reach));
        Arc::make_mut(&mut self.hiding_places).retain(|place| area.node(place.node_cell).is_some());
        (self.area, self.flee_map) = (Arc::new(area), None);
        self.set_weights(weights);
    }

    pub(crate) fn plan_paths(&self, searchers: &[Searcher], cuts_off: bool) -> Vec<SearchPlan> {
        let weights: Vec<_> = self.weights.iter().map(|weights| weights.total() / 4).collect();
        Planner::new(&self.area, &weights, cuts_off).plan(searchers)
    }

    /// About the work of one step, in the units of a tick's budget.
    pub(crate) fn work(&self) -> u64 {
        self.area.len() as u64
    }

    pub(crate) fn reach(&self) -> u32 {
        self.reach
    }

    fn origin(&self) -> Cell {
        self.area.cells[0]
    }

    /// The corners of a square that contains every cell where the target could be.
    pub(crate) fn bounds(&self) -> (Cell, Cell) {
        let (origin, reach) = (self.origin(), self.reach as i32);
        let reach = if self.area.is_plain { reach } else { 2 * Grid::MAX_SIDE as i32 };
        (origin.offset(-reach, -reach), origin.offset(reach, reach))
    }

    /// The cells that stand for the tiles in a rectangle.
    pub(crate) fn node_cells(&self, min: Cell, max: Cell) -> Vec<Cell> {
        let side = self.area.subdivision;
        let parts = |min: i32, max: i32| {
            (min.div_euclid(side)..=max.div_euclid(side)).map(|tile| tile * side)
        };
        let corners =
            parts(min.y, max.y).flat_map(|y| parts(min.x, max.x).map(move |x| Cell::new(x, y)));
        corners
            .flat_map(|corner| self.area.nodes_in_tile(corner))
            .map(|node| self.area.cells[node])
            .collect()
    }

    /// The cell that stands for this one's part of its tile.
    pub(crate) fn node_cell(&self, cell: Cell) -> Cell {
        self.area.node(cell).map_or(cell, |node| self.area.cells[node])
    }

    /// Whether every cell is cleared, or the probability that the search so far would have found
    /// the target exceeds `thoroughness` (out of `ONE`).
    pub(crate) fn is_searched(&self, thoroughness: u32) -> bool {
        self.total == 0
            || self.miss_probability < CERTAIN / ONE as u32 * (ONE as u32 - thoroughness)
    }

    /// Clears the cells that another map of the same sighting has cleared.
    pub(crate) fn merge_cleared(&mut self, other: &Self) {
        let is_cleared = |&(cell, _): &(Cell, u32)| {
            other.area.node(cell).is_some_and(|node| node < other.weights.len())
                && other.chance(cell) == 0.0
        };
        let cleared: Vec<_> = self.totals().filter(is_cleared).map(|(cell, _)| cell).collect();
        self.rule_out(cleared);
        self.merge_opened(other);
    }

    fn totals(&self) -> impl Iterator<Item = (Cell, u32)> {
        let area = &*self.area;
        (area.cells.iter().zip(self.weights.iter()).enumerate()).filter_map(
            move |(node, (&cell, weights))| match area.is_plain {
                true => Some((cell, weights.total() + self.hidden_at(cell))),
                false => {
                    (area.nodes_at(cell).next() == Some(node)).then(|| (cell, self.weight_at(cell)))
                }
            },
        )
    }

    fn weight_at(&self, cell: Cell) -> u32 {
        self.area
            .nodes_at(cell)
            .filter_map(|node| self.weights.get(node))
            .map(CellWeights::total)
            .sum::<u32>()
            + self.hidden_at(cell)
    }

    fn set_weights(&mut self, weights: Vec<CellWeights>) {
        let hidden = self.hiding_places.iter().map(|place| place.weight);
        self.total = weights.iter().map(CellWeights::total).chain(hidden).sum();
        self.weights = Arc::new(weights);
    }
}
