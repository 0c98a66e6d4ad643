//! Lists the doors, keys and figures that were painted as tiles or values. Only objects are placed.

use std::collections::BTreeMap;

use watchkeep::Cell;

use super::{Furnisher, Purpose};
use crate::import::drawing::{Layer, LayerKind, Patch, filled_cells};
use crate::import::tiles::{ID_BITS, TileKind};

const REASON: &str = "it is painted on a layer, and only objects and entities are placed";
/// Past this many cells the point has been made, and listing each takes time.
const MOST_LISTED: usize = 100_000;

/// A name that would have given an object this purpose.
type Named<'d> = (&'d str, Purpose);

fn first_named<'d>(mut names: impl Iterator<Item = &'d str>) -> Option<Named<'d>> {
    use Purpose::{Alarm, Door, Gem, Guard, Key, LockedDoor, Start};
    let matters =
        |it: &Purpose| matches!(it, Start | Gem | Alarm | Guard | Door | LockedDoor | Key);
    names.find_map(|name| Some((name, Purpose::called(name).filter(matters)?)))
}

impl<'d> Furnisher<'d> {
    pub(super) fn list_painted_objects(&mut self) {
        let drawing = self.drawing;
        let of_kind = |kind: &'d TileKind| {
            let tags = kind.properties.iter().filter(|(_, value)| value.is_true());
            let names = kind.classes().into_iter().chain(tags.map(|(name, _)| name));
            Some((std::ptr::from_ref(kind), first_named(names)?))
        };
        let kinds = BTreeMap::from_iter(drawing.tile_kinds().filter_map(of_kind));
        for layer in &drawing.layers {
            if let Some(named) = first_named([&*layer.class, &*layer.name].into_iter()) {
                self.list_cells(layer, &layer.patches, |_| Some(named));
                continue;
            }
            if let LayerKind::IntGrid(labels) = &layer.kind {
                let of_value = |(&value, names): (&u32, &'d [String; 2])| {
                    Some((value, first_named(names.iter().map(String::as_str))?))
                };
                let values = BTreeMap::from_iter(labels.iter().filter_map(of_value));
                self.list_cells(layer, &layer.patches, |value| values.get(&value).copied());
            }
            if !kinds.is_empty() {
                self.list_cells(layer, layer.tiles(), |stored| {
                    kinds.get(&std::ptr::from_ref(drawing.tile(layer, stored & ID_BITS)?)).copied()
                });
            }
        }
    }

    fn list_cells(
        &mut self,
        layer: &Layer,
        patches: &[Patch],
        name_of: impl Fn(u32) -> Option<Named<'d>>,
    ) {
        let cells = filled_cells(patches).filter_map(|(at, stored)| Some((at, name_of(stored)?)));
        let frame = self.frames.of(layer.map);
        for (at, (name, purpose)) in cells.take(MOST_LISTED) {
            let [x, y] = frame.under(self.drawing, layer, at).map(|it| it.start.midpoint(it.end));
            let (cell, floor) = (Cell::new(x as i32, y as i32), &self.level.floors()[frame.floor]);
            // Such a tile is often only the picture of an object in the same place.
            if floor.prop_at(cell).is_none() && floor.marker_at(cell).is_none() {
                self.lose(purpose, name, REASON, frame.location(cell));
            }
        }
    }
}
