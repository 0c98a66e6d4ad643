//! Gives a living mind another behaviour. Whatever has the same name in both is kept.

use super::controllers::Controllers;
use super::states::OptionalState;
use super::{Blackboard, Goal, Mind, Navigation};
use crate::behavior::pattern::Playback;
use crate::behavior::program::{Action, Parts, Program};
use crate::behavior::vocabulary::{Aspect, Need};
use crate::math::Point;
use crate::names::Namespace;
use crate::task::Task;

impl Mind {
    /// `navigation` replaces its own, and already has the new behaviour's places. Returns the task
    /// that this cancels.
    pub fn swap_program(
        &mut self,
        old: &Program,
        (new, parts): (&Program, Parts),
        navigation: Option<Navigation>,
        facing: Point,
    ) -> Option<Task> {
        let same = |ours: &[Action], theirs: &[Action]| {
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(a, b)| a.is_same(old, b, new))
        };
        let named = new.names.translate(&old.names, self.state);
        let is_unmoved = self.has_started || self.state != old.start;
        let state = new.innermost(named.filter(|_| is_unmoved).unwrap_or(new.start));
        let (was, is) = (&old[self.state].chain, &new[state].chain);
        let kept = (was.iter().zip(is))
            .take_while(|&(&was, &is)| old.names[was] == new.names[is] && named.is_some())
            .count();
        // An `on_entry` that differs runs again, and so does each one inside it.
        let unchanged =
            (0..kept).take_while(|&it| same(&old[was[it]].on_entry, &new[is[it]].on_entry));
        let unchanged = unchanged.count();
        let runs_birth = named.is_none() || !same(&old.on_birth, &new.on_birth);

        let mut cancelled = self.end_activities(kept);
        cancelled = cancelled.or(self.drop_tasks(if parts.tasks { unchanged } else { 0 }));
        let mut undone = was[unchanged..].iter().flat_map(|&state| &old[state].on_entry);
        let stops = named.is_none() || undone.any(|it| it.entry.changes.contains(&Aspect::Course));

        self.state = state;
        let forced = self.pending.state.get().and_then(|it| new.names.translate(&old.names, it));
        self.pending.state = OptionalState::new(forced);
        if self.has_started {
            self.pending.entries = self.pending.entries.max((is.len() - unchanged) as u8);
            self.pending.runs_birth |= runs_birth;
        }
        if runs_birth {
            self.think_micros = 0;
        }
        self.swap_blackboard(old, new);
        self.navigation = navigation.map(Box::new);
        self.end_claims(unchanged);
        self.swap_awareness(old, new, parts);
        self.swap_controllers(old, (new, parts), facing);
        if stops {
            self.go_to(Goal::Nowhere);
        }
        cancelled
    }

    /// A signal that is new gets the value that `on_birth` gives it.
    fn swap_blackboard(&mut self, old: &Program, new: &Program) {
        let mut board = Blackboard::new(new);
        for action in new.on_birth.iter().filter(|_| self.has_started) {
            if let Some(signal) = action.name_of(Namespace::Signal) {
                board.set_signal(signal, action.number.draw(&mut self.random));
            }
        }
        board.copy_from(&new.names, &self.blackboard, &old.names);
        self.blackboard = board;
    }

    /// What the new behaviour does not use is kept for a later one.
    fn swap_awareness(&mut self, old: &Program, new: &Program, parts: Parts) {
        if parts.awareness {
            self.awareness.get_or_insert_default();
        }
        if let Some(awareness) = &mut self.awareness {
            awareness.is_dormant = !parts.awareness;
            let level = awareness.suspicion.level;
            awareness.suspicion.level = level.and_then(|it| new.names.translate(&old.names, it));
            if !parts.targeting {
                awareness.targeting = Default::default();
            }
        }
    }

    fn swap_controllers(&mut self, old: &Program, (new, parts): (&Program, Parts), facing: Point) {
        let Some(before) = self.controllers.take().filter(|_| parts.controllers) else {
            self.controllers =
                parts.controllers.then(|| Box::new(Controllers::new((new, parts), facing)));
            return;
        };
        let Controllers { mut steering, pattern, tasks, mut hierarchy, net_runs: _ } = *before;
        if !new.actions().flat_map(|it| new.effects(it)).any(|it| it.needs(Need::Steering)) {
            steering.mode = None;
        }
        steering.is_flocking &= new.flock.is_some();
        // A pattern whose steps have moved starts again.
        let pattern = pattern.and_then(|mut playback| {
            let (was, is) =
                (playback.at.pattern, new.names.translate(&old.names, playback.at.pattern)?);
            playback.at.pattern = is;
            let is_same = old.patterns[was.index()].paths == new.patterns[is.index()].paths;
            Some(if is_same { playback } else { Playback::new(is, playback.owner) })
        });
        if let Some(hierarchy) = &mut hierarchy {
            let states = hierarchy.interrupted.iter();
            hierarchy.interrupted =
                states.filter_map(|&it| new.names.translate(&old.names, it)).collect();
        }
        let fresh = Controllers::new((new, parts), facing);
        self.controllers = Some(Box::new(Controllers {
            tasks: fresh.tasks.map(|fresh| tasks.unwrap_or(fresh)),
            hierarchy: fresh.hierarchy.map(|fresh| hierarchy.unwrap_or(fresh)),
            net_runs: fresh.net_runs,
            steering,
            pattern,
        }));
    }
}
