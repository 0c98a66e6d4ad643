//! Declares and looks up the names in a behaviour file.

use std::sync::Arc;

use super::errors::nearest;
use super::value::{Entry, Value};
use crate::names::{Kind, Names};

const MAX_NAMES: usize = 1000;
const MAX_NAME_LENGTH: usize = 64;

/// The state of a compilation.
#[derive(Default)]
pub(super) struct Compiler {
    pub names: Names,
    pub has_flock: bool,
    /// Kinds whose declarations have an error. An unknown name of such a kind is not reported.
    pub incomplete: Vec<Kind>,
}

/// Returns the error for a name that may not be declared.
type Reserved = fn(&str) -> Option<String>;

pub(super) fn name(value: Value<'_>) -> Option<Arc<str>> {
    name_with(value, &[])
}

/// A name that may also have these white-space characters.
pub(super) fn name_with(value: Value<'_>, spaces: &[char]) -> Option<Arc<str>> {
    let text = value.text()?;
    let is_plain = |c: char| spaces.contains(&c) || !(c.is_control() || c.is_whitespace());
    if (1..=MAX_NAME_LENGTH).contains(&text.chars().count()) && text.chars().all(is_plain) {
        return Some(text.into());
    }
    let rule = "without spaces or control characters";
    value.error(format!("a name has 1 to {MAX_NAME_LENGTH} characters, {rule}"))
}

impl Compiler {
    /// Declares the keys of a table, and returns its entries.
    pub fn declare_keys<'a>(&mut self, kind: Kind, table: Value<'a>) -> Vec<Entry<'a>> {
        let mut entries = table.entries("a table with a name for each key");
        let is_table = table.raw().is_some_and(|it| it.is_table());
        self.incomplete.extend((!is_table && !table.is_absent()).then_some(kind));
        entries.retain(|&(key, _)| self.declare(kind, key));
        entries
    }

    pub fn declare_list(&mut self, kind: Kind, list: Value<'_>, reserved: Reserved) {
        let is_list = list.raw().is_some_and(|it| it.is_array());
        self.incomplete.extend((!is_list && !list.is_absent()).then_some(kind));
        for item in list.list() {
            item.text().and_then(reserved).and_then(|message| item.error::<()>(message));
            self.declare(kind, item);
        }
    }

    /// Returns whether the name was added.
    pub fn declare(&mut self, kind: Kind, value: Value<'_>) -> bool {
        let names = &mut self.names.0[kind as usize];
        let added = name(value).and_then(|name| match names.len() {
            MAX_NAMES if self.incomplete.contains(&kind) => None,
            MAX_NAMES => {
                value.error(format!("a behaviour has at most {MAX_NAMES} {}s", noun(kind)))
            }
            _ if names.contains(&name) => value.error(format!("\"{name}\" is listed twice")),
            _ => Some(name),
        });
        let is_added = added.map(|name| names.push(name)).is_some();
        self.incomplete.extend((!is_added && !self.incomplete.contains(&kind)).then_some(kind));
        is_added
    }

    pub fn variable(&mut self, name: &str) -> u16 {
        self.names.find(Kind::Variable, name).unwrap_or_else(|| {
            let variables = &mut self.names.0[Kind::Variable as usize];
            variables.push(name.into());
            variables.len() as u16 - 1
        })
    }

    pub fn find(&self, kind: Kind, value: Value<'_>) -> Option<u16> {
        self.find_or(kind, value, &[])
    }

    /// `built_in` lists other words that the value could have been, for the error.
    pub fn find_or(&self, kind: Kind, value: Value<'_>, built_in: &[&str]) -> Option<u16> {
        let name = name(value)?;
        let found = self.names.find(kind, &name);
        if found.is_some() || self.incomplete.contains(&kind) || value.errors.is_full() {
            return found;
        }

        let mut known = built_in.to_vec();
        known.extend(self.names.of(kind).iter().map(|it| &**it));
        let advice = match kind {
            Kind::State if known.is_empty() => format!("add [states.{name}]"),
            Kind::State => format!("the states are {}", known.join(", ")),
            Kind::Place if built_in.is_empty() => "add it to `places` or `optional_places`".into(),
            Kind::Place => format!("use one of {}, or add it to `places`", known.join(", ")),
            Kind::Level => "add it to `suspicion.levels`".into(),
            Kind::SharedRules => "add them to [shared]".into(),
            Kind::Pattern => "add it to [patterns]".into(),
            Kind::Net => format!("add [nets.{name}]"),
            Kind::Timer | Kind::Signal | Kind::Variable => {
                format!("add it to `{}s`", noun(kind))
            }
        };
        let guess = nearest(&name, known).map(|meant| format!(". Did you mean \"{meant}\"?"));
        let missing = match kind {
            Kind::SharedRules => "there are no rules called".into(),
            _ => format!("there is no {}", noun(kind)),
        };
        value.error(format!("{missing} \"{name}\"; {advice}{}", guess.unwrap_or_default()))
    }
}

fn noun(kind: Kind) -> &'static str {
    match kind {
        Kind::State => "state",
        Kind::Place => "place",
        Kind::Timer => "timer",
        Kind::Signal => "signal",
        Kind::Variable => "variable",
        Kind::Level => "level",
        Kind::SharedRules => "shared list",
        Kind::Pattern => "pattern",
        Kind::Net => "net",
    }
}
