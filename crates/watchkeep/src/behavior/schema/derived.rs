//! The parts of the schema that follow from the tables of conditions, actions and measures.

use super::json::Json;
use super::{Merging, any_of, closed, map, number, schema, words};
use crate::behavior::compile::{net_inputs, net_outputs, scored_conditions};
use crate::behavior::units::{LENGTH, SIGNAL, SPACING, TIME, Unit};
use crate::behavior::vocabulary::arguments::*;
use crate::behavior::vocabulary::settings::REQUIREMENT;
use crate::behavior::vocabulary::{ACTIONS, CONDITIONS, Derived, Setting, Shape, Syntax, Takes};
use crate::names::Namespace;
use crate::position::Measure;

/// Those that are used in several places, or inside themselves, with their names in the schema.
const DEFINED: [(Derived, &str); 4] = [
    (Derived::Rule, "rule"),
    (Derived::Conditions, "conditions"),
    (Derived::Action, "action"),
    (Derived::Step, "step"),
];

pub(super) fn definitions() -> Json {
    Json::Object(DEFINED.iter().map(|&(derived, name)| (name, definition(derived))).collect())
}

pub(super) fn reference(derived: Derived) -> Json {
    match DEFINED.iter().find(|it| it.0 == derived) {
        Some((_, name)) => Json::of("$ref", &*format!("#/definitions/{name}")),
        None => definition(derived),
    }
}

pub(super) fn requirements(merging: Merging) -> Json {
    let requirement = |measure: Measure| {
        let shape = if measure.is_flag() { Shape::Flag } else { Shape::SomeOf(&REQUIREMENT) };
        (measure.key(), schema(shape, merging).with("description", measure.help()))
    };
    closed(Json::Object(Measure::ALL.map(requirement).into()), merging)
}

fn definition(derived: Derived) -> Json {
    let signal = plain(Shape::Name(Namespace::Signal));
    match derived {
        Derived::Rule => plain(Shape::Table(&RULE)),
        Derived::Conditions => {
            let forms =
                CONDITIONS.iter().filter_map(|it| Some((it.key, condition(&it.syntax)?, it.help)));
            closed(by_key(forms), Merging::Never)
        }
        Derived::Action => action_or(&[]),
        Derived::Step => action_or(&PATTERN_STEPS),
        Derived::ScoreInput => {
            let keys = scored_conditions().map(|(_, entry)| entry.key).chain(["suspicion"]);
            any_of([signal, plain(Shape::Name(Namespace::Place)), words(keys)])
        }
        Derived::Measure => any_of(Measure::ALL.map(|it| word(it.key(), it.help()))),
        Derived::Requirements => requirements(Merging::Never),
        Derived::NetInput => any_of([words(net_inputs()), signal]),
        Derived::NetOutput => any_of([words(net_outputs()), signal]),
    }
}

fn plain(shape: Shape) -> Json {
    schema(shape, Merging::Never)
}

fn word(word: &str, help: &str) -> Json {
    Json::of("const", word).with("description", help)
}

fn for_each_name(kind: Namespace, values: Json) -> Json {
    map(Shape::Name(kind), values, Merging::Never).with("minProperties", 1.0)
}

/// Entries that share a key become the options of one property.
fn by_key(forms: impl Iterator<Item = (&'static str, Json, &'static str)>) -> Json {
    let mut keys = Vec::<(_, Vec<_>, Vec<_>)>::new();
    for (key, form, help) in forms {
        let index = keys.iter().position(|known| known.0 == key).unwrap_or(keys.len());
        keys.extend((index == keys.len()).then(|| (key, Vec::new(), Vec::new())));
        keys[index].1.push(form.with("description", help));
        keys[index].2.push(help);
    }
    let property = |(key, forms, helps): (_, Vec<_>, Vec<&str>)| {
        (key, any_of(forms).with("description", &*helps.join(" ")))
    };
    Json::Object(keys.into_iter().map(property).collect())
}

fn comparison(unit: Unit) -> Json {
    let bound = |it: &Setting| (it.key, number("number", unit).with("description", it.help));
    let bounds = Json::Object(BOUNDS.iter().map(bound).collect());
    closed(bounds, Merging::Never).with("minProperties", 1.0)
}

/// `None` if a file cannot write it.
fn condition(syntax: &Syntax) -> Option<Json> {
    Some(match *syntax {
        Syntax::Flag { .. } => plain(Shape::Flag),
        Syntax::Choice(choices) => words(choices.iter().map(|choice| choice.0)),
        Syntax::Comparison { unit, .. } => comparison(unit),
        Syntax::Distance { .. } => comparison(LENGTH),
        Syntax::Signals => for_each_name(Namespace::Signal, comparison(SIGNAL)),
        Syntax::Levels => plain(Shape::SomeOf(&LEVEL_BOUNDS)),
        Syntax::Duration { .. } => plain(Shape::Number(TIME)),
        // After `sees`, a word alone is one of its choices and not a kind.
        Syntax::Kinds { has_teams: true, .. } => {
            any_of([Shape::SomeOf(&FILTER), Shape::List(&Shape::Text("kind"))].map(plain))
        }
        Syntax::Kinds { .. } => any_of([KINDS, Shape::SomeOf(&FILTER)].map(plain)),
        Syntax::PlaceDistances => for_each_name(Namespace::Place, comparison(LENGTH)),
        Syntax::NameFlags { of, .. } => for_each_name(of, plain(Shape::Flag)),
        Syntax::BestScore => return None,
        Syntax::Pattern => any_of([Shape::Flag, Shape::Name(Namespace::Pattern)].map(plain)),
        Syntax::Timer => plain(Shape::Name(Namespace::Timer)),
    })
}

/// An action, or one of these steps.
fn action_or(steps: &[Setting]) -> Json {
    let steps = steps.iter().map(|it| (it.key, plain(it.shape), it.help));
    let actions = ACTIONS.iter().filter_map(|it| Some((it.key, argument(&it.takes)?, it.help)));
    let table = closed(by_key(steps.chain(actions)), Merging::Never);
    let bare = ACTIONS.iter().filter(|it| matches!(it.takes, Takes::Nothing));
    let table = table.with("minProperties", 1.0).with("maxProperties", 1.0);
    any_of(bare.map(|it| word(it.key, it.help)).chain([table]))
}

/// `None` if the action is written as its key alone.
fn argument(takes: &Takes) -> Option<Json> {
    Some(match *takes {
        Takes::Nothing => return None,
        Takes::Word(word) => Json::of("const", word),
        Takes::Flag(flag) => Json::of("const", flag),
        Takes::Number(unit) => plain(Shape::Random(unit)),
        Takes::Name(kind) => plain(Shape::Name(kind)),
        Takes::NumberByName(kind, unit) => for_each_name(kind, plain(Shape::Random(unit))),
        Takes::Text => plain(Shape::Text("event")),
        Takes::SpeedAndSlack => plain(Shape::Table(&SEEK)),
        Takes::Band => any_of([Shape::Interval(SPACING), Shape::Number(SPACING)].map(plain)),
        Takes::Task => any_of([Shape::Text("task"), Shape::Table(&TASK)].map(plain)),
        Takes::OriginByPlace => for_each_name(Namespace::Place, plain(ORIGIN_OR_NOTHING)),
        Takes::Spot => any_of([Shape::Text("kind"), Shape::Table(&SPOT)].map(plain)),
        Takes::Filter => any_of([Shape::SomeOf(&FILTER), KINDS].map(plain)),
        Takes::FactorByStat => plain(Shape::SomeOf(&FACTORS)),
    })
}
