//! Says in words why a rule applied and what it did. Only a replay records this.

use smallvec::SmallVec;

use super::Behavior;
use super::compile::Lines;
use super::mind::{Context, Mind};
use super::pattern::{Step, StepId};
use super::program::{Action, Condition, Program, Rule};
use super::vocabulary::{Aspect, Syntax, condition};
use crate::math::{ONE, square_root};
use crate::names::{Kind, StateId};
use crate::squad::Role;
use crate::stimulus::Stimulus;
use crate::suspicion::POINT;

/// The texts of one condition.
#[derive(Debug)]
pub(crate) struct Wording {
    /// For diagrams, such as `dx below 5`.
    pub label: String,
    /// For explanations, such as `dx was 2.5, below 5`: the text before the measured value, and the
    /// text after it.
    pub reason: [String; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct FiredRule {
    state: StateId,
    /// Index into the rules that the state tries.
    rule: u32,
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
    pub(super) fn new(index: usize, rule: &Rule, mind: &Mind, context: &Context<'_>) -> Self {
        let measure = |it: &Condition| (it.entry().measure)(mind, context, it.id).unwrap_or(0);
        let mut positive = rule.conditions.iter().rev().filter(|condition| condition.is_positive);
        Self {
            state: mind.state,
            rule: index as u32,
            values: rule.conditions.iter().map(measure).collect(),
            suspicion: mind.suspicion().value,
            role: mind.role(),
            evidence: positive.find_map(|condition| (condition.entry().evidence)(mind, context)),
        }
    }

    /// The state that it applied in, and the one that it entered, if any.
    pub fn states<'b>(&self, behavior: &'b Behavior) -> (&'b str, Option<&'b str>) {
        let name = |state: StateId| &*behavior.program().names[state];
        (name(self.state), self.rule(behavior.program()).enter.map(name))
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
        Lines::of(behavior.text()).line(self.rule(behavior.program()).offset)
    }

    /// Such as `the rule on line 9 applied, since its suspicion was 100, at least "sure"`.
    pub fn reason(&self, behavior: &Behavior) -> String {
        let held = |(condition, &value): (&Condition, &i64)| {
            let value = match condition.entry().syntax {
                Syntax::Comparison { .. } | Syntax::Signals => cells(value).to_string(),
                Syntax::Distance { .. } => cells(square_root(value as u64).into()).to_string(),
                Syntax::Levels => (self.suspicion / POINT).to_string(),
                Syntax::Duration => seconds(value as u64),
                Syntax::Flag { .. } | Syntax::Choice(_) | Syntax::Pattern | Syntax::Timer => {
                    String::new()
                }
            };
            condition.wording.reason.join(&value)
        };
        let conditions = self.rule(behavior.program()).conditions.iter();
        let (line, reasons) =
            (self.line(behavior), Vec::from_iter(conditions.zip(&self.values).map(held)));
        match reasons.is_empty() {
            true => format!("the rule on line {line} applied, as it always does"),
            false => format!("the rule on line {line} applied, since {}", reasons.join(", and ")),
        }
    }

    /// What the rule made the agent do, such as `go to its lead` and `enter "chase"`.
    pub fn effects(&self, behavior: &Behavior) -> Vec<String> {
        let wording = |action: &Action| action.entry.wording.replace("{}", &action.name);
        let entered = self.states(behavior).1.map(|state| format!("enter \"{state}\""));
        self.rule(behavior.program()).actions.iter().map(wording).chain(entered).collect()
    }

    fn rule<'p>(&self, program: &'p Program) -> &'p Rule {
        let mut rules = program.rules_of(&program.states[self.state.index()]);
        rules.nth(self.rule as usize).expect("it is read with the behaviour that it came from")
    }
}

impl Mind {
    /// A line for each timer and for the pattern that is playing, as of the last think.
    pub fn describe_timers(&self, behavior: &Behavior) -> Vec<String> {
        let program = behavior.program();
        let timers = behavior.names(Kind::Timer).zip(0..).map(|(name, timer)| {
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
            match program.patterns[pattern.index()].steps.get((step as usize).wrapping_sub(1)) {
                Some(&Step::Wait(_, offset)) => format!(
                    "Pattern \"{name}\": waits {} more, on line {}",
                    seconds(playback.wait_micros.into()),
                    Lines::of(behavior.text()).line(offset)
                ),
                _ => format!("Pattern \"{name}\": has steps left over for its next think"),
            }
        });
        timers.chain(pattern).collect()
    }
}

pub(crate) fn seconds(micros: u64) -> String {
    format!("{} s", (micros / 1000) as f64 / 1000.0)
}

/// A fixed-point length in cells, rounded to a tenth.
pub(crate) fn cells(fixed: i64) -> f64 {
    (fixed as f64 * 10.0 / f64::from(ONE)).round() / 10.0 + 0.0
}
