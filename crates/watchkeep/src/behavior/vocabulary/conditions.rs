//! The table of conditions. A rule tests and explains its conditions in this order.

use super::Aspect::*;
use super::{ConditionEntry, Source, Syntax};
use crate::behavior::mind::{Context, Mind};
use crate::behavior::scores::is_best;
use crate::behavior::units::{COORDINATE, LENGTH, VELOCITY};
use crate::math::Point;
use crate::motion::StuckCause;
use crate::names::{Id, Namespace};
use crate::sense::Closeness;
use crate::squad::Role;
use crate::stimulus::{Stimulus, StimulusKind};

fn flag(is_so: bool) -> Option<i64> {
    Some(is_so.into())
}

fn nothing(_: &Mind, _: &Context<'_>, _: u16) -> Option<Stimulus> {
    None
}

fn nearest_target(_: &Mind, context: &Context<'_>, _: u16) -> Option<Stimulus> {
    context.percepts.nearest().map(|seen| seen.stimulus(context.now.tick))
}

fn last_noise(_: &Mind, context: &Context<'_>, _: u16) -> Option<Stimulus> {
    context
        .percepts
        .noises
        .iter()
        .rfind(|it| it.mark().is_none())
        .map(|heard| heard.stimulus(context.now.tick))
}

/// A noise adds at once what a sighting takes many ticks to add, but only up to the ceiling.
fn cause_of_suspicion(mind: &Mind, context: &Context<'_>, _: u16) -> Option<Stimulus> {
    let def = context.program.suspicion.as_ref()?;
    let (percepts, tick) = (&context.percepts, context.now.tick);
    let hints = percepts.stimuli(context.position.cell(), tick).filter(|it| {
        let (gain, ceiling) = def.hint(context.program.kinds.def(it.named_kind));
        !matches!(it.kind, StimulusKind::Sighting | StimulusKind::OpenDoor)
            && gain > 0
            && mind.suspicion().value <= ceiling
    });
    let strongest = hints.max_by_key(|it| def.hint(context.program.kinds.def(it.named_kind)).0);
    strongest.or(nearest_target(mind, context, 0)).or(mind.top_lead().copied())
}

fn chosen_target(mind: &Mind, context: &Context<'_>, _: u16) -> Option<Stimulus> {
    let chosen = mind.chosen()?;
    mind.memory()?.last_seen(chosen.subject).or(Some(chosen.stimulus(context.now)))
}

fn of_kind(stimulus: Option<Stimulus>, context: &Context<'_>, filter: u16) -> Option<Stimulus> {
    stimulus.filter(|it| context.filter(filter).has_kind(it.named_kind))
}

/// In tiles. Another floor is farther than any distance that a file can give.
fn squared_distance(context: &Context<'_>, to: Point) -> i64 {
    context
        .offset_to(to)
        .map_or(OTHER_FLOOR, |offset| context.in_tiles(offset).length_squared() as i64)
}

/// An entry that holds if its evidence exists.
macro_rules! kinds {
    ($key:literal, $reads:expr, $needs:expr, $yes:literal, $no:literal, $has_teams:literal, $find:expr, $help:literal) => {{
        const FIND: fn(&Mind, &Context<'_>, u16) -> Option<Stimulus> = $find;
        ConditionEntry {
            key: $key,
            reads: $reads,
            needs: $needs,
            syntax: Syntax::Kinds { yes: $yes, no: $no, has_teams: $has_teams },
            measure: |mind, context, filter| flag(FIND(mind, context, filter).is_some()),
            evidence: FIND,
            help: $help,
        }
    }};
}

/// The squared distance to a point on another floor.
pub(crate) const OTHER_FLOOR: i64 = i64::MAX - 1;

/// How many of the entries the first release had.
pub(crate) const FIRST_RELEASE_CONDITIONS: usize = 24;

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
        help: "It sees a threat that is near, any threat, or none.",
    },
    ConditionEntry {
        key: "hears", reads: &[Hearing], needs: Some(Source::Hearing),
        syntax: Syntax::Flag { yes: "it had heard a noise", no: "it had heard nothing" },
        measure: |mind, _, _| flag(mind.has_heard), evidence: last_noise,
        help: "It has heard a noise since it last thought.",
    },
    ConditionEntry {
        key: "has_lead", reads: &[Leads], needs: Some(Source::Memory),
        syntax: Syntax::Flag {
            yes: "it had a place to check",
            no: "it had no place left to check",
        },
        measure: |mind, _, _| flag(mind.top_lead().is_some()),
        evidence: |mind, _, _| mind.top_lead().copied(),
        help: "It remembers a place to check.",
    },
    ConditionEntry {
        key: "arrived", reads: &[Course, Leads], needs: None,
        syntax: Syntax::Flag { yes: "it had arrived", no: "it had not arrived" },
        measure: |mind, context, _| flag(mind.has_arrived(context.position.cell())),
        evidence: nothing,
        help: "It is at its destination, or as near as others allow.",
    },
    ConditionEntry {
        key: "stuck", reads: &[Course, Leads], needs: None,
        syntax: Syntax::Flag { yes: "it was stuck", no: "it was not stuck" },
        measure: |mind, _, _| flag(mind.stuck().is_some()), evidence: nothing,
        help: "Its body is getting nowhere.",
    },
    ConditionEntry {
        key: "no_way", reads: &[Course, Leads], needs: None,
        syntax: Syntax::Flag { yes: "no path led there", no: "a path led there" },
        measure: |mind, _, _| flag(mind.stuck() == Some(StuckCause::Unreachable)),
        evidence: nothing,
        help: "No path leads to its destination, or it found no position or spot.",
    },
    ConditionEntry {
        key: "in_squad", reads: &[Membership], needs: Some(Source::Squad),
        syntax: Syntax::Flag { yes: "it was in a squad", no: "it was in no squad" },
        measure: |mind, _, _| flag(mind.briefing().is_some()), evidence: nothing,
        help: "It is in a squad.",
    },
    ConditionEntry {
        key: "hunting", reads: &[SquadWork], needs: Some(Source::Squad),
        syntax: Syntax::Flag { yes: "it was on a hunt", no: "it was on no hunt" },
        measure: |mind, _, _| flag(mind.briefing().is_some_and(|it| it.clue.is_some())),
        evidence: |mind, _, _| mind.briefing()?.clue,
        help: "It is on one of its squad's hunts.",
    },
    ConditionEntry {
        key: "has_news", reads: &[SquadWork, Leads], needs: Some(Source::Squad),
        syntax: Syntax::Flag {
            yes: "it had news for its squad",
            no: "it had no news for its squad",
        },
        measure: |mind, _, _| flag(mind.news().is_some()), evidence: |mind, _, _| mind.news(),
        help: "It has seen or heard something that its squad does not know yet.",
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
        evidence: |mind, _, _| match mind.role()? {
            Role::Check | Role::StandBy => mind.top_lead().copied(),
            _ => mind.briefing()?.clue,
        },
        help: "Its squad has given it this role.",
    },
    ConditionEntry {
        key: "suspicion", reads: &[Suspicion], needs: None,
        syntax: Syntax::Levels,
        measure: |mind, _, _| Some(mind.suspicion().levels_reached() as i64),
        evidence: cause_of_suspicion,
        help: "Its suspicion has reached a level, or is below one.",
    },
    ConditionEntry {
        key: "after", reads: &[TimeInState], needs: None,
        syntax: Syntax::Duration { before: "it had been in its state for " },
        measure: |mind, context, _| Some(mind.micros_in_state(context.depth).into()), evidence: nothing,
        help: "It has been in this state for this long.",
    },
    ConditionEntry {
        key: "playing", reads: &[Pattern], needs: Some(Source::Patterns),
        syntax: Syntax::Pattern,
        measure: |mind, _, _| Some(mind.pattern().map_or(0, |it| i64::from(it.at.pattern.0) + 1)),
        evidence: nothing,
        help: "It is playing any pattern, none, or the one that is named.",
    },
    ConditionEntry {
        key: "distance", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Distance { noun: "the distance" },
        measure: |_, context, _| Some(context.target_offset()?.length_squared() as i64),
        evidence: nearest_target,
        help: "The distance to the nearest target in sight.",
    },
    ConditionEntry {
        key: "dx", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Comparison { unit: COORDINATE, noun: "dx" },
        measure: |_, context, _| Some(context.target_offset()?.x.into()), evidence: nearest_target,
        help: "Its own x minus that of the nearest target in sight.",
    },
    ConditionEntry {
        key: "dy", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Comparison { unit: COORDINATE, noun: "dy" },
        measure: |_, context, _| Some(context.target_offset()?.y.into()), evidence: nearest_target,
        help: "Its own y minus that of the nearest target in sight.",
    },
    ConditionEntry {
        key: "x_gap", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Comparison { unit: LENGTH, noun: "the gap in x" },
        measure: |_, context, _| Some(context.target_offset()?.x.saturating_abs().into()),
        evidence: nearest_target,
        help: "The distance along x to the nearest target in sight.",
    },
    ConditionEntry {
        key: "y_gap", reads: &[Sight], needs: Some(Source::Sight),
        syntax: Syntax::Comparison { unit: LENGTH, noun: "the gap in y" },
        measure: |_, context, _| Some(context.target_offset()?.y.saturating_abs().into()),
        evidence: nearest_target,
        help: "The distance along y to the nearest target in sight.",
    },
    ConditionEntry {
        key: "vx", reads: &[Course], needs: None,
        syntax: Syntax::Comparison { unit: VELOCITY, noun: "vx" },
        measure: |mind, _, _| Some(mind.velocity.x.into()), evidence: nothing,
        help: "The speed along x that an action has set.",
    },
    ConditionEntry {
        key: "vy", reads: &[Course], needs: None,
        syntax: Syntax::Comparison { unit: VELOCITY, noun: "vy" },
        measure: |mind, _, _| Some(mind.velocity.y.into()), evidence: nothing,
        help: "The speed along y that an action has set.",
    },
    ConditionEntry {
        key: "x", reads: &[Position], needs: None,
        syntax: Syntax::Comparison { unit: COORDINATE, noun: "its x" },
        measure: |_, context, _| Some(context.position_in_tiles().x.into()), evidence: nothing,
        help: "Its own position along x.",
    },
    ConditionEntry {
        key: "y", reads: &[Position], needs: None,
        syntax: Syntax::Comparison { unit: COORDINATE, noun: "its y" },
        measure: |_, context, _| Some(context.position_in_tiles().y.into()), evidence: nothing,
        help: "Its own position along y.",
    },
    ConditionEntry {
        key: "signal", reads: &[Signal], needs: None,
        syntax: Syntax::Signals,
        measure: |mind, _, signal| Some(mind.blackboard.signal(signal).into()), evidence: nothing,
        help: "The value of one or more signals.",
    },
    ConditionEntry {
        key: "timer", reads: &[Timer], needs: Some(Source::TimerLength),
        syntax: Syntax::Timer,
        measure: |mind, _, timer| flag(mind.blackboard.micros_left(timer) == Some(0)),
        evidence: nothing,
        help: "This timer has run out. It restarts when the rule applies.",
    },
    kinds!(
        "sees", &[Kinds], Some(Source::Sight), "it saw {}", "it did not see {}", true, Mind::seen,
        "With a kind or a team, it sees such a thing."
    ),
    kinds!(
        "hears", &[Kinds, Hearing], None, "it had heard {}", "it had not heard {}", false, Mind::heard,
        "With a kind, it has heard such a noise."
    ),
    kinds!(
        "told", &[Kinds, Hearing], None,
        "a mate had told it of {}", "no mate had told it of {}", false, Mind::told,
        "Another agent has told it of this kind since it last thought."
    ),
    kinds!(
        "has_lead", &[Kinds, Leads], Some(Source::Memory),
        "its top lead was {}", "its top lead was not {}", false,
        |mind, context, filter| of_kind(mind.top_lead().copied(), context, filter),
        "With a kind, its top lead is of that kind."
    ),
    kinds!(
        "hunting", &[Kinds, SquadWork], Some(Source::Squad),
        "it was on a hunt that began from {}", "it was on no hunt that began from {}", false,
        |mind, context, filter| of_kind(mind.briefing()?.clue, context, filter),
        "With a kind, the hunt began from such a clue."
    ),
    ConditionEntry {
        key: "has_target", reads: &[Target], needs: None,
        syntax: Syntax::Flag { yes: "it had a target", no: "it had no target" },
        measure: |mind, _, _| flag(mind.chosen().is_some()), evidence: chosen_target,
        help: "It has chosen a threat as its target.",
    },
    kinds!(
        "has_target", &[Kinds, Target], None, "its target was {}", "its target was not {}", false,
        |mind, context, filter| of_kind(chosen_target(mind, context, 0), context, filter),
        "With a kind, its target is of that kind."
    ),
    ConditionEntry {
        key: "sees_target", reads: &[Target], needs: None,
        syntax: Syntax::Flag { yes: "its target was in sight", no: "it had no target in sight" },
        measure: |mind, _, _| flag(mind.chosen().is_some_and(|it| it.is_in_sight())),
        evidence: chosen_target,
        help: "Its target is in sight.",
    },
    ConditionEntry {
        key: "target_unseen_for", reads: &[Target], needs: None,
        syntax: Syntax::Duration { before: "its target had been out of sight for " },
        measure: |mind, _, _| Some(mind.chosen()?.unseen_micros.into()), evidence: chosen_target,
        help: "It has not seen its target for this long.",
    },
    ConditionEntry {
        key: "target_distance", reads: &[Target, Position], needs: None,
        syntax: Syntax::Distance { noun: "the distance to its target" },
        measure: |mind, context, _| Some(squared_distance(context, mind.chosen()?.position)),
        evidence: chosen_target,
        help: "The straight distance to where it last saw its target.",
    },
    ConditionEntry {
        key: "target_path", reads: &[Target, Position], needs: None,
        syntax: Syntax::Comparison { unit: LENGTH, noun: "the path to its target" },
        measure: |mind, context, _| Some(i64::from(mind.chosen()?.path_length?) / i64::from(context.subdivision)), evidence: chosen_target,
        help: "The length of the path to where it last saw its target.",
    },
    ConditionEntry {
        key: "lead_distance", reads: &[Leads, Position], needs: Some(Source::Memory),
        syntax: Syntax::Distance { noun: "the distance to its lead" },
        measure: |mind, context, _| {
            Some(squared_distance(context, mind.top_lead()?.point()))
        },
        evidence: |mind, _, _| mind.top_lead().copied(),
        help: "The straight distance to its top lead.",
    },
    ConditionEntry {
        key: "distance_to", reads: &[Places, Position], needs: None,
        syntax: Syntax::PlaceDistances,
        measure: |mind, context, place| {
            let points = mind.navigation.as_ref()?.points_of(Id(place)).iter();
            points.map(|at| squared_distance(context, at.0)).min()
        },
        evidence: nothing,
        help: "The straight distance to the nearest place of a name.",
    },
    ConditionEntry {
        key: "has_place", reads: &[Places], needs: None,
        syntax: Syntax::NameFlags {
            of: Namespace::Place, yes: "it had a place \"{}\"", no: "it had no place \"{}\"",
        },
        measure: |mind, _, place| flag(!mind.navigation.as_ref()?.points_of(Id(place)).is_empty()),
        evidence: nothing,
        help: "It has a place of that name.",
    },
    ConditionEntry {
        key: "task", reads: &[Task], needs: Some(Source::Tasks),
        syntax: Syntax::Choice(&[
            ("none", 0, 0, "it had started no task in this state"),
            ("running", 1, 1, "its task was running"),
            ("done", 2, 2, "its task was done"),
            ("failed", 3, 3, "its task had failed"),
            ("ended", 2, 3, "its task had ended"),
        ]),
        measure: |mind, context, _| Some(mind.task_status(context.depth) as i64), evidence: nothing,
        help: "How the task stands that this state last started.",
    },
    ConditionEntry {
        key: "has_leader", reads: &[Order], needs: None,
        syntax: Syntax::Flag { yes: "it had a leader", no: "it had no leader" },
        measure: |_, context, _| flag(context.leader.is_some()), evidence: nothing,
        help: "The host has given it a leader.",
    },
    ConditionEntry {
        key: "leader_distance", reads: &[Order, Position], needs: None,
        syntax: Syntax::Distance { noun: "the distance to its leader" },
        measure: |_, context, _| Some(squared_distance(context, context.leader?.position)),
        evidence: nothing,
        help: "The straight distance to its leader.",
    },
    ConditionEntry {
        key: "sent", reads: &[Order], needs: None,
        syntax: Syntax::Flag { yes: "the host had sent it somewhere", no: "it had no order" },
        measure: |mind, _, _| flag(mind.order().is_some()), evidence: nothing,
        help: "The host has sent it somewhere.",
    },
    ConditionEntry {
        key: "using_spot", reads: &[Course], needs: None,
        syntax: Syntax::Flag { yes: "it was using its spot", no: "it was using no spot" },
        measure: |mind, _, _| flag(mind.claim().is_some_and(|claim| claim.is_in_use)),
        evidence: nothing,
        help: "It is at the spot that it claimed, with any partner.",
    },
    ConditionEntry {
        key: "has_token", reads: &[Tokens], needs: Some(Source::TokenRequest),
        syntax: Syntax::NameFlags {
            of: Namespace::Token, yes: "it had the token \"{}\"", no: "it did not have the token \"{}\"",
        },
        measure: |mind, _, token| flag(mind.has_token(Id(token))),
        evidence: nothing,
        help: "Its squad has given it that token.",
    },
    ConditionEntry {
        key: "best_score", reads: &[Scores], needs: None,
        syntax: Syntax::BestScore,
        measure: |mind, context, option| flag(is_best(mind, context, option)), evidence: nothing,
        help: "This option of a choice has the best score.",
    },
];
