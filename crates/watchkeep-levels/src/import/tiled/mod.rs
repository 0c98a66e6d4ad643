//! Tiled's maps, in XML or JSON.

mod cells;
mod classes;
mod node;
mod objects;
mod tilesets;
mod xml;

use std::rc::Rc;

use serde_json::Value as Tree;
use watchkeep::Cell;

use super::drawing::{Drawing, Group, Lattice, Layer, LayerKind, Patch, whole_cells};
use super::error::{Outcome, refuse};
use super::files::{Document, Files};
use super::frame::require_size;
use super::outline::Pixel;
use super::projection::Projection;
use super::properties::Properties;
use classes::Classes;
use node::{flag, list, pair, required, text, whole};
use objects::Objects;

/// In all of a map's layers: six of the largest size.
const MAX_CELLS: usize = 6 << 24;
const MAX_LAYERS: usize = 10_000;
const MAX_OBJECTS: usize = 500_000;
/// Chunks lie within so many cells of the origin.
const FARTHEST_CHUNK: i64 = 1 << 30;

/// `project` is the path of the project's file, if there is one.
pub(super) fn read(
    document: &Document,
    project: Option<&str>,
    files: &mut Files<'_>,
) -> Outcome<Drawing> {
    let map = node::parse(document)?;
    require_a_square_grid(&map)?;
    let step =
        [required(&map, "tilewidth")?, required(&map, "tileheight")?].map(|side| side as f64);
    if step[0].min(step[1]) < 1.0 {
        return refuse(format!(
            "its tiles are {} × {} pixels, and must be at least 1 × 1",
            step[0], step[1]
        ));
    }
    let (projection, step) = match text(&map, "orientation") {
        "isometric" => (Projection::isometric(step), [step[1]; 2]),
        _ => (Projection::Orthogonal, step),
    };
    let size = if flag(&map, "infinite") {
        None
    } else {
        Some([required(&map, "width")?, required(&map, "height")?])
    };
    size.map(require_size).transpose()?;

    let mut drawing = Drawing { projection, ..Drawing::default() };
    if projection.is_isometric() {
        // Tiled puts the left corner of the declared rows at x = 0, even if the map is infinite.
        let rows = whole(&map, "height")?.unwrap_or(0) as f64;
        drawing.screen_origin[0] = (rows * required(&map, "tilewidth")? as f64 / 2.0).floor();
    }
    let classes = match project {
        Some(path) => Classes::read(path, files, &mut drawing.notes)?,
        None => Classes::default(),
    };
    drawing.properties = classes.with_defaults(&map, "map")?;
    let objects = Objects::new(&map, projection, &classes, files)?;
    let tilesets = objects.numbered.iter().map(|(first, tileset)| ((0, *first), tileset.clone()));
    drawing.tilesets = tilesets.collect();
    let mut reader = Reader { drawing, classes: &classes, objects, size, cells: 0 };
    reader.read_layers(&map, &Parent::default())?;
    let mut drawing = reader.drawing;

    let (origin, size) =
        size.map_or_else(|| box_round_chunks(&drawing, step), |size| Ok(([0; 2], size)))?;
    drawing.lattice =
        Lattice { step, corner: [0, 1].map(|axis| origin[axis] as f64 * step[axis]), size };
    drawing.origin = Cell::new(origin[0] as i32, origin[1] as i32);
    Ok(drawing)
}

fn require_a_square_grid(map: &Tree) -> Outcome<()> {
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
    drawing: Drawing,
    classes: &'f Classes,
    objects: Objects<'f, 'r>,
    /// Unless the map is infinite.
    size: Option<[i64; 2]>,
    /// In the layers so far.
    cells: usize,
}

impl Reader<'_, '_> {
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
        if index == MAX_LAYERS || self.drawing.things.len() > MAX_OBJECTS {
            return refuse("a map has at most 10,000 layers and 500,000 objects");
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
