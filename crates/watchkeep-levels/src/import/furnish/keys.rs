//! Which key opens which door. A level numbers its keys, where editors name or link them.

use std::collections::{BTreeMap, BTreeSet};

use super::Purpose;
use crate::import::drawing::{Thing, Value};
use crate::level::Level;
use crate::props::Prop;

const OF_A_DOOR: [&str; 6] = ["key", "keyid", "lockedwith", "lock", "requires", "needs"];
const OF_A_KEY: [&str; 6] = ["key", "keyid", "id", "color", "type", "kind"];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    /// Keys and locks that do not say all fit each other.
    Unsaid,
    Text(String),
    /// A key that says nothing, but that a door links to.
    Linked(String),
}

pub(super) struct Keys {
    /// By the id of each key that a door links to.
    linked: BTreeMap<String, Label>,
    asked_for: BTreeSet<Label>,
    numbers: BTreeMap<Label, u8>,
}

impl Keys {
    pub fn of(things: &[(Option<Purpose>, &Thing)]) -> Self {
        let those = |purpose| {
            things.iter().filter(move |thing| thing.0 == Some(purpose)).map(|thing| thing.1)
        };
        let doors = || {
            [Purpose::Door, Purpose::LockedDoor]
                .into_iter()
                .flat_map(|purpose| those(purpose).map(move |door| (door, purpose)))
        };
        let links = doors().filter_map(|(door, _)| match door.property(&OF_A_DOOR) {
            Some(Value::Reference(id)) => Some((id.clone(), Label::Linked(id.clone()))),
            _ => None,
        });
        let mut keys =
            Self { linked: links.collect(), asked_for: BTreeSet::new(), numbers: BTreeMap::new() };
        for key in those(Purpose::Key) {
            if let Some((linked, label)) =
                keys.linked.get_mut(&key.id).zip(key.property(&OF_A_KEY).and_then(written))
            {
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

    pub fn note_locks_with_no_key(&self, level: &Level, notes: &mut Vec<String>) {
        for &number in self
            .numbers
            .values()
            .filter(|&&number| level.props().all(|(_, prop)| prop != Prop::Key(number)))
        {
            let door = level.props().find(|&(_, prop)| prop == Prop::LockedDoor(number));
            notes.extend(door.map(|(cell, _)| format!("No key fits the door at {cell}.")));
        }
    }

    fn number(&self, label: &Label) -> Result<u8, String> {
        self.numbers.get(label).copied().ok_or_else(|| "a level has nine different keys".into())
    }

    fn label(&self, key: &Thing) -> Label {
        let said = key
            .property(&OF_A_KEY)
            .and_then(written)
            .filter(|label| *label != Label::Text("key".into()));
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
        self.linked.get(&key.id).cloned().or(said).or_else(called).unwrap_or(Label::Unsaid)
    }

    fn lock(&self, door: &Thing, purpose: Purpose) -> Option<Label> {
        if door.property(&["locked", "islocked"]).is_some_and(|locked| !locked.is_true()) {
            return None;
        }
        let is_locked = purpose == Purpose::LockedDoor
            || door.property(&["locked", "islocked"]).is_some_and(Value::is_true);
        let label = door.property(&OF_A_DOOR).and_then(|value| match value {
            Value::Reference(id) => self.linked.get(id).cloned(),
            value if value.is_true() => Some(Label::Unsaid),
            value => written(value),
        });
        let color = || door.property(&["color"]).and_then(written);
        label.or_else(|| is_locked.then(|| color().unwrap_or(Label::Unsaid)))
    }
}

fn written(value: &Value) -> Option<Label> {
    let text = value
        .number()
        .map(|number| number.to_string())
        .or(value.text().map(|text| text.trim().to_lowercase()))?;
    (!["", "0", "none", "false"].contains(&&*text)).then_some(Label::Text(text))
}
