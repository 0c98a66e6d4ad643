//! Checks a behaviour file and turns it into a [`Program`].

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;

use super::program::{Action, Condition, Fact, Goal, Program, Rule, State};
use super::{Behavior, v1};
use crate::error::Error;
use crate::math::{MAX_COORDINATE, ONE};
use crate::memory::MemoryDef;
use crate::sense::{Hearing, Senses, Sight};

/// For states, and again for places.
const MAX_NAMES: usize = 1000;
const MAX_NAME_LENGTH: usize = 64;
const MAX_CAPACITY: i64 = 1_000_000;
/// In cells a second.
const MAX_SPEED: f64 = 10_000.0;
const DEFAULT_SPEED: u32 = 4 * ONE as u32;

/// The places that every agent has without being given them.
const OWN_PLACES: [(&str, Goal); 2] = [("post", Goal::Post), ("lead", Goal::Lead)];

struct Fault {
    offset: usize,
    message: String,
}

fn fault<T>(span: Range<usize>, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault { offset: span.start, message: message.into() })
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        let message = (error.message().replace("expected i64", "expected a whole number"))
            .replace("expected f64", "expected a number");
        Self { offset: error.span().map_or(0, |span| span.start), message }
    }
}

pub(super) fn compile(text: &str) -> Result<Program, Error> {
    let text = text.trim_start_matches('\u{feff}');
    read(text).and_then(|file| compile_file(&file)).map_err(|Fault { offset, message }| {
        let before = &text[..text.floor_char_boundary(offset)];
        let line = 1 + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
        Error::Behavior { line, column, message }
    })
}

fn read(text: &str) -> Result<v1::File, Fault> {
    if text.len() > Behavior::MAX_BYTES {
        return fault(0..0, "a behaviour file may be at most 1 MiB");
    }
    match toml::from_str::<v1::Header>(text)?.version {
        None => fault(0..0, "a behaviour file begins with `version = 1`"),
        Some(version) if *version.get_ref() == 1 => Ok(toml::from_str(text)?),
        Some(version) => fault(
            version.span(),
            format!("this file is version {version}, and this Watchkeep reads only version 1"),
        ),
    }
}

fn compile_file(file: &v1::File) -> Result<Program, Fault> {
    let v1::File { _version, start, places, speed, sight, hearing, memory, states } = file;
    let names = Names { states: declare(states.keys())?, places: declare(places.iter())? };
    let is_own = |place: &&v1::Name| OWN_PLACES.iter().any(|(own, _)| own == place.get_ref());
    if let Some(place) = places.iter().find(is_own) {
        return fault(place.span(), format!("every agent has a \"{place}\"; do not list it"));
    }
    Ok(Program {
        senses: Senses {
            sight: sight.as_ref().map(compile_sight).transpose()?,
            hearing: match hearing {
                Some(v1::Hearing { range }) => Some(Hearing { range: length(range)? }),
                None => None,
            },
        },
        memory: compile_memory(memory)?,
        speed: fixed(speed, MAX_SPEED, "cells a second")?.unwrap_or(DEFAULT_SPEED),
        start: names.state(start)?,
        states: (names.states.iter().zip(states.values()))
            .map(|(name, state)| names.compile_state(name, state))
            .collect::<Result<_, _>>()?,
        places: names.places,
    })
}

fn compile_sight(v1::Sight { range, near }: &v1::Sight) -> Result<Sight, Fault> {
    Ok(Sight { range: length(range)?, near: length(near)?.unwrap_or(0) })
}

fn compile_memory(v1::Memory { capacity, drop }: &v1::Memory) -> Result<MemoryDef, Fault> {
    if let Some(capacity) = capacity
        && !(1..=MAX_CAPACITY).contains(capacity.get_ref())
    {
        return fault(capacity.span(), format!("the capacity must be from 1 to {MAX_CAPACITY}"));
    }
    Ok(MemoryDef {
        capacity: capacity.as_ref().map(|capacity| *capacity.get_ref() as u32),
        drop_reached: drop.contains(&v1::DropWhen::Reached),
        drop_unreachable: drop.contains(&v1::DropWhen::Unreachable),
    })
}

fn length(cells: &Option<Spanned<f64>>) -> Result<Option<u32>, Fault> {
    fixed(cells, MAX_COORDINATE, "cells")
}

fn fixed(number: &Option<Spanned<f64>>, max: f64, unit: &str) -> Result<Option<u32>, Fault> {
    let Some(number) = number else { return Ok(None) };
    if !(0.0..=max).contains(number.get_ref()) {
        return fault(number.span(), format!("this must be from 0 to {max} {unit}"));
    }
    Ok(Some((number.get_ref() * f64::from(ONE)).round() as u32))
}

fn plain_name(name: &v1::Name) -> Result<Arc<str>, Fault> {
    let text = name.get_ref();
    let is_plain = |c: char| !c.is_control() && !c.is_whitespace();
    if !(1..=MAX_NAME_LENGTH).contains(&text.chars().count()) || !text.chars().all(is_plain) {
        let rule = "characters, without spaces or control characters";
        return fault(name.span(), format!("a name has 1 to {MAX_NAME_LENGTH} {rule}"));
    }
    Ok(text.as_str().into())
}

fn declare<'a>(names: impl Iterator<Item = &'a v1::Name>) -> Result<Vec<Arc<str>>, Fault> {
    let mut declared = Vec::new();
    for name in names {
        let plain = plain_name(name)?;
        if declared.len() == MAX_NAMES {
            let limit = format!("a behaviour has at most {MAX_NAMES} states and as many places");
            return fault(name.span(), limit);
        }
        if declared.contains(&plain) {
            return fault(name.span(), format!("\"{name}\" is listed twice"));
        }
        declared.push(plain);
    }
    Ok(declared)
}

struct Names {
    states: Vec<Arc<str>>,
    places: Vec<Arc<str>>,
}

fn position(names: &[Arc<str>], name: &v1::Name) -> Option<u16> {
    names.iter().position(|known| **known == **name.get_ref()).map(|index| index as u16)
}

impl Names {
    fn state(&self, name: &v1::Name) -> Result<u16, Fault> {
        plain_name(name)?;
        match position(&self.states, name) {
            Some(state) => Ok(state),
            None if self.states.is_empty() => {
                fault(name.span(), format!("there are no states; add [states.{name}]"))
            }
            None => {
                let known = self.states.join(", ");
                fault(name.span(), format!("there is no state \"{name}\"; the states are {known}"))
            }
        }
    }

    fn goal(&self, name: &v1::Name) -> Result<Goal, Fault> {
        plain_name(name)?;
        let own = OWN_PLACES.iter().find(|(own, _)| own == name.get_ref()).map(|&(_, goal)| goal);
        if let Some(goal) = own.or_else(|| position(&self.places, name).map(Goal::Place)) {
            return Ok(goal);
        }
        let known = OWN_PLACES.iter().map(|(own, _)| *own).chain(self.places.iter().map(|p| &**p));
        let known = known.collect::<Vec<_>>().join(", ");
        let advice = format!("use one of {known}, or add it to `places`");
        fault(name.span(), format!("there is no place \"{name}\"; {advice}"))
    }

    fn compile_state(&self, name: &Arc<str>, state: &v1::State) -> Result<State, Fault> {
        let v1::State { remembers, on_entry, rules } = state;
        Ok(State {
            name: name.clone(),
            remembers: remembers.unwrap_or(true),
            on_entry: self.compile_actions(on_entry)?,
            rules: rules.iter().map(|rule| self.compile_rule(rule)).collect::<Result<_, _>>()?,
        })
    }

    fn compile_rule(&self, rule: &Spanned<v1::Rule>) -> Result<Rule, Fault> {
        let v1::Rule { conditions, actions, enter } = rule.get_ref();
        if actions.is_empty() && enter.is_none() {
            return fault(rule.span(), "this rule does nothing; give it `do` or `enter`");
        }
        Ok(Rule {
            conditions: compile_conditions(conditions),
            actions: self.compile_actions(actions)?,
            enter: enter.as_ref().map(|name| self.state(name)).transpose()?,
        })
    }

    fn compile_actions(&self, actions: &[v1::Action]) -> Result<Vec<Action>, Fault> {
        let compile = |action: &v1::Action| match action {
            v1::Action::GoTo(place) => self.goal(place).map(Action::GoTo),
            v1::Action::Stop => Ok(Action::GoTo(Goal::Nowhere)),
            v1::Action::Forget(v1::Forget::Lead) => Ok(Action::ForgetLead),
            v1::Action::Forget(v1::Forget::All) => Ok(Action::ForgetAll),
            v1::Action::Emit(name) => plain_name(name).map(Action::Emit),
        };
        actions.iter().map(compile).collect()
    }
}

fn compile_conditions(conditions: &v1::Conditions) -> Vec<Condition> {
    let &v1::Conditions { sees, hears, has_lead, arrived } = conditions;
    let sees = sees.map(|sees| match sees {
        v1::Sees::Near => (Fact::SeesNear, true),
        v1::Sees::Anyone => (Fact::SeesAnyone, true),
        v1::Sees::Nobody => (Fact::SeesAnyone, false),
    });
    let others = [(Fact::Hears, hears), (Fact::HasLead, has_lead), (Fact::Arrived, arrived)];
    let others = others.into_iter().filter_map(|(fact, expected)| Some((fact, expected?)));
    sees.into_iter().chain(others).map(|(fact, expected)| Condition { fact, expected }).collect()
}
