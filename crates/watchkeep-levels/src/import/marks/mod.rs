//! Finds the cells that rules mark.

mod objects;
mod tile_layers;

use std::ops::Range;

use super::Purpose;
use super::drawing::{Drawing, Layer, LayerKind, Thing};
use super::error::{Outcome, listed, refuse};
use super::frame::Frame;
use super::frames::Frames;
use super::left_out::LeftOutList;
use super::names::means_collision;
use super::properties::{Properties, Value};
use super::raster::{Coverage, Rasterizer};
use super::rule::{Rule, RuleCount, Test};
use super::tiles::TileKind;

/// What the marked cells are to become.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Terrain {
    Wall,
    Floor,
}

/// The cells that one rule marks.
pub(super) struct Marks {
    /// By [`Frame::index`].
    pub cells: Vec<bool>,
    /// Whether it picked any tiles or whole layers, and not only single objects.
    pub has_layers: bool,
    /// Whether it picked any objects, even ones too thin to mark a cell.
    pub has_objects: bool,
    is_subdivided: bool,
    terrain: Terrain,
}

impl Marks {
    pub fn count(&self) -> usize {
        self.cells.iter().filter(|&&is_marked| is_marked).count()
    }

    /// Gives how many of those cells are on the frame's floor.
    fn fill(&mut self, frame: Frame, [columns, rows]: [Range<i64>; 2]) -> usize {
        let (columns, rows) = (frame.clip(0, columns), frame.clip(1, rows));
        for row in rows.clone() {
            self.cells[frame.index(columns.start, row)..frame.index(columns.end, row)].fill(true);
        }
        columns.count() * rows.count()
    }

    fn set(&mut self, frame: Frame, column: i64, row: i64) {
        self.cells[frame.index(column, row)] = true;
    }

    /// Subdivided walls take every cell that they pass through.
    fn coverage(&self, otherwise: Coverage) -> Coverage {
        let is_touched = self.terrain == Terrain::Wall && self.is_subdivided;
        if is_touched { Coverage::Touched } else { otherwise }
    }
}

pub(super) struct Marker<'d> {
    drawing: &'d Drawing,
    /// For each of the drawing's objects.
    purposes: &'d [Option<Purpose>],
    frames: &'d Frames,
    pub rasterizer: Rasterizer,
    /// For each object, whether it has been taken for terrain and is nothing else.
    pub is_used: Vec<bool>,
    pub left_out: LeftOutList,
    pub notes: Vec<String>,
}

impl<'d> Marker<'d> {
    pub fn new(drawing: &'d Drawing, purposes: &'d [Option<Purpose>], frames: &'d Frames) -> Self {
        let (rasterizer, left_out, notes) = Default::default();
        let is_used = vec![false; purposes.len()];
        Self { drawing, purposes, frames, rasterizer, is_used, left_out, notes }
    }

    /// For each cell whether any rule marks it, and for each rule how many it marks.
    pub fn mark_all(
        &mut self,
        rules: Vec<Rule>,
        terrain: Terrain,
    ) -> Outcome<(Vec<bool>, Vec<RuleCount>)> {
        let (mut all, mut counts) = (vec![false; self.frames.area()], Vec::new());
        for rule in rules {
            let marks = self.mark(&rule, terrain)?;
            all.iter_mut().zip(&marks.cells).for_each(|(all, &own)| *all |= own);
            counts.push(RuleCount { rule, cells: marks.count() });
        }
        Ok((all, counts))
    }

    pub fn mark(&mut self, rule @ Rule(test): &Rule, terrain: Terrain) -> Outcome<Marks> {
        let (drawing, cells) = (self.drawing, vec![false; self.frames.area()]);
        let is_subdivided = self.frames.floors[0].subdivision.is_some();
        let mut marks =
            Marks { cells, has_layers: false, has_objects: false, is_subdivided, terrain };
        let is_listed = |ids: &[u32], id| ids.is_empty() || ids.contains(&id);
        match test {
            Test::Tiles(ids) => {
                for layer in &drawing.layers {
                    self.mark_cells(&mut marks, layer, layer.tiles(), |id| is_listed(ids, id));
                }
            }
            Test::Shape => self.mark_shapes(&mut marks)?,
            Test::Property(name) => {
                if drawing.all_properties().all(|properties| properties.get(name).is_none()) {
                    let names = drawing.all_properties().flat_map(Properties::iter);
                    return refuse(format!(
                        "{rule}: no tile has that property, nor any layer or object; they have {}",
                        listed(names.map(|(name, _)| name))
                    ));
                }
                let is_set = |all: &Properties| all.get(name).is_some_and(Value::is_true);
                self.mark_declared(
                    &mut marks,
                    |layer| is_set(&layer.properties),
                    |kind| is_set(&kind.properties),
                    |thing| is_set(&thing.properties),
                )?;
            }
            Test::Class(class) => {
                let classes = || drawing.tile_and_layer_classes().chain(drawing.object_classes());
                if !classes().any(|known| known == class) {
                    let known = listed(classes());
                    return refuse(format!("{rule}: nothing has that class; there are {known}"));
                }
                let has_it = |layer: &Layer| layer.classes().any(|own| own == class);
                self.mark_declared(
                    &mut marks,
                    has_it,
                    |kind| kind.classes().contains(&&**class),
                    |thing| thing.class == *class || has_it(&drawing.layers[thing.layer]),
                )?;
            }
            Test::Objects(class) => {
                if !drawing.object_classes().any(|known| known == class) {
                    let known = listed(drawing.object_classes());
                    return refuse(format!("{rule}: no object has that class; they have {known}"));
                }
                for index in self.things_where(|thing, _| thing.class == *class) {
                    self.mark_thing(&mut marks, index, None)?;
                }
            }
            Test::Layer(name, ids) | Test::IntGrid(name, ids) => {
                let indices = self.layers_for(rule, name)?;
                let layers = || indices.iter().map(|&index| &drawing.layers[index]);
                for layer in layers() {
                    self.mark_cells(&mut marks, layer, &layer.patches, |id| is_listed(ids, id));
                }
                // Where tiles have the name too, as often, the objects are something else, unless the
                // name can only mean collisions.
                let is_shared =
                    layers().any(|layer| layer.kind != LayerKind::Objects && layer.name == *name);
                if ids.is_empty() && (!is_shared || means_collision(name)) {
                    let is_inside = |thing: &Thing, _| indices.binary_search(&thing.layer).is_ok();
                    for index in self.things_where(is_inside) {
                        self.mark_thing(&mut marks, index, self.purposes[index])?;
                    }
                }
            }
        }
        Ok(marks)
    }

    fn layers_for(&self, rule @ Rule(test): &Rule, name: &str) -> Outcome<Vec<usize>> {
        let (what, is_meant): (_, fn(&Layer) -> bool) = match test {
            Test::IntGrid(..) => {
                ("IntGrid layer", |layer| matches!(layer.kind, LayerKind::IntGrid(_)))
            }
            _ => ("layer", |_| true),
        };
        let (layers, mut indices) = (&self.drawing.layers, self.drawing.layers_named(name));
        indices.retain(|&index| is_meant(&layers[index]));
        if indices.is_empty() {
            let names = listed(layers.iter().filter(|it| is_meant(it)).map(|it| &*it.name));
            return refuse(format!("{rule}: there is no {what} \"{name}\"; it has {names}"));
        }
        Ok(indices)
    }

    fn things_where(&self, is_meant: impl Fn(&Thing, Option<Purpose>) -> bool) -> Vec<usize> {
        let things = self.drawing.things.iter().zip(self.purposes).enumerate();
        things.filter(|&(_, (thing, &purpose))| is_meant(thing, purpose)).map(|it| it.0).collect()
    }

    /// Marks the layers, tiles and objects that have some property or class.
    fn mark_declared(
        &mut self,
        marks: &mut Marks,
        is_the_layer: impl Fn(&Layer) -> bool,
        is_the_tile: impl Fn(&TileKind) -> bool,
        is_the_thing: impl Fn(&Thing) -> bool,
    ) -> Outcome<()> {
        let drawing = self.drawing;
        for layer in &drawing.layers {
            let is_whole = is_the_layer(layer);
            let is_meant = |id| is_whole || drawing.tile(layer, id).is_some_and(&is_the_tile);
            self.mark_cells(marks, layer, layer.tiles(), is_meant);
        }
        for index in self.things_where(|thing, purpose| is_scenery(purpose) && is_the_thing(thing))
        {
            self.mark_thing(marks, index, self.purposes[index])?;
            marks.has_layers |= is_the_layer(&drawing.layers[drawing.things[index].layer]);
        }
        Ok(())
    }
}

/// Whether a property, a class or a tile's shape may make terrain of an object. Doors and guards are
/// often solid too, and must not become walls.
fn is_scenery(purpose: Option<Purpose>) -> bool {
    purpose.is_none_or(|it| matches!(it, Purpose::Glass | Purpose::Lamp) || it.is_a_link())
}
