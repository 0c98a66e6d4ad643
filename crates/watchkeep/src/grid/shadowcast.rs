//! Shadowcasting over rows of bits, exact for square walls.
//!
//! The rows above and below the viewer are scanned outward. A beam is a range of slopes, x over
//! depth, that nothing has blocked yet; each run of clear cells that it enters narrows it.

use super::Grid;
use super::cone::Cone;
use crate::math::Cell;

/// Slopes are fixed point, with this many bits of fraction.
pub(super) const SLOPE_BITS: u32 = 48;

/// Beams are widened by this, so that a ray which touches a corner passes despite rounding. It is
/// twice the worst rounding error, and far less than the gap between any two slopes in a grid.
pub(super) const SLACK: i64 = 1 << 14;

/// The slope 1 / n for each odd n, at n / 2.
static ODD_RECIPROCALS: [i64; Grid::MAX_SIDE as usize + 1] = {
    let mut table = [0; Grid::MAX_SIDE as usize + 1];
    let mut index = 0;
    while index < table.len() {
        table[index] = (1 << SLOPE_BITS) / (2 * index as i64 + 1);
        index += 1;
    }
    table
};

/// The part of the grid to look at. It holds the viewer.
pub(super) struct Reach<'a> {
    pub top: i32,
    pub bottom: i32,
    /// The first and last column at each depth. They never spread as the depth grows.
    pub columns: &'a [(i32, i32)],
    pub cone: Option<Cone>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    /// The row that it enters next, counted from the viewer's.
    depth: i32,
    low: i64,
    high: i64,
    /// The run that it leaves.
    run: (i32, i32),
}

impl Grid {
    /// Reports what a viewer on a clear cell sees, as a row with a first and a last column.
    /// Reports overlap only in a cone wider than 180°.
    #[inline]
    pub(super) fn cast(
        &self,
        from: Cell,
        reach: &Reach<'_>,
        beams: &mut Vec<Beam>,
        mut report: impl FnMut(i32, i32, i32),
    ) {
        let (row, (left, right)) = (self.clear.row(from.y), reach.columns[0]);
        let run = (row.run_start(from.x, left), row.run_end(from.x, right));
        let or_viewer = |x, side| match reach.cone {
            Some(cone) if !cone.contains(side, 0) => from.x,
            _ => x,
        };
        report(from.y, or_viewer(run.0, -1), or_viewer(run.1, 1));

        let (open_low, open_high) = slopes_through(run, from.x, 0);
        for (sign, last_depth) in [(-1, from.y - reach.top), (1, reach.bottom - from.y)] {
            let all_round = [Some((i64::MIN, i64::MAX)), None];
            let arcs = reach.cone.map_or(all_round, |cone| cone.slopes(sign));
            for (low, high) in arcs.into_iter().flatten() {
                beams.push(Beam {
                    depth: 1,
                    low: low.max(open_low),
                    high: high.min(open_high),
                    run,
                });
            }
            while let Some(mut beam) = beams.pop() {
                while beam.depth <= last_depth && beam.low <= beam.high {
                    let (y, columns) =
                        (from.y + sign * beam.depth, reach.columns[beam.depth as usize]);
                    let Some(next) = self.cross_row(beam, from.x, y, columns, beams, &mut report)
                    else {
                        break;
                    };
                    beam = next;
                }
            }
        }
    }

    /// Gives the last of the beams that leave the row, and sets the others aside.
    #[inline]
    fn cross_row(
        &self,
        beam: Beam,
        viewer: i32,
        y: i32,
        (left, right): (i32, i32),
        aside: &mut Vec<Beam>,
        report: &mut impl FnMut(i32, i32, i32),
    ) -> Option<Beam> {
        let (row, depth) = (self.clear.row(y), i64::from(beam.depth));
        let entered = |slope: i64| {
            viewer + ((slope * (2 * depth - 1) + (1 << SLOPE_BITS)) >> (SLOPE_BITS + 1)) as i32
        };
        // Runs that meet only at a corner have a wall on both sides of it, so a run must share a
        // column with the last one.
        let first = entered(beam.low).max(beam.run.0).max(left);
        let last = entered(beam.high).min(beam.run.1).min(right);
        let (mut x, mut leaving) = (row.next(true, first, last), None);
        while x <= last {
            let run = (row.run_start(x, left), row.run_end(x, right));
            let (near, far) =
                (slopes_through(run, viewer, depth - 1), slopes_through(run, viewer, depth));
            let (low, high) = (beam.low.max(near.0), beam.high.min(near.1));
            let lit_from = run.0.max(viewer - ((-low * depth) >> SLOPE_BITS) as i32);
            let lit_to = run.1.min(viewer + ((high * depth) >> SLOPE_BITS) as i32);
            if lit_from <= lit_to {
                report(y, lit_from, lit_to);
            }
            let next =
                Beam { depth: beam.depth + 1, low: low.max(far.0), high: high.min(far.1), run };
            if let Some(earlier) = leaving.replace(next) {
                aside.push(earlier);
            }
            x = row.next(true, run.1 + 2, last);
        }
        leaving
    }

    /// The clear cells from `min` to `max` that have a line of sight to `from`, each once.
    pub(crate) fn visible_cells(&self, from: Cell, min: Cell, max: Cell) -> Vec<Cell> {
        let min = Cell::new(min.x.max(0), min.y.max(0));
        let max = Cell::new(max.x.min(self.width as i32 - 1), max.y.min(self.height as i32 - 1));
        let mut seen = Vec::new();
        if self.clear.get(from) && min.x <= max.x && min.y <= max.y {
            let (top, bottom) = (min.y.min(from.y), max.y.max(from.y));
            let columns = vec![(min.x.min(from.x), max.x.max(from.x)); (bottom - top + 1) as usize];
            let reach = Reach { top, bottom, columns: &columns, cone: None };
            self.cast(from, &reach, &mut Vec::new(), |y, first, last| {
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
    (left * per_half_cell - SLACK, right * per_half_cell + SLACK)
}
