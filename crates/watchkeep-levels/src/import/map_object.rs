//! The editor's objects as the host gets them.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use watchkeep::{Cell, Vec2};

use super::Purpose;
use super::drawing::{Drawing, Thing};
use super::frame::Frame;
use super::frames::Frames;
use super::outline::{Form, Pixel};
use super::properties::{Value, once_each};

type PropertyList = Arc<[(String, PropertyValue)]>;

/// A Tiled object or an LDtk entity, whether or not the level has any use for it.
///
/// Its positions are in cells, so [`Placement::to_pixels`](crate::Placement::to_pixels) gives yours.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias = "entity")]
pub struct MapObject {
    /// Tiled's id or LDtk's `iid`, by which [other objects refer](PropertyValue::Reference) to it.
    /// Where a Tiled world's maps are joined it is `map#id`, since each map counts from 1.
    pub id: String,
    /// Its own class, or else its template's or its tile's. In LDtk, the entity's identifier.
    pub class: String,
    /// It may be empty, and always is in LDtk.
    pub name: String,
    /// The name of its layer.
    pub layer: Arc<str>,
    /// The name of its LDtk level, or of its map in a Tiled world. Otherwise it is empty.
    pub level: Arc<str>,
    /// The floor that it is on.
    pub floor: usize,
    /// What its names say that it is for. It may still have been left out.
    pub purpose: Option<Purpose>,
    /// The cell that holds its position. It may be a wall, or outside the level.
    pub cell: Cell,
    /// Where it stands: the middle of a box, the first point of a line, or a tall figure's feet.
    pub position: Vec2,
    /// What its points describe.
    pub shape: ObjectShape,
    /// One for a point, and the corners of a polygon or a polyline. The other shapes have the four
    /// corners of their box, which may be turned: clockwise from what was the top left.
    pub points: Vec<Vec2>,
    /// In order of precedence. Objects share the lists that they inherit.
    properties: Vec<PropertyList>,
}

/// The kind of a [`MapObject`]'s shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectShape {
    /// Also a box with no size.
    Point,
    /// Also a tile object, a text and an LDtk entity.
    Rectangle,
    /// The ellipse that fills its box.
    Ellipse,
    /// A box whose shorter sides are half circles.
    Capsule,
    /// A closed outline.
    Polygon,
    /// An open line.
    Polyline,
}

/// The value of a Tiled property or an LDtk field.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum PropertyValue {
    /// A field or a reference that is not set.
    Null,
    /// Also an LDtk tag, which is true.
    Bool(bool),
    /// An integer or a float.
    Number(f64),
    /// Also a colour, a file's path or the name of an enum's value.
    Text(String),
    /// An LDtk point, in cells.
    Point(Vec2),
    /// The [`id`](MapObject::id) of another object.
    Reference(String),
    /// A list. Lists within it are joined to it.
    List(Vec<PropertyValue>),
    /// The members of a class value in a list, or of an LDtk tile.
    Members(BTreeMap<String, PropertyValue>),
}

impl MapObject {
    /// The value with exactly that name. A member of a class value is `property.member`.
    pub fn property(&self, name: &str) -> Option<&PropertyValue> {
        self.properties().find(|&(own, _)| own == name).map(|(_, value)| value)
    }

    /// Its own properties, and then those that it takes from its template, tile, class and layer.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &PropertyValue)> {
        let all = self.properties.iter().flat_map(|list| list.iter());
        once_each(all.map(|(name, value)| (&**name, value)))
    }
}

/// The drawing's objects in order, given the purpose of each and the point where it stands.
pub(super) fn all(
    drawing: &Drawing,
    frames: &Frames,
    purposes: &[Option<Purpose>],
    standing_point: impl Fn(&Thing, Option<Purpose>) -> Pixel,
) -> Vec<MapObject> {
    let layers = Vec::from_iter(drawing.layers.iter().map(|layer| Arc::from(&*layer.name)));
    let maps = Vec::from_iter(drawing.maps.iter().map(|map| Arc::from(&*map.name)));
    let mut lists = BTreeMap::<_, PropertyList>::new();
    let object = |(thing, &purpose): (&Thing, &Option<Purpose>)| {
        let frame = frames.of(thing.map);
        let (point, shape) = (standing_point(thing, purpose), shape_of(thing));
        let mut points = thing.outline.points();
        if shape == ObjectShape::Point {
            points.truncate(1);
        }
        let shared = |list: &Rc<[(String, Value)]>| {
            let convert =
                || list.iter().map(|(name, it)| (name.clone(), value(it, frame))).collect();
            lists.entry(list.as_ptr()).or_insert_with(convert).clone()
        };
        MapObject {
            id: thing.id.clone(),
            class: thing.class.clone(),
            name: thing.name.clone(),
            layer: Arc::clone(&layers[thing.layer]),
            level: Arc::clone(&maps[thing.map]),
            floor: frame.floor,
            purpose,
            cell: frame.cell_at(point),
            position: frame.position_of(point),
            shape,
            points: points.into_iter().map(|point| frame.position_of(point)).collect(),
            properties: thing.properties.lists().iter().map(shared).collect(),
        }
    };
    drawing.things.iter().zip(purposes).map(object).collect()
}

fn shape_of(thing: &Thing) -> ObjectShape {
    match thing.outline.form {
        Form::Point => ObjectShape::Point,
        _ if thing.outline.is_point() => ObjectShape::Point,
        Form::Rectangle => ObjectShape::Rectangle,
        Form::Ellipse => ObjectShape::Ellipse,
        Form::Capsule => ObjectShape::Capsule,
        Form::Polygon(_) => ObjectShape::Polygon,
        Form::Polyline(_) => ObjectShape::Polyline,
    }
}

fn value(read: &Value, frame: Frame) -> PropertyValue {
    match read {
        Value::Null => PropertyValue::Null,
        &Value::Bool(is_set) => PropertyValue::Bool(is_set),
        &Value::Number(number) => PropertyValue::Number(number),
        Value::Text(text) => PropertyValue::Text(text.clone()),
        &Value::Point(point) => PropertyValue::Point(frame.position_of(point)),
        Value::Reference(id) => PropertyValue::Reference(id.clone()),
        Value::List(items) => {
            PropertyValue::List(items.iter().map(|it| value(it, frame)).collect())
        }
        Value::Members(members) => {
            let members = once_each(members.iter().map(|(name, member)| (&**name, member)));
            PropertyValue::Members(
                members.map(|(name, it)| (name.into(), value(it, frame))).collect(),
            )
        }
    }
}
