//! The values that a picker offers for a key.

use super::{Kind, Names, Schema, Table, Value, wording};

pub struct Offer {
    pub label: String,
    pub help: &'static str,
    pub value: Value,
}

/// Each is complete, so that one click gives a valid value. There are none if the value must name
/// something that the behaviour has not declared yet.
pub fn offers(schema: &'static Schema, names: &Names) -> Vec<Offer> {
    schema.forms().into_iter().flat_map(|form| of_form(form, names)).collect()
}

/// The value that a new key or item begins with.
pub fn initial(schema: &'static Schema, names: &Names) -> Option<Value> {
    let first = |form| of_form(form, names).into_iter().next();
    schema.forms().into_iter().find_map(first).map(|offer| offer.value)
}

fn of_form(form: &'static Schema, names: &Names) -> Vec<Offer> {
    let offer = |label: &str, value| Offer { label: label.into(), help: &form.description, value };
    let named = |name: &String| offer(name, name.as_str().into());
    match form.kind() {
        Kind::Fixed(values) => {
            values.into_iter().map(|it| offer(&wording::plain(&it), it)).collect()
        }
        Kind::Number { .. } => vec![offer("a number", Value::Number(usual_number(form)))],
        Kind::Interval(end) => {
            let low = usual_number(end);
            let ends = [low, (2.0 * low).min(end.maximum)].map(Value::Number);
            vec![offer("a range", Value::List(ends.into()))]
        }
        Kind::Reference(noun) => names.get(noun).iter().map(named).collect(),
        Kind::Declaration(noun) => names.unused(noun).iter().map(named).collect(),
        Kind::FreeName(noun) => {
            names.get(noun).iter().chain(&names.unused(noun)).map(named).collect()
        }
        Kind::List(item) => {
            // A list of kinds may not be empty.
            let first =
                matches!(item.kind(), Kind::FreeName(_)).then(|| initial(item, names)).flatten();
            vec![offer("a list", Value::List(Vec::from_iter(first)))]
        }
        Kind::Map { keys, values } if form.min_properties > 0 => {
            let pair = |key: Offer| {
                Some(offer(&key.label, Value::pair(&key.label, initial(values, names)?)))
            };
            offers(keys, names).into_iter().filter_map(pair).collect()
        }
        Kind::Table if form.min_properties > 0 => {
            let pair = |(key, schema): (&String, &'static Schema)| {
                let value = Value::pair(key, initial(schema, names)?);
                Some(Offer { help: &schema.description, ..offer(key, value) })
            };
            form.properties.iter().filter_map(pair).collect()
        }
        Kind::Table | Kind::Map { .. } => {
            let required = |key: &String| Some((key.clone(), initial(form.property(key)?, names)?));
            let table: Option<Table> = form.required.iter().map(required).collect();
            Vec::from_iter(table.map(|table| offer("with settings", Value::Table(table))))
        }
    }
}

fn usual_number(form: &Schema) -> f64 {
    let usual: f64 = match form.unit.as_str() {
        "milliseconds" => 1000.0,
        "degrees" => 90.0,
        "points" => 25.0,
        "cells" | "cells a second" => 3.0,
        "times" if form.maximum > 10.0 => 2.0,
        _ => 1.0,
    };
    form.default_value()
        .and_then(|it| it.number())
        .unwrap_or(usual.clamp(form.minimum, form.maximum))
}
