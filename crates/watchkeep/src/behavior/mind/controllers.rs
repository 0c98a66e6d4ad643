//! What controls an agent besides its rules: steering, the pattern that is playing, and nets.

use super::steering::Steering;
use super::{Context, Mind};
use crate::behavior::Program;
use crate::behavior::net::{Net, NetInput, NetRun, Port};
use crate::behavior::pattern::{Outcome, Playback};
use crate::behavior::vocabulary::{CONDITIONS, Syntax};
use crate::format::{require, state};
use crate::math::{ONE, Point, square_root};
use crate::names::{ByName, Kind, PatternId};
use crate::suspicion::POINT;

/// Further steps wait for the next think, so that no pattern can hold up a tick.
const MAX_STEPS_PER_THINK: u32 = 1000;

state! {
    #[derive(Debug)]
    pub(crate) struct Controllers {
        pub steering: Steering = flatten,
        pattern: Option<Playback> = 44,
        pub net_runs: ByName<{ Kind::Net as usize }, Vec<NetRun>> = 45 if Displayed,
    }
    needed_if = |parts, _| parts.controllers;
    on_load = |it, reader| {
        let (runs, nets) = (&it.net_runs.0, &reader.behavior()?.program().nets);
        let fits = |(run, net): (&NetRun, &Net)| {
            [(0, 0), (net.inputs.len(), net.outputs.len())].contains(&(run.inputs.len(), run.outputs.len()))
        };
        require(runs.len() == nets.len() && runs.iter().zip(nets).all(fits), "a net's values")
    };
}

impl Controllers {
    pub fn new(program: &Program, facing: Point) -> Self {
        let net_runs = ByName(vec![NetRun::default(); program.nets.len()]);
        Self { steering: Steering::new(facing), pattern: None, net_runs }
    }
}

impl Mind {
    #[inline]
    pub fn pattern(&self) -> Option<&Playback> {
        self.controllers.as_ref()?.pattern.as_ref()
    }

    /// Starts a pattern, unless it is already playing. `None` stops any.
    pub fn play(&mut self, pattern: Option<PatternId>) {
        if self.pattern().map(|playback| playback.at.pattern) != pattern {
            self.controllers.iter_mut().for_each(|it| it.pattern = pattern.map(Playback::new));
        }
    }

    /// Takes the steps of its pattern that are due, `waited_micros` after its last think.
    #[inline]
    pub(super) fn advance_pattern(&mut self, waited_micros: u32, context: &mut Context<'_>) {
        let Some(playback) = self.pattern() else { return };
        let mut spare_micros = if playback.wait_micros > 0 { waited_micros } else { 0 };
        for _ in 0..MAX_STEPS_PER_THINK {
            let Some(playback) = self.controllers.as_mut().and_then(|it| it.pattern.as_mut())
            else {
                return;
            };
            match playback.advance(&context.program.patterns, &mut spare_micros, &mut self.random) {
                Outcome::Do(action) => self.run_all(std::slice::from_ref(action), context),
                Outcome::Moved => {}
                Outcome::Waiting => return,
                Outcome::Finished => self.play(None),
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
        let value = match port.role {
            NetInput::Condition(index, id) => {
                let value = (CONDITIONS[index].measure)(self, context, id)?;
                match CONDITIONS[index].syntax {
                    Syntax::Comparison { .. } | Syntax::Signals => value,
                    Syntax::Distance { .. } => square_root(value as u64).into(),
                    _ => value.min(1) * i64::from(ONE),
                }
            }
            NetInput::Suspicion => {
                i64::from(self.suspicion().value) * i64::from(ONE) / i64::from(POINT)
            }
            NetInput::Chance => self.random.range(port.low..=port.high).into(),
        };
        Some(value.try_into().unwrap_or(i32::MAX))
    }
}
