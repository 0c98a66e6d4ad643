//! Random edits of every shipped behaviour keep the text, the values and the chart in step.

use std::collections::BTreeSet;
use std::fs;

use super::{document, shipped};
use crate::authoring::{
    Document, Graph, Kind, Names, Owner, Path, Schema, Step, Value, offers, states,
};

const EDITS_A_FILE: usize = 16;
const EDITS_A_SPELLING: usize = 40;

/// The spellings that no shipped file has.
const ODD: &str = r#"# keep: top
version = 1
sight.range = 4
'start' = "a"   # keep: start
sight . near = 2
hearing = {range=3,through_walls=false}
name = """
# a"""
[[states.a.rules]]
enter = "b"
[states.a.rules.if]
sees = "anyone"
distance.below = 3
[shared]
s = [ { enter = "a" }
    , { if.hears = true, enter = "b" } , ]
[[states.a.rules]]
[[states.a.rules.choose]]
enter = "c"
[[states.a.rules.choose]]
enter = "b"
[states.a]
on_entry = [
  "stop", "wander", # both
  # above
  { emit = "x" } ]
[states]
b.first = "s"
c = {
  parent = "b", # inside
  rules = [],
}
b.on_exit = ["stop"]"#;

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mix = |it: u64, shift: u32, factor: u64| (it ^ (it >> shift)).wrapping_mul(factor);
        let mixed =
            mix(mix(mix(self.0, 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1);
        (mixed % count.max(1) as u64) as usize
    }

    fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }
}

/// Every value that a form shows.
fn places(
    value: &Value,
    schema: &'static Schema,
    path: Path,
    all: &mut Vec<(Path, &'static Schema)>,
) {
    let Some(form) = schema.form_of(value) else { return };
    let child = |step: Step| [path.clone(), vec![step]].concat();
    if let Kind::List(item) = form.kind() {
        let items = value.items().iter().enumerate().take(8);
        items.for_each(|(index, it)| places(it, item, child(Step::Index(index)), all));
    }
    for (key, it) in value.entries().filter(|(key, _)| !["version", "extends"].contains(key)) {
        form.property(key)
            .into_iter()
            .for_each(|schema| places(it, schema, child(key.into()), all));
    }
    all.push((path, schema));
}

/// One of the things that the forms can do.
fn change_a_value(file: &mut Value, names: &Names, dice: &mut Dice) -> Option<()> {
    let mut all = Vec::new();
    places(file, Schema::root(), Path::new(), &mut all);
    let (path, schema) = dice.pick(all)?;
    let (value, kind) = (file.at_mut(&path)?, dice.below(3));
    let form = schema.form_of(value)?;
    match (value, form.kind()) {
        (Value::List(items), Kind::List(item)) if kind == 0 || items.is_empty() => {
            items.insert(dice.below(items.len() + 1), dice.pick(offers(item, names))?.value);
        }
        (Value::List(items), Kind::List(_)) => {
            let item = items.remove(dice.below(items.len()));
            (kind == 1).then(|| items.insert(dice.below(items.len() + 1), item));
        }
        (Value::Table(table), _) if kind == 0 && !path.is_empty() => {
            _ = table.shift_remove_index(dice.below(table.len()))
        }
        (Value::Table(table), Kind::Table) => {
            let (key, schema) = dice.pick(form.properties.iter().filter(|it| it.0 != "extends"))?;
            form.set(table, key, dice.pick(offers(schema, names))?.value);
        }
        (value, _) => *value = dice.pick(offers(schema, names))?.value,
    }
    Some(())
}

/// Gives the values that were asked for.
fn edit(document: &mut Document, dice: &mut Dice) -> Option<Value> {
    let (mut wanted, names) = (document.values().clone(), document.names());
    let (one, other) = (dice.pick(names.get("state"))?.clone(), dice.pick(names.get("state"))?);
    let new = dice.pick(names.unused("state"))?;
    match dice.below(12) {
        0 => states::add(&mut wanted, &new, Some(other.as_str()).filter(|_| dice.below(2) == 0)),
        1 => states::remove(&mut wanted, &dice.pick(&document.graph().nodes)?.owner),
        2 => states::nest(&mut wanted, &one, Some(other.as_str()).filter(|_| dice.below(3) > 0)),
        3 => _ = states::connect(&mut wanted, &dice.pick(&document.graph().nodes)?.owner, other),
        4 => states::make_initial(&mut wanted, &one),
        5 => crate::authoring::names::rename(&mut wanted, "state", &one, &new),
        _ => change_a_value(&mut wanted, names, dice)?,
    }
    match document.set_values(&wanted) {
        Ok(()) => Some(wanted),
        Err(refusal) => {
            assert!(refusal.contains("is inherited"), "{refusal}\n{}\n{wanted:?}", document.text());
            None
        }
    }
}

/// The compiler reads the text by itself, `extends` and all.
fn assert_chart_matches_the_compiler(document: &Document) -> bool {
    let (Some(behavior), Graph { nodes, arrows }) = (document.behavior(), document.graph()) else {
        return false;
    };
    let states = nodes.iter().enumerate().filter(|(_, node)| matches!(node.owner, Owner::State(_)));
    let (mut names, mut ways) = (BTreeSet::new(), BTreeSet::new());
    for (index, node) in states {
        let name = node.owner.name();
        names.insert(name);
        assert_eq!(node.parent.map(|parent| nodes[parent].owner.name()), behavior.parent_of(name));
        let first = node.first.clone().and_then(|list| document.graph().find(&Owner::Shared(list)));
        let own = arrows.iter().filter(|arrow| arrow.from == index || Some(arrow.from) == first);
        ways.extend(own.map(|arrow| (name, nodes[arrow.to].owner.name())));
    }
    assert_eq!(names, behavior.states().collect(), "{}", document.text());
    assert_eq!(ways, behavior.transitions().into_iter().collect(), "{}", document.text());
    true
}

#[test]
fn random_edits_keep_the_file_and_the_chart_in_step() {
    let files = shipped().into_iter().map(|path| (fs::read_to_string(path).unwrap(), EDITS_A_FILE));
    let odd = std::iter::repeat_n((ODD.to_owned(), EDITS_A_SPELLING), 12);
    let (mut edits, mut compiled) = (0, 0);
    let rounds: u64 = std::env::var("WATCHKEEP_ROUNDS").map_or(1, |it| it.parse().unwrap());
    let cases = Vec::from_iter(files.chain(odd));
    for ((text, count), seed) in cases.iter().cycle().zip(0..rounds * cases.len() as u64) {
        let (mut it, mut dice) = (document(text), Dice(seed));
        for _ in 0..*count {
            let before = it.text().to_owned();
            it.end_gesture();
            let Some(wanted) = edit(&mut it, &mut dice) else { continue };
            if wanted.get("extends").is_none() {
                assert_eq!(*it.values(), wanted, "seed {seed}");
            }
            assert_eq!(it.text().lines().next(), text.lines().next(), "seed {seed}");
            edits += 1;
            if assert_chart_matches_the_compiler(&it) {
                compiled += 1;
            } else if it.text() != before && dice.below(8) > 0 {
                it.undo();
                assert_eq!(it.text(), before);
            }
        }
        while it.can_undo() {
            it.undo();
        }
        assert_eq!(it.text(), text);
    }
    assert!(edits > 600 && compiled > edits / 2, "{compiled} of {edits}");
}
