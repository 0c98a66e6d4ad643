//! Decides whether conditions can hold together. Each condition is a range of one variable.

use std::ops::RangeInclusive;

use crate::behavior::program::{Condition, Program};
use crate::behavior::vocabulary::{
    Aspect, CONDITIONS, Syntax, condition, condition as first_entry,
};

type Span = RangeInclusive<i128>;

/// Above every value that a condition can measure.
pub(super) const MAX: i128 = i64::MAX as i128;

/// The index of an entry in [`CONDITIONS`], and of its signal or timer.
pub(super) type Variable = (usize, u16);

pub(super) const SEES: Variable = (condition("sees"), 0);
pub(super) const HAS_LEAD: Variable = (condition("has_lead"), 0);
pub(super) const DISTANCE: Variable = (condition("distance"), 0);
pub(super) const SEES_TARGET: Variable = (condition("sees_target"), 0);
pub(super) const TARGET_UNSEEN_FOR: Variable = (condition("target_unseen_for"), 0);
const HAS_TARGET: Variable = (condition("has_target"), 0);
const STUCK: Variable = (condition("stuck"), 0);
const NO_WAY: Variable = (condition("no_way"), 0);
/// The signed offset and the gap on each axis.
const AXES: [[usize; 2]; 2] =
    [[condition("dx"), condition("x_gap")], [condition("dy"), condition("y_gap")]];

/// It holds if the variable is in the span.
pub(super) type Constraint = (Variable, Span);

pub(super) fn is_near(condition: &Condition) -> bool {
    condition.index == SEES.0 && condition.min > 1
}

/// Constraints that all hold exactly when the conditions do. Conditions that depend on each other
/// are put in terms of the same variables.
pub(super) fn constraints_of(conditions: &[Condition], program: &Program) -> Vec<Constraint> {
    let mut constraints = Vec::new();
    for condition in conditions {
        if condition.requires(Aspect::Sight) && (condition.index != SEES.0 || is_near(condition)) {
            constraints.push((SEES, 1..=MAX));
        }
        // To hear a kind of noise is to hear a noise, and likewise for the other flags.
        let general = first_entry(condition.entry().key);
        if general != condition.index && general != SEES.0 && condition.is_positive {
            constraints.push(((general, 0), 1..=MAX));
        }
        if condition.requires(Aspect::Target) && general != HAS_TARGET.0 {
            constraints.push((HAS_TARGET, 1..=MAX));
        }
        constraints.push(match (condition.index, condition.id) {
            SEES if is_near(condition) => {
                let near = program.senses.sight.map_or(0, |sight| i128::from(sight.near));
                (DISTANCE, 0..=near * near)
            }
            // `stuck` is taken to be 2 when there is no way.
            NO_WAY => (STUCK, if condition.is_positive { 2..=MAX } else { 0..=1 }),
            variable => (variable, condition.min.into()..=condition.max.into()),
        });
    }
    constraints
}

/// A backtracking search with a budget of steps, since a file could need too many.
pub(super) struct Prover {
    steps_left: usize,
}

impl Prover {
    /// How many rules can be ruled out at once, which bounds the recursion.
    const MAX_RULES: usize = 200;

    pub fn new() -> Self {
        Self { steps_left: 20_000_000 }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0
    }

    /// Returns whether any steps are left.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps.max(1));
        !self.is_spent()
    }

    /// Whether all of `held` can hold while each list in `failed` has a constraint that does not.
    /// `None` if the budget runs out.
    pub fn is_possible(&mut self, held: &[Constraint], failed: &[&[Constraint]]) -> Option<bool> {
        let (mut known, mut relevant) = (held.to_vec(), Vec::new());
        for &rule in failed {
            known.extend_from_slice(rule);
            if self.is_consistent(&known)? {
                relevant.push(rule);
            }
            known.truncate(held.len());
        }
        if relevant.len() > Self::MAX_RULES {
            self.steps_left = 0;
        }
        self.search(&mut known, &relevant)
    }

    fn search(&mut self, known: &mut Vec<Constraint>, failed: &[&[Constraint]]) -> Option<bool> {
        if !self.is_consistent(known)? {
            return Some(false);
        }
        let Some((&rule, rest)) = failed.split_first() else { return Some(true) };
        let length = known.len();
        // Its first constraint fails, or that holds and the second fails, and so on.
        for (variable, span) in rule {
            for outside in [-MAX..=span.start() - 1, span.end() + 1..=MAX] {
                known.push((*variable, outside));
                let is_possible = self.search(known, rest)?;
                known.pop();
                if is_possible {
                    known.truncate(length);
                    return Some(true);
                }
            }
            known.push((*variable, span.clone()));
        }
        known.truncate(length);
        Some(false)
    }

    fn is_consistent(&mut self, known: &[Constraint]) -> Option<bool> {
        let has_room = |(variable, _): &Constraint| !span_of(*variable, known).is_empty();
        self.spend(known.len().pow(2) / 4 + 8)
            .then(|| known.iter().all(has_room) && is_geometry_possible(known))
    }
}

fn span_of(variable: Variable, known: &[Constraint]) -> Span {
    let is_signed = match CONDITIONS[variable.0].syntax {
        Syntax::Comparison { unit, .. } => unit.min < 0.0,
        ref other => matches!(other, Syntax::Signals),
    };
    let spans = known.iter().filter(|constraint| constraint.0 == variable);
    spans.fold(if is_signed { -MAX } else { 0 }..=MAX, |all, (_, span)| overlap(&all, span))
}

fn overlap(one: &Span, other: &Span) -> Span {
    *one.start().max(other.start())..=*one.end().min(other.end())
}

/// Whether some position of a target has the required distance, offsets and gaps.
fn is_geometry_possible(known: &[Constraint]) -> bool {
    let [x, y] = AXES.map(|[offset, gap]| {
        let (low, high) = span_of((offset, 0), known).into_inner();
        overlap(&(low.max(-high).max(0)..=high.max(-low).min(1 << 40)), &span_of((gap, 0), known))
    });
    let distance = || x.start().pow(2) + y.start().pow(2)..=x.end().pow(2) + y.end().pow(2);
    !x.is_empty() && !y.is_empty() && !overlap(&distance(), &span_of(DISTANCE, known)).is_empty()
}
