//! Compiles a rule's `if`, as the `Syntax` of each entry in the vocabulary says.

use toml::de::DeValue;

use super::names::Compiler;
use super::value::Value;
use crate::behavior::explain::{Wording, cells};
use crate::behavior::program::Condition;
use crate::behavior::units::{LENGTH, SIGNAL, TIME, Unit};
use crate::behavior::vocabulary::{CONDITIONS, Syntax};
use crate::math::ONE;
use crate::names::Kind;

const MAX: i64 = i64::MAX;

fn condition(index: usize, (min, max): (i64, i64), label: String, reason: [&str; 2]) -> Condition {
    let wording = Box::new(Wording { label, reason: reason.map(String::from) });
    Condition { index, id: 0, min, max, is_positive: min > 0, wording }
}

fn flag(index: usize, is_so: bool, [yes, no]: [&str; 2]) -> Condition {
    let key = CONDITIONS[index].key.replace('_', " ");
    match is_so {
        true => condition(index, (1, MAX), key, [yes, ""]),
        false => condition(index, (0, 0), format!("not {key}"), [no, ""]),
    }
}

/// One condition for each bound. `key` names the quantity in diagrams, and `noun` in explanations.
fn comparisons(
    index: usize,
    table: Value<'_>,
    unit: Unit,
    [key, noun]: [&str; 2],
) -> Vec<Condition> {
    let bounds = table.fields(["below", "equals", "above"]);
    table.check(!bounds.iter().all(|bound| bound.is_absent()), "give `below`, `equals` or `above`");
    let compare = |(order, bound): (usize, Value<'_>)| {
        let bound = i64::from(bound.fixed(unit)?);
        let is_squared = matches!(CONDITIONS[index].syntax, Syntax::Distance { .. });
        let limit = if is_squared { bound * bound } else { bound };
        let (range, sign, words) = [
            ((-MAX, limit - 1), "below", "below"),
            ((limit, limit), "=", "equal to"),
            ((limit + 1, MAX), "above", "above"),
        ][order];
        let label =
            format!("{key} {sign} {}", (bound as f64 * 100.0 / f64::from(ONE)).round() / 100.0);
        let reason = [&*format!("{noun} was "), &format!(", {words} {}", cells(bound))];
        Some(Condition { is_positive: true, ..condition(index, range, label, reason) })
    };
    bounds.into_iter().enumerate().filter_map(compare).collect()
}

impl Compiler {
    pub fn conditions(&self, table: Value<'_>) -> Vec<Condition> {
        let keys = Vec::from_iter(CONDITIONS.iter().map(|entry| entry.key));
        let given = table.field_list(&keys).into_iter().enumerate().filter(|it| it.1.is_given());
        given.filter_map(|(index, value)| self.conditions_of(index, value)).flatten().collect()
    }

    fn conditions_of(&self, index: usize, value: Value<'_>) -> Option<Vec<Condition>> {
        let key = CONDITIONS[index].key;
        let label = key.replace('_', " ");
        let named = |kind, value: Value<'_>| {
            self.find(kind, value).map(|id| (id, &*self.names.of(kind)[usize::from(id)]))
        };
        Some(match CONDITIONS[index].syntax {
            Syntax::Flag { yes, no } => vec![flag(index, value.flag()?, [yes, no])],
            Syntax::Choice(choices) => {
                let words = Vec::from_iter(choices.iter().map(|choice| choice.0));
                let (word, min, max, reason) = choices[value.word(&words)?];
                vec![condition(index, (min, max), format!("{label} {word}"), [reason, ""])]
            }
            Syntax::Comparison { unit, noun } => comparisons(index, value, unit, [&label, noun]),
            Syntax::Distance { noun } => comparisons(index, value, LENGTH, [&label, noun]),
            Syntax::Signals => {
                let of_signal = |(key, bounds)| {
                    let (id, name) = named(Kind::Signal, key).unwrap_or_default();
                    let all = comparisons(index, bounds, SIGNAL, [name, &format!("\"{name}\"")]);
                    all.into_iter().map(move |condition| Condition { id, ..condition })
                };
                value.entries("a table of signals").into_iter().flat_map(of_signal).collect()
            }
            Syntax::Levels => {
                let [at_least, below] = value.fields(["at_least", "below"]);
                value.check(
                    !(at_least.is_absent() && below.is_absent()),
                    "give `at_least` or `below`",
                );
                let compare = |(bound, words): (Value<'_>, &str)| {
                    let (level, name) = named(Kind::Level, bound)?;
                    let range = if words == "below" {
                        (0, level.into())
                    } else {
                        (i64::from(level) + 1, MAX)
                    };
                    let reason = [&*format!("its {label} was "), &format!(", {words} \"{name}\"")];
                    Some(condition(index, range, format!("{words} {name}"), reason))
                };
                [(at_least, "at least"), (below, "below")].into_iter().filter_map(compare).collect()
            }
            Syntax::Duration => {
                let millis = value.unsigned(TIME)?;
                let (range, label) =
                    ((i64::from(millis) * 1000, MAX), format!("{label} {millis} ms"));
                vec![condition(index, range, label, ["it had been in its state for ", ""])]
            }
            Syntax::Pattern if value.raw().is_some_and(DeValue::is_str) => {
                let (id, name) = named(Kind::Pattern, value)?;
                let (number, reason) = (i64::from(id) + 1, format!("it was playing \"{name}\""));
                vec![condition(index, (number, number), format!("{label} {name}"), [&reason, ""])]
            }
            Syntax::Pattern => {
                let is_so = value.read("true, false or the name of a pattern", DeValue::as_bool)?;
                vec![flag(index, is_so, ["it was playing a pattern", "it was playing no pattern"])]
            }
            Syntax::Timer => {
                let (id, name) = named(Kind::Timer, value)?;
                let reason = format!("the timer \"{name}\" fired");
                vec![Condition {
                    id,
                    ..condition(index, (1, MAX), format!("{label} {name}"), [&reason, ""])
                }]
            }
        })
    }
}
