//! Checks a behaviour file and turns it into a [`Program`].

use std::cmp::Ordering;
use std::sync::Arc;

use toml::Spanned;

use super::fault::{Fault, fault};
use super::names::{Names, plain_name};
use super::numbers::{COORDINATE, LENGTH, SPEED, TIME, VELOCITY};
use super::program::{Action, Condition, Fact, Goal, Program, Quantity, Rule, State};
use super::{Behavior, v1};
use crate::error::Error;
use crate::math::ONE;
use crate::memory::MemoryDef;
use crate::sense::{Hearing, Senses, Sight};

const MAX_CAPACITY: i64 = 1_000_000;
const DEFAULT_SPEED: u32 = 4 * ONE as u32;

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
        places: _,
        timers: _,
        speed,
        on_birth,
        sight,
        hearing,
        memory,
        states,
    } = file;
    let names = Names::of(file)?;
    let compile_sight = |v1::Sight { range, near }: &v1::Sight| -> Result<_, Fault> {
        Ok(Sight { range: LENGTH.optional(range)?, near: LENGTH.optional(near)?.unwrap_or(0) })
    };
    let compile_hearing =
        |v1::Hearing { range }: &v1::Hearing| LENGTH.optional(range).map(|range| Hearing { range });
    Ok(Program {
        senses: Senses {
            sight: sight.as_ref().map(compile_sight).transpose()?,
            hearing: hearing.as_ref().map(compile_hearing).transpose()?,
        },
        memory: memory.as_ref().map(compile_memory).transpose()?,
        speed: SPEED.optional(speed)?.unwrap_or(DEFAULT_SPEED),
        start: names.state(start)?,
        on_birth: compile_actions(on_birth, &names)?,
        states: (names.states.iter().zip(states.values()))
            .map(|(name, state)| compile_state(name, state, &names))
            .collect::<Result<_, _>>()?,
        timers: names.timers.len() as u16,
        places: names.places,
    })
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

fn compile_state(name: &Arc<str>, state: &v1::State, names: &Names) -> Result<State, Fault> {
    let v1::State { remembers, on_entry, rules } = state;
    Ok(State {
        name: name.clone(),
        remembers: remembers.unwrap_or(true),
        on_entry: compile_actions(on_entry, names)?,
        rules: rules.iter().map(|rule| compile_rule(rule, names)).collect::<Result<_, _>>()?,
    })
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
    })
}

fn compile_actions(actions: &[v1::Action], names: &Names) -> Result<Vec<Action>, Fault> {
    let mut compiled = Vec::new();
    for action in actions {
        compiled.push(match action {
            v1::Action::GoTo(place) => Action::GoTo(names.goal(place)?),
            v1::Action::Stop => Action::GoTo(Goal::Nowhere),
            v1::Action::Forget(v1::Forget::Lead) => Action::ForgetLead,
            v1::Action::Forget(v1::Forget::All) => Action::ForgetAll,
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
    for (fact, expected) in
        [(Fact::Hears, hears), (Fact::HasLead, has_lead), (Fact::Arrived, arrived)]
    {
        compiled.extend(expected.map(|expected| Condition::Is(fact, expected)));
    }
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
