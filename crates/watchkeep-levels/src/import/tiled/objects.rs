//! Objects, with what they take from their templates and their tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value as Tree;

use super::cells::ID_BITS;
use super::node::{self, class, flag, number, pair, properties, text, whole};
use super::tilesets::{Numbered, Tileset, Tilesets};
use crate::import::drawing::{Properties, Thing};
use crate::import::error::{Outcome, refuse};
use crate::import::files::{Files, path_of};
use crate::import::outline::{Form, Outline, Pixel};

/// What one object says of itself. The rest comes from its template.
#[derive(Default)]
struct Description {
    class: String,
    name: String,
    size: [Option<f64>; 2],
    degrees: Option<f64>,
    form: Option<Form>,
    /// With its id there.
    tile: Option<(Rc<Tileset>, u32)>,
    properties: Properties,
}

pub(super) struct Objects<'f, 'r> {
    files: &'f mut Files<'r>,
    tilesets: Tilesets,
    /// The map's, in order.
    pub numbered: Vec<Numbered>,
    templates: BTreeMap<String, Description>,
}

impl<'f, 'r> Objects<'f, 'r> {
    pub fn new(map: &Tree, files: &'f mut Files<'r>) -> Outcome<Self> {
        let mut tilesets = Tilesets::default();
        let numbered =
            node::list(map, "tilesets").iter().map(|tileset| tilesets.load(tileset, "", files));
        let mut numbered = numbered.collect::<Outcome<Vec<_>>>()?;
        numbered.sort_by_key(|&(first, _)| first);
        Ok(Self { files, tilesets, numbered, templates: BTreeMap::new() })
    }

    /// `offset` is that of its layer and groups.
    pub fn read(&mut self, node: &Tree, layer: usize, offset: Pixel) -> Outcome<Thing> {
        let (own, [x, y], blank) =
            (describe(node, &self.numbered)?, pair(node, ["x", "y"])?, Description::default());
        let template = match text(node, "template") {
            "" => &blank,
            reference => self.template(&path_of(reference, ""))?,
        };
        let tile = own.tile.as_ref().or(template.tile.as_ref());
        let kind = tile.and_then(|(tileset, id)| tileset.tiles.get(id));
        let tile_size = kind
            .and_then(|kind| kind.size)
            .or(tile.map(|(tileset, _)| tileset.tile_size))
            .unwrap_or_default();
        let size = [0, 1].map(|axis| {
            own.size[axis]
                .or(template.size[axis])
                .filter(|&side| side != 0.0)
                .unwrap_or(tile_size[axis])
        });
        let corner = [0, 1].map(|axis| {
            tile.map_or(0.0, |(tileset, _)| tileset.offset[axis] - tileset.pivot[axis] * size[axis])
        });
        let outline = Outline {
            form: own.form.or(template.form.clone()).unwrap_or(Form::Rectangle),
            pivot: [x + offset[0], y + offset[1]],
            degrees: own.degrees.or(template.degrees).unwrap_or(0.0),
            corner,
            size,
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
        Ok(Thing {
            id: node::id(&node["id"]),
            class: first([&own.class, &template.class, kind.map_or("", |kind| &kind.class)]),
            name: first([&own.name, &template.name, ""]),
            layer,
            anchor: outline.anchor(),
            outline,
            properties: [own.properties, template.properties.clone()]
                .into_iter()
                .chain(kind.map(|kind| kind.properties.clone()))
                .collect(),
        })
    }

    fn template(&mut self, path: &str) -> Outcome<&Description> {
        if !self.templates.contains_key(path) {
            let document = self.files.open("template", path)?;
            let read = node::parse(&document).and_then(|tree| {
                let tileset = tree
                    .get("tileset")
                    .map(|tileset| self.tilesets.load(tileset, path, self.files));
                match tree.get("object") {
                    Some(object) => describe(object, tileset.transpose()?.as_slice()),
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

fn describe(node: &Tree, tilesets: &[Numbered]) -> Outcome<Description> {
    let points = |key| {
        node::list(node, key).iter().map(|point| pair(point, ["x", "y"])).collect::<Outcome<_>>()
    };
    let form = match () {
        _ if node["polygon"].is_array() => Some(Form::Polygon(points("polygon")?)),
        _ if node["polyline"].is_array() => Some(Form::Polyline(points("polyline")?)),
        _ if flag(node, "ellipse") => Some(Form::Ellipse),
        _ if flag(node, "capsule") => Some(Form::Capsule),
        _ => flag(node, "point").then_some(Form::Point),
    };
    let tile =
        whole(node, "gid")?.map(|id| id as u32 & ID_BITS).filter(|&id| id != 0).and_then(|id| {
            let (first, tileset) =
                tilesets[..tilesets.partition_point(|&(first, _)| first <= id)].last()?;
            Some((tileset.clone(), id - first))
        });
    Ok(Description {
        class: class(node).into(),
        name: text(node, "name").into(),
        size: [number(node, "width")?, number(node, "height")?],
        degrees: number(node, "rotation")?,
        properties: properties(&node["properties"]),
        form,
        tile,
    })
}
