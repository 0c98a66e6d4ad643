//! Compiles actions, as the `Takes` of each entry in the vocabulary says.

use toml::de::DeValue;

use super::names::{Compiler, name};
use super::value::{Value, as_word, is_empty};
use crate::behavior::program::{Action, Origin, RandomRange};
use crate::behavior::units::SPACING;
use crate::behavior::vocabulary::arguments::{
    FACTORS, ORIGIN, ORIGIN_OR_NOTHING, PATTERN_STEPS, SEEK, SPOT,
};
use crate::behavior::vocabulary::shape::Shape;
use crate::behavior::vocabulary::{ACTIONS, ActionEntry, Need, Takes};
use crate::names::{Id, Namespace};

const ONLY_IN_PATTERNS: &str =
    "only a pattern can wait, repeat or choose; put these steps in [patterns], and `play` them";

fn entries(key: &str) -> impl Iterator<Item = &'static ActionEntry> {
    ACTIONS.iter().filter(move |entry| entry.key == key)
}

/// The fixed words that may follow that key.
fn words(key: &str) -> Vec<&'static str> {
    entries(key)
        .filter_map(|it| if let Takes::Word(word) = it.takes { Some(word) } else { None })
        .collect()
}

pub(super) fn reserved_place(place: &str) -> Option<String> {
    // A file of the first release may have a place called "target", which then comes first.
    (place != "target" && words("go_to").contains(&place))
        .then(|| format!("every agent has a \"{place}\"; do not list it"))
}

/// An action or a pattern's step, as it is written: a key alone, or a table with one key.
#[derive(Clone, Copy)]
pub(super) struct Written<'a> {
    pub key: &'a str,
    /// Without a value, this is the key.
    pub value: Value<'a>,
    has_value: bool,
}

impl<'a> Written<'a> {
    pub fn read(item: Value<'a>) -> Option<Self> {
        let (key, value, has_value) = match item.raw()? {
            DeValue::String(_) => (item, item, false),
            _ => match item.entries("an action, such as \"stop\" or { vx = 1 }")[..] {
                [(key, value)] => (key, value, true),
                [] if !item.raw()?.is_table() => return None,
                [] => return item.form_error("these braces hold no action"),
                _ => {
                    return item.form_error(
                        "each action has braces of its own, as in [{ vx = 1 }, { vy = 2 }]",
                    );
                }
            },
        };
        let word = key.text()?;
        let step_keys = PATTERN_STEPS.each_ref().map(|step| step.key);
        let takes_nothing = entries(word).all(|entry| matches!(entry.takes, Takes::Nothing));
        if entries(word).next().is_none() && !step_keys.contains(&word) {
            let mut known = Vec::from_iter(ACTIONS.iter().map(|entry| entry.key).chain(step_keys));
            known.dedup();
            return key.unknown("variant", word, &known).and(None);
        } else if !has_value && (!takes_nothing || step_keys.contains(&word)) {
            return item.form_error("this action needs a value, as in { flock = true }");
        }
        Some(Self { key: word, value, has_value })
    }
}

impl Compiler {
    pub fn actions(&mut self, list: Value<'_>) -> Vec<Action> {
        let written = list.inheritable_list().into_iter().filter_map(Written::read);
        written.filter_map(|action| self.action(action)).flatten().collect()
    }

    /// A table of several names gives several actions.
    pub fn action(
        &mut self,
        Written { key, value, has_value }: Written<'_>,
    ) -> Option<Vec<Action>> {
        let raw = value.raw()?;
        let takes_places = entries(key).any(|it| matches!(it.takes, Takes::Name(Namespace::Place)));
        let fits = |entry: &&ActionEntry| match entry.takes {
            Takes::Word(word) => {
                as_word(raw) == Some(word)
                    && !(takes_places && self.names.find(Namespace::Place, word).is_some())
            }
            Takes::Flag(flag) => raw.as_bool() == Some(flag),
            _ => true,
        };
        let Some(entry) = entries(key).find(fits) else {
            return match entries(key).next().map(|entry| &entry.takes) {
                Some(Takes::Word(_)) => value.word(&words(key)).and(None),
                Some(_) => value.flag().and(None),
                None => value.error(ONLY_IN_PATTERNS),
            };
        };
        let mut action = Action::new(entry);
        for need in entry.needs {
            match *need {
                Need::FlockTable => {
                    _ = value.check(self.has_flock, "flocking needs a [flock] table with a `range`")
                }
                Need::Variable(name) => action.id = self.variable(name),
                Need::Navigation | Need::Steering | Need::Chasing | Need::Turning | Need::Tasks => {
                }
            }
        }
        match entry.takes {
            Takes::Nothing if has_value && !is_empty(raw) => {
                return value.form_error(format!(
                    "this action is just a word in quotes, as in [\"{key}\"]"
                ));
            }
            Takes::Nothing | Takes::Word(_) | Takes::Flag(_) => {}
            Takes::Number(unit) => action.number = value.range(unit)?,
            Takes::Name(kind) => {
                (action.id, action.name) = (self.find_or(kind, value, &words(key))?, name(value)?)
            }
            Takes::Text => action.name = name(value)?,
            Takes::SpeedAndSlack => {
                let [speed, slack] = value.fields_or_list(2, &SEEK);
                action.slack = slack.fixed_or_default();
                let speed = speed.fixed(speed.unit())?;
                action.number = RandomRange { low: speed, high: speed, step: 1 };
            }
            Takes::Band => {
                let RandomRange { low, high, step } = value.range(SPACING)?;
                (action.number, action.slack) = (RandomRange { low, high: low, step }, high * step);
            }
            Takes::Task => {
                action.id = self.task(value)?;
                action.name = self.tasks[usize::from(action.id)].name.clone();
            }
            Takes::Spot if raw.is_table() => {
                let [kind, near, within] = value.fields(&SPOT);
                let within = within.fixed(within.unit()).unwrap_or(i32::MAX);
                action.number = RandomRange { low: within, high: within, step: 1 };
                action.origin = self.origin(near, &ORIGIN).unwrap_or(Origin::Here);
                action.name = self.kind(kind)?;
            }
            Takes::Spot => {
                action.number = RandomRange { low: i32::MAX, high: i32::MAX, step: 1 };
                (action.name, action.origin) = (self.kind(value)?, Origin::Here);
            }
            Takes::Filter => {
                let filter = self.filter(value, true)?;
                value.check(!filter.is_negated, "`not` has no meaning here");
                (action.name, action.origin) = (filter.wording.into(), Origin::Seen(filter.index));
            }
            Takes::FactorByStat => {
                let for_stat = |(factor, id): (Value<'_>, u16)| {
                    let name = FACTORS[usize::from(id)].key.into();
                    Some(Action {
                        id,
                        name,
                        number: factor.range(factor.unit())?,
                        ..action.clone()
                    })
                };
                return Some(
                    value.fields(&FACTORS).into_iter().zip(0..).filter_map(for_stat).collect(),
                );
            }
            Takes::OriginByPlace => {
                let for_place = |(key, origin): (Value<'_>, Value<'_>)| {
                    let (id, origin) =
                        (self.find(Namespace::Place, key), self.origin(origin, &ORIGIN_OR_NOTHING));
                    Some(Action { id: id?, name: name(key)?, origin: origin?, ..action.clone() })
                };
                let entries = value.entries("a table such as { mark = \"here\" }");
                return Some(entries.into_iter().filter_map(for_place).collect());
            }
            Takes::NumberByName(kind, unit) => {
                let for_name = |(key, number): (Value<'_>, Value<'_>)| {
                    let (id, number) = (self.find(kind, key), number.range(unit));
                    Some(Action { id: id?, name: name(key)?, number: number?, ..action.clone() })
                };
                let entries = value.entries("a table from names to numbers");
                return Some(entries.into_iter().filter_map(for_name).collect());
            }
        }
        Some(vec![action])
    }

    fn origin(&mut self, value: Value<'_>, shape: &Shape) -> Option<Origin> {
        if value.raw()?.is_table() {
            let filter = self.filter(value, true)?;
            let is_valid = value.check(!filter.is_negated, "`not` has no meaning here");
            return is_valid.then_some(Origin::Seen(filter.index));
        }
        let (words, word) = (shape.words(), value.text()?);
        match words.iter().position(|&it| it == word) {
            Some(index) => {
                Some([Origin::Here, Origin::Lead, Origin::Target, Origin::Nothing][index])
            }
            None => self.find_or(Namespace::Place, value, words).map(|it| Origin::Place(Id(it))),
        }
    }
}
