//! Choice by score, also known as utility AI.

use super::mind::{Context, Mind};
use super::net::NetInput;
use super::program::Condition;
use crate::math::Curve;
use crate::names::StateId;

/// A condition names an option by the index of its choice times this, plus its own index.
pub(super) const MAX_OPTIONS: u16 = 64;

/// The options of one rule's `choose`. Scores are in fixed point.
#[derive(Debug)]
pub(crate) struct Choice {
    pub options: Vec<ScoredOption>,
    /// Added to the score of an option whose state is active.
    pub bonus: i32,
}

#[derive(Debug)]
pub(crate) struct ScoredOption {
    pub state: StateId,
    /// Unless all of them hold, the option is left out.
    pub conditions: Vec<Condition>,
    pub base: i32,
    pub considerations: Vec<Consideration>,
}

#[derive(Debug)]
pub(crate) struct Consideration {
    pub input: NetInput,
    pub curve: Curve,
}

impl Choice {
    pub fn inputs(&self) -> impl Iterator<Item = NetInput> {
        self.options.iter().flat_map(|option| &option.considerations).map(|it| it.input)
    }

    /// The index and the score of each option that is not left out.
    pub fn scores(&self, mind: &Mind, context: &Context<'_>) -> impl Iterator<Item = (usize, i64)> {
        let is_open =
            |option: &ScoredOption| option.conditions.iter().all(|it| mind.holds(it, context));
        let open = self.options.iter().enumerate().filter(move |(_, option)| is_open(option));
        open.map(|(index, option)| {
            let is_active = mind.state(context.program).chain.contains(&option.state);
            let added = option.considerations.iter().map(|it| it.value(mind, context));
            (index, added.sum::<i64>() + i64::from(option.base + i32::from(is_active) * self.bonus))
        })
    }
}

impl Consideration {
    /// An input that has no value, such as the distance to no target, adds nothing.
    fn value(&self, mind: &Mind, context: &Context<'_>) -> i64 {
        mind.measure(self.input, context).map_or(0, |input| self.curve.at(input))
    }
}

/// Whether this option has the highest score. Of equal ones, the first does.
pub(super) fn is_best(mind: &Mind, context: &Context<'_>, id: u16) -> bool {
    let scores = context.program.choices[usize::from(id / MAX_OPTIONS)].scores(mind, context);
    let best = scores.min_by_key(|&(_, score)| -score);
    best.is_some_and(|(index, _)| index == usize::from(id % MAX_OPTIONS))
}
