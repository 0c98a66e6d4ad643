//! What tilesets say of their tiles.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value as Tree;

use super::node::{self, class, list, pair, properties, required, text};
use crate::import::drawing::TileKind;
use crate::import::error::{Outcome, refuse};
use crate::import::files::{Files, path_of};
use crate::import::outline::Pixel;

#[derive(Default)]
pub(super) struct Tileset {
    pub tiles: BTreeMap<u32, Rc<TileKind>>,
    pub tile_size: Pixel,
    /// Where a tile object's position lies in it, from 0 to 1 each way.
    pub pivot: Pixel,
    pub offset: Pixel,
}

/// A tileset, with the global id of its first tile.
pub(super) type Numbered = (u32, Rc<Tileset>);

/// The files that have been read.
#[derive(Default)]
pub(super) struct Tilesets(BTreeMap<String, Rc<Tileset>>);

impl Tilesets {
    /// For a tileset in the file at `from`, or a reference there to one.
    pub fn load(&mut self, node: &Tree, from: &str, files: &mut Files<'_>) -> Outcome<Numbered> {
        let first = node::whole(node, "firstgid")?.unwrap_or(1).clamp(0, u32::MAX.into()) as u32;
        let source = text(node, "source");
        // Those that are built into Tiled, for its automapping, are in no file.
        if source.is_empty() || source.starts_with(":/") || source.starts_with("qrc:") {
            let tileset = read(node).map_err(|error| {
                error.within(format_args!("tileset \"{}\"", text(node, "name")))
            })?;
            return Ok((first, Rc::new(tileset)));
        }
        let path = path_of(source, from);
        if !self.0.contains_key(&path) {
            let document = files.open("tileset", &path)?;
            let tileset = node::parse(&document)
                .and_then(|tree| read(&tree))
                .map_err(|error| error.in_file(&path))?;
            self.0.insert(path.clone(), Rc::new(tileset));
        }
        Ok((first, self.0[&path].clone()))
    }
}

fn read(node: &Tree) -> Outcome<Tileset> {
    if !matches!(text(node, "type"), "" | "tileset") {
        return refuse(format!("this is a {}, and not a tileset", text(node, "type")));
    }
    let mut tiles = BTreeMap::new();
    for tile in list(node, "tiles") {
        tiles.insert(required(tile, "id")? as u32, kind_of(tile, &tile["properties"])?);
    }
    // Before 1.2 JSON had two tables, both by the tiles' ids.
    let tabled =
        ["tiles", "tileproperties"].into_iter().filter_map(|key| node[key].as_object()).flatten();
    for (key, id) in tabled.filter_map(|(key, _)| Some((key, key.parse().ok()?))) {
        tiles.insert(id, kind_of(&node["tiles"][key], &node["tileproperties"][key])?);
    }
    let alignment = text(node, "objectalignment");
    let share = |low: &str, high: &str, otherwise: f64| match alignment {
        "" | "unspecified" => otherwise,
        _ => 0.5 + 0.5 * (f64::from(alignment.contains(high)) - f64::from(alignment.contains(low))),
    };
    Ok(Tileset {
        tiles,
        tile_size: pair(node, ["tilewidth", "tileheight"])?,
        pivot: [share("left", "right", 0.0), share("top", "bottom", 1.0)],
        offset: pair(&node["tileoffset"], ["x", "y"])?,
    })
}

fn kind_of(tile: &Tree, its_properties: &Tree) -> Outcome<Rc<TileKind>> {
    Ok(Rc::new(TileKind {
        class: class(tile).into(),
        properties: properties(its_properties),
        has_shape: !list(&tile["objectgroup"], "objects").is_empty(),
        size: Some(pair(tile, ["imagewidth", "imageheight"])?).filter(|&size| size != [0.0; 2]),
    }))
}
