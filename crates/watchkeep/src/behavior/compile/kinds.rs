//! Compiles the names that need no declaration: kinds and tasks.

use std::sync::Arc;

use toml::de::DeValue;

use super::names::{Compiler, name, name_with};
use super::value::Value;
use crate::behavior::program::{Mention, TaskDef};
use crate::behavior::units::TASK_ARG;
use crate::behavior::vocabulary::arguments::{FILTER, TASK};
use crate::behavior::vocabulary::settings::{KIND, TRAIL};
use crate::kinds::{Filter, KindDef, Relation};
use crate::names::{MAX_NAMES, NameId};
use crate::task::{TaskArg, TaskArgs};
use crate::trail::TrailSense;
use crate::zone::Disguise;

const MAX_TASK_ARGS: usize = 64;

/// As a kind, each of these would silently never match what was meant.
const NOT_KINDS: [&str; 8] =
    ["true", "false", "yes", "no", "anyone", "anything", "nobody", "nothing"];

/// A filter as a condition uses it.
pub(super) struct FilterUse {
    pub index: u16,
    pub is_negated: bool,
    /// Such as `"body"`, or `something friendly`.
    pub wording: String,
}

impl Compiler {
    pub fn kind_tables(&mut self, tables: Value<'_>, has_suspicion: bool) {
        for (key, table) in tables.entries("a table for each kind, such as [kinds.body]") {
            #[rustfmt::skip]
            let [
                suspicion, ceiling, importance, once, threat, needs_light, allowed_in, barred_from,
                fails_within, trail,
            ] = table.fields(&KIND);
            let is_disguise =
                [allowed_in, barred_from, fails_within].iter().any(|it| it.is_given());
            let disguise = is_disguise.then(|| Disguise {
                allowed_in: allowed_in.given().map(|list| self.zones(list)),
                barred_from: self.zones(barred_from),
                fails_within: fails_within.unsigned(),
            });
            let message = "a disguise is for a kind that is otherwise a threat; leave out `once` and `threat`";
            table.check(
                !is_disguise || (once.flag() != Some(true) && threat.flag() != Some(false)),
                message,
            );
            for value in [suspicion, ceiling] {
                value.check(!value.is_given() || has_suspicion, "this needs a [suspicion] table");
            }
            let def = |id| KindDef {
                id,
                suspicion: suspicion.unsigned(),
                ceiling: ceiling.unsigned(),
                importance: importance.unsigned(),
                is_noticed_once: once.flag_or_default(),
                can_threaten: threat.flag_or_default(),
                needs_light: needs_light.flag_or_default(),
                disguise,
                trail: trail.given().map(trail_sense),
            };
            let def = self.kind(key).map(|name| def(NameId::of(&name)));
            self.kinds.defs.extend(def);
        }
    }

    fn zones(&mut self, list: Value<'_>) -> Vec<NameId> {
        let names = list.list().into_iter().filter_map(|zone| self.mention("zone", zone));
        names.map(|name| NameId::of(&name)).collect()
    }

    pub fn filter(&mut self, value: Value<'_>, has_teams: bool) -> Option<FilterUse> {
        let (kinds, relation, is_negated) = if value.raw()?.is_table() {
            let [kinds, team, not] = value.fields(&FILTER);
            team.check(has_teams || !team.is_given(), "only `sees` can ask for a team");
            value.check(
                !(kinds.is_absent() && team.is_absent()),
                "give a `kind`, such as { kind = \"body\" }",
            );
            let relation = |word| match word {
                "hostile" => (word, Relation::Hostile),
                "neutral" => (word, Relation::Neutral),
                _ => (word, Relation::Friendly),
            };
            (kinds, team.choice().map(relation), not.flag_or_default())
        } else {
            (value, None, false)
        };
        let listed =
            if kinds.raw().is_some_and(DeValue::is_array) { kinds.list() } else { vec![kinds] };
        kinds.check(!listed.is_empty(), "this list needs a kind in it");
        let names = Vec::from_iter(listed.into_iter().filter_map(|kind| self.kind(kind)));

        let filter = Filter {
            kinds: names.iter().map(|it| NameId::of(it)).collect(),
            relation: relation.map(|it| it.1),
        };
        let index =
            intern(&mut self.kinds.filters, filter, value, "different conditions on kinds")?;
        let (kinds, team) = (names.join("\" or \""), relation.map(|it| it.0));
        let wording = match (team, names.is_empty()) {
            (Some(team), true) => format!("something {team}"),
            (Some(team), false) => format!("a {team} \"{kinds}\""),
            (None, _) => format!("\"{kinds}\""),
        };
        Some(FilterUse { index, is_negated, wording })
    }

    /// Returns the task's index.
    pub fn task(&mut self, value: Value<'_>) -> Option<u16> {
        let (title, args, timeout, is_on_lead) = if value.raw()?.is_table() {
            let [title, args, timeout, on] = value.fields(&TASK);
            let entries = args.entries("a table such as { shots = 3 }");
            args.check(
                entries.len() <= MAX_TASK_ARGS,
                &format!("a task has at most {MAX_TASK_ARGS} arguments"),
            );
            let arg = |(key, value)| name(key).zip(task_arg(value));
            (
                title,
                entries.into_iter().filter_map(arg).collect(),
                timeout.unsigned(),
                on.choice() == Some("lead"),
            )
        } else {
            (value, Arc::default(), None, false)
        };
        let name = self.mention("task", title)?;
        let def = TaskDef {
            name,
            args: TaskArgs(args),
            timeout_micros: timeout.map(|it| it * 1000),
            is_on_lead,
        };
        intern(&mut self.tasks, def, value, "different tasks")
    }

    pub fn kind(&mut self, value: Value<'_>) -> Option<Arc<str>> {
        let name = self.mention("kind", value)?;
        let message = format!(
            "\"{name}\" is not a kind; for any kind or none, write true or false without quotes"
        );
        value.check(!NOT_KINDS.contains(&&*name.to_lowercase()), &message).then_some(name)
    }

    fn mention(&mut self, noun: &'static str, value: Value<'_>) -> Option<Arc<str>> {
        let name = name_with(value, &[' '])?;
        // The name is kept here, and may be part of an action's wording too.
        self.count_copy(128 + 2 * name.len(), value)?;
        let distinct = self.distinct.entry(noun).or_default();
        if distinct.len() == MAX_NAMES && !distinct.contains(&name) {
            return value.error(format!("a behaviour has at most {MAX_NAMES} {noun}s"));
        }
        distinct.insert(name.clone());
        self.mentions.push(Mention { noun, name: name.clone(), offset: value.offset });
        Some(name)
    }
}

fn trail_sense(table: Value<'_>) -> TrailSense {
    let [range, by] = table.fields(&TRAIL);
    TrailSense { range: range.unsigned_or_default(), is_by_sight: by.choice() == Some("sight") }
}

fn task_arg(value: Value<'_>) -> Option<TaskArg> {
    match value.raw()? {
        DeValue::String(text) => Some(TaskArg::Text(text.as_ref().into())),
        &DeValue::Boolean(flag) => Some(TaskArg::Flag(flag)),
        DeValue::Integer(_) | DeValue::Float(_) => {
            value.exact(TASK_ARG).map(|it| TaskArg::Number(it as f32))
        }
        _ => value.form_error("an argument is a number, a text in quotes, or true or false"),
    }
}

/// The index of the item in the list, to which it is added if need be.
fn intern<T: PartialEq>(list: &mut Vec<T>, item: T, value: Value<'_>, what: &str) -> Option<u16> {
    let index = list.iter().position(|known| *known == item).unwrap_or(list.len());
    if index == MAX_NAMES {
        return value.error(format!("a behaviour has at most {MAX_NAMES} {what}"));
    }
    list.extend((index == list.len()).then_some(item));
    Some(index as u16)
}
