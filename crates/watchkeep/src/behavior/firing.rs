//! A rule that applied, with the values that it saw. Minds note these only when asked to.

use smallvec::SmallVec;

use super::Behavior;
use super::fault::Lines;
use super::mind::{Beliefs, Mind, View};
use super::pattern::{Pattern, Step};
use super::program::{Action, Condition, Fact, Goal, Look, Program, Quantity, Rule};
use crate::math::ONE;
use crate::squad::Role;
use crate::stimulus::{Stimulus, StimulusKind};
use crate::suspicion::POINT;

#[derive(Clone, Debug)]
pub(crate) struct Firing {
    state: u16,
    /// Its place among those that the state tries.
    rule: u32,
    /// One for each condition.
    values: SmallVec<[i64; 2]>,
    /// What was noticed that made it apply. A sighting has the tick 0 until it is dated.
    pub evidence: Option<Stimulus>,
}

impl Beliefs {
    /// Before the rule's actions change anything.
    #[cold]
    pub(super) fn firing(
        &self,
        number: usize,
        rule: &Rule,
        program: &Program,
        view: &View<'_>,
    ) -> Firing {
        let (errands, percepts) = (self.errands.as_deref(), view.percepts);
        let value = |condition: &Condition| match *condition {
            Condition::Compares(quantity, ..) => self.measure(quantity, view).unwrap_or(0),
            Condition::HasLevel(..) => errands.map_or(0, |errands| errands.suspicion.value.into()),
            Condition::After(_) => self.state_micros.into(),
            Condition::Is(..)
            | Condition::HasRole(_)
            | Condition::Plays(_)
            | Condition::Fires(_) => 0,
        };
        let seen = percepts.nearest().map(|seen| Stimulus {
            target: Some(seen.target),
            distance: seen.from_target.length(),
            ..Stimulus::new(StimulusKind::Sighting, seen.cell, 0)
        });
        let heard = percepts
            .noises
            .last()
            .map(|heard| Stimulus::new(StimulusKind::Noise, heard.seems_at, 0));
        let lead = errands.and_then(|errands| errands.memory.top().copied());
        // A noise adds at once what a sighting takes many ticks to, but only up to the ceiling.
        let is_stirred_by_noise = (program.suspicion.as_ref().zip(errands))
            .is_some_and(|(def, errands)| def.noise > 0 && errands.suspicion.value <= def.ceiling);
        let evidence = |condition: &Condition| match *condition {
            Condition::Compares(quantity, ..) if !quantity.needs_a_target() => None,
            Condition::Is(Fact::SeesAnyone | Fact::SeesNear, true) | Condition::Compares(..) => {
                seen
            }
            Condition::Is(Fact::Hears, true) => heard,
            Condition::Is(Fact::HasLead, true)
            | Condition::HasRole(Some(Role::Check | Role::StandBy)) => lead,
            Condition::HasLevel(_, true) => heard.filter(|_| is_stirred_by_noise).or(seen).or(lead),
            Condition::Is(Fact::HasNews, true) => errands?.news,
            Condition::Is(Fact::Hunting, true) | Condition::HasRole(Some(_)) => {
                errands?.briefing.clue
            }
            _ => None,
        };
        Firing {
            state: self.state,
            rule: number as u32,
            values: rule.conditions.iter().map(value).collect(),
            evidence: rule.conditions.iter().filter_map(evidence).next_back(),
        }
    }
}

impl Firing {
    /// The state that it left, and the one that it entered if any.
    pub fn states<'b>(&self, behavior: &'b Behavior) -> (&'b str, Option<&'b str>) {
        let name = |state: u16| &*behavior.program().states[usize::from(state)].name;
        (name(self.state), self.rule(behavior.program()).enter.map(name))
    }

    pub fn needed_a_noise(&self, behavior: &Behavior) -> bool {
        self.needed(behavior, |condition| matches!(condition, Condition::Is(Fact::Hears, true)))
    }

    pub fn needed_suspicion(&self, behavior: &Behavior) -> bool {
        self.needed(behavior, |condition| matches!(condition, Condition::HasLevel(_, true)))
    }

    pub fn needed_a_mate_to_check(&self, behavior: &Behavior) -> bool {
        self.needed(behavior, |condition| {
            matches!(condition, Condition::HasRole(Some(Role::StandBy)))
        })
    }

    fn needed(&self, behavior: &Behavior, is_it: impl Fn(&Condition) -> bool) -> bool {
        self.rule(behavior.program()).conditions.iter().any(is_it)
    }

    /// Of its behaviour's file, from 1.
    pub fn line(&self, behavior: &Behavior) -> usize {
        Lines::of(behavior.text()).line(self.rule(behavior.program()).offset)
    }

    /// Such as `the rule on line 9 applied, since its suspicion was 100, at least "sure"`.
    pub fn reason(&self, behavior: &Behavior) -> String {
        let (program, rule) = (behavior.program(), self.rule(behavior.program()));
        let line = self.line(behavior);
        let reasons = rule.conditions.iter().zip(&self.values);
        match reasons
            .map(|(&condition, &value)| held(condition, value, program))
            .collect::<Vec<_>>()
        {
            reasons if reasons.is_empty() => {
                format!("the rule on line {line} applied, as it always does")
            }
            reasons => format!("the rule on line {line} applied, since {}", reasons.join(", and ")),
        }
    }

    /// What the rule had it do, such as `go to its lead` and `enter "chase"`.
    pub fn deeds(&self, behavior: &Behavior) -> Vec<String> {
        let (program, entered) = (behavior.program(), self.states(behavior).1);
        let actions = self.rule(program).actions.iter().map(|action| deed(action, program));
        actions.chain(entered.map(|state| format!("enter \"{state}\""))).collect()
    }

    fn rule<'p>(&self, program: &'p Program) -> &'p Rule {
        let mut rules = program.rules_of(&program.states[usize::from(self.state)]);
        rules.nth(self.rule as usize).expect("a firing is read with the behaviour that made it")
    }
}

impl Mind {
    /// Each timer's name, and how it stood when the mind last thought.
    pub fn timers(&self) -> Vec<(String, String)> {
        let timers = self.program().timers.iter().zip(&self.beliefs.timers);
        let standing = |timer: &super::timer::Timer| match timer.micros_left() {
            None => "not set".into(),
            Some(0) => "due".into(),
            Some(left) => format!("due in {}", seconds(left.into())),
        };
        timers.map(|(name, timer)| (name.to_string(), standing(timer))).collect()
    }

    /// Such as `Pattern "sweep": waits 0.4 s more, on line 12`, as of when it last thought.
    pub fn pattern_standing(&self) -> Option<String> {
        let cursor = self.skills()?.cursor.as_ref()?;
        let Pattern { name, steps, .. } = &self.program().patterns()[usize::from(cursor.pattern)];
        Some(match steps.get((cursor.step as usize).wrapping_sub(1)) {
            Some(&Step::Wait(_, offset)) => format!(
                "Pattern \"{name}\": waits {} more, on line {}",
                seconds(cursor.wait_micros.into()),
                Lines::of(self.behavior.text()).line(offset)
            ),
            _ => format!("Pattern \"{name}\": has steps left over for its next think"),
        })
    }
}

pub(crate) fn seconds(micros: u64) -> String {
    format!("{} s", (micros / 1000) as f64 / 1000.0)
}

/// To a tenth.
pub(crate) fn cells(fixed: i64) -> f64 {
    (fixed as f64 * 10.0 / f64::from(ONE)).round() / 10.0 + 0.0
}

fn held(condition: Condition, value: i64, program: &Program) -> String {
    match condition {
        Condition::Is(fact, is_so) => wordings(fact)[usize::from(!is_so)].into(),
        Condition::Compares(quantity, order, bound) => {
            let name = match quantity {
                Quantity::Distance => "the distance",
                Quantity::Dx => "dx",
                Quantity::Dy => "dy",
                Quantity::XGap => "the gap in x",
                Quantity::YGap => "the gap in y",
                Quantity::Vx => "vx",
                Quantity::Vy => "vy",
                Quantity::X => "its x",
                Quantity::Y => "its y",
                Quantity::Signal(signal) => {
                    &format!("\"{}\"", program.signals()[usize::from(signal)])
                }
            };
            let order = ["below", "equal to", "above"][(order as i8 + 1) as usize];
            format!("{name} was {}, {order} {}", cells(value), cells(bound.into()))
        }
        Condition::HasLevel(level, is_so) => {
            let name = program.level_name(level);
            let order = if is_so { "at least" } else { "below" };
            format!("its suspicion was {}, {order} \"{name}\"", value / i64::from(POINT))
        }
        Condition::HasRole(None) => "it had no role".into(),
        Condition::HasRole(Some(role)) => format!("its role was \"{}\"", role.name()),
        Condition::Plays(pattern) => {
            format!("it was playing \"{}\"", program.patterns()[usize::from(pattern)].name)
        }
        Condition::After(_) => format!("it had been in its state for {}", seconds(value as u64)),
        Condition::Fires(timer) => {
            format!("the timer \"{}\" fired", program.timers[usize::from(timer)])
        }
    }
}

/// How it is said when it is so, and when it is not.
fn wordings(fact: Fact) -> [&'static str; 2] {
    match fact {
        Fact::SeesAnyone => ["it saw someone", "it saw nobody"],
        Fact::SeesNear => ["it saw someone near", "it saw nobody near"],
        Fact::Hears => ["it had heard a noise", "it had heard nothing"],
        Fact::HasLead => ["it had a place to check", "it had no place left to check"],
        Fact::Arrived => ["it had arrived", "it had not arrived"],
        Fact::Stuck => ["it was stuck", "it was not stuck"],
        Fact::NoWay => ["no path led there", "a path led there"],
        Fact::InSquad => ["it was in a squad", "it was in no squad"],
        Fact::Hunting => ["it was on a hunt", "it was on no hunt"],
        Fact::HasNews => ["it had news for its squad", "it had no news for its squad"],
        Fact::Playing => ["it was playing a pattern", "it was playing no pattern"],
    }
}

fn deed(action: &Action, program: &Program) -> String {
    match *action {
        Action::GoTo(Goal::Place(place)) => {
            return format!("go to \"{}\"", program.places[usize::from(place)]);
        }
        Action::Emit(ref name) => return format!("emit \"{name}\""),
        Action::SetTimer(timer, _) => {
            return format!("set the timer \"{}\"", program.timers[usize::from(timer)]);
        }
        Action::SetSignal(signal, _) => {
            return format!("set \"{}\"", program.signals()[usize::from(signal)]);
        }
        Action::RunNet(net) => {
            return format!("run the net \"{}\"", program.nets()[usize::from(net)].name);
        }
        Action::Play(pattern) => {
            return format!("play \"{}\"", program.patterns()[usize::from(pattern)].name);
        }
        Action::StopPattern => "stop its pattern",
        Action::Chase => "chase",
        Action::Flee => "flee",
        Action::Wander => "wander",
        Action::Heading(_) => "hold a heading",
        Action::Turn(_) | Action::Face(_) => "turn",
        Action::Flock(true) => "flock",
        Action::Flock(false) => "leave its flock",
        Action::GoTo(Goal::Nowhere | Goal::Spot(_)) => "stop",
        Action::GoTo(Goal::Post) => "go to its post",
        Action::GoTo(Goal::Route) => "walk its route",
        Action::GoTo(Goal::Lead) => "go to its lead",
        Action::GoTo(Goal::Hunt) => "join the search",
        Action::Look(Look::Ahead) => "look ahead",
        Action::Look(Look::Lead) => "look at its lead",
        Action::Look(Look::Around) => "look around",
        Action::ForgetLead => "forget its lead",
        Action::ForgetAll => "forget all its leads",
        Action::ReportCheck => "offer to check",
        Action::ReportTarget => "report the target",
        Action::ReportDone => "report that it is done",
        Action::ThinkEvery(_) => "set how often it thinks",
        Action::SetVx(_) => "set vx",
        Action::SetVy(_) => "set vy",
        Action::WantY(_) => "choose a height",
        Action::SeekY { .. } => "make for its height",
    }
    .into()
}
