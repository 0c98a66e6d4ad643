//! Finds rules that never apply, and pairs of rules that undo each other.

use std::collections::BTreeSet;

use super::logic::{Constraint, HAS_LEAD, MAX, Prover, SEES, constraints_of};
use crate::behavior::program::{Action, Condition, Program, Rule, State};
use crate::behavior::vocabulary::Aspect;

/// Aspects, each with the index of its timer or signal, or else 0.
type Changes = BTreeSet<(Aspect, u16)>;

fn with_id(aspect: Aspect, id: u16) -> (Aspect, u16) {
    (aspect, if matches!(aspect, Aspect::Timer | Aspect::Signal) { id } else { 0 })
}

fn changes_by(actions: &[Action], program: &Program) -> Changes {
    let effects = actions.iter().flat_map(|action| program.effects(action));
    effects.flat_map(|it| it.entry.changes.iter().map(|&aspect| with_id(aspect, it.id))).collect()
}

fn is_affected(condition: &Condition, changes: &Changes) -> bool {
    condition.entry().reads.iter().any(|&aspect| changes.contains(&with_id(aspect, condition.id)))
}

/// A rule, with what it tests and what it changes.
pub(super) struct RuleModel<'p> {
    pub rule: &'p Rule,
    constraints: Vec<Constraint>,
    changes: Changes,
}

/// Why a rule never applies.
pub(super) enum Dead {
    Contradictory,
    /// By the rule at that offset, or with `None` by several rules together.
    Shadowed(Option<usize>),
}

impl<'p> RuleModel<'p> {
    pub fn of(rule: &'p Rule, program: &Program) -> Self {
        let constraints = constraints_of(&rule.conditions, program);
        Self { rule, constraints, changes: changes_by(&rule.actions, program) }
    }

    /// `None` if it can apply after the earlier rules.
    pub fn why_dead(&self, earlier: &[&Self], prover: &mut Prover) -> Option<Dead> {
        if !prover.is_possible(&self.constraints, &[])? {
            return Some(Dead::Contradictory);
        }
        let (mut changed, mut rivals) = (Changes::new(), Vec::new());
        for &other in earlier.iter().rev() {
            if !prover.spend(other.changes.len() + other.constraints.len()) {
                return None;
            }
            let takes_the_timer = self.rule.timer.is_some() && self.rule.timer == other.rule.timer;
            // A rule in between may make true what was false when the other rule was tried.
            let is_stable = !other.rule.conditions.iter().any(|it| is_affected(it, &changed));
            if is_stable && (other.rule.enter.is_some() || takes_the_timer) {
                rivals.push(other);
            }
            if other.rule.enter.is_none() {
                changed.extend(&other.changes);
            }
        }
        let failed: Vec<_> = rivals.iter().map(|rival| &rival.constraints[..]).collect();
        if prover.is_possible(&self.constraints, &failed)? {
            return None;
        }
        let suffices = |rival: &&&Self| {
            prover.is_possible(&self.constraints, &[&rival.constraints]) == Some(false)
        };
        Some(Dead::Shadowed(rivals.iter().rev().find(suffices).map(|rival| rival.rule.offset)))
    }
}

/// A state and the rules that it tries, up to one that enters another state.
pub(super) type Exit<'a, 'p> = (&'p State, &'a [&'a RuleModel<'p>]);

/// Whether both exits are taken in turn, for ever, in some situation that they do not change.
pub(super) fn flip(exits: [Exit<'_, '_>; 2], program: &Program, prover: &mut Prover) -> bool {
    // These pass by themselves, or start again in each state, so they cannot keep a flip going.
    let is_brief = |condition: &Condition| {
        let brief = [Aspect::TimeInState, Aspect::Timer, Aspect::Hearing, Aspect::Pattern];
        brief.into_iter().any(|aspect| condition.requires(aspect))
    };
    let (mut held, mut tested) = (Vec::new(), Vec::new());
    let (mut failed, mut changed) = (Vec::new(), Changes::new());
    for (state, rules) in exits {
        let Some((last, earlier)) = rules.split_last() else { return false };
        if !prover.spend(rules.len() + state.on_entry.len())
            || last.rule.conditions.iter().any(is_brief)
        {
            return false;
        }
        held.extend_from_slice(&last.constraints);
        tested.extend(&last.rule.conditions);
        changed.extend(changes_by(&state.on_entry, program).iter().chain(&last.changes));
        for other in earlier {
            match other.rule.enter {
                Some(_) => failed.push(&other.constraints[..]),
                None => changed.extend(&other.changes),
            }
        }
    }
    // A pattern that has been started may change anything but what the agent sees.
    let plays = changed.contains(&(Aspect::Pattern, 0));
    let is_stable = |condition: &Condition| {
        !is_affected(condition, &changed) && (!plays || condition.entry().reads == [Aspect::Sight])
    };
    // An agent that remembers cannot see someone and have no lead.
    let unremembered = [(SEES, 1..=MAX), (HAS_LEAD, 0..=0)];
    if program.memory.is_some() && exits.iter().any(|(state, _)| state.remembers) {
        failed.push(&unremembered);
    }
    tested.into_iter().all(is_stable) && prover.is_possible(&held, &failed) == Some(true)
}
