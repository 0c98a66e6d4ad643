//! Objects, with what they take from their templates and their tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value as Tree;

use super::classes::Classes;
use super::node::{self, class, form, number, pair, text, whole};
use super::tilesets::{Numbered, Tilesets};
use crate::import::drawing::{Picture, Thing};
use crate::import::error::{Outcome, refuse};
use crate::import::files::{Files, path_of};
use crate::import::outline::{Form, Outline, Pixel};
use crate::import::projection::Projection;
use crate::import::properties::Properties;
use crate::import::tiles::{FLIP_BITS, ID_BITS, TileKind, Tileset};

/// Many objects may share the polygon of one template.
const MAX_CORNERS: usize = 10_000_000;

/// What one object says of itself. The rest comes from its template.
#[derive(Default)]
struct Description {
    class: String,
    name: String,
    size: [Option<f64>; 2],
    degrees: Option<f64>,
    form: Option<Form>,
    /// With its id there, and its flips.
    tile: Option<(Rc<Tileset>, u32, u32)>,
    properties: Properties,
}

pub(super) struct Objects<'f, 'r> {
    pub files: &'f mut Files<'r>,
    classes: &'f Classes,
    tilesets: Tilesets,
    templates: BTreeMap<String, Description>,
    /// Of the map that is being read.
    path: String,
    /// Its tilesets, in order.
    numbered: Vec<Numbered>,
    projection: Projection,
    /// Of the objects so far.
    corners: usize,
}

impl<'f, 'r> Objects<'f, 'r> {
    pub fn new(classes: &'f Classes, files: &'f mut Files<'r>) -> Self {
        let (tilesets, templates, path, numbered, projection, corners) = Default::default();
        Self { files, classes, tilesets, templates, path, numbered, projection, corners }
    }

    /// Loads the tilesets of the map whose objects come next, and gives them in order.
    pub fn begin_map(
        &mut self,
        map: &Tree,
        path: &str,
        projection: Projection,
    ) -> Outcome<&[Numbered]> {
        let numbered = node::list(map, "tilesets")
            .iter()
            .map(|tileset| self.tilesets.load(tileset, path, self.classes, self.files));
        self.numbered = numbered.collect::<Outcome<_>>()?;
        self.numbered.sort_by_key(|&(first, _)| first);
        (self.path, self.projection) = (path.into(), projection);
        Ok(&self.numbered)
    }

    /// `offset` and `of_its_layer` include those of the layer's groups.
    pub fn read(
        &mut self,
        node: &Tree,
        layer: usize,
        offset: Pixel,
        of_its_layer: &Properties,
    ) -> Outcome<Thing> {
        let (classes, projection, blank) = (self.classes, self.projection, Description::default());
        let (own, [x, y]) = (describe(node, &self.numbered, classes)?, pair(node, ["x", "y"])?);
        let template = match text(node, "template") {
            "" => &blank,
            reference => self.template(&path_of(reference, &self.path))?,
        };
        let (tile, no_tile) = (own.tile.as_ref().or(template.tile.as_ref()), TileKind::default());
        let kind = tile.map_or(&no_tile, |(tileset, id, _)| tileset.tile(*id));
        let size = [0, 1].map(|axis| {
            own.size[axis]
                .or(template.size[axis])
                .filter(|&side| side != 0.0)
                .unwrap_or(kind.size[axis])
        });
        let tile_offset = kind.offset_at(size);
        let alignment = match (tile, projection) {
            (None, _) => [0.0; 2],
            (Some(_), Projection::Orthogonal) => kind.alignment.unwrap_or([0.0, 1.0]),
            (Some(_), Projection::Isometric { .. }) => kind.alignment.unwrap_or([0.5, 1.0]),
        };
        let corner = [0, 1].map(|axis| tile_offset[axis] - alignment[axis] * size[axis]);
        let pivot = [x + offset[0], y + offset[1]];
        let drawn = Outline {
            form: own.form.or(template.form.clone()).unwrap_or(Form::Rectangle),
            pivot: [0.0; 2],
            degrees: own.degrees.or(template.degrees).unwrap_or(0.0),
            corner,
            size,
            screen: Projection::Orthogonal,
        };
        let outline = match tile {
            Some(_) => projection.under_picture(pivot, &drawn),
            None => Outline { pivot, screen: projection, ..drawn.clone() },
        };
        let first = |names: [&str; 3]| {
            names
                .into_iter()
                .find(|name| !name.is_empty())
                .unwrap_or("")
                .chars()
                .take(LONGEST_NAME)
                .collect()
        };
        let class: String = first([&own.class, &template.class, &kind.class]);
        // The order is Tiled's. A class of the object's own takes the place of its tile's.
        let of_its_tile = match tile {
            Some((tileset, ..)) if class != kind.class => &tileset.ordinary.properties,
            _ => &kind.properties,
        };
        let properties = (own.properties.inheriting(&template.properties))
            .inheriting(&kind.own_properties)
            .inheriting(&classes.defaults(&class, "object"))
            .inheriting(of_its_tile)
            .inheriting(of_its_layer);
        let picture = |(tileset, id, flips): &(Rc<Tileset>, u32, u32)| Picture {
            kind: tileset.tile(*id).clone(),
            flips: *flips,
            outline: drawn,
        };
        let thing = Thing {
            id: node.get("id").map(node::id).unwrap_or_default(),
            class,
            name: first([&own.name, &template.name, ""]),
            map: 0,
            layer,
            anchor: outline.anchor(),
            outline,
            tile: tile.map(picture),
            properties,
        };
        self.corners += thing.outline.corner_count();
        if self.corners > MAX_CORNERS {
            return refuse("its objects have more than 10,000,000 corners in all");
        }
        Ok(thing)
    }

    fn template(&mut self, path: &str) -> Outcome<&Description> {
        if !self.templates.contains_key(path) {
            let document = self.files.open("template", path)?;
            let read = node::parse(&document).and_then(|tree| {
                let tileset = tree
                    .get("tileset")
                    .map(|tileset| self.tilesets.load(tileset, path, self.classes, self.files));
                match tree.get("object") {
                    Some(object) => describe(object, tileset.transpose()?.as_slice(), self.classes),
                    None => refuse("this is no template, since it holds no object"),
                }
            });
            self.templates.insert(path.into(), read.map_err(|error| error.in_file(path))?);
        }
        Ok(&self.templates[path])
    }
}

/// Each object has a copy of its template's names, so they are cut short.
const LONGEST_NAME: usize = 256;

fn describe(node: &Tree, tilesets: &[Numbered], classes: &Classes) -> Outcome<Description> {
    let stored = whole(node, "gid")?.unwrap_or(0) as u32;
    let tile = Some(stored & ID_BITS).filter(|&id| id != 0).and_then(|id| {
        let (first, tileset) =
            tilesets[..tilesets.partition_point(|&(first, _)| first <= id)].last()?;
        Some((tileset.clone(), id - first, stored & FLIP_BITS))
    });
    Ok(Description {
        class: class(node).into(),
        name: text(node, "name").into(),
        size: [number(node, "width")?, number(node, "height")?],
        degrees: number(node, "rotation")?,
        properties: classes.properties(&node["properties"])?,
        form: form(node)?,
        tile,
    })
}
