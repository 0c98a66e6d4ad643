//! Compiles the tables that say how to score positions.

use super::rules::{curve, parts_of_score};
use super::value::{Entry, Value};
use crate::behavior::vocabulary::settings::{POSITION, POSITION_PART, REQUIREMENT};
use crate::math::ONE;
use crate::position::{Measure, PositionDef};

pub(super) fn position((name, table): Entry<'_>) -> PositionDef {
    let [range, require, score, review, bonus] = table.fields(&POSITION);
    let requirements =
        Measure::ALL.into_iter().zip(require.field_list(0, &Measure::ALL.map(Measure::key)));
    let part = |table: Value<'_>| {
        let [of, from, to, weight] = table.fields(&POSITION_PART);
        let measure = Measure::ALL[of.word(&Measure::ALL.map(Measure::key))?];
        Some((measure, curve(table, [from, to, weight], measure.is_flag())?))
    };
    PositionDef {
        offset: name.offset,
        range: range.unsigned_or_default(),
        requirements: requirements
            .filter_map(|(it, value)| Some((it, allowed(it, value)?)))
            .collect(),
        parts: parts_of_score(score).into_iter().filter_map(part).collect(),
        review_micros: review.unsigned().map(|millis| millis * 1000),
        bonus: bonus.fixed_or_default(),
    }
}

/// The values that pass a requirement.
fn allowed(measure: Measure, value: Value<'_>) -> Option<std::ops::RangeInclusive<i32>> {
    if measure.is_flag() {
        return value.flag().map(|is_so| i32::from(is_so) * ONE).map(|it| it..=it);
    }
    let bounds = value.given()?.fields(&REQUIREMENT);
    let advice = "give `above` or `below`, or else `at_least` or `at_most`";
    value.check(!bounds.iter().all(|it| it.is_absent()), advice);
    let [above, below, at_least, at_most] = bounds.map(|it| it.fixed(it.unit()));
    let values = above.map_or(0, |it| it + 1).max(at_least.unwrap_or(0))
        ..=below.map_or(i32::MAX, |it| it - 1).min(at_most.unwrap_or(i32::MAX));
    value.check(!values.is_empty(), "no number is within these bounds").then_some(values)
}
