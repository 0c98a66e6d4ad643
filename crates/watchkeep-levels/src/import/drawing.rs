//! What either editor drew, with nothing yet said about what it means.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use watchkeep::Cell;

use super::outline::{Outline, Pixel};
use super::projection::Projection;
use super::properties::Properties;
use super::tiles::{TileKind, Tileset};

/// In a world this comes between a Tiled map's name and an object's own id.
pub(super) const ID_SEPARATOR: char = '#';

#[derive(Default)]
pub(super) struct Drawing {
    /// One, or those of a world in the order of their floors.
    pub maps: Vec<Map>,
    pub projection: Projection,
    pub layers: Vec<Layer>,
    /// By [`Layer::tileset`] and the id of their first tile.
    pub tilesets: BTreeMap<(i64, u32), Rc<Tileset>>,
    pub things: Vec<Thing>,
    pub properties: Properties,
    pub title: String,
    pub level_names: Vec<String>,
    pub notes: Vec<String>,
}

/// A Tiled map or an LDtk level.
#[derive(Default)]
pub(super) struct Map {
    /// It is empty for a Tiled map that is not in a world.
    pub name: String,
    pub floor: usize,
    /// The name of that floor.
    pub floor_name: String,
    /// The grid, unless the rules name a layer with a grid of its own.
    pub lattice: Lattice,
    /// The editor's own number for the top left cell.
    pub origin: Cell,
    /// Where on the screen the ground's origin is drawn.
    pub screen_origin: Pixel,
    /// Where the screen's origin lies in its world.
    pub world_offset: Pixel,
}

impl Drawing {
    /// The tile that has this id in that layer.
    pub fn tile(&self, layer: &Layer, id: u32) -> Option<&TileKind> {
        let candidates = (layer.tileset, 0)..=(layer.tileset, id);
        let (&(_, first), tileset) = self.tilesets.range(candidates).next_back()?;
        Some(tileset.tile(id - first))
    }

    /// Every kind of tile, whether it is used or not.
    pub fn tile_kinds(&self) -> impl Iterator<Item = &TileKind> {
        let mut seen = BTreeSet::new();
        let tilesets = self.tilesets.values().filter(move |set| seen.insert(Rc::as_ptr(set)));
        tilesets.flat_map(|set| set.described.values().chain([&set.ordinary])).map(|kind| &**kind)
    }

    /// The properties of each tile, layer and object.
    pub fn all_properties(&self) -> impl Iterator<Item = &Properties> {
        (self.tile_kinds().map(|kind| &kind.properties))
            .chain(self.layers.iter().map(|layer| &layer.properties))
            .chain(self.things.iter().map(|thing| &thing.properties))
    }

    /// The classes of tiles, layers and groups.
    pub fn tile_and_layer_classes(&self) -> impl Iterator<Item = &str> {
        let of_layers = self.layers.iter().flat_map(Layer::classes);
        self.tile_kinds().flat_map(TileKind::classes).chain(of_layers).filter(|it| !it.is_empty())
    }

    pub fn object_classes(&self) -> impl Iterator<Item = &str> {
        self.things.iter().map(|thing| &*thing.class).filter(|class| !class.is_empty())
    }

    /// The size of that layer's cells.
    pub fn step_of(&self, layer: &Layer) -> Pixel {
        layer.lattice.unwrap_or(self.maps[layer.map].lattice).step
    }

    /// The indices of the layers that a rule means by this name: those that have it, or failing that
    /// those in a group that has it, or the one at that path. `Group/` always means the group.
    pub fn layers_named<'n>(&self, name: &'n str) -> Vec<usize> {
        let those = |is_meant: &dyn Fn(&Layer) -> bool| {
            Vec::from_iter((0..self.layers.len()).filter(|&index| is_meant(&self.layers[index])))
        };
        let named = those(&|layer| layer.name == name);
        if !named.is_empty() {
            return named;
        }
        let is_the_group =
            |group: &Group| *group.name == *name || name.strip_suffix('/') == Some(&group.name);
        let within =
            |rest: &'n str, group: &Group| rest.strip_prefix(&*group.name)?.strip_prefix('/');
        those(&|layer| {
            layer.groups.iter().any(is_the_group)
                || layer.groups.iter().try_fold(name, within) == Some(&layer.name)
        })
    }

    /// What to call an object in a message.
    pub fn name_of<'a>(&'a self, thing: &'a Thing) -> &'a str {
        let names = [&thing.class, &thing.name, &self.layers[thing.layer].name];
        names.into_iter().find(|name| !name.is_empty()).map_or("", |name| name)
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Lattice {
    /// A cell's width and height.
    pub step: Pixel,
    /// The top left corner of the top left cell.
    pub corner: Pixel,
    pub size: [i64; 2],
}

/// The nearest whole number of cells. Half a cell rounds down, as a left or top edge counts as inside.
pub(super) fn whole_cells(pixels: f64, step: f64) -> f64 {
    (pixels / step - 0.5).ceil()
}

#[derive(Default)]
pub(super) struct Layer {
    /// The index of its map.
    pub map: usize,
    pub name: String,
    pub class: String,
    /// Those that it lies in, the outermost first.
    pub groups: Rc<[Group]>,
    pub kind: LayerKind,
    /// With those of its class and its groups.
    pub properties: Properties,
    /// Where the top left corner of its cell (0, 0) is drawn, with its groups' offsets.
    pub offset: Pixel,
    /// The level's grid if a rule names this layer. Only LDtk's layers have one.
    pub lattice: Option<Lattice>,
    pub patches: Vec<Patch>,
    /// The tiles that LDtk draws on an IntGrid.
    pub auto_tiles: Vec<Patch>,
    /// LDtk's number for its tileset. All of a Tiled map's tilesets have the same.
    pub tileset: i64,
}

impl Layer {
    /// Its own, and its groups'.
    pub fn classes(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().map(|group| &*group.class).chain([&*self.class])
    }

    /// Its class and its name, and then those of its groups from the innermost.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let of_groups = self.groups.iter().rev().flat_map(|group| [&*group.class, &*group.name]);
        [&*self.class, &*self.name].into_iter().chain(of_groups)
    }

    /// The patches that hold tiles, and not values.
    pub fn tiles(&self) -> &[Patch] {
        if matches!(self.kind, LayerKind::Tiles) { &self.patches } else { &self.auto_tiles }
    }
}

#[derive(Clone)]
pub(super) struct Group {
    pub name: Rc<str>,
    pub class: Rc<str>,
}

#[derive(Default, PartialEq)]
pub(super) enum LayerKind {
    Tiles,
    /// With each value's name, and the name of its group. Either may be empty.
    IntGrid(BTreeMap<u32, [String; 2]>),
    #[default]
    Objects,
}

/// Some rows of a layer.
pub(super) struct Patch {
    /// In the layer's own cells.
    pub corner: [i64; 2],
    pub width: usize,
    /// A tile's id with its flips, or an IntGrid's value, or [`EMPTY`].
    pub ids: Vec<u32>,
}

pub(super) const EMPTY: u32 = u32::MAX;

/// The cells that are not empty, each with what it holds.
pub(super) fn filled_cells(patches: &[Patch]) -> impl Iterator<Item = ([i64; 2], u32)> {
    patches.iter().flat_map(|&Patch { corner: [left, top], width, ref ids }| {
        ids.chunks(width.max(1)).zip(top..).flat_map(move |(row, y)| {
            row.iter().zip(left..).filter(|(id, _)| **id != EMPTY).map(move |(&id, x)| ([x, y], id))
        })
    })
}

/// An object, or an entity.
pub(super) struct Thing {
    pub id: String,
    pub class: String,
    pub name: String,
    /// The index of its map.
    pub map: usize,
    /// The index of its layer.
    pub layer: usize,
    pub outline: Outline,
    /// The point that stands for it.
    pub anchor: Pixel,
    /// Only a Tiled tile object has one.
    pub tile: Option<Picture>,
    pub properties: Properties,
}

/// A tile that is drawn as an object.
pub(super) struct Picture {
    pub kind: Rc<TileKind>,
    pub flips: u32,
    /// Its box on the screen, measured from the object's pivot.
    pub outline: Outline,
}

impl Thing {
    /// The id of the object in the same map that the editor shows with this one.
    pub fn id_in_its_map(&self, id: &str) -> String {
        let map = self.id.rfind(ID_SEPARATOR).map_or("", |at| &self.id[..=at]);
        format!("{map}{id}")
    }

    pub fn shift(&mut self, by: Pixel) {
        for point in [&mut self.anchor, &mut self.outline.pivot] {
            *point = [0, 1].map(|axis| point[axis] + by[axis]);
        }
    }

    /// The collision shapes of its tile, where they are drawn.
    pub fn tile_shapes(&self, projection: Projection) -> Vec<Outline> {
        let Some(Picture { kind, flips, outline }) = &self.tile else { return Vec::new() };
        kind.shapes_at(outline.size, *flips, |[x, y]| {
            let on_screen = outline.turned([outline.corner[0] + x, outline.corner[1] + y]);
            let from_pivot = projection.to_ground(on_screen);
            [0, 1].map(|axis| self.outline.pivot[axis] + from_pivot[axis])
        })
    }

    /// For a box taller than a cell: the point half a cell above its bottom edge.
    pub fn feet(&self, cell_height: f64) -> Option<Pixel> {
        let Outline { corner, size, degrees, .. } = self.outline;
        // A little more than half, so that feet on the line between two rows are in the upper one.
        let above_the_edge = corner[1] + size[1] - 0.501 * cell_height;
        let [x, y] = self.outline.turned([corner[0] + size[0] / 2.0, above_the_edge]);
        (self.outline.is_box() && size[1] > cell_height)
            .then_some([if degrees == 0.0 { self.anchor[0] } else { x }, y])
    }
}
