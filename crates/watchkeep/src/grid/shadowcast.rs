//! Shadowcasting over rows of bits, exact for square walls.
//!
//! The rows above and below the viewer are scanned outward. A sector is a range of slopes (x over
//! depth) that nothing has blocked yet. Each run of transparent cells that it enters narrows it.

use super::Grid;
use super::cone::Cone;
use crate::math::Cell;

/// Slopes are fixed point, with this many bits of fraction.
pub(super) const SLOPE_BITS: u32 = 48;

/// Sectors are widened by this, so that a ray which touches a corner passes despite rounding. It is
/// twice the worst rounding error, and far less than the gap between any two slopes in a grid.
pub(super) const SLOPE_EPSILON: i64 = 1 << 14;

/// The slope 1 / n for each odd n, at index n / 2.
static ODD_RECIPROCALS: [i64; Grid::MAX_SIDE as usize + 1] = {
    let mut table = [0; Grid::MAX_SIDE as usize + 1];
    let mut index = 0;
    while index < table.len() {
        table[index] = (1 << SLOPE_BITS) / (2 * index as i64 + 1);
        index += 1;
    }
    table
};

/// The part of the grid to scan. It must contain the viewer.
pub(super) struct ViewBounds<'a> {
    pub top: i32,
    pub bottom: i32,
    /// The first and last column at each depth. The range must not widen as the depth grows.
    pub columns: &'a [(i32, i32)],
    pub cone: Option<Cone>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sector {
    /// The row that it enters next, counted from the viewer's.
    depth: i32,
    low: i64,
    high: i64,
    /// The first and last column of the run that it passed through in the previous row.
    run: (i32, i32),
}

impl Grid {
    /// Calls `report(y, first_x, last_x)` for each run of cells visible from `from`, which must be
    /// transparent. Runs overlap only in a cone wider than 180°.
    #[inline]
    pub(super) fn shadowcast(
        &self,
        from: Cell,
        bounds: &ViewBounds<'_>,
        sectors: &mut Vec<Sector>,
        mut report: impl FnMut(i32, i32, i32),
    ) {
        let (row, (left, right)) = (self.transparent.row(from.y), bounds.columns[0]);
        let run = (row.run_start(from.x, left), row.run_end(from.x, right));
        let or_viewer = |x, side| match bounds.cone {
            Some(cone) if !cone.contains(side, 0) => from.x,
            _ => x,
        };
        report(from.y, or_viewer(run.0, -1), or_viewer(run.1, 1));

        let (open_low, open_high) = slopes_through(run, from.x, 0);
        for (sign, last_depth) in [(-1, from.y - bounds.top), (1, bounds.bottom - from.y)] {
            let all_round = [Some((i64::MIN, i64::MAX)), None];
            let arcs = bounds.cone.map_or(all_round, |cone| cone.slopes(sign));
            for (low, high) in arcs.into_iter().flatten() {
                sectors.push(Sector {
                    depth: 1,
                    low: low.max(open_low),
                    high: high.min(open_high),
                    run,
                });
            }
            while let Some(mut sector) = sectors.pop() {
                while sector.depth <= last_depth && sector.low <= sector.high {
                    let (y, columns) =
                        (from.y + sign * sector.depth, bounds.columns[sector.depth as usize]);
                    let Some(next) =
                        self.cross_row(sector, from.x, y, columns, sectors, &mut report)
                    else {
                        break;
                    };
                    sector = next;
                }
            }
        }
    }

    /// Takes a sector through one row. Returns the last sector that comes out, and pushes any
    /// others onto `pending`.
    #[inline]
    fn cross_row(
        &self,
        sector: Sector,
        viewer: i32,
        y: i32,
        (left, right): (i32, i32),
        pending: &mut Vec<Sector>,
        report: &mut impl FnMut(i32, i32, i32),
    ) -> Option<Sector> {
        let (row, depth) = (self.transparent.row(y), i64::from(sector.depth));
        let entered = |slope: i64| {
            viewer + ((slope * (2 * depth - 1) + (1 << SLOPE_BITS)) >> (SLOPE_BITS + 1)) as i32
        };
        // Runs that meet only at a corner have a wall on both sides of it, so a run must share a
        // column with the last one.
        let first = entered(sector.low).max(sector.run.0).max(left);
        let last = entered(sector.high).min(sector.run.1).min(right);
        let (mut x, mut leaving) = (row.next(true, first, last), None);
        while x <= last {
            let run = (row.run_start(x, left), row.run_end(x, right));
            let (near, far) =
                (slopes_through(run, viewer, depth - 1), slopes_through(run, viewer, depth));
            let (low, high) = (sector.low.max(near.0), sector.high.min(near.1));
            let lit_from = run.0.max(viewer - ((-low * depth) >> SLOPE_BITS) as i32);
            let lit_to = run.1.min(viewer + ((high * depth) >> SLOPE_BITS) as i32);
            if lit_from <= lit_to {
                report(y, lit_from, lit_to);
            }
            let next =
                Sector { depth: sector.depth + 1, low: low.max(far.0), high: high.min(far.1), run };
            if let Some(earlier) = leaving.replace(next) {
                pending.push(earlier);
            }
            x = row.next(true, run.1 + 2, last);
        }
        leaving
    }

    /// The transparent cells from `min` to `max` that have a line of sight to `from`, each once.
    pub(crate) fn visible_cells(&self, from: Cell, min: Cell, max: Cell) -> Vec<Cell> {
        let min = Cell::new(min.x.max(0), min.y.max(0));
        let max = Cell::new(max.x.min(self.width as i32 - 1), max.y.min(self.height as i32 - 1));
        let mut seen = Vec::new();
        if self.transparent.get(from) && min.x <= max.x && min.y <= max.y {
            let (top, bottom) = (min.y.min(from.y), max.y.max(from.y));
            let columns = vec![(min.x.min(from.x), max.x.max(from.x)); (bottom - top + 1) as usize];
            let bounds = ViewBounds { top, bottom, columns: &columns, cone: None };
            self.shadowcast(from, &bounds, &mut Vec::new(), |y, first, last| {
                if (min.y..=max.y).contains(&y) {
                    seen.extend((first.max(min.x)..=last.min(max.x)).map(|x| Cell::new(x, y)));
                }
            });
        }
        seen
    }
}

/// The slopes that lie within a run's columns at the far edge of the row at `depth`.
#[inline]
fn slopes_through((first, last): (i32, i32), viewer: i32, depth: i64) -> (i64, i64) {
    let per_half_cell = ODD_RECIPROCALS[depth as usize];
    let (left, right) = (i64::from(2 * (first - viewer) - 1), i64::from(2 * (last - viewer) + 1));
    (left * per_half_cell - SLOPE_EPSILON, right * per_half_cell + SLOPE_EPSILON)
}
