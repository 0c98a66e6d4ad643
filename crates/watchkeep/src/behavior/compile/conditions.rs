//! Checks and compiles a rule's `if`.

use std::cmp::Ordering;

use super::names::Names;
use super::numbers::{COORDINATE, LENGTH, SIGNAL, TIME, VELOCITY};
use crate::behavior::fault::{Fault, fault};
use crate::behavior::program::{Condition, Fact, Quantity};
use crate::behavior::v1;
use crate::squad::Role;

pub(super) fn compile_conditions(
    conditions: &v1::Conditions,
    names: &Names,
) -> Result<Vec<Condition>, Fault> {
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
        x,
        y,
        signal,
        playing,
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
    if let Some(playing) = playing {
        compiled.push(match playing.get_ref() {
            v1::Playing::Any(expected) => Condition::Is(Fact::Playing, *expected),
            v1::Playing::Named(name) => {
                Condition::Plays(names.pattern(&v1::Name::new(playing.span(), name.clone()))?)
            }
        });
    }
    let mut signals = Vec::new();
    for (name, bounds) in signal {
        signals.push((Quantity::Signal(names.signal(name)?), SIGNAL, Some(bounds)));
    }
    let own = [
        (Quantity::Distance, LENGTH, distance),
        (Quantity::Dx, COORDINATE, dx),
        (Quantity::Dy, COORDINATE, dy),
        (Quantity::XGap, LENGTH, x_gap),
        (Quantity::YGap, LENGTH, y_gap),
        (Quantity::Vx, VELOCITY, vx),
        (Quantity::Vy, VELOCITY, vy),
        (Quantity::X, COORDINATE, x),
        (Quantity::Y, COORDINATE, y),
    ];
    let own = own.map(|(quantity, unit, bounds)| (quantity, unit, bounds.as_ref()));
    for (quantity, unit, bounds) in own.into_iter().chain(signals) {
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
