//! Compiles a rule's `if`, as the `Syntax` of each entry in the vocabulary says.

use std::sync::OnceLock;

use toml::de::DeValue;

use super::errors::nearest;
use super::kinds::FilterUse;
use super::names::Compiler;
use super::value::{Value, as_word};
use crate::behavior::explain::{Wording, decimal};
use crate::behavior::program::Condition;
use crate::behavior::units::{LENGTH, SIGNAL, TIME, Unit};
use crate::behavior::vocabulary::arguments::{BOUNDS, LEVEL_BOUNDS};
use crate::behavior::vocabulary::{self, CONDITIONS, FIRST_RELEASE_CONDITIONS, Syntax};
use crate::names::Namespace;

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
    let bounds = table.fields_or_list(3, &BOUNDS);
    let advice = "give `below`, `equals` or `above`, or else `at_least` or `at_most`";
    table.check(!bounds.iter().all(|bound| bound.is_absent()), advice);
    let compare = |(order, bound): (usize, Value<'_>)| {
        let bound = i64::from(bound.fixed(unit)?);
        let is_squared =
            matches!(CONDITIONS[index].syntax, Syntax::Distance { .. } | Syntax::PlaceDistances);
        let limit = if is_squared { bound * bound } else { bound };
        let (range, sign, words) = [
            ((-MAX, limit - 1), "below", "below"),
            ((limit, limit), "=", "equal to"),
            ((limit + 1, MAX), "above", "above"),
            ((limit, MAX), "at least", "at least"),
            ((-MAX, limit), "at most", "at most"),
        ][order];
        let label = format!("{key} {sign} {}", decimal(bound));
        let reason = [&*format!("{noun} was "), &format!(", {words} {}", decimal(bound))];
        Some(Condition { is_positive: true, ..condition(index, range, label, reason) })
    };
    bounds.into_iter().enumerate().filter_map(compare).collect()
}

/// The condition that an option of a choice has the best score.
pub(super) fn best_score(id: u16, state: &str) -> Condition {
    let (index, reason) =
        (const { vocabulary::condition("best_score") }, format!("\"{state}\" scored best ("));
    Condition { id, ..condition(index, (1, MAX), "best score".into(), [&reason, ")"]) }
}

fn entry_for_kinds(key: &str) -> Option<usize> {
    CONDITIONS.iter().position(|it| it.key == key && matches!(it.syntax, Syntax::Kinds { .. }))
}

impl Compiler {
    pub fn conditions(&mut self, table: Value<'_>) -> Vec<Condition> {
        let written = CONDITIONS.iter().enumerate().filter(|&(index, entry)| {
            vocabulary::condition(entry.key) == index && !matches!(entry.syntax, Syntax::BestScore)
        });
        static KEYS: OnceLock<(Vec<usize>, Vec<&str>)> = OnceLock::new();
        let (indices, keys) =
            KEYS.get_or_init(|| written.map(|(index, it)| (index, it.key)).unzip());
        let mut conditions = Vec::new();
        for (&index, value) in indices.iter().zip(table.field_list(FIRST_RELEASE_CONDITIONS, keys))
        {
            let Some(raw) = value.raw() else { continue };
            let names_a_kind = match CONDITIONS[index].syntax {
                Syntax::Choice(_) => as_word(raw).is_none() && (raw.is_table() || raw.is_array()),
                _ => raw.is_str() || raw.is_table() || raw.is_array(),
            };
            let index =
                entry_for_kinds(CONDITIONS[index].key).filter(|_| names_a_kind).unwrap_or(index);
            conditions.extend(self.conditions_of(index, value).into_iter().flatten());
        }
        conditions
    }

    fn conditions_of(&mut self, index: usize, value: Value<'_>) -> Option<Vec<Condition>> {
        let key = CONDITIONS[index].key;
        let label = key.replace('_', " ");
        let named = |kind, value: Value<'_>| {
            self.find(kind, value).map(|id| (id, &*self.names.of(kind)[usize::from(id)]))
        };
        Some(match CONDITIONS[index].syntax {
            Syntax::Flag { yes, no } => vec![flag(index, value.flag()?, [yes, no])],
            Syntax::Choice(choices) => {
                let words = Vec::from_iter(choices.iter().map(|choice| choice.0));
                let text = value
                    .raw()?
                    .as_str()
                    .filter(|&it| nearest(it, words.iter().copied()).is_none());
                if let Some(kind) = text.filter(|_| entry_for_kinds(key).is_some()) {
                    let words = words.join("`, `");
                    return value.form_error(format!(
                        "unknown variant `{kind}`, expected one of `{words}`; for a kind, write {{ kind = \"{kind}\" }}"
                    ));
                }
                let (word, min, max, reason) = choices[value.word(&words)?];
                vec![condition(index, (min, max), format!("{label} {word}"), [reason, ""])]
            }
            Syntax::Comparison { unit, noun } => comparisons(index, value, unit, [&label, noun]),
            Syntax::Distance { noun } => comparisons(index, value, LENGTH, [&label, noun]),
            Syntax::Signals => {
                let of_signal = |(key, bounds)| {
                    let (id, name) = named(Namespace::Signal, key).unwrap_or_default();
                    let all = comparisons(index, bounds, SIGNAL, [name, &format!("\"{name}\"")]);
                    all.into_iter().map(move |condition| Condition { id, ..condition })
                };
                value.entries("a table of signals").into_iter().flat_map(of_signal).collect()
            }
            Syntax::Levels => {
                let [at_least, below] = value.fields_or_list(2, &LEVEL_BOUNDS);
                value.check(
                    !(at_least.is_absent() && below.is_absent()),
                    "give `at_least` or `below`",
                );
                let compare = |(bound, words): (Value<'_>, &str)| {
                    let (level, name) = named(Namespace::Level, bound)?;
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
            Syntax::Kinds { yes, no, has_teams } => {
                let FilterUse { index: id, is_negated, wording } = self.filter(value, has_teams)?;
                let [yes, no] = [yes, no].map(|reason| reason.replace("{}", &wording));
                let mut condition = Condition { id, ..flag(index, !is_negated, [&yes, &no]) };
                condition.wording.label += &format!(" {}", wording.replace('"', ""));
                vec![condition]
            }
            Syntax::PlaceDistances => {
                let of_place = |(key, bounds)| {
                    let (id, name) = named(Namespace::Place, key).unwrap_or_default();
                    let words =
                        [&*format!("{label} {name}"), &format!("the distance to \"{name}\"")];
                    comparisons(index, bounds, LENGTH, words)
                        .into_iter()
                        .map(move |it| Condition { id, ..it })
                };
                value.entries("a table of places").into_iter().flat_map(of_place).collect()
            }
            Syntax::NameFlags { of, yes, no } => {
                let of_name = |(key, is_so): (Value<'_>, Value<'_>)| {
                    let ((id, name), is_so) = named(of, key).zip(is_so.flag())?;
                    let [yes, no] = [yes, no].map(|reason| reason.replace("{}", name));
                    let mut condition = Condition { id, ..flag(index, is_so, [&yes, &no]) };
                    condition.wording.label += &format!(" {name}");
                    Some(condition)
                };
                value
                    .entries("a table such as { NAME = true }")
                    .into_iter()
                    .filter_map(of_name)
                    .collect()
            }
            Syntax::BestScore => Vec::new(),
            Syntax::Duration { before } => {
                let millis = value.fixed(TIME)?;
                let (range, label) =
                    ((i64::from(millis) * 1000, MAX), format!("{label} {millis} ms"));
                vec![condition(index, range, label, [before, ""])]
            }
            Syntax::Pattern if value.raw().is_some_and(DeValue::is_str) => {
                let (id, name) = named(Namespace::Pattern, value)?;
                let (number, reason) = (i64::from(id) + 1, format!("it was playing \"{name}\""));
                vec![condition(index, (number, number), format!("{label} {name}"), [&reason, ""])]
            }
            Syntax::Pattern => {
                let is_so = value.read("true, false or the name of a pattern", DeValue::as_bool)?;
                vec![flag(index, is_so, ["it was playing a pattern", "it was playing no pattern"])]
            }
            Syntax::Timer => {
                let (id, name) = named(Namespace::Timer, value)?;
                let reason = format!("the timer \"{name}\" fired");
                vec![Condition {
                    id,
                    ..condition(index, (1, MAX), format!("{label} {name}"), [&reason, ""])
                }]
            }
        })
    }
}
