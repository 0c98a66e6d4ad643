//! Sound that travels round walls.

use crate::error::{Error, within};
use crate::grid::{Grid, LinkEdge};
use crate::math::{Cell, ONE};
use crate::nav::{DIAGONAL, Headings, Ring, STRAIGHT, Wavefront};

/// Sound propagation: how far one sound travels to reach each cell, and by which path.
///
/// Sound goes where an eight-way walker could, whatever the floor costs. So it passes curtains,
/// but neither glass nor the gap between diagonal walls. It also passes low walls, and links that are
/// not soundproof. Keep one and reuse it: after the first sound, each costs the cells within its range.
///
/// ```
/// use watchkeep::{Cell, Grid, SoundField};
///
/// let grid = Grid::from_walls(3, 4, |cell| cell.x == 1 && cell.y < 3)?;
/// let (creak, ear) = (Cell::new(0, 0), Cell::new(2, 0));
///
/// let mut sound = SoundField::new();
/// sound.spread(&grid, creak, 9.0, |_| 0)?;
/// assert_eq!(sound.distance(ear), Some(8.0));
/// assert_eq!(sound.comes_from(ear), Some(Cell::new(2, 1)));
/// assert_eq!(sound.seems_at(&grid, ear), Some(Cell::new(1, 3)));
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias("sound propagation", "hearing"))]
#[derive(Clone, Debug, Default)]
pub struct SoundField(Wavefront);

impl SoundField {
    /// A field with no sound in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spreads a sound up to `range` cells, in place of the last one. Entering a cell adds its
    /// `muffling` to the distance. A sound in a wall is heard on the floor beside it.
    ///
    /// # Errors
    /// [`Error::OutsideGrid`], or [`Error::OutOfRange`] for a range below 0 or NaN.
    pub fn spread(
        &mut self,
        grid: &Grid,
        from: Cell,
        range: f32,
        muffling: impl Fn(Cell) -> u8,
    ) -> Result<(), Error> {
        let range = within("the range", range.into(), 0.0, f64::INFINITY)?;
        grid.require_inside(from)?;
        self.spread_within(grid, from, (range * f64::from(ONE)) as u32, muffling);
        Ok(())
    }

    /// How far the sound has come to reach the cell, if it does.
    pub fn distance(&self, cell: Cell) -> Option<f64> {
        self.0.cost(cell).map(|cost| cost as f64 / f64::from(STRAIGHT))
    }

    /// The neighbour from which the sound reaches the cell. At the source there is none.
    pub fn comes_from(&self, cell: Cell) -> Option<Cell> {
        self.0.parent(cell)
    }

    /// Where a listener thinks that the sound is: at its source if that is in sight, and otherwise just
    /// beyond the opening that it came through.
    pub fn seems_at(&self, grid: &Grid, listener: Cell) -> Option<Cell> {
        self.0.cost(listener)?;
        let source = self.0.path_to_source(listener).last()?;
        apparent_source(&self.0, grid, listener, source)
    }

    /// The range is in fixed point. Returns how many cells it reached.
    pub(crate) fn spread_within(
        &mut self,
        grid: &Grid,
        from: Cell,
        range: u32,
        muffling: impl Fn(Cell) -> u8,
    ) -> u64 {
        self.0.begin(grid.size(), [from]);
        let rings = std::iter::from_fn(|| spread_sound(&mut self.0, grid, range, &muffling));
        rings.map(|ring| u64::from(ring.cells)).sum()
    }

    pub(crate) fn prepare(&mut self, grid: &Grid) {
        self.0.prepare(grid.size());
    }
}

/// Takes a sound one ring farther, up to a range in fixed point.
#[inline]
pub(crate) fn spread_sound(
    wavefront: &mut Wavefront,
    grid: &Grid,
    range: u32,
    muffling: impl Fn(Cell) -> u8,
) -> Option<Ring> {
    let limit = u64::from(range) * u64::from(STRAIGHT) / ONE as u64;
    let steps = |cell| (Headings::open_in(grid.audible(), cell), [STRAIGHT, DIAGONAL]);
    let ring = wavefront.expand(limit, steps, |_, _, to| u32::from(muffling(to)) * STRAIGHT)?;
    if let Some(edges) = grid.link_edges() {
        // The sum of both mufflings is capped, since a wavefront limits the cost of one step.
        let extra = |link: &LinkEdge| {
            u32::from(muffling(link.to)).min(500 - u32::from(link.cost)) * STRAIGHT
        };
        wavefront.cross_links(ring, limit, &edges.audible, |link| {
            grid.audible().get(link.to).then(|| extra(link))
        });
    }
    Some(ring)
}

/// [`SoundField::seems_at`] for a listener that the sound has reached.
pub(crate) fn apparent_source(
    wavefront: &Wavefront,
    view: &Grid,
    listener: Cell,
    source: Cell,
) -> Option<Cell> {
    if view.line_of_sight(listener, source) {
        return Some(source);
    }
    let mut seems = None;
    for cell in wavefront.path_to_source(listener).filter(|&cell| !view.is_wall(cell)) {
        seems = Some(cell);
        if !view.line_of_sight(listener, cell) {
            break;
        }
    }
    seems
}
