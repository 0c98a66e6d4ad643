//! The parts of LDtk's JSON that are read. What older versions lack has a default.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

/// Enough of any JSON to tell whose it is.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Signs {
    pub json_version: Option<IgnoredAny>,
    pub defs: Option<IgnoredAny>,
    pub px_wid: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Project<'a> {
    pub defs: Definitions,
    #[serde(borrow)]
    pub levels: Vec<Level<'a>>,
    #[serde(borrow)]
    pub worlds: Vec<World<'a>>,
    pub world_layout: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct World<'a> {
    pub identifier: String,
    #[serde(borrow)]
    pub levels: Vec<Level<'a>>,
    pub world_layout: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Level<'a> {
    pub identifier: String,
    pub world_x: Option<i32>,
    pub world_y: Option<i32>,
    pub world_depth: Option<i32>,
    pub external_rel_path: Option<String>,
    /// Only those of the level that is wanted are parsed.
    #[serde(borrow)]
    pub layer_instances: Option<&'a RawValue>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Definitions {
    pub layers: Vec<LayerDefinition>,
    pub entities: Vec<EntityDefinition>,
    pub tilesets: Vec<Tileset>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    pub int_grid_values: Vec<IntGridValue>,
    pub int_grid_values_groups: Option<Vec<IntGridGroup>>,
}

#[derive(Deserialize)]
pub struct IntGridGroup {
    pub uid: i64,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct IntGridValue {
    /// Before 0.8 it is the place in the list, from 1.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub group_uid: Option<i64>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct EntityDefinition {
    pub uid: i64,
    pub width: f64,
    pub height: f64,
    pub pivot_x: f64,
    pub pivot_y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Tileset {
    pub uid: i64,
    pub enum_tags: Vec<EnumTag>,
    pub custom_data: Option<Vec<CustomData>>,
    #[serde(rename = "__cWid")]
    pub columns: f64,
    pub tile_grid_size: f64,
    pub spacing: f64,
    pub padding: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

/// A part of a tileset's image. Before 1.0 it had other keys, and is not read.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TileRectangle {
    pub tileset_uid: Option<i64>,
    pub x: Option<f64>,
    pub y: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: i64,
    #[serde(rename = "__cHei")]
    pub rows: i64,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__pxTotalOffsetX")]
    pub total_offset_x: Option<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub total_offset_y: Option<f64>,
    pub px_offset_x: Option<f64>,
    pub px_offset_y: Option<f64>,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset: Option<i64>,
    pub layer_def_uid: Option<i64>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// Before 0.8.
    pub int_grid: Option<Vec<OldIntGridCell>>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldIntGridCell {
    pub coord_id: usize,
    /// One less than today's value.
    pub v: i32,
}

#[derive(Deserialize)]
pub struct Tile {
    pub px: Option<[f64; 2]>,
    pub t: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    pub iid: Option<String>,
    pub def_uid: Option<i64>,
    pub px: Option<[f64; 2]>,
    /// Before 0.4.
    pub x: Option<f64>,
    pub y: Option<f64>,
    #[serde(rename = "__pivot")]
    pub pivot: Option<[f64; 2]>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(rename = "__tags")]
    pub tags: Option<Vec<String>>,
    #[serde(rename = "__tile")]
    pub tile: Option<TileRectangle>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Deserialize)]
pub struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
