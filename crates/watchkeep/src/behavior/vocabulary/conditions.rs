//! The table of conditions. A rule tests and explains its conditions in this order.

use super::Aspect::*;
use super::{ConditionEntry, Source, Syntax};
use crate::behavior::mind::{Context, Mind};
use crate::behavior::units::{COORDINATE, LENGTH, VELOCITY};
use crate::motion::StuckCause;
use crate::sense::Closeness;
use crate::squad::Role;
use crate::stimulus::Stimulus;

fn flag(is_so: bool) -> Option<i64> {
    Some(is_so.into())
}

fn nothing(_: &Mind, _: &Context<'_>) -> Option<Stimulus> {
    None
}

fn nearest_target(_: &Mind, context: &Context<'_>) -> Option<Stimulus> {
    context.percepts.nearest().map(|seen| seen.stimulus(context.now.tick))
}

fn last_noise(_: &Mind, context: &Context<'_>) -> Option<Stimulus> {
    context.percepts.noises.last().map(|heard| heard.stimulus(context.now.tick))
}

/// A noise adds at once what a sighting takes many ticks to add, but only up to the ceiling.
fn cause_of_suspicion(mind: &Mind, context: &Context<'_>) -> Option<Stimulus> {
    let def = context.program.suspicion.as_ref()?;
    let is_from_noise = def.noise > 0 && mind.suspicion().value <= def.ceiling;
    let noise = last_noise(mind, context).filter(|_| is_from_noise);
    noise.or(nearest_target(mind, context)).or(mind.top_lead().copied())
}

#[rustfmt::skip]
pub(crate) static CONDITIONS: &[ConditionEntry] = &[
    ConditionEntry {
        key: "sees", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Choice(&[
            ("near", 2, i64::MAX, "it saw someone near"),
            ("anyone", 1, i64::MAX, "it saw someone"),
            ("nobody", 0, 0, "it saw nobody"),
        ]),
        measure: |_, context, _| {
            let nearest = context.percepts.nearest();
            Some(nearest.map_or(0, |seen| if seen.closeness == Closeness::Near { 2 } else { 1 }))
        },
        evidence: nearest_target,
    },
    ConditionEntry {
        key: "hears", reads: &[Hearing], needs: Some(Source::Hearing),
        syntax: Syntax::Flag { yes: "it had heard a noise", no: "it had heard nothing" },
        measure: |mind, _, _| flag(mind.has_heard), evidence: last_noise,
    },
    ConditionEntry {
        key: "has_lead", reads: &[Leads], needs: Some(Source::Memory),
        syntax: Syntax::Flag {
            yes: "it had a place to check",
            no: "it had no place left to check",
        },
        measure: |mind, _, _| flag(mind.top_lead().is_some()),
        evidence: |mind, _| mind.top_lead().copied(),
    },
    ConditionEntry {
        key: "arrived", reads: &[Course, Leads], needs: None,
        syntax: Syntax::Flag { yes: "it had arrived", no: "it had not arrived" },
        measure: |mind, context, _| flag(mind.has_arrived(context.position.cell())),
        evidence: nothing,
    },
    ConditionEntry {
        key: "stuck", reads: &[Course, Leads], needs: None,
        syntax: Syntax::Flag { yes: "it was stuck", no: "it was not stuck" },
        measure: |mind, _, _| flag(mind.stuck().is_some()), evidence: nothing,
    },
    ConditionEntry {
        key: "no_way", reads: &[Course, Leads], needs: None,
        syntax: Syntax::Flag { yes: "no path led there", no: "a path led there" },
        measure: |mind, _, _| flag(mind.stuck() == Some(StuckCause::Unreachable)),
        evidence: nothing,
    },
    ConditionEntry {
        key: "in_squad", reads: &[Membership], needs: Some(Source::Squad),
        syntax: Syntax::Flag { yes: "it was in a squad", no: "it was in no squad" },
        measure: |mind, _, _| flag(mind.briefing().is_some()), evidence: nothing,
    },
    ConditionEntry {
        key: "hunting", reads: &[SquadWork], needs: Some(Source::Squad),
        syntax: Syntax::Flag { yes: "it was on a hunt", no: "it was on no hunt" },
        measure: |mind, _, _| flag(mind.briefing().is_some_and(|it| it.clue.is_some())),
        evidence: |mind, _| mind.briefing()?.clue,
    },
    ConditionEntry {
        key: "has_news", reads: &[SquadWork, Leads], needs: Some(Source::Squad),
        syntax: Syntax::Flag {
            yes: "it had news for its squad",
            no: "it had no news for its squad",
        },
        measure: |mind, _, _| flag(mind.news().is_some()), evidence: |mind, _| mind.news(),
    },
    ConditionEntry {
        key: "role", reads: &[SquadWork], needs: Some(Source::Squad),
        syntax: Syntax::Choice(&[
            ("none", 0, 0, "it had no role"),
            ("check", 1, 1, "its role was \"check\""),
            ("stand_by", 2, 2, "its role was \"stand_by\""),
            ("alarm", 3, 3, "its role was \"alarm\""),
            ("chase", 4, 4, "its role was \"chase\""),
            ("search", 5, 5, "its role was \"search\""),
            ("cut_off", 6, 6, "its role was \"cut_off\""),
        ]),
        measure: |mind, _, _| Some(mind.role().map_or(0, |role| role as i64 + 1)),
        evidence: |mind, _| match mind.role()? {
            Role::Check | Role::StandBy => mind.top_lead().copied(),
            _ => mind.briefing()?.clue,
        },
    },
    ConditionEntry {
        key: "suspicion", reads: &[Suspicion], needs: None,
        syntax: Syntax::Levels,
        measure: |mind, _, _| Some(mind.suspicion().levels_reached() as i64),
        evidence: cause_of_suspicion,
    },
    ConditionEntry {
        key: "after", reads: &[TimeInState], needs: None,
        syntax: Syntax::Duration,
        measure: |mind, _, _| Some(mind.state_micros.into()), evidence: nothing,
    },
    ConditionEntry {
        key: "playing", reads: &[Pattern], needs: Some(Source::Patterns),
        syntax: Syntax::Pattern,
        measure: |mind, _, _| Some(mind.pattern().map_or(0, |it| i64::from(it.at.pattern.0) + 1)),
        evidence: nothing,
    },
    ConditionEntry {
        key: "distance", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Distance { noun: "the distance" },
        measure: |_, context, _| Some(context.target_offset()?.length_squared() as i64),
        evidence: nearest_target,
    },
    ConditionEntry {
        key: "dx", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Comparison { unit: COORDINATE, noun: "dx" },
        measure: |_, context, _| Some(context.target_offset()?.x.into()), evidence: nearest_target,
    },
    ConditionEntry {
        key: "dy", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Comparison { unit: COORDINATE, noun: "dy" },
        measure: |_, context, _| Some(context.target_offset()?.y.into()), evidence: nearest_target,
    },
    ConditionEntry {
        key: "x_gap", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Comparison { unit: LENGTH, noun: "the gap in x" },
        measure: |_, context, _| Some(context.target_offset()?.x.saturating_abs().into()),
        evidence: nearest_target,
    },
    ConditionEntry {
        key: "y_gap", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Comparison { unit: LENGTH, noun: "the gap in y" },
        measure: |_, context, _| Some(context.target_offset()?.y.saturating_abs().into()),
        evidence: nearest_target,
    },
    ConditionEntry {
        key: "vx", reads: &[Course], needs: None,
        syntax: Syntax::Comparison { unit: VELOCITY, noun: "vx" },
        measure: |mind, _, _| Some(mind.velocity.x.into()), evidence: nothing,
    },
    ConditionEntry {
        key: "vy", reads: &[Course], needs: None,
        syntax: Syntax::Comparison { unit: VELOCITY, noun: "vy" },
        measure: |mind, _, _| Some(mind.velocity.y.into()), evidence: nothing,
    },
    ConditionEntry {
        key: "x", reads: &[Position], needs: None,
        syntax: Syntax::Comparison { unit: COORDINATE, noun: "its x" },
        measure: |_, context, _| Some(context.position.x.into()), evidence: nothing,
    },
    ConditionEntry {
        key: "y", reads: &[Position], needs: None,
        syntax: Syntax::Comparison { unit: COORDINATE, noun: "its y" },
        measure: |_, context, _| Some(context.position.y.into()), evidence: nothing,
    },
    ConditionEntry {
        key: "signal", reads: &[Signal], needs: None,
        syntax: Syntax::Signals,
        measure: |mind, _, signal| Some(mind.blackboard.signal(signal).into()), evidence: nothing,
    },
    ConditionEntry {
        key: "timer", reads: &[Timer], needs: Some(Source::TimerLength),
        syntax: Syntax::Timer,
        measure: |mind, _, timer| flag(mind.blackboard.micros_left(timer) == Some(0)),
        evidence: nothing,
    },
];
