//! The names in a behaviour: finding them, renaming them, and suggesting new ones.

use std::collections::BTreeMap;

use super::{Kind, Schema, Value};

/// So that a behaviour can be built without typing. The nouns are the schema's.
#[rustfmt::skip]
const SUGGESTIONS: [(&str, &[&str]); 16] = [
    ("state", &[
        "idle", "dozing", "patrol", "notice", "investigate", "search", "chase", "attack", "flee", "hide",
        "alarm", "combat", "follow", "wander", "work", "rest",
    ]),
    ("shared list", &["alert", "danger", "interruptions", "orders"]),
    ("pattern", &["sniff", "sweep", "pace", "circle", "strike"]),
    ("event", &["shout", "bark", "huh", "give_up", "raise_alarm"]),
    ("task", &["attack", "shoot", "reload", "open", "talk"]),
    ("kind", &["body", "gunshot", "footstep", "coin", "scent"]),
    ("place", &["alarm", "home", "exit", "mark"]),
    ("timer", &["cooldown", "boredom", "call"]),
    ("signal", &["health", "ammo", "fear", "alert"]),
    ("level", &["curious", "wary", "sure"]),
    ("position", &["cover", "firing", "retreat"]),
    ("token", &["attack", "flank"]),
    ("net", &["pilot"]),
    ("zone", &["hall", "vault"]),
    ("link", &["stairs", "ladder", "vent"]),
    ("argument", &["count", "strength"]),
];

/// For each noun, the names that a behaviour declares, or that it uses if they need no declaration.
#[derive(Default)]
pub struct Names(BTreeMap<&'static str, Vec<String>>);

impl Names {
    pub fn of<'v>(files: impl IntoIterator<Item = &'v Value>) -> Self {
        let mut names = Self::default();
        for file in files {
            visit(&mut file.clone(), Schema::root(), &mut |kind, name| {
                if let Kind::Declaration(noun) | Kind::FreeName(noun) = kind
                    && !names.get(noun).contains(name)
                {
                    names.0.entry(noun).or_default().push(name.clone());
                }
            });
        }
        names
    }

    pub fn get(&self, noun: &str) -> &[String] {
        self.0.get(noun).map_or(&[], Vec::as_slice)
    }

    /// Names that are not in use yet. There is always one.
    pub fn unused(&self, noun: &str) -> Vec<String> {
        let is_free = |name: &String| !self.get(noun).contains(name);
        let usual = SUGGESTIONS.iter().filter(|it| it.0 == noun).flat_map(|it| it.1);
        let mut free = Vec::from_iter(usual.map(|&name| name.to_owned()).filter(is_free));
        if free.is_empty() {
            let stem = noun.replace(' ', "_");
            free.extend((1..).map(|number| format!("{stem}_{number}")).find(is_free));
        }
        free
    }
}

/// Changes a declared name, and every reference to it.
pub fn rename(file: &mut Value, noun: &str, old: &str, new: &str) {
    visit(file, Schema::root(), &mut |kind, name| {
        if matches!(kind, Kind::Declaration(it) | Kind::Reference(it) if it == noun) && name == old
        {
            *name = new.into();
        }
    });
}

/// Visits each text that is a name, as a value or as a key.
fn visit(value: &mut Value, schema: &'static Schema, each: &mut impl FnMut(Kind, &mut String)) {
    let Some(form) = schema.form_of(value) else { return };
    match (value, form.kind()) {
        (_, Kind::Fixed(_)) => {}
        // It may be one of several things, such as a signal or a place.
        (Value::Text(name), _) => schema.forms().into_iter().for_each(|it| each(it.kind(), name)),
        (Value::List(items), Kind::List(item)) => {
            items.iter_mut().for_each(|it| visit(it, item, each))
        }
        (Value::Table(table), kind) => {
            for (mut key, mut value) in std::mem::take(table) {
                if let Some(schema) = form.property(&key) {
                    visit(&mut value, schema, each);
                }
                if let Kind::Map { keys, .. } = kind {
                    each(keys.kind(), &mut key);
                }
                table.insert(key, value);
            }
        }
        _ => {}
    }
}
