//! Finds where each staircase, ladder and teleporter leads.

use std::collections::{BTreeMap, BTreeSet};

use super::{Object, Purpose};
use crate::import::drawing::{Drawing, Thing};
use crate::import::files::stem_of;
use crate::import::frames::Frames;
use crate::import::outline::Pixel;
use crate::import::properties::{Value, plain};

const TO: [&str; 9] =
    ["to", "target", "destination", "dest", "exit", "leadsto", "link", "linkedto", "partner"];
const MAP: [&str; 10] = [
    "map",
    "tomap",
    "targetmap",
    "destmap",
    "destinationmap",
    "level",
    "tolevel",
    "targetlevel",
    "destlevel",
    "destinationlevel",
];
const LABEL: [&str; 3] = ["pair", "channel", "id"];

/// Where one end leads.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exit {
    /// An index into the objects.
    Object(usize),
    /// In its own map.
    Point(Pixel),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Evidence {
    /// The first end names its exit.
    Named,
    /// The two have the same name, or the same place on neighbouring floors.
    Matched,
    /// No other end could be meant.
    Guessed,
}

pub(super) struct Pair {
    /// An index into the objects.
    pub from: usize,
    pub to: Exit,
    pub evidence: Evidence,
}

pub(super) struct Pairing<'t> {
    things: &'t [Object<'t>],
    drawing: &'t Drawing,
    frames: &'t Frames,
    /// The indices of all the ends.
    ends: Vec<usize>,
    /// For each end, whether it goes up or down.
    ways: BTreeMap<usize, Option<&'static str>>,
    by_id: BTreeMap<&'t str, usize>,
    by_name: BTreeMap<&'t str, Vec<usize>>,
    pub pairs: Vec<Pair>,
    /// The ends that lead nowhere, each with the reason.
    pub unpaired: BTreeMap<usize, &'static str>,
}

impl<'t> Pairing<'t> {
    /// What an end says comes first, then its name, then its place.
    pub fn of(
        things: &'t [Object<'t>],
        ends: Vec<usize>,
        drawing: &'t Drawing,
        frames: &'t Frames,
    ) -> Self {
        let (by_id, by_name, pairs, unpaired) = Default::default();
        let ways = ends.iter().map(|&end| (end, way_of(things[end].1))).collect();
        let mut pairing =
            Self { things, drawing, frames, ends, ways, by_id, by_name, pairs, unpaired };
        for (index, (_, thing)) in things.iter().enumerate() {
            pairing.by_id.insert(&thing.id, index);
            pairing.by_name.entry(&thing.name).or_default().push(index);
        }
        let mut free = BTreeSet::new();
        for from in pairing.ends.clone() {
            match pairing.named_exit(from) {
                Ok(Some(to)) => pairing.pairs.push(Pair { from, to, evidence: Evidence::Named }),
                Ok(None) => _ = free.insert(from),
                Err(reason) => _ = pairing.unpaired.insert(from, reason),
            }
        }
        for pass in [Self::by_label, Self::by_place, Self::by_elimination] {
            pairing.remove_the_paired(&mut free);
            let pairs = pass(&pairing, &free);
            pairing.pairs.extend(pairs);
        }
        pairing.remove_the_paired(&mut free);
        let reason =
            "nothing says where it leads; give it a property \"to\" that names its other end";
        pairing.unpaired.extend(free.into_iter().map(|end| (end, reason)));
        pairing
    }

    fn remove_the_paired(&self, free: &mut BTreeSet<usize>) {
        for Pair { from, to, .. } in &self.pairs {
            free.remove(from);
            if let Exit::Object(to) = to {
                free.remove(to);
            }
        }
    }

    fn thing(&self, index: usize) -> &'t Thing {
        self.things[index].1
    }

    fn floor_of(&self, index: usize) -> usize {
        self.drawing.maps[self.thing(index).map].floor
    }

    /// The error is why what it names cannot be used.
    fn named_exit(&self, from: usize) -> Result<Option<Exit>, &'static str> {
        const MISSING: &str = "it leads to something that is not in this level";
        let (thing, map) = (self.thing(from), self.named_map(from).ok_or(MISSING));
        let is_a_way = |value: &&Value| match value.items() {
            [Value::Point(_), ..] => true,
            [Value::Reference(id), ..] => (self.by_id.get(&**id))
                .is_none_or(|&other| self.things[other].0.is_none_or(Purpose::is_a_link)),
            _ => false,
        };
        let any = || thing.properties.iter().map(|(_, value)| value).find(is_a_way);
        let word = match thing.properties.find(&TO).or_else(any).map(Value::items) {
            Some([_, _, ..]) => return Err("it leads to several places, and a link has two ends"),
            Some(&[Value::Point(point)]) => return Ok(Some(Exit::Point(point))),
            Some([Value::Reference(id)]) => {
                return Ok(Some(Exit::Object(*self.by_id.get(&**id).ok_or(MISSING)?)));
            }
            Some([Value::Text(text)]) => text.trim().into(),
            Some([Value::Number(number)]) => number.to_string(),
            Some(_) => return Err(MISSING),
            None => return map?.map(|map| self.way_back_in(map, from)).transpose(),
        };
        let map = map?;
        let is_allowed =
            |&other: &usize| other != from && map.is_none_or(|it| self.thing(other).map == it);
        let named = self.by_name.get(&*word).into_iter().flatten().copied().filter(is_allowed);
        let (near, far): (Vec<_>, _) = named.partition(|&other| self.thing(other).map == thing.map);
        let with_id = self.by_id.get(&*thing.id_in_its_map(&word)).copied().filter(is_allowed);
        match (&near[..], &far[..], with_id) {
            (&[other], ..) | ([], &[other], _) | ([], [], Some(other)) => {
                Ok(Some(Exit::Object(other)))
            }
            ([], [], None) => {
                self.way_back_in(self.map_called(&word).ok_or(MISSING)?, from).map(Some)
            }
            _ => Err("several objects have the name that it leads to"),
        }
    }

    /// The map that its properties name, if they name any. The outer `None` is a map that is not here.
    fn named_map(&self, end: usize) -> Option<Option<usize>> {
        let Some(value) = self.thing(end).properties.find(&MAP) else { return Some(None) };
        self.map_called(value.text()?).map(Some)
    }

    fn map_called(&self, name: &str) -> Option<usize> {
        let names = [name.trim(), stem_of(name.trim())];
        self.drawing.maps.iter().position(|map| !map.name.is_empty() && names.contains(&&*map.name))
    }

    /// The one end in that map which names the map of `from`, or else the one that names nothing.
    fn way_back_in(&self, map: usize, from: usize) -> Result<Exit, &'static str> {
        let is_there = |&other: &usize| {
            other != from
                && self.thing(other).map == map
                && self.things[other].0 == self.things[from].0
        };
        let said = |other: usize| {
            let properties = &self.thing(other).properties;
            properties.find(&MAP).or(properties.find(&TO))
        };
        let names_its_map = |&other: &usize| {
            said(other).and_then(|it| self.map_called(it.text()?)) == Some(self.thing(from).map)
        };
        let there = || self.ends.iter().copied().filter(is_there);
        let mut found = Vec::from_iter(there().filter(names_its_map).take(2));
        if found.is_empty() {
            found.extend(there().filter(|&other| said(other).is_none()).take(2));
        }
        match found[..] {
            [other] => Ok(Exit::Object(other)),
            _ => Err("it names a map, but not which object there it leads to"),
        }
    }

    /// Two with the same label or name, or one on each of several floors.
    fn by_label(&self, free: &BTreeSet<usize>) -> Vec<Pair> {
        let label = |end: usize| {
            let Thing { name, properties, .. } = self.thing(end);
            let given = properties.find(&LABEL).and_then(|value| {
                value.number().map(|number| number.to_string()).or(value.text().map(String::from))
            });
            // `Stairs` and `up` say what it is, but `Stairs2` and `StairsB` also say which.
            let is_bare = !name.contains(|letter: char| letter.is_ascii_digit())
                && !name.ends_with(char::is_uppercase)
                && (Purpose::called(name).is_some() || matches!(&*plain(name), "up" | "down"));
            given.or((!name.is_empty() && !is_bare).then(|| name.clone()))
        };
        let is_a_chain = |ends: &Vec<usize>| {
            ends.len() == 2
                || ends.array_windows().all(|&[a, b]| self.floor_of(a) != self.floor_of(b))
        };
        let groups = self.groups(free, label).filter(is_a_chain);
        groups.flat_map(|ends| neighbours(&ends, Evidence::Matched, |_, _| true)).collect()
    }

    /// Stairs and ladders on the same tile of neighbouring floors.
    fn by_place(&self, free: &BTreeSet<usize>) -> Vec<Pair> {
        let tile = |end: usize| {
            let (thing, floor) = (self.thing(end), self.floor_of(end));
            let tile = self.frames.of(thing.map).tile_at(thing.anchor);
            let origin = self.frames.placements[floor].origin();
            Some([tile.x.saturating_add(origin.x), tile.y.saturating_add(origin.y)])
        };
        let fit = |a, b| self.climbs_to(a, b);
        self.groups(free, tile).flat_map(|ends| neighbours(&ends, Evidence::Matched, fit)).collect()
    }

    /// Floor by floor, stairs that fit only each other. Then the last two of a purpose, if they are
    /// stairs on two floors, or teleporters with no properties that might send them elsewhere.
    fn by_elimination(&self, free: &BTreeSet<usize>) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for mut ends in self.groups(free, |_| Some(())) {
            for from in ends.clone() {
                let fitting = |fits: &dyn Fn(usize) -> bool| {
                    Vec::from_iter(ends.iter().copied().filter(|&end| fits(end)).take(2))
                };
                if let [to] = fitting(&|end| self.climbs_to(from, end))[..]
                    && fitting(&|end| self.climbs_to(end, to)) == [from]
                {
                    pairs.push(Pair { from, to: Exit::Object(to), evidence: Evidence::Guessed });
                    ends.retain(|end| ![from, to].contains(end));
                }
            }
            let is_plain = |end| self.thing(end).properties.iter().all(|(_, it)| it.is_blank());
            let fit = |a: usize, b| match self.things[a].0 {
                Some(Purpose::Teleporter) => is_plain(a) && is_plain(b),
                _ => self.floor_of(a) != self.floor_of(b) && !self.go_the_same_way(a, b),
            };
            if ends.len() == 2 {
                pairs.extend(neighbours(&ends, Evidence::Guessed, fit));
            }
        }
        pairs
    }

    /// The ends with the same purpose and key, each group in the order of its floors.
    fn groups<K: Ord>(
        &self,
        ends: &BTreeSet<usize>,
        key: impl Fn(usize) -> Option<K>,
    ) -> impl Iterator<Item = Vec<usize>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (end, key) in ends.iter().filter_map(|&end| Some((end, key(end)?))) {
            groups.entry((self.things[end].0, key)).or_default().push(end);
        }
        groups.values_mut().for_each(|ends| ends.sort_by_key(|&end| self.floor_of(end)));
        groups.into_values()
    }

    /// Whether they could be the two ends of stairs or a ladder to the next floor.
    fn climbs_to(&self, from: usize, to: usize) -> bool {
        self.floor_of(from) + 1 == self.floor_of(to)
            && self.things[from].0 != Some(Purpose::Teleporter)
            && !self.go_the_same_way(from, to)
    }

    fn go_the_same_way(&self, one: usize, other: usize) -> bool {
        self.ways[&one].is_some() && self.ways[&one] == self.ways[&other]
    }
}

/// `up` or `down`, if its class, its name or a property says so.
fn way_of(end: &Thing) -> Option<&'static str> {
    let said = end.properties.find(&["direction", "dir"]).and_then(Value::text).unwrap_or("");
    let names = [&*end.class, &*end.name, said].map(plain);
    let says = |way: &&str| names.iter().any(|name| name.starts_with(way) || name.ends_with(way));
    ["up", "down"].into_iter().find(says)
}

/// Each end with the next, where they fit.
fn neighbours(ends: &[usize], evidence: Evidence, fit: impl Fn(usize, usize) -> bool) -> Vec<Pair> {
    let fitting = ends.array_windows().filter(|&&[from, to]| fit(from, to));
    fitting.map(|&[from, to]| Pair { from, to: Exit::Object(to), evidence }).collect()
}
