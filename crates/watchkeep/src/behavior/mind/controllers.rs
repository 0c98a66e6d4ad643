//! What controls an agent besides its rules: steering, patterns, nets, tasks and nested states.

use super::states::Hierarchy;
use super::steering::Steering;
use super::tasks::Tasks;
use super::{Context, Mind};
use crate::behavior::net::{Net, NetInput, NetRun, Port};
use crate::behavior::pattern::{Outcome, Playback};
use crate::behavior::program::MAX_NESTING;
use crate::behavior::vocabulary::{CONDITIONS, Syntax};
use crate::behavior::{Parts, Program};
use crate::format::{require, state};
use crate::math::{ONE, Point, square_root};
use crate::names::{ByName, Namespace, PatternId};
use crate::suspicion::POINT;

/// Further steps wait for the next think, so that no pattern can hold up a tick.
const MAX_STEPS_PER_THINK: u32 = 1000;

state! {
    #[derive(Debug)]
    pub(crate) struct Controllers {
        pub steering: Steering = flatten,
        pub(super) pattern: Option<Playback> = 44,
        pub(super) tasks: Option<Box<Tasks>> = flatten,
        pub(super) hierarchy: Option<Box<Hierarchy>> = flatten,
        pub net_runs: ByName<{ Namespace::Net as usize }, Vec<NetRun>> = 45 if Displayed,
    }
    needed_if = |parts, _| parts.controllers;
    on_load = |it, reader| {
        let (runs, nets) = (&it.net_runs.0, &reader.behavior()?.program().nets);
        let fits = |(run, net): (&NetRun, &Net)| {
            [(0, 0), (net.inputs.len(), net.outputs.len())].contains(&(run.inputs.len(), run.outputs.len()))
        };
        require(it.pattern.as_ref().is_none_or(|it| usize::from(it.owner) < MAX_NESTING), "a pattern")?;
        require(runs.len() == nets.len() && runs.iter().zip(nets).all(fits), "a net's values")
    };
}

impl Controllers {
    pub fn new((program, parts): (&Program, Parts), facing: Point) -> Self {
        let net_runs = ByName(vec![NetRun::default(); program.nets.len()]);
        let (tasks, hierarchy) =
            (parts.tasks.then(Box::default), parts.hierarchy.then(Box::default));
        Self { steering: Steering::new(facing), pattern: None, tasks, hierarchy, net_runs }
    }
}

impl Mind {
    #[inline]
    pub fn pattern(&self) -> Option<&Playback> {
        self.controllers.as_ref()?.pattern.as_ref()
    }

    /// Starts a pattern for the state at that depth, unless it is already playing.
    pub fn play(&mut self, pattern: PatternId, owner: u8) {
        if self.pattern().map(|playback| playback.at.pattern) != Some(pattern) {
            self.controllers
                .iter_mut()
                .for_each(|it| it.pattern = Some(Playback::new(pattern, owner)));
        }
    }

    /// Stops the pattern if a state from that depth in started it.
    pub fn stop_pattern(&mut self, depth: usize) {
        if let Some(controllers) = &mut self.controllers {
            controllers.pattern.take_if(|playback| usize::from(playback.owner) >= depth);
        }
    }

    /// Takes the steps of its pattern that are due, `waited_micros` after its last think.
    #[inline]
    pub(super) fn advance_pattern(&mut self, waited_micros: u32, context: &mut Context<'_>) {
        let Some(playback) = self.pattern() else { return };
        let mut spare_micros = if playback.wait_micros > 0 { waited_micros } else { 0 };
        context.depth = playback.owner;
        for _ in 0..MAX_STEPS_PER_THINK {
            let has_task = self.task().is_some();
            let Some(playback) = self.controllers.as_mut().and_then(|it| it.pattern.as_mut())
            else {
                return;
            };
            match playback.advance(
                &context.program.patterns,
                &mut spare_micros,
                &mut self.random,
                has_task,
            ) {
                Outcome::Do(action) => self.run_all(std::slice::from_ref(action), context),
                Outcome::Moved => {}
                Outcome::Waiting => return,
                Outcome::Finished => self.stop_pattern(0),
            }
        }
    }

    pub fn run_net(&mut self, index: usize, context: &mut Context<'_>) {
        let (net, Some(controllers)) = (&context.program.nets[index], &mut self.controllers) else {
            return;
        };
        let mut run = std::mem::take(&mut controllers.net_runs.0[index]);
        run.inputs.clear();
        run.inputs.extend(net.inputs.iter().map(|port| self.read_input(port, context)));
        run.outputs.clear();
        run.outputs.extend(net.run(&run.inputs));
        for (port, &value) in net.outputs.iter().zip(&run.outputs) {
            self.run(&port.role, value, context);
        }
        if let Some(controllers) = &mut self.controllers {
            controllers.net_runs.0[index] = run;
        }
    }

    fn read_input(&mut self, port: &Port<NetInput>, context: &Context<'_>) -> Option<i32> {
        match port.role {
            NetInput::Chance => Some(self.random.range(port.low..=port.high)),
            input => self.measure(input, context),
        }
    }

    /// The input's value in fixed point. Chance has none, since drawing it changes the mind.
    pub fn measure(&self, input: NetInput, context: &Context<'_>) -> Option<i32> {
        let value = match input {
            NetInput::Condition(index, id) => {
                let value = (CONDITIONS[index].measure)(self, context, id)?;
                match CONDITIONS[index].syntax {
                    Syntax::Comparison { .. } | Syntax::Signals => value,
                    Syntax::Distance { .. } | Syntax::PlaceDistances => {
                        square_root(value as u64).into()
                    }
                    Syntax::Duration { .. } => value * i64::from(ONE) / 1000,
                    _ => value.min(1) * i64::from(ONE),
                }
            }
            NetInput::Suspicion => {
                i64::from(self.suspicion().value) * i64::from(ONE) / i64::from(POINT)
            }
            NetInput::Chance => return None,
        };
        Some(value.try_into().unwrap_or(i32::MAX))
    }
}
