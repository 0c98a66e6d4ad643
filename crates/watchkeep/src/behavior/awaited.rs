//! Finds the signals that a behaviour waits for its host to set.

use std::collections::BTreeSet;

use super::net::NetInput;
use super::program::{Action, Condition, Program, Rule};
use super::scores::MAX_OPTIONS;
use super::vocabulary::condition;
use crate::names::Namespace;

const SIGNAL: usize = condition("signal");
const BEST_SCORE: usize = condition("best_score");

/// What a behaviour itself can do to one of its signals.
#[derive(Default)]
struct Changes {
    start: i64,
    /// The ranges that it is set to.
    set_to: BTreeSet<(i64, i64)>,
    can_rise: bool,
    can_fall: bool,
}

impl Changes {
    fn can_meet_from(&self, (low, high): (i64, i64), condition: &Condition) -> bool {
        (self.can_fall || low <= condition.max) && (self.can_rise || high >= condition.min)
    }

    /// Whether the behaviour can make the condition hold, once it has stopped holding.
    fn can_restore(&self, condition: &Condition) -> bool {
        self.set_to.iter().any(|&range| self.can_meet_from(range, condition))
            || (self.can_rise && condition.min > i32::MIN.into())
            || (self.can_fall && condition.max < i32::MAX.into())
    }

    fn can_meet(&self, condition: &Condition) -> bool {
        let mut ranges = self.set_to.iter().copied().chain([(self.start, self.start)]);
        ranges.any(|range| self.can_meet_from(range, condition))
    }

    fn are_none(&self) -> bool {
        !self.can_rise && !self.can_fall && self.set_to.is_empty()
    }
}

/// For each state, the indices of its awaited signals. `Behavior::awaited_signals` has the rules.
pub(super) fn by_state(program: &Program) -> Vec<Vec<u16>> {
    let changes = changes(program);
    let never_met = |condition: &Condition| {
        signal_of(condition).filter(|&id| !changes[usize::from(id)].can_meet(condition))
    };
    let never_changed = |input: NetInput| match input {
        NetInput::Condition(SIGNAL, id) => changes[usize::from(id)].are_none().then_some(id),
        _ => None,
    };
    let of_choices = Vec::from_iter(program.choices.iter().map(|choice| {
        let conditions = choice.options.iter().flat_map(|option| &option.conditions);
        let inputs = choice.inputs().filter_map(never_changed);
        BTreeSet::from_iter(conditions.filter_map(never_met).chain(inputs))
    }));
    let of_rules = |rules: &[Rule]| {
        let conditions = || rules.iter().flat_map(|rule| &rule.conditions);
        let choices = conditions().filter(|it| it.index == BEST_SCORE);
        let choices = choices.flat_map(|it| &of_choices[usize::from(it.id / MAX_OPTIONS)]);
        BTreeSet::from_iter(conditions().filter_map(never_met).chain(choices.copied()))
    };
    let shared = Vec::from_iter(program.shared.iter().map(|rules| of_rules(rules)));
    let own = program.states.iter().zip(touched_on_entry(program)).map(|(state, touched)| {
        let mut signals = of_rules(&state.rules);
        signals.extend(state.first.into_iter().flat_map(|first| &shared[usize::from(first)]));
        for condition in state.rules.iter().flat_map(|rule| &rule.conditions) {
            let is_awaited = |id: &u16| {
                touched.contains(id) && !changes[usize::from(*id)].can_restore(condition)
            };
            signals.extend(signal_of(condition).filter(is_awaited));
        }
        signals
    });
    let own = Vec::from_iter(own);
    // A pattern may run a net in any state.
    let inputs = program.nets.iter().flat_map(|net| &net.inputs);
    let of_nets = BTreeSet::from_iter(inputs.filter_map(|port| never_changed(port.role)));
    let with_ancestors = program.states.iter().map(|state| {
        let inherited = state.chain.iter().flat_map(|it| &own[it.index()]);
        Vec::from_iter(BTreeSet::from_iter(inherited.chain(&of_nets).copied()))
    });
    with_ancestors.collect()
}

fn signal_of(condition: &Condition) -> Option<u16> {
    (condition.index == SIGNAL).then_some(condition.id)
}

fn is_addition(it: &Action) -> bool {
    it.entry.key == "add_signal"
}

/// For each state, the signals that are set as it is entered, or tested by a rule that enters it.
fn touched_on_entry(program: &Program) -> Vec<BTreeSet<u16>> {
    let set_by = |actions: &[Action]| {
        let sets = actions.iter().filter(|it| !is_addition(it));
        BTreeSet::from_iter(sets.filter_map(|it| it.name_of(Namespace::Signal)))
    };
    let mut touched = Vec::from_iter(program.states.iter().map(|state| set_by(&state.on_entry)));
    for rule in program.rules() {
        if let Some(state) = rule.enter {
            let tested = rule.conditions.iter().filter_map(signal_of);
            touched[state.index()].extend(tested.chain(set_by(&rule.actions)));
        }
    }
    touched
}

fn changes(program: &Program) -> Vec<Changes> {
    let unchanged = |start: i32| Changes { start: start.into(), ..Changes::default() };
    let mut all = Vec::from_iter(program.signals.iter().map(|signal| unchanged(signal.start)));
    for port in program.nets.iter().flat_map(|net| &net.outputs) {
        if let Some(signal) = port.role.name_of(Namespace::Signal) {
            all[usize::from(signal)].set_to.insert((i64::MIN, i64::MAX));
        }
    }
    for action in program.actions() {
        let Some(signal) = action.name_of(Namespace::Signal) else { continue };
        let (changes, range) = (&mut all[usize::from(signal)], action.number);
        let [low, high] = [range.low, range.high].map(|it| i64::from(it) * i64::from(range.step));
        if is_addition(action) {
            changes.can_rise |= high > 0;
            changes.can_fall |= low < 0;
        } else {
            changes.set_to.insert((low, high));
        }
    }
    all
}
