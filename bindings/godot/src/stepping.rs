//! Runs ticks, emits their signals and moves bodies. Scripts run here, between uses of the simulation.

use std::rc::Rc;

use godot::global::Error;
use godot::prelude::*;

use crate::problem::{Failure, Outcome, Problem, refuse};
use crate::runtime::Runtime;
use crate::simulation::{Poll, Snapshot};

/// Time beyond this many ticks in one physics frame is dropped.
const MAX_TICKS_PER_FRAME: u32 = 32;
/// The share of a tick that counts as no time, so that equal rates stay in step despite rounding.
const TOLERANCE: f64 = 0.01;

/// Runs the ticks that fall into a physics frame. Bodies move between any two, so agents act alike at
/// every physics rate and time scale.
pub fn advance(runtime: &Rc<Runtime>, seconds: f64) -> Outcome {
    exclusively(runtime, || {
        let (mut left, mut ticks) = (seconds, 0);
        while left > 0.0 && ticks < MAX_TICKS_PER_FRAME {
            if runtime.with(|it| Ok(it.seconds_to_tick <= it.tick_seconds * TOLERANCE))? {
                tick(runtime)?;
                ticks += 1;
            }
            let slice = runtime.with(|it| {
                let fits = left <= it.seconds_to_tick + it.tick_seconds * TOLERANCE;
                let slice = if fits { left } else { it.seconds_to_tick };
                it.seconds_to_tick = (it.seconds_to_tick - slice).max(0.0);
                Ok(slice)
            })?;
            left -= slice;
            move_bodies(runtime, slice, left <= 0.0 || ticks == MAX_TICKS_PER_FRAME)?;
        }
        Ok(())
    })
}

/// Runs one tick, and moves the bodies for its length.
pub fn step(runtime: &Rc<Runtime>) -> Outcome {
    exclusively(runtime, || {
        let finish_tick = || {
            let seconds = runtime.with(|it| Ok(std::mem::take(&mut it.seconds_to_tick)))?;
            move_bodies(runtime, seconds, true)
        };
        // A snapshot that was taken in a signal's handler has bodies that have yet to move.
        finish_tick()?;
        tick(runtime)?;
        finish_tick()
    })
}

pub fn restore(
    runtime: &Rc<Runtime>,
    snapshot: &Snapshot,
    moves_bodies: bool,
) -> Result<(), Failure> {
    let Some(mut world) = runtime.world_node() else {
        return Err(Problem("the world is not in the scene tree".into()).into());
    };
    let restored = runtime.with(|simulation| Ok(simulation.restore(snapshot, &mut world)))?;
    let bodies = restored.map_err(|misfit| misfit.with_code(Error::ERR_INVALID_DATA))?;
    for (member, state) in bodies.into_iter().filter(|_| moves_bodies) {
        Gd::try_from_instance_id(member).into_iter().for_each(|member| state.put_back(member));
    }
    deliver(runtime);
    Ok(())
}

/// Emits the waiting signals, one at a time, since a handler may replace those that are left.
pub fn deliver(runtime: &Runtime) {
    while let Some(emission) = runtime.if_built(|it| it.outbox.pop_front()).flatten() {
        emission.emit();
    }
}

fn exclusively(runtime: &Runtime, run: impl FnOnce() -> Outcome) -> Outcome {
    if runtime.is_stepping.replace(true) {
        return refuse("the world is in the middle of a step");
    }
    let was_in_tree = runtime.world_node().is_some();
    let outcome = run();
    runtime.is_stepping.set(false);
    // A handler may have taken the world out of the tree, as a change of scene does.
    if was_in_tree && runtime.world_node().is_none() { Ok(()) } else { outcome }
}

fn tick(runtime: &Rc<Runtime>) -> Outcome {
    let follows_map = runtime.world_node().is_some_and(|world| world.bind().follows_map);
    runtime.with(|it| it.poll_map(if follows_map { Poll::InTurn } else { Poll::Nothing }))?;
    runtime.with(|simulation| {
        simulation.tick();
        Ok(())
    })?;
    deliver(runtime);
    Ok(())
}

fn move_bodies(runtime: &Rc<Runtime>, seconds: f64, ends_frame: bool) -> Outcome {
    if seconds <= 0.0 {
        return Ok(());
    }
    let motions = runtime.with(|simulation| {
        simulation.switch_doors();
        Ok(simulation.motions())
    })?;
    motions.iter().for_each(|(driver, motion)| driver.carry_out(motion, seconds, ends_frame));
    Ok(())
}
