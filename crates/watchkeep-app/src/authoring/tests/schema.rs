//! The schema and the compiler agree.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use watchkeep::{Behavior, Error};

use super::document;
use crate::authoring::{Kind, Names, Schema, Value, offers, text, wording};

/// Declares one of everything, so that every reference has something to name.
const DECLARED: &str = "version = 1\nstart = 'a'\nplaces = ['p']\ntimers = ['t']\nsignals = ['s']\ntokens.u = 1\n\
    positions.o = {}\npatterns.q = []\nshared.h = []\nflock.range = 1\nstates.a = {}\n\
    suspicion.levels = [{ name = 'l', enter = 1 }]\n\
    nets.n = { inputs = [{ name = 'sees' }], outputs = [{ name = 'vx', range = [0, 1] }], weights = [] }\n";

static NAMES: LazyLock<Names> = LazyLock::new(|| Names::of([&Value::parse(DECLARED).unwrap()]));

/// The compiler's errors for `DECLARED` with these values merged in.
fn errors(values: &Value) -> Vec<String> {
    let empty = Value::parse("version = 1\nextends = 'declared'").unwrap();
    let mut file = empty.clone();
    file.table_mut().unwrap().extend(values.table().unwrap().clone());
    let text = text::rewritten("version = 1\nextends = 'declared'\n", &empty, &file);
    match Behavior::from_toml_with(&text, |_| Ok::<_, String>(DECLARED.into())) {
        Err(Error::Behavior { message, others, .. }) => {
            others.into_iter().map(|it| it.message).chain([message]).collect()
        }
        other => other.map(|_| Vec::new()).unwrap(),
    }
}

/// Puts a value where it belongs in a file.
type Wrap<'w> = &'w dyn Fn(Value) -> Value;

/// Visits each form of the schema once.
fn walk(
    schema: &'static Schema,
    wrap: Wrap<'_>,
    seen: &mut Vec<*const Schema>,
    visit: &mut dyn FnMut(&'static Schema, Wrap<'_>),
) {
    for form in schema.forms() {
        if seen.contains(&std::ptr::from_ref(form)) {
            continue;
        }
        seen.push(form);
        visit(form, wrap);
        match form.kind() {
            Kind::List(item) => walk(item, &|it| wrap(Value::List(vec![it])), seen, visit),
            Kind::Map { keys, values } => {
                let name = offers(keys, &NAMES).remove(0).label;
                walk(values, &|it| wrap(Value::pair(&name, it)), seen, visit);
            }
            _ => {
                for (key, property) in &form.properties {
                    assert!(property.description.ends_with('.'), "{key} has no help");
                    let with_required = |it| {
                        let mut table = Value::pair(key, it);
                        for key in form.required.iter().filter(|it| *it != key && *it != "version")
                        {
                            let first = offers(&form.properties[key], &NAMES).remove(0);
                            table.table_mut().unwrap().insert(key.clone(), first.value);
                        }
                        wrap(table)
                    };
                    walk(property, &with_required, seen, visit);
                }
            }
        }
    }
}

#[test]
fn each_table_has_the_same_keys_in_the_schema_and_in_the_compiler() {
    let mut tables = 0;
    walk(Schema::root(), &|it| it, &mut Vec::new(), &mut |form, wrap| {
        if !matches!(form.kind(), Kind::Table) {
            return;
        }
        let file = wrap(Value::pair("zzzz", Value::Number(1.0)));
        let errors = errors(&file);
        let listed = errors.iter().find_map(|it| it.split_once("`zzzz`")?.1.split_once("one of `"));
        let listed = listed.unwrap_or_else(|| panic!("{file:?} gives {errors:?}")).1;
        let mut compiler =
            BTreeSet::from_iter(listed.trim_end_matches('`').split("`, `").map(String::from));
        let mut schema = BTreeSet::from_iter(form.properties.keys().cloned());
        // The compiler lists actions that are a word alone too, and refuses steps outside patterns later.
        if form.max_properties == Some(1) {
            let words = offers(Schema::defined("action"), &Default::default()).into_iter();
            schema.extend(words.filter_map(|it| it.value.text().map(String::from)));
            compiler.retain(|key| {
                schema.contains(key) || !["wait", "repeat", "choose"].contains(&key.as_str())
            });
        }
        assert_eq!(schema, compiler, "{file:?}");
        tables += 1;
    });
    assert!(tables > 50, "{tables}");
}

#[test]
fn the_compiler_reads_every_offer_and_has_the_ranges_of_the_schema() {
    assert!(document(DECLARED).behavior().is_some());
    let mut unchecked = Vec::new();
    walk(Schema::root(), &|it| it, &mut Vec::new(), &mut |form, wrap| {
        for offer in offers(form, &NAMES) {
            let is_of_form = |it: &String| {
                ["expected", "unknown", "must be from", "there is no"]
                    .iter()
                    .any(|words| it.contains(words))
            };
            let file = wrap(offer.value);
            assert!(!errors(&file).iter().any(is_of_form), "{file:?}: {:?}", errors(&file));
        }
        if matches!(form.kind(), Kind::Number { .. }) {
            let is_refused = |number| {
                let is_of_range = |it: &String| {
                    ["must be from", "members may", "hidden layers", "only version"]
                        .iter()
                        .any(|words| it.contains(words))
                };
                errors(&wrap(Value::Number(number))).iter().any(is_of_range)
            };
            let (low, high, file) = (form.minimum, form.maximum, wrap(Value::Number(form.maximum)));
            if [low - 1.0, low, high, high + 1.0].map(is_refused) != [true, false, false, true] {
                unchecked.push(wording::plain(&file));
            }
        }
    });
    // The compiler reads these only along with other values, which the test does not give.
    let needs_others =
        |it: &String| ["bonus", "weights", "nets pilot"].iter().any(|key| it.contains(key));
    assert!(unchecked.iter().all(needs_others) && unchecked.len() <= 4, "{unchecked:#?}");
}
