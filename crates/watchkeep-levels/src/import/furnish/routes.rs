//! Finds a guard's route: a line, a list of points, or objects that he refers to.

use std::collections::{BTreeMap, BTreeSet};

use watchkeep::Cell;

use super::{Object, Purpose};
use crate::import::drawing::Thing;
use crate::import::frames::Frames;
use crate::import::outline::{Form, Pixel};
use crate::import::properties::{Value, plain};

const ROUTE: [&str; 11] = [
    "route",
    "routes",
    "patrol",
    "path",
    "patrolpath",
    "patrolroute",
    "patrolpoint",
    "patrolpoints",
    "waypoint",
    "waypoints",
    "stops",
];

#[derive(Default)]
pub(super) struct Route<'t> {
    /// In order, each with the object that it belongs to.
    pub points: Vec<(Pixel, Option<&'t Thing>)>,
    /// The indices of those objects.
    pub objects: BTreeSet<usize>,
    /// Whether it is one object of its own, which he may join at any corner.
    pub is_drawn: bool,
    /// Whether it is one polyline.
    pub is_open: bool,
    /// Whether some of what he names was not found.
    pub is_broken: bool,
}

/// One item of a route as it is written.
#[derive(Clone, Copy)]
enum Item {
    Point(Pixel),
    /// An index into the objects.
    Object(usize),
    Missing,
}

pub(super) struct Routes<'t> {
    things: &'t [Object<'t>],
    frames: &'t Frames,
    by_id: BTreeMap<&'t str, usize>,
    /// By their maps and names.
    by_name: BTreeMap<(usize, &'t str), usize>,
    /// The objects that are meant as routes, by their maps and the tiles of their corners.
    by_tile: BTreeMap<(usize, Cell), usize>,
}

impl<'t> Routes<'t> {
    pub fn new(things: &'t [Object<'t>], frames: &'t Frames) -> Self {
        let (by_id, by_name, by_tile) = Default::default();
        let mut routes = Self { things, frames, by_id, by_name, by_tile };
        for (index, &(purpose, thing)) in things.iter().enumerate() {
            routes.by_id.insert(&thing.id, index);
            let is_free =
                !routes.by_name.contains_key(&(thing.map, &*thing.name)) && purpose.is_none();
            if !thing.name.is_empty() && (is_free || routes.is_drawn_route(index)) {
                routes.by_name.insert((thing.map, &thing.name), index);
            }
            if purpose == Some(Purpose::Route) {
                let listed = thing.properties.iter().flat_map(|(_, value)| value.items());
                let listed = listed.filter_map(|item| match item {
                    Value::Point(point) => Some(*point),
                    _ => None,
                });
                for point in routes.corners(index).into_iter().chain(listed) {
                    routes.by_tile.insert((thing.map, frames.of(thing.map).tile_at(point)), index);
                }
            }
        }
        routes
    }

    /// The route that he lists, links to or names. Failing that it is his own line, or else a route
    /// with a corner on his tile or beside it.
    pub fn of(&self, guard: &'t Thing, standing: Pixel) -> Route<'t> {
        let mut items = self.items_of(guard);
        let mut route = Route::default();
        // `patrol = true` does not say where.
        let is_only_true = matches!(items[..], [Item::Missing])
            && guard.properties.find(&ROUTE).is_some_and(Value::is_true);
        if guard.outline.is_line() && !items.iter().any(|item| matches!(item, Item::Object(_))) {
            route.points = guard.outline.points().into_iter().map(|point| (point, None)).collect();
            route.is_open = matches!(guard.outline.form, Form::Polyline(_));
        } else if items.is_empty() || is_only_true {
            let Cell { x, y } = self.frames.of(guard.map).tile_at(standing);
            let round = [0, -1, 1].map(|dy| [0, -1, 1].map(|dx| Cell::new(x + dx, y + dy)));
            let near =
                round.as_flattened().iter().find_map(|&tile| self.by_tile.get(&(guard.map, tile)));
            items = near.map_or(items, |&index| vec![Item::Object(index)]);
        }
        if let [Item::Object(index)] = items[..] {
            route.is_drawn = self.is_drawn_route(index);
            route.is_open = matches!(self.things[index].1.outline.form, Form::Polyline(_));
        }
        // An object that is named alone may go on to others, as in a chain of waypoints.
        let mut pending =
            Vec::from_iter(items.iter().rev().map(|&item| (item, None, items.len() == 1)));
        while let Some((item, owner, goes_on)) = pending.pop() {
            match item {
                Item::Missing => route.is_broken = true,
                Item::Point(point) => route.points.push((point, owner)),
                Item::Object(index) => {
                    let ((purpose, thing), is_new) =
                        (self.things[index], route.objects.insert(index));
                    if goes_on && !is_new {
                        continue;
                    }
                    route
                        .points
                        .extend(self.corners(index).into_iter().map(|at| (at, Some(thing))));
                    if goes_on && matches!(purpose, None | Some(Purpose::Route)) {
                        let next = self.items_of(thing);
                        pending.extend(
                            next.iter().rev().map(|&it| (it, Some(thing), next.len() == 1)),
                        );
                    }
                }
            }
        }
        route
    }

    /// What an object's properties say of a route. Those with a route's name come first, in the order
    /// of any numbers in their names. Any other counts if it holds points, or links to a route.
    fn items_of(&self, thing: &Thing) -> Vec<Item> {
        let mut named = Vec::from_iter(thing.properties.all(&ROUTE));
        let number_in =
            |name: &str| name.replace(|c: char| !c.is_ascii_digit(), "").parse::<u64>().ok();
        named.sort_by_key(|&(name, _)| number_in(name));
        let values = named.into_iter().flat_map(|(_, value)| value.items());
        let items = Vec::from_iter(values.flat_map(|value| self.resolve(thing, value)));
        if items.iter().any(|item| !matches!(item, Item::Missing)) {
            return items;
        }
        let is_of_a_route = |value: &Value| match value {
            Value::Point(_) => true,
            Value::Reference(id) => self.by_id.get(&**id).is_some_and(|&index| {
                let (purpose, other) = self.things[index];
                let is_a_waypoint = |name: &str| ROUTE.contains(&&*plain(name));
                let is_alike = other.class == thing.class && other.layer == thing.layer;
                self.is_drawn_route(index)
                    || (purpose.is_none()
                        && (is_alike || is_a_waypoint(&other.class) || is_a_waypoint(&other.name)))
            }),
            _ => false,
        };
        match thing.properties.iter().find(|(_, value)| value.items().iter().any(is_of_a_route)) {
            Some((_, value)) => {
                value.items().iter().flat_map(|it| self.resolve(thing, it)).collect()
            }
            None => items,
        }
    }

    /// Text is the name or id of an object in its owner's map, or several with commas between them.
    fn resolve(&self, owner: &Thing, value: &Value) -> Vec<Item> {
        let found = |index: Option<usize>| index.map_or(Item::Missing, Item::Object);
        let by_word = |word: &str| {
            let is_spare =
                |&&index: &&usize| matches!(self.things[index].0, None | Some(Purpose::Route));
            let by_id = self.by_id.get(&*owner.id_in_its_map(word)).filter(is_spare);
            self.by_name.get(&(owner.map, word)).or(by_id).copied()
        };
        match value {
            Value::Point(point) => vec![Item::Point(*point)],
            Value::Reference(id) => vec![found(self.by_id.get(&**id).copied())],
            Value::Text(text) if let Some(index) = by_word(text) => vec![Item::Object(index)],
            _ if value.is_blank() || value.truth() == Some(false) => Vec::new(),
            Value::Bool(_) | Value::List(_) | Value::Members(_) | Value::Null => {
                vec![Item::Missing]
            }
            Value::Number(number) => vec![found(by_word(&number.to_string()))],
            Value::Text(text) => text.split(',').map(|word| found(by_word(word.trim()))).collect(),
        }
    }

    fn is_drawn_route(&self, index: usize) -> bool {
        let (purpose, thing) = self.things[index];
        purpose == Some(Purpose::Route) || (purpose.is_none() && thing.outline.is_line())
    }

    /// A line's points, or the corners of a route that is drawn as a box. Anything else is one point.
    fn corners(&self, index: usize) -> Vec<Pixel> {
        let (thing, tile) = (self.things[index].1, self.frames.floors[0].tile_size());
        let is_large = (0..2).any(|axis| thing.outline.size[axis] > tile[axis]);
        let lists_points = |(_, value): (_, &Value)| matches!(value.items(), [Value::Point(_), ..]);
        let is_outlined =
            thing.outline.is_line() || (is_large && !thing.properties.iter().any(lists_points));
        if self.is_drawn_route(index) && is_outlined {
            thing.outline.points()
        } else {
            vec![thing.anchor]
        }
    }
}
