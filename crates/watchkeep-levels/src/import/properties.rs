//! The custom properties of maps, layers, tiles and objects.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::outline::Pixel;

/// Lists of named values, in order of precedence: the owner's own, and then those that it inherits.
/// A member of a class-typed property is called `property.member`.
#[derive(Clone, Default)]
pub(super) struct Properties(Vec<Rc<[(String, Value)]>>);

/// By the address of an old list: that list, which keeps the address in use, and the new one.
pub(super) type Replaced = BTreeMap<*const (String, Value), [Rc<[(String, Value)]>; 2]>;

impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(values: I) -> Self {
        let list: Rc<[_]> = values.into_iter().collect();
        Self(if list.is_empty() { Vec::new() } else { vec![list] })
    }
}

impl Properties {
    /// Adds values that count only where these have none of the same name.
    pub fn inheriting(mut self, defaults: &Self) -> Self {
        self.0.extend_from_slice(&defaults.0);
        self
    }

    /// Each name once, with the value that takes precedence.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        once_each(self.with_overridden())
    }

    /// The value with exactly this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.with_overridden().find(|&(own, _)| own == name).map(|(_, value)| value)
    }

    /// The values that have one of these [`plain`] names, and then the class members that do.
    pub fn all(&self, names: &[&str]) -> impl Iterator<Item = (&str, &Value)> {
        let has_name = |name: &str| names.contains(&&*plain(name));
        let whole = self.with_overridden().filter(move |(name, _)| has_name(name));
        let members = self
            .with_overridden()
            .filter(move |(name, _)| name.contains('.') && has_name(member_name(name)));
        once_each(whole.chain(members))
    }

    /// The first of [`Self::all`] that is not blank.
    pub fn find(&self, names: &[&str]) -> Option<&Value> {
        self.all(names).map(|(_, value)| value).find(|value| !value.is_blank())
    }

    /// The text of a property called `type` or `kind`, which many maps use in place of a class.
    pub fn kind(&self) -> &str {
        self.find(&["type", "kind"]).and_then(Value::text).unwrap_or("")
    }

    /// Its lists, which it may share with others. Where two have a name, the first counts.
    pub fn lists(&self) -> &[Rc<[(String, Value)]>] {
        &self.0
    }

    /// Replaces each value, and each item of a list, for which `change` gives another. `done` keeps
    /// the lists that were changed, with the old ones, so that shared lists stay shared.
    pub fn replace(&mut self, done: &mut Replaced, change: &dyn Fn(&Value) -> Option<Value>) {
        for list in &mut self.0 {
            let changed = || {
                let values = list.iter().map(|(name, it)| (name.clone(), it.replaced(change)));
                [list.clone(), values.collect()]
            };
            *list = done.entry(list.as_ptr()).or_insert_with(changed)[1].clone();
        }
    }

    fn with_overridden(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.0.iter().flat_map(|list| list.iter()).map(|(name, value)| (&**name, value))
    }
}

/// The first value of each name.
pub(super) fn once_each<'a, T: 'a>(
    values: impl Iterator<Item = (&'a str, &'a T)>,
) -> impl Iterator<Item = (&'a str, &'a T)> {
    let mut seen = BTreeSet::new();
    values.filter(move |&(name, _)| seen.insert(name))
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Bool(bool),
    Number(f64),
    Text(String),
    Point(Pixel),
    /// The id of an object.
    Reference(String),
    /// Holds no lists.
    List(Vec<Value>),
    /// A class value in a list, or an LDtk tile.
    Members(Vec<(String, Value)>),
    /// A reference or a field that is not set.
    Null,
}

impl Value {
    /// A list's items, or any other value alone.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            Self::Null => &[],
            single => std::slice::from_ref(single),
        }
    }

    pub fn is_blank(&self) -> bool {
        self.items().iter().all(|item| *item == Self::Null)
            || self.text().is_some_and(|text| text.trim().is_empty())
    }

    /// True or false, as a boolean, a number or a word. `None` if it is neither.
    pub fn truth(&self) -> Option<bool> {
        match self.items() {
            [Self::Bool(is_set)] => Some(*is_set),
            _ if let Some(number) = self.number() => Some(number != 0.0),
            _ => match &*self.text()?.trim().to_ascii_lowercase() {
                "true" | "yes" | "on" => Some(true),
                "false" | "no" | "off" | "none" => Some(false),
                _ => None,
            },
        }
    }

    pub fn is_true(&self) -> bool {
        self.truth() == Some(true)
    }

    pub fn text(&self) -> Option<&str> {
        if let [Self::Text(text)] = self.items() { Some(text) } else { None }
    }

    pub fn number(&self) -> Option<f64> {
        let number = match self.items() {
            [Self::Number(number)] => *number,
            _ => self.text()?.trim().parse().ok()?,
        };
        number.is_finite().then_some(number)
    }

    fn replaced(&self, change: &dyn Fn(&Self) -> Option<Self>) -> Self {
        match self {
            Self::List(items) => Self::List(items.iter().map(|it| it.replaced(change)).collect()),
            Self::Members(members) => Self::Members(
                members.iter().map(|(name, it)| (name.clone(), it.replaced(change))).collect(),
            ),
            single => change(single).unwrap_or_else(|| single.clone()),
        }
    }

    /// The ids of the objects that it refers to.
    pub fn references(&self) -> impl Iterator<Item = &str> {
        self.items().iter().filter_map(|item| match item {
            Self::Reference(id) => Some(&**id),
            // No object has this id, so a lock that holds a class value is reported.
            Self::Members(_) => Some("class"),
            _ => None,
        })
    }
}

/// `physics.solid` is `solid`.
pub(super) fn member_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}

/// Its letters alone, in lower case: `Player_Start 2` is `playerstart`.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphabetic()).flat_map(char::to_lowercase).collect()
}
