//! Finds rules that never apply, and pairs that undo each other.

use super::effects::{Changes, changes_by};
use super::logic::{Claim, Prover, Variable, claims_of};
use crate::behavior::program::{Fact, Program, Rule, State};

/// A rule as the checker reads it.
pub(super) struct Reading<'p> {
    pub rule: &'p Rule,
    claims: Vec<Claim>,
    changes: Changes,
}

pub(super) enum Doom {
    Contradicts,
    /// By the rule at that offset, or by several together.
    Shadowed(Option<usize>),
}

impl<'p> Reading<'p> {
    pub fn of(rule: &'p Rule, program: &Program) -> Self {
        let claims = claims_of(&rule.conditions, program);
        Self { rule, claims, changes: changes_by(&rule.actions, program) }
    }

    fn timer(&self) -> Option<Variable> {
        self.variables().find(|variable| matches!(variable, Variable::Timer(_)))
    }

    fn variables(&self) -> impl Iterator<Item = Variable> {
        self.claims.iter().map(|claim| claim.0)
    }

    /// Why it never applies after those rules, if that is so.
    pub fn doom(&self, earlier: &[&Self], prover: &mut Prover) -> Option<Doom> {
        if !prover.is_possible(&self.claims, &[])? {
            return Some(Doom::Contradicts);
        }
        let (mut changed, mut rivals) = (Changes::new(), Vec::new());
        for &other in earlier.iter().rev() {
            if !prover.spend(other.changes.len() + other.claims.len()) {
                return None;
            }
            let takes_the_timer = self.timer().is_some() && self.timer() == other.timer();
            // A rule in between may bring about what this one had found wanting.
            let is_steady = other.variables().all(|variable| !changed.contains(&variable));
            if is_steady && (other.rule.enter.is_some() || takes_the_timer) {
                rivals.push(other);
            }
            if other.rule.enter.is_none() {
                changed.extend(&other.changes);
            }
        }
        let failed: Vec<_> = rivals.iter().map(|rival| &rival.claims[..]).collect();
        if prover.is_possible(&self.claims, &failed)? {
            return None;
        }
        let suffices =
            |rival: &&&Self| prover.is_possible(&self.claims, &[&rival.claims]) == Some(false);
        Some(Doom::Shadowed(rivals.iter().rev().find(suffices).map(|rival| rival.rule.offset)))
    }
}

/// A state with the rules that it tries, up to one that enters another.
pub(super) type Exit<'a, 'p> = (&'p State, &'a [&'a Reading<'p>]);

/// Whether some situation that nothing in them changes makes both exits be taken in turn.
pub(super) fn flip(exits: [Exit<'_, '_>; 2], program: &Program, prover: &mut Prover) -> bool {
    // What passes by itself, or begins anew in a state, cannot keep a flip going.
    let is_fleeting = |(variable, span): &Claim| match variable {
        Variable::TimeInState | Variable::Timer(_) => true,
        Variable::Fact(Fact::Hears | Fact::Playing) => *span.start() > 0,
        _ => false,
    };
    let (mut held, mut failed, mut changed) = (Vec::new(), Vec::new(), Changes::new());
    for (state, rules) in exits {
        let Some((last, earlier)) = rules.split_last() else { return false };
        if !prover.spend(rules.len() + state.on_entry.len()) || last.claims.iter().any(is_fleeting)
        {
            return false;
        }
        held.extend_from_slice(&last.claims);
        changed.extend(changes_by(&state.on_entry, program).iter().chain(&last.changes));
        for other in earlier {
            match other.rule.enter {
                Some(_) => failed.push(&other.claims[..]),
                None => changed.extend(&other.changes),
            }
        }
    }
    let is_steady = |claim: &Claim| {
        // A pattern that has been started may do anything.
        let is_played_with = changed.contains(&Variable::Fact(Fact::Playing))
            && !matches!(claim.0, Variable::Quantity(quantity) if quantity.needs_a_target())
            && claim.0 != Variable::Fact(Fact::SeesAnyone);
        !changed.contains(&claim.0) && !is_played_with
    };
    // What it sees leaves a lead.
    let is = |fact, value| (Variable::Fact(fact), value..=value);
    let unremembered = [is(Fact::SeesAnyone, 1), is(Fact::HasLead, 0)];
    if program.memory.is_some() && exits.iter().any(|(state, _)| state.remembers) {
        failed.push(&unremembered);
    }
    held.iter().all(is_steady) && prover.is_possible(&held, &failed) == Some(true)
}
