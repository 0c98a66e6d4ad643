//! Parses a file and those that it extends, and merges them into one document.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeArray, DeString, DeTable, DeValue};

use super::errors::{Errors, Stage};
use super::value::Value;
use crate::behavior::Behavior;
use crate::behavior::source::{Source, SourceFile};
use crate::error::Error;
use crate::names::MAX_NAMES;

/// Gives the text of the base with that name, or says why it cannot.
pub(in crate::behavior) type ReadBase<'a> = &'a mut dyn FnMut(&str) -> Result<String, String>;

const MAX_BASES: usize = 8;

/// In a list, this stands for the items of the inherited list.
pub(in crate::behavior) const INHERITED: &str = "...";

/// Lists of declared names, which add to the inherited ones. A name is in one list of each group.
const DECLARATIONS: [&[&str]; 3] =
    [&["places", "optional_places"], &["timers"], &["signals", "squad_signals", "world_signals"]];

type Item<'t> = Spanned<DeValue<'t>>;

/// Follows `extends` from file to file.
pub(super) fn read_source(text: &str, read: ReadBase<'_>) -> Result<Source, Error> {
    let (mut source, errors) = (Source::new(text), Errors::default());
    // This test only saves parsing most files twice. A key can be written with escapes.
    while source.last().text.contains("extends") || source.last().text.contains('\\') {
        let document = parse(source.last(), &source, &errors);
        errors.check(&source)?;
        let Some(value) = document.get_ref().get("extends").map(|it| Value::new(it, &errors))
        else {
            break;
        };
        let (name, offset) = (value.text().unwrap_or_default().to_owned(), value.offset);
        errors.check(&source)?;

        let names = Vec::from_iter(source.files[1..].iter().map(|file| &*file.name));
        let base = match names.iter().position(|&known| known == name) {
            Some(first) => {
                let circle = names[first..].join("\" extends \"");
                Err(format!("these go in a circle: \"{circle}\" extends \"{name}\""))
            }
            None if names.len() == MAX_BASES => {
                Err(format!("a behaviour may have at most {MAX_BASES} bases, one above the other"))
            }
            None => read(&name).map_err(|cause| format!("cannot extend \"{name}\": {cause}")),
        };
        if names.is_empty() {
            source.extends_offset = offset;
        }
        match base {
            Ok(text) => source.add_base(&name, text),
            Err(message) => errors.add(offset, Stage::Form, &message),
        }
        errors.check(&source)?;
    }
    Ok(source)
}

/// The values of all the files. Each overrides those that it extends.
pub(super) fn merged<'s>(source: &'s Source, errors: &Errors) -> Item<'s> {
    let mut all = DeTable::new();
    for file in source.files.iter().rev() {
        if let DeValue::Table(mut own) = parse(file, source, errors).into_inner() {
            own.remove("extends");
            if file.start == source.last().start {
                all = own;
            } else {
                DECLARATIONS.iter().for_each(|keys| merge_declarations(&mut all, &mut own, keys));
                merge_tables(&mut all, own);
            }
        }
    }
    Spanned::new(0..0, DeValue::Table(all))
}

fn parse<'t>(file: &'t SourceFile, source: &Source, errors: &Errors) -> Item<'t> {
    let text = file.without_bom();
    let is_too_long = text.len() > Behavior::MAX_BYTES;
    if is_too_long {
        errors.add(file.start, Stage::Form, "a behaviour file may be at most 1 MiB");
    }
    let (table, mut found) = DeTable::parse_recoverable(if is_too_long { "" } else { text });
    let offset = |error: &toml::de::Error| file.start + error.span().map_or(0, |it| it.start);
    if !found.is_empty() {
        // One mistake often gives several errors in its line.
        let lines = source.lines();
        found.sort_by_key(|error| lines.locate(offset(error)).1);
        found.dedup_by_key(|error| lines.locate(offset(error)).1);
        // After a missing bracket, the later errors are most likely not real.
        let count = |bracket| text.matches(bracket).count();
        if count('[') != count(']') || count('{') != count('}') {
            found.truncate(1);
        }
    }
    for error in found {
        let quoted = error.span().and_then(|span| text.get(span)).unwrap_or_default();
        let advice = match quoted.chars().any(|it| it.is_alphabetic() && !it.is_ascii()) {
            true => "; a name with other letters goes in quotes, as in [states.\"é\"]",
            false => "",
        };
        errors.add(offset(&error), Stage::Form, &format!("{}{advice}", error.message()));
    }
    let document = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    if file.start == 0 { document } else { shifted(document, file.start) }
}

/// Adds to every offset.
fn shifted(item: Item<'_>, by: usize) -> Item<'_> {
    let shift = |span: Range<usize>| span.start + by..span.end + by;
    let span = shift(item.span());
    Spanned::new(
        span,
        match item.into_inner() {
            DeValue::Array(items) => {
                DeValue::Array(items.into_iter().map(|it| shifted(it, by)).collect())
            }
            DeValue::Table(table) => {
                DeValue::Table(DeTable::from_iter(table.into_iter().map(|(key, value)| {
                    (Spanned::new(shift(key.span()), key.into_inner()), shifted(value, by))
                })))
            }
            other => other,
        },
    )
}

/// Tables are merged key by key, and `false` removes one. Any other value replaces the base's.
fn merge_tables<'t>(base: &mut DeTable<'t>, own: DeTable<'t>) {
    for (key, value) in own {
        let (span, inherited) = (value.span(), base.remove(&key).map(Spanned::into_inner));
        let merged = match (inherited, value.into_inner()) {
            (Some(DeValue::Table(_)), DeValue::Boolean(false)) => continue,
            (Some(DeValue::Table(mut table)), DeValue::Table(own)) => {
                merge_tables(&mut table, own);
                DeValue::Table(table)
            }
            (Some(DeValue::Array(inherited)), DeValue::Array(own)) => {
                // A second mark is left in, and the compiler refuses it.
                let (mut inherited, mut items) = (Some(inherited), DeArray::new());
                for item in own {
                    match inherited.take_if(|_| item.get_ref().as_str() == Some(INHERITED)) {
                        Some(inherited) => inherited.into_iter().for_each(|it| items.push(it)),
                        None => items.push(item),
                    }
                }
                DeValue::Array(items)
            }
            (_, own) => own,
        };
        base.insert(key, Spanned::new(span, merged));
    }
}

/// Adds the inherited names of one group to `own`, but for those that `own` puts in another list.
fn merge_declarations<'t>(base: &mut DeTable<'t>, own: &mut DeTable<'t>, keys: &[&str]) {
    let lists = Vec::from_iter(keys.iter().map(|&key| own.get(key).and_then(declared)));
    for (index, &key) in keys.iter().enumerate() {
        let Some((base_key, inherited)) = base.remove_entry(key) else { continue };
        let (Some(mut names), true) =
            (declared(&inherited), lists[index].is_some() || !own.contains_key(key))
        else {
            // One of the two is not a list of names, which the compiler will report.
            base.insert(base_key, inherited);
            continue;
        };
        for (other, list) in lists.iter().enumerate() {
            for (name, value) in list.iter().flatten().cloned() {
                let known = names.iter().position(|(known, _)| *known == name);
                let start = known.and_then(|known| names.remove(known).1);
                names.extend((other == index).then_some((name, value.or(start))));
            }
        }
        let (key, list) = own.remove_entry(key).unwrap_or((base_key, inherited));
        own.insert(key, Spanned::new(list.span(), undeclared(names)));
    }
}

type Declaration<'t> = (Spanned<DeString<'t>>, Option<Item<'t>>);

/// The names in a list, or in a table of starting values.
fn declared<'t>(list: &Item<'t>) -> Option<Vec<Declaration<'t>>> {
    let name = |item: &Item<'t>| match item.get_ref() {
        DeValue::String(name) => Some((Spanned::new(item.span(), name.clone()), None)),
        _ => None,
    };
    match list.get_ref() {
        DeValue::Table(table) => {
            Some(table.iter().map(|(key, it)| (key.clone(), Some(it.clone()))).collect())
        }
        DeValue::Array(items) => {
            items.iter().filter(|it| it.get_ref().as_str() != Some(INHERITED)).map(name).collect()
        }
        _ => None,
    }
    .filter(|names: &Vec<_>| names.len() <= MAX_NAMES)
}

/// The inverse of [`declared`].
fn undeclared(names: Vec<Declaration<'_>>) -> DeValue<'_> {
    if names.iter().all(|(_, start)| start.is_none()) {
        let item = |(name, _): Declaration<'_>| (name.span(), name.into_inner().into_owned());
        let items = names.into_iter().map(item);
        return DeValue::Array(
            items.map(|(span, name)| Spanned::new(span, DeValue::String(name.into()))).collect(),
        );
    }
    DeValue::Table(DeTable::from_iter(names.into_iter().map(|(name, start)| {
        let zero = Spanned::new(name.span(), DeValue::Boolean(false));
        (name, start.unwrap_or(zero))
    })))
}
