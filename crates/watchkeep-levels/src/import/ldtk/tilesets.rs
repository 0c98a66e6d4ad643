//! What an LDtk project says about its tiles: enum tags and custom data, read as properties.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::{Map, Value as Tree};

use super::json::{self, Definitions, TileRectangle};
use crate::import::properties::{Properties, Value};
use crate::import::tiles::{TileKind, Tileset};

/// By their uids.
pub(super) struct Tilesets<'a>(BTreeMap<i64, (&'a json::Tileset, Rc<Tileset>)>);

impl<'a> Tilesets<'a> {
    pub fn of(definitions: &'a Definitions) -> Self {
        Self(definitions.tilesets.iter().map(|set| (set.uid, (set, Rc::new(read(set))))).collect())
    }

    /// As a drawing keeps them.
    pub fn numbered(&self) -> BTreeMap<(i64, u32), Rc<Tileset>> {
        self.0.iter().map(|(&uid, (_, tileset))| ((uid, 0), tileset.clone())).collect()
    }

    /// Those of the top left tile of an entity's picture.
    pub fn properties_at(&self, picture: &TileRectangle) -> Option<Properties> {
        let (layout, tileset) = self.0.get(&picture.tileset_uid?)?;
        let pitch = Some(layout.tile_grid_size + layout.spacing).filter(|&pitch| pitch > 0.0)?;
        let [column, row] =
            [picture.x?, picture.y?].map(|at| ((at - layout.padding) / pitch).floor());
        Some(tileset.tile((row * layout.columns + column) as u32).properties.clone())
    }
}

fn read(tileset: &json::Tileset) -> Tileset {
    let mut values = BTreeMap::<u32, Vec<_>>::new();
    for tag in &tileset.enum_tags {
        for &id in &tag.tile_ids {
            let name = format!("{:.64}", tag.enum_value_id);
            values.entry(id).or_default().push((name, Value::Bool(true)));
        }
    }
    for custom in tileset.custom_data.iter().flatten() {
        values.entry(custom.tile_id).or_default().extend(custom_values(&custom.data));
    }
    let ordinary = TileKind { size: [tileset.tile_grid_size; 2], ..TileKind::default() };
    let kind = |values| TileKind { properties: Properties::from_iter(values), ..ordinary.clone() };
    let described = values.into_iter().map(|(id, values)| (id, Rc::new(kind(values)))).collect();
    Tileset { described, ordinary: Rc::new(ordinary) }
}

/// Custom data is free text. People write a JSON object, or words, or lines such as `solid = true`.
fn custom_values(data: &str) -> Vec<(String, Value)> {
    if let Ok(object) = serde_json::from_str::<Map<String, Tree>>(data) {
        let text = |value: Tree| value.as_str().map_or_else(|| value.to_string(), String::from);
        return object.into_iter().map(|(name, value)| (name, Value::Text(text(value)))).collect();
    }
    let entry = |entry: &str| {
        let (name, value) = entry.split_once(['=', ':']).unwrap_or((entry, "true"));
        (name.trim().to_owned(), Value::Text(value.trim().into()))
    };
    data.split(['\n', ',', ';']).map(entry).filter(|(name, _)| !name.is_empty()).collect()
}
