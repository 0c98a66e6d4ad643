//! Tiled's maps, in XML or JSON, and its worlds.

mod cells;
mod classes;
mod node;
mod objects;
mod tilesets;
mod world;
mod xml;

use std::rc::Rc;

use serde_json::Value as Tree;
use watchkeep::Cell;

use super::Importer;
use super::drawing::{Drawing, Group, Lattice, Layer, LayerKind, Map, Patch, whole_cells};
use super::error::{Outcome, refuse};
use super::files::{Document, Files};
use super::frame::require_size;
use super::outline::Pixel;
use super::projection::Projection;
use super::properties::Properties;
use classes::Classes;
use node::{flag, list, pair, required, text, whole};
use objects::Objects;

/// In all the layers of a map or a world: six of the largest size.
const MAX_CELLS: usize = 6 << 24;
const MAX_LAYERS: usize = 10_000;
const MAX_OBJECTS: usize = 500_000;
/// Chunks lie within so many cells of the origin.
const FARTHEST_CHUNK: i64 = 1 << 30;

/// A map, or a world of them.
pub(super) fn read(
    document: &Document,
    importer: &Importer,
    files: &mut Files<'_>,
) -> Outcome<Drawing> {
    let tree = node::parse(document)?;
    let is_a_world = world::is_a_world(&tree);
    if !is_a_world {
        if importer.level.is_some() {
            return refuse("a Tiled map is one level, so none can be named");
        }
        require_a_square_grid(&tree)?;
    }
    let mut notes = Vec::new();
    let classes = match &importer.project {
        Some(path) => Classes::read(path, files, &mut notes)?,
        None => Classes::default(),
    };
    let objects = Objects::new(&classes, files);
    let (drawing, size, cells, layers, things) = Default::default();
    let mut reader = Reader { drawing, classes: &classes, objects, size, cells, layers, things };
    let mut drawing = match is_a_world {
        true => world::read(&tree, importer, &mut reader)?,
        false => reader.read_map(&tree, "")?,
    };
    drawing.notes.splice(..0, notes);
    Ok(drawing)
}

fn require_a_square_grid(map: &Tree) -> Outcome<()> {
    match (text(map, "type"), text(map, "orientation")) {
        (kind @ ("tileset" | "template"), _) => {
            refuse(format!("this is a Tiled {kind}; import a map that it goes with"))
        }
        (kind, _)
            if !matches!(kind, "" | "map")
                || (map["tilewidth"].is_null() && map["layers"].is_null()) =>
        {
            refuse("this is neither a Tiled map nor an LDtk project")
        }
        (_, "" | "orthogonal" | "isometric") => Ok(()),
        (_, other) => refuse(format!(
            "this map is {}, and only orthogonal and plain isometric maps can be read",
            if other == "staggered" { "isometric (staggered)" } else { other }
        )),
    }
}

/// Its top left cell, and its size. The chunks are where their layers' offsets put them.
fn box_round_chunks(drawing: &Drawing, step: Pixel) -> Outcome<([i64; 2], [i64; 2])> {
    let boxes = drawing.layers.iter().flat_map(|layer| {
        let shift = [0, 1].map(|axis| whole_cells(layer.offset[axis], step[axis]) as i64);
        layer.patches.iter().map(move |Patch { corner, width, ids }| {
            let [left, top] = [0, 1].map(|axis| corner[axis] + shift[axis]);
            ([left, top], [left + *width as i64, top + (ids.len() / width) as i64])
        })
    });
    let join = |a: ([i64; 2], [i64; 2]), b: ([i64; 2], [i64; 2])| {
        ([0, 1].map(|axis| a.0[axis].min(b.0[axis])), [0, 1].map(|axis| a.1[axis].max(b.1[axis])))
    };
    match boxes.reduce(join) {
        Some((min, _)) if min.iter().any(|at| at.abs() > FARTHEST_CHUNK) => {
            refuse("its layers' offsets put it more than a billion cells from its origin")
        }
        Some((min, max)) => Ok((min, [max[0] - min[0], max[1] - min[1]])),
        None => refuse("this infinite map has no tiles, and so no size"),
    }
}

/// What the groups round a layer hand down to it.
#[derive(Default)]
struct Parent {
    groups: Rc<[Group]>,
    offset: Pixel,
    properties: Properties,
}

struct Reader<'f, 'r> {
    /// Of the map that is being read.
    drawing: Drawing,
    classes: &'f Classes,
    objects: Objects<'f, 'r>,
    /// Unless the map is infinite.
    size: Option<[i64; 2]>,
    /// In the layers of all maps so far.
    cells: usize,
    layers: usize,
    things: usize,
}

impl Reader<'_, '_> {
    /// `path` is that of its file, or is empty for the main file.
    fn read_map(&mut self, map: &Tree, path: &str) -> Outcome<Drawing> {
        require_a_square_grid(map)?;
        let tile @ [width, height] =
            [required(map, "tilewidth")?, required(map, "tileheight")?].map(|side| side as f64);
        if width.min(height) < 1.0 {
            return refuse(format!(
                "its tiles are {width} × {height} pixels, and must be at least 1 × 1"
            ));
        }
        let (projection, step, left) = match text(map, "orientation") {
            "isometric" => {
                // Tiled puts the left corner of the declared rows at 0, even in an infinite map.
                let rows = whole(map, "height")?.unwrap_or(0) as f64;
                (Projection::isometric(tile), [height; 2], (rows * width / 2.0).floor())
            }
            _ => (Projection::Orthogonal, tile, 0.0),
        };
        self.size = match flag(map, "infinite") {
            true => None,
            false => Some([required(map, "width")?, required(map, "height")?]),
        };
        self.size.map(require_size).transpose()?;

        let properties = self.classes.with_defaults(map, "map")?;
        let tilesets = self.objects.begin_map(map, path, projection)?.iter();
        let tilesets = tilesets.map(|(first, tileset)| ((0, *first), tileset.clone())).collect();
        self.drawing = Drawing { projection, properties, tilesets, ..Drawing::default() };
        self.read_layers(map, &Parent::default())?;
        let mut drawing = std::mem::take(&mut self.drawing);

        let (origin, size) = self
            .size
            .map_or_else(|| box_round_chunks(&drawing, step), |size| Ok(([0; 2], size)))?;
        let corner = [0, 1].map(|axis| origin[axis] as f64 * step[axis]);
        drawing.maps.push(Map {
            lattice: Lattice { step, corner, size },
            origin: Cell::new(origin[0] as i32, origin[1] as i32),
            screen_origin: [left, 0.0],
            ..Map::default()
        });
        Ok(drawing)
    }

    fn read_layers(&mut self, node: &Tree, parent: &Parent) -> Outcome<()> {
        for layer in list(node, "layers") {
            let name = text(layer, "name");
            self.read_layer(layer, parent)
                .map_err(|error| error.within(format_args!("layer \"{name}\"")))?;
        }
        Ok(())
    }

    fn read_layer(&mut self, node: &Tree, parent: &Parent) -> Outcome<()> {
        let (name, class) = (text(node, "name"), text(node, "class"));
        let own = self.drawing.projection.to_ground(pair(node, ["offsetx", "offsety"])?);
        let offset = [0, 1].map(|axis| parent.offset[axis] + own[axis]);
        let properties = self.classes.with_defaults(node, "layer")?.inheriting(&parent.properties);
        let properties = self.classes.flattened(&properties)?;
        let index = self.drawing.layers.len();
        let (kind, patches) = match text(node, "type") {
            "group" => {
                let group = Group { name: name.into(), class: class.into() };
                let groups = parent.groups.iter().cloned().chain([group]).collect();
                return self.read_layers(node, &Parent { groups, offset, properties });
            }
            "tilelayer" => (LayerKind::Tiles, self.read_patches(node)?),
            "objectgroup" => {
                self.things += list(node, "objects").len();
                for object in list(node, "objects") {
                    let thing = self.objects.read(object, index, offset, &properties);
                    self.drawing.things.push(thing.map_err(|error| {
                        error.within(format_args!("object {}", node::id(&object["id"])))
                    })?);
                }
                (LayerKind::Objects, Vec::new())
            }
            _ => return Ok(()),
        };
        self.layers += 1;
        if self.layers > MAX_LAYERS || self.things > MAX_OBJECTS {
            return refuse("a map or a world has at most 10,000 layers and 500,000 objects");
        }
        self.drawing.layers.push(Layer {
            name: name.into(),
            class: class.into(),
            groups: parent.groups.clone(),
            kind,
            properties,
            offset,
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
