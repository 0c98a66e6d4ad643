//! What a tileset says about its tiles, and where a tile's collision shapes lie once it is drawn.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::outline::{Outline, Pixel};
use super::properties::Properties;

/// The bits of a stored tile that hold its id. The others are flags.
pub(super) const ID_BITS: u32 = 0x0fff_ffff;
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;
pub(super) const FLIP_BITS: u32 = FLIPPED_ACROSS | FLIPPED_DOWN | FLIPPED_DIAGONALLY;

#[derive(Default)]
pub(super) struct Tileset {
    /// The tiles that the file says something about, by their ids within the tileset.
    pub described: BTreeMap<u32, Rc<TileKind>>,
    /// Stands for each of the others.
    pub ordinary: Rc<TileKind>,
}

impl Tileset {
    pub fn tile(&self, id: u32) -> &Rc<TileKind> {
        self.described.get(&id).unwrap_or(&self.ordinary)
    }
}

#[derive(Clone, Default)]
pub(super) struct TileKind {
    pub class: String,
    /// Those set on the tile itself.
    pub own_properties: Properties,
    /// Those, and then the ones that its class and its tileset give it.
    pub properties: Properties,
    /// Its collision shapes, from the top left corner of its image.
    pub shapes: Vec<Outline>,
    /// The size of its image, or zero if the file does not say.
    pub size: Pixel,
    /// How far from its position it is drawn, before any scaling.
    pub offset: Pixel,
    /// Whether a tile layer scales it to the size of a cell.
    pub is_fitted_to_grid: bool,
    /// Whether it is scaled equally both ways, and centred.
    pub keeps_aspect: bool,
    /// Where a tile object's position lies in its image, from 0 to 1 each way, if its tileset says.
    pub alignment: Option<Pixel>,
}

impl TileKind {
    pub fn classes(&self) -> [&str; 2] {
        [&self.class, self.properties.kind()]
    }

    /// Its size in a tile layer whose cells have that size.
    pub fn size_in_layer(&self, cell: Pixel) -> Pixel {
        if self.is_fitted_to_grid || self.size.contains(&0.0) { cell } else { self.size }
    }

    /// Whether a tile layer draws it larger than its cell, or mostly outside it.
    pub fn overhangs(&self, cell: Pixel) -> bool {
        let size = self.size_in_layer(cell);
        let offset = self.offset_at(size);
        (0..2).any(|axis| size[axis] > cell[axis] || offset[axis].abs() > cell[axis] / 2.0)
    }

    /// Its offset when it is drawn at that size.
    pub fn offset_at(&self, size: Pixel) -> Pixel {
        let scale = self.scale_at(size);
        [0, 1].map(|axis| self.offset[axis] * scale[axis])
    }

    /// Its shapes when it is drawn at that size with those flags. `place` takes each point from the
    /// top left corner of that box to where it belongs.
    pub fn shapes_at(
        &self,
        size: Pixel,
        flags: u32,
        place: impl Fn(Pixel) -> Pixel,
    ) -> Vec<Outline> {
        let scale = self.scale_at(size);
        let image = if self.size.contains(&0.0) { size } else { self.size };
        let draw = |point: Pixel| {
            let [mut x, mut y] = [0, 1].map(|axis| (point[axis] - image[axis] / 2.0) * scale[axis]);
            let mut middle = size.map(|side| side / 2.0);
            if flags & FLIPPED_DIAGONALLY != 0 {
                // Its width and height change places, and its bottom left corner stays.
                (x, y, middle) = (y, x, [middle[1], size[1] - middle[0]]);
            }
            let sign = |flag| if flags & flag == 0 { 1.0 } else { -1.0 };
            place([middle[0] + x * sign(FLIPPED_ACROSS), middle[1] + y * sign(FLIPPED_DOWN)])
        };
        self.shapes.iter().map(|shape| shape.transformed(draw)).collect()
    }

    fn scale_at(&self, size: Pixel) -> Pixel {
        let scale = [0, 1].map(|axis| size[axis] / self.size[axis]);
        match () {
            _ if self.size.contains(&0.0) => [1.0; 2],
            _ if self.keeps_aspect => [scale[0].min(scale[1]); 2],
            _ => scale,
        }
    }
}
