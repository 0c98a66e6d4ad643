//! Marks the cells under objects, and lists those that are too thin to mark any.

use super::{Marker, Marks, Terrain, is_scenery};
use crate::import::Purpose;
use crate::import::error::Outcome;
use crate::import::outline::bounds;
use crate::import::raster::Coverage;

const TOO_THIN: &str = "it covers no cell's centre; subdivide the cells to keep it";
const PARTLY_THIN: &str =
    "part of it passes between the centres of cells; subdivide the cells to keep all of it";

impl Marker<'_> {
    /// An object with a `purpose` is still placed afterwards, or is listed as being in a wall.
    pub(super) fn mark_thing(
        &mut self,
        marks: &mut Marks,
        index: usize,
        purpose: Option<Purpose>,
    ) -> Outcome<()> {
        let thing = &self.drawing.things[index];
        let (frame, outline) = (self.frames.of(thing.map), &thing.outline);
        let is_terrain_only = matches!(purpose, None | Some(Purpose::Nothing));
        let coverage = match (is_terrain_only || is_scenery(purpose)) && !outline.is_point() {
            true => marks.coverage(Coverage::Centers),
            false => Coverage::Centers,
        };
        let has_cells =
            self.rasterizer.fill(frame, outline, coverage, &mut |x, y| marks.set(frame, x, y))?;
        marks.has_objects = true;
        if let Some(purpose) = purpose {
            let is_only_floor = has_cells && marks.terrain != Terrain::Wall && !purpose.is_a_link();
            self.is_used[index] |= is_terrain_only || is_only_floor;
            return Ok(());
        } else if std::mem::replace(&mut self.is_used[index], true) {
            return Ok(());
        }
        let extent = bounds(&outline.points());
        let is_outside = (0..2).any(|axis| {
            let [start, end] = [extent[axis].start, extent[axis].end];
            let [start, end] = [start, end].map(|pixel| frame.to_cells(axis, pixel));
            start >= frame.lattice.size[axis] as f64 || (end <= 0.0 && start < 0.0)
        });
        let anchor = frame.cell_at(thing.anchor);
        let loss = match coverage {
            Coverage::Touched if has_cells => None,
            _ if has_cells => {
                self.rasterizer.thin_part(frame, outline)?.map(|cell| (PARTLY_THIN, cell))
            }
            _ if is_outside || coverage == Coverage::Touched => {
                Some(("it is outside the level", anchor))
            }
            _ if outline.is_point() => Some(("it is a point, which covers no cell", anchor)),
            _ => Some((TOO_THIN, anchor)),
        };
        if let Some((reason, cell)) = loss {
            self.left_out
                .add(self.drawing.name_of(thing), reason, frame.location(cell))
                .is_terrain = true;
        }
        Ok(())
    }

    /// Marks the collision shapes of the objects that are tiles.
    pub(super) fn mark_tile_objects(
        &mut self,
        marks: &mut Marks,
        coverage: Coverage,
    ) -> Outcome<()> {
        for index in self.things_where(|_, purpose| is_scenery(purpose)) {
            let thing = &self.drawing.things[index];
            let frame = self.frames.of(thing.map);
            for shape in thing.tile_shapes(frame.projection) {
                let has_cells = self
                    .rasterizer
                    .fill(frame, &shape, coverage, &mut |x, y| marks.set(frame, x, y))?;
                self.is_used[index] |= has_cells && self.purposes[index].is_none();
                marks.has_objects = true;
            }
        }
        Ok(())
    }
}
