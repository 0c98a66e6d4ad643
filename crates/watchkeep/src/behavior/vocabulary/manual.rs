//! Writes the vocabulary as a page of the manual, and tests that the committed page is current.

use super::arguments::*;
use super::settings::{FILE, REQUIREMENT};
use super::{ACTIONS, CONDITIONS, Derived, Fallback, Setting, Shape, Syntax, Takes};
use crate::behavior::compile::{net_inputs, net_outputs, scored_conditions};
use crate::behavior::units::{LENGTH, SIGNAL, SPACING, TIME, Unit};
use crate::names::Namespace;
use crate::position::Measure;

const PAGE: &str = "docs/reference/vocabulary.md";
const COMMITTED: &str = include_str!("../../../../../docs/reference/vocabulary.md");
const COMMAND: &str = "WATCHKEEP_WRITE_DOCS=1 cargo test -p watchkeep --lib vocabulary";

#[test]
fn the_manuals_page_is_current() {
    let page = page();
    if std::env::var_os("WATCHKEEP_WRITE_DOCS").is_some() {
        return std::fs::write(format!("{}/../../{PAGE}", env!("CARGO_MANIFEST_DIR")), page)
            .unwrap();
    }
    assert!(
        COMMITTED.lines().eq(page.lines()),
        "{PAGE} is out of date. To write it again, run:\n{COMMAND}"
    );
}

fn page() -> String {
    let nested = FILE.iter().filter_map(|it| {
        let (suffix, keys) = inner_table(it.shape)?;
        Some(format!("### `[{}{suffix}]`\n\n{}", it.key, settings(keys)))
    });
    let arguments: [(_, &[Setting]); 8] = [
        ("Comparison", &BOUNDS),
        ("Level comparison", &LEVEL_BOUNDS),
        ("Filter", &FILTER),
        ("Task", &TASK),
        ("Spot", &SPOT),
        ("Seek", &SEEK),
        ("Factors", &FACTORS),
        ("Requirement", &REQUIREMENT),
    ];
    let arguments = arguments.map(|(name, keys)| {
        // The unit of a bound is that of the number which it is compared with.
        let has_own_unit = !["Comparison", "Requirement"].contains(&name);
        let row = |it: &Setting| [code(it.key), it.help.into()];
        let keys = if has_own_unit {
            settings(keys)
        } else {
            table(["Key", "Meaning"], keys.iter().map(row))
        };
        format!("### {name}\n\n{keys}")
    });
    format!(
        "\
<!-- This page is generated from crates/watchkeep/src/behavior/vocabulary. To write it again, run:
     {COMMAND} -->

# Vocabulary

Every key of a behaviour file: [conditions](#conditions), [actions](#actions), [rules](#rules),
[pattern steps](#pattern-steps), [settings](#settings), [measures](#measures) and [arguments](#arguments).
[Behaviour files](behaviors.md) explains how they work together. In these tables, \"it\" is the agent.

| In the column *Value* | Means |
|---|---|
| list: X | A list of X, as in `places = [\"alarm\"]` |
| table by name: X | A table from names to X, as in `tokens = {{ attack = 2 }}`. A table by signal, place, timer or token has those names |
| random | A number, or a pair such as `[300, 600]` to [draw one from](behaviors.md#time-and-chance) |

## Conditions

Write these in a rule's `if`, as in `if = {{ sees = \"near\", after = 600 }}`.
[More about conditions](behaviors.md#more-about-conditions) has the special cases.

{conditions}
## Actions

Write these in a list, as in `do = [\"stop\", {{ look = \"lead\" }}]`. An action with no value is a string, and any other is a
table with one key.
[More about actions](behaviors.md#more-about-actions) has the special cases.

{actions}
## Rules

A key such as `choose[].enter` belongs to each table in the list `choose`.

{rules}
## Pattern steps

A step of a [pattern](behaviors.md#patterns) is an action, or one of these.

{steps}
## Settings

These keys are at the top of the file. A file that [extends](behaviors.md#extending-a-behaviour) another needs `version`, and
inherits any other required key.

{file}
{nested}
## Measures

A [position](tactics.md#choosing-a-position) is required to pass these, or is scored by them. A flag is required to be
`true` or `false`, and a number takes a [requirement](#requirement).

{measures}
## Arguments

These tables are the values of conditions, actions and measures.

{arguments}",
        conditions = conditions(),
        actions = actions(),
        rules = settings(&RULE),
        steps = settings(&PATTERN_STEPS),
        file = table(SETTING_COLUMNS, FILE.iter().map(file_row)),
        nested = Vec::from_iter(nested).join("\n"),
        measures = measures(),
        arguments = arguments.join("\n"),
    )
}

fn table<const N: usize>(
    columns: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows = rows.into_iter().map(|row| format!("| {} |\n", row.join(" | ")));
    format!("| {} |\n|{}\n{}", columns.join(" | "), "---|".repeat(N), String::from_iter(rows))
}

/// Entries that share a key stay in their order.
fn sorted(rows: impl Iterator<Item = [String; 3]>) -> Vec<[String; 3]> {
    let mut rows = Vec::from_iter(rows);
    rows.sort_by(|a, b| a[0].trim_matches('`').cmp(b[0].trim_matches('`')));
    rows
}

fn conditions() -> String {
    let rows = CONDITIONS
        .iter()
        .filter_map(|it| Some([code(it.key), condition(&it.syntax)?, it.help.into()]));
    table(["Condition", "Value", "What it tests"], sorted(rows))
}

fn actions() -> String {
    let rows = ACTIONS.iter().map(|it| [code(it.key), argument(&it.takes), it.help.into()]);
    table(["Action", "Value", "Effect"], sorted(rows))
}

fn measures() -> String {
    let row = |it: Measure| {
        [code(it.key()), if it.is_flag() { "flag" } else { "number" }.into(), it.help().into()]
    };
    table(["Measure", "Type", "Meaning"], sorted(Measure::ALL.into_iter().map(row)))
}

const SETTING_COLUMNS: [&str; 4] = ["Key", "Value", "Default", "Meaning"];

fn settings(keys: &[Setting]) -> String {
    table(SETTING_COLUMNS, setting_rows("", keys))
}

/// The keys of an inner table follow the key that holds it.
fn setting_rows(prefix: &str, keys: &[Setting]) -> Vec<[String; 4]> {
    let rows = keys.iter().flat_map(|it| {
        let inner = inner_table(it.shape)
            .map(|(suffix, keys)| setting_rows(&format!("{prefix}{}{suffix}.", it.key), keys));
        [setting_row(prefix, it)].into_iter().chain(inner.into_iter().flatten())
    });
    rows.collect()
}

fn setting_row(prefix: &str, &Setting { key, shape, fallback, help }: &Setting) -> [String; 4] {
    let default = match fallback {
        Fallback::Required => "required".into(),
        Fallback::Unset => String::new(),
        Fallback::Is(default) => format!("`{default}`"),
        Fallback::Switch(flag) => format!("`{flag}`"),
        Fallback::FirstWord => quoted(shape.words()[0]),
    };
    [format!("`{prefix}{key}`"), value(shape), default, help.into()]
}

/// A table at the top of the file has a section of its own.
fn file_row(setting: &Setting) -> [String; 4] {
    let mut row = setting_row("", setting);
    if let Some((suffix, _)) = inner_table(setting.shape) {
        row[1] = format!(
            "[{}](#{}{})",
            row[1],
            setting.key,
            suffix.replace(['.', '[', ']'], "").to_lowercase()
        );
    }
    row
}

/// The keys of the table in a value, and what stands between the value's key and theirs.
fn inner_table(shape: Shape) -> Option<(&'static str, &'static [Setting])> {
    match shape {
        Shape::Table(keys) => Some(("", keys)),
        Shape::List(&Shape::Table(keys)) => Some(("[]", keys)),
        Shape::Map(_, &Shape::Table(keys)) => Some((".NAME", keys)),
        _ => None,
    }
}

fn code(text: &str) -> String {
    format!("`{text}`")
}

fn quoted(word: &str) -> String {
    format!("`\"{word}\"`")
}

fn words<'w>(words: impl IntoIterator<Item = &'w str>) -> String {
    Vec::from_iter(words.into_iter().map(quoted)).join(", ")
}

/// With a comma between thousands.
fn number(number: f64) -> String {
    let mut text = number.abs().to_string();
    let whole_digits = text.find('.').unwrap_or(text.len());
    (1..whole_digits).rev().skip(2).step_by(3).for_each(|index| text.insert(index, ','));
    if number < 0.0 { format!("−{text}") } else { text }
}

fn range(Unit { name, min, max, .. }: Unit) -> String {
    let ends = match (min == max, min == -max) {
        (true, _) => number(max),
        (_, true) => format!("±{}", number(max)),
        _ => format!("{} to {}", number(min), number(max)),
    };
    format!("{ends} {name}").trim_end().into()
}

fn by_name(kind: Namespace, value: &str) -> String {
    format!("table by {}: {value}", kind.noun())
}

const FILTER_LINK: &str = "[filter](#filter)";

fn value(shape: Shape) -> String {
    match shape {
        Shape::Flag => "`true`, `false`".into(),
        Shape::True => "`true`".into(),
        Shape::Words(all) => words(all.iter().copied()),
        Shape::Number(unit) | Shape::Whole(unit) => range(unit),
        Shape::Random(unit) => format!("{}, random", range(unit)),
        Shape::Interval(unit) => format!("pair of {}", range(unit)),
        Shape::Name(kind) | Shape::NewName(kind) => format!("{} name", kind.noun()),
        Shape::Text(_) => "text".into(),
        Shape::List(&item) => format!("list: {}", value(item)),
        Shape::Table(_) => "table".into(),
        Shape::SomeOf(keys) => {
            assert!(std::ptr::eq(keys, &FILTER[..]), "this table needs a section of the page");
            FILTER_LINK.into()
        }
        Shape::Map(_, &item @ Shape::Either(_)) => format!("table by name: ({})", value(item)),
        Shape::Map(_, &item) => format!("table by name: {}", value(item)),
        Shape::Either(shapes) => Vec::from_iter(shapes.iter().map(|&it| value(it))).join(", or "),
        Shape::Derived(Derived::Conditions) => "[conditions](#conditions)".into(),
        Shape::Derived(Derived::Action) => "[action](#actions)".into(),
        Shape::Derived(Derived::Step) => "[step](#pattern-steps)".into(),
        Shape::Derived(Derived::Rule) => "[rule](#rules)".into(),
        Shape::Derived(Derived::Measure) => "[measure](#measures)".into(),
        Shape::Derived(Derived::Requirements) => "table by [measure](#measures)".into(),
        Shape::Derived(Derived::ScoreInput) => {
            let keys = scored_conditions().map(|(_, entry)| entry.key).chain(["suspicion"]);
            format!("signal name, place name, {}", words(keys))
        }
        Shape::Derived(Derived::NetInput) => format!("signal name, {}", words(net_inputs())),
        Shape::Derived(Derived::NetOutput) => format!("signal name, {}", words(net_outputs())),
    }
}

/// `None` if a file cannot write it.
fn condition(syntax: &Syntax) -> Option<String> {
    let comparison = |unit: Unit| match unit.name {
        "" => "[comparison](#comparison)".into(),
        name => format!("[comparison](#comparison) in {name}"),
    };
    Some(match *syntax {
        Syntax::Flag { .. } => value(Shape::Flag),
        Syntax::Choice(choices) => words(choices.iter().map(|choice| choice.0)),
        Syntax::Comparison { unit, .. } => comparison(unit),
        Syntax::Distance { .. } => comparison(LENGTH),
        Syntax::Signals => by_name(Namespace::Signal, &comparison(SIGNAL)),
        Syntax::Levels => "[level comparison](#level-comparison)".into(),
        Syntax::Duration { .. } => range(TIME),
        // After `sees`, a word alone is one of its choices and not a kind.
        Syntax::Kinds { has_teams: true, .. } => format!("list of kinds, or {FILTER_LINK}"),
        Syntax::Kinds { .. } => format!("kind, list of kinds, or {FILTER_LINK}"),
        Syntax::PlaceDistances => by_name(Namespace::Place, &comparison(LENGTH)),
        Syntax::NameFlags { of, .. } => by_name(of, &value(Shape::Flag)),
        Syntax::BestScore => return None,
        Syntax::Pattern => value(Shape::Either(&[Shape::Flag, Shape::Name(Namespace::Pattern)])),
        Syntax::Timer => value(Shape::Name(Namespace::Timer)),
    })
}

fn argument(takes: &Takes) -> String {
    match *takes {
        Takes::Nothing => "none".into(),
        Takes::Word(word) => quoted(word),
        Takes::Flag(flag) => format!("`{flag}`"),
        Takes::Number(unit) => value(Shape::Random(unit)),
        Takes::Name(kind) => value(Shape::Name(kind)),
        Takes::NumberByName(kind, unit) => by_name(kind, &value(Shape::Random(unit))),
        Takes::Text => "text".into(),
        Takes::SpeedAndSlack => "[seek](#seek)".into(),
        Takes::Band => format!("{}, or one number", value(Shape::Interval(SPACING))),
        Takes::Task => "task name, or [task](#task)".into(),
        Takes::OriginByPlace => by_name(Namespace::Place, &value(ORIGIN_OR_NOTHING)),
        Takes::Spot => "kind, or [spot](#spot)".into(),
        Takes::Filter => format!("kind, list of kinds, or {FILTER_LINK}"),
        Takes::FactorByStat => "[factors](#factors)".into(),
    }
}
