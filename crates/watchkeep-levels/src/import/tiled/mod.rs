//! Tiled's maps, in XML or JSON.

mod cells;
mod node;
mod objects;
mod tilesets;
mod xml;

use std::rc::Rc;

use serde_json::Value as Tree;
use watchkeep::Cell;

use super::drawing::{Drawing, Lattice, Layer, LayerKind, Patch};
use super::error::{Outcome, refuse};
use super::files::{Document, Files};
use super::marks::require_size;
use super::outline::Pixel;
use node::{flag, list, pair, properties, required, text, whole};
use objects::Objects;

/// In all of a map's layers: six of the largest size.
const MAX_CELLS: usize = 6 << 24;
const MAX_LAYERS: usize = 10_000;
const MAX_OBJECTS: usize = 500_000;
const MAX_TILE_KINDS: usize = 2_000_000;
/// Chunks lie within so many cells of the origin.
const FARTHEST_CHUNK: i64 = 1 << 30;

pub(super) fn read(document: &Document, files: &mut Files<'_>) -> Outcome<Drawing> {
    let map = node::parse(document)?;
    require_a_square_map(&map)?;
    let step =
        [required(&map, "tilewidth")?, required(&map, "tileheight")?].map(|side| side as f64);
    if step[0].min(step[1]) < 1.0 {
        return refuse(format!(
            "its tiles are {} × {} pixels, and must be at least 1 × 1",
            step[0], step[1]
        ));
    }
    let size = if flag(&map, "infinite") {
        None
    } else {
        Some([required(&map, "width")?, required(&map, "height")?])
    };
    size.map(require_size).transpose()?;

    let drawing = Drawing { properties: properties(&map["properties"]), ..Drawing::default() };
    let mut reader = Reader { drawing, objects: Objects::new(&map, files)?, size, cells: 0 };
    reader.number_tiles()?;
    reader.read_layers(&map, &Rc::default(), [0.0; 2])?;
    let mut drawing = reader.drawing;

    let (origin, size) =
        size.map_or_else(|| box_round_chunks(&drawing), |size| Ok(([0; 2], size)))?;
    for patch in drawing.layers.iter_mut().flat_map(|layer| &mut layer.patches) {
        patch.corner = [0, 1].map(|axis| patch.corner[axis] - origin[axis]);
    }
    drawing.lattice =
        Lattice { step, corner: [0, 1].map(|axis| origin[axis] as f64 * step[axis]), size };
    drawing.origin = Cell::new(origin[0] as i32, origin[1] as i32);
    Ok(drawing)
}

fn require_a_square_map(map: &Tree) -> Outcome<()> {
    match (text(map, "type"), text(map, "orientation")) {
        (kind @ ("tileset" | "template" | "world"), _) => {
            refuse(format!("this is a Tiled {kind}; import a map that it goes with"))
        }
        (kind, _)
            if !matches!(kind, "" | "map")
                || (map["tilewidth"].is_null() && map["layers"].is_null()) =>
        {
            refuse("this is neither a Tiled map nor an LDtk project")
        }
        (_, "" | "orthogonal") => Ok(()),
        (_, "staggered") => {
            refuse("this map is isometric (staggered), and only orthogonal maps can be read")
        }
        (_, other) => refuse(format!("this map is {other}, and only orthogonal maps can be read")),
    }
}

/// Its top left cell, and its size.
fn box_round_chunks(drawing: &Drawing) -> Outcome<([i64; 2], [i64; 2])> {
    let boxes = drawing.layers.iter().flat_map(|layer| &layer.patches).map(
        |Patch { corner, width, ids }| {
            (*corner, [corner[0] + *width as i64, corner[1] + (ids.len() / width) as i64])
        },
    );
    let join = |a: ([i64; 2], [i64; 2]), b: ([i64; 2], [i64; 2])| {
        ([0, 1].map(|axis| a.0[axis].min(b.0[axis])), [0, 1].map(|axis| a.1[axis].max(b.1[axis])))
    };
    match boxes.reduce(join) {
        Some((min, max)) => Ok((min, [max[0] - min[0], max[1] - min[1]])),
        None => refuse("this infinite map has no tiles, and so no size"),
    }
}

struct Reader<'f, 'r> {
    drawing: Drawing,
    objects: Objects<'f, 'r>,
    /// Unless the map is infinite.
    size: Option<[i64; 2]>,
    /// In the layers so far.
    cells: usize,
}

impl Reader<'_, '_> {
    fn number_tiles(&mut self) -> Outcome<()> {
        let numbered = &self.objects.numbered;
        for (place, (first, tileset)) in numbered.iter().enumerate() {
            let next = numbered.get(place + 1).map_or(u32::MAX, |&(next, _)| next);
            self.drawing.tiles.extend(
                tileset
                    .tiles
                    .range(..next - first)
                    .map(|(id, kind)| ((0, first + id), kind.clone())),
            );
            if self.drawing.tiles.len() > MAX_TILE_KINDS {
                return refuse("its tilesets describe more than 2,000,000 tiles");
            }
        }
        Ok(())
    }

    fn read_layers(&mut self, parent: &Tree, groups: &Rc<[Rc<str>]>, offset: Pixel) -> Outcome<()> {
        for node in list(parent, "layers") {
            let name = text(node, "name");
            self.read_layer(node, groups, offset)
                .map_err(|error| error.within(format_args!("layer \"{name}\"")))?;
        }
        Ok(())
    }

    fn read_layer(&mut self, node: &Tree, groups: &Rc<[Rc<str>]>, offset: Pixel) -> Outcome<()> {
        let (name, own) = (text(node, "name").to_owned(), pair(node, ["offsetx", "offsety"])?);
        let (offset, place) = ([offset[0] + own[0], offset[1] + own[1]], self.drawing.layers.len());
        let (kind, patches) = match text(node, "type") {
            "group" => {
                return self.read_layers(
                    node,
                    &groups.iter().cloned().chain([name.into()]).collect(),
                    offset,
                );
            }
            "tilelayer" => (LayerKind::Tiles, self.read_patches(node)?),
            "objectgroup" => {
                for object in list(node, "objects") {
                    let thing = self.objects.read(object, place, offset);
                    self.drawing.things.push(thing.map_err(|error| {
                        error.within(format_args!("object {}", node::id(&object["id"])))
                    })?);
                }
                (LayerKind::Objects, Vec::new())
            }
            _ => return Ok(()),
        };
        if place == MAX_LAYERS || self.drawing.things.len() > MAX_OBJECTS {
            return refuse("a map has at most 10,000 layers and 500,000 objects");
        }
        let (groups, properties) = (groups.clone(), properties(&node["properties"]));
        self.drawing.layers.push(Layer {
            name,
            groups,
            kind,
            properties,
            patches,
            ..Layer::default()
        });
        Ok(())
    }

    fn read_patches(&mut self, layer: &Tree) -> Outcome<Vec<Patch>> {
        // An empty layer of an infinite map has no chunks, and no data either.
        let is_blank = layer["data"].is_null()
            || layer["data"].as_str().is_some_and(|data| data.trim().is_empty());
        let is_chunked = layer["chunks"].is_array() || (self.size.is_none() && is_blank);
        let parts = if is_chunked { list(layer, "chunks") } else { std::slice::from_ref(layer) };
        let read = |part: &Tree| {
            let side = |key, axis: usize| {
                Outcome::Ok(whole(part, key)?.or(self.size.map(|size| size[axis])).unwrap_or(0))
            };
            let (size, corner) = (
                [side("width", 0)?, side("height", 1)?],
                pair(part, ["x", "y"])?.map(|at| at as i64),
            );
            require_size(size)?;
            self.cells += (size[0] * size[1]) as usize;
            if self.cells > MAX_CELLS || corner.iter().any(|at| at.abs() > FARTHEST_CHUNK) {
                return refuse(
                    "a map's layers have at most 100 million cells in all, within a billion of its origin",
                );
            }
            let (encoding, compression, size) = (
                text(layer, "encoding"),
                text(layer, "compression"),
                size.map(|side| side as usize),
            );
            Ok(Patch {
                corner,
                width: size[0],
                ids: cells::decode(&part["data"], encoding, compression, size)?,
            })
        };
        parts.iter().map(read).collect()
    }
}
