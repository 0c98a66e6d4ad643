//! The calls of every tick.

use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Mutex;

use watchkeep::Threads;

use super::View;
use crate::agent::WkIntent;
use crate::basics::WkVec2;
use crate::boundary::{Failure, List, WkResult, reference, slice, writable};
use crate::event::WkEvent;
use crate::ids::{WkAgentId, WkWorldId};

/// Does now the preparation that later ticks would need. Call it behind a loading screen. It never
/// changes a result.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_prepare(world: WkWorldId) -> WkResult {
    world.change(|world| {
        world.prepare();
        Ok(())
    })
}

/// Reports where `count` agents are. If one is refused, none is moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_set_agent_positions(
    world: WkWorldId,
    agents: *const WkAgentId,
    positions: *const WkVec2,
    count: usize,
) -> WkResult {
    world.change(|world| {
        let pairs =
            slice(agents, count, "agents")?.iter().zip(slice(positions, count, "positions")?);
        Ok(world.set_agent_positions(pairs.map(|(&id, &at)| (id.into(), at.into())))?)
    })
}

/// Advances one tick. Then read the intents and the events, move the bodies, and report where they went.
#[unsafe(no_mangle)]
pub extern "C" fn wk_world_step(world: WkWorldId) -> WkResult {
    world.change(|world| {
        world.step();
        Ok(())
    })
}

/// Reads how `count` agents want to move.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_intents(
    world: WkWorldId,
    agents: *const WkAgentId,
    intents: *mut WkIntent,
    count: usize,
) -> WkResult {
    world.read(|view| {
        writable(intents, count, "intents")?;
        for (index, &id) in slice(agents, count, "agents")?.iter().enumerate() {
            intents.add(index).write(view.agent(id)?.intent().into());
        }
        Ok(())
    })
}

/// Lists the events of the last tick. Reading them does not remove them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_events(
    world: WkWorldId,
    events: *mut WkEvent,
    capacity: usize,
    count: *mut usize,
) -> WkResult {
    world.read(|View { world, lent, .. }| {
        List(events, capacity, count).fill(world.events().iter().map(|it| lent.event(world, it)))
    })
}

/// The work that a tick did, in the units of `work_budget`, and what waits for later ones.
#[repr(C)]
pub struct WkCounters {
    /// The sum of the next three.
    pub work: u64,
    pub sound_work: u64,
    pub squad_work: u64,
    pub path_work: u64,
    /// The agents that wait for a path.
    pub waiting_paths: u32,
    /// The sounds that have not yet reached all their listeners.
    pub waiting_sounds: u32,
    /// The squads that had to skip the tick.
    pub waiting_squads: u32,
    /// The edits to the map that paths do not yet take into account.
    pub waiting_repairs: u32,
}

/// Reads the counters of the last tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_counters(
    world: WkWorldId,
    counters: *mut WkCounters,
) -> WkResult {
    world.get(counters, |view| {
        let it = view.world.counters();
        Ok(WkCounters {
            work: it.work,
            sound_work: it.sound_work,
            squad_work: it.squad_work,
            path_work: it.path_work,
            waiting_paths: it.waiting_paths,
            waiting_sounds: it.waiting_sounds,
            waiting_squads: it.waiting_squads,
            waiting_repairs: it.waiting_repairs,
        })
    })
}

/// One part of a tick, for your threads to run.
pub type WkJob = Option<unsafe extern "C" fn(jobs: *mut c_void, index: usize)>;

/// Threads that you lend for a tick. The library starts none itself.
#[repr(C)]
pub struct WkThreads {
    /// How many jobs can run at once.
    pub count: usize,
    /// Calls `job(jobs, index)` for each index below `job_count`, in any order and on any threads, and
    /// returns when all have finished. It must make no call on this world, which is locked.
    pub run: Option<
        unsafe extern "C" fn(context: *mut c_void, job: WkJob, jobs: *mut c_void, job_count: usize),
    >,
    /// Passed to `run`.
    pub context: *mut c_void,
}

struct Jobs<'a> {
    task: &'a (dyn Fn(usize) + Sync),
    /// A panic must not unwind through the host's frames, so it waits here.
    panic: Mutex<Option<Box<dyn std::any::Any + Send>>>,
}

unsafe extern "C" fn run_job(jobs: *mut c_void, index: usize) {
    let jobs = &*jobs.cast::<Jobs<'_>>();
    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (jobs.task)(index))) {
        _ = jobs.panic.lock().map(|mut kept| *kept = Some(panic));
    }
}

impl Threads for WkThreads {
    fn count(&self) -> usize {
        self.count
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        let jobs = Jobs { task, panic: Mutex::new(None) };
        if let Some(run) = self.run {
            // SAFETY: `run` returns only when every job has finished, so `jobs` outlives them.
            unsafe { run(self.context, Some(run_job), (&raw const jobs).cast_mut().cast(), tasks) };
        }
        if let Ok(Some(panic)) = jobs.panic.into_inner() {
            resume_unwind(panic);
        }
    }
}

/// As `wk_world_step` and with the same results, on your threads. That pays from a few thousand agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wk_world_step_on(world: WkWorldId, threads: *const WkThreads) -> WkResult {
    world.change(|world| {
        let threads = reference(threads, "threads")?;
        if threads.run.is_none() {
            return Err(Failure(WkResult::NullPointer, "the threads' function run is null".into()));
        }
        world.step_on(threads);
        Ok(())
    })
}
