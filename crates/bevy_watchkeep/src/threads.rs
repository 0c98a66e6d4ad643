//! Lends Bevy's compute threads to the world.

use bevy_tasks::ComputeTaskPool;
use watchkeep::Threads;

/// Bevy's `ComputeTaskPool`, or only the caller's thread if the app has none.
pub(crate) struct BevyThreads;

impl Threads for BevyThreads {
    fn count(&self) -> usize {
        ComputeTaskPool::try_get().map_or(1, |pool| pool.thread_num())
    }

    fn run(&self, tasks: usize, task: &(dyn Fn(usize) + Sync)) {
        let Some(pool) = ComputeTaskPool::try_get() else { return (0..tasks).for_each(task) };
        pool.scope(|scope| (0..tasks).for_each(|index| scope.spawn(async move { task(index) })));
    }
}

#[cfg(test)]
mod tests {
    use bevy_tasks::TaskPoolBuilder;
    use watchkeep::{AgentDef, Behavior, Grid, Vec2, World, WorldDef};

    use super::*;

    #[test]
    fn the_pool_gives_the_same_result_as_one_thread() {
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(3).build());
        let mut alone = World::new(WorldDef::new(Grid::new(40, 40).unwrap())).unwrap();
        for index in 0..400_u16 {
            let position = Vec2::new(f32::from(index % 20), f32::from(index / 20)) * 2.0;
            alone.add_agent(AgentDef::new(&Behavior::guard(), position)).unwrap();
        }
        alone.make_noise(Vec2::new(20.0, 20.0)).unwrap();
        let mut pooled = alone.clone();
        for _ in 0..5 {
            alone.step();
            pooled.step_on(&BevyThreads);
            assert_eq!(alone.checksum(), pooled.checksum());
        }
    }
}
