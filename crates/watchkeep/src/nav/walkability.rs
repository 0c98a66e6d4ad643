//! Where one mover can stand and step, precomputed for a whole grid and updated after edits.

use std::collections::BTreeSet;

use super::Mover;
use super::area::Area;
use super::heading::{Heading, Headings};
use crate::grid::{BitGrid, Grid, LinkEdge, LinkEdges, Regions, linked_regions, set_bits};
use crate::math::Cell;

#[derive(Clone)]
pub(super) struct Walkability {
    pub mover: Mover,
    pub bounds: Area,
    fits: BitGrid,
    /// Cells at which a path may have to turn whatever its steps are: the ends of links, and the cells
    /// round a door that may be locked.
    portals: BitGrid,
    /// The mover may not fit at an end of one.
    pub links: LinkEdges,
    regions: Regions,
    /// Each cell's open steps, in reading order. Includes diagonals even for four-way movers.
    steps: Vec<Headings>,
}

impl Walkability {
    pub fn new(grid: &Grid, mover: Mover) -> Self {
        let mut fits = grid.walkable().clone();
        (1..mover.size()).for_each(|_| fits.erode());
        let links = grid.link_edges().map(|edges| edges.forward.clone()).unwrap_or_default();
        let mut portals = BitGrid::default();
        portals.reset(grid.width(), grid.height());
        links
            .iter()
            .flat_map(|edge| [edge.from, edge.to])
            .for_each(|end| portals.set(end, fits.get(end)));
        Self::with_portals(grid, mover, fits, (portals, links))
    }

    pub fn with_portals(
        grid: &Grid,
        mover: Mover,
        fits: BitGrid,
        (portals, links): (BitGrid, LinkEdges),
    ) -> Self {
        let bounds = Area::of_grid(grid);
        let steps = bounds.cells().map(|cell| steps_from(&fits, cell)).collect();
        Self { mover, bounds, regions: Regions::new(&fits), fits, portals, links, steps }
    }

    /// The cells at which it differs from these. A cell may come twice.
    pub fn differences(&self, fits: &BitGrid, portals: &BitGrid) -> impl Iterator<Item = Cell> {
        self.fits.differences(fits).chain(self.portals.differences(portals))
    }

    /// Changes one cell. Returns the cells whose steps or turns may differ.
    pub fn set(&mut self, cell: Cell, fits: bool, is_portal: bool) -> Area {
        self.portals.set(cell, is_portal);
        if self.fits.get(cell) == fits {
            return Area::of(cell);
        }
        self.fits.set(cell, fits);
        self.update_steps(Area::of(cell))
    }

    /// Updates after one cell of the grid has changed. Returns the cells whose steps may differ.
    pub fn update(&mut self, grid: &Grid, edited: Cell) -> Area {
        let covering = Area::of(edited).grown(self.mover.size() - 1, 0, self.bounds);
        for cell in covering.cells() {
            self.fits.set(cell, self.mover.fits(grid, cell));
            self.portals.set(cell, self.fits(cell) && is_link_end(grid, cell));
        }
        self.update_steps(covering)
    }

    fn update_steps(&mut self, covering: Area) -> Area {
        self.regions.update(&self.fits, covering.min, covering.max);
        let changed = covering.grown(1, 1, self.bounds);
        for cell in changed.cells() {
            let index = self.index(cell);
            self.steps[index] = steps_from(&self.fits, cell);
        }
        changed
    }

    #[inline]
    pub fn fits(&self, cell: Cell) -> bool {
        self.fits.get(cell)
    }

    /// The links that the mover can take from a cell, each with its index.
    #[inline]
    pub fn links_from(&self, cell: Cell) -> impl Iterator<Item = (usize, &LinkEdge)> {
        self.links.leaving(cell).filter(|(_, edge)| self.fits(edge.to))
    }

    /// The regions that the mover can reach from that one.
    pub fn regions_from(&self, start: u32) -> BTreeSet<u32> {
        linked_regions(start, &*self.links, |cell| self.region(cell))
    }

    /// Tells whether the mover can reach a cell from `start`.
    pub fn reachable_from(&self, start: Cell) -> impl Fn(Cell) -> bool {
        let (own, linked) = (self.region(start), std::cell::OnceCell::new());
        move |cell| {
            own.zip(self.region(cell)).is_some_and(|(own, its)| {
                own == its
                    || (!self.links.is_empty()
                        && linked.get_or_init(|| self.regions_from(own)).contains(&its))
            })
        }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.bounds.max.x as usize + 1
    }

    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width() + cell.x as usize
    }

    /// What a step in each heading adds to a cell's index.
    pub fn index_offsets(&self) -> [isize; 8] {
        Heading::index_offsets(self.width())
    }

    #[inline]
    pub fn steps(&self, cell: Cell) -> Headings {
        self.steps[self.index(cell)]
    }

    #[inline]
    pub fn is_portal(&self, cell: Cell) -> bool {
        self.portals.get(cell)
    }

    /// The steps that decide where a path may turn. A portal has those of a corner on every side.
    #[inline]
    pub fn turning_steps(&self, cell: Cell) -> Headings {
        if self.is_portal(cell) { Headings::STRAIGHT } else { self.steps(cell) }
    }

    pub fn all_steps(&self) -> &[Headings] {
        &self.steps
    }

    /// The cell's connected component, or `None` if the mover does not fit there.
    #[inline]
    pub fn region(&self, cell: Cell) -> Option<u32> {
        self.fits.get(cell).then(|| self.regions.of(&self.fits, cell))
    }

    /// The least dx² + dy² from `goal` to a cell that `start` can reach.
    pub fn nearest_squared_distance(&self, start: Cell, goal: Cell) -> i32 {
        let (is_reachable, mut least) = (self.reachable_from(start), start.squared_distance(goal));
        for dy in 0.. {
            if dy * dy >= least {
                break;
            }
            let rows = [goal.y - dy, goal.y + dy].into_iter();
            for y in rows.filter(|y| (0..=self.bounds.max.y).contains(y)) {
                for (&word, left) in self.fits.row(y).0.iter().zip((0..).step_by(64)) {
                    // The nearest cell of a run is one of its ends, or in the goal's column.
                    let in_column = u64::from(goal.x / 64 == left / 64) << (goal.x % 64);
                    for bit in set_bits(word & (!(word << 1 & word >> 1) | in_column)) {
                        let cell = Cell::new(left + bit as i32, y);
                        if cell.squared_distance(goal) < least && is_reachable(cell) {
                            least = cell.squared_distance(goal);
                        }
                    }
                }
            }
        }
        least
    }

    /// The cells on a disc's edge, and the links' exits within it, that `start` can reach. Any path into
    /// the disc enters by one.
    pub fn reachable_perimeter(
        &self,
        start: Cell,
        center: Cell,
        squared_radius: i32,
        perimeter: &mut Vec<Cell>,
    ) {
        let (is_reachable, radius) = (self.reachable_from(start), squared_radius.isqrt());
        let half_width = |dy: i32| (squared_radius - dy * dy).checked_isqrt().unwrap_or(-1);
        perimeter.clear();
        for dy in -radius..=radius {
            for dx in half_width(dy.abs() + 1).max(0)..=half_width(dy) {
                let mirrored = (dx > 0).then(|| center.offset(-dx, dy));
                let both = mirrored.into_iter().chain([center.offset(dx, dy)]);
                perimeter.extend(both.filter(|&cell| is_reachable(cell)));
            }
        }
        let exits = self
            .links
            .iter()
            .map(|edge| edge.to)
            .filter(|it| it.squared_distance(center) <= squared_radius);
        perimeter.extend(exits.filter(|&cell| is_reachable(cell)));
    }
}

#[inline]
pub(super) fn is_link_end(grid: &Grid, cell: Cell) -> bool {
    grid.link_edges().is_some_and(|it| {
        it.forward.leaving(cell).chain(it.backward.leaving(cell)).next().is_some()
    })
}

fn steps_from(fits: &BitGrid, cell: Cell) -> Headings {
    if fits.get(cell) { Headings::open_in(fits, cell) } else { Headings::NONE }
}
