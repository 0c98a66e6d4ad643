//! The level's grid, laid over the editor's pixels.

use std::collections::BTreeSet;
use std::ops::Range;

use watchkeep::{Cell, Grid, Vec2};

use super::drawing::{Drawing, Lattice, Layer, LayerKind, whole_cells};
use super::error::{Outcome, refuse};
use super::outline::Pixel;
use super::placement::Placement;
use super::projection::Projection;
use super::rule::{Rule, Test};

/// No cell is counted farther from the level than this, so sums of them cannot overflow.
const FARTHEST: f64 = 1e15;

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub lattice: Lattice,
    /// How many cells each of the editor's tiles has each way, if they are subdivided.
    pub subdivision: Option<u32>,
    pub projection: Projection,
}

impl Frame {
    /// That of the finest layer which the rules name.
    pub fn for_rules<'a>(
        drawing: &Drawing,
        rules: impl Iterator<Item = &'a Rule>,
        subdivision: Option<u32>,
    ) -> Outcome<Self> {
        let names = rules.filter_map(|Rule(test)| match test {
            Test::Layer(name, _) | Test::IntGrid(name, _) => Some(name),
            _ => None,
        });
        let lattices = names
            .flat_map(|name| drawing.layers_named(name))
            .filter_map(|index| drawing.layers[index].lattice);
        let Lattice { step, corner, size } =
            lattices.min_by(|a, b| a.step[0].total_cmp(&b.step[0])).unwrap_or(drawing.lattice);
        require_size(size)?;
        let parts = subdivision.unwrap_or(1);
        let size = size.map(|side| side * i64::from(parts));
        require_size(size).map_err(|error| error.within(format_args!("subdivided by {parts}")))?;
        let step = step.map(|side| side / f64::from(parts));
        Ok(Self {
            lattice: Lattice { step, corner, size },
            subdivision,
            projection: drawing.projection,
        })
    }

    pub fn width(self) -> usize {
        self.lattice.size[0] as usize
    }

    pub fn area(self) -> usize {
        self.width() * self.lattice.size[1] as usize
    }

    /// The cell at that index in reading order.
    pub fn cell(self, index: usize) -> Cell {
        Cell::new((index % self.width()) as i32, (index / self.width()) as i32)
    }

    pub fn cells_a_tile(self) -> f64 {
        self.subdivision.unwrap_or(1).into()
    }

    /// The size of a cell before any subdivision.
    pub fn tile_size(self) -> Pixel {
        self.lattice.step.map(|side| side * self.cells_a_tile())
    }

    /// A pixel's distance from the level's left or top edge, in cells.
    pub fn to_cells(self, axis: usize, pixel: f64) -> f64 {
        ((pixel - self.lattice.corner[axis]) / self.lattice.step[axis]).clamp(-FARTHEST, FARTHEST)
    }

    pub fn cell_at(self, pixel: Pixel) -> Cell {
        let [x, y] = [0, 1].map(|axis| self.to_cells(axis, pixel[axis]).floor() as i32);
        Cell::new(x, y)
    }

    /// In cells, with their fractions.
    pub fn position_of(self, pixel: Pixel) -> Vec2 {
        Vec2::new(self.to_cells(0, pixel[0]) as f32, self.to_cells(1, pixel[1]) as f32)
    }

    /// The cell that would hold the pixel with no subdivision.
    pub fn tile_at(self, pixel: Pixel) -> Cell {
        let (Cell { x, y }, parts) = (self.cell_at(pixel), self.cells_a_tile() as i32);
        Cell::new(x.div_euclid(parts), y.div_euclid(parts))
    }

    pub fn center(self, axis: usize, cell: i64) -> f64 {
        self.lattice.corner[axis] + (cell as f64 + 0.5) * self.lattice.step[axis]
    }

    /// The columns or rows whose centres lie in the range. They may be outside the level.
    pub fn centers_in(self, axis: usize, pixels: Range<f64>) -> Range<i64> {
        let first_from = |pixel| whole_cells(self.to_cells(axis, pixel), 1.0) as i64;
        first_from(pixels.start)..first_from(pixels.end)
    }

    /// Likewise, but a range that holds no centre gets the column or row that its middle is in.
    pub fn nearest_to(self, axis: usize, pixels: Range<f64>) -> Range<i64> {
        let middle = self.to_cells(axis, pixels.start.midpoint(pixels.end)).floor() as i64;
        let cells = self.centers_in(axis, pixels);
        if cells.is_empty() { middle..middle + 1 } else { cells }
    }

    /// The part of some columns or rows that is in the level.
    pub fn clip(self, axis: usize, cells: Range<i64>) -> Range<i64> {
        let size = self.lattice.size[axis];
        cells.start.clamp(0, size)..cells.end.clamp(0, size)
    }

    /// The columns and the rows that one cell of a layer lies on.
    pub fn under(self, drawing: &Drawing, layer: &Layer, cell: [i64; 2]) -> [Range<i64>; 2] {
        let step = drawing.step_of(layer);
        [0, 1].map(|axis| {
            let edge = |cell: i64| layer.offset[axis] + cell as f64 * step[axis];
            self.nearest_to(axis, edge(cell[axis])..edge(cell[axis] + 1))
        })
    }

    /// What is left of an offset after the nearest whole number of cells.
    pub fn remainder(self, offset: Pixel) -> Pixel {
        let step = self.lattice.step;
        [0, 1].map(|axis| offset[axis] - whole_cells(offset[axis], step[axis]) * step[axis])
    }

    /// A Tiled tile layer's offset is rounded to whole cells. Objects with the same offset, such as
    /// those in its group, are moved with it, so that they keep their places among its walls.
    pub fn align_objects(self, drawing: &mut Drawing) {
        let is_rounded = |layer: &&Layer| layer.kind == LayerKind::Tiles && layer.lattice.is_none();
        let key = |layer: &Layer| layer.offset.map(f64::to_bits);
        let offsets = BTreeSet::from_iter(drawing.layers.iter().filter(is_rounded).map(key));
        for thing in &mut drawing.things {
            let layer = &drawing.layers[thing.layer];
            if offsets.contains(&key(layer)) {
                let remainder = self.remainder(layer.offset);
                for point in [&mut thing.anchor, &mut thing.outline.pivot] {
                    *point = [0, 1].map(|axis| point[axis] - remainder[axis]);
                }
            }
        }
    }

    pub fn placement(self, drawing: &Drawing) -> Placement {
        let from_origin = self.projection.to_screen(self.lattice.corner);
        let corner = [0, 1].map(|axis| drawing.screen_origin[axis] + from_origin[axis]);
        let vector = |[x, y]: Pixel| Vec2::new(x as f32, y as f32);
        Placement {
            origin: drawing.origin,
            cell_size: vector(self.projection.size_on_screen(self.lattice.step)),
            corner: vector(corner),
            world_offset: vector(drawing.world_offset),
            subdivision: self.subdivision.unwrap_or(1),
            isometric_corner: self.projection.is_isometric().then(|| vector(self.lattice.corner)),
            top: None,
        }
    }
}

pub(super) fn require_size([width, height]: [i64; 2]) -> Outcome<()> {
    let most = i64::from(Grid::MAX_SIDE);
    if (1..=most).contains(&width) && (1..=most).contains(&height) {
        return Ok(());
    }
    refuse(format!("it is {width} × {height} cells, and a level has from 1 to {most} each way"))
}
