//! Joins the maps of a Tiled world, or the levels of an LDtk world, into one drawing.

use std::ops::Range;

use watchkeep::Cell;

use super::drawing::{Drawing, ID_SEPARATOR, Lattice, Map, whole_cells};
use super::error::{Outcome, refuse};
use super::outline::Pixel;
use super::properties::{Replaced, Value};
use crate::level::Level;

const MAX_MAPS: usize = 2000;

/// What the maps of a Tiled world, or the levels of an LDtk world, become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorldLayout {
    /// Each lies at its place in the world, with wall in the gaps. Where LDtk's levels have several
    /// depths, each depth is a floor.
    OneMap,
    /// Each is a floor, in its own coordinates.
    Floors,
}

impl WorldLayout {
    /// To be asked before any map is read.
    pub(super) fn require_room(self, maps: usize) -> Outcome<()> {
        let (most, way) = match self {
            Self::OneMap => (MAX_MAPS, "one map"),
            Self::Floors => (Level::MAX_FLOORS, "floors"),
        };
        match maps {
            0 => refuse("this world is empty"),
            _ if maps > most => refuse(format!(
                "this world has {maps} maps, and at most {most} can be read as {way}"
            )),
            _ => Ok(()),
        }
    }
}

/// The drawing of one map, whose `world_offset` is its place in the world.
pub(super) struct Member {
    pub drawing: Drawing,
    /// LDtk's depth.
    pub depth: i32,
    /// Whether its ids and its tilesets' numbers hold only within it.
    pub is_tiled: bool,
}

pub(super) fn join(mut members: Vec<Member>, layout: WorldLayout) -> Outcome<Drawing> {
    members.sort_by_key(|member| member.depth);
    let (mut all, mut floors) = (Drawing::default(), 0);
    let has_depths = members.windows(2).any(|pair| pair[0].depth != pair[1].depth);
    let (mut last_depth, mut first_on_floor) = (None, 0);
    for Member { mut drawing, depth, is_tiled } in members {
        if layout == WorldLayout::Floors || last_depth.replace(depth) != Some(depth) {
            (floors, first_on_floor) = (floors + 1, all.maps.len());
        }
        if floors > Level::MAX_FLOORS {
            return refuse(format!("a level has at most {} floors", Level::MAX_FLOORS));
        }
        if is_tiled {
            require_the_same_tiles(&all, &drawing)?;
            make_unique(&mut drawing, all.maps.len());
        }
        let map = &mut drawing.maps[0];
        map.floor = floors - 1;
        map.floor_name = map.name.clone();
        if layout == WorldLayout::OneMap {
            map.floor_name = format!("Depth {depth}");
            move_into_the_world(&mut drawing, all.maps.get(first_on_floor));
            check_overlap(&drawing.maps[0], &all.maps[first_on_floor..], &mut drawing.notes)?;
        }
        append(&mut all, drawing);
    }
    if has_depths && layout == WorldLayout::OneMap {
        all.notes.push(format!("Its levels lie at {floors} depths, so each depth is a floor."));
    }
    Ok(all)
}

fn require_the_same_tiles(all: &Drawing, next: &Drawing) -> Outcome<()> {
    let tiles = |drawing: &Drawing| {
        let Map { name, lattice, .. } = drawing.maps.first()?;
        let [width, height] = drawing.projection.size_on_screen(lattice.step).map(f64::round);
        let kind = if drawing.projection.is_isometric() { "isometric" } else { "orthogonal" };
        Some((name.clone(), format!("{kind} tiles of {width} × {height} pixels")))
    };
    match tiles(all).zip(tiles(next)) {
        Some(((first, its), (other, others))) if its != others => refuse(format!(
            "{first} has {its} and {other} has {others}, but a world's maps must have the same"
        )),
        _ => Ok(()),
    }
}

/// Gives a Tiled map's objects and tilesets numbers that no other map has.
fn make_unique(drawing: &mut Drawing, index: usize) {
    let tilesets = std::mem::take(&mut drawing.tilesets).into_iter();
    drawing.tilesets = tilesets.map(|((_, first), set)| ((index as i64, first), set)).collect();
    drawing.layers.iter_mut().for_each(|layer| layer.tileset = index as i64);

    let unique = |id: &str| format!("{:.256}{ID_SEPARATOR}{id}", drawing.maps[0].name);
    let mut done = Replaced::new();
    for thing in &mut drawing.things {
        thing.id = unique(&thing.id);
        thing.properties.replace(&mut done, &|value| match value {
            Value::Reference(id) => Some(Value::Reference(unique(id))),
            _ => None,
        });
    }
}

/// The pixels of a floor are those of its `first` map, whose screen becomes the world's.
fn move_into_the_world(drawing: &mut Drawing, first: Option<&Map>) {
    let (projection, map) = (drawing.projection, &mut drawing.maps[0]);
    let world_offset = std::mem::take(&mut map.world_offset);
    map.screen_origin = [0, 1].map(|axis| map.screen_origin[axis] + world_offset[axis]);
    let Some(first) = first else {
        if !projection.is_isometric() {
            let tiles = |axis: usize| whole_cells(world_offset[axis], map.lattice.step[axis]);
            let [x, y] = [0, 1].map(|axis| tiles(axis).clamp(-1e9, 1e9) as i32);
            map.origin = Cell::new(map.origin.x + x, map.origin.y + y);
        }
        return;
    };
    let exact = [0, 1].map(|axis| map.screen_origin[axis] - first.screen_origin[axis]);
    let (exact, step) = (projection.to_ground(exact), first.lattice.step);
    let by = [0, 1].map(|axis| whole_cells(exact[axis], step[axis]) * step[axis]);
    // Adding zero turns -0 into 0.
    let [x, y] =
        projection.to_screen([0, 1].map(|it| by[it] - exact[it])).map(|it| it.round() + 0.0);
    if [x, y] != [0.0; 2] {
        let (name, first) = (&map.name, &first.name);
        drawing
            .notes
            .push(format!("{name} was moved by ({x}, {y}) pixels, onto the grid of {first}."));
    }
    shift(drawing, by);
}

fn shift(drawing: &mut Drawing, by: Pixel) {
    let moved = |point: Pixel| [0, 1].map(|axis| point[axis] + by[axis]);
    let of_layers = drawing.layers.iter_mut().filter_map(|layer| {
        layer.offset = moved(layer.offset);
        layer.lattice.as_mut()
    });
    for lattice in of_layers.chain([&mut drawing.maps[0].lattice]) {
        lattice.corner = moved(lattice.corner);
    }
    let mut done = Replaced::new();
    for thing in &mut drawing.things {
        thing.shift(by);
        thing.properties.replace(&mut done, &|value| match value {
            &Value::Point(point) => Some(Value::Point(moved(point))),
            _ => None,
        });
    }
}

/// Maps that share a border are noted. One that lies within another is meant as another floor.
fn check_overlap(map: &Map, others: &[Map], notes: &mut Vec<String>) -> Outcome<()> {
    let extent = |Lattice { step, corner, size }: Lattice| {
        [0, 1].map(|axis| corner[axis]..corner[axis] + size[axis] as f64 * step[axis])
    };
    let length = |side: &Range<f64>| side.end - side.start;
    let (own, step, mut overlaps) = (extent(map.lattice), map.lattice.step, None);
    for other in others {
        let its = extent(other.lattice);
        let shared =
            [0, 1].map(|at| own[at].end.min(its[at].end) - own[at].start.max(its[at].start));
        let covers = |whole: &[Range<f64>; 2]| (0..2).all(|at| shared[at] >= length(&whole[at]));
        if covers(&own) || covers(&its) {
            let (one, other) = (&other.name, &map.name);
            return refuse(format!(
                "{one} and {other} lie on top of each other, so read this world as floors"
            ));
        } else if (0..2).all(|axis| shared[axis] >= step[axis]) {
            overlaps.get_or_insert(&other.name);
        }
    }
    let note = |other| format!("{} overlaps {other}, and there the rules mark both.", map.name);
    notes.extend(overlaps.map(note));
    Ok(())
}

/// Where two maps have the same property of their own, the first counts.
fn append(all: &mut Drawing, mut next: Drawing) {
    let (map, layers) = (all.maps.len(), all.layers.len());
    next.layers.iter_mut().for_each(|layer| layer.map = map);
    for thing in &mut next.things {
        (thing.map, thing.layer) = (map, thing.layer + layers);
    }
    for name in ["walls", "floor"] {
        let [known, own] = [&*all, &next].map(|drawing| drawing.properties.find(&[name]));
        if known.zip(own).is_some_and(|(known, own)| known != own) {
            let map = &next.maps[0].name;
            next.notes.push(format!(
                "The property {name} of {map} was passed over, since an earlier map gives another."
            ));
        }
    }
    all.projection = next.projection;
    all.properties = std::mem::take(&mut all.properties).inheriting(&next.properties);
    all.maps.append(&mut next.maps);
    all.layers.append(&mut next.layers);
    all.tilesets.extend(next.tilesets);
    all.things.append(&mut next.things);
    all.notes.append(&mut next.notes);
}
