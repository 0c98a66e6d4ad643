//! Checks a behaviour file and turns it into a [`Program`].

mod actions;
mod conditions;
mod faculties;
mod names;
mod nets;
mod numbers;
mod patterns;

use toml::Spanned;

use super::fault::{Fault, fault};
use super::program::{Condition, Program, Rule, State};
use super::skills::SkillsDef;
use super::{Behavior, v1};
use crate::error::Error;
use crate::sense::Senses;
use actions::compile_actions;
use conditions::compile_conditions;
use names::{Names, plain_name, title};
use numbers::{SPEED, TURN_SPEED};

const DEFAULT_TURN_SPEED: f64 = 450.0;
const DEFAULT_SPEED: f64 = 4.0;

pub(super) fn compile(text: &str) -> Result<Program, Error> {
    read(text).and_then(|file| compile_file(&file)).map_err(|fault| fault.locate(text))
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
    let v1::File {
        _version,
        name,
        start,
        places,
        optional_places: _,
        timers: _,
        signals: _,
        speed,
        turn_speed,
        on_birth,
        sight,
        hearing,
        memory,
        suspicion,
        body,
        squad,
        flock,
        patterns,
        nets,
        shared,
        states,
    } = file;
    let (names, speed) = (Names::of(file)?, SPEED.or(speed, DEFAULT_SPEED)?);
    let shared: Vec<_> =
        shared.values().map(|rules| compile_rules(rules, &names)).collect::<Result<_, _>>()?;
    let shared_waits: Vec<_> = shared.iter().map(|rules| longest_wait(rules)).collect();
    let degrees_a_second = TURN_SPEED.or(turn_speed, DEFAULT_TURN_SPEED)?;
    let skills = SkillsDef {
        degrees_a_second,
        signals: names.signals.clone(),
        flock: flock.as_ref().map(faculties::flock).transpose()?,
        patterns: patterns::compile_patterns(patterns, &names)?,
        nets: nets::compile_nets(nets, &names)?,
    };
    let mut program = Program {
        name: name.as_ref().map(title).transpose()?,
        skills: None,
        senses: Senses {
            sight: sight.as_ref().map(faculties::sight).transpose()?,
            hearing: hearing.as_ref().map(faculties::hearing).transpose()?,
        },
        memory: memory.as_ref().map(faculties::memory).transpose()?,
        suspicion: suspicion.as_ref().map(faculties::suspicion).transpose()?,
        body: body.as_ref().map(|body| faculties::body(body, degrees_a_second)).transpose()?,
        squad: squad.as_ref().map(|squad| faculties::squad(squad, &names)).transpose()?,
        start: names.state(start)?,
        on_birth: compile_actions(on_birth, &names)?,
        states: (states.iter())
            .map(|(name, state)| compile_state(name, state, speed, &shared_waits, &names))
            .collect::<Result<_, _>>()?,
        shared,
        timers: names.timers,
        required_places: places.len() as u16,
        places: names.places,
    };
    if !skills.is_empty() || program.actions().any(|action| action.drives() || action.turns()) {
        program.skills = Some(skills);
    }
    Ok(program)
}

fn compile_state(
    name: &v1::Name,
    state: &v1::State,
    usual_speed: u32,
    shared_waits: &[u32],
    names: &Names,
) -> Result<State, Fault> {
    let v1::State { remembers, first, speed, on_entry, rules } = state;
    let first = first.as_ref().map(|name| names.shared(name)).transpose()?;
    let rules = compile_rules(rules, names)?;
    Ok(State {
        name: plain_name(name)?,
        offset: name.span().start,
        remembers: remembers.unwrap_or(true),
        speed: SPEED.optional(speed)?.unwrap_or(usual_speed),
        longest_wait: longest_wait(&rules)
            .max(first.map_or(0, |first| shared_waits[usize::from(first)])),
        first,
        on_entry: compile_actions(on_entry, names)?,
        rules,
    })
}

fn longest_wait(rules: &[Rule]) -> u32 {
    let waits =
        rules.iter().flat_map(|rule| &rule.conditions).filter_map(|condition| match condition {
            Condition::After(micros) => Some(*micros),
            _ => None,
        });
    waits.max().unwrap_or(0)
}

fn compile_rules(rules: &[Spanned<v1::Rule>], names: &Names) -> Result<Vec<Rule>, Fault> {
    rules.iter().map(|rule| compile_rule(rule, names)).collect()
}

fn compile_rule(rule: &Spanned<v1::Rule>, names: &Names) -> Result<Rule, Fault> {
    let v1::Rule { conditions, actions, enter } = rule.get_ref();
    if actions.is_empty() && enter.is_none() {
        return fault(rule.span(), "this rule does nothing; give it `do` or `enter`");
    }
    Ok(Rule {
        conditions: compile_conditions(conditions, names)?,
        actions: compile_actions(actions, names)?,
        enter: enter.as_ref().map(|name| names.state(name)).transpose()?,
        offset: rule.span().start,
    })
}
