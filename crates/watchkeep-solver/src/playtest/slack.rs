//! Measures by how much a plan may be mistimed, and times its waits to allow the most.

use super::Rules;
use super::simulation::Simulation;
use super::state::State;
use super::step::Step;
use crate::workers::Workers;

/// The errors that are tried, in seconds.
const ERRORS: [f32; 10] = [0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0];
/// How often a wait is moved away from the edge of its window.
const MOST_ADJUSTMENTS: usize = 12;

pub(super) struct Timing<'a, R> {
    pub simulation: &'a Simulation<'a, R>,
    pub start: &'a State<R>,
    pub workers: &'a Workers<'a, State<R>>,
}

/// How many of the `ERRORS` a plan survives at every wait.
struct Slack {
    survived: usize,
    /// The waits at which the next error is fatal, each with the sign of that error.
    failures: Vec<(usize, f32)>,
}

impl<R: Rules> Timing<'_, R> {
    /// Returns the slack in seconds, as `Win::slack` defines it. If it is stopped, that is as much as
    /// it has verified.
    pub fn loosen(
        &self,
        steps: &mut Vec<Step<R::Action>>,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> f32 {
        if !matches!(steps.first(), Some(Step::Wait(_))) {
            steps.insert(0, Step::Wait(0.0));
        }
        let mut slack = self.measure(steps, keep_going);
        for _ in 0..MOST_ADJUSTMENTS {
            let Some((better, its_slack)) = self.adjusted(steps, &slack, keep_going) else { break };
            (*steps, slack) = (better, its_slack);
        }
        steps.retain(|step| *step != Step::Wait(0.0));
        slack.survived.checked_sub(1).map_or(0.0, |last| ERRORS[last])
    }

    /// A plan with more slack or fewer tight waits, in which one of those is moved from its fatal side.
    fn adjusted(
        &self,
        steps: &[Step<R::Action>],
        slack: &Slack,
        keep_going: &mut dyn FnMut() -> bool,
    ) -> Option<(Vec<Step<R::Action>>, Slack)> {
        let (&(wait, sign), &error) = slack.failures.first().zip(ERRORS.get(slack.survived))?;
        let plans =
            [2.0, 1.0, 0.5].into_iter().flat_map(|it| mistimed(steps, wait, -sign * it * error));
        let mut plans = Vec::from_iter(plans.filter(|plan| plan != steps));
        plans.dedup();
        let wins = self.judge();
        let wins = self.workers.map(plans.len(), |it, state| wins(state, &plans[it]));
        let worth = |it: &Slack| (it.survived, std::cmp::Reverse(it.failures.len()));
        let winning = plans.into_iter().zip(wins).filter(|(_, wins)| *wins);
        let mut measured = winning.map(|(plan, _)| (self.measure(&plan, keep_going), plan));
        measured.find(|(its, _)| worth(its) > worth(slack)).map(|(its, plan)| (plan, its))
    }

    fn measure(&self, steps: &[Step<R::Action>], keep_going: &mut dyn FnMut() -> bool) -> Slack {
        let waits = (0..steps.len()).filter(|&index| matches!(steps[index], Step::Wait(_)));
        let trials = Vec::from_iter(waits.flat_map(|wait| [(wait, 1.0), (wait, -1.0)]));
        for (survived, error) in ERRORS.into_iter().enumerate() {
            if !keep_going() {
                return Slack { survived, failures: Vec::new() };
            }
            let wins = self.judge();
            let survives = self.workers.map(trials.len(), |index, state| {
                let (wait, sign) = trials[index];
                mistimed(steps, wait, sign * error).any(|it| it == steps || wins(state, &it))
            });
            let failures = trials.iter().zip(survives).filter(|(_, survives)| !survives);
            let failures = Vec::from_iter(failures.map(|(&trial, _)| trial));
            if !failures.is_empty() {
                return Slack { survived, failures };
            }
        }
        Slack { survived: ERRORS.len(), failures: Vec::new() }
    }

    /// Tells whether a plan wins from the start, by playing it in the state that it is lent.
    fn judge(&self) -> impl Fn(&mut State<R>, &[Step<R::Action>]) -> bool + Sync {
        let Self { simulation, start, .. } = *self;
        move |scratch, steps| {
            scratch.clone_from(start);
            simulation.wins(scratch, steps)
        }
    }
}

/// The plan with that wait longer by so many seconds: once with the later waits making up for it as
/// far as they can, and once with them unchanged. No wait is shorter than nothing.
fn mistimed<A: Clone + PartialEq>(
    steps: &[Step<A>],
    wait: usize,
    error: f32,
) -> impl Iterator<Item = Vec<Step<A>>> + use<A> {
    let lengthen = |step: &mut Step<A>, by: f32| match step {
        Step::Wait(seconds) => {
            let added = by.max(-*seconds);
            *seconds += added;
            added
        }
        _ => 0.0,
    };
    let mut shifted = steps.to_vec();
    let mut late = lengthen(&mut shifted[wait], error);
    let mut made_up = shifted.clone();
    made_up[wait + 1..].iter_mut().for_each(|step| late += lengthen(step, -late));
    (made_up != shifted).then_some(made_up).into_iter().chain([shifted])
}
