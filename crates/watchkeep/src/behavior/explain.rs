//! Says in words why a rule applied and what it did. Only a replay records this.

use smallvec::SmallVec;

use super::Behavior;
use super::mind::{Context, Mind};
use super::pattern::{Step, StepId};
use super::program::{Action, Condition, Program, Rule};
use super::scores::MAX_OPTIONS;
use super::vocabulary::{Aspect, OTHER_FLOOR, Syntax, condition};
use crate::math::ONE;
use crate::names::{Namespace, StateId};
use crate::squad::Role;
use crate::stimulus::Stimulus;
use crate::suspicion::POINT;

/// The texts of one condition.
#[derive(Clone, Debug)]
pub(crate) struct Wording {
    /// For diagrams, such as `dx below 5`.
    pub label: String,
    /// For explanations, such as `dx was 2.5, below 5`: the text before the measured value, and the
    /// text after it.
    pub reason: [String; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct FiredRule {
    /// The innermost state that was active, and the one that the rule led to.
    from: StateId,
    to: Option<StateId>,
    /// The state whose rule it is, and the index into that state's rules.
    owner: StateId,
    rule: u32,
    /// For an option of a choice, the score of each option that was open.
    scores: Vec<(StateId, i64)>,
    /// What each condition measured.
    values: SmallVec<[i64; 2]>,
    suspicion: u32,
    role: Option<Role>,
    /// What the agent noticed that made the rule apply.
    pub evidence: Option<Stimulus>,
}

impl FiredRule {
    /// Call this before the rule's actions change anything.
    #[cold]
    pub(super) fn new(
        (owner, index): (StateId, usize),
        rule: &Rule,
        next: Option<StateId>,
        mind: &Mind,
        context: &Context<'_>,
    ) -> Self {
        let option = rule.conditions.iter().find(|condition| condition.requires(Aspect::Scores));
        let scores = option.into_iter().flat_map(|option| {
            let choice = &context.program.choices[usize::from(option.id / MAX_OPTIONS)];
            choice.scores(mind, context).map(|(index, score)| (choice.options[index].state, score))
        });
        let measure = |it: &Condition| (it.entry().measure)(mind, context, it.id).unwrap_or(0);
        let mut positive = rule.conditions.iter().rev().filter(|condition| condition.is_positive);
        Self {
            from: mind.state,
            to: next.map(|state| context.program.innermost(state)),
            owner,
            scores: scores.collect(),
            rule: index as u32,
            values: rule.conditions.iter().map(measure).collect(),
            suspicion: mind.suspicion().value,
            role: mind.role(),
            evidence: positive
                .find_map(|condition| (condition.entry().evidence)(mind, context, condition.id)),
        }
    }

    /// The state that it applied in, and the one that it entered, if any.
    pub fn states<'b>(&self, behavior: &'b Behavior) -> (&'b str, Option<&'b str>) {
        let name = |state: StateId| &*behavior.program().names[state];
        (name(self.from), self.to.map(name))
    }

    pub fn changes_state(&self) -> bool {
        self.to.is_some()
    }

    pub fn required(&self, aspect: Aspect, behavior: &Behavior) -> bool {
        self.rule(behavior.program()).conditions.iter().any(|condition| condition.requires(aspect))
    }

    /// Whether it applied because a squad mate checks the agent's lead instead.
    pub fn deferred_to_a_mate(&self, behavior: &Behavior) -> bool {
        let mut conditions = self.rule(behavior.program()).conditions.iter();
        self.role == Some(Role::StandBy)
            && conditions.any(|it| it.index == const { condition("role") })
    }

    /// Its line in the behaviour's file, from 1.
    pub fn line(&self, behavior: &Behavior) -> usize {
        behavior.lines().own_line(self.rule(behavior.program()).offset)
    }

    /// Such as `the rule on line 9 applied, since its suspicion was 100, at least "sure"`.
    pub fn reason(&self, behavior: &Behavior) -> String {
        let held = |(condition, &value): (&Condition, &i64)| {
            let bound =
                if condition.max == i64::MAX { condition.min - 1 } else { condition.max + 1 };
            let value = match condition.entry().syntax {
                Syntax::Comparison { .. } | Syntax::Signals if condition.min == condition.max => {
                    decimal(value)
                }
                Syntax::Comparison { .. } | Syntax::Signals => decimal_beside(value as f64, bound),
                Syntax::Distance { .. } | Syntax::PlaceDistances if value == OTHER_FLOOR => {
                    "that to another floor".into()
                }
                Syntax::Distance { .. } | Syntax::PlaceDistances => {
                    decimal_beside((value as f64).sqrt(), (bound as f64).sqrt().round() as i64)
                }
                Syntax::Levels => (self.suspicion / POINT).to_string(),
                Syntax::Duration { .. } => seconds(value as u64),
                Syntax::BestScore => {
                    let score = |&(state, score): &(StateId, i64)| {
                        format!("\"{}\" {}", behavior.program().names[state], decimal(score))
                    };
                    Vec::from_iter(self.scores.iter().map(score)).join(", ")
                }
                Syntax::Flag { .. }
                | Syntax::Choice(_)
                | Syntax::Pattern
                | Syntax::Timer
                | Syntax::Kinds { .. }
                | Syntax::NameFlags { .. } => String::new(),
            };
            condition.wording.reason.join(&value)
        };
        let rule = self.rule(behavior.program());
        let reasons = Vec::from_iter(rule.conditions.iter().zip(&self.values).map(held));
        let line = behavior.lines().cite(rule.offset);
        match reasons.is_empty() {
            true => format!("the rule on {line} applied, as it always does"),
            false => format!("the rule on {line} applied, since {}", reasons.join(", and ")),
        }
    }

    /// What the rule made the agent do, such as `go to its lead` and `enter "chase"`.
    pub fn effects(&self, behavior: &Behavior) -> Vec<String> {
        let wording = |action: &Action| action.entry.wording.replace("{}", &action.name);
        let entered = self.states(behavior).1.map(|state| format!("enter \"{state}\""));
        self.rule(behavior.program()).actions.iter().map(wording).chain(entered).collect()
    }

    fn rule<'p>(&self, program: &'p Program) -> &'p Rule {
        let mut rules = program.rules_of(&program[self.owner]);
        rules.nth(self.rule as usize).expect("it is read with the behaviour that it came from")
    }
}

impl Mind {
    /// A line for each timer and for the pattern that is playing, as of the last think.
    pub fn describe_timers(&self, behavior: &Behavior) -> Vec<String> {
        let program = behavior.program();
        let timers = behavior.names(Namespace::Timer).zip(0..).map(|(name, timer)| {
            let status = match self.blackboard.micros_left(timer) {
                None => "not set".into(),
                Some(0) => "due".into(),
                Some(left) => format!("due in {}", seconds(left.into())),
            };
            format!("Timer \"{name}\": {status}")
        });
        let pattern = self.pattern().map(|playback| {
            let StepId { pattern, step } = playback.at;
            let name = &program.names[pattern];
            let steps = &program.patterns[pattern.index()].steps;
            let doing = match [step.wrapping_sub(1), step].map(|step| steps.get(step as usize)) {
                [Some(&Step::Wait(_, offset)), _] if playback.wait_micros > 0 => {
                    let (time, line) =
                        (seconds(playback.wait_micros.into()), behavior.lines().cite(offset));
                    format!("waits {time} more, on {line}")
                }
                [_, Some(&Step::WaitForTask(offset))] => {
                    format!("waits for its task, on {}", behavior.lines().cite(offset))
                }
                _ => "has steps left over for its next think".into(),
            };
            format!("Pattern \"{name}\": {doing}")
        });
        let task = self.task().map(|task| {
            let limit = self
                .task_micros_left()
                .map(|it| format!(", for {} more at most", seconds(it.into())));
            format!("Task \"{}\": waits for the host{}", task.name, limit.unwrap_or_default())
        });
        let interrupted = self.interrupted().iter().rev();
        let interrupted =
            interrupted.map(|&state| format!("Can resume \"{}\"", program.names[state]));
        timers.chain(pattern).chain(task).chain(interrupted).collect()
    }
}

pub(crate) fn seconds(micros: u64) -> String {
    format!("{} s", (micros / 1000) as f64 / 1000.0)
}

/// A fixed-point number, rounded to the fewest decimals from `least` on that pass the test.
fn rounded(fixed: f64, least: i32, is_enough: impl Fn(f64) -> bool) -> f64 {
    let exact = fixed / f64::from(ONE);
    let round = |scale: u64| (exact * scale as f64).round() / scale as f64 + 0.0;
    (least..=9)
        .map(|decimals| round(10_u64.pow(decimals as u32)))
        .find(|&it| is_enough(it))
        .unwrap_or(exact)
}

fn shortest(fixed: i64) -> f64 {
    rounded(fixed as f64, 0, |number| (number * f64::from(ONE)).round() == fixed as f64)
}

/// The shortest text that reads back as this fixed-point number.
pub(crate) fn decimal(fixed: i64) -> String {
    shortest(fixed).to_string()
}

/// A fixed-point number to a tenth, or with as many decimals as show on which side of `bound` it is.
pub(crate) fn decimal_beside(fixed: f64, bound: i64) -> String {
    let side = fixed.total_cmp(&(bound as f64));
    match side.is_eq() {
        true => decimal(bound),
        false => rounded(fixed, 1, |number| number.total_cmp(&shortest(bound)) == side).to_string(),
    }
}
