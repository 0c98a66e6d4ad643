//! What tilesets say of their tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value as Tree;

use super::classes::Classes;
use super::node::{self, class, form, list, number, pair, required, text};
use crate::import::error::{Outcome, refuse};
use crate::import::files::{Files, path_of};
use crate::import::outline::{Form, Outline, Pixel};
use crate::import::projection::Projection;
use crate::import::tiles::{TileKind, Tileset};

/// A tileset, with the global id of its first tile.
pub(super) type Numbered = (u32, Rc<Tileset>);

/// The files that have been read.
#[derive(Default)]
pub(super) struct Tilesets(BTreeMap<String, Rc<Tileset>>);

impl Tilesets {
    /// For a tileset in the file at `from`, or a reference there to one.
    pub fn load(
        &mut self,
        node: &Tree,
        from: &str,
        classes: &Classes,
        files: &mut Files<'_>,
    ) -> Outcome<Numbered> {
        let first = node::whole(node, "firstgid")?.unwrap_or(1).clamp(0, u32::MAX.into()) as u32;
        let source = text(node, "source");
        // Those that are built into Tiled, for its automapping, are in no file.
        if source.is_empty() || source.starts_with(":/") || source.starts_with("qrc:") {
            let tileset = read(node, classes).map_err(|error| {
                error.within(format_args!("tileset \"{}\"", text(node, "name")))
            })?;
            return Ok((first, Rc::new(tileset)));
        }
        let path = path_of(source, from);
        if !self.0.contains_key(&path) {
            let document = files.open("tileset", &path)?;
            let tileset = node::parse(&document)
                .and_then(|tree| read(&tree, classes))
                .map_err(|error| error.in_file(&path))?;
            self.0.insert(path.clone(), Rc::new(tileset));
        }
        Ok((first, self.0[&path].clone()))
    }
}

fn read(node: &Tree, classes: &Classes) -> Outcome<Tileset> {
    if !matches!(text(node, "type"), "" | "tileset") {
        return refuse(format!("this is a {}, and not a tileset", text(node, "type")));
    }
    let alignment = text(node, "objectalignment");
    let share = |low: &str, high: &str| {
        0.5 + 0.5 * (f64::from(alignment.contains(high)) - f64::from(alignment.contains(low)))
    };
    let grid = pair(&node["grid"], ["width", "height"])?;
    let is_isometric = text(&node["grid"], "orientation") == "isometric";
    if is_isometric && grid[0].min(grid[1]) < 1.0 {
        return refuse("its isometric grid must be at least 1 × 1 pixels");
    }
    let ordinary = TileKind {
        properties: classes.with_defaults(node, "tileset")?,
        size: pair(node, ["tilewidth", "tileheight"])?,
        offset: pair(&node["tileoffset"], ["x", "y"])?,
        is_fitted_to_grid: text(node, "tilerendersize") == "grid",
        keeps_aspect: text(node, "fillmode") == "preserve-aspect-fit",
        alignment: (!matches!(alignment, "" | "unspecified"))
            .then(|| [share("left", "right"), share("top", "bottom")]),
        ..TileKind::default()
    };
    let kind_of = |tile: &Tree, its_properties: &Tree| {
        let own_properties = classes.properties(its_properties)?;
        let of_its_class = classes.defaults(class(tile), "tile");
        // A tile may be a part of its image.
        let sizes = [pair(tile, ["width", "height"])?, pair(tile, ["imagewidth", "imageheight"])?];
        let size = sizes.into_iter().find(|size| !size.contains(&0.0)).unwrap_or(ordinary.size);
        let in_image = |shape| if is_isometric { projected(shape, grid, size) } else { shape };
        Outcome::Ok(Rc::new(TileKind {
            class: class(tile).into(),
            properties: (own_properties.clone().inheriting(&of_its_class))
                .inheriting(&ordinary.properties),
            own_properties,
            shapes: list(&tile["objectgroup"], "objects")
                .iter()
                .map(|object| shape(object).map(in_image))
                .collect::<Outcome<_>>()?,
            size,
            ..ordinary.clone()
        }))
    };
    let mut described = BTreeMap::new();
    for tile in list(node, "tiles") {
        described.insert(required(tile, "id")? as u32, kind_of(tile, &tile["properties"])?);
    }
    // Before 1.2 JSON had two tables, both by the tiles' ids.
    let tabled =
        ["tiles", "tileproperties"].into_iter().filter_map(|key| node[key].as_object()).flatten();
    for (key, id) in tabled.filter_map(|(key, _)| Some((key, key.parse().ok()?))) {
        described.insert(id, kind_of(&node["tiles"][key], &node["tileproperties"][key])?);
    }
    Ok(Tileset { described, ordinary: Rc::new(ordinary) })
}

/// An isometric tileset's shapes are on the ground of one diamond of its `grid`, which lies in the
/// bottom left of the image.
fn projected(shape: Outline, grid: Pixel, image: Pixel) -> Outline {
    let projection = Projection::isometric(grid);
    let top = if image[1] == 0.0 { 0.0 } else { image[1] - grid[1] };
    Outline { screen: projection, ..shape }.transformed(|point| {
        let [x, y] = projection.to_screen(point);
        [x + grid[0] / 2.0, y + top]
    })
}

fn shape(object: &Tree) -> Outcome<Outline> {
    Ok(Outline {
        form: form(object)?.unwrap_or(Form::Rectangle),
        degrees: number(object, "rotation")?.unwrap_or(0.0),
        ..Outline::rectangle(pair(object, ["x", "y"])?, pair(object, ["width", "height"])?)
    })
}
