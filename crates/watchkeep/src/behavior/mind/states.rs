//! Trying rules and changing state, in a hierarchical state machine.

use std::num::NonZeroU16;

use super::{Context, Mind};
use crate::behavior::explain::FiredRule;
use crate::behavior::probe::Probe;
use crate::behavior::program::{Action, Program, Rule, Transition};
use crate::behavior::vocabulary::Aspect;
use crate::event::Event;
use crate::format::{field_as, record, state};
use crate::names::{Id, StateId};
use crate::task::Task;

/// With more interrupted states than this, the oldest is forgotten.
const MAX_INTERRUPTED: usize = 8;

state! {
    #[derive(Debug, Default)]
    pub(super) struct Hierarchy {
        /// The time in each active state but the outermost. A missing one is 0.
        pub child_micros: Vec<u32> = 87,
        /// The states to resume, the latest last.
        pub interrupted: Vec<StateId> = 88,
    }
    needed_if = |parts, _| parts.hierarchy;
}

/// An `Option<StateId>` in two bytes, which keeps a mind small.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OptionalState(Option<NonZeroU16>);

impl OptionalState {
    pub fn new(state: Option<StateId>) -> Self {
        Self(state.and_then(|state| NonZeroU16::new(state.0 + 1)))
    }

    pub fn get(self) -> Option<StateId> {
        self.0.map(|number| Id(number.get() - 1))
    }
}

field_as!(
    OptionalState as Option<StateId>,
    save = |it| it.get(),
    load = |it| Ok(OptionalState::new(it))
);

record! {
    /// What the host's calls have left for the next think, so that its events are published.
    #[derive(Clone, Copy, Debug, Default)]
    pub(super) struct Pending {
        pub state: OptionalState = 54,
        /// After a change of behaviour, for how many of the innermost states `on_entry` runs again.
        pub entries: u8 = 55,
        /// Whether `on_birth` runs again, but for its actions on signals.
        pub runs_birth: bool = 56,
    }
}

impl Pending {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.state.0.is_none() && self.entries == 0 && !self.runs_birth
    }
}

impl Mind {
    /// Makes it enter that state in its next think, or begin in it.
    pub fn force_state(&mut self, program: &Program, state: StateId) {
        match self.has_started {
            true => self.pending.state = OptionalState::new(Some(state)),
            false => self.state = program.innermost(state),
        }
    }

    pub fn has_pending_actions(&self) -> bool {
        !self.pending.is_empty()
    }

    #[inline]
    pub fn micros_in_state(&self, depth: u8) -> u32 {
        let Some(child) = usize::from(depth).checked_sub(1) else { return self.state_micros };
        self.hierarchy().and_then(|it| it.child_micros.get(child)).copied().unwrap_or(0)
    }

    /// The states that it can resume, the latest last.
    pub fn interrupted(&self) -> &[StateId] {
        self.hierarchy().map_or(&[], |hierarchy| &hierarchy.interrupted)
    }

    fn hierarchy(&self) -> Option<&Hierarchy> {
        self.controllers.as_ref()?.hierarchy.as_deref()
    }

    pub(super) fn hierarchy_mut(&mut self) -> Option<&mut Hierarchy> {
        self.controllers.as_mut()?.hierarchy.as_deref_mut()
    }

    #[inline]
    pub(super) fn advance_state_times(&mut self, program: &Program, micros: u32) {
        let active = self.state(program);
        let advance = |time: &mut u32, limit| *time = time.saturating_add(micros).min(limit);
        let [outermost, children @ ..] = &active.chain[..] else { return };
        advance(&mut self.state_micros, program[*outermost].longest_wait);
        if !children.is_empty()
            && let Some(hierarchy) = self.hierarchy_mut()
        {
            hierarchy.child_micros.resize(children.len(), 0);
            let times = hierarchy.child_micros.iter_mut().zip(children);
            times.for_each(|(time, &state)| advance(time, program[state].longest_wait));
        }
    }

    /// Returns whether it changed state.
    #[cold]
    pub(super) fn run_pending(&mut self, context: &mut Context<'_>) -> bool {
        let Pending { state, entries, runs_birth } = std::mem::take(&mut self.pending);
        let (state, active) = (state.get(), self.state(context.program).chain.len());
        self.run_entries(active.saturating_sub(entries.into()), context);
        context.depth = 0;
        let birth = context.program.on_birth.iter().filter(|_| runs_birth);
        for action in birth.filter(|action| !action.entry.changes.contains(&Aspect::Signal)) {
            self.run_all(std::slice::from_ref(action), context);
        }
        state.into_iter().for_each(|state| self.enter(state, true, &[], context));
        state.is_some()
    }

    /// Tries the rules of each active state, from the outermost in.
    #[inline]
    pub(super) fn try_rules(&mut self, context: &mut Context<'_>) {
        let (program, active) = (context.program, self.state(context.program));
        for (depth, &owner) in active.chain.iter().enumerate() {
            // Set once a rule has held for the active child. No later one may choose another child.
            let mut keeps_child = false;
            for (index, rule) in program.rules_of(&program[owner]).enumerate() {
                context.depth = depth as u8;
                if !rule.conditions.iter().all(|condition| self.holds(condition, context)) {
                    continue;
                }
                let is_child = |state: StateId| program[state].ancestors().contains(&owner);
                if keeps_child && rule.enter.is_some_and(is_child) {
                    continue;
                } else if rule.is_satisfied(depth, active) {
                    keeps_child |= rule.enter.is_some_and(is_child);
                    rule.timer.into_iter().for_each(|timer| self.blackboard.restart_timer(timer));
                } else if self.apply((owner, index), rule, context) {
                    return;
                }
            }
        }
    }

    /// Returns whether the rule changed the state.
    #[inline]
    fn apply(&mut self, place: (StateId, usize), rule: &Rule, context: &mut Context<'_>) -> bool {
        let next = match rule.transition {
            Transition::Resume => {
                Some(*self.interrupted().last().unwrap_or(&context.program.start))
            }
            _ => rule.enter,
        };
        if context.outbox.fired_rules.is_some() {
            let fired = FiredRule::new(place, rule, next, self, context);
            context.outbox.fired_rules.get_or_insert_default().push((context.agent, fired));
            Probe::measure(Some((place, rule)), self, context);
        }
        rule.timer.into_iter().for_each(|timer| self.blackboard.restart_timer(timer));
        let Some(next) = next else {
            self.run_all(&rule.actions, context);
            return false;
        };
        let (current, is_active) = (self.state, self.state(context.program).chain.contains(&next));
        if let Some(Hierarchy { interrupted, .. }) = self.hierarchy_mut() {
            match rule.transition {
                Transition::Resume => _ = interrupted.pop(),
                Transition::Interrupt if !is_active => {
                    interrupted.retain(|&state| state != current);
                    interrupted.push(current);
                    interrupted.drain(..interrupted.len().saturating_sub(MAX_INTERRUPTED));
                }
                Transition::Interrupt | Transition::Enter | Transition::Select => {}
            }
        }
        self.enter(next, next == place.0, &rule.actions, context);
        true
    }

    /// Leaves the active states that `next` is not in, runs `actions`, and enters the new states.
    /// `restarts` says whether `next` itself is left and entered again if it is active.
    fn enter(
        &mut self,
        next: StateId,
        restarts: bool,
        actions: &[Action],
        context: &mut Context<'_>,
    ) {
        let (program, agent) = (context.program, context.agent);
        let (old, new) = (&self.state(program).chain, &program[next].chain);
        let shared = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let kept = shared.min(new.len() - usize::from(restarts));

        context.outbox.events.extend(self.end_activities(kept).map(|task| task.cancelled(agent)));
        // A task or a pattern that starts on the way belongs to the state that is entered.
        context.depth = new.len() as u8 - 1;
        old[kept..].iter().rev().for_each(|&state| self.run_all(&program[state].on_exit, context));
        self.run_all(actions, context);

        let innermost = program.innermost(next);
        let [from, to] = [self.state, innermost].map(|state| program.names[state].clone());
        context.outbox.events.push(Event::StateChanged { agent, from, to });
        self.state = innermost;
        self.run_entries(kept, context);
    }

    /// Ends the pattern, the task and the claims of the states from that depth in, and resets their times.
    /// Returns the task if one was running.
    pub(super) fn end_activities(&mut self, depth: usize) -> Option<Task> {
        if depth == 0 {
            self.state_micros = 0;
        }
        self.end_claims(depth);
        self.controllers.as_ref()?;
        self.hierarchy_mut()
            .into_iter()
            .for_each(|it| it.child_micros.truncate(depth.saturating_sub(1)));
        self.stop_pattern(depth);
        self.drop_tasks(depth)
    }

    /// Runs the `on_entry` of each active state, from that depth in.
    pub(super) fn run_entries(&mut self, first: usize, context: &mut Context<'_>) {
        let program = context.program;
        for (depth, &state) in self.state(program).chain.iter().enumerate().skip(first) {
            context.depth = depth as u8;
            self.run_all(&program[state].on_entry, context);
        }
    }
}
