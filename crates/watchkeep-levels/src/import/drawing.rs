//! What either editor drew, with nothing yet said about what it means.

use std::collections::BTreeMap;
use std::rc::Rc;

use watchkeep::Cell;

use super::outline::{Outline, Pixel};

#[derive(Default)]
pub(super) struct Drawing {
    /// The grid, unless the rules name a layer with a grid of its own.
    pub lattice: Lattice,
    /// The editor's own number for the top left cell.
    pub origin: Cell,
    /// Where an LDtk level lies in its world.
    pub world_offset: Pixel,
    pub layers: Vec<Layer>,
    /// By their tileset and their id. All of a Tiled map's tilesets count as number 0.
    pub tiles: BTreeMap<(i64, u32), Rc<TileKind>>,
    pub things: Vec<Thing>,
    pub properties: Properties,
    pub title: String,
    pub level_names: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Lattice {
    /// A cell's width and height.
    pub step: Pixel,
    /// The top left corner of the top left cell.
    pub corner: Pixel,
    pub size: [i64; 2],
}

#[derive(Default)]
pub(super) struct Layer {
    pub name: String,
    /// Those that it lies in, the outermost first.
    pub groups: Rc<[Rc<str>]>,
    pub kind: LayerKind,
    pub properties: Properties,
    /// Each of an LDtk level's layers has its own.
    pub lattice: Option<Lattice>,
    pub patches: Vec<Patch>,
    /// The tiles that LDtk draws on an IntGrid.
    pub auto_tiles: Vec<Patch>,
    pub tileset: i64,
}

#[derive(Default, PartialEq)]
pub(super) enum LayerKind {
    Tiles,
    /// With the names of its values.
    IntGrid(BTreeMap<u32, String>),
    #[default]
    Objects,
}

/// Some rows of a layer.
pub(super) struct Patch {
    /// From the top left of its lattice.
    pub corner: [i64; 2],
    pub width: usize,
    /// A tile's id or an IntGrid's value, or [`EMPTY`].
    pub ids: Vec<u32>,
}

pub(super) const EMPTY: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct TileKind {
    pub class: String,
    pub properties: Properties,
    pub has_shape: bool,
    pub size: Option<Pixel>,
}

/// An object, or an entity.
pub(super) struct Thing {
    pub id: String,
    pub class: String,
    pub name: String,
    /// Its place among the layers.
    pub layer: usize,
    pub outline: Outline,
    /// The point that stands for it.
    pub anchor: Pixel,
    /// Its own, and then those that it inherits.
    pub properties: Vec<Properties>,
}

impl Thing {
    pub fn values(&self) -> impl Iterator<Item = &(String, Value)> {
        self.properties.iter().flat_map(|properties| properties.iter())
    }

    /// The first that has one of these plain names.
    pub fn property(&self, names: &[&str]) -> Option<&Value> {
        self.properties.iter().find_map(|properties| find(properties, names))
    }
}

pub(super) type Properties = Rc<[(String, Value)]>;

pub(super) fn find<'a>(properties: &'a Properties, names: &[&str]) -> Option<&'a Value> {
    properties.iter().find(|(name, _)| names.contains(&&*plain(name))).map(|(_, value)| value)
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
    Points(Vec<Pixel>),
    /// The id of a thing.
    Reference(String),
}

impl Value {
    pub fn is_true(&self) -> bool {
        matches!(self, Self::Bool(true))
            || self.text().is_some_and(|text| text.trim().eq_ignore_ascii_case("true"))
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        let number = if let Self::Number(number) = self {
            Some(*number)
        } else {
            self.text()?.trim().parse().ok()
        };
        number.filter(|number| number.is_finite())
    }
}

/// Its letters alone, in lower case: `Player_Start 2` is `playerstart`.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}
