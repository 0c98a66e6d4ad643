//! Reads the terrain of a `TileMapLayer`.

use std::collections::BTreeMap;

use godot::classes::tile_set::TileShape;
use godot::classes::{TileData, TileMapLayer, TileSet, TileSetAtlasSource};
use godot::prelude::*;
use watchkeep::{Cell, Terrain};

use super::labels::{COST, Label, TERRAIN};
use super::layout::Extent;
use super::outline::{Outline, bounding_box};
use crate::problem::{Outcome, Problem};

/// The source, the two atlas coordinates and the alternative, as `tile_map_data` holds them.
type TileKey = [u16; 4];

/// All of a layer that its terrain depends on.
#[derive(PartialEq)]
pub struct Tiles {
    data: PackedByteArray,
    /// The shapes of each different tile, round its centre.
    shapes: BTreeMap<TileKey, Vec<(Outline, Terrain)>>,
    /// The local centres of a few cells, which change with the tile set's size and layout.
    samples: [Vector2; 3],
    transform: Transform2D,
    pub tile_size: f32,
    pub extent: Option<Rect2>,
}

impl Tiles {
    /// A tile with a wrong label counts as if it had none, and is noted in `problem`.
    pub fn read(
        layer: &Gd<TileMapLayer>,
        mask: u32,
        earlier: Option<&Self>,
        problem: &mut Option<Problem>,
    ) -> Option<Self> {
        let mut noted = |label: Outcome<Label>| {
            label.unwrap_or_else(|cause| {
                problem.get_or_insert(cause);
                Label::Missing
            })
        };
        let (tile_set, label) = (layer.get_tile_set()?, noted(Label::of_node(layer)));
        if label == Label::Ignore || !layer.is_enabled() {
            return None;
        }
        let data = layer.get_tile_map_data_as_array();
        let mut shapes: BTreeMap<_, _> = match earlier.filter(|it| it.data == data) {
            Some(earlier) => earlier.shapes.keys().map(|&key| (key, Vec::new())).collect(),
            None => BTreeMap::new(),
        };
        if shapes.is_empty() {
            used_cells(&data).for_each(|(_, key)| _ = shapes.entry(key).or_default());
        }
        let mask = if layer.is_collision_enabled() { mask } else { 0 };
        for (&key, shapes) in &mut shapes {
            let Some(tile) = tile_data(&tile_set, key) else { continue };
            let own = noted(label_of(&tile_set, &tile).map_err(|cause| {
                Problem(format!(
                    "in the tile ({}, {}) of source {}, {cause}",
                    key[1], key[2], key[0]
                ))
            }));
            *shapes = shapes_of(&tile_set, &tile, own.or(label), mask, flips(key[3]));
        }

        let (transform, size) =
            (layer.get_global_transform(), tile_set.get_tile_size().to_vector2());
        let samples =
            [(0, 0), (1, 0), (0, 1)].map(|it| layer.map_to_local(Vector2i::from_tuple(it)));
        let tile_size = (size.x * transform.a.length()).min(size.y * transform.b.length());
        Some(Self { data, shapes, samples, transform, tile_size, extent: extent(layer, size) })
    }

    pub fn count(&self) -> usize {
        self.data.len() / BYTES_PER_CELL
    }

    pub fn has_terrain(&self) -> bool {
        self.shapes.values().any(|shapes| !shapes.is_empty())
    }

    pub fn extent(&self) -> Option<Extent> {
        Some(Extent { rect: self.extent?, anchor: self.transform.origin })
    }

    /// `to_grid` turns global pixels into those of the grid.
    pub fn cells(
        &self,
        layer: &Gd<TileMapLayer>,
        to_grid: Transform2D,
        cell_size: f32,
        size: (u32, u32),
    ) -> Outcome<Vec<(Cell, Terrain)>> {
        let mut cells = Vec::new();
        for (coordinates, key) in used_cells(&self.data) {
            for (outline, terrain) in self.shapes.get(&key).into_iter().flatten() {
                let center = Transform2D::IDENTITY.translated(layer.map_to_local(coordinates));
                let covered = outline.cells(to_grid * self.transform * center, cell_size, size)?;
                cells.extend(covered.into_iter().map(|cell| (cell, *terrain)));
            }
        }
        Ok(cells)
    }
}

/// Each cell of a layer whose tile has any terrain, taken to fill that cell.
pub fn terrain_of_tiles(layer: &Gd<TileMapLayer>, mask: u32) -> Outcome<Vec<(Vector2i, Terrain)>> {
    let mut problem = None;
    let Some(tiles) = Tiles::read(layer, mask, None, &mut problem) else { return Ok(Vec::new()) };
    let terrain = |(cell, key)| Some((cell, tiles.shapes.get(&key)?.first()?.1));
    problem.map_or_else(|| Ok(used_cells(&tiles.data).filter_map(terrain).collect()), Err)
}

const BYTES_PER_CELL: usize = 12;

/// Decodes `tile_map_data`, which is also what scene files hold: a version, and then six little-endian
/// 16-bit numbers for each cell. That is many times faster than three calls for each cell.
fn used_cells(data: &PackedByteArray) -> impl Iterator<Item = (Vector2i, TileKey)> {
    let (cells, _) = data.as_slice().get(2..).unwrap_or_default().as_chunks::<BYTES_PER_CELL>();
    cells.iter().map(|bytes| {
        let [x, y, key @ ..] = std::array::from_fn::<_, 6, _>(|at| {
            u16::from_le_bytes([bytes[2 * at], bytes[2 * at + 1]])
        });
        (Vector2i::new(x.cast_signed().into(), y.cast_signed().into()), key)
    })
}

const FLIP_H: u16 = TileSetAtlasSource::TRANSFORM_FLIP_H as u16;
const FLIP_V: u16 = TileSetAtlasSource::TRANSFORM_FLIP_V as u16;
const TRANSPOSE: u16 = TileSetAtlasSource::TRANSFORM_TRANSPOSE as u16;

fn tile_data(tile_set: &Gd<TileSet>, [source, x, y, alternative]: TileKey) -> Option<Gd<TileData>> {
    let source =
        tile_set.has_source(source.into()).then(|| tile_set.get_source(source.into()))??;
    let atlas = source.try_cast::<TileSetAtlasSource>().ok()?;
    let coordinates = Vector2i::new(x.into(), y.into());
    let alternative = i32::from(alternative & !(FLIP_H | FLIP_V | TRANSPOSE));
    (atlas.has_tile(coordinates) && atlas.has_alternative_tile(coordinates, alternative))
        .then(|| atlas.get_tile_data(coordinates, alternative))?
}

/// How a cell turns and mirrors its tile.
fn flips(alternative: u16) -> Transform2D {
    let sign = |flag| if alternative & flag == 0 { 1.0 } else { -1.0 };
    let (x, y) = (Vector2::RIGHT * sign(FLIP_H), Vector2::DOWN * sign(FLIP_V));
    let (a, b) = if alternative & TRANSPOSE == 0 { (x, y) } else { (y, x) };
    Transform2D::from_cols(a, b, Vector2::ZERO)
}

fn label_of(tile_set: &Gd<TileSet>, tile: &Gd<TileData>) -> Outcome<Label> {
    let [word, cost] =
        [TERRAIN, COST].map(|name| match tile_set.get_custom_data_layer_by_name(name) {
            ..0 => Variant::nil(),
            layer => tile.get_custom_data_by_layer_id(layer),
        });
    Label::parse(&word, &cost)
}

/// A labelled tile without collision has its terrain all over.
fn shapes_of(
    tile_set: &Gd<TileSet>,
    tile: &Gd<TileData>,
    label: Label,
    mask: u32,
    flips: Transform2D,
) -> Vec<(Outline, Terrain)> {
    let layers = (0..tile_set.get_physics_layers_count())
        .filter(|&layer| tile_set.get_physics_layer_collision_layer(layer) & mask != 0);
    let mut outlines = Vec::from_iter(layers.flat_map(|layer| {
        (0..tile.get_collision_polygons_count(layer)).map(move |index| {
            Outline(tile.get_collision_polygon_points(layer, index).to_vec()).transformed(flips)
        })
    }));
    let terrain = match label {
        Label::Ignore | Label::Terrain(Terrain::FLOOR) => return Vec::new(),
        Label::Missing => Terrain::WALL,
        Label::Terrain(terrain) => {
            if outlines.is_empty() {
                outlines.push(whole_tile(tile_set));
            }
            terrain
        }
    };
    outlines.into_iter().map(|outline| (outline, terrain)).collect()
}

fn whole_tile(tile_set: &Gd<TileSet>) -> Outline {
    let size = tile_set.get_tile_size().to_vector2();
    if tile_set.get_tile_shape() != TileShape::ISOMETRIC {
        return Outline::rect(size);
    }
    let corners = [Vector2::UP, Vector2::RIGHT, Vector2::DOWN, Vector2::LEFT];
    Outline(corners.map(|corner| corner * size / 2.0).into())
}

/// The box round the used tiles, in global pixels.
fn extent(layer: &Gd<TileMapLayer>, tile_size: Vector2) -> Option<Rect2> {
    let used = Some(layer.get_used_rect()).filter(|it| it.has_area())?;
    // In a staggered layout every second row or column sticks out farther.
    let outermost =
        |first: i32, last: i32| [first, (first + 1).min(last), (last - 1).max(first), last];
    let (first, last) = (used.position, used.end() - Vector2i::ONE);
    let cells = outermost(first.x, last.x)
        .into_iter()
        .flat_map(|x| outermost(first.y, last.y).map(|y| Vector2i::new(x, y)));
    let transform = layer.get_global_transform();
    bounding_box(cells.flat_map(|cell| {
        let center = Transform2D::IDENTITY.translated(layer.map_to_local(cell));
        Outline::rect(tile_size).transformed(transform * center).0
    }))
}
