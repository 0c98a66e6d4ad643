//! Which key opens which door. A level numbers its keys, where editors name or link them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Object, Purpose};
use crate::import::drawing::Thing;
use crate::import::properties::{Value, plain};
use crate::level::Level;
use crate::location::Location;
use crate::props::Prop;

const LOCKED: [&str; 2] = ["locked", "islocked"];
const OF_A_DOOR: [&str; 14] = [
    "key",
    "keys",
    "keyid",
    "keyids",
    "keyname",
    "lockedwith",
    "lockedby",
    "lock",
    "requires",
    "requireskey",
    "requiredkey",
    "requiredkeys",
    "needs",
    "needskey",
];
const OF_A_KEY: [&str; 7] = ["key", "keyid", "keyname", "id", "color", "type", "kind"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    /// Keys and locks that do not say all fit each other.
    Unsaid,
    Text(String),
    /// A key that says nothing, but that is linked with a door.
    Linked(String),
}

#[derive(Default)]
pub(super) struct Keys<'d> {
    key_ids: BTreeSet<&'d str>,
    /// By a door's id, the ids of the keys that link to it.
    openers: BTreeMap<&'d str, Vec<&'d str>>,
    /// By the id of each key that is linked with a door, in either direction.
    linked: BTreeMap<&'d str, Label>,
    asked_for: BTreeSet<Label>,
    numbers: BTreeMap<Label, u8>,
}

impl<'d> Keys<'d> {
    pub fn of(things: &[Object<'d>]) -> Self {
        let those = |purpose| {
            things.iter().filter(move |thing| thing.0 == Some(purpose)).map(|thing| thing.1)
        };
        let doors = || {
            [
                Purpose::Door,
                Purpose::LockedDoor,
                Purpose::Stairs,
                Purpose::Ladder,
                Purpose::Teleporter,
            ]
            .into_iter()
            .flat_map(|purpose| those(purpose).map(move |door| (door, purpose)))
        };
        let mut keys = Self::default();
        for key in those(Purpose::Key) {
            keys.key_ids.insert(&key.id);
            for door in key.properties.iter().flat_map(|(_, value)| value.references()) {
                keys.openers.entry(door).or_default().push(&key.id);
            }
        }
        let links = doors().flat_map(|(door, _)| keys.links_of(door));
        keys.linked = links.map(|id| (id, Label::Linked(id.into()))).collect();
        for key in those(Purpose::Key) {
            if let Some((linked, label)) = keys.linked.get_mut(&*key.id).zip(said_by(key)) {
                *linked = label;
            }
        }

        // A key that is called as a lock is, such as "red" or "KeyA" for "A", fits it.
        let asked_for =
            BTreeSet::from_iter(doors().filter_map(|(door, purpose)| keys.lock(door, purpose)));
        keys.asked_for = asked_for;

        let locks = doors().filter_map(|(door, purpose)| keys.lock(door, purpose));
        let mut labels: Vec<_> =
            locks.chain(those(Purpose::Key).map(|key| keys.label(key))).collect();
        let own_number = |label: &Label| match label {
            Label::Text(text) => text.parse().ok().filter(|number| Prop::KEYS.contains(number)),
            _ => None,
        };
        labels.sort_by_key(|label| own_number(label).is_none());
        for label in labels {
            let free = Prop::KEYS
                .into_iter()
                .find(|number| !keys.numbers.values().any(|taken| taken == number));
            if let Some(number) = own_number(&label).or(free) {
                keys.numbers.entry(label).or_insert(number);
            }
        }
        keys
    }

    pub fn number_of(&self, key: &Thing) -> Result<u8, String> {
        self.number(&self.label(key))
    }

    pub fn lock_of(&self, door: &Thing, purpose: Purpose) -> Result<Option<u8>, String> {
        self.lock(door, purpose).map(|label| self.number(&label)).transpose()
    }

    /// For a door that says more about its lock than the level can hold, what is lost.
    pub fn doubt_about(&self, door: &Thing, purpose: Purpose) -> Option<String> {
        if !(matches!(purpose, Purpose::Door | Purpose::LockedDoor) || purpose.is_a_link()) {
            return None;
        }
        let is_about_a_lock = |&(name, value): &(&str, &Value)| {
            let letters = plain(name).replace("block", "").replace("unlocked", "");
            (letters.contains("key") || letters.contains("lock"))
                && !value.is_blank()
                && value.truth() != Some(false)
        };
        match (self.lock(door, purpose), self.demands(door).len()) {
            (Some(_), 2..) => Some("it has several keys, and only the first opens it".into()),
            (Some(_), _) => None,
            (None, 1..) if door.properties.find(&LOCKED).and_then(Value::truth).is_none() => None,
            (None, 1..) => Some("it has a key, but is not locked, since locked is false".into()),
            (None, 0) if door.properties.find(&LOCKED).is_some() => None,
            (None, 0) => (door.properties.iter().find(is_about_a_lock)).map(|(name, _)| {
                format!("it is not locked, since its property {name} is not known")
            }),
        }
    }

    pub fn note_locks_with_no_key(&self, level: &Level, notes: &mut Vec<String>) {
        let floors = level.floors().iter().enumerate();
        let props = floors.flat_map(|(floor, its)| {
            its.props().map(move |(cell, prop)| (Location::new(floor, cell), prop))
        });
        let props = Vec::from_iter(props);
        let find = |wanted| props.iter().find(|(_, prop)| *prop == wanted).map(|(at, _)| *at);
        for &number in self.numbers.values().filter(|&&number| find(Prop::Key(number)).is_none()) {
            let door = find(Prop::LockedDoor(number));
            notes.extend(door.map(|at| format!("No key fits the door at {at}.")));
            let link = level.links().iter().find(|link| link.key == Some(number));
            notes.extend(link.map(|link| format!("No key fits the link at {}.", link.from)));
        }
    }

    fn number(&self, label: &Label) -> Result<u8, String> {
        self.numbers.get(label).copied().ok_or_else(|| "a level has nine different keys".into())
    }

    fn label(&self, key: &Thing) -> Label {
        let bare = |name: String| {
            [name.replace("key", "").trim_matches([' ', '_', '-']).to_owned(), name]
                .map(Label::Text)
        };
        let called = || {
            [&key.name, &key.class]
                .into_iter()
                .flat_map(|name| bare(name.to_lowercase()))
                .find(|label| self.asked_for.contains(label))
        };
        self.linked
            .get(&*key.id)
            .cloned()
            .or_else(|| said_by(key))
            .or_else(called)
            .unwrap_or(Label::Unsaid)
    }

    /// The ids of the objects that open a door: whatever its key property refers to, any key that
    /// another property refers to, and any key that refers to it.
    fn links_of<'t>(&self, door: &'t Thing) -> Vec<&'t str>
    where
        'd: 't,
    {
        let said = door.properties.all(&OF_A_DOOR).chain(door.properties.all(&LOCKED));
        let others = door.properties.iter().flat_map(|(_, value)| value.references());
        (said.flat_map(|(_, value)| value.references()))
            .chain(others.filter(|id| self.key_ids.contains(id)))
            .chain(self.openers.get(&*door.id).into_iter().flatten().copied())
            .collect()
    }

    /// The distinct keys that a door asks for, in order.
    fn demands(&self, door: &Thing) -> Vec<Label> {
        let said = || door.properties.all(&OF_A_DOOR).flat_map(|(_, value)| value.items());
        // `key = true` asks for any key, and `key = 1` for the first.
        let is_any = |value: &Value| value.is_true() && value.number().is_none();
        let locked_with = door.properties.find(&LOCKED).filter(|value| value.truth().is_none());
        let locked_with =
            locked_with.and_then(written).filter(|it| *it != Label::Text("locked".into()));
        let linked = self.links_of(door).into_iter().filter_map(|id| self.linked.get(id).cloned());
        let mut seen = BTreeSet::new();
        let mut labels: Vec<_> = (said().filter(|value| !is_any(value)).filter_map(written))
            .chain(linked)
            .filter(|label| seen.insert(label.clone()))
            .collect();
        if labels.is_empty() {
            labels.extend(locked_with.or(said().any(is_any).then_some(Label::Unsaid)));
        }
        labels
    }

    fn lock(&self, door: &Thing, purpose: Purpose) -> Option<Label> {
        let locked = door.properties.find(&LOCKED);
        let is_unlocked = |value: &Value| {
            value.truth() == Some(false)
                || value.text().is_some_and(|text| matches!(&*plain(text), "unlocked" | "open"))
        };
        if locked.is_some_and(is_unlocked) {
            return None;
        }
        // As in `state = Locked`, or `unlocked = false`.
        let says_locked = |(name, value): (&str, &Value)| {
            value.text().is_some_and(|text| plain(text) == "locked")
                || (plain(name) == "unlocked" && value.truth() == Some(false))
        };
        let is_locked = purpose == Purpose::LockedDoor
            || Purpose::called(&door.name) == Some(Purpose::LockedDoor)
            || locked.is_some()
            || door.properties.iter().any(says_locked);
        let color = || door.properties.find(&["color"]).and_then(written);
        let first = self.demands(door).into_iter().next();
        first.or_else(|| is_locked.then(|| color().unwrap_or(Label::Unsaid)))
    }
}

/// What a key's own properties call it.
fn said_by(key: &Thing) -> Option<Label> {
    let values = key.properties.all(&OF_A_KEY).flat_map(|(_, value)| value.items());
    values.filter_map(written).find(|label| *label != Label::Text("key".into()))
}

fn written(value: &Value) -> Option<Label> {
    let text = value
        .number()
        .map(|number| number.to_string())
        .or(value.text().map(|text| text.trim().to_lowercase()))?;
    (!text.is_empty() && value.truth() != Some(false)).then_some(Label::Text(text))
}
