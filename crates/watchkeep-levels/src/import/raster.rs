//! Finds the cells that a shape lies on.

use std::ops::Range;

use watchkeep::{Cell, Collider, Grid, Vec2};

use super::drawing::Lattice;
use super::error::{ImportError, Outcome, refuse};
use super::frame::Frame;
use super::outline::{Outline, Pixel, bounds};
use super::tiles::TileKind;

/// Cells that shapes cover and edges that are tested, in all. It takes a few seconds.
const MAX_WORK: usize = 1_000_000_000;
/// The work that keeping a [`Span`] counts as, which bounds their memory.
const WORK_A_SPAN: usize = 256;
/// In cells. An edge this near to a cell's side lies on it.
const TOLERANCE: f64 = 1e-6;

/// Is called with a column and a row of the frame, perhaps more than once with the same.
pub(super) type Visit<'a> = &'a mut dyn FnMut(i64, i64);

/// A row, and some columns of it.
pub(super) type Span = (i64, Range<i64>);

/// Which cells count as a shape's.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coverage {
    /// Those whose centres are inside it.
    Centers,
    /// Those and, where it is too thin to hold a centre, the nearest ones.
    Nearest,
    /// All that it passes through.
    Touched,
}

#[derive(Default)]
pub(super) struct Rasterizer {
    work: usize,
}

impl Rasterizer {
    /// Gives whether there were any cells.
    pub fn fill(
        &mut self,
        frame: Frame,
        outline: &Outline,
        coverage: Coverage,
        visit: Visit<'_>,
    ) -> Outcome<bool> {
        let limits = match coverage {
            Coverage::Centers => return self.centers(frame, outline, visit),
            Coverage::Touched if outline.is_point() => return Ok(false),
            Coverage::Touched => frame.lattice.size.map(|side| 0..side),
            Coverage::Nearest => {
                if self.centers(frame, outline, visit)? && self.thin_part(frame, outline)?.is_none()
                {
                    return Ok(true);
                }
                let [across, down] = bounds(&outline.points());
                [frame.nearest_to(0, across), frame.nearest_to(1, down)]
            }
        };
        let mut has_cells = false;
        self.touched(frame, outline, &mut |x, y| {
            if limits[0].contains(&x) && limits[1].contains(&y) {
                has_cells = true;
                visit(x, y);
            }
        })?;
        Ok(has_cells)
    }

    /// A cell beside which the shape passes between two centres, so that its cells leave a gap
    /// there. The tip of a corner, which reaches less than half a cell, does not count.
    pub fn thin_part(&mut self, frame: Frame, outline: &Outline) -> Outcome<Option<Cell>> {
        let mut points = outline.points();
        for (along, across) in [(0, 1), (1, 0)] {
            let ([_, extent], margin) = (bounds(&points), frame.lattice.step[across] / 2.0);
            let inner = extent.start + margin..extent.end - margin * (1.0 - TOLERANCE);
            for line in frame.clip(across, frame.centers_in(across, inner)) {
                self.spend(8 * points.len())?;
                let stretches = outline.stretches(&points, frame.center(across, line));
                let is_a_gap = |cells: &Range<i64>| {
                    cells.is_empty() && (1..frame.lattice.size[along]).contains(&cells.start)
                };
                let stretches = stretches.into_iter().filter(|stretch| !stretch.is_empty());
                if let Some(gap) = stretches.map(|it| frame.centers_in(along, it)).find(is_a_gap) {
                    let cell = [gap.start as i32, line as i32];
                    return Ok(Some(Cell::new(cell[along], cell[across])));
                }
            }
            points.iter_mut().for_each(|point| point.reverse());
        }
        Ok(None)
    }

    /// The cells of a tile's collision shapes in a tile layer, counted from the top left of its own.
    pub fn footprint(
        &mut self,
        frame: Frame,
        (kind, flags): (&TileKind, u32),
        coverage: Coverage,
    ) -> Outcome<Vec<Span>> {
        // A frame with the tile in its middle, which reaches as far as any level does.
        let (reach, step) = (i64::from(Grid::MAX_SIDE), frame.lattice.step);
        let corner = step.map(|side| -side * reach as f64);
        let around = Frame { lattice: Lattice { step, corner, size: [2 * reach; 2] }, ..frame };

        let (projection, cell) = (frame.projection, frame.tile_size());
        let on_screen = projection.size_on_screen(cell);
        let size = kind.size_in_layer(on_screen);
        let [across, down] = kind.offset_at(size);
        // Its bottom left corner is that of its cell's box, and a diamond's origin is its top corner.
        let left = if projection.is_isometric() { across - on_screen[0] / 2.0 } else { across };
        let place = |[x, y]: Pixel| projection.to_ground([x + left, y + down + cell[1] - size[1]]);
        let is_one_cell = frame.subdivision.is_none() && !kind.overhangs(on_screen);
        let offset = projection.to_ground([across, down]);

        let mut spans = Vec::<Span>::new();
        for shape in kind.shapes_at(size, flags, place) {
            let known = spans.len();
            let extent = bounds(&shape.points());
            let is_in_its_cell = (0..2).all(|axis| {
                let middle = extent[axis].start.midpoint(extent[axis].end) - offset[axis];
                (0.0..=cell[axis]).contains(&middle)
            });
            let coverage = if is_one_cell && is_in_its_cell {
                spans.push((0, 0..1));
                if projection.is_isometric() {
                    // The corners of its picture reach the centres of four other cells.
                    continue;
                }
                Coverage::Centers
            } else {
                coverage
            };
            self.fill(around, &shape, coverage, &mut |x, y| {
                let (x, y, is_full) = (x - reach, y - reach, spans.len() > MAX_WORK / WORK_A_SPAN);
                match spans.last_mut() {
                    Some((row, columns)) if (*row, columns.end) == (y, x) => columns.end += 1,
                    _ if is_full => {}
                    _ => spans.push((y, x..x + 1)),
                }
            })?;
            self.spend(WORK_A_SPAN * (spans.len() - known))?;
        }
        spans.dedup();
        Ok(spans)
    }

    pub fn spend(&mut self, work: usize) -> Outcome<()> {
        self.work = self.work.saturating_add(work);
        if self.work > MAX_WORK {
            return refuse("its objects and shapes cover more than a billion cells in all");
        }
        Ok(())
    }

    fn centers(&mut self, frame: Frame, outline: &Outline, visit: Visit<'_>) -> Outcome<bool> {
        let (points, mut has_cells) = (outline.points(), false);
        let [_, down] = bounds(&points);
        self.spend(8 * points.len())?;
        for row in frame.clip(1, frame.centers_in(1, down)) {
            let y = frame.center(1, row);
            for stretch in outline.stretches(&points, y) {
                let columns = frame.clip(0, frame.centers_in(0, stretch));
                self.spend(columns.clone().count())?;
                for column in columns.filter(|&x| outline.holds([frame.center(0, x), y])) {
                    has_cells = true;
                    visit(column, row);
                }
            }
            self.spend(8 * points.len())?;
        }
        Ok(has_cells)
    }

    /// The cells that it passes through, as a [`Collider`] counts them.
    fn touched(&mut self, frame: Frame, outline: &Outline, visit: Visit<'_>) -> Outcome<()> {
        let in_cells = |point: Pixel| [0, 1].map(|axis| frame.to_cells(axis, point[axis]));
        let points = Vec::from_iter(outline.boundary().into_iter().map(in_cells));
        // Only the cells round it are searched, and counting from those keeps `f32` exact enough.
        let extent = bounds(&points);
        let [columns, rows] = [0, 1].map(|axis| {
            let [start, end] = [extent[axis].start - 1.0, extent[axis].end + 2.0];
            frame.clip(axis, start as i64..end as i64)
        });
        if columns.is_empty() || rows.is_empty() {
            return Ok(());
        }
        let [width, height] = [&columns, &rows].map(|side| (side.end - side.start) as usize);
        self.spend(width * height / 64 + 8 * points.len() * height)?;
        let (left, top) = (columns.start, rows.start);
        let points = (points.iter())
            .map(|[x, y]| Vec2::new((x - left as f64) as f32, (y - top as f64) as f32));
        let shape =
            if outline.is_closed() { Collider::polygon(points) } else { Collider::line(points) };
        let cells = shape.cells(1.0, (width as u32, height as u32)).map_err(|error| {
            let near = frame.locate(outline.anchor());
            ImportError::new(format!("the shape at {near}, measured in cells: {error}"))
        })?;
        self.spend(cells.len())?;
        cells.iter().for_each(|cell| visit(left + i64::from(cell.x), top + i64::from(cell.y)));
        Ok(())
    }
}
