//! Writes the vocabulary as a JSON Schema.

mod derived;
mod json;

use super::Behavior;
use super::compile::INHERITED;
use super::units::Unit;
use super::vocabulary::settings::FILE;
use super::vocabulary::{Derived, Fallback, Setting, Shape};
use json::Json;

impl Behavior {
    /// The JSON Schema (draft 7) of behaviour files, with each key's help, default and range. With
    /// it, a TOML editor completes and explains keys.
    ///
    /// It checks a file's form. [`Behavior::from_toml`] also checks its meaning, such as that a
    /// state exists. The layout of the schema and its `x-` keywords may change between releases.
    ///
    /// ```
    /// assert!(watchkeep::Behavior::json_schema().contains("\"keep_range\""));
    /// ```
    pub fn json_schema() -> String {
        let schema = Json::of("$schema", "http://json-schema.org/draft-07/schema#")
            .with("title", "Watchkeep behaviour")
            .with("type", "object")
            .with("required", Json::from_iter(["version"]))
            .with("anyOf", Json::from_iter(["start", "extends"].map(requires)))
            .with("additionalProperties", false)
            .with("properties", properties(&FILE, Merging::ByKey))
            .with("definitions", derived::definitions());
        let mut text = String::new();
        schema.write(&mut text, 0);
        text
    }
}

/// What `extends` does with a value.
#[derive(Clone, Copy, PartialEq)]
enum Merging {
    /// A table may leave keys to its base or be `false`, and a list may take in the base's items.
    ByKey,
    /// The value is inside a list, so it stands alone.
    Never,
}

fn requires(key: &str) -> Json {
    Json::of("required", Json::from_iter([key]))
}

fn typed(name: &str) -> Json {
    Json::of("type", name)
}

fn any_of(options: impl IntoIterator<Item = Json>) -> Json {
    match <[Json; 1]>::try_from(Vec::from_iter(options)) {
        Ok([only]) => only,
        Err(options) => Json::of("anyOf", Json::List(options)),
    }
}

fn words<'w>(words: impl IntoIterator<Item = &'w str>) -> Json {
    typed("string").with("enum", Json::from_iter(words))
}

fn number(kind: &str, Unit { name, min, max, .. }: Unit) -> Json {
    typed(kind).with("minimum", min).with("maximum", max).with("x-unit", name)
}

fn object(merging: Merging) -> Json {
    match merging {
        Merging::ByKey => Json::of("type", Json::from_iter(["object", "boolean"]))
            .with("not", Json::of("const", true)),
        Merging::Never => typed("object"),
    }
}

/// A table that has no keys but these.
fn closed(properties: Json, merging: Merging) -> Json {
    object(merging).with("additionalProperties", false).with("properties", properties)
}

fn map(keys: Shape, values: Json, merging: Merging) -> Json {
    let keys = schema(keys, Merging::Never);
    object(merging).with("propertyNames", keys).with("additionalProperties", values)
}

fn properties(settings: &[Setting], merging: Merging) -> Json {
    let property = |&Setting { key, shape, fallback, help }| {
        let described = schema(shape, merging).with("description", help);
        let default = match fallback {
            Fallback::Required | Fallback::Unset => return (key, described),
            Fallback::Is(number) => Json::from(number),
            Fallback::Switch(flag) => flag.into(),
            Fallback::FirstWord => shape.words()[0].into(),
        };
        (key, described.with("default", default))
    };
    Json::Object(settings.iter().map(property).collect())
}

fn schema(shape: Shape, merging: Merging) -> Json {
    let name = |keyword, noun: &str| typed("string").with(keyword, noun);
    match shape {
        Shape::Flag => typed("boolean"),
        Shape::True => Json::of("const", true),
        Shape::Words(all) => words(all.iter().copied()),
        Shape::Number(unit) => number("number", unit),
        Shape::Whole(unit) => number("integer", unit),
        Shape::Random(unit) => {
            any_of([Shape::Number(unit), Shape::Interval(unit)].map(|it| schema(it, merging)))
        }
        Shape::Interval(unit) => {
            let list = typed("array").with("items", number("number", unit));
            list.with("minItems", 2.0).with("maxItems", 2.0)
        }
        Shape::Name(kind) => name("x-refers-to", kind.noun()),
        Shape::NewName(kind) => name("x-declares", kind.noun()),
        Shape::Text(noun) => name("x-names", noun),
        Shape::List(&item) => {
            let help = "The items of the list that `extends` brings.";
            let mark = Json::of("const", INHERITED).with("description", help);
            let mark = (merging == Merging::ByKey).then_some(mark);
            let items = [schema(item, Merging::Never)].into_iter().chain(mark);
            typed("array").with("items", any_of(items))
        }
        Shape::Table(settings) => {
            let table = closed(properties(settings, merging), merging);
            let required = settings.iter().filter(|it| matches!(it.fallback, Fallback::Required));
            // A base may give the key, so a validator must not ask for it.
            let keyword = if merging == Merging::ByKey { "x-required" } else { "required" };
            match Vec::from_iter(required.map(|it| it.key)) {
                keys if keys.is_empty() => table,
                keys => table.with(keyword, Json::from_iter(keys)),
            }
        }
        Shape::SomeOf(settings) => {
            schema(Shape::Table(settings), merging).with("minProperties", 1.0)
        }
        Shape::Map(&keys, &values) => map(keys, schema(values, merging), merging),
        Shape::Either(shapes) => any_of(shapes.iter().map(|&it| schema(it, merging))),
        Shape::Derived(Derived::Requirements) => derived::requirements(merging),
        Shape::Derived(derived) => derived::reference(derived),
    }
}
