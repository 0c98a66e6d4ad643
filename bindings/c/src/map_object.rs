//! The objects of an imported map.

use std::ffi::c_char;

use watchkeep_levels::{MapObject, ObjectShape, PropertyValue};

use crate::basics::{WkCell, WkVec2};
use crate::boundary::{Failure, Handle, List, Outcome, Texts, WkResult, run, same_variants};
use crate::event::{WkValue, WkValueKind};
use crate::ids::WkLevelId;

/// What the points of a map's object describe.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub enum WkObjectShape {
    /// One point.
    #[default]
    Point,
    /// The four corners of a box, which may be turned.
    Rectangle,
    /// The ellipse that fills such a box.
    Ellipse,
    /// Such a box, whose shorter sides are half circles.
    Capsule,
    /// A closed outline.
    Polygon,
    /// An open line.
    Polyline,
}
same_variants!(WkObjectShape from ObjectShape { Point, Rectangle, Ellipse, Capsule, Polyline } else Polygon);

/// A Tiled object or an LDtk entity, whether or not the level has a use for it. Positions are in
/// cells.
#[repr(C)]
pub struct WkMapObject {
    /// By which other objects refer to it.
    pub id: *const c_char,
    /// Its class, or in LDtk its identifier.
    pub class_name: *const c_char,
    pub name: *const c_char,
    pub layer: *const c_char,
    /// The middle of a box, the first point of a line, or a tall figure's feet.
    pub position: WkVec2,
    pub cell: WkCell,
    pub floor: u32,
    pub shape: WkObjectShape,
}

/// Lists the objects of an imported level, in the file's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_objects(
    level: WkLevelId,
    objects: *mut WkMapObject,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        level.with(|level| {
            let texts = &mut level.texts;
            List(objects, capacity, count).fill(level.objects.iter().map(|it| WkMapObject {
                id: texts.lend(&it.id),
                class_name: texts.lend(&it.class),
                name: texts.lend(&it.name),
                layer: texts.lend(&it.layer),
                position: it.position.into(),
                cell: it.cell.into(),
                floor: it.floor as u32,
                shape: it.shape.into(),
            }))
        })
    })
}

fn object_at(objects: &[MapObject], index: usize) -> Outcome<&MapObject> {
    objects.get(index).ok_or_else(|| {
        Failure(
            WkResult::OutOfRange,
            format!("there is no object {index}; the level has {}, counted from 0", objects.len()),
        )
    })
}

/// Lists the points of the object with that index in the list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_object_points(
    level: WkLevelId,
    index: usize,
    points: *mut WkVec2,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        level.with(|it| {
            List(points, capacity, count)
                .fill(object_at(&it.objects, index)?.points.iter().copied())
        })
    })
}

/// Lists its properties, with those that it inherits. A list gives its name once for each item, and a
/// member of a class is `property.member`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_level_object_properties(
    level: WkLevelId,
    index: usize,
    properties: *mut WkValue,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    run(|| {
        level.with(|it| {
            let mut values = Vec::new();
            for (name, value) in object_at(&it.objects, index)?.properties() {
                flatten(name, value, &mut it.texts, &mut values);
            }
            List(properties, capacity, count).fill(values)
        })
    })
}

fn flatten(name: &str, property: &PropertyValue, texts: &mut Texts, values: &mut Vec<WkValue>) {
    let value = WkValue { name: texts.lend(name), ..WkValue::default() };
    let value = match *property {
        PropertyValue::List(ref items) => {
            return items.iter().for_each(|item| flatten(name, item, texts, values));
        }
        PropertyValue::Members(ref members) => {
            return members.iter().for_each(|(member, item)| {
                flatten(&format!("{name}.{member}"), item, texts, values)
            });
        }
        PropertyValue::Number(number) => WkValue { kind: WkValueKind::Number, number, ..value },
        PropertyValue::Bool(flag) => {
            WkValue { kind: WkValueKind::Flag, number: flag.into(), ..value }
        }
        PropertyValue::Text(ref text) => {
            WkValue { kind: WkValueKind::Text, text: texts.lend(text), ..value }
        }
        PropertyValue::Reference(ref id) => {
            WkValue { kind: WkValueKind::Reference, text: texts.lend(id), ..value }
        }
        PropertyValue::Point(point) => {
            WkValue { kind: WkValueKind::Point, point: point.into(), ..value }
        }
        _ => value,
    };
    values.push(value);
}
