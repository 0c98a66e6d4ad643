//! Between what a file says itself, and what it means together with those that it extends.

use super::{Path, Schema, Step, Table, Value};

/// In a list, this stands for the inherited items.
pub const MARK: &str = "...";

/// These are never inherited.
const OWN_KEYS: [&str; 2] = ["version", "extends"];

/// What a file inherits.
#[derive(Default)]
pub struct Base {
    values: Value,
    /// Lists of places, timers and signals. A file adds to these, so it is shown with only its own.
    pub declarations: Vec<Value>,
}

impl Base {
    /// The file that is extended comes first, then the one which that extends, and so on.
    pub fn new(files: Vec<Value>) -> Self {
        let mut base = Self::default();
        for file in files.iter().rev() {
            let is_declaration =
                |key: &str| Schema::root().property(key).is_some_and(Schema::is_declaration);
            let entries = file.entries().filter(|(key, _)| !OWN_KEYS.contains(key));
            let entries = entries.map(|(key, value)| (key.to_owned(), value.clone()));
            let (declarations, values) = entries.partition(|(key, _)| is_declaration(key));
            base.values = base.merged(&Value::Table(values));
            base.declarations.push(Value::Table(declarations));
        }
        base
    }

    /// What a file with these values means.
    pub fn merged(&self, own: &Value) -> Value {
        let mut all = merged(Some(&self.values), own).unwrap_or_default();
        // A new key is written before the next one in this order, and none should come before these.
        all.table_mut()
            .into_iter()
            .for_each(|top| top.sort_by_key(|key, _| !OWN_KEYS.contains(&key.as_str())));
        all
    }

    /// What a file that says `own` must say in order to mean `wanted`.
    pub fn own_part(&self, own: &Value, wanted: &Value) -> Result<Value, String> {
        Ok(own_part(Some(&self.values), Some(own), wanted)?.unwrap_or_default())
    }

    /// Whether the value at that path of the merged file is not written in the file itself.
    pub fn gives(&self, own: &Value, path: &[Step]) -> bool {
        match self.marked_list(own, path) {
            Some((_, index, inherited)) => inherited.contains(&index),
            None => own.at(path).is_none() && self.values.at(path).is_some(),
        }
    }

    /// The path in the merged file of a value that the file itself has.
    pub fn merged_path(&self, own: &Value, mut path: Path) -> Path {
        if let Some((depth, index, inherited)) = self.marked_list(own, &path)
            && index > inherited.start
        {
            path[depth] = Step::Index(index + inherited.len() - 1);
        }
        path
    }

    /// If the path goes through a list that has the mark: the depth and the value of its index, and
    /// which of the merged items are inherited.
    fn marked_list(
        &self,
        own: &Value,
        path: &[Step],
    ) -> Option<(usize, usize, std::ops::Range<usize>)> {
        let (depth, index) = path.iter().enumerate().find_map(|(depth, step)| match step {
            Step::Index(index) => Some((depth, *index)),
            Step::Key(_) => None,
        })?;
        let first = mark_in(own.at(&path[..depth])?.items())?;
        Some((depth, index, first..first + self.values.at(&path[..depth])?.items().len()))
    }
}

fn mark_in(items: &[Value]) -> Option<usize> {
    items.iter().position(|item| item.text() == Some(MARK))
}

/// `None` if the file removes the table.
fn merged(base: Option<&Value>, own: &Value) -> Option<Value> {
    Some(match (base, own) {
        (Some(Value::Table(_)), Value::Flag(false)) => return None,
        (Some(Value::Table(base)), Value::Table(own)) => {
            let mut all = base.clone();
            for (key, value) in own {
                match merged(base.get(key), value) {
                    Some(value) => all.insert(key.clone(), value),
                    None => all.shift_remove(key),
                };
            }
            Value::Table(all)
        }
        (Some(Value::List(base)), Value::List(own)) if let Some(mark) = mark_in(own) => {
            Value::List([&own[..mark], base, &own[mark + 1..]].concat())
        }
        _ => own.clone(),
    })
}

/// `None` if the file need say nothing.
fn own_part(
    base: Option<&Value>,
    own: Option<&Value>,
    wanted: &Value,
) -> Result<Option<Value>, String> {
    if own.map_or(base.cloned(), |own| merged(base, own)).as_ref() == Some(wanted) {
        return Ok(own.cloned());
    }
    Ok(match (base, wanted) {
        (Some(base), _) if base == wanted => None,
        (Some(Value::Table(base)), Value::Table(wanted)) => {
            let own_of = |key: &str| own.and_then(|own| own.get(key));
            let mut part = Table::new();
            for (key, value) in wanted {
                part.extend(
                    own_part(base.get(key), own_of(key), value)?.map(|it| (key.clone(), it)),
                );
            }
            // A table that was removed comes back with all that it inherits.
            let comes_back = own == Some(&Value::Flag(false));
            for (key, value) in
                base.iter().filter(|&(key, _)| !wanted.contains_key(key) && !comes_back)
            {
                match (value, own_of(key)) {
                    (Value::Table(_), _) => _ = part.insert(key.clone(), Value::Flag(false)),
                    (Value::List(_), _) => _ = part.insert(key.clone(), Value::List(Vec::new())),
                    // Removing the file's own value uncovers the inherited one.
                    (_, Some(_)) => {}
                    (_, None) => {
                        return Err(format!(
                            "`{key}` is inherited, so it can be changed but not removed."
                        ));
                    }
                }
            }
            (!part.is_empty()).then_some(Value::Table(part))
        }
        (Some(Value::List(base)), Value::List(wanted)) if !base.is_empty() && !is_numbers(base) => {
            let takes_mark = own.is_none_or(|own| mark_in(own.items()).is_some());
            let first = wanted.windows(base.len()).position(|items| items == base);
            Some(Value::List(match first.filter(|_| takes_mark) {
                Some(first) => {
                    [&wanted[..first], &[MARK.into()], &wanted[first + base.len()..]].concat()
                }
                None => wanted.clone(),
            }))
        }
        _ => Some(wanted.clone()),
    })
}

fn is_numbers(items: &[Value]) -> bool {
    items.iter().all(|item| item.number().is_some())
}
