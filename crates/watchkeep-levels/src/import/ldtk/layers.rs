//! One LDtk level's layers and entities.

use std::collections::BTreeMap;

use serde_json::Value as Tree;

use super::json::{self, Definitions, Entity, EntityDefinition, Field};
use super::tilesets::Tilesets;
use crate::import::drawing::{
    Drawing, EMPTY, Lattice, Layer, LayerKind, Map, Patch, Thing, whole_cells,
};
use crate::import::error::{Outcome, refuse};
use crate::import::files::from_json;
use crate::import::frame::require_size;
use crate::import::outline::Outline;
use crate::import::properties::{Properties, Value};

const MAX_LAYERS: usize = 1000;

/// `text` is that of the file which the level is in.
pub(super) fn read(
    text: &str,
    level: &json::Level<'_>,
    definitions: &Definitions,
    tilesets: &Tilesets<'_>,
) -> Outcome<Drawing> {
    let layers: Vec<json::Layer> =
        level.layer_instances.map_or(Ok(Vec::new()), |layers| from_json(text, layers.get()))?;
    if !(1..=MAX_LAYERS).contains(&layers.len()) {
        return refuse(format!("it has {} layers, and needs from 1 to 1,000", layers.len()));
    }
    let entities =
        BTreeMap::from_iter(definitions.entities.iter().map(|entity| (Some(entity.uid), *entity)));
    let mut drawing = Drawing {
        tilesets: tilesets.numbered(),
        title: level.identifier.replace('_', " "),
        ..Drawing::default()
    };
    for layer in &layers {
        let offset = [
            layer.total_offset_x.or(layer.px_offset_x),
            layer.total_offset_y.or(layer.px_offset_y),
        ]
        .map(|at| at.unwrap_or(0.0));
        let lattice = Lattice {
            step: [layer.grid_size.max(1).into(); 2],
            corner: offset,
            size: [layer.columns, layer.rows],
        };
        let (name, place) = (layer.identifier.clone(), drawing.layers.len());
        let (kind, patches) = match &*layer.kind {
            "IntGrid" => {
                let patches = int_grid(layer)
                    .map_err(|error| error.within(format_args!("layer \"{name}\"")))?;
                (LayerKind::IntGrid(labels(layer, definitions)), patches)
            }
            "Entities" => (LayerKind::Objects, Vec::new()),
            _ => (LayerKind::Tiles, tiles(layer, lattice)),
        };
        let thing = |entity: &Entity| {
            thing(
                entity,
                entities.get(&entity.def_uid).copied().unwrap_or_default(),
                place,
                lattice,
                tilesets,
            )
        };
        drawing.things.extend(layer.entity_instances.iter().map(thing));
        let auto_tiles = if kind == LayerKind::Tiles { Vec::new() } else { tiles(layer, lattice) };
        drawing.layers.push(Layer {
            auto_tiles,
            tileset: layer.tileset.unwrap_or(0),
            name,
            kind,
            offset,
            lattice: Some(of_the_level(lattice)),
            patches,
            ..Layer::default()
        });
    }
    let rank = |layer: &&Layer| {
        [matches!(layer.kind, LayerKind::IntGrid(_)), layer.kind != LayerKind::Objects]
    };
    let lattice = drawing
        .layers
        .iter()
        .rev()
        .max_by_key(rank)
        .and_then(|layer| layer.lattice)
        .unwrap_or_default();
    [drawing.properties, _] = properties(&level.field_instances, lattice);
    drawing.maps.push(Map { name: level.identifier.clone(), lattice, ..Map::default() });
    Ok(drawing)
}

/// A layer's grid, moved back by whole cells to the level's own corner. Exactly half a cell stays, so
/// that the commonest offset, which resizing a level makes, pushes no row out of the level.
fn of_the_level(lattice: Lattice) -> Lattice {
    let corner = [0, 1].map(|axis| {
        let (offset, step) = (lattice.corner[axis], lattice.step[axis]);
        offset - whole_cells(offset.abs(), step).copysign(offset) * step
    });
    Lattice { corner, ..lattice }
}

/// For each value, its name and its group's.
fn labels(layer: &json::Layer, definitions: &Definitions) -> BTreeMap<u32, [String; 2]> {
    let is_its = |definition: &&json::LayerDefinition| Some(definition.uid) == layer.layer_def_uid;
    let Some(definition) = definitions.layers.iter().find(is_its) else { return BTreeMap::new() };
    let groups = definition.int_grid_values_groups.iter().flatten();
    let groups = BTreeMap::from_iter(groups.map(|group| (Some(group.uid), &group.identifier)));
    let label = |(value, place): (&json::IntGridValue, u32)| {
        let names = [&value.identifier, groups.get(&value.group_uid).unwrap_or(&&None)];
        let names = names.map(|name| format!("{:.64}", name.as_deref().unwrap_or("")));
        (value.value.unwrap_or(place), names)
    };
    definition.int_grid_values.iter().zip(1..).map(label).collect()
}

fn int_grid(layer: &json::Layer) -> Outcome<Vec<Patch>> {
    require_size([layer.columns, layer.rows])?;
    let (width, count) = (layer.columns as usize, (layer.columns * layer.rows) as usize);
    let id = |value: u32| if value == 0 { EMPTY } else { value };
    match (&layer.int_grid_csv, &layer.int_grid) {
        (Some(values), _) if values.len() == count => {
            Ok(vec![Patch { corner: [0; 2], width, ids: values.iter().copied().map(id).collect() }])
        }
        (None, Some(cells)) if cells.iter().all(|cell| cell.coord_id < count) => {
            let patch = |cell: &json::OldIntGridCell| {
                let corner = [cell.coord_id % width, cell.coord_id / width].map(|at| at as i64);
                Patch { corner, width: 1, ids: vec![id(cell.v.max(-1).saturating_add(1) as u32)] }
            };
            Ok(cells.iter().map(patch).collect())
        }
        (None, Some(_)) => refuse(format!("its data has a cell past the {count} that it has")),
        (values, _) => {
            let length = values.as_ref().map_or(0, Vec::len);
            refuse(format!(
                "its data has the wrong length: {length} values, where {width} × {} needs {count}",
                layer.rows
            ))
        }
    }
}

fn tiles(layer: &json::Layer, lattice: Lattice) -> Vec<Patch> {
    let patch = |tile: &json::Tile| {
        let corner = tile.px?.map(|at| i64::from((at / lattice.step[0]).round() as i32));
        Some(Patch { corner, width: 1, ids: vec![tile.t.unwrap_or(0)] })
    };
    layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).filter_map(patch).collect()
}

fn thing(
    entity: &Entity,
    definition: EntityDefinition,
    layer: usize,
    lattice: Lattice,
    tilesets: &Tilesets<'_>,
) -> Thing {
    let at = entity.px.unwrap_or([entity.x, entity.y].map(|at| at.unwrap_or(0.0)));
    let size =
        [entity.width.unwrap_or(definition.width), entity.height.unwrap_or(definition.height)];
    let share = entity.pivot.unwrap_or([definition.pivot_x, definition.pivot_y]);
    let pivot = [0, 1].map(|axis| at[axis] + lattice.corner[axis]);
    let corner = [0, 1].map(|axis| -share[axis] * size[axis]);
    // LDtk puts the pivot at the same share of its cell, so a tall figure counts where it stands.
    let anchor =
        [0, 1].map(|axis| pivot[axis] + (0.5 - share[axis]) * size[axis].min(lattice.step[axis]));
    // A tag counts as a property that is true.
    let tags = entity.tags.iter().flatten().map(|tag| (tag.clone(), Value::Bool(true))).collect();
    let of_its_tile = entity.tile.as_ref().and_then(|tile| tilesets.properties_at(tile));
    let [fields, unset] = properties(&entity.field_instances, lattice);
    Thing {
        id: entity.iid.clone().unwrap_or_default(),
        class: entity.identifier.clone(),
        name: String::new(),
        map: 0,
        layer,
        outline: Outline { corner, ..Outline::rectangle(pivot, size) },
        anchor,
        tile: None,
        properties: (fields.inheriting(&tags).inheriting(&of_its_tile.unwrap_or_default()))
            .inheriting(&unset),
    }
}

/// The fields that are set, and then the others.
fn properties(fields: &[Field], lattice: Lattice) -> [Properties; 2] {
    [false, true].map(|is_null| {
        let those = fields.iter().filter(|field| field.value.is_null() == is_null);
        those.map(|field| (field.identifier.clone(), value(&field.value, lattice))).collect()
    })
}

/// Points are cells of the lattice.
fn value(tree: &Tree, lattice: Lattice) -> Value {
    match tree {
        Tree::Null => Value::Null,
        &Tree::Bool(is_set) => Value::Bool(is_set),
        Tree::Number(number) => number.as_f64().map_or(Value::Null, Value::Number),
        Tree::String(text) => Value::Text(text.clone()),
        Tree::Array(items) => {
            let items = items.iter().filter(|item| !item.is_array());
            Value::List(items.map(|item| value(item, lattice)).collect())
        }
        _ if let Some(id) = tree["entityIid"].as_str() => Value::Reference(id.into()),
        _ if let [Some(x), Some(y)] = ["cx", "cy"].map(|key| tree[key].as_f64()) => Value::Point(
            [0, 1].map(|axis| lattice.corner[axis] + ([x, y][axis] + 0.5) * lattice.step[axis]),
        ),
        Tree::Object(members) => Value::Members(
            members.iter().map(|(name, member)| (name.clone(), value(member, lattice))).collect(),
        ),
    }
}
