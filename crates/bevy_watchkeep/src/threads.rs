//! Lends Bevy's compute threads to the world.

use bevy_tasks::ComputeTaskPool;
use watchkeep::Threads;

/// Bevy's `ComputeTaskPool`, or only the caller's thread if the app has none. The plugin uses it
/// from 2,000 agents up.
#[derive(Clone, Copy, Debug, Default)]
pub struct BevyThreads;

impl Threads for BevyThreads {
    fn count(&self) -> usize {
        ComputeTaskPool::try_get().map_or(1, |pool| pool.thread_num())
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        let Some(pool) = ComputeTaskPool::try_get() else { return (0..tasks).for_each(task) };
        pool.scope(|scope| (0..tasks).for_each(|index| scope.spawn(async move { task(index) })));
    }
}
