//! Finds rules that never apply, and pairs of rules that undo each other.

use std::collections::BTreeSet;

use super::logic::{
    Constraint, HAS_LEAD, MAX, Prover, SEES, SEES_TARGET, TARGET_UNSEEN_FOR, constraints_of,
};
use crate::behavior::program::{Action, Condition, Program, Rule, State};
use crate::behavior::vocabulary::{Aspect, Syntax};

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

    /// Whether it tests something that each active state has its own of.
    pub fn is_about_its_state(&self) -> bool {
        let own = [Aspect::TimeInState, Aspect::Task];
        self.rule.conditions.iter().flat_map(|it| it.entry().reads).any(|it| own.contains(it))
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
            if is_stable && (other.rule.changes_state() || takes_the_timer) {
                rivals.push(other);
            }
            if !other.rule.changes_state() {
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
        use Aspect::*;
        let brief = [TimeInState, Timer, Hearing, Pattern, Task, Scores];
        let is_once = |kind| program.kinds.def(Some(kind)).is_some_and(|it| it.is_noticed_once);
        let is_evidence = matches!(condition.entry().syntax, Syntax::Kinds { has_teams: true, .. })
            && program.kinds.filters[usize::from(condition.id)].kinds.iter().copied().any(is_once);
        brief.into_iter().any(|aspect| condition.requires(aspect))
            || (is_evidence && condition.is_positive)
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
        changed.extend(&last.changes);
        for state in state.chain.iter().map(|&state| &program[state]) {
            [&state.on_entry, &state.on_exit]
                .iter()
                .for_each(|it| changed.extend(changes_by(it, program)));
        }
        for other in earlier {
            match other.rule.changes_state() {
                true => failed.push(&other.constraints[..]),
                false => changed.extend(&other.changes),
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
    let seen_and_unseen = [(SEES_TARGET, 1..=MAX), (TARGET_UNSEEN_FOR, 1..=MAX)];
    failed.push(&seen_and_unseen);
    tested.into_iter().all(is_stable) && prover.is_possible(&held, &failed) == Some(true)
}
