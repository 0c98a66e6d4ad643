//! Whether conditions can hold together. Each is a range of one variable, so a situation is a box.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use crate::behavior::program::{Condition, Fact, Program, Quantity};

type Span = RangeInclusive<i128>;

/// Past any value, and small enough to square.
const FAR: i128 = 1 << 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Variable {
    /// 0 or 1. `Stuck` is 2 when there is no way, and `Playing` is 1 more than the pattern.
    Fact(Fact),
    /// The distance is squared.
    Quantity(Quantity),
    Level,
    Role,
    TimeInState,
    Timer(u16),
}

pub(super) type Claim = (Variable, Span);

/// All of them hold just when the conditions do.
pub(super) fn claims_of(conditions: &[Condition], program: &Program) -> Vec<Claim> {
    let mut claims = Vec::new();
    let from = |least: i128, is_so: bool| if is_so { least..=FAR } else { 0..=least - 1 };
    let in_sight = (Variable::Fact(Fact::SeesAnyone), 1..=FAR);
    for &condition in conditions {
        let claim = match condition {
            Condition::Is(Fact::SeesNear, _) => {
                claims.push(in_sight.clone());
                let near = program.senses.sight.map_or(0, |sight| i128::from(sight.near));
                (Variable::Quantity(Quantity::Distance), 0..=near * near)
            }
            Condition::Is(Fact::NoWay, is_so) => (Variable::Fact(Fact::Stuck), from(2, is_so)),
            Condition::Is(fact, is_so) => (Variable::Fact(fact), from(1, is_so)),
            Condition::Compares(quantity, order, bound) => {
                claims.extend(quantity.needs_a_target().then(|| in_sight.clone()));
                let bound =
                    i128::from(bound).pow(if quantity == Quantity::Distance { 2 } else { 1 });
                let span = match order {
                    Ordering::Less => -FAR..=bound - 1,
                    Ordering::Equal => bound..=bound,
                    Ordering::Greater => bound + 1..=FAR,
                };
                (Variable::Quantity(quantity), span)
            }
            Condition::HasLevel(level, is_so) => {
                (Variable::Level, from(i128::from(level) + 1, is_so))
            }
            Condition::HasRole(role) => {
                let role = role.map_or(0, |role| role as i128 + 1);
                (Variable::Role, role..=role)
            }
            Condition::Plays(pattern) => {
                let number = i128::from(pattern) + 1;
                (Variable::Fact(Fact::Playing), number..=number)
            }
            Condition::After(0) => continue,
            Condition::After(micros) => (Variable::TimeInState, from(micros.into(), true)),
            Condition::Fires(timer) => (Variable::Timer(timer), from(1, true)),
        };
        claims.push(claim);
    }
    claims
}

/// Counts its steps, since a file could be made to need too many.
pub(super) struct Prover {
    steps_left: usize,
}

impl Prover {
    /// How many rules can be ruled out at once, which bounds the recursion.
    const MOST_RULES: usize = 200;

    pub fn new() -> Self {
        Self { steps_left: 20_000_000 }
    }

    pub fn is_spent(&self) -> bool {
        self.steps_left == 0
    }

    /// Gives whether there were that many left.
    pub fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps.max(1));
        !self.is_spent()
    }

    /// Whether all of `held` can be so while no list of `failed` is wholly so. `None` if that
    /// would take too long to say.
    pub fn is_possible(&mut self, held: &[Claim], failed: &[&[Claim]]) -> Option<bool> {
        let (mut known, mut relevant) = (held.to_vec(), Vec::new());
        for &rule in failed {
            known.extend_from_slice(rule);
            if self.is_consistent(&known)? {
                relevant.push(rule);
            }
            known.truncate(held.len());
        }
        if relevant.len() > Self::MOST_RULES {
            self.steps_left = 0;
        }
        self.search(&mut known, &relevant)
    }

    fn search(&mut self, known: &mut Vec<Claim>, failed: &[&[Claim]]) -> Option<bool> {
        if !self.is_consistent(known)? {
            return Some(false);
        }
        let Some((&rule, rest)) = failed.split_first() else { return Some(true) };
        let length = known.len();
        // Its first claim fails, or that holds and the second fails, and so on.
        for (variable, span) in rule {
            for outside in [-FAR..=span.start() - 1, span.end() + 1..=FAR] {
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

    fn is_consistent(&mut self, known: &[Claim]) -> Option<bool> {
        let has_room = |(variable, _): &Claim| !span_of(*variable, known).is_empty();
        self.spend(known.len().pow(2) / 4 + 8)
            .then(|| known.iter().all(has_room) && is_geometry_sound(known))
    }
}

fn span_of(variable: Variable, known: &[Claim]) -> Span {
    use Quantity::{Distance, XGap, YGap};
    let least = match variable {
        Variable::Quantity(quantity) if !matches!(quantity, Distance | XGap | YGap) => -FAR,
        _ => 0,
    };
    let most = if matches!(variable, Variable::Fact(Fact::SeesAnyone)) { 1 } else { FAR };
    let spans = known.iter().filter(|claim| claim.0 == variable);
    spans.fold(least..=most, |all, (_, span)| overlap(&all, span))
}

fn overlap(one: &Span, other: &Span) -> Span {
    *one.start().max(other.start())..=*one.end().min(other.end())
}

/// Whether some place of a target has that distance, those offsets and those gaps.
fn is_geometry_sound(known: &[Claim]) -> bool {
    let of = |quantity| span_of(Variable::Quantity(quantity), known);
    let gap = |offset, gap| {
        let (low, high) = of(offset).into_inner();
        overlap(&(low.max(-high).max(0)..=high.max(-low).min(1 << 40)), &of(gap))
    };
    let (x, y) = (gap(Quantity::Dx, Quantity::XGap), gap(Quantity::Dy, Quantity::YGap));
    let distance = || x.start().pow(2) + y.start().pow(2)..=x.end().pow(2) + y.end().pow(2);
    !x.is_empty() && !y.is_empty() && !overlap(&distance(), &of(Quantity::Distance)).is_empty()
}
