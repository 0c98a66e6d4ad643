//! Checks a behaviour file and turns it into a [`Program`].

use std::cmp::Ordering;
use std::sync::Arc;

use toml::Spanned;

use super::fault::{Fault, fault};
use super::names::{Names, plain_name};
use super::numbers::{COORDINATE, LENGTH, SPEED, TIME, VELOCITY};
use super::program::{Action, Condition, Fact, Goal, Look, Program, Quantity, Rule, State};
use super::{Behavior, faculties, v1};
use crate::error::Error;
use crate::sense::Senses;
use crate::squad::Role;

const DEFAULT_SPEED: f64 = 4.0;

pub(super) fn compile(text: &str) -> Result<Program, Error> {
    let text = text.trim_start_matches('\u{feff}');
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
        start,
        places,
        optional_places: _,
        timers: _,
        speed,
        on_birth,
        sight,
        hearing,
        memory,
        suspicion,
        body,
        squad,
        shared,
        states,
    } = file;
    let (names, speed) = (Names::of(file)?, SPEED.or(speed, DEFAULT_SPEED)?);
    let shared: Vec<_> =
        shared.values().map(|rules| compile_rules(rules, &names)).collect::<Result<_, _>>()?;
    let shared_waits: Vec<_> = shared.iter().map(|rules| longest_wait(rules)).collect();
    Ok(Program {
        senses: Senses {
            sight: sight.as_ref().map(faculties::sight).transpose()?,
            hearing: hearing.as_ref().map(faculties::hearing).transpose()?,
        },
        memory: memory.as_ref().map(faculties::memory).transpose()?,
        suspicion: suspicion.as_ref().map(faculties::suspicion).transpose()?,
        body: body.as_ref().map(faculties::body).transpose()?,
        squad: squad.as_ref().map(|squad| faculties::squad(squad, &names)).transpose()?,
        start: names.state(start)?,
        on_birth: compile_actions(on_birth, &names)?,
        states: (names.states.iter().zip(states.values()))
            .map(|(name, state)| compile_state(name, state, speed, &shared_waits, &names))
            .collect::<Result<_, _>>()?,
        shared,
        timers: names.timers,
        required_places: places.len() as u16,
        places: names.places,
    })
}

fn compile_state(
    name: &Arc<str>,
    state: &v1::State,
    usual_speed: u32,
    shared_waits: &[u32],
    names: &Names,
) -> Result<State, Fault> {
    let v1::State { remembers, first, speed, on_entry, rules } = state;
    let first = first.as_ref().map(|name| names.shared(name)).transpose()?;
    let rules = compile_rules(rules, names)?;
    Ok(State {
        name: name.clone(),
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

fn compile_actions(actions: &[v1::Action], names: &Names) -> Result<Vec<Action>, Fault> {
    let mut compiled = Vec::new();
    for action in actions {
        compiled.push(match action {
            v1::Action::GoTo(place) => Action::GoTo(names.goal(place)?),
            v1::Action::Stop => Action::GoTo(Goal::Nowhere),
            v1::Action::Look(v1::Look::Ahead) => Action::Look(Look::Ahead),
            v1::Action::Look(v1::Look::Lead) => Action::Look(Look::Lead),
            v1::Action::Look(v1::Look::Around) => Action::Look(Look::Around),
            v1::Action::Forget(v1::Forget::Lead) => Action::ForgetLead,
            v1::Action::Forget(v1::Forget::All) => Action::ForgetAll,
            v1::Action::Report(v1::Topic::Check) => Action::ReportCheck,
            v1::Action::Report(v1::Topic::Target) => Action::ReportTarget,
            v1::Action::Report(v1::Topic::Done) => Action::ReportDone,
            v1::Action::Emit(name) => Action::Emit(plain_name(name)?),
            v1::Action::ThinkEvery(time) => Action::ThinkEvery(TIME.draw(time)?),
            v1::Action::Vx(speed) => Action::SetVx(VELOCITY.draw(speed)?),
            v1::Action::Vy(speed) => Action::SetVy(VELOCITY.draw(speed)?),
            v1::Action::WantY(y) => Action::WantY(COORDINATE.draw(y)?),
            v1::Action::SeekY(v1::Seek { speed, slack }) => Action::SeekY {
                speed: SPEED.one(speed)?,
                slack: slack.as_ref().map_or(Ok(0), |slack| LENGTH.one(slack))?,
            },
            v1::Action::SetTimer(lengths) => {
                for (timer, time) in lengths {
                    compiled.push(Action::SetTimer(names.timer(timer)?, TIME.draw(time)?));
                }
                continue;
            }
        });
    }
    Ok(compiled)
}

fn compile_conditions(conditions: &v1::Conditions, names: &Names) -> Result<Vec<Condition>, Fault> {
    let v1::Conditions {
        sees,
        hears,
        has_lead,
        arrived,
        stuck,
        no_way,
        in_squad,
        hunting,
        has_news,
        role,
        suspicion,
        after,
        distance,
        dx,
        dy,
        x_gap,
        y_gap,
        vx,
        vy,
        timer,
    } = conditions;
    let mut compiled = Vec::from_iter(sees.map(|sees| match sees {
        v1::Sees::Near => Condition::Is(Fact::SeesNear, true),
        v1::Sees::Anyone => Condition::Is(Fact::SeesAnyone, true),
        v1::Sees::Nobody => Condition::Is(Fact::SeesAnyone, false),
    }));
    for (fact, expected) in [
        (Fact::Hears, hears),
        (Fact::HasLead, has_lead),
        (Fact::Arrived, arrived),
        (Fact::Stuck, stuck),
        (Fact::NoWay, no_way),
        (Fact::InSquad, in_squad),
        (Fact::Hunting, hunting),
        (Fact::HasNews, has_news),
    ] {
        compiled.extend(expected.map(|expected| Condition::Is(fact, expected)));
    }
    compiled.extend(role.map(|role| {
        Condition::HasRole(match role {
            v1::Role::None => None,
            v1::Role::Check => Some(Role::Check),
            v1::Role::StandBy => Some(Role::StandBy),
            v1::Role::Alarm => Some(Role::Alarm),
            v1::Role::Chase => Some(Role::Chase),
            v1::Role::Search => Some(Role::Search),
            v1::Role::CutOff => Some(Role::CutOff),
        })
    }));
    if let Some(bounds) = suspicion {
        let v1::LevelBounds { at_least, below } = bounds.get_ref();
        if at_least.is_none() && below.is_none() {
            return fault(bounds.span(), "give `at_least` or `below`");
        }
        for (level, expected) in [(at_least, true), (below, false)] {
            if let Some(level) = level {
                compiled.push(Condition::HasLevel(names.level(level)?, expected));
            }
        }
    }
    compiled.extend(TIME.optional(after)?.map(|millis| Condition::After(millis * 1000)));
    for (quantity, unit, bounds) in [
        (Quantity::Distance, LENGTH, distance),
        (Quantity::Dx, COORDINATE, dx),
        (Quantity::Dy, COORDINATE, dy),
        (Quantity::XGap, LENGTH, x_gap),
        (Quantity::YGap, LENGTH, y_gap),
        (Quantity::Vx, VELOCITY, vx),
        (Quantity::Vy, VELOCITY, vy),
    ] {
        let Some(bounds) = bounds else { continue };
        let v1::Bounds { below, equals, above } = bounds.get_ref();
        if [below, equals, above].iter().all(|bound| bound.is_none()) {
            return fault(bounds.span(), "give `below`, `equals` or `above`");
        }
        for (order, bound) in
            [(Ordering::Less, below), (Ordering::Equal, equals), (Ordering::Greater, above)]
        {
            if let Some(bound) = bound {
                compiled.push(Condition::Compares(quantity, order, unit.one(bound)?));
            }
        }
    }
    // Last, so that a rule which does not apply leaves the timer for the next.
    if let Some(timer) = timer {
        compiled.push(Condition::Fires(names.timer(timer)?));
    }
    Ok(compiled)
}
