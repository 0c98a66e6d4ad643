//! Checks a behaviour file and turns it into a [`Program`]. The file's keys and defaults are public.

mod actions;
mod conditions;
mod errors;
mod names;
mod nets;
mod patterns;
mod tables;
mod value;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(super) use errors::Lines;

use super::Behavior;
use super::program::{Parts, Program, Rule, State};
use super::units::{SPEED, TURN_SPEED};
use super::vocabulary::Aspect;
use crate::checksum::Checksum;
use crate::error::Error;
use crate::names::{Id, Kind};
use crate::sense::Senses;
use errors::{Errors, Stage};
use names::Compiler;
use value::{Entry, Value};

/// Returns the program, and a hash of the file's values.
pub(super) fn compile(text: &str) -> Result<(Program, u64), Error> {
    let errors = Errors::default();
    let document = parse(text, &errors);
    errors.check(text)?;
    let file = Value::new(&document, &errors);

    // A newer file is refused for its version, and not for keys that this release does not know.
    let entries = file.entries("");
    let version = entries.iter().find(|(key, _)| key.text() == Some("version")).map(|it| it.1);
    file.check(version.is_some(), "a behaviour file begins with `version = 1`");
    if let Some((value, number)) = version.and_then(|value| Some((value, value.whole()?))) {
        let reads = "this Watchkeep reads only version 1";
        value.check(number == 1, &format!("this file is version {number}, and {reads}"));
    }
    errors.check(text)?;

    let mut program = Compiler::default().program(file);
    errors.check(text)?;
    program.parts = program.find_parts();

    let mut sum = Checksum::default();
    let hashed = entries.into_iter().filter(|(key, _)| key.text() != Some("name"));
    hashed.flat_map(<[_; 2]>::from).for_each(|value| value.digest(&mut sum));
    Ok((program, sum.finish()))
}

fn parse<'t>(text: &'t str, errors: &Errors) -> Spanned<DeValue<'t>> {
    let is_too_long = text.len() > Behavior::MAX_BYTES;
    if is_too_long {
        errors.add(0, Stage::Form, "a behaviour file may be at most 1 MiB");
    }
    let (table, mut found) = DeTable::parse_recoverable(if is_too_long { "" } else { text });
    // One mistake often gives several errors in its line.
    let (lines, offset) =
        (Lines::of(text), |error: &toml::de::Error| error.span().map_or(0, |it| it.start));
    found.sort_by_key(|error| lines.line(offset(error)));
    found.dedup_by_key(|error| lines.line(offset(error)));
    // After a missing bracket, the later errors are most likely not real.
    let count = |bracket| text.matches(bracket).count();
    if count('[') != count(']') || count('{') != count('}') {
        found.truncate(1);
    }
    for error in found {
        let quoted = error.span().and_then(|span| text.get(span)).unwrap_or_default();
        let advice = match quoted.chars().any(|it| it.is_alphabetic() && !it.is_ascii()) {
            true => "; a name with other letters goes in quotes, as in [states.\"é\"]",
            false => "",
        };
        errors.add(offset(&error), Stage::Form, &format!("{}{advice}", error.message()));
    }
    Spanned::new(0..0, DeValue::Table(table.into_inner()))
}

impl Compiler {
    /// If the file has errors, the result is incomplete and must not be used.
    fn program(mut self, file: Value<'_>) -> Program {
        #[rustfmt::skip]
        let [
            _, name, start, places, optional_places, timers, signals, speed, turn_speed, on_birth,
            sight, hearing, memory, suspicion, body, squad, flock, patterns, nets, shared, states,
        ] = file.fields([
            "version", "name", "start", "places", "optional_places", "timers", "signals", "speed",
            "turn_speed", "on_birth", "sight", "hearing", "memory", "suspicion", "body", "squad",
            "flock", "patterns", "nets", "shared", "states",
        ]);
        self.has_flock = !flock.is_absent();
        self.declare_list(Kind::Place, places, actions::reserved_place);
        let required_places = self.names.of(Kind::Place).len();
        self.declare_list(Kind::Place, optional_places, actions::reserved_place);
        self.declare_list(Kind::Timer, timers, |_| None);
        self.declare_list(Kind::Signal, signals, nets::reserved_signal);
        let patterns = self.declare_keys(Kind::Pattern, patterns);
        let nets = self.declare_keys(Kind::Net, nets);
        let shared = self.declare_keys(Kind::SharedRules, shared);
        let states = self.declare_keys(Kind::State, states);
        let suspicion = self.suspicion(suspicion);

        let speed = speed.unsigned_or(SPEED, 4.0);
        let shared = Vec::from_iter(shared.into_iter().map(|(_, rules)| self.rules(rules)));
        let waits = Vec::from_iter(shared.iter().map(|rules| longest_wait(rules)));
        Program {
            name: names::name_with(name, &[' ']),
            senses: Senses {
                sight: sight.given().map(tables::sight),
                hearing: hearing.given().map(tables::hearing),
            },
            memory: memory.given().map(tables::memory),
            suspicion,
            body: body.given().map(tables::body),
            squad: squad.given().map(|squad| self.squad(squad)),
            flock: flock.given().map(tables::flock),
            turn_speed: turn_speed.unsigned_or(TURN_SPEED, 450.0),
            required_places,
            states: states.into_iter().map(|entry| self.state(entry, speed, &waits)).collect(),
            shared,
            patterns: self.patterns(&patterns),
            nets: self.nets(&nets),
            start: Id(self.find(Kind::State, start.required()).unwrap_or(0)),
            on_birth: self.actions(on_birth),
            parts: Parts::default(),
            names: self.names,
        }
    }

    fn state(&mut self, (name, table): Entry<'_>, file_speed: u32, shared_waits: &[u32]) -> State {
        let [remembers, first, speed, on_entry, rules] =
            table.fields(["remembers", "first", "speed", "on_entry", "rules"]);
        let (first, rules) = (self.find(Kind::SharedRules, first), self.rules(rules));
        State {
            offset: name.offset,
            remembers: remembers.flag().unwrap_or(true),
            speed: speed.unsigned(SPEED).unwrap_or(file_speed),
            longest_wait: longest_wait(&rules)
                .max(first.map_or(0, |it| shared_waits[usize::from(it)])),
            on_entry: self.actions(on_entry),
            first,
            rules,
        }
    }

    fn rules(&mut self, list: Value<'_>) -> Vec<Rule> {
        let rule = |table: Value<'_>| {
            let [conditions, actions, enter] = table.fields(["if", "do", "enter"]);
            let has_no_actions = actions.is_absent() || actions.raw().is_some_and(value::is_empty);
            table.check(
                !(has_no_actions && enter.is_absent()),
                "this rule does nothing; give it `do` or `enter`",
            );
            let conditions = self.conditions(conditions);
            Rule {
                timer: conditions.iter().find(|it| it.requires(Aspect::Timer)).map(|it| it.id),
                conditions,
                actions: self.actions(actions),
                enter: self.find(Kind::State, enter).map(Id),
                offset: table.offset,
            }
        };
        list.list().into_iter().map(rule).collect()
    }
}

fn longest_wait(rules: &[Rule]) -> u32 {
    let conditions = rules.iter().flat_map(|rule| &rule.conditions);
    let waits = conditions.filter(|condition| condition.requires(Aspect::TimeInState));
    waits.map(|condition| condition.min as u32).max().unwrap_or(0)
}
