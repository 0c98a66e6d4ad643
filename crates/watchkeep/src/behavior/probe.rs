//! Measures the rules that could enter a state while one agent thinks, and says why each did not.

use std::collections::BTreeSet;

use super::Behavior;
use super::explain::{decimal, decimal_beside, seconds};
use super::mind::{Context, Mind};
use super::program::{Condition, Program, Rule, State, Transition};
use super::scores::MAX_OPTIONS;
use super::vocabulary::{Aspect, OTHER_FLOOR, Syntax};
use crate::id::AgentId;
use crate::names::StateId;
use crate::suspicion::POINT;

pub(crate) struct Probe {
    agent: AgentId,
    behavior: Behavior,
    /// In the order in which they are tried. Those of states that are not active come last.
    pub candidates: Vec<Candidate>,
    /// How many of them have been measured.
    measured: usize,
}

/// A rule that enters the state.
pub(crate) struct Candidate {
    /// The state whose rule it is, and the index into that state's rules.
    place: (StateId, usize),
    /// That state's depth, if it is active.
    pub depth: Option<usize>,
    /// Its line in the behaviour's own file, and how to cite it.
    pub line: (usize, String),
    /// The states that have this rule.
    pub owners: Vec<String>,
    /// A phrase for each thing that kept it from applying. It is `None` if the agent tried no rules.
    pub failures: Option<Vec<String>>,
    /// Whether one of those is that it saw nobody.
    pub needs_sight: bool,
}

fn rule_at(program: &Program, (owner, index): (StateId, usize)) -> Option<&Rule> {
    program.rules_of(&program[owner]).nth(index)
}

impl Probe {
    /// `mind` is as it was before the tick.
    pub fn new(agent: AgentId, behavior: &Behavior, mind: &Mind, wanted: StateId) -> Self {
        let (program, lines) = (behavior.program(), behavior.lines());
        let active = &mind.state(program).chain;
        let leads_there = |state| program[program.innermost(state)].chain.contains(&wanted);
        let others = program.states.iter().filter_map(|state| state.chain.last());
        let (mut candidates, mut seen) = (Vec::new(), BTreeSet::new());
        for &owner in active.iter().chain(others) {
            let depth = active.iter().position(|&it| it == owner);
            for (index, rule) in program.rules_of(&program[owner]).enumerate() {
                let resumed = (rule.transition == Transition::Resume && depth.is_some())
                    .then(|| *mind.interrupted().last().unwrap_or(&program.start));
                // A shared rule is listed once.
                if !rule.enter.or(resumed).is_some_and(leads_there)
                    || !seen.insert(std::ptr::from_ref(rule))
                {
                    continue;
                }
                let has_rule =
                    |state: &&State| program.rules_of(state).any(|it| std::ptr::eq(it, rule));
                let owners = program.states.iter().filter(has_rule);
                let owners =
                    owners.filter_map(|it| Some(program.names[*it.chain.last()?].to_string()));
                candidates.push(Candidate {
                    place: (owner, index),
                    depth,
                    line: (lines.own_line(rule.offset), lines.cite(rule.offset)),
                    owners: owners.collect(),
                    failures: None,
                    needs_sight: false,
                });
            }
        }
        Self { agent, behavior: behavior.clone(), candidates, measured: 0 }
    }

    /// Call this before a rule's actions run, and with `None` after the last rule has been tried. Each
    /// candidate is then measured as the interpreter found it.
    #[cold]
    pub(super) fn measure(
        applied: Option<((StateId, usize), &Rule)>,
        mind: &Mind,
        context: &mut Context<'_>,
    ) {
        let agent = context.agent;
        let Some(mut probe) = context.outbox.probe.take_if(|it| it.agent == agent) else { return };
        let own_depth = context.depth;
        let now = applied.map(|((_, index), _)| (usize::from(own_depth), index));
        let leaves = applied.map(|it| it.1).filter(|rule| rule.changes_state());
        for candidate in &mut probe.candidates[probe.measured..] {
            let order = (candidate.depth.unwrap_or(usize::MAX), candidate.place.1);
            let is_later = now.is_some_and(|now| order > now);
            if is_later && leaves.is_none() {
                break;
            }
            context.depth = candidate.depth.unwrap_or(0) as u8;
            let earlier = leaves.filter(|_| is_later && candidate.depth.is_some());
            let earlier = earlier.map(|rule| probe.behavior.lines().cite(rule.offset));
            candidate.measure(earlier, mind, context);
            probe.measured += 1;
        }
        (context.depth, context.outbox.probe) = (own_depth, Some(probe));
    }
}

impl Candidate {
    /// `earlier` cites a rule that left the state before this one was tried.
    fn measure(&mut self, earlier: Option<String>, mind: &Mind, context: &Context<'_>) {
        let conditions = rule_at(context.program, self.place).map_or(&[][..], |it| &it.conditions);
        // The time and the task of a state that is not active mean nothing.
        let is_measurable = |condition: &&Condition| {
            let of_its_state = |it: &Aspect| matches!(it, Aspect::TimeInState | Aspect::Task);
            self.depth.is_some() || !condition.entry().reads.iter().any(of_its_state)
        };
        let failed = conditions.iter().filter(is_measurable).filter(|it| !mind.holds(it, context));
        let failed = Vec::from_iter(failed);
        self.needs_sight = context.percepts.nearest().is_none()
            && failed.iter().any(|it| it.requires(Aspect::Sight) || it.requires(Aspect::Suspicion));
        let describe = |it: &&Condition| {
            let label = &it.wording.label;
            let shortfall = shortfall(it, mind, context);
            shortfall.map_or(format!("`{label}` did not hold"), |it| {
                format!("`{label}` failed, as {it}")
            })
        };
        let earlier =
            earlier.map(|line| format!("the rule on {line} came first, and changed the state"));
        self.failures = Some(earlier.into_iter().chain(failed.iter().map(describe)).collect());
    }
}

/// What a condition that failed measured, and how far that is from what it needs.
fn shortfall(condition: &Condition, mind: &Mind, context: &Context<'_>) -> Option<String> {
    let Some(value) = (condition.entry().measure)(mind, context, condition.id) else {
        let lacks_sight = condition.entry().reads.contains(&Aspect::Sight);
        return Some(if lacks_sight { "it saw nobody" } else { "it had none to measure" }.into());
    };
    let subject = &condition.wording.reason[0];
    let is_too_low = value < condition.min;
    // `above` and `below` leave out the number that the file gives.
    let bound = match (condition.min == condition.max, is_too_low) {
        (true, _) => condition.min,
        (false, true) => condition.min - 1,
        (false, false) => condition.max + 1,
    };
    let compared = |value: f64, bound: f64| {
        let (measured, gap) = (decimal_beside(value, bound as i64), (value - bound).abs());
        match (gap == 0.0, is_too_low) {
            (true, _) => format!("{subject}exactly {measured}"),
            (_, true) => format!("{subject}{measured}, {} too little", decimal_beside(gap, 0)),
            (_, false) => format!("{subject}{measured}, {} too much", decimal_beside(gap, 0)),
        }
    };
    Some(match condition.entry().syntax {
        Syntax::Flag { yes, no } => if value > 0 { yes } else { no }.into(),
        Syntax::Choice(choices) => {
            choices.iter().find(|it| (it.1..=it.2).contains(&value))?.3.into()
        }
        Syntax::Comparison { .. } | Syntax::Signals => compared(value as f64, bound as f64),
        Syntax::Distance { .. } | Syntax::PlaceDistances if value == OTHER_FLOOR => {
            "that is on another floor".into()
        }
        Syntax::Distance { .. } | Syntax::PlaceDistances => {
            compared((value as f64).sqrt(), (bound as f64).sqrt().round())
        }
        Syntax::Duration { .. } => {
            let gap = seconds((condition.min - value).unsigned_abs().next_multiple_of(1000));
            format!("{subject}{}, {gap} too little", seconds(value as u64))
        }
        Syntax::Levels => {
            let levels = &context.program.suspicion.as_ref()?.levels;
            let points = mind.suspicion().value / POINT;
            match is_too_low {
                true => {
                    let needed = levels.get(condition.min as usize - 1)?.enter / POINT;
                    format!(
                        "{subject}{points}, {} short of {needed}",
                        needed.saturating_sub(points)
                    )
                }
                false => {
                    let needed = levels.get(condition.max as usize)?.leave / POINT;
                    format!("{subject}{points}, and must fall to {needed}")
                }
            }
        }
        Syntax::Timer => match mind.blackboard.micros_left(condition.id) {
            Some(left) => format!("it was due only in {}", seconds(left.into())),
            None => "it was never set".into(),
        },
        Syntax::BestScore => {
            let choice = &context.program.choices[usize::from(condition.id / MAX_OPTIONS)];
            let score = |(index, score): (usize, i64)| {
                format!(
                    "\"{}\" {}",
                    context.program.names[choice.options[index].state],
                    decimal(score)
                )
            };
            format!(
                "the scores were {}",
                Vec::from_iter(choice.scores(mind, context).map(score)).join(", ")
            )
        }
        Syntax::Pattern | Syntax::Kinds { .. } | Syntax::NameFlags { .. } => return None,
    })
}
