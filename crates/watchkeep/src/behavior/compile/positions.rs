//! Compiles the tables that say how to score positions.

use super::rules::{curve, parts_of_score};
use super::value::{Entry, Value};
use crate::behavior::units::{LENGTH, POSITION_RANGE, SCORE, TIME};
use crate::math::ONE;
use crate::position::{Measure, PositionDef};

pub(super) fn position((name, table): Entry<'_>) -> PositionDef {
    let [range, require, score, review, bonus] =
        table.fields(["range", "require", "score", "review", "bonus"]);
    let requirements = Measure::ALL.into_iter().zip(require.fields(Measure::ALL.map(Measure::key)));
    let part = |table: Value<'_>| {
        let [of, from, to, weight] = table.fields(["of", "from", "to", "weight"]);
        let measure = Measure::ALL[of.required().word(&Measure::ALL.map(Measure::key))?];
        Some((measure, curve(table, [from, to, weight], measure.is_flag())?))
    };
    PositionDef {
        offset: name.offset,
        range: range.unsigned_or(POSITION_RANGE, 8.0),
        requirements: requirements
            .filter_map(|(it, value)| Some((it, allowed(it, value)?)))
            .collect(),
        parts: parts_of_score(score).into_iter().filter_map(part).collect(),
        review_micros: review.unsigned(TIME).map(|millis| millis * 1000),
        bonus: bonus.fixed(SCORE).unwrap_or(SCORE.to_fixed(0.1)),
    }
}

/// The values that pass a requirement.
fn allowed(measure: Measure, value: Value<'_>) -> Option<std::ops::RangeInclusive<i32>> {
    if measure.is_flag() {
        return value.flag().map(|is_so| i32::from(is_so) * ONE).map(|it| it..=it);
    }
    let bounds @ [above, below] = value.given()?.fields(["above", "below"]);
    value.check(!bounds.iter().all(|it| it.is_absent()), "give `above` or `below`");
    let values = above.fixed(LENGTH).map_or(0, |it| it + 1)
        ..=below.fixed(LENGTH).map_or(i32::MAX, |it| it - 1);
    value.check(!values.is_empty(), "no number is within these bounds").then_some(values)
}
