//! Declares and looks up the names in a behaviour file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::errors::nearest;
use super::nets::reserved_signal;
use super::value::{Entry, Value};
use crate::behavior::program::{Mention, Sharing, SignalDef, TaskDef};
use crate::behavior::scores::Choice;
use crate::behavior::units::SIGNAL;
use crate::kinds::Kinds;
use crate::names::{MAX_NAME_LENGTH, MAX_NAMES, NameId, Names, Namespace};

/// The state of a compilation.
#[derive(Default)]
pub(super) struct Compiler {
    pub names: Names,
    pub has_flock: bool,
    /// Namespaces whose declarations have an error. An unknown name in one is not reported.
    pub incomplete: Vec<Namespace>,
    pub kinds: Kinds,
    pub tasks: Vec<TaskDef>,
    pub choices: Vec<Choice>,
    pub mentions: Vec<Mention>,
    /// The different names in `mentions`, for each noun.
    pub distinct: BTreeMap<&'static str, BTreeSet<Arc<str>>>,
    pub copied_bytes: usize,
}

/// Patterns are copied into those that play them, and a choice's conditions into each of its options.
const MAX_COPIED_MIB: usize = 128;

impl Compiler {
    pub fn has_room(&self) -> bool {
        self.copied_bytes <= MAX_COPIED_MIB << 20
    }

    /// Counts the memory of something that may be a copy. It gives `None` once there is too much.
    pub fn count_copy(&mut self, bytes: usize, value: Value<'_>) -> Option<()> {
        self.has_room().then_some(())?;
        self.copied_bytes = self.copied_bytes.saturating_add(bytes);
        self.has_room().then_some(()).or_else(|| {
            value.error(format!(
                "the behaviour would take more than {MAX_COPIED_MIB} MiB, counting a pattern each \
                 time that it is played, and a choice's conditions for each option"
            ))
        })
    }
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
    pub fn declare_keys<'a>(&mut self, kind: Namespace, table: Value<'a>) -> Vec<Entry<'a>> {
        let mut entries = table.entries("a table with a name for each key");
        let is_table = table.raw().is_some_and(|it| it.is_table());
        self.incomplete.extend((!is_table && !table.is_absent()).then_some(kind));
        entries.retain(|&(key, _)| self.declare(kind, key));
        entries
    }

    pub fn declare_list(&mut self, kind: Namespace, list: Value<'_>, reserved: Reserved) {
        let is_list = list.raw().is_some_and(|it| it.is_array());
        self.incomplete.extend((!is_list && !list.is_absent()).then_some(kind));
        for item in list.list() {
            item.text().and_then(reserved).and_then(|message| item.error::<()>(message));
            self.declare(kind, item);
        }
    }

    /// Declares a list of names, or a table from names to their starting values.
    pub fn declare_signals(&mut self, list: Value<'_>, sharing: Sharing) -> Vec<SignalDef> {
        let (first, mut starts) = (self.names.of(Namespace::Signal).len(), Vec::new());
        if list.raw().is_some_and(|it| it.is_table()) {
            for (key, start) in self.declare_keys(Namespace::Signal, list) {
                key.text().and_then(reserved_signal).and_then(|message| key.error::<()>(message));
                let flag =
                    start.raw().and_then(|it| it.as_bool()).map(|it| i32::from(it) * SIGNAL.scale);
                starts.push(flag.or_else(|| start.fixed(SIGNAL)).unwrap_or(0));
            }
        } else {
            self.declare_list(Namespace::Signal, list, reserved_signal);
        }
        let names = self.names.of(Namespace::Signal)[first..].iter();
        let starts = starts.into_iter().chain(std::iter::repeat(0));
        names
            .zip(starts)
            .map(|(name, start)| SignalDef { id: NameId::of(name), start, sharing })
            .collect()
    }

    /// Returns whether the name was added.
    pub fn declare(&mut self, kind: Namespace, value: Value<'_>) -> bool {
        let names = &mut self.names.0[kind as usize];
        let added = name(value).and_then(|name| match names.len() {
            MAX_NAMES if self.incomplete.contains(&kind) => None,
            MAX_NAMES => {
                value.error(format!("a behaviour has at most {MAX_NAMES} {}s", kind.noun()))
            }
            _ if names.contains(&name) => value.error(format!("\"{name}\" is listed twice")),
            _ => Some(name),
        });
        let is_added = added.map(|name| names.push(name)).is_some();
        self.incomplete.extend((!is_added && !self.incomplete.contains(&kind)).then_some(kind));
        is_added
    }

    pub fn variable(&mut self, name: &str) -> u16 {
        self.names.find(Namespace::Variable, name).unwrap_or_else(|| {
            let variables = &mut self.names.0[Namespace::Variable as usize];
            variables.push(name.into());
            variables.len() as u16 - 1
        })
    }

    pub fn find(&self, kind: Namespace, value: Value<'_>) -> Option<u16> {
        self.find_or(kind, value, &[])
    }

    /// `built_in` lists other words that the value could have been, for the error.
    pub fn find_or(&self, kind: Namespace, value: Value<'_>, built_in: &[&str]) -> Option<u16> {
        let name = name(value)?;
        let found = self.names.find(kind, &name);
        if found.is_some() || self.incomplete.contains(&kind) || value.errors.is_full() {
            return found;
        }

        let mut known = built_in.to_vec();
        known.extend(self.names.of(kind).iter().map(|it| &**it));
        let advice = match kind {
            Namespace::State if known.is_empty() => format!("add [states.{name}]"),
            Namespace::State => format!("the states are {}", known.join(", ")),
            Namespace::Place if built_in.is_empty() => {
                "add it to `places` or `optional_places`".into()
            }
            Namespace::Place => format!("use one of {}, or add it to `places`", known.join(", ")),
            Namespace::Level => "add it to `suspicion.levels`".into(),
            Namespace::SharedRules => "add them to [shared]".into(),
            Namespace::Pattern => "add it to [patterns]".into(),
            Namespace::Net => format!("add [nets.{name}]"),
            Namespace::Position => format!("add [positions.{name}]"),
            Namespace::Token => "add it to [tokens]".into(),
            Namespace::Timer | Namespace::Signal | Namespace::Variable => {
                format!("add it to `{}s`", kind.noun())
            }
        };
        let guess = nearest(&name, known).map(|meant| format!(". Did you mean \"{meant}\"?"));
        let missing = match kind {
            Namespace::SharedRules => "there are no rules called".into(),
            _ => format!("there is no {}", kind.noun()),
        };
        value.error(format!("{missing} \"{name}\"; {advice}{}", guess.unwrap_or_default()))
    }
}
