//! Marks the cells under a layer's tiles or values, or under its tiles' collision shapes.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use watchkeep::Cell;

use super::{Marker, Marks};
use crate::import::drawing::{Layer, Patch, filled_cells};
use crate::import::error::Outcome;
use crate::import::raster::Coverage;
use crate::import::tiles::{ID_BITS, TileKind};

impl Marker<'_> {
    /// Marks the cells of a layer that hold certain ids. A tile counts for its own cell alone.
    pub(super) fn mark_cells(
        &mut self,
        marks: &mut Marks,
        layer: &Layer,
        patches: &[Patch],
        is_meant: impl Fn(u32) -> bool,
    ) {
        let (drawing, mut has_marked, mut overhangs) = (self.drawing, false, false);
        let frame = self.frames.of(layer.map);
        let holds_tiles = std::ptr::eq(patches, layer.tiles());
        // Isometric tiles stand up from their cells, and their pictures have margins.
        let room = match drawing.projection.size_on_screen(drawing.step_of(layer)) {
            [width, _] if drawing.projection.is_isometric() => [1.5 * width, f64::MAX],
            cell => cell,
        };
        let mut last = None;
        for (cell, stored) in filled_cells(patches) {
            // Runs of one tile are common, and looking a tile up is slow.
            if last.is_none_or(|(known, _)| known != stored) {
                let id = if holds_tiles { stored & ID_BITS } else { stored };
                let is_wanted = is_meant(id);
                overhangs |= is_wanted
                    && holds_tiles
                    && drawing.tile(layer, id).is_some_and(|it| it.overhangs(room));
                last = Some((stored, is_wanted));
            }
            if last == Some((stored, true)) {
                let cells = frame.under(drawing, layer, cell);
                if marks.fill(frame, cells.clone()) == 0 {
                    self.list_outside(layer, cells.map(|range| range.start));
                }
                has_marked = true;
            }
        }
        if overhangs {
            self.note(format!(
                "Some tiles of layer \"{}\" are larger than a cell or drawn beside it. Each marks only its anchor, the cell that it was placed on.",
                layer.name
            ));
        }
        if has_marked {
            self.note_offset(marks, layer);
        }
    }

    pub(super) fn mark_shapes(&mut self, marks: &mut Marks) -> Outcome<()> {
        let (drawing, coverage) = (self.drawing, marks.coverage(Coverage::Nearest));
        // By the tile's tilesets, id and flips. Only Tiled has shapes, and all of its layers have one grid.
        let mut footprints = BTreeMap::new();
        let has_shapes = |kind: &&TileKind| !kind.shapes.is_empty();
        let is_worth_looking = drawing.tile_kinds().any(|kind| has_shapes(&kind));
        for layer in drawing.layers.iter().filter(|_| is_worth_looking) {
            let (frame, mut has_marked) = (self.frames.of(layer.map), false);
            for (cell, stored) in filled_cells(layer.tiles()) {
                let Some(kind) = drawing.tile(layer, stored & ID_BITS).filter(has_shapes) else {
                    continue;
                };
                let spans = match footprints.entry((layer.tileset, stored)) {
                    Entry::Occupied(known) => known.into_mut(),
                    Entry::Vacant(new) => {
                        new.insert(self.rasterizer.footprint(frame, (kind, stored), coverage)?)
                    }
                };
                let [x, y] = frame.under(drawing, layer, cell).map(|range| range.start);
                let fill = |(row, columns): &(i64, Range<i64>)| {
                    marks.fill(frame, [x + columns.start..x + columns.end, y + row..y + row + 1])
                };
                let count: usize = spans.iter().map(fill).sum();
                self.rasterizer.spend(count + spans.len())?;
                if count == 0 && !spans.is_empty() {
                    self.list_outside(layer, [x, y]);
                }
                has_marked = true;
            }
            if has_marked {
                self.note_offset(marks, layer);
            }
        }
        self.mark_tile_objects(marks, coverage)
    }

    fn list_outside(&mut self, layer: &Layer, cell: [i64; 2]) {
        let [x, y] = cell.map(|at| at.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        let at = self.frames.of(layer.map).location(Cell::new(x, y));
        self.left_out.add(&layer.name, "it is outside the level", at).is_terrain = true;
    }

    /// For a layer that has marked something.
    fn note_offset(&mut self, marks: &mut Marks, layer: &Layer) {
        marks.has_layers = true;
        let frame = self.frames.of(layer.map);
        let [x, y] = (frame.projection.to_screen(frame.remainder(layer.offset)))
            .map(|part| (part * 100.0).round() / 100.0);
        if [x, y] != [0.0; 2] {
            // Adding zero turns -0 into 0.
            self.note(format!(
                "The offset of layer \"{}\" was rounded to whole cells, with a remainder of ({}, {}) pixels.",
                layer.name,
                x + 0.0,
                y + 0.0
            ));
        }
    }

    fn note(&mut self, note: String) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}
