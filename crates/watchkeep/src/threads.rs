//! Threads that the host lends for a tick.

use std::sync::Mutex;

/// A pool of threads that you lend to [`World::step_on`](crate::World::step_on). The library starts
/// none itself, and its results are the same on any number.
///
/// ```
/// use watchkeep::{Grid, Threads, World, WorldDef};
///
/// /// A real game would keep its threads from one call to the next.
/// struct Scoped;
///
/// impl Threads for Scoped {
///     fn count(&self) -> usize {
///         4
///     }
///
///     fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
///         std::thread::scope(|scope| (0..tasks).for_each(|index| _ = scope.spawn(move || task(index))));
///     }
/// }
///
/// World::new(WorldDef::new(Grid::new(8, 8)?))?.step_on(&Scoped);
/// # Ok::<(), watchkeep::Error>(())
/// ```
#[doc(alias("task system", "job system", "thread pool", "parallel"))]
pub trait Threads {
    /// How many tasks can run at once.
    fn count(&self) -> usize;

    /// Calls `task` with each number below `tasks`, in any order and on any threads, and returns when
    /// all have finished. No task waits for another.
    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync));
}

/// The threads of `rayon`'s current pool. It needs the feature `rayon`.
#[cfg(feature = "rayon")]
#[derive(Clone, Copy, Debug, Default)]
pub struct RayonThreads;

#[cfg(feature = "rayon")]
impl Threads for RayonThreads {
    fn count(&self) -> usize {
        rayon::current_num_threads()
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
        (0..tasks).into_par_iter().with_max_len(1).for_each(task);
    }
}

/// Only the caller's thread.
pub(crate) struct OneThread;

impl Threads for OneThread {
    fn count(&self) -> usize {
        1
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        (0..tasks).for_each(task);
    }
}

/// A task with fewer agents is not worth waking a thread for.
const MIN_AGENTS_PER_TASK: usize = 64;
/// More tasks than threads even out their lengths.
const TASKS_PER_THREAD: usize = 4;
const MAX_THREADS: usize = 64;

/// The most tasks into which a pass is split.
pub(crate) fn max_tasks(threads: &dyn Threads) -> usize {
    match threads.count() {
        0 | 1 => 1,
        count => count.min(MAX_THREADS) * TASKS_PER_THREAD,
    }
}

/// How many of these agents go into each task of a pass.
pub(crate) fn task_length(threads: &dyn Threads, agents: usize) -> usize {
    agents.div_ceil(max_tasks(threads)).max(MIN_AGENTS_PER_TASK)
}

/// Calls `pass` with each part. One part alone runs on the caller's thread.
#[inline]
pub(crate) fn for_each_part<T: Send>(
    threads: &dyn Threads,
    parts: impl ExactSizeIterator<Item = T>,
    pass: impl Fn(T) + Sync,
) {
    if parts.len() <= 1 {
        return parts.for_each(pass);
    }
    let parts = Vec::from_iter(parts.map(|part| Mutex::new(Some(part))));
    let task = |index: usize| {
        let part = parts.get(index).and_then(|part| part.lock().ok()?.take());
        part.into_iter().for_each(&pass);
    };
    threads.run(parts.len(), &task);
    // A pool that leaves a task out must not change the result.
    (0..parts.len()).for_each(task);
}
