//! Finds the signals that a behaviour waits for its host to set.

use std::collections::BTreeSet;

use super::net::NetInput;
use super::program::{Condition, Program, Rule};
use super::scores::MAX_OPTIONS;
use super::vocabulary::condition;
use crate::names::Namespace;

const SIGNAL: usize = condition("signal");
const BEST_SCORE: usize = condition("best_score");

/// A signal's index, with the least and the most of the values that are waited for.
pub(super) type Awaited = (u16, i64, i64);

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
    /// Whether the condition can fail to hold, and no action can then make it hold.
    fn needs_the_host(&self, &Condition { min, max, .. }: &Condition) -> bool {
        let (has_min, has_max) = (min > i32::MIN.into(), max < i32::MAX.into());
        let can_fail = !(min..=max).contains(&self.start)
            || !self.set_to.is_empty()
            || (self.can_rise && has_max)
            || (self.can_fall && has_min);
        let can_restore = self.set_to.iter().any(|&(low, high)| low <= max && high >= min)
            || (self.can_rise && has_min)
            || (self.can_fall && has_max);
        can_fail && !can_restore
    }

    fn are_none(&self) -> bool {
        !self.can_rise && !self.can_fall && self.set_to.is_empty()
    }
}

/// What an agent in each state waits for. `Behavior::awaited_signals` has the rules.
pub(super) fn by_state(program: &Program) -> Vec<Vec<Awaited>> {
    let changes = changes(program);
    let of_condition = |it: &Condition| {
        (it.index == SIGNAL && changes[usize::from(it.id)].needs_the_host(it))
            .then_some((it.id, it.min, it.max))
    };
    // The range is empty, since every value makes a difference.
    let of_input = |input: NetInput| match input {
        NetInput::Condition(SIGNAL, id) => {
            changes[usize::from(id)].are_none().then_some((id, 1, 0))
        }
        _ => None,
    };
    let of_choices = Vec::from_iter(program.choices.iter().map(|choice| {
        let conditions = choice.options.iter().flat_map(|option| &option.conditions);
        BTreeSet::from_iter(
            conditions.filter_map(of_condition).chain(choice.inputs().filter_map(of_input)),
        )
    }));
    let of_rules = |rules: &[Rule]| {
        let conditions = || rules.iter().flat_map(|rule| &rule.conditions);
        let choices = conditions().filter(|it| it.index == BEST_SCORE);
        let choices = choices.flat_map(|it| &of_choices[usize::from(it.id / MAX_OPTIONS)]);
        BTreeSet::from_iter(conditions().filter_map(of_condition).chain(choices.copied()))
    };
    let shared = Vec::from_iter(program.shared.iter().map(|rules| of_rules(rules)));
    let own = Vec::from_iter(program.states.iter().map(|state| {
        let mut awaited = of_rules(&state.rules);
        awaited.extend(state.first.into_iter().flat_map(|first| &shared[usize::from(first)]));
        awaited
    }));
    // A pattern may run a net in any state.
    let inputs = program.nets.iter().flat_map(|net| &net.inputs);
    let of_nets = BTreeSet::from_iter(inputs.filter_map(|port| of_input(port.role)));
    let with_ancestors = program.states.iter().map(|state| {
        let inherited = state.chain.iter().flat_map(|it| &own[it.index()]);
        Vec::from_iter(BTreeSet::from_iter(inherited.chain(&of_nets).copied()))
    });
    with_ancestors.collect()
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
        if action.is(const { super::action("add_signal") }) {
            changes.can_rise |= high > 0;
            changes.can_fall |= low < 0;
        } else {
            changes.set_to.insert((low, high));
        }
    }
    all
}
